/* The functions that models spend their time in, as loops that vectorise. They are within a few
 * roundings of a double, but only where the result fits f32, so they serve types that narrow. */
#ifndef MF_NUMBER_EXPONENTIAL_H
#define MF_NUMBER_EXPONENTIAL_H

#include "number/kernel.h"

mf_loop mf_exp_in_vectors, mf_logistic_in_vectors, mf_tanh_in_vectors;

#endif
