/* Quantised arithmetic, for every dialect: a stored integer q stands for (q - zero point) * scale.
 *
 * Quantising is a decision on a real number. The result permits each integer that the interval of
 * x / scale rounds to: one for most elements, and two near a tie. How far an engine may be from
 * x / scale is in its latitude, from MF_QUANTIZE_ROUNDINGS on. docs/litert.md has the rules. */
#ifndef MF_COMPUTE_QUANTIZE_H
#define MF_COMPUTE_QUANTIZE_H

#include "compute/algebra.h"

typedef enum {
    MF_TIES_EVEN,     /* and then the zero point is added, as in ONNX */
    MF_TIES_EVEN_SUM, /* after the zero point is added, as in StableHLO */
    MF_TIES_AWAY,     /* from zero, as in TFLite's reference kernels */
    MF_TIES_EITHER,
} mf_ties;

typedef struct {
    mf_element storage;      /* an integer of 2 to 32 bits */
    int64_t least, greatest; /* where it saturates */
    /* Floats, and integers or NULL for zero. They broadcast to the tensor, and may have bounds. */
    mf_term scale, zero_point;
    mf_ties ties;
    float slack; /* in steps: what this op's kernel may lose before it rounds */
} mf_quantization;

/* Over the whole range of the storage. */
mf_quantization mf_quantization_in(mf_element storage, mf_term scale, mf_term zero_point,
                                   mf_ties ties);
/* Parameters that have one element for each block, repeated to `shape`. `blocks` has the size of a
 * block along each dimension; the last block may be short. */
mf_term mf_by_blocks(mf_step *s, mf_term given, mf_dims blocks, mf_dims shape);

/* The division is in the type of `x`, a float. What is NaN or open gives any stored value. */
mf_term mf_quantize(mf_step *s, mf_term x, const mf_quantization *to);
mf_term mf_dequantize(mf_step *s, mf_term stored, const mf_quantization *from, mf_element real);

/* An accumulator is an f64 that holds a whole number, or an interval of them. This one is
 * stored - zero_point; the zero point may be NULL. */
mf_term mf_centred(mf_step *s, mf_term stored, mf_term zero_point);
/* A dot or a convolution. It is given a step without an envelope, and plain f64. */
typedef mf_status mf_bilinear(mf_step *s, const void *context, mf_term left, mf_term right,
                              mf_term *sums);
/* Its exact sums, of two accumulators. */
mf_status mf_exact_sums(mf_step *s, mf_bilinear *product, const void *context, mf_term left,
                        mf_term right, mf_term *sums);
/* Accumulators as integers. One that does not fit is open. */
mf_term mf_accumulated(mf_step *s, mf_term sums, mf_element integer);
/* Quantises sums * unit as an integer kernel does, by the multiplier unit / scale. `unit` is a
 * float that broadcasts, most often the product of the operands' scales. */
mf_term mf_requantize(mf_step *s, mf_term sums, mf_term unit, const mf_quantization *to);

/* A dot or a convolution of quantised operands. Its channels are its last dimension. */
typedef struct {
    mf_bilinear *product;
    const void *context;
    mf_term stored[2], zero_points[2];
    mf_term bias;       /* integers that broadcast, or NULL. The sums have its width, or 32 bits */
    mf_term unit;       /* as for mf_requantize */
    double least, most; /* the real numbers at which a fused activation saturates */
} mf_quantized_layer;

/* All of the above in one pass, which is several times as fast. */
mf_status mf_compute_layer(mf_step *s, const mf_quantized_layer *layer, const mf_quantization *to,
                           mf_term *result);

/* Sets the scale and the zero point so that the range of `to` covers zero and `x`, along `axes`,
 * which keep a size of 1. A symmetric one has no zero point. The scale for all zeros is 1. */
void mf_fit_range(mf_step *s, mf_term x, mf_dims axes, bool symmetric, mf_quantization *to);

#endif
