/* What %names and ^labels mean while a module is parsed. Either may be used before its definition.
 */
#ifndef MF_TEXT_NAMES_H
#define MF_TEXT_NAMES_H

#include "text/scanner.h"

void mf_open_scope(mf_parser *parser, mf_region *region, bool isolated);
/* Fails on a name that was used but never defined. */
bool mf_close_scope(mf_parser *parser);

bool mf_define_values(mf_parser *parser, mf_span name, mf_value *const *values, int count,
                      mf_location where);
/* One that is not defined yet is a placeholder, whose type is NULL until a use gives it one. */
mf_value *mf_use_value(mf_parser *parser, mf_span name, int64_t index, mf_location where);

/* Appends the block to the region of the innermost scope. */
mf_block *mf_define_block(mf_parser *parser, mf_span label, mf_location where);
mf_block *mf_use_block(mf_parser *parser, mf_span label, mf_location where);

#endif
