/* Expands an island that holds only a tf_device.replicate into islands for each replica. */
#include "dialect/all.h"
#include "dialect/tf/device/device.h"
#include "dialect/tf/executor/executor.h"
#include "dialect/tf/passes/effects.h"
#include "ir/clone.h"

#define GROUPS "_parallel_execution_ids"

/* The device that one replica has under a name in the op's `devices`, or NULL. */
static const char *device_of(const mf_op *replicate, const char *name, int replica) {
    const mf_attr *all = mf_attr_of(replicate, "devices");
    const mf_attr *list = all && all->kind == MF_ATTR_DICTIONARY ? mf_field(all, name) : NULL;
    bool listed = list && list->kind == MF_ATTR_ARRAY && replica < list->items.count &&
                  list->items.items[replica]->kind == MF_ATTR_STRING;
    return listed ? list->items.items[replica]->text.start : NULL;
}

/* The ordinal is the number that ends the device's name. */
static mf_status fill_in_ordinal(const mf_op *replicate, int replica, mf_op *op, mf_error *error) {
    if (!mf_attr_of(replicate, "devices"))
        return mf_fail_at(error, MF_UNSUPPORTED, op,
                          "has no value: the devices attribute is not present in its replicate");
    char *name = mf_format("TPU_REPLICATED_CORE_%lld", (long long)mf_int_of(op, "logical_core"));
    const char *device = device_of(replicate, name, replica),
               *colon = device ? strrchr(device, ':') : NULL;
    if (!colon)
        mf_fail_at(
            error, MF_UNSUPPORTED, op,
            "requires device ordinal from device %s to be present in 'tf.device.replicate' op",
            name);
    free(name);
    if (!colon)
        return MF_UNSUPPORTED;
    mf_tensor *ordinal =
        mf_tensor_filled(MF_I64, MF_SCALAR_SHAPE, (mf_scalar){.i = strtoll(colon + 1, NULL, 10)});
    mf_op *constant =
        mf_constant_new(op->module, &mf_tf_dialect,
                        mf_tensor_type(&op->module->arena, MF_I64, MF_SCALAR_SHAPE), ordinal);
    mf_release(ordinal);
    mf_insert(op->block, op, constant);
    mf_replace_uses(mf_result(op, 0),
                    mf_tf_cast(op, mf_result(constant, 0), mf_result_type(op, 0)));
    mf_erase(op);
    return MF_OK;
}

static mf_status specialise(const mf_op *replicate, int number, int replica, mf_op *island,
                            mf_error *error) {
    for (mf_op *op = mf_next_within(island, island), *next; op; op = next) {
        next = mf_next_within(op, island);
        const char *device = mf_is_named(op, "tf_device.launch")
                                 ? device_of(replicate, mf_text_of(op, "device"), replica)
                                 : NULL;
        if (device)
            mf_set_text(op, "device", device);
        if (mf_starts_with(op->name, "tf.EnqueueTPUEmbedding"))
            mf_set_attr(op, "_xla_replica_id", mf_int_attr(&op->module->arena, replica));
        if (mf_is_named(op, "tf._TPUDeviceOrdinalPlaceholder"))
            MF_TRY(fill_in_ordinal(replicate, replica, op, error));
    }
    const char *outer = mf_text_of(replicate, GROUPS);
    char *groups = mf_format("%s%sr%d:%d", outer, *outer ? "," : "", number, replica);
    for (mf_op *op = mf_body(island, 0)->first; op->next; op = op->next)
        mf_set_text(op, GROUPS, groups);
    free(groups);
    return MF_OK;
}

static mf_op *add_replica(mf_op *holder, const mf_op *replicate, int replica) {
    mf_op *yield = mf_tf_begin_island(holder), *island = mf_parent(yield);
    const mf_block *block = mf_body(replicate, 0);
    mf_values arguments = {0};
    MF_EACH (i, holder->operands)
        mf_add_operand(island, mf_operand_value(holder, i));
    MF_EACH (i, block->arguments) {
        mf_value *given = mf_operand_value(replicate, mf_replica_operand(replicate, i, replica));
        mf_push_in(&holder->module->arena, &arguments,
                   mf_tf_cast(yield, given, block->arguments.items[i]->type));
    }
    mf_values results = mf_inline_block(block, arguments, yield);
    MF_EACH (i, results) {
        const mf_type *type =
            mf_result_type(replicate, i * (int)mf_int_of(replicate, "n") + replica);
        mf_add_operand(yield, mf_tf_cast(yield, results.items[i], type));
        mf_add_result(island, type);
    }
    mf_tf_add_control(island);
    return island;
}

/* As in TensorFlow, ops that misfold cannot run are left for a later pass to order. */
static bool uses_resources(const mf_op *replicate) {
    MF_WALK (op, replicate)
        if (op->def->eval && !op->regions.count && mf_tf_is_stateful(op))
            return true;
    return false;
}

/* What is left of the holder waits for all the replicas, if anything needs it to. */
static void dismiss(mf_op *holder, mf_op *replicate, mf_ops replicas, bool stays) {
    mf_op *yield = mf_body(holder, 0)->last;
    MF_EACH (i, replicate->results)
        mf_replace_uses(mf_result(replicate, i),
                        mf_result(replicas.items[i % replicas.count], i / replicas.count));
    mf_erase(replicate);
    while (holder->operands.count)
        mf_remove_operand(holder, holder->operands.count - 1);
    MF_EACH (i, replicas)
        mf_add_operand(holder, mf_tf_last_result(replicas.items[i]));
    if (stays)
        return;
    for (int i = yield->operands.count - 1; i >= 0; i--) {
        mf_replace_uses(mf_result(holder, i), mf_operand_value(yield, i));
        mf_remove_operand(yield, i);
        mf_remove_result(holder, i);
    }
    if (!mf_result(holder, 0)->uses)
        mf_erase(holder);
}

/* Appends the new islands to one of two lists: the second if their effects keep them in order. */
static mf_status expand(mf_op *holder, int number, mf_ops *made, mf_error *error) {
    mf_arena *arena = &holder->module->arena;
    mf_op *replicate = mf_body(holder, 0)->first;
    mf_ops replicas = {0};
    bool ordered = uses_resources(replicate);
    mf_tf_gate(holder);
    /* Its users must still come after what it came after. */
    bool stays = ordered || holder->operands.count;
    for (int replica = 0; replica < mf_int_of(replicate, "n"); replica++) {
        mf_op *island = add_replica(holder, replicate, replica);
        if (ordered && replica)
            mf_add_operand(island, mf_tf_last_result(replicas.items[replica - 1]));
        mf_push_in(arena, &replicas, island);
        mf_push_in(arena, &made[ordered], island);
        MF_TRY(specialise(replicate, number, replica, island, error));
    }
    dismiss(holder, replicate, replicas, stays);
    return MF_OK;
}

static bool holds_replicate(const mf_op *op) {
    const mf_block *block = mf_role_of(op) == MF_NODE_ISLAND ? mf_body(op, 0) : NULL;
    return block && mf_is_named(block->first, "tf_device.replicate") &&
           block->first->next == block->last;
}

static mf_status run_replicate(mf_pass_run *run) {
    mf_ops holders = mf_tf_collect(run->module, holds_replicate), made[2] = {{0}};
    const mf_op *graph = NULL;
    for (int i = 0, number = 0; i < holders.count; i++) {
        number = mf_parent(holders.items[i]) == graph ? number + 1 : 0;
        graph = mf_parent(holders.items[i]);
        MF_TRY(expand(holders.items[i], number, made, run->error));
    }
    mf_tf_break_up(run->module, made[0], false);
    mf_tf_break_up(run->module, made[1], true);
    run->changed = holders.count > 0;
    return MF_OK;
}

const mf_pass mf_tf_replicate_pass = {
    "tf-replicate-to-island", "Expands each tf_device.replicate into islands for its replicas",
    run_replicate};
