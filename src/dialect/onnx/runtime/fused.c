/* ONNX Runtime's products with an activation, and its forms of GELU. */
#include "compute/activation.h"
#include "dialect/onnx/runtime/runtime.h"

#define ACTIVATIONS                                                                                \
    MF_WORDS("Identity", "Relu", "Sigmoid", "Tanh", "LeakyRelu", "HardSigmoid", "Clip", "Elu",     \
             "Selu", "Softplus", "Softsign", "ThresholdedRelu", "HardSwish")

/* FusedConv lists its activation's parameters, and FusedGemm names them. */
static mf_status activate(mf_step *s, mf_term x) {
    static const char *const names[] = {"alpha", "beta", "gamma"};
    const char *name = ACTIVATIONS[mf_onnx_choice(s->op, "activation", ACTIVATIONS)];
    const mf_attr *listed = mf_attr_of(s->op, "activation_params");
    mf_term operands[3] = {x};
    mf_named_attrs attrs = {0};
    for (int i = 0; i < MF_COUNT(names); i++) {
        char *own = mf_format("activation_%s", names[i]);
        const mf_attr *value = mf_attr_of(s->op, own);
        free(own);
        if (listed && listed->kind == MF_ATTR_LIST && mf_is_inexact(listed->element) &&
            i < listed->count)
            value = mf_keep_attr(
                &s->arena, (mf_attr){MF_ATTR_NUMBER, listed->element, .bits = listed->entries[i]});
        if (value && i < 2 && mf_streq(name, "Clip"))
            operands[i + 1] = number(s, x, mf_attr_scalar(value).f);
        else if (value)
            mf_put_attr(&s->arena, &attrs, names[i], value);
    }
    MF_TRY(mf_plain_with(s, name, attrs, operands, MF_COUNT(operands), &x));
    return mf_out(s, x);
}

static const char *plain_name(const mf_op *op) {
    return op->def->name + strlen(MF_MICROSOFT "Fused");
}

static mf_status infer_activated(mf_inference *in) {
    mf_dims shapes[] = {mf_in_shape(in, 0), mf_in_shape(in, 1), mf_optional_shape(in, 2)}, shape;
    MF_ONNX_REQUIRE_CHOICE(in, "activation", ACTIVATIONS);
    MF_TRY(mf_plain_shape(in, plain_name(in->op), shapes, MF_COUNT(shapes), &shape));
    if (shape.count >= 0)
        MF_TRY(mf_onnx_require_shape(in, 3, shape));
    return mf_onnx_give(in, shape);
}

static mf_status compute_activated(mf_step *s) {
    mf_term y, addend = mf_onnx_optional(s, 3);
    MF_TRY(mf_plain(s, plain_name(s->op),
                    (mf_term[]){mf_arg(s, 0), mf_arg(s, 1), mf_onnx_optional(s, 2)}, 3, &y));
    return activate(s, addend ? plus(s, y, addend) : y);
}

/* transBatch moves the first dimension to stand before the last, and trans then swaps those two. */
static mf_dims order_of_side(const mf_op *op, int side, int rank) {
    mf_dims order = mf_dims_range(rank);
    if (rank > 2 && mf_int_of(op, side ? "transBatchB" : "transBatchA"))
        order = mf_dims_splice(mf_dims_part(order, 1, rank), rank - 2, 0, MF_DIMS(0));
    if (rank > 1 && mf_int_of(op, side ? "transB" : "transA"))
        order = mf_dims_splice(order, rank - 2, 2, MF_DIMS(order.at[rank - 1], order.at[rank - 2]));
    return order;
}

static mf_status infer_matmul(mf_inference *in) {
    mf_dims sides[2], shape;
    for (int i = 0; i < 2; i++)
        sides[i] = mf_dims_select(mf_in_shape(in, i), order_of_side(in->op, i, mf_in(in, i)->rank));
    MF_TRY(mf_plain_shape(in, "MatMul", sides, 2, &shape));
    return mf_onnx_give(in, shape);
}

static mf_status compute_matmul(mf_step *s) {
    mf_term sides[2], y;
    for (int i = 0; i < 2; i++)
        sides[i] = transposed(s, mf_arg(s, i), order_of_side(s->op, i, mf_arg(s, i)->shape.count));
    MF_TRY(mf_plain(s, "MatMul", sides, 2, &y));
    return mf_out(s, scaled(s, y, mf_float_of(s->op, "alpha", 1)));
}

static mf_status infer_biased(mf_inference *in) {
    MF_TRY(mf_onnx_require_spreads(in, 1, mf_in_shape(in, 0)));
    return mf_onnx_infer_like_first(in);
}

static mf_status compute_gelu(mf_step *s) {
    mf_term x = mf_arg(s, 0), bias = mf_onnx_optional(s, 1);
    return mf_out(s, mf_gelu(s, bias ? plus(s, x, bias) : x, s->op->def->variant));
}

static mf_status compute_quick_gelu(mf_step *s) {
    mf_term x = mf_arg(s, 0);
    return mf_out(
        s, times(s, x,
                 apply(s, &mf_kernel_logistic, scaled(s, x, mf_float_of(s->op, "alpha", 1.702F)))));
}

#define FUSED(name, operands, signature, infer, compute)                                           \
    MF_ONNX_OP(MF_MICROSOFT name, operands, 1, MF_VARIADIC, signature, infer, compute, MF_FLOATS)
#define TRANSPOSES MF_ONNX_FLOAT("alpha"), MF_ONNX_INT("transA", 0), MF_ONNX_INT("transB", 0)

const mf_op_def mf_onnx_fused_ops[] = {
    {FUSED("FusedConv", 2, "T T T T > Y:T", infer_activated, compute_activated),
     .attrs = MF_ATTRS(MF_WINDOW_ATTRS, MF_ONNX_INT("group", 1), MF_ONNX_TEXT("activation"),
                       MF_ONNX_ANY("activation_params"))},
    {FUSED("FusedGemm", 2, "T T T > Y:T", infer_activated, compute_activated),
     .attrs = MF_ATTRS(TRANSPOSES, MF_ONNX_FLOAT("beta"), MF_ONNX_TEXT("activation"),
                       MF_ONNX_FLOAT("activation_alpha"), MF_ONNX_FLOAT("activation_beta"),
                       MF_ONNX_FLOAT("activation_gamma"))},
    {FUSED("FusedMatMul", 2, "T T > Y:T", infer_matmul, compute_matmul),
     .attrs = MF_ATTRS(TRANSPOSES, MF_ONNX_INT("transBatchA", 0), MF_ONNX_INT("transBatchB", 0))},
    {FUSED("Gelu", 1, "T > Y:T", infer_biased, compute_gelu)},
    {FUSED("BiasGelu", 2, "T T > C:T", infer_biased, compute_gelu)},
    {FUSED("FastGelu", 1, "T T > Y:T", infer_biased, compute_gelu), .variant = true},
    {FUSED("QuickGelu", 1, "T > Y:T", infer_biased, compute_quick_gelu),
     .attrs = MF_ATTRS(MF_ONNX_FLOAT("alpha"))},
    {0},
};
