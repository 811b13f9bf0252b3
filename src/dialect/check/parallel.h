/* interpreter.run_parallel. Its "programs" has a row for each replica, with a function for each
 * partition. Its operands are their arguments in turn, and its results are theirs. */
#ifndef MF_DIALECT_CHECK_PARALLEL_H
#define MF_DIALECT_CHECK_PARALLEL_H

#include "eval/interpreter.h"

/* The op is checked only as it runs: a compiler that lacks the dialect takes it in any form. */
mf_status mf_eval_run_parallel(mf_frame *frame, const mf_op *op);

#endif
