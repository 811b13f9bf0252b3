/* Padding and cropping. */
#include "dialect/onnx/generate.h"

#define MODES MF_WORDS("constant", "reflect", "edge", "wrap")
enum { CONSTANT, REFLECT, EDGE, WRAP };

/* What is added before each dimension, and the shape that results. */
static mf_status plan_pad(mf_inference *in, mf_dims *low, mf_dims *shape) {
    mf_dims pads, axes;
    *shape = mf_in_shape(in, 0);
    *low = mf_dims_filled(shape->count, 0);
    MF_ONNX_REQUIRE_CHOICE(in, "mode", MODES);
    MF_TRY(mf_onnx_require_single(in, 2));
    MF_TRY(mf_onnx_read_ints(in, "pads", 1, &pads));
    MF_TRY(mf_onnx_read_ints(in, NULL, 3, &axes));
    if (!mf_are_known(pads) || !mf_are_known(axes)) {
        *shape = mf_dims_filled(shape->count, MF_DYNAMIC);
        return MF_OK;
    }
    axes = mf_onnx_has(in->op, 3) ? axes : mf_dims_range(shape->count);
    MF_TRY(mf_onnx_check_axes(in, &axes, shape->count));
    MF_REQUIRE(in, pads.count == 2 * axes.count, "needs two pads for each axis");
    MF_EACH (d, axes) {
        int64_t *size = &shape->at[axes.at[d]], before = mf_saturate(pads.at[d]),
                after = mf_saturate(pads.at[axes.count + d]);

        low->at[axes.at[d]] = before;
        *size = mf_dynamic_add(*size, before + after);
    }
    return MF_OK;
}

static mf_status infer_pad(mf_inference *in) {
    mf_dims low, shape;
    MF_TRY(plan_pad(in, &low, &shape));
    return mf_onnx_give(in, shape);
}

static int64_t place_within(int mode, int64_t at, int64_t size) {
    int64_t period = mode == WRAP ? size : 2 * size - 2;
    if (mode == EDGE || size == 1)
        return MF_CLAMP(at, 0, size - 1);
    at = (at % period + period) % period;
    return at < size ? at : period - at;
}

static mf_status compute_pad(mf_step *s) {
    mf_inference in = mf_recheck(s);
    mf_term x = mf_arg(s, 0), filler = mf_onnx_optional(s, 2);
    mf_dims low, shape;
    MF_TRY(plan_pad(&in, &low, &shape));
    int mode = mf_onnx_choice(s->op, "mode", MODES);
    if (mode == CONSTANT || !mf_dims_product(shape)) {
        filler = filler ? reshaped(s, filler, MF_SCALAR_SHAPE)
                        : number(s, x, mf_float_of(s->op, "value", 0));
        return mf_out_new(s, mf_pad(x, filler, low, mf_dims_filled(shape.count, 0), shape));
    }
    MF_EACH (d, shape) {
        int64_t size = x->shape.at[d], high = shape.at[d] - size - low.at[d];
        int64_t first = MF_MAX(-low.at[d], 0), kept = size - first + MF_MIN(high, 0);
        MF_CHECK(s, kept > 0, "has nothing to pad with");
        MF_CHECK(s, kept == size || MF_MAX(low.at[d], high) < (mode == WRAP ? 1 : kept),
                 "pads with what it crops, and ONNX does not say which comes first");
        mf_tensor *places;
        MF_TRY(mf_new_places(s, MF_DIMS(shape.at[d]), &places));
        for (int64_t i = 0; i < shape.at[d]; i++)
            places_of(places)[i] = place_within(mode, i - low.at[d], size);
        x = low.at[d] || high ? mf_onnx_slabs(s, x, d, places_of(places), shape.at[d]) : x;
    }
    return mf_out(s, x);
}

static bool generate_pad(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_onnx_pick(gen, kind, 1, MF_MAX_RANK);
    int rank = x->type->rank, opset = mf_onnx_gen_opset(gen);
    int mode = MF_GEN_CHANCE(gen, "onnx.pad.constant", 55)
                   ? CONSTANT
                   : (int)mf_gen_between(gen, REFLECT, opset < 19 ? EDGE : WRAP);
    bool named = opset >= 18 && MF_GEN_CHANCE(gen, "onnx.pad.axes", 30);
    mf_dims axes =
        named ? mf_gen_axes(gen, rank, (int)mf_gen_between(gen, 1, rank)) : mf_dims_range(rank);
    mf_dims pads = mf_dims_join(axes, axes);
    int64_t least = MF_GEN_CHANCE(gen, "onnx.pad.crops", 20) ? -1 : 0;
    MF_EACH (d, pads) {
        int64_t most = mode == REFLECT ? MF_CLAMP(x->type->sizes[pads.at[d]] - 1, 0, 2) : 2;
        pads.at[d] = mf_choose(gen->choices, rank + 1) < 2 ? mf_gen_between(gen, least, most) : 0;
    }
    mf_op *op =
        mf_onnx_with_text(MF_GEN_OP(gen, kind, x, mf_onnx_ints(gen, pads)), "mode", MODES[mode]);
    if (mode == CONSTANT && MF_GEN_CHANCE(gen, "onnx.pad.value", 55))
        mf_add_operand(op, mf_onnx_weights(gen, x, MF_SCALAR_SHAPE));
    return mf_onnx_emit(
        gen, named ? mf_onnx_with_input(gen, op, 3,
                                        mf_onnx_ints(gen, mf_onnx_spell_axes(gen, axes, rank)))
                   : op);
}

static mf_status infer_centred(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0), sizes;
    mf_dims axes =
        mf_attr_of(in->op, "axes") ? mf_dims_of(in->op, "axes") : mf_dims_range(shape.count);
    MF_TRY(mf_onnx_check_axes(in, &axes, shape.count));
    MF_TRY(mf_onnx_require_shape(in, 1, MF_DIMS(axes.count)));
    MF_TRY(mf_read_ints(in, 1, 1, &sizes));
    MF_EACH (d, axes)
        shape.at[axes.at[d]] = sizes.count < 0 ? MF_DYNAMIC : sizes.at[d];
    return mf_onnx_give(in, shape);
}

static mf_status compute_centred(mf_step *s) {
    mf_term x = mf_arg(s, 0);
    mf_dims shape = mf_out_shape(s, 0), low = shape;
    MF_EACH (d, shape)
        low.at[d] = (shape.at[d] - x->shape.at[d]) / 2;
    return mf_out_new(s, mf_pad(x, number(s, x, 0), low, mf_dims_filled(shape.count, 0), shape));
}

static bool generate_centred(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_onnx_pick(gen, kind, 1, 4);
    return MF_ONNX_EMIT(gen, kind, x, mf_onnx_ints(gen, mf_gen_shape(gen, x->type->rank)));
}

const mf_op_def mf_onnx_pad_ops[] = {
    {MF_ONNX_OP("Pad", 1, 1, MF_VARIADIC | MF_MAY_BE_UNDEFINED, "T =i64 T I > T", infer_pad,
                compute_pad),
     .shape_operands = 10,
     .attrs = MF_ATTRS(MF_ONNX_TEXT("mode"), MF_ONNX_INTS("pads"), MF_ONNX_FLOAT("value")),
     MF_ONNX_MADE_BY(generate_pad, 6)},
    {MF_ONNX_OP("CenterCropPad", 2, 1, 0, "T I > T", infer_centred, compute_centred),
     .shape_operands = 2, .attrs = MF_ATTRS(MF_ONNX_INTS("axes")), MF_ONNX_SINCE(18),
     MF_ONNX_MADE_BY(generate_centred, 0.5)},
    {0},
};
