#include "oracles/run/blame.h"

#include "base/crash.h"
#include "oracles/run/check.h"
#include "reduce/pipeline.h"

bool mf_is_same_failure(const mf_judgement *a, const mf_judgement *b) {
    bool clearer = a->symptom == MF_UNDEFINED_VARIANT && b->symptom == MF_PLAIN;
    if (a->verdict != b->verdict || (a->symptom != b->symptom && !clearer))
        return false;
    if (!mf_is_told_by_message(a))
        return true;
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
                       mf_buffer *culprits) {
    static const char anchor[] = "builtin.module(";
    char *least = mf_shrink_pipeline(pipeline, pipeline_fails, &(inquiry){target, evidence});
    /* In culprits, a comma and a space separate alternatives. */
    for (char *at = least; (at = strstr(at, ", "));)
        memmove(at + 1, at + 2, strlen(at + 2) + 1);
    if (mf_starts_with(least, anchor) && mf_ends_with(least, ")"))
        mf_append_bytes(culprits, least + strlen(anchor), strlen(least) - strlen(anchor) - 1);
    else
        mf_append(culprits, least);
    free(least);
}

const char *mf_guilty_pipeline(const mf_evidence *evidence, const char *whole) {
    return evidence->culprits && *evidence->culprits ? evidence->culprits : whole;
}

void mf_append_diff_script(mf_buffer *script, const char *target, const char *needed) {
    mf_append(script, "#!/bin/sh\n# Exits 1 while the rewrite is wrong.\n"
                      "folder=$(cd \"$(dirname \"$0\")\" && pwd) || exit 2\n");
    if (needed) {
        mf_append(script,
                  "# The path is from where the hunt ran: here, or above this script.\nneeded=");
        mf_append_shell_word(script, needed);
        mf_append(script, "\n[ -e \"$needed\" ] || cd \"$folder\" || exit 2\n"
                          "while [ ! -e \"$needed\" ] && [ \"$PWD\" != / ]; do cd ..; done\n");
    }
    mf_append(script, "\"${MISFOLD:-misfold}\" diff \"$folder/case.mlir\" --target ");
    mf_append_shell_word(script, target);
    mf_append(script, "\nstatus=$?\n[ $status -le 1 ] || status=2\nexit $status\n");
}
