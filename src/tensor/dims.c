#include "tensor/dims.h"

#include "base/memory.h"

mf_dims mf_dims_filled(int count, int64_t value) {
    mf_dims dims = {0};
    for (int i = 0; i < count; i++)
        mf_dims_push(&dims, value);
    return dims;
}

mf_dims mf_dims_range(int count) {
    return mf_dims_others(count, (mf_dims){0});
}

mf_dims mf_dims_join(mf_dims a, mf_dims b) {
    MF_EACH (i, b)
        mf_dims_push(&a, b.at[i]);
    return a;
}

mf_dims mf_dims_select(mf_dims values, mf_dims which) {
    MF_EACH (i, which)
        which.at[i] = values.at[which.at[i]];
    return which;
}

static int find(const mf_dims *dims, int64_t value) {
    MF_EACH (i, *dims)
        if (dims->at[i] == value)
            return i;
    return -1;
}

mf_dims mf_dims_others(int rank, mf_dims taken) {
    mf_dims others = {0};
    for (int d = 0; d < rank; d++)
        if (find(&taken, d) < 0)
            mf_dims_push(&others, d);
    return others;
}

int mf_dims_find(mf_dims dims, int64_t value) {
    return find(&dims, value);
}

bool mf_dims_equal(mf_dims a, mf_dims b) {
    return a.count == b.count && memcmp(a.at, b.at, (size_t)a.count * sizeof a.at[0]) == 0;
}

bool mf_are_axes(mf_dims dims, int rank) {
    MF_EACH (i, dims)
        if (dims.at[i] < 0 || dims.at[i] >= rank || find(&dims, dims.at[i]) != i)
            return false;
    return true;
}

bool mf_dims_sorted(mf_dims dims) {
    for (int i = 1; i < dims.count; i++)
        if (dims.at[i] < dims.at[i - 1])
            return false;
    return true;
}

mf_dims mf_dims_sort(mf_dims axes) {
    unsigned present = 0;
    MF_EACH (i, axes)
        present |= (uint64_t)axes.at[i] < MF_MAX_RANK ? 1U << axes.at[i] : 0;
    mf_dims sorted = {0};
    for (; present; present &= present - 1)
        mf_dims_push(&sorted, __builtin_ctz(present));
    return sorted;
}

int64_t mf_dims_product(mf_dims shape) {
    int64_t product = 1;
    MF_EACH (d, shape)
        product = mf_size_multiply(product, shape.at[d]);
    return product;
}

void mf_append_dims(mf_buffer *out, mf_dims dims) {
    mf_append(out, "[");
    MF_EACH (i, dims) {
        mf_append(out, i ? ", " : "");
        if (dims.at[i] == MF_DYNAMIC)
            mf_append(out, "?");
        else
            mf_append_int(out, dims.at[i]);
    }
    mf_append(out, "]");
}

/* An empty shape may have other sizes that are enormous. Its strides are all 0, so that no offset
 * made from them overflows. */
mf_dims mf_strides(mf_dims shape) {
    int64_t stride = find(&shape, 0) < 0;
    for (int d = shape.count - 1; d >= 0; d--) {
        int64_t size = shape.at[d];
        shape.at[d] = stride;
        stride = mf_size_multiply(stride, size);
    }
    return shape;
}

int64_t mf_offset(const mf_dims *index, const mf_dims *strides) {
    int64_t offset = 0;
    MF_EACH (d, *index)
        offset += index->at[d] * strides->at[d];
    return offset;
}

mf_dims mf_index_at(mf_dims shape, int64_t offset) {
    for (int d = shape.count - 1; d >= 0; d--) {
        int64_t size = shape.at[d];
        shape.at[d] = offset % size;
        offset /= size;
    }
    return shape;
}

int64_t *mf_offsets(mf_dims shape, mf_dims strides) {
    int64_t count = mf_dims_product(shape), filled = 1;
    int64_t *offsets = mf_alloc((size_t)count, sizeof *offsets);
    for (int d = shape.count - 1; d >= 0 && count; filled *= shape.at[d--])
        for (int64_t i = filled; i < filled * shape.at[d]; i++)
            offsets[i] = offsets[i - filled] + strides.at[d];
    return offsets;
}

mf_dims mf_dims_part(mf_dims dims, int first, int end) {
    mf_dims part = {0};
    for (int d = first; d < end; d++)
        mf_dims_push(&part, dims.at[d]);
    return part;
}

mf_dims mf_dims_splice(mf_dims dims, int at, int removed, mf_dims inserted) {
    return mf_dims_join(mf_dims_join(mf_dims_part(dims, 0, at), inserted),
                        mf_dims_part(dims, at + removed, dims.count));
}

mf_dims mf_dims_inverse(mf_dims permutation) {
    mf_dims inverse = permutation;
    MF_EACH (d, permutation)
        inverse.at[permutation.at[d]] = d;
    return inverse;
}
