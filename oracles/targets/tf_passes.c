/* The MLIR passes that TensorFlow has. */
#include "oracles/targets/pipeline.h"
#include "oracles/targets/tensorflow.h"

static mf_status open_passes(mf_target *target, mf_error *error) {
    MF_TRY(mf_tensorflow_open(target, "CPU", error));
    return mf_check_pipeline(target, error);
}

static void show_pass(mf_target *target, const mf_evidence *evidence, mf_buffer *command,
                      mf_buffer *output) {
    mf_show_pipeline(target, evidence, "tf-opt", command, output);
}

static const char *reproduce(mf_target *target, const mf_evidence *evidence, mf_buffer *script) {
    return mf_reproduce_pipeline(target, evidence, mf_tensorflow_engine_py, script);
}

const mf_target_def mf_tf_passes_target = {
    .name = "tf-passes",
    .usage = "tf-passes:PIPELINE",
    .summary = "TensorFlow's MLIR passes",
    .engine = "tensorflow",
    .latitude = MF_RELAXED,
    .dialects = MF_WORDS("tf"),
    .pack = 20,
    .input_sets = 2,
    .transforms = true,
    .open = open_passes,
    .run = mf_run_in_pipeline,
    .close = mf_tensorflow_close,
    .reset = mf_python_reset,
    .accepts = mf_tensorflow_accepts,
    .blame = mf_blame_in_pipeline,
    .reproduce = reproduce,
    .show_pass = show_pass,
};
