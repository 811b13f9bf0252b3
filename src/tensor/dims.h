/* Shapes, indices and lists of dimension numbers, passed by value; and the one index iterator. */
#ifndef MF_TENSOR_DIMS_H
#define MF_TENSOR_DIMS_H

#include "base/limit.h"
#include "base/text.h"

enum { MF_MAX_RANK = 16 };

/* A dimension whose size only the run knows. It occurs in types, never in a tensor. */
#define MF_DYNAMIC INT64_MIN

typedef struct {
    int count;
    int64_t at[MF_MAX_RANK];
} mf_dims;

#define MF_DIMS(...)                                                                               \
    ((mf_dims){(int)(sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t)), {__VA_ARGS__}})
#define MF_SCALAR_SHAPE ((mf_dims){0})

/* Does nothing to a full list. Code that builds a shape from input checks its rank first. */
static inline void mf_dims_push(mf_dims *dims, int64_t value) {
    if (dims->count < MF_MAX_RANK)
        dims->at[dims->count++] = value;
}

mf_dims mf_dims_filled(int count, int64_t value);
/* 0, 1, ..., count - 1. */
mf_dims mf_dims_range(int count);
mf_dims mf_dims_join(mf_dims a, mf_dims b);
/* values[which[0]], values[which[1]], ... */
mf_dims mf_dims_select(mf_dims values, mf_dims which);
/* The numbers below `rank` that are not in `taken`, in order. */
mf_dims mf_dims_others(int rank, mf_dims taken);
/* dims[first], ..., dims[end - 1]. */
mf_dims mf_dims_part(mf_dims dims, int first, int end);
/* With `removed` entries from `at` replaced by `inserted`. */
mf_dims mf_dims_splice(mf_dims dims, int at, int removed, mf_dims inserted);
mf_dims mf_dims_inverse(mf_dims permutation);
/* The position of `value`, or -1. */
int mf_dims_find(mf_dims dims, int64_t value);
bool mf_dims_equal(mf_dims a, mf_dims b);
/* Whether each is below `rank` and none is negative or repeated. */
bool mf_are_axes(mf_dims dims, int rank);
bool mf_dims_sorted(mf_dims dims);
/* Sorts distinct dimension numbers. */
mf_dims mf_dims_sort(mf_dims axes);
/* For an axis that may count from the end. */
static inline int mf_wrap_axis(int64_t axis, int rank) {
    return (int)(axis < 0 ? axis + rank : axis);
}

/* The number of elements in a static shape, saturating at MF_HUGE. */
int64_t mf_dims_product(mf_dims shape);
/* "[1, 2, 3]", with "?" for a dynamic size. */
void mf_append_dims(mf_buffer *out, mf_dims dims);

/* Row-major strides, in elements. */
mf_dims mf_strides(mf_dims shape);
int64_t mf_offset(const mf_dims *index, const mf_dims *strides);
mf_dims mf_index_at(mf_dims shape, int64_t offset);

/* Steps to the next index in row-major order; false after the last. */
static inline bool mf_next_index(mf_dims *index, const mf_dims *shape) {
    for (int d = shape->count - 1; d >= 0; d--) {
        if (++index->at[d] < shape->at[d])
            return true;
        index->at[d] = 0;
    }
    return false;
}

/* Declares `index` and runs the body for each index of `shape`, an lvalue. A count of -1 marks the
 * end. */
#define MF_EACH_INDEX(index, shape)                                                                \
    for (mf_dims index = {.count = mf_dims_product(shape) ? (shape).count : -1};                   \
         (index).count >= 0;                                                                       \
         (index).count = mf_next_index(&(index), &(shape)) ? (index).count : -1)

/* The offset under `strides` of each index of `shape`, in order. The caller frees it. */
int64_t *mf_offsets(mf_dims shape, mf_dims strides);

#endif
