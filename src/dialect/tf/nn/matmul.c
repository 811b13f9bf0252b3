/* Matrix products and einsum. */
#include "compute/product.h"
#include "dialect/tf/generate.h"

enum { MATRICES, EQUAL_BATCHES, BROADCAST_BATCHES };

static bool is_transposed(const mf_op *op, int side) {
    return mf_tf_int(op, side ? "transpose_b" : "transpose_a") ||
           mf_tf_int(op, side ? "adj_y" : "adj_x");
}

/* The dimension of one side that is summed over, or else its other one that is no batch. */
static int matrix_axis(const mf_op *op, int side, int rank, bool summed) {
    return rank - 2 + ((side == 0) ^ is_transposed(op, side) ^ !summed);
}

static mf_status infer_product(mf_inference *in) {
    int variant = in->op->def->variant;
    mf_dims batches[2], batch;
    int64_t depths[2], lines[2];
    for (int side = 0; side < 2; side++) {
        mf_dims shape = mf_in_shape(in, side);
        MF_REQUIRE_RANK(in, side, 2, variant == MATRICES ? 2 : MF_MAX_RANK);
        batches[side] = mf_dims_part(shape, 0, shape.count - 2);
        depths[side] = shape.at[matrix_axis(in->op, side, shape.count, true)];
        lines[side] = shape.at[matrix_axis(in->op, side, shape.count, false)];
    }
    MF_REQUIRE(in, mf_sizes_compatible(depths[0], depths[1]), "cannot multiply %s by %s",
               mf_dims_text(mf_in_shape(in, 0)).text, mf_dims_text(mf_in_shape(in, 1)).text);
    MF_REQUIRE(in, variant == BROADCAST_BATCHES || mf_shapes_compatible(batches[0], batches[1]),
               "needs equal batch dimensions");
    MF_TRY(mf_broadcast_shapes(in, batches[0], batches[1], &batch));
    return mf_give_port(in, mf_dims_join(batch, MF_DIMS(lines[0], lines[1])));
}

static mf_status compute_product(mf_step *s) {
    mf_element element = mf_result_type(s->op, 0)->element;
    mf_term sides[2], product;
    for (int side = 0; side < 2; side++) {
        if (!(mf_class_of(element) & mf_class_of(mf_arg(s, side)->element) & MF_REALS))
            return mf_unsupported(s, "these types");
        sides[side] = mf_converted(s, mf_arg(s, side), element);
    }
    MF_TRY(
        mf_matmul(s, sides, (bool[]){is_transposed(s->op, 0), is_transposed(s->op, 1)}, &product));
    return mf_out(s, product);
}

static bool generate_product(mf_gen *gen, const mf_op_kind *kind) {
    int variant = kind->def->variant, own = MF_GEN_CHANCE(gen, "tf.matmul_given_right", 25);
    mf_value *sides[2];
    mf_value *x = sides[own] = mf_tf_pick(gen, kind, 2, variant == MATRICES ? 2 : 4);
    bool flips[2];
    for (int side = 0; side < 2; side++)
        flips[side] = MF_GEN_CHANCE(gen, "tf.matmul_transposed", 25);
    mf_dims shape = mf_value_shape(x), batch = mf_dims_part(shape, 0, shape.count - 2);
    int64_t depth = shape.at[shape.count - 2 + (!own ^ flips[own])],
            lines = mf_gen_between(gen, 1, 5);
    batch = variant == BROADCAST_BATCHES ? mf_tf_partner_shape(gen, batch) : batch;
    sides[!own] = mf_tf_shaped(
        gen, x,
        mf_dims_join(batch, own ^ flips[!own] ? MF_DIMS(lines, depth) : MF_DIMS(depth, lines)));
    mf_op *op = mf_gen_op_of(gen, kind, sides, 2);
    for (int side = 0; side < 2; side++)
        mf_set_int(op, kind->def->attrs[side].name, flips[side]);
    return mf_tf_emit_as(gen, op, 1, x->type->element);
}

static mf_status read_equation(mf_inference *in, mf_equation *equation) {
    mf_dims shapes[] = {mf_in_shape(in, 0),
                        in->operands.count > 1 ? mf_in_shape(in, 1) : MF_SCALAR_SHAPE};
    MF_REQUIRE(in,
               in->operands.count <= 2 &&
                   mf_read_equation(mf_attr_of(in->op, "equation")->text, shapes, equation),
               "needs an equation like \"ab,bc->ac\" that fits its one or two operands");
    return MF_OK;
}

static mf_status infer_einsum(mf_inference *in) {
    mf_equation equation;
    MF_TRY(read_equation(in, &equation));
    return mf_give_port(in, equation.sizes[2]);
}

static mf_status compute_einsum(mf_step *s) {
    mf_inference in = mf_recheck(s);
    mf_equation equation;
    MF_TRY(read_equation(&in, &equation));
    mf_term x = mf_arg(s, 0), y = in.operands.count > 1 ? mf_arg(s, 1) : number(s, x, 1), sums;
    MF_TRY(mf_einsum(s, &equation, mf_factor(s, x), mf_factor(s, y), &sums));
    return sums ? mf_out(s, mf_cut_off(s, sums)) : mf_unsupported(s, "this equation");
}

static bool generate_einsum(mf_gen *gen, const mf_op_kind *kind) {
    static const char *const equations[] = {
        "ab,bc->ac",     "ab,cb->ca",     "abc,cd->abd",     "abc,acd->abd", "abc,adc->adb",
        "abc,cde->abde", "abcd,cde->abe", "abcd,aecd->aceb", "a,b->ab",      "ab,ab->a",
        "ab->ba",        "abc->ca",       "ab,b->a",         "abc,bc->a"};
    const char *text = MF_CHOOSE_FROM(gen->choices, equations), *second = strchr(text, ',');
    int rank = (int)strcspn(text, ",-");
    mf_value *x = mf_tf_pick(gen, kind, rank, rank);
    mf_op *op = MF_GEN_OP(gen, kind, x);
    mf_dims shape = {0};
    for (const char *at = second; at && *++at != '-';)
        mf_dims_push(&shape,
                     *at - 'a' < rank ? x->type->sizes[*at - 'a'] : mf_gen_between(gen, 1, 3));
    if (second)
        mf_add_operand(op, mf_tf_shaped(gen, x, shape));
    mf_set_text(op, "equation", text);
    return mf_tf_emit(gen, op);
}

#define BATCHED(name, signature, variant_, weight)                                                 \
    {                                                                                              \
        MF_TF_OP(name, 2, 1, signature, infer_product, compute_product, MF_REALS,                  \
                 .variant = (variant_)),                                                           \
            .attrs = MF_ATTRS(MF_TF_FLAG("adj_x", false), MF_TF_FLAG("adj_y", false)),             \
            MF_TF_MADE_BY(generate_product, weight)                                                \
    }

const mf_op_def mf_tf_matmul_ops[] = {
    {MF_TF_OP("MatMul", 2, 1, "T T > product:T", infer_product, compute_product, MF_REALS,
              .variant = MATRICES),
     .attrs = MF_ATTRS(MF_TF_FLAG("transpose_a", false), MF_TF_FLAG("transpose_b", false)),
     MF_TF_MADE_BY(generate_product, 10)},
    BATCHED("BatchMatMul", "T T > output:T", EQUAL_BATCHES, 2),
    BATCHED("BatchMatMulV2", "T T > output:T", BROADCAST_BATCHES, 6),
    BATCHED("BatchMatMulV3", "Ta Tb > output:Tout", BROADCAST_BATCHES, 1),
    {MF_TF_OP("Einsum", 1, 1, "N*T > output:T", infer_einsum, compute_einsum, MF_REALS),
     .traits = MF_VARIADIC, .attrs = MF_ATTRS({"equation", MF_AS_STRING}),
     MF_TF_MADE_BY(generate_einsum, 3)},
    {0},
};
