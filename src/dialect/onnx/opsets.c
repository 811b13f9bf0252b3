/* What each opset allows. A row takes the spellings of them all, but an op that is generated or
 * mutated must keep to its module's. */
#include "dialect/onnx/generate.h"

/* An op has an attribute, perhaps with this text; or else at least so many operands. */
typedef struct {
    const char *ops, *attr, *text;
    int operands, since, until;
} spelling;

#define REDUCTIONS                                                                                 \
    "ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceMax ReduceMean ReduceMin ReduceProd "    \
    "ReduceSumSquare"

static const spelling spellings[] = {
    {REDUCTIONS, "axes", .until = 18},
    {REDUCTIONS, "noop_with_empty_axes", .since = 18},
    {REDUCTIONS, .operands = 2, .since = 18},
    {"ReduceSum Squeeze Unsqueeze", "axes", .until = 13},
    {"AveragePool", "dilations", .since = 19},
    {"BatchNormalization", "spatial", .until = 9},
    {"BatchNormalization", "training_mode", .since = 14},
    {"Cast CastLike", "saturate", .since = 19},
    {"Clip", "max", .until = 11},
    {"Clip", "min", .until = 11},
    {"DequantizeLinear QuantizeLinear", "block_size", .since = 21},
    {"DequantizeLinear", "output_dtype", .since = 23},
    {"QuantizeLinear", "output_dtype", .since = 21},
    {"QuantizeLinear", "precision", .since = 23},
    {"QuantizeLinear", "saturate", .since = 19},
    {"Dropout", "ratio", .until = 12},
    {"GRU LSTM RNN", "layout", .since = 14},
    {"GroupNormalization", "num_groups", .since = 21},
    {"LayerNormalization", .operands = 1, .since = 17},
    {"LpPool", "ceil_mode", .since = 18},
    {"LpPool", "dilations", .since = 18},
    {"Pad", "mode", "wrap", .since = 19},
    {"Pad", "pads", .until = 11},
    {"Pad", "value", .until = 11},
    {"Pad", .operands = 4, .since = 18},
    {"Range", "stash_type", .since = 27},
    {"Reshape", "allowzero", .since = 14},
    {"Resize", "antialias", .since = 18},
    {"Resize", "axes", .since = 18},
    {"Resize", "coordinate_transformation_mode", "half_pixel_symmetric", .since = 19},
    {"ScatterElements ScatterND", "reduction", .since = 16},
    {"ScatterElements ScatterND", "reduction", "max", .since = 18},
    {"ScatterElements ScatterND", "reduction", "min", .since = 18},
    {"Shape", "end", .since = 15},
    {"Shape", "start", .since = 15},
    {"Slice", "axes", .until = 10},
    {"Split", "num_outputs", .since = 18},
    {"TopK", "k", .until = 10},
    {"Attention", "left_window_size", .since = 25},
    {"Attention", "right_window_size", .since = 25},
};

static bool is_spelled(const mf_op *op, const spelling *way) {
    bool has = way->attr ? mf_attr_of(op, way->attr) != NULL : op->operands.count >= way->operands;
    return has && mf_has_word(way->ops, op->def->name) &&
           (!way->text || mf_streq(mf_text_of(op, way->attr), way->text));
}

/* Engines do not agree on what any other number in a flag means. */
static bool has_strange_flag(const mf_op *op) {
    static const char flags[] =
        "align_corners allowzero antialias ceil_mode count_include_pad exclude_outside exclusive "
        "fmod input_forget interleaved is_causal keepdims largest layout linear_before_reset "
        "noop_with_empty_axes reverse saturate select_last_index sorted stash_type storage_order "
        "training_mode transA transB upper";
    MF_EACH (i, op->attrs) {
        const mf_named_attr *attr = &op->attrs.items[i];
        if (attr->value->kind == MF_ATTR_NUMBER && attr->value->bits > 1 &&
            mf_has_word(flags, attr->name))
            return true;
    }
    return false;
}

/* Quantised models have types of fewer than 8 bits, and floats of 8, which few ops take. */
static bool is_tiny(mf_element element) {
    return mf_is_inexact(element) ? element.bits <= 8 : element.bits > 1 && element.bits < 8;
}

static bool has_tiny_type(const mf_op *op) {
    bool any = false;
    MF_EACH (i, op->operands)
        any |= is_tiny(mf_operand_type(op, i)->element);
    MF_EACH (i, op->results)
        any |= is_tiny(mf_result_type(op, i)->element);
    return any;
}

/* A signature's I is a type of indices. */
static bool has_strange_indices(const mf_op *op) {
    mf_ports ports = mf_ports_of(op->def->signature, MF_INPUT_PORTS, op->operands.count);
    int first = mf_operand_typed(&ports, mf_span_of("I"));
    return first >= 0 && mf_onnx_has(op, first) &&
           (mf_type_class(mf_operand_type(op, first)) != MF_SIGNED_INTS ||
            mf_operand_type(op, first)->element.bits < 32);
}

/* Real numbers are floats of 32 bits or fewer, and stored ones are narrower, but for a bias. */
static bool has_strange_quantization(const mf_op *op, int opset) {
    bool forward = mf_is_named(op, "onnx.QuantizeLinear");
    if (!forward && !mf_is_named(op, "onnx.DequantizeLinear"))
        return false;
    mf_element real = (forward ? mf_operand_type(op, 0) : mf_result_type(op, 0))->element,
               stored = (forward ? mf_result_type(op, 0) : mf_operand_type(op, 0))->element;
    if (real.kind != MF_KIND_FLOAT || real.bits > 32 || (real.bits < 32 && opset < 19))
        return true;
    return (forward || !mf_same_element(stored, MF_I32)) &&
           (mf_is_bool(stored) || stored.bits > (opset >= 21 && mf_is_integer(stored) ? 16 : 8));
}

static bool has_late_type(const mf_op *op, int opset) {
    mf_onnx_history history = mf_onnx_history_of(op->def);
    const mf_type *type = mf_main_type(op);
    if (has_tiny_type(op))
        return opset < 21 || !mf_has_word("Cast DequantizeLinear Flatten Identity Pad "
                                          "QuantizeLinear Reshape Squeeze Transpose Unsqueeze",
                                          op->def->name);
    if (mf_is_named(op, "onnx.BitShift"))
        return opset < 28 && !mf_is_unsigned(type->element);
    if (mf_type_class(type) & MF_INTS)
        return opset < history.ints || (type->element.bits < 32 && opset < history.narrow);
    if (mf_is_bool(type->element))
        return opset < history.bools;
    return mf_is_named(op, "onnx.Mod") && opset < 28 && !mf_int_of(op, "fmod");
}

/* Some engines take a scalar and a list of one alike, but ONNX does not. */
static bool has_strange_list(const mf_op *op) {
    for (int i = mf_is_named(op, "onnx.Clip");
         mf_has_word("Range Clip", op->def->name) && i < op->operands.count; i++)
        if (mf_operand_type(op, i)->rank > 0)
            return true;
    if (!mf_has_word("Slice Reshape Expand Tile Squeeze Unsqueeze Split TopK", op->def->name) &&
        !mf_starts_with(op->def->name, "Reduce"))
        return false;
    for (int i = 1; i < op->operands.count; i++)
        if (mf_is_tensor(mf_operand_type(op, i)) && mf_operand_type(op, i)->rank == 0)
            return true;
    return false;
}

/* ONNX's formula for the padding may then be negative, and engines do not agree on what that means.
 */
static bool skips_elements(const mf_op *op) {
    if (!mf_ends_with(op->name, "Pool") || !mf_attr_of(op, "strides") ||
        !mf_starts_with(mf_text_of(op, "auto_pad"), "SAME"))
        return false;
    mf_dims strides = mf_attr_dims(mf_attr_of(op, "strides")),
            sizes = mf_attr_dims(mf_attr_of(op, "kernel_shape"));
    for (int d = 0; d < MF_MIN(strides.count, sizes.count); d++)
        if (strides.at[d] > sizes.at[d])
            return true;
    return false;
}

bool mf_onnx_is_refused(const mf_op *op) {
    if (!op->kind || op->kind->dialect->gen != &mf_onnx_gen)
        return op->def->flow.kind == MF_FLOW_CALL; /* a model is written as one graph */
    int opset = mf_onnx_opset(op->module);
    if (opset < mf_onnx_history_of(op->def).since || has_strange_flag(op) || has_strange_list(op) ||
        skips_elements(op) ||
        (mf_starts_with(op->def->name, "Global") && mf_operand_type(op, 0)->rank == 2) ||
        has_strange_quantization(op, opset) ||
        (op->def->signature && op->operands.count &&
         (has_late_type(op, opset) || has_strange_indices(op))))
        return true;
    for (const spelling *way = spellings; way < spellings + MF_COUNT(spellings); way++)
        if ((opset < way->since || (way->until && opset >= way->until)) && is_spelled(op, way))
            return true;
    return mf_is_named(op, "onnx.Split") && opset >= 18 && op->operands.count == 1 &&
           !mf_attr_of(op, "num_outputs");
}
