/* Convolutions and their gradients. */
#include "dialect/tf/nn/convolution.h"

#include "compute/convolution.h"
#include "dialect/tf/generate.h"

/* A row's variant is its rank, and these. */
enum { RANK = 7, DEPTHWISE = 8 };

/* A depthwise filter is one with a group for each channel. */
static mf_dims grouped(const mf_op *op, mf_dims filter) {
    int last = filter.count - 1;
    if (!(op->def->variant & DEPTHWISE) || last < 1)
        return filter;
    return mf_dims_splice(filter, last - 1, 2,
                          MF_DIMS(1, mf_dynamic_multiply(filter.at[last - 1], filter.at[last])));
}

mf_status mf_tf_plan_convolution(mf_inference *in, mf_dims image, mf_dims filter,
                                 mf_image_window *window) {
    int rank = in->op->def->variant & RANK;
    MF_REQUIRE(in, image.count == rank && filter.count == rank,
               "needs an image and a filter of rank %d", rank);
    MF_TRY(mf_tf_plan_window(in, image, mf_dims_part(filter, 0, rank - 2), window));
    int64_t channels = mf_channels(window), read = filter.at[rank - 2],
            written = filter.at[rank - 1];
    MF_REQUIRE(in,
               channels == MF_DYNAMIC || read == MF_DYNAMIC ||
                   (read > 0 && channels > 0 && channels % read == 0 &&
                    (written == MF_DYNAMIC || written % (channels / read) == 0)),
               "cannot share %lld channels among the groups of the filter %s", (long long)channels,
               mf_dims_text(filter).text);
    return MF_OK;
}

static mf_status plan(mf_inference *in, mf_dims image, mf_dims filter, mf_image_window *window,
                      mf_dims *result) {
    mf_dims groups = grouped(in->op, filter);
    MF_TRY(mf_tf_plan_convolution(in, image, groups, window));
    MF_REQUIRE(in,
               !(in->op->def->variant & DEPTHWISE) ||
                   mf_sizes_compatible(filter.at[filter.count - 2], mf_channels(window)),
               "needs a filter for each channel");
    *result = mf_window_result(window, groups.at[groups.count - 1]);
    return MF_OK;
}

/* What misfold cannot evaluate may still be valid. */
static mf_status unless_unsupported(mf_inference *in, mf_status status) {
    return status == MF_UNSUPPORTED ? mf_infer_declared(in) : status;
}

static mf_status infer_forward(mf_inference *in) {
    mf_image_window window;
    mf_dims result;
    mf_status status = plan(in, mf_in_shape(in, 0), mf_in_shape(in, 1), &window, &result);
    return status == MF_OK ? mf_give_port(in, result) : unless_unsupported(in, status);
}

/* Padding may be multiplied or skipped, which differ for what is not finite. */
static mf_term unless_special(mf_step *s, mf_term factor, mf_term result) {
    if (factor->element.kind != MF_KIND_FLOAT)
        return result;
    mf_term finite = mf_reduced(s, &mf_kernel_and, apply(s, &mf_kernel_is_finite, factor),
                                mf_dims_range(factor->shape.count));
    return mf_open_where(s, apply(s, &mf_kernel_not, reshaped(s, finite, MF_SCALAR_SHAPE)), result,
                         "TensorFlow does not say whether padding times infinity is NaN");
}

/* A filter's channels read, its spatial dimensions and its channels written. */
static mf_dims filter_order(int rank) {
    return mf_dims_join(mf_dims_join(MF_DIMS(rank - 2), mf_dims_range(rank - 2)),
                        MF_DIMS(rank - 1));
}

mf_status mf_tf_convolve(mf_step *s, mf_term image, mf_term filter, mf_term *result) {
    mf_image_window window;
    mf_inference in = mf_recheck(s);
    MF_TRY(mf_tf_plan_convolution(&in, image->shape, filter->shape, &window));
    int last = image->shape.count - 1;
    int64_t written = filter->shape.at[last];
    mf_convolution convolution = {window.order,
                                  filter_order(last + 1),
                                  window.sliding,
                                  mf_dims_filled(last - 1, 0),
                                  mf_channels(&window) / filter->shape.at[last - 1],
                                  1};
    int64_t positions = mf_dims_product(mf_window_result(&window, 1));
    MF_TRY(mf_spend(s->frame, s->op, mf_size_multiply(positions, filter->count)));
    mf_term sums =
        mf_cut_off(s, mf_keep(s, mf_convolve(s->numerics, &convolution, mf_factor(s, image),
                                             mf_factor(s, filter))));
    *result = unless_special(s, filter, mf_as_image(s, &window, sums, written));
    return MF_OK;
}

static mf_term grouped_filter(mf_step *s) {
    return reshaped(s, mf_arg(s, 1), grouped(s->op, mf_arg(s, 1)->shape));
}

static mf_status compute_forward(mf_step *s) {
    mf_term result;
    MF_TRY(mf_tf_convolve(s, mf_arg(s, 0), grouped_filter(s), &result));
    return mf_out(s, result);
}

/* Its shape operand gives the shape of the image or of the filter, and that is its result. */
static mf_status infer_gradient(mf_inference *in) {
    int sized = in->op->def->shape_operands == 1 ? 0 : 1;
    mf_dims shapes[] = {mf_in_shape(in, 0), mf_in_shape(in, 1)}, result;
    mf_image_window window;
    MF_TRY(mf_read_ints(in, sized, 1, &shapes[sized]));
    if (!mf_are_known(shapes[sized]) || shapes[sized].count == 2)
        return mf_infer_declared(in);
    MF_TRY(mf_give_port(in, shapes[sized]));
    mf_status status = plan(in, shapes[0], shapes[1], &window, &result);
    MF_REQUIRE(in, status != MF_OK || mf_shapes_compatible(result, mf_in_shape(in, 2)),
               "needs a gradient of the shape %s", mf_dims_text(result).text);
    return status == MF_UNSUPPORTED ? MF_OK : status;
}

/* What both gradients start from: every window's elements, and the gradient, each by group. */
typedef struct {
    mf_image_window window;
    mf_term places;   /* [position, place in the window, group, channel read] */
    mf_term gradient; /* [position, group, channel written] */
    mf_dims filter;   /* [place in the window, channel read, group, channel written] */
} backward;

static mf_status begin_backward(mf_step *s, mf_dims image, mf_dims filter, mf_term gradient,
                                backward *work) {
    mf_inference in = mf_recheck(s);
    mf_tensor *places;
    MF_TRY(mf_tf_plan_convolution(&in, image, filter, &work->window));
    int64_t read = filter.at[filter.count - 2], groups = mf_channels(&work->window) / read,
            written = filter.at[filter.count - 1];
    MF_CHECK(s, mf_dims_equal(gradient->shape, mf_window_result(&work->window, written)),
             "has a gradient of the wrong shape");
    MF_TRY(mf_window_places(s, &work->window, &places));
    MF_TRY(mf_afford(s->frame, s->op, gradient->element, places->shape));
    int64_t positions = places->shape.at[0], size = places->shape.at[1];
    work->places = reshaped(s, places, MF_DIMS(positions, size, groups, read));
    work->gradient = reshaped(s, mf_by_position(s, &work->window, gradient),
                              MF_DIMS(positions, groups, written / groups));
    work->filter = MF_DIMS(size, read, groups, written / groups);
    return MF_OK;
}

/* A dimension order with its first and last exchanged. */
static mf_dims ends_swapped(mf_dims order) {
    int64_t first = order.at[0];
    order.at[0] = order.at[order.count - 1];
    order.at[order.count - 1] = first;
    return order;
}

/* Without groups, a gradient is itself a convolution, of these operands. `orders` has theirs and
 * then that of the result. */
static mf_term permit_fast(mf_step *s, const backward *work, mf_term input, mf_term kernel,
                           mf_term result, const mf_dims orders[3]) {
    if (work->filter.at[2] != 1 || !mf_may(s->numerics->latitude, MF_TRANSFORM_GROWTH))
        return result;
    mf_convolution convolution = {orders[0], orders[1], work->window.sliding, .feature_groups = 1,
                                  .batch_groups = 1};
    mf_tensor *sums = mf_permit_fast_convolution(s->numerics, &convolution, input, kernel,
                                                 mf_transpose(result, orders[2]));
    return transposed(s, mf_keep(s, sums), mf_dims_inverse(orders[2]));
}

mf_status mf_tf_convolve_back(mf_step *s, mf_dims image, mf_term filter, mf_term gradient,
                              mf_term *result) {
    backward work;
    mf_term shares;
    MF_TRY(begin_backward(s, image, filter->shape, gradient, &work));
    mf_dot_dims dims = {{MF_DIMS(1), MF_DIMS(2)}, {MF_DIMS(2), MF_DIMS(3)}};
    MF_TRY(mf_summed_products(s, &dims, work.gradient, reshaped(s, filter, work.filter), &shares));
    *result = unless_special(s, filter,
                             mf_put(s, &mf_kernel_add, zeros(s, filter->element, image),
                                    work.places, transposed(s, shares, MF_DIMS(1, 2, 0, 3))));
    mf_dims order = work.window.order;
    *result = permit_fast(s, &work, gradient, filter, *result,
                          (mf_dims[]){order, ends_swapped(filter_order(order.count)), order});
    return MF_OK;
}

static mf_status compute_image_gradient(mf_step *s) {
    mf_term result;
    MF_TRY(mf_tf_convolve_back(s, mf_out_shape(s, 0), grouped_filter(s), mf_arg(s, 2), &result));
    return mf_out(s, result);
}

static mf_status compute_filter_gradient(mf_step *s) {
    mf_term image = mf_arg(s, 0), sums;
    mf_dims shape = mf_out_shape(s, 0);
    backward work;
    MF_TRY(begin_backward(s, image->shape, grouped(s->op, shape), mf_arg(s, 2), &work));
    mf_dot_dims dims = {{MF_DIMS(2), MF_DIMS(1)}, {MF_DIMS(0), MF_DIMS(0)}};
    MF_TRY(mf_summed_products(s, &dims, mf_taken(s, image, work.places), work.gradient, &sums));
    sums = reshaped(s, transposed(s, sums, MF_DIMS(1, 2, 0, 3)), shape);
    mf_dims order = work.window.order;
    sums = permit_fast(s, &work, image, mf_arg(s, 2), sums,
                       (mf_dims[]){ends_swapped(order), order, filter_order(order.count)});
    return mf_out(s, unless_special(s, image, unless_special(s, work.gradient, sums)));
}

static bool generate_convolution(mf_gen *gen, const mf_op_kind *kind) {
    const mf_op_def *row = kind->def;
    int rank = row->variant & RANK;
    mf_value *image = mf_tf_pick(gen, kind, rank, rank);
    mf_dims shape = mf_value_shape(image), sizes = mf_tf_window_sizes(gen, shape), result;
    int64_t read = shape.at[rank - 1], written = mf_gen_between(gen, 1, 3);
    if (row->variant == 4 && row->compute == compute_forward && read % 2 == 0 &&
        MF_GEN_CHANCE(gen, "tf.grouped_conv", 15)) {
        read /= 2;
        written *= 2;
    }
    mf_dims filter = mf_dims_join(sizes, MF_DIMS(read, written));
    unsigned sized = kind->def->shape_operands;
    mf_op *op = MF_GEN_OP(gen, kind, sized == 1 ? mf_gen_ints(gen, MF_I32, shape) : image);
    mf_add_operand(op, sized == 2 ? mf_gen_ints(gen, MF_I32, filter)
                                  : mf_tf_shaped(gen, image, filter));
    mf_tf_choose_window(gen, op, sizes);
    mf_image_window window;
    if (plan(&(mf_inference){.op = op, .error = &gen->error}, shape, filter, &window, &result) !=
        MF_OK)
        return false;
    if (sized)
        mf_add_operand(op, mf_tf_shaped(gen, image, result));
    return mf_tf_emit(gen, op);
}

#define WINDOW_ATTRS                                                                               \
    {"strides", MF_AS_DIMS}, {"dilations", MF_AS_DIMS, MF_OPTIONAL},                               \
        {"padding", MF_AS_DEFINED, MF_REQUIRED, &mf_tf_padding}, MF_TF_DATA_FORMAT
#define CONVOLUTION(name, operands, signature, infer, compute, variant_, sized, weight)            \
    {                                                                                              \
        MF_TF_OP(name, operands, 1, signature " > output:T", infer, compute,                       \
                 MF_FLOATS | MF_SIGNED_INTS, .variant = (variant_)),                               \
            .shape_operands = (sized), MF_TF_MADE_BY(generate_convolution, weight),                \
            .attrs = MF_ATTRS(WINDOW_ATTRS, {"explicit_paddings", MF_AS_DIMS, MF_OPTIONAL})        \
    }
#define FORWARD(name, variant, weight)                                                             \
    CONVOLUTION(name, 2, "T T", infer_forward, compute_forward, variant, 0, weight)
#define IMAGE_GRADIENT(name, variant, weight)                                                      \
    CONVOLUTION(name, 3, "=i32 T T", infer_gradient, compute_image_gradient, variant, 1, weight)
#define FILTER_GRADIENT(name, variant)                                                             \
    CONVOLUTION(name, 3, "T =i32 T", infer_gradient, compute_filter_gradient, variant, 2, 1)

const mf_op_def mf_tf_convolution_ops[] = {
    FORWARD("Conv2D", 4, 9),
    FORWARD("DepthwiseConv2dNative", 4 | DEPTHWISE, 4),
    IMAGE_GRADIENT("Conv2DBackpropInput", 4, 3),
    IMAGE_GRADIENT("DepthwiseConv2dNativeBackpropInput", 4 | DEPTHWISE, 1),
    FILTER_GRADIENT("Conv2DBackpropFilter", 4),
    FILTER_GRADIENT("DepthwiseConv2dNativeBackpropFilter", 4 | DEPTHWISE),
    {MF_TF_OP("Conv3D", 2, 1, "T T > output:T", infer_forward, compute_forward, MF_FLOATS,
              .variant = 5),
     .attrs = MF_ATTRS(WINDOW_ATTRS), MF_TF_MADE_BY(generate_convolution, 1)},
    {0},
};
