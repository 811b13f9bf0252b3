/* Matrix products and convolutions of stored integers. Their sums are exact. */
#include "dialect/onnx/runtime/runtime.h"

/* Where a row has its operands; NONE for one that it never has. */
enum { NONE = 99 };

typedef struct {
    const char *plain;
    int left, left_scale, left_zero, right, right_scale, right_zero, bias, scale, zero;
} layout;

enum {
    MATMUL_INTEGER = 0,
    CONV_INTEGER = MF_CONVOLVES,
    QLINEAR_MATMUL = MF_REQUANTIZES,
    QLINEAR_CONV = MF_CONVOLVES | MF_REQUANTIZES,
    QGEMM,
    TO_FLOAT,
    DYNAMIC
};

static const layout layouts[] = {
    [MATMUL_INTEGER] = {"MatMul", 0, NONE, 2, 1, NONE, 3, NONE, NONE, NONE},
    [CONV_INTEGER] = {"Conv", 0, NONE, 2, 1, NONE, 3, NONE, NONE, NONE},
    [QLINEAR_MATMUL] = {"MatMul", 0, 1, 2, 3, 4, 5, NONE, 6, 7},
    [QLINEAR_CONV] = {"Conv", 0, 1, 2, 3, 4, 5, 8, 6, 7},
    [QGEMM] = {"Gemm", 0, 1, 2, 3, 4, 5, 6, 7, 8},
    [TO_FLOAT] = {"MatMul", 0, 2, 4, 1, 3, 5, 6, NONE, NONE},
    [DYNAMIC] = {"MatMul", 0, NONE, NONE, 1, 2, 3, 4, NONE, NONE},
};

static bool convolves(const layout *at) {
    return mf_streq(at->plain, "Conv");
}

/* A vector of parameters has one for each row of the left side, or for each output feature. This is
 * its shape beside a tensor of `rank` dimensions that has those along `axis`. */
static mf_dims shape_beside(mf_dims given, int axis, int rank) {
    if (given.count > 1 || mf_element_count(given) == 1)
        return given.count > 1 ? given : MF_SCALAR_SHAPE;
    return mf_dims_join(given, mf_dims_filled(MF_CLAMP(rank - 1 - axis, 0, MF_MAX_RANK - 1), 1));
}

static mf_status require_beside(mf_inference *in, int operand, int axis, mf_dims shape) {
    if (!mf_onnx_has(in->op, operand) || !mf_are_known(mf_in_shape(in, operand)) || shape.count < 0)
        return MF_OK;
    mf_dims own = shape_beside(mf_in_shape(in, operand), axis, shape.count), joint;
    MF_TRY(mf_broadcast_shapes(in, own, shape, &joint));
    MF_REQUIRE(in, mf_shapes_compatible(joint, shape), "operand %d does not fit the shape %s",
               operand, mf_dims_text(shape).text);
    return MF_OK;
}

static int weights_axis(const mf_op *op, int rank) {
    bool flipped = op->def->variant == QGEMM && mf_int_of(op, "transB");
    return convolves(&layouts[op->def->variant]) || flipped ? 0 : rank - 1;
}

static mf_status infer_product(mf_inference *in) {
    const layout *at = &layouts[in->op->def->variant];
    int rank = mf_in(in, at->left)->rank;
    MF_REQUIRE(in, mf_onnx_has(in->op, at->right), "needs operand %d", at->right);
    mf_dims sides[] = {mf_dims_select(mf_in_shape(in, at->left),
                                      mf_channels_first(in->op, rank, false)),
                       mf_in_shape(in, at->right)},
            shape;
    MF_TRY(mf_require_class(in, mf_in(in, at->right), MF_INTS, "its weights"));
    MF_TRY(mf_plain_shape(in, at->plain, sides, 2, &shape));
    int features = convolves(at) ? 1 : shape.count - 1;
    if (convolves(at) || in->op->def->variant == QGEMM) {
        MF_TRY(mf_onnx_require_single(in, at->left_zero));
        MF_TRY(mf_onnx_require_single(in, at->left_scale));
    }
    MF_TRY(require_beside(in, at->left_zero, rank - 2, sides[0]));
    MF_TRY(require_beside(in, at->left_scale, shape.count - 2, shape));
    MF_TRY(require_beside(in, at->right_zero, weights_axis(in->op, sides[1].count), sides[1]));
    MF_TRY(require_beside(in, at->right_scale, features, shape));
    MF_TRY(require_beside(in, at->bias, features, shape));
    if (mf_onnx_has(in->op, at->scale) || mf_onnx_has(in->op, at->zero)) {
        MF_REQUIRE(in,
                   mf_onnx_has(in->op, at->zero) && mf_is_integer(mf_in(in, at->zero)->element) &&
                       mf_in(in, at->zero)->element.bits == 8,
                   "needs a zero point of 8 bits");
        MF_TRY(mf_require_whole(in, at->scale, at->zero));
    }
    return mf_onnx_give(
        in, shape.count < 0 ? shape
                            : mf_dims_select(shape, mf_channels_first(in->op, shape.count, true)));
}

static mf_term beside(mf_step *s, int operand, int axis, int rank) {
    mf_term given = mf_onnx_optional(s, operand);
    return given ? reshaped(s, given, shape_beside(given->shape, axis, rank)) : NULL;
}

static mf_status multiply(mf_step *s, const void *context, mf_term left, mf_term right,
                          mf_term *sums) {
    mf_named_attrs attrs = {0};
    MF_EACH (i, s->op->attrs)
        if (!mf_streq(s->op->attrs.items[i].name, "alpha"))
            mf_put_attr(&s->arena, &attrs, s->op->attrs.items[i].name, s->op->attrs.items[i].value);
    return mf_plain_with(s, ((const layout *)context)->plain, attrs, (mf_term[]){left, right}, 2,
                         sums);
}

/* A bias of integers is in the unit of the sums, and one of floats is added at the end. */
static mf_term finish(mf_step *s, const layout *at, mf_term sums, mf_term left_scale) {
    int rank = sums->shape.count, features = convolves(at) ? 1 : rank - 1;
    mf_term bias = beside(s, at->bias, features, rank),
            right_scale = beside(s, at->right_scale, features, rank);
    if (bias && mf_is_integer(bias->element))
        sums = mf_centred(s, sums, apply(s, &mf_kernel_negate, mf_converted(s, bias, MF_I64)));
    if (!right_scale)
        return mf_accumulated(s, sums, MF_I32);
    mf_term unit =
        times(s, mf_converted(s, left_scale, MF_F32), mf_converted(s, right_scale, MF_F32));
    unit = mf_attr_of(s->op, "alpha") ? scaled(s, unit, mf_float_of(s->op, "alpha", 1)) : unit;
    mf_element element = mf_result_type(s->op, 0)->element;
    if (mf_is_integer(element)) {
        mf_quantization to = mf_whole_quantization(s, element, at->scale, at->zero);
        return mf_requantize(s, sums, unit, &to);
    }
    mf_term real = mf_converted(s, times(s, mf_converted(s, sums, MF_F32), unit), element);
    return bias && !mf_is_integer(bias->element) ? plus(s, real, bias) : real;
}

static mf_status compute_product(mf_step *s) {
    const layout *at = &layouts[s->op->def->variant];
    mf_term left = mf_arg(s, at->left), right = mf_arg(s, at->right), sums;
    int rank = left->shape.count, result_rank = mf_out_shape(s, 0).count;
    mf_quantization of_left = {.scale = beside(s, at->left_scale, result_rank - 2, result_rank),
                               .zero_point = beside(s, at->left_zero, rank - 2, rank)};
    if (at->scale != NONE)
        MF_TRY(mf_check_scales(s));
    if (s->op->def->variant == DYNAMIC)
        left = mf_quantize_to_range(s, left, &of_left);
    if (!mf_is_integer(left->element) || left->element.bits > 16 || right->element.bits > 16 ||
        (at->right_scale != NONE && (!of_left.scale || !mf_onnx_has(s->op, at->right_scale))))
        return mf_unsupported(s, "operands that are no small integers with scales");
    left = transposed(s, left, mf_channels_first(s->op, rank, false));
    mf_term right_zero =
        beside(s, at->right_zero, weights_axis(s->op, right->shape.count), right->shape.count);
    MF_TRY(mf_exact_sums(s, multiply, at, mf_centred(s, left, of_left.zero_point),
                         mf_centred(s, right, right_zero), &sums));
    return mf_out(s, transposed(s, finish(s, at, sums, of_left.scale),
                                mf_channels_first(s->op, result_rank, true)));
}

/* The weights are [N, blocks, bytes], with those of one byte from its low bits up. */
static mf_status infer_packed(mf_inference *in) {
    int64_t bits = mf_int_of(in->op, "bits"), block = mf_int_of(in->op, "block_size"),
            depth = mf_int_of(in->op, "K"), width = mf_int_of(in->op, "N");
    MF_REQUIRE(in,
               (bits == 2 || bits == 4 || bits == 8) && block >= 8 && block % 8 == 0 &&
                   block < INT32_MAX && depth > 0 && depth < INT32_MAX && width > 0 &&
                   width < INT32_MAX,
               "has sizes or a width that cannot be");
    int64_t blocks = (depth + block - 1) / block;
    mf_dims sides[] = {mf_in_shape(in, 0), MF_DIMS(depth, width)}, shape;
    MF_TRY(mf_onnx_require_shape(in, 1, MF_DIMS(width, blocks, block * bits / 8)));
    for (int i = 2; i < 4 && mf_onnx_has(in->op, i); i++)
        MF_REQUIRE(
            in,
            mf_sizes_compatible(
                mf_element_count(mf_in_shape(in, i)),
                width * (mf_is_integer(mf_in(in, i)->element) ? (blocks * bits + 7) / 8 : blocks)),
            "operand %d must have a value for each block", i);
    MF_TRY(mf_onnx_require_shape(in, 5, MF_DIMS(width)));
    MF_TRY(mf_plain_shape(in, "MatMul", sides, 2, &shape));
    return mf_onnx_give(in, shape);
}

/* The first `count` numbers of each of the rows. */
static mf_term unpacked(mf_step *s, mf_term bytes, int bits, int64_t rows, int64_t count) {
    mf_tensor *numbers = mf_keep(s, mf_tensor_unset(MF_UINT(8), MF_DIMS(rows, count)));
    for (int64_t i = 0; i < numbers->count; i++) {
        int64_t bit = i % count * bits;
        ((uint8_t *)numbers->data)[i] =
            ((uint8_t *)bytes->data)[i / count * (bytes->count / rows) + bit / 8] >> bit % 8 &
            ((1 << bits) - 1);
    }
    return numbers;
}

static mf_status compute_packed(mf_step *s) {
    int bits = (int)mf_int_of(s->op, "bits");
    mf_dims shape = MF_DIMS(mf_int_of(s->op, "N"), mf_int_of(s->op, "K")),
            block = MF_DIMS(1, mf_int_of(s->op, "block_size")),
            blocks = MF_DIMS(shape.at[0], mf_arg(s, 1)->shape.at[1]);
    mf_term x = mf_arg(s, 0), zero = mf_onnx_optional(s, 3), bias = mf_onnx_optional(s, 5), y;
    if (mf_onnx_has(s->op, 4) || mf_int_of(s->op, "accuracy_level") > 1)
        return mf_unsupported(s, "g_idx, or an accuracy_level that rounds its input");
    MF_TRY(mf_require_exact_ints(s, 1));
    MF_TRY(s->afford(s->frame, s->op, MF_F64, shape));
    if (zero && mf_is_integer(zero->element)) {
        MF_TRY(mf_require_exact_ints(s, 3));
        zero = unpacked(s, zero, bits, blocks.at[0], blocks.at[1]);
    }
    mf_quantization from = {
        .scale = mf_by_blocks(s, reshaped(s, mf_arg(s, 2), blocks), block, shape),
        .zero_point = zero ? mf_by_blocks(s, reshaped(s, zero, blocks), block, shape)
                           : number(s, x, 1 << (bits - 1))};
    mf_term weights = mf_dequantize(s, unpacked(s, mf_arg(s, 1), bits, shape.at[0], shape.at[1]),
                                    &from, x->element);
    MF_TRY(mf_plain(s, "MatMul", (mf_term[]){x, transposed(s, weights, MF_DIMS(1, 0))}, 2, &y));
    return mf_out(s, bias ? plus(s, y, bias) : y);
}

#define PRODUCT(name, operands, kind, signature)                                                   \
    MF_ONNX_OP(name, operands, 1, MF_VARIADIC, signature, infer_product, compute_product),         \
        .variant = (kind)
#define MADE(weight) MF_ONNX_SINCE(10), MF_ONNX_MADE_BY(mf_generate_integer_product, weight)
#define CONV_ATTRS MF_WINDOW_ATTRS, MF_ONNX_INT("group", 1)
#define REQUANTIZED "T S T W S W S Q"

const mf_op_def mf_onnx_integer_ops[] = {
    {PRODUCT("MatMulInteger", 2, MATMUL_INTEGER, "T W T W > Y:=i32"), MADE(3)},
    {PRODUCT("ConvInteger", 2, CONV_INTEGER, "T W T W > y:=i32"), MADE(3),
     .attrs = MF_ATTRS(CONV_ATTRS)},
    {PRODUCT("QLinearMatMul", 8, QLINEAR_MATMUL, REQUANTIZED " > y:Q"), MADE(3)},
    {PRODUCT("QLinearConv", 8, QLINEAR_CONV, REQUANTIZED " =i32 > y:Q"), MADE(4),
     .attrs = MF_ATTRS(CONV_ATTRS)},
    {PRODUCT(MF_MICROSOFT "QLinearConv", 8, QLINEAR_CONV, REQUANTIZED " =i32 > y:Q"),
     .attrs = MF_ATTRS(CONV_ATTRS, MF_ONNX_INT("channels_last", 0))},
    {PRODUCT(MF_MICROSOFT "QGemm", 6, QGEMM, "T =f32 T W =f32 W =i32 =f32 Q > Y:Q|=f32"),
     .attrs = MF_ATTRS(MF_ONNX_FLOAT("alpha"), MF_ONNX_INT("transA", 0), MF_ONNX_INT("transB", 0))},
    {PRODUCT(MF_MICROSOFT "MatMulIntegerToFloat", 4, TO_FLOAT, "A W T T A W T > Y:T"),
     .computes = MF_FLOATS},
    {PRODUCT(MF_MICROSOFT "DynamicQuantizeMatMul", 3, DYNAMIC, "T W T W T > Y:T"),
     .computes = MF_FLOATS},
    {MF_ONNX_OP(MF_MICROSOFT "MatMulNBits", 3, 1, MF_VARIADIC, "T =ui8 T Z =i32 T > Y:T",
                infer_packed, compute_packed, MF_FLOATS),
     .attrs = MF_ATTRS(MF_ONNX_INT("K", 0), MF_ONNX_INT("N", 0), MF_ONNX_INT("bits", 4),
                       MF_ONNX_INT("block_size", 0), MF_ONNX_INT("accuracy_level", 0))},
    {0},
};
