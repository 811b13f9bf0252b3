#include "dialect/tf/passes/effects.h"

#include "dialect/tf/executor/executor.h"
#include "dialect/tf/shape_attr.h"

enum { DEEPEST_CALL = 100 };

typedef struct {
    int64_t key;
    bool writes;
} access;

/* All that an op may do, with whatever it runs. */
typedef struct {
    MF_ARRAY(access) known;
    bool reads_any, writes_any;
    bool unordered, asserts;           /* it must run, but at no particular time */
    enum { UNSEEN, OPEN, DONE } state; /* of a function's */
} summary;

static void add_access(mf_tf_effects *effects, summary *sum, access one) {
    MF_EACH (i, sum->known) {
        if (sum->known.items[i].key == one.key) {
            sum->known.items[i].writes |= one.writes;
            return;
        }
    }
    mf_push_in(&effects->arena, &sum->known, one);
}

static void add_handle(mf_tf_effects *effects, summary *sum, const mf_value *handle, bool writes) {
    const mf_tf_aliases *aliases =
        handle->id < effects->value_count ? effects->aliases[handle->id] : NULL;
    if (!aliases || aliases->any)
        *(writes ? &sum->writes_any : &sum->reads_any) = true;
    for (int i = 0; aliases && !aliases->any && i < aliases->keys.count; i++)
        add_access(effects, sum, (access){aliases->keys.at[i], writes});
}

static void add_op(mf_tf_effects *effects, summary *sum, const mf_op *op);

static void add_regions(mf_tf_effects *effects, summary *sum, const mf_op *op) {
    MF_EACH (i, op->regions)
        MF_EACH (j, op->regions.items[i]->blocks)
            MF_EACH_OP (inner, op->regions.items[i]->blocks.items[j])
                add_op(effects, sum, inner);
}

/* As in TensorFlow, a call that at most asserts has no effects. */
static void add_arm(mf_tf_effects *effects, summary *sum, const mf_op *op, int arm) {
    const mf_block *block = mf_tf_arm_of(op, arm);
    summary *own =
        block ? MF_TF_ENTRY(&effects->arena, &effects->summaries, block->region->op, summary)
              : NULL;
    if (own && own->state == UNSEEN && effects->depth < DEEPEST_CALL) {
        own->state = OPEN;
        effects->depth++;
        add_regions(effects, own, block->region->op);
        effects->depth--;
        own->state = DONE;
    }
    if (!own || own->state != DONE) {
        sum->writes_any = true;
        return;
    }
    MF_EACH (i, own->known)
        add_access(effects, sum, own->known.items[i]);
    sum->reads_any |= own->reads_any;
    sum->writes_any |= own->writes_any;
    sum->unordered |= own->unordered;
    sum->asserts |= own->asserts && op->def->flow.kind != MF_FLOW_CALL;
}

static void add_row(mf_tf_effects *effects, summary *sum, const mf_op *op) {
    if (op->def->access == MF_ACCESS_UNORDERED)
        *(mf_is_named(op, "tf.Assert") ? &sum->asserts : &sum->unordered) = true;
    sum->writes_any |= effects->maps_with_effects && mf_starts_with(op->name, "tf.IteratorGetNext");
    for (int i = 0; op->def->access <= MF_ACCESS_READS && i < op->operands.count; i++)
        if (mf_tf_is_resource(mf_operand_type(op, i)))
            add_handle(effects, sum, mf_operand_value(op, i), op->def->access == MF_ACCESS_WRITES);
}

static void add_op(mf_tf_effects *effects, summary *sum, const mf_op *op) {
    const mf_attr *stateless = mf_attr_of(op, "is_stateless");
    if ((stateless && stateless->kind == MF_ATTR_NUMBER && stateless->bits) ||
        mf_is_named(op, "tf." MF_TF_MUST_EXECUTE))
        return;
    add_regions(effects, sum, op);
    for (int arm = 0; !op->regions.count && arm < mf_tf_count_arms(op); arm++)
        add_arm(effects, sum, op, arm);
    if (mf_tf_count_arms(op) || mf_role_of(op))
        return;
    if (op->def->signature && mf_has_trait(op, MF_EFFECTS))
        add_row(effects, sum, op);
    else
        sum->writes_any |= op->regions.count ? mf_has_trait(op, MF_EFFECTS) : mf_has_effects(op);
}

void mf_tf_analyse_effects(mf_tf_effects *effects, const mf_module *module) {
    *effects = (mf_tf_effects){0};
    mf_tf_find_aliases(effects, module);
    MF_WALK (op, module->root)
        effects->maps_with_effects |=
            mf_tf_map_function(op) && mf_tf_is_stateful(mf_tf_map_function(op));
}

/* What has been done to one resource since the last op that may write any. */
typedef struct {
    int64_t key;
    int written;        /* or -1 */
    mf_tf_places reads; /* since then */
} history;

typedef struct {
    mf_arena *arena;
    mf_tf_turns turns;
    int barrier; /* the last op that may write any resource, or -1 */
    mf_map by_key;
    MF_ARRAY(history *) histories;
    mf_tf_places blind_reads; /* of any resource, since the barrier */
} orderer;

static history *history_of(orderer *o, int64_t key) {
    history *found = mf_map_get(&o->by_key, (mf_span){(const char *)&key, sizeof key});
    if (found)
        return found;
    found = MF_NEW(o->arena, history);
    *found = (history){key, -1};
    mf_push_in(o->arena, &o->histories, found);
    return *mf_map_slot(o->arena, &o->by_key, (mf_span){(const char *)&found->key, sizeof key}) =
               found;
}

/* The latest op must follow `earlier`. */
static void follow(orderer *o, int earlier) {
    int latest = o->turns.count - 1;
    mf_tf_places *successors =
        earlier < 0 || earlier == latest ? NULL : &o->turns.items[earlier].successors;
    if (!successors || (successors->count && successors->items[successors->count - 1] == latest))
        return;
    mf_push_in(o->arena, successors, latest);
    mf_push_in(o->arena, &o->turns.items[latest].predecessors, earlier);
}

static void order_access(orderer *o, access one) {
    history *past = history_of(o, one.key);
    int latest = o->turns.count - 1, blind = o->blind_reads.count;
    if (!one.writes) {
        follow(o, past->written);
        mf_push_in(o->arena, &past->reads, latest);
        return;
    }
    while (blind > 0 && o->blind_reads.items[blind - 1] > past->written)
        follow(o, o->blind_reads.items[--blind]);
    MF_EACH (i, past->reads)
        follow(o, past->reads.items[i]);
    if (!past->reads.count && blind == o->blind_reads.count)
        follow(o, past->written);
    *past = (history){one.key, latest};
}

static void order_barrier(orderer *o) {
    for (int i = MF_MAX(o->barrier, 0); i < o->turns.count - 1; i++)
        if (mf_tf_is_sink(&o->turns.items[i]))
            follow(o, i);
    *o = (orderer){o->arena, o->turns, o->turns.count - 1};
}

static void order_latest(orderer *o, const summary *sum) {
    MF_EACH (i, sum->known)
        order_access(o, sum->known.items[i]);
    for (int i = 0; sum->reads_any && i < o->histories.count; i++)
        follow(o, o->histories.items[i]->written);
    if (sum->reads_any)
        mf_push_in(o->arena, &o->blind_reads, o->turns.count - 1);
    /* Any other predecessor follows the barrier itself. */
    if (!o->turns.items[o->turns.count - 1].predecessors.count)
        follow(o, o->barrier);
}

mf_tf_turns mf_tf_order_block(mf_tf_effects *effects, const mf_block *block) {
    orderer o = {&effects->arena, .barrier = -1};
    MF_EACH_OP (op, block) {
        summary sum = {0};
        add_op(effects, &sum, op);
        bool any =
            sum.known.count || sum.reads_any || sum.writes_any || sum.unordered || sum.asserts;
        mf_push_in(o.arena, &o.turns, (mf_tf_turn){op, any});
        if (sum.writes_any)
            order_barrier(&o);
        else if (any)
            order_latest(&o, &sum);
    }
    return o.turns;
}
