/* Activations, and the gradients of elementwise ops. */
#include "compute/activation.h"
#include "dialect/tf/generate.h"

static mf_term where_positive(mf_step *s, mf_term x, mf_term yes, mf_term no) {
    return mf_selected(s, stands(s, x, MF_GREATER, 0), yes, no);
}

static mf_term leaky_relu(mf_step *s, mf_term x, mf_term unused) {
    return mf_leaky_relu(s, x, number(s, x, mf_float_of(s->op, "alpha", 0.2)));
}

/* Kernels multiply by the mask, and compilers select. */
static mf_term masked(mf_step *s, mf_term gradient, mf_term mask) {
    mf_term special = not_finite(s, gradient);
    return mf_open_where(s, special, mf_selected(s, mask, gradient, number(s, gradient, 0)),
                         "TensorFlow does not say how it masks a gradient that is not finite");
}

static mf_term relu_gradient(mf_step *s, mf_term gradient, mf_term x) {
    return masked(s, gradient, stands(s, x, MF_GREATER, 0));
}

static mf_term relu6_gradient(mf_step *s, mf_term gradient, mf_term x) {
    return masked(
        s, gradient,
        mf_applied(s, &mf_kernel_and, stands(s, x, MF_GREATER, 0), stands(s, x, MF_LESS, 6)));
}

static mf_term leaky_relu_gradient(mf_step *s, mf_term gradient, mf_term x) {
    return where_positive(s, x, gradient, scaled(s, gradient, mf_float_of(s->op, "alpha", 0.2)));
}

static mf_term unless_nan(mf_step *s, mf_term y, mf_term result) {
    return mf_open_where(s, stands(s, y, MF_UNORDERED, 0), result, s->silent_on_nan);
}

static mf_term elu_gradient(mf_step *s, mf_term gradient, mf_term y) {
    return unless_nan(s, y, where_positive(s, y, gradient, times(s, gradient, shifted(s, y, 1))));
}

/* At zero the two sides differ, and either is a gradient. */
static mf_term selu_gradient(mf_step *s, mf_term gradient, mf_term y) {
    mf_term result = where_positive(s, y, scaled(s, gradient, MF_SELU_SCALE),
                                    times(s, gradient, shifted(s, y, MF_SELU_SCALED_ALPHA)));
    return mf_open_where(s, stands(s, y, MF_EQUAL | MF_UNORDERED, 0), result,
                         "the function has no one gradient there");
}

static mf_term softplus_gradient(mf_step *s, mf_term gradient, mf_term x) {
    return over(s, gradient,
                shifted(s, apply(s, &mf_kernel_exp, apply(s, &mf_kernel_negate, x)), 1));
}

static mf_term softsign_gradient(mf_step *s, mf_term gradient, mf_term x) {
    return over(s, gradient,
                apply(s, &mf_kernel_square, shifted(s, apply(s, &mf_kernel_abs, x), 1)));
}

static mf_term tanh_gradient(mf_step *s, mf_term y, mf_term gradient) {
    return times(s, gradient, minus(s, number(s, y, 1), times(s, y, y)));
}

static mf_term sigmoid_gradient(mf_step *s, mf_term y, mf_term gradient) {
    return times(s, times(s, gradient, y), minus(s, number(s, y, 1), y));
}

/* In these three, kernels may give zero for a zero gradient, whatever the other factors are. */
static mf_term sqrt_gradient(mf_step *s, mf_term y, mf_term gradient) {
    return mf_open_nan(s, over(s, scaled(s, gradient, 0.5), y));
}

static mf_term rsqrt_gradient(mf_step *s, mf_term y, mf_term gradient) {
    return mf_open_nan(s, times(s, scaled(s, gradient, -0.5), times(s, times(s, y, y), y)));
}

static mf_term reciprocal_gradient(mf_step *s, mf_term y, mf_term gradient) {
    return mf_open_nan(s, times(s, apply(s, &mf_kernel_negate, gradient), times(s, y, y)));
}

static bool generate_leaky(mf_gen *gen, const mf_op_kind *kind) {
    static const double slopes[] = {0, 0.01, 0.2, 0.25, 0.5, 1, 2, -0.5};
    mf_value *x = mf_tf_pick(gen, kind, 0, MF_MAX_RANK);
    mf_op *op = MF_GEN_OP(gen, kind, x);
    if (kind->def->operands == 2)
        mf_add_operand(op, mf_gen_typed(gen, x->type));
    mf_set_float(op, "alpha", MF_CHOOSE_FROM(gen->choices, slopes));
    return mf_tf_emit(gen, op);
}

#define ALPHA MF_ATTRS({"alpha", MF_AS_FLOAT, MF_OPTIONAL})
#define ACTIVATION(name, classes, formula_)                                                        \
    MF_TF_OP(name, 1, 1, "T > activations:T", mf_tf_infer_like_first, mf_compute_formula, classes, \
             .formula = (formula_)),                                                               \
        .traits = MF_ELEMENTWISE
#define GRADIENT(name, result, formula_)                                                           \
    MF_TF_OP(name, 2, 1, "T T > " result ":T", mf_tf_infer_alike, mf_compute_formula, MF_FLOATS,   \
             .formula = (formula_))
#define UNARY(weight) MF_TF_MADE_BY(mf_tf_generate_unary, weight)
#define PAIR MF_TF_MADE_BY(mf_tf_generate_pair, 1)

const mf_op_def mf_tf_activation_ops[] = {
    {ACTIVATION("Relu", MF_REALS, mf_relu), UNARY(9)},
    {ACTIVATION("Relu6", MF_REALS, mf_relu6), UNARY(4)},
    {ACTIVATION("LeakyRelu", MF_FLOATS, leaky_relu), .attrs = ALPHA,
     MF_TF_MADE_BY(generate_leaky, 3)},
    {ACTIVATION("Elu", MF_FLOATS, mf_elu), UNARY(2)},
    {ACTIVATION("Selu", MF_FLOATS, mf_selu), UNARY(1)},
    {ACTIVATION("Softplus", MF_FLOATS, mf_softplus), UNARY(1)},
    {ACTIVATION("Softsign", MF_FLOATS, mf_softsign), UNARY(1)},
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
