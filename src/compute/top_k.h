/* The largest elements along a tensor's last dimension. */
#ifndef MF_COMPUTE_TOP_K_H
#define MF_COMPUTE_TOP_K_H

#include "tensor/tensor.h"

/* Appends the `k` largest of each line in descending order, and then their i32 indices. The tensor
 * holds integers, or floats in their total order. If `stable`, the earlier of two equals is first.
 */
void mf_top_k(const mf_numerics *numerics, const mf_tensor *source, int64_t k, bool stable,
              mf_tensors *results);

#endif
