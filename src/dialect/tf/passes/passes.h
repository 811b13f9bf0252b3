/* TensorFlow's graph passes, under their upstream names, and what they are built with. */
#ifndef MF_DIALECT_TF_PASSES_PASSES_H
#define MF_DIALECT_TF_PASSES_PASSES_H

#include "dialect/tf/control.h"
#include "rewrite/pass.h"

extern const mf_pass mf_tf_to_regions_pass, mf_tf_to_functional_pass;
extern const mf_pass mf_tf_graph_pruning_pass, mf_tf_from_executor_pass, mf_tf_to_executor_pass;
extern const mf_pass mf_tf_shape_inference_pass, mf_tf_one_use_pass, mf_tf_promote_pass;
extern const mf_pass mf_tf_drop_invariant_pass, mf_tf_drop_invariant_in_cluster_pass,
    mf_tf_unused_results_pass;
extern const mf_pass mf_tf_fold_conditions_pass, mf_tf_to_scf_pass, mf_tf_to_switch_merge_pass;
extern const mf_pass mf_tf_show_effects_pass, mf_tf_shuffle_pass;
extern const mf_pass mf_tf_break_up_pass, mf_tf_coarsening_pass, mf_tf_replicate_pass;
extern const mf_pass mf_tf_by_host_pass;

/* Replaces a branch on a constant by the arm that it takes, and a loop that never runs by its
 * operands. */
bool mf_tf_fold_condition(mf_op *op);
/* Whether it is a loop or a branch of tf with regions. */
bool mf_tf_has_region_form(const mf_op *op);
bool mf_tf_is_graph(const mf_op *op);
/* A function of one block that holds no graph. */
bool mf_tf_is_plain_function(const mf_op *op);
/* The graph's first node that is no island, or NULL. */
const mf_op *mf_tf_first_primitive(const mf_op *graph);

/* Replaces each graph that has only islands by their ops. Returns the first that has more, or NULL.
 */
const mf_op *mf_tf_lift_graphs(mf_module *module);

/* The ops of a module that are wanted, each after those inside it. The list lives in its arena. */
mf_ops mf_tf_collect(mf_module *module, bool (*is_wanted)(const mf_op *op));
/* The value itself, if it has this type. */
mf_value *mf_tf_cast(mf_op *before, mf_value *value, const mf_type *type);
/* A condition as a tensor<i1>. */
mf_value *mf_tf_as_truth(mf_op *before, mf_value *value);
/* Gives the op a region, and returns the terminator that is all that it holds. */
mf_op *mf_tf_add_body(mf_op *holder, const char *terminator);
/* Puts an island without results in front of a node, and returns its yield. */
mf_op *mf_tf_begin_island(mf_op *before);
/* Adds a node's last result. */
mf_value *mf_tf_add_control(mf_op *node);
/* Puts a detached op into an island of its own, which it returns. The op's uses stay its own. */
mf_op *mf_tf_wrap(mf_op *op, mf_op *before);

static inline mf_value *mf_tf_last_result(const mf_op *op) {
    return mf_result(op, op->results.count - 1);
}

/* Gives `to` results like those of `from`, and their uses; then erases `from`. */
void mf_tf_supersede(mf_op *from, mf_op *to);
/* Appends each value that the regions of `op` use from outside it, once. */
void mf_tf_captures(const mf_op *op, mf_values *values);

#endif
