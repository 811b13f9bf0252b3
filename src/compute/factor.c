#include "compute/factor.h"

#include "number/interval.h"

/* The most that is lost, relatively. Of several pieces each may be truncated, and the products of
 * the small ones are left out. */
static double relative_loss(mf_narrowing narrowing) {
    double unit = narrowing.format->unit;
    return narrowing.pieces == 1 ? 2 * unit : 2 * pow(2 * unit, narrowing.pieces);
}

/* From its truncation to its rounding, with a tie going away from zero. */
static mf_bound neighbours(const mf_float_format *format, double value) {
    double step = mf_ulp(format, value);
    return mf_real_interval(trunc(value / step) * step, round(value / step) * step);
}

static mf_bound narrow_bound(const mf_numerics *numerics, mf_narrowing narrowing, mf_bound bound) {
    const mf_float_format *format = narrowing.format;
    if (mf_is_open(&bound) || !mf_is_finite(&bound))
        return bound;
    /* Only of a given number do we know the digits that the hardware sees. */
    bool known = bound.given && !narrowing.scaled;
    bool fits = mf_is_point(&bound) && mf_round_float(format, bound.low.f) == bound.low.f;
    if (mf_reach(&bound) == 0 || (fits && !narrowing.scaled && mf_reach(&bound) >= format->tiny))
        return bound;
    if (known && narrowing.pieces == 1) {
        mf_bound near = neighbours(format, bound.low.f);
        bound.low.f = fmin(bound.low.f, near.low.f);
        bound.high.f = fmax(bound.high.f, near.high.f);
    } else {
        bound.low.f -= relative_loss(narrowing) * fabs(bound.low.f);
        bound.high.f += relative_loss(narrowing) * fabs(bound.high.f);
    }
    if (bound.low.f < format->tiny && bound.high.f > -format->tiny) {
        bound.low.f = bound.low.f < 0 ? fmin(bound.low.f, -format->tiny) : 0;
        bound.high.f = bound.high.f > 0 ? fmax(bound.high.f, format->tiny) : 0;
    }
    if (mf_reach(&bound) > format->largest)
        return mf_open(numerics, "an operand may overflow when it is rounded");
    bound.state = mf_is_point(&bound) ? bound.state : MF_BOUNDED;
    bound.given = false;
    return bound;
}

mf_tensor *mf_narrow_factor(const mf_numerics *numerics, const mf_tensor *factor,
                            mf_narrowing narrowing) {
    if (!narrowing.format || numerics->latitude == MF_NOMINAL || !mf_is_inexact(factor->element) ||
        mf_is_open_as_one(factor))
        return mf_retain(factor);
    const mf_float_format *own = mf_format_of(factor->element), *format = narrowing.format;
    if (format->precision >= own->precision && format->largest >= own->largest)
        return mf_retain(factor);
    mf_tensor *narrowed = mf_tensor_copy(factor);
    for (int64_t lane = 0; lane < mf_lanes(factor); lane++) {
        mf_bound bound = narrow_bound(numerics, narrowing, mf_bound_at(factor, lane));
        mf_set_bound(narrowed, lane, &bound);
    }
    return narrowed;
}
