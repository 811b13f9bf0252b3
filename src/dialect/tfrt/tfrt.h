/* TensorFlow's runtime: its basic kernels, and the fallback ops that run TensorFlow's own.
 *
 * Kernels run in the order of the text, which is one that their chains permit. Each chain carries
 * the accesses to resources that it follows, so a run fails at two accesses that another order
 * could swap. A run that ends has therefore the results of every order. */
#ifndef MF_DIALECT_TFRT_TFRT_H
#define MF_DIALECT_TFRT_TFRT_H

#include "eval/interpreter.h"
#include "rewrite/pass.h"

extern const mf_op_def mf_tfrt_control_ops[];
extern const mf_type_def mf_tfrt_chain, mf_tfrt_tensor, mf_tfrt_tensor_handle;
extern const mf_pass mf_tf_to_tfrt_pass;

/* Notes that the op, after its chains, reads or writes the resources with these keys. If its first
 * result is a chain, gives that. */
mf_status mf_give_chain(mf_frame *frame, const mf_op *op, const uint64_t *keys, int count,
                        bool writes);

/* A fallback op spells TensorFlow's types and shapes as corert's. This goes to those, or back. */
const mf_attr *mf_respell_for_fallback(mf_arena *arena, const mf_attr *attr, bool back);
/* And it lists attributes as pairs of a name and a value. */
const mf_attr *mf_fallback_attrs(mf_arena *arena, mf_named_attrs attrs);

#endif
