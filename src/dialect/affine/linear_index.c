/* Between an index and its digits in a mixed radix, the basis. The basis may leave out the bound of
 * the outermost digit, which takes no part in the arithmetic. */
#include "dialect/affine/affine.h"
#include "dialect/tensor/tensor.h"

#define BASIS "static_basis"
#define OUTSIDE "an index is outside a bound that it promises"

static mf_status infer_digits(mf_inference *in, int indices, int digits) {
    mf_dims basis = mf_mixed_list(in->op, BASIS);
    MF_TRY(mf_require_indices(in, 0, indices + mf_count_dynamic(basis)));
    MF_REQUIRE(in, basis.count == digits || basis.count == digits - 1,
               "has a basis of %d for %d indices", basis.count, digits);
    MF_EACH (i, in->op->results)
        mf_give(in, mf_scalar_type(in->arena, MF_INDEX));
    return MF_OK;
}

static mf_status infer_delinearize(mf_inference *in) {
    return infer_digits(in, 1, in->op->results.count);
}

static mf_status infer_linearize(mf_inference *in) {
    int digits = in->operands.count - mf_count_dynamic(mf_mixed_list(in->op, BASIS));
    return infer_digits(in, MF_MAX(digits, 0), digits);
}

/* Unlike a size, an entry may have all 64 bits. */
static mf_status read_basis(mf_frame *frame, const mf_op *op, int operand, mf_dims *basis) {
    *basis = mf_mixed_list(op, BASIS);
    MF_EACH (i, *basis) {
        mf_scalar entry = {.i = basis->at[i]};
        if (entry.i == MF_DYNAMIC)
            MF_TRY(mf_decide(frame, op, mf_operand(frame, op, operand++), "a basis", &entry));
        basis->at[i] = entry.i;
    }
    return MF_OK;
}

/* Passes both rely on outer bounds and make them up, so a result past one is open, as it is after
 * an overflow. `doubt` says why it is, and `poisoned` makes it poison. */
static mf_tensor *index_result(mf_frame *frame, const mf_op *op, int indices, int64_t value,
                               const char *doubt, bool poisoned) {
    mf_tensor *result = mf_tensor_filled(MF_INDEX, MF_SCALAR_SHAPE, (mf_scalar){.i = value});
    for (int i = 0; i < indices; i++) {
        mf_state least = mf_least_known(mf_operand(frame, op, i)).state;
        doubt = least != MF_EXACT ? "an operand is not exact" : doubt;
        poisoned |= least == MF_POISON || (least != MF_EXACT && mf_attr_of(op, "disjoint"));
    }
    frame->numerics.poisons = true;
    mf_bound bound = (poisoned ? mf_undefined : mf_open)(&frame->numerics, doubt);
    if (doubt)
        mf_open_all(&frame->numerics, result, &bound);
    return result;
}

/* The outermost digit may be negative, but one whose bound is 1 is folded to 0. */
static bool breaks_outer_bound(int64_t digit, int64_t bound) {
    return digit >= bound || (bound == 1 && digit < 0);
}

static mf_status eval_delinearize(mf_frame *frame, const mf_op *op) {
    mf_dims basis;
    MF_TRY(read_basis(frame, op, 1, &basis));
    int64_t rest = mf_get(mf_operand(frame, op, 0), 0).i, product = 1, digits[MF_MAX_RANK + 1];
    const char *doubt = NULL;
    MF_EACH (i, basis) {
        if (basis.at[i] <= 0)
            return mf_fail_at(frame->error, MF_UNDEFINED, op, "has a basis that is not positive");
        if (__builtin_mul_overflow(product, basis.at[i], &product))
            return mf_fail_at(frame->error, MF_UNDECIDED, op,
                              "has a basis whose product overflows");
    }
    int unbounded = op->results.count - basis.count;
    for (int i = op->results.count - 1; i > 0; i--) {
        int64_t radix = basis.at[i - unbounded];
        digits[i] = rest % radix + (rest % radix < 0 ? radix : 0);
        rest = rest / radix - (rest % radix < 0);
    }
    digits[0] = rest;
    if (!unbounded && basis.count && breaks_outer_bound(rest, basis.at[0]))
        doubt = OUTSIDE;
    mf_tensors results = {0};
    MF_EACH (i, op->results)
        mf_push(&results, index_result(frame, op, 1, digits[i], doubt, false));
    return mf_yield_all(frame, op, &results);
}

static mf_status eval_linearize(mf_frame *frame, const mf_op *op) {
    int digits = op->operands.count - mf_count_dynamic(mf_mixed_list(op, BASIS));
    mf_dims basis;
    MF_TRY(read_basis(frame, op, digits, &basis));
    int64_t sum = 0, stride = 1;
    bool overflows = false, outside = false, disjoint = mf_attr_of(op, "disjoint") != NULL;
    for (int i = digits - 1; i >= 0; i--) {
        int place = i - (digits - basis.count);
        int64_t digit = mf_get(mf_operand(frame, op, i), 0).i, term;
        outside |= i ? disjoint && (digit < 0 || digit >= basis.at[place])
                     : place == 0 && breaks_outer_bound(digit, basis.at[0]);
        overflows |= __builtin_mul_overflow(digit, stride, &term);
        overflows |= __builtin_add_overflow(sum, term, &sum);
        overflows |= i > 0 && __builtin_mul_overflow(stride, basis.at[place], &stride);
    }
    const char *doubt = overflows ? "it overflows" : outside ? OUTSIDE : NULL;
    return mf_yield(frame, op, index_result(frame, op, digits, sum, doubt, disjoint && outside));
}

/* Up to MLIR 19, the whole basis is operands. */
static void respell_basis(mf_parser *parser, mf_op *op) {
    if (!mf_attr_of(op, BASIS) && op->operands.count && op->operands.count <= MF_MAX_RANK)
        mf_set_dims(op, BASIS, mf_dims_filled(op->operands.count - 1, MF_DYNAMIC));
}

/* Generic form spells the flag as a bool. */
static void respell_disjoint(mf_parser *parser, mf_op *op) {
    const mf_attr *flag = mf_attr_of(op, "disjoint");
    if (flag && flag->kind == MF_ATTR_NUMBER && flag->bits)
        mf_set_attr(op, "disjoint", mf_keep_attr(parser->arena, (mf_attr){MF_ATTR_UNIT}));
    else if (flag && flag->kind == MF_ATTR_NUMBER)
        mf_remove_attr(op, "disjoint");
}

const mf_op_def mf_affine_index_ops[] = {
    {"delinearize_index", .operands = 1, .results = MF_MANY,
     .traits = MF_VARIADIC | MF_MAY_BE_UNDEFINED, .attrs = MF_ATTRS({BASIS, MF_AS_DIMS}),
     .syntax = "% into _ ( %" BASIS " ) attrs : !r", .respell = respell_basis,
     .infer = infer_delinearize, .eval = eval_delinearize},
    {"linearize_index", .results = 1, .traits = MF_VARIADIC | MF_MAY_BE_UNDEFINED,
     .attrs = MF_ATTRS({BASIS, MF_AS_DIMS}, {"disjoint", MF_AS_UNIT, MF_OPTIONAL},
                       {MF_SEGMENTS, MF_AS_ANY}),
     .syntax = "[[ disjoint $disjoint ]] _ [ %* ] by _ ( %" BASIS " ) attrs : !r",
     .respell = respell_disjoint, .infer = infer_linearize, .eval = eval_linearize},
    {0},
};
