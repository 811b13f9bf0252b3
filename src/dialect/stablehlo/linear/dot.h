/* What dot_general shares with the other sums of products. Operands 0 and 1 are the two sides. */
#ifndef MF_DIALECT_STABLEHLO_LINEAR_DOT_H
#define MF_DIALECT_STABLEHLO_LINEAR_DOT_H

#include "compute/contraction.h"
#include "dialect/stablehlo/stablehlo.h"

#define MF_HLO_PRECISION_CONFIG                                                                    \
    { "precision_config", MF_AS_CASES, MF_OPTIONAL, &mf_hlo_precision }

mf_dot_dims mf_hlo_read_dot_dims(const mf_attr *record);
/* Of a dot or a dot_general. */
mf_dot_dims mf_hlo_dot_dims_of(const mf_op *op, int left_rank);
/* Checks the dimension numbers, and gives the result's shape. */
mf_status mf_hlo_dot_shape(mf_inference *in, const mf_dot_dims *dims, mf_dims *shape);
mf_status mf_hlo_check_precision(mf_inference *in);
/* The type to sum the products in: the result's, unless an operand is a wider float. */
mf_element mf_hlo_working_element(const mf_op *op);
/* An operand in that type, as the op's precision or algorithm may round it. */
mf_term mf_hlo_factor(mf_step *s, int side, mf_term operand);
/* Gives the sums in the result's type. They are open if the op's algorithm may sum in less. */
mf_status mf_hlo_give_sums(mf_step *s, mf_term sums);
/* Pays for the dot of `left` and operand 1, and works it out. */
mf_status mf_hlo_dot(mf_step *s, const mf_dot_dims *dims, mf_term left, mf_term *sums);

/* A detached dot_general, or NULL if an operand is. */
mf_op *mf_hlo_begin_dot(mf_gen *gen, mf_value *left, mf_value *right, const mf_dot_dims *dims);

#endif
