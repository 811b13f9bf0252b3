/* How values pass unchanged through tf's ops, regions and functions, and who names each function.
 */
#ifndef MF_DIALECT_TF_PASSES_LINKS_H
#define MF_DIALECT_TF_PASSES_LINKS_H

#include "dialect/tf/passes/passes.h"

/* A table by op. What it holds lives in the arena, and is zeroed at first. */
void *mf_tf_entry_for(mf_arena *arena, mf_map *table, const mf_op *op, size_t size);
#define MF_TF_ENTRY(arena, table, op, type)                                                        \
    ((type *)mf_tf_entry_for(arena, table, op, sizeof(type)))

/* A table of mf_ops: for each function, the ops that name it, once for each time. */
mf_map mf_tf_find_users(const mf_module *module, mf_arena *arena);

/* As mf_tf_arm_count and mf_tf_arm, but any call has one arm. */
int mf_tf_count_arms(const mf_op *op);
mf_block *mf_tf_arm_of(const mf_op *op, int arm);
/* Whether each result is the operand in its place, though perhaps under another type. */
bool mf_tf_passes_on(const mf_op *op);

typedef void mf_tf_link(void *context, mf_value *from, mf_value *to);
/* Tells of each way in which a value gets into the op's results, regions and functions. Returns
 * false, having told of none, if that is not all that the op does with its operands. */
bool mf_tf_each_link(const mf_op *op, mf_tf_link *link, void *context);

#endif
