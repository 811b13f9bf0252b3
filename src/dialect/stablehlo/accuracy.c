#include "dialect/stablehlo/accuracy.h"

enum { MODE_DEFAULT, MODE_HIGHEST, MODE_TOLERANCE };

const mf_attr_def mf_hlo_accuracy_mode = {"result_accuracy_mode", MF_SPELL_CASE,
                                          MF_WORDS("DEFAULT", "HIGHEST", "TOLERANCE")};
const mf_attr_def mf_hlo_result_accuracy = {"result_accuracy", MF_SPELL_RECORD,
                                            MF_WORDS("atol", "rtol", "ulps", "mode")};

/* 0 if it is absent, and NaN if it is no number. */
static double read_tolerance(const mf_attr *accuracy, const char *name) {
    const mf_attr *field = mf_field(accuracy, name);
    if (!field || field->kind != MF_ATTR_NUMBER)
        return field ? NAN : 0;
    mf_scalar value = mf_attr_scalar(field);
    return mf_is_inexact(field->element) ? value.f : (double)value.i;
}

static mf_tolerance tolerance_of(const mf_attr *accuracy) {
    return (mf_tolerance){read_tolerance(accuracy, "atol"), read_tolerance(accuracy, "rtol"),
                          read_tolerance(accuracy, "ulps")};
}

static bool is_stated(mf_tolerance allowed) {
    return allowed.absolute > 0 || allowed.relative > 0 || allowed.epsilons > 0;
}

mf_status mf_hlo_check_accuracy(mf_inference *in) {
    const mf_attr *accuracy = mf_attr_of(in->op, "result_accuracy");
    if (!accuracy)
        return MF_OK;
    const mf_attr *mode = mf_field(accuracy, "mode");
    mf_tolerance allowed = tolerance_of(accuracy);
    MF_REQUIRE(in, mode && mode->def == &mf_hlo_accuracy_mode,
               "result_accuracy needs a mode that is a result_accuracy_mode");
    MF_REQUIRE(in, allowed.absolute >= 0 && allowed.relative >= 0 && allowed.epsilons >= 0,
               "the tolerances of result_accuracy must be numbers that are not negative");
    MF_REQUIRE(in, is_stated(allowed) == (mode->bits == MODE_TOLERANCE),
               "Invalid tolerances for ResultAccuracyAttr with mode %s, %s",
               mf_hlo_accuracy_mode.words[mode->bits],
               is_stated(allowed) ? "must be all zero." : "at least one must be set.");
    return MF_OK;
}

/* StableHLO's RFC on result accuracy bounds the error by
 * max(|y| * max(rtol, ulps * epsilon), atol). */
mf_status mf_hlo_eval_function(mf_frame *frame, const mf_op *op) {
    const mf_attr *accuracy = mf_attr_of(op, "result_accuracy"), *mode = mf_field(accuracy, "mode");
    if (!mode || mode->bits == MODE_DEFAULT)
        return mf_eval_kernel(frame, op);
    mf_tolerance asked = tolerance_of(accuracy);
    asked.best = mode->bits == MODE_HIGHEST;
    frame->numerics.tolerance = &asked;
    mf_status status = mf_eval_kernel(frame, op);
    frame->numerics.tolerance = NULL;
    return status;
}
