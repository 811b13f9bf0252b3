/* forall. MLIR 16 calls it foreach_thread, and has only operands for its upper bounds. Every
 * iteration sees the shared outputs as they came in, and two that insert one element are a race. */
#include "dialect/builtin/builtin.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "eval/memref.h"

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
    MF_REQUIRE(in, rank <= MF_MAX_RANK, "has more than %d induction variables", MF_MAX_RANK);
    mf_types arguments = {0};
    for (int i = 0; i < MF_MAX(rank, bounds); i++) {
        MF_REQUIRE(in, i >= bounds || mf_is_index(mf_in(in, i)), "its bounds must be indices");
        if (i < rank)
            mf_push_in(in->arena, &arguments, mf_scalar_type(in->arena, MF_INDEX));
    }
    in->results = mf_operand_types(in->arena, in->op, bounds);
    MF_EACH (i, in->results)
        mf_push_in(in->arena, &arguments, in->results.items[i]);
    return mf_require_arguments(in, mf_body(op, 0), arguments, "the body");
}

static mf_status read_ranges(mf_frame *frame, const mf_op *op, mf_scf_range *ranges) {
    mf_scalar bounds[MF_MAX_RANK][3];
    for (int i = 0, operand = 0; i < 3; i++) {
        mf_dims list =
            is_old(op)
                ? mf_dims_filled(rank_of(op), i == MF_FOR_UPPER ? MF_DYNAMIC : i == MF_FOR_STEP)
                : mf_mixed_list(op, lists[i]);
        MF_EACH (d, list) {
            bounds[d][i].i = list.at[d];
            if (list.at[d] == MF_DYNAMIC)
                MF_TRY(mf_decide(frame, op, mf_operand(frame, op, operand++), "a bound",
                                 &bounds[d][i]));
        }
    }
    for (int d = 0; d < rank_of(op); d++)
        MF_TRY(mf_scf_check_range(frame, op, MF_INDEX, bounds[d], &ranges[d]));
    return MF_OK;
}

static mf_dims without_ones(mf_dims shape) {
    mf_dims rest = {0};
    MF_EACH (d, shape)
        if (shape.at[d] != 1)
            mf_dims_push(&rest, shape.at[d]);
    return rest;
}

static mf_status insert_slice(mf_frame *frame, const mf_op *op, mf_memref view) {
    const mf_tensor *part = mf_operand(frame, op, 0);
    mf_dims values[3];
    for (int i = 0, operand = 2; i < 3; i++) {
        values[i] = mf_mixed_list(op, mf_slice_attrs[i].name);
        if (values[i].count != view.rank ||
            operand + mf_count_dynamic(values[i]) > op->operands.count)
            return mf_fail_at(frame->error, MF_INVALID, op, "needs a slice of rank %d", view.rank);
        MF_TRY(mf_read_entries(frame, op, &values[i], &operand));
    }
    if (!mf_same_element(part->element, view.element) ||
        !mf_dims_equal(without_ones(values[1]), without_ones(part->shape)))
        return mf_fail_at(frame->error, MF_UNDEFINED, op, "puts %s in a slice of sizes %s",
                          mf_value_type_text(part).text, mf_dims_text(values[1]).text);
    mf_slice_memref(op, &view, values[0], values[1], values[2]);
    return mf_write_memref(frame, op, &view, part);
}

static mf_status insert_slices(mf_frame *frame, const mf_op *end, void *context) {
    const mf_memref *outputs = context;
    MF_EACH_OP (op, mf_body(end, 0)) {
        const mf_value *target =
            mf_is_named(op, "tensor.parallel_insert_slice") ? mf_operand_value(op, 1) : NULL;
        int output =
            target && target->block == end->block ? target->index - rank_of(mf_parent(end)) : -1;
        if (output < 0)
            return mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                              "is unsupported: it is no insertion into a shared output");
        MF_TRY(insert_slice(frame, op, outputs[output]));
    }
    return MF_OK;
}

/* The results are put together in buffers, where races show. */
static mf_status run_forall(mf_frame *frame, const mf_op *op, mf_arena *arena,
                            mf_tensors *results) {
    mf_scf_range ranges[MF_MAX_RANK];
    mf_memref *outputs = mf_arena_alloc(arena, (size_t)(op->results.count + 1) * sizeof *outputs);
    int rank = rank_of(op);
    MF_TRY(read_ranges(frame, op, ranges));
    MF_EACH (i, op->results) {
        const mf_tensor *initial =
            mf_operand(frame, op, op->operands.count - op->results.count + i);
        if (!mf_is_tensor(mf_result_type(op, i)) || mf_is_tuple(initial))
            return mf_fail_at(frame->error, MF_UNSUPPORTED, op, "is unsupported but on tensors");
        MF_TRY(mf_allocate(frame, op, MF_ON_HEAP,
                           mf_memref_type(arena, mf_result_type(op, i), NULL), initial->shape,
                           initial, &outputs[i]));
        MF_TRY(
            mf_bind_for_loop(frame, mf_body(op, 0)->arguments.items[rank + i], mf_retain(initial)));
    }
    MF_TRY(mf_scf_run_parallel(frame, op, ranges, rank, insert_slices, outputs));
    MF_EACH (i, op->results) {
        mf_push(results, NULL);
        MF_TRY(mf_read_memref(frame, op, &outputs[i], &results->items[i]));
        MF_TRY(mf_deallocate(frame, op, &outputs[i]));
    }
    return MF_OK;
}

static mf_status eval_forall(mf_frame *frame, const mf_op *op) {
    mf_arena arena = {0};
    mf_tensors results = {0};
    mf_status status = run_forall(frame, op, &arena, &results);
    mf_arena_free(&arena);
    return mf_finish(frame, op, status, &results);
}

/* clang-format off */
#define FORALL(name, end, presence)                                                                \
    {name, .results = MF_MANY, .regions = 1, .flow = {MF_FLOW_REPEAT},                             \
     .traits = MF_VARIADIC | MF_PARALLEL | MF_MAY_BE_UNDEFINED, .eval = eval_forall,               \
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
