/* What a target gives for a case, before any judging. */
#ifndef MF_ORACLES_RUN_OBSERVE_H
#define MF_ORACLES_RUN_OBSERVE_H

#include "oracles/run/target.h"

/* Runs the case, whose inputs must be known to end. Unless the outcome is a failure, it has results
 * for each set of inputs: if the target gives modules, those of the last. Free the outcome whatever
 * happens. */
mf_status mf_observe(mf_target *target, const mf_case *test, const char *options,
                     mf_outcome *outcome, mf_error *error);

/* Appends the nominal results of a function, flat. */
mf_status mf_nominal_results(const mf_op *function, const mf_tensors *inputs,
                             const mf_limits *limits, mf_tensors *leaves, mf_error *error);

#endif
