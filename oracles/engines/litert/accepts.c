/* What LiteRT takes. One op that it declines would spoil its whole pack. */
#include "dialect/quant/quant.h"
#include "dialect/tfl/tfl.h"
#include "oracles/engines/litert/litert.h"

typedef struct {
    const char *types, *ops; /* a quantised type is "q" and its storage */
} support;

#define QUANTIZED " qi8 qui8 qi16"
#define MOVERS                                                                                     \
    "broadcast_to concatenation expand_dims gather gather_nd pack reshape reverse_v2 select "      \
    "select_v2 slice squeeze strided_slice tile transpose"

/* By the type of the first operand that is data. */
static const support kernels[] = {
    {"f32", "atan2 ceil cos floor local_response_normalization log round sin sqrt"},
    /* In 16 bits, exp and rsqrt interpolate a table, and may be hundreds of steps off by design. */
    {"f32 qi8", "elu exp rsqrt"},
    {"f32 qi8 qi16", "abs batch_matmul"},
    {"f32 qi8 qui8", "gelu hard_swish l2_normalization log_softmax prelu relu_0_to_1 relu_n1_to_1"},
    {"f32" QUANTIZED,
     "average_pool_2d conv_2d depthwise_conv_2d dequantize fully_connected leaky_relu "
     "logistic max_pool_2d quantize relu relu6 resize_bilinear resize_nearest_neighbor softmax "
     "tanh transpose_conv"},
    {"f32 i32", "floor_div pow sign square"},
    {"f32 i32 qi8", "squared_difference"},
    {"f32 i32 qui8", "div"},
    {"f32 i32 qi8 qui8", "arg_max arg_min"},
    {"f32 i32 i64", "cumsum floor_mod neg one_hot reduce_prod"},
    {"f32 i32 i64 qi8 qui8", "depth_to_space space_to_depth"},
    {"f32 i32 i64" QUANTIZED,
     "add batch_to_space_nd equal greater greater_equal less less_equal maximum mean minimum "
     "mirror_pad mul "
     "not_equal pad padv2 reduce_max reduce_min space_to_batch_nd split split_v sub sum topk_v2"},
    {"f32 i32" QUANTIZED, "unpack"},
    {"i32", "bitwise_xor right_shift"},
    {"i1", "logical_and logical_not logical_or reduce_all reduce_any"},
    {"f32 i32 i64 i1", "cast shape"},
    {"f32 i32 i64 i1" QUANTIZED, MOVERS},
    {0},
};

static const support converted[] = {
    {"f32", "atan2 batch_norm_inference cbrt ceil cosine exponential exponential_minus_one floor "
            "is_finite log log_plus_one logistic power round_nearest_even rsqrt sine sqrt tanh "
            "reduce_window"},
    {"f32 qi8", "convolution dot_general uniform_dequantize uniform_quantize"},
    {"f32 i32", "abs clamp compare divide maximum minimum negate reduce sign subtract"},
    {"f32 i32 qi8", "add multiply pad"},
    {"i32", "remainder"},
    {"i1", "and not or"},
    {"f32 i32 i1", "convert dynamic_slice dynamic_update_slice gather iota reverse select"},
    {"f32 i32 i1 qi8", "broadcast_in_dim concatenate reshape slice transpose"},
    {0},
};

static bool lists_type(const char *types, const mf_type *type) {
    mf_buffer name = {0};
    mf_append(&name, mf_is_quantized(type) ? "q" : "");
    mf_append_element(&name, mf_stored_element(type));
    bool listed = mf_has_word(types, name.bytes);
    mf_buffer_free(&name);
    return listed;
}

static bool is_listed(const support *table, const mf_op *op) {
    const mf_type *main = op->def->signature ? mf_main_type(op)
                          : op->operands.count
                              ? mf_operand_type(op, mf_streq(op->def->name, "select"))
                              : mf_result_type(op, 0);
    while (table->ops && !mf_has_word(table->ops, op->def->name))
        table++;
    return table->ops && lists_type(table->types, main);
}

static bool has_usual_types(const mf_op *op, const char *types) {
    for (int i = -op->results.count; i < op->operands.count; i++) {
        const mf_type *type = i < 0 ? mf_result_type(op, -1 - i) : mf_operand_type(op, i);
        if (!mf_is_token(type) && (!lists_type(types, type) || type->rank > 4 ||
                                   !mf_is_static(type) || !mf_dims_product(mf_shape_of(type))))
            return false;
    }
    return true;
}

/* Some kernels read an i64 as two i32, and only the converter's verifier would object. */
static bool has_usual_indices(const mf_op *op) {
    MF_EACH (i, op->operands)
        if (op->def->shape_operands >> i & 1 && mf_operand_type(op, i)->element.bits != 32 &&
            !mf_has_word("arg_max arg_min broadcast_to expand_dims mirror_pad pad padv2 slice tile",
                         op->def->name))
            return false;
    return true;
}

static bool has_usual_shapes(const mf_op *op) {
    const mf_type *first = mf_operand_type(op, 0);
    if (mf_streq(op->def->name, "prelu"))
        return mf_operand_type(op, 1)->rank == first->rank - 1 && first->rank > 1 &&
               mf_dims_equal(mf_shape_of(first), mf_shape_of(mf_result_type(op, 0)));
    if (mf_streq(op->def->name, "atan2"))
        return mf_types_equal(first, mf_operand_type(op, 1));
    if (mf_streq(op->def->name, "reverse_v2"))
        return mf_operand_type(op, 1)->sizes[0] == 1;
    return !mf_streq(op->def->name, "local_response_normalization") || first->rank == 4;
}

/* The converter knows a reduction by the one op in its body. */
static bool has_plain_body(const mf_op *op) {
    const mf_op *inner = op->regions.count ? mf_body(op, 0)->first : NULL;
    return !inner || (op->results.count == 1 && inner->next && !inner->next->next &&
                      mf_has_word("add maximum minimum multiply", inner->def->name));
}

/* The converter dies when it folds an op on quantised constants. */
static bool folds_quantized(const mf_op *op) {
    const mf_value *first = op->operands.count ? mf_operand_value(op, 0) : NULL;
    return first && mf_is_quantized(first->type) && first->op &&
           mf_has_trait(first->op, MF_CONSTANT);
}

/* The converter turns a product of floats with quantised weights into one that quantises the
 * floats, on purpose, where StableHLO would dequantise the weights. */
static bool is_hybrid(const mf_op *op) {
    return mf_has_word("convolution dot_general", op->def->name) &&
           mf_is_quantized(mf_operand_type(op, 0)) != mf_is_quantized(mf_operand_type(op, 1));
}

static bool has_splat_operand(const mf_op *op, double number) {
    bool found = false;
    MF_EACH (i, op->operands) {
        const mf_attr *constant = mf_constant_attr(mf_operand_value(op, i));
        mf_tensor *values = constant ? mf_attr_tensor(constant) : NULL;
        found |= values && values->count && values->element.kind == MF_KIND_FLOAT &&
                 mf_is_splat(values) && mf_get(values, 0).f == number;
        mf_release(values);
    }
    return found;
}

static bool reduces_single_terms(const mf_op *op) {
    return mf_has_word("reduce reduce_max reduce_min reduce_prod sum mean", op->def->name) &&
           mf_dims_product(mf_shape_of(mf_operand_type(op, 0))) ==
               mf_dims_product(mf_shape_of(mf_result_type(op, 0)));
}

/* Whether it only moves its operands' values, or may be folded to one of them. */
static bool passes_values_on(const mf_op *op) {
    const char *name = op->def->name;
    return mf_has_word(MOVERS " broadcast_in_dim concatenate mirror_pad pad padv2 reverse", name) ||
           mf_has_word("call cast convert", name) || reduces_single_terms(op) ||
           (mf_has_word("add sub subtract", name) && has_splat_operand(op, 0)) ||
           (mf_has_word("mul multiply div divide pow power", name) && has_splat_operand(op, 1));
}

static bool is_dequantized(const mf_value *value) {
    const mf_op *op = value->op;
    if (op && passes_values_on(op))
        MF_EACH (i, op->operands)
            if (is_dequantized(mf_operand_value(op, i)))
                return true;
    return op && mf_ends_with(op->name, "dequantize");
}

/* It also leaves out a rounding on purpose: when it fuses an activation into its producer, and when
 * it lets an op read what was quantised anew, or reduced over no more than itself, from where it
 * came. */
static bool may_lose_rounding(const mf_op *op) {
    const mf_op *producer = op->operands.count ? mf_operand_value(op, 0)->op : NULL;
    if (mf_has_word("tfl.sum tfl.mean", op->name) && mf_is_quantized(mf_result_type(op, 0)))
        return reduces_single_terms(op);
    if (producer && mf_has_word("quantize uniform_quantize", op->def->name))
        return is_dequantized(mf_operand_value(op, 0));
    return producer && mf_starts_with(op->def->name, "relu") &&
           (mf_attr_of(producer, "fused_activation_function") ||
            mf_is_named(producer, "tfl.batch_matmul")) &&
           !mf_types_equal(mf_operand_type(op, 0), mf_result_type(op, 0));
}

/* A .tflite file cannot say that a result has less than the range of its storage. */
static bool narrows_result(const mf_op *op) {
    mf_arena arena = {0};
    mf_quant_parameters type;
    bool narrows =
        op->results.count && mf_read_quantized(&arena, mf_result_type(op, 0), &type) &&
        (type.least > mf_lowest(type.storage).i || type.greatest < mf_highest(type.storage).i);
    mf_arena_free(&arena);
    return narrows;
}

bool mf_litert_accepts(const mf_target *target, const mf_op *op) {
    if (mf_has_trait(op, MF_TERMINATOR | MF_FUNCTION | MF_SYMBOL_TABLE) ||
        mf_is_named(op, "tfl.no_value") || op->kind == target->registry->call)
        return true;
    if (may_lose_rounding(op) ||
        (mf_has_word("quantize uniform_quantize", op->def->name) && narrows_result(op)))
        return false;
    if (mf_starts_with(op->name, "tfl."))
        return has_usual_types(op, "f32 i32 i64 i1 qi4 qi32" QUANTIZED) &&
               (mf_has_trait(op, MF_CONSTANT) ||
                (is_listed(kernels, op) && has_usual_indices(op) && has_usual_shapes(op)));
    return op->results.count && has_usual_types(op, "f32 i32 i1 qi8") &&
           (mf_has_trait(op, MF_CONSTANT) || (is_listed(converted, op) && has_plain_body(op) &&
                                              !folds_quantized(op) && !is_hybrid(op)));
}
