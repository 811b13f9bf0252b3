/* Steps that remove ops. They go by def-use edges, types and traits alone. */
#include "ir/clone.h"
#include "ir/sweep.h"
#include "reduce/reduce.h"
#include "reduce/step.h"

bool mf_drop_results(mf_edit *edit) {
    mf_op *exit = mf_return_of(edit->test->entry);
    for (int first = 0; first < exit->operands.count; first += edit->width) {
        if (!mf_is_turn(edit))
            continue;
        int count = MF_MIN(edit->width, exit->operands.count - first);
        if (count == exit->operands.count)
            return false;
        while (count--)
            mf_remove_operand(exit, first + count);
        mf_update_signature(edit->test->entry);
        return true;
    }
    return false;
}

/* What the value held, or zeros if the run never got there. NULL if it cannot be written down. */
static mf_tensor *contents_of(const mf_edit *edit, const mf_value *value) {
    enum { MOST_ZEROS = 1 << 24 };
    const mf_tensor *recorded = mf_recorded(edit->recording, value);
    if (recorded)
        return mf_retain(recorded);
    mf_dims shape = mf_shape_of(value->type);
    return mf_is_plain(value->type) && mf_dims_product(shape) <= MOST_ZEROS
               ? mf_tensor_new(value->type->element, shape)
               : NULL;
}

/* `place` is an op beside the value's definition. */
static bool replace_by_contents(const mf_edit *edit, mf_value *value, const mf_op *place,
                                bool as_input) {
    if (!value->uses)
        return true;
    mf_tensor *contents = contents_of(edit, value);
    bool replaced = contents && !mf_is_tuple(contents);
    if (replaced && as_input && mf_sees_inputs(edit->test, place))
        mf_replace_uses(value, mf_add_input(edit->test, value->type, contents));
    else if (replaced)
        replaced = mf_replace_by_constant(value, contents);
    mf_release(contents);
    return replaced;
}

static bool is_removable(const mf_op *op) {
    return mf_is_counted(op) && !mf_has_trait(op, MF_CONSTANT) && (op->kind || op->next) &&
           !mf_symbol_name(op);
}

/* A result that only the function returned is not worth an input. */
static void stop_returning(mf_op *exit, const mf_op *op) {
    for (int i = exit->operands.count - 1; i >= 0; i--)
        if (mf_operand_value(exit, i)->op == op)
            mf_remove_operand(exit, i);
}

/* What the op alone used is returned in its place, or else it would be swept away too. */
static bool cut_op(const mf_edit *edit, mf_op *op, bool as_input) {
    mf_op *exit = mf_return_of(edit->test->entry);
    bool exposes = as_input && exit && exit->block == op->block;
    if (exposes)
        stop_returning(exit, op);
    MF_EACH (i, op->results)
        if (!replace_by_contents(edit, mf_result(op, i), op, as_input))
            return false;
    mf_values used = {0};
    for (const mf_op *inner = op; exposes && inner; inner = mf_next_within(inner, op))
        MF_EACH (i, inner->operands)
            mf_push(&used, mf_operand_value(inner, i));
    mf_erase(op);
    MF_EACH (i, used)
        if (!used.items[i]->uses && used.items[i]->op && used.items[i]->op->block == exit->block &&
            is_removable(used.items[i]->op))
            mf_add_operand(exit, used.items[i]);
    free(used.items);
    return true;
}

static bool cut_ops(mf_edit *edit, bool as_input) {
    mf_op *root = edit->test->module->root;
    mf_ops run = {0};
    int position = 0;
    MF_WALK (op, root)
        if (is_removable(op) && position++ / edit->width == edit->index)
            mf_push(&run, op);
    edit->reached = run.count > 0;
    bool changed = false;
    for (int i = run.count - 1; i >= 0; i--)
        changed |= cut_op(edit, run.items[i], as_input);
    free(run.items);
    mf_update_signature(edit->test->entry);
    return changed;
}

bool mf_ops_to_inputs(mf_edit *edit) {
    return cut_ops(edit, true);
}

bool mf_ops_to_constants(mf_edit *edit) {
    return cut_ops(edit, false);
}

bool mf_isolate(mf_case *copy, const mf_recording *recording, int id,
                bool (*keeps)(const void *context, const mf_op *producer), const void *context) {
    mf_op *root = mf_entry_block(copy)->first;
    while (root && !(root->results.count && mf_result(root, 0)->id == id))
        root = root->next;
    if (!root || mf_return_of(copy->entry) != root->block->last)
        return false;
    mf_set_results(copy, root->results.items, root->results.count);
    for (mf_op *op = root->block->first; op != root; op = op->next) {
        bool feeds_root = false;
        MF_EACH (i, root->operands)
            feeds_root |= mf_operand_value(root, i)->op == op;
        for (int i = 0;
             i < op->results.count && is_removable(op) && !(feeds_root && keeps(context, op)); i++)
            replace_by_contents(&(mf_edit){copy, recording}, mf_result(op, i), op, true);
    }
    mf_sweep_ops(copy->module->root, true);
    mf_sweep_functions(copy->module, copy->entry);
    mf_remove_unused_inputs(copy);
    return true;
}

bool mf_constant_to_input(mf_edit *edit) {
    MF_WALK (op, edit->test->module->root)
        if (mf_has_trait(op, MF_CONSTANT) && mf_sees_inputs(edit->test, op) && mf_is_turn(edit))
            return replace_by_contents(edit, mf_result(op, 0), op, true);
    return false;
}

/* An operand of another type will do too, if what follows can be inferred again. */
bool mf_bypass_op(mf_edit *edit) {
    MF_WALK (op, edit->test->module->root) {
        for (int i = 0; i < op->results.count && is_removable(op); i++) {
            mf_value *result = mf_result(op, i);
            MF_EACH (j, op->operands) {
                mf_value *operand = mf_operand_value(op, j);
                bool same = mf_types_equal(operand->type, result->type);
                if (!result->uses || (!same && j > 0) || !mf_is_turn(edit))
                    continue;
                mf_replace_uses(result, operand);
                if (mf_is_unused(op))
                    mf_erase(op);
                return same || mf_infer_again(edit->test->entry);
            }
        }
    }
    return false;
}

/* For a loop, this leaves one trip of it. */
bool mf_inline_region(mf_edit *edit) {
    MF_WALK (op, edit->test->module->root) {
        if (op->def->flow.kind == MF_FLOW_CALL && mf_is_turn(edit)) {
            const mf_op *callee = mf_callee(op);
            return callee && mf_has_body(callee) && !mf_is_within(op, callee) &&
                   mf_replace_by_block(op, mf_body(callee, 0));
        }
        for (int i = 0; i < op->regions.count && is_removable(op); i++)
            if (op->regions.items[i]->blocks.count == 1 && mf_is_turn(edit))
                return mf_replace_by_block(op, mf_body(op, i));
    }
    return false;
}

static bool drop_argument(const mf_edit *edit, mf_block *block, int index) {
    if (index >= block->arguments.count ||
        !replace_by_contents(edit, block->arguments.items[index], block->first, true))
        return false;
    mf_remove_argument(block, index);
    return true;
}

static bool drop_from_region(const mf_edit *edit, mf_op *op, int region, int column, bool paired) {
    const mf_flow *flow = &op->def->flow;
    mf_block *block = mf_body(op, region);
    int count = op->results.count, arguments = block->arguments.count;
    int yield = flow->kind == MF_FLOW_LOOP && region < 2 ? flow->first_yield[region]
                : block->last->operands.count == count   ? 0
                                                         : -1;
    if (yield >= 0 && yield + column < block->last->operands.count)
        mf_remove_operand(block->last, yield + column);
    mf_sweep_ops(op, false);
    if (flow->kind == MF_FLOW_LOOP)
        return drop_argument(edit, block, flow->first_argument + column);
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
    if (!replace_by_contents(edit, mf_result(op, column), op, true))
        return false;
    MF_EACH (i, op->regions)
        if (op->regions.items[i]->blocks.count != 1 || !mf_body(op, i)->last ||
            !drop_from_region(edit, op, i, column, !two_lists))
            return false;
    if (two_lists)
        mf_remove_operand(op, operands - count + column);
    if (flow->kind != MF_FLOW_BRANCH && flow->first_operand + column < op->operands.count)
        mf_remove_operand(op, flow->first_operand + column);
    mf_remove_result(op, column);
    return true;
}

bool mf_drop_column(mf_edit *edit) {
    MF_WALK (op, edit->test->module->root)
        for (int i = 0; i < op->results.count && op->regions.count &&
                        (op->results.count > 1 || op->def->flow.kind == MF_FLOW_LOOP);
             i++)
            if (mf_is_turn(edit))
                return drop_column(edit, op, i);
    return false;
}

bool mf_drop_operand(mf_edit *edit) {
    MF_WALK (op, edit->test->module->root) {
        for (int i = 0; i < op->operands.count && is_removable(op) &&
                        op->operands.count > op->def->operands && !op->regions.count;
             i++) {
            if (mf_is_turn(edit)) {
                mf_remove_operand(op, i);
                return mf_infer_again(edit->test->entry);
            }
        }
    }
    return false;
}
