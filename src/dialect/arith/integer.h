/* MLIR's signless integer operations. An op, not a type, says how the bits are read, and a result
 * may be poison or undefined. arith, index and math share them. */
#ifndef MF_DIALECT_ARITH_INTEGER_H
#define MF_DIALECT_ARITH_INTEGER_H

#include "dialect/arith/arith.h"

/* Holds any operand in either reading, and any sum or signed product of two. */
typedef __int128 mf_wide;

/* One element of one op. */
typedef struct {
    mf_wide a, b;   /* the operands as signed; a unary op has its one twice */
    mf_wide ua, ub; /* and as unsigned */
    int bits;       /* of the operands */
    int result_bits;
    unsigned no_wrap; /* MF_NSW, MF_NUW */
    bool exact, non_negative;
    /* What the function may set beside giving the result. */
    mf_wide second;     /* result */
    const char *poison; /* the reason */
} mf_lane;

typedef enum {
    MF_ANY_OPERAND,
    MF_AMOUNT, /* of a shift, or an exponent */
    MF_UNSIGNED_DIVISOR,
    MF_SIGNED_DIVISOR,
} mf_second_operand;

/* A row's data. `apply` is never given operands whose behaviour is undefined. */
typedef struct {
    mf_wide (*apply)(mf_lane *lane);
    mf_second_operand second;
} mf_integer_op;

extern const mf_integer_op mf_integer_add, mf_integer_sub, mf_integer_mul, mf_integer_divs,
    mf_integer_divu, mf_integer_ceildivs, mf_integer_ceildivu, mf_integer_floordivs,
    mf_integer_rems, mf_integer_remu, mf_integer_maxs, mf_integer_maxu, mf_integer_mins,
    mf_integer_minu, mf_integer_shl, mf_integer_shrs, mf_integer_shru, mf_integer_and,
    mf_integer_or, mf_integer_xor;

/* Gives `value`, the result in the signed reading, and applies the lane's overflow flags to it and
 * to `unsigned_value`. */
mf_wide mf_check_wrap(mf_lane *lane, mf_wide value, mf_wide unsigned_value);

mf_status mf_arith_eval_integer(mf_frame *frame, const mf_op *op);
/* The same for an op whose row has other data. */
mf_status mf_arith_eval_lanes(mf_frame *frame, const mf_op *op, const mf_integer_op *semantics);
bool mf_arith_generate_integer(mf_gen *gen, const mf_op_kind *kind);

#endif
