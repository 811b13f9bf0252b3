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

typedef struct {
    double absolute, relative, ulps;
} tolerance;

static tolerance tolerance_of(const mf_attr *accuracy) {
    return (tolerance){read_tolerance(accuracy, "atol"), read_tolerance(accuracy, "rtol"),
                       read_tolerance(accuracy, "ulps")};
}

static bool is_stated(tolerance allowed) {
    return allowed.absolute > 0 || allowed.relative > 0 || allowed.ulps > 0;
}

mf_status mf_hlo_check_accuracy(mf_inference *in) {
    const mf_attr *accuracy = mf_attr_of(in->op, "result_accuracy");
    if (!accuracy)
        return MF_OK;
    const mf_attr *mode = mf_field(accuracy, "mode");
    tolerance allowed = tolerance_of(accuracy);
    MF_REQUIRE(in, mode && mode->def == &mf_hlo_accuracy_mode,
               "result_accuracy needs a mode that is a result_accuracy_mode");
    MF_REQUIRE(in, allowed.absolute >= 0 && allowed.relative >= 0 && allowed.ulps >= 0,
               "the tolerances of result_accuracy must be numbers that are not negative");
    MF_REQUIRE(in, is_stated(allowed) == (mode->bits == MODE_TOLERANCE),
               "Invalid tolerances for ResultAccuracyAttr with mode %s, %s",
               mf_hlo_accuracy_mode.words[mode->bits],
               is_stated(allowed) ? "must be all zero." : "at least one must be set.");
    return MF_OK;
}

/* The three tolerances are added, which covers every way to read them together. */
static double slack_of(tolerance allowed, const mf_float_format *format, double size) {
    return allowed.absolute + allowed.relative * size + (allowed.ulps + 1) * mf_ulp(format, size);
}

/* The error of a complex result is relative to its modulus, so each part gets the same slack. */
static void loosen(const mf_numerics *numerics, mf_element element, tolerance allowed,
                   mf_cell *cell) {
    const mf_float_format *format = &mf_float_formats[element.format];
    double size = 0;
    for (int part = 0; part < mf_parts(element); part++)
        size += mf_is_open(&cell->bound[part]) ? INFINITY : mf_reach(&cell->bound[part]);
    if (!isfinite(size) && !mf_is_complex(element))
        return;
    double slack = isfinite(size) ? slack_of(allowed, format, size) : INFINITY;
    if (!isfinite(mf_round_float(format, size + slack))) {
        mf_bound open = mf_open(numerics, "its stated tolerance reaches beyond the finite numbers");
        mf_open_cell(numerics, cell, &open);
        return;
    }
    for (int part = 0; part < mf_parts(element); part++) {
        mf_bound *bound = &cell->bound[part];
        *bound = mf_between(numerics, mf_as_kind(element, MF_KIND_FLOAT),
                            (mf_scalar){.f = bound->low.f - slack},
                            (mf_scalar){.f = bound->high.f + slack});
    }
}

mf_status mf_hlo_eval_function(mf_frame *frame, const mf_op *op) {
    const mf_attr *accuracy = mf_attr_of(op, "result_accuracy");
    const mf_tensor *operand = mf_operand(frame, op, 0);
    if (!accuracy || !is_stated(tolerance_of(accuracy)) || frame->numerics.latitude == MF_NOMINAL ||
        !mf_kernel_takes(op->def->kernel, operand->element))
        return mf_eval_kernel(frame, op);
    tolerance allowed = tolerance_of(accuracy);
    mf_tensor *result = mf_elementwise(&frame->numerics, op->def->kernel, operand, NULL);
    for (int64_t i = 0; i < result->count; i++) {
        mf_cell cell;
        mf_read_cell(result, i, &cell);
        loosen(&frame->numerics, result->element, allowed, &cell);
        mf_write_cell(result, i, &cell);
    }
    return mf_yield(frame, op, result);
}
