/* The tf_executor dialect: a dataflow graph whose values may be dead, and whose loops are frames.
 */
#ifndef MF_DIALECT_TF_EXECUTOR_EXECUTOR_H
#define MF_DIALECT_TF_EXECUTOR_EXECUTOR_H

#include "eval/interpreter.h"

/* Each row's data points to its role. */
typedef enum {
    MF_NODE_NONE,
    MF_NODE_GRAPH,
    MF_NODE_FETCH,
    MF_NODE_ISLAND,
    MF_NODE_YIELD,
    MF_NODE_SWITCH,
    MF_NODE_SWITCH_N,
    MF_NODE_MERGE,
    MF_NODE_ENTER,
    MF_NODE_EXIT,
    MF_NODE_SOURCE,
    MF_NODE_SINK,
    MF_NODE_LOOP_COND,
    MF_NODE_TRIGGER,
} mf_node_role;

extern const mf_type_def mf_control_type, mf_next_token_type;

/* MF_NODE_NONE for an op of another dialect. */
mf_node_role mf_role_of(const mf_op *op);

static inline bool mf_is_control(const mf_type *type) {
    return type->def == &mf_control_type;
}

/* Control operands come last. */
int mf_count_data_operands(const mf_op *op);
/* The Sink of a NextIteration.Source, or NULL. */
mf_op *mf_sink_of(const mf_op *source);
/* Appends each value from the graph's own block that a node, or an op inside it, uses. */
void mf_node_inputs(const mf_op *node, mf_values *inputs);
/* Marks, by the id of its first result, each node that the graph's results depend on. A Sink goes
 * with its Source. The caller frees the table. */
bool *mf_needed_nodes(const mf_op *graph);
bool mf_is_needed(const bool *needed, const mf_op *node);

mf_status mf_eval_graph(mf_frame *frame, const mf_op *graph);

#endif
