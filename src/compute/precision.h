/* Rounding floats to a narrower format while they keep their type. */
#ifndef MF_COMPUTE_PRECISION_H
#define MF_COMPUTE_PRECISION_H

#include "tensor/tensor.h"

/* Rounds the mantissa, ties to even. Then, if the exponent is narrower than the type's, what it
 * cannot hold as a normal number becomes an infinity or a zero. */
mf_tensor *mf_reduce_precision(const mf_numerics *numerics, const mf_tensor *source,
                               int exponent_bits, int mantissa_bits);

#endif
