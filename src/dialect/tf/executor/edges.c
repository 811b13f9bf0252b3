/* What the nodes of a graph depend on. */
#include "dialect/tf/executor/executor.h"
#include "dialect/tf/tf.h"

mf_op *mf_sink_of(const mf_op *source) {
    const mf_use *use = source->results.count > 1 ? mf_result(source, 1)->uses : NULL;
    return use && !use->next && mf_role_of(use->user) == MF_NODE_SINK &&
                   use->user->operands.items[0] == use
               ? use->user
               : NULL;
}

void mf_node_inputs(const mf_op *node, mf_values *inputs) {
    for (const mf_op *op = node; op; op = mf_next_within(op, node)) {
        MF_EACH (i, op->operands) {
            mf_value *value = mf_operand_value(op, i);
            if (value->op && value->op->block == node->block)
                mf_push(inputs, value);
        }
    }
}

bool mf_is_needed(const bool *needed, const mf_op *node) {
    return mf_role_of(node) == MF_NODE_FETCH ||
           needed[mf_result(mf_role_of(node) == MF_NODE_SINK ? mf_operand_value(node, 0)->op : node,
                            0)
                      ->id];
}

static bool must_execute(const mf_op *island) {
    MF_EACH_OP (op, mf_body(island, 0))
        if (mf_is_named(op, "tf." MF_TF_MUST_EXECUTE))
            return true;
    return false;
}

bool *mf_needed_nodes(const mf_op *graph) {
    bool *needed = mf_alloc((size_t)graph->module->value_count + 1, sizeof *needed);
    mf_values pending = {0};
    mf_node_inputs(mf_body(graph, 0)->last, &pending);
    MF_EACH_OP (node, mf_body(graph, 0))
        if (mf_role_of(node) == MF_NODE_ISLAND && must_execute(node))
            mf_push(&pending, mf_result(node, 0));
    while (pending.count) {
        const mf_op *node = pending.items[--pending.count]->op;
        if (mf_is_needed(needed, node))
            continue;
        needed[mf_result(node, 0)->id] = true;
        mf_node_inputs(mf_role_of(node) == MF_NODE_SOURCE ? mf_sink_of(node) : node, &pending);
    }
    free(pending.items);
    return needed;
}
