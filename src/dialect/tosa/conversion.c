/* cast, rescale, apply_scale and table. */
#include "dialect/tosa/generate.h"

static mf_status infer_converted(mf_inference *in) {
    MF_REQUIRE(in, mf_is_tensor(mf_in(in, 0)), "takes a tensor");
    return mf_tosa_give_declared(in, mf_in_shape(in, 0));
}

/* To the nearest integer, with ties to even, and saturating. */
static mf_term float_as_integer(mf_step *s, mf_term x, mf_element element) {
    double least = mf_scalar_number(element, mf_lowest(element)),
           above = ldexp(1, element.bits - !mf_is_unsigned(element));
    mf_term whole = mf_converted(s, apply(s, &mf_kernel_round_even, x), MF_F64);
    mf_term result = mf_converted(s, clamped(s, whole, least, floor(nextafter(above, 0))), element);
    return element.bits <= 53 ? result
                              : mf_selected(s, stands(s, whole, MF_LESS, above), result,
                                            mf_keep(s, mf_tensor_filled(element, MF_SCALAR_SHAPE,
                                                                        mf_highest(element))));
}

static mf_term as_unsigned_if(mf_step *s, mf_term x, bool is_unsigned) {
    return is_unsigned && mf_is_integer(x->element) && !mf_is_bool(x->element)
               ? mf_converted(s, x, MF_UINT(x->element.bits))
               : x;
}

static mf_status compute_cast(mf_step *s) {
    mf_term x = as_unsigned_if(s, mf_arg(s, 0), mf_int_of(s->op, "input_unsigned"));
    mf_element element = mf_tosa_result_element(s);
    if (!mf_is_inexact(x->element) || !mf_is_integer(element) || mf_is_bool(element))
        return mf_out(s, mf_converted(s, x, element));
    MF_TRY(mf_tosa_forbid(s, mf_tosa_is_nan(s, x), "a NaN to make an integer of"));
    return mf_out(s, float_as_integer(s, x, element));
}

static bool generate_cast(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tosa_pick(gen, kind, 0, MF_MAX_RANK);
    const mf_op *source = x->op;
    mf_element from = x->type->element,
               to = source && source->kind == kind && MF_GEN_CHANCE(gen, "tosa.cast_back", 50)
                        ? mf_operand_type(source, 0)->element
                        : gen->elements.items[mf_choose(gen->choices, gen->elements.count)];
    if (mf_is_inexact(from) && mf_is_integer(to) && MF_GEN_CHANCE(gen, "tosa.cast_ties", 25)) {
        mf_value *half = mf_gen_splat(gen, x->type, (mf_scalar){.f = 0.5});
        x = MF_GEN_CHANCE(gen, "tosa.cast_constant_tie", 50)
                ? mf_gen_splat(gen, x->type,
                               (mf_scalar){.f = (double)mf_gen_between(gen, -12, 12) / 4})
                : MF_GEN(gen, "add", x, half);
    }
    return !mf_same_element(from, to) && mf_tosa_emit_as(gen, MF_GEN_OP(gen, kind, x), to);
}

/* Before TOSA 1.0, "double_round" said which. */
static int rounding_of(const mf_op *op) {
    return mf_int_of(op, "double_round")
               ? MF_TOSA_DOUBLE_ROUND
               : mf_tosa_case(op, "rounding_mode", &mf_tosa_rounding_mode);
}

static mf_status infer_rescale(mf_inference *in) {
    MF_REQUIRE(in, rounding_of(in->op) >= 0, "has an unknown rounding_mode");
    MF_REQUIRE(in, in->operands.count == 1 || in->operands.count == 3 || in->operands.count == 5,
               "takes 1, 3 or 5 operands");
    for (int i = 1; i < 3; i++) {
        const mf_attr *attr = mf_attr_of(in->op, i == 1 ? "multiplier" : "shift");
        MF_REQUIRE(in,
                   i < in->operands.count
                       ? (mf_type_class(mf_in(in, i)) & MF_INTS) != 0
                       : attr && attr->kind == MF_ATTR_LIST && mf_is_integer(attr->element),
                   "needs integers as its multiplier and its shift");
    }
    int rank = mf_in(in, 0)->rank;
    MF_REQUIRE(in,
               in->operands.count == 1 || !mf_int_of(in->op, "per_channel") ||
                   (rank > 0 && mf_in(in, 0)->sizes[rank - 1] != MF_DYNAMIC),
               "needs a known number of channels");
    MF_TRY(infer_converted(in));
    return mf_require_class(in, in->results.items[0], MF_INTS | MF_QUANTIZED, "the result");
}

/* One for all, or one for each channel. */
static mf_status rescale_factors(mf_step *s, const char *name, int operand, mf_term *factors) {
    const mf_attr *attr = mf_attr_of(s->op, name);
    mf_dims shape = mf_arg(s, 0)->shape;
    if (operand < s->op->operands.count) {
        *factors = mf_converted(s, mf_arg(s, operand), MF_I64);
    } else {
        mf_tensor *listed = mf_keep(s, mf_tensor_new(MF_I64, MF_DIMS(attr->count)));
        for (int i = 0; i < attr->count; i++)
            mf_set_bits(listed, i, attr->entries[i]);
        *factors = listed;
    }
    int64_t count = mf_int_of(s->op, "per_channel") && shape.count ? shape.at[shape.count - 1] : 1;
    MF_CHECK(s, (*factors)->count == count, "needs %lld entries in its %s", (long long)count, name);
    *factors = reshaped(s, *factors, count == 1 ? MF_SCALAR_SHAPE : MF_DIMS(count));
    return MF_OK;
}

static mf_status require_scalable(mf_step *s, mf_term x, mf_term multiplier, mf_term shift) {
    bool wide = mf_int_of(s->op, "scale32");
    MF_CHECK(s,
             wide ? mf_arg(s, 0)->element.bits <= 32 : rounding_of(s->op) != MF_TOSA_DOUBLE_ROUND,
             "has a scale32 that does not suit its type or its rounding");
    MF_TRY(mf_tosa_require_within(s, multiplier, 0, wide ? INT32_MAX : INT16_MAX,
                                  "a multiplier out of range"));
    MF_TRY(mf_tosa_require_within(s, shift, 2, 62, "a shift out of range"));
    if (!wide)
        return MF_OK;
    return mf_tosa_require_within(
        s, mf_applied(s, &mf_kernel_shift_right_arithmetic, x, shifted(s, shift, -1)), -1, 0,
        "a value too large for its shift");
}

static mf_status compute_rescale(mf_step *s) {
    mf_term x = as_unsigned_if(s, mf_arg(s, 0), mf_int_of(s->op, "input_unsigned")), multiplier,
            shift;
    mf_element declared = mf_tosa_result_element(s),
               element = mf_int_of(s->op, "output_unsigned") ? MF_UINT(declared.bits) : declared;
    int64_t from, to;
    MF_CHECK(s,
             !(mf_is_unsigned(x->element) && element.bits > 16) &&
                 !(mf_is_unsigned(element) && x->element.bits > 16) &&
                 !(mf_int_of(s->op, "input_unsigned") && mf_int_of(s->op, "output_unsigned")),
             "may not be unsigned with these types");
    MF_TRY(mf_tosa_zero_point(s, "input_zp", 3, x->element, &from));
    MF_TRY(mf_tosa_zero_point(s, "output_zp", 4, element, &to));
    MF_TRY(rescale_factors(s, "multiplier", 1, &multiplier));
    MF_TRY(rescale_factors(s, "shift", 2, &shift));
    x = mf_tosa_centred(s, x, from);
    MF_TRY(require_scalable(s, x, multiplier, shift));
    x = mf_tosa_scaled(s, x, multiplier, shift, (mf_tosa_rounding)rounding_of(s->op));
    MF_TRY(mf_tosa_require_fit(s, x, MF_I32));
    x = plus(s, x, mf_tosa_integer(s, to));
    MF_TRY(mf_tosa_require_fit(s, x, MF_I32));
    return mf_out(s, mf_converted(s, mf_tosa_clipped(s, x, element), declared));
}

/* How many bits the largest takes, with a zero point. */
static int magnitude(const mf_tensor *values) {
    uint64_t bits = 0;
    for (int64_t i = 0; i < values->count; i++)
        bits |= (uint64_t)llabs(mf_get_index(values, i));
    return values->element.bits == 8 ? 9 : bits ? 64 - __builtin_clzll(bits) : 1;
}

/* The scales are most often such that few results are clipped, and few are zero. */
static void add_scales(mf_gen *gen, mf_op *op, int64_t count, int bits, int lost) {
    int64_t *multipliers = mf_arena_alloc(gen->arena, 2 * (size_t)count * sizeof *multipliers),
            *shifts = multipliers + count, half = INT64_C(1) << (bits - 2);
    for (int64_t i = 0; i < count; i++) {
        multipliers[i] = MF_GEN_CHANCE(gen, "tosa.rescale.power_of_two", 30) ? half
                         : MF_GEN_CHANCE(gen, "tosa.rescale.normal", 85)
                             ? mf_gen_between(gen, half, 2 * half - 1)
                             : mf_gen_between(gen, 0, 2 * half - 1);
        int64_t shift = MF_GEN_CHANCE(gen, "tosa.rescale.any_shift", 8)
                            ? mf_gen_between(gen, 2, 62)
                            : bits - 2 + lost + mf_gen_between(gen, -1, 3);
        shifts[i] = MF_CLAMP(shift, 2, 62);
    }
    if (mf_tosa_has_operands(gen)) {
        mf_tosa_add_constant(gen, op, MF_INT(bits), MF_DIMS(count), multipliers);
        mf_tosa_add_constant(gen, op, MF_INT(8), MF_DIMS(count), shifts);
        return;
    }
    mf_element narrow = MF_INT(mf_tosa_release(gen->module) < 18 ? 32 : 8);
    mf_set_attr(op, "multiplier", mf_list_attr(gen->arena, MF_I32, multipliers, (int)count));
    mf_set_attr(op, "shift", mf_list_attr(gen->arena, narrow, shifts, (int)count));
}

static void add_zero_point(mf_gen *gen, mf_op *op, const char *name, mf_element element,
                           bool is_unsigned) {
    int64_t zero_point = is_unsigned && element.bits == 16
                             ? INT64_C(-32768) * mf_choose(gen->choices, 2)
                             : mf_tosa_choose_zero_point(gen, element);
    if (mf_tosa_has_operands(gen))
        mf_tosa_add_constant(gen, op, element, MF_DIMS(1), &zero_point);
    else
        mf_set_int(op, name, zero_point);
}

static void add_rounding(mf_gen *gen, mf_op *op, bool may_double) {
    bool twice = may_double && MF_GEN_CHANCE(gen, "tosa.rescale.double_round", 50);
    mf_tosa_rounding rounding = twice ? MF_TOSA_DOUBLE_ROUND
                                : MF_GEN_CHANCE(gen, "tosa.rescale.inexact", 3)
                                    ? MF_TOSA_INEXACT_ROUND
                                    : MF_TOSA_SINGLE_ROUND;
    if (mf_tosa_has_operands(gen))
        mf_set_attr(op, "rounding_mode", mf_tosa_case_attr(gen, &mf_tosa_rounding_mode, rounding));
    else
        mf_set_int(op, "double_round", twice);
}

static bool generate_rescale(mf_gen *gen, const mf_op_kind *kind) {
    static const int widths[] = {8, 8, 8, 16, 32};
    mf_value *x = mf_tosa_pick(gen, kind, 0, MF_MAX_RANK);
    mf_element from = x->type->element, to = MF_INT(MF_CHOOSE_FROM(gen->choices, widths));
    bool wide = from.bits <= 32 && MF_GEN_CHANCE(gen, "tosa.rescale.scale32", 75),
         per_channel = x->type->rank > 0 && MF_GEN_CHANCE(gen, "tosa.rescale.per_channel", 40);
    int unsigned_side = mf_tosa_has_operands(gen) && from.bits <= 16 && to.bits <= 16 &&
                                MF_GEN_CHANCE(gen, "tosa.rescale.unsigned", 35)
                            ? mf_choose(gen->choices, 2)
                            : -1;
    mf_op *op = MF_GEN_OP(gen, kind, x);
    add_scales(gen, op, per_channel ? x->type->sizes[x->type->rank - 1] : 1, wide ? 32 : 16,
               MF_MAX(magnitude(mf_gen_contents(gen, x)) - to.bits + 1, 0));
    add_zero_point(gen, op, "input_zp", from, unsigned_side == 0);
    add_zero_point(gen, op, "output_zp", to, unsigned_side == 1);
    add_rounding(gen, op, wide);
    mf_set_int(op, "scale32", wide);
    mf_set_int(op, "per_channel", per_channel);
    if (mf_tosa_has_operands(gen)) {
        mf_set_int(op, "input_unsigned", unsigned_side == 0);
        mf_set_int(op, "output_unsigned", unsigned_side == 1);
    }
    return mf_tosa_emit_as(gen, op, to);
}

static mf_status infer_apply_scale(mf_inference *in) {
    mf_dims shape;
    MF_REQUIRE(in, rounding_of(in->op) >= 0, "has an unknown rounding_mode");
    MF_TRY(mf_common_shape(in, 0, 3, &shape));
    MF_EACH (i, in->operands)
        MF_TRY(mf_require_class(in, mf_in(in, i), MF_INTS, "each operand"));
    const mf_type *declared = in->op->results.count ? mf_declared(in, 0) : mf_in(in, 0);
    MF_TRY(mf_require_class(in, declared, MF_INTS, "the result"));
    return mf_give(in, mf_with_element(in->arena, mf_in(in, 0), declared->element));
}

/* MLIR's own op, which rescale, mul and avg_pool2d are lowered to. As mul needs, it takes any
 * multiplier and a shift below 2, and it wraps. */
static mf_status compute_apply_scale(mf_step *s) {
    mf_term shift = mf_converted(s, mf_arg(s, 2), MF_I64);
    MF_TRY(mf_tosa_require_within(s, shift, 0, 63, "a shift out of range"));
    mf_term result =
        mf_tosa_scaled(s, mf_tosa_centred(s, mf_arg(s, 0), 0), mf_tosa_centred(s, mf_arg(s, 1), 0),
                       shift, (mf_tosa_rounding)rounding_of(s->op));
    return mf_out(s, mf_converted(s, result, mf_tosa_result_element(s)));
}

enum { TABLE_OF_BYTES = 256, TABLE_OF_WORDS = 513, FRACTION_BITS = 7 };

static mf_status infer_table(mf_inference *in) {
    const mf_type *x = mf_in(in, 0);
    MF_TRY(mf_tosa_require_rank(in, 1, 1));
    if (x->foreign || mf_in(in, 1)->foreign)
        return infer_converted(in);
    MF_TRY(mf_require_same_element(in, 0, 1));
    bool bytes = x->element.bits == 8;
    MF_REQUIRE(
        in,
        (bytes || x->element.bits == 16) &&
            mf_sizes_compatible(mf_in(in, 1)->sizes[0], bytes ? TABLE_OF_BYTES : TABLE_OF_WORDS),
        "takes i8 with a table of 256, or i16 with one of 513");
    return mf_give(in, bytes ? x : mf_with_element(in->arena, x, MF_I32));
}

static mf_term looked_up(mf_step *s, mf_term places) {
    mf_term nominal = mf_keep(s, mf_nominal(places));
    return mf_open_where(s, mf_compared(s, MF_LESS | MF_GREATER, places, nominal),
                         mf_taken(s, mf_arg(s, 1), nominal), "its index is not exact");
}

static mf_status compute_table(mf_step *s) {
    mf_element element = mf_arg(s, 0)->element;
    mf_term x = mf_tosa_centred(s, mf_arg(s, 0), mf_lowest(element).i);
    if (element.bits == 8)
        return mf_out(s, looked_up(s, x));
    mf_term unit = mf_tosa_integer(s, 1 << FRACTION_BITS), index = over(s, x, unit);
    mf_term base = mf_tosa_centred(s, looked_up(s, index), 0),
            slope = minus(s, mf_tosa_centred(s, looked_up(s, shifted(s, index, 1)), 0), base);
    MF_TRY(mf_tosa_require_within(s, slope, INT16_MIN, INT16_MAX, "too steep a slope"));
    mf_term fraction = mf_applied(s, &mf_kernel_remainder, x, unit);
    return mf_out(
        s, mf_converted(s, plus(s, times(s, base, unit), times(s, slope, fraction)), MF_I32));
}

static bool generate_table(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tosa_pick(gen, kind, 0, MF_MAX_RANK);
    bool bytes = x->type->element.bits == 8;
    mf_value *table = mf_tosa_fresh(
        gen, x->type->element, MF_DIMS(bytes ? TABLE_OF_BYTES : TABLE_OF_WORDS),
        bytes ? MF_WHOLE(INT8_MIN, INT8_MAX) : MF_WHOLE(INT16_MIN / 2, INT16_MAX / 2));
    return mf_gen_emit(gen, MF_GEN_OP(gen, kind, x, table));
}

#define FLAG(name)                                                                                 \
    { name, MF_AS_BOOL, MF_OPTIONAL }
#define ROUNDING                                                                                   \
    FLAG("double_round"), {                                                                        \
        "rounding_mode", MF_AS_ANY, MF_OPTIONAL                                                    \
    }

const mf_op_def mf_tosa_conversion_ops[] = {
    {MF_TOSA_OP("cast", 1, MF_TOSA_ANY, infer_converted, compute_cast), .traits = MF_ELEMENTWISE,
     .attrs = MF_ATTRS(FLAG("input_unsigned")),
     MF_TOSA_MADE_BY(generate_cast, 20, MF_TOSA_ALL_TYPES)},
    {MF_TOSA_OP("rescale", 1, MF_INTS, infer_rescale, compute_rescale),
     .traits = MF_VARIADIC | MF_MAY_BE_UNDEFINED,
     .attrs = MF_ATTRS({"scale32", MF_AS_BOOL}, {"per_channel", MF_AS_BOOL}, ROUNDING,
                       FLAG("input_unsigned"), FLAG("output_unsigned"),
                       {"input_zp", MF_AS_I32, MF_OPTIONAL}, {"output_zp", MF_AS_I32, MF_OPTIONAL},
                       {"multiplier", MF_AS_ANY, MF_OPTIONAL}, {"shift", MF_AS_ANY, MF_OPTIONAL}),
     MF_TOSA_MADE_BY(generate_rescale, 12, MF_TOSA_INT_TYPES " i48", true)},
    {MF_TOSA_OP("apply_scale", 3, MF_INTS, infer_apply_scale, compute_apply_scale),
     .traits = MF_ELEMENTWISE | MF_MAY_BE_UNDEFINED, .attrs = MF_ATTRS(ROUNDING)},
    {MF_TOSA_OP("table", 2, MF_SIGNED_INTS, infer_table, compute_table),
     .traits = MF_MAY_BE_UNDEFINED, MF_TOSA_MADE_BY(generate_table, 3, "i8 i16", true)},
    {0},
};
