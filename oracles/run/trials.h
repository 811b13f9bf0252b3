/* Inputs for trying to tell a function from its transformation: every one there is if they are few,
 * and otherwise boundaries, random ones, and ones near the constants in the code. */
#ifndef MF_ORACLES_RUN_TRIALS_H
#define MF_ORACLES_RUN_TRIALS_H

#include "eval/trace.h"
#include "gen/sizes.h"
#include "oracles/run/fitting.h"
#include "oracles/run/samples.h"

enum { MF_MOST_EXHAUSTED_BITS = 16 };

/* It borrows the function. */
typedef struct {
    const mf_op *function;
    uint64_t seed;
    mf_hints hints;
    mf_sizings sizings;
    mf_fits fits;
    int bits; /* of all its arguments; past MF_MOST_EXHAUSTED_BITS, any larger number */
} mf_trials;

mf_trials mf_plan_trials(const mf_op *function, uint64_t seed);
/* Adds the constants of a function to the hints. */
void mf_hint_at_constants(mf_trials *trials, const mf_op *function);
/* Plans dynamic sizes, and hints, that pass the constants in its function and in `after`. */
void mf_plan_sizes(mf_trials *trials, const mf_op *after, const mf_limits *limits);

/* Both append a value for each argument. The first has its plainest inputs at the lowest numbers;
 * the second has every input once among the numbers below 2^bits. */
mf_status mf_sampled_inputs(const mf_trials *trials, int64_t number, const mf_limits *limits,
                            mf_tensors *inputs, mf_error *error);
mf_status mf_nth_inputs(const mf_trials *trials, int64_t number, const mf_limits *limits,
                        mf_tensors *inputs, mf_error *error);
/* Likewise, with the sizing of that number. */
mf_status mf_sized_inputs(const mf_trials *trials, int64_t number, const mf_limits *limits,
                          mf_tensors *inputs, mf_error *error);
/* Likewise, with each of the fits by turns. There must be one. */
mf_status mf_fitted_inputs(const mf_trials *trials, int64_t number, const mf_limits *limits,
                           mf_tensors *inputs, mf_error *error);
/* A world that answers with the same sort of values. It borrows the trials, which may be NULL. */
mf_world mf_trial_world(const mf_trials *trials, int64_t number);

#endif
