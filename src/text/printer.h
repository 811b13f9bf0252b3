/* The MLIR printer: mf_print_module for everyone, and the rest for rows with syntax of their own.
 */
#ifndef MF_TEXT_PRINTER_H
#define MF_TEXT_PRINTER_H

#include "ir/attr_printer.h"
#include "ir/ir.h"

typedef struct {
    bool generic;       /* every op in generic form */
    bool no_properties; /* for MLIR 16, which has no <{...}> */
    bool origins;       /* of ops and of the arguments of functions, as locations */
} mf_print_options;

void mf_print_module(mf_buffer *out, const mf_module *module, mf_print_options options);
/* For an op that has no results and uses no value from outside, such as a function. */
void mf_print_isolated_op(mf_buffer *out, const mf_op *op, mf_print_options options);
/* With custom syntax. The caller frees it. */
char *mf_module_text(const mf_module *module);
bool mf_same_module_text(const mf_module *a, const mf_module *b);

struct mf_printer {
    mf_buffer *out;
    mf_print_options options;
    struct mf_value_name *names; /* by value id */
    int indent;
};

static inline void mf_print(mf_printer *printer, const char *text) {
    mf_append(printer->out, text);
}

/* Starts a new line at the current indentation. */
void mf_print_newline(mf_printer *printer);
void mf_print_value(mf_printer *printer, const mf_value *value);
/* From here on, the argument `value` has the name of `other`, which is in another region. */
void mf_print_as(mf_printer *printer, const mf_value *value, const mf_value *other);
/* "%name: type". */
/* If the options ask for it. */
void mf_print_origin(mf_printer *printer, const mf_origin *origin);
void mf_print_argument(mf_printer *printer, const mf_value *argument);
/* The operands from `first` up to but not including `end`, or their types, separated by commas. */
void mf_print_operands(mf_printer *printer, const mf_op *op, int first, int end);
void mf_print_operand_types(mf_printer *printer, const mf_op *op, int first, int end);
void mf_print_result_types(mf_printer *printer, const mf_op *op);
/* (operand types) -> result types. */
void mf_print_signature(mf_printer *printer, const mf_op *op);
void mf_print_successor(mf_printer *printer, const mf_block *block);
/* `prefix` and a dictionary of the attributes that the op's syntax does not show, if any. */
void mf_print_attrs(mf_printer *printer, const mf_op *op, const char *prefix);
/* An op in generic form without the names of its results, and all of that but its own name. */
void mf_print_generic_op(mf_printer *printer, const mf_op *op);
void mf_print_generic_rest(mf_printer *printer, const mf_op *op);
/* The same in whichever form suits it. */
void mf_print_unnamed_op(mf_printer *printer, const mf_op *op);

enum { MF_HIDE_ARGUMENTS = 1, MF_HIDE_EMPTY_TERMINATOR = 2 };
void mf_print_region(mf_printer *printer, const mf_region *region, unsigned hidden);

#endif
