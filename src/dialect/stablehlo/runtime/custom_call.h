/* Ops whose work lies outside the module. */
#ifndef MF_DIALECT_STABLEHLO_RUNTIME_CUSTOM_CALL_H
#define MF_DIALECT_STABLEHLO_RUNTIME_CUSTOM_CALL_H

#include "eval/interpreter.h"

/* Yields open results of the op's types. Their nominal values mean nothing, so a run that wants
 * only those must fail instead. `why` is as for mf_open. */
mf_status mf_hlo_yield_unknown(mf_frame *frame, const mf_op *op, const char *why);

/* The target of a custom call that is no annotation or check; NULL for any other op. */
const char *mf_hlo_unknown_callee(const mf_op *op);

#endif
