/* Sliding windows over a padded and dilated tensor, as pooling and convolution have them. */
#ifndef MF_COMPUTE_WINDOW_H
#define MF_COMPUTE_WINDOW_H

#include "compute/reduction.h"

/* One entry in each list for each dimension that the window slides along. Sizes, strides and
 * dilations are positive; padding may be negative. */
typedef struct {
    mf_dims sizes, strides, low, high, base_dilations, window_dilations;
} mf_sliding;

/* How many positions the window has in each dimension. A dynamic size gives a dynamic count. */
mf_dims mf_window_counts(const mf_sliding *sliding, mf_dims input);

/* Writes the offset of each element of the window at `position`, in row-major order, or MF_PADDING.
 * `input` and `strides` describe the tensor's sliding dimensions. */
void mf_window_offsets(const mf_sliding *sliding, const mf_dims *input, const mf_dims *strides,
                       const mf_dims *position, int64_t *offsets);

#endif
