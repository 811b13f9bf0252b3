/* Ops that are a formula over their operands x, y and z, each spread to the shape of the result.
 *
 *   (add x 1)     an op of StableHLO; a number has the type of the op's main operand
 *   (LT x y)      a comparison
 *   (as x)        converted to the type of the result
 *   (all:add x)   reduced along the last dimension, and spread again
 *   alpha         that attribute
 */
#include "lower/tf/lowering.h"

#include <ctype.h>

static mf_value *read_term(mf_tf_lowering *at, const char **text);

static mf_value *read_call(mf_tf_lowering *at, const char *name, const char **text) {
    mf_value *operands[3];
    mf_dims shape = mf_hlo_wanted(at);
    int count = 0;
    for (; **text != ')'; count++)
        operands[count] = read_term(at, text);
    ++*text;
    if (isupper((unsigned char)*name))
        return mf_hlo_compared(at, name, operands[0], operands[1]);
    if (mf_streq(name, "as"))
        return mf_hlo_converted(at, operands[0], mf_result_type(at->op, 0)->element);
    if (mf_starts_with(name, "all:"))
        return mf_hlo_placed(
            at, mf_hlo_reduced(at, name + strlen("all:"), operands[0], MF_DIMS(shape.count - 1)),
            mf_dims_range(shape.count - 1), shape);
    mf_element element = mf_streq(name, "is_finite") ? MF_I1 : operands[count - 1]->type->element;
    return mf_result(mf_hlo_build(at, name, element, shape, operands, count), 0);
}

static mf_value *read_term(mf_tf_lowering *at, const char **text) {
    *text += strspn(*text, " ");
    bool call = **text == '(';
    size_t length = strcspn(*text += call, " )");
    const char *word = mf_arena_text(at->arena, *text, length);
    *text += length;
    if (call)
        return read_call(at, word, text);
    if (length == 1 && *word >= 'x')
        return mf_hlo_spread(at, mf_hlo_in(at, *word - 'x'), mf_hlo_wanted(at));
    mf_element element = mf_main_type(at->op)->element;
    double number = mf_streq(word, "alpha") ? mf_float_of(at->op, word, 0.2) : strtod(word, NULL);
    return mf_hlo_filled(at, element, mf_hlo_wanted(at), mf_scalar_of(element, number));
}

void mf_hlo_lower_formula(mf_tf_lowering *at) {
    bool integers = mf_is_integer(mf_main_type(at->op)->element) && at->row->on_integers;
    mf_hlo_give(at,
                read_term(at, &(const char *){integers ? at->row->on_integers : at->row->formula}));
}

static void lower_right_shift(mf_tf_lowering *at) {
    bool logical = mf_is_unsigned(mf_result_type(at->op, 0)->element);
    mf_hlo_give(at, read_term(at, &(const char *){logical ? "(shift_right_logical x y)"
                                                          : "(shift_right_arithmetic x y)"}));
}

#define OVERSHOOTS "(select (LT y 0) (GT (remainder x y) 0) (LT (remainder x y) 0))"
#define CENTRED "(subtract x (all:maximum x))"
#define EXP_MINUS_ONE "(add (exponential x) -1)"
#define FORMULA(names, ...)                                                                        \
    { names, NULL, __VA_ARGS__ }

const mf_tf_lowering_row mf_tf_formula_rows[] = {
    FORMULA("Abs", "(abs x)"),
    FORMULA("Add AddV2", "(add x y)"),
    FORMULA("Atan2", "(atan2 x y)"),
    FORMULA("BitwiseAnd LogicalAnd", "(and x y)"),
    FORMULA("BitwiseOr LogicalOr", "(or x y)"),
    FORMULA("BitwiseXor", "(xor x y)"),
    FORMULA("Cast", "(as x)"),
    FORMULA("Ceil", "(ceil x)"),
    FORMULA("ClipByValue", "(maximum (minimum x z) y)"),
    FORMULA("Cos", "(cosine x)"),
    FORMULA("Div RealDiv", "(divide x y)"),
    FORMULA("DivNoNan", "(select (EQ y 0) 0 (divide x y))"),
    FORMULA("Elu", "(select (LT x 0) " EXP_MINUS_ONE " x)"),
    FORMULA("Equal", "(EQ x y)"),
    FORMULA("Exp", "(exponential x)"),
    FORMULA("Expm1", "(exponential_minus_one x)"),
    FORMULA("Floor", "(floor x)"),
    FORMULA("FloorDiv", "(floor (divide x y))", "(subtract (divide x y) (as " OVERSHOOTS "))"),
    FORMULA("FloorMod", "(select " OVERSHOOTS " (add (remainder x y) y) (remainder x y))"),
    FORMULA("Greater", "(GT x y)"),
    FORMULA("GreaterEqual", "(GE x y)"),
    FORMULA("Invert LogicalNot", "(not x)"),
    FORMULA("IsFinite", "(is_finite x)"),
    FORMULA("IsInf", "(EQ (abs x) inf)"),
    FORMULA("IsNan", "(NE x x)"),
    FORMULA("LeakyRelu", "(select (GT x 0) x (multiply x alpha))"),
    FORMULA("LeftShift", "(shift_left x y)"),
    FORMULA("Less", "(LT x y)"),
    FORMULA("LessEqual", "(LE x y)"),
    FORMULA("Log", "(log x)"),
    FORMULA("Log1p", "(log_plus_one x)"),
    FORMULA("LogSoftmax", "(subtract " CENTRED " (log (all:add (exponential " CENTRED "))))"),
    FORMULA("Maximum", "(maximum x y)"),
    FORMULA("Minimum", "(minimum x y)"),
    FORMULA("Mod TruncateMod", "(remainder x y)"),
    FORMULA("Mul", "(multiply x y)"),
    FORMULA("MulNoNan", "(select (EQ y 0) 0 (multiply x y))"),
    FORMULA("Neg", "(negate x)"),
    FORMULA("NotEqual", "(NE x y)"),
    FORMULA("OnesLike", "1"),
    FORMULA("PopulationCount", "(as (popcnt x))"),
    FORMULA("Pow", "(power x y)"),
    FORMULA("Reciprocal Inv", "(divide 1 x)"),
    FORMULA("Relu", "(maximum x 0)"),
    FORMULA("Relu6", "(minimum (maximum x 0) 6)"),
    FORMULA("Relu6Grad", "(select (and (GT y 0) (LT y 6)) x 0)"),
    FORMULA("ReluGrad", "(select (GT y 0) x 0)"),
    {"RightShift", lower_right_shift},
    FORMULA("Round Rint", "(round_nearest_even x)", "x"),
    FORMULA("Rsqrt", "(rsqrt x)"),
    FORMULA("SelectV2", "(select x y z)"),
    FORMULA("Selu", "(select (LT x 0) (multiply " EXP_MINUS_ONE
                    " 1.7580993408473768) (multiply x 1.0507009873554805))"),
    FORMULA("Sigmoid", "(logistic x)"),
    FORMULA("SigmoidGrad", "(multiply (multiply y x) (subtract 1 x))"),
    FORMULA("Sign", "(sign x)"),
    FORMULA("Sin", "(sine x)"),
    FORMULA("Softmax", "(divide (exponential " CENTRED ") (all:add (exponential " CENTRED ")))"),
    FORMULA("Softplus", "(add (maximum x 0) (log (add (exponential (negate (abs x))) 1)))"),
    FORMULA("Softsign", "(divide x (add (abs x) 1))"),
    FORMULA("Sqrt", "(sqrt x)"),
    FORMULA("Square", "(multiply x x)"),
    FORMULA("SquaredDifference", "(multiply (subtract x y) (subtract x y))"),
    FORMULA("Sub", "(subtract x y)"),
    FORMULA("Tan", "(tan x)"),
    FORMULA("Tanh", "(tanh x)"),
    FORMULA("TanhGrad", "(multiply y (subtract 1 (multiply x x)))"),
    FORMULA("TruncateDiv", "(select (LT (divide x y) 0) (ceil (divide x y)) (floor (divide x y)))",
            "(divide x y)"),
    FORMULA("Xdivy", "(select (EQ x 0) 0 (divide x y))"),
    FORMULA("Xlog1py", "(select (EQ x 0) 0 (multiply x (log_plus_one y)))"),
    FORMULA("Xlogy", "(select (EQ x 0) 0 (multiply x (log y)))"),
    FORMULA("ZerosLike", "0"),
    {0},
};
