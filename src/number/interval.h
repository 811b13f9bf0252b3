/* The float rules that other rules are made of: rounding, sums and products under a compiler that
 * may regroup. docs/envelope.md gives the reasons. Operands come from mf_as_operand.
 * number/block.c has the commonest again, for vectors. */
#ifndef MF_NUMBER_INTERVAL_H
#define MF_NUMBER_INTERVAL_H

#include "number/kernel.h"

#define MF_UNKNOWN_ACCURACY "the device's accuracy in this type is not known"
/* A 16-bit result may be rounded through f32 first. */
#define MF_DOUBLE_ROUNDING (1 + 0x1p-10)
/* Covers the rounding of the interval's own ends, which are doubles, and libm's error in them. */
#define MF_OWN_ERROR 0x1p-51

/* Formats of small range are computed in f32, so that no intermediate of theirs is flushed. */
static inline bool mf_flushes_intermediates(const mf_site *site) {
    return site->relaxed && site->format->tiny < 1e-30;
}

/* In binades. Distributed over a sum, a factor meets terms that are smaller than the sum, and those
 * may be flushed well before the whole product would be. */
static inline float mf_underflow_margin(const mf_site *site) {
    return mf_flushes_intermediates(site) ? 2 * (float)site->format->precision : 0;
}

static inline bool mf_is_nan(const mf_bound *bound) {
    return isnan(bound->low.f);
}

static inline bool mf_is_finite(const mf_bound *bound) {
    return isfinite(bound->low.f) && isfinite(bound->high.f);
}

/* Whether the interval is one number. */
static inline bool mf_is_point(const mf_bound *bound) {
    return bound->low.f == bound->high.f;
}

static inline bool mf_may_be(const mf_bound *bound, double value) {
    return bound->low.f <= value && value <= bound->high.f;
}

/* The size at which a regrouped computation of this value may round. */
static inline double mf_magnitude(const mf_bound *bound) {
    return mf_reach(bound) + bound->excess;
}

/* What an operation may see of a value that is not open: under relaxed, a subnormal may be zero. */
static inline mf_bound mf_as_operand(const mf_site *site, const mf_bound *bound) {
    mf_bound operand = *bound;
    operand.given = false;
    if (!site->regroups)
        operand.excess = operand.steps = operand.exponents = 0;
    double tiny = site->format->tiny;
    if (site->relaxed && operand.low.f < tiny && operand.high.f > -tiny && mf_reach(bound) != 0) {
        operand.low.f = MF_MIN(operand.low.f, 0);
        operand.high.f = MF_MAX(operand.high.f, 0);
        operand.state = MF_BOUNDED;
    }
    return operand;
}

/* A result that every permitted evaluation gives: a NaN, an infinity, a zero. */
mf_bound mf_certain(const mf_site *site, double value);
/* An interval of real results, in either order, before any error is charged. */
static inline mf_bound mf_real_interval(double a, double b) {
    mf_bound real = {
        .low.f = MF_MIN(a, b), .high.f = MF_MAX(a, b), .terms = 1, .state = MF_BOUNDED};
    mf_restart_product(&real);
    return real;
}

/* The least such interval that holds `apply` at the four corners of two others. */
mf_bound mf_corners(double (*apply)(double, double), const mf_bound *a, const mf_bound *b);
/* Widens real results by `error` and by underflow, or opens them if they may overflow. */
mf_bound mf_charge(const mf_site *site, mf_bound real, double error);
/* Whether multiples of 2^quantum add up exactly, in every order, while they stay this small. */
bool mf_in_exact_regime(const mf_float_format *format, int quantum, double magnitude);
/* Whether factors above 1, whose log2 add up to `up`, may overflow when they are taken first. */
bool mf_may_overflow_regrouped(const mf_site *site, float up);

mf_bound mf_negated(const mf_bound *a);
mf_rule mf_sum_rule, mf_difference_rule, mf_product_rule, mf_quotient_rule;

#endif
