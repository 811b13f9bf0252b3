/* Changes of element type. */
#ifndef MF_COMPUTE_CONVERT_H
#define MF_COMPUTE_CONVERT_H

#include "tensor/tensor.h"

/* Keeps each value as nearly as the type allows. Integers wrap; floats round, or truncate to an
 * integer, which is undefined out of range; anything but zero becomes true; and a complex number
 * loses its imaginary part. */
mf_tensor *mf_convert(const mf_numerics *numerics, const mf_tensor *source, mf_element element);
/* Keeps the bits, little end first. `shape` accounts for any change of width. */
mf_tensor *mf_bitcast(const mf_numerics *numerics, const mf_tensor *source, mf_element element,
                      mf_dims shape);
/* Each element is its own index along `dimension`. */
mf_tensor *mf_iota(const mf_numerics *numerics, mf_element element, mf_dims shape, int dimension);

#endif
