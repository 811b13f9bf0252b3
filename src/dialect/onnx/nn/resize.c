/* Resizing. Each axis is resampled by itself, as a product with a sparse matrix of weights. */
#include "dialect/onnx/nn/nn.h"

#define MODES MF_WORDS("nearest", "linear", "cubic")
#define TRANSFORMS                                                                                 \
    MF_WORDS("half_pixel", "asymmetric", "align_corners", "pytorch_half_pixel",                    \
             "half_pixel_symmetric", "tf_crop_and_resize", "tf_half_pixel_for_nn")
#define ROUNDINGS MF_WORDS("round_prefer_floor", "round_prefer_ceil", "floor", "ceil")
#define POLICIES MF_WORDS("stretch", "not_larger", "not_smaller")
enum { NEAREST, LINEAR, CUBIC };
enum { HALF_PIXEL, ASYMMETRIC, ALIGN_CORNERS, PYTORCH, SYMMETRIC, CROP, HALF_FOR_NEAREST };
enum { HALF_DOWN, HALF_UP, FLOOR, CEIL };
enum { STRETCH, NOT_LARGER, NOT_SMALLER };

typedef struct {
    mf_dims axes, shape;
    double scales[MF_MAX_RANK]; /* by dimension */
    bool doubtful;              /* rounding decides a size */
} resizing;

/* Upsample, and Resize before opset 11, have scales alone, and no choice of coordinates. */
static bool is_old(const mf_op *op) {
    return op->def->variant || mf_onnx_opset(op->module) < 11;
}

static bool is_given(const mf_inference *in, int operand) {
    return mf_onnx_has(in->op, operand) && mf_element_count(mf_in_shape(in, operand)) != 0;
}

static mf_status plan_by_scales(mf_inference *in, const mf_tensor *scales, resizing *plan) {
    MF_REQUIRE(in, scales->count == plan->axes.count && scales->element.kind == MF_KIND_FLOAT,
               "needs a scale for each axis");
    MF_EACH (i, plan->axes) {
        int64_t d = plan->axes.at[i];
        double scale = plan->scales[d] = mf_get(scales, i).f,
               size = scale * (double)plan->shape.at[d];
        MF_REQUIRE(in, scale > 0 && scale < 0x1p31 && size < (double)MF_HUGE,
                   "cannot have the scale %g", scale);
        if (plan->shape.at[d] == MF_DYNAMIC)
            continue;
        plan->shape.at[d] = (int64_t)(float)size;
        plan->doubtful |= plan->shape.at[d] != (int64_t)size;
    }
    return MF_OK;
}

static mf_status plan_by_sizes(mf_inference *in, mf_dims sizes, resizing *plan) {
    int policy = mf_onnx_choice(in->op, "keep_aspect_ratio_policy", POLICIES);
    mf_dims old = plan->shape;
    double common = policy == NOT_LARGER ? INFINITY : 0;
    MF_REQUIRE(in, sizes.count == plan->axes.count, "needs a size for each axis");
    MF_EACH (i, sizes) {
        int64_t d = plan->axes.at[i];
        MF_REQUIRE(in, sizes.at[i] > 0 && old.at[d], "cannot resize to or from nothing");
        plan->scales[d] = (double)sizes.at[i] / (double)old.at[d];
        plan->shape.at[d] = sizes.at[i];
        common = (policy == NOT_LARGER ? fmin : fmax)(common, plan->scales[d]);
    }
    for (int i = 0; policy != STRETCH && i < sizes.count; i++) {
        int64_t d = plan->axes.at[i];
        plan->scales[d] = common;
        plan->shape.at[d] = mf_are_known(old)
                                ? (int64_t)fmin(common * (double)old.at[d] + 0.5, (double)MF_HUGE)
                                : MF_DYNAMIC;
    }
    return MF_OK;
}

static mf_status plan_resize(mf_inference *in, resizing *plan) {
    const mf_op *op = in->op;
    int rank = mf_in(in, 0)->rank, scales = is_old(op) ? 1 : 2;
    MF_ONNX_REQUIRE_CHOICE(in, "mode", MODES);
    MF_ONNX_REQUIRE_CHOICE(in, "coordinate_transformation_mode", TRANSFORMS);
    MF_ONNX_REQUIRE_CHOICE(in, "nearest_mode", ROUNDINGS);
    MF_ONNX_REQUIRE_CHOICE(in, "keep_aspect_ratio_policy", POLICIES);
    *plan = (resizing){mf_attr_of(op, "axes") ? mf_dims_of(op, "axes") : mf_dims_range(rank),
                       mf_in_shape(in, 0)};
    MF_TRY(mf_onnx_check_axes(in, &plan->axes, rank));
    const mf_attr *listed = mf_attr_of(op, "scales");
    if (listed && listed->kind == MF_ATTR_LIST) {
        mf_tensor *values =
            mf_release_with(in->arena, mf_tensor_new(listed->element, MF_DIMS(listed->count)));
        for (int i = 0; i < listed->count; i++)
            mf_set_bits(values, i, listed->entries[i]);
        return plan_by_scales(in, values, plan);
    }
    bool sized = is_given(in, 3);
    MF_REQUIRE(in, sized || is_given(in, scales), "needs scales or sizes");
    const mf_tensor *values = in->values[sized ? 3 : scales];
    if (values && sized)
        MF_TRY(mf_onnx_require_shape(in, 3, MF_DIMS(plan->axes.count)));
    if (values)
        return sized ? plan_by_sizes(in, mf_tensor_dims(values), plan)
                     : plan_by_scales(in, values, plan);
    MF_EACH (i, plan->axes)
        plan->shape.at[plan->axes.at[i]] = MF_DYNAMIC;
    return MF_OK;
}

static mf_status infer_resize(mf_inference *in) {
    resizing plan;
    MF_TRY(plan_resize(in, &plan));
    return mf_onnx_give(in, plan.shape);
}

/* The resizing of one axis. */
typedef struct {
    int axis, transform;
    int64_t from, to;
    double scale, start, end;
} line;

static double source_of(const line *l, double x) {
    double last = (double)(l->from - 1), centred = (x + 0.5) / l->scale - 0.5;
    double part = l->to > 1 ? x * last / (double)(l->to - 1) : l->transform == CROP ? last / 2 : 0;
    switch (l->transform) {
    case ASYMMETRIC: return x / l->scale;
    case ALIGN_CORNERS: return part;
    case PYTORCH: return l->to > 1 ? centred : 0;
    case SYMMETRIC: return centred + ((double)l->from - (double)l->to / l->scale) / 2;
    case CROP: return l->start * last + part * (l->end - l->start);
    case HALF_FOR_NEAREST: return centred + 0.5;
    default: return centred;
    }
}

/* How far a coordinate that is worked out in f32 may be off. Not at all, if every step is exact. */
static double slack_of(const line *l, double x) {
    double ratio = l->transform == ALIGN_CORNERS || l->transform == CROP
                       ? (double)(l->from - 1) / (double)MF_MAX(l->to - 1, 1)
                       : 1 / l->scale;
    bool exact = frexp(ratio, &(int){0}) == 0.5 && l->transform != CROP &&
                 x * 256 == rint(x * 256) && x < 0x1p14;
    return exact || (x == 0 && (l->transform == ASYMMETRIC || l->transform == ALIGN_CORNERS))
               ? 0
               : 0x1p-21 * (fabs(x) + 1 + (l->transform >= SYMMETRIC) * (double)l->from);
}

static int64_t nearest_to(const line *l, int rounding, double x) {
    const double rounded[] = {ceil(x - 0.5), floor(x + 0.5), floor(x), ceil(x)};
    return (int64_t)fmax(0, fmin(rounded[rounding], (double)(l->from - 1)));
}

/* Where rounding decides which pixel is nearest, either may be. */
static mf_status resize_nearest(mf_step *s, const line *l, mf_term *x) {
    int rounding = !is_old(s->op) ? mf_onnx_choice(s->op, "nearest_mode", ROUNDINGS)
                   : l->scale < 1 ? CEIL
                                  : FLOOR;
    mf_term pixels[3];
    for (int side = 0; side < 3; side++) {
        mf_tensor *places;
        MF_TRY(mf_new_places(s, MF_DIMS(l->to), &places));
        for (int64_t i = 0; i < l->to; i++) {
            double at = source_of(l, (double)i);
            places_of(places)[i] = nearest_to(l, rounding, at + (side - 1) * slack_of(l, at));
        }
        pixels[side] = mf_onnx_slabs(s, *x, l->axis, places_of(places), l->to);
    }
    *x = mf_either(s, mf_either(s, pixels[1], pixels[0]), pixels[2]);
    return MF_OK;
}

double mf_onnx_cubic_weight(double distance, double a) {
    double x = fabs(distance);
    return x <= 1  ? ((a + 2) * x - (a + 3)) * x * x + 1
           : x < 2 ? ((x - 5) * x + 8) * x * a - 4 * a
                   : 0;
}

mf_term mf_onnx_rough_weights(mf_step *s, mf_term weights, mf_term errors, mf_element element) {
    mf_term low = mf_keep(s, mf_nominal(minus(s, weights, errors))),
            high = mf_keep(s, mf_nominal(plus(s, weights, errors)));
    return mf_converted(s, mf_either(s, mf_either(s, weights, low), high), element);
}

static mf_status resize_smoothly(mf_step *s, const line *l, int mode, mf_term *x) {
    bool old = is_old(s->op), excludes = !old && mf_int_of(s->op, "exclude_outside");
    double stretch = !old && mf_int_of(s->op, "antialias") ? fmin(l->scale, 1) : 1;
    double a = mf_float_of(s->op, "cubic_coeff_a", -0.75);
    int64_t reach = (int64_t)fmin(ceil(mode / stretch), INT32_MAX),
            taps = 2 * reach + 1; /* one is spare, for a coordinate that is a little off */
    mf_dims shape = (*x)->shape;
    MF_CHECK(s, shape.count < MF_MAX_RANK, "has too many dimensions");
    shape = mf_dims_splice(shape, l->axis, 1, MF_DIMS(l->to, taps));
    mf_tensor *places;
    MF_TRY(mf_afford(s->frame, s->op, (*x)->element, shape));
    MF_TRY(mf_new_places(
        s, mf_dims_join(MF_DIMS(l->to, taps), mf_dims_filled(shape.count - l->axis - 2, 1)),
        &places));
    mf_tensor *weights = mf_keep(s, mf_tensor_new(MF_F64, places->shape)),
              *errors = mf_keep(s, mf_tensor_new(MF_F64, places->shape));
    for (int64_t i = 0; i < l->to; i++) {
        double at = fmax(-1e9, fmin(source_of(l, (double)i), 1e9)), total = 0,
               *row = (double *)weights->data + i * taps;
        for (int64_t k = 0, pixel = (int64_t)floor(at - slack_of(l, at)) + 1 - reach; k < taps;
             k++, pixel++) {
            double distance = ((double)pixel - at) * stretch;
            places_of(places)[i * taps + k] = MF_CLAMP(pixel, 0, l->from - 1);
            row[k] =
                mode == CUBIC ? mf_onnx_cubic_weight(distance, a) : fmax(1 - fabs(distance), 0);
            row[k] *= !excludes || (pixel >= 0 && pixel < l->from);
            total += row[k];
        }
        /* A cubic's terms cancel, and a line may be a + (b - a) * t, which rounds at the size of b.
         */
        double error = mode == CUBIC || stretch < 1 || excludes ? 2 * slack_of(l, at) + 0x1p-19
                                                                : slack_of(l, at) + 0x1p-23;
        for (int64_t k = 0; k < taps; k++) {
            row[k] /= total;
            ((double *)errors->data)[i * taps + k] =
                row[k] || slack_of(l, at) ? error / fabs(total) : 0;
        }
    }
    mf_term pixels =
        reshaped(s, mf_onnx_slabs(s, *x, l->axis, places_of(places), places->count), shape);
    mf_term sums =
        mf_reduced(s, &mf_kernel_add,
                   times(s, pixels, mf_onnx_rough_weights(s, weights, errors, pixels->element)),
                   MF_DIMS(l->axis + 1));
    *x = reshaped(s, sums, mf_dims_splice(shape, l->axis + 1, 1, MF_SCALAR_SHAPE));
    return MF_OK;
}

static mf_term extrapolated(mf_step *s, const line *l, mf_term x) {
    mf_tensor *outside = mf_keep(s, mf_tensor_new(MF_I1, MF_DIMS(l->to)));
    for (int64_t i = 0; i < l->to; i++)
        mf_set_bits(outside, i,
                    !(source_of(l, (double)i) >= 0 &&
                      (float)source_of(l, (double)i) <= (float)(l->from - 1)));
    return mf_selected(s, mf_along(s, outside, l->axis, x->shape.count),
                       number(s, x, mf_float_of(s->op, "extrapolation_value", 0)), x);
}

static double safe_size(mf_term x) {
    return mf_format_of(x->element)->largest / 4;
}

static bool is_far_from_overflow(mf_term x) {
    for (int64_t i = 0; x->element.kind == MF_KIND_FLOAT && i < x->count; i++)
        if (!(fabs(mf_get(x, i).f) <= safe_size(x)))
            return false;
    return true;
}

static mf_status compute_resize(mf_step *s) {
    mf_inference in = mf_recheck(s);
    mf_term x = mf_arg(s, 0), region = mf_onnx_optional(s, 1);
    resizing plan;
    MF_TRY(plan_resize(&in, &plan));
    int mode = mf_onnx_choice(s->op, "mode", MODES);
    int transform = is_old(s->op)
                        ? ASYMMETRIC
                        : mf_onnx_choice(s->op, "coordinate_transformation_mode", TRANSFORMS);
    if (plan.doubtful && s->numerics->latitude != MF_NOMINAL)
        return mf_fail_at(s->frame->error, MF_UNDECIDED, s->op,
                          "has a size that rounding can change");
    if (mode != NEAREST && !mf_is_inexact(x->element))
        return mf_unsupported(s, "integers that are interpolated");
    MF_CHECK(s,
             transform != CROP || (region && region->element.kind == MF_KIND_FLOAT &&
                                   region->count == (int64_t)2 * plan.axes.count),
             "needs a start and an end for each axis");
    if (!mf_dims_product(plan.shape))
        return mf_out(s, zeros(s, x->element, plan.shape));
    line lines[MF_MAX_RANK];
    if (mode == CUBIC)
        x = mf_open_where(
            s, mf_compared(s, MF_GREATER, apply(s, &mf_kernel_abs, x), number(s, x, safe_size(x))),
            x, "a cubic's sum along one axis may overflow");
    MF_EACH (i, plan.axes) {
        int axis = (int)plan.axes.at[i];
        lines[i] = (line){axis,
                          transform,
                          x->shape.at[axis],
                          plan.shape.at[axis],
                          plan.scales[axis],
                          transform == CROP ? mf_get(region, i).f : 0,
                          transform == CROP ? mf_get(region, plan.axes.count + i).f : 1};
        MF_TRY(mf_afford(s->frame, s->op, x->element,
                         mf_dims_splice(x->shape, axis, 1, MF_DIMS(lines[i].to))));
        /* An axis that keeps its size may be resampled all the same, with weights of 0 and 1. */
        if (lines[i].scale != 1 || lines[i].start != 0 || lines[i].end != 1 ||
            (mode != NEAREST && !is_far_from_overflow(x)))
            MF_TRY(mode == NEAREST ? resize_nearest(s, &lines[i], &x)
                                   : resize_smoothly(s, &lines[i], mode, &x));
    }
    for (int i = 0; transform == CROP && i < plan.axes.count; i++)
        x = extrapolated(s, &lines[i], x);
    return mf_out(s, mode == NEAREST
                         ? x
                         : mf_open_where(s, not_finite(s, x), x,
                                         "ONNX does not say which pixels are weighed by zero"));
}

static bool generate_resize(mf_gen *gen, const mf_op_kind *kind) {
    static const double factors[] = {0.5, 2, 2, 1, 1.5, 3, 0.75};
    mf_value *x = mf_gen_pick(gen, MF_FLOATS, 4, 4);
    int opset = mf_onnx_gen_opset(gen),
        mode = MF_GEN_CHANCE(gen, "onnx.resize.cubic", 12) ? CUBIC : mf_choose(gen->choices, 2);
    mf_op *op = mf_onnx_with_text(MF_GEN_OP(gen, kind, x), "mode", MODES[mode]);
    mf_set_text(op, "coordinate_transformation_mode",
                TRANSFORMS[mf_gen_between(gen, 0, opset < 19 ? PYTORCH : SYMMETRIC)]);
    if (mode == NEAREST)
        mf_set_text(op, "nearest_mode", mf_onnx_any_word(gen, ROUNDINGS));
    mf_dims sizes = mf_onnx_shape(x);
    mf_tensor *scales =
        mf_release_with(gen->arena, mf_tensor_filled(MF_F32, MF_DIMS(4), (mf_scalar){.f = 1}));
    bool sized = MF_GEN_CHANCE(gen, "onnx.resize.sizes", 45);
    for (int d = 2; d < 4; d++) {
        /* ONNX has two definitions of the scale where the size is rounded. */
        double factor = MF_CHOOSE_FROM(gen->choices, factors), size = factor * (double)sizes.at[d];
        mf_set(scales, d, (mf_scalar){.f = size == floor(size) ? factor : 2});
        sizes.at[d] = mf_gen_between(gen, 1, 2 * sizes.at[d] + 1);
    }
    mf_value *how =
        sized ? mf_onnx_ints(gen, sizes)
              : mf_gen_constant(gen, mf_tensor_type(gen->arena, MF_F32, scales->shape), scales);
    return mf_dims_product(mf_onnx_shape(x)) &&
           mf_onnx_emit(gen, mf_onnx_with_input(gen, op, 2 + sized, how));
}

const mf_op_def mf_onnx_resize_ops[] = {
    {MF_ONNX_OP("Resize", 1, 1, MF_VARIADIC, "T R =f32 =i64 > T", infer_resize, compute_resize,
                MF_REALS | MF_BOOLS),
     .shape_operands = 14,
     .attrs = MF_ATTRS(MF_ONNX_TEXT("mode"), MF_ONNX_TEXT("coordinate_transformation_mode"),
                       MF_ONNX_TEXT("nearest_mode"), MF_ONNX_TEXT("keep_aspect_ratio_policy"),
                       MF_ONNX_INTS("axes"), MF_ONNX_INT("antialias", 0),
                       MF_ONNX_INT("exclude_outside", 0), MF_ONNX_FLOAT("cubic_coeff_a"),
                       MF_ONNX_FLOAT("extrapolation_value")),
     MF_ONNX_MADE_BY(generate_resize, 3)},
    {MF_ONNX_OP("Upsample", 1, 1, MF_VARIADIC, "T =f32 > T", infer_resize, compute_resize,
                MF_REALS | MF_BOOLS, .variant = true),
     .shape_operands = 2, .attrs = MF_ATTRS(MF_ONNX_TEXT("mode"), MF_ONNX_ANY("scales"))},
    {0},
};
