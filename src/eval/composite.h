/* Evaluating a row through its `compute`, which is written in the words of compute/algebra.h. */
#ifndef MF_EVAL_COMPOSITE_H
#define MF_EVAL_COMPOSITE_H

#include "compute/algebra.h"
#include "eval/interpreter.h"

/* A row's `eval`. */
mf_status mf_eval_composite(mf_frame *frame, const mf_op *op);
#define MF_COMPOSITE(function) .compute = (function), .eval = mf_eval_composite
/* The same, for a dialect that does more round the row's `compute`. */
mf_status mf_eval_by(mf_frame *frame, const mf_op *op, mf_status (*compute)(mf_step *s));
/* A row's `compute` that gives its formula, or else its kernel, of one or two operands. */
mf_status mf_compute_formula(mf_step *s);

static inline const mf_tensor *mf_arg(const mf_step *s, int index) {
    assert(index < s->op->operands.count && mf_operand(s->frame, s->op, index));
    return mf_operand(s->frame, s->op, index);
}

static inline mf_dims mf_out_shape(const mf_step *s, int result) {
    return mf_result_shape(s->frame, s->op, result);
}

/* For working out again, from the operands' values, what `infer` worked out on its way. */
static inline mf_inference mf_recheck(mf_step *s) {
    return mf_inference_at(s->frame, s->op, &s->arena);
}

/* Ends the run as undefined, where a framework would raise an error. */
#define MF_CHECK(s, condition, ...)                                                                \
    do {                                                                                           \
        if (!(condition))                                                                          \
            return mf_fail_at((s)->frame->error, MF_UNDEFINED, (s)->op, __VA_ARGS__);              \
    } while (0)
mf_status mf_unsupported(mf_step *s, const char *what);

/* Fails unless an operand holds integers that are all exact. */
mf_status mf_require_exact_ints(mf_step *s, int operand);
/* Gives the result whose element at each index is that of operand 0 at the `source` of the index.
 */
mf_status mf_give_mapped(mf_step *s, int64_t (*source)(const mf_step *s, int axis, int64_t index));
/* Gives operand 0 in the shape of the result. */
mf_status mf_compute_reshape(mf_step *s);

#endif
