/* Triangular factors and solves, on the matrices in the last two dimensions of a tensor. The bounds
 * grow with a matrix's condition, and hold for substitution in any order or by inverted blocks. */
#ifndef MF_COMPUTE_TRIANGULAR_H
#define MF_COMPUTE_TRIANGULAR_H

#include "tensor/tensor.h"

/* The nominal factor comes from one triangle, and is NaN if that is not positive definite. Its
 * other triangle is open, and nominally zero. */
mf_tensor *mf_cholesky(const mf_numerics *numerics, const mf_tensor *a, bool lower);

typedef struct {
    bool left_side;     /* op(a) x = b; or else x op(a) = b */
    bool lower;         /* the triangle of `a` that is read */
    bool unit_diagonal; /* the diagonal is not read */
    bool transposed, conjugated;
} mf_triangular_system;

mf_tensor *mf_triangular_solve(const mf_numerics *numerics, mf_triangular_system system,
                               const mf_tensor *a, const mf_tensor *b);

#endif
