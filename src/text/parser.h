/* The MLIR parser: mf_parse_module for everyone, and the rest for rows with syntax of their own. */
#ifndef MF_TEXT_PARSER_H
#define MF_TEXT_PARSER_H

#include "text/attr_parser.h"
#include "text/location.h"
#include "text/type_parser.h"

/* Parses and verifies `text`, which is followed by a NUL and may be freed afterwards. An op in the
 * custom syntax of an unknown dialect gives MF_UNSUPPORTED. The caller frees the module. */
mf_status mf_parse_module(const mf_registry *registry, mf_span text, int first_line,
                          const mf_limits *limits, mf_module **module, mf_error *error);

/* These add to the op. */
bool mf_parse_operand(mf_parser *parser, mf_op *op);
/* None or more, separated by commas. A comma that no operand follows is left. */
bool mf_parse_operands(mf_parser *parser, mf_op *op);
bool mf_parse_successor(mf_parser *parser, mf_op *op);
/* An attribute dictionary, if there is one. */
bool mf_parse_attrs(mf_parser *parser, mf_op *op);
/* One that must be there, though an alias may stand for it. */
bool mf_parse_attrs_or_alias(mf_parser *parser, mf_op *op);
/* An optional one after the word "attributes", for where a region could stand too. */
bool mf_parse_keyword_attrs(mf_parser *parser, mf_op *op);
/* (operand types) -> result types. */
bool mf_parse_signature(mf_parser *parser, mf_op *op);

/* All that follows an op's name in generic form. */
bool mf_parse_generic_rest(mf_parser *parser, mf_op *op);
/* Appends to the block an op in generic form, whose results have no names. NULL on failure. */
mf_op *mf_parse_generic_op(mf_parser *parser, mf_block *block);

/* Says that the operands from `first` on have these types. Every operand must be given one. */
bool mf_type_operands(mf_parser *parser, mf_op *op, int first, mf_types types);
bool mf_type_operand(mf_parser *parser, mf_op *op, int index, const mf_type *type);
bool mf_type_indices(mf_parser *parser, mf_op *op, int first);

/* An argument of a region's entry block that is named before the region opens. */
typedef struct {
    mf_span name;
    const mf_type *type;
    mf_location where;
    const mf_origin *origin;
} mf_named_argument;

typedef MF_ARRAY(mf_named_argument) mf_named_arguments;

/* Appends "%name", in the parser's scratch arena; the caller sets the type. */
bool mf_parse_argument_name(mf_parser *parser, mf_named_arguments *arguments);
/* Appends "%name: type". */
bool mf_parse_argument(mf_parser *parser, mf_named_arguments *arguments);
/* Adds a region. Without `arguments`, its entry block declares its own or has none. */
bool mf_parse_region(mf_parser *parser, mf_op *op, const mf_named_arguments *arguments);

#endif
