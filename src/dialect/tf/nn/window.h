/* The attributes that say how convolutions and pools slide a window over an image. */
#ifndef MF_DIALECT_TF_NN_WINDOW_H
#define MF_DIALECT_TF_NN_WINDOW_H

#include "compute/image.h"
#include "dialect/tf/tf.h"

/* Reads the strides, dilations and padding of an op of tf or tfl. `sizes` are the window's along
 * the spatial dimensions. Any size may be dynamic. */
mf_status mf_tf_plan_window(mf_inference *in, mf_dims image, mf_dims sizes,
                            mf_image_window *window);
/* The entries of a per-dimension attribute for the spatial dimensions. The others must be 1. */
mf_status mf_tf_spatial_attr(mf_inference *in, const char *name, int rank, mf_dims *entries);

/* For generators: sets an attribute from its spatial entries. */
void mf_tf_set_spatial(mf_op *op, const char *name, mf_dims entries);
/* Sets strides and padding for windows of these sizes, and dilations if the row has them. */
void mf_tf_choose_window(mf_gen *gen, mf_op *op, mf_dims sizes);
/* Sizes that fit the spatial dimensions of an image whose channels are last. */
mf_dims mf_tf_window_sizes(mf_gen *gen, mf_dims image);

#endif
