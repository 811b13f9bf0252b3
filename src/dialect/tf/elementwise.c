/* Arithmetic, functions and comparisons. */
#include "dialect/tf/string/string.h"
#include "number/special.h"

static mf_term squared_difference(mf_step *s, mf_term x, mf_term y) {
    return apply(s, &mf_kernel_square, minus(s, x, y));
}

static mf_term reciprocal(mf_step *s, mf_term x, mf_term unused) {
    return mf_loosened(s, over(s, number(s, x, 1), x), 1);
}

/* A constant divisor becomes a factor, by way of Reciprocal's kernel. */
static mf_term divided(mf_step *s, mf_term x, mf_term y) {
    return mf_loosened(s, over(s, x, y), 2);
}

/* Its argument is reduced in its own precision. */
static mf_term periodic(mf_step *s, mf_term x, mf_term unused) {
    return apply(s, s->op->def->kernel, mf_loosened(s, x, 1));
}

static mf_term sign(mf_step *s, mf_term x, mf_term unused) {
    return mf_open_nan(s, apply(s, &mf_kernel_sign, x));
}

static mf_term rounded(mf_step *s, mf_term x, mf_term unused) {
    return mf_is_integer(x->element) ? x : apply(s, &mf_kernel_round_even, x);
}

static mf_term is_nan(mf_step *s, mf_term x, mf_term unused) {
    return stands(s, x, MF_UNORDERED, 0);
}

static mf_term population(mf_step *s, mf_term x, mf_term unused) {
    return mf_converted(s, apply(s, &mf_kernel_popcount, x), MF_UINT(8));
}

/* Whether a remainder, which has the dividend's sign, differs from the floored one. */
static mf_term overshoots(mf_step *s, mf_term remainder, mf_term y) {
    return mf_selected(s, stands(s, y, MF_LESS, 0), stands(s, remainder, MF_GREATER, 0),
                       stands(s, remainder, MF_LESS, 0));
}

static mf_term floor_quotient(mf_step *s, mf_term x, mf_term y) {
    mf_term quotient = over(s, x, y);
    if (!mf_is_integer(x->element))
        return apply(s, &mf_kernel_floor, quotient);
    mf_term excess = overshoots(s, mf_applied(s, &mf_kernel_remainder, x, y), y);
    return minus(s, quotient, mf_converted(s, excess, x->element));
}

static mf_term floor_remainder(mf_step *s, mf_term x, mf_term y) {
    mf_term remainder = mf_applied(s, &mf_kernel_remainder, x, y);
    return mf_selected(s, overshoots(s, remainder, y), plus(s, remainder, y), remainder);
}

static mf_term truncated_quotient(mf_step *s, mf_term x, mf_term y) {
    mf_term quotient = over(s, x, y);
    if (mf_is_integer(x->element))
        return quotient;
    return mf_selected(s, stands(s, quotient, MF_LESS, 0), apply(s, &mf_kernel_ceil, quotient),
                       apply(s, &mf_kernel_floor, quotient));
}

/* An integer division by zero is an error, and one that overflows traps. */
static mf_status compute_division(mf_step *s) {
    mf_term x = mf_arg(s, 0), y = mf_arg(s, 1);
    if (mf_is_integer(x->element)) {
        MF_TRY(mf_decide(s->frame, s->op, y, "a divisor", &(mf_scalar){0}));
        mf_term dividends = mf_spread(s, x, mf_out_shape(s, 0)),
                divisors = mf_spread(s, y, dividends->shape);
        for (int64_t i = 0; i < divisors->count; i++) {
            const char *why =
                mf_kernel_divide.undefined(x->element, mf_get(dividends, i), mf_get(divisors, i));
            MF_CHECK(s, !why, "fails, because %s", why);
        }
    }
    return mf_compute_formula(s);
}

static mf_status compute_power(mf_step *s) {
    mf_term exponents = mf_arg(s, 1);
    if (mf_class_of(exponents->element) & MF_SIGNED_INTS) {
        MF_TRY(mf_decide(s->frame, s->op, exponents, "an exponent", &(mf_scalar){0}));
        for (int64_t i = 0; i < exponents->count; i++)
            MF_CHECK(s, mf_get(exponents, i).i >= 0, "raises an integer to a negative power");
    }
    return mf_compute_formula(s);
}

static mf_term zero_where_zero(mf_step *s, mf_term guard, mf_term otherwise) {
    return mf_selected(s, stands(s, guard, MF_EQUAL, 0), number(s, guard, 0), otherwise);
}

static mf_term quotient_or_zero(mf_step *s, mf_term x, mf_term y) {
    return zero_where_zero(s, y, divided(s, x, y));
}

static mf_term product_or_zero(mf_step *s, mf_term x, mf_term y) {
    return zero_where_zero(s, y, times(s, x, y));
}

static mf_term x_over_y(mf_step *s, mf_term x, mf_term y) {
    return zero_where_zero(s, x, divided(s, x, y));
}

/* TensorFlow promises no more of these two than their plain formulas give, and lowers them so. */
static mf_term log_one_plus(mf_step *s, mf_term x, mf_term unused) {
    return mf_either(s, apply(s, &mf_kernel_log1p, x), apply(s, &mf_kernel_log, shifted(s, x, 1)));
}

static mf_term sigmoid(mf_step *s, mf_term x, mf_term unused) {
    mf_term exact = apply(s, &mf_kernel_logistic, x);
    if (!mf_may(s->numerics->latitude, MF_LOGISTIC_AS_EXP))
        return exact;
    return mf_selected(s, stands(s, x, MF_LESS, -9),
                       mf_either(s, exact, apply(s, &mf_kernel_exp, x)), exact);
}

static mf_term root(mf_step *s, mf_term x, mf_term unused) {
    return mf_loosened(s, apply(s, s->op->def->kernel, x),
                       mf_figure(s->numerics->latitude, MF_ROOT_ULPS));
}

static mf_term exp_less_one(mf_step *s, mf_term x, mf_term unused) {
    return mf_either(s, apply(s, &mf_kernel_expm1, x), shifted(s, apply(s, &mf_kernel_exp, x), -1));
}

static bool is_all_ones(const mf_value *value, mf_term x) {
    return mf_constant_attr(value) && x->element.kind == MF_KIND_FLOAT && x->count &&
           mf_is_splat(x) && mf_get(x, 0).f == 1;
}

/* Grappler makes Expm1 of exp(x) - 1. */
static mf_term difference(mf_step *s, mf_term x, mf_term y) {
    enum { EXPM1_ULPS = 8 };
    bool fused = s->op->operands.count == 2 &&
                 mf_is_named(mf_operand_value(s->op, 0)->op, "tf.Exp") &&
                 is_all_ones(mf_operand_value(s->op, 1), y);
    return fused ? mf_loosened(s, minus(s, x, y), EXPM1_ULPS) : minus(s, x, y);
}

static mf_term x_times_function(mf_step *s, mf_term x, mf_term y) {
    bool plain = s->op->def->kernel == &mf_kernel_log;
    return zero_where_zero(
        s, x, times(s, x, plain ? apply(s, &mf_kernel_log, y) : log_one_plus(s, y, NULL)));
}

static mf_term shift(mf_step *s, mf_term x, mf_term y) {
    const mf_kernel *kernel = s->op->def->kernel           ? s->op->def->kernel
                              : mf_is_unsigned(x->element) ? &mf_kernel_shift_right_logical
                                                           : &mf_kernel_shift_right_arithmetic;
    mf_term beyond = mf_applied(s, &mf_kernel_or, stands(s, y, MF_LESS, 0),
                                stands(s, y, MF_GREATER, x->element.bits - 1));
    return mf_open_where(s, beyond, mf_applied(s, kernel, x, y),
                         "it shifts by a negative amount, or by the width or more");
}

static mf_term comparison(mf_step *s, mf_term x, mf_term y) {
    return mf_compared(s, (mf_relations)s->op->def->variant, x, y);
}

/* Without incompatible_shape_error, shapes that do not broadcast are simply unequal. */
static bool may_mismatch(const mf_op *op) {
    return mf_attr_of(op, "incompatible_shape_error") && !mf_tf_int(op, "incompatible_shape_error");
}

static mf_status infer_equality(mf_inference *in) {
    if (!may_mismatch(in->op))
        return mf_tf_infer_broadcast(in);
    if (!mf_is_static(mf_in(in, 0)) || !mf_is_static(mf_in(in, 1)))
        return mf_infer_declared(in);
    return mf_tf_infer_broadcast(in) == MF_OK ? MF_OK : mf_give_port(in, MF_SCALAR_SHAPE);
}

static mf_status compute_equality(mf_step *s) {
    if (mf_out_shape(s, 0).count >= MF_MAX(mf_arg(s, 0)->shape.count, mf_arg(s, 1)->shape.count))
        return mf_compute_formula(s);
    mf_scalar unequal = {.u = s->op->def->variant != MF_EQUAL};
    return mf_out_new(s, mf_tensor_filled(MF_I1, MF_SCALAR_SHAPE, unequal));
}

static mf_status compute_add(mf_step *s) {
    return mf_is_string(mf_arg(s, 0)->element) ? mf_tf_compute_join(s) : mf_compute_formula(s);
}

/* The terms may be added in any order. */
static mf_status compute_sum(mf_step *s) {
    mf_term total = mf_arg(s, 0),
            places = mf_keep(s, mf_iota(s->numerics, MF_I64, MF_DIMS(total->count), 0));
    for (int i = 1; i < s->op->operands.count; i++)
        total = mf_put(s, &mf_kernel_add, total, places, mf_arg(s, i));
    return mf_out(s, mf_is_complex(total->element) ? mf_open_nan(s, total) : total);
}

static bool generate_sum(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *first = mf_tf_pick(gen, kind, 0, MF_MAX_RANK);
    mf_op *op = MF_GEN_OP(gen, kind, first);
    for (int more = mf_choose(gen->choices, 4); more > 0; more--)
        mf_add_operand(op, mf_gen_typed(gen, first->type));
    return mf_tf_emit(gen, op);
}

static mf_status compute_clip(mf_step *s) {
    mf_term low = mf_arg(s, 1), high = mf_arg(s, 2);
    return mf_out(s, mf_open_where(s, mf_compared(s, MF_GREATER, low, high),
                                   larger(s, smaller(s, mf_arg(s, 0), high), low),
                                   "its lower bound is above its upper one"));
}

static bool generate_clip(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, 0, MF_MAX_RANK);
    mf_dims shape = MF_GEN_CHANCE(gen, "tf.scalar_clip", 70) ? MF_SCALAR_SHAPE : mf_value_shape(x);
    mf_value *low = mf_tf_fresh(gen, x, shape, MF_WHOLE(mf_is_unsigned(x->type->element) - 1, 1));
    return MF_TF_EMIT(gen, kind, x, low, mf_tf_fresh(gen, x, shape, MF_WHOLE(1, 6)));
}

static const mf_recipe positive = {MF_DATA_BETWEEN, 0.1, 9},
                       moderate = {MF_DATA_BETWEEN, -1.4, 1.4}, unit = {MF_DATA_BETWEEN, -0.9, 0.9},
                       large = {MF_DATA_BETWEEN, 2.5, 9},
                       divisors = {MF_DATA_SMALL, .nonzero = true},
                       exponents = {MF_DATA_WHOLE, 0, 4}, amounts = {MF_DATA_WHOLE, 0, 7};

#define UNARY(name, signature, classes, weight, ...)                                               \
    {                                                                                              \
        MF_TF_OP(name, 1, 1, signature, mf_tf_infer_like_first, mf_compute_formula, classes,       \
                 __VA_ARGS__),                                                                     \
            .traits = MF_ELEMENTWISE, MF_TF_MADE_BY(mf_tf_generate_unary, weight)                  \
    }
#define FUNCTION(name, kernel, weight, recipe)                                                     \
    UNARY(name, "T > y:T", MF_FLOATS, weight, &mf_kernel_##kernel, .domain = (recipe))
#define PERIODIC(name, kernel, weight)                                                             \
    UNARY(name, "T > y:T", MF_FLOATS, weight, &mf_kernel_##kernel, periodic, .domain = &moderate)
#define ROOT(name, kernel)                                                                         \
    UNARY(name, "T > y:T", MF_FLOATS, 3, &mf_kernel_##kernel, .formula = root, .domain = &positive)
#define BINARY_ROW(name, signature, compute, classes, weight, traits_, ...)                        \
    {                                                                                              \
        MF_TF_OP(name, 2, 1, signature, mf_tf_infer_broadcast, compute, classes, __VA_ARGS__),     \
            .traits = MF_ELEMENTWISE | (traits_), MF_TF_MADE_BY(mf_tf_generate_binary, weight)     \
    }
#define BINARY(name, ...) BINARY_ROW(name, "T T > z:T", mf_compute_formula, __VA_ARGS__)
#define DIVISION(name, classes, weight, ...)                                                       \
    BINARY_ROW(name, "T T > z:T", compute_division, classes, weight, MF_MAY_BE_UNDEFINED,          \
               __VA_ARGS__, .domain = &divisors)
#define LOGICAL(name, kernel)                                                                      \
    BINARY_ROW(name, "=i1 =i1 > z:=i1", mf_compute_formula, MF_BOOLS, 4, MF_COMMUTATIVE, kernel)
#define ORDER(name, relations)                                                                     \
    BINARY_ROW(name, "T T > z:=i1", mf_compute_formula, MF_REALS, 3, 0, .formula = comparison,     \
               .variant = (relations))
#define EQUALITY(name, relations)                                                                  \
    {                                                                                              \
        MF_TF_OP(name, 2, 1, "T T > z:=i1", infer_equality, compute_equality,                      \
                 .formula = comparison, .variant = (relations)),                                   \
            .traits = MF_ELEMENTWISE | MF_COMMUTATIVE | MF_ON_STRINGS,                             \
            .attrs = MF_ATTRS(MF_TF_FLAG("incompatible_shape_error", true)),                       \
            MF_TF_MADE_BY(mf_tf_generate_binary, 3)                                                \
    }

#define SIGNED (MF_SIGNED_INTS | MF_FLOATS)

/* clang-format off */
const mf_op_def mf_tf_elementwise_ops[] = {
    UNARY("Abs",        "T > y:T", SIGNED,                6, &mf_kernel_abs),
    UNARY("Neg",        "T > y:T", SIGNED | MF_COMPLEXES, 6, &mf_kernel_negate),
    UNARY("Sign",       "T > y:T", SIGNED,                3, .formula = sign),
    UNARY("Square",     "T > y:T", MF_NUMBERS,            5, &mf_kernel_square),
    UNARY("Round",      "T > y:T", SIGNED,                2, .formula = rounded),
    UNARY("Reciprocal", "T > y:T", MF_FLOATS,             3, .formula = reciprocal, .domain = &positive),
    UNARY("Inv",        "T > y:T", MF_FLOATS,             1, .formula = reciprocal, .domain = &positive),
    UNARY("Expm1",      "T > y:T", MF_FLOATS,             1, .formula = exp_less_one, .domain = &moderate),
    UNARY("Log1p",      "T > y:T", MF_FLOATS,             1, .formula = log_one_plus, .domain = &positive),
    UNARY("Sigmoid",    "T > y:T", MF_FLOATS,             3, .formula = sigmoid, .domain = &moderate),
    UNARY("Invert",     "T > y:T", MF_INTS,               2, &mf_kernel_not),
    UNARY("IsFinite",   "T > y:=i1", MF_FLOATS,           1, &mf_kernel_is_finite),
    UNARY("IsInf",      "T > y:=i1", MF_FLOATS,           1, &mf_kernel_is_inf),
    UNARY("IsNan",      "T > y:=i1", MF_FLOATS,           1, .formula = is_nan),
    UNARY("LogicalNot", "=i1 > y:=i1", MF_BOOLS,          4, &mf_kernel_not),
    UNARY("PopulationCount", "T > y:=ui8", MF_INTS,       1, .formula = population),

    FUNCTION("Acos",    acos,       1, &unit),
    FUNCTION("Acosh",   acosh,      1, &large),
    FUNCTION("Asin",    asin,       1, &unit),
    FUNCTION("Asinh",   asinh,      1, NULL),
    FUNCTION("Atan",    atan,       1, NULL),
    FUNCTION("Atanh",   atanh,      1, &unit),
    FUNCTION("Ceil",    ceil,       2, NULL),
    FUNCTION("Cosh",    cosh,       1, &moderate),
    FUNCTION("Digamma", digamma,    1, &large),
    FUNCTION("Erf",     erf,        2, NULL),
    FUNCTION("Erfc",    erfc,       1, &moderate),
    FUNCTION("Exp",     exp,        5, &moderate),
    FUNCTION("Floor",   floor,      2, NULL),
    FUNCTION("Lgamma",  lgamma,     1, &large),
    FUNCTION("Log",     log,        4, &positive),
    FUNCTION("Rint",    round_even, 1, NULL),
    FUNCTION("Sinh",    sinh,       1, &moderate),
    FUNCTION("Tanh",    tanh,       3, NULL),
    ROOT("Rsqrt", rsqrt),
    ROOT("Sqrt", sqrt),
    PERIODIC("Cos", cos, 2),
    PERIODIC("Sin", sin, 2),
    PERIODIC("Tan", tan, 1),

    BINARY_ROW("Add", "T T > z:T", compute_add, MF_NUMBERS | MF_STRINGS, 4, MF_ON_STRINGS, &mf_kernel_add),
    BINARY("AddV2",             MF_NUMBERS, 22, MF_COMMUTATIVE, &mf_kernel_add),
    BINARY("Atan2",             MF_FLOATS,   1, 0,              &mf_kernel_atan2),
    BINARY("BitwiseAnd",        MF_INTS,     2, MF_COMMUTATIVE, &mf_kernel_and),
    BINARY("BitwiseOr",         MF_INTS,     2, MF_COMMUTATIVE, &mf_kernel_or),
    BINARY("BitwiseXor",        MF_INTS,     2, MF_COMMUTATIVE, &mf_kernel_xor),
    BINARY("DivNoNan",          MF_FLOATS,   2, 0,              .formula = quotient_or_zero),
    BINARY("LeftShift",         MF_INTS,     2, 0, &mf_kernel_shift_left, shift, .domain = &amounts),
    BINARY("Maximum",           MF_REALS,    9, MF_COMMUTATIVE, .formula = larger),
    BINARY("Minimum",           MF_REALS,    9, MF_COMMUTATIVE, .formula = smaller),
    BINARY("Mul",               MF_NUMBERS, 22, MF_COMMUTATIVE, .formula = times),
    BINARY("MulNoNan",          MF_FLOATS,   1, 0,              .formula = product_or_zero),
    BINARY("RightShift",        MF_INTS,     2, 0,              .formula = shift, .domain = &amounts),
    BINARY("SquaredDifference", SIGNED,      3, MF_COMMUTATIVE, .formula = squared_difference),
    BINARY("Sub",               MF_NUMBERS, 14, 0,              &mf_kernel_subtract, .formula = difference),
    BINARY("Xdivy",             MF_FLOATS,   1, 0,              .formula = x_over_y, .domain = &divisors),
    BINARY("Xlog1py",           MF_FLOATS,   1, 0, &mf_kernel_log1p, x_times_function, .domain = &positive),
    BINARY("Xlogy",             MF_FLOATS,   1, 0, &mf_kernel_log, x_times_function, .domain = &positive),
    BINARY_ROW("Pow", "T T > z:T", compute_power, SIGNED, 4, MF_MAY_BE_UNDEFINED, &mf_kernel_power,
               .domain = &exponents),

    DIVISION("Div",         MF_NUMBERS, 4, .formula = divided),
    DIVISION("FloorDiv",    MF_REALS,   4, .formula = floor_quotient),
    DIVISION("FloorMod",    MF_REALS,   4, .formula = floor_remainder),
    DIVISION("Mod",         MF_REALS,   1, &mf_kernel_remainder),
    DIVISION("RealDiv",     MF_INEXACT, 7, .formula = divided),
    DIVISION("TruncateDiv", MF_REALS,   1, .formula = truncated_quotient),
    DIVISION("TruncateMod", MF_REALS,   1, &mf_kernel_remainder),

    LOGICAL("LogicalAnd", &mf_kernel_and),
    LOGICAL("LogicalOr",  &mf_kernel_or),
    EQUALITY("Equal",     MF_EQUAL),
    EQUALITY("NotEqual",  MF_LESS | MF_GREATER | MF_UNORDERED),
    ORDER("Greater",      MF_GREATER),
    ORDER("GreaterEqual", MF_GREATER | MF_EQUAL),
    ORDER("Less",         MF_LESS),
    ORDER("LessEqual",    MF_LESS | MF_EQUAL),

    {MF_TF_OP("AddN", 1, 1, "N*T > sum:T", mf_tf_infer_alike, compute_sum, MF_NUMBERS),
     .traits = MF_VARIADIC, MF_TF_MADE_BY(generate_sum, 5)},
    {MF_TF_OP("ClipByValue", 3, 1, "T T T > output:T", mf_tf_infer_broadcast, compute_clip, MF_REALS),
     MF_TF_MADE_BY(generate_clip, 2)},
    {0},
};
/* clang-format on */
