/* JAX hands on what LAPACK gave only after it has put NaN in place of a failure and made the pivots
 * count from 0. This works back from such saved values to the call's own results. */
#ifndef MF_ORACLES_JUDGE_SAVED_CALL_H
#define MF_ORACLES_JUDGE_SAVED_CALL_H

#include "oracles/judge/judge.h"

/* `saved` starts with a value for each operand of the function's return. Appends the op's results
 * and gives the position of the first; or -1, unless all that its residual needs are there. */
int mf_recover_call(const mf_op *op, const mf_op *exit, const mf_scrutiny *scrutiny,
                    mf_tensors *saved);

#endif
