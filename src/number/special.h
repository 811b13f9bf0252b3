/* Kernels beyond StableHLO's own, for CHLO and the math dialect. Compilers build these functions
 * from simpler ones, so their envelopes allow for what the usual formulas lose. */
#ifndef MF_NUMBER_SPECIAL_H
#define MF_NUMBER_SPECIAL_H

#include "number/kernel.h"

/* number/special.c. The first eight take complex numbers too. */
extern const mf_kernel mf_kernel_acos, mf_kernel_acosh, mf_kernel_asin, mf_kernel_asinh,
    mf_kernel_atan, mf_kernel_atanh, mf_kernel_cosh, mf_kernel_sinh;
extern const mf_kernel mf_kernel_erf, mf_kernel_erfc, mf_kernel_erf_inv, mf_kernel_lgamma,
    mf_kernel_digamma, mf_kernel_bessel_i1e;
/* Hurwitz's zeta(x, q), and polygamma(n, x). */
extern const mf_kernel mf_kernel_zeta, mf_kernel_polygamma;

/* number/encoding.c. */
extern const mf_kernel mf_kernel_is_inf, mf_kernel_is_pos_inf, mf_kernel_is_neg_inf,
    mf_kernel_next_after;
/* The upper half of the integer product at twice the width. */
extern const mf_kernel mf_kernel_multiply_high;

#endif
