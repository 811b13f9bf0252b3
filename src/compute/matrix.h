/* Products of dense matrices: by a BLAS, or by loops that give the same bits on every machine. */
#ifndef MF_COMPUTE_MATRIX_H
#define MF_COMPUTE_MATRIX_H

#include <stdbool.h>
#include <stdint.h>

typedef struct mf_blas mf_blas;

enum { MF_MOST_LINES = 512, MF_MOST_DEPTH = 256 };

/* Lines of `depth` numbers. Either step is 1, and the other leaves room for it. */
typedef struct {
    const double *numbers;
    int lines, depth, line_step, depth_step;
    const float *singles; /* in place of `numbers`, in both factors or in neither */
} mf_matrix;

/* To each of the row-major `sums`, adds the products of a line of `a` with a line of `b`. The loops
 * do it if `blas` is NULL, or goes wrong. */
void mf_add_products(const mf_blas *blas, mf_matrix a, mf_matrix b, double *sums);
/* The same of the numbers' absolute values, more cheaply and roughly. However many calls add to a
 * sum, the true one is at most MF_ROUGHNESS times as large, unless products underflow in double. */
void mf_add_product_sizes(const mf_blas *blas, mf_matrix a, mf_matrix b, double *sums);

/* Twice what MF_MOST_DEPTH roundings in f32 lose. */
#define MF_ROUGHNESS (1 + 0x1p-15)

#endif
