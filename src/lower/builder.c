#include "lower/builder.h"

#include "dialect/tensor/tensor.h"

mf_builder mf_builder_at(mf_op *anchor) {
    return (mf_builder){anchor->module, &anchor->module->arena, anchor, anchor->block};
}

const mf_type *mf_built_type(mf_builder *b, mf_element element, mf_dims shape) {
    return shape.count ? mf_tensor_type(b->arena, element, shape)
                       : mf_scalar_type(b->arena, element);
}

mf_values mf_values_of(mf_builder *b, mf_value *const *values, int count) {
    mf_values list = {0};
    for (int i = 0; i < count; i++)
        mf_push_in(b->arena, &list, values[i]);
    return list;
}

mf_op *mf_build_op(mf_builder *b, const char *name, const mf_type *type, mf_value *const *operands,
                   int count) {
    mf_op *op = mf_insert_new(b->anchor, name, type, operands, count);
    if (b->block != b->anchor->block) {
        mf_detach(op);
        mf_insert(b->block, NULL, op);
    }
    b->first = b->first ? b->first : op;
    return op;
}

mf_value *mf_build_unary(mf_builder *b, const char *name, mf_value *x) {
    return mf_result(mf_build_op(b, name, x->type, &x, 1), 0);
}

mf_value *mf_build_binary(mf_builder *b, const char *name, mf_value *x, mf_value *y) {
    return mf_result(mf_build_op(b, name, x->type, (mf_value *[]){x, y}, 2), 0);
}

mf_value *mf_build_cast(mf_builder *b, const char *name, mf_value *x, mf_element element) {
    return mf_result(mf_build_op(b, name, mf_with_element(b->arena, x->type, element), &x, 1), 0);
}

mf_value *mf_build_compare(mf_builder *b, int predicate, mf_value *x, mf_value *y) {
    mf_op *op = mf_build_op(b, mf_is_integer(x->type->element) ? "arith.cmpi" : "arith.cmpf",
                            mf_with_element(b->arena, x->type, MF_I1), (mf_value *[]){x, y}, 2);
    mf_set_int(op, "predicate", predicate);
    return mf_result(op, 0);
}

mf_value *mf_build_select(mf_builder *b, mf_value *condition, mf_value *x, mf_value *y) {
    return mf_result(mf_build_op(b, "arith.select", x->type, (mf_value *[]){condition, x, y}, 3),
                     0);
}

mf_value *mf_build_constant(mf_builder *b, const mf_type *type, const mf_tensor *contents) {
    mf_op *op = mf_insert_new(b->first ? b->first : b->anchor, "arith.constant", type, NULL, 0);
    mf_set_attr(op, "value", mf_literal_attr(b->arena, type, contents));
    return mf_result(op, 0);
}

mf_value *mf_build_filled(mf_builder *b, const mf_type *type, mf_scalar value) {
    mf_tensor *contents = mf_tensor_filled(type->element, MF_SCALAR_SHAPE, value);
    mf_value *constant = mf_build_constant(b, type, contents);
    mf_release(contents);
    return constant;
}

mf_value *mf_build_number(mf_builder *b, const mf_value *like, double number) {
    return mf_build_filled(b, like->type, mf_scalar_of(like->type->element, number));
}

static bool is_index_constant(const mf_value *value, int64_t wanted) {
    const mf_attr *attr = mf_constant_attr(value);
    return attr && attr->bits == (uint64_t)wanted;
}

mf_value *mf_build_index(mf_builder *b, int64_t value) {
    mf_value **cached = &b->indices[(uint64_t)value % MF_COUNT(b->indices)];
    if (!*cached || !is_index_constant(*cached, value))
        *cached = mf_build_filled(b, mf_scalar_type(b->arena, MF_INDEX), (mf_scalar){.i = value});
    return *cached;
}

mf_value *mf_build_with(mf_builder *b, const char *name, mf_value *x, int64_t constant) {
    bool index = x->type->element.kind == MF_KIND_INDEX;
    return mf_build_binary(b, name, x,
                           index ? mf_build_index(b, constant)
                                 : mf_build_filled(b, x->type, (mf_scalar){.i = constant}));
}

mf_value *mf_build_scaled(mf_builder *b, mf_value *x, int64_t scale, mf_value *offset) {
    if (is_index_constant(x, 0))
        return offset ? offset : x;
    mf_value *scaled = scale == 1 ? x : mf_build_with(b, "arith.muli", x, scale);
    return !offset || is_index_constant(offset, 0)
               ? scaled
               : mf_build_binary(b, "arith.addi", scaled, offset);
}

mf_value *mf_build_empty(mf_builder *b, const mf_type *type) {
    return mf_result(mf_build_op(b, "tensor.empty", type, NULL, 0), 0);
}

mf_value *mf_build_splat(mf_builder *b, mf_value *scalar, mf_dims shape) {
    if (!shape.count || mf_is_tensor(scalar->type))
        return scalar;
    const mf_type *type = mf_built_type(b, scalar->type->element, shape);
    return mf_result(mf_build_op(b, "tensor.splat", type, &scalar, 1), 0);
}

static mf_value *finish_with_indices(mf_op *op, const mf_index *index) {
    if (index)
        mf_add_operands(op, index->at, index->count);
    return mf_result(op, 0);
}

mf_value *mf_build_extract(mf_builder *b, mf_value *tensor, const mf_index *index) {
    if (!mf_is_tensor(tensor->type))
        return tensor;
    const mf_type *type = mf_scalar_type(b->arena, tensor->type->element);
    return finish_with_indices(mf_build_op(b, "tensor.extract", type, &tensor, 1), index);
}

mf_value *mf_build_insert(mf_builder *b, mf_value *scalar, mf_value *tensor,
                          const mf_index *index) {
    if (!mf_is_tensor(tensor->type))
        return scalar;
    return finish_with_indices(
        mf_build_op(b, "tensor.insert", tensor->type, (mf_value *[]){scalar, tensor}, 2), index);
}

static mf_value *finish_slice(mf_op *op, mf_dims offsets, const mf_index *starts, mf_dims sizes,
                              mf_dims strides) {
    mf_set_slice(op, offsets, sizes, strides);
    return finish_with_indices(op, starts);
}

mf_value *mf_build_slice(mf_builder *b, mf_value *tensor, mf_dims offsets, const mf_index *starts,
                         mf_dims sizes, mf_dims strides) {
    if (mf_dims_equal(sizes, mf_shape_of(tensor->type)))
        return tensor;
    const mf_type *type = mf_with_shape(b->arena, tensor->type, sizes);
    return finish_slice(mf_build_op(b, "tensor.extract_slice", type, &tensor, 1), offsets, starts,
                        sizes, strides);
}

mf_value *mf_build_insert_slice(mf_builder *b, mf_value *part, mf_value *tensor, mf_dims offsets,
                                const mf_index *starts, mf_dims strides) {
    mf_dims sizes = mf_shape_of(part->type);
    if (mf_dims_product(sizes) == 0 || mf_types_equal(part->type, tensor->type))
        return mf_dims_product(sizes) ? part : tensor;
    return finish_slice(
        mf_build_op(b, "tensor.insert_slice", tensor->type, (mf_value *[]){part, tensor}, 2),
        offsets, starts, sizes, strides);
}

mf_values mf_enter_region(mf_builder *b, mf_op *op, mf_values like) {
    b->block = mf_add_block(mf_add_region(op));
    MF_EACH (i, like)
        mf_add_argument(b->block, like.items[i]->type);
    return mf_values_of(b, b->block->arguments.items, like.count);
}

void mf_leave_region(mf_builder *b, const char *terminator, mf_values operands) {
    mf_build_op(b, terminator, NULL, operands.items, operands.count);
    b->block = b->block->region->op->block;
}

/* A dimension of size 1 needs no loop. */
mf_nest mf_begin_nest(mf_builder *b, mf_dims shape, mf_values carried) {
    mf_nest nest = {{shape.count}, mf_values_of(b, carried.items, carried.count)};
    mf_value *zero = mf_build_index(b, 0), *one = mf_build_index(b, 1);
    MF_EACH (d, shape) {
        nest.index.at[d] = zero;
        if (shape.at[d] == 1)
            continue;
        mf_value *bounds[] = {zero, mf_build_index(b, shape.at[d]), one};
        mf_op *loop = mf_build_op(b, "scf.for", NULL, bounds, 3);
        nest.index.at[d] = mf_enter_region(b, loop, (mf_values){&zero, 1}).items[0];
        MF_EACH (i, carried) {
            mf_add_operand(loop, nest.carried.items[i]);
            mf_add_result(loop, carried.items[i]->type);
            nest.carried.items[i] = mf_add_argument(b->block, carried.items[i]->type);
        }
        nest.depth++;
    }
    return nest;
}

void mf_end_nest(mf_builder *b, mf_nest *nest) {
    for (; nest->depth > 0; nest->depth--) {
        const mf_op *loop = b->block->region->op;
        mf_leave_region(b, "scf.yield", nest->carried);
        nest->carried = mf_values_of(b, loop->results.items, loop->results.count);
    }
}

mf_index mf_begin_generate(mf_builder *b, const mf_type *type) {
    mf_index index = {type->rank};
    if (index.count)
        mf_enter_region(b, mf_build_op(b, "tensor.generate", type, NULL, 0), (mf_values){0});
    MF_EACH (d, index)
        index.at[d] = mf_add_argument(b->block, mf_scalar_type(b->arena, MF_INDEX));
    return index;
}

mf_value *mf_end_generate(mf_builder *b, const mf_index *index, mf_value *element) {
    if (!index->count)
        return element;
    const mf_op *op = b->block->region->op;
    mf_leave_region(b, "tensor.yield", (mf_values){&element, 1});
    return mf_result(op, 0);
}

mf_nest mf_begin_fill(mf_builder *b, mf_types types) {
    if (types.count == 1 || types.items[0]->rank == 0)
        return (mf_nest){mf_begin_generate(b, types.items[0])};
    mf_values tensors = {0};
    MF_EACH (i, types)
        mf_push_in(b->arena, &tensors, mf_build_empty(b, types.items[i]));
    return mf_begin_nest(b, mf_shape_of(types.items[0]), tensors);
}

mf_values mf_end_fill(mf_builder *b, mf_nest *fill, mf_values elements) {
    if (!fill->carried.count) {
        elements = mf_values_of(b, elements.items, elements.count);
        elements.items[0] = mf_end_generate(b, &fill->index, elements.items[0]);
        return elements;
    }
    MF_EACH (i, elements)
        fill->carried.items[i] =
            mf_build_insert(b, elements.items[i], fill->carried.items[i], &fill->index);
    mf_end_nest(b, fill);
    return fill->carried;
}

mf_index mf_index_select(const mf_index *index, mf_dims which) {
    mf_index part = {which.count};
    MF_EACH (i, which)
        part.at[i] = index->at[which.at[i]];
    return part;
}

void mf_index_place(mf_index *index, mf_dims which, const mf_index *part) {
    MF_EACH (i, which)
        index->at[which.at[i]] = part->at[i];
}
