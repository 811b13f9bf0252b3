/* Sums of products: convolutions, matmul and fully_connected. */
#include "compute/contraction.h"
#include "dialect/tosa/window.h"

enum { PLAIN, DEPTHWISE, TRANSPOSED, VOLUME };

static mf_status give_sums(mf_inference *in, int operands, mf_dims shape) {
    MF_REQUIRE(in, in->operands.count == operands || in->operands.count == operands + 2,
               "takes %d operands, or two more as zero points", operands);
    MF_TRY(mf_tosa_give_declared(in, shape));
    mf_classes classes = mf_type_class(mf_in(in, 0)) == MF_FLOATS ? MF_FLOATS : MF_INTS;
    for (int i = 1; i < operands; i++)
        MF_TRY(mf_require_class(in, mf_in(in, i), classes | MF_QUANTIZED, "each operand"));
    mf_element left = mf_in(in, 0)->element, right = mf_in(in, 1)->element;
    MF_REQUIRE(in,
               mf_in(in, 0)->foreign || mf_in(in, 1)->foreign ||
                   (left.kind == right.kind && right.bits <= left.bits),
               "its second operand must hold what its first does, or narrower integers");
    return mf_require_class(in, in->results.items[0], classes | MF_QUANTIZED, "the result");
}

static mf_status give_biased(mf_inference *in, mf_dims shape) {
    int64_t channels = shape.at[shape.count - 1];
    MF_TRY(mf_tosa_require_rank(in, 2, 1));
    MF_REQUIRE(in,
               mf_in(in, 2)->sizes[0] == 1 || mf_sizes_compatible(mf_in(in, 2)->sizes[0], channels),
               "needs one bias, or one for each channel");
    return give_sums(in, 3, shape);
}

/* The first two operands less their zero points, in the type that they are summed in. */
static mf_status read_factors(mf_step *s, const mf_attr_def *record, mf_term factors[2]) {
    for (int i = 0; i < 2; i++) {
        mf_term x = mf_arg(s, i);
        int64_t zero_point;
        MF_TRY(mf_tosa_zero_point(s, record->words[i], s->op->def->operands + i, x->element,
                                  &zero_point));
        factors[i] = mf_is_integer(x->element) ? mf_tosa_centred(s, x, zero_point)
                                               : mf_converted(s, x, mf_tosa_accumulator(s));
    }
    return MF_OK;
}

static mf_strided whole(mf_term x) {
    return (mf_strided){x, {0, mf_strides(x->shape)}, x->shape};
}

/* The bias is one more term, wherever it is added. It broadcasts to `shape`, and may be NULL. */
static mf_status sum_products(mf_step *s, const mf_dot_dims *dims, mf_term left, mf_term right,
                              mf_term bias, mf_dims shape, mf_term *sums) {
    int64_t depth = mf_dims_product(mf_dims_select(left->shape, dims->contracting[0]));
    mf_element element = mf_tosa_result_element(s);
    MF_TRY(mf_spend(s->frame, s->op, mf_size_multiply(mf_dims_product(shape), depth)));
    mf_term start = bias ? mf_spread(s, mf_converted(s, bias, left->element), shape) : NULL;
    *sums = mf_keep(
        s, mf_dot_views(s->numerics, dims, (mf_strided[]){whole(left), whole(right)}, start));
    *sums = reshaped(s, *sums, shape);
    if (mf_is_integer(element) && mf_arg(s, 0)->element.bits < 32)
        MF_TRY(mf_tosa_require_fit(s, *sums, element));
    *sums = mf_converted(s, *sums, element);
    return MF_OK;
}

/* A depthwise kernel is [spatial..., read, multiplier], and any other [written, spatial..., read].
 */
static mf_status plan_convolution(mf_inference *in, mf_image_window *window, int64_t *written) {
    int variant = in->op->def->variant, rank = variant == VOLUME ? 5 : 4;
    MF_TRY(mf_tosa_require_rank(in, 1, rank));
    mf_dims kernel = mf_in_shape(in, 1);
    bool depthwise = variant == DEPTHWISE;
    MF_TRY(mf_tosa_plan_window(in, depthwise ? mf_dims_part(kernel, 0, 2) : mf_spatial(kernel),
                               window));
    int64_t read = kernel.at[depthwise ? 2 : rank - 1];
    MF_REQUIRE(in, mf_sizes_compatible(read, mf_channels(window)),
               "has a kernel for another number of channels");
    *written = !depthwise ? kernel.at[0]
               : read == MF_DYNAMIC || kernel.at[3] == MF_DYNAMIC
                   ? MF_DYNAMIC
                   : mf_size_multiply(read, kernel.at[3]);
    return MF_OK;
}

static mf_status infer_convolution(mf_inference *in) {
    mf_image_window window;
    int64_t written;
    MF_TRY(plan_convolution(in, &window, &written));
    return give_biased(in, mf_window_result(&window, written));
}

/* Windows are [position, place, channel], and the sums [position, channel written]. */
static mf_status convolve(mf_step *s, mf_term windows, mf_term kernel, mf_term *sums) {
    int64_t positions = windows->shape.at[0], places = windows->shape.at[1],
            read = windows->shape.at[2];
    mf_term bias = mf_arg(s, 2);
    if (s->op->def->variant != DEPTHWISE) {
        int64_t written = kernel->shape.at[0];
        return sum_products(s, &(mf_dot_dims){.contracting = {MF_DIMS(1, 2), MF_DIMS(1, 2)}},
                            windows, reshaped(s, kernel, MF_DIMS(written, places, read)), bias,
                            MF_DIMS(positions, written), sums);
    }
    int64_t each = kernel->shape.at[3];
    MF_TRY(sum_products(s, &(mf_dot_dims){{MF_DIMS(2), MF_DIMS(1)}, {MF_DIMS(1), MF_DIMS(0)}},
                        windows, reshaped(s, kernel, MF_DIMS(places, read, each)),
                        bias->count == 1 ? bias : reshaped(s, bias, MF_DIMS(read, 1, each)),
                        MF_DIMS(read, positions, each), sums));
    *sums = transposed(s, *sums, MF_DIMS(1, 0, 2));
    return MF_OK;
}

static mf_status compute_convolution(mf_step *s) {
    mf_inference in = mf_recheck(s);
    mf_image_window window;
    int64_t written;
    mf_term factors[2], sums;
    mf_tensor *places;
    MF_TRY(plan_convolution(&in, &window, &written));
    MF_TRY(read_factors(s, &mf_tosa_conv_quant, factors));
    MF_TRY(mf_window_places(s, &window, &places));
    mf_term kernel = s->op->def->variant == TRANSPOSED
                         ? mf_keep(s, mf_reverse(factors[1], MF_DIMS(1, 2)))
                         : factors[1];
    MF_TRY(convolve(s, mf_taken(s, factors[0], places), kernel, &sums));
    if (mf_is_inexact(kernel->element))
        sums = mf_open_where(
            s, mf_reduced(s, &mf_kernel_or, flat(s, not_finite(s, kernel)), MF_DIMS(0)), sums,
            "padding may be multiplied by a weight that is not finite, or skipped");
    /* The specification's bound is then not finite either, and upstream pads the kernel. */
    const mf_attr *local = mf_attr_of(s->op, "local_bound");
    if (mf_is_inexact(kernel->element) && s->op->def->variant == TRANSPOSED &&
        !(local && local->bits))
        sums = mf_open_where(
            s, mf_reduced(s, &mf_kernel_or, flat(s, not_finite(s, factors[0])), MF_DIMS(0)), sums,
            "an input that is not finite may be multiplied by the padding of the kernel");
    return mf_tosa_out(s, reshaped(s, sums, mf_out_shape(s, 0)));
}

static mf_status infer_matmul(mf_inference *in) {
    MF_TRY(mf_tosa_require_rank(in, 0, 3));
    MF_TRY(mf_tosa_require_rank(in, 1, 3));
    mf_dims a = mf_in_shape(in, 0), b = mf_in_shape(in, 1);
    MF_REQUIRE(in, mf_sizes_compatible(a.at[0], b.at[0]) && mf_sizes_compatible(a.at[2], b.at[1]),
               "cannot multiply %s by %s", mf_dims_text(a).text, mf_dims_text(b).text);
    return give_sums(in, 2, MF_DIMS(MF_MAX(a.at[0], b.at[0]), a.at[1], b.at[2]));
}

static mf_status compute_matmul(mf_step *s) {
    mf_term factors[2], sums;
    MF_TRY(read_factors(s, &mf_tosa_matmul_quant, factors));
    MF_TRY(sum_products(s, &(mf_dot_dims){{MF_DIMS(0), MF_DIMS(0)}, {MF_DIMS(2), MF_DIMS(1)}},
                        factors[0], factors[1], NULL, mf_out_shape(s, 0), &sums));
    return mf_tosa_out(s, sums);
}

static mf_status infer_fully_connected(mf_inference *in) {
    MF_TRY(mf_tosa_require_rank(in, 0, 2));
    MF_TRY(mf_tosa_require_rank(in, 1, 2));
    mf_dims x = mf_in_shape(in, 0), weights = mf_in_shape(in, 1);
    MF_REQUIRE(in, mf_sizes_compatible(x.at[1], weights.at[1]),
               "has weights for another number of channels");
    return give_biased(in, MF_DIMS(x.at[0], weights.at[0]));
}

static mf_status compute_fully_connected(mf_step *s) {
    mf_term factors[2], sums;
    MF_TRY(read_factors(s, &mf_tosa_conv_quant, factors));
    MF_TRY(sum_products(s, &(mf_dot_dims){.contracting = {MF_DIMS(1), MF_DIMS(1)}}, factors[0],
                        factors[1], mf_arg(s, 2), mf_out_shape(s, 0), &sums));
    return mf_tosa_out(s, sums);
}

/* Adds weights of this shape, a bias and zero points to an op that has its first operand. */
static bool finish_layer(mf_gen *gen, mf_op *op, mf_dims kernel, int64_t written) {
    mf_element element = mf_operand_type(op, 0)->element, sum = mf_tosa_sum_element(element),
               weight = mf_is_integer(element) ? MF_INT(8) : element;
    bool one_bias = mf_tosa_has_operands(gen) && MF_GEN_CHANCE(gen, "tosa.one_bias", 15);
    mf_add_operand(op, mf_tosa_typed(gen, weight, kernel));
    mf_add_operand(
        op, mf_tosa_fresh(gen, sum, MF_DIMS(one_bias ? 1 : written),
                          mf_is_integer(sum) ? MF_WHOLE(-999, 999) : mf_gen_recipe(gen, sum)));
    mf_tosa_add_zero_points(gen, op, &mf_tosa_conv_quant, element, weight);
    if (mf_tosa_has_operands(gen))
        mf_tosa_add_accumulator(gen, op, sum);
    return mf_tosa_emit_as(gen, op, sum);
}

static bool generate_convolution(mf_gen *gen, const mf_op_kind *kind) {
    int variant = kind->def->variant, rank = variant == VOLUME ? 5 : 4;
    mf_value *x = mf_tosa_pick(gen, kind, rank, rank);
    mf_dims shape = mf_tosa_shape_of(x), image = mf_spatial(shape), sizes = image, stride = image,
            dilation = image, counts = image, pad = {0};
    bool pointwise = MF_GEN_CHANCE(gen, "tosa.pointwise", 25),
         strided = MF_GEN_CHANCE(gen, "tosa.strided", 45);
    MF_EACH (d, image) {
        sizes.at[d] = pointwise ? 1 : mf_gen_between(gen, 1, 3);
        stride.at[d] = strided ? mf_gen_between(gen, 1, 3) : 1;
        dilation.at[d] = 1 + MF_GEN_CHANCE(gen, "tosa.dilated", 20);
        if (variant != TRANSPOSED) {
            mf_tosa_choose_padding(gen, image.at[d], (sizes.at[d] - 1) * dilation.at[d] + 1,
                                   stride.at[d], 2, &pad);
            continue;
        }
        counts.at[d] = (image.at[d] - 1) * stride.at[d] + sizes.at[d];
        for (int side = 0; side < 2; side++) {
            mf_dims_push(&pad, MF_GEN_CHANCE(gen, "tosa.out_pad", 40)
                                   ? mf_gen_between(gen, 1 - sizes.at[d], 2)
                                   : 0);
            counts.at[d] += pad.at[pad.count - 1];
        }
    }
    int64_t read = shape.at[rank - 1],
            written = mf_gen_between(gen, 1, variant == DEPTHWISE ? 2 : 3);
    mf_op *op = MF_GEN_OP(gen, kind, x);
    mf_set_dims(op, "stride", stride);
    mf_set_dims(op, variant == TRANSPOSED ? "out_pad" : "pad", pad);
    if (variant != TRANSPOSED)
        mf_set_dims(op, "dilation", dilation);
    else if (!mf_tosa_has_operands(gen))
        mf_set_dims(op, "out_shape", MF_DIMS(shape.at[0], counts.at[0], counts.at[1], written));
    if (variant == DEPTHWISE)
        return finish_layer(gen, op, mf_dims_join(sizes, MF_DIMS(read, written)), read * written);
    return finish_layer(gen, op, mf_dims_join(mf_dims_join(MF_DIMS(written), sizes), MF_DIMS(read)),
                        written);
}

static bool generate_fully_connected(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tosa_pick(gen, kind, 2, 2);
    int64_t written = mf_gen_size(gen);
    return finish_layer(gen, MF_GEN_OP(gen, kind, x), MF_DIMS(written, x->type->sizes[1]), written);
}

static bool generate_matmul(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *a = mf_tosa_pick(gen, kind, 3, 3);
    mf_element element = a->type->element;
    mf_dims shape = MF_DIMS(a->type->sizes[0], a->type->sizes[2], mf_gen_size(gen));
    mf_op *op = MF_GEN_OP(gen, kind, a, mf_tosa_typed(gen, element, shape));
    mf_tosa_add_zero_points(gen, op, &mf_tosa_matmul_quant, element, element);
    bool widens = mf_is_inexact(element) && MF_GEN_CHANCE(gen, "tosa.matmul.widens", 50);
    return mf_tosa_emit_as(
        gen, op,
        widens || element.format == MF_FORMAT_BF16 ? MF_F32 : mf_tosa_sum_element(element));
}

#define TYPES MF_TOSA_FLOAT_TYPES " i8 i16", true
#define COMMON_ATTRS                                                                               \
    {"stride", MF_AS_DIMS}, {"acc_type", MF_AS_TYPE, MF_OPTIONAL},                                 \
        {"local_bound", MF_AS_BOOL, MF_OPTIONAL}, MF_TOSA_QUANTIZATION
#define CONVOLUTION(name, variant_, attrs_, weight)                                                \
    {                                                                                              \
        MF_TOSA_OP(name, 3, MF_TOSA_NUMBERS, infer_convolution, compute_convolution),              \
            .traits = MF_VARIADIC, .variant = (variant_), .attrs = (attrs_),                       \
            MF_TOSA_MADE_BY(generate_convolution, weight, TYPES)                                   \
    }

static const mf_attr_spec forward[] = {COMMON_ATTRS,
                                       {"pad", MF_AS_DIMS},
                                       {"dilation", MF_AS_DIMS},
                                       {0}},
                          backward[] = {COMMON_ATTRS,
                                        {"out_pad", MF_AS_DIMS},
                                        {"out_shape", MF_AS_DIMS, MF_OPTIONAL},
                                        {0}};

const mf_op_def mf_tosa_product_ops[] = {
    CONVOLUTION("conv2d", PLAIN, forward, 6),
    CONVOLUTION("conv3d", VOLUME, forward, 2),
    CONVOLUTION("depthwise_conv2d", DEPTHWISE, forward, 6),
    CONVOLUTION("transpose_conv2d", TRANSPOSED, backward, 5),
    {MF_TOSA_OP("matmul", 2, MF_TOSA_NUMBERS, infer_matmul, compute_matmul), .traits = MF_VARIADIC,
     .attrs = MF_ATTRS(MF_TOSA_QUANTIZATION), MF_TOSA_MADE_BY(generate_matmul, 5, TYPES)},
    {MF_TOSA_OP("fully_connected", 3, MF_TOSA_NUMBERS, infer_fully_connected,
                compute_fully_connected),
     .attrs = MF_ATTRS(MF_TOSA_QUANTIZATION),
     MF_TOSA_MADE_BY(generate_fully_connected, 4, TYPES, .until = 20)},
    {0},
};
