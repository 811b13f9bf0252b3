/* What the targets share in finding the passes to blame. */
#ifndef MF_ORACLES_RUN_BLAME_H
#define MF_ORACLES_RUN_BLAME_H

#include "base/crash.h"
#include "oracles/run/target.h"

static inline bool mf_is_told_by_message(const mf_judgement *judgement) {
    return judgement->verdict == MF_VERDICT_CRASH || judgement->symptom == MF_REFUSAL;
}

static inline bool mf_breaks_return(const mf_judgement *judgement) {
    return judgement->verdict == MF_VERDICT_CRASH && judgement->reason &&
           strstr(judgement->reason, MF_RETURN_MISFIT);
}

/* Where a pass gives a result another type, that shows as a module that does not verify. Between
 * types with unknown sizes, it may only have left out a cast, which any fold can. */
static inline bool mf_has_wrong_type(const mf_judgement *judgement) {
    return judgement->symptom == MF_WRONG_TYPE ||
           (mf_breaks_return(judgement) && !strpbrk(judgement->reason, "?*"));
}

/* They have one verdict and one symptom, except that undefined behaviour in `a` may be a wrong
 * value in `b`, and that a wrong effect is a wrong value. Crashes and refusals have one normalised
 * message. */
bool mf_is_same_failure(const mf_judgement *a, const mf_judgement *b);
/* Whether the evidence's case fails in the same way under other options. */
bool mf_fails_under(mf_target *target, const mf_evidence *evidence, const char *options);
mf_verdict mf_verdict_under(mf_target *target, const mf_evidence *evidence, const char *options);
/* On a copy of the case; `unsupported` if `edit` says that it did nothing. An edit that changes the
 * values may leave them open, and then only `agree` shows a cure. */
mf_verdict mf_verdict_after_edit(mf_target *target, const mf_evidence *evidence,
                                 bool (*edit)(mf_case *));

static inline bool mf_is_cured_by_edit(mf_target *target, const mf_evidence *evidence,
                                       bool (*edit)(mf_case *)) {
    return mf_verdict_after_edit(target, evidence, edit) >= MF_VERDICT_INCONCLUSIVE;
}

/* For a target whose options are a pipeline: blames as little of this one as still fails. */
void mf_blame_pipeline(mf_target *target, const mf_evidence *evidence, const char *pipeline,
                       mf_blame *blame);
/* What that came to, once the evidence is blamed; until then, the `whole` pipeline. */
const char *mf_guilty_pipeline(const mf_evidence *evidence, const char *whole);

static inline void mf_add_culprit(mf_blame *blame, const char *name) {
    mf_push(&blame->names, mf_strdup(name));
}

static inline bool mf_has_several_cures(const mf_blame *blame) {
    return blame->how == MF_ANY_ONE && blame->names.count > 1;
}

/* "A, B", "A and B", a pipeline or "", for people to read. The caller frees it. */
char *mf_blame_text(const mf_blame *blame);
void mf_blame_free(mf_blame *blame);

#endif
