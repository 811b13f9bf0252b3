/* From a failure to a finding: confirm it, reduce it, blame it, and name its cause. */
#ifndef MF_FUZZ_TRIAGE_H
#define MF_FUZZ_TRIAGE_H

#include "fuzz/cause.h"
#include "fuzz/finding.h"

#include <signal.h>

/* A case that fails on a target. It owns its case, options and judgement. */
typedef struct {
    mf_target *target;
    mf_case test; /* with the one set of inputs that shows it */
    char *options;
    mf_judgement judgement;
    const volatile sig_atomic_t *stop; /* reduction ends early once this is set, or at... */
    double deadline;                   /* ...this value of mf_now() */
    int tests;
    mf_target *baseline; /* NULL, or one that agrees on the case and must on every candidate */
    double patience;     /* seconds for a candidate, unless the failure is itself a timeout */
    double run_seconds;  /* of a recent run; 0 if the engine may have to start afresh */
    int jobs;            /* these three are as in mf_reduce_options */
    void (*report)(void *context, const mf_case *better, int tests);
    void *context;
} mf_failure;

/* `judgement` is the finding that `test` gave under `options`; it is taken over. */
mf_failure mf_failure_of(mf_target *target, const mf_case *test, const char *options,
                         mf_judgement *judgement, const volatile sig_atomic_t *stop);
/* Shrinks the case, keeping the verdict and, for a crash, its message. Then blames it, and moves to
 * the target's default options if they show it too. Returns whether the result failed again in a
 * fresh process; if not, the judgement may be that of a larger case. */
bool mf_reduce_failure(mf_failure *failure, mf_buffer *culprits);
void mf_failure_free(mf_failure *failure);

/* Gives the failure's cause, with a hit added, and a bundle if the cause is new. */
mf_status mf_triage(mf_failure *failure, mf_causes *causes, const mf_cause **cause, json_t **bundle,
                    mf_error *error);

#endif
