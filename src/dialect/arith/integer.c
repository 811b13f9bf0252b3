#include "dialect/arith/integer.h"

static mf_wide power_of_two(int exponent) {
    return (mf_wide)1 << exponent;
}

mf_wide mf_check_wrap(mf_lane *lane, mf_wide value, mf_wide unsigned_value) {
    mf_wide half = power_of_two(lane->result_bits - 1);
    if ((lane->no_wrap & MF_NSW) && (value < -half || value >= half))
        lane->poison = "it overflows as a signed number and has the flag nsw";
    if ((lane->no_wrap & MF_NUW) && (unsigned_value < 0 || unsigned_value >= 2 * half))
        lane->poison = "it overflows as an unsigned number and has the flag nuw";
    return value;
}

/* Negative if it needs all 128 bits, which is as good as any overflow. */
static mf_wide unsigned_product(const mf_lane *x) {
    return (mf_wide)((unsigned __int128)x->ua * (unsigned __int128)x->ub);
}

static mf_wide check_exact(mf_lane *x, mf_wide value, mf_wide lost) {
    if (x->exact && lost != 0)
        x->poison = "it has the flag exact but leaves a remainder";
    return value;
}

static bool shifts_too_far(mf_lane *x) {
    if (x->ub >= x->bits)
        x->poison = "it shifts by the width of its type or more";
    return x->ub >= x->bits;
}

static mf_wide shift_left(mf_lane *x) {
    if (shifts_too_far(x))
        return 0;
    mf_wide scale = power_of_two((int)x->ub);
    return mf_check_wrap(x, x->a * scale, x->ua * scale);
}

static mf_wide shift_right(mf_lane *x, mf_wide value) {
    if (shifts_too_far(x))
        return value < 0 ? -1 : 0;
    return check_exact(x, value >> x->ub, x->ua % power_of_two((int)x->ub));
}

/* 1 or -1 as the true quotient lies above or below the truncated one, or 0. */
static int side_of_quotient(const mf_lane *x) {
    return x->a % x->b == 0 ? 0 : (x->a < 0) == (x->b < 0) ? 1 : -1;
}

static mf_wide split(mf_lane *x, mf_wide whole) {
    x->second = whole >> x->bits;
    return whole;
}

#define OPERATION(linkage, name, second, expression)                                               \
    static mf_wide apply_##name(mf_lane *x) {                                                      \
        return expression;                                                                         \
    }                                                                                              \
    linkage const mf_integer_op mf_integer_##name = {apply_##name, MF_##second}

/* clang-format off */
OPERATION(, add,       ANY_OPERAND,      mf_check_wrap(x, x->a + x->b, x->ua + x->ub));
OPERATION(, sub,       ANY_OPERAND,      mf_check_wrap(x, x->a - x->b, x->ua - x->ub));
OPERATION(, mul,       ANY_OPERAND,      mf_check_wrap(x, x->a * x->b, unsigned_product(x)));
OPERATION(, divs,      SIGNED_DIVISOR,   check_exact(x, x->a / x->b, x->a % x->b));
OPERATION(, divu,      UNSIGNED_DIVISOR, check_exact(x, x->ua / x->ub, x->ua % x->ub));
OPERATION(, ceildivs,  SIGNED_DIVISOR,   x->a / x->b + (side_of_quotient(x) > 0));
OPERATION(, ceildivu,  UNSIGNED_DIVISOR, (x->ua + x->ub - 1) / x->ub);
OPERATION(, floordivs, SIGNED_DIVISOR,   x->a / x->b - (side_of_quotient(x) < 0));
OPERATION(, rems,      SIGNED_DIVISOR,   x->a % x->b);
OPERATION(, remu,      UNSIGNED_DIVISOR, x->ua % x->ub);
OPERATION(, maxs,      ANY_OPERAND,      MF_MAX(x->a, x->b));
OPERATION(, maxu,      ANY_OPERAND,      MF_MAX(x->ua, x->ub));
OPERATION(, mins,      ANY_OPERAND,      MF_MIN(x->a, x->b));
OPERATION(, minu,      ANY_OPERAND,      MF_MIN(x->ua, x->ub));
OPERATION(, shl,       AMOUNT,           shift_left(x));
OPERATION(, shrs,      AMOUNT,           shift_right(x, x->a));
OPERATION(, shru,      AMOUNT,           shift_right(x, x->ua));
OPERATION(, and,       ANY_OPERAND,      x->ua & x->ub);
OPERATION(, or,        ANY_OPERAND,      x->ua | x->ub);
OPERATION(, xor,       ANY_OPERAND,      x->ua ^ x->ub);
OPERATION(static, carrying_add, ANY_OPERAND, split(x, x->ua + x->ub));
OPERATION(static, borrowing_sub, ANY_OPERAND, split(x, x->ua - x->ub));
OPERATION(static, wide_muls,    ANY_OPERAND, split(x, x->a * x->b));
OPERATION(static, wide_mulu,    ANY_OPERAND, split(x, unsigned_product(x)));
/* clang-format on */

static mf_wide signed_lane(const mf_tensor *tensor, int64_t index) {
    return mf_wrap(mf_as_kind(tensor->element, MF_KIND_SIGNED), mf_get_bits(tensor, index)).i;
}

static mf_wide unsigned_lane(const mf_tensor *tensor, int64_t index) {
    return mf_get_bits(tensor, index) & mf_bit_mask(tensor->element);
}

/* Poison stands for every value, so it is undefined wherever some value would be. */
static mf_status check_division(mf_frame *frame, const mf_op *op, const mf_lane *x, bool is_signed,
                                mf_state dividend, mf_state divisor) {
    if (divisor == MF_POISON)
        return mf_fail_at(frame->error, MF_UNDEFINED, op, "divides by poison");
    if (divisor != MF_EXACT)
        return mf_fail_at(frame->error, MF_UNDECIDED, op, "has a divisor that is not exact");
    if (x->ub == 0)
        return mf_fail_at(frame->error, MF_UNDEFINED, op, "divides by zero");
    if (!is_signed || x->b != -1 || (dividend == MF_EXACT && x->a != -power_of_two(x->bits - 1)))
        return MF_OK;
    return mf_fail_at(frame->error,
                      dividend == MF_EXACT || dividend == MF_POISON ? MF_UNDEFINED : MF_UNDECIDED,
                      op, "divides %s by -1",
                      dividend == MF_EXACT ? "the least integer" : "what may be the least integer");
}

/* Returns false if the lane is exact. */
static bool find_bound(const mf_numerics *numerics, const mf_lane *lane, bool takes_amount,
                       const mf_tensor *a, const mf_tensor *b, int64_t index, mf_bound *bound) {
    const mf_tensor *least = mf_state_at(b, index) > mf_state_at(a, index) ? b : a;
    mf_state state = mf_state_at(least, index);
    bool may_poison = lane->poison || lane->no_wrap || lane->exact || lane->non_negative ||
                      (takes_amount && mf_state_at(b, index) != MF_EXACT);
    if (may_poison && (state == MF_BOUNDED || state == MF_OPEN))
        *bound = mf_undefined(numerics, "an operand that is not exact may make it so");
    else if (state >= MF_OPEN)
        *bound = mf_bound_at(least, index);
    else if (state == MF_BOUNDED)
        *bound = mf_open(numerics, "an integer operand is not exact");
    else if (lane->poison)
        *bound = mf_undefined(numerics, lane->poison);
    else
        return false;
    return true;
}

static void store_lane(mf_tensor *result, int64_t index, mf_wide value, const mf_bound *bound) {
    mf_set_bits(result, index, (uint64_t)value);
    if (bound)
        mf_set_bound(result, index, bound);
}

mf_status mf_arith_eval_lanes(mf_frame *frame, const mf_op *op, const mf_integer_op *semantics) {
    const mf_tensor *a = mf_operand(frame, op, 0),
                    *b = mf_operand(frame, op, op->operands.count - 1);
    mf_lane start = {.bits = a->element.bits,
                     .result_bits = mf_result_type(op, 0)->element.bits,
                     .no_wrap = mf_arith_flags(op, "overflowFlags"),
                     .exact = mf_attr_of(op, "isExact") != NULL,
                     .non_negative = mf_attr_of(op, "nonNeg") != NULL};
    mf_tensors results = {0};
    MF_EACH (r, op->results)
        mf_push(&results, mf_tensor_new(mf_result_type(op, r)->element, a->shape));
    frame->numerics.poisons = true;
    mf_status status = MF_OK;
    for (int64_t i = 0; i < a->count; i++) {
        mf_lane lane = start;
        lane.a = signed_lane(a, i), lane.ua = unsigned_lane(a, i);
        lane.b = signed_lane(b, i), lane.ub = unsigned_lane(b, i);
        if (semantics->second >= MF_UNSIGNED_DIVISOR)
            status = check_division(frame, op, &lane, semantics->second == MF_SIGNED_DIVISOR,
                                    mf_state_at(a, i), mf_state_at(b, i));
        if (status != MF_OK)
            break;
        mf_wide value = semantics->apply(&lane);
        mf_bound bound;
        bool unknown =
            find_bound(&frame->numerics, &lane, semantics->second == MF_AMOUNT, a, b, i, &bound);
        MF_EACH (r, results)
            store_lane(results.items[r], i, r ? lane.second : value, unknown ? &bound : NULL);
    }
    return mf_finish(frame, op, status, &results);
}

mf_status mf_arith_eval_integer(mf_frame *frame, const mf_op *op) {
    return mf_arith_eval_lanes(frame, op, op->def->data);
}

static mf_value *second_operand(mf_gen *gen, mf_value *first, mf_second_operand role) {
    int bits = first->type->element.bits;
    if (role == MF_AMOUNT && (gen->attempt || MF_GEN_CHANCE(gen, "arith.shift.in_range", 80))) {
        int least = MF_GEN_CHANCE(gen, "arith.shift.largest", 20) ? bits - 1 : 0;
        int most = least == 0 && MF_GEN_CHANCE(gen, "arith.shift.small", 40) ? MF_MIN(3, bits - 1)
                                                                             : bits - 1;
        return MF_GEN_CHANCE(gen, "arith.shift.constant", 60)
                   ? mf_arith_number(gen, first->type, (double)mf_gen_between(gen, least, most))
                   : mf_gen_fresh(gen, first->type, MF_WHOLE(least, most));
    }
    if (role >= MF_UNSIGNED_DIVISOR && gen->attempt) {
        mf_recipe recipe = mf_gen_recipe(gen, first->type->element);
        recipe.nonzero = true;
        recipe.low = 1;
        return mf_gen_fresh(gen, first->type, recipe);
    }
    return mf_arith_partner(gen, first);
}

bool mf_arith_generate_integer(mf_gen *gen, const mf_op_kind *kind) {
    mf_second_operand role = ((const mf_integer_op *)kind->def->data)->second;
    mf_value *first = mf_arith_pick(gen, kind);
    if (kind->def->operands == 1)
        return mf_arith_emit(gen, MF_GEN_OP(gen, kind, first));
    mf_value *second = second_operand(gen, first, role);
    bool swapped = gen->attempt == 0 &&
                   mf_gen_chance(gen, role == MF_AMOUNT
                                          ? MF_WEIGHT(gen->choices, "arith.shift_swapped", 8)
                                          : MF_WEIGHT(gen->choices, "arith.integer_swapped", 25));
    return mf_arith_emit(gen,
                         MF_GEN_OP(gen, kind, swapped ? second : first, swapped ? first : second));
}

static bool parse_sum_and_carry(mf_parser *parser, mf_op *op) {
    mf_types types = {0};
    if (!mf_parse_types(parser, &types))
        return false;
    mf_add_results(op, types);
    return mf_type_operand(parser, op, 0, types.items[0]) &&
           mf_type_operand(parser, op, 1, types.items[0]);
}

static void print_sum_and_carry(mf_printer *printer, const mf_op *op) {
    mf_print(printer, " ");
    mf_print_result_types(printer, op);
}

static mf_status infer_sum_and_carry(mf_inference *in) {
    MF_TRY(mf_arith_require_signless(in, mf_in(in, 0)));
    MF_TRY(mf_infer_same(in));
    return mf_give(in, mf_with_element(in->arena, in->results.items[0], MF_I1));
}

#define ROW(name, semantics, weight_, traits_)                                                     \
    name, .operands = 2, .traits = MF_ELEMENTWISE | (traits_), .takes = MF_ARITH_INTEGERS,         \
          .eval = mf_arith_eval_integer, .generate = mf_arith_generate_integer,                    \
          .weight = (weight_), .data = &mf_integer_##semantics
#define PLAIN .results = 1, .infer = mf_arith_infer_same, .syntax = "% , % attrs :same"
#define EXTENDED .results = 2, .infer = mf_arith_infer_same, .syntax = "% , % attrs :same"
#define CARRYING                                                                                   \
    .results = 2, .infer = infer_sum_and_carry, .syntax = "% , % attrs : @",                       \
    .parse = parse_sum_and_carry, .print = print_sum_and_carry
#define WRAPPING                                                                                   \
    .results = 1, .infer = mf_arith_infer_same, .attrs = MF_ATTRS(MF_OVERFLOW_ATTR),               \
    .syntax = "% , % [[ overflow $overflowFlags ]] attrs :same"
#define EXACT                                                                                      \
    .results = 1, .infer = mf_arith_infer_same,                                                    \
    .attrs = MF_ATTRS({"isExact", MF_AS_UNIT, MF_OPTIONAL}),                                       \
    .syntax = "% , % [[ exact $isExact ]] attrs :same"

/* clang-format off */
const mf_op_def mf_arith_integer_ops[] = {
    {ROW("addi",       add,       24, MF_COMMUTATIVE),      WRAPPING},
    {ROW("subi",       sub,       16, 0),                   WRAPPING},
    {ROW("muli",       mul,       16, MF_COMMUTATIVE),      WRAPPING},
    {ROW("divsi",      divs,       7, MF_MAY_BE_UNDEFINED), EXACT},
    {ROW("divui",      divu,       7, MF_MAY_BE_UNDEFINED), EXACT},
    {ROW("ceildivsi",  ceildivs,   7, MF_MAY_BE_UNDEFINED), PLAIN},
    {ROW("ceildivui",  ceildivu,   5, MF_MAY_BE_UNDEFINED), PLAIN},
    {ROW("floordivsi", floordivs,  7, MF_MAY_BE_UNDEFINED), PLAIN},
    {ROW("remsi",      rems,       7, MF_MAY_BE_UNDEFINED), PLAIN},
    {ROW("remui",      remu,       7, MF_MAY_BE_UNDEFINED), PLAIN},
    {ROW("maxsi",      maxs,       5, MF_COMMUTATIVE),      PLAIN},
    {ROW("maxui",      maxu,       5, MF_COMMUTATIVE),      PLAIN},
    {ROW("minsi",      mins,       5, MF_COMMUTATIVE),      PLAIN},
    {ROW("minui",      minu,       5, MF_COMMUTATIVE),      PLAIN},
    {ROW("shli",       shl,        8, 0),                   WRAPPING},
    {ROW("shrsi",      shrs,       7, 0),                   EXACT},
    {ROW("shrui",      shru,       7, 0),                   EXACT},
    {ROW("andi",       and,        9, MF_COMMUTATIVE),      PLAIN},
    {ROW("ori",        or,         8, MF_COMMUTATIVE),      PLAIN},
    {ROW("xori",       xor,        9, MF_COMMUTATIVE),      PLAIN},
    {ROW("mulsi_extended", wide_muls,    4, MF_COMMUTATIVE), EXTENDED},
    {ROW("mului_extended", wide_mulu,    4, MF_COMMUTATIVE), EXTENDED},
    {ROW("addui_extended", carrying_add, 4, MF_COMMUTATIVE), CARRYING},
    {ROW("subui_extended", borrowing_sub, 0, 0),             CARRYING},
    {0},
};
/* clang-format on */
