/* The math dialect. */
#include "compute/compare.h"
#include "compute/convert.h"
#include "compute/multiply_add.h"
#include "dialect/arith/integer.h"
#include "number/function.h"
#include "number/interval.h"
#include "number/special.h"

static mf_wide magnitude(mf_lane *x) {
    return x->a < 0 ? -x->a : x->a;
}

static mf_wide leading_zeros(mf_lane *x) {
    return x->ua ? __builtin_clzll((uint64_t)x->ua) - (64 - x->bits) : x->bits;
}

static mf_wide trailing_zeros(mf_lane *x) {
    return x->ua ? __builtin_ctzll((uint64_t)x->ua) : x->bits;
}

static mf_wide ones(mf_lane *x) {
    return __builtin_popcountll((uint64_t)x->ua);
}

/* It wraps, and a negative power is truncated like a quotient. */
static mf_wide integer_power(mf_lane *x) {
    if (x->b < 0 && x->a == 0)
        x->poison = "it raises zero to a negative power";
    if (x->b < 0 && magnitude(x) != 1)
        return 0;
    uint64_t result = 1, base = (uint64_t)x->a;
    for (uint64_t exponent = (uint64_t)x->ub; exponent; exponent >>= 1, base *= base)
        result *= exponent & 1 ? base : 1;
    return result;
}

MF_OF_X_AND_Y(log10_slope, M_LOG10E / x)

static const mf_kernel base10_log = MF_FUNCTION_KERNEL(NULL, log10, log10_slope, MF_FROM(0),
                                                       .accuracy = MF_FN_LOG10, .invertible = true);

MF_LOOP(copy_signs, f, copysign(x.f, y.f))

/* The sign of a NaN is never certain. */
static mf_bound copy_sign_rule(const mf_site *site, const mf_bound *a, const mf_bound *b) {
    if (mf_is_nan(a))
        return *a;
    mf_bound positive = mf_kernel_abs.float_rule(site, a, a), negative = mf_negated(&positive);
    bool known = !mf_is_nan(b) && (!mf_may_be(b, 0) || (b->state == MF_EXACT && !site->relaxed));
    if (!known)
        return mf_between(&site->numerics, site->element, negative.low, positive.high);
    mf_bound result = signbit(b->low.f) ? negative : positive;
    return result.state == MF_EXACT && result.low.f != 0 && a->given
               ? mf_given(site->element, result.low)
               : result;
}

static const mf_kernel copy_sign = {
    .arity = 2, .floats = copy_signs, .float_rule = copy_sign_rule, .approximate = true};

MF_LOOP(test_nan, u, isnan(x.f) != 0)
MF_LOOP(test_infinite, u, isinf(x.f) != 0)
MF_LOOP(test_normal, u, isfinite(x.f) && fabs(x.f) >= site->format->tiny)

/* Each class is one or two intervals, which a range lies in or out of unless it spans an edge. */
static mf_bound class_rule(const mf_site *site, const mf_bound *a, const mf_bound *unused) {
    mf_scalar probes[] = {a->low, a->high, mf_may_be(a, 0) ? (mf_scalar){0} : a->low};
    site->kernel->floats(site, MF_COUNT(probes), probes, probes, probes);
    return probes[0].u == probes[1].u && probes[0].u == probes[2].u
               ? mf_given(MF_I1, probes[0])
               : mf_open(&site->numerics, "rounding can change the class of its operand");
}

#define CLASS(loop)                                                                                \
    { .arity = 1, .gives = MF_GIVES_BOOL, .floats = (loop), .float_rule = class_rule }
static const mf_kernel is_nan = CLASS(test_nan), is_infinite = CLASS(test_infinite),
                       is_normal = CLASS(test_normal);

static mf_tensor *multiply_add(const mf_numerics *numerics, const mf_op *op, mf_tensor *const *in) {
    return mf_multiply_add(numerics, (const mf_tensor *const[]){in[0], in[1], in[2]});
}

enum { MOST_MULTIPLICATIONS = 8 };

/* The exponent is usually multiplied out, and then the error grows with it. */
static mf_tensor *whole_power(const mf_numerics *numerics, const mf_op *op, mf_tensor *const *in) {
    mf_tensor *exponents = mf_convert(numerics, in[1], in[0]->element);
    mf_tensor *result = mf_elementwise(numerics, &mf_kernel_power, in[0], exponents);
    mf_release(exponents);
    for (int64_t i = 0; i < result->count; i++) {
        mf_scalar exponent =
            mf_wrap(mf_as_kind(in[1]->element, MF_KIND_SIGNED), mf_get_bits(in[1], i));
        if (!mf_is_bool(in[1]->element) && fabs((double)exponent.i) <= MOST_MULTIPLICATIONS)
            continue;
        double base = mf_get(in[0], i).f, size = pow(fabs(base), (double)exponent.i);
        mf_bound bound = mf_bound_at(result, i);
        mf_set(result, i, (mf_scalar){.f = exponent.u % 2 ? copysign(size, base) : size});
        if (bound.state != MF_POISON)
            bound = numerics->latitude == MF_NOMINAL
                        ? mf_given(result->element, mf_get(result, i))
                        : mf_open(numerics, "a large power may be multiplied out in any way");
        mf_set_bound(result, i, &bound);
    }
    return result;
}

static bool parse_power_types(mf_parser *parser, mf_op *op) {
    mf_types types = {0};
    return mf_arith_parse_fastmath(parser, op) && mf_parse_attrs(parser, op) &&
           mf_expect(parser, ":") && mf_parse_types(parser, &types) &&
           mf_type_operands(parser, op, 0, types) && mf_add_result(op, types.items[0]);
}

static void print_operand_types(mf_printer *printer, const mf_op *op, int count) {
    mf_print_attrs(printer, op, " ");
    mf_print(printer, " : ");
    mf_print_operand_types(printer, op, 0, count);
}

static void print_power_types(mf_printer *printer, const mf_op *op) {
    mf_arith_print_fastmath(printer, op);
    print_operand_types(printer, op, 2);
}

static mf_status infer_whole_power(mf_inference *in) {
    mf_dims shape;
    MF_TRY(mf_require_class(in, mf_in(in, 1), MF_ARITH_INTEGERS, "the exponent"));
    MF_TRY(mf_common_shape(in, 0, 2, &shape));
    return mf_give(in, mf_in(in, 0));
}

static bool generate_whole_power(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *base = mf_arith_pick(gen, kind);
    mf_value *exponent =
        mf_gen_fresh(gen, mf_with_element(gen->arena, base->type, MF_I32), MF_WHOLE(-3, 4));
    return mf_arith_emit(gen, MF_GEN_OP(gen, kind, base, exponent));
}

/* Unlike the other ops, these have their flags in the dictionary. */
static bool parse_class_test(mf_parser *parser, mf_op *op) {
    return mf_arith_parse_fastmath(parser, op) && mf_parse_attrs(parser, op) &&
           mf_expect(parser, ":") && mf_arith_parse_test(parser, op);
}

static void print_class_test(mf_printer *printer, const mf_op *op) {
    print_operand_types(printer, op, 1);
}

static mf_tensor *between(const mf_numerics *numerics, const mf_tensor *value,
                          const mf_tensor *floor, const mf_tensor *ceiling) {
    mf_tensor *lowered = mf_elementwise(numerics, &mf_kernel_minimum, value, ceiling);
    mf_tensor *result = mf_elementwise(numerics, &mf_kernel_maximum, lowered, floor);
    mf_release(lowered);
    return result;
}

/* MLIR 22's formula swaps the two limits, against the op's summary. Both readings are permitted. */
static mf_tensor *clamp(const mf_numerics *numerics, const mf_op *op, mf_tensor *const *in) {
    mf_tensor *swapped = between(numerics, in[0], in[2], in[1]);
    mf_tensor *result = mf_widen(numerics, between(numerics, in[0], in[1], in[2]), swapped);
    mf_release(swapped);
    return result;
}

static mf_status eval_sincos(mf_frame *frame, const mf_op *op) {
    mf_tensors results = {0};
    mf_push(&results, mf_arith_compute(frame, op, &mf_kernel_sin, NULL));
    mf_push(&results, mf_arith_compute(frame, op, &mf_kernel_cos, NULL));
    return mf_yield_all(frame, op, &results);
}

static const mf_float_op positive = {.domain = {MF_DATA_BETWEEN, 0.25, 4}},
                         moderate = {.domain = {MF_DATA_BETWEEN, -0.9, 0.9}};

#define FLOATS(name, operands_, weight_)                                                           \
    name, .operands = (operands_), .traits = MF_ELEMENTWISE, .takes = MF_FLOATS,                   \
          .attrs = MF_ATTRS(MF_FASTMATH_ATTR), .weight = (weight_)
#define USUAL .results = 1, .eval = mf_arith_eval_float, .generate = mf_arith_generate_float
#define SAME(operands)                                                                             \
    .syntax = operands " @fastmath attrs :same", .parse = mf_arith_parse_fastmath,                 \
    .print = mf_arith_print_fastmath, .infer = mf_arith_infer_same
#define UNARY(name, kernel_, domain)                                                               \
    { FLOATS(name, 1, 1), USUAL, SAME("%"), .kernel = &(kernel_), .data = (domain) }
#define BINARY(name, kernel_, domain)                                                              \
    { FLOATS(name, 2, 2), USUAL, SAME("% , %"), .kernel = &(kernel_), .data = (domain) }
#define TEST(name, kernel_)                                                                        \
    {                                                                                              \
        FLOATS(name, 1, 1), USUAL, .syntax = "% @", .parse = parse_class_test,                     \
                                   .print = print_class_test, .infer = mf_arith_infer_test,        \
                                   .kernel = &(kernel_)                                            \
    }
#define INTEGERS(name, operands_, syntax_, ...)                                                    \
    {                                                                                              \
        name, .operands = (operands_), .results = 1, .traits = MF_ELEMENTWISE,                     \
              .takes = MF_ARITH_FIXED | MF_INDEXES, .syntax = syntax_ " attrs :same",              \
              .infer = mf_arith_infer_same, .eval = mf_arith_eval_integer,                         \
              .generate = mf_arith_generate_integer, .weight = 2, .data = &(const mf_integer_op) { \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

/* clang-format off */
static const mf_op_def ops[] = {
    UNARY("absf",      mf_kernel_abs,        NULL),
    UNARY("acos",      mf_kernel_acos,       &moderate),
    UNARY("acosh",     mf_kernel_acosh,      &positive),
    UNARY("asin",      mf_kernel_asin,       &moderate),
    UNARY("asinh",     mf_kernel_asinh,      NULL),
    UNARY("atan",      mf_kernel_atan,       NULL),
    UNARY("atanh",     mf_kernel_atanh,      &moderate),
    UNARY("cbrt",      mf_kernel_cbrt,       NULL),
    UNARY("ceil",      mf_kernel_ceil,       NULL),
    UNARY("cos",       mf_kernel_cos,        &moderate),
    UNARY("cosh",      mf_kernel_cosh,       &moderate),
    UNARY("erf",       mf_kernel_erf,        NULL),
    UNARY("erfc",      mf_kernel_erfc,       &moderate),
    UNARY("exp",       mf_kernel_exp,        &moderate),
    UNARY("exp2",      mf_kernel_exp2,       &moderate),
    UNARY("expm1",     mf_kernel_expm1,      &moderate),
    UNARY("floor",     mf_kernel_floor,      NULL),
    UNARY("log",       mf_kernel_log,        &positive),
    UNARY("log10",     base10_log,           &positive),
    UNARY("log1p",     mf_kernel_log1p,      &positive),
    UNARY("log2",      mf_kernel_log2,       &positive),
    UNARY("round",     mf_kernel_round,      NULL),
    UNARY("roundeven", mf_kernel_round_even, NULL),
    UNARY("rsqrt",     mf_kernel_rsqrt,      &positive),
    UNARY("sin",       mf_kernel_sin,        &moderate),
    UNARY("sinh",      mf_kernel_sinh,       &moderate),
    UNARY("sqrt",      mf_kernel_sqrt,       &positive),
    UNARY("tan",       mf_kernel_tan,        &moderate),
    UNARY("tanh",      mf_kernel_tanh,       NULL),
    UNARY("trunc",     mf_kernel_truncate,          NULL),
    BINARY("atan2",    mf_kernel_atan2,      &positive),
    BINARY("copysign", copy_sign,            NULL),
    BINARY("powf",     mf_kernel_power,      &positive),
    TEST("isfinite",   mf_kernel_is_finite),
    TEST("isinf",      is_infinite),
    TEST("isnan",      is_nan),
    TEST("isnormal",   is_normal),
    INTEGERS("absi",  1, "%",     magnitude),
    INTEGERS("ctlz",  1, "%",     leading_zeros),
    INTEGERS("ctpop", 1, "%",     ones),
    INTEGERS("cttz",  1, "%",     trailing_zeros),
    INTEGERS("ipowi", 2, "% , %", integer_power, MF_AMOUNT),
    {FLOATS("fma", 3, 2), USUAL, SAME("% , % , %"), .data = &(const mf_float_op){multiply_add}},
    {FLOATS("clampf", 3, 0), USUAL, SAME("% to [ % , % ]"), .data = &(const mf_float_op){clamp}},
    {FLOATS("sincos", 1, 1), SAME("%"), .results = 2, .eval = eval_sincos,
     .generate = mf_arith_generate_float, .data = &moderate},
    {FLOATS("fpowi", 2, 1), .results = 1, .syntax = "% , % @fastmath", .parse = parse_power_types,
     .print = print_power_types, .infer = infer_whole_power, .eval = mf_arith_eval_float,
     .generate = generate_whole_power, .data = &(const mf_float_op){whole_power}},
    {0},
};
/* clang-format on */

const mf_dialect mf_math_dialect = {.name = "math",
                                    .has_poison = true,
                                    .tables = (const mf_op_table[]){ops, NULL},
                                    .constant_for = mf_arith_constant_for};
