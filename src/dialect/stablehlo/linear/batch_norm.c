/* The three batch norms, evaluated as the specification decomposes them. */
#include "compute/compare.h"
#include "compute/reduction.h"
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

/* The functions below return tensors that the arena holds. */
typedef struct {
    mf_arena arena;
    const mf_numerics *numerics;
    mf_dims shape;
    int64_t feature;
    const mf_tensor *epsilon, *count; /* scalars; the count is of each feature's elements */
} norm;

static const mf_tensor *apply(norm *n, const mf_kernel *kernel, const mf_tensor *a,
                              const mf_tensor *b) {
    return mf_release_with(&n->arena, mf_elementwise(n->numerics, kernel, a, b));
}

static const mf_tensor *add(norm *n, const mf_tensor *a, const mf_tensor *b) {
    return apply(n, &mf_kernel_add, a, b);
}

static const mf_tensor *subtract(norm *n, const mf_tensor *a, const mf_tensor *b) {
    return apply(n, &mf_kernel_subtract, a, b);
}

static const mf_tensor *multiply(norm *n, const mf_tensor *a, const mf_tensor *b) {
    return apply(n, &mf_kernel_multiply, a, b);
}

static const mf_tensor *divide(norm *n, const mf_tensor *a, const mf_tensor *b) {
    return apply(n, &mf_kernel_divide, a, b);
}

static const mf_tensor *spread(norm *n, const mf_tensor *vector) {
    return mf_release_with(&n->arena, mf_broadcast(vector, MF_DIMS(n->feature), n->shape));
}

static const mf_tensor *sum(norm *n, const mf_tensor *values) {
    mf_tensor *sums = mf_tensor_new(values->element, MF_DIMS(n->shape.at[n->feature]));
    mf_release_with(&n->arena, sums);
    if (values->count == 0)
        return sums;
    mf_dims others = mf_dims_others(n->shape.count, MF_DIMS(n->feature)),
            strides = mf_strides(n->shape);
    int64_t *offsets =
        mf_offsets(mf_dims_select(n->shape, others), mf_dims_select(strides, others));
    mf_site site = mf_any_order_site(n->numerics, &mf_kernel_add, values->element);
    for (int64_t i = 0; i < sums->count; i++) {
        mf_cell total = mf_given_cell(values->element, (mf_scalar){0});
        mf_accumulate(&site, values,
                      (mf_group){i * strides.at[n->feature], offsets, values->count / sums->count},
                      &total);
        mf_write_cell(sums, i, &total);
    }
    free(offsets);
    return sums;
}

static const mf_tensor *mean_of(norm *n, const mf_tensor *values) {
    return divide(n, sum(n, values), n->count);
}

/* Widens a value to permit another formula for it, if the compiler may regroup. */
static const mf_tensor *or_else(norm *n, const mf_tensor *value, const mf_tensor *other) {
    if (!mf_is_relaxed(n->numerics->latitude))
        return value;
    return mf_release_with(&n->arena, mf_widen(n->numerics, mf_retain(value), other));
}

/* Compilers multiply by an approximate reciprocal root in place of dividing by the root. */
static const mf_tensor *over_deviation(norm *n, const mf_tensor *values,
                                       const mf_tensor *variance) {
    const mf_tensor *padded = add(n, variance, n->epsilon);
    return or_else(n, divide(n, values, spread(n, apply(n, &mf_kernel_sqrt, padded, NULL))),
                   multiply(n, values, spread(n, apply(n, &mf_kernel_rsqrt, padded, NULL))));
}

static const mf_tensor *normalise(norm *n, mf_tensor *const *x, const mf_tensor *mean,
                                  const mf_tensor *variance) {
    const mf_tensor *normal = over_deviation(n, subtract(n, x[0], spread(n, mean)), variance);
    return add(n, multiply(n, spread(n, x[1]), normal), spread(n, x[2]));
}

typedef struct {
    void (*compute)(norm *n, mf_tensor *const *operands, const mf_tensor **results);
} formula;

static void inference(norm *n, mf_tensor *const *x, const mf_tensor **results) {
    results[0] = normalise(n, x, x[3], x[4]);
}

static void training(norm *n, mf_tensor *const *x, const mf_tensor **results) {
    const mf_tensor *mean = mean_of(n, x[0]), *centred = subtract(n, x[0], spread(n, mean));
    const mf_tensor *variance = mean_of(n, multiply(n, centred, centred));
    if (mf_may(n->numerics->latitude, MF_ONE_PASS_VARIANCE))
        variance = or_else(
            n, variance, subtract(n, mean_of(n, multiply(n, x[0], x[0])), multiply(n, mean, mean)));
    results[0] = normalise(n, x, mean, variance);
    results[1] = mean;
    results[2] = variance;
}

static void gradient(norm *n, mf_tensor *const *x, const mf_tensor **results) {
    const mf_tensor *variance = x[3], *given = x[4], *centred = subtract(n, x[0], spread(n, x[2]));
    const mf_tensor *total = sum(n, given), *moment = sum(n, multiply(n, given, centred));
    const mf_tensor *along =
        divide(n, multiply(n, spread(n, moment), centred), spread(n, add(n, variance, n->epsilon)));
    const mf_tensor *residual =
        subtract(n, subtract(n, multiply(n, given, n->count), spread(n, total)), along);
    results[0] =
        multiply(n, divide(n, over_deviation(n, spread(n, x[1]), variance), n->count), residual);
    results[1] = sum(n, multiply(n, given, over_deviation(n, centred, variance)));
    results[2] = total;
}

static const mf_tensor *scalar(norm *n, mf_element element, double value) {
    return mf_release_with(
        &n->arena, mf_tensor_filled(element, MF_SCALAR_SHAPE, mf_scalar_of(element, value)));
}

static mf_status eval_batch_norm(mf_frame *frame, const mf_op *op) {
    enum { MOST_TEMPORARIES = 32 };
    const mf_tensor *input = mf_operand(frame, op, 0), *computed[3];
    mf_element element = input->element;
    MF_TRY(mf_spend(frame, op, mf_size_multiply(input->count, MOST_TEMPORARIES)));
    norm n = {.numerics = &frame->numerics,
              .shape = input->shape,
              .feature = mf_int_of(op, "feature_index")};
    int64_t per_feature = input->count / MF_MAX(n.shape.at[n.feature], 1);
    n.epsilon = scalar(&n, element, mf_attr_scalar(mf_attr_of(op, "epsilon")).f);
    n.count = scalar(&n, element, (double)per_feature);
    mf_tensors operands = {0}, results = {0};
    mf_take_operands(frame, op, 0, op->operands.count, &operands);
    ((const formula *)op->def->data)->compute(&n, operands.items, computed);
    MF_EACH (i, op->results)
        mf_push(&results, mf_retain(computed[i]));
    mf_tensors_free(&operands);
    mf_arena_free(&n.arena);
    return mf_yield_all(frame, op, &results);
}

static bool generate_batch_norm(mf_gen *gen, const mf_op_kind *kind) {
    static const double epsilons[] = {0x1p-10, 1e-3, 1e-5, 0, 1};
    bool grad = ((const formula *)kind->def->data)->compute == gradient;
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

#define BATCH_NORM(name, operand_count, result_count, inferrer, compute)                           \
    {                                                                                              \
        name, .operands = (operand_count), .results = (result_count),                              \
              .takes = MF_FLOATS | MF_QUANTIZED, .attrs = attrs, .infer = (inferrer),              \
              .eval = eval_batch_norm, .generate = generate_batch_norm, .weight = 1,               \
              .data = &(const formula) {                                                           \
            compute                                                                                \
        }                                                                                          \
    }

const mf_op_def mf_hlo_batch_norm_ops[] = {
    BATCH_NORM("batch_norm_inference", 5, 1, infer_inference, inference),
    BATCH_NORM("batch_norm_training", 3, 3, infer_with_statistics, training),
    BATCH_NORM("batch_norm_grad", 5, 3, infer_with_statistics, gradient),
    {0},
};
