/* What a StridedSlice takes from each dimension of its operand, for its lowering to share. */
#ifndef MF_DIALECT_TF_ARRAY_SLICE_H
#define MF_DIALECT_TF_ARRAY_SLICE_H

#include "dialect/tf/tf.h"

typedef struct {
    mf_dims starts, steps, counts; /* a step may be negative */
    mf_dims shape; /* with new axes, and without those that shrink; or a count of -1 */
} mf_tf_slice;

/* The op's operands 1 to 3 are the begins, the ends and the strides. */
mf_status mf_tf_plan_slice(mf_inference *in, mf_dims whole, mf_tf_slice *slice);

#endif
