/* Changes that move ops into and out of branches, loops and functions. */
#include "gen/mutation.h"
#include "ir/clone.h"

enum { MOST_OUTLINED = 4 };

static bool is_movable(const mf_op *op) {
    return op->results.count && op->next && !mf_has_effects(op) && !mf_is_in_combiner(op);
}

static bool is_loop(const mf_flow *flow) {
    return flow->kind == MF_FLOW_LOOP || flow->kind == MF_FLOW_RELAY;
}

/* A new branch or loop in front of the op, from its row's own generator; or NULL. */
static mf_op *generate_wrapper(mf_mutation *work) {
    mf_gen *gen = &work->gen;
    const mf_op_kind *chosen = NULL;
    int seen = 0;
    MF_EACH (i, gen->kinds) {
        const mf_op_kind *kind = gen->kinds.items[i].kind;
        const mf_flow *flow = &kind->def->flow;
        if ((is_loop(flow) || flow->kind == MF_FLOW_BRANCH || flow->kind == MF_FLOW_ONCE) &&
            mf_choose(work->choices, ++seen) == 0)
            chosen = kind;
    }
    mf_generate_at(work, work->op);
    if (!chosen || !mf_gen_row(gen, chosen) || work->op->previous->kind != chosen)
        return NULL;
    return work->op->previous;
}

/* Copies the op to the end of a block, with `to` in place of `from`, and returns its result. */
static mf_value *copy_into(mf_block *block, const mf_op *op, const mf_value *from, mf_value *to) {
    mf_mapping mapping = {0};
    if (from)
        mf_map_value(&mapping, from, to);
    mf_op *copy = mf_clone_op(op->module, op, &mapping);
    mf_insert(block, block->last, copy);
    mf_mapping_free(&mapping);
    return mf_result(copy, 0);
}

/* The loop carries one more value, and its last region applies the op to that on each trip. */
static void carry_through(mf_op *loop, const mf_op *op, mf_value *start) {
    const mf_flow *flow = &loop->def->flow;
    mf_add_operand(loop, start);
    MF_EACH (i, loop->regions) {
        mf_block *block = mf_body(loop, i);
        mf_value *carried = mf_add_argument(block, start->type);
        if (i == loop->regions.count - 1)
            carried = copy_into(block, op, start, carried);
        if (flow->kind == MF_FLOW_RELAY || flow->first_yield[i] >= 0)
            mf_add_operand(block->last, carried);
    }
}

bool mf_wrap_op(mf_mutation *work) {
    mf_op *op = work->op;
    if (!is_movable(op) || !mf_result(op, 0)->uses ||
        !mf_suits_dialect(work, mf_result_type(op, 0)))
        return false;
    const mf_type *type = mf_result_type(op, 0);
    mf_op *wrapper = generate_wrapper(work);
    if (!wrapper)
        return false;
    mf_value *other = mf_choose_operand(work)->value;
    if (!mf_types_equal(other->type, type)) {
        mf_generate_at(work, wrapper);
        other = mf_gen_typed(&work->gen, type);
    }
    if (is_loop(&wrapper->def->flow)) {
        carry_through(wrapper, op, other);
    } else {
        int chosen = mf_choose(work->choices, wrapper->regions.count);
        MF_EACH (i, wrapper->regions) {
            mf_block *block = mf_body(wrapper, i);
            bool has_op = i == chosen || MF_CHANCE(work->choices, "mutate.wrap_more", 30);
            mf_add_operand(block->last, has_op ? copy_into(block, op, NULL, NULL) : other);
        }
    }
    mf_replace_uses(mf_result(op, 0), mf_add_result(wrapper, type));
    return true;
}

/* The op that the chosen one lies in, or now and then the chosen one itself. */
static mf_op *choose_holder(const mf_mutation *work) {
    mf_op *op = work->op->regions.count ? work->op : mf_parent(work->op);
    return op->kind && op->regions.count && mf_is_counted(op) ? op : NULL;
}

/* For a loop, this leaves one trip of it. */
bool mf_unwrap_op(mf_mutation *work) {
    mf_op *op = choose_holder(work);
    if (!op)
        return false;
    const mf_region *region = op->regions.items[mf_choose(work->choices, op->regions.count)];
    return region->blocks.count == 1 && mf_replace_by_block(op, region->blocks.items[0]);
}

/* A copy of a loop's body goes in front of it, and gives its first values. */
bool mf_peel_trip(mf_mutation *work) {
    mf_op *loop = choose_holder(work);
    if (!loop || loop->def->flow.kind != MF_FLOW_LOOP)
        return false;
    const mf_flow *flow = &loop->def->flow;
    int last = loop->regions.count - 1;
    const mf_block *body = mf_body(loop, last);
    mf_values arguments = {0};
    MF_EACH (i, body->arguments) {
        int operand = i < flow->first_argument ? i : i - flow->first_argument + flow->first_operand;
        mf_push_in(work->gen.arena, &arguments, mf_operand_value(loop, operand));
    }
    mf_values yields = mf_inline_block(body, arguments, loop);
    for (int i = flow->first_yield[last]; i < yields.count; i++)
        mf_set_use(loop->operands.items[flow->first_operand + i - flow->first_yield[last]],
                   yields.items[i]);
    return yields.count > 0;
}

/* Gives the function an argument for each outer value that it uses, and lists those values. */
static mf_values close_function(mf_op *function) {
    mf_values captured = {0};
    mf_block *body = mf_body(function, 0);
    MF_WALK (op, function) {
        MF_EACH (i, op->operands) {
            mf_value *value = mf_operand_value(op, i);
            if (mf_is_defined_within(value, function))
                continue;
            int place = 0;
            while (place < captured.count && captured.items[place] != value)
                place++;
            if (place == captured.count) {
                mf_push_in(&op->module->arena, &captured, value);
                mf_add_argument(body, value->type);
            }
            mf_set_use(op->operands.items[i], body->arguments.items[place]);
        }
    }
    return captured;
}

/* The op and a few before it move to a new function, which returns what the rest still use. */
bool mf_outline_ops(mf_mutation *work) {
    mf_op *first = work->op, *after = work->op->next;
    if (!is_movable(first))
        return false;
    for (int more = mf_choose(work->choices, MOST_OUTLINED);
         more > 0 && first->previous && is_movable(first->previous); more--)
        first = first->previous;
    mf_op *function = mf_function_new(first->module, "outlined", false);
    mf_mapping mapping = {0};
    mf_ops moved = {0};
    for (mf_op *op = first; op != after; op = op->next) {
        mf_insert(mf_body(function, 0), NULL, mf_clone_op(op->module, op, &mapping));
        mf_push_in(work->gen.arena, &moved, op);
    }
    mf_values captured = close_function(function), used = {0}, returned = {0};
    MF_EACH (i, moved)
        mf_erase(moved.items[i]);
    MF_EACH (i, moved) {
        MF_EACH (j, moved.items[i]->results) {
            mf_value *result = mf_result(moved.items[i], j);
            if (result->uses) {
                mf_push_in(work->gen.arena, &used, result);
                mf_push_in(work->gen.arena, &returned, mf_mapped(&mapping, result));
            }
        }
    }
    mf_mapping_free(&mapping);
    mf_finish_function(function, returned);
    mf_op *call = mf_call_new(function);
    mf_add_operands(call, captured.items, captured.count);
    mf_insert(after->block, after, call);
    MF_EACH (i, used)
        mf_replace_uses(used.items[i], mf_result(call, i));
    return used.count > 0;
}

bool mf_inline_call(mf_mutation *work) {
    mf_op *call = NULL;
    int seen = 0;
    MF_WALK (op, work->test->module->root)
        if (op->def->flow.kind == MF_FLOW_CALL && mf_choose(work->choices, ++seen) == 0)
            call = op;
    const mf_op *callee = call ? mf_callee(call) : NULL;
    return callee && mf_has_body(callee) && !mf_is_within(call, callee) &&
           mf_replace_by_block(call, mf_body(callee, 0));
}
