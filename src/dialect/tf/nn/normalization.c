/* Softmax and its losses, biases, and batch normalisation. */
#include "compute/normalization.h"
#include "dialect/tf/generate.h"

static mf_term softmax(mf_step *s, mf_term logits, mf_term unused) {
    return mf_softmax(s, logits, logits->shape.count - 1);
}

static mf_term log_softmax(mf_step *s, mf_term logits, mf_term unused) {
    return mf_log_softmax(s, logits, logits->shape.count - 1);
}

static bool generate_softmax(mf_gen *gen, const mf_op_kind *kind) {
    return MF_TF_EMIT(gen, kind, mf_tf_pick(gen, kind, 1, 4));
}

enum { DENSE_LABELS, SPARSE_LABELS };

static mf_status infer_cross_entropy(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0), labels = mf_in_shape(in, 1);
    if (in->op->def->variant == DENSE_LABELS)
        MF_TRY(mf_broadcast_shapes(in, shape, labels, &shape));
    else
        MF_REQUIRE(in, mf_shapes_compatible(labels, mf_dims_part(shape, 0, shape.count > 0)),
                   "needs one label for each row of logits");
    MF_REQUIRE(in, shape.count == 2, "needs a matrix of logits");
    MF_TRY(mf_give_port(in, MF_DIMS(shape.at[0])));
    return mf_give_port(in, shape);
}

static mf_status read_labels(mf_step *s, mf_term logits, mf_term *labels) {
    *labels = mf_arg(s, 1);
    if (s->op->def->variant == DENSE_LABELS)
        return MF_OK;
    MF_TRY(mf_require_exact_ints(s, 1));
    mf_tensor *hot = mf_keep(s, mf_tensor_new(logits->element, logits->shape));
    for (int64_t row = 0, classes = logits->shape.at[1]; row < (*labels)->count; row++) {
        int64_t label = mf_get_index(*labels, row);
        MF_CHECK(s, label >= 0 && label < classes, "has a label that is no class");
        mf_set(hot, row * classes + label, (mf_scalar){.f = 1});
    }
    *labels = hot;
    return MF_OK;
}

static mf_status compute_cross_entropy(mf_step *s) {
    mf_term logits = mf_spread(s, mf_arg(s, 0), mf_out_shape(s, 1)), labels;
    MF_CHECK(s, logits->shape.at[1] > 0, "needs at least one class");
    MF_TRY(read_labels(s, logits, &labels));
    mf_term terms = times(s, labels, apply(s, &mf_kernel_negate, log_softmax(s, logits, NULL)));
    mf_term loss = mf_reduced(s, &mf_kernel_add, mf_open_nan(s, terms), MF_DIMS(1));
    mf_out(s, reshaped(s, loss, mf_out_shape(s, 0)));
    return mf_out(s, minus(s, mf_softmax(s, logits, 1), labels));
}

static bool generate_cross_entropy(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *logits = mf_tf_pick(gen, kind, 2, 2);
    mf_dims shape = mf_value_shape(logits);
    mf_value *labels = kind->def->variant == DENSE_LABELS
                           ? mf_tf_fresh(gen, logits, shape, MF_BETWEEN(0, 1))
                           : mf_tf_indices(gen, MF_DIMS(shape.at[0]), shape.at[1] - 1);
    return MF_TF_EMIT(gen, kind, logits, labels);
}

static mf_term l2_loss(mf_step *s, mf_term x, mf_term unused) {
    mf_term total = mf_reduced(s, &mf_kernel_add, times(s, x, x), mf_dims_range(x->shape.count));
    return scaled(s, reshaped(s, total, MF_SCALAR_SHAPE), 0.5);
}

static mf_status infer_channels(mf_inference *in, int least_rank, mf_dims *channels) {
    MF_REQUIRE_RANK(in, 0, least_rank, MF_MAX_RANK);
    mf_dims shape = mf_in_shape(in, 0);
    *channels = MF_DIMS(shape.at[mf_tf_channel_axis(in->op, shape.count)]);
    return MF_OK;
}

static mf_status require_channels(mf_inference *in, int first, int end, mf_dims channels) {
    for (int i = first; i < end; i++)
        MF_REQUIRE(in, mf_shapes_compatible(mf_in_shape(in, i), channels),
                   "operand %d must have one element for each channel", i);
    return MF_OK;
}

/* An operand that has one element for each channel of operand 0, in that one's rank. */
static mf_term by_channel(mf_step *s, int operand) {
    int rank = mf_arg(s, 0)->shape.count;
    return mf_along(s, mf_arg(s, operand), mf_tf_channel_axis(s->op, rank), rank);
}

static mf_dims all_but_channels(const mf_step *s) {
    int rank = mf_arg(s, 0)->shape.count;
    return mf_dims_others(rank, MF_DIMS(mf_tf_channel_axis(s->op, rank)));
}

static mf_status infer_bias(mf_inference *in) {
    mf_dims channels;
    MF_TRY(infer_channels(in, 1, &channels));
    MF_TRY(require_channels(in, 1, 2, channels));
    return mf_tf_infer_like_first(in);
}

static mf_term biased(mf_step *s, mf_term x, mf_term bias) {
    return plus(s, x, by_channel(s, 1));
}

static mf_status infer_bias_gradient(mf_inference *in) {
    mf_dims channels;
    MF_TRY(infer_channels(in, 2, &channels));
    return mf_give_port(in, channels);
}

static mf_term bias_gradient(mf_step *s, mf_term gradient, mf_term unused) {
    return flat(s, mf_reduced(s, &mf_kernel_add, gradient, all_but_channels(s)));
}

static mf_op *begin_by_channel(mf_gen *gen, const mf_op_kind *kind, mf_value *x,
                               mf_dims *channels) {
    mf_op *op = MF_GEN_OP(gen, kind, x);
    if (x->type->rank == 4 && MF_GEN_CHANCE(gen, "tf.nchw", 25))
        mf_set_int(op, "data_format", MF_TF_NCHW);
    *channels = MF_DIMS(x->type->sizes[mf_tf_channel_axis(op, x->type->rank)]);
    return op;
}

static bool generate_bias(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, 2, 4);
    mf_dims channels;
    mf_op *op = begin_by_channel(gen, kind, x, &channels);
    if (kind->def->operands == 2)
        mf_add_operand(op, mf_tf_shaped(gen, x, channels));
    return mf_tf_emit(gen, op);
}

static bool uses_running_statistics(const mf_op *op) {
    return !mf_int_of(op, "is_training") || mf_float_of(op, "exponential_avg_factor", 1) != 1;
}

/* Only the first three results have a documented shape. The others are as declared. */
static mf_status infer_batch_norm(mf_inference *in) {
    mf_dims channels;
    MF_TRY(infer_channels(in, 4, &channels));
    MF_TRY(require_channels(in, 1, uses_running_statistics(in->op) ? 5 : 3, channels));
    MF_TRY(mf_tf_infer_like_first(in));
    MF_TRY(mf_give_port(in, channels));
    MF_TRY(mf_give_port(in, channels));
    for (int i = 3; i < in->op->results.count; i++)
        mf_give(in, mf_declared(in, i));
    return MF_OK;
}

static mf_term running(mf_step *s, int operand, mf_term current) {
    double factor = mf_float_of(s->op, "exponential_avg_factor", 1);
    if (factor == 1)
        return flat(s, current);
    mf_term weight = number(s, current, factor);
    return plus(s, times(s, mf_arg(s, operand), minus(s, number(s, current, 1), weight)),
                times(s, flat(s, current), weight));
}

/* What an op keeps for its gradient is its own affair: any values, in the declared shape. */
static mf_status give_reserves(mf_step *s, mf_term like) {
    while (s->results.count < s->op->results.count) {
        const mf_type *type = mf_result_type(s->op, s->results.count);
        MF_EACH_USE (use, mf_result(s->op, s->results.count))
            if (!mf_is_static(type) && mf_has_trait(use->user, MF_TERMINATOR) &&
                mf_has_trait(mf_parent(use->user), MF_FUNCTION))
                return mf_fail_at(s->frame->error, MF_UNDECIDED, s->op,
                                  "gives away a reserve space, whose shape is its own affair");
        mf_term space = mf_is_static(type) ? NULL : flat(s, like);
        if (!space) {
            MF_TRY(mf_afford(s->frame, s->op, type->element, mf_shape_of(type)));
            space = zeros(s, type->element, mf_shape_of(type));
        }
        mf_out(s, mf_opened(s, space, "it is only meant for the op's own gradient"));
    }
    return MF_OK;
}

static mf_status compute_batch_norm(mf_step *s) {
    MF_TRY(mf_infer_from_values(s->frame, s->op));
    mf_term input = mf_arg(s, 0), scale = by_channel(s, 1);
    MF_TRY(mf_afford(s->frame, s->op, scale->element, input->shape));
    if (scale->element.kind != MF_KIND_FLOAT || !input->count)
        return mf_unsupported(s, "these operands");
    bool training = mf_int_of(s->op, "is_training");
    mf_dims axes = all_but_channels(s);
    mf_term x = mf_converted(s, input, scale->element);
    mf_term mean = training ? mf_mean(s, x, axes) : by_channel(s, 3);
    mf_term variance = training ? mf_variance(s, x, mean, axes) : by_channel(s, 4);
    mf_term padded = shifted(s, variance, mf_float_of(s->op, "epsilon", 1e-4));
    mf_term y = times(s, minus(s, x, mean), times(s, apply(s, &mf_kernel_rsqrt, padded), scale));
    mf_out(s, mf_converted(s, plus(s, y, by_channel(s, 2)), input->element));
    double terms = (double)x->count / (double)scale->count;
    mf_term unbiased = scaled(s, variance, terms / fmax(terms - 1, 1));
    mf_out(s, training ? running(s, 3, mean) : mf_arg(s, 3));
    mf_out(s, training ? running(s, 4, unbiased) : mf_arg(s, 4));
    return give_reserves(s, mean);
}

/* Only its documented results join the pool: the others would never be sharp. */
static bool generate_batch_norm(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, 4, 4);
    mf_dims channels;
    mf_op *op = begin_by_channel(gen, kind, x, &channels);
    const mf_type *statistic = mf_tensor_type(gen->arena, MF_F32, channels);
    for (int i = 0; i < 3; i++)
        mf_add_operand(op, mf_gen_typed(gen, statistic));
    mf_add_operand(op, mf_gen_fresh(gen, statistic, MF_BETWEEN(0.5, 4)));
    mf_set_int(op, "is_training", MF_GEN_CHANCE(gen, "tf.training", 30));
    mf_set_float(op, "epsilon", MF_GEN_CHANCE(gen, "tf.small_epsilon", 50) ? 1e-3 : 0.25);
    for (int i = 0; i < kind->def->results; i++)
        mf_add_result(op, !i      ? x->type
                          : i < 5 ? statistic
                                  : mf_unranked_type(gen->arena, statistic));
    return mf_gen_emit_first(gen, op, mf_int_of(op, "is_training") ? 3 : 1);
}

#define FORMULA(name, operands, signature, infer, classes, formula_)                               \
    MF_TF_OP(name, operands, 1, signature, infer, mf_compute_formula, classes,                     \
             .formula = (formula_))
#define BATCH_NORM(name, results, signature)                                                       \
    {                                                                                              \
        MF_TF_OP(name, 5, results, signature, infer_batch_norm, compute_batch_norm, MF_FLOATS),    \
            .traits = MF_OWN_SHAPES,                                                               \
            .attrs = MF_ATTRS(MF_TF_DATA_FORMAT, {"epsilon", MF_AS_FLOAT, MF_OPTIONAL},            \
                              {"exponential_avg_factor", MF_AS_FLOAT, MF_OPTIONAL},                \
                              MF_TF_FLAG("is_training", true)),                                    \
            MF_TF_MADE_BY(generate_batch_norm, 2)                                                  \
    }

const mf_op_def mf_tf_normalization_ops[] = {
    {FORMULA("Softmax", 1, "T > softmax:T", mf_tf_infer_lines, MF_FLOATS, softmax),
     MF_TF_MADE_BY(generate_softmax, 4)},
    {FORMULA("LogSoftmax", 1, "T > logsoftmax:T", mf_tf_infer_lines, MF_FLOATS, log_softmax),
     MF_TF_MADE_BY(generate_softmax, 2)},
    {MF_TF_OP("SoftmaxCrossEntropyWithLogits", 2, 2, "T T > loss:T backprop:T", infer_cross_entropy,
              compute_cross_entropy, MF_FLOATS, .variant = DENSE_LABELS),
     MF_TF_MADE_BY(generate_cross_entropy, 2)},
    {MF_TF_OP("SparseSoftmaxCrossEntropyWithLogits", 2, 2, "T Tlabels > loss:T backprop:T",
              infer_cross_entropy, compute_cross_entropy, MF_FLOATS, .variant = SPARSE_LABELS),
     .traits = MF_MAY_BE_UNDEFINED, MF_TF_MADE_BY(generate_cross_entropy, 2)},
    {FORMULA("L2Loss", 1, "T > output:T", mf_tf_infer_scalar, MF_FLOATS, l2_loss),
     MF_TF_MADE_BY(mf_tf_generate_unary, 1)},
    {FORMULA("BiasAdd", 2, "T T > output:T", infer_bias, MF_NUMBERS, biased),
     .attrs = MF_ATTRS(MF_TF_DATA_FORMAT), MF_TF_MADE_BY(generate_bias, 6)},
    {FORMULA("BiasAddGrad", 1, "T > output:T", infer_bias_gradient, MF_NUMBERS, bias_gradient),
     .attrs = MF_ATTRS(MF_TF_DATA_FORMAT), MF_TF_MADE_BY(generate_bias, 1)},
    BATCH_NORM("FusedBatchNorm", 5,
               "T T T T T > y:T batch_mean:T batch_variance:T reserve_space_1:T reserve_space_2:T"),
    BATCH_NORM("FusedBatchNormV3", 6,
               "T U U U U > y:T batch_mean:U batch_variance:U reserve_space_1:U reserve_space_2:U "
               "reserve_space_3:U"),
    {0},
};
