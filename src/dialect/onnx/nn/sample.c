/* Ops that read an image between its pixels, at points that other operands give. */
#include "dialect/onnx/nn/nn.h"

enum { NEAREST, LINEAR, CUBIC };
#define PADDINGS MF_WORDS("zeros", "border", "reflection")
enum { ZEROS, BORDER, REFLECTION };

typedef struct {
    int mode, padding;
    bool corners; /* a reflection is about the centres of the last pixels, not their edges */
} sampling;

/* MF_PADDING if there is none. */
static int64_t pixel_at(sampling how, int64_t at, int64_t size) {
    int64_t period = 2 * (size - how.corners);
    if (how.padding == REFLECTION && period) {
        at = (at % period + period) % period;
        return at < size ? at : period - at - !how.corners;
    }
    return how.padding != ZEROS   ? MF_CLAMP(at, 0, size - 1)
           : at >= 0 && at < size ? at
                                  : MF_PADDING;
}

/* The pixel of one tap along one axis, and its weight. How far that may be off adds to `error`,
 * which is infinite where rounding decides which pixel is nearest. */
static int64_t tap(sampling how, mf_term points, int64_t lane, int64_t which, double *weight,
                   double *error) {
    mf_bound bound = mf_bound_at(points, lane);
    double at = mf_get(points, lane).f;
    if (mf_is_open(&bound) || !(fabs(at) < 1e9) || !(bound.high.f - bound.low.f < 0.5)) {
        *error = INFINITY;
        return 0;
    }
    double slack = bound.high.f - bound.low.f;
    if (how.mode == NEAREST) {
        *error += rint(bound.low.f) == rint(bound.high.f) ? 0 : INFINITY;
        return (int64_t)rint(at);
    }
    double pixel = floor(bound.low.f) + (double)(1 - how.mode + which), distance = fabs(pixel - at);
    *weight *= how.mode == CUBIC ? mf_onnx_cubic_weight(distance, -0.75) : fmax(1 - distance, 0);
    *error += how.mode == CUBIC ? 2 * slack + 0x1p-19 : slack + (distance < 1) * 0x1p-23;
    return (int64_t)pixel;
}

/* From an image [batch, channels, ...] and points [batch, count, axes] that are in pixels, gives
 * [batch, channels, count]. A spare tap along each axis covers a point that is not known exactly.
 */
static mf_status sample(mf_step *s, sampling how, mf_term image, mf_term points, mf_term *samples) {
    mf_dims sizes = mf_dims_part(image->shape, 2, image->shape.count), strides = mf_strides(sizes);
    mf_dims taps = mf_dims_filled(sizes.count, 2 * how.mode + 1);
    mf_dims shape =
        MF_DIMS(image->shape.at[0], image->shape.at[1], points->shape.at[1], mf_dims_product(taps));
    int64_t area = mf_dims_product(sizes), each = shape.at[2] * shape.at[3], next = 0;
    mf_tensor *places, *offsets;
    MF_CHECK(s, area, "has no pixels");
    MF_TRY(mf_afford(s->frame, s->op, image->element, shape));
    MF_TRY(mf_new_places(s, shape, &places));
    MF_TRY(mf_new_places(s, mf_dims_splice(shape, 1, 1, MF_DIMS(1)), &offsets));
    mf_tensor *weights = mf_keep(s, mf_tensor_new(MF_F64, offsets->shape)),
              *errors = mf_keep(s, mf_tensor_new(MF_F64, offsets->shape));
    for (int64_t point = 0; point < shape.at[0] * shape.at[2]; point++) {
        MF_EACH_INDEX (which, taps) {
            double weight = 1, error = 0;
            int64_t *offset = &places_of(offsets)[next];
            MF_EACH (d, sizes) {
                int64_t pixel = pixel_at(
                    how, tap(how, points, point * sizes.count + d, which.at[d], &weight, &error),
                    sizes.at[d]);
                *offset = pixel == MF_PADDING || *offset == MF_PADDING
                              ? MF_PADDING
                              : *offset + pixel * strides.at[d];
            }
            mf_set(weights, next, (mf_scalar){.f = weight});
            mf_set(errors, next++, (mf_scalar){.f = error});
        }
    }
    for (int64_t i = 0; i < places->count; i++) {
        int64_t plane = i / each,
                offset = places_of(offsets)[plane / shape.at[1] * each + i % each];
        places_of(places)[i] = offset == MF_PADDING ? offset : plane * area + offset;
    }
    mf_term y = mf_taken(s, image, places);
    if (how.mode != NEAREST)
        y = mf_open_where(s, not_finite(s, y),
                          times(s, y, mf_onnx_rough_weights(s, weights, errors, image->element)),
                          "it may interpolate as a + t * (b - a), which makes NaN of an infinity");
    y = mf_open_where(s, not_finite(s, errors), y, "rounding decides which pixels are read");
    *samples = reshaped(s, mf_reduced(s, &mf_kernel_add, y, MF_DIMS(3)), mf_dims_part(shape, 0, 3));
    return MF_OK;
}

static mf_term as_floats(mf_step *s, mf_dims values, mf_element element) {
    return mf_converted(s, mf_keep(s, mf_tensor_of_dims(MF_I64, values)), element);
}

static int grid_mode(const mf_op *op) {
    static const int modes[] = {LINEAR, LINEAR, NEAREST, CUBIC, CUBIC};
    int choice =
        mf_onnx_choice(op, "mode", MF_WORDS("linear", "bilinear", "nearest", "cubic", "bicubic"));
    return choice < 0 ? choice : modes[choice];
}

static mf_status infer_grid_sample(mf_inference *in) {
    mf_dims image = mf_in_shape(in, 0);
    MF_REQUIRE_RANK(in, 0, 3, MF_MAX_RANK);
    MF_REQUIRE(in, grid_mode(in->op) >= 0, "cannot have the mode \"%s\"",
               mf_text_of(in->op, "mode"));
    MF_ONNX_REQUIRE_CHOICE(in, "padding_mode", PADDINGS);
    MF_TRY(mf_require_class(in, mf_in(in, 1), MF_FLOATS, "its grid"));
    mf_dims grid = mf_dims_filled(image.count, MF_DYNAMIC);
    grid.at[0] = image.at[0];
    grid.at[grid.count - 1] = image.count - 2;
    MF_TRY(mf_onnx_require_shape(in, 1, grid));
    return mf_onnx_give(in,
                        mf_dims_join(mf_dims_part(image, 0, 2), mf_spatial(mf_in_shape(in, 1))));
}

static mf_status compute_grid_sample(mf_step *s) {
    mf_term image = mf_arg(s, 0), grid = mf_arg(s, 1), samples;
    sampling how = {grid_mode(s->op), mf_onnx_choice(s->op, "padding_mode", PADDINGS),
                    mf_int_of(s->op, "align_corners")};
    mf_dims sizes = mf_dims_part(image->shape, 2, image->shape.count);
    if (!mf_is_inexact(image->element))
        return mf_unsupported(s, "integers");
    grid = reshaped(
        s, grid, MF_DIMS(grid->shape.at[0], mf_dims_product(mf_spatial(grid->shape)), sizes.count));
    mf_term spans = shifted(s, as_floats(s, sizes, grid->element), -(double)how.corners);
    mf_term points = times(s, shifted(s, mf_keep(s, mf_reverse(grid, MF_DIMS(2))), 1), spans);
    MF_TRY(sample(s, how, image, scaled(s, how.corners ? points : shifted(s, points, -1), 0.5),
                  &samples));
    return mf_out(s, reshaped(s, samples, mf_out_shape(s, 0)));
}

static bool generate_grid_sample(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_gen_pick(gen, MF_FLOATS, 4, 4);
    mf_dims grid = MF_DIMS(x->type->sizes[0], mf_gen_between(gen, 1, 2), 2, 2);
    mf_op *op = MF_GEN_OP(gen, kind, x, mf_onnx_fresh(gen, x, grid, MF_BETWEEN(-1.6, 1.6)));
    mf_set_text(op, "mode",
                mf_choose(gen->choices, 3) ? (mf_onnx_gen_opset(gen) < 20 ? "bilinear" : "linear")
                                           : "nearest");
    mf_set_text(op, "padding_mode", mf_onnx_any_word(gen, PADDINGS));
    return mf_onnx_emit(gen, mf_onnx_with_int(op, "align_corners", mf_choose(gen->choices, 2)));
}

static mf_status infer_affine_grid(mf_inference *in) {
    mf_dims sizes;
    MF_TRY(mf_read_ints(in, 1, 1, &sizes));
    if (sizes.count < 0)
        return mf_onnx_give(in, sizes);
    MF_REQUIRE(in, sizes.count == 4 || sizes.count == 5, "needs 4 or 5 sizes");
    MF_TRY(mf_onnx_require_shape(in, 0, MF_DIMS(sizes.at[0], sizes.count - 2, sizes.count - 1)));
    return mf_onnx_give(
        in, mf_dims_join(mf_dims_splice(sizes, 1, 1, MF_SCALAR_SHAPE), MF_DIMS(sizes.count - 2)));
}

static mf_status compute_affine_grid(mf_step *s) {
    mf_term theta = mf_arg(s, 0), y;
    mf_dims sizes = mf_spatial(mf_out_shape(s, 0)), column = MF_DIMS(mf_dims_product(sizes), 1);
    bool corners = mf_int_of(s->op, "align_corners");
    MF_CHECK(s, !corners || mf_dims_find(sizes, 1) < 0, "cannot align both corners of one pixel");
    MF_TRY(mf_afford(s->frame, s->op, theta->element, column));
    mf_term points = mf_spread(s, number(s, theta, 1), column);
    MF_EACH (d, sizes) {
        mf_term step = number(s, theta, 2 / (double)(sizes.at[d] - corners));
        mf_term places = shifted(s, mf_keep(s, mf_iota(s->numerics, theta->element, sizes, d)),
                                 corners ? 0 : 0.5);
        points = mf_onnx_joined(s, reshaped(s, shifted(s, times(s, places, step), -1), column),
                                points, 1);
    }
    MF_TRY(mf_onnx_matmul(s, points, transposed(s, theta, MF_DIMS(0, 2, 1)), &y));
    return mf_out(s, reshaped(s, y, mf_out_shape(s, 0)));
}

#define REGION_MODES MF_WORDS("avg", "max")
#define REGION_TRANSFORMS MF_WORDS("half_pixel", "output_half_pixel")

static mf_status infer_regions(mf_inference *in) {
    MF_REQUIRE_RANK(in, 0, 4, 4);
    MF_REQUIRE_RANK(in, 2, 1, 1);
    MF_ONNX_REQUIRE_CHOICE(in, "mode", REGION_MODES);
    MF_ONNX_REQUIRE_CHOICE(in, "coordinate_transformation_mode", REGION_TRANSFORMS);
    MF_TRY(mf_onnx_require_shape(in, 1, MF_DIMS(mf_in(in, 2)->sizes[0], 4)));
    mf_dims bins = MF_DIMS(mf_int_of(in->op, "output_height"), mf_int_of(in->op, "output_width"));
    MF_REQUIRE(in, bins.at[0] > 0 && bins.at[1] > 0, "needs a positive height and width");
    return mf_onnx_give(
        in, mf_dims_join(MF_DIMS(mf_in(in, 2)->sizes[0], mf_in(in, 0)->sizes[1]), bins));
}

/* The centres of a region's samples along one axis, with the shape [bins, samples in a bin]. */
static mf_status region_points(mf_step *s, int64_t region, int axis, mf_term *points) {
    bool halved = mf_onnx_opset(s->op->module) >= 16 &&
                  !mf_onnx_choice(s->op, "coordinate_transformation_mode", REGION_TRANSFORMS);
    mf_term ends[2];
    for (int i = 0; i < 2; i++)
        ends[i] = shifted(
            s,
            scaled(s, mf_keep(s, mf_element_at(mf_arg(s, 1), 4 * region + 2 * i + 1 - axis)),
                   mf_float_of(s->op, "spatial_scale", 1)),
            halved ? -0.5 : 0);
    int64_t bins = mf_out_shape(s, 0).at[2 + axis];
    mf_term span = minus(s, ends[1], ends[0]);
    mf_term bin =
        over(s, halved ? span : larger(s, span, number(s, span, 1)), number(s, span, (double)bins));
    mf_scalar count = {.i = mf_int_of(s->op, "sampling_ratio")};
    if (count.i <= 0)
        MF_TRY(mf_decide(s->frame, s->op, mf_converted(s, apply(s, &mf_kernel_ceil, bin), MF_I32),
                         "a count of samples", &count));
    MF_CHECK(s, count.i > 0, "has an empty region");
    MF_TRY(mf_afford(s->frame, s->op, span->element, MF_DIMS(bins, count.i)));
    mf_term places = shifted(
        s, mf_keep(s, mf_iota(s->numerics, span->element, MF_DIMS(bins * count.i), 0)), 0.5);
    *points = reshaped(
        s, plus(s, ends[0], over(s, times(s, places, bin), number(s, span, (double)count.i))),
        MF_DIMS(bins, count.i));
    return MF_OK;
}

/* A sample more than a pixel outside the image is zero. */
static mf_status align_region(mf_step *s, int64_t region, mf_term image, mf_term *bins) {
    mf_term along[2], inside[2], samples;
    for (int axis = 0; axis < 2; axis++)
        MF_TRY(region_points(s, region, axis, &along[axis]));
    mf_dims shape = mf_dims_join(along[0]->shape, along[1]->shape);
    MF_TRY(mf_afford(s->frame, s->op, image->element, shape));
    along[0] = reshaped(s, along[0], mf_dims_join(along[0]->shape, MF_DIMS(1, 1)));
    for (int axis = 0; axis < 2; axis++) {
        inside[axis] = mf_applied(
            s, &mf_kernel_and, stands(s, along[axis], MF_GREATER | MF_EQUAL, -1),
            stands(s, along[axis], MF_LESS | MF_EQUAL, (double)image->shape.at[2 + axis]));
        along[axis] =
            reshaped(s, mf_spread(s, along[axis], shape), MF_DIMS(1, mf_dims_product(shape), 1));
    }
    MF_TRY(sample(s, (sampling){LINEAR, BORDER}, image, mf_onnx_joined(s, along[0], along[1], 2),
                  &samples));
    samples = mf_selected(s, mf_applied(s, &mf_kernel_and, inside[0], inside[1]),
                          reshaped(s, samples, mf_dims_join(MF_DIMS(image->shape.at[1]), shape)),
                          number(s, image, 0));
    *bins = reshaped(s, mf_mean(s, samples, MF_DIMS(2, 4)),
                     MF_DIMS(1, image->shape.at[1], shape.at[0], shape.at[2]));
    return MF_OK;
}

static mf_status compute_regions(mf_step *s) {
    mf_term images = mf_arg(s, 0), batches = mf_arg(s, 2), bins;
    if (mf_onnx_choice(s->op, "mode", REGION_MODES))
        return mf_unsupported(s, "the mode \"max\", which ONNX does not define");
    MF_TRY(mf_require_exact_ints(s, 2));
    mf_tensor *y = mf_keep(s, mf_tensor_new(images->element, mf_out_shape(s, 0)));
    for (int64_t i = 0, first = s->temporaries.count; i < batches->count; i++) {
        MF_CHECK(s, places_of(batches)[i] >= 0 && places_of(batches)[i] < images->shape.at[0],
                 "has a batch index out of range");
        MF_TRY(align_region(s, i, mf_onnx_part(s, images, 0, places_of(batches)[i], 1), &bins));
        mf_update_slice(y, bins, MF_DIMS(i, 0, 0, 0));
        mf_onnx_keep_only(s, (int)first, NULL, 0);
    }
    return mf_out(s, y);
}

static mf_status infer_deformable(mf_inference *in) {
    mf_dims image = mf_in_shape(in, 0), filter = mf_in_shape(in, 1), shape;
    MF_TRY(mf_onnx_convolution_shape(in, image, filter, &shape));
    int64_t groups = mf_int_of(in->op, "offset_group");
    MF_REQUIRE(in, groups > 0 && (image.at[1] == MF_DYNAMIC || image.at[1] % groups == 0),
               "cannot share its channels among its offset groups");
    int64_t taps =
        mf_dynamic_multiply(groups, mf_element_count(mf_dims_part(filter, 2, filter.count)));
    MF_TRY(mf_onnx_require_shape(
        in, 2, mf_dims_splice(shape, 1, 1, MF_DIMS(mf_dynamic_multiply(taps, image.count - 2)))));
    MF_TRY(mf_onnx_require_shape(in, 3, MF_DIMS(shape.at[1])));
    MF_TRY(mf_onnx_require_shape(in, 4, mf_dims_splice(shape, 1, 1, MF_DIMS(taps))));
    return mf_onnx_give(in, shape);
}

/* Where each tap of each window lies before it is moved, as [taps, axes, positions]. */
static mf_status plain_points(mf_step *s, mf_dims sizes, mf_dims counts, mf_tensor **points) {
    mf_inference in = mf_recheck(s);
    mf_sliding sliding;
    MF_TRY(mf_onnx_read_sliding(&in, sizes, &sliding));
    MF_TRY(mf_new_places(s, MF_DIMS(mf_dims_product(sizes), sizes.count, mf_dims_product(counts)),
                         points));
    int64_t *next = places_of(*points);
    MF_EACH_INDEX (which, sizes)
        MF_EACH (d, sizes)
            MF_EACH_INDEX (position, counts)
                *next++ = position.at[d] * sliding.strides.at[d] - sliding.low.at[d] +
                          which.at[d] * sliding.window_dilations.at[d];
    return MF_OK;
}

static mf_status compute_deformable(mf_step *s) {
    mf_term image = mf_arg(s, 0), filter = mf_arg(s, 1), bias = mf_onnx_optional(s, 3),
            mask = mf_onnx_optional(s, 4), y;
    mf_dims shape = mf_out_shape(s, 0), sizes = mf_dims_part(filter->shape, 2, shape.count);
    int64_t parts = mf_int_of(s->op, "offset_group"), groups = mf_int_of(s->op, "group"),
            batch = shape.at[0] * parts;
    mf_tensor *plain;
    MF_TRY(plain_points(s, sizes, mf_dims_part(shape, 2, shape.count), &plain));
    int64_t depth = plain->shape.at[0] * filter->shape.at[1], positions = plain->shape.at[2],
            count = plain->shape.at[0] * positions;
    mf_term points = plus(s, reshaped(s, mf_arg(s, 2), mf_dims_join(MF_DIMS(batch), plain->shape)),
                          mf_converted(s, plain, image->element));
    points =
        reshaped(s, transposed(s, points, MF_DIMS(0, 1, 3, 2)), MF_DIMS(batch, count, sizes.count));
    image = reshaped(
        s, image, mf_dims_splice(image->shape, 0, 2, MF_DIMS(batch, image->shape.at[1] / parts)));
    MF_TRY(sample(s, (sampling){LINEAR, ZEROS}, image, points, &y));
    y = mask ? times(s, y, reshaped(s, mask, MF_DIMS(batch, 1, count))) : y;
    MF_TRY(mf_onnx_matmul(s, reshaped(s, filter, MF_DIMS(groups, shape.at[1] / groups, depth)),
                          reshaped(s, y, MF_DIMS(shape.at[0], groups, depth, positions)), &y));
    y = reshaped(s, y, shape);
    return mf_out(s, bias ? plus(s, y, mf_along(s, bias, 1, shape.count)) : y);
}

const mf_op_def mf_onnx_sample_ops[] = {
    {MF_ONNX_OP("GridSample", 2, 1, 0, "T U > T", infer_grid_sample, compute_grid_sample),
     .attrs = MF_ATTRS(MF_ONNX_INT("align_corners", 0), MF_ONNX_TEXT("mode"),
                       MF_ONNX_TEXT("padding_mode")),
     MF_ONNX_SINCE(16), MF_ONNX_MADE_BY(generate_grid_sample, 1)},
    {MF_ONNX_OP("AffineGrid", 2, 1, 0, "T =i64 > T", infer_affine_grid, compute_affine_grid,
                MF_FLOATS),
     .shape_operands = 2, .attrs = MF_ATTRS(MF_ONNX_INT("align_corners", 0)), MF_ONNX_SINCE(20)},
    {MF_ONNX_OP("RoiAlign", 3, 1, MF_MAY_BE_UNDEFINED, "T T =i64 > T", infer_regions,
                compute_regions, MF_FLOATS),
     .attrs = MF_ATTRS(MF_ONNX_TEXT("coordinate_transformation_mode"), MF_ONNX_TEXT("mode"),
                       MF_ONNX_INT("output_height", 1), MF_ONNX_INT("output_width", 1),
                       MF_ONNX_INT("sampling_ratio", 0), MF_ONNX_FLOAT("spatial_scale"))},
    {MF_ONNX_OP("DeformConv", 3, 1, MF_VARIADIC, "T T T T T > T", infer_deformable,
                compute_deformable, MF_FLOATS),
     .attrs = MF_ATTRS(MF_ONNX_CONV_ATTRS, MF_ONNX_INT("offset_group", 1)), MF_ONNX_SINCE(19)},
    {0},
};
