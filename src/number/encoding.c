/* The kernels that depend on how wide a type is and how it is encoded. */
#include "number/interval.h"
#include "number/special.h"

MF_LOOP(is_finite_floats, u, isfinite(x.f) != 0)
MF_LOOP(is_inf_floats, u, isinf(x.f) != 0)
MF_LOOP(is_pos_inf_floats, u, x.f == INFINITY)
MF_LOOP(is_neg_inf_floats, u, x.f == -INFINITY)

static mf_bound infinity_rule(const mf_site *site, const mf_bound *a, const mf_bound *unused) {
    mf_scalar holds;
    if (!mf_is_finite(a) && a->state != MF_EXACT)
        return mf_open(&site->numerics, "its operand may be infinite");
    site->kernel->floats(site, 1, &a->low, &a->low, &holds);
    return mf_given(MF_I1, holds);
}

static double next_after(const mf_float_format *format, double from, double to) {
    if (from == to || isunordered(from, to))
        return from == to ? to : NAN;
    if (isinf(from))
        return copysign(format->largest, from);
    double next = from + copysign(mf_ulp(format, nextafter(from, to)), to - from);
    bool outward = (to > from) == (from > 0);
    if (outward && from != 0)
        return from + copysign(mf_ulp(format, from), from);
    return next == 0 ? copysign(0, from) : next;
}

MF_LOOP(next_after_floats, f, mf_round_float(site->format, next_after(site->format, x.f, y.f)))

static mf_bound next_after_rule(const mf_site *site, const mf_bound *a, const mf_bound *b) {
    mf_scalar next;
    if (mf_is_nan(a) || mf_is_nan(b) || (a->state == MF_EXACT && b->state == MF_EXACT)) {
        next_after_floats(site, 1, &a->low, &b->low, &next);
        return mf_certain(site, next.f);
    }
    if (!mf_is_finite(a))
        return mf_open(&site->numerics, "its operand may be infinite");
    /* Unlike a rounding, the step can cross zero. */
    double step = 2 * mf_ulp(site->format, mf_reach(a));
    return mf_charge(site, mf_real_interval(a->low.f - step, a->high.f + step), 0);
}

static uint64_t high_half(mf_element element, mf_scalar a, mf_scalar b) {
    __uint128_t product =
        mf_is_unsigned(element) ? (__uint128_t)a.u * b.u : (__uint128_t)((__int128_t)a.i * b.i);
    return (uint64_t)(product >> element.bits);
}

MF_LOOP(multiply_high_integers, u, high_half(site->element, x, y))

#define INFINITY_TEST(loop)                                                                        \
    { 1, MF_GIVES_BOOL, MF_ON_FLOATS(loop, infinity_rule) }

const mf_kernel mf_kernel_is_finite = INFINITY_TEST(is_finite_floats);
const mf_kernel mf_kernel_is_inf = INFINITY_TEST(is_inf_floats);
const mf_kernel mf_kernel_is_pos_inf = INFINITY_TEST(is_pos_inf_floats);
const mf_kernel mf_kernel_is_neg_inf = INFINITY_TEST(is_neg_inf_floats);
const mf_kernel mf_kernel_next_after = {2, MF_ON_FLOATS(next_after_floats, next_after_rule)};
const mf_kernel mf_kernel_multiply_high = {2, .integers = multiply_high_integers};
