/* Judges the results of a call to LAPACK by how well they reproduce its operands. */
#ifndef MF_ORACLES_JUDGE_RESIDUAL_H
#define MF_ORACLES_JUDGE_RESIDUAL_H

#include "oracles/judge/judge.h"

/* `results` have the op's types, and may be found suspect. The point has no label, and its
 * resolution is infinite if nothing could be checked, as when an operand is not finite. */
mf_point mf_judge_by_residual(const mf_op *op, const mf_tensors *operands,
                              const mf_tensors *results, mf_judgement *judgement);

#endif
