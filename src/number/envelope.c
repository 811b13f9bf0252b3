#include "number/envelope.h"

mf_bound mf_between(const mf_numerics *numerics, mf_element element, mf_scalar low,
                    mf_scalar high) {
    mf_bound bound = mf_given(element, low);
    bool floats = mf_is_inexact(element), either_zero = floats && low.f == 0 && high.f == 0;
    bool single = floats ? !(low.f < high.f) : low.u == high.u;
    bound.high = high;
    if (!single || (either_zero && mf_is_strict(numerics->latitude)))
        bound.state = MF_BOUNDED;
    bound.given = bound.state == MF_EXACT && !either_zero && !(floats && isnan(low.f));
    if (floats)
        mf_restart_product(&bound);
    return bound;
}

mf_bound mf_open(const mf_numerics *numerics, const char *why) {
    return (mf_bound){.why = why, .origin = numerics->origin, .state = MF_OPEN};
}

mf_bound mf_undefined(const mf_numerics *numerics, const char *why) {
    return (mf_bound){
        .why = why, .origin = numerics->origin, .state = numerics->poisons ? MF_POISON : MF_OPEN};
}

mf_bound mf_hull(const mf_numerics *numerics, mf_element element, const mf_bound *a,
                 const mf_bound *b) {
    if (mf_is_open(a) || mf_is_open(b))
        return *mf_less_known(a, b);
    if (a->given && b->given && a->low.u == b->low.u)
        return *a;
    if (mf_is_inexact(element) && isnan(a->low.f) != isnan(b->low.f))
        return mf_open(numerics, "it may be NaN or a number");
    mf_scalar low = mf_scalar_less(element, b->low, a->low) ? b->low : a->low;
    mf_scalar high = mf_scalar_less(element, a->high, b->high) ? b->high : a->high;
    mf_bound hull = mf_between(numerics, element, low, high);
    if (mf_is_integer(element)) {
        hull.terms = MF_MIN(hull.terms, MF_MIN(a->terms, b->terms)); /* see mf_mark_as_steps */
        return hull;
    }
    hull.excess = MF_MAX(a->excess, b->excess);
    hull.terms = MF_MAX(a->terms, b->terms);
    hull.steps = MF_MAX(a->steps, b->steps);
    hull.up = MF_MAX(a->up, b->up);
    hull.down = MF_MIN(a->down, b->down);
    hull.exponents = MF_MAX(a->exponents, b->exponents);
    hull.quantum = (int16_t)MF_MIN(a->quantum, b->quantum);
    hull.given = false;
    return hull;
}

bool mf_permits(mf_latitude latitude, mf_element element, const mf_bound *bound,
                mf_scalar observed) {
    if (mf_is_open(bound))
        return true;
    if (mf_is_integer(element))
        return !mf_scalar_less(element, observed, bound->low) &&
               !mf_scalar_less(element, bound->high, observed);
    if (isnan(bound->low.f) || isnan(observed.f))
        return isnan(bound->low.f) && isnan(observed.f);
    if (bound->state == MF_EXACT && !mf_is_relaxed(latitude))
        return observed.u == bound->low.u;
    if (mf_is_relaxed(latitude) && observed.f == 0 && mf_reach(bound) < mf_format_of(element)->tiny)
        return true;
    return bound->low.f <= observed.f && observed.f <= bound->high.f;
}

/* The first value of the format from `end` in `direction`. */
static double round_inward(const mf_float_format *format, double end, double direction) {
    double nearest = mf_round_float(format, end);
    if (!isfinite(nearest) || (nearest - end) * direction >= 0)
        return nearest;
    return mf_round_float(format, nearest + direction * mf_ulp(format, end));
}

void mf_permitted_ends(mf_element element, const mf_bound *bound, mf_scalar *low, mf_scalar *high) {
    *low = bound->low;
    *high = bound->high;
    if (mf_is_inexact(element)) {
        low->f = round_inward(mf_format_of(element), low->f, 1);
        high->f = round_inward(mf_format_of(element), high->f, -1);
    }
}

void mf_append_bound(mf_buffer *out, mf_element element, const mf_bound *bound) {
    if (mf_is_open(bound)) {
        mf_append(out, bound->state == MF_POISON ? "poison" : "any value");
    } else if (bound->state == MF_EXACT) {
        mf_append_scalar(out, element, bound->low);
    } else {
        mf_scalar low, high;
        mf_permitted_ends(element, bound, &low, &high);
        mf_append(out, "[");
        mf_append_scalar(out, element, low);
        mf_append(out, ", ");
        mf_append_scalar(out, element, high);
        mf_append(out, "]");
    }
}

mf_cell mf_given_cell(mf_element element, mf_scalar value) {
    mf_scalar zero = {0};
    return (mf_cell){{value, zero}, {mf_given(element, value), mf_given(element, zero)}};
}

void mf_widen_cell(const mf_numerics *numerics, mf_element element, mf_cell *cell,
                   const mf_cell *other) {
    for (int part = 0; part < mf_parts(element); part++) {
        mf_bound hull = mf_hull(numerics, element, &cell->bound[part], &other->bound[part]);
        if (mf_is_recorded(numerics, &hull))
            cell->bound[part] = hull;
    }
}

void mf_open_cell(const mf_numerics *numerics, mf_cell *cell, const mf_bound *bound) {
    if (mf_is_recorded(numerics, bound))
        cell->bound[0] = cell->bound[1] = *bound;
}
