/* How a frame keeps its memory; only allocation.c and access.c look here. An allocation is what it
 * held at first, overlaid by the pages that have been written, so one that is huge costs little. */
#ifndef MF_EVAL_ALLOCATION_H
#define MF_EVAL_ALLOCATION_H

#include "eval/memref.h"

enum { MF_PAGE = 1024 }; /* elements */

typedef enum { MF_READ, MF_WRITE, MF_UPDATE, MF_TOUCH_COUNT } mf_touch;

/* When a scalar was touched in each way, by the clock of parallel iterations. */
typedef struct {
    int64_t at[MF_TOUCH_COUNT];
    int kind; /* of the last atomic update */
} mf_stamps;

typedef struct {
    mf_tensor *cells;  /* or NULL */
    mf_stamps *stamps; /* NULL until a parallel loop touches it */
} mf_page;

typedef struct {
    mf_storage storage;
    bool freed;
    const mf_op *sharer; /* see mf_may_share; or NULL */
    int64_t count, bytes, touched;
    mf_tensor *initial; /* with `count` elements, or one for all */
    mf_page *pages;     /* NULL until one is needed */
} mf_allocation;

/* What happened from `start` to before `iteration` is unordered with the present. */
typedef struct {
    int64_t start, iteration;
} mf_parallel_loop;

typedef struct mf_memory {
    MF_ARRAY(mf_allocation) allocations;
    MF_ARRAY(int) stack;
    MF_ARRAY(mf_parallel_loop) loops;
    int64_t clock;
    bool atomic;
} mf_memory;

static inline int64_t mf_count_pages(const mf_allocation *allocation) {
    return (allocation->count + MF_PAGE - 1) / MF_PAGE;
}

static inline bool mf_is_concurrent(const mf_memory *memory, int64_t time) {
    MF_EACH (i, memory->loops)
        if (time >= memory->loops.items[i].start && time < memory->loops.items[i].iteration)
            return true;
    return false;
}

/* The offsets of the first and the last scalar of a view that has any. */
void mf_view_extent(const mf_view *view, const mf_dims *shape, int64_t *low, int64_t *high);
/* Of poison, for every element of a buffer. */
mf_tensor *mf_poison_scalar(mf_frame *frame, const mf_op *op, mf_element element, const char *why);

#endif
