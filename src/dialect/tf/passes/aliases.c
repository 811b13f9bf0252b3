/* Which resources each handle may name. The arguments of a function that nothing calls are
 * distinct, unless tf._resource_arg_unique_id says otherwise. */
#include "dialect/tf/passes/effects.h"
#include "dialect/tf/state/handle.h"

typedef struct {
    mf_tf_effects *effects;
    mf_values *onward; /* by value id: where it goes */
    mf_values pending;
} flow;

static const mf_tf_aliases anything = {.any = true};

static void widen(flow *f, mf_value *value, const mf_tf_aliases *more) {
    if (!mf_tf_is_resource(value->type))
        return;
    mf_tf_aliases **slot = &f->effects->aliases[value->id];
    mf_tf_aliases *own = *slot = *slot ? *slot : MF_NEW(&f->effects->arena, mf_tf_aliases);
    int before = own->keys.count + own->any;
    own->any |= more->any;
    for (int i = 0; i < more->keys.count && !own->any; i++) {
        if (mf_dims_find(own->keys, more->keys.at[i]) >= 0)
            continue;
        own->any = own->keys.count == MF_MAX_RANK;
        if (!own->any)
            mf_dims_push(&own->keys, more->keys.at[i]);
    }
    if (own->keys.count + own->any != before)
        mf_push(&f->pending, value);
}

static void name(flow *f, mf_value *value, uint64_t key) {
    widen(f, value, &(mf_tf_aliases){.keys = MF_DIMS((int64_t)key)});
}

static void add_link(void *context, mf_value *from, mf_value *to) {
    flow *f = context;
    if (mf_tf_is_resource(from->type))
        mf_push_in(&f->effects->arena, &f->onward[from->id], to);
}

static void name_arguments(flow *f, const mf_op *function) {
    const mf_attr *attrs = mf_attr_of(function, "arg_attrs");
    mf_values arguments = mf_body(function, 0)->arguments;
    MF_EACH (i, arguments) {
        const mf_attr *unique =
            attrs ? mf_field(attrs->items.items[i], "tf._resource_arg_unique_id") : NULL;
        name(f, arguments.items[i],
             unique && unique->kind == MF_ATTR_NUMBER ? mf_hash_number(unique->bits, 1)
                                                      : (uint64_t)arguments.items[i]->id);
    }
}

static void lose_track_in(flow *f, const mf_op *op, int first_block) {
    MF_EACH (i, op->regions)
        for (int j = first_block; j < op->regions.items[i]->blocks.count; j++)
            MF_EACH (k, op->regions.items[i]->blocks.items[j]->arguments)
                widen(f, op->regions.items[i]->blocks.items[j]->arguments.items[k], &anything);
}

static void seed(flow *f, mf_map *users, const mf_op *op) {
    if (mf_has_trait(op, MF_FUNCTION)) {
        lose_track_in(f, op, 1);
        if (mf_has_body(op) && !MF_TF_ENTRY(&f->effects->arena, users, op, mf_ops)->count)
            name_arguments(f, op);
    } else if (op->def->access == MF_ACCESS_NAMES) {
        name(f, mf_result(op, 0),
             mf_tf_shared_key(op) ? mf_tf_shared_key(op) : (uint64_t)mf_result(op, 0)->id);
    } else if (!mf_tf_each_link(op, add_link, f)) {
        mf_ops named = {0};
        mf_named_functions(op, &named);
        MF_EACH (i, named)
            lose_track_in(f, named.items[i], 0);
        free(named.items);
        lose_track_in(f, op, 0);
        MF_EACH (i, op->results)
            widen(f, mf_result(op, i), &anything);
    }
}

void mf_tf_find_aliases(mf_tf_effects *effects, const mf_module *module) {
    size_t count = (size_t)module->value_count + 1;
    flow f = {effects, mf_alloc(count, sizeof(mf_values))};
    mf_map users = mf_tf_find_users(module, &effects->arena);
    effects->aliases = mf_arena_alloc(&effects->arena, count * sizeof(mf_tf_aliases *));
    effects->value_count = module->value_count;
    MF_WALK (op, module->root)
        seed(&f, &users, op);
    while (f.pending.count) {
        const mf_value *value = f.pending.items[--f.pending.count];
        MF_EACH (i, f.onward[value->id])
            widen(&f, f.onward[value->id].items[i], effects->aliases[value->id]);
    }
    free(f.pending.items);
    free(f.onward);
}
