/* resize. Pixel i of the result lies at (i * denominator + offset) / numerator in the image. */
#include "dialect/tosa/window.h"

enum { NEAREST_NEIGHBOR, BILINEAR };

typedef struct {
    int64_t numerator, denominator, offset, border;
} scaling;

static int mode_of(const mf_op *op) {
    return mf_tosa_case(op, "mode", &mf_tosa_resize_mode);
}

static mf_status read_scalings(mf_inference *in, scaling axes[2]) {
    mf_dims scale, offset, border;
    MF_TRY(mf_tosa_list(in, "scale", 1, 4, &scale));
    MF_TRY(mf_tosa_list(in, "offset", 2, 2, &offset));
    MF_TRY(mf_tosa_list(in, "border", 3, 2, &border));
    MF_EACH (d, offset)
        axes[d] = (scaling){scale.at[2 * d], scale.at[2 * d + 1], offset.at[d], border.at[d]};
    return MF_OK;
}

static mf_status infer_resize(mf_inference *in) {
    enum { LARGEST_NUMERATOR = 2048, REACH = 16 };
    scaling axes[2];
    MF_TRY(mf_tosa_require_rank(in, 0, 4));
    MF_TRY(read_scalings(in, axes));
    MF_REQUIRE(in, mode_of(in->op) >= 0, "mode must be NEAREST_NEIGHBOR or BILINEAR");
    mf_dims shape = mf_in_shape(in, 0);
    for (int d = 0; d < 2; d++) {
        scaling by = axes[d];
        int64_t *size = &shape.at[d + 1];
        if (mf_dims_find(MF_DIMS(*size, by.numerator, by.denominator, by.offset, by.border),
                         MF_DYNAMIC) >= 0) {
            *size = MF_DYNAMIC;
            continue;
        }
        MF_REQUIRE(in,
                   by.numerator > 0 && by.numerator <= LARGEST_NUMERATOR && by.denominator > 0 &&
                       by.denominator < REACH * by.numerator && by.offset >= -by.numerator &&
                       by.offset < REACH * by.numerator && by.border >= -REACH * by.numerator &&
                       by.border < by.numerator,
                   "has a scale, an offset or a border out of range");
        int64_t span =
            *size > 0 ? mf_size_multiply(*size - 1, by.numerator) - by.offset + by.border : -1;
        MF_REQUIRE(in, span >= 0, "would have no pixels");
        *size = span / by.denominator + 1;
    }
    MF_TRY(mf_tosa_give_declared(in, shape));
    MF_REQUIRE(in,
               (mf_type_class(in->results.items[0]) == MF_FLOATS) ==
                   (mf_type_class(mf_in(in, 0)) == MF_FLOATS),
               "cannot convert between floats and integers");
    return MF_OK;
}

/* For each pixel along one axis: the one before it, and how far past that it is, in 1/numerator. */
typedef struct {
    mf_tensor *before, *past;
} samples;

static samples sample(mf_step *s, scaling by, int64_t count, bool nearest) {
    samples all = {mf_keep(s, mf_tensor_new(MF_F64, MF_DIMS(count))),
                   mf_keep(s, mf_tensor_new(MF_I64, MF_DIMS(count)))};
    for (int64_t i = 0; i < count; i++) {
        int64_t place = i * by.denominator + by.offset + by.numerator, past = place % by.numerator,
                before = place / by.numerator - 1 + (nearest && 2 * past >= by.numerator);
        mf_set(all.before, i, (mf_scalar){.f = (double)before});
        mf_set(all.past, i, (mf_scalar){.i = past});
    }
    return all;
}

/* Integers are weighted by whole numbers, and so come out `numerator` times as large. */
static mf_term interpolated(mf_step *s, mf_term x, int axis, scaling by, samples at) {
    mf_term low = mf_nearest_pixels(s, x, axis, at.before),
            high = mf_nearest_pixels(s, x, axis, shifted(s, at.before, 1)),
            weight = mf_converted(s, mf_along(s, at.past, axis, 4), x->element),
            unit = number(s, x, (double)by.numerator);
    if (mf_is_inexact(x->element)) {
        /* The fraction may be taken from the rounded place, and so have the error of that. */
        mf_term whole = mf_converted(s, mf_along(s, at.before, axis, 4), x->element);
        weight = minus(s, plus(s, over(s, weight, unit), whole), whole);
        unit = number(s, x, 1);
    }
    return plus(s, times(s, low, minus(s, unit, weight)), times(s, high, weight));
}

static mf_status compute_resize(mf_step *s) {
    mf_inference in = mf_recheck(s);
    scaling axes[2];
    MF_TRY(read_scalings(&in, axes));
    mf_element element = mf_tosa_result_element(s);
    mf_term x = mf_tosa_centred(s, mf_arg(s, 0), 0);
    mf_dims shape = mf_out_shape(s, 0);
    bool nearest = mode_of(s->op) == NEAREST_NEIGHBOR;
    /* The specification's tolerance leaves the order of the arithmetic free. */
    mf_numerics regrouping = *s->numerics;
    regrouping.latitude = mf_is_strict(regrouping.latitude) ? MF_RELAXED : regrouping.latitude;
    const mf_numerics *own = s->numerics;
    s->numerics = &regrouping;
    for (int axis = 1; axis <= 2; axis++) {
        samples at = sample(s, axes[axis - 1], shape.at[axis], nearest);
        x = nearest ? mf_nearest_pixels(s, x, axis, at.before)
                    : interpolated(s, x, axis, axes[axis - 1], at);
    }
    s->numerics = own;
    if (mf_is_integer(element))
        MF_TRY(mf_tosa_require_fit(s, x, element));
    else if (!nearest)
        x = mf_open_where(s, not_finite(s, x), x, "a pixel whose weight is zero may be left out");
    return mf_tosa_out(s, mf_converted(s, x, element));
}

static bool generate_resize(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tosa_pick(gen, kind, 4, 4);
    mf_dims scale = {0}, offset = {0}, border = {0};
    for (int axis = 1; axis <= 2; axis++) {
        int64_t numerator = mf_gen_between(gen, 1, 4),
                denominator = MF_GEN_CHANCE(gen, "tosa.resize.same_size", 25)
                                  ? numerator
                                  : mf_gen_between(gen, 1, 4);
        bool aligned = MF_GEN_CHANCE(gen, "tosa.resize.aligned", 50);
        int64_t start = aligned ? 0 : mf_gen_between(gen, -numerator, numerator),
                end = aligned ? 0 : mf_gen_between(gen, -numerator, numerator - 1),
                span = (x->type->sizes[axis] - 1) * numerator - start + end;
        scale = mf_dims_join(scale, MF_DIMS(numerator, denominator));
        mf_dims_push(&offset, start);
        mf_dims_push(&border, end - span % denominator);
    }
    int mode = mf_choose(gen->choices, 2);
    mf_op *op = MF_GEN_OP(gen, kind, x);
    mf_tosa_add_list(gen, op, "scale", scale);
    mf_tosa_add_list(gen, op, "offset", offset);
    mf_tosa_add_list(gen, op, "border", border);
    mf_set_attr(op, "mode", mf_tosa_case_attr(gen, &mf_tosa_resize_mode, mode));
    return mf_tosa_emit_as(
        gen, op, mode == BILINEAR ? mf_tosa_sum_element(x->type->element) : x->type->element);
}

const mf_op_def mf_tosa_resize_ops[] = {
    {MF_TOSA_OP("resize", 1, MF_TOSA_NUMBERS, infer_resize, compute_resize), .traits = MF_VARIADIC,
     .shape_operands = 14,
     .attrs = MF_ATTRS({"mode", MF_AS_ANY}, {"scale", MF_AS_DIMS, MF_OPTIONAL},
                       {"offset", MF_AS_DIMS, MF_OPTIONAL}, {"border", MF_AS_DIMS, MF_OPTIONAL}),
     MF_TOSA_MADE_BY(generate_resize, 7, MF_TOSA_FLOAT_TYPES " i8 i16", true)},
    {0},
};
