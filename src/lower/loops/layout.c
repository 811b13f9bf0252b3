/* Ops that make a tensor, or move its elements to places that the op alone decides. */
#include "compute/convert.h"
#include "lower/loops/loops.h"

static mf_value *lower_constant(const mf_lowering *at) {
    const mf_tensor *written = mf_attr_of(at->op, "value")->tensor;
    if (mf_same_element(written->element, at->type->element))
        return mf_build_constant(at->b, at->type, written);
    mf_tensor *signless =
        mf_bitcast(&(mf_numerics){MF_NOMINAL}, written, at->type->element, written->shape);
    return mf_build_constant(at->b, at->type, mf_release_with(at->b->arena, signless));
}

static mf_value *lower_iota(const mf_lowering *at) {
    mf_index index = mf_begin_generate(at->b, at->type);
    mf_value *place = index.at[mf_int_of(at->op, "iota_dimension")];
    place = mf_build_cast(at->b, "arith.index_cast", place, MF_I64);
    return mf_end_generate(at->b, &index,
                           mf_lower_convert(at->b, place, MF_I64, at->type->element));
}

static mf_value *lower_get_dimension_size(const mf_lowering *at) {
    int64_t size = mf_lowered_shape(at, 0).at[mf_int_of(at->op, "dimension")];
    return mf_build_filled(at->b, at->type, (mf_scalar){.i = size});
}

/* Dimension d of the operand becomes dimension dimensions[d] of the result. */
static mf_value *spread(const mf_lowering *at, mf_dims dimensions) {
    mf_dims from = mf_lowered_shape(at, 0);
    if (from.count == 0)
        return mf_build_splat(at->b, at->in[0], mf_shape_of(at->type));
    mf_index index = mf_begin_generate(at->b, at->type);
    mf_index source = mf_index_select(&index, dimensions);
    MF_EACH (d, from)
        if (from.at[d] == 1)
            source.at[d] = mf_build_index(at->b, 0);
    return mf_end_generate(at->b, &index, mf_build_extract(at->b, at->in[0], &source));
}

static mf_value *lower_broadcast_in_dim(const mf_lowering *at) {
    return spread(at, mf_dims_of(at->op, "broadcast_dimensions"));
}

static mf_value *lower_broadcast(const mf_lowering *at) {
    int rank = at->type->rank;
    return spread(at, mf_dims_others(rank, mf_dims_range(rank - at->in[0]->type->rank)));
}

static mf_value *lower_transpose(const mf_lowering *at) {
    return spread(at, mf_dims_inverse(mf_dims_of(at->op, "permutation")));
}

static mf_value *lower_reverse(const mf_lowering *at) {
    mf_dims dimensions = mf_dims_of(at->op, "dimensions");
    mf_index index = mf_begin_generate(at->b, at->type), source = index;
    MF_EACH (i, dimensions) {
        int64_t d = dimensions.at[i];
        source.at[d] = mf_build_binary(at->b, "arith.subi",
                                       mf_build_index(at->b, at->type->sizes[d] - 1), index.at[d]);
    }
    return mf_end_generate(at->b, &index, mf_build_extract(at->b, at->in[0], &source));
}

static mf_value *lower_reshape(const mf_lowering *at) {
    mf_builder *b = at->b;
    mf_dims shape = mf_shape_of(at->type);
    mf_index origin = {at->in[0]->type->rank};
    if (mf_dims_product(shape) == 1) {
        MF_EACH (d, origin)
            origin.at[d] = mf_build_index(b, 0);
        return mf_build_splat(b, mf_build_extract(b, at->in[0], &origin), shape);
    }
    mf_value *sizes =
        mf_build_constant(b, mf_built_type(b, MF_INDEX, MF_DIMS(shape.count)),
                          mf_release_with(b->arena, mf_tensor_of_dims(MF_INDEX, shape)));
    return mf_result(
        mf_build_op(b, "tensor.reshape", at->type, (mf_value *[]){at->in[0], sizes}, 2), 0);
}

static mf_value *lower_concatenate(const mf_lowering *at) {
    int64_t axis = mf_int_of(at->op, "dimension");
    mf_dims offsets = mf_dims_filled(at->type->rank, 0);
    mf_value *result = mf_build_empty(at->b, at->type);
    MF_EACH (i, at->op->operands) {
        result = mf_build_insert_slice(at->b, at->in[i], result, offsets, NULL,
                                       mf_dims_filled(offsets.count, 1));
        offsets.at[axis] += at->in[i]->type->sizes[axis];
    }
    return result;
}

static mf_value *lower_slice(const mf_lowering *at) {
    return mf_build_slice(at->b, at->in[0], mf_dims_of(at->op, "start_indices"), NULL,
                          mf_shape_of(at->type), mf_dims_of(at->op, "strides"));
}

/* Cuts out the elements that negative padding spares, and sets them into a splat. */
mf_value *mf_lower_pad(mf_builder *b, mf_value *x, mf_value *filler, mf_dims low, mf_dims interior,
                       mf_dims shape) {
    mf_dims sizes = mf_shape_of(x->type), first = low, offsets = low, steps = low;
    MF_EACH (d, shape) {
        int64_t step = mf_size_add(interior.at[d], 1), start = mf_saturate(low.at[d]);
        first.at[d] = start < 0 ? (step - 1 - start) / step : 0;
        offsets.at[d] = start + first.at[d] * step;
        int64_t room =
            offsets.at[d] < shape.at[d] ? (shape.at[d] - offsets.at[d] - 1) / step + 1 : 0;
        sizes.at[d] = MF_CLAMP(sizes.at[d] - first.at[d], 0, room);
        steps.at[d] = sizes.at[d] > 1 ? step : 1;
    }
    if (mf_dims_product(shape) == 0)
        return mf_build_empty(b, mf_built_type(b, x->type->element, shape));
    mf_value *result = mf_build_splat(b, filler, shape);
    if (mf_dims_product(sizes) == 0)
        return result;
    mf_value *kept = mf_build_slice(b, x, first, NULL, sizes, mf_dims_filled(shape.count, 1));
    return mf_build_insert_slice(b, kept, result, offsets, NULL, steps);
}

static mf_value *lower_pad(const mf_lowering *at) {
    return mf_lower_pad(at->b, at->in[0], at->in[1], mf_dims_of(at->op, "edge_padding_low"),
                        mf_dims_of(at->op, "interior_padding"), mf_shape_of(at->type));
}

const mf_loop_row mf_layout_rows[] = {
    {"broadcast", lower_broadcast},
    {"broadcast_in_dim", lower_broadcast_in_dim},
    {"concatenate", lower_concatenate},
    {"constant", lower_constant},
    {"get_dimension_size", lower_get_dimension_size},
    {"iota", lower_iota},
    {"pad", lower_pad},
    {"reshape", lower_reshape},
    {"reverse", lower_reverse},
    {"slice", lower_slice},
    {"transpose", lower_transpose},
    {0},
};
