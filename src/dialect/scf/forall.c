/* forall, which misfold reads and prints but does not run. MLIR 16 calls it foreach_thread, and has
 * only operands for its upper bounds. */
#include "dialect/scf/scf.h"
#include "ir/segments.h"

static const char *const lists[] = {"staticLowerBound", "staticUpperBound", "staticStep"};
static const char *const words[] = {"=", "to", "step"};

static bool is_old(const mf_op *op) {
    return mf_streq(op->def->name, "foreach_thread");
}

static bool parse_range(mf_parser *parser, mf_op *op, int rank, int sizes[3]) {
    bool counts = mf_accept(parser, "in");
    for (int i = 0; i < 3; i++) {
        int first = op->operands.count;
        if (counts && i != MF_FOR_UPPER)
            mf_set_dims(op, lists[i], mf_dims_filled(rank, i == MF_FOR_STEP));
        else if ((!counts && !mf_expect(parser, words[i])) || !mf_expect(parser, "(") ||
                 !mf_parse_mixed_list(parser, op, lists[i]) || !mf_expect(parser, ")"))
            return false;
        sizes[i] = op->operands.count - first;
    }
    return true;
}

static bool parse_forall(mf_parser *parser, mf_op *op) {
    mf_named_arguments arguments = {0};
    int sizes[4];
    if (!mf_scf_parse_counters(parser, &arguments) ||
        !parse_range(parser, op, arguments.count, sizes) ||
        !mf_scf_parse_carried(parser, op, "shared_outs", &arguments) ||
        !mf_scf_parse_body(parser, op, &arguments, op->def->data))
        return false;
    mf_op *end = mf_body(op, 0)->last;
    if (end->def->regions == 1 && !end->regions.count)
        mf_add_block(mf_add_region(end));
    sizes[3] = op->results.count;
    mf_set_segment_sizes(op, MF_SEGMENTS, is_old(op) ? (int[]){sizes[1], sizes[3]} : sizes,
                         is_old(op) ? 2 : 4);
    for (int i = 0; is_old(op) && i < 3; i++)
        mf_remove_attr(op, lists[i]);
    return true;
}

static int rank_of(const mf_op *op) {
    return mf_body(op, 0)->arguments.count - op->results.count;
}

static void print_forall(mf_printer *printer, const mf_op *op) {
    int rank = rank_of(op), operand = 0;
    bool counts = is_old(op) ||
                  (mf_dims_equal(mf_mixed_list(op, lists[MF_FOR_LOWER]), mf_dims_filled(rank, 0)) &&
                   mf_dims_equal(mf_mixed_list(op, lists[MF_FOR_STEP]), mf_dims_filled(rank, 1)));
    mf_scf_print_counters(printer, op, rank);
    for (int i = 0; i < 3; i++) {
        if (counts && i != MF_FOR_UPPER)
            continue;
        mf_appendf(printer->out, " %s (", counts ? "in" : words[i]);
        if (is_old(op))
            mf_print_operands(printer, op, 0, rank);
        else
            mf_print_mixed_list(printer, op, lists[i], &operand);
        mf_print(printer, ")");
    }
    mf_scf_print_carried(printer, op, "shared_outs");
    mf_print(printer, " ");
    mf_print_region(printer, op->regions.items[0], MF_HIDE_ARGUMENTS);
}

static mf_status infer_forall(mf_inference *in) {
    const mf_op *op = in->op;
    int rank = rank_of(op), bounds = is_old(op) ? rank : 0;
    for (int i = 0; !is_old(op) && i < 3; i++) {
        MF_REQUIRE(in, mf_mixed_list(op, lists[i]).count == rank,
                   "must have two bounds and a step for each induction variable");
        bounds += mf_count_dynamic(mf_mixed_list(op, lists[i]));
    }
    MF_REQUIRE(in, rank >= 0 && op->operands.count == bounds + op->results.count,
               "must have an output and an argument for each result");
    MF_TRY(mf_scf_require_end(in, mf_body(op, 0), op->def->data));
    in->results = mf_operand_types(in->arena, in->op, bounds);
    return MF_OK;
}

/* clang-format off */
#define FORALL(name, end, presence)                                                                \
    {name, .results = MF_MANY, .regions = 1, .traits = MF_VARIADIC | MF_EFFECTS,                   \
     .attrs = MF_ATTRS({MF_SEGMENTS, MF_AS_ANY}, {"staticLowerBound", MF_AS_DIMS, presence},       \
                       {"staticUpperBound", MF_AS_DIMS, presence}, {"staticStep", MF_AS_DIMS, presence}), \
     .syntax = "@" MF_SEGMENTS ",staticLowerBound,staticUpperBound,staticStep attrs",              \
     .parse = parse_forall, .print = print_forall, .infer = infer_forall, .data = (end)},          \
    {end, .regions = 1, .traits = MF_TERMINATOR | MF_NO_TERMINATOR | MF_EFFECTS, .syntax = "{} attrs"}

const mf_op_def mf_scf_forall_ops[] = {
    FORALL("forall", "forall.in_parallel", MF_REQUIRED),
    FORALL("foreach_thread", "foreach_thread.perform_concurrently", MF_OPTIONAL),
    {0},
};
/* clang-format on */
