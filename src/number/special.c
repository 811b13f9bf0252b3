#include "number/special.h"

#include "number/function.h"
#include "number/interval.h"
#include "number/series.h"

#include <complex.h>

/* A function, and what its usual formula loses beyond a fixed number of ULP. */
typedef struct {
    mf_function function;
    /* An absolute error at x, where the value is y, in roundings of a number of size 1. */
    double (*loss)(double x, double y);
    bool turns; /* it has extrema, round which it curves one way for a distance of 1 or more */
    bool poles; /* at 0, -1, -2, ... */
} formula;

/* The formulas that lose much are never run in less than f32. */
static const mf_float_format *working_format(const mf_site *site) {
    return site->format->bits < 32 ? &mf_float_formats[MF_FORMAT_F32] : site->format;
}

/* One rounding, as a formula over logarithms sees it on this engine. */
static double formula_unit(const mf_site *site) {
    return working_format(site)->unit * mf_formula_scale(site->numerics.latitude, site->format);
}

static double loss_at(const formula *row, double x) {
    return row->loss && isfinite(x) ? row->loss(x, row->function.apply(x)) : 0;
}

/* How far an extremum between the ends can lie beyond them. */
static double overshoot(const mf_function *function, double low, double high) {
    double first = function->slope(low, function->apply(low)),
           last = function->slope(high, function->apply(high));
    return first * last < 0 ? (high - low) * fmax(fabs(first), fabs(last)) : 0;
}

static mf_bound formula_rule(const mf_site *site, const mf_bound *a, const mf_bound *unused) {
    const formula *row = (const formula *)site->kernel->function;
    const mf_float_format *working = working_format(site);
    double low = a->low.f, high = a->high.f;
    if (site->format->bits < 16)
        return mf_open(&site->numerics, "its usual formula needs more bits than its type has");
    if (row->poles && ceil(low) <= fmin(high, 0) && !mf_is_nan(a))
        return mf_open(&site->numerics, "its operand may be at a pole");
    if (row->turns && high - low > 1)
        return mf_open(&site->numerics, "its operand is too uncertain");
    mf_bound result = mf_function_rule(site, a, a);
    if (mf_is_open(&result) || !mf_is_finite(&result))
        return result;
    double unit = mf_states_error(&site->numerics) ? 0
                  : row->poles                     ? formula_unit(site)
                                                   : working->unit;
    double error = unit * loss_at(row, low);
    if (low != high)
        error = fmax(error, unit * loss_at(row, high)) +
                (row->turns ? overshoot(&row->function, low, high) : 0);
    /* A formula halves its operand or its result on the way, and that may underflow. */
    if (mf_reach(a) != 0 && isfinite(low) && mf_reach(&result) < 16 * working->tiny &&
        !(low == 1 && high == 1))
        error += 4 * working->tiny;
    if (error == 0)
        return result;
    /* Widened here, because such an error can change the sign. */
    result.low.f -= error;
    result.high.f += error;
    return mf_charge(site, result, 0);
}

static double log_gamma(double x) {
    return (double)lgammal_r(x, &(int){0});
}

MF_OF_X_AND_Y(acos_slope, -1 / sqrt(1 - x * x))
MF_OF_X_AND_Y(acosh_slope, 1 / sqrt(x * x - 1))
MF_OF_X_AND_Y(asin_slope, 1 / sqrt(1 - x * x))
MF_OF_X_AND_Y(asinh_slope, 1 / hypot(x, 1))
MF_OF_X_AND_Y(atan_slope, 1 / (1 + x * x))
MF_OF_X_AND_Y(atanh_slope, 1 / (1 - x * x))
MF_OF_X_AND_Y(cosh_slope, sinh(x))
MF_OF_X_AND_Y(sinh_slope, cosh(x))
MF_OF_X_AND_Y(erf_slope, exp(-x *x) * M_2_SQRTPI)
MF_OF_X_AND_Y(erfc_slope, -erf_slope(x, y))
MF_OF_X_AND_Y(erf_inv_slope, 1 / erf_slope(y, x))
MF_OF_X_AND_Y(lgamma_slope, mf_digamma(x))
MF_OF_X_AND_Y(digamma_slope, mf_zeta(2, x))
MF_OF_X_AND_Y(bessel_slope, (mf_bessel_i1e(x + 1e-7) - mf_bessel_i1e(x - 1e-7)) / 2e-7)

/* exp(x + log(1/2)) rounds its argument, and so do exp(-x * x) and log1p(-x * x). */
MF_OF_X_AND_Y(hyperbolic_loss, 2 * fabs(x * y))
MF_OF_X_AND_Y(erfc_loss, x > 0 && y > 0 ? 2 * x * x * y : 0)
MF_OF_X_AND_Y(erf_inv_loss, 2 * fabs(x) * erf_inv_slope(x, y))
/* Lanczos's terms cancel near the zeros, and below 1/2 so do those of the reflection formula. */
MF_OF_X_AND_Y(lgamma_loss, 96 + 16 * fabs(x) * log(2 + fabs(x)))
MF_OF_X_AND_Y(digamma_loss, 32 * (1 + log1p(fabs(x))) + (x < 0.5 ? 16 / fabs(x - round(x)) : 0))

MF_COMPLEX(complex_acos, cacosl(a))
MF_COMPLEX(complex_acosh, cacoshl(a))
MF_COMPLEX(complex_asin, casinl(a))
MF_COMPLEX(complex_asinh, casinhl(a))
MF_COMPLEX(complex_atan, catanl(a))
MF_COMPLEX(complex_atanh, catanhl(a))
MF_COMPLEX(complex_cosh, ccoshl(a))
MF_COMPLEX(complex_sinh, csinhl(a))

#define FORMULA(name, complex_function, ...)                                                       \
    static const formula name##_formula = {__VA_ARGS__};                                           \
    const mf_kernel mf_kernel_##name = {1, MF_ON_FLOATS(mf_function_loop, formula_rule),           \
                                        .approximate = true, .function = &name##_formula.function, \
                                        .complexes = (complex_function)};

#define WITHIN_ONE .lowest = -1, .highest = 1

/* clang-format off */
FORMULA(acos,  complex_acos,  {acos,  acos_slope,  WITHIN_ONE,    .accuracy = MF_FN_ACOS})
FORMULA(acosh, complex_acosh, {acosh, acosh_slope, MF_FROM(1),    .accuracy = MF_FN_ACOSH})
FORMULA(asin,  complex_asin,  {asin,  asin_slope,  WITHIN_ONE,    .accuracy = MF_FN_ASIN})
FORMULA(asinh, complex_asinh, {asinh, asinh_slope, MF_EVERYWHERE, .accuracy = MF_FN_ASINH})
FORMULA(atan,  complex_atan,  {atan,  atan_slope,  MF_EVERYWHERE, .accuracy = MF_FN_ATAN})
FORMULA(atanh, complex_atanh, {atanh, atanh_slope, WITHIN_ONE,    .accuracy = MF_FN_ATANH})
FORMULA(cosh,  complex_cosh,  {cosh,  cosh_slope,  MF_EVERYWHERE, .accuracy = MF_FN_COSH},
        hyperbolic_loss, .turns = true)
FORMULA(sinh,  complex_sinh,  {sinh,  sinh_slope,  MF_EVERYWHERE, .accuracy = MF_FN_SINH},
        hyperbolic_loss)
FORMULA(erf,     NULL, {erf,        erf_slope,     MF_EVERYWHERE, .accuracy = MF_FN_ERF})
FORMULA(erfc,    NULL, {erfc,       erfc_slope,    MF_EVERYWHERE, .accuracy = MF_FN_ERFC}, erfc_loss)
FORMULA(erf_inv, NULL, {mf_erf_inv, erf_inv_slope, WITHIN_ONE,    .accuracy = MF_FN_ERF_INV},
        erf_inv_loss)
FORMULA(lgamma,  NULL, {log_gamma,  lgamma_slope,  MF_EVERYWHERE, .accuracy = MF_FN_LGAMMA},
        lgamma_loss, .turns = true, .poles = true)
FORMULA(digamma, NULL, {mf_digamma, digamma_slope, MF_EVERYWHERE, .accuracy = MF_FN_DIGAMMA},
        digamma_loss, .poles = true)
FORMULA(bessel_i1e, NULL, {mf_bessel_i1e, bessel_slope, MF_EVERYWHERE, .accuracy = MF_FN_BESSEL_I1E},
        .turns = true)
/* clang-format on */

/* `function` is a multiple of zeta(exponent, q), and so is monotone in a positive q. The usual
 * formula adds nine terms and a tail, which will not do for any other q. */
static mf_bound zeta_sum(const mf_site *site, double (*function)(double, double), const mf_bound *a,
                         const mf_bound *q, double exponent, double roundings) {
    const mf_float_format *working = working_format(site);
    if (site->format->bits < 16 || !mf_is_point(a) || !(exponent > 1 && exponent <= 64) ||
        !(q->low.f > 0) || pow(q->high.f + 10, -exponent) < working->tiny * 0x1p24)
        return mf_open(&site->numerics, "its usual formula is not accurate for these operands");
    mf_bound real = mf_corners(function, a, q);
    double size = mf_reach(&real);
    double moved = exponent * (1 + q->excess / q->low.f) +
                   a->excess * (1 / (exponent - 1) + fabs(log(q->low.f)) + 4);
    return mf_approximated(site, real, MF_FN_ZETA,
                           (roundings + 4 * moved) * formula_unit(site) * size);
}

static mf_bound zeta_rule(const mf_site *site, const mf_bound *x, const mf_bound *q) {
    return zeta_sum(site, mf_zeta, x, q, x->low.f, 0);
}

/* The factorial comes from exp(lgamma(n + 1)). */
static mf_bound polygamma_rule(const mf_site *site, const mf_bound *n, const mf_bound *x) {
    double order = n->low.f;
    if (mf_is_point(n) && (order < 0 || order != floor(order)))
        return mf_certain(site, NAN);
    if (mf_reach(n) != 0)
        return zeta_sum(site, mf_polygamma, n, x, order + 1, 2 * lgamma_loss(order + 1, 0));
    mf_site digamma = *site;
    digamma.kernel = &mf_kernel_digamma;
    return formula_rule(&digamma, x, x);
}

MF_LOOP(zeta_floats, f, mf_zeta(x.f, y.f))
MF_LOOP(polygamma_floats, f, mf_polygamma(x.f, y.f))

const mf_kernel mf_kernel_zeta = {2, MF_ON_FLOATS(zeta_floats, zeta_rule), .approximate = true};
const mf_kernel mf_kernel_polygamma = {2, MF_ON_FLOATS(polygamma_floats, polygamma_rule),
                                       .approximate = true};
