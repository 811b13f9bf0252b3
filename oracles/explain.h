/* Answers to "where does it go wrong?" and "why can you not tell?". Each appends one line, or
 * nothing if it has no answer. */
#ifndef MF_ORACLES_EXPLAIN_H
#define MF_ORACLES_EXPLAIN_H

#include "oracles/check.h"

/* Finds the first op of the entry function whose result the target gets wrong, by having the
 * function return the results of its ops. NULL if no single result shows it. */
const mf_op *mf_first_wrong_op(mf_target *target, const mf_case *test, int set,
                               const char *options);
void mf_explain_first_wrong_op(mf_target *target, const mf_case *test, int set, const char *options,
                               mf_buffer *out);

/* Names the op that leaves a result open, or at which bounds first grow wide, on the first set of
 * inputs. */
void mf_explain_blur(const mf_case *test, mf_latitude latitude, const mf_limits *limits,
                     mf_buffer *out);

#endif
