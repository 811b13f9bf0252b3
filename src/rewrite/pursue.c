/* The part of rewrite/approach.h that changes a case towards what a rule wanted. */
#include "rewrite/approach.h"

#include "eval/retype.h"
#include "gen/peephole.h"
#include "gen/refit.h"
#include "ir/clone.h"
#include "ir/sweep.h"
#include "ir/verify.h"
#include "rewrite/planting.h"
#include "text/attr_parser.h"

static bool is_at(const mf_op *op, mf_op_mark mark) {
    return op->kind && op->kind->index == mark.kind && op->location.line == mark.location.line &&
           op->location.column == mark.location.column;
}

static mf_op *op_at(const mf_mutation *work, mf_op_mark mark) {
    MF_WALK (op, work->test->module->root)
        if (is_at(op, mark))
            return op;
    return NULL;
}

static bool is_matched(const mf_approach *approach, const mf_op *op) {
    for (int i = 0; op && i < approach->op_count; i++)
        if (is_at(op, approach->ops[i]))
            return true;
    return false;
}

/* An operand from outside the matched ops becomes an input. A constant is copied to `place`. */
static bool cut(mf_mutation *work, mf_use *use, mf_op *place) {
    mf_value *value = use->value;
    if (is_matched(work->aim, value->op) || value->block == mf_entry_block(work->test))
        return true;
    if (mf_constant_attr(value)) {
        mf_mapping mapping = {0};
        mf_op *copy = mf_clone_op(work->test->module, value->op, &mapping);
        mf_mapping_free(&mapping);
        mf_insert(place->block, place->block->first, copy);
        mf_replace_uses(value, mf_result(copy, 0));
        return true;
    }
    const mf_tensor *contents = mf_likely_contents(work, work->recording, value);
    if (contents)
        mf_replace_uses(value, mf_add_input(work->test, value->type, contents));
    return contents != NULL;
}

/* Leaves the entry function just the matched ops, wherever they stood. They are then quick to run
 * and easy to bend. */
static void isolate(mf_mutation *work, mf_op *root) {
    mf_op *exit = mf_only_exit(work);
    mf_ops matched = {0};
    if (!exit || !root->results.count)
        return;
    MF_WALK (op, work->test->module->root)
        if (is_matched(work->aim, op) &&
            !(matched.count && mf_is_within(op, matched.items[matched.count - 1])))
            mf_push_in(work->gen.arena, &matched, op);
    MF_EACH (i, matched)
        for (mf_op *op = matched.items[i]; op; op = mf_next_within(op, matched.items[i]))
            MF_EACH (j, op->operands)
                if (!mf_is_defined_within(mf_operand_value(op, j), matched.items[i]) &&
                    !cut(work, op->operands.items[j], exit))
                    return;
    MF_EACH (i, matched)
        mf_move_before(matched.items[i], exit);
    mf_set_results(work->test, root->results.items, root->results.count);
    mf_sweep_values(work->test->entry);
}

/* A rule that wants two ops of one kind mostly wants them alike. */
static mf_value *twin_for(mf_mutation *work, const mf_use *use, const mf_op_kind *kind) {
    const mf_op *model = NULL;
    MF_EACH_OP (op, use->user->block)
        if (op->kind == kind && op->results.count == 1 && !op->regions.count &&
            mf_types_equal(mf_result_type(op, 0), use->value->type))
            model = model && mf_choose(work->choices, 2) ? model : op;
    if (!model)
        return NULL;
    mf_mapping mapping = {0};
    MF_EACH (i, model->operands) {
        mf_value *old = mf_operand_value(model, i),
                 *leaf = mf_leaf_like(work, use->user, old, old->type);
        mf_map_value(&mapping, old, leaf ? leaf : old);
    }
    mf_op *twin = mf_clone_op(work->test->module, model, &mapping);
    mf_mapping_free(&mapping);
    mf_insert(use->user->block, use->user, twin);
    return mf_result(twin, 0);
}

/* The planter knows how to aim an op at a type, so it is given the pattern "(KIND _ _)". */
static mf_value *planted_for(mf_mutation *work, const mf_use *use, const mf_op_kind *kind) {
    enum { MOST_OPERANDS = 3 };
    mf_node nodes[1 + MOST_OPERANDS], *list[1 + MOST_OPERANDS];
    int operands = MF_MIN(kind->def->operands, MOST_OPERANDS);
    for (int i = 0; i <= operands; i++)
        *(list[i] = &nodes[i]) = (mf_node){i ? MF_NODE_NAME : MF_NODE_OP, MF_SORT_VALUE, i};
    mf_rule_case rule = {.match = {.items = list, .count = 1 + operands}};
    nodes->kind = kind;
    nodes->children.items = list + 1;
    nodes->children.count = nodes->operands = operands;
    mf_planting planting = {&work->gen, &(mf_pattern){&rule},
                            .careful = MF_CHANCE(work->choices, "pursue.careful", 25)};
    return mf_plant_node(&planting, nodes, (mf_wish){use->value->type, MF_EXACTLY});
}

static bool give_producer(mf_mutation *work, mf_use *use, const mf_op_kind *kind) {
    mf_value *value =
        MF_CHANCE(work->choices, "pursue.twin", 60) ? twin_for(work, use, kind) : NULL;
    if (value)
        return mf_set_operand(work, use, value);
    mf_generate_for(work, use->user, use->value->type->element);
    /* In a region, new operands would be constants. */
    const mf_op *old = use->value->op;
    if (old && !is_matched(work->aim, old) && old->operands.count == kind->def->operands &&
        old->operands.count && (kind->def->traits & MF_ELEMENTWISE) &&
        MF_CHANCE(work->choices, "pursue.same_operands", 70)) {
        mf_op *op = mf_gen_op_of(&work->gen, kind, NULL, 0);
        MF_EACH (i, old->operands)
            mf_add_operand(op, mf_operand_value(old, i));
        mf_add_result(op, use->value->type);
        mf_insert(use->user->block, use->user, op);
        return mf_set_operand(work, use, mf_result(op, 0));
    }
    if (mf_is_plain(use->value->type) && MF_CHANCE(work->choices, "pursue.same_type", 60))
        return mf_set_operand(work, use, planted_for(work, use, kind));
    bool builds_on = mf_choose(work->choices, 2) && mf_build_on(work, use->value);
    mf_op *op = mf_gen_row_on(&work->gen, kind, builds_on ? use->value : NULL);
    return op && op->results.count == 1 && mf_set_operand(work, use, mf_result(op, 0));
}

/* Without a number, any. */
static bool give_constant(mf_mutation *work, mf_use *use, const mf_datum *number) {
    const mf_type *type = use->value->type;
    if (!mf_suits_dialect(work, type))
        return false;
    int way = mf_choose(work->choices, 4);
    mf_scalar scalar = way < 2 ? mf_choose_scalar(work->choices, type->element,
                                                  way == 1 ? MF_STYLE(SMALL) : MF_STYLE(NOTABLE))
                               : mf_choose_edge(work->choices, type->element);
    return (!number || mf_term_scalar(number, type->element, &scalar)) &&
           mf_set_operand(
               work, use,
               mf_constant_before(work, use->user, type,
                                  mf_tensor_filled(type->element, MF_SCALAR_SHAPE, scalar)));
}

/* The verifier turns down a use that now comes before its value. */
static bool give_value(mf_mutation *work, mf_use *use, int id) {
    mf_value *wanted = NULL;
    MF_WALK (op, work->test->entry)
        MF_EACH (i, op->operands)
            wanted = mf_operand_value(op, i)->id == id ? mf_operand_value(op, i) : wanted;
    if (!wanted || wanted == use->value)
        return false;
    if (!mf_is_leaf(wanted) || !mf_is_leaf(use->value) || mf_choose(work->choices, 2))
        return mf_set_operand(work, use, wanted);
    mf_value *found = use->value;
    mf_replace_uses(wanted, found);
    return mf_refit_users(work, found, wanted->type);
}

static bool give_operands(mf_mutation *work, mf_op *op, int count) {
    if (op->results.count != 1 || !op->operands.count || count < 1)
        return false;
    const mf_type *old = mf_result_type(op, 0);
    if (mf_choose(work->choices, 2)) {
        op = mf_redraw_op(work, op, NULL);
        return op && op->operands.count == count && mf_refit_users(work, mf_result(op, 0), old);
    }
    while (op->operands.count > count)
        mf_remove_operand(op, op->operands.count - 1);
    while (op->operands.count < count)
        mf_add_operand(op, mf_operand_value(op, op->operands.count - 1));
    return mf_refit_op(work, op, NULL, NULL);
}

/* One number stands for each entry of a list. */
static bool give_attr(mf_mutation *work, mf_op *op, const mf_attr_spec *spec,
                      const mf_comparand *wanted) {
    mf_datum term = wanted->term, old = mf_attr_term(op, spec);
    if (term.sort == MF_SORT_NUMBER && old.sort == MF_SORT_LIST && !term.is_real)
        term =
            (mf_datum){MF_SORT_LIST, .list = mf_dims_filled(old.list.count, (int64_t)term.integer)};
    if (*wanted->attr) {
        mf_parser parser = {.registry = op->module->registry,
                            .limits = &work->gen.limits,
                            .arena = work->gen.arena,
                            .error = &work->gen.error};
        mf_parser_start(&parser, mf_span_of(wanted->attr), 1);
        term.attr = mf_parse_attr(&parser);
        mf_arena_free(&parser.scratch);
    }
    if (!term.sort)
        mf_remove_attr(op, spec->name);
    else if (term.sort != old.sort || !mf_set_attr_term(op, spec, &term))
        return false;
    return mf_refit_op(work, op, NULL, NULL);
}

/* Changes every type that has the element, or the first size that differs. */
static bool give_type(mf_mutation *work, const mf_datum *found, const mf_datum *wanted) {
    mf_retyping change = {-1, .dimension = -1};
    mf_dims from = found->list, to = wanted->list;
    if (found->sort == MF_SORT_TYPE && wanted->element.kind != MF_KIND_NONE &&
        !mf_same_element(found->element, wanted->element)) {
        change.old_element = found->element;
        change.new_element = wanted->element;
    }
    for (int d = 0; from.count == to.count && d < from.count && change.old_size < 0; d++)
        if (from.at[d] != to.at[d] && to.at[d] > 0 && to.at[d] <= from.at[d] + 4)
            change = (mf_retyping){from.at[d], to.at[d], mf_choose(work->choices, 2) ? d : -1};
    return (change.old_size >= 0 || change.old_element.kind != MF_KIND_NONE) &&
           mf_can_retype(work->test) && mf_retype_case(work->test, &change);
}

static bool has_number(const mf_value *value, const mf_datum *number) {
    mf_tensor *contents = mf_constant_attr(value) && mf_is_plain(value->type)
                              ? mf_attr_tensor(mf_constant_attr(value))
                              : NULL;
    mf_scalar scalar;
    bool has = contents && contents->count && number->sort == MF_SORT_NUMBER &&
               mf_term_scalar(number, contents->element, &scalar) &&
               mf_get(contents, 0).u == scalar.u;
    mf_release(contents);
    return has;
}

static bool has_type(const mf_value *value, const mf_datum *type) {
    return mf_is_leaf(value) && type->sort != MF_SORT_NUMBER &&
           mf_dims_equal(mf_shape_of(value->type), type->list) &&
           (type->sort == MF_SORT_LIST || mf_same_element(value->type->element, type->element));
}

/* Looks for one side of a comparison in an op, and writes the other there. The comparison may have
 * been strict, so a number is sometimes passed by one. */
static bool give_term(mf_mutation *work, mf_op *op, const mf_want *want) {
    bool backwards = MF_CHANCE(work->choices, "pursue.other_side", 35);
    const mf_datum *found = &(backwards ? &want->wanted : &want->found)->term;
    mf_comparand wanted = backwards ? want->found : want->wanted;
    mf_datum *term = &wanted.term;
    if (term->sort == MF_SORT_NUMBER && !term->is_real && mf_choose(work->choices, 2))
        term->integer += mf_choose_between(work->choices, -2, 2);
    if (!(found->sort & term->sort & (MF_SORT_NUMBER | MF_SORT_LIST | MF_SORT_TYPE)) &&
        found->sort != MF_SORT_LIST)
        return false;
    for (const mf_attr_spec *spec = op->def->attrs; spec && spec->name; spec++) {
        mf_datum own = mf_attr_term(op, spec);
        if (own.sort == found->sort && mf_terms_match(&own, found) && mf_choose(work->choices, 4))
            return give_attr(work, op, spec, &wanted);
    }
    MF_EACH (i, op->operands) {
        mf_use *use = op->operands.items[i];
        if (term->sort == MF_SORT_NUMBER && has_number(use->value, found))
            return give_constant(work, use, term);
        if (term->sort == MF_SORT_TYPE && term->list.count >= 0 && has_type(use->value, found) &&
            mf_is_tensor(use->value->type) && mf_choose(work->choices, 2))
            return mf_set_operand(
                work, use,
                mf_leaf_like(work, op, use->value,
                             mf_tensor_type(work->gen.arena, term->element, term->list)));
    }
    if (found->sort != MF_SORT_NUMBER)
        return term->sort == found->sort && give_type(work, found, term);
    return !found->is_real && !term->is_real &&
           give_type(work, &(mf_datum){MF_SORT_LIST, .list = MF_DIMS((int64_t)found->integer)},
                     &(mf_datum){MF_SORT_LIST, .list = MF_DIMS((int64_t)term->integer)});
}

static bool grant(mf_mutation *work, const mf_want *want) {
    const mf_registry *registry = work->test->module->registry;
    mf_op *op = op_at(work, want->op);
    if (!op)
        return false;
    /* A rewrite may have changed the op before the rule saw it. */
    mf_use *use = want->operand < op->operands.count ? op->operands.items[want->operand] : NULL;
    switch (want->what) {
    case MF_WANTS_PRODUCER:
        return use && give_producer(work, use, registry->kinds.items[want->number]);
    case MF_WANTS_CONSTANT: return use && give_constant(work, use, NULL);
    case MF_WANTS_NUMBER: return use && give_constant(work, use, &want->wanted.term);
    case MF_WANTS_VALUE: return use && give_value(work, use, want->wanted.value);
    case MF_WANTS_OPERANDS: return give_operands(work, op, want->number);
    case MF_WANTS_ATTR: return give_attr(work, op, &op->def->attrs[want->number], &want->wanted);
    default: return give_term(work, work->op, want);
    }
}

/* The op gets other attributes and shapes, and keeps a matched producer if it has one. */
static bool redraw(mf_mutation *work) {
    mf_op *op = work->op;
    if (op->results.count != 1 || mf_has_trait(op, MF_ELEMENTWISE))
        return false;
    const mf_type *old = mf_result_type(op, 0);
    mf_value *first = mf_operand_value(op, 0);
    op = mf_redraw_op(work, op, mf_is_leaf(first) && mf_choose(work->choices, 2) ? NULL : first);
    return op && mf_refit_users(work, mf_result(op, 0), old);
}

static bool other_constant(mf_mutation *work) {
    mf_use *use = mf_choose_operand(work);
    return mf_constant_attr(use->value) && give_constant(work, use, NULL);
}

/* One of its regions gives an input, in place of what it has worked out. */
static bool other_yield(mf_mutation *work) {
    const mf_op *op = work->op;
    const mf_region *region =
        op->regions.count ? op->regions.items[mf_choose(work->choices, op->regions.count)] : NULL;
    mf_op *exit = region && region->blocks.count ? region->blocks.items[0]->last : NULL;
    if (!exit || !exit->operands.count)
        return false;
    mf_use *use = exit->operands.items[mf_choose(work->choices, exit->operands.count)];
    return mf_set_operand(work, use, mf_leaf_like(work, exit, use->value, use->value->type));
}

static bool other_attr(mf_mutation *work) {
    return mf_set_other_attr(work) && mf_refit_op(work, work->op, NULL, NULL);
}

/* What a condition may ask about, or a wrong rule may need to show itself. */
static bool vary(mf_mutation *work, bool matched) {
    const struct {
        mf_change *change;
        int weight;
    } changes[] = {{mf_change_inputs, matched ? 14 : 0},
                   {mf_change_data, 3},
                   {other_constant, 40},
                   {other_attr, 30},
                   {redraw, 16},
                   {other_yield, 24},
                   {mf_change_element, 5},
                   {mf_change_size, 8},
                   {mf_swap_operands, 2}};
    if (!changes[MF_CHOOSE_WEIGHTED(work->choices, changes, MF_COUNT(changes), weight)].change(
            work))
        return false;
    if (matched && MF_CHANCE(work->choices, "pursue.inputs_too", 60))
        mf_change_inputs(work);
    return true;
}

static bool pursue(mf_mutation *work) {
    const mf_approach *approach = work->aim;
    mf_op *root = op_at(work, approach->ops[0]);
    if (!root)
        return false;
    work->gen.config.specials = true;
    work->gen.config.empties = false;
    work->gen.config.constant_percent /= 4;
    isolate(work, root);
    work->op = op_at(work, approach->ops[mf_choose(work->choices, approach->op_count)]);
    /* The match may have been made after a rewrite, among ops that are not joined in the case. */
    if (!work->op || !work->op->operands.count ||
        mf_verify(work->test->module, &work->gen.error) != MF_OK)
        return false;
    if (approach->want.what == MF_WANTS_NOTHING)
        return vary(work, approach->matched);
    int percent = approach->want.what >= MF_WANTS_ATTR
                      ? MF_WEIGHT(work->choices, "pursue.grant_term", 60)
                      : MF_WEIGHT(work->choices, "pursue.grant", 94);
    return mf_chance(work->choices, percent) ? grant(work, &approach->want) : vary(work, false);
}

bool mf_pursue(const mf_case *original, const mf_approach *approach, const mf_gen_options *options,
               mf_choices *choices, mf_case *mutant) {
    return mf_mutate_by(original, pursue, approach, options, choices, mutant);
}
