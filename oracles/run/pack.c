#include "oracles/run/pack.h"

#include "eval/edit.h"
#include "ir/clone.h"
#include "oracles/run/check.h"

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

static mf_op *copy_into(mf_block *block, const mf_op *op, int member, mf_mapping *mapping) {
    mf_op *copy = mf_clone_op(block->region->op->module, op, mapping);
    for (mf_op *inner = copy; inner; inner = mf_next_within(inner, copy))
        rename_symbols(inner, member);
    mf_insert(block, NULL, copy);
    return copy;
}

static void join_entry(mf_case *pack, const mf_case *test, int member, mf_values *results) {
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
    mf_mapping_free(&mapping);
}

mf_pack mf_pack_begin(const mf_registry *registry, bool apart) {
    mf_pack pack = {{.module = mf_module_new(registry)}, apart};
    pack.test.entry = apart ? NULL : mf_function_new(pack.test.module, "main", true);
    return pack;
}

void mf_pack_add(mf_pack *pack, const mf_case *test, const mf_expectation *expectation) {
    mf_pack_member member = {expectation, .first_result = pack->result_count};
    mf_mapping mapping = {0};
    if (!pack->apart)
        join_entry(&pack->test, test, pack->members.count, &pack->results);
    /* A pass may read a module's attributes. */
    mf_module *module = pack->test.module;
    mf_named_attrs attrs = pack->apart ? mf_copy_fields(&module->arena, test->module->root->attrs)
                                       : (mf_named_attrs){0};
    MF_EACH (i, attrs)
        mf_set_attr(module->root, attrs.items[i].name, attrs.items[i].value);
    MF_EACH_OP (op, test->entry->block) {
        if (op == test->entry && !pack->apart)
            continue;
        mf_op *copy =
            copy_into(mf_body(pack->test.module->root, 0), op, pack->members.count, &mapping);
        member.entry = op == test->entry ? copy : member.entry;
        member.first = member.first ? member.first : copy;
        member.last = copy;
    }
    mf_mapping_free(&mapping);
    pack->result_count += expectation->results.items[0].count;
    mf_push(&pack->members, member);
}

void mf_pack_finish(mf_pack *pack) {
    if (pack->apart)
        return;
    mf_tensor_sets *inputs = &pack->test.inputs;
    MF_EACH (i, pack->members)
        while (inputs->count < pack->members.items[i].expectation->inputs.count)
            mf_push(inputs, (mf_tensors){0});
    MF_EACH (i, pack->members) {
        const mf_tensor_sets *own = &pack->members.items[i].expectation->inputs;
        MF_EACH (set, *inputs)
            MF_EACH (j, own->items[0])
                mf_push(&inputs->items[set],
                        mf_retain(own->items[MF_MIN(set, own->count - 1)].items[j]));
    }
    mf_finish_function(pack->test.entry, pack->results);
}

bool mf_judge_member(const mf_target *target, const mf_pack *pack, int number,
                     const mf_outcome *outcome, mf_judgement *judgement) {
    const mf_pack_member *member = &pack->members.items[number];
    const mf_expectation *expectation = member->expectation;
    *judgement = mf_begin_judgement(expectation);
    mf_credit_passes(outcome, member->first, member->last, number == 0, judgement);
    if (pack->apart) {
        MF_EACH (i, outcome->stages)
            if (!mf_find_symbol(outcome->stages.items[i].module->root,
                                mf_symbol_name(member->entry)))
                return false;
        mf_judge_stages(target, member->entry, member->first, member->last, expectation, outcome,
                        judgement);
        return true;
    }
    MF_EACH (set, expectation->results) {
        if (set >= outcome->results.count ||
            outcome->results.items[set].count != pack->result_count)
            return false;
        mf_judge_results(expectation, set,
                         &(mf_tensors){outcome->results.items[set].items + member->first_result,
                                       expectation->results.items[set].count},
                         judgement);
    }
    return true;
}

mf_case mf_pack_take(mf_pack *pack, int number) {
    mf_case test = pack->test;
    const mf_pack_member *member = &pack->members.items[number];
    for (int set = 0; pack->apart && set < member->expectation->inputs.count; set++)
        mf_push(&test.inputs, mf_tensors_copy(&member->expectation->inputs.items[set]));
    test.entry = pack->apart ? member->entry : test.entry;
    pack->test = (mf_case){0};
    return test;
}

void mf_pack_free(mf_pack *pack) {
    mf_case_free(&pack->test);
    free(pack->members.items);
    free(pack->results.items);
}
