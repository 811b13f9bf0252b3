/* Element types, and the scalars that hold their values while they are computed on. */
#ifndef MF_NUMBER_ELEMENT_H
#define MF_NUMBER_ELEMENT_H

#include "base/text.h"
#include "number/float_format.h"

#include <assert.h>

typedef enum {
    MF_KIND_NONE,     /* a type that misfold cannot compute on */
    MF_KIND_SIGNLESS, /* iN: read as signed, except that i1 is 0 or 1 */
    MF_KIND_SIGNED,   /* siN */
    MF_KIND_UNSIGNED, /* uiN */
    MF_KIND_INDEX,    /* 64 bits, read as signed */
    MF_KIND_FLOAT,
    MF_KIND_COMPLEX,
    MF_KIND_NESTED, /* the elements are tensors themselves: a tuple, or a token if there are none */
    MF_KIND_STRING, /* of bytes: see number/strings.h */
} mf_element_kind;

typedef struct {
    uint8_t kind;   /* an mf_element_kind */
    uint8_t bits;   /* of one part, for a complex number */
    uint8_t format; /* an mf_float_kind, for floats and complex numbers */
} mf_element;

#define MF_INT(bits) ((mf_element){MF_KIND_SIGNLESS, (uint8_t)(bits), 0})
#define MF_UINT(bits) ((mf_element){MF_KIND_UNSIGNED, (uint8_t)(bits), 0})
#define MF_I1 MF_INT(1)
#define MF_I32 MF_INT(32)
#define MF_I64 MF_INT(64)
#define MF_INDEX ((mf_element){MF_KIND_INDEX, 64, 0})
#define MF_F32 ((mf_element){MF_KIND_FLOAT, 32, MF_FORMAT_F32})
#define MF_F64 ((mf_element){MF_KIND_FLOAT, 64, MF_FORMAT_F64})
#define MF_STRING ((mf_element){MF_KIND_STRING, 64, 0})
#define MF_STRING_NAME "!tf_type.string"

/* Sets of element types, for saying what an op takes. */
typedef unsigned mf_classes;
enum {
    MF_BOOLS = 1,
    MF_SIGNED_INTS = 2, /* signless ones too */
    MF_UNSIGNED_INTS = 4,
    MF_FLOATS = 8,
    MF_COMPLEXES = 16,
    MF_INDEXES = 32,
    MF_QUANTIZED = 64, /* known to the IR only: no mf_element has this class */
    MF_STRINGS = 128,
    MF_INTS = MF_SIGNED_INTS | MF_UNSIGNED_INTS,
    MF_BITS = MF_BOOLS | MF_INTS,
    MF_INEXACT = MF_FLOATS | MF_COMPLEXES,
    MF_NUMBERS = MF_INTS | MF_INEXACT,
    MF_ANY_ELEMENT = MF_BOOLS | MF_NUMBERS,
};

/* One integer, extended to 64 bits as its type says, or one float, or one part of a complex. */
typedef union {
    int64_t i;
    uint64_t u;
    double f;
} mf_scalar;

mf_element mf_float_element(mf_float_kind format);

static inline bool mf_same_element(mf_element a, mf_element b) {
    return a.kind == b.kind && a.bits == b.bits && a.format == b.format;
}

static inline bool mf_is_string(mf_element element) {
    return element.kind == MF_KIND_STRING;
}

/* Whether its scalars are integers, as those of strings are. Its class says what it means. */
static inline bool mf_is_integer(mf_element element) {
    return (element.kind >= MF_KIND_SIGNLESS && element.kind <= MF_KIND_INDEX) ||
           mf_is_string(element);
}

static inline bool mf_is_bool(mf_element element) {
    return element.kind == MF_KIND_SIGNLESS && element.bits == 1;
}

/* Whether scalars of an integer type are read through `u`. */
static inline bool mf_is_unsigned(mf_element element) {
    return element.kind == MF_KIND_UNSIGNED || mf_is_bool(element);
}

static inline bool mf_is_complex(mf_element element) {
    return element.kind == MF_KIND_COMPLEX;
}

/* A float or a complex number. */
static inline bool mf_is_inexact(mf_element element) {
    return element.kind == MF_KIND_FLOAT || mf_is_complex(element);
}

/* How many scalars one element takes. */
static inline int mf_parts(mf_element element) {
    return mf_is_complex(element) ? 2 : 1;
}

/* The same width read in another way: as unsigned, say, or as the complex of a float. */
static inline mf_element mf_as_kind(mf_element element, mf_element_kind kind) {
    element.kind = (uint8_t)kind;
    return element;
}

static inline mf_element mf_part_element(mf_element element) {
    return mf_is_complex(element) ? mf_as_kind(element, MF_KIND_FLOAT) : element;
}

static inline const mf_float_format *mf_format_of(mf_element element) {
    return &mf_float_formats[element.format];
}

/* Bytes that one part takes in memory. Narrow types keep their bits at the low end. */
static inline size_t mf_part_size(mf_element element) {
    return element.bits <= 8 ? 1 : element.bits <= 16 ? 2 : element.bits <= 32 ? 4 : 8;
}

static inline size_t mf_element_size(mf_element element) {
    return mf_part_size(element) * (size_t)mf_parts(element);
}

mf_classes mf_class_of(mf_element element);

static inline uint64_t mf_bit_mask(mf_element element) {
    return UINT64_MAX >> (64 - element.bits);
}

/* The value of an integer type that has these low bits. */
static inline mf_scalar mf_wrap(mf_element element, uint64_t bits) {
    uint64_t sign = mf_is_unsigned(element) ? 0 : UINT64_C(1) << (element.bits - 1);
    return (mf_scalar){.u = ((bits & mf_bit_mask(element)) ^ sign) - sign};
}

/* The ends of a type's range; finite for floats. */
mf_scalar mf_lowest(mf_element element);
mf_scalar mf_highest(mf_element element);
/* `number` as a scalar of the type: rounded for floats, truncated and wrapped for integers. */
mf_scalar mf_scalar_of(mf_element element, double number);
double mf_scalar_number(mf_element element, mf_scalar value);

static inline bool mf_scalar_less(mf_element element, mf_scalar a, mf_scalar b) {
    return mf_is_inexact(element) ? a.f < b.f : mf_is_unsigned(element) ? a.u < b.u : a.i < b.i;
}

/* Names are MLIR's: "i32", "ui8", "bf16", "complex<f32>". */
void mf_append_element(mf_buffer *out, mf_element element);
bool mf_element_named(mf_span name, mf_element *element);
/* Decimal text that reads back as the same value: "true", "-3", "1.5", "1.0e+30", "inf", "nan".
 * A string is in quotes. */
void mf_append_scalar(mf_buffer *out, mf_element element, mf_scalar value);

#endif
