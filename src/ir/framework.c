#include "ir/framework.h"

mf_status mf_broadcast_shapes(mf_inference *in, mf_dims a, mf_dims b, mf_dims *shape) {
    *shape = a.count > b.count ? a : b;
    for (int d = 1; d <= MF_MIN(a.count, b.count); d++) {
        int64_t x = a.at[a.count - d], y = b.at[b.count - d];
        MF_REQUIRE(in, x == 1 || y == 1 || mf_sizes_compatible(x, y),
                   "cannot broadcast the shapes %s and %s", mf_dims_text(a).text,
                   mf_dims_text(b).text);
        shape->at[shape->count - d] = x == 1 ? y : y == 1 ? x : MF_MAX(x, y);
    }
    return MF_OK;
}

mf_status mf_read_ints(mf_inference *in, int operand, int most_rank, mf_dims *values) {
    MF_TRY(mf_require_class(in, mf_in(in, operand), MF_INTS, "an operand that gives sizes"));
    MF_REQUIRE_RANK(in, operand, 0, most_rank);
    int64_t count = mf_element_count(mf_in_shape(in, operand));
    MF_REQUIRE_ROOM(in, count);
    const mf_tensor **value = mf_value_slot(in, operand);
    *values = count == MF_DYNAMIC ? (mf_dims){.count = -1}
              : *value            ? mf_tensor_dims(*value)
                                  : mf_dims_filled((int)count, MF_DYNAMIC);
    return MF_OK;
}

mf_status mf_read_int(mf_inference *in, int operand, int64_t *value) {
    mf_dims values;
    MF_TRY(mf_read_ints(in, operand, 1, &values));
    MF_REQUIRE(in, values.count == 1 || values.count < 0, "operand %d must hold one number",
               operand);
    *value = values.count == 1 ? values.at[0] : MF_DYNAMIC;
    return MF_OK;
}

mf_status mf_check_axis(mf_inference *in, int64_t *axis, int rank) {
    MF_REQUIRE(in, *axis >= -rank && *axis < rank, "has the axis %lld, outside [%d, %d)",
               (long long)*axis, -rank, rank);
    *axis = mf_wrap_axis(*axis, rank);
    return MF_OK;
}

bool mf_are_known(mf_dims values) {
    return values.count >= 0 && mf_dims_find(values, MF_DYNAMIC) < 0;
}

int64_t mf_element_count(mf_dims shape) {
    return mf_are_known(shape) ? mf_dims_product(shape) : MF_DYNAMIC;
}

double mf_float_of(const mf_op *op, const char *name, double fallback) {
    const mf_attr *attr = mf_attr_of(op, name);
    return attr ? mf_attr_scalar(attr).f : (float)fallback;
}

void mf_set_float(mf_op *op, const char *name, double value) {
    mf_set_attr(op, name, mf_number_attr(&op->module->arena, MF_F32, mf_scalar_of(MF_F32, value)));
}

void mf_set_text(mf_op *op, const char *name, const char *text) {
    mf_set_attr(op, name, mf_text_attr(&op->module->arena, MF_ATTR_STRING, mf_span_of(text)));
}

const char *mf_text_of(const mf_op *op, const char *name) {
    const mf_attr *attr = mf_attr_of(op, name);
    return attr && attr->kind == MF_ATTR_STRING ? attr->text.start : "";
}
