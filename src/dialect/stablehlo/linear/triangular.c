/* cholesky and triangular_solve. */
#include "compute/triangular.h"

#include "dialect/stablehlo/stablehlo.h"

enum { INVALID, NO_TRANSPOSE, TRANSPOSE, ADJOINT };

const mf_attr_def mf_hlo_transpose = {
    "transpose", MF_SPELL_WORD,
    MF_WORDS("TRANSPOSE_INVALID", "NO_TRANSPOSE", "TRANSPOSE", "ADJOINT")};

static mf_status require_square(mf_inference *in) {
    const mf_type *a = mf_in(in, 0);
    MF_REQUIRE(
        in, a->rank >= 2 && mf_sizes_compatible(a->sizes[a->rank - 2], a->sizes[a->rank - 1]),
        "needs square matrices in the last two dimensions, but has %s", mf_type_text(a).text);
    return MF_OK;
}

static mf_status infer_cholesky(mf_inference *in) {
    MF_TRY(require_square(in));
    return mf_give(in, mf_in(in, 0));
}

static mf_status infer_triangular_solve(mf_inference *in) {
    MF_TRY(require_square(in));
    MF_TRY(mf_require_same_element(in, 0, 1));
    MF_REQUIRE(in, mf_int_of(in->op, "transpose_a") != INVALID, "transpose_a must be valid");
    mf_dims wanted = mf_in_shape(in, 0);
    wanted.at[wanted.count - (mf_int_of(in->op, "left_side") ? 1 : 2)] = MF_DYNAMIC;
    MF_REQUIRE(in, mf_shapes_compatible(wanted, mf_in_shape(in, 1)),
               "needs right-hand sides of the shape %s, but has %s", mf_dims_text(wanted).text,
               mf_type_text(mf_in(in, 1)).text);
    return mf_give(in, mf_in(in, 1));
}

static mf_status pay_for_matrices(mf_frame *frame, const mf_op *op) {
    enum { DOUBLES_OF_SCRATCH = 8 };
    const mf_tensor *a = mf_operand(frame, op, 0),
                    *last = mf_operand(frame, op, op->operands.count - 1);
    int64_t n = last->count ? a->shape.at[a->shape.count - 1] : 0;
    MF_TRY(mf_afford(frame, op, MF_F64, MF_DIMS(n, n, DOUBLES_OF_SCRATCH)));
    return mf_spend(frame, op, mf_size_multiply(a->count + last->count, n));
}

static mf_status eval_cholesky(mf_frame *frame, const mf_op *op) {
    MF_TRY(pay_for_matrices(frame, op));
    return mf_yield(
        frame, op, mf_cholesky(&frame->numerics, mf_operand(frame, op, 0), mf_int_of(op, "lower")));
}

static mf_status eval_triangular_solve(mf_frame *frame, const mf_op *op) {
    MF_TRY(pay_for_matrices(frame, op));
    int64_t transpose = mf_int_of(op, "transpose_a");
    mf_triangular_system system = {mf_int_of(op, "left_side"), mf_int_of(op, "lower"),
                                   mf_int_of(op, "unit_diagonal"), transpose != NO_TRANSPOSE,
                                   transpose == ADJOINT};
    return mf_yield(frame, op,
                    mf_triangular_solve(&frame->numerics, system, mf_operand(frame, op, 0),
                                        mf_operand(frame, op, 1)));
}

/* Constant matrices with one value above the diagonal, one on it and one below. */
static mf_value *banded(mf_gen *gen, const mf_type *type, double above, double on, double below) {
    mf_tensor *values =
        mf_release_with(gen->arena, mf_tensor_new(type->element, mf_shape_of(type)));
    int64_t n = type->sizes[type->rank - 1];
    for (int64_t k = 0; k < values->count; k++) {
        int64_t i = k / n % n, j = k % n;
        mf_set(values, k * mf_parts(type->element),
               mf_scalar_of(type->element, i < j    ? above
                                           : i == j ? on
                                                    : below));
    }
    return mf_gen_constant(gen, type, values);
}

/* Matrices whose diagonal dominates, so that they are well conditioned for any inputs. */
static mf_value *dominant(mf_gen *gen, const mf_type *type, bool symmetric) {
    double n = (double)type->sizes[type->rank - 1];
    mf_value *noise = mf_gen_fresh(gen, type, MF_BETWEEN(0.25 / n, 1 / n));
    if (symmetric) {
        mf_dims swap = mf_dims_range(type->rank - 2);
        mf_op *op = MF_GEN_OP(gen, mf_gen_kind(gen, "transpose"), noise);
        mf_set_dims(op, "permutation", mf_dims_join(swap, MF_DIMS(type->rank - 1, type->rank - 2)));
        noise = MF_GEN(gen, "add", noise, mf_gen_emit(gen, op));
    }
    return MF_GEN(gen, "add", noise, banded(gen, type, 0, 2, 0));
}

static bool generate_cholesky(mf_gen *gen, const mf_op_kind *kind) {
    mf_element element = mf_gen_element(gen, MF_FLOATS);
    int64_t n = mf_gen_between(gen, 1, element.bits == 64 ? 12 : 4);
    mf_dims batch = MF_GEN_CHANCE(gen, "hlo.cholesky.batched", 35)
                        ? MF_DIMS(mf_gen_between(gen, 1, 3))
                        : MF_SCALAR_SHAPE;
    const mf_type *type = mf_tensor_type(gen->arena, element, mf_dims_join(batch, MF_DIMS(n, n)));
    bool lower = MF_GEN_CHANCE(gen, "hlo.cholesky.lower", 50);
    mf_op *op = element.bits >= 32 ? MF_GEN_OP(gen, kind, dominant(gen, type, true)) : NULL;
    if (!op)
        return false;
    mf_set_int(op, "lower", lower);
    /* The other triangle is open, so the factor is judged only once that is masked. */
    double least = gen->config.least_sharpness;
    gen->config.least_sharpness = 0;
    mf_value *factor = mf_gen_emit(gen, op);
    gen->config.least_sharpness = least;
    mf_value *mask = banded(gen, mf_with_element(gen->arena, type, MF_I1), !lower, 1, lower);
    return MF_GEN(gen, "select", mask, factor, mf_gen_splat(gen, type, (mf_scalar){0}));
}

static bool generate_triangular_solve(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *b = mf_gen_pick(gen, MF_INEXACT, 2, 4);
    mf_dims shape = mf_shape_of(b->type);
    bool left_side = MF_GEN_CHANCE(gen, "hlo.solve.left", 50);
    int64_t *last = &shape.at[shape.count - 1];
    last[0] = last[-1] = left_side ? last[-1] : last[0];
    if (b->type->element.bits < 32 || *last == 0 ||
        mf_dims_product(shape) > 2 * gen->config.most_elements)
        return false;
    mf_value *a = dominant(gen, mf_with_shape(gen->arena, b->type, shape), false);
    mf_op *op = MF_GEN_OP(gen, kind, a, b);
    if (!op)
        return false;
    mf_set_int(op, "left_side", left_side);
    mf_set_int(op, "lower", MF_GEN_CHANCE(gen, "hlo.solve.lower", 50));
    mf_set_int(op, "unit_diagonal", MF_GEN_CHANCE(gen, "hlo.solve.unit_diagonal", 30));
    mf_set_int(op, "transpose_a", mf_gen_between(gen, NO_TRANSPOSE, ADJOINT));
    return mf_gen_emit(gen, op);
}

const mf_op_def mf_hlo_triangular_ops[] = {
    {"cholesky", .operands = 1, .results = 1, .takes = MF_INEXACT | MF_QUANTIZED,
     .attrs = MF_ATTRS({"lower", MF_AS_BOOL, MF_OPTIONAL}),
     .syntax = "% [[ , lower = $lower ]] attrs :same", .infer = infer_cholesky,
     .eval = eval_cholesky, .generate = generate_cholesky, .weight = 1},
    {"triangular_solve", .operands = 2, .results = 1, .takes = MF_INEXACT | MF_QUANTIZED,
     .attrs =
         MF_ATTRS({"left_side", MF_AS_BOOL}, {"lower", MF_AS_BOOL}, {"unit_diagonal", MF_AS_BOOL},
                  {"transpose_a", MF_AS_DEFINED, MF_REQUIRED, &mf_hlo_transpose}),
     .infer = infer_triangular_solve, .eval = eval_triangular_solve,
     .generate = generate_triangular_solve, .weight = 1},
    {0},
};
