/* Steps that take apart calls, regions, loops and branches. */
#include "ir/clone.h"
#include "ir/sweep.h"
#include "reduce/step.h"
#include "rewrite/blocks.h"
#include "rewrite/unroll.h"

static bool inline_function(mf_op *op, const mf_op *function) {
    return function && mf_has_body(function) && !mf_is_within(op, function) &&
           mf_replace_by_block(op, mf_body(function, 0));
}

/* The one whose turn it is, among the functions that the op names; or NULL. */
static mf_op *choose_function(mf_edit *edit, const mf_op *op) {
    mf_ops functions = {0};
    mf_op *chosen = NULL;
    mf_named_functions(op, &functions);
    for (int i = 0; i < functions.count && !chosen; i++)
        chosen = mf_is_turn(edit) ? functions.items[i] : NULL;
    free(functions.items);
    return chosen;
}

static bool has_one_block(const mf_op *op, int region) {
    return op->regions.items[region]->blocks.count == 1 && mf_body(op, region)->last;
}

/* For a loop, this leaves its first trip. */
bool mf_inline_region(mf_edit *edit) {
    MF_WALK (op, edit->test->module->root) {
        const mf_op *function = mf_is_removable(op) ? choose_function(edit, op) : NULL;
        if (function)
            return inline_function(op, function);
        for (int i = 0; i < op->regions.count && mf_is_removable(op); i++)
            if (has_one_block(op, i) && mf_is_turn(edit))
                return mf_replace_by_block(op, mf_body(op, i));
    }
    return false;
}

/* Moves all of a block but its terminator in front of `place`, with stand-ins for its arguments. */
static bool empty_block(const mf_edit *edit, mf_block *block, mf_op *place) {
    MF_EACH (i, block->arguments)
        if (!mf_stand_in(edit, block->arguments.items[i], place))
            return false;
    while (block->first != block->last)
        mf_move_before(block->first, place);
    return true;
}

/* Returns what would otherwise be swept away. */
static void return_unused(mf_op *exit) {
    MF_EACH_OP (op, exit->block)
        MF_EACH (i, op->results)
            if (!mf_result(op, i)->uses && !mf_has_trait(op, MF_CONSTANT) &&
                !mf_is_memref(mf_result_type(op, i)))
                mf_add_operand(exit, mf_result(op, i));
    mf_update_signature(mf_parent(exit));
}

/* `owner` is the op, or a function that it names. Both go. */
static bool hoist(const mf_edit *edit, mf_op *op, mf_op *owner, int region) {
    mf_op *exit = mf_exit_after(edit, op);
    MF_EACH (i, op->results)
        if (!mf_stand_in(edit, mf_result(op, i), op))
            return false;
    if (!empty_block(edit, mf_body(owner, region), op))
        return false;
    if (owner != op)
        mf_erase(owner);
    mf_erase(op);
    if (exit)
        return_unused(exit);
    return true;
}

/* Keeps the ops of a region or a callee without the op that runs them, whatever that does with
 * them. */
bool mf_hoist_region(mf_edit *edit) {
    MF_WALK (op, edit->test->module->root) {
        mf_op *function = mf_is_removable(op) ? choose_function(edit, op) : NULL;
        if (function)
            return mf_has_body(function) && has_one_block(function, 0) &&
                   function != edit->test->entry && !mf_is_within(op, function) &&
                   hoist(edit, op, function, 0);
        for (int i = 0; i < op->regions.count && mf_is_removable(op); i++)
            if (has_one_block(op, i) && mf_is_turn(edit))
                return hoist(edit, op, op, i);
    }
    return false;
}

static bool enter(const mf_edit *edit, mf_op *function) {
    mf_op *exit = mf_return_of(edit->test->entry), *old = exit->previous;
    if (!empty_block(edit, mf_body(function, 0), exit))
        return false;
    mf_values results = mf_operand_values(mf_return_of(function), 0);
    mf_set_results(edit->test, results.items, results.count);
    mf_erase(function);
    for (mf_op *earlier; old; old = earlier) {
        earlier = old->previous;
        MF_EACH (i, old->results)
            if (mf_result(old, i)->uses)
                return false;
        mf_erase(old);
    }
    return true;
}

/* Puts a function's body in place of the entry's. This serves where the ops that run the function
 * can only go all at once, as a dataset and its iterator. */
bool mf_enter_function(mf_edit *edit) {
    const mf_op *entry = edit->test->entry;
    if (!entry || !has_one_block(entry, 0) || !mf_return_of(entry))
        return false;
    MF_WALK (op, edit->test->module->root)
        if (op != entry && mf_has_trait(op, MF_FUNCTION) && has_one_block(op, 0) &&
            mf_return_of(op) && mf_is_turn(edit))
            return enter(edit, op);
    return false;
}

static bool flatten(const mf_edit *edit, mf_op *function) {
    mf_region *body = function->regions.items[0];
    mf_erase(mf_body(function, 0)->last);
    mf_op *exit = mf_op_new(function->module, function->module->registry->function_return);
    mf_insert(mf_body(function, 0), NULL, exit);
    for (int i = 1; i < body->blocks.count; i++) {
        if (!empty_block(edit, body->blocks.items[i], exit))
            return false;
        mf_erase(body->blocks.items[i]->last);
    }
    body->blocks.count = 1;
    return_unused(exit);
    return true;
}

/* Keeps the ops of all a function's blocks without the branches between them. */
bool mf_flatten_blocks(mf_edit *edit) {
    MF_WALK (op, edit->test->module->root)
        if (mf_is_uncalled(edit, op) && op->regions.items[0]->blocks.count > 1 && mf_is_turn(edit))
            return flatten(edit, op);
    return false;
}

static const mf_op_kind *plain_jump_for(const mf_op *branch) {
    const mf_registry *registry = branch->module->registry;
    MF_EACH (i, registry->kinds) {
        const mf_op_kind *kind = registry->kinds.items[i];
        if (kind->dialect == branch->kind->dialect && kind->def->flow.kind == MF_FLOW_JUMP &&
            !kind->def->flow.choose)
            return kind;
    }
    return NULL;
}

static bool jump_to(mf_op *branch, int successor) {
    mf_module *module = branch->module;
    const mf_op_kind *kind = plain_jump_for(branch);
    if (!kind)
        return false;
    mf_op *jump = mf_op_new(module, kind);
    mf_block *block = branch->successors.items[successor];
    int first = branch->def->flow.first_passed(branch, successor);
    mf_add_operands(jump, mf_operand_values(branch, first).items, block->arguments.count);
    mf_push_in(&module->arena, &jump->successors, block);
    mf_insert(branch->block, branch, jump);
    mf_erase(branch);
    mf_simplify_blocks(module->root);
    return true;
}

bool mf_take_branch(mf_edit *edit) {
    MF_WALK (op, edit->test->module->root)
        for (int i = 0; i < op->successors.count && op->def->flow.kind == MF_FLOW_JUMP; i++)
            if (mf_is_turn(edit))
                return jump_to(op, i);
    return false;
}

static bool drop_argument(const mf_edit *edit, mf_block *block, int index) {
    if (index >= block->arguments.count ||
        !mf_stand_in(edit, block->arguments.items[index], block->first))
        return false;
    mf_remove_argument(block, index);
    return true;
}

static bool drop_from_region(const mf_edit *edit, mf_op *op, int region, int column, bool paired) {
    const mf_flow *flow = &op->def->flow;
    mf_block *block = mf_body(op, region);
    int count = op->results.count, arguments = block->arguments.count;
    int yield = flow->kind == MF_FLOW_LOOP && region < 2     ? flow->first_yield[region]
                : flow->kind == MF_FLOW_RELAY && region == 0 ? 1
                : block->last->operands.count == count       ? 0
                                                             : -1;
    if (yield >= 0 && yield + column < block->last->operands.count)
        mf_remove_operand(block->last, yield + column);
    mf_sweep_ops(op, false);
    if (flow->kind == MF_FLOW_LOOP || flow->kind == MF_FLOW_RELAY)
        return drop_argument(edit, block, flow->first_argument + column);
    if (flow->kind == MF_FLOW_REPEAT)
        return arguments > count && drop_argument(edit, block, arguments - count + column);
    if (arguments != 2 * count)
        return arguments == 0;
    return drop_argument(edit, block, paired ? 2 * column + 1 : count + column) &&
           drop_argument(edit, block, paired ? 2 * column : column);
}

/* A result of an op with regions, and all that runs in step with it: a loop's carried value, or one
 * of a reduction's inputs with its init. The verifier says whether the guess was right. */
static bool drop_column(const mf_edit *edit, mf_op *op, int column) {
    const mf_flow *flow = &op->def->flow;
    int count = op->results.count, operands = op->operands.count;
    bool two_lists = flow->kind == MF_FLOW_NONE && operands >= 2 * count;
    if (!mf_stand_in(edit, mf_result(op, column), op))
        return false;
    MF_EACH (i, op->regions)
        if (!has_one_block(op, i) || !drop_from_region(edit, op, i, column, !two_lists))
            return false;
    if (two_lists)
        mf_remove_operand(op, operands - count + column);
    if (flow->kind == MF_FLOW_REPEAT && operands >= count)
        mf_drop_counted_operand(op, operands - count + column);
    else if (flow->kind != MF_FLOW_BRANCH && flow->first_operand + column < op->operands.count)
        mf_remove_operand(op, flow->first_operand + column);
    mf_remove_result(op, column);
    return true;
}

bool mf_drop_column(mf_edit *edit) {
    MF_WALK (op, edit->test->module->root)
        for (int i = 0; i < op->results.count && op->regions.count &&
                        (op->results.count > 1 || op->def->flow.kind == MF_FLOW_LOOP ||
                         op->def->flow.kind == MF_FLOW_REPEAT);
             i++)
            if (mf_is_turn(edit))
                return drop_column(edit, op, i);
    return false;
}

static bool inline_all_calls(mf_op *root) {
    mf_ops calls = {0};
    bool changed = false;
    MF_WALK (op, root)
        if (op->def->flow.kind == MF_FLOW_CALL)
            mf_push(&calls, op);
    MF_EACH (i, calls)
        changed |= inline_function(calls.items[i], mf_callee(calls.items[i]));
    free(calls.items);
    return changed;
}

static bool can_unroll(const mf_op *op) {
    const mf_flow *flow = &op->def->flow;
    return (flow->kind == MF_FLOW_RELAY ||
            (flow->kind == MF_FLOW_LOOP && flow->first_yield[0] < 0)) &&
           mf_carries_static_types(op);
}

/* Shows what takes two calls of one function, or a loop's later trips. */
bool mf_expand_flow(mf_edit *edit) {
    enum { TRIPS = 4 };
    if (mf_is_turn(edit))
        return inline_all_calls(edit->test->module->root);
    MF_WALK (op, edit->test->module->root) {
        for (int trips = 2; trips <= TRIPS && can_unroll(op); trips *= 2) {
            if (mf_is_turn(edit)) {
                mf_unroll_trips(op, trips);
                return true;
            }
        }
    }
    return false;
}
