/* The real functions that the C library lacks, worked out in long double. */
#ifndef MF_NUMBER_SERIES_H
#define MF_NUMBER_SERIES_H

double mf_erf_inv(double x);
/* I1(x) * exp(-|x|). */
double mf_bessel_i1e(double x);
/* NaN at the poles, whose two sides disagree. */
double mf_digamma(double x);
/* The sum of (q + k)^-x over k from 0. Where q is not positive, x must be whole. */
double mf_zeta(double x, double q);
/* The nth derivative of digamma; NaN unless n is a natural number. */
double mf_polygamma(double n, double x);

#endif
