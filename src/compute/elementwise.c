#include "compute/elementwise.h"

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
    mf_scalar values[MF_BLOCK];
    mf_bound bounds[MF_BLOCK];
} block;

/* An operand that is a single element repeats itself. */
static void load_block(const mf_tensor *operand, int64_t first, int count, bool with_bounds,
                       block *out) {
    int distinct = operand->count == 1 ? 1 : count;
    first = operand->count == 1 ? 0 : first;
    mf_load(operand, first, distinct, out->values);
    if (with_bounds)
        mf_load_bounds(operand, first, distinct, out->values, out->bounds);
    for (int i = distinct; i < count; i++)
        out->values[i] = out->values[0];
}

static void map_blocks(const mf_site *site, const mf_tensor *a, const mf_tensor *b,
                       mf_tensor *result) {
    bool with_bounds = mf_has_bounds(a) || mf_has_bounds(b) || !mf_keeps_given(site);
    block x, other, *y = b == a ? &x : &other;
    for (int64_t first = 0; first < result->count; first += MF_BLOCK) {
        int count = (int)MF_MIN(MF_BLOCK, result->count - first);
        mf_scalar out[MF_BLOCK];
        load_block(a, first, count, with_bounds, &x);
        if (b != a)
            load_block(b, first, count, with_bounds, y);
        mf_loop_of(site)(site, count, x.values, y->values, out);
        mf_store(result, first, count, out);
        if (!with_bounds)
            continue;
        mf_load(result, first, count, out);
        for (int i = 0; i < count; i++) {
            mf_bound bound = mf_lane_bound(site, &x.bounds[a->count == 1 ? 0 : i],
                                           &y->bounds[b->count == 1 ? 0 : i], out[i]);
            mf_set_bound(result, first + i, &bound);
        }
    }
}

mf_tensor *mf_elementwise(const mf_numerics *numerics, const mf_kernel *kernel, const mf_tensor *a,
                          const mf_tensor *b) {
    b = b ? b : a;
    assert(a->count == b->count || a->count == 1 || b->count == 1);
    mf_site site = mf_site_of(numerics, kernel, a->element);
    mf_tensor *result = mf_tensor_new(mf_kernel_result(kernel, a->element),
                                      a->shape.count >= b->shape.count ? a->shape : b->shape);
    if (mf_is_complex(a->element))
        map_cells(&site, a, b, result);
    else
        map_blocks(&site, a, b, result);
    return result;
}
