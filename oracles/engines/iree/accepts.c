/* What IREE does not implement. One such op would spoil its whole pack. */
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

static bool has_tuple(const mf_op *op) {
    MF_EACH (i, op->results)
        if (mf_result_type(op, i)->element.kind == MF_KIND_NONE)
            return true;
    return false;
}

bool mf_iree_accepts(const mf_target *target, const mf_op *op) {
    if (mf_is_named(op, "stablehlo.sort") && mf_int_of(op, "dimension") < 0)
        return false;
    return op->kind &&
           !mf_has_word("stablehlo.select_and_scatter stablehlo.batch_norm_grad", op->name) &&
           !has_tuple(op) && !needs_libm(op, mf_main_element(op));
}
