#include "number/float_format.h"

#include "base/memory.h"
#include "base/parallel.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define FORMAT(name, bits, precision, min_exponent, specials, largest)                             \
    {                                                                                              \
        name, bits, precision, -(min_exponent), MF_SPECIALS_##specials, largest,                   \
            0x1p-##min_exponent, 0x1p-##precision                                                  \
    }

/* The fourth column is the smallest normal's exponent, negated. */
const mf_float_format mf_float_formats[MF_FORMAT_COUNT] = {
    [MF_FORMAT_F32] = FORMAT("f32", 32, 24, 126, IEEE, FLT_MAX),
    [MF_FORMAT_F64] = FORMAT("f64", 64, 53, 1022, IEEE, DBL_MAX),
    [MF_FORMAT_F16] = FORMAT("f16", 16, 11, 14, IEEE, 65504),
    [MF_FORMAT_BF16] = FORMAT("bf16", 16, 8, 126, IEEE, 0x1.fep127),
    [MF_FORMAT_TF32] = FORMAT("tf32", 19, 11, 126, IEEE, 0x1.ffcp127),
    [MF_FORMAT_F8E5M2] = FORMAT("f8E5M2", 8, 3, 14, IEEE, 57344),
    [MF_FORMAT_F8E4M3] = FORMAT("f8E4M3", 8, 4, 6, IEEE, 240),
    [MF_FORMAT_F8E3M4] = FORMAT("f8E3M4", 8, 5, 2, IEEE, 15.5),
    [MF_FORMAT_F8E4M3FN] = FORMAT("f8E4M3FN", 8, 4, 6, NAN_ALL_ONES, 448),
    [MF_FORMAT_F8E5M2FNUZ] = FORMAT("f8E5M2FNUZ", 8, 3, 15, NAN_FOR_NEGATIVE_ZERO, 57344),
    [MF_FORMAT_F8E4M3FNUZ] = FORMAT("f8E4M3FNUZ", 8, 4, 7, NAN_FOR_NEGATIVE_ZERO, 240),
    [MF_FORMAT_F8E4M3B11FNUZ] = FORMAT("f8E4M3B11FNUZ", 8, 4, 10, NAN_FOR_NEGATIVE_ZERO, 30),
    [MF_FORMAT_F8E8M0FNU] = FORMAT("f8E8M0FNU", 8, 1, 127, POWERS_OF_TWO, 0x1p127),
    [MF_FORMAT_F6E2M3FN] = FORMAT("f6E2M3FN", 6, 4, 0, NONE, 7.5),
    [MF_FORMAT_F6E3M2FN] = FORMAT("f6E3M2FN", 6, 3, 2, NONE, 28),
    [MF_FORMAT_F4E2M1FN] = FORMAT("f4E2M1FN", 4, 2, 0, NONE, 6),
};

typedef union {
    double value;
    uint64_t bits;
} punned;

double mf_power_of_two(int exponent) {
    if (exponent < DBL_MIN_EXP - 1 || exponent >= DBL_MAX_EXP)
        return ldexp(1, exponent);
    return (punned){.bits = (uint64_t)(exponent + 1023) << 52}.value;
}

/* The exponent that the format would give `value`, were it unbounded above. */
static int exponent_in(const mf_float_format *format, double value) {
    return MF_MAX((int)((punned){value}.bits >> 52 & 0x7ff) - 1023, format->min_exponent);
}

double mf_ulp(const mf_float_format *format, double value) {
    return mf_power_of_two(exponent_in(format, value) - format->precision + 1);
}

/* A finite magnitude's place among the format's values, counted from zero. For every format with a
 * zero, that is its encoding. */
static uint64_t ordinal(const mf_float_format *format, double magnitude) {
    uint64_t binades = (uint64_t)(exponent_in(format, magnitude) - format->min_exponent);
    return (binades << (format->precision - 1)) +
           (uint64_t)llrint(magnitude / mf_ulp(format, magnitude));
}

double mf_decode_float(const mf_float_format *format, uint64_t bits) {
    if (format->bits == 64)
        return (punned){.bits = bits}.value;
    if (format->specials == MF_SPECIALS_POWERS_OF_TWO)
        return (bits & 0xff) == 0xff ? NAN
                                     : mf_power_of_two((int)(bits & 0xff) + format->min_exponent);
    int fraction_bits = format->precision - 1;
    uint64_t sign = UINT64_C(1) << (format->bits - 1), hidden = UINT64_C(1) << fraction_bits;
    uint64_t fraction = bits & (hidden - 1);
    int field = (int)((bits & (sign - 1)) >> fraction_bits);
    double value = (double)(field ? hidden + fraction : fraction) *
                   mf_power_of_two(MF_MAX(field, 1) - 1 + format->min_exponent - fraction_bits);
    if (value > format->largest)
        value = fraction ? NAN : INFINITY;
    if (format->specials == MF_SPECIALS_NAN_FOR_NEGATIVE_ZERO && value == 0 && (bits & sign))
        return NAN;
    return bits & sign ? -value : value;
}

static uint64_t encode_power_of_two(const mf_float_format *format, double value) {
    if (!(value > 0) || isinf(value))
        return 0xff;
    uint64_t place = MF_MAX(ordinal(format, value), 1) - 1;
    return MF_MIN(place, 0xff);
}

/* A normal number of the format is a double with fewer digits and another bias. */
MF_INLINE uint64_t rebias(const mf_float_format *format) {
    return (uint64_t)(1022 + format->min_exponent) << 52;
}

MF_INLINE uint64_t normal_ordinal(const mf_float_format *format, double magnitude) {
    int dropped = 53 - format->precision;
    uint64_t bits;
    memcpy(&bits, &magnitude, sizeof bits);
    bits -= rebias(format);
    return (bits + (UINT64_C(1) << (dropped - 1)) - 1 + (bits >> dropped & 1)) >> dropped;
}

/* These two return false unless each number is normal or zero. */
MF_VECTORISED static bool decode_usual_halves(mf_float_format format, int count,
                                              const uint16_t *halves, double *values) {
    int unusual = 0;
    for (int i = 0; i < count; i++) {
        uint64_t half = halves[i], size = half & 0x7fff,
                 bits = size ? (size << (53 - format.precision)) + rebias(&format) : 0;
        double value;
        bits |= half >> 15 << 63;
        memcpy(&value, &bits, sizeof value);
        values[i] = value;
        unusual |= (fabs(value) > format.largest) | ((fabs(value) < format.tiny) & (value != 0));
    }
    return !unusual;
}

MF_VECTORISED static bool encode_usual_halves(mf_float_format format, int count,
                                              const double *values, uint16_t *halves) {
    int unusual = 0;
    for (int i = 0; i < count; i++) {
        double size = fabs(values[i]);
        uint64_t bits, place = normal_ordinal(&format, size);
        memcpy(&bits, &values[i], sizeof bits);
        halves[i] = (uint16_t)(bits >> 63 << 15 | (size == 0 ? 0 : place));
        unusual |= (!(size <= format.largest)) | ((size < format.tiny) & (size != 0));
    }
    return !unusual;
}

void mf_decode_halves(const mf_float_format *format, int count, const uint16_t *bits,
                      double *values) {
    if (count > 1 && decode_usual_halves(*format, count, bits, values))
        return;
    for (int i = 0; i < count; i++)
        values[i] = mf_decode_float(format, bits[i]);
}

void mf_encode_halves(const mf_float_format *format, int count, const double *values,
                      uint16_t *bits) {
    if (count > 1 && encode_usual_halves(*format, count, values, bits))
        return;
    for (int i = 0; i < count; i++)
        bits[i] = (uint16_t)mf_encode_float(format, values[i]);
}

uint64_t mf_encode_float(const mf_float_format *format, double value) {
    if (format->bits == 64)
        return (punned){value}.bits;
    if (format->specials == MF_SPECIALS_POWERS_OF_TWO)
        return encode_power_of_two(format, value);
    uint64_t sign_bit = UINT64_C(1) << (format->bits - 1), sign = signbit(value) ? sign_bit : 0;
    if (fabs(value) >= format->tiny && fabs(value) <= format->largest)
        return sign | normal_ordinal(format, fabs(value));
    uint64_t place = isfinite(value) ? ordinal(format, fabs(value)) : UINT64_MAX;
    if (place == 0 && format->specials == MF_SPECIALS_NAN_FOR_NEGATIVE_ZERO)
        return 0;
    if (fabs(value) <= format->largest)
        return sign | place;
    uint64_t last = ordinal(format, format->largest);
    if (place <= last)
        return sign | place;
    switch (format->specials) {
    case MF_SPECIALS_IEEE:
        return sign | (last + 1) | (isnan(value) ? UINT64_C(1) << (format->precision - 2) : 0);
    case MF_SPECIALS_NAN_ALL_ONES: return sign | (sign_bit - 1);
    case MF_SPECIALS_NAN_FOR_NEGATIVE_ZERO: return sign_bit;
    default: return isnan(value) ? 0 : sign | last;
    }
}

uint64_t mf_ulp_distance(const mf_float_format *format, double a, double b) {
    uint64_t infinite = ordinal(format, format->largest) + 1;
    uint64_t first = isinf(a) ? infinite : ordinal(format, fabs(a));
    uint64_t second = isinf(b) ? infinite : ordinal(format, fabs(b));
    if ((a < 0) != (b < 0))
        return first + second;
    return first > second ? first - second : second - first;
}
