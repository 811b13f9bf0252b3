/* StableHLO's reference interpreter: a second opinion, not the truth. */
#include "oracles/engines/xla/jaxlib.h"

static mf_status run_reference(mf_target *target, const mf_case *test, const char *options,
                               mf_outcome *outcome, mf_error *error) {
    return mf_jaxlib_ask(target, "interpret", json_object(), test, outcome, NULL, error);
}

static bool accepts(const mf_target *target, const mf_op *op) {
    return !mf_starts_with(op->name, "chlo.") &&
           !mf_has_word("batch_norm_grad batch_norm_inference batch_norm_training broadcast "
                        "cholesky dot einsum fft "
                        "real_dynamic_slice rng rng_bit_generator set_dimension_size "
                        "torch_index_select triangular_solve",
                        op->def->name);
}

static const char *reproduce(mf_target *target, const mf_evidence *evidence, mf_buffer *script) {
    return mf_write_repro(target, evidence,
                          (mf_repro){mf_stablehlo_engine_py, "interpret", json_object()}, script);
}

const mf_target_def mf_stablehlo_ref_target = {
    .name = "stablehlo-ref",
    .usage = "stablehlo-ref",
    .summary = "StableHLO's reference interpreter",
    .engine = "xla",
    .latitude = MF_STRICT,
    /* It aborts on what it does not implement, and traps on an integer division that the spec
     * leaves open. Neither is a bug to file. */
    .profile = "dialect: stablehlo\n"
               "unsupported: unsupported\n"
               "unsupported: Floating point exception",
    .open = mf_jaxlib_open,
    .run = run_reference,
    .close = mf_python_close,
    .reset = mf_python_reset,
    .accepts = accepts,
    .reproduce = reproduce,
};
