/* A module's resources: the entries of its "{-# ... #-}" trailer. They live in its arena. */
#ifndef MF_IR_RESOURCE_H
#define MF_IR_RESOURCE_H

#include "ir/ir.h"

void mf_copy_resources(mf_module *to, const mf_module *from);
/* The entry that has the pass pipeline of one of MLIR's crash reproducers, or NULL. */
mf_resource *mf_reproducer_pipeline(const mf_module *module);

/* Calls `visit` on each attribute of `root` and the ops inside it, and on those nested in them. It
 * may change one in place, as long as no other module shares it. */
void mf_visit_attrs(const mf_op *root, void (*visit)(void *context, mf_attr *attr), void *context);
/* The same for each name of a symbol that those attributes refer to. */
void mf_visit_symbols(const mf_op *root, void (*visit)(void *, mf_span name), void *context);
/* Makes the attributes that have their values from a blob print as dense<...>. */
void mf_spell_out_resources(const mf_op *root);

#endif
