/* A kernel of number/kernel.h, applied to each element of a tensor. */
#ifndef MF_COMPUTE_ELEMENTWISE_H
#define MF_COMPUTE_ELEMENTWISE_H

#include "number/kernel.h"
#include "tensor/tensor.h"

/* The operands have one element type and one shape, except that either may have rank 0.
 * `b` is NULL for a unary kernel. */
mf_tensor *mf_elementwise(const mf_numerics *numerics, const mf_kernel *kernel, const mf_tensor *a,
                          const mf_tensor *b);

#endif
