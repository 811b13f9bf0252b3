/* Elementwise ops. Their operands broadcast. The specification has add, sub, abs and negate on i32
 * alone, where they may not overflow; in the other integer types that MLIR takes, they wrap. */
#include "dialect/tosa/generate.h"
#include "number/special.h"

static mf_status joint_shape(mf_inference *in, int count, mf_dims *shape) {
    *shape = MF_SCALAR_SHAPE;
    for (int i = 0; i < count; i++) {
        mf_dims other = mf_in_shape(in, i);
        int rank = MF_MAX(shape->count, other.count);
        MF_REQUIRE(in, mf_is_tensor(mf_in(in, i)), "operand %d must be a tensor", i);
        *shape = mf_dims_join(mf_dims_filled(rank - shape->count, 1), *shape);
        other = mf_dims_join(mf_dims_filled(rank - other.count, 1), other);
        MF_EACH (d, other) {
            int64_t *size = &shape->at[d];
            MF_REQUIRE(
                in, *size == 1 || other.at[d] == 1 || mf_sizes_compatible(*size, other.at[d]),
                "cannot broadcast operand %d, which is %s", i, mf_type_text(mf_in(in, i)).text);
            *size = *size == 1 || (*size == MF_DYNAMIC && other.at[d] != 1) ? other.at[d] : *size;
        }
    }
    return MF_OK;
}

static mf_status infer_unary(mf_inference *in) {
    return mf_give(in, mf_in(in, 0));
}

static mf_status infer_binary(mf_inference *in) {
    mf_dims shape;
    MF_TRY(mf_require_same_element(in, 0, 1));
    MF_TRY(joint_shape(in, 2, &shape));
    return mf_give_shaped(in, mf_in(in, 0), shape);
}

static mf_status infer_comparison(mf_inference *in) {
    MF_TRY(infer_binary(in));
    in->results.items[0] = mf_with_element(in->arena, in->results.items[0], MF_I1);
    return MF_OK;
}

static mf_status infer_select(mf_inference *in) {
    mf_dims shape;
    MF_TRY(mf_require_same_element(in, 1, 2));
    MF_TRY(joint_shape(in, 3, &shape));
    return mf_give_shaped(in, mf_in(in, 1), shape);
}

static mf_term second(const mf_step *s) {
    return s->op->def->operands > 1 ? mf_arg(s, 1) : NULL;
}

static mf_status compute_plain(mf_step *s) {
    const mf_op_def *def = s->op->def;
    return mf_tosa_out(s, def->formula ? def->formula(s, mf_arg(s, 0), second(s))
                                       : mf_applied(s, def->kernel, mf_arg(s, 0), second(s)));
}

static mf_status compute_checked(mf_step *s) {
    mf_term x = mf_arg(s, 0), y = second(s);
    if (mf_same_element(x->element, MF_I32))
        MF_TRY(mf_tosa_require_fit(s,
                                   mf_applied(s, s->op->def->kernel, mf_tosa_centred(s, x, 0),
                                              y ? mf_tosa_centred(s, y, 0) : NULL),
                                   MF_I32));
    return compute_plain(s);
}

static mf_term both(mf_step *s, mf_term x, mf_term y) {
    return mf_applied(s, &mf_kernel_and, x, y);
}

static mf_status compute_division(mf_step *s) {
    mf_term x = mf_arg(s, 0), y = mf_arg(s, 1);
    mf_term least =
        mf_keep(s, mf_tensor_filled(x->element, MF_SCALAR_SHAPE, mf_lowest(x->element)));
    MF_TRY(mf_tosa_forbid(s, stands(s, y, MF_EQUAL, 0), "a division by zero"));
    MF_TRY(mf_tosa_forbid(
        s, both(s, stands(s, y, MF_EQUAL, -1), mf_compared(s, MF_EQUAL, x, least)), "an overflow"));
    return mf_out(s, over(s, x, y));
}

/* Unlike mf_either, under any latitude. */
static mf_term or_else(mf_step *s, mf_term x, mf_term other) {
    return s->numerics->latitude == MF_NOMINAL
               ? x
               : mf_keep(s, mf_widen(s->numerics, mf_retain(x), other));
}

static mf_status compute_power(mf_step *s) {
    mf_term x = mf_arg(s, 0), y = mf_arg(s, 1);
    MF_TRY(mf_tosa_forbid(s, not_finite(s, x), "a base that is not finite"));
    MF_TRY(mf_tosa_forbid(s, not_finite(s, y), "an exponent that is not finite"));
    MF_TRY(mf_tosa_forbid(s, stands(s, x, MF_LESS, 0), "a negative base"));
    MF_TRY(mf_tosa_forbid(s,
                          both(s, stands(s, x, MF_EQUAL, 0), stands(s, y, MF_LESS | MF_EQUAL, 0)),
                          "zero to a power that is not positive"));
    /* The specification's tolerance is that of exp(y * log(x)). */
    mf_term exact = mf_applied(s, &mf_kernel_power, x, y), positive = stands(s, x, MF_GREATER, 0);
    mf_term formula = apply(s, &mf_kernel_exp, times(s, y, apply(s, &mf_kernel_log, x)));
    return mf_tosa_out(s, or_else(s, exact, mf_selected(s, positive, formula, exact)));
}

static mf_status compute_shift(mf_step *s) {
    mf_term x = mf_arg(s, 0), y = mf_arg(s, 1);
    MF_TRY(mf_tosa_require_within(s, y, 0, x->element.bits - 1, "a shift out of range"));
    mf_term result = mf_applied(s, s->op->def->kernel, x, y);
    if (!s->op->def->attrs || !mf_int_of(s->op, "round"))
        return mf_out(s, result);
    mf_term last_out = mf_applied(s, s->op->def->kernel, x, shifted(s, y, -1));
    return mf_out(s, mf_selected(s, stands(s, y, MF_GREATER, 0),
                                 plus(s, result, both(s, last_out, number(s, x, 1))), result));
}

/* The product of integers may be wider than they are. */
static mf_status infer_product(mf_inference *in) {
    MF_TRY(infer_binary(in));
    const mf_type *type = in->results.items[--in->results.count];
    bool widens = in->op->results.count && (mf_type_class(type) & (MF_INTS | MF_QUANTIZED)) &&
                  (mf_type_class(mf_declared(in, 0)) & (MF_INTS | MF_QUANTIZED));
    return widens ? mf_tosa_give_declared(in, mf_shape_of(type)) : mf_give(in, type);
}

static mf_status compute_product(mf_step *s) {
    mf_term x = mf_arg(s, 0), y = mf_arg(s, 1);
    mf_element element = mf_tosa_result_element(s);
    mf_scalar shift = {.i = mf_int_of(s->op, "shift")};
    if (s->op->operands.count > 2)
        MF_TRY(mf_decide(s->frame, s->op, mf_arg(s, 2), "a shift", &shift));
    if (!shift.i)
        return mf_tosa_out(s, times(s, mf_converted(s, x, element), mf_converted(s, y, element)));
    MF_CHECK(s, shift.i > 0 && shift.i < 64 && mf_is_integer(element) && x->element.bits <= 32,
             "has a shift out of range");
    mf_term result = mf_tosa_scaled(s, mf_tosa_centred(s, x, 0), mf_tosa_centred(s, y, 0),
                                    mf_tosa_integer(s, shift.i), MF_TOSA_SINGLE_ROUND);
    MF_TRY(mf_tosa_require_fit(s, result, element));
    return mf_out(s, mf_converted(s, result, element));
}

static mf_status compute_negation(mf_step *s) {
    mf_term x = mf_arg(s, 0);
    int64_t from, to;
    MF_TRY(mf_tosa_zero_point(s, "input_zp", 1, x->element, &from));
    MF_TRY(mf_tosa_zero_point(s, "output_zp", 2, x->element, &to));
    if (!mf_is_integer(x->element) || x->element.bits >= 32)
        return from || to ? mf_unsupported(s, "a zero point in this type") : compute_checked(s);
    return mf_out(s,
                  mf_tosa_clipped(s, minus(s, mf_tosa_integer(s, to), mf_tosa_centred(s, x, from)),
                                  x->element));
}

static mf_term extreme(mf_step *s, const mf_kernel *kernel, mf_term x, mf_term y) {
    mf_term result = mf_applied(s, kernel, x, y);
    return mf_is_inexact(x->element) && mf_tosa_ignores_nan(s->op)
               ? mf_selected(s, mf_tosa_is_nan(s, x), y,
                             mf_selected(s, mf_tosa_is_nan(s, y), x, result))
               : result;
}

static mf_status compute_extreme(mf_step *s) {
    return mf_tosa_out(s, extreme(s, s->op->def->kernel, mf_arg(s, 0), mf_arg(s, 1)));
}

/* Before TOSA 1.0 it had a pair of bounds for integers and one for floats, of any width. */
static const mf_attr *bound_attr(const mf_op *op, const mf_type *type, bool upper) {
    static const char *const names[][2] = {
        {"min_val", "max_val"}, {"min_int", "max_int"}, {"min_fp", "max_fp"}};
    int pair = mf_attr_of(op, "min_val") ? 0 : mf_is_inexact(type->element) ? 2 : 1;
    return mf_attr_of(op, names[pair][upper]);
}

static mf_status infer_clamp(mf_inference *in) {
    for (int upper = 0; upper < 2; upper++) {
        const mf_attr *bound = bound_attr(in->op, mf_in(in, 0), upper);
        MF_REQUIRE(in,
                   bound && bound->kind == MF_ATTR_NUMBER &&
                       mf_is_inexact(bound->element) == mf_is_inexact(mf_in(in, 0)->element),
                   "needs two bounds of its operand's kind");
    }
    return infer_unary(in);
}

static mf_term clamp_bound(mf_step *s, mf_element element, bool upper) {
    const mf_attr *attr = bound_attr(s->op, mf_operand_type(s->op, 0), upper);
    mf_scalar bound = mf_attr_scalar(attr);
    if (mf_is_integer(element) && attr->element.bits > element.bits)
        bound.i = MF_CLAMP(bound.i, mf_lowest(element).i, mf_highest(element).i);
    return mf_keep(s, mf_tensor_filled(element, MF_SCALAR_SHAPE, bound));
}

static mf_status compute_clamp(mf_step *s) {
    mf_term x = mf_arg(s, 0), low = clamp_bound(s, x->element, false),
            high = clamp_bound(s, x->element, true);
    MF_TRY(mf_tosa_forbid(s, mf_compared(s, MF_GREATER | MF_UNORDERED, low, high),
                          "bounds that are out of order"));
    return mf_tosa_out(s, smaller(s, extreme(s, &mf_kernel_maximum, x, low), high));
}

static mf_status compute_comparison(mf_step *s) {
    return mf_out(s, mf_compared(s, (mf_relations)s->op->def->variant, mf_arg(s, 0), mf_arg(s, 1)));
}

static mf_status compute_select(mf_step *s) {
    return mf_out(s, mf_selected(s, mf_arg(s, 0), mf_arg(s, 1), mf_arg(s, 2)));
}

static mf_term reciprocal(mf_step *s, mf_term x, mf_term unused) {
    return over(s, number(s, x, 1), x);
}

/* The specification gives it by this formula, whose exponential may overflow. */
static mf_term sigmoid(mf_step *s, mf_term x, mf_term unused) {
    mf_term power = apply(s, &mf_kernel_exp, apply(s, &mf_kernel_negate, x));
    return or_else(s, apply(s, &mf_kernel_logistic, x), reciprocal(s, shifted(s, power, 1), NULL));
}

/* Its tolerance has an absolute part, for this formula, which cancels near zero. */
static mf_term hyperbolic_tangent(mf_step *s, mf_term x, mf_term unused) {
    mf_term exact = apply(s, &mf_kernel_tanh, x), size = apply(s, &mf_kernel_abs, x),
            power = apply(s, &mf_kernel_exp, scaled(s, x, 2));
    mf_term cancels = both(s, stands(s, size, MF_GREATER, 0), stands(s, size, MF_LESS, 1));
    return or_else(
        s, exact,
        mf_selected(s, cancels, over(s, shifted(s, power, -1), shifted(s, power, 1)), exact));
}

static bool generate_unary(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tosa_pick(gen, kind, 0, MF_MAX_RANK);
    if (kind->def->domain && gen->attempt)
        x = gen->attempt == 1 ? MF_GEN(gen, "abs", x)
                              : mf_gen_fresh(gen, x->type, *kind->def->domain);
    return mf_gen_emit(gen, MF_GEN_OP(gen, kind, x));
}

static mf_dims partner_shape(mf_gen *gen, mf_dims shape) {
    if (MF_GEN_CHANCE(gen, "tosa.same_shape", 55))
        return shape;
    MF_EACH (d, shape)
        if (MF_GEN_CHANCE(gen, "tosa.broadcast", 55))
            shape.at[d] = shape.at[d] == 1 ? mf_gen_between(gen, 2, 3) : 1;
    return !mf_tosa_has_operands(gen) && MF_GEN_CHANCE(gen, "tosa.lower_rank", 10)
               ? mf_dims_part(shape, mf_choose(gen->choices, shape.count + 1), shape.count)
               : shape;
}

/* `domain` is that of the second operand, or NULL. */
static mf_op *begin_binary(mf_gen *gen, const mf_op_kind *kind, mf_value *x,
                           const mf_recipe *domain) {
    mf_dims shape = partner_shape(gen, mf_tosa_shape_of(x));
    if (domain)
        return MF_GEN_OP(gen, kind, x, mf_tosa_fresh(gen, x->type->element, shape, *domain));
    mf_value *y = MF_GEN_CHANCE(gen, "tosa.itself", 10) ? x
                  : gen->attempt ? mf_tosa_fresh(gen, x->type->element, shape, MF_STYLE(SMALL))
                                 : mf_tosa_typed(gen, x->type->element, shape);
    return MF_GEN_CHANCE(gen, "tosa.in_order", 65) ? MF_GEN_OP(gen, kind, x, y)
                                                   : MF_GEN_OP(gen, kind, y, x);
}

static bool generate_binary(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tosa_pick(gen, kind, 0, MF_MAX_RANK);
    if (kind->def->compute == compute_power && gen->attempt)
        x = mf_gen_fresh(gen, x->type, MF_BETWEEN(0.25, 4));
    mf_op *op = begin_binary(gen, kind, x, gen->attempt ? kind->def->domain : NULL);
    mf_tosa_add_nan_mode(gen, op);
    return mf_gen_emit(gen, op);
}

static bool generate_shift(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tosa_pick(gen, kind, 0, MF_MAX_RANK);
    int most = MF_GEN_CHANCE(gen, "tosa.short_shift", 50) ? 3 : x->type->element.bits - 1;
    mf_op *op = begin_binary(gen, kind, x, &MF_WHOLE(0, most));
    if (kind->def->attrs)
        mf_set_int(op, "round", MF_GEN_CHANCE(gen, "tosa.rounded_shift", 60));
    return mf_gen_emit(gen, op);
}

static bool generate_product(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tosa_pick(gen, kind, 0, MF_MAX_RANK);
    mf_element element = x->type->element;
    int64_t shift =
        mf_same_element(element, MF_I32) && MF_GEN_CHANCE(gen, "tosa.shifted_product", 45)
            ? mf_gen_between(gen, 1, MF_GEN_CHANCE(gen, "tosa.short_product_shift", 60) ? 4 : 63)
            : 0;
    /* With a shift, the multiplier that changes nothing is a power of two. */
    double one = ldexp(1, (int)MF_MIN(shift, 30));
    mf_op *op = begin_binary(
        gen, kind, x,
        shift && MF_GEN_CHANCE(gen, "tosa.fixed_point_one", 25) ? &MF_WHOLE(one, one) : NULL);
    if (mf_tosa_has_operands(gen))
        mf_tosa_add_constant(gen, op, MF_INT(8), MF_DIMS(1), &shift);
    else
        mf_set_attr(op, "shift",
                    mf_number_attr(gen->arena, MF_INT(mf_tosa_release(gen->module) < 18 ? 32 : 8),
                                   (mf_scalar){.i = shift}));
    return mf_tosa_emit_as(gen, op, mf_is_integer(element) && element.bits < 32 ? MF_I32 : element);
}

static bool generate_negation(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tosa_pick(gen, kind, 0, MF_MAX_RANK);
    mf_op *op = MF_GEN_OP(gen, kind, x);
    mf_tosa_add_zero_points(gen, op, &mf_tosa_unary_quant, x->type->element, x->type->element);
    return mf_gen_emit(gen, op);
}

/* One of the operand's own values, an end of its type, or any. */
static mf_scalar choose_bound(mf_gen *gen, const mf_value *x, bool upper) {
    mf_element element = x->type->element;
    const mf_tensor *contents = mf_gen_contents(gen, x);
    if (MF_GEN_CHANCE(gen, "tosa.clamp.open_end", 25))
        return mf_is_inexact(element) && MF_GEN_CHANCE(gen, "tosa.clamp.infinite", 50)
                   ? (mf_scalar){.f = upper ? INFINITY : -INFINITY}
                   : (upper ? mf_highest : mf_lowest)(element);
    return contents->count && MF_GEN_CHANCE(gen, "tosa.clamp.own_value", 50)
               ? mf_get(contents, mf_gen_between(gen, 0, contents->count - 1))
               : mf_choose_scalar(gen->choices, element, MF_STYLE(SMALL));
}

static bool generate_clamp(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tosa_pick(gen, kind, 0, MF_MAX_RANK);
    mf_element element = x->type->element;
    mf_scalar bounds[] = {choose_bound(gen, x, false), choose_bound(gen, x, true)};
    bool swapped = mf_scalar_less(element, bounds[1], bounds[0]), floats = mf_is_inexact(element);
    mf_op *op = MF_GEN_OP(gen, kind, x);
    for (int upper = 0; upper < 2; upper++) {
        mf_scalar bound = bounds[upper != swapped];
        double number = mf_scalar_number(element, bound);
        if (mf_tosa_has_operands(gen)) {
            mf_set_attr(op, upper ? "max_val" : "min_val",
                        mf_number_attr(gen->arena, element, bound));
            continue;
        }
        mf_set_attr(op, upper ? "max_fp" : "min_fp",
                    mf_number_attr(gen->arena, MF_F32, mf_scalar_of(MF_F32, number)));
        mf_set_attr(op, upper ? "max_int" : "min_int",
                    mf_int_attr(gen->arena, floats
                                                ? (int64_t)fmax(fmin(number, INT32_MAX), INT32_MIN)
                                                : bound.i));
    }
    mf_tosa_add_nan_mode(gen, op);
    return mf_gen_emit(gen, op);
}

static bool is_condition(mf_gen *gen, const mf_value *value) {
    return mf_is_plain(value->type) && mf_is_bool(value->type->element);
}

static bool generate_select(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *condition = MF_GEN_CHANCE(gen, "tosa.computed_condition", 50)
                              ? mf_gen_find(gen, is_condition)
                              : NULL,
             *yes = mf_gen_pick(gen, MF_TOSA_ANY & ~MF_UNSIGNED_INTS, 0, MF_MAX_RANK);
    mf_element element = yes->type->element;
    if (condition)
        yes = mf_tosa_typed(gen, element, partner_shape(gen, mf_tosa_shape_of(condition)));
    else
        condition = mf_tosa_typed(gen, MF_I1, partner_shape(gen, mf_tosa_shape_of(yes)));
    mf_value *no = mf_tosa_typed(gen, element, partner_shape(gen, mf_tosa_shape_of(yes)));
    return mf_gen_emit(gen, MF_GEN_OP(gen, kind, condition, yes, no));
}

static const mf_recipe positive = {MF_DATA_BETWEEN, 0.25, 8}, exponents = {MF_DATA_WHOLE, -2, 3},
                       divisors = {MF_DATA_SMALL, .nonzero = true};

// clang-format off
#define FLOATS MF_TOSA_FLOAT_TYPES
#define INTS   MF_TOSA_INT_TYPES
#define WIDE   FLOATS " i32"
#define UNARY(name, classes, compute, weight, ...) \
    MF_TOSA_OP(name, 1, classes, infer_unary, compute), .traits = MF_ELEMENTWISE, \
    MF_TOSA_MADE_BY(generate_unary, weight, __VA_ARGS__)
#define FUNCTION(name, kernel_, weight, ...) \
    UNARY(name, MF_FLOATS, compute_plain, weight, FLOATS, __VA_ARGS__), .kernel = &mf_kernel_##kernel_
#define BINARY(name, classes, compute, kernel_, traits_, weight, ...) \
    MF_TOSA_OP(name, 2, classes, infer_binary, compute), .kernel = &mf_kernel_##kernel_, \
    .traits = MF_ELEMENTWISE | (traits_), MF_TOSA_MADE_BY(generate_binary, weight, __VA_ARGS__)
#define DIVISION(name, ...) \
    {BINARY(name, MF_SIGNED_INTS, compute_division, divide, MF_MAY_BE_UNDEFINED, 7, "i32", true, __VA_ARGS__), \
     .domain = &divisors}
#define SHIFT(name, kernel_, weight) \
    MF_TOSA_OP(name, 2, MF_INTS, infer_binary, compute_shift), .kernel = &mf_kernel_##kernel_, \
    .traits = MF_ELEMENTWISE | MF_MAY_BE_UNDEFINED, MF_TOSA_MADE_BY(generate_shift, weight, INTS)
#define COMPARISON(name, classes, holds) \
    {MF_TOSA_OP(name, 2, classes, infer_comparison, compute_comparison), .variant = (holds), \
     .traits = MF_ELEMENTWISE, MF_TOSA_MADE_BY(generate_binary, 7, WIDE)}
#define OPTIONAL(name) {name, MF_AS_LITERAL, MF_OPTIONAL}

const mf_op_def mf_tosa_elementwise_ops[] = {
    {BINARY("add", MF_TOSA_NUMBERS, compute_checked, add, MF_COMMUTATIVE | MF_MAY_BE_UNDEFINED, 14, WIDE)},
    {BINARY("sub", MF_TOSA_NUMBERS, compute_checked, subtract, MF_MAY_BE_UNDEFINED, 10, WIDE)},
    {BINARY("maximum", MF_TOSA_NUMBERS, compute_extreme, maximum, MF_COMMUTATIVE, 5, WIDE),
     .attrs = MF_ATTRS(MF_TOSA_NAN_MODE)},
    {BINARY("minimum", MF_TOSA_NUMBERS, compute_extreme, minimum, MF_COMMUTATIVE, 5, WIDE),
     .attrs = MF_ATTRS(MF_TOSA_NAN_MODE)},
    {BINARY("pow", MF_FLOATS, compute_power, power, MF_MAY_BE_UNDEFINED, 3, FLOATS), .domain = &exponents},
    {BINARY("bitwise_and", MF_BITS, compute_plain, and, MF_COMMUTATIVE, 2, INTS)},
    {BINARY("bitwise_or",  MF_BITS, compute_plain, or,  MF_COMMUTATIVE, 2, INTS)},
    {BINARY("bitwise_xor", MF_BITS, compute_plain, xor, MF_COMMUTATIVE, 2, INTS)},
    {BINARY("logical_and", MF_BOOLS, compute_plain, and, MF_COMMUTATIVE, 2, "i1")},
    {BINARY("logical_or",  MF_BOOLS, compute_plain, or,  MF_COMMUTATIVE, 2, "i1")},
    {BINARY("logical_xor", MF_BOOLS, compute_plain, xor, MF_COMMUTATIVE, 2, "i1")},
    DIVISION("div", .until = 18),
    DIVISION("int_div", .since = 19, .until = 20),
    DIVISION("intdiv", .since = 21),
    {SHIFT("logical_left_shift", shift_left, 3)},
    {SHIFT("logical_right_shift", shift_right_logical, 3)},
    {SHIFT("arithmetic_right_shift", shift_right_arithmetic, 5), .attrs = MF_ATTRS({"round", MF_AS_BOOL})},
    {MF_TOSA_OP("mul", 2, MF_TOSA_NUMBERS, infer_product, compute_product),
     .traits = MF_VARIADIC | MF_MAY_BE_UNDEFINED, .attrs = MF_ATTRS({"shift", MF_AS_INT, MF_OPTIONAL}),
     MF_TOSA_MADE_BY(generate_product, 16, MF_TOSA_NUMBER_TYPES)},

    {UNARY("abs", MF_SIGNED_INTS | MF_FLOATS, compute_checked, 4, WIDE), .kernel = &mf_kernel_abs},
    {UNARY("bitwise_not", MF_BITS, compute_plain, 2, INTS), .kernel = &mf_kernel_not},
    {UNARY("logical_not", MF_BOOLS, compute_plain, 3, "i1"), .kernel = &mf_kernel_not},
    {UNARY("clz", MF_INTS, compute_plain, 2, "i32"), .kernel = &mf_kernel_leading_zeros},
    {UNARY("reciprocal", MF_FLOATS, compute_plain, 5, FLOATS), .formula = reciprocal, .domain = &positive},
    {UNARY("sigmoid", MF_FLOATS, compute_plain, 2, FLOATS), .formula = sigmoid},
    {UNARY("tanh", MF_FLOATS, compute_plain, 2, FLOATS), .formula = hyperbolic_tangent},
    {FUNCTION("ceil",  ceil,  2, false)},
    {FUNCTION("floor", floor, 2, false)},
    {FUNCTION("exp",   exp,   3, false)},
    {FUNCTION("log",   log,   3, false), .domain = &positive},
    {FUNCTION("rsqrt", rsqrt, 2, false), .domain = &positive},
    {FUNCTION("erf",   erf,   1, .since = 17)},
    {FUNCTION("sin",   sin,   1, .since = 19)},
    {FUNCTION("cos",   cos,   1, .since = 19)},
    {MF_TOSA_OP("negate", 1, MF_SIGNED_INTS | MF_FLOATS, infer_unary, compute_negation),
     .kernel = &mf_kernel_negate, .traits = MF_VARIADIC | MF_MAY_BE_UNDEFINED,
     .attrs = MF_ATTRS(MF_TOSA_QUANTIZATION), MF_TOSA_MADE_BY(generate_negation, 7, MF_TOSA_NUMBER_TYPES)},
    {MF_TOSA_OP("clamp", 1, MF_TOSA_NUMBERS, infer_clamp, compute_clamp), .traits = MF_ELEMENTWISE,
     .attrs = MF_ATTRS(OPTIONAL("min_val"), OPTIONAL("max_val"), OPTIONAL("min_int"), OPTIONAL("max_int"),
                       OPTIONAL("min_fp"), OPTIONAL("max_fp"), MF_TOSA_NAN_MODE),
     MF_TOSA_MADE_BY(generate_clamp, 10, FLOATS " i8 i16")},

    COMPARISON("equal", MF_TOSA_ANY, MF_EQUAL),
    COMPARISON("greater", MF_TOSA_NUMBERS, MF_GREATER),
    COMPARISON("greater_equal", MF_TOSA_NUMBERS, MF_GREATER | MF_EQUAL),
    {MF_TOSA_OP("select", 3, MF_BOOLS, infer_select, compute_select), .traits = MF_ELEMENTWISE,
     MF_TOSA_MADE_BY(generate_select, 8, "i1")},
    {0},
};
// clang-format on
