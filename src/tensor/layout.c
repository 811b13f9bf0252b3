#include "tensor/layout.h"

#include "tensor/planes.h"

mf_view mf_window(mf_dims shape, mf_dims starts) {
    mf_dims strides = mf_strides(shape);
    return (mf_view){mf_offset(&starts, &strides), strides};
}

MF_INLINE void copy_sized(char *restrict target, mf_row to, const char *restrict source,
                          mf_row from, int64_t count, size_t size) {
    if (to.step == 1 && from.step == 0) {
        for (int64_t i = 0; i < count; i++)
            memcpy(target + (size_t)(to.first + i) * size, source + (size_t)from.first * size,
                   size);
        return;
    }
    for (int64_t i = 0; i < count; i++)
        memcpy(target + (size_t)(to.first + i * to.step) * size,
               source + (size_t)(from.first + i * from.step) * size, size);
}

/* The one copy loop, for values, tags and planes. With the size a constant, each copy is one move.
 */
MF_VECTORISED static void copy_items(void *target, mf_row to, const void *source, mf_row from,
                                     int64_t count, size_t size) {
    switch (to.step == 1 && from.step == 1 ? 0 : size) {
    case 0:
        memcpy((char *)target + (size_t)to.first * size,
               (const char *)source + (size_t)from.first * size, (size_t)count * size);
        break;
    case 1: copy_sized(target, to, source, from, count, 1); break;
    case 2: copy_sized(target, to, source, from, count, 2); break;
    case 4: copy_sized(target, to, source, from, count, 4); break;
    case 8: copy_sized(target, to, source, from, count, 8); break;
    case 16: copy_sized(target, to, source, from, count, 16); break;
    default: copy_sized(target, to, source, from, count, size);
    }
}

void mf_copy_row(mf_tensor *target, mf_row to, const mf_tensor *source, mf_row from,
                 int64_t count) {
    static const uint8_t given[2];
    assert(mf_element_size(target->element) == mf_element_size(source->element));
    copy_items(target->data, to, source->data, from, count, mf_element_size(source->element));
    size_t parts = (size_t)mf_parts(source->element);
    const mf_planes *planes = source->planes;
    if (!planes) {
        if (!target->planes)
            return;
        mf_add_planes(target, 0);
        copy_items(target->planes->tags, to, given, (mf_row){0, 0}, count, parts);
        return;
    }
    from = planes->mask ? from : (mf_row){0, 0};
    mf_add_planes(target, planes->present);
    copy_items(target->planes->tags, to, planes->tags, from, count, parts);
    for (int plane = 0; plane < MF_PLANE_COUNT; plane++)
        if (planes->of[plane])
            copy_items(target->planes->of[plane], to, planes->of[plane], from, count,
                       parts * mf_plane_width(plane));
}

/* Unlike a row, it brings only the planes that it needs itself. */
void mf_copy_element(mf_tensor *target, int64_t to, const mf_tensor *source, int64_t from) {
    copy_items(target->data, (mf_row){to}, source->data, (mf_row){from}, 1,
               mf_element_size(source->element));
    int parts = mf_parts(source->element);
    for (int part = 0; part < parts && (source->planes || target->planes); part++) {
        mf_bound bound = mf_bound_at(source, from * parts + part);
        mf_set_bound(target, to * parts + part, &bound);
    }
}

typedef struct {
    mf_tensor *target;
    const mf_tensor *source;
    mf_view to, from;
    mf_dims shape;
} copying;

/* Makes rows as long as it can, by joining the dimensions that follow each other on both sides. */
static void join_dimensions(copying *work) {
    int64_t *sizes = work->shape.at, *to = work->to.strides.at, *from = work->from.strides.at;
    int last = 0;
    for (int d = 1; d < work->shape.count; d++) {
        if (sizes[d] == 1)
            continue;
        bool joins = sizes[last] == 1 || (to[last] == mf_size_multiply(to[d], sizes[d]) &&
                                          from[last] == mf_size_multiply(from[d], sizes[d]));
        int64_t size = joins ? sizes[last] * sizes[d] : sizes[d];
        last += !joins;
        sizes[last] = size;
        to[last] = to[d];
        from[last] = from[d];
    }
    work->shape.count = last + 1;
}

/* Copies a range of the first dimension. Rows whose elements lie far apart are taken in strips, so
 * that each finds in the cache what the one before it has brought there. */
static void copy_range(void *opaque, int64_t first, int64_t end) {
    enum { STRIP = 64, FAR = 16 };
    const copying *work = opaque;
    const mf_dims *to = &work->to.strides, *from = &work->from.strides;
    mf_dims rows = work->shape;
    rows.at[0] = end - first;
    int last = --rows.count;
    int64_t length = rows.at[last], strip = last && llabs(from->at[last]) >= FAR ? STRIP : length;
    for (int64_t done = 0; done < length; done += strip) {
        int64_t target = work->to.offset + first * to->at[0] + done * to->at[last],
                source = work->from.offset + first * from->at[0] + done * from->at[last];
        MF_EACH_INDEX (row, rows)
            mf_copy_row(work->target, (mf_row){target + mf_offset(&row, to), to->at[last]},
                        work->source, (mf_row){source + mf_offset(&row, from), from->at[last]},
                        MF_MIN(strip, length - done));
    }
}

void mf_copy(mf_tensor *target, mf_view to, const mf_tensor *source, mf_view from, mf_dims shape) {
    enum { GRAIN = 4 * MF_PIECE };
    if (shape.count == 0) {
        mf_copy_element(target, to.offset, source, from.offset);
        return;
    }
    int64_t count = mf_dims_product(shape);
    if (count == 0)
        return;
    copying work = {target, source, to, from, shape};
    join_dimensions(&work);
    int64_t outer = work.shape.at[0];
    if (count <= GRAIN || target->data == source->data) {
        copy_range(&work, 0, outer);
        return;
    }
    if (source->planes || target->planes)
        mf_add_planes(target, source->planes ? source->planes->present : 0);
    mf_parallel_for(outer, MF_MAX(GRAIN / (count / outer), 16), copy_range, &work);
}

mf_tensor *mf_read_view(const mf_tensor *source, mf_view view, mf_dims shape) {
    mf_tensor *result = mf_tensor_unset(source->element, shape);
    mf_view whole = {0, mf_strides(shape)};
    if (!mf_is_open_as_one(source)) {
        mf_copy(result, whole, source, view, shape);
        return result;
    }
    mf_tensor bare = *source;
    mf_bound open = mf_bound_at(source, 0);
    bare.planes = NULL;
    mf_copy(result, whole, &bare, view, shape);
    mf_open_as_one(result, &open);
    return result;
}

mf_tensor *mf_element_at(const mf_tensor *source, int64_t index) {
    mf_tensor *result = mf_tensor_new(source->element, MF_SCALAR_SHAPE);
    mf_copy_element(result, 0, source, index);
    return result;
}

mf_tensor *mf_transpose(const mf_tensor *source, mf_dims permutation) {
    assert(permutation.count == source->shape.count && mf_are_axes(permutation, permutation.count));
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
    mf_copy_row(result, (mf_row){0, 1}, &lanes, (mf_row){part, 2}, source->count);
    return result;
}

mf_tensor *mf_join_parts(const mf_tensor *real, const mf_tensor *imaginary) {
    mf_tensor *result = mf_tensor_new(mf_as_kind(real->element, MF_KIND_COMPLEX), real->shape);
    if (real->planes || imaginary->planes)
        mf_add_planes(result, 0);
    mf_tensor lanes = as_lanes(result);
    mf_copy_row(&lanes, (mf_row){0, 2}, real, (mf_row){0, 1}, real->count);
    mf_copy_row(&lanes, (mf_row){1, 2}, imaginary, (mf_row){0, 1}, real->count);
    return result;
}
