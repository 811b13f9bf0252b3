/* The ops of tfl that are tf's under another name. */
#include "dialect/all.h"
#include "dialect/tf/control.h"
#include "dialect/tfl/tfl.h"
#include "rewrite/driver.h"
#include "text/syntax.h"

/* "%a, %b {attrs} : type", or "(%a, %b) <{properties}> {attrs} : (types) -> type". */
static bool parse_binary(mf_parser *parser, mf_op *op) {
    if (mf_peek(parser) == '(')
        return mf_parse_generic_rest(parser, op);
    const mf_type *type =
        mf_parse_operands(parser, op) && mf_parse_attrs(parser, op) && mf_expect(parser, ":")
            ? mf_parse_type(parser)
            : NULL;
    for (int i = 0; type && i < op->operands.count; i++)
        mf_type_operand(parser, op, i, type);
    mf_add_result(op, type);
    return !parser->failed;
}

static void print_binary(mf_printer *printer, const mf_op *op) {
    const mf_type *type = mf_result_type(op, 0);
    if (!mf_types_equal(type, mf_operand_type(op, 0)) ||
        !mf_types_equal(type, mf_operand_type(op, 1))) {
        mf_print_generic_rest(printer, op);
        return;
    }
    mf_print(printer, " ");
    mf_print_operands(printer, op, 0, 2);
    mf_print_attrs(printer, op, " ");
    mf_print(printer, " : ");
    mf_append_type(printer->out, type);
}

/* Its function runs before anything else, on the first call only. */
static mf_status eval_call_once(mf_frame *frame, const mf_op *op) {
    const mf_op *function = mf_find_symbol(op, mf_attr_of(op, "session_init_function")->text.start);
    MF_EACH (i, frame->kept)
        if (frame->kept.items[i].op == op)
            return MF_OK;
    if (!function || !mf_has_trait(function, MF_FUNCTION))
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                          "names a function that the module lacks");
    mf_tensors values = {0};
    mf_tensor *mark = mf_tensor_tuple(&values);
    mf_keep_value(frame, op, mark);
    mf_release(mark);
    mf_status status = mf_call(frame, function, &values);
    mf_tensors_free(&values);
    return status;
}

static const mf_attr_def mirror_mode = {"mirror_pad_attr", MF_SPELL_WORD,
                                        MF_WORDS("REFLECT", "SYMMETRIC")};

#define LIKE MF_TFL_LIKE
#define AS_TF(weight) MF_TFL_MADE(as_tf, weight)
#define UNARY(name, like, weight)                                                                  \
    { LIKE(name, 1, 1, like), .traits = MF_ELEMENTWISE, MF_TFL_MADE(unary, weight) }
#define PLAIN(name, like, weight)                                                                  \
    { LIKE(name, 2, 1, like), .traits = MF_ELEMENTWISE, MF_TFL_MADE(binary, weight) }
#define SHORT .traits = MF_ELEMENTWISE, .syntax = "@", .parse = parse_binary, .print = print_binary
#define BINARY(name, like, weight)                                                                 \
    { LIKE(name, 2, 1, like), SHORT, MF_TFL_MADE(binary, weight) }
#define FUSED(name, like, weight)                                                                  \
    { LIKE(name, 2, 1, like), SHORT, .attrs = MF_ATTRS(MF_TFL_FUSED), MF_TFL_MADE(binary, weight) }
#define SHAPED(name, operands, like, shapes)                                                       \
    LIKE(name, operands, 1, like), .shape_operands = (shapes)
#define REDUCTION(name, like, weight)                                                              \
    { SHAPED(name, 2, like, 2), .attrs = MF_ATTRS(MF_TF_FLAG("keep_dims", false)), AS_TF(weight) }
#define AXIS(fallback) MF_TFL_NUMBER("axis", fallback)
#define BLOCKS(name, like)                                                                         \
    { LIKE(name, 1, 1, like), .attrs = MF_ATTRS({"block_size", MF_AS_I32}), AS_TF(1) }
#define RESIZE(name, like)                                                                         \
    {                                                                                              \
        SHAPED(name, 2, like, 2),                                                                  \
            .attrs = MF_ATTRS(MF_TF_FLAG("align_corners", false),                                  \
                              MF_TF_FLAG("half_pixel_centers", false)),                            \
            AS_TF(3)                                                                               \
    }
#define POOL(name, like)                                                                           \
    {                                                                                              \
        LIKE(name, 1, 1, like),                                                                    \
            .attrs =                                                                               \
                MF_ATTRS({"filter_height", MF_AS_I32}, {"filter_width", MF_AS_I32},                \
                         {"stride_h", MF_AS_I32}, {"stride_w", MF_AS_I32},                         \
                         {"padding", MF_AS_DEFINED, MF_REQUIRED, &mf_tf_padding}, MF_TFL_FUSED),   \
            MF_TFL_MADE(pool, 6)                                                                   \
    }
#define STATEFUL .traits = (MF_EFFECTS | MF_OWN_SHAPES)

static const mf_op_def ops[] = {
    UNARY("abs", "Abs", 2),
    UNARY("ceil", "Ceil", 1),
    UNARY("cos", "Cos", 1),
    UNARY("elu", "Elu", 1),
    UNARY("exp", "Exp", 2),
    UNARY("floor", "Floor", 1),
    UNARY("log", "Log", 1),
    UNARY("logical_not", "LogicalNot", 1),
    UNARY("logistic", "Sigmoid", 4),
    UNARY("neg", "Neg", 1),
    UNARY("relu", "Relu", 5),
    UNARY("relu6", "Relu6", 4),
    UNARY("round", "Round", 1),
    UNARY("rsqrt", "Rsqrt", 2),
    UNARY("sign", "Sign", 1),
    UNARY("sin", "Sin", 1),
    UNARY("sqrt", "Sqrt", 1),
    UNARY("square", "Square", 1),
    UNARY("tanh", "Tanh", 4),
    {LIKE("leaky_relu", 1, 1, "LeakyRelu"), .traits = MF_ELEMENTWISE,
     .attrs = MF_ATTRS({"alpha", MF_AS_FLOAT}), MF_TFL_MADE(unary, 3)},
    {LIKE("complex_abs", 1, 1, "ComplexAbs")},
    {LIKE("imag", 1, 1, "Imag")},
    {LIKE("real", 1, 1, "Real")},
    {LIKE("zeros_like", 1, 1, "ZerosLike")},
    {LIKE("log_softmax", 1, 1, "LogSoftmax"), AS_TF(1)},
    {LIKE("bitcast", 1, 1, "Bitcast")},
    {LIKE("cast", 1, 1, "Cast"), .traits = MF_OWN_SHAPES, AS_TF(2)},

    FUSED("add", "AddV2", 18),
    FUSED("div", "Div", 4),
    FUSED("mul", "Mul", 14),
    FUSED("sub", "Sub", 8),
    BINARY("floor_div", "FloorDiv", 1),
    BINARY("greater", "Greater", 1),
    BINARY("greater_equal", "GreaterEqual", 1),
    BINARY("less", "Less", 1),
    BINARY("less_equal", "LessEqual", 1),
    BINARY("logical_and", "LogicalAnd", 1),
    BINARY("logical_or", "LogicalOr", 1),
    BINARY("not_equal", "NotEqual", 1),
    BINARY("pow", "Pow", 1),
    BINARY("squared_difference", "SquaredDifference", 2),
    PLAIN("atan2", "Atan2", 1),
    PLAIN("bitwise_xor", "BitwiseXor", 1),
    PLAIN("equal", "Equal", 1),
    PLAIN("floor_mod", "FloorMod", 1),
    PLAIN("maximum", "Maximum", 4),
    PLAIN("minimum", "Minimum", 4),
    PLAIN("right_shift", "RightShift", 1),
    {LIKE("add_n", 1, 1, "AddN"), .traits = MF_VARIADIC},
    {LIKE("select", 3, 1, "Select"), AS_TF(1)},
    {LIKE("select_v2", 3, 1, "SelectV2"), AS_TF(2)},

    REDUCTION("mean", "Mean", 7),
    REDUCTION("reduce_all", "All", 1),
    REDUCTION("reduce_any", "Any", 1),
    REDUCTION("reduce_max", "Max", 3),
    REDUCTION("reduce_min", "Min", 1),
    REDUCTION("reduce_prod", "Prod", 1),
    REDUCTION("sum", "Sum", 5),
    {SHAPED("arg_max", 2, "ArgMax", 2), AS_TF(2)},
    {SHAPED("arg_min", 2, "ArgMin", 2), AS_TF(1)},
    {SHAPED("cumsum", 2, "Cumsum", 2),
     .attrs = MF_ATTRS(MF_TF_FLAG("exclusive", false), MF_TF_FLAG("reverse", false)), AS_TF(1)},
    {LIKE("topk_v2", 2, 2, "TopKV2"), .shape_operands = 2, AS_TF(1)},
    {LIKE("batch_matmul", 2, 1, "BatchMatMulV3"),
     .attrs = MF_ATTRS(MF_TF_FLAG("adj_x", false), MF_TF_FLAG("adj_y", false)), AS_TF(8)},
    POOL("average_pool_2d", "AvgPool"),
    POOL("max_pool_2d", "MaxPool"),

    {LIKE("pseudo_const", 0, 1, "Const"), .traits = MF_CONSTANT,
     .attrs = MF_ATTRS({"value", MF_AS_ANY})},
    {"no_value", .results = 1, .eval = mf_eval_tuple},
    {SHAPED("fill", 2, "Fill", 1)},
    {SHAPED("range", 3, "Range", 7), .traits = MF_OWN_SHAPES},
    {SHAPED("random_uniform", 1, "RandomUniform", 1), .traits = MF_EFFECTS},
    {SHAPED("random_standard_normal", 1, "RandomStandardNormal", 1), .traits = MF_EFFECTS},
    {LIKE("shape", 1, 1, "Shape")},
    {LIKE("rank", 1, 1, "Rank")},
    {SHAPED("reshape", 2, "Reshape", 2), AS_TF(7)},
    {SHAPED("expand_dims", 2, "ExpandDims", 2), AS_TF(2)},
    {LIKE("squeeze", 1, 1, "Squeeze"), .attrs = MF_ATTRS({"squeeze_dims", MF_AS_DIMS, MF_OPTIONAL}),
     AS_TF(1)},
    {SHAPED("transpose", 2, "Transpose", 2), AS_TF(6)},
    {SHAPED("broadcast_to", 2, "BroadcastTo", 2), AS_TF(2)},
    {SHAPED("broadcast_args", 2, "BroadcastArgs", 3)},
    {LIKE("pack", 1, 1, "Pack"), .traits = MF_VARIADIC, .attrs = MF_ATTRS(AXIS(0)), AS_TF(2)},
    {LIKE("unpack", 1, MF_MANY, "Unpack"), .attrs = MF_ATTRS(AXIS(0)), AS_TF(1)},
    {LIKE("concatenation", 1, 1, "ConcatV2"), .traits = MF_VARIADIC,
     .attrs = MF_ATTRS(AXIS(0), MF_TFL_FUSED), MF_TFL_MADE(concatenation, 6)},
    {LIKE("split", 2, MF_MANY, "Split"), .shape_operands = 1, AS_TF(2)},
    {LIKE("split_v", 3, MF_MANY, "SplitV"), .shape_operands = 6, AS_TF(1)},
    {SHAPED("tile", 2, "Tile", 2), AS_TF(2)},
    {SHAPED("slice", 3, "Slice", 6), AS_TF(3)},
    {SHAPED("strided_slice", 4, "StridedSlice", 14),
     .attrs = MF_ATTRS(MF_TFL_NUMBER("begin_mask", 0), MF_TFL_NUMBER("end_mask", 0),
                       MF_TFL_NUMBER("ellipsis_mask", 0), MF_TFL_NUMBER("new_axis_mask", 0),
                       MF_TFL_NUMBER("shrink_axis_mask", 0), MF_TF_FLAG("offset", false)),
     AS_TF(4)},
    {SHAPED("pad", 2, "Pad", 2), AS_TF(4)},
    {SHAPED("padv2", 3, "PadV2", 2), AS_TF(2)},
    {SHAPED("mirror_pad", 2, "MirrorPad", 2),
     .attrs = MF_ATTRS({"mode", MF_AS_DEFINED, MF_REQUIRED, &mirror_mode}), AS_TF(2)},
    {SHAPED("reverse_v2", 2, "ReverseV2", 2), AS_TF(1)},
    BLOCKS("depth_to_space", "DepthToSpace"),
    BLOCKS("space_to_depth", "SpaceToDepth"),
    {SHAPED("batch_to_space_nd", 3, "BatchToSpaceND", 6), AS_TF(1)},
    {SHAPED("space_to_batch_nd", 3, "SpaceToBatchND", 6), AS_TF(1)},
    RESIZE("resize_bilinear", "ResizeBilinear"),
    RESIZE("resize_nearest_neighbor", "ResizeNearestNeighbor"),
    {LIKE("gather", 2, 1, "Gather"), .traits = MF_MAY_BE_UNDEFINED,
     .attrs = MF_ATTRS(AXIS(0), MF_TFL_NUMBER("batch_dims", 0)), AS_TF(3)},
    {LIKE("gather_nd", 2, 1, "GatherNd"), .traits = MF_MAY_BE_UNDEFINED, AS_TF(1)},
    {SHAPED("scatter_nd", 3, "ScatterNd", 4)},
    {SHAPED("one_hot", 4, "OneHot", 2), .attrs = MF_ATTRS(AXIS(-1)), AS_TF(1)},
    {LIKE("where", 1, 1, "Where"), .traits = MF_OWN_SHAPES},
    {LIKE("unique", 1, 2, "Unique"), .traits = MF_OWN_SHAPES},
    {SHAPED("segment_sum", 2, "SegmentSum", 2)},
    {SHAPED("unsorted_segment_max", 3, "UnsortedSegmentMax", 4)},
    {SHAPED("unsorted_segment_min", 3, "UnsortedSegmentMin", 4)},
    {SHAPED("unsorted_segment_prod", 3, "UnsortedSegmentProd", 4)},
    {SHAPED("unsorted_segment_sum", 3, "UnsortedSegmentSum", 4)},

    {LIKE("var_handle", 0, 1, "VarHandleOp"), STATEFUL,
     .attrs = MF_ATTRS({"container", MF_AS_STRING, MF_OPTIONAL},
                       {"shared_name", MF_AS_NAME, MF_OPTIONAL})},
    {LIKE("read_variable", 1, 1, "ReadVariableOp"), STATEFUL},
    {LIKE("assign_variable", 2, 0, "AssignVariableOp"), STATEFUL},
    {"call_once", .traits = MF_EFFECTS, .attrs = MF_ATTRS({"session_init_function", MF_AS_NAME}),
     .eval = eval_call_once},
    {LIKE("while", 0, MF_MANY, "WhileRegion"), .regions = 2, .traits = MF_VARIADIC | MF_OWN_SHAPES,
     .flow = {MF_FLOW_LOOP, .first_yield = {-1, 0}}},
    {LIKE("if", 1, MF_MANY, "IfRegion"), .regions = 2, .traits = MF_OWN_SHAPES,
     .flow = {MF_FLOW_BRANCH, .choose = mf_choose_if}},
    {"yield", .traits = MF_VARIADIC | MF_TERMINATOR},
    {0},
};

static const char *constant_for(const mf_type *type) {
    if (mf_is_quantized(type))
        return "tfl.pseudo_qconst";
    return mf_is_tensor(type) && (mf_type_class(type) & MF_ANY_ELEMENT) ? "tfl.pseudo_const" : NULL;
}

extern const char mf_legalize_rules[];

static mf_status run_legalize(mf_pass_run *run) {
    mf_rules rules = {run->module->registry};
    mf_pass_run own = *run;
    own.rewriter = &(mf_rewriter){&rules};
    mf_status status = mf_add_rules(&rules, "legalize.rules", mf_span_of(mf_legalize_rules),
                                    run->limits, run->error);
    if (status == MF_OK)
        status = mf_apply_rules_pass.run(&own);
    run->changed = own.changed;
    mf_rules_free(&rules);
    return status;
}

static const mf_pass legalize_pass = {"tfl-legalize-tf",
                                      "Turns ops of tf into those of tfl, by rules", run_legalize};

const mf_dialect mf_tfl_dialect = {
    .name = "tfl",
    .tables = (const mf_op_table[]){ops, mf_tfl_layer_ops, mf_tfl_quantization_ops, NULL},
    .attrs = (const mf_attr_def *const[]){&mirror_mode, NULL},
    .passes = (const mf_pass *const[]){&legalize_pass, NULL},
    .array_dims = true,
    .fails_at_run_time = true,
    .partial = true,
    .tolerates = mf_tf_tolerates,
    .type_prefix = "!tf_type.",
    .constant_for = constant_for,
    .plain_ops = "tfl.abs tfl.logical_not",
    .gen = &mf_tfl_gen,
    .eval_quantized = mf_tfl_eval_quantized};
