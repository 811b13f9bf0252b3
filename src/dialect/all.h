/* Every dialect that misfold knows. */
#ifndef MF_DIALECT_ALL_H
#define MF_DIALECT_ALL_H

#include "ir/op_def.h"

/* Each X(NAME) is an mf_NAME_dialect. Where several have a constant for a type, the first is the
 * usual one. */
// clang-format off
#define MF_DIALECTS(X) \
    X(builtin) X(func) \
    X(stablehlo) X(chlo) X(mhlo) X(sdy) X(self_check) X(interpreter) \
    X(arith) X(math) X(index) X(ub) X(tensor) X(memref) X(scf) X(cf) X(affine) X(linalg) X(vector) \
    X(bufferization) \
    X(tosa) X(onnx) \
    X(tf) X(tf_executor) X(tf_device) X(tfl) X(tf_type) X(quant) \
    X(tfrt) X(tfrt_test) X(tfrt_fallback) X(tfrt_fallback_async) X(corert)
// clang-format on

#define MF_DECLARE_DIALECT(name) extern const mf_dialect mf_##name##_dialect;
MF_DIALECTS(MF_DECLARE_DIALECT)

/* Fills a zeroed registry, which the caller frees with mf_registry_free. */
void mf_register_all(mf_registry *registry);

#endif
