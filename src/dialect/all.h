/* Every dialect that misfold knows. */
#ifndef MF_DIALECT_ALL_H
#define MF_DIALECT_ALL_H

#include "ir/op_def.h"

extern const mf_dialect mf_builtin_dialect;
extern const mf_dialect mf_func_dialect;
extern const mf_dialect mf_stablehlo_dialect;
extern const mf_dialect mf_chlo_dialect;
extern const mf_dialect mf_mhlo_dialect;
extern const mf_dialect mf_sdy_dialect;
extern const mf_dialect mf_arith_dialect;
extern const mf_dialect mf_math_dialect;
extern const mf_dialect mf_index_dialect;
extern const mf_dialect mf_ub_dialect;
extern const mf_dialect mf_self_check_dialect, mf_interpreter_dialect;
extern const mf_dialect mf_tensor_dialect;
extern const mf_dialect mf_memref_dialect;
extern const mf_dialect mf_scf_dialect;
extern const mf_dialect mf_cf_dialect;
extern const mf_dialect mf_affine_dialect;
extern const mf_dialect mf_linalg_dialect;
extern const mf_dialect mf_tf_dialect, mf_tf_executor_dialect, mf_tf_device_dialect;
extern const mf_dialect mf_tfl_dialect, mf_tfrt_dialect, mf_tfrt_test_dialect;

/* Fills a zeroed registry, which the caller frees with mf_registry_free. */
void mf_register_all(mf_registry *registry);

#endif
