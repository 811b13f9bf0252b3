/* The syntax of affine maps: with names, as in an attribute, and with values, as in subscripts. */
#ifndef MF_TEXT_AFFINE_SYNTAX_H
#define MF_TEXT_AFFINE_SYNTAX_H

#include "text/parser.h"
#include "text/printer.h"

/* "(i)[n] -> (i + n)", or for a set "(i) : (i >= 0)". */
const mf_attr *mf_parse_affine(mf_parser *parser, bool is_set);

/* A map as it is being read. With an op, its inputs are values, as in "%i + symbol(%n)". */
typedef struct {
    mf_op *op;
    mf_affine_map map;
    mf_map leaves[2];    /* by name: of dimensions, and of values that are used as symbols */
    mf_values inputs[2]; /* likewise */
} mf_affine_draft;

/* Adds a result. */
void mf_parse_expression(mf_parser *parser, mf_affine_draft *draft);
/* Adds those before `close`, and returns how many there are. */
int mf_parse_expressions(mf_parser *parser, mf_affine_draft *draft, const char *close);
/* Gives the op the map as its attribute `name`, and the inputs as operands. */
bool mf_finish_draft(mf_parser *parser, const mf_affine_draft *draft, const char *name);
/* The results from `first` up to `end`, of a map whose inputs start at operand `inputs`. */
void mf_print_expressions(mf_printer *printer, const mf_op *op, const mf_affine_map *map,
                          int inputs, int first, int end);

/* "[%i + 1, symbol(%n)]". The second returns how many operands they take. */
bool mf_parse_subscripts(mf_parser *parser, mf_op *op, const char *name);
int mf_print_subscripts(mf_printer *printer, const mf_op *op, const char *name, int first);

#endif
