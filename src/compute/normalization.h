/* Softmax, and the parts of batch and layer normalisation. */
#ifndef MF_COMPUTE_NORMALIZATION_H
#define MF_COMPUTE_NORMALIZATION_H

#include "compute/algebra.h"

/* A line whose greatest logit is not finite is open. */
mf_term mf_softmax(mf_step *s, mf_term logits, int axis);
mf_term mf_log_softmax(mf_step *s, mf_term logits, int axis);
/* The mean square of the distance from `mean`, with the shape that mf_reduced gives. */
mf_term mf_variance(mf_step *s, mf_term x, mf_term mean, mf_dims axes);
/* x / sqrt(variance + epsilon). Compilers multiply by an approximate reciprocal root instead. */
mf_term mf_over_deviation(mf_step *s, mf_term x, mf_term variance, double epsilon);

#endif
