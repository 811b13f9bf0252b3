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
bool mf_is_lowered_to_loops(const mf_op *op);

extern const mf_pass mf_to_hlo_pass, mf_to_loops_pass;
/* Adds to the counter "STEP:ROW", unless `log` is NULL. */
void mf_log_row(mf_counters *log, const char *step, const char *row, int uses);

#endif
