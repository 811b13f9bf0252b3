/* Ops that make a tensor from little or nothing, and ops that pass one on. */
#include "dialect/onnx/generate.h"

static mf_status infer_constant(mf_inference *in) {
    const mf_attr *value = mf_attr_of(in->op, "value");
    return value->kind == MF_ATTR_DENSE ? mf_give(in, value->type) : mf_infer_declared(in);
}

static mf_status infer_nothing(mf_inference *in) {
    const mf_type_def *none = mf_map_get(&in->op->module->registry->types, mf_span_of("none"));
    return mf_give(in, mf_bare_type(in->arena, none));
}

static mf_status compute_identity(mf_step *s) {
    return mf_out(s, mf_arg(s, 0));
}

static mf_status infer_filled(mf_inference *in) {
    const mf_attr *value = mf_attr_of(in->op, "value");
    MF_REQUIRE(
        in,
        !value || (value->kind == MF_ATTR_DENSE && mf_element_count(mf_shape_of(value->type)) == 1),
        "needs a tensor of one element as its value");
    mf_dims shape;
    MF_TRY(mf_read_ints(in, 0, 1, &shape));
    return mf_onnx_give(in, shape);
}

static mf_status compute_filled(mf_step *s) {
    const mf_attr *value = mf_attr_of(s->op, "value");
    mf_term filler = value ? mf_keep(s, mf_attr_tensor(value)) : zeros(s, MF_F32, MF_SCALAR_SHAPE);
    return mf_out(s, mf_spread(s, reshaped(s, filler, MF_SCALAR_SHAPE), mf_out_shape(s, 0)));
}

static bool generate_filled(mf_gen *gen, const mf_op_kind *kind) {
    mf_element element = mf_gen_element(gen, MF_REALS | MF_BOOLS);
    mf_op *op =
        MF_GEN_OP(gen, kind, mf_onnx_sizes(gen, mf_gen_shape(gen, mf_choose(gen->choices, 4))));
    const mf_tensor *value = mf_release_with(
        gen->arena, mf_choose_tensor(gen->choices, element, MF_DIMS(1), MF_STYLE(NOTABLE)));
    mf_set_attr(
        op, "value",
        mf_dense_attr(gen->arena, mf_tensor_type(gen->arena, element, value->shape), value));
    return mf_onnx_emit(gen, op);
}

/* How many steps lead from the start to the limit. Not finite if none do. */
static long double count_steps(const mf_tensor *const *ends) {
    long double numbers[3];
    for (int i = 0; i < 3; i++)
        numbers[i] = mf_is_integer(ends[i]->element) ? (long double)mf_get(ends[i], 0).i
                                                     : mf_get(ends[i], 0).f;
    return (numbers[1] - numbers[0]) / numbers[2];
}

static mf_status infer_range(mf_inference *in) {
    for (int i = 0; i < 3; i++)
        MF_TRY(mf_onnx_require_single(in, i));
    if (!in->values[0] || !in->values[1] || !in->values[2])
        return mf_onnx_give_rank(in, 1);
    long double steps = count_steps(in->values);
    MF_REQUIRE(in, fabsl(steps) < MF_HUGE, "has a step that does not lead to its limit");
    return mf_onnx_give(in, MF_DIMS(steps > 0 ? (int64_t)ceill(steps) : 0));
}

/* Kernels multiply the step, or add it again and again. */
static mf_status compute_range(mf_step *s) {
    mf_term ends[3];
    for (int i = 0; i < 3; i++)
        ends[i] = reshaped(s, mf_onnx_widened(s, mf_arg(s, i)), MF_DIMS(1));
    mf_dims shape = mf_out_shape(s, 0);
    mf_element element = ends[0]->element;
    long double steps = count_steps(ends), doubt = fabsl(steps - rintl(steps));
    if (mf_is_inexact(element) && doubt > 0 && doubt < 1e-6 * steps &&
        s->numerics->latitude != MF_NOMINAL)
        return mf_fail_at(s->frame->error, MF_UNDECIDED, s->op,
                          "has a length that rounding can change");
    mf_term y =
        plus(s, ends[0], times(s, mf_keep(s, mf_iota(s->numerics, element, shape, 0)), ends[2]));
    if (mf_is_inexact(element) && y->count) {
        mf_term terms = mf_onnx_joined(s, ends[0], mf_spread(s, ends[2], MF_DIMS(y->count - 1)), 0);
        y = mf_either(s, y, mf_scanned(s, &mf_kernel_add, terms, 0, false, false));
    }
    return mf_out(s, mf_converted(s, y, mf_arg(s, 0)->element));
}

static bool generate_range(mf_gen *gen, const mf_op_kind *kind) {
    mf_element element = mf_gen_element(gen, MF_SIGNED_INTS | MF_FLOATS);
    double unit = (mf_is_inexact(element) ? 0.5 : 1) *
                  (MF_GEN_CHANCE(gen, "onnx.falling_range", 30) ? -1 : 1);
    int64_t start = mf_gen_between(gen, -4, 4), step = mf_gen_between(gen, 1, 3);
    const int64_t ends[] = {start, start + mf_gen_between(gen, 0, 6 * step), step};
    mf_op *op = mf_gen_op_of(gen, kind, NULL, 0);
    for (int i = 0; i < 3; i++)
        mf_add_operand(op, mf_gen_number(gen, element, unit * (double)ends[i]));
    return element.bits >= 32 && mf_onnx_emit(gen, op);
}

/* How far each column of a matrix lies to the right of the diagonal. */
static mf_term diagonals(mf_step *s, mf_dims shape) {
    mf_dims matrix = mf_dims_part(shape, shape.count - 2, shape.count);
    return minus(s, mf_keep(s, mf_iota(s->numerics, MF_I64, matrix, 1)),
                 mf_keep(s, mf_iota(s->numerics, MF_I64, matrix, 0)));
}

static mf_status infer_eye(mf_inference *in) {
    MF_REQUIRE_RANK(in, 0, 2, 2);
    return mf_onnx_infer_like_first(in);
}

static mf_status compute_eye(mf_step *s) {
    mf_term on = stands(s, diagonals(s, mf_arg(s, 0)->shape), MF_EQUAL,
                        (double)mf_saturate(mf_int_of(s->op, "k")));
    return mf_out(s, mf_converted(s, on, mf_result_type(s->op, 0)->element));
}

static bool generate_eye(mf_gen *gen, const mf_op_kind *kind) {
    mf_op *op = MF_GEN_OP(gen, kind, mf_onnx_pick(gen, kind, 2, 2));
    return mf_onnx_emit(gen, mf_onnx_with_int(op, "k", mf_gen_between(gen, -2, 2)));
}

static mf_status infer_triangle(mf_inference *in) {
    MF_REQUIRE_RANK(in, 0, 2, MF_MAX_RANK);
    MF_TRY(mf_onnx_require_single(in, 1));
    return mf_onnx_infer_like_first(in);
}

static mf_status compute_triangle(mf_step *s) {
    mf_term x = mf_arg(s, 0), k = mf_onnx_optional(s, 1);
    if (!x->count)
        return mf_out(s, x);
    k = k ? reshaped(s, k, MF_SCALAR_SHAPE) : zeros(s, MF_I64, MF_SCALAR_SHAPE);
    mf_term kept = mf_compared(s, MF_EQUAL | (mf_int_of(s->op, "upper") ? MF_GREATER : MF_LESS),
                               diagonals(s, x->shape), k);
    return mf_out(s, mf_selected(s, kept, x, number(s, x, 0)));
}

static bool generate_triangle(mf_gen *gen, const mf_op_kind *kind) {
    mf_op *op = MF_GEN_OP(gen, kind, mf_onnx_pick(gen, kind, 2, 4));
    if (MF_GEN_CHANCE(gen, "onnx.trilu.shifted", 70))
        mf_add_operand(op, mf_gen_fresh(gen, mf_tensor_type(gen->arena, MF_I64, MF_SCALAR_SHAPE),
                                        MF_WHOLE(-4, 4)));
    return mf_onnx_emit(gen, mf_onnx_with_int(op, "upper", mf_choose(gen->choices, 2)));
}

static mf_status infer_random(mf_inference *in) {
    return in->operands.count ? mf_onnx_infer_like_first(in)
                              : mf_onnx_give(in, mf_dims_of(in->op, "shape"));
}

static mf_status compute_random(mf_step *s) {
    return mf_out(s, mf_opened(s, zeros(s, mf_result_type(s->op, 0)->element, mf_out_shape(s, 0)),
                               "it is random"));
}

static mf_status infer_dropout(mf_inference *in) {
    MF_TRY(mf_onnx_require_single(in, 1));
    MF_TRY(mf_onnx_require_single(in, 2));
    return mf_onnx_infer_like_first(in);
}

static mf_status compute_dropout(mf_step *s) {
    mf_term x = mf_arg(s, 0), ratio = mf_onnx_optional(s, 1), drops = mf_onnx_optional(s, 2);
    mf_term mask = mf_keep(s, mf_tensor_filled(MF_I1, x->shape, (mf_scalar){.u = 1}));
    if (drops && ratio)
        drops = mf_applied(s, &mf_kernel_and, flat(s, drops),
                           flat(s, stands(s, ratio, ~(mf_relations)MF_EQUAL, 0)));
    drops = drops ? reshaped(s, drops, MF_SCALAR_SHAPE) : NULL;
    mf_out(s, drops ? mf_open_where(s, drops, x, "it is random") : x);
    if (mf_onnx_opset(s->op->module) < 12 && s->op->results.count > 1)
        return mf_out(s, mf_opened(s, mask, "ONNX before opset 12 does not say what the mask is"));
    return mf_out(s, drops ? mf_open_where(s, drops, mask, "it is random") : mask);
}

static bool generate_dropout(mf_gen *gen, const mf_op_kind *kind) {
    mf_op *op = MF_GEN_OP(gen, kind, mf_onnx_pick(gen, kind, 0, MF_MAX_RANK));
    int given = mf_choose(gen->choices, 3);
    if (given > 0)
        mf_add_operand(op, mf_gen_number(gen, MF_F32, 0.5));
    if (given > 1)
        mf_add_operand(op, mf_gen_number(gen, MF_I1, 0));
    return mf_onnx_emit_many(gen, op, 1 + MF_GEN_CHANCE(gen, "onnx.dropout.mask", 20));
}

static mf_status infer_presence(mf_inference *in) {
    return mf_onnx_give(in, MF_SCALAR_SHAPE);
}

static mf_status compute_presence(mf_step *s) {
    return mf_out_new(
        s, mf_tensor_filled(MF_I1, MF_SCALAR_SHAPE, (mf_scalar){.u = mf_onnx_has(s->op, 0)}));
}

#define RANDOM(name, operands, signature, ...)                                                     \
    {                                                                                              \
        MF_ONNX_OP(name, operands, 1, MF_EFFECTS, signature, infer_random, compute_random),        \
            .access = MF_ACCESS_UNORDERED,                                                         \
            .attrs = MF_ATTRS(MF_ONNX_INT("dtype", 1), MF_ONNX_FLOAT("seed"), __VA_ARGS__)         \
    }
#define UNIFORM MF_ONNX_FLOAT("low"), MF_ONNX_FLOAT("high")
#define NORMAL MF_ONNX_FLOAT("mean"), MF_ONNX_FLOAT("scale")

const mf_op_def mf_onnx_source_ops[] = {
    {"Constant", .results = 1, .traits = MF_CONSTANT, .attrs = MF_ATTRS({"value", MF_AS_ANY}),
     .infer = infer_constant, .eval = mf_eval_constant},
    {"NoValue", .results = 1, .infer = infer_nothing, .eval = mf_eval_tuple},
    {MF_ONNX_OP("Identity", 1, 1, 0, "T > T", mf_onnx_infer_like_first, compute_identity),
     MF_ONNX_MADE_BY(mf_onnx_generate_unary, 4)},
    {MF_ONNX_OP("Dropout", 1, MF_MANY, MF_VARIADIC, "T U =i1 > T =i1", infer_dropout,
                compute_dropout, MF_FLOATS),
     .attrs = MF_ATTRS(MF_ONNX_FLOAT("ratio"), MF_ONNX_INT("seed", 0)),
     MF_ONNX_MADE_BY(generate_dropout, 1)},
    {MF_ONNX_OP("ConstantOfShape", 1, 1, 0, "=i64 > value|=f32", infer_filled, compute_filled),
     .shape_operands = 1, .attrs = MF_ATTRS(MF_ONNX_ANY("value")),
     MF_ONNX_MADE_BY(generate_filled, 2)},
    {MF_ONNX_OP("Range", 3, 1, 0, "T T T > T", infer_range, compute_range,
                MF_SIGNED_INTS | MF_FLOATS),
     .shape_operands = 7, .attrs = MF_ATTRS(MF_ONNX_INT("stash_type", 1)),
     MF_ONNX_MADE_BY(generate_range, 2)},
    {MF_ONNX_OP("EyeLike", 1, 1, 0, "T > dtype|T", infer_eye, compute_eye, MF_REALS | MF_BOOLS),
     .attrs = MF_ATTRS(MF_ONNX_INT("dtype", 1), MF_ONNX_INT("k", 0)),
     MF_ONNX_MADE_BY(generate_eye, 0.5)},
    {MF_ONNX_OP("Trilu", 1, 1, MF_VARIADIC, "T =i64 > T", infer_triangle, compute_triangle),
     .attrs = MF_ATTRS(MF_ONNX_INT("upper", 1)), MF_ONNX_SINCE(14),
     MF_ONNX_MADE_BY(generate_triangle, 2)},
    RANDOM("RandomUniform", 0, " > dtype|=f32", {"shape", MF_AS_DIMS}, UNIFORM),
    RANDOM("RandomNormal", 0, " > dtype|=f32", {"shape", MF_AS_DIMS}, NORMAL),
    RANDOM("RandomUniformLike", 1, "T > dtype|T", UNIFORM),
    RANDOM("RandomNormalLike", 1, "T > dtype|T", NORMAL),
    RANDOM("Bernoulli", 1, "T > dtype|T", {0}),
    /* These two take a plain tensor as an optional that is there. */
    {MF_ONNX_OP("OptionalHasElement", 0, 1, MF_VARIADIC, "T > =i1", infer_presence,
                compute_presence)},
    {MF_ONNX_OP("OptionalGetElement", 1, 1, 0, "T > T", mf_onnx_infer_like_first,
                compute_identity)},
    {0},
};
