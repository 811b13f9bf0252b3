/* The window that a convolution or a pool slides over an image of [batch, spatial..., channels]. */
#ifndef MF_DIALECT_TOSA_WINDOW_H
#define MF_DIALECT_TOSA_WINDOW_H

#include "compute/image.h"
#include "dialect/tosa/generate.h"

/* From the op's pad, stride and any dilation; or for a transposed convolution, from its out_pad and
 * stride. The first operand is the image. */
mf_status mf_tosa_plan_window(mf_inference *in, mf_dims sizes, mf_image_window *window);

/* The type that these are summed in. */
mf_element mf_tosa_sum_element(mf_element element);
/* An acc_type that suits sums of these. */
void mf_tosa_add_accumulator(mf_gen *gen, mf_op *op, mf_element element);
/* Where floats are summed: the op's acc_type, if that is narrower than its result. */
mf_element mf_tosa_accumulator(const mf_step *s);

#endif
