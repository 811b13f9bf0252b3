/* Matrix products and einsum. Operands have one element type. */
#ifndef MF_COMPUTE_PRODUCT_H
#define MF_COMPUTE_PRODUCT_H

#include "compute/algebra.h"
#include "compute/contraction.h"

/* Some kernels cut a sum of bf16 products off, where others round it. */
mf_term mf_cut_off(mf_step *s, mf_term sums);
/* An operand of a product, as the latitude's matrix unit may see it. */
mf_term mf_factor(mf_step *s, mf_term x);
/* mf_dot with both of those, once its work is paid for. */
mf_status mf_summed_products(mf_step *s, const mf_dot_dims *dims, mf_term left, mf_term right,
                             mf_term *product);
/* The same for the matrices in the last two dimensions, each transposed if it is `flipped`. The
 * other dimensions broadcast. */
mf_status mf_matmul(mf_step *s, const mf_term sides[2], const bool flipped[2], mf_term *product);

/* The label and the size of each dimension of two operands, and last of the result. The dimensions
 * under an ellipsis are labelled -1, -2, ... from its end. */
typedef struct {
    mf_dims labels[3], sizes[3];
} mf_equation;

/* False unless the text is like "ab,bc->ac" and fits the shapes, whose sizes may be dynamic. An
 * equation with one operand has a scalar as its second. */
bool mf_read_equation(mf_span text, const mf_dims shapes[2], mf_equation *equation);
/* Gives NULL if the result has a label twice, or an ellipsis or too many labels are summed. */
mf_status mf_einsum(mf_step *s, const mf_equation *equation, mf_term left, mf_term right,
                    mf_term *sums);

#endif
