/* The same program evaluated in f64, for when its bounds are too wide to judge by. That is nearer
 * the true result than any narrower run, but it proves nothing. */
#ifndef MF_ORACLES_JUDGE_REFERENCE_H
#define MF_ORACLES_JUDGE_REFERENCE_H

#include "eval/case.h"

/* Appends the flat results for the first set of inputs, with every float widened to f64. Ops that
 * need their own types, such as a bitcast, keep them. */
mf_status mf_results_in_f64(const mf_case *test, const mf_limits *limits, mf_tensors *leaves,
                            mf_error *error);

/* The largest difference over the reference's largest finite size; infinite if they disagree on
 * what is finite. They are floats with as many lanes. */
double mf_relative_error(const mf_tensor *value, const mf_tensor *reference);

#endif
