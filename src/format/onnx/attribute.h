/* ONNX's attributes, other than graphs, as attributes of ops. */
#ifndef MF_FORMAT_ONNX_ATTRIBUTE_H
#define MF_FORMAT_ONNX_ATTRIBUTE_H

#include "format/onnx/tensor.h"
#include "ir/ir.h"

/* Each of the many ways to give a Constant its value becomes the attribute "value". */
mf_status mf_read_onnx_attribute(mf_onnx_storage *storage, mf_op *op, const char *name,
                                 const Onnx__Attribute *attribute);
/* Appends the names of an input or an output, and of its sizes, to "arg_attrs" or "res_attrs". */
void mf_describe_onnx_end(mf_op *function, const char *list, const Onnx__Value *declared);

#endif
