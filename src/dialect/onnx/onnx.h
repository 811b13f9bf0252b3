/* The onnx dialect: ONNX's ops and attributes under their own names, in generic form. One row
 * serves every opset, and asks the module where they differ. Regions end in onnx.Yield, and an
 * input that is left out before others is the result of onnx.NoValue.
 *
 * Where ONNX calls something an error, the run is undefined. Where it is silent, the result is
 * open. docs/onnx.md lists such choices. */
#ifndef MF_DIALECT_ONNX_ONNX_H
#define MF_DIALECT_ONNX_ONNX_H

#include "ir/ir.h"

/* The module's attribute onnx.opset, or else 18. */
int mf_onnx_opset(const mf_module *module);
void mf_onnx_set_opset(mf_module *module, int opset);

/* Between TensorProto.DataType and element types. They give false or 0 if there is no match. */
bool mf_onnx_element(int64_t data_type, mf_element *element);
int64_t mf_onnx_data_type(mf_element element);

/* Checks an op of this dialect that has all but its results, and gives it `count` of them. Their
 * element types are always known, and their shapes as far as the operands' types and constants say.
 */
mf_status mf_onnx_add_results(mf_op *op, int count, mf_error *error);

/* For an op that this has just refused, in a region that may never run. If only its shapes are at
 * fault, makes it a misfit, which fails if it is reached, and returns true. */
bool mf_onnx_excuse(mf_op *op);

#endif
