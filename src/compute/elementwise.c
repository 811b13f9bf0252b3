#include "compute/elementwise.h"

#include "compute/shake.h"

static void map_cells(const mf_site *site, const mf_tensor *a, const mf_tensor *b,
                      mf_tensor *result) {
    for (int64_t i = 0; i < result->count; i++) {
        mf_cell x, y;
        mf_read_cell(a, a->count == 1 ? 0 : i, &x);
        mf_read_cell(b, b->count == 1 ? 0 : i, &y);
        mf_apply(site, &x, &y, &x);
        mf_write_cell(result, i, &x);
    }
}

typedef struct {
    mf_site site;
    const mf_tensor *a, *b;
    mf_tensor *result;
    bool with_bounds, in_vectors;
} mapping;

/* An operand that is a single element repeats itself. */
static const mf_scalar *values_of(const mf_tensor *operand, int64_t first, int count,
                                  mf_scalar *room) {
    if (operand->count > 1 && operand->element.bits == 64)
        return (const mf_scalar *)operand->data + first;
    int distinct = operand->count == 1 ? 1 : count;
    mf_load(operand, operand->count == 1 ? 0 : first, distinct, room);
    for (int i = distinct; i < count; i++)
        room[i] = room[0];
    return room;
}

static void bound_lanes(const mapping *work, int64_t first, int count, const mf_scalar *x,
                        const mf_scalar *y) {
    const mf_tensor *a = work->a, *b = work->b;
    mf_bound left[MF_BLOCK], room[MF_BLOCK], *right = b == a ? left : room;
    mf_scalar out[MF_BLOCK];
    mf_load_bounds(a, a->count == 1 ? 0 : first, a->count == 1 ? 1 : count, x, left);
    if (b != a)
        mf_load_bounds(b, b->count == 1 ? 0 : first, b->count == 1 ? 1 : count, y, right);
    mf_load(work->result, first, count, out);
    for (int i = 0; i < count; i++) {
        mf_bound bound = mf_lane_bound(&work->site, &left[a->count == 1 ? 0 : i],
                                       &right[b->count == 1 ? 0 : i], out[i]);
        mf_set_bound(work->result, first + i, &bound);
    }
}

static mf_lane_run run_of(const mf_tensor *operand, int64_t first, int count) {
    static const int64_t same[MF_BLOCK];
    return operand->count == 1 ? (mf_lane_run){0, same, count} : (mf_lane_run){first, NULL, count};
}

static void bound_vectors(const mapping *work, int64_t first, int count, const mf_scalar *x,
                          const mf_scalar *y) {
    mf_bound_block left, right, out;
    mf_load_bound_block(work->a, run_of(work->a, first, count), x, &left);
    mf_load_bound_block(work->b, run_of(work->b, first, count), y, &right);
    mf_apply_to_blocks(&work->site, count, &left, &right, &out);
    if (mf_store_bound_block(work->result, first, count, &out))
        return;
    for (int start = 0, end; start < count; start = end + 1) {
        for (end = start; end < count && out.hard[end];)
            end++;
        if (end > start)
            bound_lanes(work, first + start, end - start, x + start, y + start);
    }
}

static void map_blocks(void *opaque, int64_t first, int64_t end) {
    const mapping *work = opaque;
    mf_tensor *result = work->result;
    bool in_place = mf_same_element(result->element, MF_F64);
    for (; first < end; first += MF_BLOCK) {
        int count = (int)MF_MIN(MF_BLOCK, end - first);
        mf_scalar left[MF_BLOCK], right[MF_BLOCK], out[MF_BLOCK];
        const mf_scalar *x = values_of(work->a, first, count, left),
                        *y = work->b == work->a ? x : values_of(work->b, first, count, right);
        mf_loop_of (&work->site)(&work->site, count, x, y,
                                 in_place ? (mf_scalar *)result->data + first : out);
        if (!in_place)
            mf_store(result, first, count, out);
        if (work->with_bounds)
            (work->in_vectors ? bound_vectors : bound_lanes)(work, first, count, x, y);
    }
}

mf_tensor *mf_elementwise(const mf_numerics *numerics, const mf_kernel *kernel, const mf_tensor *a,
                          const mf_tensor *b) {
    b = b ? b : a;
    assert(a->count == b->count || a->count == 1 || b->count == 1);
    mf_tensor *shaken =
        mf_is_shaken(numerics->latitude) ? mf_shaken_elementwise(numerics, kernel, a, b) : NULL;
    if (shaken)
        return shaken;
    mapping work = {mf_site_of(numerics, kernel, a->element), a, b,
                    mf_tensor_unset(mf_kernel_result(kernel, a->element),
                                    a->shape.count >= b->shape.count ? a->shape : b->shape)};
    if (mf_is_complex(a->element)) {
        map_cells(&work.site, a, b, work.result);
        return work.result;
    }
    mf_bound open;
    bool opens = mf_is_inexact(a->element) && mf_either_is_open_as_one(a, b, &open);
    work.with_bounds =
        !opens && (mf_has_bounds(a) || mf_has_bounds(b) || !mf_keeps_given(&work.site));
    bool shared = work.with_bounds && work.result->count > MF_PIECE;
    work.in_vectors = shared && mf_has_block_rule(&work.site);
    if (shared)
        mf_begin_bounds(work.result);
    mf_parallel_for(work.result->count, MF_PIECE, map_blocks, &work);
    if (shared)
        mf_settle_bounds(work.result);
    if (opens)
        mf_open_as_one(work.result, &open);
    return work.result;
}
