/* Parsing attributes. */
#ifndef MF_TEXT_ATTR_PARSER_H
#define MF_TEXT_ATTR_PARSER_H

#include "text/scanner.h"

const mf_attr *mf_parse_attr(mf_parser *parser);
/* One of `def`'s words, as the integer or the bool that it stands for. */
const mf_attr *mf_parse_named(mf_parser *parser, const mf_attr_def *def, mf_element element);
/* One that has a type, as the value of a constant does. */
const mf_attr *mf_parse_typed_attr(mf_parser *parser);
/* {name = value, unit_name, ...}, into an empty list. */
bool mf_parse_dictionary(mf_parser *parser, mf_named_attrs *attrs);
/* The same between other brackets. */
bool mf_parse_entries(mf_parser *parser, const char *open, const char *close,
                      mf_named_attrs *attrs);
/* An enumeration or a record as custom syntax has it: CASE, <flag, flag> or <field = value>. */
const mf_attr *mf_parse_defined(mf_parser *parser, const char *dialect, const mf_attr_def *def);
/* A record's fields up to its closing '>', for a dialect's own parser to fall back on. */
bool mf_parse_fields(mf_parser *parser, const mf_attr_def *def, mf_named_attrs *fields);

/* Parses all of `text` as one attribute, into `arena`. */
mf_status mf_parse_lone_attr(const mf_registry *registry, const char *text, const mf_limits *limits,
                             mf_arena *arena, const mf_attr **attr, mf_error *error);

#endif
