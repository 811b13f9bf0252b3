#include "oracles/engines/all.h"

/* Each X(NAME) is an mf_NAME_target, which is defined in the folder that its line names. */
// clang-format off
#define TARGETS(X) \
    /* builtin */    X(rewrite) X(graph_passes) X(lower) X(native) X(cc) \
    /* xla */        X(xla) X(stablehlo_ref) X(stablehlo_passes) \
    /* mlir */       X(mlir_opt) X(mlir_jit) \
    /* iree */       X(iree) X(iree_opt) \
    /* onnx */       X(onnxruntime) X(openvino) X(tvm) \
    /* tensorflow */ X(tf) X(tf_grappler) X(tf_xla) X(tf_cluster) X(tflite) X(tf_passes) \
    /* litert */     X(litert) \
    /* command */    X(opt) X(run) X(worker)
// clang-format on

#define DECLARE(name) extern const mf_target_def mf_##name##_target;
#define LIST(name) &mf_##name##_target,
TARGETS(DECLARE)
const mf_target_def *const mf_target_defs[] = {TARGETS(LIST) NULL};

const mf_target_def *mf_find_target(const char *name) {
    const mf_target_def *const *def = mf_target_defs;
    while (*def && !mf_names_target(*def, name))
        def++;
    return *def;
}

mf_status mf_open_target(mf_target *target, const char *name, mf_error *error) {
    const mf_target_def *def = mf_find_target(name);
    return def ? mf_start_target(target, def, name, error)
               : mf_fail(error, MF_INVALID, MF_NOWHERE,
                         "no target is named '%s'; 'misfold targets' lists them", name);
}

mf_latitude mf_latitude_of_target(const mf_case *test, mf_latitude usual) {
    const char *name = mf_find_note(test, "target");
    const mf_target_def *def = name ? mf_find_target(name) : NULL;
    return def ? def->latitude : usual;
}
