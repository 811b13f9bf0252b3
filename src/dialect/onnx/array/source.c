/* Ops that make a tensor from little or nothing. */
#include "dialect/onnx/row.h"

static mf_status infer_constant(mf_inference *in) {
    const mf_attr *value = mf_attr_of(in->op, "value");
    return value->kind == MF_ATTR_DENSE ? mf_give(in, value->type) : mf_infer_declared(in);
}

static mf_status infer_nothing(mf_inference *in) {
    const mf_type_def *none = mf_map_get(&in->op->module->registry->types, mf_span_of("none"));
    return mf_give(in, mf_bare_type(in->arena, none));
}

const mf_op_def mf_onnx_source_ops[] = {
    {"Constant", .results = 1, .traits = MF_CONSTANT, .attrs = MF_ATTRS({"value", MF_AS_ANY}),
     .infer = infer_constant, .eval = mf_eval_constant},
    {"NoValue", .results = 1, .infer = infer_nothing, .eval = mf_eval_tuple},
    {0},
};
