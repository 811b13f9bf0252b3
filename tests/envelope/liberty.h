/* The liberties that compilers take with floats, as random rewrites of a StableHLO program whose
 * nominal results then stand for a compiler's. Nothing here uses the envelope's rules. */
#ifndef MF_TESTS_ENVELOPE_LIBERTY_H
#define MF_TESTS_ENVELOPE_LIBERTY_H

#include "base/choice.h"
#include "eval/case.h"

typedef enum {
    /* Permitted under strict. */
    REORDER_SUMS,
    REORDER_TIES,
    APPROXIMATE,
    /* Permitted under relaxed. */
    FUSE,
    REGROUP,
    DISTRIBUTE,
    USE_RECIPROCALS,
    USE_IDENTITIES,
    FLUSH,
    WIDEN,
    /* Never permitted. */
    DROP_BITS,
    APPROXIMATE_BADLY,
    LIBERTY_COUNT
} liberty;

/* Takes the liberty at some of the places where it applies. */
void take_liberty(mf_case *test, liberty which, mf_choices *choices);

/* liberal_ops.c: rows for what StableHLO cannot say. Each evaluates nominally, and draws on the
 * mf_choices that are the run's `context`. */
extern const mf_op_def fused_multiply_add_row, flush_row, drop_bits_row;
/* These move the result of the function that gives their operand. */
extern const mf_op_def approximate_row, approximate_badly_row;
/* These stand in for a float dot_general, and a reduce that adds or multiplies one float input. */
extern const mf_op_def shuffled_dot_row, shuffled_reduce_row;

/* The error that engines were measured to have in the function, in ULP; 0 if it is none. */
double measured_error(const mf_op *op);

#endif
