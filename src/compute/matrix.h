/* Products of dense matrices: by OpenBLAS, or by loops that give the same bits on every machine.
 *
 * OpenBLAS is loaded by the first product that is worth it, so a command that has none starts no
 * slower, and no thread exists before a hunt forks. Without it, the loops do all the work. */
#ifndef MF_COMPUTE_MATRIX_H
#define MF_COMPUTE_MATRIX_H

#include <stdbool.h>
#include <stdint.h>

typedef struct mf_blas mf_blas;

/* NULL if there is none, or if this thread avoids it. */
const mf_blas *mf_find_blas(void);
/* How often this thread has been given it. */
int64_t mf_blas_uses(void);
/* Some builds give wrong results on some processors. Returns the setting that it replaces. */
bool mf_avoid_blas(bool avoid);

enum { MF_MOST_DEPTH = 256 };

/* Lines of `depth` numbers. Either step is 1, and the other leaves room for it. */
typedef struct {
    const double *numbers;
    int lines, depth, line_step, depth_step;
    const float *singles; /* in place of `numbers`, in both factors of a product by a BLAS */
} mf_matrix;

/* To each of the row-major `sums`, adds the products of a line of `a` with a line of `b`. `blas` may
 * be NULL. */
void mf_add_products(const mf_blas *blas, mf_matrix a, mf_matrix b, double *sums);
/* The same of the numbers' absolute values, more cheaply and roughly. However many calls add to a
 * sum, the true one is at most MF_ROUGHNESS times as large, unless products underflow in double. */
void mf_add_product_sizes(const mf_blas *blas, mf_matrix a, mf_matrix b, double *sums);

/* Twice what MF_MOST_DEPTH roundings in f32 lose. */
#define MF_ROUGHNESS (1 + 0x1p-15)

#endif
