/* Elementwise kernels. A kernel pairs the loops that compute nominal values with the rules that
 * compute their envelopes; mf_apply runs them and settles every case that needs no
 * rule. */
#ifndef MF_NUMBER_KERNEL_H
#define MF_NUMBER_KERNEL_H

#include "base/parallel.h"
#include "number/envelope.h"

typedef struct mf_kernel mf_kernel;
typedef long double _Complex mf_complex;

/* One use of a kernel on one element type. */
typedef struct {
    mf_numerics numerics;
    const mf_kernel *kernel;
    mf_element element;
    const mf_float_format *format;
    bool relaxed;
    bool regroups; /* relaxed, or inside a reduction, which may run in any order */
} mf_site;

/* Results need not be wrapped or rounded. A unary kernel is given `a` twice, here and below. */
typedef void mf_loop(const mf_site *site, int count, const mf_scalar *a, const mf_scalar *b,
                     mf_scalar *out);
/* No operand is poison, and a float rule sees no open one either. */
typedef mf_bound mf_rule(const mf_site *site, const mf_bound *a, const mf_bound *b);
/* Each pointer is to a real part and an imaginary one, all finite and neither open nor poison. */
typedef void mf_complex_rule(const mf_site *site, const mf_bound *a, const mf_bound *b,
                             mf_bound *out);

typedef enum { MF_GIVES_SAME, MF_GIVES_BOOL, MF_GIVES_REAL } mf_gives;

struct mf_kernel {
    int arity;
    mf_gives gives;

    mf_loop *integers;
    /* Why the result is not defined for these operands, or NULL. The loop still gives a value. */
    const char *(*undefined)(mf_element element, mf_scalar a, mf_scalar b);
    mf_rule *integer_rule; /* for operands that are not all exact; without one, they give open */

    mf_loop *floats;
    mf_rule *float_rule;
    bool approximate;                   /* IEEE 754 does not fix its result, even under strict */
    const struct mf_function *function; /* for the loop and rule of number/function.h */

    bool partwise; /* a complex number is just two floats to it */
    mf_complex (*complexes)(mf_complex a, mf_complex b);
    mf_complex_rule *complex_rule; /* NULL for a smooth function */

    /* Only for kernels that are associative and commutative over the reals or the integers. */
    mf_scalar (*identity)(mf_element element);
    bool idempotent;
};

/* Defines a loop from an expression over the mf_scalar values `x` and `y`. */
#define MF_LOOP(name, field, expression)                                                           \
    static void name(const mf_site *site, int count, const mf_scalar *a, const mf_scalar *b,       \
                     mf_scalar *out) {                                                             \
        for (int i = 0; i < count; i++) {                                                          \
            mf_scalar x = a[i], y = b[i];                                                          \
            (void)y;                                                                               \
            out[i].field = (expression);                                                           \
        }                                                                                          \
    }

/* The same, for an expression that vector instructions can compute. */
#define MF_VECTOR_LOOP(name, field, expression) MF_VECTORISED MF_LOOP(name, field, expression)

/* Parts of a kernel's row. */
#define MF_ON_INTEGERS(loop, rule) .integers = (loop), .integer_rule = (rule)
#define MF_ON_FLOATS(loop, rule) .floats = (loop), .float_rule = (rule)
#define MF_ON_COMPLEXES(function, rule) .complexes = (function), .complex_rule = (rule)
/* Defines the `complexes` of a kernel from an expression over `a` and `b`. */
#define MF_COMPLEX(name, expression)                                                               \
    static mf_complex name(mf_complex a, mf_complex b) {                                           \
        return expression;                                                                         \
    }

mf_site mf_site_of(const mf_numerics *numerics, const mf_kernel *kernel, mf_element element);
/* The error that the latitude permits in a function here, in ULP. */
double mf_site_ulps(const mf_site *site, mf_approximation function);
bool mf_kernel_takes(const mf_kernel *kernel, mf_element element);
mf_element mf_kernel_result(const mf_kernel *kernel, mf_element operand);

static inline mf_loop *mf_loop_of(const mf_site *site) {
    return mf_is_integer(site->element) ? site->kernel->integers : site->kernel->floats;
}

/* Whether exact operands always give a result that is as good as given. */
bool mf_keeps_given(const mf_site *site);
/* The bound of one real result, whose value the loop gave as `nominal`. */
mf_bound mf_lane_bound(const mf_site *site, const mf_bound *a, const mf_bound *b,
                       mf_scalar nominal);
/* The value and bound of one element. A unary kernel is given `a` twice. `out` may be an operand.
 */
void mf_apply(const mf_site *site, const mf_cell *a, const mf_cell *b, mf_cell *out);

/* number/arithmetic.c. Integers wrap; their signedness is their element type's. */
extern const mf_kernel mf_kernel_add, mf_kernel_subtract, mf_kernel_multiply, mf_kernel_divide,
    mf_kernel_remainder, mf_kernel_negate, mf_kernel_square;
/* number/piecewise.c. Maximum and minimum propagate NaN. */
extern const mf_kernel mf_kernel_maximum, mf_kernel_minimum, mf_kernel_abs, mf_kernel_sign,
    mf_kernel_floor, mf_kernel_ceil, mf_kernel_round, mf_kernel_round_even, mf_kernel_truncate;
/* number/bitwise.c. A shift by the width or more shifts every bit out. */
extern const mf_kernel mf_kernel_and, mf_kernel_or, mf_kernel_xor, mf_kernel_not,
    mf_kernel_shift_left, mf_kernel_shift_right_arithmetic, mf_kernel_shift_right_logical,
    mf_kernel_popcount, mf_kernel_leading_zeros;
/* number/function.c. */
extern const mf_kernel mf_kernel_exp, mf_kernel_expm1, mf_kernel_log, mf_kernel_log1p,
    mf_kernel_logistic, mf_kernel_tanh, mf_kernel_sin, mf_kernel_cos, mf_kernel_tan, mf_kernel_sqrt,
    mf_kernel_rsqrt, mf_kernel_cbrt, mf_kernel_exp2, mf_kernel_log2;
/* number/encoding.c. */
extern const mf_kernel mf_kernel_is_finite;
/* number/power.c. */
extern const mf_kernel mf_kernel_power, mf_kernel_atan2;

#endif
