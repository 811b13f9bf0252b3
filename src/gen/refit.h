/* Edits for a mutation that must keep a run of ops together. Where a type changes, mf_repair_users
 * may convert it back. These put nothing in between: inputs and constants take the new type, and an
 * op that is still invalid is drawn again. Each gives false or NULL if it has failed. */
#ifndef MF_GEN_REFIT_H
#define MF_GEN_REFIT_H

#include "gen/mutation.h"

/* Whether it is an argument or a constant, of a plain type. */
bool mf_is_leaf(const mf_value *value);
/* Takes over the reference. */
mf_value *mf_constant_before(mf_mutation *work, mf_op *user, const mf_type *type,
                             mf_tensor *contents);
/* A new constant of `type` if `value` is a constant, and else a new input. */
mf_value *mf_leaf_like(mf_mutation *work, mf_op *user, const mf_value *value, const mf_type *type);
/* As mf_generate_at. New ops mostly get operands of their own, in this element type. */
void mf_generate_for(mf_mutation *work, mf_op *user, mf_element element);
/* A new op of the same kind, on `operand` unless that is NULL, takes the op's uses and location. */
mf_op *mf_redraw_op(mf_mutation *work, mf_op *op, mf_value *operand);

/* Mends an op, and then its users. `changed` is NULL, or an operand whose type was `old`. */
bool mf_refit_op(mf_mutation *work, mf_op *op, mf_value *changed, const mf_type *old);
bool mf_refit_users(mf_mutation *work, mf_value *value, const mf_type *old);
/* The value may be NULL, or of another type. */
bool mf_set_operand(mf_mutation *work, mf_use *use, mf_value *value);

#endif
