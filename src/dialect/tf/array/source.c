/* Ops that make a tensor from little or nothing, and ops that pass one on. */
#include "dialect/tf/generate.h"
#include "dialect/tf/shape_attr.h"

static mf_status infer_constant(mf_inference *in) {
    const mf_attr *value = mf_attr_of(in->op, "value");
    return value->kind == MF_ATTR_DENSE ? mf_give(in, value->type) : mf_infer_declared(in);
}

static mf_status compute_constant(mf_step *s) {
    const mf_attr *value = mf_attr_of(s->op, "value");
    if (value->kind != MF_ATTR_DENSE)
        return mf_unsupported(s, "a value that misfold cannot read");
    return mf_out_new(s, mf_attr_tensor(value));
}

static mf_status infer_identity(mf_inference *in) {
    MF_EACH (i, in->operands)
        mf_give(in, mf_is_handle(mf_in(in, i)) && i < in->op->results.count ? mf_declared(in, i)
                                                                            : mf_in(in, i));
    return MF_OK;
}

static mf_status compute_identity(mf_step *s) {
    mf_take_operands(s->frame, s->op, 0, s->op->operands.count, &s->results);
    return MF_OK;
}

static bool generate_identities(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *first = mf_tf_pick(gen, kind, 0, MF_MAX_RANK);
    mf_op *op = MF_GEN_OP(gen, kind, first, mf_tf_pick(gen, kind, 0, MF_MAX_RANK));
    return mf_tf_emit_as(gen, op, 2, MF_I32);
}

static mf_status infer_ensured(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0), wanted;
    if (!mf_tf_read_shape(mf_attr_of(in->op, "shape"), &wanted) ||
        !mf_shapes_compatible(shape, wanted))
        return wanted.count < 0 ? mf_tf_infer_like_first(in) : mf_infer_declared(in);
    MF_EACH (d, shape)
        shape.at[d] = MF_MAX(shape.at[d], wanted.at[d]);
    return mf_give_port(in, shape);
}

static mf_status compute_ensured(mf_step *s) {
    mf_dims wanted;
    MF_CHECK(s,
             !mf_tf_read_shape(mf_attr_of(s->op, "shape"), &wanted) ||
                 mf_shapes_compatible(mf_arg(s, 0)->shape, wanted),
             "is given %s", mf_value_type_text(mf_arg(s, 0)).text);
    return compute_identity(s);
}

static bool generate_with_shape(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, 0, MF_MAX_RANK);
    mf_op *op = MF_GEN_OP(gen, kind, x);
    mf_set_attr(op, "shape", mf_tf_shape_attr(gen->arena, x->type));
    return mf_tf_emit(gen, op);
}

static mf_status require_truth(mf_step *s, mf_term flags, const char *failure) {
    mf_term all = mf_reduced(s, &mf_kernel_and, flags, mf_dims_range(flags->shape.count));
    mf_scalar holds;
    MF_TRY(mf_decide(s->frame, s->op, all, "a condition", &holds));
    MF_CHECK(s, holds.u, "%s", failure);
    return MF_OK;
}

static mf_status compute_checked(mf_step *s) {
    MF_TRY(require_truth(s, apply(s, &mf_kernel_is_finite, mf_arg(s, 0)),
                         "finds a NaN or an infinity"));
    return compute_identity(s);
}

static bool generate_checked(mf_gen *gen, const mf_op_kind *kind) {
    mf_op *op = MF_GEN_OP(gen, kind, mf_tf_pick(gen, kind, 0, MF_MAX_RANK));
    mf_set_text(op, "message", "check");
    return mf_tf_emit(gen, op);
}

static mf_status compute_assertion(mf_step *s) {
    return require_truth(s, mf_arg(s, 0), "fails");
}

static bool generate_assertion(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_gen_pick(gen, MF_REALS, 0, MF_MAX_RANK);
    mf_value *holds =
        mf_gen_fresh(gen, mf_tensor_type(gen->arena, MF_I1, MF_SCALAR_SHAPE), MF_WHOLE(1, 1));
    return mf_gen_emit_first(gen, MF_GEN_OP(gen, kind, holds, x), 0);
}

static mf_status compute_nothing(mf_step *s) {
    return MF_OK;
}

static bool generate_nothing(mf_gen *gen, const mf_op_kind *kind) {
    return mf_gen_emit_first(gen, mf_gen_op_of(gen, kind, NULL, 0), 0);
}

static mf_status compute_placeholder(mf_step *s) {
    return mf_fail_at(s->frame->error, MF_UNSUPPORTED, s->op, "has no value: it must be fed");
}

static mf_status infer_fill(mf_inference *in) {
    MF_REQUIRE(in, mf_shapes_compatible(mf_in_shape(in, 1), mf_dims_filled(mf_in(in, 1)->rank, 1)),
               "needs one value to fill with");
    return mf_tf_infer_sized(in);
}

static mf_status compute_fill(mf_step *s) {
    return mf_out(s, mf_spread(s, reshaped(s, mf_arg(s, 1), MF_SCALAR_SHAPE), mf_out_shape(s, 0)));
}

static bool generate_fill(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *value = mf_tf_pick(gen, kind, 0, 0);
    mf_dims shape = mf_gen_shape(gen, mf_choose(gen->choices, 4));
    return MF_TF_EMIT(gen, kind, mf_tf_sizes(gen, mf_tf_index_element(gen), shape), value);
}

static mf_status compute_random(mf_step *s) {
    mf_term nothing = zeros(s, mf_result_type(s->op, 0)->element, mf_out_shape(s, 0));
    return mf_out(s, mf_opened(s, nothing, "it is random"));
}

/* Only its shape can be judged. */
static bool generate_random(mf_gen *gen, const mf_op_kind *kind) {
    mf_dims shape = mf_gen_shape(gen, mf_choose(gen->choices, 4));
    mf_op *op = MF_GEN_OP(gen, kind, mf_tf_sizes(gen, mf_tf_index_element(gen), shape));
    if (!op)
        return false;
    mf_value *noise =
        mf_add_result(op, mf_tensor_type(gen->arena, mf_gen_element(gen, MF_FLOATS), shape));
    return mf_gen_emit_first(gen, op, 0) &&
           mf_tf_emit_as(gen, MF_TF_BEGIN(gen, "Shape", noise), 1, MF_I32);
}

/* Negative if there is no such range. */
static int64_t range_length(const mf_tensor *const *ends) {
    double start = mf_scalar_number(ends[0]->element, mf_get(ends[0], 0)),
           limit = mf_scalar_number(ends[1]->element, mf_get(ends[1], 0)),
           steps = (limit - start) / mf_scalar_number(ends[2]->element, mf_get(ends[2], 0));
    return steps >= 0 && steps < (double)MF_HUGE ? (int64_t)ceil(steps) : -1;
}

static mf_status infer_range(mf_inference *in) {
    for (int i = 0; i < 3; i++)
        MF_REQUIRE(in, mf_sizes_compatible(mf_element_count(mf_in_shape(in, i)), 1),
                   "needs scalars");
    int64_t length =
        in->values[0] && in->values[1] && in->values[2] ? range_length(in->values) : -1;
    return length < 0 && mf_is_static(mf_declared(in, 0)) && mf_declared(in, 0)->rank == 1
               ? mf_infer_declared(in)
               : mf_give_port(in, MF_DIMS(length < 0 ? MF_DYNAMIC : length));
}

static bool is_small_whole(mf_term end, double scale) {
    double value = mf_scalar_number(end->element, mf_get(end, 0)) * scale;
    return value == floor(value) && fabs(value) < (mf_is_integer(end->element) ? 0x1p52 : 0x1p20);
}

/* Kernels multiply the step, or add it again and again. */
static mf_status compute_range(mf_step *s) {
    mf_term ends[3];
    MF_TRY(mf_infer_from_values(s->frame, s->op));
    bool plain = true;
    for (int i = 0; i < 3; i++) {
        ends[i] = reshaped(s, mf_arg(s, i), MF_SCALAR_SHAPE);
        plain &= is_small_whole(ends[i], mf_is_integer(ends[i]->element) ? 1 : 256);
    }
    mf_dims shape = MF_DIMS(range_length(ends));
    MF_CHECK(s, shape.at[0] >= 0, "has a step that does not lead to its limit");
    double steps = (mf_get(ends[1], 0).f - mf_get(ends[0], 0).f) / mf_get(ends[2], 0).f;
    if (!plain && (mf_is_integer(ends[0]->element) || fabs(steps - rint(steps)) <= 1e-5 * steps) &&
        s->numerics->latitude != MF_NOMINAL)
        return mf_fail_at(s->frame->error, MF_UNDECIDED, s->op,
                          "has a length that rounding can change");
    MF_TRY(mf_afford(s->frame, s->op, ends[0]->element, shape));
    mf_tensor *result = mf_keep(s, mf_tensor_new(ends[0]->element, shape));
    mf_site site = mf_site_of(s->numerics, &mf_kernel_add, result->element);
    mf_cell total, step;
    mf_read_cell(ends[0], 0, &total);
    mf_read_cell(ends[2], 0, &step);
    for (int64_t i = 0; i < result->count; i++) {
        mf_write_cell(result, i, &total);
        mf_apply(&site, &total, &step, &total);
    }
    mf_term counts = mf_keep(s, mf_iota(s->numerics, result->element, shape, 0));
    mf_term multiplied = plus(s, times(s, counts, ends[2]), ends[0]);
    return mf_out_new(s, mf_widen(s->numerics, mf_retain(multiplied), result));
}

static bool generate_range(mf_gen *gen, const mf_op_kind *kind) {
    mf_element element = mf_gen_element(gen, MF_SIGNED_INTS | MF_FLOATS);
    double start = (double)mf_gen_between(gen, -3, 5), step = (double)mf_gen_between(gen, 1, 3);
    step *=
        (MF_GEN_CHANCE(gen, "tf.falling_range", 25) ? -1 : 1) * (mf_is_inexact(element) ? 0.5 : 1);
    double limit =
        start + step * (double)mf_gen_between(gen, 1, 6) - (fabs(step) > 1) * copysign(1, step);
    mf_value *ends[3];
    for (int i = 0; i < 3; i++)
        ends[i] = mf_gen_number(gen, element, i == 0 ? start : i == 1 ? limit : step);
    return mf_tf_emit(gen, mf_gen_op_of(gen, kind, ends, 3));
}

#define IDENTITY(name, type)                                                                       \
    MF_TF_OP(name, 1, 1, type " > output:" type, infer_identity, compute_identity),                \
        .traits = MF_OWN_SHAPES | MF_ON_STRINGS
#define RANDOM(name)                                                                               \
    {                                                                                              \
        MF_TF_OP(name, 1, 1, "T > output:dtype", mf_tf_infer_sized, compute_random,                \
                 .access = MF_ACCESS_UNORDERED),                                                   \
            .traits = MF_EFFECTS, .shape_operands = 1, MF_TF_MADE_BY(generate_random, 1)           \
    }

const mf_op_def mf_tf_source_ops[] = {
    {MF_TF_OP("Const", 0, 1, " > output:dtype", infer_constant, compute_constant),
     .traits = MF_CONSTANT | MF_ON_STRINGS, .attrs = MF_ATTRS({"value", MF_AS_ANY})},
    {IDENTITY("Identity", "T"), MF_TF_MADE_BY(mf_tf_generate_unary, 4)},
    {IDENTITY("Snapshot", "T"), MF_TF_MADE_BY(mf_tf_generate_unary, 1)},
    {IDENTITY("StopGradient", "T"), MF_TF_MADE_BY(mf_tf_generate_unary, 1)},
    {IDENTITY("PreventGradient", "T"), MF_TF_MADE_BY(mf_tf_generate_unary, 1)},
    {IDENTITY("PlaceholderWithDefault", "dtype"), MF_TF_MADE_BY(generate_with_shape, 1)},
    {MF_TF_OP("IdentityN", 0, MF_MANY, "*T > output:*T", infer_identity, compute_identity),
     .traits = MF_VARIADIC | MF_OWN_SHAPES | MF_ON_STRINGS, MF_TF_MADE_BY(generate_identities, 1)},
    {MF_TF_OP("EnsureShape", 1, 1, "T > output:T", infer_ensured, compute_ensured),
     .traits = MF_MAY_BE_UNDEFINED | MF_OWN_SHAPES | MF_ON_STRINGS,
     .attrs = MF_ATTRS({"shape", MF_AS_ANY}), MF_TF_MADE_BY(generate_with_shape, 1)},
    {MF_TF_OP("CheckNumerics", 1, 1, "T > output:T", infer_identity, compute_checked, MF_FLOATS),
     .traits = MF_MAY_BE_UNDEFINED, .attrs = MF_ATTRS({"message", MF_AS_STRING}),
     MF_TF_MADE_BY(generate_checked, 1)},
    {MF_TF_OP("Assert", 1, 0, "=i1 *T > ", NULL, compute_assertion, .access = MF_ACCESS_UNORDERED),
     .traits = MF_VARIADIC | MF_EFFECTS | MF_ON_STRINGS, MF_TF_MADE_BY(generate_assertion, 1)},
    {MF_TF_OP("NoOp", 0, 0, " > ", NULL, compute_nothing), MF_TF_MADE_BY(generate_nothing, 1)},
    {MF_TF_OP("Placeholder", 0, 1, " > output:dtype", NULL, compute_placeholder,
              .access = MF_ACCESS_NAMES),
     .traits = MF_OWN_SHAPES | MF_EFFECTS},
    {MF_TF_OP("Fill", 2, 1, "index_type T > output:T", infer_fill, compute_fill),
     .traits = MF_ON_STRINGS, .shape_operands = 1, MF_TF_MADE_BY(generate_fill, 4)},
    {MF_TF_OP("Range", 3, 1, "Tidx Tidx Tidx > output:Tidx", infer_range, compute_range, MF_REALS),
     .traits = MF_OWN_SHAPES, .shape_operands = 7, MF_TF_MADE_BY(generate_range, 3)},
    RANDOM("RandomUniform"),
    RANDOM("RandomStandardNormal"),
    RANDOM("TruncatedNormal"),
    {0},
};

/* TensorFlow's MLIR has these for its passes alone, and no kernel runs them. */
const mf_op_def mf_tf_marker_ops[] = {
    {"MlirLocalVarOp", .results = 1, .traits = MF_EFFECTS},
    {"_TPUDeviceOrdinalPlaceholder", .results = 1, .attrs = MF_ATTRS({"logical_core", MF_AS_INT})},
    {MF_TF_MUST_EXECUTE, .traits = MF_EFFECTS},
    {0},
};
