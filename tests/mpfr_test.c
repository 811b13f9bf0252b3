/* The math kernels and the float formats, against MPFR. */
#include "number/special.h"
#include "tests/support.h"

#include "base/choice.h"

#include <mpfr.h>

enum { PRECISION = 160, SAMPLES = 150 };

#define NUMBER(name) MPFR_DECL_INIT(name, PRECISION)
#define NEAREST MPFR_RNDN

typedef int unary(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t mode);
typedef int binary(mpfr_ptr y, mpfr_srcptr a, mpfr_srcptr b, mpfr_rnd_t mode);

static int logistic(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t mode) {
    mpfr_neg(y, x, mode);
    mpfr_exp(y, y, mode);
    mpfr_add_ui(y, y, 1, mode);
    return mpfr_ui_div(y, 1, y, mode);
}

static int log_gamma(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t mode) {
    return mpfr_lgamma(y, &(int){0}, x, mode);
}

/* Newton's method rises to the root from zero, since erf is concave there. */
static int erf_inv(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t mode) {
    NUMBER(step);
    NUMBER(slope);
    if (mpfr_cmpabs_ui(x, 1) >= 0)
        return mpfr_set_d(y, NAN, mode);
    mpfr_set_ui(y, 0, mode);
    do {
        mpfr_erf(step, y, mode);
        mpfr_sub(step, x, step, mode);
        mpfr_sqr(slope, y, mode);
        mpfr_exp(slope, slope, mode);
        mpfr_mul(step, step, slope, mode);
        mpfr_div_d(step, step, M_2_SQRTPI, mode);
        mpfr_add(y, y, step, mode);
    } while (!mpfr_zero_p(step) && mpfr_get_exp(step) > mpfr_get_exp(y) - 70);
    return 0;
}

/* The power series, at every size. */
static int bessel_i1e(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t mode) {
    NUMBER(term);
    mpfr_div_ui(term, x, 2, mode);
    mpfr_set_ui(y, 0, mode);
    for (unsigned long k = 1; k < 200; k++) {
        mpfr_add(y, y, term, mode);
        mpfr_mul(term, term, x, mode);
        mpfr_mul(term, term, x, mode);
        mpfr_div_ui(term, term, 4 * k * (k + 1), mode);
    }
    mpfr_abs(term, x, mode);
    mpfr_exp(term, term, mode);
    return mpfr_div(y, y, term, mode);
}

/* For a whole q, Hurwitz's sum is the tail of Riemann's. */
static int hurwitz_zeta(mpfr_ptr y, mpfr_srcptr x, mpfr_srcptr q, mpfr_rnd_t mode) {
    NUMBER(term);
    mpfr_zeta(y, x, mode);
    for (unsigned long k = 1; mpfr_cmp_ui(q, k) > 0; k++) {
        mpfr_ui_pow(term, k, x, mode);
        mpfr_ui_div(term, 1, term, mode);
        mpfr_sub(y, y, term, mode);
    }
    return 0;
}

/* A central difference of digamma, whose step is far below a double's precision. */
static int polygamma(mpfr_ptr y, mpfr_srcptr n, mpfr_srcptr x, mpfr_rnd_t mode) {
    enum { STEP_BITS = 36 };
    long order = mpfr_get_si(n, mode), weight = 1;
    NUMBER(term);
    mpfr_set_ui(y, 0, mode);
    for (long k = 0; k <= order; k++) {
        mpfr_add_d(term, x, ldexp((double)(order - 2 * k), -STEP_BITS - 1), mode);
        mpfr_digamma(term, term, mode);
        mpfr_mul_si(term, term, weight, mode);
        mpfr_add(y, y, term, mode);
        weight = -weight * (order - k) / (k + 1);
    }
    return mpfr_mul_2si(y, y, STEP_BITS * order, mode);
}

typedef struct {
    double low, high;
    bool whole;
} range;

typedef struct {
    const char *name;
    const mf_kernel *kernel;
    unary *of_one;
    binary *of_two;
    range first, second;
} row;

#define ONE(name, truth, ...)                                                                      \
    {                                                                                              \
#name, &mf_kernel_##name, truth, NULL, {                                                   \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }
#define TWO(name, truth, ...)                                                                      \
    { #name, &mf_kernel_##name, NULL, truth, __VA_ARGS__ }

static const row rows[] = {
    ONE(exp, mpfr_exp, -12, 10),
    ONE(expm1, mpfr_expm1, -12, 10),
    ONE(log, mpfr_log, 0, 1000),
    ONE(log1p, mpfr_log1p, -1, 4),
    ONE(logistic, logistic, -20, 20),
    ONE(tanh, mpfr_tanh, -9, 9),
    ONE(sin, mpfr_sin, -50, 50),
    ONE(cos, mpfr_cos, -50, 50),
    ONE(tan, mpfr_tan, -50, 50),
    ONE(sqrt, mpfr_sqrt, 0, 1000),
    ONE(rsqrt, mpfr_rec_sqrt, 0, 1000),
    ONE(cbrt, mpfr_cbrt, -1000, 1000),
    ONE(acos, mpfr_acos, -1, 1),
    ONE(acosh, mpfr_acosh, 1, 1000),
    ONE(asin, mpfr_asin, -1, 1),
    ONE(asinh, mpfr_asinh, -1000, 1000),
    ONE(atan, mpfr_atan, -1000, 1000),
    ONE(atanh, mpfr_atanh, -1, 1),
    ONE(cosh, mpfr_cosh, -11, 11),
    ONE(sinh, mpfr_sinh, -11, 11),
    ONE(erf, mpfr_erf, -6, 6),
    ONE(erfc, mpfr_erfc, -6, 12),
    ONE(erf_inv, erf_inv, -1, 1),
    ONE(lgamma, log_gamma, -9, 40),
    ONE(digamma, mpfr_digamma, -9, 40),
    ONE(bessel_i1e, bessel_i1e, -90, 90),
    ONE(square, mpfr_sqr, -99, 99),
    TWO(add, mpfr_add, {-99, 99}, {-99, 99}),
    TWO(subtract, mpfr_sub, {-99, 99}, {-99, 99}),
    TWO(multiply, mpfr_mul, {-99, 99}, {-99, 99}),
    TWO(divide, mpfr_div, {-99, 99}, {-99, 99}),
    TWO(remainder, mpfr_fmod, {-99, 99}, {-9, 9}),
    TWO(power, mpfr_pow, {0, 9}, {-4, 4}),
    TWO(atan2, mpfr_atan2, {-99, 99}, {-99, 99}),
    TWO(zeta, hurwitz_zeta, {1, 12}, {1, 50, true}),
    TWO(polygamma, polygamma, {0, 2, true}, {0.25, 40}),
};

/* Half are spread evenly; the others crowd towards zero or towards an end. */
static double sample(mf_choices *choices, mf_element element, range from) {
    double fraction = mf_choose_fraction(choices), x = from.low + fraction * (from.high - from.low);
    double anchors[] = {MF_CLAMP(0, from.low, from.high), from.low, from.high};
    if (mf_chance(choices, 50)) {
        double anchor = MF_CHOOSE_FROM(choices, anchors);
        x = anchor + ldexp(x - anchor, -mf_choose(choices, mf_format_of(element)->precision));
    }
    return mf_scalar_of(element, from.whole ? round(x) : x).f;
}

/* Returns false unless the true value is a finite number within the type's range. */
static bool true_value(const row *function, const mf_site *site, double a, double b, mpfr_ptr y) {
    NUMBER(first);
    NUMBER(second);
    mpfr_set_d(first, a, NEAREST);
    mpfr_set_d(second, b, NEAREST);
    if (function->of_one)
        function->of_one(y, first, NEAREST);
    else
        function->of_two(y, first, second, NEAREST);
    return fabs(mpfr_get_d(y, NEAREST)) <= site->format->largest;
}

static void require_inside(const row *function, const mf_site *site, const mf_bound *bound,
                           double a, double b, mpfr_srcptr y) {
    if (!mf_is_open(bound) && !(mpfr_cmp_d(y, bound->low.f) >= 0 &&
                                mpfr_cmp_d(y, bound->high.f) <= 0 && !isnan(bound->low.f)))
        fail_msg("%s(%a, %a) in %s is %a, outside [%a, %a]", function->name, a, b,
                 site->format->name, mpfr_get_d(y, NEAREST), bound->low.f, bound->high.f);
}

/* The C library's doubles may be a few ULP out, and narrower values are rounded from them. Near a
 * zero of digamma, only an absolute bound holds. */
static void require_nominal(const row *function, const mf_site *site, double a, double b,
                            double nominal, mpfr_srcptr y) {
    NUMBER(error);
    mpfr_sub_d(error, y, nominal, NEAREST);
    double allowed = (site->format->bits == 64 ? 4 : 0.501) * mf_ulp(site->format, nominal);
    if (function->kernel == &mf_kernel_digamma || function->kernel == &mf_kernel_polygamma)
        allowed += 0x1p-58;
    if (!(fabs(mpfr_get_d(error, NEAREST)) <= allowed))
        fail_msg("%s(%a, %a) in %s gives %a, not %a", function->name, a, b, site->format->name,
                 nominal, mpfr_get_d(y, NEAREST));
}

/* Tries exact operands, and then a first operand that is only known to lie in an interval round its
 * value. Returns whether the first had an envelope. */
static bool check_point(const row *function, const mf_site *site, mf_choices *choices) {
    mf_element element = site->element;
    double a = sample(choices, element, function->first);
    double b = function->of_two ? sample(choices, element, function->second) : a;
    NUMBER(y);
    if (!true_value(function, site, a, b, y))
        return false;
    mf_cell first = mf_given_cell(element, (mf_scalar){.f = a}), exact, vague;
    mf_cell second = mf_given_cell(element, (mf_scalar){.f = b});
    mf_apply(site, &first, function->of_two ? &second : &first, &exact);
    require_nominal(function, site, a, b, exact.value[0].f, y);
    /* Under strict, what IEEE 754 fixes has just its rounded value. */
    if (site->relaxed || function->kernel->approximate)
        require_inside(function, site, &exact.bound[0], a, b, y);

    double width = ldexp(1, -mf_choose(choices, 12)), below = mf_choose_fraction(choices) * width;
    first.bound[0] = mf_between(&site->numerics, element, (mf_scalar){.f = a - below},
                                (mf_scalar){.f = a + (width - below)});
    mf_apply(site, &first, function->of_two ? &second : &first, &vague);
    require_inside(function, site, &vague.bound[0], a, b, y);
    return !mf_is_open(&exact.bound[0]);
}

static void kernels_agree_with_mpfr(void **state) {
    for (int r = 0; r < MF_COUNT(rows); r++) {
        for (mf_float_kind format = MF_FORMAT_F32; format <= MF_FORMAT_BF16; format++) {
            mf_choices choices = mf_choices_from_seed((uint64_t)r, format);
            int bounded = 0;
            for (int i = 0; i < SAMPLES; i++) {
                mf_numerics numerics = {i % 2 ? MF_RELAXED : MF_STRICT};
                mf_site site = mf_site_of(&numerics, rows[r].kernel, mf_float_element(format));
                bounded += check_point(&rows[r], &site, &choices);
            }
            if (bounded < SAMPLES * 2 / 3)
                fail_msg("%s in %s has only %d envelopes", rows[r].name,
                         mf_float_formats[format].name, bounded);
        }
    }
}

/* The formats as their own specifications give them. */
typedef struct {
    mf_float_kind kind;
    int exponent_bits, fraction_bits, bias;
    int finite_patterns; /* with the sign bit clear */
    double overflow;     /* what a value too large becomes; 0 for the largest one */
} layout;

static const layout layouts[] = {
    {MF_FORMAT_F16, 5, 10, 15, 0x7c00, INFINITY},   {MF_FORMAT_BF16, 8, 7, 127, 0x7f80, INFINITY},
    {MF_FORMAT_F8E5M2, 5, 2, 15, 0x7c, INFINITY},   {MF_FORMAT_F8E4M3, 4, 3, 7, 0x78, INFINITY},
    {MF_FORMAT_F8E3M4, 3, 4, 3, 0x70, INFINITY},    {MF_FORMAT_F8E4M3FN, 4, 3, 7, 0x7f, NAN},
    {MF_FORMAT_F8E5M2FNUZ, 5, 2, 16, 0x80, NAN},    {MF_FORMAT_F8E4M3FNUZ, 4, 3, 8, 0x80, NAN},
    {MF_FORMAT_F8E4M3B11FNUZ, 4, 3, 11, 0x80, NAN}, {MF_FORMAT_F6E2M3FN, 2, 3, 1, 0x20, 0},
    {MF_FORMAT_F6E3M2FN, 3, 2, 3, 0x20, 0},         {MF_FORMAT_F4E2M1FN, 2, 1, 1, 0x8, 0},
};

/* As if every pattern were finite. */
static double pattern_value(const layout *type, int pattern) {
    int one = 1 << type->fraction_bits, field = pattern / one;
    return ldexp(pattern % one + (field ? one : 0),
                 MF_MAX(field, 1) - type->bias - type->fraction_bits);
}

static double round_with_mpfr(const layout *type, double x) {
    MPFR_DECL_INIT(y, 16);
    mpfr_exp_t usual = mpfr_get_emin();
    mpfr_prec_round(y, type->fraction_bits + 1, NEAREST);
    mpfr_set_emin(2 - type->bias - type->fraction_bits);
    mpfr_subnormalize(y, mpfr_set_d(y, x, NEAREST), NEAREST);
    double rounded = mpfr_get_d(y, NEAREST),
           largest = pattern_value(type, type->finite_patterns - 1);
    mpfr_set_emin(usual);
    return fabs(rounded) <= largest ? rounded
                                    : copysign(type->overflow == 0 ? largest : type->overflow, x);
}

static void require_rounding(const layout *type, double x) {
    const mf_float_format *format = &mf_float_formats[type->kind];
    double wanted = round_with_mpfr(type, x), got = mf_round_float(format, x);
    if (isnan(wanted) ? !isnan(got) : got != wanted)
        fail_msg("%a rounds to %a in %s, not %a", x, got, format->name, wanted);
}

static void every_small_float_rounds_as_mpfr_does(void **state) {
    for (int i = 0; i < MF_COUNT(layouts); i++) {
        const layout *type = &layouts[i];
        for (int pattern = 0; pattern <= type->finite_patterns; pattern++) {
            double value = pattern_value(type, pattern),
                   tie = (value + pattern_value(type, pattern + 1)) / 2;
            double points[] = {value, nextafter(tie, 0), tie, nextafter(tie, INFINITY)};
            for (int j = 0; j < MF_COUNT(points); j++) {
                require_rounding(type, points[j]);
                require_rounding(type, -points[j]);
            }
        }
        require_rounding(type, 1e300);
        require_rounding(type, -INFINITY);
    }
}

static void every_small_float_has_its_encoding(void **state) {
    for (int i = 0; i < MF_COUNT(layouts); i++) {
        const layout *type = &layouts[i];
        const mf_float_format *format = &mf_float_formats[type->kind];
        int sign = 1 << (type->exponent_bits + type->fraction_bits);
        bool one_zero = isnan(type->overflow) && type->finite_patterns == sign;
        for (int bits = 0; bits < 2 * sign; bits++) {
            int pattern = bits % sign;
            double got = mf_decode_float(format, (uint64_t)bits),
                   wanted = pattern_value(type, pattern);
            if (pattern >= type->finite_patterns)
                wanted = pattern == type->finite_patterns ? type->overflow : NAN;
            if (isnan(wanted) || (one_zero && bits == sign)) {
                assert_true(isnan(got));
                assert_true(isnan(mf_round_float(format, got)));
                continue;
            }
            wanted = bits < sign ? wanted : -wanted;
            assert_memory_equal(&got, &wanted, sizeof got);
            assert_int_equal(mf_encode_float(format, wanted), bits);
        }
    }
}

static void powers_of_two_have_their_encoding(void **state) {
    const mf_float_format *format = &mf_float_formats[MF_FORMAT_F8E8M0FNU];
    for (int bits = 0; bits < 255; bits++) {
        double value = ldexp(1, bits - 127);
        assert_true(mf_decode_float(format, (uint64_t)bits) == value);
        assert_int_equal(mf_encode_float(format, value), bits);
        assert_int_equal(mf_encode_float(format, 1.49 * value), bits);
        assert_int_equal(mf_encode_float(format, 1.51 * value), bits + 1);
    }
    assert_true(isnan(mf_decode_float(format, 255)));
    assert_true(isnan(mf_round_float(format, -1)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kernels_agree_with_mpfr),
        cmocka_unit_test(every_small_float_rounds_as_mpfr_does),
        cmocka_unit_test(every_small_float_has_its_encoding),
        cmocka_unit_test(powers_of_two_have_their_encoding),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    mpfr_free_cache();
    return failed;
}
