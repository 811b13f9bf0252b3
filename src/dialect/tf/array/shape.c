/* Ops that read a shape, change one, or compute with shapes. */
#include "dialect/tf/generate.h"

enum { SIZES, COUNT, RANK };

static mf_status infer_measure(mf_inference *in) {
    MF_EACH (i, in->operands)
        MF_TRY(mf_give_port(in, in->op->def->variant == SIZES ? MF_DIMS(mf_in(in, i)->rank)
                                                              : MF_SCALAR_SHAPE));
    return MF_OK;
}

static mf_status compute_measure(mf_step *s) {
    MF_EACH (i, s->op->operands) {
        mf_term x = mf_arg(s, i);
        mf_dims values = s->op->def->variant == SIZES
                             ? x->shape
                             : MF_DIMS(s->op->def->variant == COUNT ? x->count : x->shape.count);
        mf_element element = mf_result_type(s->op, i)->element;
        MF_CHECK(s, mf_is_integer(element), "must give integers");
        mf_out(s, reshaped(s, mf_keep(s, mf_tensor_of_dims(element, values)), mf_out_shape(s, i)));
    }
    return MF_OK;
}

static bool generate_measure(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, 1, MF_MAX_RANK);
    mf_op *op = MF_GEN_OP(gen, kind, x);
    if (kind->def->traits & MF_VARIADIC)
        mf_add_operand(op, mf_tf_shaped(gen, x, mf_gen_shape(gen, 2)));
    return mf_tf_emit_as(gen, op, op->operands.count, mf_tf_index_element(gen));
}

static mf_status infer_reshape(mf_inference *in) {
    mf_dims shape;
    MF_TRY(mf_read_ints(in, 1, 1, &shape));
    if (!mf_are_known(shape))
        return mf_tf_give_rank(in, shape.count);
    int free = mf_dims_find(shape, -1);
    if (free >= 0)
        shape.at[free] = 1;
    MF_EACH (d, shape)
        MF_REQUIRE(in, shape.at[d] >= 0, "may have one size of -1, and no other that is negative");
    int64_t count = mf_element_count(mf_in_shape(in, 0)), others = mf_dims_product(shape);
    MF_REQUIRE(in, free < 0 || others > 0, "cannot work out a size of -1 beside one of 0");
    if (free >= 0)
        shape.at[free] = count == MF_DYNAMIC ? count : count / others;
    MF_REQUIRE(in, count == MF_DYNAMIC || count == mf_dims_product(shape),
               "cannot give %lld elements the shape %s", (long long)count,
               mf_dims_text(shape).text);
    return mf_give_port(in, shape);
}

static bool generate_reshape(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, 0, MF_MAX_RANK);
    mf_dims shape = mf_dims_filled((int)mf_gen_between(gen, 1, 4), 1);
    int64_t left = mf_dims_product(mf_value_shape(x));
    for (int64_t factor = 2; left > 1; factor++)
        for (; left % factor == 0; left /= factor)
            shape.at[mf_choose(gen->choices, shape.count)] *= factor;
    shape.at[0] *= left;
    if (MF_GEN_CHANCE(gen, "tf.inferred_reshape", 35))
        shape.at[mf_choose(gen->choices, shape.count)] = -1;
    return MF_TF_EMIT(gen, kind, x, mf_tf_sizes(gen, mf_tf_index_element(gen), shape));
}

static mf_status infer_expand(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0);
    int64_t axis;
    MF_REQUIRE_ROOM(in, shape.count + 1);
    MF_TRY(mf_read_int(in, 1, &axis));
    if (axis == MF_DYNAMIC)
        return mf_tf_give_rank(in, shape.count + 1);
    MF_TRY(mf_check_axis(in, &axis, shape.count + 1));
    return mf_give_port(in, mf_dims_splice(shape, (int)axis, 0, MF_DIMS(1)));
}

static bool generate_expand(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, 0, 4);
    double axis = (double)mf_gen_between(gen, -x->type->rank - 1, x->type->rank);
    return MF_TF_EMIT(gen, kind, x, mf_gen_number(gen, mf_tf_index_element(gen), axis));
}

static mf_status infer_squeeze(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0), axes = mf_dims_of(in->op, "squeeze_dims");
    if (!axes.count && !mf_are_known(shape))
        return mf_infer_declared(in);
    MF_EACH (d, axes) {
        MF_TRY(mf_check_axis(in, &axes.at[d], shape.count));
        MF_REQUIRE(in, mf_sizes_compatible(shape.at[axes.at[d]], 1), "can only remove a size of 1");
    }
    for (int d = 0, named = axes.count; !named && d < shape.count; d++)
        if (shape.at[d] == 1)
            mf_dims_push(&axes, d);
    return mf_give_port(in, mf_dims_select(shape, mf_dims_others(shape.count, axes)));
}

static bool generate_squeeze(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, 1, MF_MAX_RANK);
    mf_dims shape = mf_value_shape(x), axes = {0};
    MF_EACH (d, shape)
        if (shape.at[d] == 1 && MF_GEN_CHANCE(gen, "tf.squeezed", 60))
            mf_dims_push(&axes, mf_tf_spell_axis(gen, d, shape.count));
    mf_op *op = MF_GEN_OP(gen, kind, x);
    mf_set_dims(op, "squeeze_dims", axes);
    return (mf_dims_find(shape, 1) >= 0 || gen->attempt == 2) && mf_tf_emit(gen, op);
}

static mf_status infer_transpose(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0), order;
    MF_TRY(mf_read_ints(in, 1, 1, &order));
    MF_REQUIRE(in, order.count < 0 || order.count == shape.count,
               "needs one entry for each dimension");
    if (!mf_are_known(order))
        return mf_tf_give_rank(in, shape.count);
    MF_EACH (d, order)
        MF_TRY(mf_check_axis(in, &order.at[d], shape.count));
    MF_TRY(mf_require_axes(in, "its permutation", order, shape.count));
    return mf_give_port(in, mf_dims_select(shape, order));
}

static mf_status compute_transpose(mf_step *s) {
    mf_dims order = mf_tensor_dims(mf_arg(s, 1));
    MF_EACH (d, order)
        order.at[d] = mf_wrap_axis(order.at[d], order.count);
    return mf_out_new(s, mf_transpose(mf_arg(s, 0), order));
}

static bool generate_transpose(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, 2, MF_MAX_RANK);
    mf_dims order = mf_gen_axes(gen, x->type->rank, x->type->rank);
    return MF_TF_EMIT(gen, kind, x, mf_gen_ints(gen, mf_tf_index_element(gen), order));
}

static mf_status compute_inverse(mf_step *s) {
    mf_term order = mf_arg(s, 0);
    MF_TRY(mf_require_exact_ints(s, 0));
    mf_tensor *inverse =
        mf_keep(s, mf_tensor_filled(order->element, order->shape, (mf_scalar){.i = -1}));
    for (int64_t i = 0; i < order->count; i++) {
        int64_t place = mf_get_index(order, i);
        MF_CHECK(s, place >= 0 && place < order->count && mf_get_index(inverse, place) < 0,
                 "is not given a permutation");
        mf_set(inverse, place, (mf_scalar){.i = i});
    }
    return mf_out(s, inverse);
}

static bool generate_inverse(mf_gen *gen, const mf_op_kind *kind) {
    int count = (int)mf_gen_between(gen, 1, 5);
    mf_dims order = mf_gen_axes(gen, count, count);
    return MF_TF_EMIT(gen, kind, mf_gen_ints(gen, mf_tf_index_element(gen), order));
}

static mf_status infer_broadcast_to(mf_inference *in) {
    mf_dims shape, joint;
    MF_TRY(mf_read_ints(in, 1, 1, &shape));
    if (!mf_are_known(shape))
        return mf_tf_give_rank(in, shape.count);
    MF_TRY(mf_broadcast_shapes(in, mf_in_shape(in, 0), shape, &joint));
    MF_REQUIRE(in, mf_shapes_compatible(joint, shape), "cannot broadcast to %s",
               mf_dims_text(shape).text);
    return mf_give_port(in, shape);
}

static mf_status compute_broadcast_to(mf_step *s) {
    return mf_out(s, mf_spread(s, mf_arg(s, 0), mf_out_shape(s, 0)));
}

static bool generate_broadcast_to(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, 0, 4);
    mf_dims shape = mf_dims_join(mf_dims_filled(mf_choose(gen->choices, 2), 1), mf_value_shape(x));
    MF_EACH (d, shape)
        shape.at[d] = shape.at[d] == 1 ? mf_gen_between(gen, 1, 4) : shape.at[d];
    return MF_TF_EMIT(gen, kind, x, mf_tf_sizes(gen, mf_tf_index_element(gen), shape));
}

/* The joint shape of two, or for each the axes that its gradient is summed along. */
static mf_status relate_shapes(mf_inference *in, mf_dims *answers) {
    mf_dims shapes[2], joint;
    for (int i = 0; i < 2; i++) {
        MF_TRY(mf_read_ints(in, i, 1, &shapes[i]));
        answers[i] = (mf_dims){.count = -1};
    }
    if (shapes[0].count < 0 || shapes[1].count < 0)
        return MF_OK;
    MF_TRY(mf_broadcast_shapes(in, shapes[0], shapes[1], &joint));
    if (in->op->results.count == 1)
        answers[0] = joint;
    for (int i = 0;
         in->op->results.count == 2 && mf_are_known(mf_dims_join(shapes[0], shapes[1])) && i < 2;
         i++) {
        answers[i] = (mf_dims){0};
        for (int d = 0, skipped = joint.count - shapes[i].count; d < joint.count; d++)
            if ((d < skipped || shapes[i].at[d - skipped] == 1) &&
                !mf_dims_equal(shapes[0], shapes[1]))
                mf_dims_push(&answers[i], d);
    }
    return MF_OK;
}

static mf_status infer_related(mf_inference *in) {
    mf_dims answers[2];
    MF_TRY(relate_shapes(in, answers));
    MF_EACH (i, in->op->results)
        MF_TRY(mf_give_port(in, MF_DIMS(answers[i].count < 0 ? MF_DYNAMIC : answers[i].count)));
    return MF_OK;
}

static mf_status compute_related(mf_step *s) {
    mf_inference in = mf_recheck(s);
    mf_dims answers[2];
    MF_TRY(relate_shapes(&in, answers));
    MF_EACH (i, s->op->results)
        mf_out_new(s, mf_tensor_of_dims(mf_arg(s, 0)->element, answers[i]));
    return MF_OK;
}

static bool generate_related(mf_gen *gen, const mf_op_kind *kind) {
    mf_element element = mf_tf_index_element(gen);
    mf_dims shape = mf_gen_shape(gen, (int)mf_gen_between(gen, 1, 3));
    mf_value *first = mf_tf_sizes(gen, element, shape);
    return MF_TF_EMIT(gen, kind, first, mf_tf_sizes(gen, element, mf_tf_partner_shape(gen, shape)));
}

#define MEASURE(name, result, variant_, weight)                                                    \
    {                                                                                              \
        MF_TF_OP(name, 1, 1, "T > output:" result, infer_measure, compute_measure,                 \
                 .variant = (variant_)),                                                           \
            .traits = MF_ON_STRINGS, MF_TF_MADE_BY(generate_measure, weight)                       \
    }

const mf_op_def mf_tf_shape_ops[] = {
    MEASURE("Shape", "out_type", SIZES, 2),
    MEASURE("Size", "out_type", COUNT, 1),
    MEASURE("Rank", "=i32", RANK, 1),
    {MF_TF_OP("ShapeN", 1, MF_MANY, "N*T > output:N*out_type", infer_measure, compute_measure),
     .traits = MF_VARIADIC | MF_ON_STRINGS, MF_TF_MADE_BY(generate_measure, 1)},
    {MF_TF_OP("Reshape", 2, 1, "T Tshape > output:T", infer_reshape, mf_compute_reshape),
     .traits = MF_ON_STRINGS, .shape_operands = 2, MF_TF_MADE_BY(generate_reshape, 14)},
    {MF_TF_OP("ExpandDims", 2, 1, "T Tdim > output:T", infer_expand, mf_compute_reshape),
     .traits = MF_ON_STRINGS, .shape_operands = 2, MF_TF_MADE_BY(generate_expand, 5)},
    {MF_TF_OP("Squeeze", 1, 1, "T > output:T", infer_squeeze, mf_compute_reshape),
     .traits = MF_ON_STRINGS, .attrs = MF_ATTRS({"squeeze_dims", MF_AS_DIMS, MF_OPTIONAL}),
     MF_TF_MADE_BY(generate_squeeze, 3)},
    {MF_TF_OP("Transpose", 2, 1, "T Tperm > y:T", infer_transpose, compute_transpose),
     .traits = MF_ON_STRINGS, .shape_operands = 2, MF_TF_MADE_BY(generate_transpose, 12)},
    {MF_TF_OP("InvertPermutation", 1, 1, "T > y:T", mf_tf_infer_like_first, compute_inverse,
              MF_SIGNED_INTS),
     .traits = MF_MAY_BE_UNDEFINED, MF_TF_MADE_BY(generate_inverse, 1)},
    {MF_TF_OP("BroadcastTo", 2, 1, "T Tidx > output:T", infer_broadcast_to, compute_broadcast_to),
     .traits = MF_ON_STRINGS, .shape_operands = 2, MF_TF_MADE_BY(generate_broadcast_to, 7)},
    {MF_TF_OP("BroadcastArgs", 2, 1, "T T > r0:T", infer_related, compute_related),
     .shape_operands = 3, MF_TF_MADE_BY(generate_related, 1)},
    {MF_TF_OP("BroadcastGradientArgs", 2, 2, "T T > r0:T r1:T", infer_related, compute_related),
     .shape_operands = 3, MF_TF_MADE_BY(generate_related, 2)},
    {0},
};
