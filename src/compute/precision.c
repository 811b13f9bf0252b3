#include "compute/precision.h"

#include "number/interval.h"

typedef struct {
    const mf_float_format *format;
    int exponent_bits, mantissa_bits;
} narrowing;

static bool narrows_exponent(narrowing to) {
    return to.exponent_bits < to.format->bits - to.format->precision;
}

/* It never decreases as `x` grows. */
static double narrow(narrowing to, double x) {
    const mf_float_format *format = to.format;
    int dropped = format->precision - 1 - to.mantissa_bits;
    if (!isfinite(x))
        return isnan(x) && to.mantissa_bits == 0 ? INFINITY : x;
    if (dropped > 0) {
        double step = ldexp(mf_ulp(format, x), dropped), steps = x / step;
        /* With no mantissa left, a tie goes to the even exponent field. */
        bool down = to.mantissa_bits == 0 && fabs(steps) == 1.5 &&
                    (ilogb(x) - format->min_exponent) % 2 == 1;
        x = (down ? trunc(steps) : rint(steps)) * step;
    }
    if (!narrows_exponent(to))
        return x;
    int bias = (1 << (to.exponent_bits - 1)) - 1;
    return fabs(x) >= mf_power_of_two(bias + 1)  ? copysign(INFINITY, x)
           : fabs(x) < mf_power_of_two(1 - bias) ? copysign(0, x)
                                                 : x;
}

/* With no mantissa left, which exponent is even depends on the bias of the type that holds it. */
static double narrow_outwards(narrowing to, double x, double (*outer)(double, double)) {
    bool tied = to.mantissa_bits == 0 && fabs(frexp(x, &(int){0})) == 0.75;
    return narrow(to, tied ? nextafter(x, outer(-INFINITY, INFINITY)) : x);
}

/* An operand with excess precision may or may not be rounded to its type first. */
static double narrow_end(narrowing to, double end, double (*outer)(double, double)) {
    return outer(narrow_outwards(to, end, outer),
                 narrow_outwards(to, mf_round_float(to.format, end), outer));
}

static mf_bound narrow_bound(const mf_site *site, narrowing to, const mf_bound *bound,
                             mf_scalar nominal) {
    const mf_numerics *numerics = &site->numerics;
    if (mf_is_open(bound))
        return *bound;
    if (mf_is_nan(bound) && to.mantissa_bits == 0 && numerics->latitude != MF_NOMINAL)
        return mf_open(numerics, "a NaN has no mantissa bit left to tell it from an infinity");
    if (mf_is_nan(bound) || (bound->state == MF_EXACT && !site->relaxed))
        return mf_given(site->element, nominal);
    mf_bound a = mf_as_operand(site, bound);
    double low = narrow_end(to, a.low.f, fmin), high = narrow_end(to, a.high.f, fmax);
    double tiny = to.format->tiny;
    bool keeps_infinity = to.format->specials == MF_SPECIALS_IEEE && narrows_exponent(to);
    if (fmax(-low, high) > to.format->largest && mf_is_finite(&a) && !keeps_infinity)
        return mf_open(numerics, "it may overflow");
    /* In a wider type a subnormal is normal, and rounds in finer steps. */
    if (site->relaxed && mf_reach(&a) != 0 && a.low.f < tiny && a.high.f > -tiny) {
        low = a.low.f < 0 ? fmin(low, -tiny) : low;
        high = a.high.f > 0 ? fmax(high, tiny) : high;
    }
    /* If it drops nothing it may be removed, and then a compiler regroups across it. */
    if (to.mantissa_bits >= to.format->precision - 1 && !narrows_exponent(to))
        return a;
    return mf_between(numerics, site->element, (mf_scalar){.f = low}, (mf_scalar){.f = high});
}

mf_tensor *mf_reduce_precision(const mf_numerics *numerics, const mf_tensor *source,
                               int exponent_bits, int mantissa_bits) {
    mf_site site = mf_site_of(numerics, NULL, source->element);
    narrowing to = {site.format, exponent_bits, mantissa_bits};
    mf_tensor *result = mf_tensor_new(source->element, source->shape);
    for (int64_t i = 0; i < result->count; i++) {
        mf_set(result, i, (mf_scalar){.f = narrow(to, mf_get(source, i).f)});
        mf_bound bound = mf_bound_at(source, i);
        bound = narrow_bound(&site, to, &bound, mf_get(result, i));
        mf_set_bound(result, i, &bound);
    }
    return result;
}
