/* Into executor form and out of it, and pruning. */
#include "dialect/tf/executor/executor.h"
#include "dialect/tf/passes/passes.h"

bool mf_tf_is_graph(const mf_op *op) {
    return mf_role_of(op) == MF_NODE_GRAPH;
}

/* Backwards, but for Sinks, which go first: each node goes after all that use it. */
static bool prune(mf_op *graph) {
    bool *needed = mf_needed_nodes(graph), changed = false;
    for (int sinks = 1; sinks >= 0; sinks--) {
        for (mf_op *node = mf_body(graph, 0)->last, *previous; node; node = previous) {
            previous = node->previous;
            if ((mf_role_of(node) == MF_NODE_SINK) == sinks && !mf_is_needed(needed, node)) {
                mf_erase(node);
                changed = true;
            }
        }
    }
    free(needed);
    return changed;
}

/* A @main that names no feeds and fetches is a whole graph, of which any node may yet be asked for.
 */
static bool is_whole_graph(const mf_op *graph) {
    const char *name = mf_symbol_name(mf_parent(graph));
    return name && mf_streq(name, "main") && !mf_attr_of(mf_parent(graph), "tf.entry_function") &&
           !graph->results.count;
}

static mf_status run_pruning(mf_pass_run *run) {
    mf_ops graphs = mf_tf_collect(run->module, mf_tf_is_graph);
    MF_EACH (i, graphs)
        run->changed |= !is_whole_graph(graphs.items[i]) && prune(graphs.items[i]);
    return MF_OK;
}

static void dissolve(mf_op *holder, mf_op *before) {
    mf_block *block = mf_body(holder, 0);
    while (block->first != block->last)
        mf_move_before(block->first, before);
    for (int i = 0; i < mf_count_data_operands(block->last); i++)
        mf_replace_uses(mf_result(holder, i), mf_operand_value(block->last, i));
}

const mf_op *mf_tf_first_primitive(const mf_op *graph) {
    for (const mf_op *node = mf_body(graph, 0)->first; node->next; node = node->next)
        if (mf_role_of(node) != MF_NODE_ISLAND)
            return node;
    return NULL;
}

const mf_op *mf_tf_lift_graphs(mf_module *module) {
    mf_ops graphs = mf_tf_collect(module, mf_tf_is_graph);
    const mf_op *obstacle = NULL;
    MF_EACH (i, graphs) {
        mf_op *graph = graphs.items[i];
        const mf_op *fetch = mf_body(graph, 0)->last;
        if (fetch->operands.count || !is_whole_graph(graph))
            prune(graph);
        if (mf_tf_first_primitive(graph)) {
            obstacle = obstacle ? obstacle : mf_tf_first_primitive(graph);
            continue;
        }
        for (mf_op *island = mf_body(graph, 0)->first; island != fetch; island = island->next)
            dissolve(island, graph);
        mf_replace_op(graph, mf_operand_values(fetch, 0));
    }
    return obstacle;
}

static mf_status run_from_executor(mf_pass_run *run) {
    run->changed = mf_tf_collect(run->module, mf_tf_is_graph).count > 0;
    const mf_op *obstacle = mf_tf_lift_graphs(run->module);
    return obstacle ? mf_fail_at(run->error, MF_UNSUPPORTED, obstacle,
                                 "is not supported for lifting out of tf_executor.graph, expected "
                                 "tf_executor.island")
                    : MF_OK;
}

bool mf_tf_is_plain_function(const mf_op *op) {
    if (!mf_has_trait(op, MF_FUNCTION) || op->regions.items[0]->blocks.count != 1)
        return false;
    MF_WALK (inner, op)
        if (mf_tf_is_graph(inner))
            return false;
    return mf_body(op, 0)->last->kind == op->module->registry->function_return;
}

/* All goes into one island, whose control is fetched if nothing else is. */
static mf_status run_to_executor(mf_pass_run *run) {
    mf_ops functions = mf_tf_collect(run->module, mf_tf_is_plain_function);
    MF_EACH (i, functions) {
        mf_block *block = mf_body(functions.items[i], 0);
        mf_op *exit = block->last,
              *graph = mf_insert_new(block->first, "tf_executor.graph", NULL, NULL, 0);
        mf_op *fetch = mf_tf_add_body(graph, "tf_executor.fetch"),
              *yield = mf_tf_begin_island(fetch), *island = mf_parent(yield);
        while (graph->next != exit)
            mf_move_before(graph->next, yield);
        MF_EACH (k, exit->operands) {
            mf_add_operand(yield, mf_operand_value(exit, k));
            mf_add_operand(fetch, mf_add_result(island, mf_operand_type(exit, k)));
            mf_set_use(exit->operands.items[k], mf_add_result(graph, mf_operand_type(exit, k)));
        }
        mf_value *control = mf_tf_add_control(island);
        if (!exit->operands.count)
            mf_add_operand(fetch, control);
    }
    run->changed = functions.count > 0;
    return MF_OK;
}

const mf_pass mf_tf_graph_pruning_pass = {
    "tf-executor-graph-pruning", "Removes the nodes that nothing fetched depends on", run_pruning};
const mf_pass mf_tf_from_executor_pass = {"tf-executor-to-functional-conversion",
                                          "Replaces graphs of islands by their ops",
                                          run_from_executor};
const mf_pass mf_tf_to_executor_pass = {"tf-functional-to-executor-conversion",
                                        "Wraps each function's body in a graph with one island",
                                        run_to_executor};
