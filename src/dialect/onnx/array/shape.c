/* Ops that read a shape or change one. */
#include "dialect/onnx/row.h"

static mf_status infer_reshape(mf_inference *in) {
    mf_dims shape, old = mf_in_shape(in, 0);
    MF_TRY(mf_read_ints(in, 1, 1, &shape));
    if (!mf_are_known(shape))
        return mf_onnx_give_rank(in, shape.count);
    int free = mf_dims_find(shape, -1);
    if (free >= 0)
        shape.at[free] = 1;
    MF_EACH (d, shape) {
        MF_REQUIRE(in, shape.at[d] >= 0, "may have one size of -1, and no other that is negative");
        bool copied = shape.at[d] == 0 && !mf_int_of(in->op, "allowzero");
        MF_REQUIRE(in, !copied || d < old.count, "has no size to copy to dimension %d", d);
        shape.at[d] = copied ? old.at[d] : shape.at[d];
    }
    int64_t count = mf_element_count(old), others = mf_element_count(shape);
    MF_REQUIRE(in, free < 0 || others != 0, "cannot work out a size of -1 beside one of 0");
    if (free >= 0)
        shape.at[free] = count == MF_DYNAMIC ? count : count / others;
    MF_REQUIRE(in, count == MF_DYNAMIC || count == mf_dims_product(shape),
               "cannot give %lld elements the shape %s", (long long)count,
               mf_dims_text(shape).text);
    return mf_onnx_give(in, shape);
}

const mf_op_def mf_onnx_shape_ops[] = {
    {MF_ONNX_OP("Reshape", 2, 1, 0, "T =i64 > T", infer_reshape, mf_compute_reshape),
     .shape_operands = 2, .attrs = MF_ATTRS(MF_ONNX_INT("allowzero", 0))},
    {0},
};
