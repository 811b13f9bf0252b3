/* The verifier. Every other engine assumes a module that has passed it. */
#ifndef MF_IR_VERIFY_H
#define MF_IR_VERIFY_H

#include "ir/ir.h"

mf_status mf_verify(const mf_module *module, mf_error *error);
/* The same for a module that was just read. An op whose dialect lets it fail only when it runs
 * is marked as a misfit, which mf_verify passes and mf_verify_op does not. */
mf_status mf_verify_as_read(mf_module *module, mf_error *error);
/* Before and after a pass. An op that could only ever fail, in a branch that is never taken, is
 * seen to once its shape operand is folded. It alone becomes a misfit: that is not the pass's
 * fault. */
void mf_note_open_shapes(mf_module *module);
mf_status mf_verify_after_pass(mf_module *module, mf_error *error);
/* Checks one op against its row: not the ops inside it, nor where its operands come from. */
mf_status mf_verify_op(const mf_op *op, mf_error *error);
/* Only as much of that as inference relies on: counts, attributes and blocks. */
mf_status mf_verify_structure(const mf_op *op, mf_error *error);

/* The same for a new op whose result types are guesses. They become what its row infers, and so
 * stand only where nothing but the op's own text can say. */
mf_status mf_retype_op(mf_op *op, mf_error *error);

#endif
