#include "number/latitude.h"

#include "base/memory.h"

#include <math.h>

/* clang-format off */

/* The worst measured on XLA:CPU (jaxlib 0.10.2), under any options, with a margin. In f64, the
 * functions that go through log1p have its error. IEEE 754 fixes the square root, but under relaxed
 * x / sqrt(y) may become x * rsqrt(y). */
const mf_liberties mf_strict = {"strict", .accuracies = {
    /*                    bf16  f16   f32  f64 */
    [MF_FN_EXP]        = {1,    1,    8,   4},
    [MF_FN_EXP2]       = {1,    1,    8,   4},
    [MF_FN_EXPM1]      = {3,    3,    8,   8},
    [MF_FN_LOG]        = {1,    1,    3,   2},
    [MF_FN_LOG2]       = {2,    2,    4,   3},
    [MF_FN_LOG10]      = {2,    2,    4,   3},
    [MF_FN_LOG1P]      = {2.5F, 2.5F, 5,   192},
    [MF_FN_LOGISTIC]   = {2.5F, 2.5F, 8,   5},
    [MF_FN_SQRT]       = {1,    1,    1.5F, 1.5F},
    [MF_FN_RSQRT]      = {2,    2,    3,   3},
    [MF_FN_CBRT]       = {3.5F, 3.5F, 24,  192},
    [MF_FN_POWER]      = {1.5F, 1.5F, 3,   3},
    [MF_FN_SIN]        = {1,    1,    2,   2},
    [MF_FN_COS]        = {1,    1,    2,   2},
    [MF_FN_TAN]        = {2.5F, 2.5F, 4,   4},
    [MF_FN_ASIN]       = {3,    3,    6,   6},
    [MF_FN_ACOS]       = {3,    3,    6,   6},
    [MF_FN_ATAN]       = {2,    2,    8,   6},
    [MF_FN_ATAN2]      = {1.5F, 1.5F, 3,   2},
    [MF_FN_SINH]       = {1,    1,    10,  10},
    [MF_FN_COSH]       = {1,    1,    10,  6},
    [MF_FN_TANH]       = {1,    1,    9,   12},
    [MF_FN_ASINH]      = {4,    4,    6,   192},
    [MF_FN_ACOSH]      = {4,    4,    6,   192},
    [MF_FN_ATANH]      = {4,    4,    6,   192},
    [MF_FN_ERF]        = {1,    1,    8,   6},
    [MF_FN_ERFC]       = {1,    1,    16,  24},
    [MF_FN_ERF_INV]    = {1,    1,    8,   96},
    [MF_FN_LGAMMA]     = {1,    1,    8,   10},
    [MF_FN_DIGAMMA]    = {1,    1,    8,   8},
    [MF_FN_BESSEL_I1E] = {1,    1,    16,  20},
    [MF_FN_ZETA]       = {1,    1,    16,  16},
}, .figures = {
    [MF_WIDE_DOTS] = 1, /* XLA and TensorFlow, by tests/jax/accumulators.py; their reductions vary */
    [MF_FORMULA_SCALE] = 1,
    [MF_QUANTIZE_ROUNDINGS] = 3, /* a reciprocal, a product, and a sum with the zero point */
    [MF_RESCALE_ROUNDINGS] = 5,  /* two in the multiplier, the accumulator's, a product and a sum */
    [MF_COMPLEX_ROUNDINGS] = 32,
    [MF_COMPLEX_ROUNDINGS_F64] = 512, /* log1p's error is the largest by far */
}};

/* All that any engine we know does on a CPU, since a user may name it for any of them. */
const mf_liberties mf_relaxed = {"relaxed", MF_STRICT, .figures = {
    [MF_RELAXES] = 1,
    [MF_SATURATES_DOTS] = 1,    /* XLA wraps at run time, but saturates when it folds constants */
    [MF_ONE_PASS_VARIANCE] = 1, /* XLA */
    [MF_LOGISTIC_AS_EXP] = 1,   /* TFLite's reference kernel, on purpose */
    [MF_ROOT_ULPS] = 2,         /* XNNPACK */
    [MF_BF16_SUM_ULPS] = 1,     /* TensorFlow */
}};

#define PIECES(format, count) {&mf_float_formats[MF_FORMAT_##format], count}

/* The larger of two sources, and at least 1 in 16 bits, which are computed in f32:
 * - NVIDIA's CUDA C++ Programming Guide, "Mathematical Functions", tables 17 and 18 as of CUDA 13.0.
 *   Those count from the correctly rounded result, so each has 0.5 added here.
 * - The bounds for "gpu" in JAX's tests/numerics/{exp,log,power,trig,hyperbolic,erf}_test.py.
 * What is left out is a formula of XLA's own, which is the same on every device. */
const mf_liberties mf_gpu = {"gpu", MF_RELAXED, .accuracies = {
    [MF_FN_EXP]        = {1,    1,    2.5F, 1.5F},
    [MF_FN_EXP2]       = {1,    1,    2.5F, 1.5F},
    [MF_FN_EXPM1]      = {1,    1,    1.5F, 1.5F},
    [MF_FN_LOG]        = {1,    1,    1.5F, 1.5F},
    [MF_FN_LOG2]       = {2,    2,    2,    1.5F},
    [MF_FN_LOG10]      = {2,    1.5F, 2.5F, 2.5F},
    [MF_FN_LOG1P]      = {1,    1,    1.5F, 1.5F},
    [MF_FN_LOGISTIC]   = {2.5F, 2,    4,    4.5F},
    [MF_FN_SQRT]       = {1,    1,    2.5F, 1.5F}, /* rsqrt's, which it may become */
    [MF_FN_RSQRT]      = {1,    1,    2.5F, 1.5F},
    [MF_FN_CBRT]       = {1,    1,    1.5F, 1.5F},
    [MF_FN_DIVIDE]     = {0,    0,    1,    0},    /* 2.5 in all, without -prec-div */
    [MF_FN_POWER]      = {1.5F, 1.5F, 4.5F, 2.5F},
    [MF_FN_SIN]        = {1,    1,    2.5F, 2.5F},
    [MF_FN_COS]        = {1,    1,    2.5F, 2.5F},
    [MF_FN_TAN]        = {1,    1,    4.5F, 2.5F},
    [MF_FN_ASIN]       = {1,    1,    2.5F, 2.5F},
    [MF_FN_ACOS]       = {1,    1,    2.5F, 2.5F},
    [MF_FN_ATAN]       = {1,    1,    2.5F, 2.5F},
    [MF_FN_ATAN2]      = {1,    1,    3.5F, 2.5F},
    [MF_FN_SINH]       = {1,    1,    3.5F, 2.5F},
    [MF_FN_COSH]       = {1,    1,    2.5F, 2.5F},
    [MF_FN_TANH]       = {1,    1,    5.5F, 3.5F},
    [MF_FN_ASINH]      = {1,    1,    3.5F, 3.5F},
    [MF_FN_ACOSH]      = {1,    1,    4.5F, 3.5F},
    [MF_FN_ATANH]      = {1,    1,    3.5F, 3.5F},
    [MF_FN_ERF]        = {1,    1,    6.5F, 2.5F},
    [MF_FN_ERF_INV]    = {1,    1,    65},         /* in f64, XLA's formula loses more near 1 */
}, .figures = {
    [MF_MARGIN_ULPS] = 1,       /* a device's figures come from tests, and are no guarantee */
    [MF_UNORDERED_UPDATES] = 1, /* TensorScatterUpdate's promise holds only on a CPU */
    /* cuDNN may convolve by Winograd's algorithm or an FFT (cudnnConvolutionFwdAlgo_t). Of
     * Winograd's F(4x4, 3x3) with Lavin and Gray's matrices, |A|(|G||g| * |B||d|) is at most 88/3
     * times sum|g| max|d| along each axis. Smaller tiles and FFTs lose less. */
    [MF_TRANSFORM_GROWTH] = 861,
    [MF_TRANSFORM_FEATURES] = 16, /* docs/envelope.md has the measurements */
}, .factors = {PIECES(TF32, 1), PIECES(TF32, 1)}};

/* The worst generation's bound, from v2 to 7x, in the same tests of JAX; we know of no figures from
 * the vendor. A TPU emulates f64, and the tests give no bound for that. A row with a comment is not
 * in the tests, and is worked out from the rows that its formula uses. */
#define TPU(bf16, f16, f32) {bf16, f16, f32, INFINITY}
#define TPU_FORMULA_SCALE (4030.5F / 3) /* of log, the worst beside a CPU's */
const mf_liberties mf_tpu = {"tpu", MF_RELAXED, .accuracies = {
    [MF_FN_EXP]        = TPU(1,    1,    116),
    [MF_FN_EXP2]       = TPU(1,    1,    141.5F),  /* 16 bits: exp's */
    [MF_FN_EXPM1]      = TPU(1,    1,    1772),
    [MF_FN_LOG]        = TPU(1,    1,    4030.5F),
    [MF_FN_LOG2]       = TPU(1,    1.5F, 5159),
    [MF_FN_LOG10]      = TPU(1,    1,    6213),
    [MF_FN_LOG1P]      = TPU(1,    1,    4034),
    [MF_FN_LOGISTIC]   = TPU(63,   1,    243),
    [MF_FN_SQRT]       = TPU(1,    1,    3),
    [MF_FN_RSQRT]      = TPU(1,    1,    2.5F),
    [MF_FN_CBRT]       = TPU(1,    1,    4.5F),
    [MF_FN_DIVIDE]     = TPU(0.5F, 0,    198),     /* the reciprocal's */
    [MF_FN_POWER]      = TPU(1.5F, 1.5F, 198),     /* the larger of exp's and the reciprocal's */
    [MF_FN_POWER_LOG]  = TPU(0.07F, 0.5F, 4030.5F), /* log's in f32, in ULP of each type */
    [MF_FN_SIN]        = TPU(1,    1,    3.5F),
    [MF_FN_COS]        = TPU(1,    1,    3.5F),
    [MF_FN_TAN]        = TPU(1,    1,    7),
    [MF_FN_ASIN]       = TPU(1,    1,    203.5F),  /* atan2's and sqrt's */
    [MF_FN_ACOS]       = TPU(1,    1,    5),
    [MF_FN_ATAN]       = TPU(1,    1,    2.5F),
    [MF_FN_ATAN2]      = TPU(1.5F, 1.5F, 200.5F),  /* atan's and the reciprocal's */
    [MF_FN_SINH]       = TPU(1,    1,    1794),
    [MF_FN_COSH]       = TPU(1,    1,    99),
    [MF_FN_TANH]       = TPU(1,    1,    1365.5F),
    [MF_FN_ASINH]      = TPU(1,    1,    4034.5F),
    [MF_FN_ACOSH]      = TPU(1,    1,    4031),
    [MF_FN_ATANH]      = TPU(1,    1,    2183.5F),
    [MF_FN_ERF]        = TPU(1,    1,    8.5F),
    [MF_FN_ERFC]       = TPU(1,    1,    330),     /* a CPU's, exp's and the reciprocal's */
    [MF_FN_ERF_INV]    = TPU(1,    1,    427),
    [MF_FN_LGAMMA]     = TPU(2,    2,    8 * TPU_FORMULA_SCALE),  /* a CPU's, scaled */
    [MF_FN_DIGAMMA]    = TPU(2,    2,    8 * TPU_FORMULA_SCALE),  /* likewise */
    [MF_FN_BESSEL_I1E] = TPU(1,    1,    217),     /* a CPU's, sqrt's and the reciprocal's */
    [MF_FN_ZETA]       = TPU(2,    4,    16 * TPU_FORMULA_SCALE), /* a CPU's, scaled */
}, .best_accuracies = {
    [MF_FN_EXP]   = {.f32 = 1.5F},
    [MF_FN_EXPM1] = {.f32 = 2},
}, .figures = {
    [MF_MARGIN_ULPS] = 1,
    [MF_UNORDERED_UPDATES] = 1,
    [MF_FORMULA_SCALE] = TPU_FORMULA_SCALE,
}, .factors = {PIECES(BF16, 1), PIECES(BF16, 2), PIECES(BF16, 3)}};

/* clang-format on */

const char *mf_latitude_name(mf_latitude latitude) {
    while (latitude && !latitude->name)
        latitude = latitude->base;
    return latitude ? latitude->name : "nominal";
}

bool mf_latitude_named(const char *name, mf_latitude *latitude) {
    static const mf_latitude named[] = {MF_STRICT, MF_RELAXED, MF_GPU, MF_TPU};
    for (int i = 0; i < MF_COUNT(named); i++) {
        if (mf_streq(name, named[i]->name)) {
            *latitude = named[i];
            return true;
        }
    }
    return false;
}

/* tf32 has the significand of f16. A format below 16 bits is computed in a wider one. */
static double ulps_in(const mf_accuracy *accuracy, const mf_float_format *format) {
    return format->bits == 64                            ? accuracy->f64
           : format->bits == 32                          ? accuracy->f32
           : format == &mf_float_formats[MF_FORMAT_BF16] ? accuracy->bf16
           : format->bits >= 16                          ? accuracy->f16
                                                         : accuracy->f16 >= 1;
}

double mf_permitted_ulps(mf_latitude latitude, mf_approximation function,
                         const mf_float_format *format, bool best) {
    double ulps = 0;
    for (mf_latitude table = latitude; best && table && ulps == 0; table = table->base)
        ulps = ulps_in(&table->best_accuracies[function], format);
    for (mf_latitude table = latitude; table && ulps == 0; table = table->base)
        ulps = ulps_in(&table->accuracies[function], format);
    return ulps > 0 && format->bits >= 32 ? ulps + mf_figure(latitude, MF_MARGIN_ULPS)
                                          : fmax(ulps, 0);
}

double mf_error_floor(mf_latitude latitude, mf_approximation function,
                      const mf_float_format *format) {
    double roundings = 0;
    for (mf_latitude table = latitude; table && roundings == 0; table = table->base)
        roundings = ulps_in(&table->floors[function], format);
    return roundings * format->unit;
}

double mf_formula_scale(mf_latitude latitude, const mf_float_format *format) {
    bool unknown = isinf(mf_permitted_ulps(latitude, MF_FN_LOG, format, false));
    return unknown ? INFINITY : mf_figure(latitude, MF_FORMULA_SCALE);
}

mf_narrowing mf_narrowing_at(mf_latitude latitude, mf_precision precision, mf_element element) {
    while (latitude && latitude->factors[precision].pieces == 0)
        latitude = latitude->base;
    return latitude && element.bits < 64 ? latitude->factors[precision] : (mf_narrowing){0};
}
