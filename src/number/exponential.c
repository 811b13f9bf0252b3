#include "number/exponential.h"

/* exp(x) is `power` * (1 + `rest`). */
typedef struct {
    double power, rest;
} exponential;

/* With x = k ln 2 + r, the rest is Taylor's series of expm1(r), whose next term is below 2^-57. */
MF_INLINE exponential split(double x) {
    const double ln2_high = 0x1.62e42feep-1, ln2_low = M_LN2l - 0x1.62e42feep-1L,
                 rounder = 0x1.8p52;
    x = MF_CLAMP(x, -300, 300);
    double shifted = x * M_LOG2E + rounder, k = shifted - rounder,
           r = x - k * ln2_high - k * ln2_low, series = 1.0 / 6227020800, factorial = 6227020800,
           power;
    _Pragma("GCC unroll 12") for (int n = 13; n > 1; n--) {
        factorial /= n;
        series = series * r + 1 / factorial;
    }
    uint64_t bits;
    memcpy(&bits, &shifted, sizeof bits);
    bits = (bits + 1023) << 52;
    memcpy(&power, &bits, sizeof power);
    return (exponential){power, series * r};
}

MF_INLINE double exp_of(double x) {
    exponential y = split(x);
    return y.power * (1 + y.rest);
}

MF_INLINE double tanh_of(double x) {
    exponential y = split(2 * fabs(x));
    double less_one = y.power * y.rest + (y.power - 1);
    return copysign(less_one / (less_one + 2), x);
}

/* `nan` is the one that the scalar formula gives. */
#define IN_VECTORS(name, expression, nan)                                                          \
    MF_VECTORISED void mf_##name##_in_vectors(const mf_site *site, int count, const mf_scalar *a,  \
                                              const mf_scalar *unused, mf_scalar *out) {           \
        for (int i = 0; i < count; i++) {                                                          \
            double x = a[i].f, y = (expression);                                                   \
            out[i].f = isnan(x) ? (nan) : y;                                                       \
        }                                                                                          \
    }

IN_VECTORS(exp, exp_of(x), x)
IN_VECTORS(logistic, 1 / (1 + exp_of(-x)), -x)
IN_VECTORS(tanh, tanh_of(x), x)
