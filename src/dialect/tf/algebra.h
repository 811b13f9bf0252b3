/* The words that evaluators write their formulas in. Operands broadcast as in NumPy, and have one
 * element type that the kernel takes. Results belong to the step. */
#ifndef MF_DIALECT_TF_ALGEBRA_H
#define MF_DIALECT_TF_ALGEBRA_H

#include "compute/compare.h"
#include "compute/contraction.h"
#include "compute/convert.h"
#include "dialect/tf/tf.h"
#include "tensor/layout.h"

typedef const mf_tensor *mf_term;

mf_term mf_tf_spread(mf_tf_step *s, mf_term x, mf_dims shape);
mf_term mf_tf_apply(mf_tf_step *s, const mf_kernel *kernel, mf_term x, mf_term y);
mf_term mf_tf_compare(mf_tf_step *s, mf_relations holds, mf_term x, mf_term y);
mf_term mf_tf_select(mf_tf_step *s, mf_term condition, mf_term yes, mf_term no);
mf_term mf_tf_convert(mf_tf_step *s, mf_term x, mf_element element);
/* Opens the elements of `x` where `condition` may hold. `why` is as for mf_open. */
mf_term mf_tf_open_where(mf_tf_step *s, mf_term condition, mf_term x, const char *why);
mf_term mf_tf_open_all(mf_tf_step *s, mf_term x, const char *why);
#define MF_TF_SILENT_ON_NAN "TensorFlow does not say what it makes of a NaN"
/* Opens those that are NaN, and complex numbers with a part that is not finite. */
mf_term mf_tf_open_nan(mf_tf_step *s, mf_term x);
/* Widens each finite float by so many ULP, unless the latitude is strict. */
mf_term mf_tf_loosen(mf_tf_step *s, mf_term x, float ulps);
/* `x`, widened unless the latitude is strict to permit another formula's result too. */
mf_term mf_tf_either(mf_tf_step *s, mf_term x, mf_term other);
/* Reduces along `axes`, in any order, and leaves them with a size of 1. */
mf_term mf_tf_reduce(mf_tf_step *s, const mf_kernel *kernel, mf_term x, mf_dims axes);
/* The same for a sum that is divided by its number of terms. */
mf_term mf_tf_mean(mf_tf_step *s, mf_term x, mf_dims axes);
/* Some kernels cut a sum of bf16 products off, where others round it. */
mf_term mf_tf_cut_off(mf_tf_step *s, mf_term sums);
/* mf_dot, once its work is paid for. */
mf_status mf_tf_dot(mf_tf_step *s, const mf_dot_dims *dims, mf_term left, mf_term right,
                    mf_term *product);
/* A vector, shaped to broadcast along `axis` of a tensor of `rank` dimensions. */
mf_term mf_tf_along(mf_tf_step *s, mf_term vector, int axis, int rank);

/* A table of offsets into a tensor, one for each element of `shape`. MF_PADDING is no place. */
mf_status mf_tf_new_places(mf_tf_step *s, mf_dims shape, mf_tensor **places);
/* The elements of `source` at those places. No place gives a zero. */
mf_term mf_tf_take(mf_tf_step *s, mf_term source, mf_term places);
/* Gives the result whose element at each index is that of operand 0 at the `source` of the index.
 */
mf_status mf_tf_give_mapped(mf_tf_step *s,
                            int64_t (*source)(const mf_tf_step *s, int axis, int64_t index));
/* `base`, with each update combined into its place in any order. */
mf_term mf_tf_put(mf_tf_step *s, const mf_kernel *kernel, mf_term base, mf_term places,
                  mf_term updates);
/* Of the updates to one place the last wins, or unless they are `in_order`, any. */
mf_term mf_tf_overwrite(mf_tf_step *s, mf_term base, mf_term places, mf_term updates,
                        bool in_order);
/* An operand of a product, as the latitude's matrix unit may see it. */
mf_term mf_tf_factor(mf_tf_step *s, mf_term x);

static inline int64_t *places_of(mf_term places) {
    return places->data;
}

static inline mf_term zeros(mf_tf_step *s, mf_element element, mf_dims shape) {
    return mf_tf_keep(s, mf_tensor_new(element, shape));
}

static inline mf_term reshaped(mf_tf_step *s, mf_term x, mf_dims shape) {
    return mf_tf_keep(s, mf_reshape(x, shape));
}

static inline mf_term transposed(mf_tf_step *s, mf_term x, mf_dims permutation) {
    return mf_tf_keep(s, mf_transpose(x, permutation));
}

/* A scalar with the elements of `like`. One that has to be rounded may also be kept wider. A zero
 * counts as computed, since a kernel may mask by multiplying and so give either sign. */
static inline mf_term number(mf_tf_step *s, mf_term like, double value) {
    mf_scalar nearest = mf_scalar_of(like->element, value);
    bool rounds = mf_is_inexact(like->element) && nearest.f != value && !isnan(value);
    mf_term scalar =
        mf_tf_keep(s, mf_tensor_filled(rounds ? MF_F64 : like->element, MF_SCALAR_SHAPE,
                                       rounds ? (mf_scalar){.f = value} : nearest));
    return value == 0 && like->element.kind == MF_KIND_FLOAT
               ? mf_tf_apply(s, &mf_kernel_add, scalar, scalar)
               : mf_tf_convert(s, scalar, like->element);
}

static inline mf_term apply(mf_tf_step *s, const mf_kernel *kernel, mf_term x) {
    return mf_tf_apply(s, kernel, x, NULL);
}

static inline mf_term plus(mf_tf_step *s, mf_term x, mf_term y) {
    return mf_tf_apply(s, &mf_kernel_add, x, y);
}

static inline mf_term minus(mf_tf_step *s, mf_term x, mf_term y) {
    return mf_tf_apply(s, &mf_kernel_subtract, x, y);
}

static inline mf_term times(mf_tf_step *s, mf_term x, mf_term y) {
    return x == y ? apply(s, &mf_kernel_square, x) : mf_tf_apply(s, &mf_kernel_multiply, x, y);
}

static inline mf_term over(mf_tf_step *s, mf_term x, mf_term y) {
    return mf_tf_apply(s, &mf_kernel_divide, x, y);
}

static inline mf_term scaled(mf_tf_step *s, mf_term x, double factor) {
    return times(s, x, number(s, x, factor));
}

static inline mf_term shifted(mf_tf_step *s, mf_term x, double term) {
    return plus(s, x, number(s, x, term));
}

/* Whether x stands so to a number. */
static inline mf_term stands(mf_tf_step *s, mf_term x, mf_relations holds, double value) {
    return mf_tf_compare(s, holds, x, number(s, x, value));
}

static inline mf_term larger(mf_tf_step *s, mf_term x, mf_term y) {
    return mf_tf_open_nan(s, mf_tf_apply(s, &mf_kernel_maximum, x, y));
}

static inline mf_term smaller(mf_tf_step *s, mf_term x, mf_term y) {
    return mf_tf_open_nan(s, mf_tf_apply(s, &mf_kernel_minimum, x, y));
}

static inline mf_term clamped(mf_tf_step *s, mf_term x, double low, double high) {
    return smaller(s, larger(s, x, number(s, x, low)), number(s, x, high));
}

/* Formulas that tfl's rows use too. */
mf_term mf_tf_softmax(mf_tf_step *s, mf_term logits);
/* A row's `compute` that gives its kernel, or else its formula, of one or two operands. */
mf_status mf_tf_compute_elementwise(mf_tf_step *s);

#endif
