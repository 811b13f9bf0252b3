/* Moves the ops that are placed on other hosts into functions, which remote runs call. Ops of one
 * host stay together until an op of another must follow one of them. TensorFlow's own pass refuses
 * a value that goes from host to host; here it is sent and received. */
#include "dialect/tf/device/device.h"
#include "dialect/tf/executor/executor.h"
#include "dialect/tf/passes/effects.h"
#include "ir/clone.h"

/* The ops of one remote run, or all those that stay. */
typedef struct {
    const char *host;
    mf_ops ops;
    bool closed;
    mf_op *function, *run;
    mf_mapping mapping; /* to its function's own values */
} group;

typedef struct {
    mf_pass_run *run;
    mf_tf_effects effects;
    mf_map group_of; /* by op */
    bool drops;      /* a send is still to be dropped */
    /* Of the block in hand: */
    mf_op *function;
    /* It names functions. One could come to a send again before its message is taken, so values go
     * from worker to worker by way of the home, where each is taken at once. */
    bool calls;
    group *home;
    MF_ARRAY(group *) groups;
} clusterer;

static const char *host_or(clusterer *c, const char *device, const char *otherwise) {
    mf_span host = mf_host_of(device);
    return host.length ? mf_arena_text(&c->effects.arena, host.start, host.length) : otherwise;
}

/* Where the ops inside `holder` run unless they say otherwise. */
static const char *home_of(clusterer *c, const mf_op *holder) {
    return mf_has_trait(holder, MF_FUNCTION)
               ? host_or(c, mf_text_of(holder, "host"), MF_LOCAL_HOST)
               : host_or(c, mf_text_of(holder, "device"), home_of(c, mf_parent(holder)));
}

static group **group_slot(clusterer *c, const mf_op *op) {
    return MF_TF_ENTRY(&c->effects.arena, &c->group_of, op, group *);
}

/* Of a value that is used in the block in hand. */
static group *maker_of(clusterer *c, const mf_value *value, const mf_block *block) {
    group *maker = value->op && value->op->block == block ? *group_slot(c, value->op) : NULL;
    return maker ? maker : c->home;
}

static group *open_group(clusterer *c, const char *host) {
    if (mf_streq(host, c->home->host))
        return c->home;
    for (int i = c->groups.count - 1; i >= 0; i--)
        if (mf_streq(c->groups.items[i]->host, host)) {
            if (!c->groups.items[i]->closed)
                return c->groups.items[i];
            break;
        }
    group *added = MF_NEW(&c->effects.arena, group);
    added->host = host;
    mf_push_in(&c->effects.arena, &c->groups, added);
    return added;
}

static void form_groups(clusterer *c, mf_tf_turns turns) {
    mf_values inputs = {0};
    for (int i = 0; i + 1 < turns.count; i++) {
        const mf_tf_turn *turn = &turns.items[i];
        group *own = *group_slot(c, turn->op) =
            open_group(c, host_or(c, mf_text_of(turn->op, "device"), c->home->host));
        inputs.count = 0;
        mf_node_inputs(turn->op, &inputs);
        for (int k = -turn->predecessors.count; k < inputs.count; k++) {
            group *earlier = *group_slot(c, k < 0 ? turns.items[turn->predecessors.items[-1 - k]].op
                                                  : inputs.items[k]->op);
            earlier->closed |= earlier != own;
        }
        mf_push_in(&c->effects.arena, &own->ops, turn->op);
    }
    free(inputs.items);
}

/* Empty for anything but an argument of a function that has one. */
static const char *device_of_argument(const mf_value *value) {
    const mf_attr *all = value->op ? NULL : mf_attr_of(value->block->region->op, "arg_attrs");
    const mf_attr *own = all && all->kind == MF_ATTR_ARRAY && value->index < all->items.count
                             ? all->items.items[value->index]
                             : NULL;
    own = own && own->kind == MF_ATTR_DICTIONARY ? mf_field(own, "tf.device") : NULL;
    return own && own->kind == MF_ATTR_STRING ? own->text.start : "";
}

static mf_op *insert_transfer(mf_op *before, const char *key, const char *here, const char *there,
                              mf_value *sent, const mf_type *received) {
    mf_op *op = mf_insert_new(before, sent ? "tf_device.send" : "tf_device.receive", received,
                              &sent, sent != NULL);
    mf_set_text(op, "key", key);
    mf_set_text(op, sent ? "dst_host" : "src_host", there);
    mf_set_text(op, "device", here);
    return op;
}

/* Each end is a group, and the op to put it before. */
static mf_value *transfer(clusterer *c, mf_value *value, const group *from, mf_op *send_before,
                          const group *to, mf_op *receive_before) {
    char *key =
        mf_format("%s/%d", mf_symbol_name(c->function), mf_value_new(c->run->module, NULL)->id);
    if (!c->drops)
        insert_transfer(send_before, key, from->host, to->host, value, NULL);
    c->drops = false;
    mf_op *receive = insert_transfer(receive_before, key, to->host, from->host, NULL, value->type);
    free(key);
    return mf_result(receive, 0);
}

static mf_op *exit_of(const group *one) {
    return mf_body(one->function, 0)->last;
}

/* A remote run gives a handle to a value that stays on its host. */
static mf_value *as_result(group *maker, mf_value *value) {
    mf_op *exit = exit_of(maker);
    mf_value *own = mf_mapped(&maker->mapping, value);
    MF_EACH (i, exit->operands)
        if (mf_operand_value(exit, i) == own)
            return mf_result(maker->run, i);
    mf_add_operand(exit, own);
    return mf_add_result(maker->run, value->type);
}

static mf_value *bring(clusterer *c, mf_value *value, group *to) {
    group *maker = maker_of(c, value, to->run->block);
    const char *host =
        maker == c->home ? host_or(c, device_of_argument(value), maker->host) : maker->host;
    if (mf_streq(host, to->host)) {
        mf_add_operand(to->run, maker == c->home ? value : as_result(maker, value));
        return mf_add_argument(mf_body(to->function, 0), value->type);
    }
    if (maker != c->home && !c->calls)
        return transfer(c, mf_mapped(&maker->mapping, value), maker, exit_of(maker), to,
                        exit_of(to));
    if (maker != c->home)
        value = transfer(c, mf_mapped(&maker->mapping, value), maker, exit_of(maker), c->home,
                         maker->run->next);
    return transfer(c, value, c->home, to->run, to, exit_of(to));
}

static void outline(clusterer *c, group *one) {
    mf_module *module = c->run->module;
    char *name = mf_format("%s:%s", mf_symbol_name(c->function), one->host);
    for (char *at = name; (at = strpbrk(at, ":/"));)
        *at = '_';
    one->function = mf_function_new(module, name, false);
    free(name);
    mf_set_text(one->function, "host", one->host);
    mf_finish_function(one->function, (mf_values){0});
    mf_op *last = one->ops.items[one->ops.count - 1];
    one->run = mf_insert_new(last->next, "tf_device.remote_run", NULL, NULL, 0);
    one->run->location = one->function->location = exit_of(one)->location = last->location;
    mf_set_text(one->run, "host", one->host);
    mf_set_attr(
        one->run, "callee",
        mf_text_attr(&module->arena, MF_ATTR_SYMBOL, mf_span_of(mf_symbol_name(one->function))));
    MF_EACH (i, one->ops) {
        mf_values used = mf_operand_values(one->ops.items[i], 0);
        mf_tf_captures(one->ops.items[i], &used);
        MF_EACH (k, used)
            if (mf_mapped(&one->mapping, used.items[k]) == used.items[k])
                mf_map_value(&one->mapping, used.items[k], bring(c, used.items[k], one));
        mf_insert(exit_of(one)->block, exit_of(one),
                  mf_clone_op(module, one->ops.items[i], &one->mapping));
    }
}

/* Once no op of a group is left, only those that stay use its values. */
static void hand_back(clusterer *c, group *one, mf_value *value) {
    bool only_yielded = true;
    MF_EACH_USE (use, value)
        only_yielded &= use->user == one->run->block->last;
    if (value->uses)
        mf_replace_uses(value, only_yielded ? as_result(one, value)
                                            : transfer(c, mf_mapped(&one->mapping, value), one,
                                                       exit_of(one), c->home, one->run->next));
}

static void finish_function(clusterer *c, group *one, mf_op *after) {
    mf_arena *arena = &c->run->module->arena;
    mf_attr all = {MF_ATTR_ARRAY, .items = {0}};
    mf_update_signature(one->function);
    MF_EACH (i, one->run->operands) {
        const char *device = device_of_argument(mf_operand_value(one->run, i));
        mf_attr own = {MF_ATTR_DICTIONARY, .fields = {0}};
        mf_put_attr(arena, &own.fields, "tf.device",
                    mf_text_attr(arena, MF_ATTR_STRING, mf_span_of(*device ? device : one->host)));
        mf_push_in(arena, &all.items, mf_keep_attr(arena, own));
    }
    if (all.items.count)
        mf_set_attr(one->function, "arg_attrs", mf_keep_attr(arena, all));
    mf_remove_attr(one->function, "sym_visibility");
    mf_detach(one->function);
    mf_insert(after->block, after->next, one->function);
    mf_mapping_free(&one->mapping);
}

static void cluster(clusterer *c, const mf_block *block) {
    /* Only chains order the kernels of TFRT, and these transfers have none. */
    if (!block->last || mf_is_named(block->last, "tfrt.return"))
        return;
    c->home = MF_NEW(&c->effects.arena, group);
    c->home->host = home_of(c, block->region->op);
    c->groups.count = 0;
    mf_tf_turns turns = mf_tf_order_block(&c->effects, block);
    mf_ops named = {0};
    MF_WALK (op, block->region->op)
        mf_named_functions(op, &named);
    c->calls = named.count > 0;
    free(named.items);
    form_groups(c, turns);
    MF_EACH (i, turns) {
        group *one = i + 1 < turns.count ? *group_slot(c, turns.items[i].op) : c->home;
        if (one != c->home && turns.items[i].op == one->ops.items[one->ops.count - 1])
            outline(c, one);
    }
    for (int i = turns.count - 2; i >= 0; i--) {
        group *one = *group_slot(c, turns.items[i].op);
        if (one == c->home)
            continue;
        MF_EACH (k, turns.items[i].op->results)
            hand_back(c, one, mf_result(turns.items[i].op, k));
        mf_erase(turns.items[i].op);
    }
    for (int i = c->groups.count - 1; i >= 0; i--)
        finish_function(c, c->groups.items[i], c->function);
    c->run->changed |= c->groups.count > 0;
}

/* A graph's nodes, and what an op without a row holds, are left where they are. */
static bool holds_ops(const mf_op *op) {
    return op->kind && op->regions.count && !mf_has_trait(op, MF_SYMBOL_TABLE) &&
           !mf_tf_is_graph(op);
}

static mf_status run_by_host(mf_pass_run *run) {
    clusterer c = {run, .drops = strstr(run->options, "drop-send") != NULL};
    mf_tf_analyse_effects(&c.effects, run->module);
    mf_ops holders = mf_tf_collect(run->module, holds_ops);
    MF_EACH (i, holders) {
        for (c.function = holders.items[i]; c.function && !mf_has_trait(c.function, MF_FUNCTION);)
            c.function = mf_parent(c.function);
        if (!c.function || mf_parent(c.function) != run->module->root)
            continue;
        MF_EACH (j, holders.items[i]->regions)
            MF_EACH (k, holders.items[i]->regions.items[j]->blocks)
                cluster(&c, holders.items[i]->regions.items[j]->blocks.items[k]);
    }
    mf_arena_free(&c.effects.arena);
    return MF_OK;
}

const mf_pass mf_tf_by_host_pass = {"cluster-tf-ops-by-host",
                                    "Moves the ops of other hosts into functions that run there",
                                    run_by_host};
