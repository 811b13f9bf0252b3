#include "dialect/tf/passes/links.h"

#include "dialect/tf/device/device.h"
#include "dialect/tf/executor/executor.h"

void *mf_tf_entry_for(mf_arena *arena, mf_map *table, const mf_op *op, size_t size) {
    void *entry = mf_map_get(table, (mf_span){(const char *)&op, sizeof op});
    if (entry)
        return entry;
    mf_span key = {mf_arena_text(arena, (const char *)&op, sizeof op), sizeof op};
    return *mf_map_slot(arena, table, key) = mf_arena_alloc(arena, size);
}

mf_map mf_tf_find_users(const mf_module *module, mf_arena *arena) {
    mf_map users = {0};
    mf_ops named = {0};
    MF_WALK (op, module->root) {
        named.count = 0;
        mf_named_functions(op, &named);
        MF_EACH (i, named) {
            mf_ops *list = MF_TF_ENTRY(arena, &users, named.items[i], mf_ops);
            mf_push_in(arena, list, op);
        }
    }
    free(named.items);
    return users;
}

int mf_tf_count_arms(const mf_op *op) {
    return op->def->flow.kind == MF_FLOW_CALL
               ? 1
               : mf_tf_arm_count(op) * (mf_tf_control_of(op) != MF_TF_NO_CONTROL);
}

mf_block *mf_tf_arm_of(const mf_op *op, int arm) {
    if (op->def->flow.kind != MF_FLOW_CALL)
        return mf_tf_arm(op, arm);
    const mf_op *callee = mf_callee(op);
    return callee && mf_has_body(callee) ? mf_body(callee, 0) : NULL;
}

bool mf_tf_passes_on(const mf_op *op) {
    return mf_starts_with(op->name, "tf.") && op->operands.count == op->results.count &&
           (mf_has_word(
                "Identity IdentityN Snapshot StopGradient PreventGradient TPUReplicatedInput",
                op->name + 3) ||
            (mf_is_named(op, "tf.Cast") &&
             mf_same_element_type(mf_operand_type(op, 0), mf_result_type(op, 0))));
}

static void link_operands(const mf_op *op, int first, mf_values targets, mf_tf_link *link,
                          void *context) {
    for (int i = 0; i < targets.count && first + i < op->operands.count; i++)
        link(context, mf_operand_value(op, first + i), targets.items[i]);
}

static bool link_arms(const mf_op *op, mf_tf_link *link, void *context) {
    int arms = mf_tf_count_arms(op);
    bool loop = mf_tf_control_of(op) == MF_TF_WHILE;
    for (int arm = 0; arm < arms; arm++)
        if (!mf_tf_arm_of(op, arm) || mf_tf_arm_of(op, arm)->region->blocks.count > 1)
            return false;
    for (int arm = 0; arm < arms; arm++) {
        const mf_block *block = mf_tf_arm_of(op, arm);
        link_operands(op, mf_tf_first_passed(op), block->arguments, link, context);
        if (loop)
            link_operands(mf_tf_arm_of(op, 1)->last, 0, block->arguments, link, context);
        if (!loop || arm == 1)
            link_operands(block->last, 0, op->results, link, context);
    }
    if (loop)
        link_operands(op, 0, op->results, link, context);
    return arms > 0;
}

/* It does not matter here which replica has which. */
static void link_replicas(const mf_op *op, mf_tf_link *link, void *context) {
    const mf_block *block = mf_body(op, 0);
    int replicas = (int)mf_int_of(op, "n");
    MF_EACH (i, block->arguments)
        for (int replica = 0; replica < replicas; replica++)
            link(context, mf_operand_value(op, mf_replica_operand(op, i, replica)),
                 block->arguments.items[i]);
    MF_EACH (i, op->results)
        link(context, mf_operand_value(block->last, i / replicas), mf_result(op, i));
}

bool mf_tf_each_link(const mf_op *op, mf_tf_link *link, void *context) {
    mf_node_role role = mf_role_of(op);
    if (mf_tf_passes_on(op))
        link_operands(op, 0, op->results, link, context);
    else if (role == MF_NODE_GRAPH || role == MF_NODE_ISLAND || mf_is_placement(op))
        link_operands(mf_body(op, 0)->last, 0, op->results, link, context);
    else if (mf_is_named(op, "tf_device.replicate"))
        link_replicas(op, link, context);
    else
        return link_arms(op, link, context);
    return true;
}
