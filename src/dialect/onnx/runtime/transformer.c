/* ONNX Runtime's fused layers of a transformer. */
#include "compute/normalization.h"
#include "compute/product.h"
#include "dialect/onnx/runtime/runtime.h"

static mf_term plus_optional(mf_step *s, mf_term x, int operand) {
    return mf_onnx_has(s->op, operand) ? plus(s, x, mf_arg(s, operand)) : x;
}

/* Over the dimensions from `axis` on. A simplified one takes no mean off. */
static mf_status normalize(mf_step *s, bool simplified, int64_t axis, double epsilon, mf_term x,
                           mf_term scale, mf_term bias, mf_term *y) {
    mf_named_attrs attrs = {0};
    mf_put_attr(&s->arena, &attrs, "axis", mf_int_attr(&s->arena, axis));
    mf_put_attr(&s->arena, &attrs, "epsilon",
                mf_number_attr(&s->arena, MF_F32,
                               mf_scalar_of(MF_F32, mf_float_of(s->op, "epsilon", epsilon))));
    return mf_plain_with(s, simplified ? "RMSNormalization" : "LayerNormalization", attrs,
                         (mf_term[]){x, scale, bias}, 3, y);
}

/* Only training uses the statistics, and the CPU's kernels do not write them. */
static mf_status give_unwritten(mf_step *s, int result) {
    if (result < s->op->results.count)
        mf_out(s, mf_opened(
                      s, zeros(s, mf_result_type(s->op, result)->element, mf_out_shape(s, result)),
                      "only training gives it"));
    return MF_OK;
}

static mf_dims reduced_from(mf_dims shape, int axis) {
    return mf_dims_join(mf_dims_part(shape, 0, axis), mf_dims_filled(shape.count - axis, 1));
}

static mf_status infer_simplified(mf_inference *in) {
    int axis;
    MF_TRY(mf_onnx_read_axis(in, &axis));
    MF_TRY(mf_onnx_require_spreads(in, 1, mf_in_shape(in, 0)));
    MF_TRY(mf_onnx_give(in, mf_in_shape(in, 0)));
    return mf_onnx_give(in, reduced_from(mf_in_shape(in, 0), axis));
}

static mf_status compute_simplified(mf_step *s) {
    mf_term y;
    MF_TRY(normalize(s, true, mf_onnx_axis(s), 1e-5, mf_arg(s, 0), mf_arg(s, 1), NULL, &y));
    mf_out(s, y);
    return give_unwritten(s, 1);
}

static mf_status infer_skip(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0);
    MF_REQUIRE_RANK(in, 0, 2, 3);
    for (int i = 1; i < in->operands.count; i++)
        MF_TRY(mf_onnx_require_spreads(in, i, shape));
    MF_TRY(mf_onnx_give(in, shape));
    for (int i = 0; i < 2; i++)
        MF_TRY(mf_onnx_give(in, reduced_from(shape, shape.count - 1)));
    return mf_onnx_give(in, shape);
}

static mf_status compute_skip(mf_step *s) {
    bool simplified = s->op->def->variant;
    mf_term sum = plus_optional(s, plus(s, mf_arg(s, 0), mf_arg(s, 1)), simplified ? 3 : 4), y;
    MF_TRY(normalize(s, simplified, -1, 1e-12, sum, mf_arg(s, 2),
                     simplified ? NULL : mf_onnx_optional(s, 3), &y));
    mf_out(s, y);
    give_unwritten(s, 1);
    give_unwritten(s, 2);
    return mf_out(s, sum);
}

enum { WORDS, SEGMENTS, WORD_TABLE, POSITION_TABLE, SEGMENT_TABLE, SCALE, BIAS, MASK, POSITIONS };

static mf_status infer_embedding(mf_inference *in) {
    MF_REQUIRE_RANK(in, WORDS, 2, 2);
    MF_REQUIRE(in,
               mf_onnx_has(in->op, SEGMENTS) == mf_onnx_has(in->op, SEGMENT_TABLE) &&
                   mf_onnx_has(in->op, WORD_TABLE) && mf_onnx_has(in->op, POSITION_TABLE) &&
                   mf_onnx_has(in->op, SCALE),
               "lacks a table or a scale");
    MF_REQUIRE_RANK(in, WORD_TABLE, 2, 2);
    mf_dims tokens = mf_in_shape(in, WORDS), width = MF_DIMS(mf_in(in, WORD_TABLE)->sizes[1]);
    MF_TRY(mf_onnx_require_shape(in, SEGMENTS, tokens));
    MF_TRY(mf_onnx_require_shape(in, MASK, tokens));
    MF_TRY(mf_onnx_require_spreads(in, POSITIONS, tokens));
    for (int i = POSITION_TABLE; i <= BIAS; i++)
        MF_TRY(mf_onnx_require_shape(in, i, i < SCALE ? MF_DIMS(MF_DYNAMIC, width.at[0]) : width));
    MF_TRY(mf_onnx_give(in, mf_dims_join(tokens, width)));
    MF_TRY(mf_onnx_give(in, MF_DIMS(tokens.at[0])));
    return mf_onnx_give(in, mf_dims_join(tokens, width));
}

static mf_term counting(mf_step *s, mf_dims shape) {
    mf_tensor *numbers = mf_keep(s, mf_tensor_new(MF_I32, shape));
    for (int64_t i = 0; i < numbers->count; i++)
        mf_set(numbers, i, (mf_scalar){.i = i});
    return numbers;
}

/* Its second result is how many tokens of each sequence the mask keeps. */
static mf_status compute_embedding(mf_step *s) {
    mf_dims tokens = mf_arg(s, WORDS)->shape;
    mf_term mask = mf_onnx_optional(s, MASK), positions = mf_onnx_optional(s, POSITIONS),
            sum = NULL, y,
            indices[] = {mf_arg(s, WORDS),
                         positions ? positions : counting(s, MF_DIMS(tokens.at[1])),
                         mf_onnx_optional(s, SEGMENTS)};
    for (int i = 0; i < MF_COUNT(indices) && indices[i]; i++) {
        MF_TRY(mf_plain(s, "Gather", (mf_term[]){mf_arg(s, WORD_TABLE + i), indices[i]}, 2, &y));
        sum = sum ? plus(s, sum, y) : y;
    }
    MF_TRY(normalize(s, false, -1, 1e-12, sum, mf_arg(s, SCALE), mf_onnx_optional(s, BIAS), &y));
    mf_out(s, y);
    mf_term kept =
        mask ? mf_converted(s, stands(s, mask, MF_EQUAL, 1), MF_I32) : zeros(s, MF_I32, tokens);
    mf_out(s, flat(s, mf_reduced(s, &mf_kernel_add, kept, MF_DIMS(1))));
    return mf_out(s, sum);
}

/* Attention has the weights that make its queries, keys and values, and MultiHeadAttention has
 * those. Both take a mask of the keys or their number, and a bias of the scores. */
enum { SCORE_BIAS = 5 };

static bool has_weights(const mf_op *op) {
    return op->def->variant;
}

/* Of the queries, the keys and the values. */
static mf_dims widths_of(const mf_inference *in) {
    if (!has_weights(in->op))
        return MF_DIMS(mf_in(in, 0)->sizes[2], mf_in(in, 1)->sizes[2], mf_in(in, 2)->sizes[2]);
    int64_t all = mf_in(in, 1)->sizes[1];
    return mf_attr_of(in->op, "qkv_hidden_sizes")
               ? mf_dims_of(in->op, "qkv_hidden_sizes")
               : mf_dims_filled(3, all == MF_DYNAMIC ? all : all / 3);
}

static mf_status infer_attention(mf_inference *in) {
    const mf_op *op = in->op;
    bool weighted = has_weights(op),
         plain = op->results.count == 1 && op->operands.count <= SCORE_BIAS + 1 &&
                 (weighted ? !mf_onnx_has(op, 4) && mf_in(in, 1)->rank == 2
                           : mf_onnx_has(op, 1) && mf_onnx_has(op, 2) && mf_in(in, 1)->rank == 3 &&
                                 mf_in(in, 2)->rank == 3);
    if (!plain || mf_in(in, 0)->rank != 3)
        return mf_onnx_give_rank(in, -1);
    mf_dims x = mf_in_shape(in, 0), widths = widths_of(in);
    int64_t heads = mf_int_of(op, "num_heads"), keys = mf_in(in, weighted ? 0 : 1)->sizes[1],
            all = 0;
    MF_REQUIRE(in,
               widths.count == 3 && heads > 0 && mf_sizes_compatible(widths.at[0], widths.at[1]),
               "needs heads, and queries as wide as its keys");
    MF_EACH (i, widths) {
        MF_REQUIRE(in,
                   widths.at[i] == MF_DYNAMIC || (widths.at[i] > 0 && widths.at[i] % heads == 0),
                   "has a width that its heads do not divide");
        all = mf_dynamic_add(all, widths.at[i]);
    }
    for (int i = 1; i < (weighted ? 2 : 3); i++)
        MF_TRY(mf_onnx_require_shape(
            in, i, weighted ? MF_DIMS(x.at[2], all) : MF_DIMS(x.at[0], keys, MF_DYNAMIC)));
    MF_TRY(mf_onnx_require_shape(in, weighted ? 2 : 3, MF_DIMS(all)));
    MF_TRY(mf_onnx_require_spreads(in, SCORE_BIAS, MF_DIMS(x.at[0], heads, x.at[1], keys)));
    return mf_onnx_give(in, MF_DIMS(x.at[0], x.at[1], widths.at[2]));
}

/* Each as [batch, heads, length, width]. */
static mf_status split_heads(mf_step *s, mf_term parts[3]) {
    mf_inference in = mf_recheck(s);
    mf_dims widths = widths_of(&in);
    mf_term bias = mf_onnx_optional(s, has_weights(s->op) ? 2 : 3), all = NULL;
    int64_t heads = mf_int_of(s->op, "num_heads"), first = 0;
    if (has_weights(s->op))
        MF_TRY(mf_plain(s, "MatMul", (mf_term[]){mf_arg(s, 0), mf_arg(s, 1)}, 2, &all));
    for (int i = 0; i < 3; first += widths.at[i++]) {
        mf_term x = all ? mf_onnx_part(s, all, 2, first, widths.at[i]) : mf_arg(s, i);
        x = bias ? plus(s, x, mf_onnx_part(s, bias, 0, first, widths.at[i])) : x;
        x = reshaped(s, x, MF_DIMS(x->shape.at[0], x->shape.at[1], heads, widths.at[i] / heads));
        parts[i] = transposed(s, x, MF_DIMS(0, 2, 1, 3));
    }
    return MF_OK;
}

static mf_status mask_scores(mf_step *s, mf_term *scores) {
    mf_dims shape = (*scores)->shape;
    mf_term mask = mf_onnx_optional(s, has_weights(s->op) ? 3 : 4),
            keys = counting(s, MF_DIMS(shape.at[3])),
            penalty = number(s, *scores, mf_float_of(s->op, "mask_filter_value", -10000)), hidden;
    if (mask && mf_dims_equal(mask->shape, MF_DIMS(shape.at[0])))
        hidden = mf_compared(s, MF_GREATER | MF_EQUAL, keys,
                             reshaped(s, mask, MF_DIMS(shape.at[0], 1, 1, 1)));
    else if (mask && mf_dims_equal(mask->shape, MF_DIMS(shape.at[0], shape.at[3])))
        hidden = stands(s, reshaped(s, mask, MF_DIMS(shape.at[0], 1, 1, shape.at[3])),
                        MF_LESS | MF_EQUAL, 0);
    else if (mask)
        return mf_unsupported(s, "a mask of this shape");
    if (mask)
        *scores = mf_selected(s, hidden, plus(s, *scores, penalty), *scores);
    if (mf_int_of(s->op, "unidirectional"))
        *scores =
            mf_selected(s, mf_compared(s, MF_GREATER, keys, counting(s, MF_DIMS(shape.at[2], 1))),
                        number(s, *scores, -INFINITY), *scores);
    return MF_OK;
}

static mf_status compute_attention(mf_step *s) {
    mf_term parts[3], scores, y;
    if (s->op->results.count > 1 || mf_out_shape(s, 0).count != 3 || mf_int_of(s->op, "do_rotary"))
        return mf_unsupported(s, "a cache, packed inputs or a rotary embedding");
    MF_TRY(split_heads(s, parts));
    MF_TRY(mf_matmul(s, parts, (bool[]){false, true}, &scores));
    double scale = mf_float_of(s->op, "scale", 0);
    scores = scaled(s, scores, scale != 0 ? scale : 1 / sqrt((double)parts[0]->shape.at[3]));
    scores = plus_optional(s, scores, SCORE_BIAS);
    MF_TRY(mask_scores(s, &scores));
    MF_TRY(
        mf_matmul(s, (mf_term[]){mf_softmax(s, scores, 3), parts[2]}, (bool[]){false, false}, &y));
    return mf_out(s, reshaped(s, transposed(s, y, MF_DIMS(0, 2, 1, 3)), mf_out_shape(s, 0)));
}

#define LAYER(name, operands, signature, infer, compute)                                           \
    MF_ONNX_OP(name, operands, MF_MANY, MF_VARIADIC, signature, infer, compute, MF_FLOATS)
#define SKIP(name, signature)                                                                      \
    LAYER(MF_MICROSOFT name, 3, signature " > output:T mean:=f32 inv_std_var:=f32 sum:T",          \
          infer_skip, compute_skip),                                                               \
        .attrs = MF_ATTRS(MF_ONNX_FLOAT("epsilon"))
#define HEADS                                                                                      \
    MF_ONNX_INT("num_heads", 0), MF_ONNX_INT("unidirectional", 0), MF_ONNX_FLOAT("scale"),         \
        MF_ONNX_FLOAT("mask_filter_value"), MF_ONNX_INT("do_rotary", 0)

const mf_op_def mf_onnx_transformer_ops[] = {
    {LAYER("SimplifiedLayerNormalization", 2, "T V > Y:V inv_std_var:=f32", infer_simplified,
           compute_simplified),
     .attrs =
         MF_ATTRS(MF_ONNX_INT("axis", -1), MF_ONNX_FLOAT("epsilon"), MF_ONNX_INT("stash_type", 1))},
    {SKIP("SkipLayerNormalization", "T T T T T")},
    {SKIP("SkipSimplifiedLayerNormalization", "T T T T"), .variant = true},
    {LAYER(MF_MICROSOFT "EmbedLayerNormalization", 1,
           "=i32 =i32 T T T T T =i32 =i32 > output:T mask_index:=i32 sum:T", infer_embedding,
           compute_embedding),
     .attrs = MF_ATTRS(MF_ONNX_FLOAT("epsilon"), MF_ONNX_INT("mask_index_type", 1))},
    {LAYER(MF_MICROSOFT "Attention", 2, "T T T =i32 T T =i32 > output:T present:T", infer_attention,
           compute_attention),
     .variant = true, .attrs = MF_ATTRS(HEADS, MF_ONNX_INTS("qkv_hidden_sizes"))},
    {LAYER(MF_MICROSOFT "MultiHeadAttention", 1,
           "T T T T =i32 T T T =i32 =i32 > output:T key:T value:T qk:T", infer_attention,
           compute_attention),
     .attrs = MF_ATTRS(HEADS)},
    {0},
};
