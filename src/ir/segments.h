/* The sizes of an op's groups of operands, which an array of i32 lists. */
#ifndef MF_IR_SEGMENTS_H
#define MF_IR_SEGMENTS_H

#include "ir/infer.h"

/* The usual name of the attribute. */
#define MF_SEGMENTS "operandSegmentSizes"
#define MF_RESULT_SEGMENTS "resultSegmentSizes"

void mf_set_segment_sizes(mf_op *op, const char *name, const int *sizes, int count);
/* There are `count` sizes, and they add up to `total`. */
mf_status mf_require_segments(mf_inference *in, const char *name, int count, int total);

/* A mixed list is an attribute of sizes, in which each MF_DYNAMIC stands for the next operand. */
mf_dims mf_mixed_list(const mf_op *op, const char *name);
int mf_count_dynamic(mf_dims list);

/* For an op that has passed mf_require_segments. */
static inline int mf_segment_size(const mf_op *op, const char *name, int segment) {
    return (int)mf_attr_of(op, name)->entries[segment];
}

#endif
