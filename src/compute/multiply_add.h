/* a * b + c with one rounding. The caller releases the result. */
#ifndef MF_COMPUTE_MULTIPLY_ADD_H
#define MF_COMPUTE_MULTIPLY_ADD_H

#include "tensor/tensor.h"

/* The three are floats of one shape. Under a relaxed latitude, or unless they are exact, the result
 * is bounded as a product and a sum that may be fused. */
mf_tensor *mf_multiply_add(const mf_numerics *numerics, const mf_tensor *const in[3]);

#endif
