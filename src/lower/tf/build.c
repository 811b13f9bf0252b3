#include "lower/tf/lowering.h"

void mf_hlo_give(mf_tf_lowering *at, mf_value *result) {
    result = mf_hlo_reshaped(at, result, mf_hlo_wanted(at));
    mf_push_in(at->arena, &at->results, result);
}

static const mf_tensor *constant_of(const mf_tf_lowering *at, int operand) {
    return mf_release_with(at->arena, mf_attr_tensor(mf_constant_attr(mf_hlo_in(at, operand))));
}

mf_inference mf_hlo_inference(mf_tf_lowering *at) {
    mf_inference in = mf_inference_of(at->op, at->arena, MF_NEW(at->arena, mf_error));
    MF_EACH (i, at->op->operands)
        if (mf_value_slot(&in, i))
            *mf_value_slot(&in, i) = constant_of(at, i);
    return in;
}

mf_dims mf_hlo_ints(const mf_tf_lowering *at, int operand) {
    return mf_tensor_dims(constant_of(at, operand));
}

mf_dims mf_hlo_axes(const mf_tf_lowering *at, int operand, int of) {
    mf_dims axes = mf_hlo_ints(at, operand);
    MF_EACH (d, axes)
        axes.at[d] = mf_wrap_axis(axes.at[d], mf_operand_type(at->op, of)->rank);
    return axes;
}

mf_op *mf_hlo_build(mf_tf_lowering *at, const char *name, mf_element element, mf_dims shape,
                    mf_value *const *operands, int count) {
    char *full = mf_format("stablehlo.%s", name);
    mf_op *op =
        mf_insert_new(at->op, full, mf_tensor_type(at->arena, element, shape), operands, count);
    free(full);
    return op;
}

mf_value *mf_hlo_binary(mf_tf_lowering *at, const char *name, mf_value *x, mf_value *y) {
    return mf_result(MF_HLO(at, name, x, mf_hlo_shape(x), x, y), 0);
}

mf_value *mf_hlo_compared(mf_tf_lowering *at, const char *direction, mf_value *x, mf_value *y) {
    mf_op *op = mf_hlo_build(at, "compare", MF_I1, mf_hlo_shape(x), (mf_value *[]){x, y}, 2);
    const mf_attr_spec *spec = op->def->attrs;
    for (int i = 0; spec->def->words[i]; i++)
        if (mf_streq(spec->def->words[i], direction))
            mf_set_int(op, spec->name, i);
    return mf_result(op, 0);
}

mf_value *mf_hlo_constant(mf_tf_lowering *at, mf_dims shape, mf_tensor *contents) {
    mf_op *op = mf_hlo_build(at, "constant", contents->element, shape, NULL, 0);
    mf_set_attr(
        op, "value",
        mf_dense_attr(at->arena, mf_result_type(op, 0), mf_release_with(at->arena, contents)));
    return mf_result(op, 0);
}

mf_value *mf_hlo_filled(mf_tf_lowering *at, mf_element element, mf_dims shape, mf_scalar value) {
    return mf_hlo_constant(at, shape, mf_tensor_filled(element, MF_SCALAR_SHAPE, value));
}

mf_value *mf_hlo_selected(mf_tf_lowering *at, mf_value *condition, mf_value *yes, mf_value *no) {
    return mf_result(MF_HLO(at, "select", yes, mf_hlo_shape(yes), condition, yes, no), 0);
}

mf_value *mf_hlo_converted(mf_tf_lowering *at, mf_value *x, mf_element element) {
    return mf_same_element(x->type->element, element)
               ? x
               : mf_result(mf_hlo_build(at, "convert", element, mf_hlo_shape(x), &x, 1), 0);
}

mf_value *mf_hlo_reshaped(mf_tf_lowering *at, mf_value *x, mf_dims shape) {
    return mf_dims_equal(mf_hlo_shape(x), shape) ? x
                                                 : mf_result(MF_HLO(at, "reshape", x, shape, x), 0);
}

mf_value *mf_hlo_placed(mf_tf_lowering *at, mf_value *x, mf_dims dimensions, mf_dims shape) {
    if (mf_dims_equal(mf_hlo_shape(x), shape))
        return x;
    mf_op *op = MF_HLO(at, "broadcast_in_dim", x, shape, x);
    mf_set_dims(op, "broadcast_dimensions", dimensions);
    return mf_result(op, 0);
}

mf_value *mf_hlo_spread(mf_tf_lowering *at, mf_value *x, mf_dims shape) {
    return mf_hlo_placed(
        at, x, mf_dims_part(mf_dims_range(shape.count), shape.count - x->type->rank, shape.count),
        shape);
}

mf_value *mf_hlo_counting(mf_tf_lowering *at, mf_element element, mf_dims shape, int dimension) {
    mf_op *op = mf_hlo_build(at, "iota", element, shape, NULL, 0);
    mf_set_int(op, "iota_dimension", dimension);
    return mf_result(op, 0);
}

void mf_hlo_combine_with(mf_tf_lowering *at, mf_op *op, const char *combiner) {
    mf_block *block = mf_add_block(mf_add_region(op));
    const mf_type *scalar = mf_with_shape(at->arena, mf_result_type(op, 0), MF_SCALAR_SHAPE);
    mf_value *first = mf_add_argument(block, scalar), *second = mf_add_argument(block, scalar);
    mf_tf_lowering inside = {mf_op_named(op->module, mf_span_of("stablehlo.return")), at->arena};
    mf_insert(block, NULL, inside.op);
    mf_add_operand(inside.op, combiner ? mf_hlo_binary(&inside, combiner, first, second) : second);
}

mf_value *mf_hlo_identity(mf_tf_lowering *at, const char *combiner, mf_element element) {
    char *name = mf_format("stablehlo.%s", combiner);
    const mf_kernel *kernel = mf_find_kind(at->op->module->registry, mf_span_of(name))->def->kernel;
    free(name);
    return mf_hlo_filled(at, element, MF_SCALAR_SHAPE, kernel->identity(element));
}

mf_value *mf_hlo_reduced(mf_tf_lowering *at, const char *combiner, mf_value *x, mf_dims axes) {
    mf_dims kept = mf_dims_others(x->type->rank, axes);
    mf_op *op = MF_HLO(at, "reduce", x, mf_dims_select(mf_hlo_shape(x), kept), x,
                       mf_hlo_identity(at, combiner, x->type->element));
    mf_set_dims(op, "dimensions", mf_dims_others(x->type->rank, kept));
    mf_hlo_combine_with(at, op, combiner);
    return mf_result(op, 0);
}
