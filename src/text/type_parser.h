/* Parsing types. */
#ifndef MF_TEXT_TYPE_PARSER_H
#define MF_TEXT_TYPE_PARSER_H

#include "text/scanner.h"

const mf_type *mf_parse_type(mf_parser *parser);
bool mf_at_type(const mf_parser *parser);
/* One or more, separated by commas. These three append to `types`, in the parser's arena. */
bool mf_parse_types(mf_parser *parser, mf_types *types);
/* None or more, in parentheses. */
bool mf_parse_type_tuple(mf_parser *parser, mf_types *types);
/* What follows an arrow. */
bool mf_parse_result_types(mf_parser *parser, mf_types *types);

/* What a tensor, a vector or a memref holds. Fails on any other type. */
const mf_type *mf_element_type(mf_parser *parser, const mf_type *shaped);

/* Takes any <...> after a name that has just been taken, and gives both as text in the arena. */
const char *mf_finish_opaque(mf_parser *parser, mf_span name);

#endif
