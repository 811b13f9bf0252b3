/* Ops that read at indices, or find them. An index out of range is an error. */
#include "dialect/onnx/array/indexing.h"

static mf_status read_index(mf_step *s, int64_t at, int64_t size, int64_t *index) {
    *index = mf_get_index(mf_arg(s, 1), at);
    MF_CHECK(s, *index >= -size && *index < size, "has the index %lld among %lld",
             (long long)*index, (long long)size);
    *index += *index < 0 ? size : 0;
    return MF_OK;
}

static mf_status require_indices(mf_inference *in) {
    return mf_require_class(in, mf_in(in, 1), MF_SIGNED_INTS, "operand 1");
}

static mf_status infer_gather(mf_inference *in) {
    int axis;
    MF_TRY(require_indices(in));
    MF_TRY(mf_onnx_read_axis(in, &axis));
    MF_REQUIRE_ROOM(in, mf_in(in, 0)->rank + mf_in(in, 1)->rank - 1);
    return mf_onnx_give(in, mf_dims_splice(mf_in_shape(in, 0), axis, 1, mf_in_shape(in, 1)));
}

static mf_status compute_gather(mf_step *s) {
    mf_term x = mf_arg(s, 0);
    int axis = mf_onnx_axis(s);
    mf_tensor *places;
    MF_TRY(mf_require_exact_ints(s, 1));
    MF_TRY(mf_new_places(s, mf_arg(s, 1)->shape, &places));
    for (int64_t i = 0; i < places->count; i++)
        MF_TRY(read_index(s, i, x->shape.at[axis], &places_of(places)[i]));
    return mf_out(s, reshaped(s, mf_onnx_slabs(s, x, axis, places_of(places), places->count),
                              mf_out_shape(s, 0)));
}

static bool generate_gather(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_onnx_pick(gen, kind, 1, 4);
    int64_t axis = mf_onnx_any_axis(gen, x->type->rank);
    mf_dims shape = mf_gen_shape(gen, mf_choose(gen->choices, 3));
    mf_value *indices = mf_onnx_indices(gen, mf_onnx_index_element(gen), shape,
                                        x->type->sizes[mf_wrap_axis(axis, x->type->rank)]);
    return mf_onnx_emit(gen, mf_onnx_with_int(MF_GEN_OP(gen, kind, x, indices), "axis", axis));
}

mf_status mf_onnx_check_elements(mf_inference *in) {
    mf_dims data = mf_in_shape(in, 0), indices = mf_in_shape(in, 1);
    int axis;
    MF_TRY(require_indices(in));
    MF_TRY(mf_onnx_read_axis(in, &axis));
    MF_REQUIRE_RANK(in, 1, data.count, data.count);
    MF_EACH (d, data)
        MF_REQUIRE(in, d == axis || data.at[d] == MF_DYNAMIC || indices.at[d] <= data.at[d],
                   "has more indices than data in dimension %d", d);
    return MF_OK;
}

mf_status mf_onnx_element_places(mf_step *s, mf_tensor **places) {
    mf_dims data = mf_arg(s, 0)->shape, shape = mf_arg(s, 1)->shape, strides = mf_strides(data);
    int axis = mf_onnx_axis(s);
    int64_t next = 0;
    MF_TRY(mf_require_exact_ints(s, 1));
    MF_TRY(mf_new_places(s, shape, places));
    MF_EACH_INDEX (index, shape) {
        mf_dims place = index;
        MF_TRY(read_index(s, next, data.at[axis], &place.at[axis]));
        places_of(*places)[next++] = mf_offset(&place, &strides);
    }
    return MF_OK;
}

bool mf_onnx_choose_elements(mf_gen *gen, mf_op *op, mf_dims *shape) {
    mf_dims data = *shape = mf_shape_of(mf_operand_type(op, 0));
    int axis = mf_choose(gen->choices, data.count);
    MF_EACH (d, data)
        if (d == axis || MF_GEN_CHANCE(gen, "onnx.fewer_indices", 20))
            shape->at[d] = mf_gen_between(gen, data.at[d] > 0, data.at[d]);
    mf_set_int(op, "axis", mf_onnx_spell_axis(gen, axis, data.count));
    return mf_onnx_with_input(
        gen, op, 1, mf_onnx_indices(gen, mf_onnx_index_element(gen), *shape, data.at[axis]));
}

static mf_status infer_elements(mf_inference *in) {
    MF_TRY(mf_onnx_check_elements(in));
    return mf_onnx_give(in, mf_in_shape(in, 1));
}

static mf_status compute_elements(mf_step *s) {
    mf_tensor *places;
    MF_TRY(mf_onnx_element_places(s, &places));
    return mf_out(s, mf_taken(s, mf_arg(s, 0), places));
}

static bool generate_elements(mf_gen *gen, const mf_op_kind *kind) {
    mf_op *op = MF_GEN_OP(gen, kind, mf_onnx_pick(gen, kind, 1, 4));
    return mf_onnx_choose_elements(gen, op, &(mf_dims){0}) && mf_onnx_emit(gen, op);
}

mf_status mf_onnx_slabs_shape(mf_inference *in, int64_t batches, mf_dims *shape) {
    mf_dims data = mf_in_shape(in, 0), indices = mf_in_shape(in, 1);
    MF_TRY(require_indices(in));
    MF_REQUIRE(in,
               batches >= 0 && batches < MF_MIN(data.count, indices.count) &&
                   mf_shapes_compatible(mf_dims_part(data, 0, (int)batches),
                                        mf_dims_part(indices, 0, (int)batches)),
               "cannot index %s by %s", mf_dims_text(data).text, mf_dims_text(indices).text);
    int64_t depth = indices.at[--indices.count];
    *shape = MF_ONNX_UNRANKED;
    if (depth == MF_DYNAMIC)
        return MF_OK;
    MF_REQUIRE(in, batches + depth <= data.count,
               "has indices that are longer than its data's rank");
    MF_REQUIRE_ROOM(in, indices.count + data.count - batches - depth);
    *shape = mf_dims_splice(data, 0, (int)(batches + depth), indices);
    return MF_OK;
}

mf_status mf_onnx_slab_places(mf_step *s, int batches, mf_tensor **places) {
    mf_dims data = mf_arg(s, 0)->shape, lists = mf_arg(s, 1)->shape, strides = mf_strides(data);
    int depth = (int)lists.at[--lists.count];
    int64_t inner = mf_dims_product(mf_dims_part(data, batches + depth, data.count)), list = 0;
    MF_TRY(mf_require_exact_ints(s, 1));
    MF_TRY(mf_spend(s->frame, s->op, mf_dims_product(lists)));
    MF_TRY(mf_new_places(s, mf_dims_splice(data, 0, batches + depth, lists), places));
    MF_EACH_INDEX (index, lists) {
        mf_dims start =
            mf_dims_join(mf_dims_part(index, 0, batches), mf_dims_filled(data.count - batches, 0));
        for (int d = 0; d < depth; d++)
            MF_TRY(read_index(s, list * depth + d, data.at[batches + d], &start.at[batches + d]));
        for (int64_t i = 0, first = mf_offset(&start, &strides); i < inner; i++)
            places_of(*places)[list * inner + i] = first + i;
        list++;
    }
    return MF_OK;
}

bool mf_onnx_choose_slabs(mf_gen *gen, mf_op *op, int batches, mf_dims *shape) {
    mf_dims data = mf_shape_of(mf_operand_type(op, 0)), lists = mf_dims_part(data, 0, batches);
    int end = (int)mf_gen_between(gen, batches + 1, data.count);
    int64_t least = INT32_MAX;
    for (int d = batches; d < end; d++)
        least = MF_MIN(least, data.at[d]);
    for (int more = mf_choose(gen->choices, 3); more; more--)
        mf_dims_push(&lists, mf_gen_between(gen, 1, 3));
    *shape = mf_dims_splice(data, 0, end, lists);
    return mf_onnx_with_input(
        gen, op, 1,
        mf_onnx_indices(gen, MF_I64, mf_dims_join(lists, MF_DIMS(end - batches)), least));
}

static mf_status infer_slabs(mf_inference *in) {
    mf_dims shape;
    MF_TRY(mf_onnx_slabs_shape(in, mf_int_of(in->op, "batch_dims"), &shape));
    return mf_onnx_give(in, shape);
}

static mf_status compute_slabs(mf_step *s) {
    mf_tensor *places;
    MF_TRY(mf_onnx_slab_places(s, (int)mf_int_of(s->op, "batch_dims"), &places));
    return mf_out(s, mf_taken(s, mf_arg(s, 0), places));
}

static bool generate_slabs(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_onnx_pick(gen, kind, 1, 4);
    int batches = mf_choose(gen->choices, x->type->rank);
    mf_op *op = mf_onnx_with_int(MF_GEN_OP(gen, kind, x), "batch_dims", batches);
    return mf_onnx_choose_slabs(gen, op, batches, &(mf_dims){0}) && mf_onnx_emit(gen, op);
}

/* The places of the true ones among exact flags. */
static mf_status find_true(mf_step *s, mf_term flags, mf_term *places) {
    mf_tensor *all;
    int64_t count = 0;
    MF_TRY(mf_infer_from_values(s->frame, s->op));
    MF_TRY(mf_decide(s->frame, s->op, flags, "a condition", &(mf_scalar){0}));
    MF_TRY(mf_new_places(s, MF_DIMS(flags->count), &all));
    for (int64_t i = 0; i < flags->count; i++)
        if (mf_get_bits(flags, i))
            places_of(all)[count++] = i;
    *places = mf_onnx_part(s, all, 0, 0, count);
    return MF_OK;
}

static mf_status infer_compress(mf_inference *in) {
    int axis;
    MF_REQUIRE_RANK(in, 1, 1, 1);
    if (!mf_attr_of(in->op, "axis"))
        return mf_onnx_give_rank(in, 1);
    MF_TRY(mf_onnx_read_axis(in, &axis));
    return mf_onnx_give(in, mf_dims_splice(mf_in_shape(in, 0), axis, 1, MF_DIMS(MF_DYNAMIC)));
}

static mf_status compute_compress(mf_step *s) {
    mf_term x = mf_attr_of(s->op, "axis") ? mf_arg(s, 0) : flat(s, mf_arg(s, 0)), places;
    MF_TRY(find_true(s, mf_arg(s, 1), &places));
    int axis = mf_onnx_axis(s);
    MF_CHECK(s, mf_arg(s, 1)->count <= x->shape.at[axis], "has more conditions than slabs");
    return mf_out(s, mf_onnx_slabs(s, x, axis, places_of(places), places->count));
}

static bool generate_compress(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_onnx_pick(gen, kind, 1, 4);
    int64_t axis = mf_onnx_any_axis(gen, x->type->rank);
    const mf_type *flags = mf_tensor_type(
        gen->arena, MF_I1, MF_DIMS(x->type->sizes[mf_wrap_axis(axis, x->type->rank)]));
    return mf_onnx_emit(
        gen, mf_onnx_with_int(MF_GEN_OP(gen, kind, x, mf_gen_typed(gen, flags)), "axis", axis));
}

static mf_status infer_nonzero(mf_inference *in) {
    return mf_onnx_give(in, MF_DIMS(mf_in(in, 0)->rank, MF_DYNAMIC));
}

static mf_status compute_nonzero(mf_step *s) {
    mf_term x = mf_arg(s, 0), places;
    mf_tensor *indices;
    MF_TRY(find_true(s, mf_converted(s, x, MF_I1), &places));
    MF_TRY(mf_new_places(s, MF_DIMS(x->shape.count, places->count), &indices));
    for (int64_t i = 0; i < places->count; i++) {
        mf_dims index = mf_index_at(x->shape, places_of(places)[i]);
        MF_EACH (d, index)
            places_of(indices)[d * places->count + i] = index.at[d];
    }
    return mf_out(s, indices);
}

static bool generate_nonzero(mf_gen *gen, const mf_op_kind *kind) {
    return MF_ONNX_EMIT(gen, kind, mf_onnx_pick(gen, kind, 1, 4));
}

static mf_status infer_one_hot(mf_inference *in) {
    int64_t axis = mf_int_of(in->op, "axis"), depth = MF_DYNAMIC;
    for (int i = 0; i < 2; i++)
        MF_TRY(mf_require_class(in, mf_in(in, i), MF_REALS, "an index or a depth"));
    MF_TRY(mf_onnx_require_single(in, 1));
    MF_TRY(mf_onnx_require_shape(in, 2, MF_DIMS(2)));
    MF_REQUIRE_ROOM(in, mf_in(in, 0)->rank + 1);
    MF_TRY(mf_check_axis(in, &axis, mf_in(in, 0)->rank + 1));
    if (in->values[1]) {
        double given = mf_scalar_number(in->values[1]->element, mf_get(in->values[1], 0));
        MF_REQUIRE(in, given >= 1 && given < (double)MF_HUGE, "needs a positive depth");
        depth = (int64_t)given;
    }
    return mf_onnx_give(in, mf_dims_splice(mf_in_shape(in, 0), (int)axis, 0, MF_DIMS(depth)));
}

static mf_status compute_one_hot(mf_step *s) {
    mf_dims shape = mf_out_shape(s, 0);
    int axis = mf_wrap_axis(mf_int_of(s->op, "axis"), shape.count);
    mf_term indices = reshaped(s, mf_converted(s, mf_arg(s, 0), MF_I64),
                               mf_dims_splice(shape, axis, 1, MF_DIMS(1)));
    if (mf_onnx_opset(s->op->module) >= 11)
        indices = mf_selected(s, stands(s, indices, MF_LESS, 0),
                              shifted(s, indices, (double)shape.at[axis]), indices);
    mf_term hot =
        mf_compared(s, MF_EQUAL, indices, mf_keep(s, mf_iota(s->numerics, MF_I64, shape, axis)));
    return mf_out(s, mf_selected(s, hot, mf_keep(s, mf_element_at(mf_arg(s, 2), 1)),
                                 mf_keep(s, mf_element_at(mf_arg(s, 2), 0))));
}

static bool generate_one_hot(mf_gen *gen, const mf_op_kind *kind) {
    int64_t depth = mf_gen_between(gen, 1, 5);
    mf_dims shape = mf_gen_shape(gen, (int)mf_gen_between(gen, 1, 2));
    mf_op *op = MF_GEN_OP(gen, kind, mf_onnx_indices(gen, MF_I64, shape, depth + 1));
    mf_add_operand(op, mf_gen_number(gen, MF_I64, (double)depth));
    mf_add_operand(op, mf_gen_typed(gen, mf_tensor_type(gen->arena, mf_gen_element(gen, MF_REALS),
                                                        MF_DIMS(2))));
    return mf_onnx_emit(gen, mf_onnx_with_int(op, "axis", mf_onnx_any_axis(gen, shape.count + 1)));
}

static mf_status infer_reversal(mf_inference *in) {
    int64_t batch = mf_int_of(in->op, "batch_axis");
    MF_REQUIRE_RANK(in, 0, 2, MF_MAX_RANK);
    MF_TRY(mf_require_axes(in, "its batch and time axes",
                           MF_DIMS(batch, mf_int_of(in->op, "time_axis")), 2));
    MF_TRY(mf_onnx_require_shape(in, 1, MF_DIMS(mf_in(in, 0)->sizes[batch])));
    return mf_onnx_infer_like_first(in);
}

static mf_status compute_reversal(mf_step *s) {
    mf_dims shape = mf_arg(s, 0)->shape, strides = mf_strides(shape);
    int time = (int)mf_int_of(s->op, "time_axis");
    mf_tensor *places;
    MF_TRY(mf_require_exact_ints(s, 1));
    MF_TRY(mf_new_places(s, shape, &places));
    MF_EACH_INDEX (index, shape) {
        int64_t length = mf_get_index(mf_arg(s, 1), index.at[1 - time]),
                at = mf_offset(&index, &strides);
        MF_CHECK(s, length >= 0 && length <= shape.at[time], "has a length out of range");
        places_of(places)[at] =
            at +
            (index.at[time] < length ? (length - 1 - 2 * index.at[time]) * strides.at[time] : 0);
    }
    return mf_out(s, mf_taken(s, mf_arg(s, 0), places));
}

static bool generate_reversal(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_onnx_pick(gen, kind, 2, 4);
    int time = mf_choose(gen->choices, 2);
    const mf_type *lengths = mf_tensor_type(gen->arena, MF_I64, MF_DIMS(x->type->sizes[1 - time]));
    mf_op *op = MF_GEN_OP(gen, kind, x,
                          mf_gen_fresh(gen, lengths, MF_WHOLE(1, MF_MAX(x->type->sizes[time], 1))));
    return mf_onnx_emit(
        gen, mf_onnx_with_int(mf_onnx_with_int(op, "time_axis", time), "batch_axis", 1 - time));
}

#define AXIS .attrs = MF_ATTRS(MF_ONNX_INT("axis", 0))

const mf_op_def mf_onnx_gather_ops[] = {
    {MF_ONNX_OP("Gather", 2, 1, MF_MAY_BE_UNDEFINED, "T I > T", infer_gather, compute_gather), AXIS,
     MF_ONNX_MADE_BY(generate_gather, 7)},
    {MF_ONNX_OP("GatherElements", 2, 1, MF_MAY_BE_UNDEFINED, "T I > T", infer_elements,
                compute_elements),
     AXIS, MF_ONNX_MADE_BY(generate_elements, 2)},
    {MF_ONNX_OP("GatherND", 2, 1, MF_MAY_BE_UNDEFINED, "T I > T", infer_slabs, compute_slabs),
     .attrs = MF_ATTRS(MF_ONNX_INT("batch_dims", 0)), MF_ONNX_MADE_BY(generate_slabs, 2)},
    {MF_ONNX_OP("Compress", 2, 1, MF_OWN_SHAPES | MF_MAY_BE_UNDEFINED, "T =i1 > T", infer_compress,
                compute_compress),
     AXIS, MF_ONNX_MADE_BY(generate_compress, 0.5)},
    {MF_ONNX_OP("NonZero", 1, 1, MF_OWN_SHAPES, "T > =i64", infer_nonzero, compute_nonzero,
                MF_REALS | MF_BOOLS),
     MF_ONNX_MADE_BY(generate_nonzero, 0.5)},
    {MF_ONNX_OP("OneHot", 3, 1, 0, "I D T > T", infer_one_hot, compute_one_hot),
     .shape_operands = 2, .attrs = MF_ATTRS(MF_ONNX_INT("axis", -1)),
     MF_ONNX_MADE_BY(generate_one_hot, 1)},
    {MF_ONNX_OP("ReverseSequence", 2, 1, MF_MAY_BE_UNDEFINED, "T =i64 > T", infer_reversal,
                compute_reversal),
     .attrs = MF_ATTRS(MF_ONNX_INT("batch_axis", 1), MF_ONNX_INT("time_axis", 0)),
     MF_ONNX_MADE_BY(generate_reversal, 0.5)},
    {0},
};
