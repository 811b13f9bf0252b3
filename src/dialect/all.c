#include "dialect/all.h"

#include "lower/lower.h"

/* Where several dialects have a constant for a type, the first is the usual one. */
static const mf_dialect *const dialects[] = {
    // clang-format off
    &mf_builtin_dialect,
    &mf_func_dialect,
    &mf_stablehlo_dialect,
    &mf_chlo_dialect,
    &mf_mhlo_dialect,
    &mf_sdy_dialect,
    &mf_self_check_dialect,
    &mf_interpreter_dialect,
    &mf_arith_dialect,
    &mf_math_dialect,
    &mf_index_dialect,
    &mf_ub_dialect,
    &mf_tensor_dialect,
    &mf_memref_dialect,
    &mf_scf_dialect,
    &mf_cf_dialect,
    &mf_affine_dialect,
    &mf_linalg_dialect,
    &mf_tf_dialect,
    &mf_tf_executor_dialect,
    &mf_tf_device_dialect,
    &mf_tfl_dialect,
    &mf_tfrt_dialect,
    &mf_tfrt_test_dialect,
    // clang-format on
};

void mf_register_all(mf_registry *registry) {
    for (int i = 0; i < MF_COUNT(dialects); i++)
        mf_register(registry, dialects[i]);
    registry->lowerings = mf_lowering_passes;
    registry->module = mf_kind_in(registry, &mf_builtin_dialect, "module");
    registry->function = mf_kind_in(registry, &mf_func_dialect, "func");
    registry->call = mf_kind_in(registry, &mf_func_dialect, "call");
    registry->function_return = mf_kind_in(registry, &mf_func_dialect, "return");
}
