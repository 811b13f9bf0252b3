/* TVM: Relax's ONNX front end, and LLVM for the CPU. */
#include "oracles/engines/onnx/runtime.h"

/* As for ONNX Runtime, measured on 0.27.0. Most functions are the C library's. */
static const mf_liberties numerics = {
    .base = MF_RELAXED,
    /* tanh is a quotient of 1 - exp(-2x), and atanh a difference of logarithms: 1.5; 0.9 near 0. */
    .floors = {[MF_FN_TANH] = {3, 3, 3, 3}, [MF_FN_ATANH] = {3, 3, 3, 3}},
    .figures = {[MF_SATURATES_DOTS] = MF_FORGONE, [MF_BF16_SUM_ULPS] = MF_FORGONE},
};

static const mf_onnx_option options[] = {
    {"fold", "0 1", "1", "FoldConstant"},
    {"fuse", "0 1", "1", "FuseOps"},
    {"simplify", "0 1", "1", "Relax's graph passes"},
    {"cpu", "generic host", "host"},
    {0},
};

extern const char mf_tvm_engine_py[];

static const mf_engine engine = {
    "tvm",     "MISFOLD_TVM_PYTHON",
    false,     "bin",
    "python3", MF_WORDS("TVM_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1")};

static const mf_onnx_runtime runtime = {
    {&engine, "TVM", MF_ONNX_MODULES(mf_tvm_engine_py)},
    mf_tvm_engine_py,
    options,
    .plainest = "fold=0,fuse=0,simplify=0,cpu=generic",
    .thorough = "fold=1,fuse=1,simplify=1",
    .refused = "onnx.Loop onnx.Scan",
};

static mf_status open_runtime(mf_target *target, mf_error *error) {
    return mf_onnx_open(target, &runtime, error);
}

/* It tells LLVM that there is no NaN (src/target/llvm/llvm_instance.cc). */
const mf_target_def mf_tvm_target = {
    .name = "tvm",
    .usage = "tvm[:OPTIONS]",
    .summary = "TVM's Relax compiler for the CPU, with varied passes or the ones given",
    .engine = "tvm",
    .latitude = &numerics,
    .profile = "dialect: onnx\n"
               "habits: finite-floats, small-tensors\n"
               "types: i1, i8, i16, i32, i64, ui8, ui16, ui32, ui64, f16, f32, f64\n"
               "sizes: 1..",
    .kin = MF_WORDS("onnx.ReduceL1 onnx.ReduceL2 onnx.ReduceSumSquare"),
    .input_sets = 4,
    .open = open_runtime,
    .run = mf_onnx_run,
    .blame = mf_onnx_blame_options,
    MF_ONNX_TARGET,
};
