/* Running a variant whose signature a pass has changed as if it had the original's: with results
 * that have become output buffers, or are left in an argument, and with layouts spelled out. */
#ifndef MF_ORACLES_JUDGE_CONVENTION_H
#define MF_ORACLES_JUDGE_CONVENTION_H

#include "oracles/judge/judge.h"

/* Whether two function types differ at most in those ways, and by buffers in place of tensors. */
bool mf_is_bufferized_form(const mf_type *old, const mf_type *now);
/* Whether `now` is `old` as TFRT has it: with a token first, and values that may be anything. */
bool mf_is_chained_form(const mf_type *old, const mf_type *now);
/* As mf_run_flat, on one of the expectation's sets. */
mf_status mf_run_variant(const mf_expectation *expectation, int index, const mf_op *variant,
                         const mf_run_options *options, mf_tensors *results, mf_error *error);
/* Whether a memref that had a layout now has none. */
bool mf_has_other_layout(const mf_type *old, const mf_type *now);

#endif
