/* ONNX's quantised ops, and those that ONNX Runtime fuses others into. The second kind are named
 * after their domain, as in "onnx.com.microsoft.FusedConv". Most are defined by a plain op of the
 * dialect, which is given those of their attributes that it has. */
#ifndef MF_DIALECT_ONNX_RUNTIME_RUNTIME_H
#define MF_DIALECT_ONNX_RUNTIME_RUNTIME_H

#include "compute/quantize.h"
#include "dialect/onnx/row.h"
#include "gen/generator.h"

#define MF_MICROSOFT "com.microsoft."
#define MF_WINDOW_ATTRS                                                                            \
    MF_ONNX_TEXT("auto_pad"), MF_ONNX_INTS("dilations"), MF_ONNX_INTS("kernel_shape"),             \
        MF_ONNX_INTS("pads"), MF_ONNX_INTS("strides")

/* plain.c. A list of operands ends at the first that is NULL, or has a count of -1. */
mf_status mf_plain_shape(mf_inference *in, const char *name, const mf_dims *operands, int count,
                         mf_dims *shape);
mf_status mf_plain(mf_step *s, const char *name, const mf_term *operands, int count,
                   mf_term *result);
/* The same with these attributes in place of the op's own. */
mf_status mf_plain_with(mf_step *s, const char *name, mf_named_attrs attrs, const mf_term *operands,
                        int count, mf_term *result);
/* With a count of -1 if the input is left out. */
mf_dims mf_optional_shape(const mf_inference *in, int operand);
/* For an op with "channels_last": the permutation to the plain op's layout, or back from it. */
mf_dims mf_channels_first(const mf_op *op, int rank, bool back);

/* quantize.c. A scale and a zero point for the whole tensor, from these operands. */
mf_quantization mf_whole_quantization(mf_step *s, mf_element storage, int scale, int zero_point);
mf_status mf_require_whole(mf_inference *in, int scale, int zero_point);
/* ONNX does not say what a scale means unless it is positive, and kernels divide by it. */
mf_status mf_check_scales(mf_step *s);
/* As DynamicQuantizeLinear. */
mf_term mf_quantize_to_range(mf_step *s, mf_term x, mf_quantization *to);

/* generate.c */
bool mf_generate_quantized_unit(mf_gen *gen, const mf_op_kind *kind);
bool mf_generate_quantized_pair(mf_gen *gen, const mf_op_kind *kind);
bool mf_generate_dynamic_quantization(mf_gen *gen, const mf_op_kind *kind);
bool mf_generate_integer_product(mf_gen *gen, const mf_op_kind *kind);

/* A row's `variant`, for those of integer products. */
enum { MF_CONVOLVES = 1, MF_REQUANTIZES = 2 };

#endif
