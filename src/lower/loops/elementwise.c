/* Elementwise ops become arith and math ops on whole tensors. Where those are undefined or poison
 * for operands that StableHLO takes, the operands are first replaced by harmless ones. */
#include "dialect/stablehlo/stablehlo.h"
#include "lower/loops/loops.h"

static bool is_float(const mf_value *x) {
    return mf_is_inexact(x->type->element);
}

static const char *for_element(const char *const *ops, mf_element element) {
    return ops[mf_is_inexact(element) ? 2 : mf_is_unsigned(element)];
}

static const char *op_for(const mf_lowering *at) {
    return for_element(at->row->ops, mf_original_element(at, 0));
}

static mf_value *compare_with(mf_builder *b, int predicate, mf_value *x, double number) {
    return mf_build_compare(b, predicate, x, mf_build_number(b, x, number));
}

static mf_value *lower_unary(const mf_lowering *at) {
    return mf_build_unary(at->b, op_for(at), at->in[0]);
}

static mf_value *lower_binary(const mf_lowering *at) {
    return mf_build_binary(at->b, op_for(at), at->in[0], at->in[1]);
}

static mf_value *lower_add(const mf_lowering *at) {
    return mf_is_bool(at->type->element) ? mf_build_binary(at->b, "arith.ori", at->in[0], at->in[1])
                                         : lower_binary(at);
}

static mf_value *lower_negate(const mf_lowering *at) {
    mf_value *x = at->in[0];
    return is_float(x) ? mf_build_unary(at->b, "arith.negf", x)
                       : mf_build_binary(at->b, "arith.subi", mf_build_number(at->b, x, 0), x);
}

static mf_value *lower_abs(const mf_lowering *at) {
    mf_value *x = at->in[0];
    return is_float(x) ? mf_build_unary(at->b, "math.absf", x)
                       : mf_build_binary(at->b, "arith.maxsi", x, lower_negate(at));
}

static mf_value *lower_not(const mf_lowering *at) {
    return mf_build_with(at->b, "arith.xori", at->in[0], -1);
}

/* A zero and a NaN are their own signs. */
static mf_value *lower_sign(const mf_lowering *at) {
    mf_builder *b = at->b;
    mf_value *x = at->in[0];
    if (!is_float(x))
        return mf_build_with(b, "arith.minsi", mf_build_with(b, "arith.maxsi", x, -1), 1);
    mf_value *unit = mf_build_binary(b, "math.copysign", mf_build_number(b, x, 1), x);
    return mf_build_select(b, compare_with(b, MF_CMP_OGT, lower_abs(at), 0), unit, x);
}

static mf_value *lower_is_finite(const mf_lowering *at) {
    return compare_with(at->b, MF_CMP_OLT, lower_abs(at), INFINITY);
}

/* The exponential is of a negative number, so that it cannot overflow. */
static mf_value *lower_logistic(const mf_lowering *at) {
    mf_builder *b = at->b;
    mf_element element = at->type->element, working = element.bits < 32 ? MF_F32 : element;
    mf_value *x = mf_lower_convert(b, at->in[0], element, working), *one = mf_build_number(b, x, 1);
    mf_value *small = mf_build_unary(
        b, "math.exp", mf_build_unary(b, "arith.negf", mf_build_unary(b, "math.absf", x)));
    mf_value *above = mf_build_select(b, compare_with(b, MF_CMP_OLT, x, 0), small, one);
    mf_value *below = mf_build_binary(b, "arith.addf", one, small);
    return mf_lower_convert(b, mf_build_binary(b, "arith.divf", above, below), working, element);
}

/* Division by zero, and of the lowest integer by -1, divide by 1 instead. */
static mf_value *lower_division(const mf_lowering *at) {
    mf_builder *b = at->b;
    mf_value *x = at->in[0], *y = at->in[1];
    if (is_float(x))
        return lower_binary(at);
    mf_value *undefined = compare_with(b, MF_ARITH_EQ, y, 0);
    if (!mf_is_unsigned(mf_original_element(at, 0))) {
        mf_value *lowest = mf_build_compare(
            b, MF_ARITH_EQ, x, mf_build_filled(b, x->type, mf_lowest(x->type->element)));
        mf_value *overflows =
            mf_build_binary(b, "arith.andi", lowest, compare_with(b, MF_ARITH_EQ, y, -1));
        undefined = mf_build_binary(b, "arith.ori", undefined, overflows);
    }
    return mf_build_binary(b, op_for(at), x,
                           mf_build_select(b, undefined, mf_build_number(b, y, 1), y));
}

static mf_value *lower_bounded_shift(const mf_lowering *at) {
    mf_value *amount = mf_build_with(at->b, "arith.minui", at->in[1], at->type->element.bits - 1);
    return mf_build_binary(at->b, at->row->ops[0], at->in[0], amount);
}

static mf_value *lower_logical_shift(const mf_lowering *at) {
    mf_value *shifted = lower_bounded_shift(at);
    mf_value *within = compare_with(at->b, MF_ARITH_ULE, at->in[1], at->type->element.bits - 1);
    return mf_build_select(at->b, within, shifted, mf_build_number(at->b, shifted, 0));
}

/* By squaring. An exponent past the width, or negative, gives a result that fits only if the base
 * is 0, 1 or -1, so it is cut down to 2 or 3. */
static mf_value *lower_power(const mf_lowering *at) {
    mf_builder *b = at->b;
    mf_value *base = at->in[0], *exponent = at->in[1];
    if (is_float(base))
        return lower_binary(at);
    int last = MF_MAX(at->type->element.bits - 1, 3);
    mf_value *small = compare_with(b, MF_ARITH_ULE, exponent, last);
    mf_value *parity =
        mf_build_with(b, "arith.ori", mf_build_with(b, "arith.andi", exponent, 1), 2);
    mf_value *result = mf_build_number(b, base, 1);
    exponent = mf_build_select(b, small, exponent, parity);
    for (int bit = 1; bit <= last; bit *= 2) {
        mf_value *set =
            compare_with(b, MF_ARITH_NE, mf_build_with(b, "arith.andi", exponent, bit), 0);
        result = mf_build_select(b, set, mf_build_binary(b, "arith.muli", result, base), result);
        base = mf_build_binary(b, "arith.muli", base, base);
    }
    return result;
}

/* What is out of range, or NaN, becomes 0. */
static mf_value *float_to_integer(mf_builder *b, mf_value *x, mf_element to) {
    double above = mf_power_of_two(to.bits - !mf_is_unsigned(to));
    double least = mf_is_unsigned(to) ? 0 : fmax(-above, mf_lowest(x->type->element).f);
    mf_value *whole = mf_build_unary(b, "math.trunc", x);
    mf_value *fits = compare_with(b, MF_CMP_OGE, whole, least);
    fits = mf_build_binary(b, "arith.andi", fits, compare_with(b, MF_CMP_OLT, whole, above));
    return mf_build_cast(b, mf_is_unsigned(to) ? "arith.fptoui" : "arith.fptosi",
                         mf_build_select(b, fits, whole, mf_build_number(b, x, 0)),
                         mf_signless(to));
}

mf_value *mf_lower_convert(mf_builder *b, mf_value *x, mf_element from, mf_element to) {
    bool floats = mf_is_inexact(from);
    if (mf_same_element(mf_signless(from), mf_signless(to)))
        return x;
    if (mf_is_bool(to))
        return compare_with(b, floats ? MF_CMP_UNE : MF_ARITH_NE, x, 0);
    if (floats != mf_is_inexact(to))
        return floats ? float_to_integer(b, x, to)
                      : mf_build_cast(b, mf_is_unsigned(from) ? "arith.uitofp" : "arith.sitofp", x,
                                      to);
    if (from.bits < to.bits)
        return mf_build_cast(
            b, for_element(MF_WORDS("arith.extsi", "arith.extui", "arith.extf"), from), x,
            mf_signless(to));
    /* Neither of f16 and bf16 is wider than the other. */
    if (from.bits == to.bits)
        x = mf_build_cast(b, "arith.extf", x, MF_F32);
    return mf_build_cast(b, floats ? "arith.truncf" : "arith.trunci", x, mf_signless(to));
}

static mf_value *lower_convert(const mf_lowering *at) {
    return mf_lower_convert(at->b, at->in[0], mf_original_element(at, 0),
                            mf_result_type(at->op, 0)->element);
}

/* An integer that sorts as the float does in the total order. */
static mf_value *total_order_key(mf_builder *b, mf_value *x) {
    mf_element element = MF_INT(x->type->element.bits);
    mf_value *bits = mf_build_cast(b, "arith.bitcast", x, element);
    mf_value *flipped = mf_build_with(b, "arith.xori", bits, mf_highest(element).i);
    return mf_build_select(b, compare_with(b, MF_ARITH_SLT, bits, 0), flipped, bits);
}

static mf_value *lower_compare(const mf_lowering *at) {
    static const int predicates[][3] = {
        [MF_HLO_EQ] = {MF_ARITH_EQ, MF_ARITH_EQ, MF_CMP_OEQ},
        [MF_HLO_NE] = {MF_ARITH_NE, MF_ARITH_NE, MF_CMP_UNE},
        [MF_HLO_GE] = {MF_ARITH_SGE, MF_ARITH_UGE, MF_CMP_OGE},
        [MF_HLO_GT] = {MF_ARITH_SGT, MF_ARITH_UGT, MF_CMP_OGT},
        [MF_HLO_LE] = {MF_ARITH_SLE, MF_ARITH_ULE, MF_CMP_OLE},
        [MF_HLO_LT] = {MF_ARITH_SLT, MF_ARITH_ULT, MF_CMP_OLT},
    };
    mf_value *x = at->in[0], *y = at->in[1];
    if (is_float(x) && mf_hlo_is_total_order(at->op)) {
        x = total_order_key(at->b, x);
        y = total_order_key(at->b, y);
    }
    int column = is_float(x) ? 2 : mf_is_unsigned(mf_original_element(at, 0));
    return mf_build_compare(at->b, predicates[mf_int_of(at->op, "comparison_direction")][column], x,
                            y);
}

static mf_value *lower_select(const mf_lowering *at) {
    return mf_build_select(at->b, at->in[0], at->in[1], at->in[2]);
}

#define MAXIMUM "arith.maxsi", "arith.maxui", "arith.maximumf"
#define MINIMUM "arith.minsi", "arith.minui", "arith.minimumf"

static mf_value *lower_clamp(const mf_lowering *at) {
    mf_builder *b = at->b;
    mf_element element = mf_original_element(at, 1);
    mf_dims shape = mf_shape_of(at->type);
    mf_value *raised = mf_build_binary(b, for_element(MF_WORDS(MAXIMUM), element), at->in[1],
                                       mf_build_splat(b, at->in[0], shape));
    return mf_build_binary(b, for_element(MF_WORDS(MINIMUM), element), raised,
                           mf_build_splat(b, at->in[2], shape));
}

#define ON_FLOATS(name) .ops = {NULL, NULL, name}
#define ON_INTEGERS(name) .ops = {name, name}

const mf_loop_row mf_elementwise_rows[] = {
    {"abs", lower_abs},
    {"add", lower_add, .ops = {"arith.addi", "arith.addi", "arith.addf"}},
    {"and", lower_binary, ON_INTEGERS("arith.andi")},
    {"atan2", lower_binary, ON_FLOATS("math.atan2")},
    {"cbrt", lower_unary, ON_FLOATS("math.cbrt")},
    {"ceil", lower_unary, ON_FLOATS("math.ceil")},
    {"clamp", lower_clamp},
    {"compare", lower_compare},
    {"convert", lower_convert},
    {"cosine", lower_unary, ON_FLOATS("math.cos")},
    {"count_leading_zeros", lower_unary, ON_INTEGERS("math.ctlz")},
    {"divide", lower_division, .ops = {"arith.divsi", "arith.divui", "arith.divf"}},
    {"exponential", lower_unary, ON_FLOATS("math.exp")},
    {"exponential_minus_one", lower_unary, ON_FLOATS("math.expm1")},
    {"floor", lower_unary, ON_FLOATS("math.floor")},
    {"is_finite", lower_is_finite},
    {"log", lower_unary, ON_FLOATS("math.log")},
    {"log_plus_one", lower_unary, ON_FLOATS("math.log1p")},
    {"logistic", lower_logistic},
    {"maximum", lower_binary, .ops = {MAXIMUM}},
    {"minimum", lower_binary, .ops = {MINIMUM}},
    {"multiply", lower_binary, .ops = {"arith.muli", "arith.muli", "arith.mulf"}},
    {"negate", lower_negate},
    {"not", lower_not},
    {"or", lower_binary, ON_INTEGERS("arith.ori")},
    {"popcnt", lower_unary, ON_INTEGERS("math.ctpop")},
    {"power", lower_power, ON_FLOATS("math.powf")},
    {"remainder", lower_division, .ops = {"arith.remsi", "arith.remui", "arith.remf"}},
    {"round_nearest_afz", lower_unary, ON_FLOATS("math.round")},
    {"round_nearest_even", lower_unary, ON_FLOATS("math.roundeven")},
    {"rsqrt", lower_unary, ON_FLOATS("math.rsqrt")},
    {"select", lower_select},
    {"shift_left", lower_logical_shift, ON_INTEGERS("arith.shli")},
    {"shift_right_arithmetic", lower_bounded_shift, ON_INTEGERS("arith.shrsi")},
    {"shift_right_logical", lower_logical_shift, ON_INTEGERS("arith.shrui")},
    {"sign", lower_sign},
    {"sine", lower_unary, ON_FLOATS("math.sin")},
    {"sqrt", lower_unary, ON_FLOATS("math.sqrt")},
    {"subtract", lower_binary, .ops = {"arith.subi", "arith.subi", "arith.subf"}},
    {"tan", lower_unary, ON_FLOATS("math.tan")},
    {"tanh", lower_unary, ON_FLOATS("math.tanh")},
    {"xor", lower_binary, ON_INTEGERS("arith.xori")},
    {0},
};
