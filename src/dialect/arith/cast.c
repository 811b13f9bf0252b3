/* Changes of element type. */
#include "compute/convert.h"
#include "dialect/arith/integer.h"

typedef enum { ANY_WIDTH, WIDER, NARROWER, SAME_WIDTH, INDEX_ON_ONE_SIDE } width_rule;

/* A row's data. What it casts from is the row's `takes`. */
typedef struct mf_arith_cast {
    mf_classes to;
    width_rule width;
    mf_element_kind reading; /* of the integer side */
} cast;

static bool suits(const cast *rule, mf_element from, mf_element to) {
    const bool holds[] = {
        [ANY_WIDTH] = true,
        [WIDER] = to.bits > from.bits,
        [NARROWER] = to.bits < from.bits,
        [SAME_WIDTH] = to.bits == from.bits,
        [INDEX_ON_ONE_SIDE] = (from.kind == MF_KIND_INDEX) != (to.kind == MF_KIND_INDEX),
    };
    return (mf_class_of(to) & rule->to) && holds[rule->width];
}

mf_status mf_arith_infer_cast(mf_inference *in) {
    MF_REQUIRE(in, in->op->results.count == 1, "needs its result type");
    const mf_type *from = mf_in(in, 0), *to = mf_declared(in, 0);
    MF_TRY(mf_arith_require_signless(in, from));
    MF_TRY(mf_arith_require_signless(in, to));
    MF_REQUIRE(in, from->kind == to->kind && suits(in->op->def->data, from->element, to->element),
               "cannot cast %s to %s", mf_type_text(from).text, mf_type_text(to).text);
    return mf_give(in, mf_with_element(in->arena, from, to->element));
}

#define NEGATIVE "it has the flag nneg, but its operand may be negative"

static mf_wide keep_signed(mf_lane *x) {
    return mf_check_wrap(x, x->a, x->ua);
}

static mf_wide keep_unsigned(mf_lane *x) {
    if (x->non_negative && x->a < 0)
        x->poison = NEGATIVE;
    return x->ua;
}

/* The same bits as another kind of integer. */
static mf_tensor *reread(const mf_numerics *numerics, const mf_tensor *source,
                         mf_element_kind kind) {
    mf_element element = mf_as_kind(source->element, kind);
    mf_tensor *result = mf_tensor_new(element, source->shape);
    for (int64_t i = 0; i < source->count; i++)
        mf_set(result, i, mf_wrap(element, mf_get_bits(source, i)));
    for (int64_t i = 0; mf_has_bounds(source) && i < source->count; i++) {
        mf_bound bound = mf_bound_at(source, i);
        if (!mf_is_open(&bound)) {
            mf_scalar low = mf_wrap(element, bound.low.u), high = mf_wrap(element, bound.high.u);
            bound = mf_scalar_less(element, high, low)
                        ? mf_open(numerics, "an integer that is not exact may wrap")
                        : mf_between(numerics, element, low, high);
        }
        mf_set_bound(result, i, &bound);
    }
    return result;
}

enum { NEAREST_EVEN, DOWNWARD, UPWARD, TOWARD_ZERO, NEAREST_AWAY };
const mf_attr_def mf_arith_rounding = {
    "rounding mode", MF_SPELL_INTEGER,
    MF_WORDS("to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away")};

static double round_in_mode(const mf_float_format *format, double value, int64_t mode) {
    uint64_t bits = mf_encode_float(format, value);
    double nearest = mf_decode_float(format, bits);
    if (nearest == value || !isfinite(value))
        return nearest;
    bool went_out = !(fabs(nearest) < fabs(value));
    double inner = went_out ? mf_decode_float(format, bits - 1) : nearest;
    double outer = went_out ? nearest : mf_decode_float(format, bits + 1);
    if (mode == NEAREST_AWAY)
        return value - inner == outer - value ? outer : nearest;
    return mode != TOWARD_ZERO && (mode == UPWARD) == (value > 0) ? outer : inner;
}

static mf_tensor *truncate_in_mode(const mf_numerics *numerics, const mf_tensor *source,
                                   mf_element element, int64_t mode) {
    mf_tensor *result = mf_tensor_new(element, source->shape);
    for (int64_t i = 0; i < source->count; i++) {
        mf_scalar value = {.f = round_in_mode(mf_format_of(element), mf_get(source, i).f, mode)};
        mf_bound bound = mf_bound_at(source, i);
        if (bound.state == MF_BOUNDED)
            bound = mf_open(numerics, "it rounds in one direction what is not exact");
        else if (bound.state == MF_EXACT)
            bound = mf_given(element, value);
        mf_set(result, i, value);
        mf_set_bound(result, i, &bound);
    }
    return result;
}

static mf_tensor *convert_floats(const mf_numerics *numerics, const mf_op *op,
                                 mf_tensor *const *operands) {
    mf_element to = mf_result_type(op, 0)->element;
    int64_t mode = mf_attr_of(op, "roundingmode") ? (int64_t)mf_attr_of(op, "roundingmode")->bits
                                                  : NEAREST_EVEN;
    return mode == NEAREST_EVEN ? mf_convert(numerics, operands[0], to)
                                : truncate_in_mode(numerics, operands[0], to, mode);
}

mf_status mf_arith_eval_cast(mf_frame *frame, const mf_op *op) {
    static const mf_integer_op as_signed = {keep_signed}, as_unsigned = {keep_unsigned};
    static const mf_float_op between_floats = {convert_floats};
    mf_element_kind reading = ((const cast *)op->def->data)->reading;
    const mf_tensor *source = mf_operand(frame, op, 0);
    mf_element from = source->element, to = mf_result_type(op, 0)->element;
    if (mf_is_integer(from) && mf_is_integer(to))
        return mf_arith_eval_lanes(frame, op,
                                   reading == MF_KIND_SIGNED ? &as_signed : &as_unsigned);
    if (mf_is_inexact(from) && mf_is_inexact(to))
        return mf_yield(frame, op, mf_arith_compute(frame, op, NULL, &between_floats));
    mf_numerics *numerics = &frame->numerics;
    numerics->poisons = true;
    mf_tensor *integers = mf_is_integer(from)
                              ? reread(numerics, source, reading)
                              : mf_convert(numerics, source, mf_as_kind(to, reading));
    for (int64_t i = 0; mf_attr_of(op, "nonNeg") && mf_is_integer(from) && i < source->count; i++) {
        mf_bound poison = mf_undefined(numerics, NEGATIVE);
        if (mf_get_bits(source, i) >> (from.bits - 1) & 1 ||
            mf_bound_at(source, i).state != MF_EXACT)
            mf_set_bound(integers, i, &poison);
    }
    mf_tensor *result = mf_is_integer(from) ? mf_convert(numerics, integers, to)
                                            : reread(numerics, integers, MF_KIND_SIGNLESS);
    mf_release(integers);
    return mf_yield(frame, op, result);
}

static mf_status eval_bitcast(mf_frame *frame, const mf_op *op) {
    const mf_tensor *source = mf_operand(frame, op, 0);
    return mf_yield(
        frame, op,
        mf_bitcast(&frame->numerics, source, mf_result_type(op, 0)->element, source->shape));
}

/* A NaN made of arbitrary bits may be a signalling one, which MLIR does not define. */
static bool has_no_nan(const mf_tensor *tensor) {
    for (int64_t i = 0; mf_is_inexact(tensor->element) && i < tensor->count; i++)
        if (isnan(mf_get(tensor, i).f))
            return false;
    return true;
}

/* Often back to where an earlier cast came from, since round trips are what gets simplified. */
bool mf_arith_generate_cast(mf_gen *gen, const mf_op_kind *kind) {
    const cast *rule = kind->def->data;
    mf_value *operand = mf_arith_pick(gen, kind);
    mf_element from = operand->type->element, to = from;
    bool chained = operand->op && operand->op->def->generate == mf_arith_generate_cast;
    if (chained && MF_GEN_CHANCE(gen, "arith.cast_back", 60))
        to = mf_operand_type(operand->op, 0)->element;
    for (int tries = 0; tries < 40 && (!suits(rule, from, to) || mf_same_element(from, to));
         tries++)
        to = mf_gen_element(gen, rule->to);
    mf_op *op = MF_GEN_OP(gen, kind, operand);
    mf_add_result(op, mf_with_element(gen->arena, operand->type, to));
    if (mf_find_spec(kind->def, mf_span_of("roundingmode")) &&
        MF_GEN_CHANCE(gen, "arith.rounding_mode", 10))
        mf_set_int(op, "roundingmode", mf_choose(gen->choices, NEAREST_AWAY + 1));
    mf_value *result = mf_arith_emit(gen, op);
    return result && (rule->width != SAME_WIDTH || has_no_nan(mf_gen_contents(gen, result)));
}

const cast mf_arith_signed_index_cast = {MF_ARITH_INTEGERS, INDEX_ON_ONE_SIDE, MF_KIND_SIGNED};
const cast mf_arith_unsigned_index_cast = {MF_ARITH_INTEGERS, INDEX_ON_ONE_SIDE, MF_KIND_UNSIGNED};

#define FIXED MF_ARITH_FIXED
#define ROW(name, from, to, width, reading, weight_)                                               \
    name, .operands = 1, .results = 1, .traits = MF_ELEMENTWISE, .takes = (from),                  \
          .generate = mf_arith_generate_cast, .weight = (weight_), .data = &(const cast) {         \
        to, width, MF_KIND_##reading                                                               \
    }
#define CAST(flags) .infer = mf_arith_infer_cast, .syntax = "% " flags " : !0 to !r"
#define PLAIN CAST("attrs"), .eval = mf_arith_eval_cast
#define NNEG                                                                                       \
    CAST("[[ nneg $nonNeg ]] attrs"), .eval = mf_arith_eval_cast,                                  \
                                      .attrs = MF_ATTRS({"nonNeg", MF_AS_UNIT, MF_OPTIONAL})
#define ROUNDED                                                                                    \
    CAST(MF_ROUNDING_SYNTAX), .eval = mf_arith_eval_cast,                                          \
                              .attrs = MF_ATTRS(MF_FASTMATH_ATTR, MF_ROUNDING_ATTR)
#define SCALING(name)                                                                              \
    {                                                                                              \
        name, .operands = 2, .results = 1, .takes = MF_FLOATS,                                     \
              .attrs = MF_ATTRS(MF_FASTMATH_ATTR, MF_ROUNDING_ATTR),                               \
              .syntax = "% , % " MF_ROUNDING_SYNTAX " : !0 , !1 to !r"                             \
    }

/* clang-format off */
const mf_op_def mf_arith_cast_ops[] = {
    {ROW("extsi",  FIXED,     FIXED,     WIDER,     SIGNED,   10), PLAIN},
    {ROW("extui",  FIXED,     FIXED,     WIDER,     UNSIGNED, 10), NNEG},
    {ROW("sitofp", FIXED,     MF_FLOATS, ANY_WIDTH, SIGNED,    3), PLAIN},
    {ROW("uitofp", FIXED,     MF_FLOATS, ANY_WIDTH, UNSIGNED,  3), NNEG},
    {ROW("fptosi", MF_FLOATS, FIXED,     ANY_WIDTH, SIGNED,    3), PLAIN},
    {ROW("fptoui", MF_FLOATS, FIXED,     ANY_WIDTH, UNSIGNED,  3), PLAIN},
    {ROW("index_cast",   MF_ARITH_INTEGERS, MF_ARITH_INTEGERS, INDEX_ON_ONE_SIDE, SIGNED,   8), PLAIN},
    {ROW("index_castui", MF_ARITH_INTEGERS, MF_ARITH_INTEGERS, INDEX_ON_ONE_SIDE, UNSIGNED, 6), NNEG},
    {ROW("trunci", FIXED, FIXED, NARROWER, SIGNED, 12), CAST("[[ overflow $overflowFlags ]] attrs"),
     .attrs = MF_ATTRS(MF_OVERFLOW_ATTR), .eval = mf_arith_eval_cast},
    {ROW("extf", MF_FLOATS, MF_FLOATS, WIDER, NONE, 4), CAST("[[ fastmath $fastmath ]] attrs"),
     .attrs = MF_ATTRS(MF_FASTMATH_ATTR), .eval = mf_arith_eval_cast},
    {ROW("truncf",   MF_FLOATS, MF_FLOATS, NARROWER,   NONE, 4), ROUNDED},
    {ROW("bitcast", FIXED | MF_FLOATS, FIXED | MF_FLOATS, SAME_WIDTH, NONE, 3), CAST("attrs"),
     .eval = eval_bitcast},
    {ROW("convertf", MF_FLOATS, MF_FLOATS, SAME_WIDTH, NONE, 0), ROUNDED},
    SCALING("scaling_extf"),
    SCALING("scaling_truncf"),
    {0},
};
/* clang-format on */
