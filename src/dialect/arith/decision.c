/* cmpi, cmpf and select. */
#include "compute/compare.h"
#include "dialect/arith/integer.h"

static const mf_attr_def integer_predicate = {"cmpi predicate", MF_SPELL_INTEGER,
                                              MF_ARITH_PREDICATES};
static const mf_attr_def float_predicate = {"cmpf predicate", MF_SPELL_INTEGER,
                                            MF_WORDS("false", "oeq", "ogt", "oge", "olt", "ole",
                                                     "one", "ord", "ueq", "ugt", "uge", "ult",
                                                     "ule", "une", "uno", "true")};

#define TEST(name, expression)                                                                     \
    static mf_wide name(mf_lane *x) {                                                              \
        return expression;                                                                         \
    }

TEST(eq, x->a == x->b)
TEST(ne, x->a != x->b)
TEST(slt, x->a < x->b)
TEST(sle, x->a <= x->b)
TEST(sgt, x->a > x->b)
TEST(sge, x->a >= x->b)
TEST(ult, x->ua < x->ub)
TEST(ule, x->ua <= x->ub)
TEST(ugt, x->ua > x->ub)
TEST(uge, x->ua >= x->ub)

mf_status mf_arith_eval_cmpi(mf_frame *frame, const mf_op *op) {
    static const mf_integer_op tests[] = {{eq},  {ne},  {slt}, {sle}, {sgt},
                                          {sge}, {ult}, {ule}, {ugt}, {uge}};
    return mf_arith_eval_lanes(frame, op, &tests[mf_int_of(op, op->def->attrs[0].name)]);
}

static mf_tensor *compare_floats(const mf_numerics *numerics, const mf_op *op,
                                 mf_tensor *const *operands) {
    enum { L = MF_LESS, E = MF_EQUAL, G = MF_GREATER, U = MF_UNORDERED };
    static const mf_relations holds[] = {
        0,     E,     G,         G | E, L,         L | E,     L | G, L | E | G,
        U | E, U | G, U | G | E, U | L, U | L | E, U | L | G, U,     U | L | E | G};
    mf_predicate predicate = {.holds = holds[mf_int_of(op, "predicate")],
                              .reflexive = mf_operand_value(op, 0) == mf_operand_value(op, 1)};
    return mf_compare(numerics, predicate, operands[0], operands[1]);
}

/* A constant at or beside what the value holds: a range analysis that has lost the true value
 * then folds the comparison the wrong way. */
static mf_value *neighbour_of(mf_gen *gen, const mf_value *value) {
    const mf_tensor *contents = mf_gen_contents(gen, value);
    mf_scalar near = contents->count ? mf_get(contents, 0) : (mf_scalar){0};
    if (mf_is_integer(contents->element) && MF_GEN_CHANCE(gen, "arith.compare.off_by_one", 40))
        near = mf_wrap(contents->element, near.u + (uint64_t)mf_gen_between(gen, -1, 1));
    return mf_gen_splat(gen, value->type, near);
}

static mf_value *compare_with_something(mf_gen *gen, const mf_op_kind *kind, mf_value *value) {
    const mf_attr_spec *predicate = &kind->def->attrs[0];
    mf_value *other = MF_GEN_CHANCE(gen, "arith.compare.neighbour", 40)
                          ? neighbour_of(gen, value)
                          : mf_arith_partner(gen, value);
    bool swapped = MF_GEN_CHANCE(gen, "arith.compare.swapped", 20);
    mf_op *op = MF_GEN_OP(gen, kind, swapped ? other : value, swapped ? value : other);
    int count = 0;
    while (predicate->def->words[count])
        count++;
    mf_set_int(op, predicate->name, mf_choose(gen->choices, count));
    return mf_arith_emit(gen, op);
}

bool mf_arith_generate_compare(mf_gen *gen, const mf_op_kind *kind) {
    return compare_with_something(gen, kind, mf_arith_pick(gen, kind));
}

/* "type", or "condition type, type" if the condition is a tensor. */
static bool parse_select_types(mf_parser *parser, mf_op *op) {
    const mf_type *condition = mf_scalar_type(parser->arena, MF_I1), *type = mf_parse_type(parser);
    if (type && mf_accept(parser, ",")) {
        condition = type;
        type = mf_parse_type(parser);
    }
    return type &&
           mf_type_operands(parser, op, 0,
                            (mf_types){(const mf_type *[]){condition, type, type}, 3}) &&
           mf_add_result(op, type);
}

static void print_select_types(mf_printer *printer, const mf_op *op) {
    mf_print(printer, " ");
    mf_print_operand_types(printer, op, mf_operand_type(op, 0)->kind == MF_TYPE_SCALAR, 2);
}

static mf_status infer_select(mf_inference *in) {
    const mf_type *condition = mf_in(in, 0), *type = mf_in(in, 1);
    MF_REQUIRE(in, mf_types_compatible(type, mf_in(in, 2)),
               "chooses between values of different types, %s and %s", mf_type_text(type).text,
               mf_type_text(mf_in(in, 2)).text);
    MF_REQUIRE(
        in,
        !mf_is_tensor(condition) ||
            (mf_is_tensor(type) && mf_shapes_compatible(mf_shape_of(condition), mf_shape_of(type))),
        "needs an i1 or a condition of the shape of %s, but has %s", mf_type_text(type).text,
        mf_type_text(condition).text);
    return mf_give(in, type);
}

static mf_status eval_select(mf_frame *frame, const mf_op *op) {
    if (mf_result_type(op, 0)->contents) {
        mf_scalar condition;
        MF_TRY(mf_decide(frame, op, mf_operand(frame, op, 0), "a condition", &condition));
        return mf_yield(frame, op, mf_take_operand(frame, op, condition.u ? 1 : 2));
    }
    return mf_yield(frame, op,
                    mf_select(&frame->numerics, mf_operand(frame, op, 0), mf_operand(frame, op, 1),
                              mf_operand(frame, op, 2)));
}

/* Poison that only the condition keeps from the result: a shift that goes too far. */
static bool generate_guarded_shift(mf_gen *gen) {
    mf_value *value = mf_gen_pick(gen, MF_ARITH_INTEGERS, 0, 0);
    int bits = value->type->element.bits;
    mf_value *amount = mf_gen_fresh(gen, value->type, MF_WHOLE(bits, bits));
    mf_value *poison =
        mf_arith_emit_poison(gen, MF_GEN_OP(gen, mf_gen_kind(gen, "arith.shli"), value, amount));
    return mf_arith_mask(gen, mf_arith_partner(gen, value), poison);
}

static bool generate_select(mf_gen *gen, const mf_op_kind *kind) {
    if (MF_GEN_CHANCE(gen, "arith.select.guarded_shift", 4))
        return generate_guarded_shift(gen);
    mf_value *first = mf_gen_pick(gen, MF_ARITH_ANY, 0, MF_MAX_RANK), *condition;
    mf_element element = first->type->element;
    if (mf_is_bool(element) && MF_GEN_CHANCE(gen, "arith.select.on_operand", 70)) {
        condition = first;
        first = mf_gen_typed(
            gen, mf_with_element(gen->arena, condition->type, mf_gen_element(gen, MF_ARITH_ANY)));
    } else if (MF_GEN_CHANCE(gen, "arith.select.on_compare", 55)) {
        condition = compare_with_something(
            gen, mf_gen_kind(gen, mf_is_integer(element) ? "arith.cmpi" : "arith.cmpf"), first);
    } else {
        condition = mf_gen_typed(gen, MF_GEN_CHANCE(gen, "arith.select.scalar", 30)
                                          ? mf_scalar_type(gen->arena, MF_I1)
                                          : mf_with_element(gen->arena, first->type, MF_I1));
    }
    /* Choosing between the two values that were compared is how a maximum is often spelled. */
    const mf_op *test = condition ? condition->op : NULL;
    bool compared = test && test->def->generate == mf_arith_generate_compare &&
                    mf_operand_value(test, 0) == first;
    mf_value *second = compared && MF_GEN_CHANCE(gen, "arith.select.compared_arm", 45)
                           ? mf_operand_value(test, 1)
                           : mf_arith_partner(gen, first);
    bool swapped = MF_GEN_CHANCE(gen, "arith.select.swapped", 50);
    return mf_gen_emit(
        gen, MF_GEN_OP(gen, kind, condition, swapped ? second : first, swapped ? first : second));
}

const mf_op_def mf_arith_decision_ops[] = {
    {"cmpi", .operands = 2, .results = 1, .traits = MF_ELEMENTWISE, .takes = MF_ARITH_INTEGERS,
     .attrs = MF_ATTRS({"predicate", MF_AS_DEFINED, MF_REQUIRED, &integer_predicate}),
     .syntax = "$predicate , % , % attrs : @", .parse = mf_arith_parse_test,
     .print = mf_print_first_type, .infer = mf_arith_infer_test, .eval = mf_arith_eval_cmpi,
     .generate = mf_arith_generate_compare, .weight = 30},
    {"cmpf", .operands = 2, .results = 1, .traits = MF_ELEMENTWISE, .takes = MF_FLOATS,
     .attrs =
         MF_ATTRS({"predicate", MF_AS_DEFINED, MF_REQUIRED, &float_predicate}, MF_FASTMATH_ATTR),
     .syntax = "$predicate , % , % [[ fastmath $fastmath ]] attrs : @",
     .parse = mf_arith_parse_test, .print = mf_print_first_type, .infer = mf_arith_infer_test,
     .eval = mf_arith_eval_float, .generate = mf_arith_generate_compare, .weight = 8,
     .data = &(const mf_float_op){compare_floats}},
    {"select", .operands = 3, .results = 1, .traits = MF_ELEMENTWISE | MF_MEMORY, .takes = MF_BOOLS,
     .syntax = "% , % , % attrs : @", .parse = parse_select_types, .print = print_select_types,
     .infer = infer_select, .eval = eval_select, .generate = generate_select, .weight = 18},
    {0},
};
