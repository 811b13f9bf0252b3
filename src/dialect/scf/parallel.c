/* parallel, reduce and reduce.return.
 *
 * In MLIR 16 each reduction is an op of its own, and the body ends in a yield. That form is read
 * as the newer one, in which one reduce with a region for each result ends the body. */
#include "compute/reduction.h"
#include "dialect/scf/generate.h"
#include "dialect/scf/scf.h"
#include "eval/memref.h"
#include "ir/segments.h"

static bool parse_tuple(mf_parser *parser, mf_op *op, int *count) {
    int first = op->operands.count;
    bool parsed = mf_expect(parser, "(") && mf_parse_operands(parser, op) && mf_expect(parser, ")");
    *count = op->operands.count - first;
    return parsed;
}

static bool parse_parallel(mf_parser *parser, mf_op *op) {
    mf_named_arguments counters = {0};
    int sizes[4] = {0};
    if (!mf_scf_parse_counters(parser, &counters) || !mf_expect(parser, "=") ||
        !parse_tuple(parser, op, &sizes[0]) || !mf_expect(parser, "to") ||
        !parse_tuple(parser, op, &sizes[1]) || !mf_expect(parser, "step") ||
        !parse_tuple(parser, op, &sizes[2]))
        return false;
    if (!mf_type_indices(parser, op, 0) ||
        (mf_accept(parser, "init") && !parse_tuple(parser, op, &sizes[3])) ||
        !mf_parse_arrow(parser, op))
        return false;
    mf_set_segment_sizes(op, MF_SEGMENTS, sizes, MF_COUNT(sizes));
    return mf_type_operands(parser, op, op->operands.count - sizes[3],
                            mf_result_types(parser->arena, op)) &&
           mf_scf_parse_body(parser, op, &counters, "reduce");
}

/* Moves the reductions of MLIR 16 into one terminator, and drops the yield. */
static void gather_reductions(mf_parser *parser, mf_op *op) {
    if (op->regions.count != 1 || op->regions.items[0]->blocks.count != 1)
        return;
    mf_block *body = mf_body(op, 0);
    if (mf_is_named(body->last, "scf.yield") && !body->last->operands.count &&
        !body->last->results.count)
        mf_erase(body->last);
    else if (!mf_is_named(body->last, "scf.reduce") ||
             body->last->regions.count == op->results.count)
        return;
    mf_op *all = mf_op_new(op->module, mf_kind_in(parser->registry, op->kind->dialect, "reduce"));
    all->location = op->location;
    for (mf_op *one = body->first, *next; one; one = next) {
        next = one->next;
        if (!mf_is_named(one, "scf.reduce") || one->results.count)
            continue;
        mf_add_operands(all, mf_operand_values(one, 0).items, one->operands.count);
        MF_EACH (i, one->regions) {
            one->regions.items[i]->op = all;
            mf_push_in(parser->arena, &all->regions, one->regions.items[i]);
        }
        one->regions.count = 0;
        mf_erase(one);
    }
    mf_insert(body, NULL, all);
}

static int rank_of(const mf_op *op) {
    return mf_body(op, 0)->arguments.count;
}

static void print_parallel(mf_printer *printer, const mf_op *op) {
    static const char *const words[] = {" = (", ") to (", ") step (", ") init ("};
    int rank = rank_of(op);
    mf_scf_print_counters(printer, op, rank);
    for (int i = 0; i < (op->results.count ? 4 : 3); i++) {
        mf_print(printer, words[i]);
        mf_print_operands(printer, op, i * rank, i < 3 ? (i + 1) * rank : op->operands.count);
    }
    mf_print(printer, ")");
    mf_scf_print_results(printer, op);
    mf_scf_print_body(printer, op, 0);
}

static mf_status infer_parallel(mf_inference *in) {
    const mf_op *op = in->op;
    const mf_block *body = mf_body(op, 0);
    int rank = rank_of(op);
    MF_TRY(mf_require_segments(in, MF_SEGMENTS, 4, op->operands.count));
    MF_REQUIRE(in, rank > 0 && rank <= MF_MAX_RANK, "must have from 1 to %d induction variables",
               MF_MAX_RANK);
    for (int i = 0; i < 3; i++)
        MF_REQUIRE(in, mf_segment_size(op, MF_SEGMENTS, i) == rank,
                   "must have two bounds and a step for each induction variable");
    for (int i = 0; i < 3 * rank; i++)
        MF_REQUIRE(in,
                   mf_scf_is_scalar(mf_in(in, i), MF_INDEX) &&
                       mf_scf_is_scalar(body->arguments.items[i % rank]->type, MF_INDEX),
                   "its induction variables, bounds and steps must be indices");
    in->results = mf_operand_types(in->arena, in->op, 3 * rank);
    MF_TRY(mf_scf_require_end(in, body, "reduce"));
    return mf_require_yields(in, body, in->results, "the body");
}

/* The one op that a reduction applies to its two arguments, or NULL. */
static const mf_op *combiner_of(const mf_block *block) {
    const mf_op *op = block->first;
    if (op->next != block->last || op->operands.count != 2 ||
        mf_operand_value(block->last, 0)->op != op)
        return NULL;
    const mf_value *a = mf_operand_value(op, 0), *b = mf_operand_value(op, 1);
    return a != b && a->block == block && b->block == block ? op : NULL;
}

static bool is_order_free(const mf_op *combiner) {
    return combiner->kind && combiner->kind->dialect == &mf_arith_dialect &&
           mf_has_word("addi muli andi ori xori minsi maxsi minui maxui minf maxf minimumf "
                       "maximumf minnumf maxnumf",
                       combiner->def->name);
}

mf_tensor *mf_scf_regroup(mf_frame *frame, const mf_kernel *kernel, const mf_tensor *total,
                          const mf_tensor *item) {
    mf_site site = mf_any_order_site(&frame->numerics, kernel, total->element);
    mf_tensor *result = mf_tensor_new(total->element, total->shape);
    for (int64_t i = 0; i < total->count; i++) {
        mf_cell a, b;
        mf_read_cell(total, i, &a);
        mf_read_cell(item, i, &b);
        mf_apply(&site, &a, &b, &a);
        mf_write_cell(result, i, &a);
    }
    return result;
}

/* Trips may be combined in any order. The nominal result is that of running them in sequence. */
static mf_status combine(mf_frame *frame, const mf_region *region, mf_tensor **total,
                         const mf_tensor *item) {
    const mf_op *combiner = combiner_of(region->blocks.items[0]);
    const mf_kernel *rounding = mf_is_named(combiner, "arith.addf")   ? &mf_kernel_add
                                : mf_is_named(combiner, "arith.mulf") ? &mf_kernel_multiply
                                                                      : NULL;
    bool plain = combiner && !mf_arith_has_flags(combiner);
    mf_tensors values = {0};
    mf_push(&values, mf_retain(*total));
    mf_push(&values, mf_retain(item));
    mf_status status = mf_run_region(frame, region, &values);
    if (status == MF_OK) {
        bool regroups = plain && rounding;
        mf_tensor *result =
            regroups ? mf_scf_regroup(frame, rounding, *total, item) : mf_retain(values.items[0]);
        mf_release(*total);
        *total = result;
    }
    mf_tensors_free(&values);
    if (status == MF_OK && !(plain && (rounding || is_order_free(combiner)))) {
        /* A flag that holds in this order may not in another. */
        mf_numerics numerics = frame->numerics;
        numerics.poisons = combiner && !plain && numerics.latitude != MF_NOMINAL;
        mf_bound bound = mf_undefined(&numerics, "the order of its reduction may matter");
        *total = mf_unshare(*total);
        mf_open_all(&numerics, *total, &bound);
    }
    return status;
}

static mf_status reduce_trip(mf_frame *frame, const mf_op *end, void *context) {
    mf_tensors *totals = context;
    MF_EACH (i, *totals)
        MF_TRY(combine(frame, end->regions.items[i], &totals->items[i], mf_operand(frame, end, i)));
    return MF_OK;
}

/* The body is run op by op, because the regions of its terminator may use its values. */
static mf_status run_trip(mf_frame *frame, const mf_block *body, const mf_scf_range *ranges,
                          const mf_dims *trip) {
    MF_TRY(mf_count_step(frame, body->region->op));
    MF_EACH (d, *trip)
        MF_TRY(mf_bind(frame, body->arguments.items[d],
                       mf_scf_counter(&ranges[d], (uint64_t)trip->at[d])));
    for (const mf_op *step = body->first; step->next; step = step->next)
        MF_TRY(mf_eval_op(frame, step));
    return MF_OK;
}

mf_status mf_scf_run_parallel(mf_frame *frame, const mf_op *op, const mf_scf_range *ranges,
                              int rank,
                              mf_status (*finish)(mf_frame *frame, const mf_op *end, void *context),
                              void *context) {
    mf_dims trips = {0};
    for (int d = 0; d < rank; d++)
        mf_dims_push(&trips, (int64_t)MF_MIN(ranges[d].trips, (uint64_t)MF_HUGE));
    mf_status status = mf_spend(frame, op, mf_dims_product(trips));
    mf_begin_parallel(frame);
    MF_EACH_INDEX (trip, trips) {
        if (status != MF_OK)
            break;
        mf_begin_iteration(frame);
        status = run_trip(frame, mf_body(op, 0), ranges, &trip);
        status = status == MF_OK ? finish(frame, mf_body(op, 0)->last, context) : status;
    }
    mf_end_parallel(frame);
    return status;
}

static mf_status eval_parallel(mf_frame *frame, const mf_op *op) {
    mf_scf_range ranges[MF_MAX_RANK] = {0};
    mf_tensors totals = {0};
    int rank = rank_of(op);
    for (int d = 0; d < rank; d++)
        MF_TRY(mf_scf_read_range(frame, op, d, rank, &ranges[d]));
    mf_take_operands(frame, op, 3 * rank, op->operands.count, &totals);
    return mf_finish(frame, op, mf_scf_run_parallel(frame, op, ranges, rank, reduce_trip, &totals),
                     &totals);
}

/* "(%a, %b : types) {...}, {...}", or in MLIR 16 "(%a) : type {...}". */
static bool parse_reduce(mf_parser *parser, mf_op *op) {
    mf_types types = {0};
    if (!mf_accept(parser, "("))
        return true;
    if (!mf_parse_operands(parser, op))
        return false;
    bool older = mf_accept(parser, ")");
    if (!mf_expect(parser, ":") || !mf_parse_types(parser, &types) ||
        !mf_type_operands(parser, op, 0, types) || (!older && !mf_expect(parser, ")")))
        return false;
    while (mf_parse_region(parser, op, NULL) && mf_accept(parser, ","))
        continue;
    return !parser->failed;
}

static void print_reduce(mf_printer *printer, const mf_op *op) {
    if (!op->operands.count)
        return;
    mf_print(printer, "(");
    mf_print_typed_operands(printer, op, 0, op->operands.count);
    MF_EACH (i, op->regions) {
        mf_print(printer, i ? ", " : ") ");
        mf_print_region(printer, op->regions.items[i], 0);
    }
}

static mf_status infer_reduce(mf_inference *in) {
    const mf_op *op = in->op;
    MF_REQUIRE(in, op->regions.count == op->operands.count, "must have a region for each operand");
    MF_EACH (i, op->regions) {
        const mf_type *pair[] = {mf_operand_type(op, i), mf_operand_type(op, i)};
        MF_TRY(mf_scf_require_end(in, mf_body(op, i), "reduce.return"));
        MF_TRY(mf_require_arguments(in, mf_body(op, i), (mf_types){pair, 2}, "a reduction"));
        MF_TRY(mf_require_yields(in, mf_body(op, i), (mf_types){pair, 1}, "a reduction"));
    }
    return MF_OK;
}

const mf_op_def mf_scf_parallel_ops[] = {
    {"parallel", .results = MF_MANY, .regions = 1,
     .traits = MF_PARALLEL | MF_VARIADIC | MF_MAY_BE_UNDEFINED,
     .attrs = MF_ATTRS({MF_SEGMENTS, MF_AS_ANY}), .flow = {MF_FLOW_REPEAT},
     .syntax = "@" MF_SEGMENTS " attrs", .parse = parse_parallel, .print = print_parallel,
     .respell = gather_reductions, .infer = infer_parallel, .eval = eval_parallel,
     .generate = mf_scf_generate_parallel, .weight = 5},
    {"reduce", .regions = MF_MANY, .traits = MF_VARIADIC | MF_TERMINATOR, .syntax = "@ attrs",
     .parse = parse_reduce, .print = print_reduce, .infer = infer_reduce, .parent = "scf.parallel"},
    {"reduce.return", .operands = 1, .traits = MF_TERMINATOR, .syntax = "% attrs :operands",
     .parent = "scf.reduce"},
    {0},
};
