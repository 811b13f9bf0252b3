/* What the steps of lowering know of each other. */
#ifndef MF_LOWER_STEPS_H
#define MF_LOWER_STEPS_H

#include "lower/lower.h"

/* Whether it is static, and holds integers, indices or floats of 16, 32 or 64 bits. */
bool mf_has_lowered_element(const mf_type *type);
/* Whether it is a constant whose value is kept as text, as a resource is. */
bool mf_is_unread_constant(const mf_op *op);

/* Whether the op is of a dialect that the step must remove. */
bool mf_is_lowered_to_hlo(const mf_op *op);
mf_status mf_lower_to_hlo(mf_module *module, const mf_lowering_log *log, bool *changed,
                          mf_error *error);
bool mf_is_lowered_to_loops(const mf_op *op);
mf_status mf_lower_to_loops(mf_module *module, const mf_lowering_log *log, bool *changed,
                            mf_error *error);

#endif
