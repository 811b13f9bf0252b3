#include "compute/normalization.h"

static mf_term below_greatest(mf_step *s, mf_term logits, int axis) {
    mf_term greatest = mf_reduced(s, &mf_kernel_maximum, logits, MF_DIMS(axis));
    return mf_open_where(s, not_finite(s, greatest), minus(s, logits, greatest),
                         "a logit is infinite or NaN");
}

mf_term mf_softmax(mf_step *s, mf_term logits, int axis) {
    mf_term powers = apply(s, &mf_kernel_exp, below_greatest(s, logits, axis));
    return over(s, powers, mf_reduced(s, &mf_kernel_add, powers, MF_DIMS(axis)));
}

mf_term mf_log_softmax(mf_step *s, mf_term logits, int axis) {
    mf_term x = below_greatest(s, logits, axis);
    mf_term total = mf_reduced(s, &mf_kernel_add, apply(s, &mf_kernel_exp, x), MF_DIMS(axis));
    return minus(s, x, apply(s, &mf_kernel_log, total));
}

mf_term mf_variance(mf_step *s, mf_term x, mf_term mean, mf_dims axes) {
    return mf_mean(s, apply(s, &mf_kernel_square, minus(s, x, mean)), axes);
}

mf_term mf_over_deviation(mf_step *s, mf_term x, mf_term variance, double epsilon) {
    mf_term padded = shifted(s, variance, epsilon);
    return mf_either(s, over(s, x, apply(s, &mf_kernel_sqrt, padded)),
                     times(s, x, apply(s, &mf_kernel_rsqrt, padded)));
}
