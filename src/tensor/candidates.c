#include "tensor/candidates.h"

#include "tensor/planes.h"

enum { MOST_LISTED = 8 };

static void add(mf_tensor *tensor, int64_t lane, const mf_bound *bound) {
    if (!tensor->candidates)
        tensor->candidates = mf_alloc(1, sizeof *tensor->candidates);
    mf_push(&tensor->candidates->list, (mf_candidate){lane, *bound});
}

void mf_write_candidate(const mf_numerics *numerics, mf_tensor *tensor, int64_t index,
                        const mf_cell *cell, bool first) {
    mf_cell hull = *cell;
    int parts = mf_parts(tensor->element);
    if (!first) {
        mf_cell old;
        mf_read_cell(tensor, index, &old);
        mf_widen_cell(numerics, tensor->element, &hull, &old);
    }
    mf_write_cell(tensor, index, &hull);
    for (int part = 0; part < parts && numerics->latitude != MF_NOMINAL; part++)
        add(tensor, index * parts + part, &cell->bound[part]);
}

static int compare_candidates(const void *left, const void *right) {
    const mf_candidate *a = left, *b = right;
    if (a->lane != b->lane)
        return a->lane < b->lane ? -1 : 1;
    if (mf_is_open(&a->bound) || mf_is_open(&b->bound))
        return b->bound.state - a->bound.state;
    return a->bound.low.i != b->bound.low.i     ? (a->bound.low.i < b->bound.low.i ? -1 : 1)
           : a->bound.high.i != b->bound.high.i ? (a->bound.high.i < b->bound.high.i ? -1 : 1)
                                                : a->bound.state - b->bound.state;
}

/* Sorts the list, and drops repeats and the lanes of which it says no more than their hulls. */
void mf_settle_candidates(mf_tensor *tensor) {
    if (!tensor->candidates)
        return;
    mf_candidate *items = tensor->candidates->list.items;
    int count = tensor->candidates->list.count, kept = 0;
    qsort(items, (size_t)count, sizeof *items, compare_candidates);
    for (int i = 0; i < count;) {
        int start = kept;
        for (items[kept++] = items[i++]; i < count && items[i].lane == items[start].lane; i++)
            if (compare_candidates(&items[i], &items[kept - 1]) != 0)
                items[kept++] = items[i];
        if (kept - start == 1 || mf_is_open(&items[start].bound))
            kept = start;
    }
    tensor->candidates->list.count = kept;
}

void mf_forget_candidates(mf_tensor *tensor) {
    if (tensor->candidates)
        free(tensor->candidates->list.items);
    free(tensor->candidates);
    tensor->candidates = NULL;
}

int mf_candidates_at(const mf_tensor *tensor, int64_t lane, const mf_candidate **first) {
    const mf_candidates *all = (tensor->base ? tensor->base : tensor)->candidates;
    if (!all)
        return 0;
    int low = 0, end;
    for (int high = all->list.count; low < high;) {
        int middle = low + (high - low) / 2;
        if (all->list.items[middle].lane < lane)
            low = middle + 1;
        else
            high = middle;
    }
    for (end = low; end < all->list.count && all->list.items[end].lane == lane;)
        end++;
    *first = all->list.items + low;
    return end - low;
}

bool mf_lane_permits(mf_latitude latitude, const mf_tensor *tensor, int64_t lane,
                     mf_scalar observed) {
    const mf_candidate *candidates;
    int count = mf_candidates_at(tensor, lane, &candidates);
    for (int i = 0; i < count; i++)
        if (mf_permits(latitude, tensor->element, &candidates[i].bound, observed))
            return true;
    mf_bound bound = mf_bound_at(tensor, lane);
    return !count && mf_permits(latitude, tensor->element, &bound, observed);
}

MF_VECTORISED static bool permits_block(const mf_planes *planes, int64_t first,
                                        const mf_scalar *values) {
    const uint8_t *tags = planes->tags + first;
    const double *ends = (const double *)planes->of[MF_PLANE_ENDS] + 2 * first;
    int permitted = 0;
    for (int64_t i = 0; i < MF_BLOCK; i++) {
        int state = tags[i] >> MF_STATE_SHIFT;
        permitted += (state >= MF_OPEN) | ((state == MF_BOUNDED) & (ends[2 * i] <= values[i].f) &
                                           (values[i].f <= ends[2 * i + 1]));
    }
    return permitted == MF_BLOCK;
}

int64_t mf_next_doubtful_lane(const mf_tensor *tensor, const mf_tensor *observed, int64_t lane) {
    if (mf_is_open_as_one(tensor))
        return mf_lanes(tensor);
    if (lane % MF_BLOCK || !mf_is_inexact(tensor->element) || !tensor->planes ||
        !tensor->planes->of[MF_PLANE_ENDS] || observed->planes ||
        (tensor->base ? tensor->base : tensor)->candidates)
        return lane;
    for (mf_scalar values[MF_BLOCK]; lane + MF_BLOCK <= mf_lanes(tensor); lane += MF_BLOCK) {
        mf_load(observed, lane, MF_BLOCK, values);
        if (!permits_block(tensor->planes, lane, values))
            break;
    }
    return lane;
}

void mf_append_permitted(mf_buffer *out, const mf_tensor *tensor, int64_t lane) {
    const mf_candidate *candidates;
    int count = mf_candidates_at(tensor, lane, &candidates);
    if (!count) {
        mf_bound bound = mf_bound_at(tensor, lane);
        mf_append_bound(out, tensor->element, &bound);
        return;
    }
    for (int i = 0; i < MF_MIN(count, MOST_LISTED); i++) {
        mf_append(out, i ? ", " : "{");
        mf_append_bound(out, tensor->element, &candidates[i].bound);
    }
    mf_append(out, count > MOST_LISTED ? ", ...}" : "}");
}
