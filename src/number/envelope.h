/* The envelope of one scalar: the results that a correct compiler may give for it.
 * docs/envelope.md states the rules; the kernels apply them. */
#ifndef MF_NUMBER_ENVELOPE_H
#define MF_NUMBER_ENVELOPE_H

#include "base/memory.h"
#include "number/element.h"
#include "number/latitude.h"

#include <math.h>

/* What an op itself asks of a function's accuracy. */
typedef struct {
    double absolute, relative, epsilons; /* the largest of them is the error permitted */
    bool best; /* in place of those: the most accurate version that the engine has */
} mf_tolerance;

/* What every kernel is told by its caller. */
typedef struct {
    mf_latitude latitude;
    const void *origin; /* recorded in the scalars that this call opens; kernels never look at it */
    bool poisons;       /* a result that the operation leaves undefined is poison, not just open */
    const mf_tolerance *tolerance; /* or NULL */
} mf_numerics;

/* Whether the op states an error, which then replaces the latitude's. */
static inline bool mf_states_error(const mf_numerics *numerics) {
    return numerics->tolerance && !numerics->tolerance->best;
}

/* From the most known to the least. */
typedef enum { MF_EXACT, MF_BOUNDED, MF_OPEN, MF_POISON } mf_state;

typedef struct {
    union {
        /* Exact (both are the value) or bounded. A bounded interval holds no NaN, and holds both
         * zeros if it holds one. It always holds the real-number result. */
        struct {
            mf_scalar low, high;
        };
        /* Open or poison. */
        struct {
            const char *why;
            const void *origin;
        };
    };
    /* What a regrouping compiler can make of the float expression behind this scalar. */
    double excess;   /* how far the magnitudes of its terms add up to more than its own */
    float up, down;  /* log2 of the product of its factors above 1, and of those below 1 */
    float terms;     /* of the sum that it is */
    float exponents; /* the summed size of the arguments of the exponentials among its factors */
    float steps;     /* operations that were exact so far, and need not be in another order */
    int16_t quantum; /* every term is a multiple of 2^quantum */
    uint8_t state;   /* an mf_state */
    bool given; /* exact to the bit, with no expression behind it: a tensor keeps only its value */
} mf_bound;

/* Anything from low to high, with no expression behind it. */
mf_bound mf_between(const mf_numerics *numerics, mf_element element, mf_scalar low, mf_scalar high);
/* `why` is a literal that completes "... is open because". */
mf_bound mf_open(const mf_numerics *numerics, const char *why);
/* Open, or poison if the numerics say so. */
mf_bound mf_undefined(const mf_numerics *numerics, const char *why);
/* Permits whatever either permits. */
mf_bound mf_hull(const mf_numerics *numerics, mf_element element, const mf_bound *a,
                 const mf_bound *b);

static inline bool mf_is_open(const mf_bound *bound) {
    return bound->state >= MF_OPEN;
}

/* A run without an envelope still tracks poison. */
static inline bool mf_is_recorded(const mf_numerics *numerics, const mf_bound *bound) {
    return numerics->latitude != MF_NOMINAL || bound->state == MF_POISON;
}

static inline const mf_bound *mf_less_known(const mf_bound *a, const mf_bound *b) {
    return b->state > a->state ? b : a;
}

/* The largest size in a float interval. */
static inline double mf_reach(const mf_bound *bound) {
    double low = fabs(bound->low.f), high = fabs(bound->high.f);
    return low > high ? low : high;
}

/* Exact at powers of two and straight between them, so at most 0.087 too low. */
static inline float mf_rough_log2(double size) {
    mf_scalar bits = {.f = size};
    return (float)((double)(bits.i - (INT64_C(1023) << 52)) * 0x1p-52);
}

/* Records a float interval as a single factor, with no product behind it. */
static inline void mf_restart_product(mf_bound *bound) {
    double reach = mf_reach(bound);
    bool one_sign = bound->low.f > 0 || bound->high.f < 0;
    double least = one_sign ? MF_MIN(fabs(bound->low.f), fabs(bound->high.f)) : reach;
    bound->up = reach > 1 && isfinite(reach) ? mf_rough_log2(reach) + 0.09F : 0;
    bound->down = least < 1 && least > 0 ? mf_rough_log2(least) : 0;
}

/* Zero is a multiple of everything; two of its quanta still add up within an int16_t. */
enum { MF_QUANTUM_OF_ZERO = 8000 };

static inline int16_t mf_quantum_of(mf_scalar value) {
    if (value.f == 0)
        return MF_QUANTUM_OF_ZERO;
    int field = (int)(value.u >> 52 & 0x7ff);
    return (int16_t)(field - 1075 + __builtin_ctzll(value.u | UINT64_C(1) << 52));
}

/* Exact, as an input or a constant is. */
static inline mf_bound mf_given(mf_element element, mf_scalar value) {
    mf_bound bound = {.low = value, .high = value, .terms = 1, .state = MF_EXACT, .given = true};
    if (mf_is_inexact(element)) {
        bound.quantum = mf_quantum_of(value);
        mf_restart_product(&bound);
    }
    return bound;
}

bool mf_permits(mf_latitude latitude, mf_element element, const mf_bound *bound,
                mf_scalar observed);
/* "3", "[1.0, 1.5]", "any value" or "poison". */
void mf_append_bound(mf_buffer *out, mf_element element, const mf_bound *bound);
/* The lowest and highest values of the type that a bounded scalar permits. */
void mf_permitted_ends(mf_element element, const mf_bound *bound, mf_scalar *low, mf_scalar *high);

/* One element with its envelope. The second part is used by complex numbers only. */
typedef struct {
    mf_scalar value[2];
    mf_bound bound[2];
} mf_cell;

mf_cell mf_given_cell(mf_element element, mf_scalar value);
/* Widens `cell` to permit what `other` does. Its nominal value stays. */
void mf_widen_cell(const mf_numerics *numerics, mf_element element, mf_cell *cell,
                   const mf_cell *other);
void mf_open_cell(const mf_numerics *numerics, mf_cell *cell, const mf_bound *bound);

#endif
