/* Complex kernels: nominal values in long double, and envelopes that are a box round each. */
#ifndef MF_NUMBER_COMPLEX_MATH_H
#define MF_NUMBER_COMPLEX_MATH_H

#include "number/kernel.h"

/* Unlike `real + I * imaginary`, this keeps infinities and signed zeros. */
mf_complex mf_make_complex(long double real, long double imaginary);

mf_cell mf_apply_complex(const mf_site *site, const mf_cell *a, const mf_cell *b);

/* Four products and two sums, in any order. */
mf_complex_rule mf_complex_product_rule;
/* For a kernel that returns one of its operands, by the order of (real, imaginary) pairs. */
mf_complex_rule mf_complex_choice_rule;

#endif
