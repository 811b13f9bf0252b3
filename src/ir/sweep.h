/* Removal of what nothing uses. These return whether they removed anything. */
#ifndef MF_IR_SWEEP_H
#define MF_IR_SWEEP_H

#include "ir/ir.h"

/* Whether the op could go: it is no symbol or terminator, and its results have no use. */
bool mf_is_unused(const mf_op *op);
/* Erases the unused ops inside `root`: those without effects, or else all of them. */
bool mf_sweep_ops(mf_op *root, bool even_with_effects);
/* The same for all that have results. */
bool mf_sweep_values(mf_op *root);
/* Erases the functions that no root refers to, even indirectly. The roots are `entry`, or without
 * one every public symbol. */
bool mf_sweep_functions(mf_module *module, const mf_op *entry);

#endif
