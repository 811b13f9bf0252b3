/* Ops that read a shape or change one. */
#include "dialect/onnx/generate.h"

static mf_status infer_reshape(mf_inference *in) {
    mf_dims shape, old = mf_in_shape(in, 0);
    MF_TRY(mf_read_ints(in, 1, 1, &shape));
    if (!mf_are_known(shape))
        return mf_onnx_give_rank(in, shape.count);
    int free = mf_dims_find(shape, -1);
    if (free >= 0)
        shape.at[free] = 1;
    MF_EACH (d, shape) {
        MF_REQUIRE(in, shape.at[d] >= 0, "may have one size of -1, and no other that is negative");
        bool copied = shape.at[d] == 0 && !mf_int_of(in->op, "allowzero");
        MF_REQUIRE(in, !copied || d < old.count, "has no size to copy to dimension %d", d);
        shape.at[d] = copied ? old.at[d] : shape.at[d];
    }
    int64_t count = mf_element_count(old), others = mf_element_count(shape);
    MF_REQUIRE(in, free < 0 || others != 0, "cannot work out a size of -1 beside one of 0");
    if (free >= 0)
        shape.at[free] = count == MF_DYNAMIC ? count : count / others;
    MF_REQUIRE(in, count == MF_DYNAMIC || count == mf_dims_product(shape),
               "cannot give %lld elements the shape %s", (long long)count,
               mf_dims_text(shape).text);
    return mf_onnx_give(in, shape);
}

static bool generate_reshape(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_onnx_pick(gen, kind, 0, MF_MAX_RANK);
    mf_dims old = mf_onnx_shape(x), shape = mf_dims_filled((int)mf_gen_between(gen, 1, 4), 1);
    int64_t left = mf_dims_product(old);
    if (!left)
        return mf_onnx_reshape(gen, x, mf_dims_join(mf_gen_shape(gen, 1), MF_DIMS(0)));
    for (int64_t factor = 2; left > 1; left % factor ? factor++ : (left /= factor))
        shape.at[mf_choose(gen->choices, shape.count)] *= left % factor ? 1 : factor;
    if (MF_GEN_CHANCE(gen, "onnx.reshape.plain", 45))
        return MF_ONNX_EMIT(gen, kind, x, mf_onnx_sizes(gen, shape));
    for (int d = 0; d < MF_MIN(old.count, shape.count); d++)
        shape.at[d] = shape.at[d] == old.at[d] && mf_choose(gen->choices, 2) ? 0 : shape.at[d];
    shape.at[mf_choose(gen->choices, shape.count)] = -1;
    return MF_ONNX_EMIT(gen, kind, x, mf_onnx_ints(gen, shape));
}

static mf_dims measured(const mf_op *op, mf_dims shape) {
    int64_t ends[] = {mf_int_of(op, "start"), mf_int_of(op, "end")};
    for (int i = 0; i < 2; i++)
        ends[i] = MF_CLAMP(ends[i] < 0 ? ends[i] + shape.count : ends[i], 0, shape.count);
    return mf_dims_part(shape, (int)ends[0], (int)MF_MAX(ends[0], ends[1]));
}

static mf_status infer_shape(mf_inference *in) {
    return mf_onnx_give(in, MF_DIMS(measured(in->op, mf_in_shape(in, 0)).count));
}

static mf_status compute_shape(mf_step *s) {
    return mf_out_new(s, mf_tensor_of_dims(MF_I64, measured(s->op, mf_arg(s, 0)->shape)));
}

static bool generate_shape(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_onnx_pick(gen, kind, 1, MF_MAX_RANK);
    mf_op *op = MF_GEN_OP(gen, kind, x);
    for (int i = 0; i < 2 && mf_onnx_gen_opset(gen) >= 15; i++)
        if (MF_GEN_CHANCE(gen, "onnx.shape.part", 30))
            mf_set_int(op, i ? "end" : "start",
                       mf_gen_between(gen, -x->type->rank - 1, x->type->rank + 1));
    return mf_onnx_emit(gen, op);
}

static mf_status infer_size(mf_inference *in) {
    return mf_onnx_give(in, MF_SCALAR_SHAPE);
}

static mf_status compute_size(mf_step *s) {
    return mf_out_new(
        s, mf_tensor_filled(MF_I64, MF_SCALAR_SHAPE, (mf_scalar){.i = mf_arg(s, 0)->count}));
}

static mf_status infer_flatten(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0);
    int64_t axis = mf_int_of(in->op, "axis");
    if (axis != shape.count)
        MF_TRY(mf_check_axis(in, &axis, shape.count));
    return mf_onnx_give(in, MF_DIMS(mf_element_count(mf_dims_part(shape, 0, (int)axis)),
                                    mf_element_count(mf_dims_part(shape, (int)axis, shape.count))));
}

static bool generate_flatten(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_onnx_pick(gen, kind, 1, MF_MAX_RANK);
    return mf_onnx_emit(gen, mf_onnx_with_int(MF_GEN_OP(gen, kind, x), "axis",
                                              mf_gen_between(gen, -x->type->rank, x->type->rank)));
}

static mf_status infer_squeeze(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0), axes;
    MF_TRY(mf_onnx_read_ints(in, "axes", 1, &axes));
    bool all = !axes.count && !mf_onnx_has(in->op, 1);
    if (!mf_are_known(axes) || (all && !mf_are_known(shape)))
        return mf_onnx_give_rank(in, axes.count > 0 ? shape.count - axes.count : -1);
    MF_TRY(mf_onnx_check_axes(in, &axes, shape.count));
    MF_EACH (d, axes)
        MF_REQUIRE(in, mf_sizes_compatible(shape.at[axes.at[d]], 1), "can only remove a size of 1");
    for (int d = 0; all && d < shape.count; d++)
        if (shape.at[d] == 1)
            mf_dims_push(&axes, d);
    return mf_onnx_give(in, mf_dims_select(shape, mf_dims_others(shape.count, axes)));
}

static bool generate_squeeze(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_onnx_pick(gen, kind, 1, MF_MAX_RANK);
    mf_dims shape = mf_onnx_shape(x), order = mf_gen_axes(gen, shape.count, shape.count),
            axes = {0};
    MF_EACH (d, order)
        if (shape.at[order.at[d]] == 1 && MF_GEN_CHANCE(gen, "onnx.squeezed", 70))
            mf_dims_push(&axes, mf_onnx_spell_axis(gen, order.at[d], shape.count));
    if (axes.count)
        return MF_ONNX_EMIT(gen, kind, x, mf_onnx_ints(gen, axes));
    return (mf_dims_find(shape, 1) >= 0 || gen->attempt == 2) && MF_ONNX_EMIT(gen, kind, x);
}

static mf_status infer_unsqueeze(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0), axes;
    MF_TRY(mf_onnx_read_ints(in, "axes", 1, &axes));
    if (!mf_are_known(axes))
        return mf_onnx_give_rank(in, axes.count < 0 ? -1 : shape.count + axes.count);
    MF_REQUIRE_ROOM(in, shape.count + axes.count);
    MF_TRY(mf_onnx_check_axes(in, &axes, shape.count + axes.count));
    axes = mf_dims_sort(axes);
    MF_EACH (d, axes)
        shape = mf_dims_splice(shape, (int)axes.at[d], 0, MF_DIMS(1));
    return mf_onnx_give(in, shape);
}

static bool generate_unsqueeze(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_onnx_pick(gen, kind, 0, 4);
    int count = 1 + MF_GEN_CHANCE(gen, "onnx.unsqueeze.two", 25), rank = x->type->rank + count;
    return MF_ONNX_EMIT(
        gen, kind, x,
        mf_onnx_ints(gen, mf_onnx_spell_axes(gen, mf_gen_axes(gen, rank, count), rank)));
}

static mf_dims permutation(const mf_op *op, int rank) {
    mf_dims order = mf_dims_of(op, "perm");
    while (!mf_attr_of(op, "perm") && order.count < rank)
        mf_dims_push(&order, rank - 1 - order.count);
    return order;
}

static mf_status infer_transpose(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0), order = permutation(in->op, shape.count);
    MF_REQUIRE(in, order.count == shape.count, "needs one entry for each dimension");
    MF_TRY(mf_require_axes(in, "its permutation", order, shape.count));
    return mf_onnx_give(in, mf_dims_select(shape, order));
}

static mf_status compute_transpose(mf_step *s) {
    return mf_out_new(s, mf_transpose(mf_arg(s, 0), permutation(s->op, mf_arg(s, 0)->shape.count)));
}

static bool generate_transpose(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_onnx_pick(gen, kind, 2, MF_MAX_RANK);
    return MF_GEN_CHANCE(gen, "onnx.transpose.reversed", 10)
               ? MF_ONNX_EMIT(gen, kind, x)
               : mf_onnx_transpose(gen, x, mf_gen_axes(gen, x->type->rank, x->type->rank));
}

static mf_status infer_expand(mf_inference *in) {
    mf_dims shape;
    MF_TRY(mf_read_ints(in, 1, 1, &shape));
    MF_EACH (d, shape)
        MF_REQUIRE(in, shape.at[d] >= 0 || shape.at[d] == MF_DYNAMIC,
                   "cannot have a negative size");
    if (shape.count >= 0)
        MF_TRY(mf_broadcast_shapes(in, mf_in_shape(in, 0), shape, &shape));
    return mf_onnx_give(in, shape);
}

static mf_status compute_expand(mf_step *s) {
    return mf_out(s, mf_spread(s, mf_arg(s, 0), mf_out_shape(s, 0)));
}

static bool generate_expand(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_onnx_pick(gen, kind, 0, 4);
    mf_dims shape = mf_dims_join(mf_gen_shape(gen, mf_choose(gen->choices, 2)), mf_onnx_shape(x));
    return MF_ONNX_EMIT(gen, kind, x, mf_onnx_sizes(gen, mf_onnx_partner_shape(gen, shape)));
}

#define BLOCK_ORDERS MF_WORDS("DCR", "CRD")
enum { TO_DEPTH, TO_SPACE };

static mf_status infer_blocks(mf_inference *in) {
    MF_REQUIRE_RANK(in, 0, 4, 4);
    MF_ONNX_REQUIRE_CHOICE(in, "mode", BLOCK_ORDERS);
    mf_dims shape = mf_in_shape(in, 0);
    int64_t block = mf_int_of(in->op, "blocksize");
    MF_REQUIRE(in, block > 0 && block <= INT16_MAX, "cannot have blocks of %lld", (long long)block);
    for (int d = 1; d < 4; d++) {
        int64_t factor = d == 1 ? block * block : block;
        bool grows = (d == 1) == (in->op->def->variant == TO_DEPTH);
        if (shape.at[d] == MF_DYNAMIC)
            continue;
        MF_REQUIRE(in, grows || shape.at[d] % factor == 0, "cannot cut dimension %d into blocks",
                   d);
        shape.at[d] = grows ? mf_size_multiply(shape.at[d], factor) : shape.at[d] / factor;
    }
    return mf_onnx_give(in, shape);
}

static mf_status compute_blocks(mf_step *s) {
    mf_term x = mf_arg(s, 0);
    bool deepens = s->op->def->variant == TO_DEPTH;
    mf_dims shape = mf_out_shape(s, 0), wide = deepens ? x->shape : shape;
    int64_t block = mf_int_of(s->op, "blocksize");
    mf_dims cut =
        MF_DIMS(wide.at[0], wide.at[1], wide.at[2] / block, block, wide.at[3] / block, block);
    mf_dims order = mf_onnx_choice(s->op, "mode", BLOCK_ORDERS) ? MF_DIMS(0, 1, 3, 5, 2, 4)
                                                                : MF_DIMS(0, 3, 5, 1, 2, 4);
    x = reshaped(s, x, deepens ? cut : mf_dims_select(cut, order));
    return mf_out(s,
                  reshaped(s, transposed(s, x, deepens ? order : mf_dims_inverse(order)), shape));
}

static bool generate_blocks(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_onnx_pick(gen, kind, 4, 4);
    mf_dims shape = mf_onnx_shape(x);
    bool deepens = kind->def->variant == TO_DEPTH;
    if (deepens ? shape.at[2] % 2 || shape.at[3] % 2 : shape.at[1] % 4) {
        shape = mf_dims_filled(4, 0);
        MF_EACH (d, shape)
            shape.at[d] = mf_gen_between(gen, 1, 2) * (deepens ? 1 + d / 2 : d == 1 ? 4 : 1);
        x = mf_onnx_shaped(gen, x, shape);
    }
    mf_op *op = mf_onnx_with_int(MF_GEN_OP(gen, kind, x), "blocksize", 2);
    return mf_onnx_emit(
        gen, deepens ? op : mf_onnx_with_text(op, "mode", mf_onnx_any_word(gen, BLOCK_ORDERS)));
}

#define BLOCKS(name, variant_)                                                                     \
    {                                                                                              \
        MF_ONNX_OP(name, 1, 1, 0, "T > T", infer_blocks, compute_blocks, .variant = (variant_)),   \
            .attrs = MF_ATTRS({"blocksize", MF_AS_INT}, MF_ONNX_TEXT("mode")),                     \
            MF_ONNX_MADE_BY(generate_blocks, 1)                                                    \
    }

const mf_op_def mf_onnx_shape_ops[] = {
    {MF_ONNX_OP("Reshape", 2, 1, 0, "T =i64 > T", infer_reshape, mf_compute_reshape),
     .shape_operands = 2, .attrs = MF_ATTRS(MF_ONNX_INT("allowzero", 0)),
     MF_ONNX_MADE_BY(generate_reshape, 12)},
    {MF_ONNX_OP("Shape", 1, 1, 0, "T > =i64", infer_shape, compute_shape),
     .attrs = MF_ATTRS(MF_ONNX_INT("start", 0), MF_ONNX_INT("end", MF_MAX_RANK)),
     MF_ONNX_MADE_BY(generate_shape, 2)},
    {MF_ONNX_OP("Size", 1, 1, 0, "T > =i64", infer_size, compute_size),
     MF_ONNX_MADE_BY(mf_onnx_generate_unary, 0.5)},
    {MF_ONNX_OP("Flatten", 1, 1, 0, "T > T", infer_flatten, mf_compute_reshape),
     .attrs = MF_ATTRS(MF_ONNX_INT("axis", 1)), MF_ONNX_MADE_BY(generate_flatten, 3)},
    {MF_ONNX_OP("Squeeze", 1, 1, MF_VARIADIC, "T =i64 > T", infer_squeeze, mf_compute_reshape),
     .shape_operands = 2, .attrs = MF_ATTRS(MF_ONNX_INTS("axes")),
     MF_ONNX_MADE_BY(generate_squeeze, 4)},
    {MF_ONNX_OP("Unsqueeze", 1, 1, MF_VARIADIC, "T =i64 > T", infer_unsqueeze, mf_compute_reshape),
     .shape_operands = 2, .attrs = MF_ATTRS(MF_ONNX_INTS("axes")),
     MF_ONNX_MADE_BY(generate_unsqueeze, 5)},
    {MF_ONNX_OP("Transpose", 1, 1, 0, "T > T", infer_transpose, compute_transpose),
     .attrs = MF_ATTRS(MF_ONNX_INTS("perm")), MF_ONNX_MADE_BY(generate_transpose, 14)},
    {MF_ONNX_OP("Expand", 2, 1, 0, "T =i64 > T", infer_expand, compute_expand), .shape_operands = 2,
     MF_ONNX_MADE_BY(generate_expand, 6)},
    BLOCKS("SpaceToDepth", TO_DEPTH),
    BLOCKS("DepthToSpace", TO_SPACE),
    {0},
};
