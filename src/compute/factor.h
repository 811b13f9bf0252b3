/* What a matrix unit may make of a factor before it multiplies. */
#ifndef MF_COMPUTE_FACTOR_H
#define MF_COMPUTE_FACTOR_H

#include "tensor/tensor.h"

/* The same nominal values, with an envelope that also permits them rounded or truncated. */
mf_tensor *mf_narrow_factor(const mf_numerics *numerics, const mf_tensor *factor,
                            mf_narrowing narrowing);

#endif
