/* while, if, case, and the terminator of every region. */
#include "dialect/stablehlo/stablehlo.h"

static bool parse_while(mf_parser *parser, mf_op *op) {
    mf_named_arguments arguments = {0};
    mf_types types = {0};
    mf_expect(parser, "(");
    while (mf_more(parser, arguments.count, ")"))
        if (!mf_parse_argument_name(parser, &arguments) || !mf_expect(parser, "=") ||
            !mf_parse_operand(parser, op))
            return false;
    if (parser->failed ||
        (arguments.count && !(mf_expect(parser, ":") && mf_parse_types(parser, &types))) ||
        !mf_type_operands(parser, op, 0, types))
        return false;
    MF_EACH (i, arguments)
        arguments.items[i].type = types.items[i];
    mf_add_results(op, types);
    return mf_parse_keyword_attrs(parser, op) && mf_expect(parser, "cond") &&
           mf_parse_region(parser, op, &arguments) && mf_expect(parser, "do") &&
           mf_parse_region(parser, op, &arguments);
}

static void print_while(mf_printer *printer, const mf_op *op) {
    mf_print(printer, "(");
    MF_EACH (i, op->operands) {
        const mf_value *argument = mf_body(op, 0)->arguments.items[i];
        mf_print_as(printer, mf_body(op, 1)->arguments.items[i], argument);
        mf_print(printer, i ? ", " : "");
        mf_print_value(printer, argument);
        mf_print(printer, " = ");
        mf_print_operands(printer, op, i, i + 1);
    }
    mf_print(printer, op->operands.count ? ") : " : ")");
    mf_print_operand_types(printer, op, 0, op->operands.count);
    mf_print_attrs(printer, op, " attributes ");
    mf_print_newline(printer);
    mf_print(printer, "cond ");
    mf_print_region(printer, op->regions.items[0], MF_HIDE_ARGUMENTS);
    mf_print(printer, " do ");
    mf_print_region(printer, op->regions.items[1], MF_HIDE_ARGUMENTS);
}

/* The custom form writes each carried type once. */
static bool carries_equal_types(const mf_op *op) {
    const mf_values *lists[] = {&op->results, &mf_body(op, 0)->arguments,
                                &mf_body(op, 1)->arguments};
    for (int list = 0; list < MF_COUNT(lists); list++)
        for (int i = 0; i < MF_MAX(op->operands.count, lists[list]->count); i++)
            if (lists[list]->count != op->operands.count ||
                !mf_types_equal(lists[list]->items[i]->type, mf_operand_type(op, i)))
                return false;
    return true;
}

static mf_status infer_while(mf_inference *in) {
    const mf_block *condition = mf_body(in->op, 0), *body = mf_body(in->op, 1);
    const mf_type *truth = mf_tensor_type(in->arena, MF_I1, MF_SCALAR_SHAPE);
    mf_types carried = {0};
    MF_EACH (i, in->operands)
        mf_push_in(in->arena, &carried, mf_operand_type(in->op, i));
    MF_TRY(mf_require_arguments(in, condition, carried, "the condition"));
    MF_TRY(mf_require_yields(in, condition, (mf_types){&truth, 1}, "the condition"));
    MF_TRY(mf_require_arguments(in, body, carried, "the body"));
    MF_TRY(mf_require_yields(in, body, carried, "the body"));
    in->results = carried;
    return MF_OK;
}

static mf_status test_condition(mf_frame *frame, const mf_op *op, const mf_tensors *carried,
                                mf_scalar *holds) {
    mf_tensors values = mf_tensors_copy(carried);
    mf_status status = mf_run_region(frame, op->regions.items[0], &values);
    if (status == MF_OK)
        status = mf_decide(frame, op, values.items[0], "a condition", holds);
    mf_tensors_free(&values);
    return status;
}

static mf_status iterate(mf_frame *frame, const mf_op *op, mf_tensors *carried) {
    for (;;) {
        mf_scalar holds;
        MF_TRY(test_condition(frame, op, carried, &holds));
        if (!holds.u)
            return MF_OK;
        MF_TRY(mf_run_region(frame, op->regions.items[1], carried));
    }
}

static mf_status eval_while(mf_frame *frame, const mf_op *op) {
    mf_tensors carried = {0};
    mf_take_operands(frame, op, 0, op->operands.count, &carried);
    return mf_finish(frame, op, iterate(frame, op, &carried), &carried);
}

/* A counter that runs up or down, by any step, for a chosen number of trips. */
typedef struct {
    mf_element element;
    int64_t start, step, bound;
    mf_hlo_direction direction;
} counter;

static counter choose_counter(mf_gen *gen) {
    static const int trip_counts[] = {0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 8, 13};
    counter loop = {.element = mf_hlo_index_element(gen)};
    int64_t trips = MF_CHOOSE_FROM(gen->choices, trip_counts),
            size = mf_gen_chance(gen, 60) ? 1 : mf_gen_between(gen, 2, 4);
    bool rises = mf_gen_chance(gen, 75), inclusive = mf_gen_chance(gen, 30),
         exactly = !inclusive && mf_gen_chance(gen, 12);
    loop.step = rises ? size : -size;
    loop.start =
        (mf_gen_chance(gen, 55) ? 0
                                : mf_gen_between(gen, mf_is_unsigned(loop.element) ? 1 : -4, 6)) +
        (rises ? 0 : (trips + 1) * size);
    int64_t short_by = exactly ? 0 : mf_gen_between(gen, 0, size - 1) + inclusive;
    loop.bound = loop.start + trips * loop.step - (rises ? short_by : -short_by);
    loop.direction = exactly ? MF_HLO_NE
                     : rises ? (inclusive ? MF_HLO_LE : MF_HLO_LT)
                             : (inclusive ? MF_HLO_GE : MF_HLO_GT);
    return loop;
}

/* Mostly a constant, since that is what lets a compiler count the trips. */
static mf_value *counter_value(mf_gen *gen, const counter *loop, int64_t value) {
    if (mf_gen_chance(gen, 75))
        return mf_hlo_number(gen, loop->element, (double)value);
    return mf_gen_fresh(gen, mf_hlo_scalar_type(gen, loop->element), MF_WHOLE(value, value));
}

/* The update that a scan makes: one slice of a carried tensor, at the counter. */
static mf_value *update_at_counter(mf_gen *gen, mf_value *carried, mf_value *index) {
    mf_dims sizes = mf_shape_of(carried->type);
    sizes.at[0] = MF_MIN(sizes.at[0], 1);
    mf_op *op =
        MF_GEN_OP(gen, mf_gen_kind(gen, "dynamic_update_slice"), carried,
                  mf_gen_outcome(gen, mf_with_shape(gen->arena, carried->type, sizes)), index);
    mf_value *zero = sizes.count > 1 ? mf_hlo_number(gen, index->type->element, 0) : NULL;
    for (int d = 1; d < sizes.count; d++)
        mf_add_operand(op, zero);
    return mf_gen_emit(gen, op);
}

static bool generate_while(mf_gen *gen, const mf_op_kind *kind) {
    counter loop = choose_counter(gen);
    mf_value *carried[3];
    int count = (int)mf_gen_between(gen, 2, MF_COUNT(carried));
    for (int i = 1; i < count; i++)
        carried[i] = mf_gen_pick(gen, MF_ANY_ELEMENT, 0, MF_MAX_RANK);
    carried[0] = counter_value(gen, &loop, loop.start);
    mf_op *op = mf_gen_op_of(gen, kind, carried, count);

    mf_scope outer = mf_gen_enter(gen, op, carried, count);
    mf_value *holds = mf_hlo_compare(gen, loop.direction, gen->scope.block->arguments.items[0],
                                     counter_value(gen, &loop, loop.bound));
    if (!mf_hlo_leave(gen, outer, &holds, 1))
        return false;

    mf_gen_enter(gen, op, carried, count);
    mf_value **arguments = gen->scope.block->arguments.items;
    mf_gen_steps(gen, (int)mf_gen_between(gen, 1, 4));
    for (int i = count - 1; i > 0; i--) {
        bool scans = arguments[i]->type->rank > 0 && mf_gen_chance(gen, 20);
        carried[i] = scans ? update_at_counter(gen, arguments[i], arguments[0])
                           : mf_gen_outcome(gen, arguments[i]->type);
    }
    bool subtracts = loop.step < 0 && mf_gen_chance(gen, 50);
    carried[0] = MF_GEN(gen, subtracts ? "subtract" : "add", arguments[0],
                        counter_value(gen, &loop, subtracts ? -loop.step : loop.step));
    return mf_hlo_leave(gen, outer, carried, count) && mf_gen_emit(gen, op);
}

static mf_status infer_branches(mf_inference *in) {
    const mf_op *op = in->op;
    MF_REQUIRE(in, mf_in(in, 0)->rank == 0, "its selector must have rank 0");
    MF_REQUIRE(in, op->regions.count > 0, "needs at least one branch");
    mf_types first = mf_yield_types(in, mf_body(op, 0));
    MF_EACH (i, op->regions) {
        MF_TRY(mf_require_arguments(in, mf_body(op, i), (mf_types){0}, "a branch"));
        MF_TRY(mf_require_yields(in, mf_body(op, i), first, "every branch"));
    }
    in->results = first;
    return MF_OK;
}

static mf_status infer_case(mf_inference *in) {
    MF_REQUIRE(in, mf_in(in, 0)->element.bits == 32, "its index must be tensor<i32>");
    return infer_branches(in);
}

static int choose_if(const mf_op *op, mf_scalar condition) {
    return !condition.u;
}

/* An index out of range means the last branch. */
static int choose_case(const mf_op *op, mf_scalar index) {
    return index.i >= 0 && index.i < op->regions.count ? (int)index.i : op->regions.count - 1;
}

static bool emit_branches(mf_gen *gen, const mf_op_kind *kind, mf_value *selector, int branches) {
    mf_op *op = MF_GEN_OP(gen, kind, selector);
    mf_value *yields[2];
    int count = mf_gen_chance(gen, 20) ? 2 : 1;
    for (int branch = 0; branch < branches; branch++) {
        mf_scope outer = mf_gen_enter(gen, op, NULL, 0);
        mf_gen_steps(gen, (int)mf_gen_between(gen, 0, 3));
        for (int i = 0; i < count; i++)
            yields[i] = branch ? mf_gen_outcome(gen, yields[i]->type)
                               : mf_gen_pick(gen, MF_ANY_ELEMENT, 0, MF_MAX_RANK);
        mf_hlo_leave(gen, outer, yields, count);
    }
    return mf_gen_emit(gen, op);
}

static bool generate_if(mf_gen *gen, const mf_op_kind *kind) {
    return emit_branches(gen, kind, mf_gen_typed(gen, mf_hlo_scalar_type(gen, MF_I1)), 2);
}

static bool generate_case(mf_gen *gen, const mf_op_kind *kind) {
    int branches = (int)mf_gen_between(gen, 1, 3);
    return emit_branches(gen, kind, mf_hlo_indices(gen, MF_I32, MF_SCALAR_SHAPE, branches - 1),
                         branches);
}

const mf_op_def mf_hlo_control_ops[] = {
    {"while", .results = MF_MANY, .regions = 2, .traits = MF_VARIADIC | MF_ANY_TYPES,
     .flow = {MF_FLOW_LOOP, .first_yield = {-1, 0}}, .syntax = "@", .parse = parse_while,
     .print = print_while, .fits_syntax = carries_equal_types, .infer = infer_while,
     .eval = eval_while, .generate = generate_while, .weight = 8},
    {"if", .operands = 1, .results = MF_MANY, .regions = 2, .traits = MF_ANY_TYPES,
     .takes = MF_BOOLS, .flow = {MF_FLOW_BRANCH, .choose = choose_if}, .infer = infer_branches,
     .eval = mf_eval_branch, .generate = generate_if, .weight = 4},
    {"case", .operands = 1, .results = MF_MANY, .regions = MF_MANY, .traits = MF_ANY_TYPES,
     .takes = MF_SIGNED_INTS, .flow = {MF_FLOW_BRANCH, .choose = choose_case}, .infer = infer_case,
     .eval = mf_eval_branch, .generate = generate_case, .weight = 4},
    {"return", .traits = MF_VARIADIC | MF_ANY_TYPES | MF_TERMINATOR,
     .syntax = "%* attrs :operands"},
    {0},
};
