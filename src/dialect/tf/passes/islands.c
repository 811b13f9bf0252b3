/* Breaks islands up, and joins them. */
#include "dialect/tf/executor/executor.h"
#include "dialect/tf/passes/effects.h"

static bool is_island(const mf_op *op) {
    return mf_role_of(op) == MF_NODE_ISLAND;
}

/* The node of the graph that makes a use. */
static mf_op *node_of(const mf_use *use) {
    mf_op *node = use->user;
    while (mf_parent(node) != mf_parent(use->value->op))
        node = mf_parent(node);
    return node;
}

static void await_all(mf_op *node, mf_values controls) {
    MF_EACH (i, controls)
        mf_add_operand(node, controls.items[i]);
}

static void replace_uses_outside(mf_value *old, mf_value *replacement, const mf_op *holder) {
    for (mf_use *use = old->uses, *next; use; use = next) {
        next = use->next;
        if (!mf_is_within(use->user, holder))
            mf_set_use(use, replacement);
    }
}

static void drop_controls(mf_op *island) {
    while (island->operands.count)
        mf_remove_operand(island, island->operands.count - 1);
}

static bool needs_gate(const mf_op *island) {
    mf_values inputs = {0};
    mf_tf_captures(island, &inputs);
    MF_EACH (i, inputs)
        if (mf_defining_block(inputs.items[i]) == island->block)
            return true;
    return inputs.count && mf_tf_first_primitive(mf_parent(island));
}

void mf_tf_gate(mf_op *island) {
    if (!needs_gate(island))
        return;
    mf_op *yield = mf_tf_begin_island(island), *gate = mf_parent(yield),
          *own = mf_body(island, 0)->last;
    mf_values inputs = {0};
    mf_tf_captures(island, &inputs);
    MF_EACH (i, inputs) {
        mf_add_operand(yield, inputs.items[i]);
        mf_value *passed = mf_add_result(gate, inputs.items[i]->type);
        MF_EACH (k, own->operands)
            if (mf_operand_value(own, k) == inputs.items[i])
                mf_set_use(own->operands.items[k], passed);
    }
    await_all(gate, mf_operand_values(island, 0));
    drop_controls(island);
    mf_add_operand(island, mf_tf_add_control(gate));
}

/* Whatever used the island in any way waits for `ends`. */
static void hand_over(mf_op *island, mf_values ends) {
    mf_arena arena = {0};
    mf_map seen = {0};
    mf_ops users = {0};
    MF_EACH (i, island->results) {
        MF_EACH_USE (use, mf_result(island, i)) {
            bool *known = MF_TF_ENTRY(&arena, &seen, node_of(use), bool);
            if (!*known)
                mf_push_in(&arena, &users, node_of(use));
            *known = true;
        }
    }
    MF_EACH (i, users) {
        mf_op *user = users.items[i];
        for (int k = user->operands.count - 1; k >= 0; k--)
            if (mf_operand_value(user, k) == mf_tf_last_result(island))
                mf_remove_operand(user, k);
        await_all(user, ends);
    }
    MF_EACH (i, mf_body(island, 0)->last->operands)
        mf_replace_uses(mf_result(island, i), mf_operand_value(mf_body(island, 0)->last, i));
    mf_erase(island);
    mf_arena_free(&arena);
}

static void break_up(mf_op *island, mf_tf_turns turns, bool ordered) {
    mf_arena *arena = &island->module->arena;
    mf_tf_gate(island);
    mf_values starts = mf_operand_values(island, 0), ends = {0};
    mf_ops pieces = {0};
    for (int i = 0; i < turns.count - 1; i++) {
        const mf_tf_turn *turn = &turns.items[i];
        mf_detach(turn->op);
        mf_op *piece = mf_tf_wrap(turn->op, island);
        mf_push_in(arena, &pieces, piece);
        MF_EACH (k, turn->op->results)
            replace_uses_outside(mf_result(turn->op, k), mf_result(piece, k), piece);
        for (int k = 0; ordered && k < turn->predecessors.count; k++)
            mf_add_operand(piece, mf_tf_last_result(pieces.items[turn->predecessors.items[k]]));
        if (!ordered || !turn->predecessors.count)
            await_all(piece, starts);
        if (ordered ? mf_tf_is_sink(turn) : turn->has_effects)
            mf_push_in(arena, &ends, mf_tf_last_result(piece));
    }
    hand_over(island, ends.count ? ends : starts);
}

static bool has_several_ops(const mf_op *op) {
    return is_island(op) && mf_body(op, 0)->first->next && mf_body(op, 0)->first->next->next;
}

void mf_tf_break_up(const mf_module *module, mf_ops islands, bool ordered) {
    mf_tf_effects effects;
    mf_tf_analyse_effects(&effects, module);
    MF_ARRAY(mf_tf_turns) turns = {0};
    MF_EACH (i, islands)
        mf_push_in(&effects.arena, &turns,
                   mf_tf_order_block(&effects, mf_body(islands.items[i], 0)));
    MF_EACH (i, islands)
        if (has_several_ops(islands.items[i]))
            break_up(islands.items[i], turns.items[i], ordered);
    mf_arena_free(&effects.arena);
}

static mf_status run_break_up(mf_pass_run *run) {
    mf_ops islands = mf_tf_collect(run->module, has_several_ops);
    mf_tf_break_up(run->module, islands, true);
    run->changed = islands.count > 0;
    return MF_OK;
}

/* Islands that become one. */
typedef struct group {
    struct group *joined; /* itself, for the first */
    mf_ops members;
} group;

/* The joint island stands where the first did, since the others need nothing that it does not. */
static void join(mf_ops members) {
    mf_op *yield = mf_tf_begin_island(members.items[0]), *joint = mf_parent(yield);
    await_all(joint, mf_operand_values(members.items[0], 0));
    MF_EACH (i, members) {
        mf_block *block = mf_body(members.items[i], 0);
        while (block->first != block->last)
            mf_move_before(block->first, yield);
        drop_controls(members.items[i]);
    }
    /* What a member passes on from an earlier one counts as used inside. */
    MF_EACH (i, members)
        mf_move_before(members.items[i], yield);
    MF_EACH (i, members) {
        const mf_op *own = mf_body(members.items[i], 0)->last;
        MF_EACH (k, own->operands) {
            mf_value *result = mf_result(members.items[i], k), *given = NULL;
            /* The first one's inputs decide whether they are all dead, even if it only passes them
             * on. */
            if (i == 0 && mf_defining_block(mf_operand_value(own, k)) == joint->block) {
                mf_add_operand(yield, mf_operand_value(own, k));
                given = mf_add_result(joint, result->type);
            }
            for (mf_use *use; (use = result->uses);) {
                bool inside = mf_is_within(use->user, joint);
                if (!inside && !given) {
                    mf_add_operand(yield, mf_operand_value(own, k));
                    given = mf_add_result(joint, result->type);
                }
                mf_set_use(use, inside ? mf_operand_value(own, k) : given);
            }
        }
    }
    mf_value *control = mf_tf_add_control(joint);
    MF_EACH (i, members) {
        mf_replace_uses(mf_tf_last_result(members.items[i]), control);
        mf_erase(members.items[i]);
    }
}

/* The one group that gives all of an island's inputs, so that the two are dead together; or NULL.
 */
static group *sole_source(mf_arena *arena, mf_map *groups, const mf_op *island) {
    mf_values inputs = {0};
    mf_node_inputs(island, &inputs);
    group *found =
        inputs.count ? MF_TF_ENTRY(arena, groups, inputs.items[0]->op, group)->joined : NULL;
    MF_EACH (i, inputs)
        found =
            MF_TF_ENTRY(arena, groups, inputs.items[i]->op, group)->joined == found ? found : NULL;
    free(inputs.items);
    return found;
}

/* An island that does not run must not be joined to one that does. */
static bool coarsen(mf_op *graph) {
    mf_arena arena = {0};
    mf_map groups = {0};
    MF_ARRAY(group *) firsts = {0};
    bool *needed = mf_needed_nodes(graph), plain = !mf_tf_first_primitive(graph), changed = false;
    MF_EACH_OP (node, mf_body(graph, 0)) {
        if (!is_island(node) || !mf_is_needed(needed, node))
            continue;
        group *own = MF_TF_ENTRY(&arena, &groups, node, group);
        own->joined = plain && firsts.count ? firsts.items[0] : sole_source(&arena, &groups, node);
        if (!own->joined)
            mf_push_in(&arena, &firsts, own->joined = own);
        mf_push_in(&arena, &own->joined->members, node);
    }
    MF_EACH (i, firsts) {
        if (firsts.items[i]->members.count > 1) {
            join(firsts.items[i]->members);
            changed = true;
        }
    }
    free(needed);
    mf_arena_free(&arena);
    return changed;
}

static mf_status run_coarsening(mf_pass_run *run) {
    mf_ops graphs = mf_tf_collect(run->module, mf_tf_is_graph);
    MF_EACH (i, graphs)
        run->changed |= coarsen(graphs.items[i]);
    return MF_OK;
}

const mf_pass mf_tf_break_up_pass = {
    "tf-executor-break-up-islands",
    "Gives each op an island of its own, with the control edges that its effects need",
    run_break_up};
const mf_pass mf_tf_coarsening_pass = {"tf-executor-island-coarsening",
                                       "Joins islands that run together", run_coarsening};
