/* What stepwise.c, which judges the steps, shares with stepwise_merge.c. */
#ifndef MF_ORACLES_JUDGE_STEPWISE_MODEL_H
#define MF_ORACLES_JUDGE_STEPWISE_MODEL_H

#include "dialect/stablehlo/runtime/lapack.h"
#include "oracles/judge/explain.h"
#include "oracles/judge/stepwise.h"

typedef enum { HIDDEN, SHOWN, CUT } role; /* what is shown is judged, but nothing restarts there */

/* For each op of the entry function, in order. */
typedef struct {
    const mf_op *op;
    role role;
    int position; /* of its first result among the target's, or -1 if it was not asked for */
} step;

typedef struct {
    const mf_backend *target;
    mf_case flat; /* with the sets of inputs that have an envelope */
    MF_ARRAY(step) steps;
    MF_ARRAY(int) sets;    /* the number of each in the original */
    mf_outcome cut, uncut; /* what the target gave */
    bool guessed;          /* the plan had to go on from values that only the target knows */
    bool meets_unknowns;   /* and nothing checks some of them */
    int wrong_step;
    mf_tensors known; /* by value id, borrowed: the arguments, and the cuts so far */
    mf_judgement *judgement;
    mf_steps *report;
} model;

/* A compiler cannot rewrite such an op, so what it shows of one is what it uses. */
static inline bool is_opaque(const mf_op *op) {
    return mf_is_unknown(op) || mf_calls_lapack(op);
}

static inline bool is_unchecked(const step *at) {
    return at->role == HIDDEN ? is_opaque(at->op) : mf_is_unknown(at->op);
}

/* Takes over the judgement of the steps. */
void mf_merge_steps(const model *m, bool trusts_unknowns, mf_judgement *whole);

#endif
