/* Arithmetic, functions and comparisons. */
#include "dialect/onnx/row.h"

const mf_op_def mf_onnx_elementwise_ops[] = {
    {MF_ONNX_OP("Add", 2, 1, MF_ELEMENTWISE | MF_COMMUTATIVE, "T T > T", mf_onnx_infer_broadcast,
                mf_compute_formula, MF_REALS, &mf_kernel_add)},
    {0},
};
