/* Pools and their gradients. Padding takes no part in a maximum or an average. */
#include "dialect/tf/generate.h"
#include "dialect/tf/nn/window.h"

static mf_status plan(mf_inference *in, mf_dims image, mf_image_window *window) {
    int rank = in->op->def->variant;
    mf_dims sizes;
    MF_REQUIRE(in, image.count == rank, "needs an image of rank %d", rank);
    MF_TRY(mf_tf_spatial_attr(in, "ksize", rank, &sizes));
    return mf_tf_plan_window(in, image, sizes, window);
}

static mf_dims pooled_shape(const mf_image_window *window) {
    return mf_window_result(window, mf_channels(window));
}

static mf_status infer_pool(mf_inference *in) {
    mf_image_window window;
    mf_status status = plan(in, mf_in_shape(in, 0), &window);
    return status == MF_UNSUPPORTED ? mf_infer_declared(in)
           : status == MF_OK        ? mf_give_port(in, pooled_shape(&window))
                                    : status;
}

static mf_status begin_pool(mf_step *s, mf_dims image, mf_element element, mf_pool_plan *work) {
    mf_inference in = mf_recheck(s);
    MF_TRY(plan(&in, image, &work->window));
    return mf_plan_pool(s, element, work);
}

static mf_term pooled(mf_step *s, const mf_pool_plan *work) {
    mf_term x = mf_pooled(s, work, s->op->def->kernel, mf_arg(s, 0));
    if (s->op->def->kernel == &mf_kernel_add || mf_is_integer(x->element))
        return x;
    /* Kernels start a maximum from the least finite number, and compilers from minus infinity. */
    return mf_open_where(s, stands(s, x, MF_EQUAL | MF_UNORDERED, -INFINITY), x,
                         "TensorFlow does not say how it pools a NaN, or only minus infinity");
}

static mf_status compute_pool(mf_step *s) {
    mf_term image = mf_arg(s, 0);
    mf_pool_plan work;
    MF_TRY(begin_pool(s, image->shape, image->element, &work));
    return mf_out(s, mf_as_image(s, &work.window, pooled(s, &work), mf_channels(&work.window)));
}

/* Each window's gradient goes to its one greatest element. */
static mf_term shares_of_maximum(mf_step *s, const mf_pool_plan *work, mf_term gradient) {
    mf_term windows = mf_taken(s, mf_arg(s, 0), work->places);
    mf_term wins = mf_applied(s, &mf_kernel_and, work->present,
                              mf_compared(s, MF_EQUAL, windows, pooled(s, work)));
    mf_term ties = stands(s, mf_count_in_windows(s, wins, MF_I32), ~(mf_relations)MF_EQUAL, 1);
    mf_tensor *first = mf_keep(s, mf_tensor_copy(wins));
    mf_dims lines = gradient->shape, strides = mf_strides(wins->shape);
    MF_EACH_INDEX (line, lines) {
        bool seen = false;
        for (int64_t k = 0, at = mf_offset(&line, &strides); k < wins->shape.at[1]; k++) {
            bool here = mf_get_bits(wins, at + k * strides.at[1]);
            mf_set_bits(first, at + k * strides.at[1], here && !seen);
            seen |= here;
        }
    }
    return mf_open_where(
        s, ties, mf_selected(s, mf_keep(s, mf_nominal(first)), gradient, number(s, gradient, 0)),
        "TensorFlow does not say which of two maxima gets the gradient");
}

static mf_status compute_gradient(mf_step *s) {
    mf_term gradient = mf_arg(s, s->op->operands.count - 1);
    mf_dims image = mf_out_shape(s, 0);
    bool maximum = s->op->def->kernel == &mf_kernel_maximum;
    mf_pool_plan work;
    MF_TRY(begin_pool(s, image, gradient->element, &work));
    MF_CHECK(s,
             mf_dims_equal(gradient->shape, pooled_shape(&work.window)) &&
                 mf_dims_equal(gradient->shape, mf_arg(s, 1)->shape),
             "has a gradient of the wrong shape");
    gradient = mf_by_position(s, &work.window, gradient);
    gradient = reshaped(s, gradient, mf_dims_splice(gradient->shape, 1, 0, MF_DIMS(1)));
    mf_term shares =
        maximum ? shares_of_maximum(s, &work, gradient)
                : over(s, gradient, mf_count_in_windows(s, work.present, gradient->element));
    return mf_out(s, mf_put(s, &mf_kernel_add, zeros(s, gradient->element, image), work.places,
                            mf_spread(s, shares, work.places->shape)));
}

static mf_op *begin_generated(mf_gen *gen, const mf_op_kind *kind, mf_value *image) {
    mf_op *op = MF_GEN_OP(gen, kind, image);
    mf_dims sizes = mf_tf_window_sizes(gen, mf_value_shape(image));
    mf_tf_set_spatial(op, "ksize", sizes);
    mf_tf_choose_window(gen, op, sizes);
    return op;
}

static bool generate_pool(mf_gen *gen, const mf_op_kind *kind) {
    int rank = kind->def->variant;
    return mf_tf_emit(gen, begin_generated(gen, kind, mf_tf_pick(gen, kind, rank, rank)));
}

static bool generate_gradient(mf_gen *gen, const mf_op_kind *kind) {
    bool maximum = !kind->def->shape_operands;
    mf_value *image = mf_tf_pick(gen, kind, 4, 4);
    image = maximum && gen->attempt ? mf_gen_fresh(gen, image->type, MF_STYLE(DISTINCT)) : image;
    mf_op *forward = begin_generated(gen, mf_gen_kind(gen, maximum ? "MaxPool" : "AvgPool"), image);
    mf_value *pooled = mf_tf_emit(gen, forward);
    if (!pooled)
        return false;
    mf_op *op = maximum ? MF_GEN_OP(gen, kind, image, pooled)
                        : MF_GEN_OP(gen, kind, mf_gen_ints(gen, MF_I32, mf_value_shape(image)));
    mf_add_operand(op, mf_gen_typed(gen, pooled->type));
    op->attrs = mf_copy_fields(gen->arena, forward->attrs);
    return mf_tf_emit(gen, op);
}

#define POOL_ATTRS                                                                                 \
    {"ksize", MF_AS_DIMS}, {"strides", MF_AS_DIMS},                                                \
        {"padding", MF_AS_DEFINED, MF_REQUIRED, &mf_tf_padding}, MF_TF_DATA_FORMAT
#define PLAIN MF_ATTRS(POOL_ATTRS)
#define PADDED MF_ATTRS(POOL_ATTRS, {"explicit_paddings", MF_AS_DIMS, MF_OPTIONAL})
#define POOL(name, classes, kernel, rank, attrs_, weight)                                          \
    {                                                                                              \
        MF_TF_OP(name, 1, 1, "T > output:T", infer_pool, compute_pool, classes, kernel,            \
                 .variant = (rank)),                                                               \
            .attrs = (attrs_), MF_TF_MADE_BY(generate_pool, weight)                                \
    }

const mf_op_def mf_tf_pooling_ops[] = {
    POOL("MaxPool", MF_REALS, &mf_kernel_maximum, 4, PADDED, 5),
    POOL("AvgPool", MF_FLOATS, &mf_kernel_add, 4, PLAIN, 4),
    POOL("MaxPool3D", MF_FLOATS, &mf_kernel_maximum, 5, PLAIN, 1),
    POOL("AvgPool3D", MF_FLOATS, &mf_kernel_add, 5, PLAIN, 1),
    {MF_TF_OP("MaxPoolGrad", 3, 1, "T T T > output:T", mf_tf_infer_like_first, compute_gradient,
              MF_FLOATS, &mf_kernel_maximum, .variant = 4),
     .attrs = PADDED, MF_TF_MADE_BY(generate_gradient, 1)},
    {MF_TF_OP("AvgPoolGrad", 2, 1, "=i32 T > output:T", mf_tf_infer_sized, compute_gradient,
              MF_FLOATS, &mf_kernel_add, .variant = 4),
     .shape_operands = 1, .attrs = PLAIN, MF_TF_MADE_BY(generate_gradient, 1)},
    {0},
};
