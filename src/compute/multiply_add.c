#include "compute/multiply_add.h"

#include "compute/elementwise.h"
#include "number/interval.h"

/* The product of two narrow floats is exact in a double. Rounding the sum to odd then leaves the
 * second rounding correct. */
static double fused(const mf_float_format *format, double a, double b, double c) {
    if (format->bits == 64)
        return fma(a, b, c);
    mf_scalar sum = {.f = a * b + c};
    double part = sum.f - a * b, lost = (a * b - (sum.f - part)) + (c - part);
    if (isfinite(sum.f) && lost != 0 && sum.u % 2 == 0)
        sum.f = nextafter(sum.f, copysign(INFINITY, lost));
    return mf_round_float(format, sum.f);
}

mf_tensor *mf_multiply_add(const mf_numerics *numerics, const mf_tensor *const in[3]) {
    mf_numerics loose = *numerics;
    loose.latitude = numerics->latitude == MF_NOMINAL ? MF_NOMINAL : MF_RELAXED;
    mf_tensor *product = mf_elementwise(&loose, &mf_kernel_multiply, in[0], in[1]);
    mf_tensor *result = mf_elementwise(&loose, &mf_kernel_add, product, in[2]);
    mf_release(product);
    for (int64_t i = 0; i < result->count; i++) {
        mf_scalar value = {.f = fused(mf_format_of(result->element), mf_get(in[0], i).f,
                                      mf_get(in[1], i).f, mf_get(in[2], i).f)};
        mf_bound bound = mf_bound_at(result, i);
        bool exact = !mf_is_relaxed(numerics->latitude);
        for (int k = 0; k < 3; k++)
            exact &= mf_bound_at(in[k], i).state == MF_EXACT;
        if (exact)
            bound = mf_given(result->element, value);
        else if (bound.state == MF_EXACT && bound.low.f == 0)
            bound = mf_between(numerics, result->element, bound.low, bound.low);
        mf_set(result, i, value);
        mf_set_bound(result, i, &bound);
    }
    return result;
}
