/* Changes of element type. */
#include "dialect/onnx/generate.h"

#define ROUNDINGS MF_WORDS("up", "down", "nearest")

static mf_status infer_cast(mf_inference *in) {
    MF_ONNX_REQUIRE_CHOICE(in, "round_mode", ROUNDINGS);
    return mf_onnx_infer_like_first(in);
}

static double power_of_two(const mf_op *op, const mf_float_format *format, double value) {
    int exponent = 0;
    double fraction = isfinite(value) ? frexp(value, &exponent) : 0;
    const bool rises[] = {fraction > 0.5, false, fraction >= 0.75};
    if (fraction > 0)
        value = ldexp(rises[mf_onnx_choice(op, "round_mode", ROUNDINGS)] ? 1 : 0.5, exponent);
    double within = MF_CLAMP(value, format->tiny, format->largest);
    return isnan(value) || (within != value && !mf_int_of(op, "saturate")) ? NAN : within;
}

static mf_term as_powers_of_two(mf_step *s, mf_term x, mf_element element) {
    x = mf_converted(s, x, MF_F64);
    mf_tensor *result = mf_keep(s, mf_tensor_new(element, x->shape)),
              *unsure = mf_keep(s, mf_tensor_new(MF_I1, x->shape));
    for (int64_t i = 0; i < x->count; i++) {
        double value = mf_get(x, i).f;
        mf_set(result, i, (mf_scalar){.f = power_of_two(s->op, mf_format_of(element), value)});
        mf_set_bits(unsure, i, (signbit(value) && !isnan(value)) || mf_state_at(x, i) != MF_EXACT);
    }
    return mf_open_where(s, unsure, result, "it is negative, or not known exactly");
}

/* ONNX has a table for floats of 8 bits and fewer, which leaves exact operands no latitude. */
static mf_term as_tiny_floats(mf_step *s, mf_term x, mf_element element) {
    const mf_float_format *format = mf_format_of(element);
    if (format->specials == MF_SPECIALS_POWERS_OF_TWO)
        return as_powers_of_two(s, x, element);
    const mf_numerics *numerics = s->numerics, strict = {MF_STRICT, s->op};
    if (numerics->latitude != MF_NOMINAL && !mf_is_shaken(numerics->latitude) && mf_is_exact(x))
        s->numerics = &strict;
    x = mf_converted(s, x, MF_F64);
    mf_term inside = x;
    if (mf_int_of(s->op, "saturate"))
        inside = mf_applied(s, &mf_kernel_minimum,
                            mf_applied(s, &mf_kernel_maximum, x, number(s, x, -format->largest)),
                            number(s, x, format->largest));
    mf_term result = mf_converted(s, inside, element);
    if (format->specials == MF_SPECIALS_NONE)
        result = mf_open_where(s, stands(s, x, MF_UNORDERED, 0), result, "the type has no NaN");
    if (format->specials == MF_SPECIALS_NAN_FOR_NEGATIVE_ZERO && mf_onnx_opset(s->op->module) < 24)
        result = mf_open_where(s, not_finite(s, x), result,
                               "ONNX has changed what infinity saturates to");
    s->numerics = numerics;
    return result;
}

static mf_status compute_cast(mf_step *s) {
    mf_term x = mf_arg(s, 0);
    mf_element element = mf_result_type(s->op, 0)->element;
    if (mf_is_complex(element))
        return mf_unsupported(s, "complex numbers");
    /* ONNX's page on int4 has it round to nearest, and its reference truncates. */
    if (x->element.kind == MF_KIND_FLOAT && mf_is_integer(element) && element.bits < 8 &&
        !mf_is_bool(element))
        return mf_out(s, mf_either(s, mf_converted(s, x, element),
                                   mf_converted(s, apply(s, &mf_kernel_round_even, x), element)));
    bool tiny = element.kind == MF_KIND_FLOAT && element.bits <= 8;
    return mf_out(s, tiny && !mf_same_element(x->element, element) ? as_tiny_floats(s, x, element)
                                                                   : mf_converted(s, x, element));
}

static bool generate_cast(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_onnx_pick(gen, kind, 0, MF_MAX_RANK);
    mf_classes spared = MF_GEN_CHANCE(gen, "onnx.cast_class", 55) ? mf_type_class(x->type) : 0;
    mf_element element = mf_gen_element(gen, (MF_REALS | MF_BOOLS) & ~spared);
    if (kind->def->operands == 1)
        return mf_onnx_cast(gen, x, element);
    return MF_ONNX_EMIT(gen, kind, x,
                        mf_gen_typed(gen, mf_with_element(gen->arena, x->type, element)));
}

static mf_status compute_bitcast(mf_step *s) {
    mf_term x = mf_arg(s, 0);
    mf_element element = mf_result_type(s->op, 0)->element;
    if (mf_is_complex(element) || mf_is_bool(element))
        return mf_unsupported(s, "this data type");
    x = mf_is_bool(x->element) ? mf_converted(s, x, MF_UINT(8)) : x;
    MF_CHECK(s, x->element.bits == element.bits, "needs two types of one width");
    return mf_out_new(s, mf_bitcast(s->numerics, x, element, x->shape));
}

#define HOW MF_ONNX_INT("saturate", 1), MF_ONNX_TEXT("round_mode")

const mf_op_def mf_onnx_cast_ops[] = {
    {MF_ONNX_OP("Cast", 1, 1, 0, "T > to", infer_cast, compute_cast, MF_REALS | MF_BOOLS),
     .attrs = MF_ATTRS({"to", MF_AS_INT}, HOW), MF_ONNX_MADE_BY(generate_cast, 12)},
    {MF_ONNX_OP("CastLike", 2, 1, 0, "T U > U", infer_cast, compute_cast, MF_REALS | MF_BOOLS),
     .attrs = MF_ATTRS(HOW), MF_ONNX_SINCE(15), MF_ONNX_MADE_BY(generate_cast, 1)},
    {MF_ONNX_OP("BitCast", 1, 1, 0, "T > to", mf_onnx_infer_like_first, compute_bitcast,
                MF_REALS | MF_BOOLS),
     .attrs = MF_ATTRS({"to", MF_AS_INT}), MF_ONNX_SINCE(26)},
    {0},
};
