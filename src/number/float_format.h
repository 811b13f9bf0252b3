/* The binary floating-point formats, and conversion between their bits and double, which holds
 * every value of each. */
#ifndef MF_NUMBER_FLOAT_FORMAT_H
#define MF_NUMBER_FLOAT_FORMAT_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    MF_FORMAT_F32,
    MF_FORMAT_F64,
    MF_FORMAT_F16,
    MF_FORMAT_BF16,
    MF_FORMAT_TF32,
    MF_FORMAT_F8E5M2,
    MF_FORMAT_F8E4M3,
    MF_FORMAT_F8E3M4,
    MF_FORMAT_F8E4M3FN,
    MF_FORMAT_F8E5M2FNUZ,
    MF_FORMAT_F8E4M3FNUZ,
    MF_FORMAT_F8E4M3B11FNUZ,
    MF_FORMAT_F8E8M0FNU,
    MF_FORMAT_F6E2M3FN,
    MF_FORMAT_F6E3M2FN,
    MF_FORMAT_F4E2M1FN,
    MF_FORMAT_COUNT
} mf_float_kind;

/* How a format spends the patterns that IEEE 754 keeps for infinities and NaNs. */
typedef enum {
    MF_SPECIALS_IEEE,
    MF_SPECIALS_NAN_ALL_ONES,          /* no infinity */
    MF_SPECIALS_NAN_FOR_NEGATIVE_ZERO, /* no infinity */
    MF_SPECIALS_NONE,                  /* overflow saturates */
    MF_SPECIALS_POWERS_OF_TWO,         /* no sign, zero or infinity; all ones is NaN */
} mf_specials;

typedef struct {
    const char *name;
    int bits;
    int precision;    /* significand bits, with the hidden one */
    int min_exponent; /* of the smallest normal */
    mf_specials specials;
    double largest;
    double tiny; /* the smallest normal */
    double unit; /* 2^-precision: the most that one rounding changes a normal value, relatively */
} mf_float_format;

extern const mf_float_format mf_float_formats[MF_FORMAT_COUNT];

double mf_decode_float(const mf_float_format *format, uint64_t bits);
/* Rounds to nearest, ties to even. */
uint64_t mf_encode_float(const mf_float_format *format, double value);

/* The same for many values of a format of 16 bits. */
void mf_decode_halves(const mf_float_format *format, int count, const uint16_t *bits,
                      double *values);
void mf_encode_halves(const mf_float_format *format, int count, const double *values,
                      uint16_t *bits);

static inline double mf_round_float(const mf_float_format *format, double value) {
    return format->bits == 64   ? value
           : format->bits == 32 ? (float)value
                                : mf_decode_float(format, mf_encode_float(format, value));
}

/* 2^exponent, for any exponent. */
double mf_power_of_two(int exponent);
/* The gap between the format's values near a finite `value`. */
double mf_ulp(const mf_float_format *format, double value);
/* How many of the format's values lie between two that are not NaN, counting one end. */
uint64_t mf_ulp_distance(const mf_float_format *format, double a, double b);

#endif
