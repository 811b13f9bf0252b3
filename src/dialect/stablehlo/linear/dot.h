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
mf_element mf_hlo_working_element(const mf_frame *frame, const mf_op *op);
/* The operand of one side in that type, as the op's precision or algorithm may round it. */
mf_tensor *mf_hlo_factor(const mf_frame *frame, const mf_op *op, int side,
                         const mf_tensor *operand);
/* Whether the op has an algorithm that may sum in less than that type. */
bool mf_hlo_sums_loosely(const mf_frame *frame, const mf_op *op);

/* A detached dot_general, or NULL if an operand is. */
mf_op *mf_hlo_begin_dot(mf_gen *gen, mf_value *left, mf_value *right, const mf_dot_dims *dims);

#endif
