/* Judges a deep model in segments. The target is made to return the values at cuts, which are put
 * where bounds grow wide, and each segment is judged from the target's own values before it.
 *
 * A compiler may return one version of a value and compute on with another. So the interpreter runs
 * twice over. The tight run restarts from what the target returned, and so tells how far a second
 * version of the next cut can be from the first. The wide run restarts from all such versions, and
 * is the one that judges. Bounds thus grow over two segments, however deep the model is. */
#ifndef MF_ORACLES_JUDGE_STEPWISE_H
#define MF_ORACLES_JUDGE_STEPWISE_H

#include "oracles/judge/outcome.h"

/* Whatever gives a case's results. */
typedef struct {
    mf_latitude latitude;
    const mf_limits *limits;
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
    int wrong_line;   /* of the first op that is wrong, or 0 if the uncut model shows the fault */
    char *wrong_op;   /* as mf_append_op names it, or NULL */
    mf_tensors uncut; /* the target's results for the first set of inputs, if it gave any */
} mf_steps;

/* Also judges the uncut model, in which a compiler may fuse more. Overwrites `judgement` and
 * `steps`, which the caller frees whatever the outcome. */
mf_status mf_judge_stepwise(const mf_backend *target, const mf_case *test, mf_judgement *judgement,
                            mf_steps *steps, mf_error *error);
void mf_steps_free(mf_steps *steps);

#endif
