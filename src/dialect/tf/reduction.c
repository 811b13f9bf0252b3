/* Reductions along axes, running totals, and the places of extremes. */
#include "compute/top_k.h"
#include "dialect/tf/generate.h"

enum { PLAIN, MEAN };

/* Distinct, counted from the start, and in order. */
static mf_dims distinct_axes(mf_dims given, int rank) {
    MF_EACH (d, given)
        given.at[d] = mf_wrap_axis(given.at[d], rank);
    return mf_dims_others(rank, mf_dims_others(rank, given));
}

static mf_status infer_reduction(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0), axes;
    bool keeps = mf_int_of(in->op, "keep_dims");
    MF_TRY(mf_read_ints(in, 1, 1, &axes));
    if (!mf_are_known(axes))
        return mf_tf_give_rank(in, keeps ? shape.count : MF_UNRANKED);
    MF_EACH (d, axes)
        MF_TRY(mf_check_axis(in, &axes.at[d], shape.count));
    MF_EACH (d, axes)
        shape.at[axes.at[d]] = 1;
    return mf_give_port(in,
                        keeps ? shape : mf_dims_select(shape, mf_dims_others(shape.count, axes)));
}

/* An integer mean is taken in 64 bits by some kernels and in its own type by others. */
static mf_term integer_mean(mf_step *s, mf_term x, mf_dims axes) {
    mf_term wide = mf_converted(s, x, MF_F64);
    mf_term size = mf_reduced(s, &mf_kernel_add, apply(s, &mf_kernel_abs, wide), axes);
    double most = mf_scalar_number(x->element, mf_highest(x->element)) / 2;
    mf_term summed = mf_same_element(x->element, MF_UINT(64)) ? x : mf_converted(s, x, MF_I64);
    mf_term mean = mf_converted(s, mf_mean(s, summed, axes), x->element);
    bool too_many = (double)mf_dims_product(mf_dims_select(x->shape, axes)) > most;
    return mf_open_where(s, stands(s, size, MF_GREATER, too_many ? -1 : most), mean,
                         "TensorFlow does not say in which type it sums for a mean");
}

static mf_status compute_reduction(mf_step *s) {
    mf_term x = mf_arg(s, 0), result;
    mf_dims given = mf_tensor_dims(mf_arg(s, 1)), axes = distinct_axes(given, x->shape.count);
    MF_CHECK(s, axes.count == given.count, "names an axis twice");
    MF_TRY(mf_spend(s->frame, s->op, x->count));
    if (s->op->def->variant == MEAN)
        result = (mf_is_integer(x->element) ? integer_mean : mf_mean)(s, x, axes);
    else
        result = mf_reduced(s, s->op->def->kernel, x, axes);
    bool has_no_value = s->op->def->variant == MEAN || s->op->def->kernel == &mf_kernel_maximum ||
                        s->op->def->kernel == &mf_kernel_minimum;
    if (!x->count && has_no_value)
        result = mf_opened(s, result, "it reduces no elements");
    return mf_out(s, reshaped(s, result, mf_out_shape(s, 0)));
}

static bool generate_reduction(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, MF_GEN_CHANCE(gen, "tf.reduce.ranked", 95), MF_MAX_RANK);
    int rank = x->type->rank, count = MF_GEN_CHANCE(gen, "tf.reduce.one_axis", 55)
                                          ? 1
                                          : mf_choose(gen->choices, rank + 1);
    mf_dims axes = mf_gen_axes(gen, rank, MF_MIN(count, rank));
    MF_EACH (d, axes)
        axes.at[d] = mf_tf_spell_axis(gen, axes.at[d], rank);
    mf_element element = mf_tf_index_element(gen);
    mf_value *which = axes.count == 1 && MF_GEN_CHANCE(gen, "tf.reduce.scalar_axis", 40)
                          ? mf_gen_number(gen, element, (double)axes.at[0])
                          : mf_gen_ints(gen, element, axes);
    mf_op *op = MF_GEN_OP(gen, kind, x, which);
    mf_tf_maybe(gen, op, "keep_dims", MF_WEIGHT(gen->choices, "tf.keep_dims", 35));
    return mf_tf_emit(gen, op);
}

static mf_status infer_axis(mf_inference *in, int64_t *axis) {
    MF_TRY(mf_read_int(in, 1, axis));
    return *axis == MF_DYNAMIC ? MF_OK : mf_check_axis(in, axis, mf_in(in, 0)->rank);
}

static int axis_of(const mf_step *s) {
    return mf_wrap_axis(mf_get_index(mf_arg(s, 1), 0), mf_arg(s, 0)->shape.count);
}

static mf_status infer_extreme_place(mf_inference *in) {
    int64_t axis;
    MF_TRY(infer_axis(in, &axis));
    if (axis == MF_DYNAMIC)
        return mf_tf_give_rank(in, mf_in(in, 0)->rank - 1);
    return mf_give_port(in, mf_dims_splice(mf_in_shape(in, 0), (int)axis, 1, MF_SCALAR_SHAPE));
}

static mf_term has_nan(mf_step *s, mf_term x) {
    return mf_reduced(s, &mf_kernel_or, stands(s, x, MF_UNORDERED, 0), MF_DIMS(x->shape.count - 1));
}

/* A tie may go to any of those that tie. */
static mf_status compute_extreme_place(mf_step *s) {
    mf_term x = mf_arg(s, 0);
    mf_dims axis = MF_DIMS(axis_of(s));
    mf_element element = mf_result_type(s->op, 0)->element;
    MF_CHECK(s, x->shape.at[axis.at[0]] > 0, "has no elements along its axis");
    MF_CHECK(s, mf_is_integer(element), "must give integers");
    MF_TRY(mf_spend(s->frame, s->op, x->count));
    x = transposed(s, x, mf_dims_join(mf_dims_others(x->shape.count, axis), axis));
    if (s->op->def->kernel == &mf_kernel_minimum)
        x = apply(s, mf_is_integer(x->element) ? &mf_kernel_not : &mf_kernel_negate, x);
    int first = s->temporaries.count;
    mf_top_k(s->numerics, x, 1, false, &s->temporaries);
    mf_term places = mf_converted(s, s->temporaries.items[first + 1], element);
    places = mf_open_where(s, has_nan(s, x), places, s->silent_on_nan);
    return mf_out(s, reshaped(s, places, mf_out_shape(s, 0)));
}

static mf_op *begin_along_axis(mf_gen *gen, const mf_op_kind *kind, mf_value *x) {
    int64_t axis = mf_tf_spell_axis(gen, mf_choose(gen->choices, x->type->rank), x->type->rank);
    return MF_GEN_OP(gen, kind, x, mf_gen_number(gen, mf_tf_index_element(gen), (double)axis));
}

static bool generate_extreme_place(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, 1, 5);
    x = gen->attempt == 2 ? mf_gen_fresh(gen, x->type, MF_STYLE(DISTINCT)) : x;
    mf_op *op = begin_along_axis(gen, kind, x);
    return mf_tf_emit_as(gen, op, 1,
                         MF_GEN_CHANCE(gen, "tf.reduce.i32_place", 50) ? MF_I32 : MF_I64);
}

static mf_status infer_scan(mf_inference *in) {
    MF_TRY(infer_axis(in, &(int64_t){0}));
    return mf_tf_infer_like_first(in);
}

static mf_status compute_scan(mf_step *s) {
    return mf_out(s, mf_scanned(s, s->op->def->kernel, mf_arg(s, 0), axis_of(s),
                                mf_int_of(s->op, "exclusive"), mf_int_of(s->op, "reverse")));
}

static bool generate_scan(mf_gen *gen, const mf_op_kind *kind) {
    mf_op *op = begin_along_axis(gen, kind, mf_tf_pick(gen, kind, 1, MF_MAX_RANK));
    mf_tf_maybe(gen, op, "exclusive", MF_WEIGHT(gen->choices, "tf.exclusive", 35));
    mf_tf_maybe(gen, op, "reverse", MF_WEIGHT(gen->choices, "tf.reverse", 35));
    return mf_tf_emit(gen, op);
}

static mf_status infer_top_k(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0);
    int64_t k;
    MF_REQUIRE_RANK(in, 0, 1, MF_MAX_RANK);
    MF_TRY(mf_read_int(in, 1, &k));
    int64_t *last = &shape.at[shape.count - 1];
    MF_REQUIRE(in, *last == MF_DYNAMIC || k <= *last, "cannot take %lld of %lld", (long long)k,
               (long long)*last);
    *last = k;
    MF_TRY(mf_give_port(in, shape));
    return mf_give_port(in, shape);
}

static mf_status compute_top_k(mf_step *s) {
    mf_term x = mf_arg(s, 0);
    mf_element element = mf_result_type(s->op, 1)->element;
    MF_CHECK(s, mf_is_integer(element), "must give integers");
    MF_TRY(mf_spend(s->frame, s->op, x->count));
    /* Zeros of both signs tie. */
    mf_term keys = mf_selected(s, stands(s, x, MF_EQUAL, 0), number(s, x, 0), x);
    int first = s->temporaries.count;
    mf_top_k(s->numerics, keys, mf_get_index(mf_arg(s, 1), 0), true, &s->temporaries);
    for (int i = 0; i < 2; i++) {
        mf_term result = s->temporaries.items[first + i];
        result = mf_open_where(s, has_nan(s, x), i ? mf_converted(s, result, element) : result,
                               s->silent_on_nan);
        bool unsorted = mf_attr_of(s->op, "sorted") && !mf_tf_int(s->op, "sorted");
        mf_out(s, unsorted ? mf_opened(s, result, "it need not sort") : result);
    }
    return MF_OK;
}

static bool generate_top_k(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, 1, 4);
    int64_t size = x->type->sizes[x->type->rank - 1], k = mf_gen_between(gen, size > 0, size);
    return MF_TF_EMIT(gen, kind, x, mf_gen_number(gen, MF_I32, (double)k));
}

#define REDUCTION(name, type, classes, weight, ...)                                                \
    {                                                                                              \
        MF_TF_OP(name, 2, 1, type " Tidx > output:" type, infer_reduction, compute_reduction,      \
                 classes, __VA_ARGS__),                                                            \
            .shape_operands = 2, .attrs = MF_ATTRS(MF_TF_FLAG("keep_dims", false)),                \
            MF_TF_MADE_BY(generate_reduction, weight)                                              \
    }
#define EXTREME_PLACE(name, kernel)                                                                \
    {                                                                                              \
        MF_TF_OP(name, 2, 1, "T Tidx > output:output_type", infer_extreme_place,                   \
                 compute_extreme_place, MF_REALS, kernel),                                         \
            .shape_operands = 2, MF_TF_MADE_BY(generate_extreme_place, 3)                          \
    }
#define SCAN(name, kernel, weight)                                                                 \
    {                                                                                              \
        MF_TF_OP(name, 2, 1, "T Tidx > out:T", infer_scan, compute_scan, MF_REALS, kernel),        \
            .shape_operands = 2,                                                                   \
            .attrs = MF_ATTRS(MF_TF_FLAG("exclusive", false), MF_TF_FLAG("reverse", false)),       \
            MF_TF_MADE_BY(generate_scan, weight)                                                   \
    }

const mf_op_def mf_tf_reduction_ops[] = {
    REDUCTION("Sum", "T", MF_NUMBERS, 10, &mf_kernel_add),
    REDUCTION("Prod", "T", MF_REALS, 3, &mf_kernel_multiply),
    REDUCTION("Max", "T", MF_REALS, 5, &mf_kernel_maximum),
    REDUCTION("Min", "T", MF_REALS, 4, &mf_kernel_minimum),
    REDUCTION("Mean", "T", MF_REALS, 5, &mf_kernel_add, .variant = MEAN),
    REDUCTION("All", "=i1", MF_BOOLS, 2, &mf_kernel_and),
    REDUCTION("Any", "=i1", MF_BOOLS, 2, &mf_kernel_or),
    EXTREME_PLACE("ArgMax", &mf_kernel_maximum),
    EXTREME_PLACE("ArgMin", &mf_kernel_minimum),
    SCAN("Cumsum", &mf_kernel_add, 3),
    SCAN("Cumprod", &mf_kernel_multiply, 1),
    {MF_TF_OP("TopKV2", 2, 2, "T Tk > values:T indices:index_type", infer_top_k, compute_top_k,
              MF_REALS),
     .shape_operands = 2, .attrs = MF_ATTRS(MF_TF_FLAG("sorted", true)),
     MF_TF_MADE_BY(generate_top_k, 3)},
    {0},
};
