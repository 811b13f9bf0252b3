/* The three batch norms, evaluated as the specification decomposes them. */
#include "compute/normalization.h"
#include "dialect/stablehlo/stablehlo.h"

/* Checks that the operands from 1 up to `end` have one element for each feature, and gives the type
 * of such a vector. */
static mf_status check_features(mf_inference *in, int end, const mf_type **vector) {
    const mf_type *operand = mf_in(in, 0);
    int64_t feature = mf_int_of(in->op, "feature_index");
    MF_REQUIRE(in, feature >= 0 && feature < operand->rank,
               "feature_index must be a dimension below the rank %d, but is %lld", operand->rank,
               (long long)feature);
    mf_element epsilon = mf_attr_of(in->op, "epsilon")->element;
    MF_REQUIRE(in, mf_same_element(epsilon, MF_F32), "epsilon must be an f32");
    mf_dims shape;
    MF_TRY(mf_common_shape(in, 1, end - 1, &shape));
    MF_REQUIRE(in, mf_shapes_compatible(shape, MF_DIMS(operand->sizes[feature])),
               "needs vectors with one element for each feature of %s, but has %s",
               mf_type_text(operand).text, mf_type_text(mf_in(in, 1)).text);
    for (int i = 1; i < in->operands.count; i++)
        MF_TRY(mf_require_same_element(in, 0, i));
    *vector = mf_with_shape(in->arena, operand, MF_DIMS(operand->sizes[feature]));
    return mf_give(in, operand);
}

static mf_status infer_inference(mf_inference *in) {
    const mf_type *vector;
    return check_features(in, in->operands.count, &vector);
}

/* Both training and grad have two more results, with one element for each feature. */
static mf_status infer_with_statistics(mf_inference *in) {
    enum { GRADIENT = 4 };
    const mf_type *vector = NULL;
    MF_TRY(check_features(in, MF_MIN(in->operands.count, GRADIENT), &vector));
    if (in->operands.count > GRADIENT)
        MF_REQUIRE(in, mf_shapes_compatible(mf_in_shape(in, 0), mf_in_shape(in, GRADIENT)),
                   "the gradient must have the operand's shape, but is %s",
                   mf_type_text(mf_in(in, GRADIENT)).text);
    mf_give(in, vector);
    return mf_give(in, vector);
}

/* An operand with one element for each feature, shaped to broadcast. */
static mf_term by_feature(mf_step *s, int operand) {
    return mf_along(s, mf_arg(s, operand), (int)mf_int_of(s->op, "feature_index"),
                    mf_arg(s, 0)->shape.count);
}

static mf_dims all_but_features(const mf_step *s) {
    return mf_dims_others(mf_arg(s, 0)->shape.count, MF_DIMS(mf_int_of(s->op, "feature_index")));
}

static double epsilon_of(const mf_step *s) {
    return mf_attr_scalar(mf_attr_of(s->op, "epsilon")).f;
}

static mf_status give_normalised(mf_step *s, mf_term mean, mf_term variance) {
    mf_term normal = mf_over_deviation(s, minus(s, mf_arg(s, 0), mean), variance, epsilon_of(s));
    return mf_out(s, plus(s, times(s, by_feature(s, 1), normal), by_feature(s, 2)));
}

static mf_status inference(mf_step *s) {
    return give_normalised(s, by_feature(s, 3), by_feature(s, 4));
}

static mf_status training(mf_step *s) {
    mf_dims axes = all_but_features(s);
    mf_term x = mf_arg(s, 0), mean = mf_mean(s, x, axes), variance = mf_variance(s, x, mean, axes);
    if (mf_may(s->numerics->latitude, MF_ONE_PASS_VARIANCE))
        variance = mf_either(s, variance,
                             minus(s, mf_mean(s, times(s, x, x), axes), times(s, mean, mean)));
    give_normalised(s, mean, variance);
    mf_out(s, flat(s, mean));
    return mf_out(s, flat(s, variance));
}

static mf_status gradient(mf_step *s) {
    mf_dims axes = all_but_features(s);
    double epsilon = epsilon_of(s);
    mf_term given = mf_arg(s, 4), variance = by_feature(s, 3),
            centred = minus(s, mf_arg(s, 0), by_feature(s, 2));
    mf_term count = number(s, given, (double)mf_dims_product(mf_dims_select(given->shape, axes)));
    mf_term total = mf_reduced(s, &mf_kernel_add, given, axes),
            moment = mf_reduced(s, &mf_kernel_add, times(s, given, centred), axes);
    mf_term along = over(s, times(s, moment, centred), shifted(s, variance, epsilon));
    mf_term residual = minus(s, minus(s, times(s, given, count), total), along);
    mf_term scale = mf_over_deviation(s, by_feature(s, 1), variance, epsilon),
            normal = mf_over_deviation(s, centred, variance, epsilon);
    mf_out(s, times(s, over(s, scale, count), residual));
    mf_out(s, flat(s, mf_reduced(s, &mf_kernel_add, times(s, given, normal), axes)));
    return mf_out(s, flat(s, total));
}

static mf_status eval_batch_norm(mf_frame *frame, const mf_op *op) {
    enum { MOST_TEMPORARIES = 32 };
    MF_TRY(
        mf_spend(frame, op, mf_size_multiply(mf_operand(frame, op, 0)->count, MOST_TEMPORARIES)));
    return mf_eval_composite(frame, op);
}

static bool generate_batch_norm(mf_gen *gen, const mf_op_kind *kind) {
    static const double epsilons[] = {0x1p-10, 1e-3, 1e-5, 0, 1};
    bool grad = kind->def->compute == gradient;
    int variance = grad ? 3 : 4;
    mf_value *operands[5] = {mf_gen_pick(gen, MF_FLOATS, 1, 4)};
    const mf_type *type = operands[0]->type;
    int feature = mf_choose(gen->choices, type->rank);
    const mf_type *vector = mf_with_shape(gen->arena, type, MF_DIMS(type->sizes[feature]));
    for (int i = 1; i < kind->def->operands; i++)
        operands[i] = i == variance ? mf_gen_fresh(gen, vector, MF_BETWEEN(0.5, 4))
                                    : mf_gen_typed(gen, i > variance ? type : vector);
    mf_op *op = mf_gen_op_of(gen, kind, operands, kind->def->operands);
    mf_set_int(op, "feature_index", feature);
    mf_scalar epsilon = mf_scalar_of(MF_F32, MF_CHOOSE_FROM(gen->choices, epsilons));
    mf_set_attr(op, "epsilon", mf_number_attr(gen->arena, MF_F32, epsilon));
    return mf_gen_emit(gen, op);
}

static const mf_attr_spec attrs[] = {{"epsilon", MF_AS_FLOAT}, {"feature_index", MF_AS_INT}, {0}};

#define BATCH_NORM(name, operand_count, result_count, inferrer, compute_)                          \
    {                                                                                              \
        name, .operands = (operand_count), .results = (result_count),                              \
              .takes = MF_FLOATS | MF_QUANTIZED, .attrs = attrs, .infer = (inferrer),              \
              .eval = eval_batch_norm, .generate = generate_batch_norm, .weight = 1,               \
              .compute = (compute_)                                                                \
    }

const mf_op_def mf_hlo_batch_norm_ops[] = {
    BATCH_NORM("batch_norm_inference", 5, 1, infer_inference, inference),
    BATCH_NORM("batch_norm_training", 3, 3, infer_with_statistics, training),
    BATCH_NORM("batch_norm_grad", 5, 3, infer_with_statistics, gradient),
    {0},
};
