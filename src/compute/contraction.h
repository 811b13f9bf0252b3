/* Sums of products, in any order: what dots and convolutions are made of. */
#ifndef MF_COMPUTE_CONTRACTION_H
#define MF_COMPUTE_CONTRACTION_H

#include "compute/reduction.h"
#include "tensor/layout.h"

/* For each batch, every line of the left operand meets every line of the right one. */
typedef struct {
    int64_t batches, lines[2], depth;
    /* Writes the `depth` offsets of a line of side 0 (left) or 1 (right). MF_PADDING is a zero. */
    void (*locate)(const void *plan, int side, int64_t batch, int64_t line, int64_t *offsets);
    const void *plan;
    const mf_tensor *start; /* what each sum begins with, laid out as the result; NULL for zero */
    /* What `locate` does, if tables can. A large one of floats is then a product of matrices. */
    const struct mf_tabled_product *tables;
} mf_contraction;

/* The operands have one element type. The result has it too, and the shape
 * [batches, left lines, right lines]. On i1, a sum is an or. */
mf_tensor *mf_contract(const mf_numerics *numerics, const mf_contraction *contraction,
                       const mf_tensor *left, const mf_tensor *right);

/* The sizes of a contraction's loops, and the strides by which each side follows them. */
typedef struct {
    mf_dims batch, lines[2], depth;
    mf_dims batch_strides[2], line_strides[2], depth_strides[2];
    int64_t origins[2];
    const mf_tensor *start;
    bool padded; /* any zero on the left may be padding */
} mf_strided_loops;

/* mf_contract, with tables. */
mf_tensor *mf_contract_strided(const mf_numerics *numerics, const mf_strided_loops *loops,
                               const mf_tensor *left, const mf_tensor *right);

/* Dimension numbers of each side. The result has the batch dimensions, then the left operand's
 * others, then the right one's. */
typedef struct {
    mf_dims batching[2], contracting[2];
} mf_dot_dims;

typedef struct {
    const mf_tensor *tensor;
    mf_view view;
    mf_dims shape;
} mf_strided;

mf_tensor *mf_dot(const mf_numerics *numerics, const mf_dot_dims *dims, const mf_tensor *left,
                  const mf_tensor *right);
/* The same on views, such as overlapping windows. `start` is as above. */
mf_tensor *mf_dot_views(const mf_numerics *numerics, const mf_dot_dims *dims,
                        const mf_strided sides[2], const mf_tensor *start);

#endif
