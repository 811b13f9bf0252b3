/* The module after misfold's own passes. Its options are a pipeline. */
#include "ir/clone.h"
#include "oracles/target.h"
#include "rewrite/pass.h"

static const char *const usual_pipeline = "inline,fold,cse,dce";

static mf_status open_rewrite(mf_target *target, mf_error *error) {
    if (target->argument)
        return mf_fail(error, MF_INVALID, MF_NOWHERE, "the target 'rewrite' takes no argument");
    target->version = mf_strdup("misfold " MF_VERSION);
    return MF_OK;
}

static mf_status run_rewrite(mf_target *target, const mf_case *test, const char *options,
                             mf_outcome *outcome, mf_error *error) {
    mf_pass_run run = {
        .module = mf_clone_module(test->module), .limits = target->limits, .error = error};
    mf_push(&outcome->stages, (mf_stage){NULL, run.module});
    if (mf_run_pipeline(&run, *options ? options : usual_pipeline) != MF_OK)
        mf_outcome_fail(outcome, MF_VERDICT_CRASH, "%s", error->message);
    return MF_OK;
}

static void choose_pipeline(const mf_target *target, mf_choices *choices, mf_buffer *options) {
    static const char *const passes[] = {"inline", "fold", "cse", "dce"};
    for (int count = mf_chance(choices, 50) ? 0 : 1 + mf_choose(choices, 4); count > 0; count--)
        mf_appendf(options, "%s%s", options->length ? "," : "", MF_CHOOSE_FROM(choices, passes));
}

const mf_target_def mf_rewrite_target = {
    .name = "rewrite",
    .usage = "rewrite",
    .summary = "misfold's own folding, CSE, DCE and inlining",
    .latitude = MF_STRICT,
    .dialects = MF_WORDS("stablehlo"),
    .by_default = true,
    .open = open_rewrite,
    .run = run_rewrite,
    .choose_options = choose_pipeline,
};
