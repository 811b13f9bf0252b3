/* IfRegion and WhileRegion become scf's ops. Those want equal types where tf casts. */
#include "dialect/tf/passes/passes.h"

static mf_value *extract_condition(mf_op *before, mf_value *condition) {
    mf_value *truth = mf_tf_as_truth(before, condition);
    return mf_result(mf_insert_new(before, "tensor.extract",
                                   mf_scalar_type(&before->module->arena, MF_I1), &truth, 1),
                     0);
}

static void add_cast_operands(mf_op *op, mf_values values, mf_values like) {
    MF_EACH (i, like)
        mf_add_operand(op, mf_tf_cast(op, values.items[i], like.items[i]->type));
}

/* Moves the ops of one region into a new one of `to`, which takes values like `arguments`. Returns
 * the old terminator, for the caller to replace. */
static mf_op *move_region(const mf_op *from, int region, mf_op *to, mf_values arguments) {
    mf_block *old = mf_body(from, region), *block = mf_add_block(mf_add_region(to));
    while (old->first) {
        mf_op *op = old->first;
        mf_detach(op);
        mf_insert(block, NULL, op);
    }
    mf_op *first = block->first;
    MF_EACH (i, arguments)
        mf_replace_uses(old->arguments.items[i],
                        mf_tf_cast(first, mf_add_argument(block, arguments.items[i]->type),
                                   old->arguments.items[i]->type));
    return block->last;
}

static void replace_yield(mf_op *yield, mf_values like) {
    add_cast_operands(mf_insert_new(yield, "scf.yield", NULL, NULL, 0), mf_operand_values(yield, 0),
                      like);
    mf_erase(yield);
}

static void convert_if(mf_op *op) {
    mf_value *condition = extract_condition(op, mf_operand_value(op, 0));
    mf_op *branch = mf_insert_new(op, "scf.if", NULL, &condition, 1);
    MF_EACH (arm, op->regions)
        replace_yield(move_region(op, arm, branch, (mf_values){0}), op->results);
    mf_tf_supersede(op, branch);
}

/* Values go round with the types that the condition takes. */
static void convert_while(mf_op *op) {
    mf_values carried = mf_body(op, 0)->arguments;
    mf_op *loop = mf_insert_new(op, "scf.while", NULL, NULL, 0);
    add_cast_operands(loop, mf_operand_values(op, 0), carried);
    mf_op *yield = move_region(op, 0, loop, carried);
    mf_value *condition = extract_condition(yield, mf_operand_value(yield, 0));
    add_cast_operands(mf_insert_new(yield, "scf.condition", NULL, &condition, 1),
                      yield->block->arguments, carried);
    mf_erase(yield);
    replace_yield(move_region(op, 1, loop, carried), carried);
    MF_EACH (i, carried)
        mf_replace_uses(
            mf_result(op, i),
            mf_tf_cast(op, mf_add_result(loop, carried.items[i]->type), mf_result_type(op, i)));
    mf_erase(op);
}

static bool is_converted(const mf_op *op) {
    return mf_tf_has_region_form(op) && mf_tf_control_of(op) != MF_TF_CASE;
}

/* A constant need not be made again on each trip. */
static void hoist_constants(mf_op *op) {
    MF_EACH (arm, op->regions) {
        for (mf_op *inner = mf_body(op, arm)->first, *next; inner; inner = next) {
            next = inner->next;
            if (mf_has_trait(inner, MF_CONSTANT))
                mf_move_before(inner, op);
        }
    }
}

static mf_status run_to_scf(mf_pass_run *run) {
    mf_ops ops = mf_tf_collect(run->module, is_converted);
    MF_EACH (i, ops) {
        hoist_constants(ops.items[i]);
        (mf_tf_control_of(ops.items[i]) == MF_TF_IF ? convert_if : convert_while)(ops.items[i]);
    }
    run->changed = ops.count > 0;
    return MF_OK;
}

const mf_pass mf_tf_to_scf_pass = {"convert-tf-control-flow-to-scf",
                                   "Turns IfRegion and WhileRegion into scf.if and scf.while",
                                   run_to_scf};
