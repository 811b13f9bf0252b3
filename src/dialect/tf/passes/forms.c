/* Between loops and branches that name functions, and those that have regions. */
#include "dialect/tf/passes/passes.h"
#include "ir/clone.h"

static const char *const names[][2] = {[MF_TF_WHILE] = {"tf.While", "tf.WhileRegion"},
                                       [MF_TF_IF] = {"tf.If", "tf.IfRegion"},
                                       [MF_TF_CASE] = {"tf.Case", "tf.CaseRegion"}};

static bool is_in_form(const mf_op *op, int form) {
    mf_tf_control control = mf_tf_control_of(op);
    return control && control != MF_TF_CALL && mf_is_named(op, names[control][form]);
}

static bool is_functional(const mf_op *op) {
    return is_in_form(op, 0);
}

bool mf_tf_has_region_form(const mf_op *op) {
    return is_in_form(op, 1);
}

/* The other form keeps its device, the attributes that begin with '_', and those that it has too.
 */
static mf_op *begin_other_form(mf_op *op, mf_values operands) {
    mf_op *other = mf_insert_new(op, names[mf_tf_control_of(op)][!op->regions.count], NULL,
                                 operands.items, operands.count);
    MF_EACH (i, op->attrs) {
        const mf_named_attr *attr = &op->attrs.items[i];
        bool known = mf_find_spec(other->def, mf_span_of(attr->name)) != NULL;
        bool own = !known && mf_find_spec(op->def, mf_span_of(attr->name));
        if (!own && (known || attr->name[0] == '_' || mf_streq(attr->name, "device")))
            mf_set_attr(other, attr->name, attr->value);
    }
    return other;
}

mf_value *mf_tf_as_truth(mf_op *before, mf_value *value) {
    const mf_type *truth = mf_tensor_type(&before->module->arena, MF_I1, MF_SCALAR_SHAPE);
    return mf_types_equal(value->type, truth)
               ? value
               : mf_result(mf_insert_new(before, "tf.ToBool", truth, &value, 1), 0);
}

static void add_calling_region(mf_op *other, const mf_op *op, int arm, bool forwards) {
    mf_op *function = mf_tf_arm_function(op, arm), *yield = mf_tf_add_body(other, "tf.Yield");
    mf_block *block = yield->block;
    mf_types inputs = mf_signature(function)->inputs;
    bool loop = mf_tf_control_of(op) == MF_TF_WHILE;
    mf_op *call = mf_call_new(function);
    call->location = op->location;
    MF_EACH (i, inputs)
        mf_add_operand(call, loop
                                 ? mf_add_argument(block, inputs.items[i])
                                 : mf_tf_cast(yield, mf_operand_value(op, i + 1), inputs.items[i]));
    mf_insert(block, yield, call);
    bool tests = loop && arm == 0;
    MF_EACH (i, call->results)
        mf_add_operand(yield, tests && i == 0 ? mf_tf_as_truth(yield, mf_result(call, i))
                                              : mf_result(call, i));
    for (int i = 0; tests && forwards && i < inputs.count; i++)
        mf_add_operand(yield, block->arguments.items[i]);
}

static mf_status run_to_regions(mf_pass_run *run) {
    mf_ops ops = mf_tf_collect(run->module, is_functional);
    MF_EACH (i, ops) {
        mf_op *op = ops.items[i];
        mf_tf_control control = mf_tf_control_of(op);
        mf_values operands = mf_operand_values(op, 0);
        operands.count = control == MF_TF_WHILE ? operands.count : 1;
        if (control == MF_TF_IF)
            operands.items[0] = mf_tf_as_truth(op, operands.items[0]);
        mf_op *other = begin_other_form(op, operands);
        for (int arm = 0; arm < mf_tf_arm_count(op); arm++) {
            add_calling_region(other, op, arm,
                               strstr(run->options, "allow-passthrough-args") &&
                                   !strstr(run->options, "false"));
            if (control == MF_TF_IF)
                mf_set_text(other, arm ? "_else_func_name" : "_then_func_name",
                            mf_symbol_name(mf_tf_arm_function(op, arm)));
        }
        mf_tf_supersede(op, other);
    }
    run->changed = ops.count > 0;
    return MF_OK;
}

/* The function takes the region's arguments, and then the captures that are no constants. A loop's
 * body gives those back. */
static mf_op *outline(const mf_op *op, int arm, mf_values captures) {
    mf_module *module = op->module;
    const mf_block *block = mf_body(op, arm);
    bool loop = mf_tf_control_of(op) == MF_TF_WHILE;
    char *name = mf_format("%s_%d",
                           !loop ? "branch"
                           : arm ? "while_body"
                                 : "while_cond",
                           mf_value_new(module, NULL)->id);
    mf_op *function = mf_function_new(module, name, false);
    mf_block *body = mf_body(function, 0);
    mf_mapping mapping = {0};
    mf_values results = {0}, passed = {0};
    free(name);
    MF_EACH (i, block->arguments)
        mf_map_value(&mapping, block->arguments.items[i],
                     mf_add_argument(body, block->arguments.items[i]->type));
    MF_EACH (i, captures) {
        mf_value *value = captures.items[i];
        if (mf_constant_attr(value)) {
            mf_insert(body, NULL, mf_clone_op(module, value->op, &mapping));
            continue;
        }
        mf_push_in(&module->arena, &passed, mf_add_argument(body, value->type));
        mf_map_value(&mapping, value, passed.items[passed.count - 1]);
    }
    for (const mf_op *inner = block->first; inner != block->last; inner = inner->next)
        mf_insert(body, NULL, mf_clone_op(module, inner, &mapping));
    for (int i = 0; i < (loop && arm == 0 ? 1 : block->last->operands.count); i++)
        mf_push_in(&module->arena, &results, mf_mapped(&mapping, mf_operand_value(block->last, i)));
    for (int i = 0; loop && arm == 1 && i < passed.count; i++)
        mf_push_in(&module->arena, &results, passed.items[i]);
    mf_finish_function(function, results);
    mf_mapping_free(&mapping);
    return function;
}

static mf_status run_to_functional(mf_pass_run *run) {
    mf_ops ops = mf_tf_collect(run->module, mf_tf_has_region_form);
    MF_EACH (i, ops) {
        mf_op *op = ops.items[i];
        mf_values operands = mf_operand_values(op, 0), captures = {0};
        mf_tf_captures(op, &captures);
        MF_EACH (k, captures)
            if (!mf_constant_attr(captures.items[k]))
                mf_push_in(&run->module->arena, &operands, captures.items[k]);
        mf_op *other = begin_other_form(op, operands);
        MF_EACH (arm, op->regions)
            mf_tf_set_arm(other, arm, outline(op, arm, captures));
        mf_tf_supersede(op, other);
        for (int k = other->results.count;
             mf_tf_control_of(other) == MF_TF_WHILE && k < operands.count; k++)
            mf_add_result(other, operands.items[k]->type);
    }
    run->changed = ops.count > 0;
    return MF_OK;
}

const mf_pass mf_tf_to_regions_pass = {
    "tf-functional-control-flow-to-regions",
    "Gives tf's loops and branches regions that call their functions", run_to_regions};
const mf_pass mf_tf_to_functional_pass = {
    "tf-region-control-flow-to-functional",
    "Turns the regions of tf's loops and branches into functions", run_to_functional};
