/* Ops whose work lies outside the module. */
#ifndef MF_DIALECT_STABLEHLO_RUNTIME_CUSTOM_CALL_H
#define MF_DIALECT_STABLEHLO_RUNTIME_CUSTOM_CALL_H

#include "eval/interpreter.h"

/* Yields open results of the op's types. Their nominal values mean nothing, so a run that wants
 * only those fails instead. `why` is as for mf_open. */
mf_status mf_hlo_yield_unknown(mf_frame *frame, const mf_op *op, const char *why);

/* Whether it only says where its operand lives or how that is laid out, in any dialect. */
bool mf_hlo_is_annotation(const mf_op *op);
/* The target of a custom call that is no annotation or check; NULL for any other op. */
const char *mf_hlo_unknown_callee(const mf_op *op);

#endif
