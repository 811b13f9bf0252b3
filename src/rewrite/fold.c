/* Constant folding, by the interpreter. */
#include "eval/edit.h"
#include "ir/clone.h"
#include "rewrite/constants.h"
#include "rewrite/pass.h"

/* Its regions may use constants from outside too. */
static bool is_foldable(const mf_op *op) {
    if (!op->def->eval || !op->results.count || mf_has_trait(op, MF_CONSTANT))
        return false;
    for (const mf_op *inner = op; inner; inner = mf_next_within(inner, op)) {
        MF_EACH (i, inner->operands) {
            const mf_value *operand = mf_operand_value(inner, i);
            if ((!mf_constant_attr(operand) || !mf_is_foldable_type(operand->type)) &&
                !mf_is_defined_within(operand, op))
                return false;
        }
    }
    MF_EACH (i, op->results)
        if (!mf_is_foldable_type(mf_result_type(op, i)))
            return false;
    return !mf_has_effects(op);
}

/* A frame is as large as its module, so the op runs in a module of its own, after its constants. */
static mf_block *isolate(const mf_op *op, mf_module *module) {
    mf_block *block = mf_body(module->root, 0);
    mf_mapping mapping = {0};
    for (const mf_op *inner = op; inner; inner = mf_next_within(inner, op)) {
        MF_EACH (i, inner->operands) {
            mf_value *operand = mf_operand_value(inner, i);
            if (!mf_is_defined_within(operand, op) && mf_mapped(&mapping, operand) == operand)
                mf_insert(block, NULL, mf_clone_op(module, operand->op, &mapping));
        }
    }
    mf_insert(block, NULL, mf_clone_op(module, op, &mapping));
    mf_mapping_free(&mapping);
    return block;
}

static bool gives_defined_results(mf_frame *frame, const mf_block *block) {
    MF_EACH_OP (op, block)
        if (mf_eval_op(frame, op) != MF_OK)
            return false;
    MF_EACH (i, block->last->results)
        if (mf_least_known(mf_contents(frame, mf_result(block->last, i))).state >= MF_OPEN)
            return false;
    return true;
}

bool mf_try_fold(mf_op *op) {
    if (!is_foldable(op))
        return false;
    mf_constants constants;
    mf_constants_start(&constants);
    mf_frame *frame = &constants.frame;
    mf_module *module = mf_module_new(op->module->registry);
    const mf_block *block = isolate(op, module);
    bool folded = gives_defined_results(frame, block);
    for (int i = 0; folded && i < op->results.count; i++)
        folded =
            mf_replace_by_constant(mf_result(op, i), mf_contents(frame, mf_result(block->last, i)));
    mf_constants_end(&constants);
    mf_module_free(module);
    if (folded)
        mf_erase(op);
    return folded;
}

static mf_status run_fold(mf_pass_run *run) {
    const mf_op *root = run->module->root;
    for (mf_op *op = mf_next_within(root, root); op;) {
        mf_op *after = op->next;
        bool folded = mf_try_fold(op);
        run->changed |= folded;
        op = folded ? after : mf_next_within(op, root);
    }
    return MF_OK;
}

const mf_pass mf_fold_pass = {"fold", "Replaces ops on constants by their results", run_fold};
