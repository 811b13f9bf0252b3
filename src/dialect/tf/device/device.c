/* The tf_device dialect. Devices are labels: whatever is placed anywhere runs here, and replicas
 * and parallel regions run one after another. Remote runs take turns: see hosts.c. */
#include "dialect/tf/device/device.h"

#include "dialect/all.h"
#include "text/syntax.h"

enum { MOST_REPLICAS = 1 << 16 };

static mf_status infer_regions(mf_inference *in) {
    MF_EACH (i, in->op->regions) {
        mf_types yields = mf_yield_types(in, mf_body(in->op, i));
        MF_TRY(mf_require_arguments(in, mf_body(in->op, i), (mf_types){0}, "a region"));
        MF_EACH (k, yields)
            mf_give(in, yields.items[k]);
    }
    return MF_OK;
}

static mf_status eval_regions(mf_frame *frame, const mf_op *op) {
    mf_tensors results = {0}, yields = {0};
    mf_status status = MF_OK;
    for (int i = 0; i < op->regions.count && status == MF_OK; i++) {
        status = mf_run_region(frame, op->regions.items[i], &yields);
        MF_EACH (k, yields)
            mf_push(&results, mf_retain(yields.items[k]));
        mf_tensors_clear(&yields);
    }
    mf_tensors_free(&yields);
    return mf_finish(frame, op, status, &results);
}

static mf_status eval_function(mf_frame *frame, const mf_op *op) {
    return mf_callee(op) ? mf_eval_call(frame, op)
                         : mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                                      "names a function that the module lacks");
}

/* The operands are n for each replicated argument, and then one for each that all replicas share.
 */
static int count_replicated(const mf_op *op) {
    int64_t n = mf_int_of(op, "n");
    mf_dims sizes = mf_dims_of(op, "operandSegmentSizes");
    return n > 0 && sizes.count == 2 && sizes.at[0] >= 0 && sizes.at[0] <= op->operands.count
               ? (int)(sizes.at[0] / n)
               : 0;
}

static mf_status verify_replicate(mf_inference *in) {
    const mf_op *op = in->op;
    if (!mf_streq(op->def->name, "replicate"))
        return MF_OK;
    int64_t n = mf_int_of(op, "n"), replicated = count_replicated(op);
    MF_REQUIRE(in, n >= 2 && n <= MOST_REPLICAS, "needs from 2 to %d replicas", MOST_REPLICAS);
    MF_REQUIRE(in,
               mf_dims_equal(mf_dims_of(op, "operandSegmentSizes"),
                             MF_DIMS(replicated * n, op->operands.count - replicated * n)) &&
                   mf_body(op, 0)->arguments.count == op->operands.count - replicated * (n - 1),
               "needs n operands for each replicated argument, and one for each other");
    MF_REQUIRE(in, op->results.count == n * mf_body(op, 0)->last->operands.count,
               "needs n results for each that it yields");
    return MF_OK;
}

bool mf_is_placement(const mf_op *op) {
    return op->def->eval == eval_regions && op->def->flow.kind == MF_FLOW_ONCE;
}

int mf_replica_operand(const mf_op *op, int argument, int replica) {
    int n = (int)mf_int_of(op, "n"), replicated = count_replicated(op);
    return argument < replicated ? argument * n + replica : argument + replicated * (n - 1);
}

static mf_status eval_replicate(mf_frame *frame, const mf_op *op) {
    int n = (int)mf_int_of(op, "n");
    mf_tensors results = {0}, values = {0};
    mf_status status = MF_OK;
    MF_EACH (i, op->results)
        mf_push(&results, NULL);
    for (int replica = 0; replica < n && status == MF_OK; replica++) {
        MF_EACH (i, mf_body(op, 0)->arguments)
            mf_push(&values, mf_retain(mf_operand(frame, op, mf_replica_operand(op, i, replica))));
        status = mf_run_region(frame, op->regions.items[0], &values);
        for (int i = 0; i < values.count && status == MF_OK; i++)
            results.items[i * n + replica] = mf_retain(values.items[i]);
        mf_tensors_clear(&values);
    }
    mf_tensors_free(&values);
    return mf_finish(frame, op, status, &results);
}

/* "[%a, %b] as %x: type" or "%c as %y: type". Each kind goes to an op of its own, to be joined. */
static bool parse_input(mf_parser *parser, mf_op *const *holders, mf_named_arguments *arguments) {
    bool shared = !mf_accept(parser, "[");
    mf_op *holder = holders[shared];
    int first = holder->operands.count;
    if (shared ? !mf_parse_operand(parser, holder)
               : !mf_parse_operands(parser, holder) || !mf_expect(parser, "]"))
        return false;
    if (!mf_expect(parser, "as") || !mf_parse_argument(parser, &arguments[shared]))
        return false;
    for (int i = first; i < holder->operands.count; i++)
        mf_type_operand(parser, holder, i,
                        arguments[shared].items[arguments[shared].count - 1].type);
    return !parser->failed;
}

static bool parse_replicate(mf_parser *parser, mf_op *op) {
    mf_op *holders[] = {op, mf_op_new(op->module, op->kind)};
    mf_named_arguments arguments[2] = {{0}};
    holders[1]->location = op->location;
    if (mf_accept(parser, "("))
        for (int i = 0; mf_more(parser, i, ")"); i++)
            parse_input(parser, holders, arguments);
    int64_t sizes[] = {op->operands.count, holders[1]->operands.count};
    MF_EACH (i, holders[1]->operands)
        mf_add_operand(op, mf_operand_value(holders[1], i));
    mf_erase(holders[1]);
    MF_EACH (i, arguments[1])
        mf_push_in(&parser->scratch, &arguments[0], arguments[1].items[i]);
    if (parser->failed || !mf_parse_attrs(parser, op) ||
        !mf_parse_region(parser, op, &arguments[0]))
        return false;
    mf_set_attr(op, "operandSegmentSizes", mf_list_attr(parser->arena, MF_I32, sizes, 2));
    const mf_attr *n = mf_attr_of(op, "n");
    mf_block *block = mf_body(op, 0);
    if (!n || n->kind != MF_ATTR_NUMBER || n->bits > MOST_REPLICAS)
        return mf_parse_error(parser, op->location,
                              "'tf_device.replicate' needs the number n of its replicas");
    if (!block->last || !mf_has_trait(block->last, MF_TERMINATOR))
        mf_insert(block, NULL, mf_op_named(op->module, mf_span_of("tf_device.return")));
    for (int64_t i = 0; i < block->last->operands.count * (int64_t)n->bits; i++)
        mf_add_result(op, mf_operand_type(block->last, (int)(i / (int64_t)n->bits)));
    return true;
}

static bool has_short_form(const mf_op *op) {
    const mf_block *block = mf_body(op, 0);
    int n = (int)mf_int_of(op, "n");
    MF_EACH (i, block->arguments)
        for (int replica = 0; replica < n; replica++)
            if (!mf_types_equal(block->arguments.items[i]->type,
                                mf_operand_type(op, mf_replica_operand(op, i, replica))))
                return false;
    MF_EACH (i, op->results)
        if (!mf_types_equal(mf_result_type(op, i), mf_operand_type(block->last, i / n)))
            return false;
    return block->last->kind != NULL;
}

static void print_replicate(mf_printer *printer, const mf_op *op) {
    mf_values arguments = mf_body(op, 0)->arguments;
    MF_EACH (i, arguments) {
        bool shared = i >= count_replicated(op);
        mf_print(printer, i ? ", " : "(");
        mf_print(printer, shared ? "" : "[");
        mf_print_operands(printer, op, mf_replica_operand(op, i, 0),
                          mf_replica_operand(op, i, (int)mf_int_of(op, "n") - 1) + 1);
        mf_print(printer, shared ? " as " : "] as ");
        mf_print_argument(printer, arguments.items[i]);
    }
    mf_print(printer, arguments.count ? ")" : "");
    mf_print_attrs(printer, op, " ");
    mf_print(printer, " ");
    mf_print_region(printer, op->regions.items[0], MF_HIDE_ARGUMENTS);
}

#define FUNCTION(name)                                                                             \
    {                                                                                              \
        name, .results = MF_MANY, .traits = MF_VARIADIC | MF_OWN_SHAPES,                           \
              .attrs = MF_ATTRS({"func", MF_AS_SYMBOL}), .flow = {MF_FLOW_CALL, "func"},           \
              .eval = eval_function                                                                \
    }

static const mf_op_def ops[] = {
    {"launch", .results = MF_MANY, .regions = 1, .traits = MF_OWN_SHAPES, .flow = {MF_FLOW_ONCE},
     .attrs = MF_ATTRS({"device", MF_AS_STRING}), .infer = infer_regions, .eval = eval_regions,
     .generate = mf_generate_placement, .weight = 1},
    {"cluster", .results = MF_MANY, .regions = 1, .traits = MF_OWN_SHAPES, .flow = {MF_FLOW_ONCE},
     .infer = infer_regions, .eval = eval_regions, .generate = mf_generate_placement, .weight = 3},
    {"parallel_execute", .results = MF_MANY, .regions = MF_MANY, .traits = MF_OWN_SHAPES,
     .infer = infer_regions, .eval = eval_regions},
    FUNCTION("launch_func"),
    FUNCTION("cluster_func"),
    {"replicate", .results = MF_MANY, .regions = 1, .traits = MF_VARIADIC | MF_OWN_SHAPES,
     .attrs = MF_ATTRS({"n", MF_AS_I32}, {"operandSegmentSizes", MF_AS_ANY}),
     .syntax = "@operandSegmentSizes", .parse = parse_replicate, .print = print_replicate,
     .fits_syntax = has_short_form, .eval = eval_replicate, .generate = mf_generate_replicate,
     .weight = 2},
    {"return", .traits = MF_VARIADIC | MF_TERMINATOR, .syntax = "attrs %* :operands"},
    {"send", .operands = 1, .traits = MF_EFFECTS | MF_ON_STRINGS,
     .attrs = MF_ATTRS({"key", MF_AS_STRING}, {"dst_host", MF_AS_STRING}),
     .syntax = "% $key $dst_host attrs :operands", .eval = mf_eval_send},
    {"receive", .results = 1, .traits = MF_EFFECTS | MF_OWN_SHAPES,
     .attrs = MF_ATTRS({"key", MF_AS_STRING}, {"src_host", MF_AS_STRING}),
     .syntax = "$key $src_host attrs :results", .eval = mf_eval_receive},
    {"remote_run", .results = MF_MANY, .traits = MF_VARIADIC | MF_EFFECTS | MF_OWN_SHAPES,
     .attrs = MF_ATTRS({"host", MF_AS_STRING}, {"callee", MF_AS_SYMBOL}),
     .syntax = "$host $callee ( %* ) attrs :function", .eval = mf_eval_remote_run},
    {0},
};

const mf_dialect mf_tf_device_dialect = {.name = "tf_device",
                                         .tables = (const mf_op_table[]){ops, NULL},
                                         .fails_at_run_time = true,
                                         .verify = verify_replicate};
