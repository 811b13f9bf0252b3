/* The ops that only tfl has: whole layers, which the converter fuses from several of tf's. */
#include "compute/activation.h"
#include "compute/normalization.h"
#include "dialect/tf/array/indexing.h"
#include "dialect/tf/nn/convolution.h"
#include "dialect/tfl/tfl.h"

static mf_term relu_0_to_1(mf_step *s, mf_term x, mf_term unused) {
    return clamped(s, x, 0, 1);
}

static mf_term relu_n1_to_1(mf_step *s, mf_term x, mf_term unused) {
    return clamped(s, x, -1, 1);
}

static mf_term gelu(mf_step *s, mf_term x, mf_term unused) {
    return mf_gelu(s, x, mf_int_of(s->op, "approximate"));
}

static mf_term softmax(mf_step *s, mf_term logits, mf_term unused) {
    return mf_softmax(s, scaled(s, logits, mf_float_of(s->op, "beta", 1)), logits->shape.count - 1);
}

static mf_term normalised(mf_step *s, mf_term x, mf_term unused) {
    mf_term squares = mf_reduced(s, &mf_kernel_add, times(s, x, x), MF_DIMS(x->shape.count - 1));
    return over(s, x, larger(s, apply(s, &mf_kernel_sqrt, squares), number(s, x, 1e-6)));
}

/* Each channel is divided by a power of the sum of the squares within a radius of it. */
static mf_term locally_normalised(mf_step *s, mf_term x, mf_term unused) {
    int last = x->shape.count - 1;
    int64_t channels = x->shape.at[last], radius = mf_int_of(s->op, "radius");
    mf_term squares = times(s, x, x), sums = squares, zero = zeros(s, x->element, MF_SCALAR_SHAPE);
    mf_dims none = mf_dims_filled(last + 1, 0), shift = none;
    for (int64_t distance = 1; distance <= MF_MIN(radius, channels - 1); distance++) {
        for (int sign = -1; sign <= 1; sign += 2) {
            shift.at[last] = sign * distance;
            sums = plus(s, sums, mf_keep(s, mf_pad(squares, zero, shift, none, x->shape)));
        }
    }
    mf_term base =
        shifted(s, scaled(s, sums, mf_float_of(s->op, "alpha", 1)), mf_float_of(s->op, "bias", 1));
    return times(
        s, x, mf_applied(s, &mf_kernel_power, base, number(s, x, -mf_float_of(s->op, "beta", 1))));
}

/* Its bias may be `none`. Weights of another type than the input are quantised. */
static mf_status give_biased(mf_step *s, mf_term sums, int operand) {
    mf_term bias = mf_arg(s, operand);
    if (mf_is_tuple(bias))
        return mf_out(s, sums);
    if (!mf_same_element(bias->element, sums->element))
        return mf_unsupported(s, "a bias of another type");
    MF_CHECK(s, bias->count == sums->shape.at[sums->shape.count - 1],
             "needs one bias for each channel");
    return mf_out(s, plus(s, sums, flat(s, bias)));
}

static mf_status require_unquantised(mf_step *s, mf_term x, mf_term weights) {
    return mf_same_element(x->element, weights->element) &&
                   mf_same_element(x->element, mf_result_type(s->op, 0)->element)
               ? MF_OK
               : mf_unsupported(s, "weights or a result of another type");
}

static mf_status infer_dense(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0), weights = mf_in_shape(in, 1);
    MF_REQUIRE(in, shape.count > 0 && weights.count == 2, "needs a matrix of weights");
    int64_t count = mf_element_count(shape), depth = weights.at[1];
    bool keeps = mf_int_of(in->op, "keep_num_dims"),
         known = count != MF_DYNAMIC && depth != MF_DYNAMIC;
    MF_REQUIRE(in,
               keeps ? mf_sizes_compatible(shape.at[shape.count - 1], depth)
                     : !known || (depth && count % depth == 0),
               "cannot take rows of %lld from its input", (long long)depth);
    shape = keeps ? shape : MF_DIMS(known ? count / depth : MF_DYNAMIC, 0);
    shape.at[shape.count - 1] = weights.at[0];
    return mf_give_port(in, shape);
}

static mf_status compute_dense(mf_step *s) {
    mf_term x = mf_arg(s, 0), weights = mf_arg(s, 1), sums;
    mf_dims shape = mf_out_shape(s, 0);
    MF_TRY(require_unquantised(s, x, weights));
    if (mf_starts_with(mf_text_of(s->op, "weights_format"), "SHUFFLED"))
        return mf_unsupported(s, "shuffled weights");
    x = reshaped(
        s, x,
        MF_DIMS(mf_dims_product(mf_dims_part(shape, 0, shape.count - 1)), weights->shape.at[1]));
    MF_TRY(mf_summed_products(s, &(mf_dot_dims){.contracting = {MF_DIMS(1), MF_DIMS(1)}}, x,
                              weights, &sums));
    return give_biased(s, reshaped(s, sums, shape), 2);
}

/* Where each dimension of a filter of tf's lies in the op's own. */
static mf_dims filter_order(const mf_op *op) {
    return mf_streq(op->def->name, "conv_2d")   ? MF_DIMS(1, 2, 3, 0)
           : mf_streq(op->def->name, "conv_3d") ? mf_dims_range(5)
                                                : MF_DIMS(1, 2, 0, 3);
}

static mf_status infer_convolution(mf_inference *in) {
    mf_dims order = filter_order(in->op);
    mf_image_window window;
    MF_REQUIRE_RANK(in, 1, order.count, order.count);
    mf_dims filter = mf_dims_select(mf_in_shape(in, 1), order);
    MF_TRY(mf_tf_plan_convolution(in, mf_in_shape(in, 0), filter, &window));
    return mf_give_port(in, mf_window_result(&window, filter.at[filter.count - 1]));
}

static mf_status compute_convolution(mf_step *s) {
    mf_term sums;
    MF_TRY(require_unquantised(s, mf_arg(s, 0), mf_arg(s, 1)));
    MF_TRY(
        mf_tf_convolve(s, mf_arg(s, 0), transposed(s, mf_arg(s, 1), filter_order(s->op)), &sums));
    return give_biased(s, sums, 2);
}

static mf_status infer_transposed(mf_inference *in) {
    MF_REQUIRE_RANK(in, 1, 4, 4);
    return mf_tf_infer_sized(in);
}

static mf_status compute_transposed(mf_step *s) {
    mf_term sums, filter = transposed(s, mf_arg(s, 1), filter_order(s->op));
    MF_TRY(require_unquantised(s, mf_arg(s, 2), filter));
    MF_TRY(mf_tf_convolve_back(s, mf_out_shape(s, 0), filter, mf_arg(s, 2), &sums));
    return give_biased(s, sums, 3);
}

static mf_status infer_lookup(mf_inference *in) {
    mf_dims shape;
    MF_TRY(mf_tf_gathered_shape(in, mf_in_shape(in, 1), mf_in_shape(in, 0), &(int64_t){0},
                                &(int64_t){0}, &shape));
    return mf_give_port(in, shape);
}

static mf_status compute_lookup(mf_step *s) {
    mf_tensor *places;
    MF_TRY(require_unquantised(s, mf_arg(s, 1), mf_arg(s, 1)));
    MF_TRY(mf_tf_axis_places(s, mf_arg(s, 1)->shape, 0, 0, 0, &places));
    return mf_out(s, mf_taken(s, mf_arg(s, 1), places));
}

/* Starts are clamped so that the update lies inside the operand. */
static mf_status compute_update_slice(mf_step *s) {
    mf_term x = mf_arg(s, 0), update = mf_arg(s, 1);
    MF_TRY(mf_require_exact_ints(s, 2));
    MF_CHECK(s, update->shape.count == x->shape.count && mf_arg(s, 2)->count == x->shape.count,
             "needs an update and starts of its operand's rank");
    mf_dims starts = mf_tensor_dims(mf_arg(s, 2));
    MF_EACH (d, starts) {
        MF_CHECK(s, update->shape.at[d] <= x->shape.at[d], "has an update that is too large");
        starts.at[d] = MF_CLAMP(starts.at[d], 0, x->shape.at[d] - update->shape.at[d]);
    }
    mf_tensor *result = mf_tensor_copy(x);
    mf_update_slice(result, update, starts);
    return mf_out_new(s, result);
}

#define FORMULA(name, infer, formula_)                                                             \
    MF_TF_OP(name, 1, 1, "T > :T", infer, mf_compute_formula, MF_FLOATS, .formula = (formula_))
#define WINDOW_ATTRS                                                                               \
    {"padding", MF_AS_DEFINED, MF_REQUIRED, &mf_tf_padding}, {"stride_h", MF_AS_I32}, {            \
        "stride_w", MF_AS_I32                                                                      \
    }
#define DILATIONS MF_TFL_NUMBER("dilation_h_factor", 1), MF_TFL_NUMBER("dilation_w_factor", 1)
#define CONVOLUTION(name, rank)                                                                    \
    MF_TF_OP(name, 3, 1, "T W _ > :U", infer_convolution, compute_convolution, MF_REALS,           \
             .variant = (rank))

const mf_op_def mf_tfl_layer_ops[] = {
    {FORMULA("relu_0_to_1", mf_tf_infer_like_first, relu_0_to_1), .traits = MF_ELEMENTWISE,
     MF_TFL_MADE(unary, 1)},
    {FORMULA("relu_n1_to_1", mf_tf_infer_like_first, relu_n1_to_1), .traits = MF_ELEMENTWISE,
     MF_TFL_MADE(unary, 1)},
    {FORMULA("hard_swish", mf_tf_infer_like_first, mf_hard_swish), .traits = MF_ELEMENTWISE,
     MF_TFL_MADE(unary, 3)},
    {FORMULA("gelu", mf_tf_infer_like_first, gelu),
     .attrs = MF_ATTRS(MF_TF_FLAG("approximate", false)), MF_TFL_MADE(unary, 2)},
    {FORMULA("softmax", mf_tf_infer_lines, softmax),
     .attrs = MF_ATTRS({"beta", MF_AS_FLOAT, MF_OPTIONAL}), MF_TFL_MADE(unary, 5)},
    {FORMULA("l2_normalization", mf_tf_infer_lines, normalised), .attrs = MF_ATTRS(MF_TFL_FUSED),
     MF_TFL_MADE(unary, 2)},
    {FORMULA("local_response_normalization", mf_tf_infer_lines, locally_normalised),
     .attrs = MF_ATTRS({"radius", MF_AS_I32}, {"bias", MF_AS_FLOAT}, {"alpha", MF_AS_FLOAT},
                       {"beta", MF_AS_FLOAT}),
     MF_TFL_MADE(unary, 1)},
    {MF_TF_OP("prelu", 2, 1, "T T > :T", mf_tf_infer_broadcast, mf_compute_formula, MF_FLOATS,
              .formula = mf_prelu),
     MF_TFL_MADE(binary, 3)},
    {MF_TF_OP("fully_connected", 3, MF_MANY, "T W _ > :U", infer_dense, compute_dense, MF_REALS),
     .attrs = MF_ATTRS(MF_TFL_FUSED, MF_TF_FLAG("keep_num_dims", false)), MF_TFL_MADE(dense, 18)},
    {CONVOLUTION("conv_2d", 4), .attrs = MF_ATTRS(WINDOW_ATTRS, DILATIONS, MF_TFL_FUSED),
     MF_TFL_MADE(convolution, 20)},
    {CONVOLUTION("depthwise_conv_2d", 4),
     .attrs = MF_ATTRS(WINDOW_ATTRS, DILATIONS, MF_TFL_FUSED, MF_TFL_NUMBER("depth_multiplier", 1)),
     MF_TFL_MADE(convolution, 12)},
    {CONVOLUTION("conv_3d", 5),
     .attrs = MF_ATTRS(WINDOW_ATTRS, DILATIONS, MF_TFL_FUSED, {"stride_d", MF_AS_I32},
                       MF_TFL_NUMBER("dilation_d_factor", 1))},
    {MF_TF_OP("transpose_conv", 4, 1, "=i32 W T _ > :U", infer_transposed, compute_transposed,
              MF_REALS, .variant = 4),
     .shape_operands = 1,
     .attrs = MF_ATTRS(WINDOW_ATTRS, {"fused_activation_function", MF_AS_DEFINED, MF_OPTIONAL,
                                      &mf_tfl_activation}),
     MF_TFL_MADE(transposed, 6)},
    {MF_TF_OP("embedding_lookup", 2, 1, "I T > :U", infer_lookup, compute_lookup),
     .traits = MF_MAY_BE_UNDEFINED},
    {MF_TF_OP("dynamic_update_slice", 3, 1, "T T I > :T", mf_tf_infer_like_first,
              compute_update_slice)},
    {0},
};
