/* Fourier transforms and their windows. A signal's last dimension holds its one or two parts. */
#include "compute/fourier.h"
#include "dialect/onnx/row.h"

static mf_status require_signal(mf_inference *in, int least_rank, int most_rank) {
    MF_REQUIRE_RANK(in, 0, least_rank, most_rank);
    int64_t parts = mf_in(in, 0)->sizes[mf_in(in, 0)->rank - 1];
    MF_REQUIRE(in, parts == 1 || parts == 2 || parts == MF_DYNAMIC,
               "needs one or two parts in its last dimension");
    return MF_OK;
}

static mf_status read_length(mf_inference *in, int operand, int64_t *length) {
    if (mf_onnx_has(in->op, operand))
        MF_TRY(mf_read_int(in, operand, length));
    MF_REQUIRE(in, *length == MF_DYNAMIC || (*length > 0 && *length < MF_HUGE),
               "needs a positive length");
    return MF_OK;
}

static int64_t one_side(int64_t length) {
    return length == MF_DYNAMIC ? length : length / 2 + 1;
}

static mf_term padded_to(mf_step *s, mf_term x, int axis, int64_t size) {
    mf_dims none = mf_dims_filled(x->shape.count, 0);
    return mf_keep(s, mf_pad(x, zeros(s, x->element, MF_SCALAR_SHAPE), none, none,
                             mf_dims_splice(x->shape, axis, 1, MF_DIMS(size))));
}

/* Along the last dimension but one, which is first cut or padded to suit `length`. */
static mf_status transform(mf_step *s, mf_term x, int64_t length, bool inverse, bool one_sided,
                           mf_term *result) {
    int axis = x->shape.count - 2;
    mf_element element = x->element;
    mf_fourier fourier = {MF_DIMS(length), inverse, inverse && one_sided};
    mf_dims shape = mf_dims_splice(x->shape, axis, 2, MF_DIMS(length));
    MF_TRY(mf_afford(s->frame, s->op, MF_F64, shape));
    MF_TRY(mf_spend(s->frame, s->op,
                    mf_size_multiply(mf_dims_product(shape), mf_transform_cost(&fourier))));
    x = padded_to(
        s, padded_to(s, mf_onnx_widened(s, x), axis, fourier.real ? one_side(length) : length),
        axis + 1, 2);
    x = mf_keep(
        s, mf_join_parts(mf_onnx_part(s, x, axis + 1, 0, 1), mf_onnx_part(s, x, axis + 1, 1, 1)));
    x = mf_keep(s, mf_transform(s->numerics, &fourier,
                                reshaped(s, x, mf_dims_part(x->shape, 0, axis + 1)), shape));
    x = reshaped(s, x, mf_dims_join(shape, MF_DIMS(1)));
    if (!fourier.real)
        x = mf_onnx_joined(s, mf_keep(s, mf_complex_part(x, 0)), mf_keep(s, mf_complex_part(x, 1)),
                           axis + 1);
    *result = mf_converted(
        s, one_sided && !inverse ? mf_onnx_part(s, x, axis, 0, one_side(length)) : x, element);
    return MF_OK;
}

static mf_status plan_transform(mf_inference *in, int64_t *axis, int64_t *length) {
    mf_dims shape = mf_in_shape(in, 0);
    MF_TRY(require_signal(in, 2, MF_MAX_RANK));
    *axis = mf_onnx_opset(in->op->module) < 20 ? mf_int_of(in->op, "axis") : -2;
    if (mf_onnx_has(in->op, 2))
        MF_TRY(mf_read_int(in, 2, axis));
    if (*axis == MF_DYNAMIC)
        return MF_OK;
    MF_TRY(mf_check_axis(in, axis, shape.count));
    MF_REQUIRE(in, *axis < shape.count - 1, "cannot transform along its parts");
    bool unfolds = mf_int_of(in->op, "inverse") && mf_int_of(in->op, "onesided");
    *length =
        unfolds ? mf_dynamic_multiply(mf_dynamic_add(shape.at[*axis], -1), 2) : shape.at[*axis];
    return read_length(in, 1, length);
}

static mf_status infer_transform(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0);
    int64_t axis, length = MF_DYNAMIC;
    MF_TRY(plan_transform(in, &axis, &length));
    if (axis == MF_DYNAMIC)
        return mf_onnx_give_rank(in, shape.count);
    bool inverse = mf_int_of(in->op, "inverse"), one_sided = mf_int_of(in->op, "onesided");
    shape.at[axis] = one_sided && !inverse ? one_side(length) : length;
    shape.at[shape.count - 1] = one_sided && inverse ? 1 : 2;
    return mf_onnx_give(in, shape);
}

static mf_status compute_transform(mf_step *s) {
    mf_inference in = mf_recheck(s);
    mf_term x = mf_arg(s, 0);
    int64_t axis, length = 0;
    MF_TRY(plan_transform(&in, &axis, &length));
    mf_dims last = MF_DIMS(axis, x->shape.count - 1),
            order = mf_dims_join(mf_dims_others(x->shape.count, last), last);
    MF_TRY(transform(s, transposed(s, x, order), length, mf_int_of(s->op, "inverse"),
                     mf_int_of(s->op, "onesided"), &x));
    return mf_out_new(s, mf_transpose(x, mf_dims_inverse(order)));
}

/* The batch, the frames, and the length of each. */
static mf_status plan_frames(mf_inference *in, int64_t *step, mf_dims *frames) {
    MF_TRY(require_signal(in, 3, 3));
    mf_dims signal = mf_in_shape(in, 0);
    int64_t length = mf_onnx_has(in->op, 2) ? mf_element_count(mf_in_shape(in, 2)) : signal.at[1];
    MF_TRY(read_length(in, 1, step));
    MF_TRY(read_length(in, 3, &length));
    MF_TRY(mf_onnx_require_shape(in, 2, MF_DIMS(length)));
    bool known = mf_are_known(MF_DIMS(signal.at[1], length, *step));
    MF_REQUIRE(in, !known || length <= signal.at[1], "has frames that are longer than its signal");
    *frames =
        MF_DIMS(signal.at[0], known ? (signal.at[1] - length) / *step + 1 : MF_DYNAMIC, length);
    return MF_OK;
}

static mf_status infer_frames(mf_inference *in) {
    mf_dims frames;
    MF_TRY(plan_frames(in, &(int64_t){0}, &frames));
    frames.at[2] = mf_int_of(in->op, "onesided") ? one_side(frames.at[2]) : frames.at[2];
    return mf_onnx_give(in, mf_dims_join(frames, MF_DIMS(2)));
}

static mf_status compute_frames(mf_step *s) {
    mf_inference in = mf_recheck(s);
    mf_term x = mf_arg(s, 0), window = mf_onnx_optional(s, 2);
    mf_dims frames;
    int64_t step = 0, parts = x->shape.at[2];
    MF_TRY(plan_frames(&in, &step, &frames));
    mf_view view = {
        0, MF_DIMS(x->shape.at[1] * parts, MF_MIN(step, x->shape.at[1]) * parts, parts, 1)};
    x = mf_keep(s, mf_read_view(x, view, mf_dims_join(frames, MF_DIMS(parts))));
    MF_TRY(transform(s, window ? times(s, x, mf_along(s, window, 0, 2)) : x, frames.at[2], false,
                     mf_int_of(s->op, "onesided"), &x));
    return mf_out(s, x);
}

static mf_status infer_window(mf_inference *in) {
    int64_t size = 0;
    MF_TRY(read_length(in, 0, &size));
    return mf_onnx_give(in, MF_DIMS(size));
}

enum { HANN, HAMMING, BLACKMAN, OLD_HAMMING };

/* A sum of cosines, in f32 as ONNX defines it. */
static mf_status compute_window(mf_step *s) {
    static const double all[][3] = {
        {0.5, 0.5}, {0.54, 0.46}, {0.42, 0.5, 0.08}, {25.0 / 46, 21.0 / 46}};
    int variant = s->op->def->variant;
    const double *terms =
        all[variant == HAMMING && mf_onnx_opset(s->op->module) < 29 ? OLD_HAMMING : variant];
    mf_dims shape = mf_out_shape(s, 0);
    mf_term angles = scaled(s, mf_keep(s, mf_iota(s->numerics, MF_F32, shape, 0)),
                            2 * M_PI / (double)(shape.at[0] - !mf_int_of(s->op, "periodic")));
    mf_term y = shifted(
        s, scaled(s, apply(s, &mf_kernel_cos, angles), -mf_float_of(s->op, "beta", terms[1])),
        mf_float_of(s->op, "alpha", terms[0]));
    y = plus(s, y, scaled(s, apply(s, &mf_kernel_cos, scaled(s, angles, 2)), terms[2]));
    return mf_out(s, mf_converted(s, mf_open_nan(s, y), mf_result_type(s->op, 0)->element));
}

#define WINDOW(name, variant_, ...)                                                                \
    {                                                                                              \
        MF_ONNX_OP(name, 1, 1, 0, "T > output_datatype|=f32", infer_window, compute_window,        \
                   .variant = (variant_)),                                                         \
            .shape_operands = 1,                                                                   \
            .attrs = MF_ATTRS(MF_ONNX_INT("output_datatype", 1), MF_ONNX_INT("periodic", 1),       \
                              __VA_ARGS__),                                                        \
            MF_ONNX_SINCE(17)                                                                      \
    }

const mf_op_def mf_onnx_signal_ops[] = {
    {MF_ONNX_OP("DFT", 1, 1, MF_VARIADIC, "T I =i64 > T", infer_transform, compute_transform,
                MF_FLOATS),
     .shape_operands = 6,
     .attrs =
         MF_ATTRS(MF_ONNX_INT("axis", 1), MF_ONNX_INT("inverse", 0), MF_ONNX_INT("onesided", 0)),
     MF_ONNX_SINCE(17)},
    {MF_ONNX_OP("STFT", 2, 1, MF_VARIADIC, "T I T I > T", infer_frames, compute_frames, MF_FLOATS),
     .shape_operands = 10, .attrs = MF_ATTRS(MF_ONNX_INT("onesided", 1)), MF_ONNX_SINCE(17)},
    WINDOW("HannWindow", HANN, {0}),
    WINDOW("HammingWindow", HAMMING, MF_ONNX_FLOAT("alpha"), MF_ONNX_FLOAT("beta")),
    WINDOW("BlackmanWindow", BLACKMAN, {0}),
    {0},
};
