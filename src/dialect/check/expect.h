/* The assertions with which a StableHLO program checks its own results. They look at nominal values
 * only. The check dialect spells them as ops, and custom_call as targets. */
#ifndef MF_DIALECT_CHECK_EXPECT_H
#define MF_DIALECT_CHECK_EXPECT_H

#include "eval/interpreter.h"

typedef struct {
    enum {
        MF_EXPECT_EQUAL,  /* as numbers: zeros are equal, and a NaN equals nothing */
        MF_EXPECT_ALMOST, /* within `tolerance`, or both NaN */
        MF_EXPECT_CLOSE,  /* from `least_ulps` to `most_ulps` apart; two NaNs are 0 apart */
    } kind;
    double tolerance;
    uint64_t least_ulps, most_ulps;
} mf_closeness;

/* Fails with MF_CHECK_FAILED at the first element that is not as expected. Integers must always be
 * equal. */
mf_status mf_expect_values(mf_frame *frame, const mf_op *op, mf_closeness closeness,
                           const mf_tensor *actual, const mf_tensor *expected);

#endif
