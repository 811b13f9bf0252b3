/* Reductions along one axis, and argmax. */
#include "compute/top_k.h"
#include "dialect/tosa/generate.h"

static int axis_of(const mf_op *op) {
    return (int)mf_int_of(op, "axis");
}

/* MLIR lets a tensor of rank 0 be reduced along axis 0. */
static mf_status infer_reduction(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0);
    MF_TRY(mf_require_axes(in, "axis", MF_DIMS(mf_int_of(in->op, "axis")), MF_MAX(shape.count, 1)));
    shape.at[axis_of(in->op)] = 1;
    return mf_give_shaped(in, mf_in(in, 0), shape);
}

static mf_status compute_reduction(mf_step *s) {
    const mf_kernel *kernel = s->op->def->kernel;
    mf_term x = mf_arg(s, 0);
    int axis = axis_of(s->op);
    if (!x->shape.count)
        return mf_out(s, x);
    MF_TRY(mf_spend(s->frame, s->op, x->count));
    if (kernel == &mf_kernel_add && mf_same_element(x->element, MF_I32))
        MF_TRY(mf_tosa_require_fit(
            s, mf_scanned(s, kernel, mf_tosa_centred(s, x, 0), axis, false, false), MF_I32));
    return mf_tosa_out(s, kernel->idempotent ? mf_tosa_extreme(s, kernel, x, NULL, axis)
                                             : mf_reduced(s, kernel, x, MF_DIMS(axis)));
}

static mf_status infer_argmax(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0);
    MF_TRY(mf_require_axes(in, "axis", MF_DIMS(mf_int_of(in->op, "axis")), shape.count));
    MF_TRY(mf_tosa_give_declared(in, mf_dims_splice(shape, axis_of(in->op), 1, MF_SCALAR_SHAPE)));
    return mf_require_class(in, in->results.items[0], MF_INTS, "the result");
}

/* Along the last axis, which it leaves with a size of 1. */
static mf_term first_greatest(mf_step *s, mf_term x) {
    int first = s->temporaries.count;
    mf_top_k(s->numerics, x, 1, true, &s->temporaries);
    return s->temporaries.items[first + 1];
}

static mf_term first_greatest_float(mf_step *s, mf_term x) {
    mf_dims last = MF_DIMS(x->shape.count - 1);
    mf_term nan = mf_tosa_is_nan(s, x), has_nan = mf_reduced(s, &mf_kernel_or, nan, last);
    x = mf_selected(s, stands(s, x, MF_EQUAL, 0), zeros(s, x->element, MF_SCALAR_SHAPE), x);
    x = mf_selected(s, nan, number(s, x, -INFINITY), x);
    mf_term place = first_greatest(s, x);
    if (mf_tosa_release(s->op->module) < MF_TOSA_1)
        return mf_open_where(s, has_nan, place, "this release does not say where a NaN ranks");
    if (!mf_tosa_ignores_nan(s->op))
        return mf_selected(s, has_nan, first_greatest(s, mf_converted(s, nan, MF_I32)), place);
    mf_term lowest = stands(s, mf_reduced(s, &mf_kernel_maximum, x, last), MF_EQUAL, -INFINITY);
    mf_term ordered = mf_converted(s, apply(s, &mf_kernel_not, nan), MF_I32);
    return mf_selected(s, lowest, first_greatest(s, ordered), place);
}

static mf_status compute_argmax(mf_step *s) {
    mf_term x = mf_arg(s, 0);
    mf_dims axis = MF_DIMS(axis_of(s->op));
    mf_element element = mf_tosa_result_element(s);
    MF_CHECK(s, x->shape.at[axis.at[0]] > 0, "has no elements along its axis");
    MF_TRY(mf_spend(s->frame, s->op, x->count));
    x = transposed(s, x, mf_dims_join(mf_dims_others(x->shape.count, axis), axis));
    mf_term place = (mf_is_inexact(x->element) ? first_greatest_float : first_greatest)(s, x);
    return mf_out(s, reshaped(s, mf_converted(s, place, element), mf_out_shape(s, 0)));
}

static bool generate_reduction(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tosa_pick(gen, kind, 1, 4);
    mf_op *op = MF_GEN_OP(gen, kind, x);
    mf_tosa_add_axis(gen, op, mf_choose(gen->choices, x->type->rank));
    mf_tosa_add_nan_mode(gen, op);
    return mf_tosa_emit_as(gen, op, MF_I32);
}

#define AXIS                                                                                       \
    { "axis", MF_AS_INT }
#define REDUCTION(name, classes, kernel_, attrs_, weight, ...)                                     \
    {                                                                                              \
        MF_TOSA_OP(name, 1, classes, infer_reduction, compute_reduction),                          \
            .kernel = &mf_kernel_##kernel_, .attrs = (attrs_),                                     \
            MF_TOSA_MADE_BY(generate_reduction, weight, __VA_ARGS__)                               \
    }

static const mf_attr_spec plain[] = {AXIS, {0}}, ordering[] = {AXIS, MF_TOSA_NAN_MODE, {0}};

const mf_op_def mf_tosa_reduction_ops[] = {
    REDUCTION("reduce_all", MF_BOOLS, and, plain, 2, "i1"),
    REDUCTION("reduce_any", MF_BOOLS, or, plain, 2, "i1"),
    REDUCTION("reduce_max", MF_TOSA_NUMBERS, maximum, ordering, 5, MF_TOSA_NUMBER_TYPES),
    REDUCTION("reduce_min", MF_TOSA_NUMBERS, minimum, ordering, 5, MF_TOSA_NUMBER_TYPES),
    REDUCTION("reduce_sum", MF_TOSA_NUMBERS, add, plain, 6, MF_TOSA_FLOAT_TYPES " i32"),
    REDUCTION("reduce_prod", MF_TOSA_NUMBERS, multiply, plain, 4, MF_TOSA_FLOAT_TYPES, .until = 20),
    REDUCTION("reduce_product", MF_TOSA_NUMBERS, multiply, plain, 4, MF_TOSA_FLOAT_TYPES,
              .since = 21),
    {MF_TOSA_OP("argmax", 1, MF_TOSA_NUMBERS, infer_argmax, compute_argmax), .attrs = ordering,
     MF_TOSA_MADE_BY(generate_reduction, 5, MF_TOSA_FLOAT_TYPES " i8 i16")},
    {0},
};
