/* TensorFlow's graph passes, under their upstream names, and what they are built with. */
#ifndef MF_DIALECT_TF_PASSES_PASSES_H
#define MF_DIALECT_TF_PASSES_PASSES_H

#include "dialect/tf/control.h"
#include "rewrite/pass.h"

extern const mf_pass mf_tf_to_regions_pass, mf_tf_to_functional_pass;
extern const mf_pass mf_tf_graph_pruning_pass, mf_tf_from_executor_pass, mf_tf_to_executor_pass;

/* Replaces each graph that has only islands by their ops. Returns the first that has more, or NULL.
 */
const mf_op *mf_tf_lift_graphs(mf_module *module);

/* The ops of a module that are wanted, each after those inside it. The list lives in its arena. */
mf_ops mf_tf_collect(mf_module *module, bool (*is_wanted)(const mf_op *op));
/* A new op in front of `before`, with its location, and with one result unless `type` is NULL. */
mf_op *mf_tf_insert(mf_op *before, const char *name, const mf_type *type, mf_value *const *operands,
                    int count);
/* The value itself, if it has this type. */
mf_value *mf_tf_cast(mf_op *before, mf_value *value, const mf_type *type);
/* Moves an op in front of another. */
void mf_tf_move(mf_op *op, mf_op *before);
/* Gives `to` results like those of `from`, and their uses; then erases `from`. */
void mf_tf_supersede(mf_op *from, mf_op *to);
/* Appends each value that the regions of `op` use from outside it, once. */
void mf_tf_captures(const mf_op *op, mf_values *values);
mf_values mf_tf_operands(const mf_op *op, int first);
void mf_tf_set_text(mf_op *op, const char *name, const char *text);
/* "" if the op has no such string. */
const char *mf_tf_text(const mf_op *op, const char *name);

static inline bool mf_is_named(const mf_op *op, const char *name) {
    return op && mf_streq(op->name, name);
}

#endif
