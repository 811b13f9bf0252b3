#include "eval/edit.h"

mf_value *mf_add_input(mf_case *test, const mf_type *type, const mf_tensor *contents) {
    mf_value *argument = mf_add_argument(mf_entry_block(test), type);
    MF_EACH (i, test->inputs)
        mf_push(&test->inputs.items[i], mf_nominal(contents));
    mf_update_signature(test->entry);
    return argument;
}

static void drop_input(mf_case *test, int index) {
    mf_remove_argument(mf_entry_block(test), index);
    MF_EACH (i, test->inputs) {
        mf_release(test->inputs.items[i].items[index]);
        mf_remove(&test->inputs.items[i], index);
    }
}

bool mf_remove_unused_inputs(mf_case *test) {
    const mf_values *arguments = &mf_entry_block(test)->arguments;
    int before = arguments->count;
    for (int i = before - 1; i >= 0; i--)
        if (!arguments->items[i]->uses)
            drop_input(test, i);
    mf_update_signature(test->entry);
    return arguments->count != before;
}

void mf_replace_input(mf_case *test, int set, int index, mf_tensor *contents) {
    mf_release(test->inputs.items[set].items[index]);
    test->inputs.items[set].items[index] = contents;
}

void mf_make_entry_main(mf_case *test) {
    mf_module *module = test->module;
    mf_op *old = mf_find_symbol(module->root, "main"),
          *wrapper = mf_function_new(module, "main", true);
    if (old) {
        const mf_attr *spare = mf_attr_of(wrapper, "sym_name");
        MF_WALK (op, module->root)
            if (op->def->flow.kind == MF_FLOW_CALL && mf_callee(op) == old)
                mf_set_attr(op, op->def->flow.callee,
                            mf_text_attr(&module->arena, MF_ATTR_SYMBOL, spare->text));
        mf_set_attr(wrapper, "sym_name", mf_attr_of(old, "sym_name"));
        mf_set_attr(old, "sym_name", spare);
    }
    mf_op *call = mf_call_new(test->entry);
    MF_EACH (i, mf_signature(test->entry)->inputs)
        mf_add_operand(
            call, mf_add_argument(mf_body(wrapper, 0), mf_signature(test->entry)->inputs.items[i]));
    mf_insert(mf_body(wrapper, 0), NULL, call);
    mf_finish_function(wrapper, call->results);
    test->entry = wrapper;
}

void mf_set_results(mf_case *test, mf_value *const *values, int count) {
    mf_op *exit = mf_return_of(test->entry);
    while (exit->operands.count)
        mf_remove_operand(exit, exit->operands.count - 1);
    for (int i = 0; i < count; i++)
        mf_add_operand(exit, values[i]);
    mf_update_signature(test->entry);
}

/* Some dialects have no constants. A program's compiler knows those of its other ops. */
static const mf_dialect *dialect_near(const mf_op *op) {
    if (op->kind && op->kind->dialect->constant_for)
        return op->kind->dialect;
    MF_WALK (other, op->module->root)
        if (other->kind && other->kind->dialect->constant_for)
            return other->kind->dialect;
    return NULL;
}

bool mf_replace_by_constant(mf_value *value, const mf_tensor *contents) {
    mf_block *block = mf_defining_block(value);
    const mf_op *neighbour = value->op ? value->op : value->uses ? value->uses->user : block->first;
    /* A dialect's own type, such as !tosa.shape, is for its own ops to make. */
    if (value->type->vector && value->type->vector->name[0] == '!')
        return false;
    const mf_type *type = value->type;
    if (mf_is_tensor(type) && !mf_is_static(type) &&
        mf_same_element(type->element, contents->element) && !type->encoding)
        type = mf_with_shape(&neighbour->module->arena, type, contents->shape);
    mf_op *constant = mf_constant_new(neighbour->module, dialect_near(neighbour), type, contents);
    if (!constant)
        return false;
    constant->location = neighbour->location;
    mf_insert(block, value->op ? value->op : block->first, constant);
    mf_replace_uses(value, mf_result(constant, 0));
    return true;
}

static bool closes_its_regions(const mf_op *op) {
    return mf_has_trait(op, MF_ISOLATED | MF_CLOSED_REGIONS);
}

bool mf_sees_inputs(const mf_case *test, const mf_op *op) {
    do
        op = mf_parent(op);
    while (op && !closes_its_regions(op));
    return op == test->entry;
}

static void append_values(mf_values from, int most, mf_values *values) {
    for (int i = 0; i < from.count && values->count < most; i++)
        mf_push(values, from.items[i]);
}

/* Of a region's other blocks, only the entry is sure to dominate; its arguments are enough. */
void mf_visible_values(const mf_op *op, int most, mf_values *values) {
    for (; op->block; op = mf_parent(op)) {
        for (const mf_op *earlier = op->previous; earlier && values->count < most;
             earlier = earlier->previous)
            append_values(earlier->results, most, values);
        append_values(op->block->arguments, most, values);
        if (op->block->index > 0)
            append_values(op->block->region->blocks.items[0]->arguments, most, values);
        if (closes_its_regions(mf_parent(op)))
            return;
    }
}

const mf_module *mf_module_with_main(const mf_case *test, mf_case *copy) {
    *copy = (mf_case){0};
    if (mf_streq(mf_symbol_name(test->entry), "main"))
        return test->module;
    *copy = mf_case_clone(test);
    mf_make_entry_main(copy);
    return copy->module;
}
