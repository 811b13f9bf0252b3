/* OpenVINO's CPU plugin, in f32 even where the processor has bf16. */
#include "oracles/engines/onnx/runtime.h"

#include "oracles/run/blame.h"

/* As for ONNX Runtime, measured on 2026.5.1. */
static const mf_liberties numerics = {
    .base = MF_RELAXED,
    /* oneDNN's erf is 1 less a product, by Abramowitz and Stegun's formula 7.1.26: 8.2. */
    .floors = {[MF_FN_ERF] = {.f16 = 0.002F, .f32 = 12}},
    .figures = {[MF_BF16_SUM_ULPS] = MF_FORGONE},
};

static const mf_onnx_option options[] = {
    {"snippets", "on off always", "off always"},
    {"shapes", "static dynamic", "dynamic", "dynamic shapes"},
    {"kernels", "cpu reference"},
    {"threads", "1 2 3 4 8 16"},
    {0},
};

extern const char mf_openvino_engine_py[];

static const mf_engine engine = {
    "openvino", "MISFOLD_OPENVINO_PYTHON",
    false,      "bin",
    "python3",  MF_WORDS("OPENVINO_TELEMETRY_OPTOUT=1", "OPENBLAS_NUM_THREADS=1")};

static const mf_onnx_runtime runtime = {
    {&engine, "OpenVINO", MF_ONNX_MODULES(mf_openvino_engine_py)},
    mf_openvino_engine_py,
    options,
    .refused = "",
};

static mf_status open_runtime(mf_target *target, mf_error *error) {
    return mf_onnx_open(target, &runtime, error);
}

/* Only a debug build can leave out a pass. The reference kernels run what the front end made. */
static void blame(mf_target *target, const mf_evidence *evidence, mf_blame *blame) {
    mf_onnx_blame_options(target, evidence, blame);
    char *reference = mf_format("%s,kernels=reference", evidence->options);
    if (mf_onnx_is_cured_by(target, evidence, "snippets=off"))
        mf_add_culprit(blame, "snippets");
    else if (mf_onnx_is_cured_by(target, evidence, "kernels=reference"))
        mf_add_culprit(blame, "CPU plugin");
    else if (mf_fails_under(target, evidence, reference))
        mf_add_culprit(blame, "ONNX front end");
    free(reference);
}

/* It runs 64-bit types, and most unsigned ones, in 32 bits. */
const mf_target_def mf_openvino_target = {
    .name = "openvino",
    .usage = "openvino[:OPTIONS]",
    .summary = "OpenVINO's CPU plugin, under varied options or the ones given",
    .engine = "openvino",
    .latitude = &numerics,
    .profile = "dialect: onnx\n"
               "types: i1, i4, ui4, i8, i32, i64, ui8, f16, f32\n"
               "sizes: 1..",
    .input_sets = 4,
    .open = open_runtime,
    .blame = blame,
    MF_ONNX_TARGET,
};
