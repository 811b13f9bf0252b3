/* What IREE does not implement. One such op would spoil its whole pack. */
#include "dialect/tosa/tosa.h"
#include "oracles/engines/iree/iree.h"

/* Its executables link no libm, and it has polynomials for these only in f32. */
static bool needs_libm(const mf_op *op, mf_element element) {
    return mf_streq(op->def->name, "log10") ||
           (mf_same_element(element, MF_F64) &&
            (mf_streq(op->kind->dialect->name, "chlo") ||
             mf_has_word(
                 "acos acosh asin asinh atan atan2 atanh cbrt cos cosh cosine erf erfc "
                 "expm1 exponential_minus_one log log1p log2 log_plus_one logistic pow power "
                 "powf remainder remf sin sine sinh tan tanh",
                 op->def->name)));
}

/* A tuple, or a tensor of indices. */
static bool gives_unpassable(const mf_op *op) {
    MF_EACH (i, op->results) {
        const mf_type *type = mf_result_type(op, i);
        if (type->element.kind == MF_KIND_NONE ||
            (type->element.kind == MF_KIND_INDEX && mf_is_tensor(type) && !type->vector))
            return true;
    }
    return false;
}

static bool is_refused_form(const mf_op *op) {
    /* LLVM's main branch has dropped these, or spells them anew. */
    if (mf_starts_with(op->name, "linalg."))
        return mf_starts_with(op->def->name, "elem") || strstr(op->name, "matmul_transpose") ||
               mf_has_word(
                   "add sub mul div div_unsigned max min powf select exp log abs ceil floor negf "
                   "reciprocal round sqrt rsqrt square tanh erf matmul_unsigned",
                   op->def->name);
    if (mf_is_named(op, "tosa.rescale"))
        return mf_tosa_case(op, "rounding_mode", &mf_tosa_rounding_mode) == MF_TOSA_INEXACT_ROUND;
    if (mf_is_named(op, "stablehlo.sort"))
        return mf_int_of(op, "dimension") < 0;
    if (mf_is_named(op, "stablehlo.scatter")) {
        const mf_attr *dims = mf_attr_of(op, "scatter_dimension_numbers");
        return op->results.count > 1 || mf_attr_dims(mf_field(dims, "input_batching_dims")).count;
    }
    return mf_has_word("stablehlo.select_and_scatter stablehlo.batch_norm_grad stablehlo.cholesky "
                       "stablehlo.triangular_solve math.ipowi",
                       op->name);
}

bool mf_iree_accepts(const mf_target *target, const mf_op *op) {
    return op->kind && !gives_unpassable(op) && !is_refused_form(op) &&
           !needs_libm(op, mf_main_element(op));
}
