/* Convolution, on operands whose dimensions may lie in any order. */
#ifndef MF_COMPUTE_CONVOLUTION_H
#define MF_COMPUTE_CONVOLUTION_H

#include "compute/window.h"

typedef struct {
    mf_dims input_order;  /* the input's batch dimension, its spatial ones, its feature dimension */
    mf_dims kernel_order; /* the kernel's input feature, spatial and output feature dimensions */
    mf_sliding sliding;   /* along the spatial dimensions; its sizes are the kernel's */
    mf_dims reversed;     /* nonzero for each of those along which the window runs backwards */
    int64_t feature_groups, batch_groups; /* at most one of them is above 1 */
} mf_convolution;

/* The result's batch, spatial and feature sizes. The operands' may be dynamic. */
mf_dims mf_convolution_shape(const mf_convolution *convolution, mf_dims input, mf_dims kernel);

/* The operands have one element type. The result has it too, and the shape above. */
mf_tensor *mf_convolve(const mf_numerics *numerics, const mf_convolution *convolution,
                       const mf_tensor *input, const mf_tensor *kernel);
/* Widens such a result by what Winograd's algorithm or an FFT may lose, if the latitude has them,
 * as mf_convolve does itself. Its spatial sizes may be any. Takes over the reference to `sums`. */
mf_tensor *mf_permit_fast_convolution(const mf_numerics *numerics,
                                      const mf_convolution *convolution, const mf_tensor *input,
                                      const mf_tensor *kernel, mf_tensor *sums);

#endif
