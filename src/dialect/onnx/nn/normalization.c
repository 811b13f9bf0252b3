/* Normalisations. */
#include "compute/normalization.h"

#include "dialect/onnx/nn/nn.h"

/* Welford's running mean rounds at the size of the elements, even where their sum is exact. */
static mf_term running_mean(mf_step *s, mf_term x, mf_dims axes, mf_term mean_square) {
    mf_term mean = mf_mean(s, x, axes);
    if (!mf_is_relaxed(s->numerics->latitude) || mf_is_shaken(s->numerics->latitude))
        return mean;
    mf_term error =
        scaled(s, apply(s, &mf_kernel_sqrt, mean_square), 2 * mf_format_of(x->element)->unit);
    return mf_either(s, mf_either(s, mean, plus(s, mean, error)), minus(s, mean, error));
}

mf_onnx_moments mf_onnx_normalize(mf_step *s, mf_term x, mf_dims axes, double epsilon,
                                  bool centred) {
    mf_onnx_moments moments = {.variance = mf_mean(s, times(s, x, x), axes)};
    if (centred) {
        mf_term mean = moments.mean = running_mean(s, x, axes, moments.variance);
        moments.variance = mf_either(s, mf_variance(s, x, mean, axes),
                                     minus(s, moments.variance, times(s, mean, mean)));
        x = minus(s, x, mean);
    }
    moments.inverse_deviation = mf_over_deviation(
        s, mf_spread(s, number(s, x, 1), moments.variance->shape), moments.variance, epsilon);
    moments.inverse_deviation = mf_onnx_near_default(s, moments.inverse_deviation, "epsilon");
    moments.normalized = times(s, x, moments.inverse_deviation);
    return moments;
}

static double epsilon_of(const mf_step *s) {
    return mf_float_of(s->op, "epsilon", 1e-5);
}

static mf_op *with_epsilon(mf_gen *gen, mf_op *op) {
    static const double values[] = {1e-12, 1e-6, 1e-3, 0.25, 1};
    return MF_GEN_CHANCE(gen, "onnx.epsilon", 60)
               ? mf_onnx_with_float(op, "epsilon", MF_CHOOSE_FROM(gen->choices, values))
               : op;
}

static mf_status infer_layer(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0);
    int axis;
    MF_TRY(mf_onnx_read_axis(in, &axis));
    MF_TRY(mf_onnx_require_spreads(in, 1, shape));
    MF_TRY(mf_onnx_require_spreads(in, 2, shape));
    MF_TRY(mf_onnx_give(in, shape));
    shape = mf_dims_join(mf_dims_part(shape, 0, axis), mf_dims_filled(shape.count - axis, 1));
    MF_TRY(mf_onnx_give(in, shape));
    return mf_onnx_give(in, shape);
}

enum { PLAIN, CENTRED };

static mf_status compute_layer(mf_step *s) {
    mf_term x = mf_arg(s, 0), scale = mf_arg(s, 1), bias = mf_onnx_optional(s, 2);
    mf_dims axes = mf_dims_others(x->shape.count, mf_dims_range(mf_onnx_axis(s)));
    MF_CHECK(s, scale->element.kind == MF_KIND_FLOAT, "needs floats as its scale");
    mf_onnx_moments moments = mf_onnx_normalize(s, mf_converted(s, x, mf_onnx_stash(s->op)), axes,
                                                epsilon_of(s), s->op->def->variant);
    mf_term y = times(
        s, mf_converted(s, mf_converted(s, moments.normalized, x->element), scale->element), scale);
    mf_out(s, bias ? plus(s, y, bias) : y);
    if (moments.mean) {
        mf_out(s, moments.mean);
        mf_out(s, moments.inverse_deviation);
    }
    return MF_OK;
}

static bool generate_layer(mf_gen *gen, const mf_op_kind *kind) {
    if (mf_onnx_gen_opset(gen) < (kind->def->variant == CENTRED ? 17 : 23))
        return false;
    mf_value *x = mf_onnx_pick(gen, kind, 1, 4);
    int rank = x->type->rank;
    int axis =
        MF_GEN_CHANCE(gen, "onnx.norm.last_axis", 70) ? rank - 1 : mf_choose(gen->choices, rank);
    mf_dims line = mf_dims_part(mf_onnx_shape(x), axis, rank);
    mf_op *op = with_epsilon(gen, MF_GEN_OP(gen, kind, x, mf_onnx_weights(gen, x, line)));
    mf_set_int(op, "axis", mf_onnx_spell_axis(gen, axis, rank));
    if (kind->def->variant == CENTRED && MF_GEN_CHANCE(gen, "onnx.bias", 60))
        mf_add_operand(op, mf_onnx_weights(gen, x, line));
    bool moments = kind->def->variant == CENTRED && MF_GEN_CHANCE(gen, "onnx.norm.moments", 10);
    return mf_onnx_emit_many(gen, op, moments ? 3 : 1);
}

static int64_t channels_of(mf_dims image) {
    return image.count > 1 ? image.at[1] : 1;
}

/* An operand with one number for each channel, shaped to broadcast over `x`. */
static mf_term by_channel(mf_step *s, int operand, mf_term x) {
    return mf_along(s, mf_converted(s, mf_arg(s, operand), x->element), x->shape.count > 1,
                    x->shape.count);
}

static mf_term scaled_and_shifted(mf_step *s, mf_term x) {
    return plus(s, times(s, x, by_channel(s, 1, x)), by_channel(s, 2, x));
}

static mf_status infer_channels(mf_inference *in) {
    MF_REQUIRE_RANK(in, 0, in->operands.count == 5 ? 1 : 2, MF_MAX_RANK);
    mf_dims channels = MF_DIMS(channels_of(mf_in_shape(in, 0)));
    for (int i = 1; i < in->operands.count; i++) {
        MF_TRY(mf_require_class(in, mf_in(in, i), MF_FLOATS, "a parameter"));
        MF_TRY(mf_onnx_require_shape(in, i, channels));
    }
    MF_TRY(mf_onnx_give(in, mf_in_shape(in, 0)));
    while (in->results.count < in->op->results.count)
        MF_TRY(mf_onnx_give(in, channels));
    return MF_OK;
}

static mf_status compute_batch(mf_step *s) {
    mf_term x = mf_arg(s, 0), known[] = {by_channel(s, 3, x), by_channel(s, 4, x)};
    if (!mf_int_of(s->op, "training_mode")) {
        if (s->op->results.count > 1 || !mf_int_of(s->op, "spatial"))
            return mf_unsupported(s, "the statistics of opsets before 14");
        mf_term factor = mf_over_deviation(s, by_channel(s, 1, x), known[1], epsilon_of(s));
        factor = mf_onnx_near_default(s, factor, "epsilon");
        mf_term offset =
            mf_loosened(s, by_channel(s, 2, x), mf_figure(s->numerics->latitude, MF_OFFSET_ULPS));
        return mf_out(s, plus(s, times(s, minus(s, x, known[0]), factor), offset));
    }
    mf_dims axes =
        mf_dims_others(x->shape.count, x->shape.count > 1 ? MF_DIMS(1) : MF_SCALAR_SHAPE);
    mf_onnx_moments moments = mf_onnx_normalize(s, x, axes, epsilon_of(s), true);
    double momentum = mf_float_of(s->op, "momentum", 0.9);
    mf_out(s, scaled_and_shifted(s, moments.normalized));
    for (int i = 0; i < 2; i++) {
        mf_term mixed = plus(s, scaled(s, known[i], momentum),
                             scaled(s, i ? moments.variance : moments.mean, 1 - momentum));
        mf_out(s, mf_converted(s, flat(s, mixed), mf_arg(s, 3)->element));
    }
    return s->op->results.count > 3 ? mf_unsupported(s, "more than three results") : MF_OK;
}

static mf_status compute_instance(mf_step *s) {
    mf_term x = mf_arg(s, 0);
    mf_dims axes = mf_dims_others(x->shape.count, MF_DIMS(0, 1));
    return mf_out(
        s, scaled_and_shifted(s, mf_onnx_normalize(s, x, axes, epsilon_of(s), true).normalized));
}

static bool generate_channels(mf_gen *gen, const mf_op_kind *kind) {
    bool batch = kind->def->operands == 5;
    if (mf_onnx_gen_opset(gen) < (kind->def->variant ? 21 : 0))
        return false;
    mf_value *x = mf_onnx_pick(gen, kind, batch ? 2 : 3, 5);
    mf_dims channels = MF_DIMS(x->type->sizes[1]);
    mf_op *op = with_epsilon(gen, MF_GEN_OP(gen, kind, x));
    for (int i = 1; i < kind->def->operands; i++)
        mf_add_operand(op, i == 4 ? mf_onnx_weights_from(gen, x, channels, MF_BETWEEN(0.1, 4))
                                  : mf_onnx_weights(gen, x, channels));
    if (kind->def->variant) {
        int64_t groups = mf_gen_between(gen, 1, MF_MAX(channels.at[0], 1));
        while (channels.at[0] % groups)
            groups--;
        mf_set_int(op, "num_groups", groups);
    }
    return mf_onnx_emit(gen, op);
}

/* Before opset 21, the scale and the bias have one number for each group. */
static mf_status infer_group(mf_inference *in) {
    int64_t groups = mf_int_of(in->op, "num_groups"), channels = channels_of(mf_in_shape(in, 0));
    MF_REQUIRE(in,
               groups > 0 && mf_in(in, 0)->rank > 1 &&
                   (channels == MF_DYNAMIC || channels % groups == 0),
               "cannot share its channels among %lld groups", (long long)groups);
    if (mf_onnx_opset(in->op->module) >= 21)
        return infer_channels(in);
    MF_TRY(mf_onnx_require_shape(in, 1, MF_DIMS(groups)));
    MF_TRY(mf_onnx_require_shape(in, 2, MF_DIMS(groups)));
    return mf_onnx_infer_like_first(in);
}

static mf_status compute_group(mf_step *s) {
    mf_term x = mf_arg(s, 0);
    int64_t groups = mf_int_of(s->op, "num_groups");
    if (!x->count)
        return mf_out(s, x);
    mf_term y = reshaped(s, x, MF_DIMS(x->shape.at[0], groups, x->count / x->shape.at[0] / groups));
    y = mf_onnx_normalize(s, mf_converted(s, y, mf_onnx_stash(s->op)), MF_DIMS(2), epsilon_of(s),
                          true)
            .normalized;
    y = mf_converted(s, y, x->element);
    y = scaled_and_shifted(s, mf_onnx_opset(s->op->module) >= 21 ? reshaped(s, y, x->shape) : y);
    return mf_out(s, reshaped(s, y, x->shape));
}

static mf_status read_axes(mf_inference *in, mf_dims *axes) {
    *axes = mf_attr_of(in->op, "axes") ? mf_dims_of(in->op, "axes") : MF_DIMS(0, 2, 3);
    *axes = axes->count ? *axes : mf_dims_range(mf_in(in, 0)->rank);
    return mf_onnx_check_axes(in, axes, mf_in(in, 0)->rank);
}

static mf_status infer_standardized(mf_inference *in) {
    MF_TRY(read_axes(in, &(mf_dims){0}));
    return mf_onnx_infer_like_first(in);
}

static mf_status compute_standardized(mf_step *s) {
    mf_inference in = mf_recheck(s);
    mf_dims axes;
    MF_TRY(read_axes(&in, &axes));
    mf_term x = mf_onnx_widened(s, mf_arg(s, 0)), mean = mf_mean(s, x, axes);
    mf_term variance = mf_onnx_opset(s->op->module) < 29
                           ? mf_onnx_normalize(s, x, axes, 0, true).variance
                           : mf_variance(s, x, mean, axes);
    mf_term deviation =
        shifted(s, apply(s, &mf_kernel_sqrt, variance), mf_float_of(s->op, "epsilon", 1e-9));
    return mf_out(s, mf_converted(s, over(s, minus(s, x, mean), deviation), mf_arg(s, 0)->element));
}

static mf_status infer_unit(mf_inference *in) {
    MF_TRY(mf_onnx_read_axis(in, &(int){0}));
    MF_REQUIRE(in, mf_int_of(in->op, "p") == 1 || mf_int_of(in->op, "p") == 2,
               "needs a p of 1 or 2");
    return mf_onnx_infer_like_first(in);
}

static mf_term unit_length(mf_step *s, mf_term x, mf_term unused) {
    bool squares = mf_int_of(s->op, "p") == 2;
    mf_term norm =
        mf_reduced(s, &mf_kernel_add, squares ? times(s, x, x) : apply(s, &mf_kernel_abs, x),
                   MF_DIMS(mf_onnx_axis(s)));
    return mf_selected(s, stands(s, norm, MF_EQUAL, 0), number(s, x, 0),
                       over(s, x, squares ? apply(s, &mf_kernel_sqrt, norm) : norm));
}

static bool generate_unit(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_onnx_pick(gen, kind, 1, MF_MAX_RANK);
    mf_op *op = mf_onnx_with_int(MF_GEN_OP(gen, kind, x), "p", mf_gen_between(gen, 1, 2));
    return mf_onnx_emit(gen, mf_onnx_with_int(op, "axis", mf_onnx_any_axis(gen, x->type->rank)));
}

static mf_status infer_response(mf_inference *in) {
    MF_REQUIRE_RANK(in, 0, 2, MF_MAX_RANK);
    MF_REQUIRE(in, mf_int_of(in->op, "size") > 0, "needs a positive size");
    return mf_onnx_infer_like_first(in);
}

static mf_status compute_response(mf_step *s) {
    mf_term x = mf_arg(s, 0), squares = times(s, x, x);
    int64_t size = mf_int_of(s->op, "size"), channels = x->shape.at[1];
    mf_tensor *sums = mf_keep(s, mf_tensor_new(x->element, x->shape));
    MF_TRY(mf_spend(s->frame, s->op, mf_size_multiply(x->count, MF_MIN(size, channels))));
    for (mf_dims at = mf_dims_filled(x->shape.count, 0); x->count && at.at[1] < channels;
         at.at[1]++) {
        int64_t first = MF_MAX(at.at[1] - (size - 1) / 2, 0),
                end = MF_MIN(at.at[1] + size / 2 + 1, channels);
        mf_update_slice(sums,
                        mf_reduced(s, &mf_kernel_add,
                                   mf_onnx_part(s, squares, 1, first, end - first), MF_DIMS(1)),
                        at);
    }
    mf_term base = shifted(s,
                           scaled(s, mf_onnx_near_default(s, sums, "alpha"),
                                  mf_float_of(s->op, "alpha", 1e-4) / (double)size),
                           mf_float_of(s->op, "bias", 1));
    return mf_out(s, over(s, x,
                          mf_applied(s, &mf_kernel_power, base,
                                     number(s, x, mf_float_of(s->op, "beta", 0.75)))));
}

#define EPSILON MF_ONNX_FLOAT("epsilon")
#define STASH MF_ONNX_INT("stash_type", 1)
#define STATISTIC "stash_type|=f32"

const mf_op_def mf_onnx_normalization_ops[] = {
    /* ONNX Runtime fuses to this one in every opset. */
    {MF_ONNX_OP("LayerNormalization", 2, MF_MANY, MF_VARIADIC, "T T T > T " STATISTIC " " STATISTIC,
                infer_layer, compute_layer, MF_FLOATS, .variant = CENTRED),
     .attrs = MF_ATTRS(MF_ONNX_INT("axis", -1), EPSILON, STASH),
     MF_ONNX_MADE_BY(generate_layer, 4)},
    {MF_ONNX_OP("RMSNormalization", 2, 1, 0, "T V > V", infer_layer, compute_layer, MF_FLOATS),
     .attrs = MF_ATTRS(MF_ONNX_INT("axis", -1), EPSILON, STASH), MF_ONNX_SINCE(23),
     MF_ONNX_MADE_BY(generate_layer, 3)},
    {MF_ONNX_OP("BatchNormalization", 5, MF_MANY, 0, "T U U V V > T V V V V", infer_channels,
                compute_batch, MF_FLOATS),
     .attrs = MF_ATTRS(EPSILON, MF_ONNX_FLOAT("momentum"), MF_ONNX_INT("spatial", 1),
                       MF_ONNX_INT("training_mode", 0)),
     MF_ONNX_MADE_BY(generate_channels, 4)},
    {MF_ONNX_OP("InstanceNormalization", 3, 1, 0, "T T T > T", infer_channels, compute_instance,
                MF_FLOATS),
     .attrs = MF_ATTRS(EPSILON), MF_ONNX_MADE_BY(generate_channels, 2)},
    {MF_ONNX_OP("GroupNormalization", 3, 1, 0, "T T T > T", infer_group, compute_group, MF_FLOATS,
                .variant = true),
     .attrs = MF_ATTRS({"num_groups", MF_AS_INT}, EPSILON, STASH), MF_ONNX_SINCE(18),
     MF_ONNX_MADE_BY(generate_channels, 2)},
    {MF_ONNX_OP("MeanVarianceNormalization", 1, 1, 0, "T > T", infer_standardized,
                compute_standardized, MF_FLOATS),
     .attrs = MF_ATTRS(MF_ONNX_INTS("axes"), EPSILON)},
    {MF_ONNX_OP("LpNormalization", 1, 1, 0, "T > T", infer_unit, mf_compute_formula, MF_FLOATS,
                .formula = unit_length),
     .attrs = MF_ATTRS(MF_ONNX_INT("axis", -1), MF_ONNX_INT("p", 2)),
     MF_ONNX_MADE_BY(generate_unit, 1)},
    {MF_ONNX_OP("LRN", 1, 1, 0, "T > T", infer_response, compute_response, MF_FLOATS),
     .attrs = MF_ATTRS({"size", MF_AS_INT}, MF_ONNX_FLOAT("alpha"), MF_ONNX_FLOAT("beta"),
                       MF_ONNX_FLOAT("bias"))},
    {0},
};
