/* What an engine may do to floats. Each latitude is one constant table, which the kernels look up;
 * none of them knows an engine. latitude.c gives the source of every figure. */
#ifndef MF_TENSOR_LATITUDE_H
#define MF_TENSOR_LATITUDE_H

#include "tensor/float_format.h"

typedef enum {
    MF_NOMINAL, /* no envelope is wanted: only the nominal values, and poison */
    MF_STRICT,
    MF_RELAXED,
    MF_GPU,
    MF_TPU,
    MF_TFLITE,
} mf_latitude;

/* What an engine approximates. */
typedef enum {
    MF_FN_EXP,
    MF_FN_EXP2,
    MF_FN_EXPM1,
    MF_FN_LOG,
    MF_FN_LOG2,
    MF_FN_LOG10,
    MF_FN_LOG1P,
    MF_FN_LOGISTIC,
    MF_FN_SQRT,
    MF_FN_RSQRT,
    MF_FN_CBRT,
    MF_FN_DIVIDE, /* beyond the roundings of a reciprocal and a product */
    MF_FN_POWER,
    MF_FN_POWER_LOG, /* of the logarithm, where a power is exp(y * log(x)) */
    MF_FN_SIN,
    MF_FN_COS,
    MF_FN_TAN,
    MF_FN_ASIN,
    MF_FN_ACOS,
    MF_FN_ATAN,
    MF_FN_ATAN2,
    MF_FN_SINH,
    MF_FN_COSH,
    MF_FN_TANH,
    MF_FN_ASINH,
    MF_FN_ACOSH,
    MF_FN_ATANH,
    MF_FN_ERF,
    MF_FN_ERFC,
    MF_FN_ERF_INV,
    MF_FN_LGAMMA,
    MF_FN_DIGAMMA,
    MF_FN_BESSEL_I1E,
    MF_FN_ZETA,
    MF_FN_COUNT
} mf_approximation;

/* An error in ULP of the true result. INFINITY if nothing is known. */
typedef struct {
    float bf16, f16, f32, f64;
} mf_accuracy;

/* How much precision a dot or a convolution asks for. */
typedef enum { MF_PRECISION_DEFAULT, MF_PRECISION_HIGH, MF_PRECISION_HIGHEST } mf_precision;

/* What a matrix unit may make of a factor before it multiplies. */
typedef struct {
    const mf_float_format *format; /* NULL if factors are left as they are */
    int pieces;  /* of that format, whose sum stands for a factor: 2 in bf16x3, 3 in bf16x6 */
    bool scaled; /* a scale may be moved into the factor first, and then other digits are lost */
} mf_narrowing;

typedef struct {
    const char *name;
    const mf_accuracy *accuracies; /* MF_FN_COUNT of them */
    /* For an op that asks for the highest accuracy. NULL, or an entry of 0, if it gets no more. */
    const mf_accuracy *best_accuracies;
    float margin; /* in ULP, added to each accuracy of f32 and f64 */
    /* How many roundings exp, sin and cos may make of their argument as they reduce it. */
    float argument_roundings;
    /* How many times a CPU's error a formula over exp and log may have, in f32. */
    float formula_scale;
    mf_narrowing factors[MF_PRECISION_HIGHEST + 1]; /* of types narrower than f64 */
    /* How far a fast convolution's intermediates may outgrow its terms; 0 if there is none. */
    float transform_growth;
    bool unordered_updates; /* even where an op promises that the last update wins on a CPU */
} mf_liberties;

const mf_liberties *mf_liberties_of(mf_latitude latitude);

static inline bool mf_is_relaxed(mf_latitude latitude) {
    return latitude >= MF_RELAXED;
}

const char *mf_latitude_name(mf_latitude latitude);
bool mf_latitude_named(const char *name, mf_latitude *latitude);

/* The error that a function may have, in ULP. */
double mf_permitted_ulps(mf_latitude latitude, mf_approximation function,
                         const mf_float_format *format, bool best);
/* The table's formula_scale, where a formula for this format runs in f32. */
double mf_formula_scale(mf_latitude latitude, const mf_float_format *format);

#endif
