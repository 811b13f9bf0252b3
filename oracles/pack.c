#include "oracles/pack.h"

#include "eval/edit.h"
#include "ir/clone.h"

static const mf_attr *renamed(mf_arena *arena, const mf_attr *old, int member) {
    if (old->kind == MF_ATTR_ARRAY) {
        mf_attr array = {.kind = MF_ATTR_ARRAY, .items = {0}};
        MF_EACH (i, old->items)
            mf_push_in(arena, &array.items, renamed(arena, old->items.items[i], member));
        return mf_keep_attr(arena, array);
    }
    if (old->kind != MF_ATTR_SYMBOL && (old->kind != MF_ATTR_STRING || !old->text.length))
        return old;
    char *name = mf_format("case%d_%s", member, old->text.start);
    const mf_attr *attr = mf_text_attr(arena, old->kind, mf_span_of(name));
    free(name);
    return attr;
}

/* The members must share neither functions nor variables. */
static void rename_symbols(mf_op *op, int member) {
    for (const mf_attr_spec *spec = op->def->attrs; spec && spec->name; spec++) {
        const mf_attr *old = mf_attr_of(op, spec->name);
        if (old &&
            (spec->form == MF_AS_NAME || spec->form == MF_AS_SYMBOL || spec->form == MF_AS_SYMBOLS))
            mf_set_attr(op, spec->name, renamed(&op->module->arena, old, member));
    }
}

static void copy_into(mf_block *block, const mf_op *op, int member, mf_mapping *mapping) {
    mf_op *copy = mf_clone_op(block->region->op->module, op, mapping);
    for (mf_op *inner = copy; inner; inner = mf_next_within(inner, copy))
        rename_symbols(inner, member);
    mf_insert(block, NULL, copy);
}

static void add_member(mf_case *pack, const mf_case *test, int member, mf_values *results) {
    const mf_block *body = mf_entry_block(test);
    mf_mapping mapping = {0};
    MF_EACH (i, body->arguments)
        mf_map_value(
            &mapping, body->arguments.items[i],
            mf_add_argument(mf_entry_block(pack),
                            mf_copy_type(&pack->module->arena, body->arguments.items[i]->type)));
    for (const mf_op *op = body->first; op != body->last; op = op->next)
        copy_into(mf_entry_block(pack), op, member, &mapping);
    MF_EACH (i, body->last->operands)
        mf_push(results, mf_mapped(&mapping, mf_operand_value(body->last, i)));
    MF_EACH_OP (op, test->entry->block)
        if (op != test->entry)
            copy_into(pack->entry->block, op, member, &mapping);
    mf_mapping_free(&mapping);
}

mf_case mf_pack(const mf_case *cases, const mf_expectation *expectations, int count) {
    mf_case pack = {.module = mf_module_new(cases[0].module->registry)};
    pack.entry = mf_function_new(pack.module, "main", true);
    mf_values results = {0};
    for (int i = 0; i < count; i++)
        while (pack.inputs.count < expectations[i].inputs.count)
            mf_push(&pack.inputs, (mf_tensors){0});
    for (int i = 0; i < count; i++) {
        const mf_tensor_sets *sets = &expectations[i].inputs;
        if (!sets->count)
            continue;
        add_member(&pack, &cases[i], i, &results);
        MF_EACH (set, pack.inputs)
            MF_EACH (j, sets->items[0])
                mf_push(&pack.inputs.items[set],
                        mf_retain(sets->items[MF_MIN(set, sets->count - 1)].items[j]));
    }
    mf_finish_function(pack.entry, results);
    free(results.items);
    return pack;
}

mf_module *mf_pack_apart(const mf_case *cases, const mf_expectation *expectations, int count,
                         mf_op **entries) {
    mf_module *module = mf_module_new(cases[0].module->registry);
    mf_block *top = mf_body(module->root, 0);
    for (int i = 0; i < count; i++) {
        entries[i] = NULL;
        if (!expectations[i].inputs.count)
            continue;
        mf_mapping mapping = {0};
        MF_EACH_OP (op, cases[i].entry->block) {
            copy_into(top, op, i, &mapping);
            entries[i] = op == cases[i].entry ? top->last : entries[i];
        }
        mf_mapping_free(&mapping);
    }
    return module;
}
