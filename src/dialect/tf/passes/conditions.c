/* Folds branches and loops whose conditions are constant. */
#include "dialect/tf/passes/links.h"
#include "ir/clone.h"

/* Returns false unless the value is one constant integer. */
static bool read_constant(const mf_value *value, mf_scalar *number) {
    const mf_attr *attr = mf_constant_attr(value);
    if (!attr || attr->kind != MF_ATTR_DENSE || value->type->rank ||
        !mf_is_integer(value->type->element))
        return false;
    *number = mf_get(attr->tensor, 0);
    return true;
}

static void replace_by(mf_op *op, mf_values values) {
    MF_EACH (i, op->results)
        mf_replace_uses(mf_result(op, i), mf_tf_cast(op, values.items[i], mf_result_type(op, i)));
    mf_erase(op);
}

static mf_values call_arm(mf_op *op, int arm) {
    mf_op *function = mf_tf_arm_function(op, arm), *call = mf_call_new(function);
    call->location = op->location;
    MF_EACH (i, mf_signature(function)->inputs)
        mf_add_operand(call, mf_tf_cast(op, mf_operand_value(op, i + 1),
                                        mf_signature(function)->inputs.items[i]));
    mf_insert(op->block, op, call);
    return call->results;
}

/* Its condition is a constant, or is passed in as one. */
static bool never_runs(const mf_op *loop) {
    const mf_block *test = mf_tf_arm(loop, 0);
    if (!test || test->region->blocks.count > 1)
        return false;
    MF_EACH_OP (op, test)
        if (mf_has_effects(op))
            return false;
    const mf_value *condition = mf_operand_value(test->last, 0);
    mf_scalar holds;
    return read_constant(condition->block == test ? mf_operand_value(loop, condition->index)
                                                  : condition,
                         &holds) &&
           !holds.u;
}

static bool is_foldable(const mf_op *op) {
    return mf_tf_control_of(op) && mf_tf_control_of(op) != MF_TF_CALL &&
           mf_starts_with(op->name, "tf.");
}

bool mf_tf_fold_condition(mf_op *op) {
    mf_scalar selector;
    if (!is_foldable(op))
        return false;
    if (mf_tf_control_of(op) == MF_TF_WHILE) {
        if (!never_runs(op))
            return false;
        replace_by(op, mf_operand_values(op, 0));
        return true;
    }
    if (!read_constant(mf_operand_value(op, 0), &selector))
        return false;
    int arm = (mf_tf_control_of(op) == MF_TF_IF ? mf_choose_if : mf_tf_choose_case)(op, selector);
    replace_by(op, op->regions.count ? mf_inline_block(mf_body(op, arm), (mf_values){0}, op)
                                     : call_arm(op, arm));
    return true;
}

static mf_status run_fold(mf_pass_run *run) {
    mf_ops ops = mf_tf_collect(run->module, is_foldable);
    MF_EACH (i, ops)
        run->changed |= mf_tf_fold_condition(ops.items[i]);
    return MF_OK;
}

const mf_pass mf_tf_fold_conditions_pass = {
    "tf-fold-constant-conditions",
    "Replaces a branch on a constant by one arm, and drops a loop that never runs", run_fold};
