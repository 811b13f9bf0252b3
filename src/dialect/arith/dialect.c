/* The dialect, its constant, and the syntax and inference that its rows share. */
#include "dialect/arith/arith.h"
#include "dialect/builtin/builtin.h"

const mf_attr_def mf_arith_overflow = {"overflow", MF_SPELL_FLAGS, MF_WORDS("nsw", "nuw")};
const mf_attr_def mf_arith_fastmath = {
    "fastmath", MF_SPELL_FLAGS,
    MF_WORDS("reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"), "fast"};

static bool has_signedness(const mf_type *type) {
    return type->element.kind == MF_KIND_SIGNED || type->element.kind == MF_KIND_UNSIGNED;
}

mf_status mf_arith_require_signless(mf_inference *in, const mf_type *type) {
    MF_REQUIRE(in, !has_signedness(type), "takes only signless integers, but has %s",
               mf_type_text(type).text);
    return MF_OK;
}

mf_status mf_arith_infer_same(mf_inference *in) {
    MF_TRY(mf_arith_require_signless(in, mf_in(in, 0)));
    MF_TRY(mf_infer_same(in));
    return in->op->def->results == 2 ? mf_give(in, in->results.items[0]) : MF_OK;
}

mf_status mf_arith_infer_test(mf_inference *in) {
    MF_TRY(mf_arith_infer_same(in));
    in->results.items[0] = mf_with_element(in->arena, in->results.items[0], MF_I1);
    return MF_OK;
}

static const mf_type *booleans_like(mf_parser *parser, const mf_type *type) {
    if (mf_is_tensor(type))
        return mf_with_element(parser->arena, type, MF_I1);
    if (type->def != &mf_vector_type)
        return mf_scalar_type(parser->arena, MF_I1);
    mf_type *vector = (mf_type *)mf_with_element(parser->arena, mf_as_tensor(type), MF_I1);
    vector->vector = &mf_vector_type;
    return vector;
}

bool mf_arith_parse_test(mf_parser *parser, mf_op *op) {
    const mf_type *type = mf_parse_type(parser);
    for (int i = 0; type && i < op->operands.count; i++)
        mf_type_operand(parser, op, i, type);
    return !parser->failed && type && mf_add_result(op, booleans_like(parser, type));
}

bool mf_arith_parse_fastmath(mf_parser *parser, mf_op *op) {
    const mf_attr *flags = mf_accept(parser, "fastmath")
                               ? mf_parse_defined(parser, "arith", &mf_arith_fastmath)
                               : NULL;
    if (flags)
        mf_set_attr(op, "fastmath", flags);
    return !parser->failed;
}

void mf_arith_print_fastmath(mf_printer *printer, const mf_op *op) {
    if (!mf_arith_flags(op, "fastmath"))
        return;
    mf_print(printer, " fastmath");
    mf_append_defined(printer->out, &mf_arith_fastmath, mf_attr_of(op, "fastmath"));
}

/* NULL if the attribute is not a typed value. */
static const mf_type *type_of_value(mf_arena *arena, const mf_attr *value) {
    return value->kind == MF_ATTR_NUMBER ? mf_scalar_type(arena, value->element)
           : value->kind == MF_ATTR_TYPE ? NULL
                                         : value->type;
}

static bool parse_constant(mf_parser *parser, mf_op *op) {
    mf_location where = mf_here(parser);
    const mf_attr *value = mf_parse_attr(parser);
    const mf_type *type = value ? type_of_value(parser->arena, value) : NULL;
    if (!type)
        return mf_parse_error(parser, where, "expected a value such as 1 : i32");
    mf_set_attr(op, "value", value);
    return mf_add_result(op, type);
}

static mf_status infer_constant(mf_inference *in) {
    const mf_type *type = type_of_value(in->arena, mf_attr_of(in->op, "value"));
    MF_REQUIRE(in, type, "attribute 'value' must be a number or dense elements");
    if (!mf_is_tensor(type))
        MF_TRY(mf_arith_require_signless(in, type));
    return mf_give(in, type);
}

static const mf_op_def constant_ops[] = {
    {"constant", .results = 1, .traits = MF_CONSTANT, .attrs = MF_ATTRS({"value", MF_AS_ANY}),
     .syntax = "attrs @value", .parse = parse_constant, .print = mf_print_value_attr,
     .infer = infer_constant, .eval = mf_eval_constant},
    {0},
};

const char *mf_arith_constant_for(const mf_type *type) {
    bool suits =
        mf_is_tensor(type) || ((mf_type_class(type) & MF_ARITH_ANY) && !has_signedness(type));
    return suits ? "arith.constant" : NULL;
}

static const mf_op_table tables[] = {constant_ops,      mf_arith_integer_ops,  mf_arith_float_ops,
                                     mf_arith_cast_ops, mf_arith_decision_ops, NULL};
static const mf_attr_def *const attrs[] = {&mf_arith_overflow, &mf_arith_fastmath, NULL};

extern const char mf_arith_rules[];

const mf_dialect mf_arith_dialect = {.name = "arith",
                                     .rules = mf_arith_rules,
                                     .has_poison = true,
                                     .tables = tables,
                                     .attrs = attrs,
                                     .constant_for = mf_arith_constant_for,
                                     .gen = &mf_arith_gen};
