/* The MLIR passes that TensorFlow has. */
#include "oracles/engines/tensorflow/tensorflow.h"
#include "oracles/run/pipeline.h"

static mf_status open_passes(mf_target *target, mf_error *error) {
    MF_TRY(mf_tensorflow_open(target, "CPU", error));
    return mf_check_pipeline(target, error);
}

/* TensorFlow reports a pass that declines a module as it does one that leaves it invalid. These
 * passes decline nothing. */
static bool never_declines(const char *pipeline) {
    for (const char *at = pipeline; *(at += strspn(at, ", ()")); at += strcspn(at, ", ()")) {
        const char *const *name =
            MF_WORDS("builtin.module", "func.func", "canonicalize", "cse", "inline", "sccp",
                     "symbol-dce", "tf-optimize", "tf-shape-inference");
        while (*name && !mf_span_is((mf_span){at, strcspn(at, ", ()")}, *name))
            name++;
        if (!*name)
            return false;
    }
    return true;
}

static mf_status run_passes(mf_target *target, const mf_case *test, const char *options,
                            mf_outcome *outcome, mf_error *error) {
    MF_TRY(mf_run_in_pipeline(target, test, options, outcome, error));
    /* TensorFlow's verifier passes many a shape that its op cannot have. */
    const char *contradiction =
        outcome->message ? strstr(outcome->message, "' op inferred type") : NULL;
    if (contradiction && outcome->excused)
        outcome->failure = MF_VERDICT_CRASH;
    if (outcome->failure != MF_VERDICT_UNSUPPORTED || outcome->excused ||
        !never_declines(*options ? options : target->argument))
        return MF_OK;
    mf_outcome untouched = {.failure = MF_VERDICT_AGREE};
    mf_status status = mf_run_in_pipeline(target, test, "builtin.module()", &untouched, error);
    if (untouched.failure == MF_VERDICT_AGREE)
        mf_outcome_fail(outcome, MF_VERDICT_CRASH, "the passes left invalid IR: %.*s",
                        (int)strcspn(outcome->message, "\n"), outcome->message);
    mf_outcome_free(&untouched);
    return status;
}

static bool show_pass(mf_target *target, const mf_evidence *evidence, const char *text,
                      mf_buffer *command, mf_buffer *output) {
    return mf_show_pipeline(target, evidence, "tf-opt", text, command, output);
}

static const char *reproduce(mf_target *target, const mf_evidence *evidence, mf_buffer *script) {
    return mf_reproduce_pipeline(target, evidence, mf_tensorflow_engine_py, script);
}

const mf_target_def mf_tf_passes_target = {
    .name = "tf-passes",
    .usage = "tf-passes:PIPELINE",
    .summary = "TensorFlow's MLIR passes",
    .argument = MF_SETTING,
    .engine = "tensorflow",
    .kin = MF_WORDS(MF_TF_ORDERINGS, "tf.MulNoNan tf.DivNoNan", "tf.MaxPool3D tf.AvgPool3D"),
    .latitude = &mf_tensorflow_numerics,
    .profile = "dialect: tf\n"
               "habits: inferred-shapes",
    .pack = 20,
    .input_sets = 2,
    .gives = MF_MODULES,
    .open = open_passes,
    .run = run_passes,
    .close = mf_python_close,
    .reset = mf_python_reset,
    .accepts = mf_tensorflow_accepts,
    .blame = mf_blame_in_pipeline,
    .reproduce = reproduce,
    .show_pass = show_pass,
};
