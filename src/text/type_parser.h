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

/* For the rows of shaped types. The first appends a number or "?", and the second takes an "x". */
bool mf_parse_size(mf_parser *parser, mf_dims *shape);
bool mf_parse_cross(mf_parser *parser);
/* "4x?xf32" or "*xf32", as a new tensor type. `shape` has any sizes that were taken before. */
mf_type *mf_parse_shaped(mf_parser *parser, mf_dims shape);

/* Takes any <...> after a name that has just been taken, and gives both as text in the arena. */
const char *mf_finish_opaque(mf_parser *parser, mf_span name);

#endif
