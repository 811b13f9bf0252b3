/* while, if, case, and the terminator of every region. */
#include "dialect/stablehlo/predicate.h"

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
    mf_types carried = mf_operand_types(in->arena, in->op, 0);
    MF_TRY(mf_hlo_require_predicate(in, condition, carried, "the condition"));
    MF_TRY(mf_require_arguments(in, body, carried, "the body"));
    MF_TRY(mf_require_yields(in, body, carried, "the body"));
    in->results = carried;
    return MF_OK;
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

/* An index out of range means the last branch. */
static int choose_case(const mf_op *op, mf_scalar index) {
    return index.i >= 0 && index.i < op->regions.count ? (int)index.i : op->regions.count - 1;
}

static bool emit_branches(mf_gen *gen, const mf_op_kind *kind, mf_value *selector, int branches) {
    mf_op *op = MF_GEN_OP(gen, kind, selector);
    mf_value *yields[2];
    int count = MF_GEN_CHANCE(gen, "hlo.two_branch_results", 20) ? 2 : 1;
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
     .eval = mf_eval_while, .generate = mf_hlo_generate_while, .weight = 12},
    {"if", .operands = 1, .results = MF_MANY, .regions = 2, .traits = MF_ANY_TYPES,
     .takes = MF_BOOLS, .flow = {MF_FLOW_BRANCH, .choose = mf_choose_if}, .infer = infer_branches,
     .eval = mf_eval_branch, .generate = generate_if, .weight = 4},
    {"case", .operands = 1, .results = MF_MANY, .regions = MF_MANY, .traits = MF_ANY_TYPES,
     .takes = MF_SIGNED_INTS, .flow = {MF_FLOW_BRANCH, .choose = choose_case}, .infer = infer_case,
     .eval = mf_eval_branch, .generate = generate_case, .weight = 4},
    {"return", .traits = MF_VARIADIC | MF_ANY_TYPES | MF_TERMINATOR,
     .syntax = "%* attrs :operands"},
    {0},
};
