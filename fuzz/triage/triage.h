/* From a failure to a finding: confirm it, reduce it, blame it, and name its cause. */
#ifndef MF_FUZZ_TRIAGE_TRIAGE_H
#define MF_FUZZ_TRIAGE_TRIAGE_H

#include "fuzz/report/finding.h"
#include "fuzz/triage/cause.h"

/* A case that fails on a target. It owns its case, options and judgement. */
typedef struct {
    mf_target *target;
    mf_case test; /* with the one set of inputs that shows it */
    char *options;
    mf_judgement judgement;
    double deadline; /* reduction ends at this value of mf_now(), or at an interrupt */
    int tests;
    mf_target *baseline; /* NULL, or one that agrees on the case and must on every candidate */
    double run_seconds;  /* of a recent run; 0 if the engine may have to start afresh */
    int jobs;            /* these three are as in mf_reduce_options */
    void (*report)(void *context, const mf_case *better, int tests);
    void *context;

    /* What there is to go back to, should the reduced case not fail in a fresh process. */
    MF_ARRAY(mf_case) history; /* the case as it came, and then ever smaller ones */
    char *first_options;
    mf_judgement first_judgement;
    bool wary; /* it has had to go back, so each candidate must fail in a fresh process too */

    /* If mf_triage went all the way, as it does unless it has met a failure with the same ops: */
    bool investigated, flaky;
    mf_blame blame;
    mf_change change;
    mf_strings aliases; /* see mf_list_aliases */
} mf_failure;

/* `judgement` is the finding that `test` gave under `options`; it is taken over. */
mf_failure mf_failure_of(mf_target *target, const mf_case *test, const char *options,
                         mf_judgement *judgement);
void mf_failure_free(mf_failure *failure);

/* Shrinks the case while it fails in the same way, and leaves the smallest that is steady. Then
 * blames it, and moves to the target's default options if they show it too. If no case is steady,
 * it leaves the smallest that failed again at all, or else the case as it came. */
mf_steadiness mf_reduce_failure(mf_failure *failure, mf_blame *blame);

/* Gives the failure's cause, with a hit added. After an interrupt it cannot be relied on. */
const mf_cause *mf_triage(mf_failure *failure, mf_causes *causes);
/* The id that the failure would have if it were reduced already. The caller frees it. */
char *mf_name_as_it_stands(mf_failure *failure);
/* A failure that was investigated, to be written up. It borrows from both arguments. */
mf_finding mf_finding_of(const mf_failure *failure, const char *id);
/* Whether it has a rare type or an extreme value. */
bool mf_is_exotic(const mf_failure *failure);

#endif
