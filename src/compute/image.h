/* Sliding windows over an image, whatever its layout; pooling; and resizing. */
#ifndef MF_COMPUTE_IMAGE_H
#define MF_COMPUTE_IMAGE_H

#include "compute/algebra.h"
#include "compute/window.h"

typedef struct {
    mf_dims order; /* the image's batch dimension, its spatial ones, and its channels */
    mf_dims image; /* their sizes, in that order */
    mf_sliding sliding;
    mf_dims counts; /* of positions along each spatial dimension */
} mf_image_window;

/* The shape of the result in the image's layout. */
mf_dims mf_window_result(const mf_image_window *window, int64_t channels);
/* For each batch, position, place in the window and channel: its offset in the image. */
mf_status mf_window_places(mf_step *s, const mf_image_window *window, mf_tensor **places);
/* From the image's layout to [batch and positions, channels], and back. */
mf_term mf_by_position(mf_step *s, const mf_image_window *window, mf_term x);
mf_term mf_as_image(mf_step *s, const mf_image_window *window, mf_term x, int64_t channels);

static inline int64_t mf_channels(const mf_image_window *window) {
    return window->image.at[window->image.count - 1];
}

/* Of a batch, spatial dimensions and channels. */
static inline mf_dims mf_spatial(mf_dims ordered) {
    return mf_dims_part(ordered, 1, ordered.count - 1);
}

/* The tensors are laid out as [position, place in the window, channel]. */
typedef struct {
    mf_image_window window;
    mf_tensor *places, *present;
} mf_pool_plan;

/* Fills in the rest from its window, for an image of these elements. */
mf_status mf_plan_pool(mf_step *s, mf_element element, mf_pool_plan *pool);
/* These give [position, 1, channel]. A pool by add is a mean. Padding takes no part. */
mf_term mf_pooled(mf_step *s, const mf_pool_plan *pool, const mf_kernel *kernel, mf_term image);
mf_term mf_count_in_windows(mf_step *s, mf_term flags, mf_element element);

/* Resizing along one axis, to the pixels at a vector of places, which are floats. */
mf_term mf_nearest_pixels(mf_step *s, mf_term x, int axis, mf_term wholes);
mf_term mf_interpolated(mf_step *s, mf_term x, int axis, mf_term places);

#endif
