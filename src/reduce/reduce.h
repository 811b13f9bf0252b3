/* The reducer. It works on the IR, never on text, so every candidate verifies; and a case that
 * runs is never traded for one that does not. */
#ifndef MF_REDUCE_REDUCE_H
#define MF_REDUCE_REDUCE_H

#include "eval/case.h"

typedef struct {
    mf_latitude latitude;
    const mf_limits *limits;
    bool only_ops; /* stop once no op can go, before shapes, types and data */

    /* Whether a candidate still shows what is wanted. */
    bool (*interesting)(void *context, const mf_case *candidate);
    /* Asked before each test; the best case so far is kept. May be NULL. */
    bool (*should_stop)(void *context);
    void *context;
} mf_reduce_options;

/* Replaces a case, which is interesting and has one set of inputs, by the smallest one found.
 * Returns how many candidates were tested. */
int mf_reduce(mf_case *test, const mf_reduce_options *options);
/* Cuts a copy of a case down to the op of the entry function that gives the value `id`, its
 * constant operands, and those that `keeps` wants. The rest become inputs. `recording` is of the
 * original. */
bool mf_isolate(mf_case *copy, const mf_recording *recording, int id,
                bool (*keeps)(const void *context, const mf_op *producer), const void *context);

#endif
