/* Reductions along axes, and running totals. */
#include "dialect/onnx/generate.h"

/* No axes mean all of them, unless the op says that they mean none. */
static mf_status read_axes(mf_inference *in, mf_dims *axes) {
    int rank = mf_in(in, 0)->rank;
    MF_TRY(mf_onnx_read_ints(in, "axes", 1, axes));
    if (!axes->count && !mf_int_of(in->op, "noop_with_empty_axes"))
        *axes = mf_dims_range(rank);
    return mf_are_known(*axes) ? mf_onnx_check_axes(in, axes, rank) : MF_OK;
}

static mf_status infer_reduction(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0), axes;
    bool keeps = mf_int_of(in->op, "keepdims");
    MF_TRY(read_axes(in, &axes));
    if (!mf_are_known(axes))
        return mf_onnx_give_rank(in, keeps            ? shape.count
                                     : axes.count < 0 ? -1
                                                      : shape.count - axes.count);
    MF_EACH (d, axes)
        shape.at[axes.at[d]] = 1;
    return mf_onnx_give(in,
                        keeps ? shape : mf_dims_select(shape, mf_dims_others(shape.count, axes)));
}

static mf_dims axes_of(mf_step *s) {
    mf_inference in = mf_recheck(s);
    mf_dims axes;
    read_axes(&in, &axes);
    return mf_dims_sort(axes);
}

static mf_term total(mf_step *s, mf_term x, mf_term unused) {
    return mf_reduced(s, s->op->def->kernel, x, axes_of(s));
}

static mf_term total_size(mf_step *s, mf_term x, mf_term unused) {
    return total(s, mf_is_unsigned(x->element) ? x : apply(s, &mf_kernel_abs, x), NULL);
}

static mf_term total_square(mf_step *s, mf_term x, mf_term unused) {
    return total(s, times(s, x, x), NULL);
}

static mf_term extreme(mf_step *s, mf_term x, mf_term unused) {
    if (!mf_is_bool(x->element))
        return mf_open_nan(s, total(s, x, NULL));
    return mf_reduced(s, s->op->def->kernel == &mf_kernel_maximum ? &mf_kernel_or : &mf_kernel_and,
                      x, axes_of(s));
}

static mf_term mean(mf_step *s, mf_term x, mf_term unused) {
    if (!x->count)
        return mf_opened(s, total(s, x, NULL), "it is the mean of no elements");
    if (mf_is_inexact(x->element))
        return mf_mean(s, x, axes_of(s));
    mf_term sum = mf_onnx_unless_overflow(s, total, x, NULL, true);
    mf_term count = number(s, x, (double)mf_dims_product(mf_dims_select(x->shape, axes_of(s))));
    mf_term rest = mf_applied(s, &mf_kernel_remainder, sum, count);
    return mf_open_where(s, stands(s, rest, MF_LESS | MF_GREATER, 0), over(s, sum, count),
                         "ONNX does not say how the mean of integers is rounded");
}

static mf_term length(mf_step *s, mf_term x, mf_term unused) {
    return apply(s, &mf_kernel_sqrt, total_square(s, x, NULL));
}

static mf_term log_sum(mf_step *s, mf_term x, mf_term unused) {
    return apply(s, &mf_kernel_log, total(s, x, NULL));
}

/* The greatest finite element is taken out first, unless the plain formula does not overflow. */
static mf_term log_sum_exp(mf_step *s, mf_term x, mf_term unused) {
    mf_term top = mf_keep(s, mf_nominal(mf_reduced(s, &mf_kernel_maximum, x, axes_of(s))));
    top = mf_selected(s, not_finite(s, top), number(s, x, 0), top);
    mf_term stable = plus(s, log_sum(s, apply(s, &mf_kernel_exp, minus(s, x, top)), NULL), top);
    mf_term plain = log_sum(s, apply(s, &mf_kernel_exp, x), NULL);
    return mf_selected(s, stands(s, apply(s, &mf_kernel_abs, top), MF_LESS, 10),
                       mf_either(s, stable, plain), stable);
}

enum { ANY, MAY_OVERFLOW, OVER_REALS };

static mf_status compute_reduction(mf_step *s) {
    mf_term x = mf_arg(s, 0), result;
    const mf_op_def *def = s->op->def;
    MF_TRY(mf_spend(s->frame, s->op, x->count));
    if (def->variant == OVER_REALS && mf_is_integer(x->element))
        result = mf_opened(
            s, mf_converted(s, def->formula(s, mf_converted(s, x, MF_F64), NULL), x->element),
            "ONNX does not say how a root or a logarithm is rounded to an integer");
    else if (def->variant == MAY_OVERFLOW)
        result = mf_onnx_unless_overflow(s, def->formula, x, NULL, true);
    else
        result = def->formula(s, x, NULL);
    return mf_out(s, reshaped(s, result, mf_out_shape(s, 0)));
}

static bool takes_axes_as_operand(mf_gen *gen, const char *name) {
    return mf_onnx_gen_opset(gen) >= (mf_streq(name, "ReduceSum") ? 13 : 18);
}

mf_value *mf_onnx_reduce(mf_gen *gen, const char *name, mf_value *x, mf_dims axes, bool keeps) {
    mf_op *op = mf_onnx_with_int(MF_ONNX_BEGIN(gen, name, x), "keepdims", keeps);
    if (takes_axes_as_operand(gen, name) && !axes.count)
        mf_onnx_maybe(gen, op, "noop_with_empty_axes", 0,
                      MF_WEIGHT(gen->choices, "onnx.reduce.noop", 25));
    if (takes_axes_as_operand(gen, name) && op && (axes.count || mf_choose(gen->choices, 2)))
        mf_add_operand(op, mf_onnx_ints(gen, axes));
    else if (axes.count)
        mf_onnx_with_ints(op, "axes", axes);
    return mf_onnx_emit(gen, op);
}

static bool generate_reduction(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x =
        kind->def->variant == OVER_REALS || (gen->attempt && kind->def->formula == mean)
            ? mf_gen_pick(gen, MF_FLOATS, 1, MF_MAX_RANK)
            : mf_onnx_pick(gen, kind, MF_GEN_CHANCE(gen, "onnx.reduce.ranked", 97), MF_MAX_RANK);
    if (gen->attempt && kind->def->formula == log_sum)
        x = MF_ONNX_GEN(gen, "Abs", x);
    if (!x)
        return false;
    int rank = x->type->rank;
    int count = MF_GEN_CHANCE(gen, "onnx.reduce.one_axis", 55) ? MF_MIN(rank, 1)
                                                               : mf_choose(gen->choices, rank + 1);
    mf_dims axes = mf_onnx_spell_axes(gen, mf_gen_axes(gen, rank, count), rank);
    return mf_onnx_reduce(gen, kind->def->name, x, axes, MF_GEN_CHANCE(gen, "onnx.keepdims", 55));
}

static mf_status infer_running(mf_inference *in) {
    int64_t axis;
    MF_TRY(mf_read_int(in, 1, &axis));
    if (axis != MF_DYNAMIC)
        MF_TRY(mf_check_axis(in, &axis, mf_in(in, 0)->rank));
    return mf_onnx_infer_like_first(in);
}

static mf_term running(mf_step *s, mf_term x, mf_term unused) {
    return mf_scanned(s, s->op->def->kernel, x,
                      mf_wrap_axis(mf_get_index(mf_arg(s, 1), 0), x->shape.count),
                      mf_int_of(s->op, "exclusive"), mf_int_of(s->op, "reverse"));
}

static mf_status compute_running(mf_step *s) {
    return mf_out(s, mf_onnx_unless_overflow(s, running, mf_arg(s, 0), NULL, true));
}

static bool generate_running(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_onnx_pick(gen, kind, 1, MF_MAX_RANK);
    if (x->type->element.bits == 16 && mf_onnx_gen_opset(gen) < 14)
        return false;
    double axis = (double)mf_onnx_any_axis(gen, x->type->rank);
    mf_op *op = MF_GEN_OP(gen, kind, x, mf_gen_number(gen, mf_onnx_index_element(gen), axis));
    mf_onnx_maybe(gen, op, "exclusive", 0, MF_WEIGHT(gen->choices, "onnx.exclusive", 35));
    mf_onnx_maybe(gen, op, "reverse", 0, MF_WEIGHT(gen->choices, "onnx.reverse", 35));
    return mf_onnx_emit(gen, op);
}

static mf_status infer_running_log(mf_inference *in) {
    MF_TRY(mf_onnx_read_axis(in, &(int){0}));
    return mf_onnx_infer_like_first(in);
}

/* Each prefix is a sum of its own, from which its greatest element is taken out. */
static mf_status compute_running_log(mf_step *s) {
    mf_term x = mf_onnx_widened(s, mf_arg(s, 0));
    int axis = mf_onnx_axis(s);
    mf_term tops = mf_keep(s, mf_nominal(mf_scanned(s, &mf_kernel_maximum, x, axis, false, false)));
    mf_term shifts = mf_selected(s, not_finite(s, tops), number(s, x, 0), tops);
    mf_tensor *logs = mf_keep(s, mf_tensor_new(x->element, x->shape));
    for (mf_dims at = mf_dims_filled(x->shape.count, 0);
         x->count && at.at[axis] < x->shape.at[axis]; at.at[axis]++) {
        mf_term prefix = mf_onnx_part(s, x, axis, 0, at.at[axis] + 1);
        MF_TRY(mf_afford(s->frame, s->op, x->element, prefix->shape));
        mf_term powers = apply(s, &mf_kernel_exp,
                               minus(s, prefix, mf_onnx_part(s, shifts, axis, at.at[axis], 1)));
        mf_update_slice(
            logs, apply(s, &mf_kernel_log, mf_reduced(s, &mf_kernel_add, powers, MF_DIMS(axis))),
            at);
    }
    mf_term result = mf_selected(s, not_finite(s, tops), tops, plus(s, logs, shifts));
    return mf_out(s, mf_converted(s, result, mf_arg(s, 0)->element));
}

#define REDUCTION(name, classes, kernel, formula, variant, weight)                                 \
    {                                                                                              \
        MF_ONNX_OP(name, 1, 1, MF_VARIADIC, "T =i64 > T", infer_reduction, compute_reduction,      \
                   classes, &mf_kernel_##kernel, formula, variant),                                \
            .shape_operands = 2,                                                                   \
            .attrs = MF_ATTRS(MF_ONNX_INTS("axes"), MF_ONNX_INT("keepdims", 1),                    \
                              MF_ONNX_INT("noop_with_empty_axes", 0)),                             \
            MF_ONNX_SINCE(.narrow = MF_ONNX_NEVER, .bools = 20),                                   \
            MF_ONNX_MADE_BY(generate_reduction, weight)                                            \
    }
#define RUNNING(name, kernel, since, weight)                                                       \
    {                                                                                              \
        MF_ONNX_OP(name, 2, 1, 0, "T I > T", infer_running, compute_running, MF_REALS,             \
                   &mf_kernel_##kernel),                                                           \
            .shape_operands = 2,                                                                   \
            .attrs = MF_ATTRS(MF_ONNX_INT("exclusive", 0), MF_ONNX_INT("reverse", 0)),             \
            MF_ONNX_SINCE(since, .narrow = MF_ONNX_NEVER),                                         \
            MF_ONNX_MADE_BY(generate_running, weight)                                              \
    }

const mf_op_def mf_onnx_reduction_ops[] = {
    REDUCTION("ReduceSum", MF_REALS, add, total, MAY_OVERFLOW, 7),
    REDUCTION("ReduceProd", MF_REALS, multiply, total, MAY_OVERFLOW, 2),
    REDUCTION("ReduceL1", MF_REALS, add, total_size, MAY_OVERFLOW, 1),
    REDUCTION("ReduceSumSquare", MF_REALS, add, total_square, MAY_OVERFLOW, 1),
    REDUCTION("ReduceMax", MF_REALS | MF_BOOLS, maximum, extreme, ANY, 4),
    REDUCTION("ReduceMin", MF_REALS | MF_BOOLS, minimum, extreme, ANY, 3),
    REDUCTION("ReduceMean", MF_REALS, add, mean, ANY, 5),
    REDUCTION("ReduceL2", MF_REALS, add, length, OVER_REALS, 1),
    REDUCTION("ReduceLogSum", MF_REALS, add, log_sum, OVER_REALS, 1),
    REDUCTION("ReduceLogSumExp", MF_REALS, add, log_sum_exp, OVER_REALS, 1),
    RUNNING("CumSum", add, 11, 3),
    RUNNING("CumProd", multiply, 26, 0),
    {MF_ONNX_OP("LogCumSumExp", 1, 1, 0, "T > T", infer_running_log, compute_running_log,
                MF_FLOATS),
     .attrs = MF_ATTRS(MF_ONNX_INT("axis", 0)), MF_ONNX_SINCE(29)},
    {0},
};
