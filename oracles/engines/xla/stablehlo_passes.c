/* The MLIR passes that jaxlib has: StableHLO's, mhlo's and the general ones. It lacks
 * StableHLO's optimisations, so a pipeline with one of those runs in LiteRT's converter. */
#include "oracles/engines/litert/litert.h"
#include "oracles/engines/xla/jaxlib.h"
#include "oracles/run/pipeline.h"

static bool optimizes(const mf_target *target) {
    return target->argument && (strstr(target->argument, "stablehlo-aggressive-") ||
                                strstr(target->argument, "stablehlo-target-independent-"));
}

static mf_status open_passes(mf_target *target, mf_error *error) {
    MF_TRY(mf_python_open(target, optimizes(target) ? &mf_litert : &mf_jaxlib,
                          sizeof(mf_python_state), error));
    return mf_check_pipeline(target, error);
}

static bool show_pass(mf_target *target, const mf_evidence *evidence, const char *text,
                      mf_buffer *command, mf_buffer *output) {
    return mf_show_pipeline(target, evidence, "stablehlo-opt --mlir-print-op-generic", text,
                            command, output);
}

static const char *reproduce(mf_target *target, const mf_evidence *evidence, mf_buffer *script) {
    return mf_reproduce_pipeline(
        target, evidence, optimizes(target) ? mf_litert_engine_py : mf_stablehlo_engine_py, script);
}

const mf_target_def mf_stablehlo_passes_target = {
    .name = "stablehlo-passes",
    .usage = "stablehlo-passes:PIPELINE",
    .summary = "StableHLO's and mhlo's passes",
    .argument = MF_SETTING,
    .engine = "xla",
    .latitude = MF_STRICT,
    .profile = "dialect: stablehlo",
    .input_sets = 2,
    .gives = MF_MODULES,
    .open = open_passes,
    .run = mf_run_in_pipeline,
    .close = mf_python_close,
    .reset = mf_python_reset,
    .blame = mf_blame_in_pipeline,
    .reproduce = reproduce,
    .show_pass = show_pass,
};
