/* The rows of tf_executor, and their syntax. */
#include "dialect/all.h"
#include "dialect/tf/executor/executor.h"
#include "text/syntax.h"

mf_node_role mf_role_of(const mf_op *op) {
    return op && op->kind && op->kind->dialect == &mf_tf_executor_dialect
               ? *(const mf_node_role *)op->def->data
               : MF_NODE_NONE;
}

int mf_count_data_operands(const mf_op *op) {
    int count = op->operands.count;
    while (count && mf_is_control(mf_operand_type(op, count - 1)))
        count--;
    return count;
}

static const mf_type *control_type(mf_arena *arena) {
    return mf_bare_type(arena, &mf_control_type);
}

static bool type_controls(mf_parser *parser, mf_op *op, int first) {
    for (int i = first; i < op->operands.count; i++)
        mf_type_operand(parser, op, i, control_type(parser->arena));
    return !parser->failed;
}

/* Its terminator may be left out, and its results are what that is given. */
static bool finish_body(mf_parser *parser, mf_op *op, const char *terminator) {
    mf_block *block =
        op->regions.items[0]->blocks.count ? mf_body(op, 0) : mf_add_block(op->regions.items[0]);
    if (!block->last || !mf_streq(block->last->name, terminator))
        mf_insert(block, NULL, mf_op_named(op->module, mf_span_of(terminator)));
    bool island = mf_role_of(op) == MF_NODE_ISLAND;
    for (int i = 0;
         i < (island ? block->last->operands.count : mf_count_data_operands(block->last)); i++)
        mf_add_result(op, mf_operand_type(block->last, i));
    if (island)
        mf_add_result(op, control_type(parser->arena));
    return mf_parse_attrs(parser, op);
}

static bool parse_graph(mf_parser *parser, mf_op *op) {
    return mf_parse_region(parser, op, NULL) && finish_body(parser, op, "tf_executor.fetch");
}

static bool parse_controls(mf_parser *parser, mf_op *op) {
    int first = op->operands.count;
    return !mf_accept(parser, "(") || (mf_parse_operands(parser, op) && mf_expect(parser, ")") &&
                                       type_controls(parser, op, first));
}

static bool parse_island(mf_parser *parser, mf_op *op) {
    if (!parse_controls(parser, op))
        return false;
    if (!mf_accept(parser, "wraps"))
        return mf_parse_region(parser, op, NULL) && finish_body(parser, op, "tf_executor.yield");
    mf_block *block = mf_add_block(mf_add_region(op));
    mf_op *inner = mf_parse_generic_op(parser, block);
    if (!inner)
        return false;
    mf_op *yield = mf_op_named(op->module, mf_span_of("tf_executor.yield"));
    MF_EACH (i, inner->results)
        mf_add_operand(yield, mf_result(inner, i));
    mf_insert(block, NULL, yield);
    return finish_body(parser, op, yield->name);
}

static bool wraps_one_op(const mf_op *island) {
    const mf_block *block = mf_body(island, 0);
    const mf_op *inner = block->first;
    if (island->attrs.count || inner->next != block->last || block->last->attrs.count ||
        inner->results.count != block->last->operands.count)
        return false;
    MF_EACH (i, inner->results)
        if (mf_operand_value(block->last, i) != mf_result(inner, i))
            return false;
    return true;
}

static void print_controls(mf_printer *printer, const mf_op *op, int first, const char *before) {
    if (first == op->operands.count)
        return;
    mf_print(printer, before);
    mf_print_operands(printer, op, first, op->operands.count);
    mf_print(printer, ")");
}

static void print_body(mf_printer *printer, const mf_op *op) {
    print_controls(printer, op, 0, "(");
    if (mf_role_of(op) == MF_NODE_ISLAND && wraps_one_op(op)) {
        mf_print(printer, " wraps ");
        mf_print_generic_op(printer, mf_body(op, 0)->first);
        return;
    }
    mf_print(printer, " ");
    mf_print_region(printer, op->regions.items[0], 0);
    mf_print_attrs(printer, op, " ");
}

/* How many data operands a node has that passes on a value, and how many copies of that it gives.
 */
static int data_operands_of(mf_node_role role) {
    return role == MF_NODE_SOURCE || role == MF_NODE_TRIGGER ? 0
           : role == MF_NODE_SWITCH || role == MF_NODE_SWITCH_N || role == MF_NODE_MERGE ||
                   role == MF_NODE_SINK
               ? 2
               : 1;
}

static int copies_of(const mf_op *op) {
    switch (mf_role_of(op)) {
    case MF_NODE_SWITCH: return 2;
    case MF_NODE_SWITCH_N: return (int)MF_CLAMP(mf_int_of(op, "num_outs"), 0, 1 << 16);
    case MF_NODE_SINK:
    case MF_NODE_TRIGGER: return 0;
    default: return 1;
    }
}

/* The types that a node has when only that of its data is written. */
static const mf_type *short_form(mf_arena *arena, const mf_op *op, const mf_type *data) {
    mf_node_role role = mf_role_of(op);
    mf_types inputs = {0}, results = {0};
    MF_EACH (i, op->operands) {
        const mf_type *type = i < data_operands_of(role) ? data : control_type(arena);
        if (i == 1 && (role == MF_NODE_SWITCH || role == MF_NODE_SWITCH_N))
            type = mf_tensor_type(arena, role == MF_NODE_SWITCH ? MF_I1 : MF_I32, MF_SCALAR_SHAPE);
        mf_push_in(arena, &inputs,
                   i == 0 && role == MF_NODE_SINK ? mf_bare_type(arena, &mf_next_token_type)
                                                  : type);
    }
    for (int i = 0; i < copies_of(op); i++)
        mf_push_in(arena, &results, data);
    if (role == MF_NODE_MERGE)
        mf_push_in(arena, &results, mf_tensor_type(arena, MF_I32, MF_SCALAR_SHAPE));
    if (role == MF_NODE_SOURCE)
        mf_push_in(arena, &results, mf_bare_type(arena, &mf_next_token_type));
    if (role != MF_NODE_SINK)
        mf_push_in(arena, &results, control_type(arena));
    return mf_function_type(arena, inputs, results);
}

static bool parse_frame(mf_parser *parser, mf_op *op) {
    const mf_attr_spec *specs = op->def->attrs;
    if (!mf_expect(parser, "frame") || !mf_parse_short_attr(parser, op, &specs[0]))
        return false;
    mf_set_int(op, "parallel_iterations", specs[1].fallback);
    if (mf_accept(parser, "parallel_iterations"))
        mf_parse_short_attr(parser, op, &specs[1]);
    mf_set_int(op, "is_constant", !parser->failed && mf_accept(parser, "constant"));
    return !parser->failed;
}

static bool parse_node(mf_parser *parser, mf_op *op) {
    mf_node_role role = mf_role_of(op);
    if (role == MF_NODE_SINK &&
        !(mf_expect(parser, "[") && mf_parse_operand(parser, op) && mf_expect(parser, "]")))
        return false;
    if (!mf_parse_operands(parser, op) || (role == MF_NODE_ENTER && !parse_frame(parser, op)))
        return false;
    if (role == MF_NODE_SWITCH_N &&
        !(mf_expect(parser, "of") && mf_parse_short_attr(parser, op, op->def->attrs) &&
          parse_controls(parser, op)))
        return false;
    const mf_type *type =
        role != MF_NODE_TRIGGER && mf_expect(parser, ":") ? mf_parse_type(parser) : NULL;
    if (parser->failed)
        return false;
    type = type && type->kind == MF_TYPE_FUNCTION ? type : short_form(parser->arena, op, type);
    mf_add_results(op, type->results);
    /* A function type may leave out the controls. */
    for (int i = 0; i < MF_MIN(type->inputs.count, op->operands.count); i++)
        mf_type_operand(parser, op, i, type->inputs.items[i]);
    return type_controls(parser, op, type->inputs.count) && mf_parse_attrs(parser, op);
}

static const mf_type *data_type(const mf_op *op) {
    return mf_role_of(op) == MF_NODE_SINK ? mf_operand_type(op, 1) : mf_result_type(op, 0);
}

static bool has_short_form(const mf_op *op) {
    mf_arena arena = {0};
    const mf_type *form = short_form(&arena, op, data_type(op));
    bool fits = form->results.count == op->results.count && data_type(op)->kind != MF_TYPE_FUNCTION;
    for (int i = -op->results.count; fits && i < op->operands.count; i++)
        fits = i < 0 ? mf_types_equal(form->results.items[-1 - i], mf_result_type(op, -1 - i))
                     : mf_types_equal(form->inputs.items[i], mf_operand_type(op, i));
    mf_arena_free(&arena);
    return fits;
}

static void print_node(mf_printer *printer, const mf_op *op) {
    mf_node_role role = mf_role_of(op);
    int first = role == MF_NODE_SINK, end = role == MF_NODE_SWITCH_N ? 2 : op->operands.count;
    mf_print(printer, first ? " [" : "");
    mf_print_operands(printer, op, 0, first);
    mf_print(printer, first ? "] " : end ? " " : "");
    mf_print_operands(printer, op, first, end);
    if (role == MF_NODE_SWITCH_N) {
        mf_appendf(printer->out, " of %lld", (long long)mf_int_of(op, "num_outs"));
        print_controls(printer, op, end, " (");
    } else if (role == MF_NODE_ENTER) {
        mf_print(printer, " frame ");
        mf_print_short_attr(printer, op, op->def->attrs);
        if (mf_int_of(op, "parallel_iterations") != op->def->attrs[1].fallback)
            mf_appendf(printer->out, " parallel_iterations %lld",
                       (long long)mf_int_of(op, "parallel_iterations"));
        mf_print(printer, mf_int_of(op, "is_constant") ? " constant" : "");
    }
    mf_print(printer, role == MF_NODE_TRIGGER ? "" : " : ");
    if (role != MF_NODE_TRIGGER && has_short_form(op))
        mf_append_type(printer->out, data_type(op));
    else if (role != MF_NODE_TRIGGER)
        mf_print_signature(printer, op);
    else if (!op->operands.count && !op->attrs.count)
        mf_print(printer, " {}"); /* or the next op's result would be read as its operand */
    mf_print_attrs(printer, op, " ");
}

static mf_span name_result(const mf_op *op, int index) {
    mf_node_role role = mf_role_of(op);
    if (role == MF_NODE_GRAPH || role == MF_NODE_TRIGGER)
        return (mf_span){0};
    return mf_span_of(index == op->results.count - 1                       ? "control"
                      : role == MF_NODE_ISLAND || role == MF_NODE_SWITCH_N ? "outputs"
                      : role == MF_NODE_SWITCH ? (index ? "trueOutput" : "falseOutput")
                      : index == 0             ? "output"
                      : role == MF_NODE_MERGE  ? "value_index"
                                               : "token");
}

static mf_status require_parent(mf_inference *in, mf_node_role role) {
    MF_REQUIRE(in, mf_role_of(mf_parent(in->op)) == role, "expects parent op 'tf_executor.%s'",
               role == MF_NODE_GRAPH ? "graph" : "island");
    return MF_OK;
}

static mf_status verify_body(mf_inference *in) {
    const mf_op *op = in->op;
    const mf_block *block = mf_body(op, 0);
    bool island = mf_role_of(op) == MF_NODE_ISLAND;
    MF_REQUIRE(in,
               !block->arguments.count &&
                   mf_role_of(block->last) == (island ? MF_NODE_YIELD : MF_NODE_FETCH),
               "needs a block without arguments that ends in '%s'", island ? "yield" : "fetch");
    int given = island ? block->last->operands.count : mf_count_data_operands(block->last);
    MF_REQUIRE(in, op->results.count == given + island, "has %d results, but is given %d",
               op->results.count - island, given);
    for (int i = 0; i < given; i++)
        MF_REQUIRE(in,
                   !mf_is_control(mf_result_type(op, i)) &&
                       mf_types_equal(mf_result_type(op, i), mf_operand_type(block->last, i)),
                   "is given another type than that of result %d", i);
    for (const mf_op *inner = block->first; !island && inner; inner = inner->next)
        MF_REQUIRE(in, mf_role_of(inner) > MF_NODE_GRAPH, "cannot hold '%s' outside an island",
                   inner->name);
    return MF_OK;
}

static mf_status verify_node(mf_inference *in) {
    const mf_op *op = in->op;
    mf_node_role role = mf_role_of(op);
    if (role == MF_NODE_GRAPH)
        return verify_body(in);
    MF_TRY(require_parent(in, role == MF_NODE_YIELD ? MF_NODE_ISLAND : MF_NODE_GRAPH));
    if (role == MF_NODE_YIELD || role == MF_NODE_FETCH)
        return MF_OK;
    int data = mf_count_data_operands(op),
        wanted = role == MF_NODE_ISLAND ? 0 : data_operands_of(role);
    MF_REQUIRE(in, role == MF_NODE_MERGE ? data > 0 : data == wanted,
               "cannot have %d operands that are no controls", data);
    MF_REQUIRE(in,
               role == MF_NODE_SINK ||
                   (op->results.count && mf_is_control(mf_result_type(op, op->results.count - 1))),
               "needs a control as its last result");
    if (role == MF_NODE_ISLAND)
        return verify_body(in);
    MF_REQUIRE(in,
               role != MF_NODE_SWITCH_N ||
                   (mf_int_of(op, "num_outs") == op->results.count - 1 && op->results.count > 1),
               "needs num_outs results beside its control");
    MF_REQUIRE(in, role != MF_NODE_SOURCE || mf_sink_of(op),
               "needs its token to have one use, by a Sink");
    MF_REQUIRE(in,
               role != MF_NODE_SINK || (mf_role_of(mf_operand_value(op, 0)->op) == MF_NODE_SOURCE &&
                                        mf_sink_of(mf_operand_value(op, 0)->op) == op &&
                                        mf_operand_value(op, 0)->op->block == op->block),
               "needs the token of a Source");
    return MF_OK;
}

/* A graph runs its nodes itself. */
static mf_status eval_node(mf_frame *frame, const mf_op *op) {
    return mf_fail_at(frame->error, MF_INVALID, op, "can only run as a part of its graph");
}

#define ROLE(role) .data = (&(const mf_node_role){MF_NODE_##role})
#define NODE(name, role, results_, ...)                                                            \
    {                                                                                              \
        name, .results = (results_), .parse = parse_node,                                          \
              .traits = MF_VARIADIC | MF_EFFECTS | MF_ON_STRINGS |                                 \
                        (MF_NODE_##role == MF_NODE_SWITCH || MF_NODE_##role == MF_NODE_SWITCH_N    \
                             ? MF_DEADENS                                                          \
                             : 0),                                                                 \
              .print = print_node, .eval = eval_node, ROLE(role), __VA_ARGS__                      \
    }

static const mf_op_def ops[] = {
    {"graph", .results = MF_MANY, .regions = 1, .traits = MF_OWN_SHAPES, .syntax = "@",
     .parse = parse_graph, .print = print_body, .eval = mf_eval_graph, ROLE(GRAPH)},
    {"island", .results = MF_MANY, .regions = 1, .traits = MF_VARIADIC | MF_ON_STRINGS,
     .syntax = "@", .parse = parse_island, .print = print_body, .eval = eval_node, ROLE(ISLAND)},
    {"fetch", .traits = MF_VARIADIC | MF_TERMINATOR, .syntax = "%* :operands attrs", ROLE(FETCH)},
    {"yield", .traits = MF_VARIADIC | MF_TERMINATOR, .syntax = "%* :operands attrs", ROLE(YIELD)},
    NODE("Switch", SWITCH, 3, .syntax = "@"),
    NODE("_SwitchN", SWITCH_N, MF_MANY, .syntax = "@num_outs",
         .attrs = MF_ATTRS({"num_outs", MF_AS_INT})),
    NODE("Merge", MERGE, 3, .syntax = "@"),
    NODE("Enter", ENTER, 2, .syntax = "@frame_name,parallel_iterations,is_constant",
         .attrs = MF_ATTRS({"frame_name", MF_AS_STRING},
                           {"parallel_iterations", MF_AS_INT, MF_OPTIONAL, .fallback = 10},
                           {"is_constant", MF_AS_BOOL, MF_OPTIONAL})),
    NODE("Exit", EXIT, 2, .syntax = "@"),
    NODE("NextIteration.Source", SOURCE, 3, .syntax = "@"),
    NODE("NextIteration.Sink", SINK, 0, .syntax = "@"),
    NODE("LoopCond", LOOP_COND, 2, .syntax = "@"),
    NODE("ControlTrigger", TRIGGER, 1, .syntax = "@"),
    {0},
};

const mf_type_def mf_control_type = {"!tf_executor.control", MF_TOKEN};
const mf_type_def mf_next_token_type = {"!tf_executor.token", MF_TOKEN};
static const mf_type_def *const types[] = {&mf_control_type, &mf_next_token_type, NULL};

const mf_dialect mf_tf_executor_dialect = {.name = "tf_executor",
                                           .types = types,
                                           .tables = (const mf_op_table[]){ops, NULL},
                                           .fails_at_run_time = true,
                                           .name_result = name_result,
                                           .verify = verify_node};
