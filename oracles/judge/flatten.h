/* Brings the ops of a case up into its entry function, where their results can be returned. */
#ifndef MF_ORACLES_JUDGE_FLATTEN_H
#define MF_ORACLES_JUDGE_FLATTEN_H

#include "eval/case.h"

/* Inlines calls, and unrolls the loops that carry floats for a constant number of trips, as far as
 * the module stays small enough to compile. Ops keep their lines. */
void mf_flatten_case(mf_case *test, const mf_limits *limits);

#endif
