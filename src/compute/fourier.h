/* Discrete Fourier transforms along the last dimensions of a tensor. */
#ifndef MF_COMPUTE_FOURIER_H
#define MF_COMPUTE_FOURIER_H

#include "tensor/tensor.h"

typedef struct {
    mf_dims lengths; /* of the whole signal, in each dimension that is transformed */
    bool inverse;
    /* The signal is real, so the spectrum keeps only the first n / 2 + 1 of its last dimension.
     * An inverse ignores the imaginary parts that a real signal's spectrum cannot have. */
    bool real;
} mf_fourier;

/* The multiplications that mf_transform makes for each element of the signal. */
int64_t mf_transform_cost(const mf_fourier *fourier);
/* `shape` is the result's. */
mf_tensor *mf_transform(const mf_numerics *numerics, const mf_fourier *fourier,
                        const mf_tensor *input, mf_dims shape);

#endif
