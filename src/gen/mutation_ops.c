/* Changes that insert, replace, rewire and delete ops. */
#include "gen/mutation.h"
#include "gen/peephole.h"

enum { NEARBY_VALUES = 64 };

/* Feeds a use with what the generator has just made. */
static bool feed(mf_mutation *work, mf_use *use) {
    mf_value *outcome = mf_gen_outcome(&work->gen, use->value->type);
    bool changed = outcome != use->value;
    mf_set_use(use, outcome);
    return changed;
}

static bool insert_with(mf_mutation *work, void (*make)(mf_gen *gen, int ops), int most) {
    mf_use *use = mf_choose_operand(work);
    mf_generate_at(work, work->op);
    if (!mf_build_on(work, use->value))
        return false;
    make(&work->gen, (int)mf_choose_between(work->choices, 1, most));
    bool changed = feed(work, use);
    if (work->op == mf_only_exit(work))
        mf_update_signature(work->test->entry);
    return changed;
}

bool mf_insert_ops(mf_mutation *work) {
    return insert_with(work, mf_gen_steps, 3);
}

bool mf_insert_peephole(mf_mutation *work) {
    return insert_with(work, mf_gen_peepholes, 4);
}

/* The new ops build on any value of the entry function, and what they make is returned. */
static bool append_with(mf_mutation *work, void (*make)(mf_gen *gen, int ops), int ops) {
    mf_gen *gen = &work->gen;
    mf_op *exit = mf_only_exit(work);
    if (!exit)
        return false;
    mf_generate_at(work, exit);
    if (gen->pool.count)
        mf_build_on(work, gen->pool.items[mf_choose(work->choices, gen->pool.count)]);
    int results = exit->operands.count;
    make(gen, ops);
    for (int i = gen->scope.first_own; i < gen->pool.count; i++) {
        mf_value *value = gen->pool.items[i];
        if (!value->uses && value->op && !mf_constant_attr(value) &&
            (mf_is_plain(value->type) || mf_is_quantized(value->type)))
            mf_add_operand(exit, value);
    }
    return exit->operands.count > results;
}

bool mf_append_ops(mf_mutation *work) {
    return append_with(work, mf_gen_steps, (int)mf_choose_between(work->choices, 1, 6));
}

bool mf_append_peepholes(mf_mutation *work) {
    return append_with(work, mf_gen_peepholes, (int)mf_choose_between(work->choices, 8, 48));
}

static bool is_replaceable(const mf_op *op) {
    return op->results.count && mf_is_counted(op) && op->next;
}

static mf_value *choose_result(const mf_mutation *work) {
    return mf_result(work->op, mf_choose(work->choices, work->op->results.count));
}

/* A new op of the same kind, with other attributes and shapes, or else of any kind. */
bool mf_regenerate_op(mf_mutation *work) {
    mf_op *op = work->op;
    if (!is_replaceable(op))
        return false;
    mf_value *result = choose_result(work);
    mf_generate_at(work, op);
    if (!result->uses || !mf_suits_dialect(work, result->type) ||
        !mf_build_on(work, mf_operand_value(op, 0)))
        return false;
    if (op->def->generate && mf_draws_on(work->gen.options->dialect, op->kind->dialect) &&
        MF_CHANCE(work->choices, "mutate.same_kind", 50))
        mf_gen_row(&work->gen, op->kind);
    else
        mf_gen_steps(&work->gen, 1);
    mf_replace_uses(result, mf_gen_outcome(&work->gen, result->type));
    return work->gen.made > 0;
}

static bool is_alike(const mf_op_kind *kind, const mf_op *op) {
    const mf_op_def *def = kind->def;
    return kind != op->kind && kind->dialect == op->kind->dialect && def->eval &&
           def->operands == op->operands.count && def->results == op->results.count &&
           def->regions == op->regions.count &&
           (def->takes & mf_type_class(mf_operand_type(op, 0))) &&
           (def->infer == op->def->infer || (def->traits & op->def->traits & MF_ELEMENTWISE));
}

/* This also reaches rows that have no generator. */
bool mf_replace_kind(mf_mutation *work) {
    mf_op *op = work->op;
    const mf_registry *registry = op->module->registry;
    const mf_op_kind *chosen = NULL;
    int seen = 0;
    MF_EACH (i, registry->kinds)
        if (is_alike(registry->kinds.items[i], op) && mf_choose(work->choices, ++seen) == 0)
            chosen = registry->kinds.items[i];
    if (!chosen || !is_replaceable(op))
        return false;
    for (const mf_attr_spec *spec = op->def->attrs; spec && spec->name; spec++)
        if (mf_attr_of(op, spec->name) && !mf_find_spec(chosen->def, mf_span_of(spec->name)))
            mf_remove_attr(op, spec->name);
    op->kind = chosen;
    op->def = chosen->def;
    op->name = chosen->name;
    return mf_repair_op(work, op);
}

static mf_value *choose_visible(const mf_mutation *work, const mf_value *old, bool same_type) {
    mf_values visible = {0};
    mf_visible_values(work->op, NEARBY_VALUES, &visible);
    mf_value *chosen = NULL;
    int seen = 0;
    MF_EACH (i, visible)
        if (visible.items[i] != old &&
            (!same_type || mf_types_equal(visible.items[i]->type, old->type)) &&
            mf_choose(work->choices, ++seen) == 0)
            chosen = visible.items[i];
    free(visible.items);
    return chosen;
}

/* A value of another type is converted, or else the op's results follow it. */
bool mf_rewire_operand(mf_mutation *work) {
    mf_use *use = mf_choose_operand(work);
    const mf_type *type = use->value->type;
    mf_value *chosen =
        choose_visible(work, use->value, MF_CHANCE(work->choices, "mutate.rewire_same_type", 70));
    if (!chosen)
        return false;
    if (!mf_types_equal(chosen->type, type) && is_replaceable(work->op) &&
        MF_CHANCE(work->choices, "mutate.rewire_raw", 50)) {
        mf_set_use(use, chosen);
        return mf_repair_op(work, work->op);
    }
    mf_generate_at(work, work->op);
    chosen = mf_adapted(work, chosen, type);
    if (chosen)
        mf_set_use(use, chosen);
    return chosen != NULL;
}

bool mf_swap_operands(mf_mutation *work) {
    mf_use *first = mf_choose_operand(work), *second = mf_choose_operand(work);
    mf_value *value = first->value;
    if (value == second->value || !mf_types_equal(value->type, second->value->type))
        return false;
    mf_set_use(first, second->value);
    mf_set_use(second, value);
    return true;
}

/* An operand takes the place of a result. */
bool mf_delete_op(mf_mutation *work) {
    if (!is_replaceable(work->op))
        return false;
    mf_value *result = choose_result(work), *operand = mf_choose_operand(work)->value;
    bool used = result->uses != NULL;
    mf_replace_uses(result, operand);
    return used && mf_repair_users(work, operand, result->type);
}

/* What a value held becomes an argument, so that all that went into it may go. */
bool mf_cut_operand(mf_mutation *work) {
    mf_value *value = mf_choose_operand(work)->value;
    const mf_tensor *contents = mf_likely_contents(work, work->recording, value);
    if (!contents || !value->op || !value->op->kind || mf_constant_attr(value))
        return false;
    if (!mf_sees_inputs(work->test, value->op))
        return mf_replace_by_constant(value, contents);
    mf_replace_uses(value, mf_add_input(work->test, value->type, contents));
    return true;
}

/* One result goes, or up to all but one. */
bool mf_drop_result(mf_mutation *work) {
    mf_op *exit = mf_only_exit(work);
    if (!exit || exit->operands.count < 2)
        return false;
    int count = 1 + mf_choose(work->choices, exit->operands.count - 1);
    for (count = MF_CHANCE(work->choices, "mutate.drop_one", 50) ? 1 : count; count > 0; count--)
        mf_remove_operand(exit, mf_choose(work->choices, exit->operands.count));
    return true;
}
