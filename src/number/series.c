#include "number/series.h"

#include "base/memory.h"

#include <math.h>

/* From here on, the asymptotic series below reach long double's precision. */
enum { ASYMPTOTIC = 32 };

/* B2, B4, ... */
static const long double bernoulli[] = {1.0L / 6,  -1.0L / 30,     1.0L / 42, -1.0L / 30,
                                        5.0L / 66, -691.0L / 2730, 7.0L / 6,  -3617.0L / 510};

/* Halley's method, from Winitzki's estimate. Near 1, only erfc has the digits that matter. */
double mf_erf_inv(double x) {
    long double size = fabs(x);
    if (!(size < 1) || x == 0)
        return x == 0 ? x : size == 1 ? copysign(INFINITY, x) : NAN;
    long double logarithm = log1pl(-size * size), middle = 2 / (M_PIl * 0.147L) + logarithm / 2;
    long double y = size < 0.01L ? size * sqrtl(M_PIl) / 2
                                 : sqrtl(sqrtl(middle * middle - logarithm / 0.147L) - middle);
    for (int step = 0; step < 3; step++) {
        long double miss = size < 0.5L ? erfl(y) - size : (1 - size) - erfcl(y);
        y -= miss / (M_2_SQRTPIl * expl(-y * y) + y * miss);
    }
    return copysign((double)y, x);
}

double mf_bessel_i1e(double x) {
    long double size = fabs(x), sum = 0;
    if (size < ASYMPTOTIC) {
        long double term = size / 2;
        for (int k = 1; term > sum * 0x1p-66L; k++) {
            sum += term;
            term *= size * size / (4.0L * k * (k + 1));
        }
        return copysign((double)(sum * expl(-size)), x);
    }
    long double term = 1;
    for (int k = 1; k <= ASYMPTOTIC; k++) {
        sum += term;
        term *= ((2 * k - 1) * (2 * k - 1) - 4) / (8 * k * size);
    }
    return copysign((double)(sum / sqrtl(2 * M_PIl * size)), x);
}

static long double positive_digamma(long double x) {
    long double sum = 0, power = 1;
    while (x < ASYMPTOTIC)
        sum -= 1 / x++;
    for (int k = 0; k < MF_COUNT(bernoulli); k++) {
        power /= x * x;
        sum -= bernoulli[k] * power / (2 * k + 2);
    }
    return sum + logl(x) - 1 / (2 * x);
}

double mf_digamma(double x) {
    if (x > 0)
        return (double)positive_digamma(x);
    if (!(x != floor(x)))
        return NAN;
    return (double)(positive_digamma(1.0L - x) - M_PIl / tanl(M_PIl * (x - round(x))));
}

/* q^-x. powl is slow, and this is as good to a double while the exponential's argument is small. */
static long double inverse_power(long double q, long double x) {
    if (x <= 64 && x == (int)x)
        return 1 / __builtin_powil(q, (int)x);
    long double exponent = -x * logl(q);
    return fabsl(exponent) < 64 ? expl(exponent) : powl(q, -x);
}

/* Euler-Maclaurin summation. The tail's series needs q to be well past x; but then again a large x
 * makes the first terms fall so fast that the tail does not count. */
static long double positive_zeta(long double x, long double q) {
    long double sum = 0;
    if (isinf(x) || isinf(q))
        return powl(q, -x);
    while (q < ASYMPTOTIC + 4 * x) {
        long double term = inverse_power(q++, x);
        sum += term;
        if (!(term > sum * 0x1p-72L))
            return sum;
    }
    long double last = inverse_power(q, x), factor = x / (2 * q), tail = q / (x - 1) + 0.5L;
    for (int k = 1; k <= MF_COUNT(bernoulli); k++) {
        tail += bernoulli[k - 1] * factor;
        factor *= (x + 2 * k - 1) * (x + 2 * k) / ((2 * k + 1) * (2 * k + 2) * q * q);
    }
    return sum + last * tail;
}

static long double zeta(long double x, long double q) {
    if (x == 1)
        return INFINITY;
    if (!(x > 1) || isnan(q) || (q <= 0 && x != floorl(x)))
        return NAN;
    if (q > 0)
        return positive_zeta(x, q);
    long double fraction = q - floorl(q), sign = fmodl(x, 2) == 0 ? 1 : -1;
    if (!(fraction > 0))
        return sign > 0 ? INFINITY : NAN;
    /* The terms with a negative base are the difference of two more such sums. */
    return positive_zeta(x, fraction) +
           sign * (positive_zeta(x, ceill(q) - q) - positive_zeta(x, 1 - q));
}

double mf_zeta(double x, double q) {
    return (double)zeta(x, q);
}

double mf_polygamma(double n, double x) {
    if (n < 0 || n != floor(n))
        return NAN;
    if (n == 0)
        return mf_digamma(x);
    return (double)((fmod(n, 2) == 1 ? 1 : -1) * tgammal(n + 1.0L) * zeta(n + 1.0L, x));
}
