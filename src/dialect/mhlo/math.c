/* Computations that XLA has as single ops, and StableHLO leaves to CHLO. */
#include "dialect/chlo/chlo.h"
#include "dialect/mhlo/mhlo.h"
#include "dialect/stablehlo/accuracy.h"
#include "dialect/stablehlo/linear/dot.h"
#include "number/special.h"

const mf_attr_def mf_mhlo_ragged_dims = {
    "ragged_dot", MF_SPELL_RECORD,
    MF_WORDS("dot_dimension_numbers", "lhs_ragged_dimensions", "rhs_group_dimensions")};

static mf_status infer_stochastic_convert(mf_inference *in) {
    mf_dims shape;
    MF_TRY(mf_require_class(in, mf_in(in, 1), MF_UNSIGNED_INTS, "operand 1"));
    MF_REQUIRE(in, mf_in(in, 0)->element.bits == mf_in(in, 1)->element.bits,
               "requires the random's bitwidth to match the operand's, but got: %d and %d",
               mf_in(in, 1)->element.bits, mf_in(in, 0)->element.bits);
    MF_TRY(mf_common_shape(in, 0, 2, &shape));
    return mf_give_shaped(in, mf_declared(in, 0), shape);
}

/* Nothing promises an order among equal elements. */
static mf_status eval_top_k(mf_frame *frame, const mf_op *op) {
    if (!mf_int_of(op, "largest"))
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op, "is unsupported with largest = false");
    return mf_chlo_yield_top_k(frame, op, false);
}

static mf_status infer_function(mf_inference *in) {
    MF_TRY(mf_hlo_check_accuracy(in));
    return mf_infer_same(in);
}

#define KERNEL(name, kernel_, operands_, classes)                                                  \
    name, .operands = (operands_), .results = 1, .traits = MF_ELEMENTWISE, .takes = (classes),     \
          .syntax = "%* attrs :same", .kernel = &mf_kernel_##kernel_
#define FUNCTION(name, classes)                                                                    \
    {                                                                                              \
        KERNEL(#name, name, 1, classes), .attrs = MF_HLO_ACCURACY_ATTRS, .infer = infer_function,  \
                                         .eval = mf_hlo_eval_function                              \
    }

const mf_op_def mf_mhlo_math_ops[] = {
    FUNCTION(acos, MF_INEXACT),
    FUNCTION(acosh, MF_INEXACT),
    FUNCTION(asin, MF_INEXACT),
    FUNCTION(asinh, MF_INEXACT),
    FUNCTION(atanh, MF_INEXACT),
    FUNCTION(cosh, MF_INEXACT),
    FUNCTION(sinh, MF_INEXACT),
    FUNCTION(erf, MF_FLOATS),
    {KERNEL("mulhi", multiply_high, 2, MF_INTS), .infer = mf_infer_same, .eval = mf_eval_kernel},
    {"stochastic_convert", .operands = 2, .results = 1, .takes = MF_FLOATS,
     .infer = infer_stochastic_convert},
    {"topk", .operands = 1, .results = 2,
     .attrs = MF_ATTRS({"k", MF_AS_INT}, {"largest", MF_AS_BOOL, MF_OPTIONAL, .fallback = true}),
     .syntax = "( % , k = $k [[ , largest = $largest ]] ) attrs : @", .parse = mf_chlo_parse_types,
     .infer = mf_chlo_infer_top_k, .eval = eval_top_k},
    {"ragged_dot", .operands = 3, .results = 1, .traits = MF_MAY_BE_UNDEFINED,
     .attrs = MF_ATTRS(
         {"ragged_dot_dimension_numbers", MF_AS_DEFINED, MF_REQUIRED, &mf_mhlo_ragged_dims},
         MF_HLO_PRECISION_CONFIG),
     .like = "chlo.ragged_dot"},
    {0},
};
