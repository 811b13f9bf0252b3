/* Floats and complex numbers as a centre and a radius, for kernels whose error is bounded by a norm
 * of the whole problem rather than operation by operation. */
#ifndef MF_COMPUTE_BALL_H
#define MF_COMPUTE_BALL_H

#include "number/complex_math.h"
#include "tensor/tensor.h"

typedef struct {
    mf_complex centre; /* the nominal value */
    double radius;     /* infinite unless every permitted value is finite */
    double magnitude;  /* the size at which a regrouped computation of it may round */
} mf_ball;

/* If the element is open or poison, and less known than `doubt`, that becomes its bound. */
mf_ball mf_read_ball(const mf_site *site, const mf_tensor *tensor, int64_t index, mf_bound *doubt);
/* Stores the centre, or its real part. The element is open if `doubt` is, or the radius is not
 * finite. */
void mf_write_ball(const mf_site *site, mf_tensor *tensor, int64_t index, mf_ball ball,
                   const mf_bound *doubt);

#endif
