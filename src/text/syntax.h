/* The language in which a row gives its custom syntax. One string drives both the parser and the
 * printer. Its words are separated by single spaces:
 *
 *   %            the next operand
 *   %?           the same, for a first one that is an i1; :operands then leaves it out
 *   %*           all remaining operands, with commas between them
 *   $name        the attribute, in the short spelling of its mf_attr_form
 *   attrs        a dictionary of the attributes that no other word shows, if there are any
 *   [[ ... ]]    optional: printed if its first attribute or group is there, read if its
 *                first words are
 *   @  @a,b      the row's own `parse` and any `print`, which show the attributes a and b
 *   :function    : (operand types) -> result types
 *   :same        : one type for all operands and results; or as :function if they differ
 *   :operands    : the operand types; nothing if there are no operands
 *   :pairwise    the same, for an op with one result like each operand
 *   :results     : the result types, for an op without operands
 *   :arrow       -> the result types, if there are any
 *   {}           a region that declares its own arguments
 *   attrs?       a dictionary that is read, but never printed
 *   types?       a comma and more types, likewise
 *   attrs=       "attrs =" and a dictionary, if there are any
 *   _  ~         a space where there would be none; and none where there would be one
 *   anything else stands for itself
 *
 * A syntax with a "!" word has groups of operands, one for each "%" word, numbered from 0. An
 * operand that is given no type is an index, and operandSegmentSizes is implied:
 *
 *   %name        a mixed list of integers and operands, of which the attribute has the integers
 *   %2  %2*      group 2, where the operands are not written in their own order
 *   !0  !r       the types of group 0, or of the results
 *   !0,r,e1,i2   the same, and the results have it too, group 1 has its element type, and group 2
 *                are indices
 */
#ifndef MF_TEXT_SYNTAX_H
#define MF_TEXT_SYNTAX_H

#include "text/parser.h"
#include "text/printer.h"

/* What follows the op's name. */
bool mf_parse_syntax(mf_parser *parser, mf_op *op);
void mf_print_syntax(mf_printer *printer, const mf_op *op);
/* False if the op needs the generic form. */
bool mf_fits_syntax(const mf_op *op);
bool mf_syntax_shows(const char *syntax, const char *attr_name);

/* "$name", for a row's own functions to use. */
bool mf_parse_short_attr(mf_parser *parser, mf_op *op, const mf_attr_spec *spec);
void mf_print_short_attr(mf_printer *printer, const mf_op *op, const mf_attr_spec *spec);
/* ":arrow", likewise. */
bool mf_parse_arrow(mf_parser *parser, mf_op *op);
/* "%a, %b : types", likewise. */
bool mf_parse_typed_operands(mf_parser *parser, mf_op *op);
void mf_print_typed_operands(mf_printer *printer, const mf_op *op, int first, int end);
/* A `print` for a row whose "@" is just the type of its first operand. */
void mf_print_first_type(mf_printer *printer, const mf_op *op);
/* A `print` for "@value". */
void mf_print_value_attr(mf_printer *printer, const mf_op *op);
/* "%name", likewise. Printing starts at `*operand`, and advances it. */
bool mf_parse_mixed_list(mf_parser *parser, mf_op *op, const char *name);
void mf_print_mixed_list(mf_printer *printer, const mf_op *op, const char *name, int *operand);

#endif
