/* Convolutions. */
#include "compute/convolution.h"

#include "compute/product.h"
#include "dialect/onnx/nn/nn.h"

static mf_status read_filter(mf_inference *in, mf_dims image, mf_dims filter, mf_dims *sizes) {
    MF_REQUIRE(in, image.count >= 3 && filter.count == image.count,
               "needs an image and a filter of one rank, 3 or more");
    int64_t groups = mf_int_of(in->op, "group");
    *sizes = mf_dims_part(filter, 2, filter.count);
    MF_REQUIRE(in,
               !mf_attr_of(in->op, "kernel_shape") ||
                   mf_shapes_compatible(mf_dims_of(in->op, "kernel_shape"), *sizes),
               "has a kernel_shape that is not its filter's");
    MF_REQUIRE(in,
               groups > 0 && groups <= INT32_MAX &&
                   (filter.at[0] == MF_DYNAMIC || filter.at[0] % groups == 0),
               "cannot share the filter %s among %lld groups", mf_dims_text(filter).text,
               (long long)groups);
    return MF_OK;
}

static mf_status plan(mf_inference *in, mf_dims image, mf_dims filter, mf_image_window *window) {
    mf_dims sizes;
    MF_TRY(read_filter(in, image, filter, &sizes));
    MF_REQUIRE(in,
               mf_sizes_compatible(image.at[1],
                                   mf_dynamic_multiply(filter.at[1], mf_int_of(in->op, "group"))),
               "cannot apply the filter %s to the image %s", mf_dims_text(filter).text,
               mf_dims_text(image).text);
    return mf_onnx_plan_window(in, image, sizes, window);
}

mf_status mf_onnx_convolution_shape(mf_inference *in, mf_dims image, mf_dims filter,
                                    mf_dims *shape) {
    mf_image_window window;
    MF_TRY(plan(in, image, filter, &window));
    *shape = mf_window_result(&window, filter.at[0]);
    return MF_OK;
}

static bool is_finite(mf_term x) {
    for (int64_t i = 0; mf_is_inexact(x->element) && i < x->count; i++)
        if (!isfinite(mf_get(x, i).f))
            return false;
    return true;
}

static mf_status slide(mf_step *s, const mf_image_window *window, int64_t groups, mf_term image,
                       mf_term filter, mf_term bias, mf_term *result) {
    int rank = image->shape.count;
    mf_convolution convolution = {
        window->order,   mf_dims_join(mf_dims_others(rank, MF_DIMS(0)), MF_DIMS(0)),
        window->sliding, mf_dims_filled(rank - 2, 0),
        groups,          1};
    MF_TRY(mf_spend(s->frame, s->op,
                    mf_size_multiply(mf_dims_product(mf_window_result(window, 1)), filter->count)));
    mf_term sums =
        mf_cut_off(s, mf_keep(s, mf_convolve(s->numerics, &convolution, mf_factor(s, image),
                                             mf_factor(s, filter))));
    if (s->numerics->latitude != MF_NOMINAL && !is_finite(filter))
        sums = mf_opened(s, sums, "ONNX does not say whether padding times infinity is NaN");
    *result = mf_as_image(s, window, bias ? plus(s, sums, bias) : sums, filter->shape.at[0]);
    return MF_OK;
}

mf_status mf_onnx_convolve(mf_step *s, mf_term image, mf_term filter, mf_term bias,
                           mf_term *result) {
    mf_inference in = mf_recheck(s);
    mf_image_window window;
    MF_TRY(plan(&in, image->shape, filter->shape, &window));
    return slide(s, &window, mf_int_of(s->op, "group"), image, filter, bias, result);
}

static mf_status infer_forward(mf_inference *in) {
    mf_dims shape;
    MF_TRY(mf_onnx_convolution_shape(in, mf_in_shape(in, 0), mf_in_shape(in, 1), &shape));
    MF_TRY(mf_onnx_require_shape(in, 2, MF_DIMS(shape.at[1])));
    return mf_onnx_give(in, shape);
}

static mf_status compute_forward(mf_step *s) {
    mf_term result;
    MF_TRY(mf_onnx_convolve(s, mf_arg(s, 0), mf_arg(s, 1), mf_onnx_optional(s, 2), &result));
    return mf_out(s, result);
}

mf_dims mf_onnx_choose_filter(mf_gen *gen, mf_op *op, mf_dims image) {
    int64_t channels = image.at[1], groups = 1;
    if (channels && MF_GEN_CHANCE(gen, "onnx.conv.grouped", 35))
        groups = channels % 2 || mf_choose(gen->choices, 2) ? channels : 2;
    if (groups > 1)
        mf_onnx_with_int(op, "group", groups);
    int64_t written =
        groups * mf_gen_between(gen, 1, groups > 1 ? 2 : MF_MIN(gen->config.largest_size - 1, 17));
    return mf_dims_join(MF_DIMS(written, channels / groups), mf_onnx_window_sizes(gen, image));
}

/* As a convolution over the image with gaps between its pixels. */
static mf_status plan_transposed(mf_inference *in, mf_image_window *window) {
    mf_dims image = mf_in_shape(in, 0), filter = mf_in_shape(in, 1), sizes, extra;
    mf_dims wanted = mf_dims_of(in->op, "output_shape");
    mf_sliding *sliding = &window->sliding;
    MF_TRY(read_filter(in, image, filter, &sizes));
    MF_TRY(mf_onnx_begin_window(in, image, sizes, window));
    MF_TRY(mf_onnx_window_list(in, "output_padding", sizes.count, 0, &extra));
    MF_REQUIRE(in, mf_sizes_compatible(image.at[1], filter.at[0]),
               "needs a filter for each channel");
    MF_REQUIRE(in, !wanted.count || wanted.count >= sizes.count, "has too short an output_shape");
    int padding = mf_onnx_choice(in->op, "auto_pad", MF_ONNX_AUTO_PADS);
    MF_EACH (d, sizes) {
        int64_t size = image.at[d + 2], stride = sliding->strides.at[d];
        int64_t *low = &sliding->low.at[d], *high = &sliding->high.at[d];
        if (size == MF_DYNAMIC || sizes.at[d] == MF_DYNAMIC)
            continue;
        int64_t margin = (sizes.at[d] - 1) * sliding->window_dilations.at[d];
        MF_REQUIRE(in, size > 0 && size <= INT32_MAX && margin <= INT32_MAX,
                   "cannot spread out the image %s", mf_dims_text(image).text);
        int64_t whole = (size - 1) * stride + margin + 1 + extra.at[d];
        if (wanted.count || padding >= MF_ONNX_SAME_UPPER) {
            int64_t count = wanted.count ? mf_saturate(wanted.at[wanted.count - sizes.count + d])
                                         : size * stride;
            *low = MF_MAX(whole - count + (padding != MF_ONNX_SAME_UPPER), 0) / 2;
            *high = whole - count - *low;
        }
        window->counts.at[d] = whole - *low - *high;
        MF_REQUIRE(in, window->counts.at[d] > 0, "would have no pixels left");
        *low = margin - *low;
        *high = margin - *high + extra.at[d];
    }
    sliding->base_dilations = sliding->strides;
    sliding->strides = mf_dims_filled(sizes.count, 1);
    MF_REQUIRE_ROOM(in, filter.count + 1);
    return MF_OK;
}

static mf_status infer_transposed(mf_inference *in) {
    mf_image_window window;
    MF_TRY(plan_transposed(in, &window));
    int64_t channels = mf_dynamic_multiply(mf_in(in, 1)->sizes[1], mf_int_of(in->op, "group"));
    MF_TRY(mf_onnx_require_shape(in, 2, MF_DIMS(channels)));
    return mf_onnx_give(in, mf_window_result(&window, channels));
}

static mf_status compute_transposed(mf_step *s) {
    mf_inference in = mf_recheck(s);
    mf_image_window window;
    MF_TRY(plan_transposed(&in, &window));
    mf_term filter = mf_arg(s, 1), result;
    mf_dims shape = filter->shape;
    int64_t groups = mf_int_of(s->op, "group"), read = shape.at[0] / groups;
    filter = mf_keep(s, mf_reverse(filter, mf_dims_others(shape.count, MF_DIMS(0, 1))));
    filter = reshaped(s, filter,
                      MF_DIMS(groups, read, shape.at[1], mf_dims_product(window.sliding.sizes)));
    filter = reshaped(s, transposed(s, filter, MF_DIMS(0, 2, 1, 3)),
                      mf_dims_splice(shape, 0, 2, MF_DIMS(groups * shape.at[1], read)));
    MF_TRY(slide(s, &window, groups, mf_arg(s, 0), filter, mf_onnx_optional(s, 2), &result));
    return mf_out(s, result);
}

static bool generate_convolution(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_onnx_pick_image(gen, MF_FLOATS);
    mf_op *op = MF_GEN_OP(gen, kind, x);
    mf_dims filter = mf_onnx_choose_filter(gen, op, mf_onnx_shape(x));
    int64_t written = filter.at[0];
    mf_onnx_choose_window(gen, op, mf_dims_part(filter, 2, filter.count), true);
    if (kind->def->infer == infer_transposed) {
        filter = mf_dims_splice(filter, 0, 2,
                                MF_DIMS(x->type->sizes[1], written / mf_int_of(op, "group")));
        mf_dims extra = mf_dims_of(op, "strides");
        MF_EACH (d, extra)
            extra.at[d] = mf_gen_between(gen, 0, extra.at[d] - 1);
        /* ONNX and its own inference disagree on the size that auto_pad gives here. */
        mf_remove_attr(op, "auto_pad");
        if (extra.count)
            mf_set_dims(op, "output_padding", extra);
    }
    if (MF_GEN_CHANCE(gen, "onnx.conv.implied_kernel", 30))
        mf_remove_attr(op, "kernel_shape");
    mf_add_operand(op, mf_onnx_weights(gen, x, filter));
    if (MF_GEN_CHANCE(gen, "onnx.bias", 60))
        mf_add_operand(op, mf_onnx_weights(gen, x, MF_DIMS(written)));
    return mf_dims_product(mf_onnx_shape(x)) && mf_onnx_emit(gen, op);
}

static mf_status plan_columns(mf_inference *in, mf_image_window *window) {
    mf_dims sizes, block, columns = mf_in_shape(in, 0);
    MF_REQUIRE_RANK(in, 0, 3, 3);
    MF_TRY(mf_read_ints(in, 1, 1, &sizes));
    MF_TRY(mf_read_ints(in, 2, 1, &block));
    window->order.count = sizes.count < 0 ? -1 : sizes.count + 2;
    window->image.count = -1;
    if (!mf_are_known(sizes) || !mf_are_known(block) || !mf_are_known(columns))
        return MF_OK;
    int64_t taps = mf_dims_product(block);
    MF_REQUIRE_ROOM(in, sizes.count + 2);
    MF_REQUIRE(in, taps > 0 && columns.at[1] % taps == 0,
               "cannot share its rows among whole blocks");
    MF_TRY(mf_onnx_plan_window(
        in, mf_dims_join(MF_DIMS(columns.at[0], columns.at[1] / taps), sizes), block, window));
    MF_REQUIRE(in, mf_dims_product(window->counts) == columns.at[2],
               "needs a column for each block");
    return MF_OK;
}

static mf_status infer_columns(mf_inference *in) {
    mf_image_window window;
    MF_TRY(plan_columns(in, &window));
    return window.image.count < 0
               ? mf_onnx_give_rank(in, window.order.count)
               : mf_onnx_give(in, mf_dims_select(window.image, mf_dims_inverse(window.order)));
}

static mf_status compute_columns(mf_step *s) {
    mf_inference in = mf_recheck(s);
    mf_term x = mf_arg(s, 0);
    mf_image_window window;
    mf_tensor *places;
    MF_TRY(plan_columns(&in, &window));
    MF_TRY(mf_window_places(s, &window, &places));
    x = reshaped(
        s, x, MF_DIMS(x->shape.at[0], mf_channels(&window), places->shape.at[1], x->shape.at[2]));
    return mf_out(s, mf_put(s, &mf_kernel_add, zeros(s, x->element, mf_out_shape(s, 0)), places,
                            transposed(s, x, MF_DIMS(0, 3, 2, 1))));
}

#define CAUSAL_ACTIVATIONS MF_WORDS("none", "silu", "swish")

static mf_status infer_causal(mf_inference *in) {
    MF_REQUIRE_RANK(in, 0, 3, 3);
    MF_ONNX_REQUIRE_CHOICE(in, "activation", CAUSAL_ACTIVATIONS);
    mf_dims shape = mf_in_shape(in, 0);
    MF_TRY(mf_onnx_require_shape(in, 1, MF_DIMS(shape.at[1], 1, MF_DYNAMIC)));
    int64_t size = mf_in(in, 1)->sizes[2], dilation = mf_int_of(in->op, "dilation");
    MF_REQUIRE(in, size && dilation > 0, "needs a kernel and a dilation of 1 or more");
    mf_dims state =
        MF_DIMS(shape.at[0], shape.at[1], mf_dynamic_multiply(mf_dynamic_add(size, -1), dilation));
    MF_TRY(mf_onnx_require_shape(in, 2, MF_DIMS(shape.at[1])));
    MF_TRY(mf_onnx_require_shape(in, 3, state));
    MF_TRY(mf_onnx_give(in, shape));
    return mf_onnx_give(in, state);
}

static mf_status compute_causal(mf_step *s) {
    mf_term x = mf_arg(s, 0), filter = mf_arg(s, 1), past = mf_onnx_optional(s, 3), y = x;
    mf_dims state = mf_out_shape(s, 1), one = MF_DIMS(1), none = MF_DIMS(0);
    mf_term whole = mf_onnx_joined(s, past ? past : zeros(s, x->element, state), x, 2);
    mf_image_window window = {
        MF_DIMS(0, 2, 1),
        mf_dims_select(whole->shape, MF_DIMS(0, 2, 1)),
        {MF_DIMS(filter->shape.at[2]), one, none, none, one, MF_DIMS(mf_int_of(s->op, "dilation"))},
        MF_DIMS(x->shape.at[2])};
    if (x->count)
        MF_TRY(slide(s, &window, x->shape.at[1], whole, filter, mf_onnx_optional(s, 2), &y));
    mf_out(s, mf_onnx_choice(s->op, "activation", CAUSAL_ACTIVATIONS) ? mf_onnx_swish(s, y, 1) : y);
    return mf_out(s, mf_onnx_part(s, whole, 2, x->shape.at[2], state.at[2]));
}

const mf_op_def mf_onnx_convolution_ops[] = {
    {MF_ONNX_OP("Conv", 2, 1, MF_VARIADIC, "T T T > T", infer_forward, compute_forward, MF_FLOATS),
     .attrs = MF_ATTRS(MF_ONNX_CONV_ATTRS), MF_ONNX_MADE_BY(generate_convolution, 10)},
    {MF_ONNX_OP("ConvTranspose", 2, 1, MF_VARIADIC, "T T T > T", infer_transposed,
                compute_transposed, MF_FLOATS),
     .attrs =
         MF_ATTRS(MF_ONNX_CONV_ATTRS, MF_ONNX_INTS("output_padding"), MF_ONNX_INTS("output_shape")),
     MF_ONNX_MADE_BY(generate_convolution, 3)},
    {MF_ONNX_OP("CausalConvWithState", 2, 2, MF_VARIADIC, "T T T T > T T", infer_causal,
                compute_causal, MF_FLOATS),
     .attrs = MF_ATTRS(MF_ONNX_TEXT("activation"), MF_ONNX_INT("dilation", 1)), MF_ONNX_SINCE(27)},
    {MF_ONNX_OP("Col2Im", 3, 1, 0, "T =i64 =i64 > T", infer_columns, compute_columns, MF_REALS),
     .shape_operands = 6,
     .attrs = MF_ATTRS(MF_ONNX_INTS("dilations"), MF_ONNX_INTS("pads"), MF_ONNX_INTS("strides")),
     MF_ONNX_SINCE(18)},
    {0},
};
