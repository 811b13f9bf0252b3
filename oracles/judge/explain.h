/* Answers to "where does it go wrong?" and "why can you not tell?". Each appends one line, or
 * nothing if it has no answer. */
#ifndef MF_ORACLES_JUDGE_EXPLAIN_H
#define MF_ORACLES_JUDGE_EXPLAIN_H

#include "oracles/judge/judge.h"

/* "'dialect.op' on line 3", with the name of what it calls if that is outside the module. */
void mf_append_op(mf_buffer *out, const mf_op *op);
/* Whether there is a point in having the entry function return this value. */
bool mf_is_exposable(const mf_value *value);

/* Names the op that leaves a result open, or at which bounds first grow wide, on the first set of
 * inputs. */
void mf_explain_blur(const mf_case *test, mf_latitude latitude, const mf_limits *limits,
                     mf_buffer *out);

/* Whether the module does not say what the op gives, as with a custom call or random bits. */
bool mf_is_unknown(const mf_op *op);
/* Lists such ops. */
void mf_explain_unknown_ops(const mf_case *test, mf_buffer *out);

/* Says so if `observed` is wrong under `relaxed`, but agrees once a matrix unit rounds the factors:
 * that of `device`, or of any if that is NULL. */
void mf_explain_matmul_precision(const mf_case *test, int set, const mf_tensors *observed,
                                 mf_latitude device, const mf_limits *limits, mf_buffer *out);

#endif
