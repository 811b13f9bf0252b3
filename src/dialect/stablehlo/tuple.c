/* Ops that pass values along unchanged: tuples, tokens, barriers and composites. */
#include "dialect/stablehlo/tuple.h"

/* StableHLO and mhlo each list their token first. */
const mf_type *mf_hlo_token_type(const mf_inference *in) {
    const mf_type_def *token = in->op->kind->dialect->types[0];
    assert(token->traits & MF_TOKEN);
    return mf_bare_type(in->arena, token);
}

mf_status mf_hlo_require_token(mf_inference *in, const mf_type *type, const char *what) {
    MF_REQUIRE(in, mf_types_equal(type, mf_hlo_token_type(in)), "%s must be a token, but is %s",
               what, mf_type_text(type).text);
    return MF_OK;
}

/* Buffers (memrefs) pass through tuples too. */
static bool is_member(const mf_type *type) {
    for (int i = 0; type->kind == MF_TYPE_TUPLE && i < type->inputs.count; i++)
        if (!is_member(type->inputs.items[i]))
            return false;
    return type->kind != MF_TYPE_SCALAR && type->kind != MF_TYPE_FUNCTION;
}

/* Only the tuple's type is written. */
static bool parse_tuple_type(mf_parser *parser, mf_op *op) {
    mf_location where = mf_here(parser);
    const mf_type *type = mf_parse_type(parser);
    if (!type || type->kind != MF_TYPE_TUPLE)
        return mf_parse_error(parser, where, "expected tuple type");
    mf_add_result(op, type);
    return mf_type_operands(parser, op, 0, type->inputs);
}

static void print_result_type(mf_printer *printer, const mf_op *op) {
    mf_print(printer, " ");
    mf_print_result_types(printer, op);
}

static mf_status infer_tuple(mf_inference *in) {
    const mf_type *type = mf_tuple_type(in->arena, in->operands);
    MF_REQUIRE(in, is_member(type), "operands must be tensors, tokens or tuples, but are %s",
               mf_type_text(type).text);
    return mf_give(in, type);
}

static bool fits_tuple_syntax(const mf_op *op) {
    mf_arena *arena = &op->module->scratch;
    return mf_types_equal(mf_result_type(op, 0),
                          mf_tuple_type(arena, mf_operand_types(arena, op, 0)));
}

static mf_status infer_get_tuple_element(mf_inference *in) {
    const mf_type *tuple = mf_in(in, 0);
    int64_t index = mf_int_of(in->op, "index");
    MF_REQUIRE(in, tuple->kind == MF_TYPE_TUPLE && is_member(tuple),
               "operand 0 must be a tuple of tensors, tokens or tuples, but is %s",
               mf_type_text(tuple).text);
    MF_REQUIRE(in, index >= 0 && index < tuple->inputs.count,
               "index %lld is out of bounds of operand with size %d", (long long)index,
               tuple->inputs.count);
    return mf_give(in, tuple->inputs.items[index]);
}

static mf_status eval_get_tuple_element(mf_frame *frame, const mf_op *op) {
    return mf_yield(frame, op,
                    mf_retain(mf_tuple_item(mf_operand(frame, op, 0), mf_int_of(op, "index"))));
}

static mf_value *pick_tensor(mf_gen *gen) {
    return mf_gen_pick(gen, MF_ANY_ELEMENT, 0, MF_MAX_RANK);
}

static mf_value *emit_member(mf_gen *gen, const mf_op_kind *kind, mf_value *tuple, int index) {
    mf_op *op = MF_GEN_OP(gen, kind, tuple);
    if (op)
        mf_set_int(op, "index", index);
    return mf_gen_emit(gen, op);
}

/* Packs values, sometimes two tuples deep, and takes one out again. */
static bool generate_get_tuple_element(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *members[3];
    int count = (int)mf_gen_between(gen, 1, MF_COUNT(members));
    for (int i = 0; i < count; i++)
        members[i] = pick_tensor(gen);
    mf_value *tuple =
        mf_gen_emit(gen, mf_gen_op_of(gen, mf_gen_kind(gen, "tuple"), members, count));
    if (MF_GEN_CHANCE(gen, "hlo.nested_tuple", 25))
        tuple = emit_member(gen, kind, MF_GEN(gen, "tuple", members[0], tuple), 1);
    return emit_member(gen, kind, tuple, mf_choose(gen->choices, count));
}

static mf_status infer_after_all(mf_inference *in) {
    MF_EACH (i, in->operands)
        MF_TRY(mf_hlo_require_token(in, mf_in(in, i), "each operand"));
    return mf_give(in, mf_hlo_token_type(in));
}

static mf_status eval_token(mf_frame *frame, const mf_op *op) {
    return mf_yield(frame, op, mf_tensor_tuple(&(mf_tensors){0}));
}

/* Without operands, it is written with "()". */
static bool parse_barrier(mf_parser *parser, mf_op *op) {
    return mf_accept(parser, "(") ? mf_expect(parser, ")")
                                  : mf_parse_operand(parser, op) &&
                                        (!mf_accept(parser, ",") || mf_parse_operands(parser, op));
}

static void print_barrier(mf_printer *printer, const mf_op *op) {
    mf_print(printer, op->operands.count ? " " : "()");
    mf_print_operands(printer, op, 0, op->operands.count);
}

static mf_status infer_barrier(mf_inference *in) {
    MF_EACH (i, in->operands) {
        const mf_type *type = mf_in(in, i);
        MF_REQUIRE(in, mf_is_tensor(type) || mf_is_token(type),
                   "operand %d must be a tensor or a token, but is %s", i, mf_type_text(type).text);
    }
    return mf_infer_operands(in);
}

static bool generate_barrier(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *operands[2];
    int count = MF_GEN_CHANCE(gen, "hlo.two_barred", 25) ? 2 : 1;
    for (int i = 0; i < count; i++)
        operands[i] = pick_tensor(gen);
    return mf_gen_emit(gen, mf_gen_op_of(gen, kind, operands, count));
}

static bool parse_composite_regions(mf_parser *parser, mf_op *op) {
    if (mf_accept(parser, "("))
        while (mf_more(parser, op->regions.count, ")"))
            mf_parse_region(parser, op, NULL);
    return !parser->failed;
}

static void print_composite_regions(mf_printer *printer, const mf_op *op) {
    MF_EACH (i, op->regions) {
        mf_print(printer, i ? ", " : " (");
        mf_print_region(printer, op->regions.items[i], 0);
    }
    mf_print(printer, op->regions.count ? ")" : "");
}

static bool is_namespaced(mf_span name) {
    const char *dot = memchr(name.start, '.', name.length);
    for (size_t i = 0; i < name.length; i++)
        if (!mf_is_name_character(name.start[i]))
            return false;
    return dot && dot != name.start && name.start[name.length - 1] != '.';
}

static mf_status require_signature(mf_inference *in, const char *what, mf_types wanted,
                                   mf_types found) {
    MF_REQUIRE(in, found.count == wanted.count, "has %d %s(s), but decomposition has %d",
               found.count, what, wanted.count);
    MF_EACH (i, wanted)
        MF_REQUIRE(in, mf_types_equal(found.items[i], wanted.items[i]),
                   "%s at index %d has type %s, but decomposition has type %s", what, i,
                   mf_type_text(found.items[i]).text, mf_type_text(wanted.items[i]).text);
    return MF_OK;
}

static mf_status infer_composite(mf_inference *in) {
    const mf_op *op = in->op, *function = mf_callee(op);
    const mf_attr *attributes = mf_attr_of(op, "composite_attributes");
    MF_REQUIRE(in, is_namespaced(mf_attr_of(op, "name")->text),
               "name must be a valid namespaced op name, as in \"my_namespace.my_op\"");
    MF_REQUIRE(in, !attributes || attributes->kind == MF_ATTR_DICTIONARY,
               "attribute 'composite_attributes' must be a dictionary");
    MF_REQUIRE(in, function && mf_signature(function)->kind == MF_TYPE_FUNCTION,
               "'%s' does not reference a valid function",
               mf_attr_of(op, "decomposition")->text.start);
    mf_types operands = mf_operand_types(in->arena, op, 0);
    MF_TRY(require_signature(in, "operand", mf_signature(function)->inputs, operands));
    mf_infer_declared(in);
    return require_signature(in, "result", mf_signature(function)->results, in->results);
}

static bool generate_composite(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *operand = pick_tensor(gen);
    mf_op *function = mf_function_new(gen->module, "decomposition", false);
    mf_scope outer = mf_gen_enter(gen, function, &operand, 1);
    mf_gen_steps(gen, (int)mf_gen_between(gen, 1, 3));
    mf_value *result = pick_tensor(gen);
    mf_gen_leave(gen, outer, MF_GEN_OP(gen, gen->module->registry->function_return, result));
    mf_update_signature(function);
    mf_op *op = MF_GEN_OP(gen, kind, operand);
    mf_set_attr(op, "name", mf_text_attr(gen->arena, MF_ATTR_STRING, mf_span_of("misfold.part")));
    mf_set_attr(op, "decomposition",
                mf_text_attr(gen->arena, MF_ATTR_SYMBOL, mf_span_of(mf_symbol_name(function))));
    return mf_gen_emit_as(gen, op, result->type);
}

const mf_op_def mf_hlo_tuple_ops[] = {
    {"tuple", .results = 1, .traits = MF_VARIADIC | MF_ANY_TYPES, .syntax = "%* attrs : @",
     .parse = parse_tuple_type, .print = print_result_type, .fits_syntax = fits_tuple_syntax,
     .infer = infer_tuple, .eval = mf_eval_tuple},
    {"get_tuple_element", .operands = 1, .results = 1, .traits = MF_ANY_TYPES,
     .attrs = MF_ATTRS({"index", MF_AS_I32}), .syntax = "% [ $index ] attrs :function",
     .infer = infer_get_tuple_element, .eval = eval_get_tuple_element,
     .generate = generate_get_tuple_element, .weight = 1},
    {"create_token", .results = 1, .traits = MF_ANY_TYPES, .syntax = "attrs :results",
     .infer = infer_after_all, .eval = eval_token},
    {"after_all", .results = 1, .traits = MF_VARIADIC | MF_ANY_TYPES, .syntax = "%* attrs :same",
     .infer = infer_after_all, .eval = eval_token},
    {"optimization_barrier", .results = MF_MANY, .traits = MF_VARIADIC | MF_ANY_TYPES,
     .syntax = "attrs @ :pairwise", .parse = parse_barrier, .print = print_barrier,
     .infer = infer_barrier, .eval = mf_eval_identity, .generate = generate_barrier, .weight = 3},
    {"composite", .results = MF_MANY, .regions = MF_MANY,
     .traits = MF_VARIADIC | MF_ANY_TYPES | MF_MANY_BLOCKS | MF_EMPTY_REGIONS,
     .attrs = MF_ATTRS({"name", MF_AS_STRING}, {"decomposition", MF_AS_SYMBOL},
                       {"composite_attributes", MF_AS_ANY, MF_OPTIONAL},
                       {"version", MF_AS_I32, MF_OPTIONAL}),
     .flow = {MF_FLOW_CALL, "decomposition"}, .syntax = "$name %* @ attrs :function",
     .parse = parse_composite_regions, .print = print_composite_regions, .infer = infer_composite,
     .eval = mf_eval_call, .generate = generate_composite, .weight = 1},
    {0},
};
