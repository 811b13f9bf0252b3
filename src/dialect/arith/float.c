/* Float arithmetic, and what fastmath flags do to any op. */
#include "compute/elementwise.h"
#include "dialect/arith/arith.h"
#include "number/interval.h"

enum { REGROUPING = MF_REASSOC | MF_ARCP | MF_CONTRACT | MF_AFN, MOST_OPERANDS = 3 };

static bool holds_floats(const mf_tensor *tensor) {
    return tensor->element.kind == MF_KIND_FLOAT;
}

/* Poisons the lanes of `result` where `seen` holds what the flags promise that it does not. */
static mf_tensor *poison_specials(const mf_numerics *numerics, unsigned flags, mf_tensor *result,
                                  const mf_tensor *seen) {
    for (int64_t i = 0; holds_floats(seen) && i < seen->count; i++) {
        mf_bound bound = mf_bound_at(seen, i);
        bool known = !mf_is_open(&bound), nan = known && mf_is_nan(&bound);
        /* Rounding may make an infinity of what is open, but that is no value to rely on either. */
        bool infinite = known ? !nan && !mf_is_finite(&bound) : isinf(mf_get(seen, i).f);
        if (!(nan && (flags & MF_NNAN)) && !(infinite && (flags & MF_NINF)))
            continue;
        bound = mf_undefined(numerics, nan ? "it meets a NaN and has the flag nnan"
                                           : "it meets an infinity and has the flag ninf");
        result = mf_unshare(result);
        mf_set_bound(result, i, &bound);
    }
    return result;
}

mf_tensor *mf_arith_compute(mf_frame *frame, const mf_op *op, const mf_kernel *kernel,
                            const mf_float_op *semantics) {
    unsigned flags = mf_arith_flags(op, "fastmath");
    frame->numerics.poisons = true;
    const mf_numerics *outer = &frame->numerics;
    mf_numerics inner = *outer;
    bool strict = mf_is_strict(outer->latitude);
    if (strict && (flags & REGROUPING))
        inner.latitude = MF_RELAXED;
    mf_tensor *operands[MOST_OPERANDS] = {0};
    MF_EACH (i, op->operands) {
        operands[i] = mf_retain(mf_operand(frame, op, i));
        if (strict && (flags & MF_NSZ))
            operands[i] = mf_forget_signs_of_zeros(outer, operands[i]);
    }
    mf_tensor *result = kernel ? mf_elementwise(&inner, kernel, operands[0], operands[1])
                               : semantics->compute(&inner, op, operands);
    if (strict && (flags & (MF_NSZ | REGROUPING)))
        result = mf_forget_signs_of_zeros(outer, result);
    if (flags & (MF_NNAN | MF_NINF)) {
        result = mf_unshare(result);
        result = poison_specials(outer, flags, result, result);
        MF_EACH (i, op->operands)
            result = poison_specials(outer, flags, result, operands[i]);
    }
    MF_EACH (i, op->operands)
        mf_release(operands[i]);
    return result;
}

mf_status mf_arith_eval_float(mf_frame *frame, const mf_op *op) {
    return mf_yield(frame, op, mf_arith_compute(frame, op, op->def->kernel, op->def->data));
}

bool mf_arith_generate_float(mf_gen *gen, const mf_op_kind *kind) {
    const mf_float_op *semantics = kind->def->data;
    bool careful = gen->attempt && semantics && semantics->domain.high != 0;
    mf_value *operands[MOST_OPERANDS] = {mf_arith_pick(gen, kind)};
    int count = kind->def->operands;
    for (int i = careful ? 0 : 1; i < count; i++)
        operands[i] = careful ? mf_gen_fresh(gen, operands[0]->type, semantics->domain)
                              : mf_arith_partner(gen, operands[0]);
    if (count == 2 && MF_GEN_CHANCE(gen, "arith.float_swapped", 25))
        return mf_arith_emit(gen, MF_GEN_OP(gen, kind, operands[1], operands[0]));
    return mf_arith_emit(gen, mf_gen_op_of(gen, kind, operands, count));
}

/* maxnumf and minnumf skip a NaN, and may give either of two zeros. */
static mf_bound number_rule(const mf_kernel *extremum, const mf_site *site, const mf_bound *a,
                            const mf_bound *b) {
    if (mf_is_nan(a) || mf_is_nan(b))
        return mf_is_nan(a) ? *b : *a;
    if (a->state == MF_EXACT && b->state == MF_EXACT && a->low.u == b->low.u)
        return *a;
    mf_site plain = *site;
    plain.kernel = extremum;
    return extremum->float_rule(&plain, a, b);
}

static mf_bound greater_number_rule(const mf_site *site, const mf_bound *a, const mf_bound *b) {
    return number_rule(&mf_kernel_maximum, site, a, b);
}

static mf_bound lesser_number_rule(const mf_site *site, const mf_bound *a, const mf_bound *b) {
    return number_rule(&mf_kernel_minimum, site, a, b);
}

MF_LOOP(greater_numbers, f, isnan(x.f) || y.f > x.f ? y.f : x.f)
MF_LOOP(lesser_numbers, f, isnan(x.f) || y.f < x.f ? y.f : x.f)

const mf_kernel mf_kernel_greater_number = {
    .arity = 2, .floats = greater_numbers, .float_rule = greater_number_rule, .approximate = true};
const mf_kernel mf_kernel_lesser_number = {
    .arity = 2, .floats = lesser_numbers, .float_rule = lesser_number_rule, .approximate = true};

static mf_status eval_rounded(mf_frame *frame, const mf_op *op) {
    if (mf_int_of(op, "roundingmode"))
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                          "is unsupported unless it rounds to the nearest even");
    return mf_arith_eval_float(frame, op);
}

#define ROW(name, kernel_, weight_, traits_)                                                       \
    name, .results = 1, .traits = MF_ELEMENTWISE | (traits_), .takes = MF_FLOATS,                  \
          .infer = mf_arith_infer_same, .generate = mf_arith_generate_float, .weight = (weight_),  \
          .kernel = &(kernel_)
#define FAST(operands)                                                                             \
    .attrs = MF_ATTRS(MF_FASTMATH_ATTR), .syntax = operands " [[ fastmath $fastmath ]] attrs "     \
                                                            ":same"
#define UNARY .operands = 1, FAST("%"), .eval = mf_arith_eval_float
#define BINARY .operands = 2, FAST("% , %"), .eval = mf_arith_eval_float
#define ROUNDED                                                                                    \
    .operands = 2, .attrs = MF_ATTRS(MF_FASTMATH_ATTR, MF_ROUNDING_ATTR),                          \
    .syntax = "% , % " MF_ROUNDING_SYNTAX " :same", .eval = eval_rounded

/* clang-format off */
const mf_op_def mf_arith_float_ops[] = {
    {ROW("negf",     mf_kernel_negate,    5, 0),              UNARY},
    {ROW("addf",     mf_kernel_add,       9, MF_COMMUTATIVE), ROUNDED},
    {ROW("subf",     mf_kernel_subtract,  6, 0),              ROUNDED},
    {ROW("mulf",     mf_kernel_multiply,  9, MF_COMMUTATIVE), ROUNDED},
    {ROW("divf",     mf_kernel_divide,    6, 0),              ROUNDED},
    {ROW("remf",     mf_kernel_remainder, 4, 0),              BINARY},
    {ROW("maximumf", mf_kernel_maximum,   3, MF_COMMUTATIVE), BINARY},
    {ROW("minimumf", mf_kernel_minimum,   3, MF_COMMUTATIVE), BINARY},
    {ROW("maxnumf",  mf_kernel_greater_number,      3, MF_COMMUTATIVE), BINARY},
    {ROW("minnumf",  mf_kernel_lesser_number,       3, MF_COMMUTATIVE), BINARY},
    /* MLIR 16's names for maximumf and minimumf. */
    {ROW("maxf",     mf_kernel_maximum,   0, MF_COMMUTATIVE), BINARY},
    {ROW("minf",     mf_kernel_minimum,   0, MF_COMMUTATIVE), BINARY},
    {"flush_denormals", .operands = 1, .results = 1, .takes = MF_FLOATS, FAST("%"),
     .infer = mf_arith_infer_same},
    {0},
};
/* clang-format on */
