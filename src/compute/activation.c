#include "compute/activation.h"

#include "number/special.h"

mf_term mf_relu(mf_step *s, mf_term x, mf_term unused) {
    return larger(s, x, number(s, x, 0));
}

mf_term mf_relu6(mf_step *s, mf_term x, mf_term unused) {
    return clamped(s, x, 0, 6);
}

mf_term mf_leaky_relu(mf_step *s, mf_term x, mf_term slope) {
    return mf_open_nan(s, mf_selected(s, stands(s, x, MF_GREATER, 0), x, times(s, x, slope)));
}

mf_term mf_prelu(mf_step *s, mf_term x, mf_term slopes) {
    return mf_selected(s, stands(s, x, MF_LESS, 0), times(s, x, slopes), x);
}

/* As frameworks document it. That also covers expm1, which is more accurate. */
static mf_term exp_minus_one(mf_step *s, mf_term x) {
    return shifted(s, apply(s, &mf_kernel_exp, x), -1);
}

mf_term mf_elu(mf_step *s, mf_term x, mf_term unused) {
    return mf_open_nan(s, mf_selected(s, stands(s, x, MF_LESS, 0), exp_minus_one(s, x), x));
}

mf_term mf_selu(mf_step *s, mf_term x, mf_term unused) {
    return mf_open_nan(s, mf_selected(s, stands(s, x, MF_LESS, 0),
                                      scaled(s, exp_minus_one(s, x), MF_SELU_SCALED_ALPHA),
                                      scaled(s, x, MF_SELU_SCALE)));
}

mf_term mf_softplus(mf_step *s, mf_term x, mf_term unused) {
    mf_term small =
        apply(s, &mf_kernel_exp, apply(s, &mf_kernel_negate, apply(s, &mf_kernel_abs, x)));
    mf_term stable = plus(s, mf_relu(s, x, NULL), apply(s, &mf_kernel_log, shifted(s, small, 1)));
    mf_term plain = apply(s, &mf_kernel_log, shifted(s, apply(s, &mf_kernel_exp, x), 1));
    /* Kernels use the plain formula until it would overflow, or else give x itself once the rest is
     * within a few ULP. */
    mf_term either = mf_either(s, stable, plain);
    return mf_loosened(s, mf_selected(s, stands(s, x, MF_LESS, 10), either, stable), 4);
}

mf_term mf_softsign(mf_step *s, mf_term x, mf_term unused) {
    return over(s, x, shifted(s, apply(s, &mf_kernel_abs, x), 1));
}

mf_term mf_hard_swish(mf_step *s, mf_term x, mf_term unused) {
    return over(s, times(s, x, clamped(s, shifted(s, x, 3), 0, 6)), number(s, x, 6));
}

mf_term mf_gelu(mf_step *s, mf_term x, bool by_tanh) {
    mf_term cubic = plus(s, x, scaled(s, times(s, times(s, x, x), x), 0.044715));
    mf_term step = by_tanh ? apply(s, &mf_kernel_tanh, scaled(s, cubic, M_2_SQRTPI * M_SQRT1_2))
                           : apply(s, &mf_kernel_erf, scaled(s, x, M_SQRT1_2));
    return times(s, scaled(s, x, 0.5), shifted(s, step, 1));
}
