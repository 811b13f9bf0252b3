/* Writing by indices, and reductions by segment. */
#include "dialect/tf/array/indexing.h"
#include "dialect/tf/generate.h"

static bool is_extremum(const mf_kernel *kernel) {
    return kernel == &mf_kernel_maximum || kernel == &mf_kernel_minimum;
}

mf_term mf_tf_update(mf_step *s, mf_term base, mf_term places, mf_term updates) {
    const mf_kernel *kernel = s->op->def->kernel;
    if (!kernel)
        return mf_overwritten(s, base, places, updates, false);
    if (kernel == &mf_kernel_subtract) {
        kernel = &mf_kernel_add;
        updates = apply(s, &mf_kernel_negate, updates);
    }
    mf_term result = mf_put(s, kernel, base, places, updates);
    return is_extremum(kernel) ? mf_open_nan(s, result) : result;
}

static mf_status check_updates(mf_inference *in, mf_dims whole, int indices) {
    mf_dims sliced;
    MF_TRY(mf_tf_sliced_shape(in, whole, mf_in_shape(in, indices), &sliced));
    MF_REQUIRE(in, sliced.count < 0 || mf_shapes_compatible(sliced, mf_in_shape(in, indices + 1)),
               "needs updates of the shape %s", mf_dims_text(sliced).text);
    return mf_give_port(in, whole);
}

static mf_status infer_update(mf_inference *in) {
    return check_updates(in, mf_in_shape(in, 0), 1);
}

static mf_status infer_scatter(mf_inference *in) {
    mf_dims whole;
    MF_TRY(mf_read_ints(in, 2, 1, &whole));
    return whole.count < 0 ? mf_infer_declared(in) : check_updates(in, whole, 0);
}

/* ScatterNd has no tensor to start from, and its other operands come first. */
static mf_status compute_scatter(mf_step *s) {
    int indices = !s->op->def->shape_operands;
    mf_term updates = mf_arg(s, indices + 1);
    mf_term base = indices ? mf_arg(s, 0) : zeros(s, updates->element, mf_out_shape(s, 0));
    mf_tensor *places;
    MF_TRY(mf_tf_slice_places(s, base->shape, indices, &places));
    /* TensorScatterUpdate promises that the last update wins, but not on every device. */
    if (!s->op->def->kernel && !mf_may(s->numerics->latitude, MF_UNORDERED_UPDATES))
        return mf_out(s, mf_overwritten(s, base, places, updates, true));
    return mf_out(s, mf_tf_update(s, base, places, updates));
}

static bool generate_scatter(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, 1, 4);
    mf_dims whole = mf_value_shape(x), sliced;
    mf_value *indices = mf_tf_slice_indices(gen, whole, 2, &sliced);
    if (!indices)
        return false;
    mf_value *updates = mf_tf_shaped(gen, x, sliced);
    return mf_tf_emit(gen, kind->def->shape_operands
                               ? MF_GEN_OP(gen, kind, indices, updates,
                                           mf_gen_ints(gen, indices->type->element, whole))
                               : MF_GEN_OP(gen, kind, x, indices, updates));
}

static bool is_sorted(const mf_op *op) {
    return op->operands.count == 2;
}

static mf_status infer_segments(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0), ids = mf_in_shape(in, 1);
    const mf_tensor *sorted = in->values[1];
    int64_t count = !sorted         ? MF_DYNAMIC
                    : sorted->count ? mf_get_index(sorted, sorted->count - 1) + 1
                                    : 0;
    MF_TRY(mf_require_class(in, mf_in(in, 1), MF_INTS, "its segment ids"));
    if (is_sorted(in->op))
        MF_REQUIRE_RANK(in, 1, 1, 1);
    else
        MF_TRY(mf_read_int(in, 2, &count));
    MF_REQUIRE(in,
               ids.count <= shape.count &&
                   mf_shapes_compatible(ids, mf_dims_part(shape, 0, ids.count)),
               "needs segment ids in the shape of its first dimensions");
    MF_REQUIRE_ROOM(in, shape.count + 1 - ids.count);
    return mf_give_port(in, mf_dims_splice(shape, 0, ids.count, MF_DIMS(count)));
}

/* An element with a negative id is dropped. The maximum of none is the least finite number. */
static mf_status compute_segments(mf_step *s) {
    mf_term x = mf_arg(s, 0), ids = mf_arg(s, 1);
    const mf_kernel *kernel = s->op->def->kernel;
    mf_dims shape = mf_out_shape(s, 0);
    mf_tensor *places;
    MF_TRY(mf_require_exact_ints(s, 1));
    MF_TRY(mf_new_places(s, x->shape, &places));
    for (int64_t i = 0, inner = x->count / MF_MAX(ids->count, 1), last = 0; i < ids->count; i++) {
        int64_t id = mf_get_index(ids, i);
        MF_CHECK(s, id < shape.at[0] && (!is_sorted(s->op) || id >= last),
                 "has a segment id that is out of range or of order");
        for (int64_t k = 0; k < inner; k++)
            places_of(places)[i * inner + k] = id < 0 ? MF_PADDING : id * inner + k;
        last = id;
    }
    mf_scalar start = kernel == &mf_kernel_maximum   ? mf_lowest(x->element)
                      : kernel == &mf_kernel_minimum ? mf_highest(x->element)
                                                     : kernel->identity(x->element);
    if (is_extremum(kernel) && mf_is_inexact(x->element))
        x = mf_open_where(s, not_finite(s, x), x,
                          "TensorFlow does not say how a segment takes what is not finite");
    return mf_out(
        s, mf_tf_update(s, mf_keep(s, mf_tensor_filled(x->element, shape, start)), places, x));
}

static bool generate_segments(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, 1, 4);
    mf_dims shape = mf_value_shape(x), ids = {0};
    int64_t count = mf_gen_between(gen, 1, 3);
    if (kind->def->operands == 2) {
        for (int64_t id = 0; ids.count < MF_MIN(shape.at[0], MF_MAX_RANK);
             id += mf_choose(gen->choices, 5) / 2)
            mf_dims_push(&ids, id);
        return MF_TF_EMIT(gen, kind, x, mf_gen_ints(gen, mf_tf_index_element(gen), ids));
    }
    shape.count = MF_GEN_CHANCE(gen, "tf.flat_segments", 80) ? 1 : shape.count;
    const mf_type *type = mf_tensor_type(gen->arena, mf_tf_index_element(gen), shape);
    int least = MF_GEN_CHANCE(gen, "tf.dropped_segment", 25) ? -1 : 0;
    mf_value *segments = mf_gen_fresh(gen, type, MF_WHOLE(least, count - 1));
    return MF_TF_EMIT(gen, kind, x, segments, mf_gen_number(gen, MF_I32, (double)count));
}

/* Later updates win. A place that none writes may hold anything. */
static mf_status compute_stitch(mf_step *s) {
    int count = s->op->operands.count / 2;
    int64_t rows = 0;
    mf_dims row = {0};
    for (int i = 0; i < count; i++) {
        mf_term indices = mf_arg(s, i), data = mf_arg(s, count + i);
        mf_dims rest = mf_dims_part(data->shape, indices->shape.count, data->shape.count);
        row = i ? row : rest;
        MF_TRY(mf_require_exact_ints(s, i));
        MF_CHECK(s,
                 row.count < MF_MAX_RANK &&
                     mf_dims_equal(mf_dims_join(indices->shape, row), data->shape),
                 "has data that do not fit its indices");
        for (int64_t k = 0; k < indices->count; k++) {
            MF_CHECK(s, mf_get_index(indices, k) >= 0, "has a negative index");
            rows = MF_MAX(rows, mf_get_index(indices, k) + 1);
        }
    }
    mf_element element = mf_arg(s, count)->element;
    mf_dims shape = mf_dims_join(MF_DIMS(rows), row);
    MF_TRY(mf_afford(s->frame, s->op, element, shape));
    mf_tensor *result = mf_tensor_copy(mf_opened(s, zeros(s, element, shape), "no index names it"));
    for (int64_t i = 0, inner = mf_dims_product(row); i < count; i++)
        for (int64_t k = 0; k < mf_arg(s, count + (int)i)->count; k++)
            mf_copy_element(result, mf_get_index(mf_arg(s, (int)i), k / inner) * inner + k % inner,
                            mf_arg(s, count + (int)i), k);
    return mf_out_new(s, result);
}

static bool generate_stitch(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, 1, 3);
    mf_dims shape = mf_value_shape(x), others = shape;
    if (shape.at[0] < 1 || shape.at[0] > 8)
        return false;
    others.at[0] = mf_gen_between(gen, 1, 2);
    int rows = (int)(shape.at[0] + others.at[0]) - MF_GEN_CHANCE(gen, "tf.stitch_overlap", 40);
    mf_dims order = mf_gen_axes(gen, rows, rows);
    mf_dims_push(&order, order.at[0]);
    mf_op *op =
        MF_GEN_OP(gen, kind, mf_gen_ints(gen, MF_I32, mf_dims_part(order, 0, (int)shape.at[0])));
    mf_add_operand(
        op, mf_gen_ints(gen, MF_I32,
                        mf_dims_part(order, (int)shape.at[0], (int)(shape.at[0] + others.at[0]))));
    mf_add_operand(op, x);
    mf_add_operand(op, mf_tf_shaped(gen, x, others));
    shape.at[0] = rows;
    return mf_gen_emit_as(gen, op, mf_with_shape(gen->arena, x->type, shape));
}

#define UPDATE(name, classes, kernel, weight)                                                      \
    {                                                                                              \
        MF_TF_OP(name, 3, 1, "T Tindices T > output:T", infer_update, compute_scatter, classes,    \
                 kernel),                                                                          \
            .traits = MF_MAY_BE_UNDEFINED, .attrs = MF_TF_BAD_INDICES_ATTRS,                       \
            MF_TF_MADE_BY(generate_scatter, weight)                                                \
    }
#define SEGMENTS(name, kernel, weight)                                                             \
    {                                                                                              \
        MF_TF_OP(name, 3, 1, "T Tindices Tnumsegments > output:T", infer_segments,                 \
                 compute_segments, MF_REALS, kernel),                                              \
            .shape_operands = 4, MF_TF_MADE_BY(generate_segments, weight)                          \
    }

const mf_op_def mf_tf_scatter_ops[] = {
    {MF_TF_OP("ScatterNd", 3, 1, "Tindices T Tindices > output:T", infer_scatter, compute_scatter,
              MF_REALS, &mf_kernel_add),
     .shape_operands = 4, .attrs = MF_TF_BAD_INDICES_ATTRS, MF_TF_MADE_BY(generate_scatter, 2)},
    UPDATE("TensorScatterUpdate", 0, NULL, 3),
    UPDATE("TensorScatterAdd", MF_REALS, &mf_kernel_add, 2),
    UPDATE("TensorScatterSub", MF_REALS, &mf_kernel_subtract, 1),
    UPDATE("TensorScatterMax", MF_REALS, &mf_kernel_maximum, 1),
    UPDATE("TensorScatterMin", MF_REALS, &mf_kernel_minimum, 1),
    SEGMENTS("UnsortedSegmentSum", &mf_kernel_add, 2),
    SEGMENTS("UnsortedSegmentProd", &mf_kernel_multiply, 1),
    SEGMENTS("UnsortedSegmentMax", &mf_kernel_maximum, 1),
    SEGMENTS("UnsortedSegmentMin", &mf_kernel_minimum, 1),
    {MF_TF_OP("SegmentSum", 2, 1, "T Tindices > output:T", infer_segments, compute_segments,
              MF_REALS, &mf_kernel_add),
     .shape_operands = 2, MF_TF_MADE_BY(generate_segments, 1)},
    {MF_TF_OP("DynamicStitch", 2, 1, "N*=i32 N*T > merged:T", NULL, compute_stitch),
     .traits = MF_VARIADIC | MF_OWN_SHAPES | MF_MAY_BE_UNDEFINED,
     MF_TF_MADE_BY(generate_stitch, 2)},
    {0},
};
