/* To and from stored numbers, and the ops that stand for a plain one between the two. */
#include "dialect/onnx/runtime/runtime.h"

static bool is_whole(mf_dims scales) {
    return scales.count <= 1 && mf_sizes_compatible(mf_element_count(scales), 1);
}

/* There is a scale for the tensor, for each index of an axis, or for each block along it. */
static mf_status infer_conversion(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0), scales = mf_in_shape(in, 1);
    int64_t block = mf_int_of(in->op, "block_size");
    int axis;
    MF_TRY(mf_require_class(in, mf_in(in, 1), MF_FLOATS, "its scale"));
    MF_REQUIRE(in, block >= 0, "cannot have a negative block_size");
    if (!block && is_whole(scales)) {
        if (mf_are_known(scales))
            MF_TRY(mf_onnx_require_single(in, 2));
        return mf_onnx_give(in, shape);
    }
    MF_TRY(mf_onnx_read_axis(in, &axis));
    mf_dims wanted = block ? shape : MF_DIMS(shape.at[axis]);
    if (block && shape.at[axis] != MF_DYNAMIC)
        wanted.at[axis] = shape.at[axis] / block + (shape.at[axis] % block != 0);
    MF_TRY(mf_onnx_require_shape(in, 1, wanted));
    MF_TRY(mf_onnx_require_shape(in, 2, wanted));
    return mf_onnx_give(in, shape);
}

static mf_term spread_parameter(mf_step *s, mf_term given) {
    mf_dims shape = mf_arg(s, 0)->shape, blocks = mf_dims_filled(shape.count, 1);
    if (!given || given->count == 1)
        return given ? reshaped(s, given, MF_SCALAR_SHAPE) : NULL;
    blocks.at[mf_onnx_axis(s)] = mf_int_of(s->op, "block_size");
    return mf_int_of(s->op, "block_size") ? mf_by_blocks(s, given, blocks, shape)
                                          : mf_along(s, given, mf_onnx_axis(s), shape.count);
}

static bool is_storage(mf_element element) {
    return mf_is_integer(element) && !mf_is_bool(element) && element.bits <= 32;
}

mf_status mf_check_scales(mf_step *s) {
    for (int i = 1; i < s->op->operands.count; i++) {
        mf_term scale = mf_onnx_optional(s, i);
        MF_CHECK(s,
                 !scale || scale->element.kind != MF_KIND_FLOAT || scale->count != 1 ||
                     (i == 2 && s->op->operands.count == 3) ||
                     mf_least_known(scale).state > MF_BOUNDED ||
                     (mf_get(scale, 0).f > 0 && isfinite(mf_get(scale, 0).f)),
                 "has a scale that is not a positive number");
    }
    return MF_OK;
}

/* In steps. An engine may shift the numbers to start from 0, and scale that shift apart. */
static float slack_of(const mf_step *s, mf_element storage) {
    return mf_is_integer(storage) && storage.bits <= 16
               ? mf_figure(s->numerics->latitude, MF_CONVERT_STEPS) * (float)(1 << storage.bits) /
                     256
               : 0;
}

static mf_status compute_quantize(mf_step *s) {
    MF_TRY(mf_check_scales(s));
    mf_element storage = mf_result_type(s->op, 0)->element, precision = mf_arg(s, 1)->element;
    mf_onnx_element(mf_int_of(s->op, "precision"), &precision);
    precision = precision.bits < 16 ? MF_F32 : precision;
    if (precision.kind != MF_KIND_FLOAT || (storage.kind != MF_KIND_FLOAT && !is_storage(storage)))
        return mf_unsupported(s, "these types");
    mf_term x = mf_converted(s, mf_arg(s, 0), precision),
            scale = mf_converted(s, spread_parameter(s, mf_arg(s, 1)), precision),
            zero = spread_parameter(s, mf_onnx_optional(s, 2));
    if (mf_is_integer(storage)) {
        mf_quantization to = mf_quantization_in(storage, scale, zero, MF_TIES_EVEN);
        to.slack = slack_of(s, storage);
        return mf_out(s, mf_quantize(s, x, &to));
    }
    mf_named_attrs cast = {0};
    mf_put_attr(&s->arena, &cast, "to", mf_int_attr(&s->arena, mf_onnx_data_type(storage)));
    mf_put_attr(&s->arena, &cast, "saturate", mf_int_attr(&s->arena, mf_int_of(s->op, "saturate")));
    x = over(s, x, scale);
    x = zero ? plus(s, x, mf_converted(s, zero, precision)) : x;
    MF_TRY(mf_plain_with(s, "Cast", cast, &x, 1, &x));
    return mf_out(s, x);
}

static mf_status compute_dequantize(mf_step *s) {
    MF_TRY(mf_check_scales(s));
    mf_element real = mf_result_type(s->op, 0)->element;
    if (real.kind != MF_KIND_FLOAT)
        return mf_unsupported(s, "a result that is no float");
    mf_quantization from = {.scale = spread_parameter(s, mf_arg(s, 1)),
                            .zero_point = spread_parameter(s, mf_onnx_optional(s, 2))};
    mf_term y = mf_dequantize(s, mf_arg(s, 0), &from, real);
    if (from.zero_point && mf_same_element(mf_arg(s, 0)->element, MF_I32))
        y = mf_open_where(s, stands(s, from.zero_point, MF_LESS | MF_GREATER, 0), y,
                          "ONNX has no zero point but 0 for i32");
    float slack = slack_of(s, mf_arg(s, 0)->element);
    if (slack == 0)
        return mf_out(s, y);
    mf_term error = scaled(s, mf_converted(s, from.scale, real), slack);
    return mf_out(s, mf_either(s, mf_either(s, y, plus(s, y, error)), minus(s, y, error)));
}

static mf_status infer_dynamic(mf_inference *in) {
    MF_TRY(mf_onnx_give(in, mf_in_shape(in, 0)));
    return mf_onnx_give_rank(in, 0);
}

mf_term mf_quantize_to_range(mf_step *s, mf_term x, mf_quantization *to) {
    *to = mf_quantization_in(MF_UINT(8), NULL, NULL, MF_TIES_EVEN);
    mf_fit_range(s, flat(s, x), MF_DIMS(0), false, to);
    to->scale = reshaped(s, to->scale, MF_SCALAR_SHAPE);
    to->zero_point = reshaped(s, to->zero_point, MF_SCALAR_SHAPE);
    return mf_quantize(s, x, to);
}

static mf_status compute_dynamic(mf_step *s) {
    mf_quantization to;
    mf_term y = mf_quantize_to_range(s, mf_arg(s, 0), &to),
            sizes = apply(s, &mf_kernel_abs, flat(s, mf_arg(s, 0))),
            largest =
                reshaped(s, mf_reduced(s, &mf_kernel_maximum, sizes, MF_DIMS(0)), MF_SCALAR_SHAPE);
    mf_term only_zeros = mf_compared(s, MF_EQUAL, largest, number(s, largest, 0));
    /* There the formula's scale is 0, ONNX Runtime's 1, and that of ONNX's reference 1 / 255. */
    const char *why = "the formula divides 0 by 0 for a tensor of zeros";
    mf_out(s, mf_open_where(s, only_zeros, y, why));
    mf_out(s, mf_either(s, to.scale, mf_selected(s, only_zeros, largest, to.scale)));
    return mf_out(s, mf_open_where(s, only_zeros, to.zero_point, why));
}

mf_status mf_require_whole(mf_inference *in, int scale, int zero_point) {
    MF_REQUIRE(in, mf_onnx_has(in->op, scale), "needs a scale as operand %d", scale);
    MF_TRY(mf_require_class(in, mf_in(in, scale), MF_FLOATS, "a scale"));
    MF_TRY(mf_onnx_require_single(in, scale));
    return mf_onnx_require_single(in, zero_point);
}

mf_quantization mf_whole_quantization(mf_step *s, mf_element storage, int scale, int zero_point) {
    mf_term zero = mf_onnx_optional(s, zero_point);
    return mf_quantization_in(storage, reshaped(s, mf_arg(s, scale), MF_SCALAR_SHAPE),
                              zero ? reshaped(s, zero, MF_SCALAR_SHAPE) : NULL, MF_TIES_EVEN);
}

/* QLinearAdd is Add, and so on. Each input is followed by its scale and its zero point, and the
 * result's come last, or in QLinearConcat first. A row's `variant` is the place of the first. */
enum { MOST_INPUTS = 64 };

typedef struct {
    const char *name;
    int first, end, output;
} quantized_form;

static quantized_form form_of(const mf_op *op) {
    int first = op->def->variant, count = op->operands.count,
        end = first == 2 ? count : first + (count - first - 1) / 3 * 3;
    return (quantized_form){op->def->name + strlen(MF_MICROSOFT "QLinear"), first, end,
                            first == 2 ? 0 : end};
}

static mf_status infer_between(mf_inference *in) {
    quantized_form form = form_of(in->op);
    mf_dims shapes[MOST_INPUTS] = {mf_in_shape(in, 0)}, shape;
    int count = form.first == 1;
    MF_REQUIRE(in, form.end < 3 * (MOST_INPUTS - 1), "has too many operands");
    MF_TRY(mf_require_whole(in, form.output, form.output + 1));
    for (int i = form.first; i < form.end; i += 3) {
        MF_REQUIRE(in, mf_onnx_has(in->op, i) && is_storage(mf_in(in, i)->element),
                   "needs stored integers as operand %d", i);
        MF_TRY(mf_require_whole(in, i + 1, i + 2));
        shapes[count++] = mf_dims_select(mf_in_shape(in, i),
                                         mf_channels_first(in->op, mf_in(in, i)->rank, false));
    }
    MF_TRY(mf_plain_shape(in, form.name, shapes, count, &shape));
    return mf_onnx_give(
        in, shape.count < 0 ? shape
                            : mf_dims_select(shape, mf_channels_first(in->op, shape.count, true)));
}

static mf_status compute_between(mf_step *s) {
    MF_TRY(mf_check_scales(s));
    quantized_form form = form_of(s->op);
    mf_element storage = mf_result_type(s->op, 0)->element;
    mf_term inputs[MOST_INPUTS] = {mf_arg(s, 0)}, y;
    int count = form.first == 1;
    if (!is_storage(storage))
        return mf_unsupported(s, "these types");
    for (int i = form.first; i < form.end; i += 3) {
        mf_quantization from = mf_whole_quantization(s, storage, i + 1, i + 2);
        mf_term x = mf_dequantize(s, mf_arg(s, i), &from, MF_F32);
        inputs[count++] = transposed(s, x, mf_channels_first(s->op, x->shape.count, false));
    }
    /* Softmax once took all the dimensions from its axis on. */
    if (mf_attr_of(s->op, "opset") && mf_int_of(s->op, "opset") < 13 &&
        mf_onnx_axis(s) + 1 < inputs[0]->shape.count)
        return mf_unsupported(s, "an opset before 13, on any axis but the last");
    MF_TRY(mf_plain(s, form.name, inputs, count, &y));
    mf_quantization to = mf_whole_quantization(s, storage, form.output, form.output + 1);
    return mf_out(
        s, mf_quantize(s, transposed(s, y, mf_channels_first(s->op, y->shape.count, true)), &to));
}

#define GRANULARITY                                                                                \
    MF_ONNX_INT("axis", 1), MF_ONNX_INT("block_size", 0), MF_ONNX_INT("output_dtype", 0)
#define QUANTIZE(name)                                                                             \
    MF_ONNX_OP(name, 2, 1, MF_VARIADIC, "T S Q > y:Q|output_dtype|=ui8", infer_conversion,         \
               compute_quantize, MF_REALS),                                                        \
        .attrs = MF_ATTRS(GRANULARITY, MF_ONNX_INT("precision", 0), MF_ONNX_INT("saturate", 1))
#define DEQUANTIZE(name)                                                                           \
    MF_ONNX_OP(name, 2, 1, MF_VARIADIC, "T S T > y:output_dtype|S", infer_conversion,              \
               compute_dequantize, MF_REALS),                                                      \
        .attrs = MF_ATTRS(GRANULARITY)
#define BETWEEN(name, signature)                                                                   \
    MF_ONNX_OP(MF_MICROSOFT "QLinear" name, 2, 1, MF_VARIADIC, signature, infer_between,           \
               compute_between)
#define ONE "T =f32 T =f32 T > Y:T"
#define TWO "T =f32 T T =f32 T =f32 T > Y:T"

const mf_op_def mf_onnx_quantize_ops[] = {
    {QUANTIZE("QuantizeLinear"), MF_ONNX_SINCE(10),
     MF_ONNX_MADE_BY(mf_generate_quantized_unit, 30)},
    {DEQUANTIZE("DequantizeLinear"), MF_ONNX_SINCE(10),
     MF_ONNX_MADE_BY(mf_generate_quantized_pair, 10)},
    {MF_ONNX_OP("DynamicQuantizeLinear", 1, 3, 0, "=f32 > y:=ui8 y_scale:=f32 y_zero_point:=ui8",
                infer_dynamic, compute_dynamic),
     MF_ONNX_SINCE(11), MF_ONNX_MADE_BY(mf_generate_dynamic_quantization, 5)},
    {QUANTIZE(MF_MICROSOFT "QuantizeLinear")},
    {DEQUANTIZE(MF_MICROSOFT "DequantizeLinear")},
    {BETWEEN("Add", TWO)},
    {BETWEEN("Mul", TWO)},
    {BETWEEN("Sigmoid", ONE)},
    {BETWEEN("LeakyRelu", ONE), .attrs = MF_ATTRS(MF_ONNX_FLOAT("alpha"))},
    {BETWEEN("Softmax", ONE), .attrs = MF_ATTRS(MF_ONNX_INT("axis", -1), MF_ONNX_INT("opset", 13))},
    {BETWEEN("GlobalAveragePool", ONE), .attrs = MF_ATTRS(MF_ONNX_INT("channels_last", 0))},
    {BETWEEN("AveragePool", ONE),
     .attrs = MF_ATTRS(MF_WINDOW_ATTRS, MF_ONNX_INT("ceil_mode", 0),
                       MF_ONNX_INT("count_include_pad", 0), MF_ONNX_INT("channels_last", 0))},
    {BETWEEN("Where", "=i1 T =f32 T T =f32 T =f32 T > Z:T"), .variant = 1},
    {BETWEEN("Concat", "=f32 T *inputs > Y:T"), .variant = 2,
     .attrs = MF_ATTRS(MF_ONNX_INT("axis", 0))},
    {0},
};
