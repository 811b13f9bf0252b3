/* The dimension numbers of gather and scatter, which mirror each other. "Slices" is the tensor that
 * holds one window of the operand for each index vector: a gather's result, a scatter's updates. */
#ifndef MF_DIALECT_STABLEHLO_MOVEMENT_INDEXING_H
#define MF_DIALECT_STABLEHLO_MOVEMENT_INDEXING_H

#include "dialect/stablehlo/movement/slice.h"

typedef struct {
    mf_dims window;           /* the dimensions of the slices that run along a window */
    mf_dims collapsed;        /* the operand's that a window has just one index in */
    mf_dims operand_batching; /* likewise, at the index that the index vector itself has in... */
    mf_dims indices_batching; /* ...these dimensions of the indices */
    mf_dims index_map;        /* the operand's dimension for each entry of an index vector */
    int64_t vector;           /* the dimension of the indices that runs along an index vector */
} mf_hlo_indexing;

/* The record is a gather's or a scatter's: both list their fields in the order above. */
mf_hlo_indexing mf_hlo_read_indexing(const mf_attr *record);
void mf_hlo_set_indexing(mf_op *op, const char *name, const mf_hlo_indexing *dims);

/* The operand's dimensions that the window ones of the slices stand for. */
mf_dims mf_hlo_spanned(const mf_hlo_indexing *dims, int operand_rank);
/* Checks the numbers against the operand, which is operand 0, and the indices. Gives the shape that
 * the slices have for windows of `sizes`, which has one entry for each of the operand's. */
mf_status mf_hlo_slices_shape(mf_inference *in, const mf_attr *record, int indices, mf_dims sizes,
                              mf_dims *shape);

/* One index vector, as mf_hlo_next_start finds them in order. Zero it to begin. */
typedef struct {
    int64_t number;             /* from 1 */
    mf_dims batch;              /* its index among the indices, without the vector dimension */
    int64_t lanes[MF_MAX_RANK]; /* where its entries are in the indices */
    mf_dims start;              /* in the operand, not clamped */
    bool unsorted;              /* it sorts before the one before it */
} mf_hlo_start;

bool mf_hlo_next_start(const mf_hlo_indexing *dims, const mf_tensor *indices, int operand_rank,
                       mf_hlo_start *at);
/* Where a start's window lies in the slices. */
mf_view mf_hlo_slice_view(const mf_hlo_indexing *dims, mf_dims slices_shape,
                          const mf_hlo_start *at);

/* Chooses dimension numbers and window sizes for an operand, and returns indices to match. */
mf_value *mf_hlo_choose_indexing(mf_gen *gen, mf_dims operand, bool whole_windows,
                                 mf_hlo_indexing *dims, mf_dims *sizes);
/* The slices' shape, without the checks. */
mf_dims mf_hlo_combine(const mf_hlo_indexing *dims, mf_dims indices, mf_dims sizes);

#endif
