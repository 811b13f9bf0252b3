/* Joining, splitting and repeating tensors. */
#include "dialect/tf/generate.h"

/* tf's axis is the last operand, and tfl's an attribute. */
static int count_joined(const mf_op *op) {
    return op->operands.count - (op->def->shape_operands != 0);
}

static mf_status infer_concat(mf_inference *in) {
    int count = count_joined(in->op);
    mf_dims shape = mf_in_shape(in, 0);
    int64_t axis = mf_tf_int(in->op, "axis");
    if (count < in->operands.count)
        MF_TRY(mf_read_int(in, count, &axis));
    if (axis == MF_DYNAMIC)
        return mf_tf_give_rank(in, shape.count);
    MF_TRY(mf_check_axis(in, &axis, shape.count));
    return mf_give_concatenated(in, count, axis);
}

static mf_status compute_concat(mf_step *s) {
    int count = count_joined(s->op), first = s->temporaries.count;
    int64_t axis = count < s->op->operands.count ? mf_get_index(mf_arg(s, count), 0)
                                                 : mf_int_of(s->op, "axis");
    for (int i = 0; i < count; i++)
        mf_keep(s, mf_retain(mf_arg(s, i)));
    return mf_out_new(s, mf_concatenate(&(mf_tensors){s->temporaries.items + first, count},
                                        mf_wrap_axis(axis, mf_arg(s, 0)->shape.count)));
}

static bool generate_concat(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *first = mf_tf_pick(gen, kind, 1, MF_MAX_RANK);
    mf_dims shape = mf_value_shape(first);
    int axis = mf_choose(gen->choices, shape.count);
    mf_op *op = MF_GEN_OP(gen, kind, first);
    for (int more = (int)mf_gen_between(gen, 1, 3); more > 0; more--) {
        shape.at[axis] = MF_GEN_CHANCE(gen, "tf.equal_pieces", 50) ? first->type->sizes[axis]
                                                                   : mf_gen_size(gen) % 5;
        mf_add_operand(op, mf_tf_shaped(gen, first, shape));
    }
    double spelled = (double)mf_tf_spell_axis(gen, axis, shape.count);
    mf_add_operand(op, mf_gen_number(gen, mf_tf_index_element(gen), spelled));
    return mf_tf_emit(gen, op);
}

static mf_status infer_offsets(mf_inference *in) {
    for (int i = 1; i < in->operands.count; i++) {
        MF_REQUIRE_RANK(in, i, 1, 1);
        MF_TRY(mf_give_port(in, mf_in_shape(in, i)));
    }
    return mf_common_shape(in, 1, in->operands.count - 1, &(mf_dims){0});
}

static mf_status compute_offsets(mf_step *s) {
    mf_term first = mf_arg(s, 1);
    MF_EACH (i, s->op->operands)
        MF_TRY(mf_require_exact_ints(s, i));
    int64_t axis = mf_arg(s, 0)->count == 1 ? mf_get_index(mf_arg(s, 0), 0) : MF_HUGE, offset = 0;
    MF_CHECK(s, axis >= -first->count && axis < first->count, "has an axis out of range");
    axis += axis < 0 ? first->count : 0;
    for (int i = 1; i < s->op->operands.count; i++) {
        for (int64_t d = 0; d < first->count; d++)
            MF_CHECK(s, d == axis || mf_get_index(first, d) == mf_get_index(mf_arg(s, i), d),
                     "needs shapes that differ only along its axis");
        mf_out_new(s, mf_tensor_new(first->element, first->shape));
        mf_set(s->results.items[i - 1], axis, (mf_scalar){.i = offset});
        offset = mf_size_add(offset, mf_get_index(mf_arg(s, i), axis));
    }
    return MF_OK;
}

static bool generate_offsets(mf_gen *gen, const mf_op_kind *kind) {
    mf_dims shape = mf_gen_shape(gen, 3);
    int axis = mf_choose(gen->choices, 3);
    mf_op *op = MF_GEN_OP(gen, kind, mf_gen_number(gen, MF_I32, axis));
    for (int i = 0; i < 3; i++) {
        shape.at[axis] = mf_gen_between(gen, 1, 4);
        mf_add_operand(op, mf_tf_sizes(gen, MF_I32, shape));
    }
    return mf_tf_emit_as(gen, op, 3, MF_I32);
}

static mf_status infer_pack(mf_inference *in) {
    mf_dims shape;
    int64_t axis = mf_int_of(in->op, "axis");
    MF_TRY(mf_common_shape(in, 0, in->operands.count, &shape));
    MF_REQUIRE_ROOM(in, shape.count + 1);
    MF_TRY(mf_check_axis(in, &axis, shape.count + 1));
    return mf_give_port(in, mf_dims_splice(shape, (int)axis, 0, MF_DIMS(in->operands.count)));
}

static mf_status compute_pack(mf_step *s) {
    mf_dims shape = mf_out_shape(s, 0);
    int axis = mf_wrap_axis(mf_int_of(s->op, "axis"), shape.count);
    shape.at[axis] = 1;
    MF_EACH (i, s->op->operands)
        reshaped(s, mf_arg(s, i), shape);
    return mf_out_new(s, mf_concatenate(&s->temporaries, axis));
}

static bool generate_pack(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *first = mf_tf_pick(gen, kind, 0, 4);
    mf_op *op = MF_GEN_OP(gen, kind, first);
    for (int more = mf_choose(gen->choices, 4); more > 0; more--)
        mf_add_operand(op, mf_gen_typed(gen, first->type));
    mf_set_int(op, "axis", mf_gen_between(gen, -first->type->rank - 1, first->type->rank));
    return mf_tf_emit(gen, op);
}

static mf_status infer_unpack(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0);
    int64_t axis = mf_int_of(in->op, "axis");
    MF_TRY(mf_check_axis(in, &axis, shape.count));
    MF_REQUIRE(in, mf_sizes_compatible(shape.at[axis], in->op->results.count),
               "needs one result for each index along its axis");
    MF_EACH (i, in->op->results)
        MF_TRY(mf_give_port(in, mf_dims_splice(shape, (int)axis, 1, MF_SCALAR_SHAPE)));
    return MF_OK;
}

/* Gives consecutive pieces of `x`, each in the shape of its result. */
static mf_status give_pieces(mf_step *s, mf_term x, int64_t given_axis) {
    int axis = mf_wrap_axis(given_axis, x->shape.count);
    mf_dims starts = mf_dims_filled(x->shape.count, 0), steps = mf_dims_filled(x->shape.count, 1);
    MF_EACH (i, s->op->results) {
        mf_dims shape = mf_out_shape(s, i), piece = x->shape;
        piece.at[axis] = shape.count < piece.count ? 1 : shape.at[axis];
        mf_out(s, reshaped(s, mf_keep(s, mf_slice(x, starts, steps, piece)), shape));
        starts.at[axis] += piece.at[axis];
    }
    return MF_OK;
}

static mf_status compute_unpack(mf_step *s) {
    return give_pieces(s, mf_arg(s, 0), mf_int_of(s->op, "axis"));
}

static bool generate_unpack(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, 1, MF_MAX_RANK);
    int axis = mf_choose(gen->choices, x->type->rank), count = (int)x->type->sizes[axis];
    mf_op *op = MF_GEN_OP(gen, kind, x);
    mf_set_int(op, "axis", mf_tf_spell_axis(gen, axis, x->type->rank));
    return count > 0 && count <= 4 && mf_tf_emit_as(gen, op, count, MF_I32);
}

static mf_status infer_split(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 1);
    int count = in->op->results.count;
    int64_t axis;
    MF_TRY(mf_read_int(in, 0, &axis));
    if (axis == MF_DYNAMIC)
        return mf_tf_give_rank(in, shape.count);
    MF_TRY(mf_check_axis(in, &axis, shape.count));
    int64_t *size = &shape.at[axis];
    MF_REQUIRE(in, count > 0 && (*size == MF_DYNAMIC || *size % count == 0),
               "cannot split %lld evenly into %d", (long long)*size, count);
    *size = *size == MF_DYNAMIC ? *size : *size / count;
    MF_EACH (i, in->op->results)
        MF_TRY(mf_give_port(in, shape));
    return MF_OK;
}

static mf_status compute_split(mf_step *s) {
    return give_pieces(s, mf_arg(s, 1), mf_get_index(mf_arg(s, 0), 0));
}

static bool generate_split(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, 1, MF_MAX_RANK);
    int axis = mf_choose(gen->choices, x->type->rank), count = (int)mf_gen_between(gen, 2, 4);
    while (x->type->sizes[axis] % count)
        count--;
    double spelled = (double)mf_tf_spell_axis(gen, axis, x->type->rank);
    return mf_tf_emit_as(gen, MF_GEN_OP(gen, kind, mf_gen_number(gen, MF_I32, spelled), x), count,
                         MF_I32);
}

static mf_status infer_uneven_split(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0);
    const mf_tensor *sizes = in->values[1];
    int64_t axis, total = 0, free = 0;
    MF_TRY(mf_require_class(in, mf_in(in, 1), MF_INTS, "its sizes"));
    MF_REQUIRE(in, mf_sizes_compatible(mf_element_count(mf_in_shape(in, 1)), in->op->results.count),
               "needs one size for each result");
    MF_TRY(mf_read_int(in, 2, &axis));
    if (axis == MF_DYNAMIC)
        return mf_tf_give_rank(in, shape.count);
    MF_TRY(mf_check_axis(in, &axis, shape.count));
    int64_t whole = shape.at[axis];
    for (int64_t i = 0; sizes && i < sizes->count; i++) {
        free += mf_get_index(sizes, i) == -1;
        total = mf_size_add(total, MF_MAX(mf_get_index(sizes, i), 0));
    }
    MF_REQUIRE(in,
               !sizes ||
                   (free <= 1 && (whole == MF_DYNAMIC || (free ? total <= whole : total == whole))),
               "has sizes that do not add up to %lld", (long long)whole);
    MF_EACH (i, in->op->results) {
        shape.at[axis] = sizes ? mf_get_index(sizes, i) : MF_DYNAMIC;
        shape.at[axis] = shape.at[axis] == -1 ? mf_dynamic_add(whole, -total) : shape.at[axis];
        MF_TRY(mf_give_port(in, shape));
    }
    return MF_OK;
}

static mf_status compute_uneven_split(mf_step *s) {
    return give_pieces(s, mf_arg(s, 0), mf_get_index(mf_arg(s, 2), 0));
}

static bool generate_uneven_split(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, 1, MF_MAX_RANK);
    int axis = mf_choose(gen->choices, x->type->rank);
    int64_t left = x->type->sizes[axis];
    mf_dims sizes = {0};
    for (; left > 1 && sizes.count < 2; left -= sizes.at[sizes.count - 1])
        mf_dims_push(&sizes, mf_gen_between(gen, 1, left - 1));
    mf_dims_push(&sizes, left);
    if (sizes.count > 1 && MF_GEN_CHANCE(gen, "tf.inferred_split", 35))
        sizes.at[mf_choose(gen->choices, sizes.count)] = -1;
    mf_value *pieces = mf_gen_ints(gen, mf_tf_index_element(gen), sizes);
    double spelled = (double)mf_tf_spell_axis(gen, axis, x->type->rank);
    return mf_tf_emit_as(gen, MF_GEN_OP(gen, kind, x, pieces, mf_gen_number(gen, MF_I32, spelled)),
                         sizes.count, MF_I32);
}

static mf_status infer_tile(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0), times;
    MF_TRY(mf_read_ints(in, 1, 1, &times));
    MF_REQUIRE(in, times.count < 0 || times.count == shape.count,
               "needs one entry for each dimension");
    MF_EACH (d, shape) {
        int64_t factor = times.count < 0 ? MF_DYNAMIC : times.at[d];
        MF_REQUIRE(in, factor == MF_DYNAMIC || factor >= 0,
                   "cannot repeat a negative number of times");
        shape.at[d] = mf_dynamic_multiply(shape.at[d], factor);
    }
    return mf_give_port(in, shape);
}

static int64_t tiled_index(const mf_step *s, int axis, int64_t index) {
    return index % mf_arg(s, 0)->shape.at[axis];
}

static mf_status compute_tile(mf_step *s) {
    return mf_give_mapped(s, tiled_index);
}

static bool generate_tile(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, 1, MF_MAX_RANK);
    mf_dims times = mf_value_shape(x);
    MF_EACH (d, times)
        times.at[d] = MF_GEN_CHANCE(gen, "tf.tile_once", 50)
                          ? 1
                          : mf_gen_between(gen, !gen->config.empties, 3);
    return MF_TF_EMIT(gen, kind, x, mf_gen_ints(gen, mf_tf_index_element(gen), times));
}

#define AXIS MF_ATTRS(MF_TF_NUMBER("axis", 0))

const mf_op_def mf_tf_join_ops[] = {
    {MF_TF_OP("ConcatV2", 2, 1, "N*T Tidx > output:T", infer_concat, compute_concat),
     .traits = MF_VARIADIC | MF_ON_STRINGS, .shape_operands = MF_LAST_OPERAND,
     MF_TF_MADE_BY(generate_concat, 11)},
    {MF_TF_OP("ConcatOffset", 2, MF_MANY, "=i32 N*shape_type > offset:N*shape_type", infer_offsets,
              compute_offsets),
     .traits = MF_VARIADIC | MF_MAY_BE_UNDEFINED, MF_TF_MADE_BY(generate_offsets, 1)},
    {MF_TF_OP("Pack", 1, 1, "N*T > output:T", infer_pack, compute_pack),
     .traits = MF_VARIADIC | MF_ON_STRINGS, .attrs = AXIS, MF_TF_MADE_BY(generate_pack, 6)},
    {MF_TF_OP("Unpack", 1, MF_MANY, "T > output:num*T", infer_unpack, compute_unpack),
     .traits = MF_ON_STRINGS, .attrs = AXIS, MF_TF_MADE_BY(generate_unpack, 4)},
    {MF_TF_OP("Split", 2, MF_MANY, "=i32 T > output:num_split*T", infer_split, compute_split),
     .traits = MF_ON_STRINGS, .shape_operands = 1, MF_TF_MADE_BY(generate_split, 4)},
    {MF_TF_OP("SplitV", 3, MF_MANY, "T Tlen =i32 > output:num_split*T", infer_uneven_split,
              compute_uneven_split),
     .traits = MF_ON_STRINGS, .shape_operands = 6, MF_TF_MADE_BY(generate_uneven_split, 3)},
    {MF_TF_OP("Tile", 2, 1, "T Tmultiples > output:T", infer_tile, compute_tile),
     .traits = MF_ON_STRINGS, .shape_operands = 2, MF_TF_MADE_BY(generate_tile, 5)},
    {0},
};
