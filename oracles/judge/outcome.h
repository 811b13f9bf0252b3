/* What a compiler made of a case, before it is judged. */
#ifndef MF_ORACLES_JUDGE_OUTCOME_H
#define MF_ORACLES_JUDGE_OUTCOME_H

#include "oracles/judge/judge.h"

/* A module that a target made, and the name of the step that made it. */
typedef struct {
    const char *step; /* NULL, or text that outlives the target's run */
    mf_module *module;
} mf_stage;

/* What became of a case. It owns all that it points to, and a target fills in one of three parts.
 */
typedef struct {
    mf_tensor_sets results;    /* flat, for each set of inputs */
    MF_ARRAY(mf_stage) stages; /* judged in order, so that the first wrong one is named */
    mf_verdict failure;        /* crash, timeout or unsupported, with its `message`; else agree */
    char *message;
    const char *stack; /* of a crash, if the tool printed one; the target owns it */
    int signal;        /* that a crash died of, or 0 */
    bool excused; /* it is unsupported, but not because the target refused a case that it was given
                   */
    /* The passes that changed the case, as the engine names them; one may repeat. In a pack,
     * "PASS @NAME" is for the member that has this function, and a bare name counts once. */
    mf_strings fired;
    bool names_changes; /* a function of its stages that `fired` does not name is unchanged */
} mf_outcome;

void mf_outcome_fail(mf_outcome *outcome, mf_verdict failure, const char *format, ...)
    MF_PRINTF(3, 4);
/* Adds to the judgement the passes that fired in the ops from `first` to `last`, which may be NULL;
 * and with `bare`, those that name no function. */
void mf_credit_passes(const mf_outcome *outcome, const mf_op *first, const mf_op *last, bool bare,
                      mf_judgement *judgement);
void mf_outcome_free(mf_outcome *outcome);

#endif
