#include "number/function.h"

#include "number/complex_math.h"
#include "number/interval.h"

void mf_function_loop(const mf_site *site, int count, const mf_scalar *a, const mf_scalar *b,
                      mf_scalar *out) {
    for (int i = 0; i < count; i++)
        out[i].f = site->kernel->function->apply(a[i].f);
}

/* No tolerance can rule out the correctly rounded result. */
double mf_stated_error(const mf_site *site, double size) {
    const mf_tolerance *stated = site->numerics.tolerance;
    double relative = fmax(stated->relative, stated->epsilons * 2 * site->format->unit);
    return fmax(fmax(stated->absolute, relative * size), mf_ulp(site->format, size) / 2);
}

mf_bound mf_approximated(const mf_site *site, mf_bound real, mf_approximation function,
                         double other_error) {
    const mf_float_format *format = site->format;
    const mf_numerics *numerics = &site->numerics;
    double error = other_error;
    if (mf_states_error(numerics)) {
        /* Widened here, because such an error can change the sign. */
        double stated = mf_stated_error(site, mf_reach(&real));
        real = mf_real_interval(real.low.f - stated, real.high.f + stated);
    } else {
        double ulps = mf_site_ulps(site, function);
        if (isinf(ulps))
            return mf_open(numerics, MF_UNKNOWN_ACCURACY);
        error += ulps * mf_ulp(format, mf_reach(&real));
    }
    /* Below the smallest normal, only an absolute bound holds. */
    if (site->relaxed && real.low.f < format->tiny && real.high.f > -format->tiny)
        error += format->tiny;
    return mf_charge(site, real, error);
}

/* The true value at an exact argument is zero, NaN or infinite. */
static mf_bound special_value(const mf_site *site, const mf_bound *a, double y) {
    const mf_function *function = site->kernel->function;
    double x = a->low.f;
    bool at_edge = x == function->lowest || x == function->highest || isinf(x);
    bool sign_unknown = x == 0 && (site->relaxed || a->state != MF_EXACT);
    if (isinf(y) && (!at_edge || (function->exponential && site->relaxed)))
        return mf_open(&site->numerics, "it overflows");
    if (isinf(y) && sign_unknown && function->apply(-x) != y)
        return mf_open(&site->numerics, "its operand may be a zero of either sign");
    if (y == 0 && mf_states_error(&site->numerics) && site->numerics.tolerance->absolute > 0)
        return mf_approximated(site, mf_real_interval(0, 0), function->accuracy, 0);
    return mf_certain(site, y);
}

/* What a careless reduction of the argument costs. A sine has no slope above 1, and stays a sine.
 */
static double reduction_error(const mf_site *site, const mf_bound *a, const mf_bound *real) {
    mf_approximation function = site->kernel->function->accuracy;
    double roundings = mf_figure(site->numerics.latitude, MF_ARGUMENT_ROUNDINGS);
    if (roundings == 0 || !mf_is_finite(a))
        return 0;
    double shift = roundings * site->format->unit * mf_reach(a);
    return function == MF_FN_EXP                            ? shift * mf_reach(real)
           : function == MF_FN_SIN || function == MF_FN_COS ? fmin(shift, 2)
                                                            : 0;
}

mf_bound mf_function_rule(const mf_site *site, const mf_bound *a, const mf_bound *unused) {
    const mf_function *function = site->kernel->function;
    double low = a->low.f, high = a->high.f;
    if (mf_is_nan(a) || high < function->lowest || low > function->highest)
        return mf_certain(site, NAN);
    double first = function->apply(low), last = low == high ? first : function->apply(high);
    bool underflows = first == 0 && function->exponential && isfinite(low) && low != 0;
    if (low == high && (first == 0 || !isfinite(first)) && !underflows)
        return special_value(site, a, first);
    if (!isfinite(first) || !isfinite(last))
        return mf_open(&site->numerics,
                       "its operand may be at a pole, outside its domain, or too large");

    double first_slope = function->slope(low, first),
           last_slope = low == high ? first_slope : function->slope(high, last);
    bool wide = low != high && high - low > 1;
    mf_bound real = mf_real_interval(first, last);
    if (function->curve == MF_BRANCHES && (wide || last < first))
        return mf_open(&site->numerics, "its operand may be at a pole");
    if (function->curve == MF_TURNING && wide)
        real = mf_real_interval(fmin(real.low.f, -1), fmax(real.high.f, 1));
    else if (function->curve == MF_TURNING && first_slope * last_slope < 0)
        real = mf_real_interval(fmin(real.low.f, copysign(1, first)),
                                fmax(real.high.f, copysign(1, first)));

    mf_bound result =
        mf_approximated(site, real, function->accuracy, reduction_error(site, a, &real));
    if (mf_is_open(&result) || !mf_is_finite(a))
        return result;
    double slope = fmax(fabs(first_slope), fabs(last_slope));
    result.excess = a->excess > 0 && isfinite(slope) ? a->excess * slope : 0;
    result.exponents = function->exponential ? (float)(mf_magnitude(a) * a->terms) : 0;
    if (function->invertible) {
        result.up = MF_MAX(result.up, a->up);
        result.down = MF_MIN(result.down, a->down);
    }
    return result;
}

static double logistic(double x) {
    return x < 0 ? exp(x) / (1 + exp(x)) : 1 / (1 + exp(-x));
}

static double rsqrt(double x) {
    return 1 / sqrt(x);
}

#define SLOPE(name, expression)                                                                    \
    static double name(double x, double y) {                                                       \
        return expression;                                                                         \
    }

SLOPE(exp_slope, y)
SLOPE(expm1_slope, y + 1)
SLOPE(log_slope, 1 / x)
SLOPE(log1p_slope, 1 / (1 + x))
SLOPE(logistic_slope, (1 - y) * y)
SLOPE(tanh_slope, 1 - y * y)
SLOPE(sin_slope, cos(x))
SLOPE(cos_slope, -sin(x))
SLOPE(tan_slope, 1 + y * y)
SLOPE(sqrt_slope, 0.5 / y)
SLOPE(rsqrt_slope, -0.5 * y / x)
SLOPE(cbrt_slope, y / (3 * x))

const mf_kernel mf_kernel_exp =
    MF_FUNCTION_KERNEL(mf_complex_exp, exp, exp_slope, MF_EVERYWHERE, .accuracy = MF_FN_EXP,
                       .exponential = true, .invertible = true);
const mf_kernel mf_kernel_expm1 = MF_FUNCTION_KERNEL(mf_complex_expm1, expm1, expm1_slope,
                                                     MF_EVERYWHERE, .accuracy = MF_FN_EXPM1);
const mf_kernel mf_kernel_log = MF_FUNCTION_KERNEL(mf_complex_log, log, log_slope, MF_FROM(0),
                                                   .accuracy = MF_FN_LOG, .invertible = true);
const mf_kernel mf_kernel_log1p =
    MF_FUNCTION_KERNEL(mf_complex_log1p, log1p, log1p_slope, MF_FROM(-1), .accuracy = MF_FN_LOG1P);
const mf_kernel mf_kernel_logistic = MF_FUNCTION_KERNEL(
    mf_complex_logistic, logistic, logistic_slope, MF_EVERYWHERE, .accuracy = MF_FN_LOGISTIC);
const mf_kernel mf_kernel_tanh =
    MF_FUNCTION_KERNEL(mf_complex_tanh, tanh, tanh_slope, MF_EVERYWHERE, .accuracy = MF_FN_TANH);
const mf_kernel mf_kernel_sin = MF_FUNCTION_KERNEL(mf_complex_sin, sin, sin_slope, MF_TURNING,
                                                   MF_EVERYWHERE, .accuracy = MF_FN_SIN);
const mf_kernel mf_kernel_cos = MF_FUNCTION_KERNEL(mf_complex_cos, cos, cos_slope, MF_TURNING,
                                                   MF_EVERYWHERE, .accuracy = MF_FN_COS);
const mf_kernel mf_kernel_tan = MF_FUNCTION_KERNEL(mf_complex_tan, tan, tan_slope, MF_BRANCHES,
                                                   MF_EVERYWHERE, .accuracy = MF_FN_TAN);
const mf_kernel mf_kernel_rsqrt =
    MF_FUNCTION_KERNEL(mf_complex_rsqrt, rsqrt, rsqrt_slope, MF_FROM(0), .accuracy = MF_FN_RSQRT);
const mf_kernel mf_kernel_cbrt =
    MF_FUNCTION_KERNEL(mf_complex_cbrt, cbrt, cbrt_slope, MF_EVERYWHERE, .accuracy = MF_FN_CBRT);

/* IEEE 754 fixes the square root. */
static const mf_function square_root = {sqrt, sqrt_slope, MF_FROM(0), .accuracy = MF_FN_SQRT,
                                        .invertible = true};
const mf_kernel mf_kernel_sqrt = {.arity = 1,
                                  .floats = mf_function_loop,
                                  .float_rule = mf_function_rule,
                                  .function = &square_root,
                                  .complexes = mf_complex_sqrt,
                                  .complex_rule = mf_complex_function_rule};
