/* Arithmetic, functions and comparisons. */
#include "dialect/onnx/generate.h"
#include "number/special.h"

static mf_term by_kernel(mf_step *s, mf_term x, mf_term y) {
    return mf_applied(s, s->op->def->kernel, x, y);
}

/* Of a sum: a constant that an engine may move inside the other operand's scale. */
static mf_term as_offset(mf_step *s, int operand, mf_term x) {
    float ulps = mf_figure(s->numerics->latitude, MF_OFFSET_ULPS);
    const mf_op *other = mf_operand_value(s->op, !operand)->op;
    return ulps > 0 && x->element.kind == MF_KIND_FLOAT &&
                   mf_constant_attr(mf_operand_value(s->op, operand)) && other &&
                   mf_has_word("onnx.Mul onnx.Div onnx.DequantizeLinear", other->name)
               ? mf_loosened(s, x, ulps)
               : x;
}

static mf_term arithmetic(mf_step *s, mf_term x, mf_term y) {
    const mf_kernel *kernel = s->op->def->kernel;
    bool product = kernel == &mf_kernel_multiply;
    if (kernel == &mf_kernel_add || kernel == &mf_kernel_subtract) {
        x = as_offset(s, 0, x);
        y = as_offset(s, 1, y);
    }
    return mf_onnx_unless_overflow(s, product ? times : by_kernel, x, y, false);
}

static mf_term absolute(mf_step *s, mf_term x, mf_term unused) {
    return mf_is_unsigned(x->element) ? x : arithmetic(s, x, NULL);
}

static mf_term reciprocal(mf_step *s, mf_term x, mf_term unused) {
    return over(s, number(s, x, 1), x);
}

static mf_term sign(mf_step *s, mf_term x, mf_term unused) {
    if (mf_is_unsigned(x->element))
        return smaller(s, x, number(s, x, 1));
    /* The sign of a zero is not given. */
    return mf_selected(s, stands(s, x, MF_EQUAL, 0), number(s, x, 0),
                       mf_open_nan(s, apply(s, &mf_kernel_sign, x)));
}

static mf_term is_nan(mf_step *s, mf_term x, mf_term unused) {
    return stands(s, x, MF_UNORDERED, 0);
}

static mf_term is_infinite(mf_step *s, mf_term x, mf_term unused) {
    bool above = mf_int_of(s->op, "detect_positive"), below = mf_int_of(s->op, "detect_negative");
    if (!above && !below)
        return zeros(s, MF_I1, x->shape);
    return apply(s,
                 !above   ? &mf_kernel_is_neg_inf
                 : !below ? &mf_kernel_is_pos_inf
                          : &mf_kernel_is_inf,
                 x);
}

static mf_term comparison(mf_step *s, mf_term x, mf_term y) {
    return mf_compared(s, (mf_relations)s->op->def->variant, x, y);
}

static mf_term modulo(mf_step *s, mf_term x, mf_term y) {
    mf_term rest = mf_applied(s, &mf_kernel_remainder, x, y);
    if (mf_int_of(s->op, "fmod"))
        return rest;
    mf_term opposed = mf_selected(s, stands(s, y, MF_LESS, 0), stands(s, rest, MF_GREATER, 0),
                                  stands(s, rest, MF_LESS, 0));
    rest = mf_selected(s, opposed, plus(s, rest, y), rest);
    if (mf_is_integer(x->element))
        return rest;
    mf_term zero = mf_selected(s, stands(s, y, MF_LESS, 0),
                               apply(s, &mf_kernel_negate, number(s, x, 0)), number(s, x, 0));
    return mf_selected(s, stands(s, rest, MF_EQUAL, 0), zero, rest);
}

/* A processor traps on an integer division by zero, and on one that overflows. */
static mf_status compute_division(mf_step *s) {
    if (!mf_is_integer(mf_arg(s, 0)->element))
        return mf_compute_formula(s);
    MF_TRY(mf_decide(s->frame, s->op, mf_arg(s, 1), "a divisor", &(mf_scalar){0}));
    mf_term x = mf_spread(s, mf_arg(s, 0), mf_out_shape(s, 0)),
            y = mf_spread(s, mf_arg(s, 1), x->shape);
    for (int64_t i = 0; i < x->count; i++) {
        const char *why = mf_kernel_divide.undefined(x->element, mf_get(x, i), mf_get(y, i));
        MF_CHECK(s, !why, "fails, because %s", why);
    }
    return mf_compute_formula(s);
}

static mf_term power(mf_step *s, mf_term x, mf_term y) {
    if (mf_is_inexact(x->element)) {
        mf_element wider = mf_is_inexact(y->element) && y->element.bits > x->element.bits
                               ? y->element
                               : x->element;
        return mf_converted(s, by_kernel(s, mf_converted(s, x, wider), mf_converted(s, y, wider)),
                            x->element);
    }
    /* Engines go by way of floats, so only a whole power that a double holds is certain. */
    mf_term whole = mf_converted(s, y, x->element);
    mf_term result = mf_onnx_unless_overflow(s, by_kernel, x, whole, false);
    mf_term odd =
        mf_applied(s, &mf_kernel_or, stands(s, y, MF_LESS, 0),
                   mf_compared(s, ~(mf_relations)MF_EQUAL, mf_converted(s, whole, y->element), y));
    if (x->element.bits > 32)
        result = mf_open_where(s, stands(s, apply(s, &mf_kernel_abs, result), MF_GREATER, 0x1p53),
                               result, "ONNX does not say in which type a power is computed");
    return mf_open_where(s, odd, result, "ONNX does not say how a power is rounded to an integer");
}

#define DIRECTIONS MF_WORDS("LEFT", "RIGHT")

static mf_status infer_shift(mf_inference *in) {
    MF_ONNX_REQUIRE_CHOICE(in, "direction", DIRECTIONS);
    return mf_onnx_infer_broadcast(in);
}

static mf_term shift(mf_step *s, mf_term x, mf_term y) {
    mf_term result =
        mf_applied(s,
                   !mf_onnx_choice(s->op, "direction", DIRECTIONS) ? &mf_kernel_shift_left
                   : mf_is_unsigned(x->element)                    ? &mf_kernel_shift_right_logical
                                                : &mf_kernel_shift_right_arithmetic,
                   x, y);
    return mf_onnx_opset(s->op->module) >= 28
               ? result
               : mf_open_where(s, stands(s, y, MF_GREATER, x->element.bits - 1), result,
                               "ONNX before opset 28 does not say what a shift by the width gives");
}

static bool generate_shift(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_gen_pick(gen, MF_UNSIGNED_INTS, 0, MF_MAX_RANK);
    mf_value *amounts = mf_onnx_fresh(gen, x, mf_onnx_partner_shape(gen, mf_onnx_shape(x)),
                                      MF_WHOLE(0, x->type->element.bits - 1));
    return mf_onnx_emit(gen, mf_onnx_with_text(MF_GEN_OP(gen, kind, x, amounts), "direction",
                                               mf_onnx_any_word(gen, DIRECTIONS)));
}

enum { AVERAGED = 1 };

/* The terms of a sum may be added in any order. */
static mf_status compute_many(mf_step *s) {
    mf_term total = mf_spread(s, mf_arg(s, 0), mf_out_shape(s, 0));
    const mf_kernel *kernel = s->op->def->kernel;
    mf_term places =
        kernel ? mf_keep(s, mf_iota(s->numerics, MF_I64, MF_DIMS(total->count), 0)) : NULL;
    for (int i = 1; i < s->op->operands.count; i++) {
        MF_TRY(mf_afford(s->frame, s->op, total->element, total->shape));
        total = kernel ? mf_put(s, kernel, total, places, mf_spread(s, mf_arg(s, i), total->shape))
                       : s->op->def->formula(s, total, mf_arg(s, i));
    }
    return mf_out(s, s->op->def->variant == AVERAGED
                         ? over(s, total, number(s, total, s->op->operands.count))
                         : total);
}

static mf_status infer_clip(mf_inference *in) {
    MF_TRY(mf_onnx_require_single(in, 1));
    MF_TRY(mf_onnx_require_single(in, 2));
    return mf_onnx_infer_like_first(in);
}

/* A bound that is left out is the end of the finite numbers, but is often simply skipped. */
static mf_status compute_clip(mf_step *s) {
    mf_term x = mf_arg(s, 0);
    for (int side = 0; side < 2; side++) {
        const char *name = side ? "max" : "min";
        mf_term bound = mf_onnx_has(s->op, 1 + side)
                            ? reshaped(s, mf_arg(s, 1 + side), MF_SCALAR_SHAPE)
                        : mf_attr_of(s->op, name) ? number(s, x, mf_float_of(s->op, name, 0))
                                                  : NULL;
        if (bound)
            x = (side ? smaller : larger)(s, x, bound);
        else if (mf_is_inexact(x->element))
            x = mf_open_where(
                s, stands(s, x, MF_EQUAL | MF_UNORDERED, side ? INFINITY : -INFINITY), x,
                "ONNX does not say whether Clip without a bound keeps what is not finite");
    }
    return mf_out(s, x);
}

static bool generate_clip(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_onnx_pick(gen, kind, 0, MF_MAX_RANK);
    mf_op *op = MF_GEN_OP(gen, kind, x);
    int least = mf_is_unsigned(x->type->element) ? 0 : -3;
    if (MF_GEN_CHANCE(gen, "onnx.clip.min", 80))
        op = mf_onnx_with_input(gen, op, 1,
                                mf_onnx_weights_from(gen, x, MF_SCALAR_SHAPE, MF_WHOLE(least, 2)));
    if (MF_GEN_CHANCE(gen, "onnx.clip.max", 80))
        op = mf_onnx_with_input(
            gen, op, 2, mf_onnx_weights_from(gen, x, MF_SCALAR_SHAPE, MF_WHOLE(least ? -1 : 0, 6)));
    return mf_onnx_emit(gen, op);
}

static mf_status compute_where(mf_step *s) {
    return mf_out(s, mf_selected(s, mf_arg(s, 0), mf_arg(s, 1), mf_arg(s, 2)));
}

static bool generate_where(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_onnx_pick(gen, kind, 0, MF_MAX_RANK);
    mf_dims shape = mf_onnx_partner_shape(gen, mf_onnx_shape(x));
    mf_value *condition = mf_gen_typed(gen, mf_tensor_type(gen->arena, MF_I1, shape));
    mf_value *y = mf_onnx_shaped(gen, x, mf_onnx_partner_shape(gen, mf_onnx_shape(x)));
    bool swapped = mf_choose(gen->choices, 2);
    return MF_ONNX_EMIT(gen, kind, condition, swapped ? y : x, swapped ? x : y);
}

static const mf_recipe positive = {MF_DATA_BETWEEN, 0.1, 9},
                       moderate = {MF_DATA_BETWEEN, -1.4, 1.4}, unit = {MF_DATA_BETWEEN, -0.9, 0.9},
                       large = {MF_DATA_BETWEEN, 1.5, 9},
                       divisors = {MF_DATA_SMALL, .nonzero = true},
                       exponents = {MF_DATA_WHOLE, 0, 4};

#define UNARY(name, signature, classes, weight, ...)                                               \
    {                                                                                              \
        MF_ONNX_OP(name, 1, 1, MF_ELEMENTWISE, signature, mf_onnx_infer_like_first,                \
                   mf_compute_formula, classes, __VA_ARGS__),                                      \
            MF_ONNX_MADE_BY(mf_onnx_generate_unary, weight)                                        \
    }
#define FUNCTION(name, kernel, weight, recipe)                                                     \
    UNARY(name, "T > T", MF_FLOATS, weight, &mf_kernel_##kernel, .domain = (recipe))
#define BINARY(name, signature, compute, classes, weight, traits, ...)                             \
    {                                                                                              \
        MF_ONNX_OP(name, 2, 1, MF_ELEMENTWISE | (traits), signature, mf_onnx_infer_broadcast,      \
                   compute, classes, __VA_ARGS__),                                                 \
            MF_ONNX_MADE_BY(mf_onnx_generate_binary, weight)                                       \
    }
#define ARITHMETIC(name, kernel, weight, traits)                                                   \
    BINARY(name, "T T > T", mf_compute_formula, MF_REALS, weight, traits, &mf_kernel_##kernel,     \
           arithmetic, MF_ONNX_SINCE(.narrow = 14))
#define BITS(name, kernel, classes, weight, since)                                                 \
    BINARY(name, "T T > T", mf_compute_formula, classes, weight, MF_COMMUTATIVE,                   \
           &mf_kernel_##kernel, MF_ONNX_SINCE(since))
#define COMPARISON(name, relations, classes, since)                                                \
    BINARY(name, "T T > =i1", mf_compute_formula, classes, 3, 0, .formula = comparison,            \
           .variant = (relations), MF_ONNX_SINCE(since))
#define MANY(name, classes, weight, ...)                                                           \
    {                                                                                              \
        MF_ONNX_OP(name, 1, 1, MF_ELEMENTWISE | MF_VARIADIC, "N*T > T", mf_onnx_infer_broadcast,   \
                   compute_many, classes, __VA_ARGS__),                                            \
            MF_ONNX_MADE_BY(mf_onnx_generate_binary, weight)                                       \
    }

#define SIGNED (MF_SIGNED_INTS | MF_FLOATS)

/* clang-format off */
const mf_op_def mf_onnx_elementwise_ops[] = {
    UNARY("Abs",        "T > T",   MF_REALS,  5, &mf_kernel_abs, absolute),
    UNARY("Neg",        "T > T",   SIGNED,    5, &mf_kernel_negate, arithmetic),
    UNARY("Sign",       "T > T",   MF_REALS,  2, .formula = sign),
    UNARY("Reciprocal", "T > T",   MF_FLOATS, 3, .formula = reciprocal, .domain = &positive),
    UNARY("Not",        "T > T",   MF_BOOLS,  4, &mf_kernel_not),
    UNARY("BitwiseNot", "T > T",   MF_INTS,   1, &mf_kernel_not, MF_ONNX_SINCE(18)),
    UNARY("IsNaN",      "T > =i1", MF_FLOATS, 1, .formula = is_nan),
    {MF_ONNX_OP("IsInf", 1, 1, MF_ELEMENTWISE, "T > =i1", mf_onnx_infer_like_first,
                mf_compute_formula, MF_FLOATS, .formula = is_infinite),
     .attrs = MF_ATTRS(MF_ONNX_INT("detect_negative", 1), MF_ONNX_INT("detect_positive", 1))},
    UNARY("Expm1",      "T > T",   MF_FLOATS, 0, &mf_kernel_expm1, MF_ONNX_SINCE(29)),
    UNARY("Log1p",      "T > T",   MF_FLOATS, 0, &mf_kernel_log1p, MF_ONNX_SINCE(29)),

    FUNCTION("Acos",  acos,       0.5, &unit),
    FUNCTION("Acosh", acosh,      0.5, &large),
    FUNCTION("Asin",  asin,       0.5, &unit),
    FUNCTION("Asinh", asinh,      0.5, NULL),
    FUNCTION("Atan",  atan,       0.5, NULL),
    FUNCTION("Atanh", atanh,      0.5, &unit),
    FUNCTION("Ceil",  ceil,       2,   NULL),
    FUNCTION("Cos",   cos,        1,   &moderate),
    FUNCTION("Cosh",  cosh,       0.5, &moderate),
    FUNCTION("Erf",   erf,        2,   NULL),
    FUNCTION("Exp",   exp,        3,   &moderate),
    FUNCTION("Floor", floor,      2,   NULL),
    FUNCTION("Log",   log,        2,   &positive),
    FUNCTION("Round", round_even, 2,   NULL),
    FUNCTION("Sin",   sin,        1,   &moderate),
    FUNCTION("Sinh",  sinh,       0.5, &moderate),
    FUNCTION("Sqrt",  sqrt,       3,   &positive),
    FUNCTION("Tan",   tan,        0.5, &moderate),
    FUNCTION("Tanh",  tanh,       3,   NULL),

    ARITHMETIC("Add", add,      22, MF_COMMUTATIVE),
    ARITHMETIC("Mul", multiply, 22, MF_COMMUTATIVE),
    ARITHMETIC("Sub", subtract, 12, 0),
    BINARY("Div", "T T > T", compute_division, MF_REALS, 9, MF_MAY_BE_UNDEFINED, &mf_kernel_divide,
           MF_ONNX_SINCE(.narrow = 14), .domain = &divisors),
    BINARY("Mod", "T T > T", compute_division, MF_REALS, 3, MF_MAY_BE_UNDEFINED, .formula = modulo,
           .attrs = MF_ATTRS(MF_ONNX_INT("fmod", 0)), .domain = &divisors),
    BINARY("Pow", "T U > T", mf_compute_formula, SIGNED, 4, 0, &mf_kernel_power, power,
           MF_ONNX_SINCE(.ints = 12, .narrow = MF_ONNX_NEVER), .domain = &exponents),

    BITS("And",        and, MF_BOOLS, 2, 0),
    BITS("Or",         or,  MF_BOOLS, 2, 0),
    BITS("Xor",        xor, MF_BOOLS, 2, 0),
    BITS("BitwiseAnd", and, MF_INTS,  1, 18),
    BITS("BitwiseOr",  or,  MF_INTS,  1, 18),
    BITS("BitwiseXor", xor, MF_INTS,  1, 18),
    {MF_ONNX_OP("BitShift", 2, 1, MF_ELEMENTWISE, "T T > T", infer_shift, mf_compute_formula,
                MF_INTS, .formula = shift),
     .attrs = MF_ATTRS({"direction", MF_AS_STRING}), MF_ONNX_MADE_BY(generate_shift, 1)},

    COMPARISON("Equal",          MF_EQUAL,              MF_REALS | MF_BOOLS, 0),
    COMPARISON("Greater",        MF_GREATER,            MF_REALS,            0),
    COMPARISON("GreaterOrEqual", MF_GREATER | MF_EQUAL, MF_REALS,            12),
    COMPARISON("Less",           MF_LESS,               MF_REALS,            0),
    COMPARISON("LessOrEqual",    MF_LESS | MF_EQUAL,    MF_REALS,            12),

    MANY("Max",  MF_REALS,  6, .formula = larger),
    MANY("Min",  MF_REALS,  6, .formula = smaller),
    MANY("Sum",  MF_FLOATS, 3, &mf_kernel_add),
    MANY("Mean", MF_FLOATS, 1, &mf_kernel_add, .variant = AVERAGED),

    {MF_ONNX_OP("Clip", 1, 1, MF_VARIADIC, "T T T > T", infer_clip, compute_clip, MF_REALS),
     .attrs = MF_ATTRS(MF_ONNX_FLOAT("min"), MF_ONNX_FLOAT("max")),
     MF_ONNX_MADE_BY(generate_clip, 7)},
    {MF_ONNX_OP("Where", 3, 1, 0, "=i1 T T > T", mf_onnx_infer_broadcast, compute_where),
     MF_ONNX_MADE_BY(generate_where, 8)},
    {0},
};
/* clang-format on */
