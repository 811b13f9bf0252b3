/* The words beyond compute/algebra.h that the rows' formulas are written in. */
#include "dialect/onnx/row.h"

mf_element mf_onnx_stash(const mf_op *op) {
    mf_element element;
    return mf_onnx_element(mf_int_of(op, "stash_type"), &element) && element.kind == MF_KIND_FLOAT
               ? element
               : MF_F32;
}

mf_term mf_onnx_widened(mf_step *s, mf_term x) {
    return x && x->element.kind == MF_KIND_FLOAT && x->element.bits < 32
               ? mf_converted(s, x, MF_F32)
               : x;
}

mf_term mf_onnx_slabs(mf_step *s, mf_term x, int axis, const int64_t *places, int64_t count) {
    mf_dims shape = x->shape;
    shape.at[axis] = count;
    mf_tensor *result = mf_keep(s, mf_tensor_new(x->element, shape));
    int64_t inner = mf_dims_product(mf_dims_part(shape, axis + 1, shape.count));
    for (int64_t to = 0, from = 0; to < result->count; from += x->shape.at[axis] * inner)
        for (int64_t i = 0; i < count; i++, to += inner)
            mf_copy_row(result, (mf_row){to, 1}, x, (mf_row){from + places[i] * inner, 1}, inner);
    return result;
}

mf_term mf_onnx_part(mf_step *s, mf_term x, int axis, int64_t first, int64_t count) {
    mf_dims starts = mf_dims_filled(x->shape.count, 0), shape = x->shape;
    starts.at[axis] = first;
    shape.at[axis] = count;
    return mf_keep(s, mf_slice(x, starts, mf_dims_filled(shape.count, 1), shape));
}

mf_term mf_onnx_joined(mf_step *s, mf_term first, mf_term second, int axis) {
    mf_tensor *pieces[] = {(mf_tensor *)first, (mf_tensor *)second};
    return mf_keep(s, mf_concatenate(&(mf_tensors){pieces, 2}, axis));
}

void mf_onnx_keep_only(mf_step *s, int first, const mf_term *carried, int count) {
    for (int i = 0; i < count; i++)
        mf_retain(carried[i]);
    while (s->temporaries.count > first)
        mf_release(s->temporaries.items[--s->temporaries.count]);
    for (int i = 0; i < count; i++)
        mf_keep(s, (mf_tensor *)carried[i]);
}

static mf_term as_real(mf_step *s, mf_term x, bool by_size) {
    x = x ? mf_converted(s, mf_keep(s, mf_nominal(x)), MF_F64) : NULL;
    return x && by_size ? apply(s, &mf_kernel_abs, x) : x;
}

mf_term mf_onnx_unless_overflow(mf_step *s, mf_term (*formula)(mf_step *, mf_term, mf_term),
                                mf_term x, mf_term y, bool by_size) {
    mf_term result = formula(s, x, y);
    const mf_numerics *numerics = s->numerics;
    if (!(mf_class_of(x->element) & MF_INTS) || numerics->latitude == MF_NOMINAL)
        return result;
    s->numerics = &(mf_numerics){MF_NOMINAL, s->op};
    mf_term real = formula(s, as_real(s, x, by_size), as_real(s, y, by_size));
    s->numerics = numerics;
    /* A double cannot tell the last integers of 64 bits from the first beyond them. */
    double margin = x->element.bits > 32 ? 1 - 0x1p-40 : 1;
    double least = margin * mf_scalar_number(x->element, mf_lowest(x->element)),
           most = margin * mf_scalar_number(x->element, mf_highest(x->element));
    mf_tensor *outside = mf_keep(s, mf_tensor_new(MF_I1, real->shape));
    bool hazy = mf_is_unsigned(x->element) && x->element.bits > 32;
    for (int64_t i = 0; i < real->count; i++) {
        double value = mf_get(real, i).f;
        bool wrapped = hazy && value < 0x1p62 && mf_get(result, i).u >> 63;
        mf_set_bits(outside, i, !(value >= least && value <= most) || wrapped);
    }
    return mf_open_where(s, outside, result, "ONNX does not say what an integer overflows to");
}
