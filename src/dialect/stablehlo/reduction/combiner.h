/* The bodies of reduce, reduce_window and scatter. One takes N accumulated scalars and N new ones,
 * and returns N; column i is its arguments i and N + i, and its result i. A compiler may apply it
 * in any order, so what matters is whether order can. */
#ifndef MF_DIALECT_STABLEHLO_REDUCTION_COMBINER_H
#define MF_DIALECT_STABLEHLO_REDUCTION_COMBINER_H

#include "dialect/stablehlo/stablehlo.h"

/* Checks a body that combines the `count` operands from `first`, whose element types it may widen.
 * Gives a result of `shape` for each. */
mf_status mf_hlo_give_combined(mf_inference *in, const mf_block *body, int first, int count,
                               mf_dims shape);

/* Whether nothing in it but what its results are made of can matter. */
bool mf_hlo_is_pure(const mf_block *body);
/* The associative and commutative kernel that a column applies to its own arguments, or NULL. */
const mf_kernel *mf_hlo_column_kernel(const mf_block *body, int column);
/* Whether a column just returns its new scalar. */
bool mf_hlo_column_overwrites(const mf_block *body, int column);
/* Whether the body always returns one of its two tuples whole, by comparing them column by column,
 * as arg-min and arg-max do. */
mf_status mf_hlo_is_selection(mf_frame *frame, const mf_region *region, bool *selects);

/* Appends the `count` operands from `first`, converted to the body's types. */
mf_status mf_hlo_take_promoted(mf_frame *frame, const mf_op *op, const mf_block *body, int first,
                               int count, mf_tensors *values);
/* Runs the body. Its results replace the contents of `out`, which may be `left`. */
mf_status mf_hlo_combine_scalars(mf_frame *frame, const mf_region *body, const mf_tensors *left,
                                 const mf_tensors *right, mf_tensors *out);
/* Replaces the contents of `scalars` by one element of each tensor. */
void mf_hlo_elements_at(const mf_tensors *tensors, int64_t index, mf_tensors *scalars);

/* An element type for a second column. */
mf_element mf_hlo_companion_element(mf_gen *gen, mf_element first);
/* A row that makes a lawful body for the type, and an init value that suits it. */
const mf_op_kind *mf_hlo_choose_combiner(mf_gen *gen, mf_element element);
mf_value *mf_hlo_choose_init(mf_gen *gen, const mf_op_kind *combiner, mf_element element);
/* Adds a body that applies combiners[i] to column i, or overwrites where that is NULL. */
void mf_hlo_add_combiner(mf_op *op, const mf_op_kind *const *combiners, const mf_element *elements,
                         int count);

#endif
