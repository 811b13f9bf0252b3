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

/* A block of an operand, which repeats itself if it is a single element. */
static void load_block(const mf_tensor *operand, int64_t first, int count, mf_scalar *values) {
    if (operand->count != 1) {
        mf_load(operand, first, count, values);
        return;
    }
    values[0] = mf_get(operand, 0);
    for (int i = 1; i < count; i++)
        values[i] = values[0];
}

static const mf_bound *bound_of(const mf_tensor *operand, int64_t index, mf_scalar value,
                                mf_bound *storage) {
    if (operand->bounds)
        return &operand->bounds[operand->count == 1 ? 0 : index];
    *storage = mf_given(operand->element, value);
    return storage;
}

static void map_blocks(const mf_site *site, const mf_tensor *a, const mf_tensor *b,
                       mf_tensor *result) {
    bool with_bounds = a->bounds || b->bounds || !mf_keeps_given(site), all_given = true;
    mf_bound *bounds = with_bounds ? mf_resize(NULL, (size_t)result->count * sizeof *bounds) : NULL;
    for (int64_t first = 0; first < result->count; first += MF_BLOCK) {
        int count = (int)MF_MIN(MF_BLOCK, result->count - first);
        mf_scalar x[MF_BLOCK], y[MF_BLOCK], out[MF_BLOCK];
        load_block(a, first, count, x);
        if (b != a)
            load_block(b, first, count, y);
        mf_loop_of(site)(site, count, x, b == a ? x : y, out);
        mf_store(result, first, count, out);
        if (!with_bounds)
            continue;
        mf_load(result, first, count, out);
        for (int i = 0; i < count; i++) {
            mf_bound given[2];
            const mf_bound *left = bound_of(a, first + i, x[i], &given[0]);
            const mf_bound *right = b == a ? left : bound_of(b, first + i, y[i], &given[1]);
            bounds[first + i] = mf_lane_bound(site, left, right, out[i]);
            all_given &= bounds[first + i].given;
        }
    }
    if (all_given)
        free(bounds);
    else
        result->bounds = bounds;
}

mf_tensor *mf_elementwise(const mf_numerics *numerics, const mf_kernel *kernel, const mf_tensor *a,
                          const mf_tensor *b) {
    b = b ? b : a;
    mf_site site = mf_site_of(numerics, kernel, a->element);
    mf_tensor *result = mf_tensor_new(mf_kernel_result(kernel, a->element),
                                      a->shape.count >= b->shape.count ? a->shape : b->shape);
    if (mf_is_complex(a->element))
        map_cells(&site, a, b, result);
    else
        map_blocks(&site, a, b, result);
    return result;
}
