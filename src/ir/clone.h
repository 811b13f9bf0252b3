/* Copying IR, within a module or into another. */
#ifndef MF_IR_CLONE_H
#define MF_IR_CLONE_H

#include "ir/ir.h"

/* What each value of the source has become. Within one module, a value that has no entry stands for
 * itself. A zeroed mapping is empty. */
typedef struct {
    mf_map values;
    mf_arena arena;
} mf_mapping;

void mf_map_value(mf_mapping *mapping, const mf_value *from, mf_value *to);
mf_value *mf_mapped(const mf_mapping *mapping, mf_value *from);
void mf_mapping_free(mf_mapping *mapping);

/* A detached copy in `module`. Its results and inner values are added to the mapping. */
mf_op *mf_clone_op(mf_module *module, const mf_op *op, mf_mapping *mapping);
/* Values keep their ids, so a side table of the original serves the clone too. */
mf_module *mf_clone_module(const mf_module *module);

/* Copies a block's ops, all but its terminator, in front of `before`. The block's arguments become
 * `arguments`. Returns what the terminator yields, in the module's arena. */
mf_values mf_inline_block(const mf_block *block, mf_values arguments, mf_op *before);
/* Replaces `op` by a copy of `block`, given the op's operands if it has arguments. Does nothing,
 * and returns false, unless the types on the way in and out are equal. */
bool mf_replace_by_block(mf_op *op, const mf_block *block);

/* Whether it is a module's attribute DIALECT.opset. That is part of what the dialect's ops mean, so
 * it goes with an op that is cloned into a module which has none. */
bool mf_names_opset(const char *attr);

#endif
