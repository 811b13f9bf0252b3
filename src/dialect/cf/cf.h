/* Building the terminators of the cf dialect. */
#ifndef MF_DIALECT_CF_CF_H
#define MF_DIALECT_CF_CF_H

#include "ir/ir.h"

/* Adds a successor, and its arguments, to a br, or to a cond_br or switch that has its selector. A
 * switch takes its default first, and is complete once it has been given its cases. */
void mf_cf_add_successor(mf_op *op, mf_block *block, mf_value *const *arguments, int count);
/* One value for each successor but the default. */
void mf_cf_set_cases(mf_op *op, const mf_scalar *values);

/* generate.c: a loop for br, a diamond for cond_br, and a fan for switch. */
bool mf_cf_generate(mf_gen *gen, const mf_op_kind *kind);

#endif
