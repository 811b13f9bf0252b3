/* OpenBLAS. It is loaded by the first product that is worth it, so a command that has none starts
 * no slower, and no thread exists before a hunt forks. */
#ifndef MF_COMPUTE_BLAS_H
#define MF_COMPUTE_BLAS_H

#include "compute/matrix.h"

/* NULL if it is not installed. */
const mf_blas *mf_find_blas(void);

/* As mf_add_products. Some builds give wrong results on some processors, so each row of products is
 * held against a checksum of the factors. If one fails, this adds nothing and returns false. */
bool mf_add_by_blas(const mf_blas *blas, mf_matrix a, mf_matrix b, double *sums);

#endif
