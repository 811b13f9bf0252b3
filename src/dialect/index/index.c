/* The index dialect: arith's integer operations on scalar indices, which have 64 bits here. */
#include "dialect/arith/integer.h"
#include "text/literal.h"

static const mf_attr_def predicate = {"cmp_predicate", MF_SPELL_WORD, MF_ARITH_PREDICATES};

/* No type is written: operands are indices, and so is the result unless it is a truth value. */
static mf_element result_element(const mf_op *op) {
    return op->def->eval == mf_arith_eval_cmpi ? MF_I1 : MF_INDEX;
}

static bool parse_implied_types(mf_parser *parser, mf_op *op) {
    return mf_type_indices(parser, op, 0) &&
           mf_add_result(op, mf_scalar_type(parser->arena, result_element(op)));
}

static mf_status infer_implied(mf_inference *in) {
    MF_EACH (i, in->operands)
        MF_REQUIRE(in, mf_is_index(mf_in(in, i)), "operand %d must be an index, but is %s", i,
                   mf_type_text(mf_in(in, i)).text);
    return mf_give(in, mf_scalar_type(in->arena, result_element(in->op)));
}

static mf_status infer_cast(mf_inference *in) {
    MF_REQUIRE(in, !mf_is_tensor(mf_in(in, 0)), "takes a scalar");
    return mf_arith_infer_cast(in);
}

static mf_element constant_element(const mf_op *op) {
    return op->def->attrs[0].form == MF_AS_BOOL ? MF_I1 : MF_INDEX;
}

static bool parse_constant(mf_parser *parser, mf_op *op) {
    mf_attr value = {.kind = MF_ATTR_NUMBER, .element = constant_element(op)};
    if (!mf_parse_number(parser, value.element, &value.bits))
        return false;
    mf_set_attr(op, "value", mf_keep_attr(parser->arena, value));
    return mf_add_result(op, mf_scalar_type(parser->arena, value.element));
}

static void print_constant(mf_printer *printer, const mf_op *op) {
    mf_print(printer, " ");
    mf_print_short_attr(printer, op, &op->def->attrs[0]);
}

static mf_status infer_constant(mf_inference *in) {
    mf_element element = constant_element(in->op);
    MF_REQUIRE(in, mf_same_element(mf_attr_of(in->op, "value")->element, element),
               "attribute 'value' must be an index");
    return mf_give(in, mf_scalar_type(in->arena, element));
}

static bool generate_constant(mf_gen *gen, const mf_op_kind *kind) {
    mf_op *op = mf_gen_op_of(gen, kind, NULL, 0);
    mf_element element = constant_element(op);
    mf_scalar value = mf_choose_scalar(gen->choices, element, MF_STYLE(BOUNDARY));
    mf_set_attr(op, "value", mf_number_attr(gen->arena, element, value));
    return mf_gen_emit(gen, op);
}

static mf_status eval_sizeof(mf_frame *frame, const mf_op *op) {
    return mf_yield(frame, op,
                    mf_tensor_filled(MF_INDEX, MF_SCALAR_SHAPE, (mf_scalar){.i = MF_INDEX.bits}));
}

static bool generate_sizeof(mf_gen *gen, const mf_op_kind *kind) {
    return mf_gen_emit(gen, mf_gen_op_of(gen, kind, NULL, 0));
}

#define IMPLIED .parse = parse_implied_types, .infer = infer_implied
#define BINARY(name, traits_)                                                                      \
    {                                                                                              \
#name, .operands = 2, .results = 1, .traits = (traits_), .takes = MF_INDEXES,              \
               .syntax = "% , % attrs @", IMPLIED, .eval = mf_arith_eval_integer,                  \
               .generate = mf_arith_generate_integer, .weight = 2, .data = &mf_integer_##name      \
    }
#define CAST(name, data_)                                                                          \
    {                                                                                              \
        name, .operands = 1, .results = 1, .takes = MF_ARITH_INTEGERS,                             \
              .syntax = "% attrs : !0 to !r", .infer = infer_cast, .eval = mf_arith_eval_cast,     \
              .generate = mf_arith_generate_cast, .weight = 3, .data = &(data_)                    \
    }
#define CONSTANT(name, form)                                                                       \
    {                                                                                              \
        name, .results = 1, .traits = MF_CONSTANT, .attrs = MF_ATTRS({"value", form}),             \
              .syntax = "attrs @value", .parse = parse_constant, .print = print_constant,          \
              .infer = infer_constant, .eval = mf_eval_constant, .generate = generate_constant,    \
              .weight = 1                                                                          \
    }

static const mf_op_def ops[] = {
    BINARY(add, MF_COMMUTATIVE),
    BINARY(sub, 0),
    BINARY(mul, MF_COMMUTATIVE),
    BINARY(divs, MF_MAY_BE_UNDEFINED),
    BINARY(divu, MF_MAY_BE_UNDEFINED),
    BINARY(ceildivs, MF_MAY_BE_UNDEFINED),
    BINARY(ceildivu, MF_MAY_BE_UNDEFINED),
    BINARY(floordivs, MF_MAY_BE_UNDEFINED),
    BINARY(rems, MF_MAY_BE_UNDEFINED),
    BINARY(remu, MF_MAY_BE_UNDEFINED),
    BINARY(maxs, MF_COMMUTATIVE),
    BINARY(maxu, MF_COMMUTATIVE),
    BINARY(mins, MF_COMMUTATIVE),
    BINARY(minu, MF_COMMUTATIVE),
    BINARY(shl, 0),
    BINARY(shrs, 0),
    BINARY(shru, 0),
    BINARY(and, MF_COMMUTATIVE),
    BINARY(or, MF_COMMUTATIVE),
    BINARY(xor, MF_COMMUTATIVE),
    CAST("casts", mf_arith_signed_index_cast),
    CAST("castu", mf_arith_unsigned_index_cast),
    CONSTANT("constant", MF_AS_INT),
    CONSTANT("bool.constant", MF_AS_BOOL),
    {"cmp", .operands = 2, .results = 1, .takes = MF_INDEXES,
     .attrs = MF_ATTRS({"pred", MF_AS_DEFINED, MF_REQUIRED, &predicate}),
     .syntax = "$pred ( % , % ) attrs @", IMPLIED, .eval = mf_arith_eval_cmpi,
     .generate = mf_arith_generate_compare, .weight = 6},
    {"sizeof", .results = 1, .syntax = "attrs @", IMPLIED, .eval = eval_sizeof,
     .generate = generate_sizeof, .weight = 1},
    {0},
};

const mf_dialect mf_index_dialect = {.name = "index",
                                     .has_poison = true,
                                     .tables = (const mf_op_table[]){ops, NULL},
                                     .attrs = (const mf_attr_def *const[]){&predicate, NULL},
                                     .constant_for = mf_arith_constant_for};
