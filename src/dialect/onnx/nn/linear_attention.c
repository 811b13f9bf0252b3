/* Attention through a state that each token updates. */
#include "dialect/onnx/nn/nn.h"

#define RULES MF_WORDS("gated_delta", "gated", "delta", "linear")
enum { NO_DELTA = 1, NO_DECAY = 2 }; /* the bits of a rule's place */
enum { QUERY, KEY, VALUE, PAST, DECAY, RATE };

static int64_t heads_of(const mf_op *op, int operand) {
    return mf_int_of(op, operand == QUERY                                 ? "q_num_heads"
                         : operand != KEY && mf_int_of(op, "v_num_heads") ? "v_num_heads"
                                                                          : "kv_num_heads");
}

/* The batch, the heads, and the widths of a key and a value. */
static mf_status state_shape(mf_inference *in, mf_dims *state) {
    mf_dims shapes[3];
    int rule = mf_onnx_choice(in->op, "update_rule", RULES);
    MF_ONNX_REQUIRE_CHOICE(in, "update_rule", RULES);
    MF_REQUIRE(in,
               mf_onnx_has(in->op, DECAY) == !(rule & NO_DECAY) &&
                   mf_onnx_has(in->op, RATE) == !(rule & NO_DELTA),
               "needs a decay and a beta if and only if its rule uses them");
    for (int i = 0; i < in->operands.count; i++) {
        if (i != PAST && mf_onnx_has(in->op, i)) {
            MF_REQUIRE_RANK(in, i, 3, 3);
            MF_TRY(mf_onnx_require_shape(
                in, i, mf_dims_splice(mf_in_shape(in, QUERY), 2, 1, MF_DIMS(MF_DYNAMIC))));
        }
        if (i <= VALUE)
            MF_TRY(mf_onnx_heads_shape(in, i, heads_of(in->op, i), &shapes[i]));
    }
    int64_t keys = shapes[KEY].at[1], values = shapes[VALUE].at[1];
    MF_REQUIRE(in,
               shapes[QUERY].at[1] % keys == 0 && values % keys == 0 &&
                   (values == keys || shapes[QUERY].at[1] == keys) &&
                   mf_sizes_compatible(shapes[QUERY].at[3], shapes[KEY].at[3]),
               "has heads that do not agree");
    *state = MF_DIMS(shapes[KEY].at[0], values, shapes[KEY].at[3], shapes[VALUE].at[3]);
    return mf_onnx_require_shape(in, PAST, *state);
}

static mf_status infer_linear(mf_inference *in) {
    mf_dims state, query = mf_in_shape(in, QUERY);
    MF_TRY(state_shape(in, &state));
    if (mf_onnx_has(in->op, PAST))
        MF_TRY(mf_require_class(in, mf_in(in, PAST), MF_FLOATS, "its state"));
    query.at[2] = mf_dynamic_multiply(MF_MAX(state.at[1], heads_of(in->op, QUERY)), state.at[3]);
    MF_TRY(mf_onnx_give(in, query));
    MF_TRY(mf_onnx_give(in, state));
    return mf_onnx_give(in, mf_dims_splice(state, 1, 0, MF_DIMS(query.at[1])));
}

/* A token's row of an operand that is laid out by head, or the same as a column. */
static mf_term row(mf_step *s, mf_term x, int64_t time) {
    return mf_onnx_part(s, x, 2, time, 1);
}

static mf_term column(mf_step *s, mf_term x, int64_t time) {
    return transposed(s, row(s, x, time), MF_DIMS(0, 1, 3, 2));
}

static mf_status update(mf_step *s, const mf_term *parts, int64_t time, mf_term *state) {
    mf_term change = row(s, parts[VALUE], time), recalled;
    MF_TRY(mf_afford(s->frame, s->op, MF_F32, (*state)->shape));
    if (parts[DECAY])
        *state = times(s, apply(s, &mf_kernel_exp, column(s, parts[DECAY], time)), *state);
    if (parts[RATE]) {
        MF_TRY(mf_onnx_matmul(s, row(s, parts[KEY], time), *state, &recalled));
        change = times(s, row(s, parts[RATE], time), minus(s, change, recalled));
    }
    *state = plus(s, *state, times(s, column(s, parts[KEY], time), change));
    return MF_OK;
}

static mf_status compute_linear(mf_step *s) {
    mf_inference in = mf_recheck(s);
    mf_dims shape;
    MF_TRY(state_shape(&in, &shape));
    int64_t heads = MF_MAX(shape.at[1], heads_of(s->op, QUERY)),
            tokens = mf_arg(s, QUERY)->shape.at[1];
    mf_term parts[RATE + 1] = {0};
    for (int i = 0; i <= RATE; i++) {
        mf_term x = mf_onnx_optional(s, i);
        int64_t width = x ? x->shape.at[2] : 0,
                own = i == RATE && width == 1 ? 1 : heads_of(s->op, i);
        MF_CHECK(s, !x || i < DECAY || width == own || (i == DECAY && width == own * shape.at[2]),
                 "has a decay or a beta of the wrong width");
        x = x ? mf_converted(s, x, MF_F32) : NULL;
        parts[i] = x && i != PAST ? mf_onnx_heads_repeated(s, mf_onnx_by_head(s, x, own),
                                                           i == QUERY ? heads : shape.at[1])
                                  : x;
    }
    mf_term state = parts[PAST] ? parts[PAST] : zeros(s, MF_F32, shape), answer;
    mf_dims snapshot = mf_dims_splice(shape, 1, 0, MF_DIMS(1));
    bool recorded = s->op->results.count > 2;
    mf_tensor *y = mf_keep(s,
                           mf_tensor_new(MF_F32, MF_DIMS(shape.at[0], heads, tokens, shape.at[3]))),
              *states = mf_keep(
                  s,
                  mf_tensor_new(MF_F32, mf_dims_splice(shape, 1, 0, MF_DIMS(recorded * tokens))));
    for (int64_t time = 0, first = s->temporaries.count; time < tokens; time++) {
        MF_TRY(mf_count_step(s->frame, s->op));
        MF_TRY(update(s, parts, time, &state));
        MF_TRY(mf_onnx_matmul(s, row(s, parts[QUERY], time),
                              mf_onnx_heads_repeated(s, state, heads), &answer));
        mf_update_slice(y, answer, MF_DIMS(0, 0, time, 0));
        if (recorded)
            mf_update_slice(states, reshaped(s, state, snapshot), MF_DIMS(0, time, 0, 0, 0));
        mf_onnx_keep_only(s, (int)first, &state, 1);
    }
    double scale = mf_float_of(s->op, "scale", 0);
    const mf_term results[] = {
        mf_onnx_heads_joined(s, scaled(s, y, scale ? scale : 1 / sqrt((double)shape.at[2]))), state,
        states};
    MF_EACH (i, s->op->results)
        mf_out(s, mf_converted(s, results[i], mf_result_type(s->op, i)->element));
    return MF_OK;
}

const mf_op_def mf_onnx_linear_attention_ops[] = {
    {MF_ONNX_OP("LinearAttention", 3, MF_MANY, MF_VARIADIC, "T T T S T T > T S|T S|T", infer_linear,
                compute_linear, MF_FLOATS),
     .attrs = MF_ATTRS({"q_num_heads", MF_AS_INT}, {"kv_num_heads", MF_AS_INT},
                       MF_ONNX_INT("v_num_heads", 0), MF_ONNX_INT("chunk_size", 64),
                       MF_ONNX_FLOAT("scale"), MF_ONNX_TEXT("update_rule")),
     MF_ONNX_SINCE(27)},
    {0},
};
