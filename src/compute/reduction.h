/* Reductions by an associative and commutative kernel, which a compiler may run in any order. The
 * nominal value is that of the order given. */
#ifndef MF_COMPUTE_REDUCTION_H
#define MF_COMPUTE_REDUCTION_H

#include "compute/elementwise.h"

/* The elements of a tensor that go into one result: `base` plus each offset. An offset of
 * MF_PADDING stands for an element that is not there. */
typedef struct {
    int64_t base;
    const int64_t *offsets;
    int64_t count;
} mf_group;

#define MF_PADDING INT64_MIN

/* For use with mf_apply, or below. */
mf_site mf_any_order_site(const mf_numerics *numerics, const mf_kernel *kernel, mf_element element);

/* Combines each element of the group with `total`, once. Padding is skipped. */
void mf_accumulate(const mf_site *site, const mf_tensor *input, mf_group group, mf_cell *total);

/* The same, but `init` is the padding and may also be applied any number of times, even none. */
mf_cell mf_reduce_group(const mf_site *site, const mf_tensor *input, mf_group group,
                        const mf_cell *init);

/* Gives the group of one result. Its offsets need last only until the next call. */
typedef mf_group mf_locator(void *plan, int64_t result);

/* mf_reduce_group for each element of `result`, which is new. */
void mf_reduce_groups(const mf_site *site, const mf_tensor *input, mf_locator *locate, void *plan,
                      const mf_cell *init, mf_tensor *result);

#endif
