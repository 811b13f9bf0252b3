/* cond_if, while_loop and their terminator. */
#include "dialect/tosa/generate.h"

/* "(%argument = %operand, ...)", if that is there. */
static bool parse_assignments(mf_parser *parser, mf_op *op, mf_named_arguments *arguments) {
    if (!mf_accept(parser, "("))
        return true;
    while (mf_more(parser, arguments->count, ")"))
        if (!mf_parse_argument_name(parser, arguments) || !mf_expect(parser, "=") ||
            !mf_parse_operand(parser, op))
            return false;
    return !parser->failed;
}

/* LLVM 19 has "%c -> (types)", and 22 has "%c (%a = %x) : type (types) -> types". */
static bool parse_if(mf_parser *parser, mf_op *op) {
    mf_named_arguments names = {0};
    mf_types types = {0};
    if (!mf_parse_operand(parser, op) || !parse_assignments(parser, op, &names))
        return false;
    const mf_type *condition = mf_accept(parser, ":")
                                   ? mf_parse_type(parser)
                                   : mf_tensor_type(parser->arena, MF_I1, MF_SCALAR_SHAPE);
    return condition && mf_type_operand(parser, op, 0, condition) &&
           (mf_peek(parser) != '(' || mf_parse_type_tuple(parser, &types)) &&
           mf_type_operands(parser, op, 1, types) && mf_parse_arrow(parser, op) &&
           mf_parse_region(parser, op, NULL) &&
           (mf_accept(parser, "else") ? mf_parse_region(parser, op, NULL)
                                      : mf_add_region(op) != NULL) &&
           mf_parse_attrs(parser, op);
}

static bool parse_while(mf_parser *parser, mf_op *op) {
    mf_named_arguments arguments = {0};
    if (!parse_assignments(parser, op, &arguments) || !mf_expect(parser, ":") ||
        !mf_parse_signature(parser, op))
        return false;
    MF_EACH (i, arguments)
        arguments.items[i].type = mf_operand_type(op, i);
    return mf_parse_region(parser, op, &arguments) && mf_expect(parser, "do") &&
           mf_parse_region(parser, op, NULL) && mf_parse_keyword_attrs(parser, op);
}

static mf_status require_condition(mf_inference *in, const mf_type *type) {
    MF_REQUIRE(in,
               mf_is_tensor(type) && mf_is_bool(type->element) &&
                   (!mf_is_static(type) || mf_dims_product(mf_shape_of(type)) == 1),
               "its condition must be one boolean, but is %s", mf_type_text(type).text);
    return MF_OK;
}

static mf_status infer_if(mf_inference *in) {
    const mf_op *op = in->op;
    MF_TRY(require_condition(in, mf_in(in, 0)));
    MF_REQUIRE(in, op->regions.items[0]->blocks.count, "needs a first branch");
    mf_types results = mf_yield_types(in, mf_body(op, 0));
    MF_EACH (i, op->regions) {
        MF_REQUIRE(in, op->regions.items[i]->blocks.count || !results.count, "needs both branches");
        if (!op->regions.items[i]->blocks.count)
            continue;
        MF_TRY(mf_require_arguments(in, mf_body(op, i), mf_operand_types(in->arena, op, 1),
                                    "a branch"));
        MF_TRY(mf_require_yields(in, mf_body(op, i), results, "each branch"));
    }
    in->results = results;
    return MF_OK;
}

static mf_status infer_while(mf_inference *in) {
    mf_types carried = mf_operand_types(in->arena, in->op, 0),
             tested = mf_yield_types(in, mf_body(in->op, 0));
    MF_REQUIRE(in, tested.count == 1, "its first region must yield one value");
    MF_TRY(require_condition(in, tested.items[0]));
    MF_EACH (i, in->op->regions)
        MF_TRY(mf_require_arguments(in, mf_body(in->op, i), carried, "each region"));
    MF_TRY(mf_require_yields(in, mf_body(in->op, 1), carried, "the body"));
    in->results = carried;
    return MF_OK;
}

static bool leave(mf_gen *gen, mf_scope outer, mf_value *const *values, int count) {
    return mf_gen_leave(gen, outer, mf_gen_op_of(gen, mf_gen_kind(gen, "yield"), values, count));
}

/* The specification's regions see nothing from outside. MLIR's may. */
static mf_scope enter(mf_gen *gen, mf_op *op, mf_value *const *like, int count, bool closed) {
    mf_scope outer = mf_gen_enter(gen, op, like, count);
    gen->scope.closed |= closed;
    gen->scope.first_visible = closed ? gen->scope.first_own : gen->scope.first_visible;
    return outer;
}

static bool is_closed(mf_gen *gen) {
    return mf_tosa_keeps_to_specification(gen) || !MF_GEN_CHANCE(gen, "tosa.open_regions", 40);
}

/* LLVM 18 to 20 print a cond_if without its operands, in a form that cannot be read again. */
static bool generate_if(mf_gen *gen, const mf_op_kind *kind) {
    int release = mf_tosa_release(gen->module);
    bool closed = (release < 18 || release >= MF_TOSA_1) && is_closed(gen);
    mf_value *passed[2], *yields[2];
    int count = closed ? 1 + mf_choose(gen->choices, 2) : 0,
        results = 1 + mf_choose(gen->choices, 2);
    for (int i = 0; i < count; i++)
        passed[i] = mf_tosa_pick(gen, mf_gen_kind(gen, "identity"), 0, MF_MAX_RANK);
    mf_op *op = MF_GEN_OP(gen, kind, mf_tosa_typed(gen, MF_I1, MF_SCALAR_SHAPE));
    mf_add_operands(op, passed, count);
    for (int branch = 0; branch < 2; branch++) {
        mf_scope outer = enter(gen, op, passed, count, closed);
        mf_gen_steps(gen, (int)mf_gen_between(gen, 0, 3));
        for (int i = 0; i < results; i++)
            yields[i] = branch ? mf_gen_outcome(gen, yields[i]->type)
                               : mf_tosa_pick(gen, mf_gen_kind(gen, "identity"), 0, MF_MAX_RANK);
        leave(gen, outer, yields, results);
    }
    return mf_gen_emit(gen, op);
}

static bool generate_while(mf_gen *gen, const mf_op_kind *kind) {
    bool closed = is_closed(gen);
    mf_value *carried[3];
    int count = 2 + mf_choose(gen->choices, 2), counter = mf_choose(gen->choices, count);
    for (int i = 0; i < count; i++)
        carried[i] = i == counter ? mf_tosa_fresh(gen, MF_I32, MF_SCALAR_SHAPE, MF_WHOLE(0, 1))
                                  : mf_tosa_pick(gen, mf_gen_kind(gen, "identity"), 0, MF_MAX_RANK);
    mf_op *op = mf_gen_op_of(gen, kind, carried, count);

    mf_scope outer = enter(gen, op, carried, count, closed);
    mf_value *bound = mf_gen_number(gen, MF_I32, (double)mf_gen_between(gen, 0, 4)),
             *holds = MF_GEN(gen, "greater", bound, gen->scope.block->arguments.items[counter]);
    if (!leave(gen, outer, &holds, 1))
        return false;

    enter(gen, op, carried, count, closed);
    mf_value **arguments = gen->scope.block->arguments.items;
    mf_gen_steps(gen, (int)mf_gen_between(gen, 1, 3));
    for (int i = 0; i < count; i++)
        if (i != counter)
            carried[i] = mf_gen_outcome(gen, arguments[i]->type);
    carried[counter] = MF_GEN(gen, "add", arguments[counter], mf_gen_number(gen, MF_I32, 1));
    return leave(gen, outer, carried, count) && mf_gen_emit(gen, op);
}

const mf_op_def mf_tosa_control_ops[] = {
    {"cond_if", .operands = 1, .results = MF_MANY, .regions = 2,
     .traits = MF_VARIADIC | MF_EMPTY_REGIONS, .flow = {MF_FLOW_BRANCH, .choose = mf_choose_if},
     .syntax = "@", .parse = parse_if, .infer = infer_if, .eval = mf_eval_branch,
     .generate = generate_if, .weight = 2},
    {"while_loop", .results = MF_MANY, .regions = 2, .traits = MF_VARIADIC,
     .flow = {MF_FLOW_LOOP, .first_yield = {-1, 0}}, .syntax = "@", .parse = parse_while,
     .infer = infer_while, .eval = mf_eval_while, .generate = generate_while, .weight = 2},
    {"yield", .traits = MF_VARIADIC | MF_TERMINATOR, .syntax = "%* attrs :operands"},
    {0},
};
