#include "oracles/run/blame.h"

#include "oracles/run/check.h"
#include "reduce/pipeline.h"

bool mf_is_same_failure(const mf_judgement *a, const mf_judgement *b) {
    mf_symptom ours = a->symptom == MF_WRONG_EFFECT ? MF_PLAIN : a->symptom,
               theirs = b->symptom == MF_WRONG_EFFECT ? MF_PLAIN : b->symptom;
    bool clearer = ours == MF_UNDEFINED_VARIANT && theirs == MF_PLAIN;
    if (a->verdict != b->verdict || (ours != theirs && !clearer))
        return false;
    if (!mf_is_told_by_message(a))
        return true;
    if (mf_has_wrong_type(a) != mf_has_wrong_type(b))
        return false;
    char *first = mf_normalise_message(a->reason), *second = mf_normalise_message(b->reason);
    bool same = mf_streq(first, second);
    free(first);
    free(second);
    return same;
}

bool mf_fails_under(mf_target *target, const mf_evidence *evidence, const char *options) {
    mf_judgement judgement;
    bool fails = mf_check(target, evidence->test, options, &judgement, &(mf_error){0}) == MF_OK &&
                 mf_is_same_failure(evidence->judgement, &judgement);
    mf_judgement_free(&judgement);
    return fails;
}

typedef struct {
    mf_target *target;
    const mf_evidence *evidence;
} inquiry;

static bool pipeline_fails(void *context, const char *pipeline) {
    const inquiry *work = context;
    return mf_fails_under(work->target, work->evidence, pipeline);
}

void mf_blame_pipeline(mf_target *target, const mf_evidence *evidence, const char *pipeline,
                       mf_blame *blame) {
    static const char anchor[] = "builtin.module(";
    char *least = mf_shrink_pipeline(pipeline, pipeline_fails, &(inquiry){target, evidence});
    size_t outer = mf_starts_with(least, anchor) && mf_ends_with(least, ")") ? strlen(anchor) : 0;
    blame->how = MF_IN_PIPELINE;
    blame->pipeline = mf_format("%.*s", (int)(strlen(least) - outer - (outer > 0)), least + outer);
    mf_list_passes(least, &blame->names);
    free(least);
}

const char *mf_guilty_pipeline(const mf_evidence *evidence, const char *whole) {
    return evidence->blame.pipeline ? evidence->blame.pipeline : whole;
}

mf_verdict mf_verdict_under(mf_target *target, const mf_evidence *evidence, const char *options) {
    mf_judgement judgement;
    mf_status status = mf_check(target, evidence->test, options, &judgement, &(mf_error){0});
    mf_verdict verdict = status == MF_OK ? judgement.verdict : MF_VERDICT_UNSUPPORTED;
    mf_judgement_free(&judgement);
    return verdict;
}

mf_verdict mf_verdict_after_edit(mf_target *target, const mf_evidence *evidence,
                                 bool (*edit)(mf_case *)) {
    mf_case copy = mf_case_clone(evidence->test);
    mf_evidence edited = {&copy};
    mf_verdict verdict =
        edit(&copy) ? mf_verdict_under(target, &edited, evidence->options) : MF_VERDICT_UNSUPPORTED;
    mf_case_free(&copy);
    return verdict;
}

char *mf_blame_text(const mf_blame *blame) {
    mf_buffer text = {0};
    for (int i = 0; !blame->pipeline && i < blame->names.count; i++)
        mf_appendf(&text, "%s%s",
                   !i                          ? ""
                   : blame->how == MF_TOGETHER ? " and "
                                               : ", ",
                   blame->names.items[i]);
    mf_append(&text, blame->pipeline ? blame->pipeline : "");
    return mf_buffer_take(&text);
}

void mf_blame_free(mf_blame *blame) {
    mf_strings_free(&blame->names);
    free(blame->pipeline);
    *blame = (mf_blame){0};
}
