/* Ops that are one kernel, fma and convert. */
#include "compute/convert.h"
#include "compute/multiply_add.h"
#include "dialect/stablehlo/accuracy.h"

const mf_kernel *mf_hlo_kernel(const mf_op_def *def, mf_element element) {
    return def->kernel == &mf_kernel_add && mf_is_bool(element) ? &mf_kernel_or : def->kernel;
}

static mf_status infer_kernel(mf_inference *in) {
    MF_TRY(mf_infer_same(in));
    const mf_type *type = in->results.items[0];
    if (!type->foreign)
        in->results.items[0] =
            mf_with_element(in->arena, type, mf_kernel_result(in->op->def->kernel, type->element));
    return MF_OK;
}

static mf_status infer_function(mf_inference *in) {
    MF_TRY(mf_hlo_check_accuracy(in));
    return infer_kernel(in);
}

static mf_status eval_binary(mf_frame *frame, const mf_op *op) {
    const mf_tensor *left = mf_operand(frame, op, 0), *right = mf_operand(frame, op, 1);
    const mf_kernel *kernel = mf_hlo_kernel(op->def, left->element);
    /* A value times itself is never negative, whatever rounding has made of it. */
    if (kernel == &mf_kernel_multiply && mf_operand_value(op, 0) == mf_operand_value(op, 1))
        kernel = &mf_kernel_square;
    if (kernel == op->def->kernel)
        return mf_eval_kernel(frame, op);
    return mf_yield(frame, op, mf_elementwise(&frame->numerics, kernel, left, right));
}

static mf_value *pick_operand(mf_gen *gen, const mf_op_def *def) {
    return mf_gen_pick(gen, def->takes & ~(mf_classes)MF_QUANTIZED, 0, MF_MAX_RANK);
}

bool mf_hlo_generate_unary(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *operand = pick_operand(gen, kind->def);
    const mf_recipe *domain = kind->def->domain;
    if (domain && gen->attempt > 0)
        operand = gen->attempt == 1 && domain->low >= 0 ? MF_GEN(gen, "abs", operand)
                                                        : mf_gen_fresh(gen, operand->type, *domain);
    return mf_gen_emit(gen, MF_GEN_OP(gen, kind, operand));
}

static bool emit_binary(mf_gen *gen, const mf_op_kind *kind, mf_value *left, mf_value *right) {
    return mf_gen_emit(gen, MF_GEN_OP(gen, kind, left, right));
}

bool mf_hlo_generate_binary(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *first = pick_operand(gen, kind->def);
    mf_value *second =
        MF_GEN_CHANCE(gen, "hlo.binary.itself", 6) ? first : mf_gen_typed(gen, first->type);
    return MF_GEN_CHANCE(gen, "hlo.binary.in_order", 70) ? emit_binary(gen, kind, first, second)
                                                         : emit_binary(gen, kind, second, first);
}

static bool generate_division(mf_gen *gen, const mf_op_kind *kind) {
    if (gen->attempt == 0 && MF_GEN_CHANCE(gen, "hlo.any_divisor", 50))
        return mf_hlo_generate_binary(gen, kind);
    mf_value *dividend = pick_operand(gen, kind->def);
    mf_recipe recipe = mf_gen_recipe(gen, dividend->type->element);
    recipe.nonzero = true;
    recipe.low = 1;
    return emit_binary(gen, kind, dividend, mf_gen_fresh(gen, dividend->type, recipe));
}

static bool generate_shift(mf_gen *gen, const mf_op_kind *kind) {
    if (MF_GEN_CHANCE(gen, "hlo.any_shift", 25))
        return mf_hlo_generate_binary(gen, kind);
    mf_value *operand = pick_operand(gen, kind->def);
    int most = MF_GEN_CHANCE(gen, "hlo.small_shift", 50) ? 3 : operand->type->element.bits + 1;
    return emit_binary(gen, kind, operand, mf_gen_fresh(gen, operand->type, MF_WHOLE(0, most)));
}

/* Either a small exponent, or a base small enough for any exponent. */
static bool generate_power(mf_gen *gen, const mf_op_kind *kind) {
    if (gen->attempt == 0 && MF_GEN_CHANCE(gen, "hlo.power.any", 30))
        return mf_hlo_generate_binary(gen, kind);
    mf_value *operand = pick_operand(gen, kind->def);
    mf_element element = operand->type->element;
    bool integers = mf_is_integer(element);
    if (MF_GEN_CHANCE(gen, "hlo.power.whole", 60))
        return emit_binary(gen, kind, operand,
                           mf_gen_fresh(gen, operand->type, MF_WHOLE(integers ? 0 : -2, 4)));
    mf_recipe bases = integers ? MF_WHOLE(mf_is_unsigned(element) ? 0 : -1, 1) : MF_BETWEEN(0.5, 3);
    if (integers && MF_GEN_CHANCE(gen, "hlo.power.boundary_base", 40))
        operand = mf_gen_fresh(gen, operand->type, MF_STYLE(BOUNDARY));
    return emit_binary(gen, kind, mf_gen_fresh(gen, operand->type, bases), operand);
}

static mf_status eval_fma(mf_frame *frame, const mf_op *op) {
    const mf_tensor *in[] = {mf_operand(frame, op, 0), mf_operand(frame, op, 1),
                             mf_operand(frame, op, 2)};
    return mf_yield(frame, op, mf_multiply_add(&frame->numerics, in));
}

static bool generate_fma(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *left = pick_operand(gen, kind->def), *right = mf_gen_typed(gen, left->type);
    return mf_gen_emit(gen, MF_GEN_OP(gen, kind, left, right, mf_gen_typed(gen, left->type)));
}

static mf_status infer_convert(mf_inference *in) {
    return mf_give_shaped(in, mf_declared(in, 0), mf_in_shape(in, 0));
}

static mf_status eval_convert(mf_frame *frame, const mf_op *op) {
    return mf_yield(
        frame, op,
        mf_convert(&frame->numerics, mf_operand(frame, op, 0), mf_result_type(op, 0)->element));
}

static bool generate_convert(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *operand = mf_gen_pick(gen, MF_ANY_ELEMENT, 0, MF_MAX_RANK);
    mf_classes own = mf_class_of(operand->type->element);
    mf_element element = mf_gen_element(gen, MF_ANY_ELEMENT);
    /* The palette is small, so it often offers the same type again. */
    for (int tries = 0; tries < 12 && mf_same_element(element, operand->type->element); tries++)
        element =
            mf_gen_element(gen, gen->options->elements.count || tries % 2 ? MF_ANY_ELEMENT
                                                                          : MF_ANY_ELEMENT & ~own);
    return mf_hlo_convert(gen, operand, element);
}

#define REALS (MF_FLOATS | MF_QUANTIZED)
#define FIELD (MF_INEXACT | MF_QUANTIZED)
#define SIGNED (MF_SIGNED_INTS | FIELD)
#define NUMBERS (MF_NUMBERS | MF_QUANTIZED)
#define ANY (MF_ANY_ELEMENT | MF_QUANTIZED)

#define UNARY(name, kernel_, classes, weight_)                                                     \
    {                                                                                              \
        name, .operands = 1, .results = 1, .traits = MF_ELEMENTWISE, .takes = (classes),           \
              .syntax = "% attrs :same", .infer = infer_kernel, .eval = mf_eval_kernel,            \
              .generate = mf_hlo_generate_unary, .weight = (weight_),                              \
              .kernel = &mf_kernel_##kernel_                                                       \
    }
/* One that implementations approximate. */
#define FUNCTION(name, kernel_, weight_, recipe)                                                   \
    {                                                                                              \
        name, .operands = 1, .results = 1, .traits = MF_ELEMENTWISE, .takes = FIELD,               \
              .attrs = MF_HLO_ACCURACY_ATTRS, .syntax = "% attrs :same", .infer = infer_function,  \
              .eval = mf_hlo_eval_function, .generate = mf_hlo_generate_unary,                     \
              .weight = (weight_), .kernel = &mf_kernel_##kernel_, .domain = (recipe)              \
    }
#define BINARY(name, kernel_, classes, weight_, traits_, generate_)                                \
    {                                                                                              \
        name, .operands = 2, .results = 1, .traits = MF_ELEMENTWISE | (traits_),                   \
              .takes = (classes), .syntax = "% , % attrs :same", .infer = infer_kernel,            \
              .eval = eval_binary, .generate = (generate_), .weight = (weight_),                   \
              .kernel = &mf_kernel_##kernel_                                                       \
    }

static const mf_recipe positive = {MF_DATA_BETWEEN, 0.1, 9},
                       moderate = {MF_DATA_BETWEEN, -1.4, 1.4};

/* clang-format off */
const mf_op_def mf_hlo_elementwise_ops[] = {
    UNARY("abs",                   abs,           SIGNED,  6),
    UNARY("ceil",                  ceil,          REALS,   2),
    UNARY("count_leading_zeros",   leading_zeros, MF_INTS, 2),
    UNARY("floor",                 floor,         REALS,   2),
    UNARY("is_finite",             is_finite,     REALS,   1),
    UNARY("negate",                negate,        NUMBERS, 6),
    UNARY("not",                   not,           MF_BITS, 4),
    UNARY("popcnt",                popcount,      MF_INTS, 2),
    UNARY("round_nearest_afz",     round,         REALS,   2),
    UNARY("round_nearest_even",    round_even,    REALS,   2),
    UNARY("sign",                  sign,          SIGNED,  3),

    FUNCTION("cbrt",                  cbrt,     2, NULL),
    FUNCTION("cosine",                cos,      2, &moderate),
    FUNCTION("exponential",           exp,      5, &moderate),
    FUNCTION("exponential_minus_one", expm1,    2, &moderate),
    FUNCTION("log",                   log,      4, &positive),
    FUNCTION("log_plus_one",          log1p,    2, &positive),
    FUNCTION("logistic",              logistic, 2, &moderate),
    FUNCTION("rsqrt",                 rsqrt,    3, &positive),
    FUNCTION("sine",                  sin,      2, &moderate),
    FUNCTION("sqrt",                  sqrt,     3, &positive),
    FUNCTION("tan",                   tan,      1, &moderate),
    FUNCTION("tanh",                  tanh,     3, NULL),

    /* Few engines have these yet, so only a pattern brings them in. */
    FUNCTION("exp2", exp2, 0, &moderate),
    FUNCTION("log2", log2, 0, &positive),
    {"fma", .operands = 3, .results = 1, .traits = MF_ELEMENTWISE, .takes = MF_FLOATS,
     .syntax = "% , % , % attrs :same", .infer = mf_infer_same, .eval = eval_fma,
     .generate = generate_fma},

    BINARY("add",       add,       ANY,     20, MF_COMMUTATIVE, mf_hlo_generate_binary),
    BINARY("and",       and,       MF_BITS,  5, MF_COMMUTATIVE, mf_hlo_generate_binary),
    BINARY("atan2",     atan2,     FIELD,    2, 0,              mf_hlo_generate_binary),
    BINARY("divide",    divide,    NUMBERS, 10, 0,              generate_division),
    BINARY("maximum",   maximum,   ANY,      7, MF_COMMUTATIVE, mf_hlo_generate_binary),
    BINARY("minimum",   minimum,   ANY,      7, MF_COMMUTATIVE, mf_hlo_generate_binary),
    BINARY("multiply",  multiply,  ANY,     16, MF_COMMUTATIVE, mf_hlo_generate_binary),
    BINARY("or",        or,        MF_BITS,  5, MF_COMMUTATIVE, mf_hlo_generate_binary),
    BINARY("power",     power,     NUMBERS,  4, 0,              generate_power),
    BINARY("remainder", remainder, NUMBERS,  7, 0,              generate_division),
    BINARY("subtract",  subtract,  NUMBERS, 10, 0,              mf_hlo_generate_binary),
    BINARY("xor",       xor,       MF_BITS,  4, MF_COMMUTATIVE, mf_hlo_generate_binary),
    BINARY("shift_left",             shift_left,             MF_INTS, 3, 0, generate_shift),
    BINARY("shift_right_arithmetic", shift_right_arithmetic, MF_INTS, 3, 0, generate_shift),
    BINARY("shift_right_logical",    shift_right_logical,    MF_INTS, 3, 0, generate_shift),

    {"convert", .operands = 1, .results = 1, .traits = MF_ELEMENTWISE, .takes = ANY,
     .syntax = "% attrs :same", .infer = infer_convert, .eval = eval_convert,
     .generate = generate_convert, .weight = 16},
    {0},
};
/* clang-format on */
