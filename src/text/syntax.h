/* The language in which a row gives its custom syntax. One string drives both the parser and the
 * printer. Its words are separated by single spaces:
 *
 *   %            the next operand
 *   %*           all remaining operands, with commas between them
 *   $name        the attribute, in the short spelling of its mf_attr_form
 *   attrs        a dictionary of the attributes that no other word shows, if there are any
 *   [[ ... ]]    optional: printed if its first attribute is there, read if its first words are
 *   @  @a,b      the row's own `parse` and `print`, which show the attributes a and b
 *   :function    : (operand types) -> result types
 *   :same        : one type for all operands and results; or as :function if they differ
 *   :operands    : the operand types; nothing if there are no operands
 *   :pairwise    the same, for an op with one result like each operand
 *   :results     : the result types, for an op without operands
 *   anything else stands for itself
 */
#ifndef MF_TEXT_SYNTAX_H
#define MF_TEXT_SYNTAX_H

#include "text/parser.h"
#include "text/printer.h"

/* What follows the op's name. */
bool mf_parse_syntax(mf_parser *parser, mf_op *op);
void mf_print_syntax(mf_printer *printer, const mf_op *op);
bool mf_syntax_shows(const char *syntax, const char *attr_name);

/* "$name", for a row's own functions to use. */
bool mf_parse_short_attr(mf_parser *parser, mf_op *op, const mf_attr_spec *spec);
void mf_print_short_attr(mf_printer *printer, const mf_op *op, const mf_attr_spec *spec);

#endif
