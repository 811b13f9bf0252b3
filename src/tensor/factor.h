/* What a matrix unit may make of a factor before it multiplies. */
#ifndef MF_TENSOR_FACTOR_H
#define MF_TENSOR_FACTOR_H

#include "tensor/tensor.h"

typedef struct {
    const mf_float_format *format; /* NULL if factors are left as they are */
    int pieces;  /* of that format, whose sum stands for a factor: 2 in bf16x3, 3 in bf16x6 */
    bool scaled; /* a scale may be moved into the factor first, and then other digits are lost */
} mf_narrowing;

/* The same nominal values, with an envelope that also permits them rounded or truncated. */
mf_tensor *mf_narrow_factor(const mf_numerics *numerics, const mf_tensor *factor,
                            mf_narrowing narrowing);

#endif
