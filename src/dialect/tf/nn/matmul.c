/* Matrix products and einsum. */
#include "compute/contraction.h"
#include "dialect/tf/algebra.h"
#include "dialect/tf/generate.h"

#include <ctype.h>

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
    int variant = mf_tf_row_of_op(in->op)->variant;
    mf_dims batches[2], batch;
    int64_t depths[2], lines[2];
    for (int side = 0; side < 2; side++) {
        mf_dims shape = mf_in_shape(in, side);
        MF_TF_REQUIRE_RANK(in, side, 2, variant == MATRICES ? 2 : MF_MAX_RANK);
        batches[side] = mf_tf_part(shape, 0, shape.count - 2);
        depths[side] = shape.at[matrix_axis(in->op, side, shape.count, true)];
        lines[side] = shape.at[matrix_axis(in->op, side, shape.count, false)];
    }
    MF_REQUIRE(in, mf_sizes_compatible(depths[0], depths[1]), "cannot multiply %s by %s",
               mf_dims_text(mf_in_shape(in, 0)).text, mf_dims_text(mf_in_shape(in, 1)).text);
    MF_REQUIRE(in, variant == BROADCAST_BATCHES || mf_shapes_compatible(batches[0], batches[1]),
               "needs equal batch dimensions");
    MF_TRY(mf_tf_broadcast_shapes(in, batches[0], batches[1], &batch));
    return mf_tf_give(in, mf_dims_join(batch, MF_DIMS(lines[0], lines[1])));
}

mf_status mf_tf_dot(mf_tf_step *s, const mf_dot_dims *dims, mf_term left, mf_term right,
                    mf_term *product) {
    mf_dims lines = mf_dims_select(
        right->shape,
        mf_dims_others(right->shape.count, mf_dims_join(dims->batching[1], dims->contracting[1])));
    MF_TRY(mf_spend(s->frame, s->op, mf_size_multiply(left->count, mf_dims_product(lines))));
    *product = mf_tf_cut_off(
        s, mf_tf_keep(s, mf_dot(s->numerics, dims, mf_tf_factor(s, left), mf_tf_factor(s, right))));
    return MF_OK;
}

static mf_status compute_product(mf_tf_step *s) {
    mf_dims shape = mf_tf_shape(s, 0);
    mf_element element = mf_result_type(s->op, 0)->element;
    mf_dot_dims dims;
    mf_term sides[2], product;
    for (int side = 0; side < 2; side++) {
        mf_term x = mf_tf_arg(s, side);
        if (!(mf_class_of(element) & mf_class_of(x->element) & MF_REALS))
            return mf_tf_unsupported(s, "these types");
        mf_dims spread = mf_tf_splice(shape, shape.count - 2, 2,
                                      mf_tf_part(x->shape, x->shape.count - 2, x->shape.count));
        MF_TRY(mf_afford(s->frame, s->op, element, spread));
        sides[side] = mf_tf_spread(s, mf_tf_convert(s, x, element), spread);
        dims.batching[side] = mf_dims_range(shape.count - 2);
        dims.contracting[side] = MF_DIMS(matrix_axis(s->op, side, shape.count, true));
    }
    MF_TRY(mf_tf_dot(s, &dims, sides[0], sides[1], &product));
    return mf_tf_out(s, product);
}

static bool generate_product(mf_gen *gen, const mf_op_kind *kind) {
    int variant = mf_tf_kind_row(kind)->variant,
        own = MF_GEN_CHANCE(gen, "tf.matmul_given_right", 25);
    mf_value *sides[2];
    mf_value *x = sides[own] = mf_tf_pick(gen, kind, 2, variant == MATRICES ? 2 : 4);
    bool flips[2];
    for (int side = 0; side < 2; side++)
        flips[side] = MF_GEN_CHANCE(gen, "tf.matmul_transposed", 25);
    mf_dims shape = mf_value_shape(x), batch = mf_tf_part(shape, 0, shape.count - 2);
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

/* The label of each dimension of each operand, and last of the result. The dimensions under an
 * ellipsis are labelled -1, -2, ... from its end. */
typedef struct {
    mf_dims labels[3], sizes; /* the sizes of the result's labels */
} equation;

static mf_status read_labels(mf_inference *in, mf_span text, int rank, int *hidden,
                             mf_dims *labels) {
    const char *dots = memmem(text.start, text.length, "...", 3);
    int named = (int)MF_MIN(text.length, 99) - (dots ? 3 : 0);
    int covered = !dots ? 0 : rank < 0 ? *hidden : rank - named;
    MF_REQUIRE(in, covered >= 0 && (rank < 0 || named + covered == rank),
               "has an equation that does not fit the rank %d", rank);
    MF_TF_REQUIRE_ROOM(in, named + covered);
    *hidden = MF_MAX(*hidden, covered);
    *labels = (mf_dims){0};
    for (const char *at = text.start; at < text.start + text.length; at += at == dots ? 3 : 1) {
        MF_REQUIRE(in, at == dots || isalpha((unsigned char)*at), "has a malformed equation");
        for (int d = covered; at == dots && d > 0; d--)
            mf_dims_push(labels, -d);
        if (at != dots)
            mf_dims_push(labels, *at);
    }
    return MF_OK;
}

static mf_status size_of_label(mf_inference *in, const equation *parsed, int64_t label,
                               int64_t *size) {
    bool found = false;
    MF_EACH (i, in->operands) {
        MF_EACH (d, parsed->labels[i]) {
            if (parsed->labels[i].at[d] != label)
                continue;
            int64_t here = mf_in(in, i)->sizes[d];
            bool stretches = label < 0 && found && (here == 1 || *size == 1);
            MF_REQUIRE(in, !found || stretches || mf_sizes_compatible(*size, here),
                       "gives one label two sizes");
            *size = !found || *size == 1     ? here
                    : here == 1 && label < 0 ? *size
                                             : MF_MAX(*size, here);
            found = true;
        }
    }
    MF_REQUIRE(in, found, "has a label in its result that no operand has");
    return MF_OK;
}

static mf_status read_equation(mf_inference *in, equation *parsed) {
    mf_span result = mf_attr_of(in->op, "equation")->text, inputs = mf_split(&result, '-');
    int hidden = 0;
    MF_REQUIRE(in, in->operands.count <= 2 && result.length && result.start[0] == '>',
               "needs one or two operands, and an equation with '->'");
    *parsed = (equation){0};
    MF_EACH (i, in->operands)
        MF_TRY(read_labels(in, mf_split(&inputs, ','), mf_in(in, i)->rank, &hidden,
                           &parsed->labels[i]));
    MF_TRY(read_labels(in, (mf_span){result.start + 1, result.length - 1}, -1, &hidden,
                       &parsed->labels[2]));
    for (int i = 0; i < 3; i++) {
        MF_EACH (d, parsed->labels[i]) {
            int64_t size = 0;
            MF_TRY(size_of_label(in, parsed, parsed->labels[i].at[d], &size));
            if (i == 2)
                mf_dims_push(&parsed->sizes, size);
        }
    }
    return MF_OK;
}

static mf_status infer_einsum(mf_inference *in) {
    equation parsed;
    MF_TRY(read_equation(in, &parsed));
    return mf_tf_give(in, parsed.sizes);
}

/* An operand with the result's labels, spread out if it shares them with the other one, and then
 * the labels that are summed. A repeated label reads the diagonal. */
static mf_term arranged(mf_tf_step *s, mf_term x, mf_dims own, mf_dims labels, mf_dims sizes) {
    mf_dims strides = mf_strides(x->shape);
    mf_view view = {0, mf_dims_filled(labels.count, 0)};
    MF_EACH (d, own)
        view.strides.at[mf_dims_find(labels, own.at[d])] += x->shape.at[d] == 1 ? 0 : strides.at[d];
    return mf_tf_keep(s, mf_read_view(x, view, sizes));
}

static mf_status compute_einsum(mf_tf_step *s) {
    const mf_op *op = s->op;
    mf_inference in = mf_tf_recheck(s);
    equation parsed;
    MF_TRY(read_equation(&in, &parsed));
    mf_dims result = parsed.labels[2], summed = {0}, summed_sizes = {0}, order[2] = {{0}};
    MF_EACH (d, result) {
        if (mf_dims_find(result, result.at[d]) != d)
            return mf_tf_unsupported(s, "a label twice in its result");
        bool left = mf_dims_find(parsed.labels[0], result.at[d]) >= 0,
             right = mf_dims_find(parsed.labels[1], result.at[d]) >= 0;
        mf_dims_push(left && right ? &order[0] : &order[1], d);
    }
    MF_EACH (i, op->operands) {
        MF_EACH (d, parsed.labels[i]) {
            int64_t label = parsed.labels[i].at[d];
            if (mf_dims_find(result, label) >= 0 || mf_dims_find(summed, label) >= 0)
                continue;
            if (label < 0 || result.count + summed.count == MF_MAX_RANK)
                return mf_tf_unsupported(s, "this equation");
            mf_dims_push(&summed, label);
            mf_dims_push(&summed_sizes, mf_tf_arg(s, i)->shape.at[d]);
        }
    }
    /* With one operand, the other is a one. */
    mf_dims all = order[0];
    mf_dot_dims dims;
    mf_term sides[2], product;
    for (int side = 0; side < 2; side++) {
        mf_dims kept = order[0];
        MF_EACH (d, order[1]) {
            if (mf_dims_find(parsed.labels[side], result.at[order[1].at[d]]) >= 0) {
                mf_dims_push(&kept, order[1].at[d]);
                mf_dims_push(&all, order[1].at[d]);
            }
        }
        mf_dims sizes = mf_dims_join(mf_dims_select(parsed.sizes, kept), summed_sizes);
        mf_term x = side < op->operands.count ? mf_tf_arg(s, side) : number(s, sides[0], 1);
        MF_TRY(mf_afford(s->frame, op, x->element, sizes));
        sides[side] = arranged(s, x, parsed.labels[side],
                               mf_dims_join(mf_dims_select(result, kept), summed), sizes);
        dims.batching[side] = mf_dims_range(order[0].count);
        dims.contracting[side] = mf_tf_part(mf_dims_range(sizes.count), kept.count, sizes.count);
    }
    MF_TRY(mf_tf_dot(s, &dims, sides[0], sides[1], &product));
    return mf_tf_out(s, transposed(s, product, mf_tf_inverse(all)));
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
    mf_set_attr(op, "equation", mf_text_attr(gen->arena, MF_ATTR_STRING, mf_span_of(text)));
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
