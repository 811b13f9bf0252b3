/* The ops that are one kernel, and the constants. */
#include "dialect/chlo/chlo.h"
#include "number/special.h"

static mf_status infer_test(mf_inference *in) {
    return mf_give(in, mf_with_element(in->arena, mf_in(in, 0), MF_I1));
}

/* For zeta and polygamma, whose `domain` is that of the first operand. */
static bool generate_series(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *point = mf_gen_pick(gen, MF_FLOATS, 0, MF_MAX_RANK);
    if (gen->attempt > 0)
        point = mf_gen_fresh(gen, point->type, MF_BETWEEN(0.5, 6));
    mf_value *order = mf_gen_fresh(gen, point->type, *kind->def->domain);
    return mf_gen_emit(gen, MF_GEN_OP(gen, kind, order, point));
}

static bool parse_constant(mf_parser *parser, mf_op *op) {
    const mf_attr *value = mf_parse_typed_attr(parser);
    if (!value)
        return false;
    mf_set_attr(op, "value", value);
    return mf_add_result(op, value->type);
}

static mf_status infer_constant(mf_inference *in) {
    const mf_attr *value = mf_attr_of(in->op, "value");
    MF_REQUIRE(in, value->type && value->kind != MF_ATTR_TYPE && mf_is_static(mf_declared(in, 0)),
               "must have dense elements of a static shape");
    return mf_give(in, value->type);
}

/* A complex value is an attribute of another dialect, which is kept as written. */
static mf_status infer_constant_like(mf_inference *in) {
    const mf_attr *value = mf_attr_of(in->op, "value");
    const mf_type *type = mf_declared(in, 0);
    MF_REQUIRE(in,
               value->kind == MF_ATTR_OPAQUE || (value->kind == MF_ATTR_NUMBER &&
                                                 mf_same_element(value->element, type->element)),
               "value's type doesn't match element return type");
    return mf_give_shaped(in, type, mf_in_shape(in, 0));
}

static mf_status compute_constant_like(mf_step *s) {
    const mf_attr *value = mf_attr_of(s->op, "value");
    if (value->kind != MF_ATTR_NUMBER)
        return mf_unsupported(s, "a value that misfold cannot read");
    return mf_out(s, mf_spread(s, mf_keep(s, mf_attr_tensor(value)), mf_arg(s, 0)->shape));
}

static bool generate_constant_like(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *like = mf_gen_pick(gen, MF_INTS | MF_FLOATS, 0, MF_MAX_RANK);
    mf_element element = like->type->element;
    mf_op *op = MF_GEN_OP(gen, kind, like);
    mf_set_attr(op, "value",
                mf_number_attr(gen->arena, element,
                               mf_choose_scalar(gen->choices, element, MF_STYLE(NOTABLE))));
    return mf_gen_emit_as(gen, op, like->type);
}

#define TYPES .parse = mf_chlo_parse_types, .print = mf_chlo_print_types
#define ONE_OPERAND                                                                                \
    .operands = 1, .results = 1, .traits = MF_ELEMENTWISE, .syntax = "% attrs : @", TYPES

/* The weight of ops that are trivial, and of those that expand to hundreds of others and so take
 * longer to compile than the whole rest of a case. */
#define RARE 0.08
#define KERNEL(name, inferrer, classes, weight_, recipe)                                           \
    {                                                                                              \
#name, ONE_OPERAND, .takes = (classes), .infer = (inferrer), .eval = mf_eval_kernel,       \
                            .generate = mf_hlo_generate_unary, .weight = (weight_),                \
                            .kernel = &mf_kernel_##name, .domain = (recipe)                        \
    }
#define UNARY(name, classes, recipe) KERNEL(name, mf_infer_same, classes, 1, recipe)
#define LENGTHY(name, recipe) KERNEL(name, mf_infer_same, MF_FLOATS, RARE, recipe)
#define TEST(name) KERNEL(name, infer_test, MF_FLOATS, RARE, NULL)
#define BINARY(name, kernel_, classes, traits_, generate_, weight_, recipe)                        \
    {                                                                                              \
        name, .operands = 2, .results = 1, .traits = MF_ELEMENTWISE | (traits_),                   \
              .takes = (classes), .syntax = "% , % attrs : @", TYPES, .infer = mf_infer_same,      \
              .eval = mf_eval_kernel, .generate = (generate_), .weight = (weight_),                \
              .kernel = &mf_kernel_##kernel_, .domain = (recipe)                                   \
    }

static const mf_recipe unit = {MF_DATA_BETWEEN, -0.95, 0.95}, large = {MF_DATA_BETWEEN, 2.5, 9},
                       exponents = {MF_DATA_WHOLE, 2, 5}, orders = {MF_DATA_WHOLE, 0, 3};

/* clang-format off */
const mf_op_def mf_chlo_elementwise_ops[] = {
    UNARY(acos,       MF_INEXACT, &unit),
    UNARY(acosh,      MF_INEXACT, &large),
    UNARY(asin,       MF_INEXACT, &unit),
    UNARY(asinh,      MF_INEXACT, NULL),
    UNARY(atan,       MF_INEXACT, NULL),
    UNARY(atanh,      MF_INEXACT, &unit),
    LENGTHY(bessel_i1e, NULL),
    UNARY(cosh,       MF_INEXACT, &unit),
    LENGTHY(digamma,    &large),
    UNARY(erf,        MF_FLOATS,  NULL),
    LENGTHY(erf_inv,    &unit),
    UNARY(erfc,       MF_FLOATS,  &unit),
    LENGTHY(lgamma,     &large),
    UNARY(sinh,       MF_INEXACT, &unit),
    UNARY(square,     MF_INEXACT, NULL),
    UNARY(tan,        MF_INEXACT, &unit),
    TEST(is_inf),
    TEST(is_neg_inf),
    TEST(is_pos_inf),
    BINARY("mulhi",      multiply_high, MF_INTS,   MF_COMMUTATIVE, mf_hlo_generate_binary, 1, NULL),
    BINARY("next_after", next_after,    MF_FLOATS, 0,              mf_hlo_generate_binary, 1, NULL),
    BINARY("polygamma",  polygamma,     MF_FLOATS, 0,              generate_series, RARE, &orders),
    BINARY("zeta",       zeta,          MF_FLOATS, 0,              generate_series, RARE, &exponents),

    {"conj", ONE_OPERAND, .takes = MF_INEXACT, .infer = mf_infer_same, .formula = mf_conjugate,
     MF_COMPOSITE(mf_compute_formula), .generate = mf_hlo_generate_unary, .weight = RARE},
    /* A step of upstream's decomposition, which no finished program holds. */
    {"_asin_acos_kernel", ONE_OPERAND, .takes = MF_COMPLEXES, .infer = mf_infer_same},
    {"constant", .results = 1, .traits = MF_CONSTANT, .attrs = MF_ATTRS({"value", MF_AS_ANY}),
     .syntax = "attrs @value", .parse = parse_constant, .print = mf_print_value_attr,
     .infer = infer_constant, .eval = mf_eval_constant},
    {"constant_like", .operands = 1, .results = 1, .attrs = MF_ATTRS({"value", MF_AS_ANY}),
     .infer = infer_constant_like, MF_COMPOSITE(compute_constant_like),
     .generate = generate_constant_like, .weight = 1},
    {0},
};
/* clang-format on */
