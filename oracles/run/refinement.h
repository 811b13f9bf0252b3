/* Is one function a correct transformation of another? Both are interpreted, so inputs are cheap:
 * thousands are tried, until one tells them apart. */
#ifndef MF_ORACLES_RUN_REFINEMENT_H
#define MF_ORACLES_RUN_REFINEMENT_H

#include "oracles/judge/judge.h"

typedef struct {
    const mf_op *before, *after;
    mf_latitude latitude;
    const mf_limits *limits;
    uint64_t seed;
    const mf_tensors *given; /* inputs to try first, or NULL */
    bool only_given;
} mf_question;

/* A zeroed answer may be freed. */
typedef struct {
    mf_judgement judgement; /* over all the inputs */
    int64_t tried, judged;  /* an input on which `before` has no envelope is not judged */
    bool exhaustive;        /* every input was tried, and the outside world played no part */
    /* For a miscompile: the inputs, and a line for each effect of `before` on them. */
    mf_tensors inputs;
    mf_strings effects;
    char *first_op; /* that is wrong, if it was judged in steps; or NULL */
} mf_answer;

/* Fails only for a fault in the input. */
mf_status mf_check_refinement(const mf_question *question, mf_answer *answer, mf_error *error);
void mf_answer_free(mf_answer *answer);

#endif
