/* Operations that take a decision on a value and add no error of their own. */
#include "number/complex_math.h"
#include "number/interval.h"

#include <complex.h>

/* IEEE 754-2019 maximum: NaN wins, and -0 is below +0. */
MF_INLINE double larger(double a, double b) {
    bool first = (a > b) | ((a == b) & (copysign(1, b) < 0));
    return first ? a : b;
}

static double maximum(double a, double b) {
    return isnan(a) || isnan(b) ? a + b : larger(a, b);
}

MF_VECTORISED static bool are_ordered(int count, const mf_scalar *a, const mf_scalar *b) {
    int unordered = 0;
    for (int i = 0; i < count; i++)
        unordered |= isunordered(a[i].f, b[i].f);
    return !unordered;
}

/* Which of two NaNs a loop hands on would differ between its vector versions, so NaNs go one by
 * one. */
#define EXTREMUM_LOOP(name, sign)                                                                  \
    MF_LOOP(name##_with_nans, f, sign maximum(sign x.f, sign y.f))                                 \
    MF_VECTOR_LOOP(name##_of_numbers, f, sign larger(sign x.f, sign y.f))                          \
    static void name##_floats(const mf_site *site, int count, const mf_scalar *a,                  \
                              const mf_scalar *b, mf_scalar *out) {                                \
        bool in_vectors = count > 1 && are_ordered(count, a, b);                                   \
        (in_vectors ? name##_of_numbers : name##_with_nans)(site, count, a, b, out);               \
    }

MF_LOOP(maximum_integers, u, mf_scalar_less(site->element, x, y) ? y.u : x.u)
MF_LOOP(minimum_integers, u, mf_scalar_less(site->element, x, y) ? x.u : y.u)
MF_LOOP(abs_integers, u, !mf_is_unsigned(site->element) && x.i < 0 ? 0 - x.u : x.u)
MF_LOOP(sign_integers, i, !mf_is_unsigned(site->element) && x.i < 0 ? -1 : x.u != 0)
EXTREMUM_LOOP(maximum, +)
EXTREMUM_LOOP(minimum, -)
MF_VECTOR_LOOP(abs_floats, f, fabs(x.f))
MF_LOOP(sign_floats, f, x.f > 0 ? 1 : x.f < 0 ? -1 : x.f)
MF_LOOP(floor_floats, f, floor(x.f))
MF_LOOP(ceil_floats, f, ceil(x.f))
MF_LOOP(round_floats, f, round(x.f))
MF_LOOP(round_even_floats, f, rint(x.f))
MF_LOOP(truncate_floats, f, trunc(x.f))

/* Serves integers and floats. An operand that always wins keeps what is known of it. */
static mf_bound extremum_rule(const mf_site *site, const mf_bound *a, const mf_bound *b) {
    mf_element element = site->element;
    bool floats = mf_is_inexact(element), greatest = site->kernel == &mf_kernel_maximum;
    if (mf_is_open(a) || mf_is_open(b))
        return *mf_less_known(a, b);
    if (floats && (mf_is_nan(a) || mf_is_nan(b)))
        return mf_certain(site, NAN);
    if (mf_scalar_less(element, a->high, b->low))
        return greatest ? *b : *a;
    if (mf_scalar_less(element, b->high, a->low))
        return greatest ? *a : *b;
    mf_bound result = mf_hull(&site->numerics, element, a, b);
    /* A processor that reads subnormals as zero sees a tie, and hands on either operand. */
    if (floats && mf_is_relaxed(site->numerics.latitude) && mf_reach(&result) < site->format->tiny)
        return result;
    if (greatest)
        result.low = mf_scalar_less(element, a->low, b->low) ? b->low : a->low;
    else
        result.high = mf_scalar_less(element, a->high, b->high) ? a->high : b->high;
    if (floats && mf_is_point(&result) && result.state == MF_BOUNDED)
        return mf_between(&site->numerics, element, result.low, result.high);
    return result;
}

static mf_bound abs_rule(const mf_site *site, const mf_bound *a, const mf_bound *unused) {
    mf_bound result = a->high.f <= 0 ? mf_negated(a) : *a;
    if (result.low.f < 0) {
        result.high.f = mf_reach(a);
        result.low.f = 0;
    }
    return result;
}

/* For a kernel that never decreases. Its operand may have excess precision, so that a whole number
 * in the result can still need rounding. */
static mf_bound staircase_rule(const mf_site *site, const mf_bound *a, const mf_bound *unused) {
    mf_scalar ends[] = {a->low, a->high};
    site->kernel->floats(site, 2, ends, ends, ends);
    ends[0].f = MF_MIN(mf_round_float(site->format, ends[0].f), ends[0].f);
    ends[1].f = MF_MAX(mf_round_float(site->format, ends[1].f), ends[1].f);
    return mf_between(&site->numerics, site->element, ends[0], ends[1]);
}

static const char *undefined_abs(mf_element element, mf_scalar a, mf_scalar unused) {
    return !mf_is_unsigned(element) && a.i == mf_lowest(element).i
               ? "the absolute value does not fit its type"
               : NULL;
}

static bool precedes(mf_complex a, mf_complex b) {
    return creall(a) < creall(b) || (creall(a) == creall(b) && cimagl(a) < cimagl(b));
}

MF_COMPLEX(complex_maximum, precedes(b, a) ? a : b)
MF_COMPLEX(complex_minimum, precedes(a, b) ? a : b)
MF_COMPLEX(complex_abs, cabsl(a))

static mf_complex complex_sign(mf_complex a, mf_complex unused) {
    if (isnan(creall(a)) || isnan(cimagl(a)))
        return mf_make_complex(NAN, NAN);
    return a == 0 ? a : a / cabsl(a);
}

static bool has_infinity(mf_element element) {
    return mf_is_inexact(element) && mf_format_of(element)->specials == MF_SPECIALS_IEEE;
}

static mf_scalar bottom(mf_element element) {
    return has_infinity(element) ? (mf_scalar){.f = -INFINITY} : mf_lowest(element);
}

static mf_scalar top(mf_element element) {
    return has_infinity(element) ? (mf_scalar){.f = INFINITY} : mf_highest(element);
}

/* clang-format off */
#define EXTREMUM(name, identity_) {2, MF_ON_INTEGERS(name##_integers, extremum_rule), \
    MF_ON_FLOATS(name##_floats, extremum_rule), \
    MF_ON_COMPLEXES(complex_##name, mf_complex_choice_rule), .identity = (identity_), .idempotent = true}

const mf_kernel mf_kernel_maximum = EXTREMUM(maximum, bottom);
const mf_kernel mf_kernel_minimum = EXTREMUM(minimum, top);
const mf_kernel mf_kernel_abs = {1, MF_GIVES_REAL, .integers = abs_integers,
    .undefined = undefined_abs, MF_ON_FLOATS(abs_floats, abs_rule), .complexes = complex_abs};
const mf_kernel mf_kernel_sign = {1, .integers = sign_integers,
    MF_ON_FLOATS(sign_floats, staircase_rule), .complexes = complex_sign};
const mf_kernel mf_kernel_floor = {1, MF_ON_FLOATS(floor_floats, staircase_rule)};
const mf_kernel mf_kernel_ceil = {1, MF_ON_FLOATS(ceil_floats, staircase_rule)};
const mf_kernel mf_kernel_round = {1, MF_ON_FLOATS(round_floats, staircase_rule)};
const mf_kernel mf_kernel_round_even = {1, MF_ON_FLOATS(round_even_floats, staircase_rule)};
const mf_kernel mf_kernel_truncate = {1, MF_ON_FLOATS(truncate_floats, staircase_rule)};
/* clang-format on */
