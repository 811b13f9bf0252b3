/* Loops to C: what the files of that step share.
 *
 * Every scalar is a U (64 bits, unsigned) that holds the bits of its own type and zeros above them,
 * and every tensor is a static array of those. No function is recursive, so one array serves each
 * value; a result takes over the array of an operand that nothing reads afterwards. */
#ifndef MF_LOWER_C_EMITTER_H
#define MF_LOWER_C_EMITTER_H

#include "lower/lower.h"

typedef struct {
    const mf_op *op;
    mf_values results; /* variables that stand for what it returns */
    bool finished;
} mf_c_function;

typedef struct {
    mf_buffer globals, code, *out; /* `out` is the one that is being written */
    mf_arena arena;
    mf_counters *log;
    MF_ARRAY(mf_c_function) functions;
    const mf_value **lender; /* by value id: whose array it has, or NULL for its own */
    int *uses_left;          /* by value id */
    int next_id, next_label;
    int first_label; /* of the blocks of the innermost region that may have several */
    int64_t cells;
} mf_emitter;

typedef struct mf_c_row {
    const char *name;
    const char *alias; /* another op that means the same, or NULL */
    /* An expression for each result, in which $0 is the bits of an operand, $s0 its value as a
     * signed integer, and $f0 as a double. Of operand 0's type, $w is the width, $m every bit, $h
     * the highest one and $e the exponent's; $r is the result's width. A float result is a double,
     * unless the expression begins with '='. */
    const char *values[2];
    void (*emit)(mf_emitter *e, const mf_op *op); /* in place of those; NULL if it needs no code */
    int in_place; /* 1 + the operand whose array the result may take over */
} mf_c_row;

extern const mf_c_row mf_c_scalar_rows[], mf_c_tensor_rows[], mf_c_control_rows[];

/* Appends text, in which %v is a value, %S one as a signed integer, %F one as a double, %s a
 * string, %i an int, %d an int64_t and %u a uint64_t. */
void mf_c_put(mf_emitter *e, const char *format, ...);
/* Assigns an expression in the notation of a row to one of the op's results. */
void mf_c_compute(mf_emitter *e, const mf_op *op, int result, const char *expression);
/* Assigns all at once, so that a target may be among the sources: the op's operands from `first`.
 */
void mf_c_assign(mf_emitter *e, mf_values targets, const mf_op *op, int first);
void mf_c_copy(mf_emitter *e, const mf_value *target, const mf_value *source);
/* A new static variable. */
mf_value *mf_c_variable(mf_emitter *e, const mf_type *type);
/* Every op of the block but its terminator, which it returns. */
const mf_op *mf_c_block(mf_emitter *e, const mf_block *block);
/* A region that may have several blocks, and yields to `results`. */
void mf_c_region(mf_emitter *e, const mf_region *region, mf_values results);
/* The place of a function among the emitter's, or -1. */
int mf_c_find_function(const mf_emitter *e, const mf_op *function);
/* Appends the definitions of the helpers that `code` calls, and all that they need. */
void mf_c_prelude(mf_buffer *out, const char *code);

#define MF_C_BURN "if (--fuel < 0) return OUT_OF_FUEL;\n"

static inline int64_t mf_c_count(const mf_value *value) {
    return mf_dims_product(mf_shape_of(value->type));
}

#endif
