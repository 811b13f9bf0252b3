/* Products of matrices. */
#include "compute/product.h"

#include "dialect/onnx/nn/nn.h"

mf_status mf_onnx_matmul_shape(mf_inference *in, mf_dims left, mf_dims right, mf_dims *shape) {
    MF_REQUIRE(in, left.count && right.count, "cannot multiply scalars");
    int batches[] = {MF_MAX(left.count - 2, 0), MF_MAX(right.count - 2, 0)};
    MF_REQUIRE(in, mf_sizes_compatible(left.at[left.count - 1], right.at[batches[1]]),
               "cannot multiply %s by %s", mf_dims_text(left).text, mf_dims_text(right).text);
    MF_TRY(mf_broadcast_shapes(in, mf_dims_part(left, 0, batches[0]),
                               mf_dims_part(right, 0, batches[1]), shape));
    if (left.count > 1)
        mf_dims_push(shape, left.at[left.count - 2]);
    if (right.count > 1)
        mf_dims_push(shape, right.at[right.count - 1]);
    return MF_OK;
}

/* One matrix on the right is not copied for each batch. */
static mf_status multiply(mf_step *s, mf_term left, mf_term right, mf_term *product) {
    int last = left->shape.count - 1;
    if (right->shape.count <= 2)
        return mf_summed_products(s, &(mf_dot_dims){.contracting = {MF_DIMS(last), MF_DIMS(0)}},
                                  left, right, product);
    mf_term rows = last ? left : reshaped(s, left, MF_DIMS(1, left->count));
    MF_TRY(mf_matmul(s, (mf_term[]){rows, right}, (bool[]){false, false}, product));
    mf_dims shape = (*product)->shape;
    *product =
        reshaped(s, *product, mf_dims_splice(shape, shape.count - 2, !last, MF_SCALAR_SHAPE));
    return MF_OK;
}

/* Opens each sum of integer products whose terms could add up to more than its type holds. */
static mf_term unless_overflow(mf_step *s, mf_term sums, mf_term left, mf_term right,
                               int64_t depth) {
    if (!mf_is_integer(sums->element))
        return sums;
    double reach = (double)depth;
    for (int side = 0; side < 2; side++) {
        mf_term x = side ? right : left;
        double most = 0;
        for (int64_t i = 0; i < x->count; i++)
            most = fmax(most, fabs(mf_scalar_number(x->element, mf_get(x, i))));
        reach *= most;
    }
    return reach < mf_scalar_number(sums->element, mf_highest(sums->element))
               ? sums
               : mf_opened(s, sums, "ONNX does not say what an integer overflows to");
}

mf_status mf_onnx_matmul(mf_step *s, mf_term left, mf_term right, mf_term *product) {
    MF_TRY(multiply(s, left, right, product));
    *product = unless_overflow(s, *product, left, right, left->shape.at[left->shape.count - 1]);
    return MF_OK;
}

static mf_status infer_matmul(mf_inference *in) {
    mf_dims shape;
    MF_TRY(mf_onnx_matmul_shape(in, mf_in_shape(in, 0), mf_in_shape(in, 1), &shape));
    return mf_onnx_give(in, shape);
}

static mf_status compute_matmul(mf_step *s) {
    mf_term product;
    MF_TRY(mf_onnx_matmul(s, mf_arg(s, 0), mf_arg(s, 1), &product));
    return mf_out(s, product);
}

static bool generate_matmul(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_onnx_pick(gen, kind, MF_GEN_CHANCE(gen, "onnx.matmul.vector", 12) ? 1 : 2, 4);
    mf_dims shape = mf_onnx_shape(x), batch = mf_dims_part(shape, 0, MF_MAX(shape.count - 2, 0));
    bool on_left = MF_GEN_CHANCE(gen, "onnx.matmul.on_left", 80);
    int64_t depth = shape.at[on_left ? shape.count - 1 : batch.count], lines = mf_gen_size(gen);
    mf_dims other = on_left ? MF_DIMS(depth, lines) : MF_DIMS(lines, depth);
    if (MF_GEN_CHANCE(gen, "onnx.matmul.batched", 35))
        other = mf_dims_join(mf_onnx_partner_shape(gen, batch), other);
    else if (MF_GEN_CHANCE(gen, "onnx.matmul.vector", 12))
        other = MF_DIMS(depth);
    if (mf_dims_product(other) > 2 * gen->config.most_elements)
        return false;
    mf_value *y = (other.count > 2 ? mf_onnx_shaped : mf_onnx_weights)(gen, x, other);
    return MF_ONNX_EMIT(gen, kind, on_left ? x : y, on_left ? y : x);
}

/* Of an operand's dimensions, with the last two swapped if its flag says so. */
static mf_dims gemm_order(const mf_op *op, int side, int rank) {
    bool swapped = rank > 1 && mf_int_of(op, side ? "transB" : "transA");
    return swapped ? mf_dims_join(mf_dims_range(rank - 2), MF_DIMS(rank - 1, rank - 2))
                   : mf_dims_range(rank);
}

mf_status mf_onnx_infer_gemm(mf_inference *in) {
    mf_dims sides[2], shape;
    for (int i = 0; i < 2; i++) {
        if (i || mf_onnx_opset(in->op->module) < 29)
            MF_REQUIRE_RANK(in, i, 2, 2);
        sides[i] = mf_dims_select(mf_in_shape(in, i), gemm_order(in->op, i, mf_in(in, i)->rank));
    }
    MF_TRY(mf_onnx_matmul_shape(in, sides[0], sides[1], &shape));
    MF_TRY(mf_onnx_require_spreads(in, 2, shape));
    return mf_onnx_give(in, shape);
}

mf_status mf_onnx_gemm(mf_step *s, mf_term *result) {
    mf_term sides[] = {mf_arg(s, 0), mf_arg(s, 1)}, bias = mf_onnx_optional(s, 2);
    mf_dot_dims dims = {0};
    for (int i = 0; i < 2; i++) {
        mf_dims order = gemm_order(s->op, i, sides[i]->shape.count);
        dims.contracting[i] = MF_DIMS(order.at[i ? 0 : order.count - 1]);
    }
    double alpha = mf_float_of(s->op, "alpha", 1), beta = mf_float_of(s->op, "beta", 1);
    if (mf_is_integer(sides[0]->element) && (alpha != 1 || beta != 1))
        return mf_unsupported(s, "integers that are scaled");
    MF_TRY(mf_summed_products(s, &dims, sides[0], sides[1], result));
    mf_term y = unless_overflow(s, *result, sides[0], sides[1],
                                sides[1]->shape.at[dims.contracting[1].at[0]]);
    y = alpha == 1 ? y : scaled(s, y, alpha);
    if (bias)
        y = mf_onnx_unless_overflow(s, plus, y, beta == 1 ? bias : scaled(s, bias, beta), false);
    *result =
        alpha && (beta || !bias) ? y : mf_open_nan(s, y); /* a term times zero may be skipped */
    return MF_OK;
}

static mf_status compute_gemm(mf_step *s) {
    mf_term result;
    MF_TRY(mf_onnx_gemm(s, &result));
    return mf_out(s, result);
}

static bool generate_gemm(mf_gen *gen, const mf_op_kind *kind) {
    static const double factors[] = {0, 0.5, 2, -1, 0.25, 3};
    mf_value *x = mf_onnx_pick_among(gen, MF_FLOATS, 2, 2);
    mf_op *op = MF_GEN_OP(gen, kind, x);
    bool flipped =
        mf_onnx_maybe(gen, op, "transA", 0, MF_WEIGHT(gen->choices, "onnx.gemm.transA", 25));
    int64_t depth = x->type->sizes[!flipped], columns = mf_gen_size(gen);
    mf_add_operand(op,
                   mf_onnx_weights(gen, x,
                                   mf_onnx_maybe(gen, op, "transB", 0,
                                                 MF_WEIGHT(gen->choices, "onnx.gemm.transB", 45))
                                       ? MF_DIMS(columns, depth)
                                       : MF_DIMS(depth, columns)));
    if (MF_GEN_CHANCE(gen, "onnx.bias", 60))
        mf_add_operand(
            op, mf_onnx_weights(
                    gen, x, mf_onnx_lesser_shape(gen, MF_DIMS(x->type->sizes[flipped], columns))));
    for (int i = 0; i < 2; i++)
        if (MF_GEN_CHANCE(gen, "onnx.gemm.scaled", 30))
            mf_set_float(op, i ? "beta" : "alpha", MF_CHOOSE_FROM(gen->choices, factors));
    return mf_onnx_emit(gen, op);
}

/* Without an arrow, the result has the ellipsis, and then in order the labels that occur once. */
static mf_status read_equation(mf_inference *in, mf_equation *equation) {
    const char *written = mf_text_of(in->op, "equation");
    mf_buffer text = {0};
    mf_append(&text, written);
    if (!strstr(written, "->")) {
        mf_append(&text, strstr(written, "...") ? "->..." : "->");
        for (int label = 'A'; label <= 'z'; label++)
            if (strchr(written, label) && strchr(written, label) == strrchr(written, label))
                mf_appendf(&text, "%c", label);
    }
    mf_dims shapes[] = {mf_in_shape(in, 0),
                        in->operands.count > 1 ? mf_in_shape(in, 1) : MF_SCALAR_SHAPE};
    bool fits = mf_read_equation(mf_span_of(mf_buffer_text(&text)), shapes, equation);
    mf_buffer_free(&text);
    MF_REQUIRE(in, fits, "has the equation \"%s\", which does not fit its operands", written);
    return MF_OK;
}

static mf_status infer_einsum(mf_inference *in) {
    mf_equation equation;
    if (in->operands.count > 2)
        return mf_onnx_give(in, MF_ONNX_UNRANKED);
    MF_TRY(read_equation(in, &equation));
    return mf_onnx_give(in, equation.sizes[2]);
}

static mf_status compute_einsum(mf_step *s) {
    mf_inference in = mf_recheck(s);
    mf_equation equation;
    if (in.operands.count > 2)
        return mf_unsupported(s, "more than two operands");
    MF_TRY(read_equation(&in, &equation));
    mf_term left = mf_arg(s, 0), right = in.operands.count > 1 ? mf_arg(s, 1) : number(s, left, 1),
            sums;
    MF_TRY(mf_einsum(s, &equation, mf_factor(s, left), mf_factor(s, right), &sums));
    if (!sums)
        return mf_unsupported(s, "this equation");
    return mf_out(
        s, unless_overflow(s, sums, left, right, mf_size_multiply(left->count, right->count)));
}

static void append_labels(mf_buffer *text, mf_dims labels) {
    MF_EACH (d, labels)
        mf_appendf(text, "%c", (int)('a' + labels.at[d]));
}

static bool generate_einsum(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_onnx_pick(gen, kind, 1, 4);
    mf_dims sizes = mf_dims_join(mf_onnx_shape(x), mf_gen_shape(gen, 1));
    mf_op *op = MF_GEN_OP(gen, kind, x);
    mf_buffer text = {0};
    append_labels(&text, mf_dims_range(x->type->rank));
    int labels = x->type->rank;
    if (MF_GEN_CHANCE(gen, "onnx.einsum.binary", 80)) {
        mf_dims right =
            mf_gen_axes(gen, sizes.count, (int)mf_gen_between(gen, 1, MF_MIN(sizes.count, 3)));
        labels += mf_dims_find(right, labels) >= 0;
        mf_add_operand(op, mf_onnx_shaped(gen, x, mf_dims_select(sizes, right)));
        mf_append(&text, ",");
        append_labels(&text, right);
    }
    if (MF_GEN_CHANCE(gen, "onnx.einsum.explicit", 85)) {
        mf_append(&text, "->");
        append_labels(&text, mf_gen_axes(gen, labels, mf_choose(gen->choices, labels + 1)));
    }
    mf_set_text(op, "equation", mf_buffer_text(&text));
    mf_buffer_free(&text);
    return mf_onnx_emit(gen, op);
}

static mf_status infer_grouped(mf_inference *in) {
    for (int i = 0; i < 3; i++)
        MF_REQUIRE_RANK(in, i, 2 + i % 2, 2 + i % 2);
    bool flipped = mf_int_of(in->op, "transB");
    mf_dims weights = mf_in_shape(in, 1), groups = mf_in_shape(in, 2);
    MF_TRY(mf_onnx_require_shape(in, 0, MF_DIMS(groups.at[0], weights.at[1 + flipped])));
    MF_TRY(mf_onnx_require_shape(in, 3, MF_DIMS(weights.at[0], weights.at[2 - flipped])));
    return mf_onnx_give(in, mf_dims_join(groups, MF_DIMS(weights.at[2 - flipped])));
}

static mf_status compute_grouped(mf_step *s) {
    mf_term x = mf_arg(s, 0), weights = mf_arg(s, 1), bias = mf_onnx_optional(s, 3), y;
    MF_TRY(mf_require_exact_ints(s, 2));
    mf_term groups = mf_converted(s, mf_arg(s, 2), MF_I64);
    for (int64_t i = 0; i < groups->count; i++)
        MF_CHECK(s, places_of(groups)[i] >= 0 && places_of(groups)[i] < weights->shape.at[0],
                 "has a group out of range");
    mf_dims chosen = mf_dims_splice(weights->shape, 0, 1, groups->shape);
    MF_TRY(mf_afford(s->frame, s->op, x->element, chosen));
    mf_term sides[] = {
        reshaped(s, x, mf_dims_splice(x->shape, 1, 0, MF_DIMS(1, 1))),
        reshaped(s, mf_onnx_slabs(s, weights, 0, places_of(groups), groups->count), chosen)};
    MF_TRY(mf_matmul(s, sides, (bool[]){false, mf_int_of(s->op, "transB")}, &y));
    y = reshaped(s, y, mf_out_shape(s, 0));
    return mf_out(
        s, bias ? plus(s, y,
                       reshaped(s, mf_onnx_slabs(s, bias, 0, places_of(groups), groups->count),
                                y->shape))
                : y);
}

static mf_status infer_determinant(mf_inference *in) {
    MF_REQUIRE_RANK(in, 0, 2, MF_MAX_RANK);
    mf_dims shape = mf_in_shape(in, 0);
    MF_REQUIRE(in, mf_sizes_compatible(shape.at[shape.count - 1], shape.at[shape.count - 2]),
               "needs square matrices");
    return mf_onnx_give(in, mf_dims_part(shape, 0, shape.count - 2));
}

static void swap_rows(mf_tensor *matrix, mf_term old, int64_t a, int64_t b) {
    int64_t size = old->shape.at[1];
    mf_copy_row(matrix, (mf_row){a * size, 1}, old, (mf_row){b * size, 1}, size);
    mf_copy_row(matrix, (mf_row){b * size, 1}, old, (mf_row){a * size, 1}, size);
}

/* By elimination with the largest pivot of each column, as LAPACK and Eigen have it. */
static mf_term determinant(mf_step *s, mf_term x) {
    mf_term carried[] = {x, mf_spread(s, number(s, x, 1), MF_DIMS(1, 1))};
    for (int64_t size = x->shape.at[0], first = s->temporaries.count; size; size--) {
        int64_t best = 0;
        x = carried[0];
        for (int64_t i = 1; i < size; i++)
            best = fabs(mf_get(x, i * size).f) > fabs(mf_get(x, best * size).f) ? i : best;
        mf_tensor *sorted = mf_keep(s, mf_tensor_copy(x));
        swap_rows(sorted, x, 0, best);
        mf_term top = mf_onnx_part(s, sorted, 0, 0, 1),
                rest = mf_onnx_part(s, sorted, 0, 1, size - 1),
                pivot = mf_onnx_part(s, top, 1, 0, 1);
        rest = minus(s, rest, times(s, over(s, mf_onnx_part(s, rest, 1, 0, 1), pivot), top));
        carried[0] = mf_onnx_part(s, rest, 1, 1, size - 1);
        carried[1] = times(s, carried[1], best ? apply(s, &mf_kernel_negate, pivot) : pivot);
        mf_onnx_keep_only(s, (int)first, carried, 2);
    }
    return mf_open_nan(s, carried[1]);
}

static mf_status compute_determinant(mf_step *s) {
    mf_term x = mf_arg(s, 0);
    int64_t size = x->shape.at[x->shape.count - 1];
    mf_tensor *y = mf_keep(s, mf_tensor_new(x->element, mf_out_shape(s, 0)));
    MF_TRY(mf_spend(s->frame, s->op, mf_size_multiply(x->count, size)));
    for (int64_t i = 0; i < y->count; i++) {
        mf_term matrix = mf_keep(
            s, mf_read_view(x, (mf_view){i * size * size, MF_DIMS(size, 1)}, MF_DIMS(size, size)));
        mf_copy_element(y, i, determinant(s, matrix), 0);
        mf_onnx_keep_only(s, 1, NULL, 0);
    }
    return mf_out(s, y);
}

const mf_op_def mf_onnx_product_ops[] = {
    {MF_ONNX_OP("MatMul", 2, 1, 0, "T T > T", infer_matmul, compute_matmul, MF_REALS),
     MF_ONNX_SINCE(.narrow = MF_ONNX_NEVER), MF_ONNX_MADE_BY(generate_matmul, 12)},
    {MF_ONNX_OP("Gemm", 2, 1, MF_VARIADIC, "T T T > T", mf_onnx_infer_gemm, compute_gemm, MF_REALS),
     .attrs = MF_ATTRS(MF_ONNX_GEMM_ATTRS), MF_ONNX_SINCE(.narrow = MF_ONNX_NEVER),
     MF_ONNX_MADE_BY(generate_gemm, 7)},
    {MF_ONNX_OP("Einsum", 1, 1, MF_VARIADIC, "N*T > T", infer_einsum, compute_einsum, MF_REALS),
     .attrs = MF_ATTRS({"equation", MF_AS_STRING}), MF_ONNX_SINCE(12),
     MF_ONNX_MADE_BY(generate_einsum, 2)},
    {MF_ONNX_OP("GroupedMatMul", 3, 1, MF_VARIADIC | MF_MAY_BE_UNDEFINED, "T T I T > T",
                infer_grouped, compute_grouped, MF_FLOATS),
     .attrs = MF_ATTRS(MF_ONNX_INT("transB", 0)), MF_ONNX_SINCE(29)},
    {MF_ONNX_OP("Det", 1, 1, 0, "T > T", infer_determinant, compute_determinant, MF_FLOATS)},
    {0},
};
