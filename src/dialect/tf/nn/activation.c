/* Activations, and the gradients of elementwise ops. */
#include "dialect/tf/algebra.h"
#include "dialect/tf/generate.h"

#define SELU_SCALE 1.0507009873554804934193349852946
#define SELU_SCALED_ALPHA 1.7580993408473768599402175208123

static mf_term where_positive(mf_tf_step *s, mf_term x, mf_term yes, mf_term no) {
    return mf_tf_select(s, stands(s, x, MF_GREATER, 0), yes, no);
}

static mf_term relu(mf_tf_step *s, mf_term x, mf_term unused) {
    return larger(s, x, number(s, x, 0));
}

static mf_term relu6(mf_tf_step *s, mf_term x, mf_term unused) {
    return clamped(s, x, 0, 6);
}

static mf_term leaked(mf_tf_step *s, mf_term x) {
    return scaled(s, x, mf_tf_float(s->op, "alpha", 0.2));
}

static mf_term leaky_relu(mf_tf_step *s, mf_term x, mf_term unused) {
    return mf_tf_open_nan(s, where_positive(s, x, x, leaked(s, x)));
}

/* As the documentation has it. That also covers expm1, which is more accurate. */
static mf_term exp_minus_one(mf_tf_step *s, mf_term x) {
    return shifted(s, apply(s, &mf_kernel_exp, x), -1);
}

static mf_term elu(mf_tf_step *s, mf_term x, mf_term unused) {
    return mf_tf_open_nan(s, mf_tf_select(s, stands(s, x, MF_LESS, 0), exp_minus_one(s, x), x));
}

static mf_term selu(mf_tf_step *s, mf_term x, mf_term unused) {
    return mf_tf_open_nan(s, mf_tf_select(s, stands(s, x, MF_LESS, 0),
                                          scaled(s, exp_minus_one(s, x), SELU_SCALED_ALPHA),
                                          scaled(s, x, SELU_SCALE)));
}

static mf_term softplus(mf_tf_step *s, mf_term x, mf_term unused) {
    mf_term small =
        apply(s, &mf_kernel_exp, apply(s, &mf_kernel_negate, apply(s, &mf_kernel_abs, x)));
    mf_term stable = plus(s, relu(s, x, NULL), apply(s, &mf_kernel_log, shifted(s, small, 1)));
    mf_term plain = apply(s, &mf_kernel_log, shifted(s, apply(s, &mf_kernel_exp, x), 1));
    /* Kernels use the plain formula until it would overflow, or else give x itself once the rest is
     * within a few ULP. */
    mf_term either = mf_tf_either(s, stable, plain);
    return mf_tf_loosen(s, mf_tf_select(s, stands(s, x, MF_LESS, 10), either, stable), 4);
}

static mf_term softsign_divisor(mf_tf_step *s, mf_term x) {
    return shifted(s, apply(s, &mf_kernel_abs, x), 1);
}

static mf_term softsign(mf_tf_step *s, mf_term x, mf_term unused) {
    return over(s, x, softsign_divisor(s, x));
}

/* Kernels multiply by the mask, and compilers select. */
static mf_term masked(mf_tf_step *s, mf_term gradient, mf_term mask) {
    mf_term special = apply(s, &mf_kernel_not, apply(s, &mf_kernel_is_finite, gradient));
    return mf_tf_open_where(s, special, mf_tf_select(s, mask, gradient, number(s, gradient, 0)),
                            "TensorFlow does not say how it masks a gradient that is not finite");
}

static mf_term relu_gradient(mf_tf_step *s, mf_term gradient, mf_term x) {
    return masked(s, gradient, stands(s, x, MF_GREATER, 0));
}

static mf_term relu6_gradient(mf_tf_step *s, mf_term gradient, mf_term x) {
    return masked(
        s, gradient,
        mf_tf_apply(s, &mf_kernel_and, stands(s, x, MF_GREATER, 0), stands(s, x, MF_LESS, 6)));
}

static mf_term leaky_relu_gradient(mf_tf_step *s, mf_term gradient, mf_term x) {
    return where_positive(s, x, gradient, leaked(s, gradient));
}

static mf_term unless_nan(mf_tf_step *s, mf_term y, mf_term result) {
    return mf_tf_open_where(s, stands(s, y, MF_UNORDERED, 0), result, MF_TF_SILENT_ON_NAN);
}

static mf_term elu_gradient(mf_tf_step *s, mf_term gradient, mf_term y) {
    return unless_nan(s, y, where_positive(s, y, gradient, times(s, gradient, shifted(s, y, 1))));
}

/* At zero the two sides differ, and either is a gradient. */
static mf_term selu_gradient(mf_tf_step *s, mf_term gradient, mf_term y) {
    mf_term result = where_positive(s, y, scaled(s, gradient, SELU_SCALE),
                                    times(s, gradient, shifted(s, y, SELU_SCALED_ALPHA)));
    return mf_tf_open_where(s, stands(s, y, MF_EQUAL | MF_UNORDERED, 0), result,
                            "the function has no one gradient there");
}

static mf_term softplus_gradient(mf_tf_step *s, mf_term gradient, mf_term x) {
    return over(s, gradient,
                shifted(s, apply(s, &mf_kernel_exp, apply(s, &mf_kernel_negate, x)), 1));
}

static mf_term softsign_gradient(mf_tf_step *s, mf_term gradient, mf_term x) {
    return over(s, gradient, apply(s, &mf_kernel_square, softsign_divisor(s, x)));
}

static mf_term tanh_gradient(mf_tf_step *s, mf_term y, mf_term gradient) {
    return times(s, gradient, minus(s, number(s, y, 1), times(s, y, y)));
}

static mf_term sigmoid_gradient(mf_tf_step *s, mf_term y, mf_term gradient) {
    return times(s, times(s, gradient, y), minus(s, number(s, y, 1), y));
}

/* Kernels may give zero for a zero gradient, whatever the other factors are. */
static mf_term unless_cancelled(mf_tf_step *s, mf_term result) {
    return mf_tf_open_nan(s, result);
}

static mf_term sqrt_gradient(mf_tf_step *s, mf_term y, mf_term gradient) {
    return unless_cancelled(s, over(s, scaled(s, gradient, 0.5), y));
}

static mf_term rsqrt_gradient(mf_tf_step *s, mf_term y, mf_term gradient) {
    return unless_cancelled(s, times(s, scaled(s, gradient, -0.5), times(s, times(s, y, y), y)));
}

static mf_term reciprocal_gradient(mf_tf_step *s, mf_term y, mf_term gradient) {
    return unless_cancelled(s, times(s, apply(s, &mf_kernel_negate, gradient), times(s, y, y)));
}

static mf_status infer_pair(mf_inference *in) {
    mf_dims shape;
    MF_TRY(mf_common_shape(in, 0, 2, &shape));
    return mf_tf_give(in, shape);
}

static bool generate_leaky(mf_gen *gen, const mf_op_kind *kind) {
    static const double slopes[] = {0, 0.01, 0.2, 0.25, 0.5, 1, 2, -0.5};
    mf_value *x = mf_tf_pick(gen, kind, 0, MF_MAX_RANK);
    mf_op *op = MF_GEN_OP(gen, kind, x);
    if (kind->def->operands == 2)
        mf_add_operand(op, mf_gen_typed(gen, x->type));
    mf_tf_set_float(op, "alpha", MF_CHOOSE_FROM(gen->choices, slopes));
    return mf_tf_emit(gen, op);
}

#define ALPHA MF_ATTRS({"alpha", MF_AS_FLOAT, MF_OPTIONAL})
#define ACTIVATION(name, classes, formula_)                                                        \
    MF_TF_OP(name, 1, 1, "T > activations:T", mf_tf_infer_like_first, mf_tf_compute_elementwise,   \
             classes, .formula = (formula_)),                                                      \
        .traits = MF_ELEMENTWISE
#define GRADIENT(name, result, formula_)                                                           \
    MF_TF_OP(name, 2, 1, "T T > " result ":T", infer_pair, mf_tf_compute_elementwise, MF_FLOATS,   \
             .formula = (formula_))
#define UNARY(weight) MF_TF_MADE_BY(mf_tf_generate_unary, weight)
#define PAIR MF_TF_MADE_BY(mf_tf_generate_pair, 1)

const mf_op_def mf_tf_activation_ops[] = {
    {ACTIVATION("Relu", MF_REALS, relu), UNARY(9)},
    {ACTIVATION("Relu6", MF_REALS, relu6), UNARY(4)},
    {ACTIVATION("LeakyRelu", MF_FLOATS, leaky_relu), .attrs = ALPHA,
     MF_TF_MADE_BY(generate_leaky, 3)},
    {ACTIVATION("Elu", MF_FLOATS, elu), UNARY(2)},
    {ACTIVATION("Selu", MF_FLOATS, selu), UNARY(1)},
    {ACTIVATION("Softplus", MF_FLOATS, softplus), UNARY(1)},
    {ACTIVATION("Softsign", MF_FLOATS, softsign), UNARY(1)},
    {GRADIENT("ReluGrad", "backprops", relu_gradient), PAIR},
    {GRADIENT("Relu6Grad", "backprops", relu6_gradient), PAIR},
    {GRADIENT("LeakyReluGrad", "backprops", leaky_relu_gradient), .attrs = ALPHA,
     MF_TF_MADE_BY(generate_leaky, 1)},
    {GRADIENT("EluGrad", "backprops", elu_gradient), PAIR},
    {GRADIENT("SeluGrad", "backprops", selu_gradient), PAIR},
    {GRADIENT("SoftplusGrad", "backprops", softplus_gradient), PAIR},
    {GRADIENT("SoftsignGrad", "backprops", softsign_gradient), PAIR},
    {GRADIENT("TanhGrad", "z", tanh_gradient), PAIR},
    {GRADIENT("SigmoidGrad", "z", sigmoid_gradient), PAIR},
    {GRADIENT("SqrtGrad", "z", sqrt_gradient), PAIR},
    {GRADIENT("RsqrtGrad", "z", rsqrt_gradient), PAIR},
    {GRADIENT("ReciprocalGrad", "z", reciprocal_gradient), PAIR},
    {0},
};
