/* Data movement. Each element keeps its own envelope, so nothing here needs a latitude. Callers
 * have checked that the arguments fit the tensors. */
#ifndef MF_TENSOR_LAYOUT_H
#define MF_TENSOR_LAYOUT_H

#include "tensor/tensor.h"

/* Where the elements of some shape lie in a tensor. A stride may be zero or negative. */
typedef struct {
    int64_t offset;
    mf_dims strides;
} mf_view;

/* The view of a tensor of `shape` that begins at the index `starts`. */
mf_view mf_window(mf_dims shape, mf_dims starts);

/* Where the elements of one row lie. */
typedef struct {
    int64_t first, step;
} mf_row;

void mf_copy_row(mf_tensor *target, mf_row to, const mf_tensor *source, mf_row from, int64_t count);
void mf_copy(mf_tensor *target, mf_view to, const mf_tensor *source, mf_view from, mf_dims shape);
void mf_copy_element(mf_tensor *target, int64_t to, const mf_tensor *source, int64_t from);
mf_tensor *mf_read_view(const mf_tensor *source, mf_view view, mf_dims shape);
/* One element, as a tensor of rank 0. */
mf_tensor *mf_element_at(const mf_tensor *source, int64_t index);

/* Dimension d of the result is dimension permutation[d] of the source. */
mf_tensor *mf_transpose(const mf_tensor *source, mf_dims permutation);
/* Dimension d of the source becomes dimension dimensions[d] of the result. */
mf_tensor *mf_broadcast(const mf_tensor *source, mf_dims dimensions, mf_dims shape);
/* Lines the source's dimensions up with the last ones of `shape`, as NumPy does. */
mf_tensor *mf_broadcast_trailing(const mf_tensor *source, mf_dims shape);
mf_tensor *mf_slice(const mf_tensor *source, mf_dims starts, mf_dims steps, mf_dims shape);
mf_tensor *mf_reverse(const mf_tensor *source, mf_dims dimensions);
/* The result has `shape`, which implies the high padding. `low` may be negative. */
mf_tensor *mf_pad(const mf_tensor *source, const mf_tensor *filler, mf_dims low, mf_dims interior,
                  mf_dims shape);
/* Overwrites the window of `target` that begins at `starts`. */
void mf_update_slice(mf_tensor *target, const mf_tensor *update, mf_dims starts);
mf_tensor *mf_concatenate(const mf_tensors *sources, int dimension);

/* Real and imaginary parts. The imaginary part of a float is zero. */
mf_tensor *mf_complex_part(const mf_tensor *source, int part);
mf_tensor *mf_join_parts(const mf_tensor *real, const mf_tensor *imaginary);

#endif
