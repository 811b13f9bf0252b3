/* Ops that combine many elements into one. Where a row has a formula, that names what combines. */
#include "dialect/stablehlo/reduction/sliding.h"
#include "dialect/tf/nn/convolution.h"
#include "lower/tf/lowering.h"

static void lower_reduction(mf_tf_lowering *at) {
    mf_hlo_give(at, mf_hlo_reduced(at, at->row->formula, mf_hlo_in(at, 0), mf_hlo_axes(at, 1, 0)));
}

static mf_value *number_like(mf_tf_lowering *at, const mf_value *like, double number) {
    return mf_hlo_filled(at, like->type->element, mf_hlo_shape(like),
                         mf_scalar_of(like->type->element, number));
}

static void lower_mean(mf_tf_lowering *at) {
    mf_value *x = mf_hlo_in(at, 0);
    mf_element element = x->type->element;
    mf_dims axes = mf_hlo_axes(at, 1, 0);
    mf_value *sum = mf_hlo_reduced(
        at, "add", mf_hlo_converted(at, x, mf_is_integer(element) ? MF_I64 : element), axes);
    mf_value *terms =
        number_like(at, sum, (double)mf_dims_product(mf_dims_select(mf_hlo_shape(x), axes)));
    mf_hlo_give(at, mf_hlo_converted(at, mf_hlo_binary(at, "divide", sum, terms), element));
}

/* The first place that holds the extreme. */
static void lower_extreme_place(mf_tf_lowering *at) {
    mf_value *x = mf_hlo_in(at, 0);
    mf_dims shape = mf_hlo_shape(x), axis = mf_hlo_axes(at, 1, 0);
    mf_value *extreme = mf_hlo_placed(at, mf_hlo_reduced(at, at->row->formula, x, axis),
                                      mf_dims_others(shape.count, axis), shape);
    mf_value *places =
        mf_hlo_counting(at, mf_result_type(at->op, 0)->element, shape, (int)axis.at[0]);
    mf_value *holds = mf_hlo_compared(at, "EQ", x, extreme),
             *last = number_like(at, places, (double)(shape.at[axis.at[0]] - 1));
    mf_hlo_give(at, mf_hlo_reduced(at, "minimum", mf_hlo_selected(at, holds, places, last), axis));
}

static mf_value *windowed(mf_tf_lowering *at, mf_value *x, const mf_sliding *sliding) {
    const char *combiner = at->row->formula;
    mf_op *op = MF_HLO(at, "reduce_window", x, mf_hlo_wanted(at), x,
                       mf_hlo_identity(at, combiner, x->type->element));
    mf_set_dims(op, "window_dimensions", sliding->sizes);
    mf_set_dims(op, "window_strides", sliding->strides);
    mf_hlo_set_padding(op, sliding->low, sliding->high);
    mf_hlo_combine_with(at, op, combiner);
    return mf_result(op, 0);
}

static void lower_scan(mf_tf_lowering *at) {
    mf_value *x = mf_hlo_in(at, 0);
    mf_dims ones = mf_dims_filled(x->type->rank, 1), none = mf_dims_filled(x->type->rank, 0);
    mf_sliding sliding = {ones, ones, none, none};
    int64_t axis = mf_hlo_axes(at, 1, 0).at[0], size = MF_MAX(x->type->sizes[axis], 1),
            skips = mf_int_of(at->op, "exclusive");
    bool backwards = mf_int_of(at->op, "reverse");
    sliding.sizes.at[axis] = size;
    (backwards ? &sliding.high : &sliding.low)->at[axis] = size - 1 + skips;
    (backwards ? &sliding.low : &sliding.high)->at[axis] = -skips;
    mf_hlo_give(at, windowed(at, x, &sliding));
}

/* In the image's own layout, with `other` for its batch and its channels. */
static mf_dims laid_out(const mf_image_window *window, mf_dims spatial, int64_t other) {
    return mf_dims_select(mf_dims_join(mf_dims_join(MF_DIMS(other), spatial), MF_DIMS(other)),
                          mf_dims_inverse(window->order));
}

static void lower_pool(mf_tf_lowering *at) {
    mf_value *x = mf_hlo_in(at, 0);
    mf_inference in = mf_hlo_inference(at);
    mf_image_window window;
    mf_dims sizes;
    mf_tf_spatial_attr(&in, "ksize", x->type->rank, &sizes);
    mf_tf_plan_window(&in, mf_hlo_shape(x), sizes, &window);
    mf_sliding sliding = {laid_out(&window, sizes, 1), laid_out(&window, window.sliding.strides, 1),
                          laid_out(&window, window.sliding.low, 0),
                          laid_out(&window, window.sliding.high, 0)};
    mf_value *pooled = windowed(at, x, &sliding);
    if (mf_streq(at->row->formula, "add"))
        pooled = mf_hlo_binary(at, "divide", pooled, windowed(at, number_like(at, x, 1), &sliding));
    mf_hlo_give(at, pooled);
}

static void lower_convolution(mf_tf_lowering *at) {
    mf_value *image = mf_hlo_in(at, 0);
    mf_inference in = mf_hlo_inference(at);
    mf_dims shape = mf_hlo_shape(mf_hlo_in(at, 1));
    int last = shape.count - 1;
    if (mf_is_named(at->op, "tf.DepthwiseConv2dNative"))
        shape = mf_dims_splice(shape, last - 1, 2, MF_DIMS(1, shape.at[last - 1] * shape.at[last]));
    mf_image_window window;
    mf_tf_plan_convolution(&in, mf_hlo_shape(image), shape, &window);
    mf_op *op = MF_HLO(at, "convolution", image, mf_hlo_wanted(at), image,
                       mf_hlo_reshaped(at, mf_hlo_in(at, 1), shape));
    mf_dims batch = {-1, {0}}, channels = {-1, {window.order.at[last]}},
            spatial = mf_dims_part(window.order, 1, last);
    mf_hlo_set_record(op, "dimension_numbers",
                      (mf_dims[]){batch,
                                  channels,
                                  spatial,
                                  {-1, {last - 1}},
                                  {-1, {last}},
                                  mf_dims_range(last - 1),
                                  batch,
                                  channels,
                                  spatial},
                      9);
    mf_set_dims(op, "window_strides", window.sliding.strides);
    mf_set_dims(op, "rhs_dilation", window.sliding.window_dilations);
    mf_hlo_set_padding(op, window.sliding.low, window.sliding.high);
    mf_set_int(op, "feature_group_count", mf_channels(&window) / shape.at[last - 1]);
    mf_set_int(op, "batch_group_count", 1);
    mf_hlo_give(at, mf_result(op, 0));
}

static void lower_product(mf_tf_lowering *at) {
    mf_dims shape = mf_hlo_wanted(at), batch = mf_dims_range(shape.count - 2),
            fields[4] = {batch, batch};
    mf_value *sides[2];
    for (int side = 0; side < 2; side++) {
        mf_value *x = mf_hlo_converted(at, mf_hlo_in(at, side), mf_result_type(at->op, 0)->element);
        int rank = x->type->rank;
        sides[side] = mf_hlo_spread(
            at, x,
            mf_dims_splice(shape, batch.count, 2, mf_dims_part(mf_hlo_shape(x), rank - 2, rank)));
        fields[2 + side] =
            MF_DIMS(batch.count + (side == mf_int_of(at->op, at->op->def->attrs[side].name)));
    }
    mf_op *op = MF_HLO(at, "dot_general", sides[0], shape, sides[0], sides[1]);
    mf_hlo_set_record(op, "dot_dimension_numbers", fields, 4);
    mf_hlo_give(at, mf_result(op, 0));
}

static void lower_sum(mf_tf_lowering *at) {
    mf_value *total = mf_hlo_in(at, 0);
    for (int i = 1; i < at->op->operands.count; i++)
        total = mf_hlo_binary(at, "add", total, mf_hlo_in(at, i));
    mf_hlo_give(at, total);
}

static void lower_bias(mf_tf_lowering *at) {
    mf_value *x = mf_hlo_in(at, 0);
    mf_dims channels = MF_DIMS(mf_tf_channel_axis(at->op, x->type->rank));
    mf_hlo_give(at,
                at->op->operands.count > 1
                    ? mf_hlo_binary(at, "add", x,
                                    mf_hlo_placed(at, mf_hlo_in(at, 1), channels, mf_hlo_shape(x)))
                    : mf_hlo_reduced(at, "add", x, mf_dims_others(x->type->rank, channels)));
}

const mf_tf_lowering_row mf_tf_contraction_rows[] = {
    {"Sum", lower_reduction, "add"},
    {"Prod", lower_reduction, "multiply"},
    {"Max", lower_reduction, "maximum"},
    {"Min", lower_reduction, "minimum"},
    {"All", lower_reduction, "and"},
    {"Any", lower_reduction, "or"},
    {"Mean", lower_mean},
    {"ArgMax", lower_extreme_place, "maximum"},
    {"ArgMin", lower_extreme_place, "minimum"},
    {"Cumsum", lower_scan, "add"},
    {"Cumprod", lower_scan, "multiply"},
    {"MaxPool MaxPool3D", lower_pool, "maximum"},
    {"AvgPool AvgPool3D", lower_pool, "add"},
    {"Conv2D Conv3D DepthwiseConv2dNative", lower_convolution},
    {"MatMul BatchMatMul BatchMatMulV2 BatchMatMulV3", lower_product},
    {"AddN", lower_sum},
    {"BiasAdd BiasAddGrad", lower_bias},
    {0},
};
