/* The windows that convolutions and pools slide over an image, whatever its layout. */
#ifndef MF_DIALECT_TF_NN_WINDOW_H
#define MF_DIALECT_TF_NN_WINDOW_H

#include "compute/window.h"
#include "dialect/tf/algebra.h"

typedef struct {
    mf_dims order; /* the image's batch dimension, its spatial ones, and its channels */
    mf_dims image; /* their sizes, in that order */
    mf_sliding sliding;
    mf_dims counts; /* of positions along each spatial dimension */
} mf_tf_window;

/* Reads the strides, dilations and padding of an op of tf or tfl. `sizes` are the window's along
 * the spatial dimensions. Any size may be dynamic. */
mf_status mf_tf_plan_window(mf_inference *in, mf_dims image, mf_dims sizes, mf_tf_window *window);
/* The entries of a per-dimension attribute for the spatial dimensions. The others must be 1. */
mf_status mf_tf_spatial_attr(mf_inference *in, const char *name, int rank, mf_dims *entries);
/* The shape of the result in the image's layout. */
mf_dims mf_tf_window_result(const mf_tf_window *window, int64_t channels);
/* For each batch, position, place in the window and channel: its offset in the image. */
mf_status mf_tf_window_places(mf_tf_step *s, const mf_tf_window *window, mf_tensor **places);
/* From the image's layout to [batch and positions, channels], and back. */
mf_term mf_tf_by_position(mf_tf_step *s, const mf_tf_window *window, mf_term x);
mf_term mf_tf_as_image(mf_tf_step *s, const mf_tf_window *window, mf_term x, int64_t channels);

static inline int64_t mf_tf_channels(const mf_tf_window *window) {
    return window->image.at[window->image.count - 1];
}

/* For generators: sets an attribute from its spatial entries. */
void mf_tf_set_spatial(mf_op *op, const char *name, mf_dims entries);
/* Sets strides and padding for windows of these sizes, and dilations if the row has them. */
void mf_tf_choose_window(mf_gen *gen, mf_op *op, mf_dims sizes);
/* Sizes that fit the spatial dimensions of an image whose channels are last. */
mf_dims mf_tf_window_sizes(mf_gen *gen, mf_dims image);

#endif
