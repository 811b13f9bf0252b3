/* Convolutions, for tfl's rows to share. A filter has its spatial dimensions, then the channels
 * that one group reads, then all those that are written. */
#ifndef MF_DIALECT_TF_NN_CONVOLUTION_H
#define MF_DIALECT_TF_NN_CONVOLUTION_H

#include "compute/product.h"
#include "dialect/tf/nn/window.h"

mf_status mf_tf_plan_convolution(mf_inference *in, mf_dims image, mf_dims filter,
                                 mf_image_window *window);
mf_status mf_tf_convolve(mf_step *s, mf_term image, mf_term filter, mf_term *result);
/* The gradient of an image of this shape, which is also called a transposed convolution. */
mf_status mf_tf_convolve_back(mf_step *s, mf_dims image, mf_term filter, mf_term gradient,
                              mf_term *result);

#endif
