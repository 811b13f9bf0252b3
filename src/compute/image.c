#include "compute/image.h"

static mf_dims ordered_result(const mf_image_window *window, int64_t channels) {
    return mf_dims_join(mf_dims_join(MF_DIMS(window->image.at[0]), window->counts),
                        MF_DIMS(channels));
}

mf_dims mf_window_result(const mf_image_window *window, int64_t channels) {
    return mf_dims_select(ordered_result(window, channels), mf_dims_inverse(window->order));
}

mf_status mf_window_places(mf_step *s, const mf_image_window *window, mf_tensor **places) {
    mf_dims positions = ordered_result(window, 1), image = mf_spatial(window->image);
    mf_dims strides = mf_dims_select(
        mf_strides(mf_dims_select(window->image, mf_dims_inverse(window->order))), window->order);
    mf_dims inner = mf_spatial(strides);
    int64_t size = mf_dims_product(window->sliding.sizes), channels = mf_channels(window);
    mf_tensor *row;
    MF_TRY(mf_new_places(s, MF_DIMS(mf_dims_product(positions), size, channels), places));
    MF_TRY(mf_new_places(s, MF_DIMS(size), &row));
    int64_t *next = places_of(*places);
    positions.at[0] *= channels > 0;
    MF_EACH_INDEX (index, positions) {
        mf_dims position = mf_spatial(index);
        mf_window_offsets(&window->sliding, &image, &inner, &position, places_of(row));
        for (int64_t k = 0; k < size; k++)
            for (int64_t c = 0, at = places_of(row)[k]; c < channels; c++)
                *next++ = at == MF_PADDING ? at
                                           : at + index.at[0] * strides.at[0] +
                                                 c * strides.at[strides.count - 1];
    }
    return MF_OK;
}

mf_term mf_by_position(mf_step *s, const mf_image_window *window, mf_term x) {
    x = transposed(s, x, window->order);
    return reshaped(
        s, x, MF_DIMS(mf_dims_product(ordered_result(window, 1)), x->shape.at[x->shape.count - 1]));
}

mf_term mf_as_image(mf_step *s, const mf_image_window *window, mf_term x, int64_t channels) {
    return transposed(s, reshaped(s, x, ordered_result(window, channels)),
                      mf_dims_inverse(window->order));
}

mf_status mf_plan_pool(mf_step *s, mf_element element, mf_pool_plan *pool) {
    MF_TRY(mf_window_places(s, &pool->window, &pool->places));
    MF_TRY(s->afford(s->frame, s->op, element, pool->places->shape));
    pool->present = mf_keep(s, mf_tensor_new(MF_I1, pool->places->shape));
    for (int64_t i = 0; i < pool->places->count; i++)
        mf_set_bits(pool->present, i, places_of(pool->places)[i] != MF_PADDING);
    return MF_OK;
}

mf_term mf_count_in_windows(mf_step *s, mf_term flags, mf_element element) {
    mf_term counts = mf_reduced(s, &mf_kernel_add, mf_converted(s, flags, MF_I32), MF_DIMS(1));
    return mf_converted(s, counts, element);
}

mf_term mf_pooled(mf_step *s, const mf_pool_plan *pool, const mf_kernel *kernel, mf_term image) {
    mf_term windows = mf_taken(s, image, pool->places);
    if (kernel == &mf_kernel_add)
        return over(s, mf_reduced(s, kernel, windows, MF_DIMS(1)),
                    mf_count_in_windows(s, pool->present, image->element));
    mf_term identity = mf_keep(
        s, mf_tensor_filled(image->element, MF_SCALAR_SHAPE, kernel->identity(image->element)));
    return mf_reduced(s, kernel, mf_selected(s, pool->present, windows, identity), MF_DIMS(1));
}

/* The operand's pixels at these whole places along one axis. */
static mf_term pixels_at(mf_step *s, mf_term x, int axis, mf_term wholes) {
    mf_dims shape = x->shape, slab = shape, to = mf_dims_filled(shape.count, 0), from = to;
    shape.at[axis] = wholes->count;
    slab.at[axis] = 1;
    mf_tensor *result = mf_keep(s, mf_tensor_new(x->element, shape));
    for (; to.at[axis] < wholes->count; to.at[axis]++) {
        from.at[axis] = MF_CLAMP((int64_t)mf_get(wholes, to.at[axis]).f, 0, x->shape.at[axis] - 1);
        mf_copy(result, mf_window(shape, to), x, mf_window(x->shape, from), slab);
    }
    return result;
}

mf_term mf_nearest_pixels(mf_step *s, mf_term x, int axis, mf_term wholes) {
    mf_term doubtful =
        mf_compared(s, ~(mf_relations)MF_EQUAL, wholes, mf_keep(s, mf_nominal(wholes)));
    return mf_open_where(s, mf_along(s, doubtful, axis, x->shape.count),
                         pixels_at(s, x, axis, wholes), "rounding decides which pixel is nearest");
}

mf_term mf_interpolated(mf_step *s, mf_term x, int axis, mf_term places) {
    mf_term floors = apply(s, &mf_kernel_floor, places);
    mf_term wholes = mf_keep(s, mf_nominal(floors));
    mf_term doubtful = mf_compared(s, ~(mf_relations)MF_EQUAL, floors, wholes);
    /* Some kernels weigh each neighbour by itself, which rounds even between equal ones. */
    mf_term low = mf_loosened(s, pixels_at(s, x, axis, wholes), 2),
            high = mf_loosened(s, pixels_at(s, x, axis, shifted(s, wholes, 1)), 2);
    mf_term weights = mf_along(s, minus(s, places, wholes), axis, x->shape.count);
    return mf_open_where(s, mf_along(s, doubtful, axis, x->shape.count),
                         plus(s, low, times(s, minus(s, high, low), weights)),
                         "rounding decides which pixels are interpolated");
}
