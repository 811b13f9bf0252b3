/* What misfold will take on. Each limit has a name, which refusals quote and `--limit` sets. */
#ifndef MF_BASE_LIMIT_H
#define MF_BASE_LIMIT_H

#include "base/error.h"

#include <stdint.h>

typedef enum {
    MF_LIMIT_FILE_SIZE, /* bytes of one file, with its aliases expanded */
    MF_LIMIT_NESTING,   /* regions, types and attributes inside each other, and calls */
    MF_LIMIT_ELEMENTS,  /* of one tensor */
    MF_LIMIT_MEMORY,    /* bytes of the tensors alive at once */
    MF_LIMIT_STEPS,     /* ops executed in one run */
    MF_LIMIT_WORK,      /* element operations in one run */
    MF_LIMIT_COUNT
} mf_limit;

typedef struct {
    int64_t of[MF_LIMIT_COUNT];
} mf_limits;

/* For users' modules: well above real models. */
mf_limits mf_default_limits(void);
/* For generated modules and mutants, where a long run is a waste. */
mf_limits mf_fuzzing_limits(void);

/* Applies "NAME=COUNT", where the count may end in K, M, G or T (powers of 1024). */
mf_status mf_set_limit(mf_limits *limits, const char *setting, mf_error *error);

/* Fails, saying that `subject` passes the limit and how to raise it. Steps and work give
 * MF_OUT_OF_FUEL and the others MF_LIMIT. */
mf_status mf_exceeded(const mf_limits *limits, mf_limit limit, const char *subject,
                      mf_location location, mf_error *error);

/* Size arithmetic on input. Results stick at MF_HUGE, which no limit admits, in place of
 * overflowing. */
#define MF_HUGE (INT64_C(1) << 61)

static inline int64_t mf_saturate(int64_t value) {
    return value > MF_HUGE ? MF_HUGE : value < -MF_HUGE ? -MF_HUGE : value;
}

static inline int64_t mf_size_add(int64_t a, int64_t b) {
    return mf_saturate(mf_saturate(a) + mf_saturate(b));
}

static inline int64_t mf_size_multiply(int64_t a, int64_t b) {
    int64_t product;
    if (__builtin_mul_overflow(a, b, &product))
        return (a < 0) == (b < 0) ? MF_HUGE : -MF_HUGE;
    return mf_saturate(product);
}

#endif
