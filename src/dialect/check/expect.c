#include "dialect/check/expect.h"

#include <inttypes.h>

static uint64_t ulps_apart(const mf_float_format *format, double a, double b) {
    if (isfinite(a) && isfinite(b))
        return mf_ulp_distance(format, a, b);
    return a == b || (isnan(a) && isnan(b)) ? 0 : UINT64_MAX;
}

static bool element_passes(mf_closeness closeness, const mf_tensor *actual,
                           const mf_tensor *expected, int64_t index) {
    mf_element element = actual->element;
    if (mf_is_integer(element))
        return mf_get(actual, index).u == mf_get(expected, index).u;
    bool equal = true, almost = true;
    uint64_t ulps = 0;
    for (int part = 0; part < mf_parts(element); part++) {
        int64_t lane = index * mf_parts(element) + part;
        double a = mf_get(actual, lane).f, b = mf_get(expected, lane).f;
        uint64_t apart = ulps_apart(mf_format_of(element), a, b);
        equal &= a == b;
        almost &= apart == 0 || fabs(a - b) <= closeness.tolerance;
        ulps = MF_MAX(ulps, apart);
    }
    return closeness.kind == MF_EXPECT_EQUAL ? equal
           : closeness.kind == MF_EXPECT_ALMOST
               ? almost
               : ulps >= closeness.least_ulps && ulps <= closeness.most_ulps;
}

static void append_element(mf_buffer *out, const mf_tensor *tensor, int64_t index) {
    int parts = mf_parts(tensor->element);
    for (int part = 0; part < parts; part++) {
        mf_append(out, parts == 1 ? "" : part ? ", " : "(");
        mf_append_scalar(out, mf_part_element(tensor->element),
                         mf_get(tensor, index * parts + part));
    }
    mf_append(out, parts == 1 ? "" : ")");
}

static mf_status report(mf_frame *frame, const mf_op *op, mf_closeness closeness,
                        const mf_tensor *actual, const mf_tensor *expected, int64_t index) {
    mf_buffer text = {0};
    mf_appendf(&text, "element %s is ", mf_dims_text(mf_index_at(actual->shape, index)).text);
    append_element(&text, actual, index);
    mf_append(&text, ", but should be ");
    if (closeness.kind == MF_EXPECT_ALMOST)
        mf_appendf(&text, "within %g of ", closeness.tolerance);
    if (closeness.kind == MF_EXPECT_CLOSE)
        mf_appendf(&text, "%" PRIu64 " to %" PRIu64 " ULP from ", closeness.least_ulps,
                   closeness.most_ulps);
    append_element(&text, expected, index);
    if (element_passes((mf_closeness){MF_EXPECT_ALMOST}, actual, expected, index) &&
        closeness.kind == MF_EXPECT_EQUAL)
        mf_append(&text, ", and no NaN equals another");
    mf_fail_at(frame->error, MF_CHECK_FAILED, op, "failed: %s", text.bytes);
    mf_buffer_free(&text);
    return MF_CHECK_FAILED;
}

mf_status mf_expect_values(mf_frame *frame, const mf_op *op, mf_closeness closeness,
                           const mf_tensor *actual, const mf_tensor *expected) {
    if (mf_is_tuple(actual) || mf_is_tuple(expected))
        return mf_fail_at(frame->error, MF_INVALID, op, "can only compare tensors");
    if (!mf_same_element(actual->element, expected->element) ||
        !mf_dims_equal(actual->shape, expected->shape))
        return mf_fail_at(frame->error, MF_CHECK_FAILED, op,
                          "failed: the value is a %s, but should be a %s",
                          mf_value_type_text(actual).text, mf_value_type_text(expected).text);
    MF_TRY(mf_spend(frame, op, actual->count));
    for (int64_t i = 0; i < actual->count; i++)
        if (!element_passes(closeness, actual, expected, i))
            return report(frame, op, closeness, actual, expected, i);
    return MF_OK;
}
