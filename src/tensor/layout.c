#include "tensor/layout.h"

mf_view mf_window(mf_dims shape, mf_dims starts) {
    mf_dims strides = mf_strides(shape);
    return (mf_view){mf_offset(&starts, &strides), strides};
}

/* Where the elements of one innermost row lie. */
typedef struct {
    int64_t first, step;
} run;

static inline void copy_items(void *target, run to, const void *source, run from, int64_t count,
                              size_t size) {
    for (int64_t i = 0; i < count; i++)
        memcpy((char *)target + (size_t)(to.first + i * to.step) * size,
               (const char *)source + (size_t)(from.first + i * from.step) * size, size);
}

static void copy_run(mf_tensor *target, run to, const mf_tensor *source, run from, int64_t count) {
    if (source->bounds)
        mf_add_bounds(target);
    /* With the size a constant, each copy is one move. */
    switch (mf_element_size(source->element)) {
    case 1: copy_items(target->data, to, source->data, from, count, 1); break;
    case 2: copy_items(target->data, to, source->data, from, count, 2); break;
    case 4: copy_items(target->data, to, source->data, from, count, 4); break;
    case 8: copy_items(target->data, to, source->data, from, count, 8); break;
    default: copy_items(target->data, to, source->data, from, count, 16);
    }
    int parts = mf_parts(source->element);
    for (int64_t i = 0; target->bounds && i < count; i++)
        for (int part = 0; part < parts; part++)
            target->bounds[(to.first + i * to.step) * parts + part] =
                mf_bound_at(source, (from.first + i * from.step) * parts + part);
}

void mf_copy_element(mf_tensor *target, int64_t to, const mf_tensor *source, int64_t from) {
    copy_run(target, (run){to, 0}, source, (run){from, 0}, 1);
}

void mf_copy(mf_tensor *target, mf_view to, const mf_tensor *source, mf_view from, mf_dims shape) {
    if (shape.count == 0) {
        mf_copy_element(target, to.offset, source, from.offset);
        return;
    }
    int last = --shape.count;
    if (shape.at[last] == 0)
        return;
    MF_EACH_INDEX (row, shape)
        copy_run(target, (run){to.offset + mf_offset(&row, &to.strides), to.strides.at[last]},
                 source, (run){from.offset + mf_offset(&row, &from.strides), from.strides.at[last]},
                 shape.at[last]);
}

mf_tensor *mf_read_view(const mf_tensor *source, mf_view view, mf_dims shape) {
    mf_tensor *result = mf_tensor_new(source->element, shape);
    if (source->bounds) /* about to be overwritten, so there is no need to describe the zeros */
        result->bounds = mf_resize(NULL, (size_t)mf_lanes(result) * sizeof(mf_bound));
    mf_copy(result, (mf_view){0, mf_strides(shape)}, source, view, shape);
    return result;
}

mf_tensor *mf_element_at(const mf_tensor *source, int64_t index) {
    mf_tensor *result = mf_tensor_new(source->element, MF_SCALAR_SHAPE);
    mf_copy_element(result, 0, source, index);
    return result;
}

mf_tensor *mf_transpose(const mf_tensor *source, mf_dims permutation) {
    if (mf_dims_sorted(permutation))
        return mf_retain(source);
    mf_view view = {0, mf_dims_select(mf_strides(source->shape), permutation)};
    return mf_read_view(source, view, mf_dims_select(source->shape, permutation));
}

mf_tensor *mf_broadcast(const mf_tensor *source, mf_dims dimensions, mf_dims shape) {
    mf_dims strides = mf_strides(source->shape);
    mf_view view = {0, mf_dims_filled(shape.count, 0)};
    MF_EACH (d, dimensions)
        if (source->shape.at[d] != 1)
            view.strides.at[dimensions.at[d]] = strides.at[d];
    return mf_read_view(source, view, shape);
}

mf_tensor *mf_broadcast_trailing(const mf_tensor *source, mf_dims shape) {
    if (mf_dims_equal(source->shape, shape))
        return mf_retain(source);
    return mf_broadcast(
        source, mf_dims_others(shape.count, mf_dims_range(shape.count - source->shape.count)),
        shape);
}

mf_tensor *mf_slice(const mf_tensor *source, mf_dims starts, mf_dims steps, mf_dims shape) {
    mf_view view = mf_window(source->shape, starts);
    MF_EACH (d, shape)
        view.strides.at[d] *= shape.at[d] > 1 ? steps.at[d] : 0;
    return mf_read_view(source, view, shape);
}

mf_tensor *mf_reverse(const mf_tensor *source, mf_dims dimensions) {
    mf_view view = {0, mf_strides(source->shape)};
    MF_EACH (i, dimensions) {
        int64_t d = dimensions.at[i];
        view.offset += (source->shape.at[d] - 1) * view.strides.at[d];
        view.strides.at[d] = -view.strides.at[d];
    }
    return mf_read_view(source, view, source->shape);
}

mf_tensor *mf_pad(const mf_tensor *source, const mf_tensor *filler, mf_dims low, mf_dims interior,
                  mf_dims shape) {
    mf_tensor *result = mf_read_view(filler, (mf_view){0, mf_dims_filled(shape.count, 0)}, shape);
    mf_dims skipped = shape, starts = shape, kept = shape;
    MF_EACH (d, shape) {
        int64_t step = mf_size_add(interior.at[d], 1), edge = mf_saturate(low.at[d]);
        skipped.at[d] = edge < 0 ? (step - 1 - edge) / step : 0;
        starts.at[d] = edge + skipped.at[d] * step;
        int64_t room = (shape.at[d] - starts.at[d] + step - 1) / step;
        kept.at[d] = MF_MIN(source->shape.at[d] - skipped.at[d], room);
        if (kept.at[d] <= 0)
            return result;
    }
    mf_view to = mf_window(shape, starts);
    MF_EACH (d, shape)
        to.strides.at[d] *= kept.at[d] > 1 ? interior.at[d] + 1 : 0;
    mf_copy(result, to, source, mf_window(source->shape, skipped), kept);
    return result;
}

void mf_update_slice(mf_tensor *target, const mf_tensor *update, mf_dims starts) {
    mf_copy(target, mf_window(target->shape, starts), update,
            (mf_view){0, mf_strides(update->shape)}, update->shape);
}

mf_tensor *mf_concatenate(const mf_tensors *sources, int dimension) {
    mf_dims shape = sources->items[0]->shape, starts = mf_dims_filled(shape.count, 0);
    for (int i = 1; i < sources->count; i++)
        shape.at[dimension] += sources->items[i]->shape.at[dimension];
    mf_tensor *result = mf_tensor_new(sources->items[0]->element, shape);
    MF_EACH (i, *sources) {
        mf_update_slice(result, sources->items[i], starts);
        starts.at[dimension] += sources->items[i]->shape.at[dimension];
    }
    return result;
}

/* A complex tensor seen as twice as many floats. It borrows the tensor's storage. */
static mf_tensor as_lanes(const mf_tensor *tensor) {
    mf_tensor lanes = *tensor;
    lanes.element = mf_part_element(tensor->element);
    lanes.count = mf_lanes(tensor);
    return lanes;
}

mf_tensor *mf_complex_part(const mf_tensor *source, int part) {
    if (!mf_is_complex(source->element))
        return part ? mf_tensor_new(source->element, source->shape) : mf_retain(source);
    mf_tensor lanes = as_lanes(source), *result = mf_tensor_new(lanes.element, source->shape);
    copy_run(result, (run){0, 1}, &lanes, (run){part, 2}, source->count);
    return result;
}

mf_tensor *mf_join_parts(const mf_tensor *real, const mf_tensor *imaginary) {
    mf_tensor *result = mf_tensor_new(mf_as_kind(real->element, MF_KIND_COMPLEX), real->shape);
    if (real->bounds || imaginary->bounds)
        mf_add_bounds(result);
    mf_tensor lanes = as_lanes(result);
    copy_run(&lanes, (run){0, 2}, real, (run){0, 1}, real->count);
    copy_run(&lanes, (run){1, 2}, imaginary, (run){0, 1}, real->count);
    return result;
}
