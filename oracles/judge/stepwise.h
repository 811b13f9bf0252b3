/* Judges a deep model in segments. The target is made to return the values at cuts, which are put
 * where bounds grow wide, and each segment is judged from the target's own values before it.
 *
 * A compiler may return one version of a value and compute on with another. So the interpreter runs
 * twice over. The tight run restarts from what the target returned, and so tells how far a second
 * version of the next cut can be from the first. The wide run restarts from all such versions, and
 * is the one that judges. Bounds thus grow over two segments, however deep the model is. What they
 * permit is then held against the likely band of its segment. */
#ifndef MF_ORACLES_JUDGE_STEPWISE_H
#define MF_ORACLES_JUDGE_STEPWISE_H

#include "oracles/judge/outcome.h"

/* Whatever gives a case's results. */
typedef struct {
    mf_latitude latitude;
    const mf_limits *limits;
    mf_scrutiny scrutiny;
    /* Results that were obtained elsewhere, in place of `observe`. Those that the model goes on
     * from are its cuts. */
    const mf_tensors *saved;
    /* Overwrites the outcome. Unless that is a failure, it has results for each set of inputs. */
    mf_status (*observe)(void *context, const mf_case *test, mf_outcome *outcome, mf_error *error);
    void *context;
} mf_backend;

/* What there is to tell beside the judgement. A zeroed one may be freed. */
typedef struct {
    bool taken; /* false if the case cannot be cut, and so was not judged */
    int cuts;
    /* Of the steps that were judged, the one that permits most: its line, and how far its values
     * may be off against their mean size. */
    int loosest_line;
    double loosest;
    int wrong_line; /* of the first op that is wrong, or 0 if the uncut model shows the fault */
    char *wrong_op; /* as mf_append_op names it, or NULL */
    bool hidden_by_cuts; /* that op is wrong only while none before it is returned */
    mf_case segment;     /* the ops of the wrong step, on the target's own values; or empty */
    mf_points points;    /* the steps of the last set of inputs that was judged */
    mf_tensors uncut;    /* the target's results for the first set of inputs, if it gave any */
} mf_steps;

/* Whether steps could tell more than this judgement of a whole case does. */
bool mf_calls_for_steps(const mf_judgement *whole);
/* `judgement` is that of the uncut model, in which a compiler may fuse more, and becomes that of
 * both. Unless `trusts_unknowns`, steps do not clear a model that has an op of unknown results.
 * Overwrites `steps`, which the caller frees whatever the outcome. */
mf_status mf_judge_stepwise(const mf_backend *target, const mf_case *test, bool trusts_unknowns,
                            mf_judgement *judgement, mf_steps *steps, mf_error *error);
void mf_steps_free(mf_steps *steps);

#endif
