/* The dimension numbers of a convolution, and its custom syntax. */
#ifndef MF_DIALECT_STABLEHLO_LINEAR_CONVOLUTION_H
#define MF_DIALECT_STABLEHLO_LINEAR_CONVOLUTION_H

#include "dialect/stablehlo/stablehlo.h"

/* Where one tensor keeps its dimensions. For the kernel, `batch` is the input feature dimension and
 * `feature` the output one. */
typedef struct {
    int64_t batch, feature;
    mf_dims spatial;
} mf_hlo_conv_layout;

enum { MF_CONV_INPUT, MF_CONV_KERNEL, MF_CONV_OUTPUT, MF_CONV_TENSORS };

/* Returns false if a field has the wrong form. */
bool mf_hlo_read_conv_layouts(const mf_attr *record, mf_hlo_conv_layout layouts[MF_CONV_TENSORS]);
void mf_hlo_set_conv_layouts(mf_op *op, const mf_hlo_conv_layout layouts[MF_CONV_TENSORS]);
/* The batch dimension, the spatial ones, and then the feature dimension. */
mf_dims mf_hlo_conv_order(const mf_hlo_conv_layout *layout);

bool mf_hlo_parse_convolution(mf_parser *parser, mf_op *op);
void mf_hlo_print_convolution(mf_printer *printer, const mf_op *op);
bool mf_hlo_convolution_fits_syntax(const mf_op *op);

#endif
