/* Pools. Padding takes no part in a maximum. */
#include "dialect/onnx/nn/nn.h"

enum { GREATEST, AVERAGE, NORM };

static mf_status plan(mf_inference *in, mf_image_window *window) {
    return mf_onnx_plan_window(in, mf_in_shape(in, 0), mf_dims_of(in->op, "kernel_shape"), window);
}

static mf_status infer_pool(mf_inference *in) {
    mf_image_window window;
    MF_TRY(plan(in, &window));
    MF_TRY(mf_onnx_give(in, mf_window_result(&window, mf_channels(&window))));
    return mf_onnx_give(in, mf_window_result(&window, mf_channels(&window)));
}

static mf_term norm(mf_step *s, mf_term x, mf_dims axes) {
    double p = (double)mf_int_of(s->op, "p");
    x = p == 2 ? times(s, x, x) : apply(s, &mf_kernel_abs, x);
    x = p == 1 || p == 2 ? x : mf_applied(s, &mf_kernel_power, x, number(s, x, p));
    x = mf_reduced(s, &mf_kernel_add, x, axes);
    mf_term root = mf_applied(s, &mf_kernel_power, x, number(s, x, 1 / p));
    return p == 2 ? mf_either(s, apply(s, &mf_kernel_sqrt, x), root) : root;
}

/* Kernels start a maximum from the least finite number, or from minus infinity. */
static mf_term unless_special(mf_step *s, mf_term greatest) {
    return mf_is_integer(greatest->element)
               ? greatest
               : mf_open_where(s, stands(s, greatest, MF_EQUAL | MF_UNORDERED, -INFINITY), greatest,
                               "ONNX does not say how it pools a NaN, or only minus infinity");
}

/* How many elements of each window count towards its average: at most those of the padded image. */
static mf_term count_terms(mf_step *s, const mf_image_window *window) {
    const mf_sliding *sliding = &window->sliding;
    bool padded = s->op->def->variant == AVERAGE && mf_int_of(s->op, "count_include_pad");
    mf_tensor *counts = mf_keep(s, mf_tensor_new(MF_I64, window->counts));
    int64_t *next = places_of(counts);
    MF_EACH_INDEX (index, counts->shape) {
        *next = 1;
        MF_EACH (d, index) {
            int64_t first = padded ? -sliding->low.at[d] : 0, inside = 0,
                    end = window->image.at[d + 1] + (padded ? sliding->high.at[d] : 0);
            for (int64_t k = 0; k < sliding->sizes.at[d]; k++) {
                int64_t at = index.at[d] * sliding->strides.at[d] - sliding->low.at[d] +
                             k * sliding->window_dilations.at[d];
                inside += at >= first && at < end;
            }
            *next *= inside;
        }
        next++;
    }
    return counts;
}

/* Where padding counts, ONNX's own tests differ on whether what lies beyond it does. */
static mf_term averaged(mf_step *s, mf_term sums, mf_term counts, int64_t taps) {
    mf_term means = over(s, sums, mf_converted(s, counts, sums->element));
    bool doubtful = mf_int_of(s->op, "count_include_pad") && mf_int_of(s->op, "ceil_mode");
    return doubtful ? mf_either(s, means, over(s, sums, number(s, sums, (double)taps))) : means;
}

/* The offset in the whole image of each window's greatest element, if it has only one. */
static mf_term places_of_maxima(mf_step *s, const mf_pool_plan *pool, mf_term greatest) {
    mf_term x = mf_arg(s, 0), places = pool->places;
    if (mf_int_of(s->op, "storage_order")) {
        mf_dims order = mf_dims_range(x->shape.count);
        for (int d = 2; d < order.count; d++)
            order.at[d] = order.count + 1 - d;
        mf_term offsets = mf_keep(s, mf_iota(s->numerics, MF_I64, MF_DIMS(x->count), 0));
        places = mf_taken(
            s, transposed(s, reshaped(s, offsets, mf_dims_select(x->shape, order)), order), places);
    }
    mf_term wins = mf_applied(s, &mf_kernel_and, pool->present,
                              mf_compared(s, MF_EQUAL, mf_taken(s, x, pool->places), greatest));
    mf_term first = mf_reduced(
        s, &mf_kernel_minimum,
        mf_selected(s, mf_keep(s, mf_nominal(wins)), places, number(s, places, (double)x->count)),
        MF_DIMS(1));
    return mf_open_where(
        s, stands(s, mf_count_in_windows(s, wins, MF_I32), ~(mf_relations)MF_EQUAL, 1), first,
        "ONNX does not say which of two maxima is chosen");
}

/* Whether ONNX's formula for auto_pad puts a negative padding before the image. */
static bool may_crop(const mf_op *op, const mf_image_window *window) {
    int padding = mf_onnx_choice(op, "auto_pad", MF_ONNX_AUTO_PADS);
    const mf_sliding *sliding = &window->sliding;
    for (int d = 0; padding >= MF_ONNX_SAME_UPPER && d < window->counts.count; d++) {
        int64_t end = (window->counts.at[d] - 1) * sliding->strides.at[d] +
                      (sliding->sizes.at[d] - 1) * sliding->window_dilations.at[d] + 1;
        if (window->image.at[d + 1] - end > 1)
            return true;
    }
    return false;
}

static mf_status compute_pool(mf_step *s) {
    mf_inference in = mf_recheck(s);
    mf_term x = mf_arg(s, 0), y;
    mf_pool_plan pool;
    MF_TRY(plan(&in, &pool.window));
    if (!mf_dims_product(mf_out_shape(s, 0))) {
        mf_out(s, zeros(s, x->element, mf_out_shape(s, 0)));
        return mf_out(s, zeros(s, MF_I64, mf_out_shape(s, 0)));
    }
    MF_CHECK(s, !may_crop(s->op, &pool.window),
             "needs a negative padding, of which ONNX says nothing");
    MF_TRY(mf_plan_pool(s, x->element, &pool));
    int variant = s->op->def->variant;
    mf_term pooled = variant == GREATEST
                         ? unless_special(s, mf_pooled(s, &pool, &mf_kernel_maximum, x))
                     : variant == AVERAGE
                         ? mf_reduced(s, &mf_kernel_add, mf_taken(s, x, pool.places), MF_DIMS(1))
                         : norm(s, mf_taken(s, x, pool.places), MF_DIMS(1));
    mf_term counts = count_terms(s, &pool.window);
    y = mf_as_image(s, &pool.window, pooled, x->shape.at[1]);
    if (variant == AVERAGE)
        y = averaged(s, y, counts, mf_dims_product(pool.window.sliding.sizes));
    mf_out(s, mf_open_where(s, stands(s, counts, MF_EQUAL, 0), y, "its window holds only padding"));
    return s->op->results.count > 1
               ? mf_out(s, mf_as_image(s, &pool.window, places_of_maxima(s, &pool, pooled),
                                       x->shape.at[1]))
               : MF_OK;
}

static bool generate_pool(mf_gen *gen, const mf_op_kind *kind) {
    static const int dilated_since[] = {[GREATEST] = 10, [AVERAGE] = 19, [NORM] = 18};
    int variant = kind->def->variant, opset = mf_onnx_gen_opset(gen);
    mf_value *x = mf_onnx_pick_image(gen, MF_FLOATS);
    mf_op *op = MF_GEN_OP(gen, kind, x);
    mf_onnx_choose_window(gen, op, mf_onnx_window_sizes(gen, mf_onnx_shape(x)),
                          opset >= dilated_since[variant]);
    if (variant == AVERAGE)
        mf_onnx_maybe(gen, op, "count_include_pad", 0,
                      MF_WEIGHT(gen->choices, "onnx.pool.include_pad", 40));
    if (variant == NORM)
        mf_set_int(op, "p", mf_gen_between(gen, 1, 3));
    if (!mf_attr_of(op, "auto_pad") &&
        mf_onnx_maybe(gen, op, "ceil_mode", variant == NORM ? 18 : 10,
                      MF_WEIGHT(gen->choices, "onnx.pool.ceil", 25)) &&
        opset < 22) {
        /* Before that, ONNX's own inference counts a window that starts in the padding. */
        mf_inference in = mf_inference_of(op, gen->arena, &gen->error);
        mf_image_window window;
        if (plan(&in, &window) != MF_OK)
            return false;
        mf_sliding *sliding = &window.sliding;
        MF_EACH (d, sliding->high)
            sliding->high.at[d] += sliding->strides.at[d] - 1;
        if (!mf_dims_equal(mf_window_counts(sliding, mf_spatial(window.image)), window.counts))
            return false;
    }
    bool places = variant == GREATEST && MF_GEN_CHANCE(gen, "onnx.pool.places", 12);
    return mf_dims_product(mf_onnx_shape(x)) && mf_onnx_emit_many(gen, op, 1 + places);
}

static mf_status infer_global(mf_inference *in) {
    MF_REQUIRE_RANK(in, 0, 2, MF_MAX_RANK);
    mf_dims shape = mf_in_shape(in, 0);
    return mf_onnx_give(
        in, mf_dims_join(mf_dims_part(shape, 0, 2), mf_dims_filled(shape.count - 2, 1)));
}

static mf_status compute_global(mf_step *s) {
    mf_term x = mf_arg(s, 0);
    mf_dims axes = mf_dims_others(x->shape.count, MF_DIMS(0, 1));
    int variant = s->op->def->variant;
    MF_TRY(mf_spend(s->frame, s->op, x->count));
    mf_term y = variant == GREATEST  ? unless_special(s, mf_reduced(s, &mf_kernel_maximum, x, axes))
                : variant == AVERAGE ? mf_mean(s, x, axes)
                                     : norm(s, x, axes);
    return mf_out(s, x->count ? y : mf_opened(s, y, "it pools no elements"));
}

static bool generate_global(mf_gen *gen, const mf_op_kind *kind) {
    return MF_ONNX_EMIT(gen, kind, mf_onnx_pick_image(gen, MF_FLOATS));
}

static mf_status unpooled_shape(mf_inference *in, mf_dims *shape) {
    mf_sliding sliding;
    MF_TRY(mf_onnx_read_sliding(in, mf_dims_of(in->op, "kernel_shape"), &sliding));
    MF_REQUIRE_RANK(in, 0, sliding.sizes.count + 2, sliding.sizes.count + 2);
    *shape = mf_in_shape(in, 0);
    MF_TRY(mf_onnx_require_shape(in, 1, *shape));
    MF_EACH (d, sliding.sizes)
        shape->at[d + 2] = mf_dynamic_add(
            mf_dynamic_multiply(shape->at[d + 2], sliding.strides.at[d]),
            sliding.sizes.at[d] - sliding.strides.at[d] - sliding.low.at[d] - sliding.high.at[d]);
    return mf_onnx_has(in->op, 2) ? mf_read_ints(in, 2, 1, shape) : MF_OK;
}

static mf_status infer_unpool(mf_inference *in) {
    mf_dims shape;
    MF_TRY(unpooled_shape(in, &shape));
    return mf_onnx_give(in, shape);
}

static mf_status compute_unpool(mf_step *s) {
    mf_term x = mf_arg(s, 0), places = mf_arg(s, 1),
            base = zeros(s, x->element, mf_out_shape(s, 0));
    MF_TRY(mf_require_exact_ints(s, 1));
    for (int64_t i = 0; i < places->count; i++)
        MF_CHECK(s, places_of(places)[i] >= 0 && places_of(places)[i] < base->count,
                 "has an index out of range");
    return mf_out(s, mf_overwritten(s, base, places, x, false));
}

#define POOL(name, results, signature, classes, variant_, weight, ...)                             \
    {                                                                                              \
        MF_ONNX_OP(name, 1, results, 0, signature, infer_pool, compute_pool, classes,              \
                   .variant = (variant_)),                                                         \
            .attrs = MF_ATTRS(MF_ONNX_WINDOW_ATTRS, MF_ONNX_INT("ceil_mode", 0), __VA_ARGS__),     \
            MF_ONNX_MADE_BY(generate_pool, weight)                                                 \
    }
#define GLOBAL(name, variant_, weight)                                                             \
    MF_ONNX_OP(name, 1, 1, 0, "T > T", infer_global, compute_global, MF_FLOATS,                    \
               .variant = (variant_)),                                                             \
        MF_ONNX_MADE_BY(generate_global, weight)

const mf_op_def mf_onnx_pooling_ops[] = {
    POOL("MaxPool", MF_MANY, "T > T =i64", MF_REALS, GREATEST, 5, MF_ONNX_INT("storage_order", 0)),
    POOL("AveragePool", 1, "T > T", MF_FLOATS, AVERAGE, 5, MF_ONNX_INT("count_include_pad", 0)),
    POOL("LpPool", 1, "T > T", MF_FLOATS, NORM, 1, MF_ONNX_INT("p", 2)),
    {GLOBAL("GlobalMaxPool", GREATEST, 1)},
    {GLOBAL("GlobalAveragePool", AVERAGE, 2)},
    {GLOBAL("GlobalLpPool", NORM, 0.3), .attrs = MF_ATTRS(MF_ONNX_INT("p", 2))},
    {MF_ONNX_OP("MaxUnpool", 2, 1, MF_VARIADIC | MF_MAY_BE_UNDEFINED, "T =i64 =i64 > T",
                infer_unpool, compute_unpool, MF_FLOATS),
     .shape_operands = 4,
     .attrs =
         MF_ATTRS({"kernel_shape", MF_AS_DIMS}, MF_ONNX_INTS("pads"), MF_ONNX_INTS("strides"))},
    {0},
};
