/* The words that evaluators write their formulas in. Operands broadcast as in NumPy, and have one
 * element type that the kernel takes. Results belong to the step. Composites in these words are in
 * activation.h, normalization.h, image.h and product.h. */
#ifndef MF_COMPUTE_ALGEBRA_H
#define MF_COMPUTE_ALGEBRA_H

#include "compute/compare.h"
#include "compute/convert.h"
#include "compute/reduction.h"

#include "tensor/layout.h"

typedef const mf_tensor *mf_term;

/* One evaluation of one op. */
typedef struct mf_step {
    const mf_numerics *numerics;
    /* Whose work it is, and how that is counted against the limits. Opaque in this folder. */
    struct mf_frame *frame;
    const struct mf_op *op;
    mf_status (*afford)(struct mf_frame *, const struct mf_op *, mf_element, mf_dims shape);
    mf_status (*spend)(struct mf_frame *, const struct mf_op *, int64_t work);
    /* NULL if a maximum or a choice hands a NaN on; otherwise why such a result is open. */
    const char *silent_on_nan;
    mf_tensors temporaries, results;
    mf_arena arena;
} mf_step;

/* Takes over the reference. */
mf_tensor *mf_keep(mf_step *s, mf_tensor *tensor);
/* Gives the next result, and returns MF_OK. */
mf_status mf_out(mf_step *s, const mf_tensor *result);
/* The same for a new tensor, whose reference it takes. */
mf_status mf_out_new(mf_step *s, mf_tensor *result);

mf_dims mf_joint_shape(mf_dims a, mf_dims b);
mf_term mf_spread(mf_step *s, mf_term x, mf_dims shape);
mf_term mf_applied(mf_step *s, const mf_kernel *kernel, mf_term x, mf_term y);
mf_term mf_compared(mf_step *s, mf_relations holds, mf_term x, mf_term y);
mf_term mf_selected(mf_step *s, mf_term condition, mf_term yes, mf_term no);
mf_term mf_converted(mf_step *s, mf_term x, mf_element element);
mf_term mf_conjugate(mf_step *s, mf_term x, mf_term unused);
/* Opens the elements of `x` where `condition` may hold. `why` is as for mf_open. */
mf_term mf_open_where(mf_step *s, mf_term condition, mf_term x, const char *why);
mf_term mf_opened(mf_step *s, mf_term x, const char *why);
/* If the step is `silent_on_nan`, opens those that are NaN, and
 * complex numbers with a part that is not finite. */
mf_term mf_open_nan(mf_step *s, mf_term x);
/* Widens each finite float by so many ULP, unless the latitude is strict. */
mf_term mf_loosened(mf_step *s, mf_term x, float ulps);
/* `x`, widened unless the latitude is strict to permit another formula's result too. */
mf_term mf_either(mf_step *s, mf_term x, mf_term other);
/* Reduces along `axes`, in any order, and leaves them with a size of 1. */
mf_term mf_reduced(mf_step *s, const mf_kernel *kernel, mf_term x, mf_dims axes);
/* The same for a sum that is divided by its number of terms. */
mf_term mf_mean(mf_step *s, mf_term x, mf_dims axes);
/* Running totals along an axis, each in any order. An exclusive one leaves its own element out. */
mf_term mf_scanned(mf_step *s, const mf_kernel *kernel, mf_term x, int axis, bool exclusive,
                   bool backwards);
/* A vector, shaped to broadcast along `axis` of a tensor of `rank` dimensions. */
mf_term mf_along(mf_step *s, mf_term vector, int axis, int rank);

/* A table of offsets into a tensor, one for each element of `shape`. MF_PADDING is no place. */
mf_status mf_new_places(mf_step *s, mf_dims shape, mf_tensor **places);
/* The elements of `source` at those places. No place gives a zero. */
mf_term mf_taken(mf_step *s, mf_term source, mf_term places);
/* `base`, with each update combined into its place in any order. */
mf_term mf_put(mf_step *s, const mf_kernel *kernel, mf_term base, mf_term places, mf_term updates);
/* Of the updates to one place the last wins, or unless they are `in_order`, any. */
mf_term mf_overwritten(mf_step *s, mf_term base, mf_term places, mf_term updates, bool in_order);

static inline int64_t *places_of(mf_term places) {
    return places->data;
}

static inline mf_term zeros(mf_step *s, mf_element element, mf_dims shape) {
    return mf_keep(s, mf_tensor_new(element, shape));
}

static inline mf_term reshaped(mf_step *s, mf_term x, mf_dims shape) {
    assert(mf_dims_product(shape) == x->count);
    return mf_keep(s, mf_reshape(x, shape));
}

static inline mf_term flat(mf_step *s, mf_term x) {
    return reshaped(s, x, MF_DIMS(x->count));
}

static inline mf_term transposed(mf_step *s, mf_term x, mf_dims permutation) {
    return mf_keep(s, mf_transpose(x, permutation));
}

/* A scalar with the elements of `like`. One that has to be rounded may also be kept wider. A zero
 * counts as computed, since a kernel may mask by multiplying and so give either sign. */
static inline mf_term number(mf_step *s, mf_term like, double value) {
    mf_scalar nearest = mf_scalar_of(like->element, value);
    bool rounds = mf_is_inexact(like->element) && nearest.f != value && !isnan(value);
    mf_term scalar = mf_keep(s, mf_tensor_filled(rounds ? MF_F64 : like->element, MF_SCALAR_SHAPE,
                                                 rounds ? (mf_scalar){.f = value} : nearest));
    return value == 0 && like->element.kind == MF_KIND_FLOAT
               ? mf_applied(s, &mf_kernel_add, scalar, scalar)
               : mf_converted(s, scalar, like->element);
}

static inline mf_term apply(mf_step *s, const mf_kernel *kernel, mf_term x) {
    return mf_applied(s, kernel, x, NULL);
}

static inline mf_term plus(mf_step *s, mf_term x, mf_term y) {
    return mf_applied(s, &mf_kernel_add, x, y);
}

static inline mf_term minus(mf_step *s, mf_term x, mf_term y) {
    return mf_applied(s, &mf_kernel_subtract, x, y);
}

static inline mf_term times(mf_step *s, mf_term x, mf_term y) {
    return x == y ? apply(s, &mf_kernel_square, x) : mf_applied(s, &mf_kernel_multiply, x, y);
}

static inline mf_term over(mf_step *s, mf_term x, mf_term y) {
    return mf_applied(s, &mf_kernel_divide, x, y);
}

static inline mf_term scaled(mf_step *s, mf_term x, double factor) {
    return times(s, x, number(s, x, factor));
}

static inline mf_term shifted(mf_step *s, mf_term x, double term) {
    return plus(s, x, number(s, x, term));
}

/* Whether x stands so to a number. */
static inline mf_term stands(mf_step *s, mf_term x, mf_relations holds, double value) {
    return mf_compared(s, holds, x, number(s, x, value));
}

static inline mf_term not_finite(mf_step *s, mf_term x) {
    return apply(s, &mf_kernel_not, apply(s, &mf_kernel_is_finite, x));
}

static inline mf_term larger(mf_step *s, mf_term x, mf_term y) {
    return mf_open_nan(s, mf_applied(s, &mf_kernel_maximum, x, y));
}

static inline mf_term smaller(mf_step *s, mf_term x, mf_term y) {
    return mf_open_nan(s, mf_applied(s, &mf_kernel_minimum, x, y));
}

static inline mf_term clamped(mf_step *s, mf_term x, double low, double high) {
    return smaller(s, larger(s, x, number(s, x, low)), number(s, x, high));
}

#endif
