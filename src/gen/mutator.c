#include "gen/mutator.h"

#include "eval/edit.h"
#include "ir/sweep.h"
#include "ir/verify.h"

enum { ATTEMPTS = 12, NEARBY_VALUES = 64 };

/* A mutant in the making. The recording is of the original, whose value ids it shares. */
typedef struct {
    mf_case *test;
    const mf_gen_options *options;
    mf_choices *choices;
    const mf_recording *recording;
    mf_op *op; /* the place to change: any op with operands */
} mutation;

static mf_use *choose_operand(const mutation *work) {
    return work->op->operands.items[mf_choose(work->choices, work->op->operands.count)];
}

static mf_recipe choose_recipe(mf_choices *choices) {
    return (mf_recipe){.style = (mf_data_style)mf_choose(choices, MF_DATA_DISTINCT + 1)};
}

/* Generates a few ops in front of the op, and feeds it what they make. */
static bool insert_ops(const mutation *work) {
    mf_use *use = choose_operand(work);
    if (!mf_is_plain(use->value->type) || !mf_recorded(work->recording, use->value))
        return false;
    mf_gen gen;
    mf_gen_start(&gen, work->test, work->options, work->choices);
    mf_values visible = {0};
    mf_push(&visible, use->value);
    mf_visible_values(work->op, NEARBY_VALUES, &visible);
    for (int i = visible.count - 1; i >= 0; i--) {
        const mf_tensor *contents = mf_recorded(work->recording, visible.items[i]);
        if (contents && mf_bind(&gen.frame, visible.items[i], mf_retain(contents)) == MF_OK)
            mf_push(&gen.pool, visible.items[i]);
    }
    gen.scope = (mf_scope){.block = work->op->block,
                           .before = work->op,
                           .first_own = gen.pool.count,
                           .closed = !mf_sees_inputs(work->test, work->op),
                           .depth = 1};
    mf_gen_steps(&gen, (int)mf_gen_between(&gen, 1, 3));
    mf_value *outcome = mf_gen_outcome(&gen, use->value->type);
    bool changed = outcome != use->value;
    mf_set_use(use, outcome);
    free(visible.items);
    mf_gen_end(&gen);
    return changed;
}

/* Ops that this leaves unused go too, so it also deletes. */
static bool rewire_operand(const mutation *work) {
    mf_use *use = choose_operand(work);
    mf_values visible = {0};
    mf_visible_values(work->op, NEARBY_VALUES, &visible);
    mf_value *chosen = NULL;
    int seen = 0;
    MF_EACH (i, visible)
        if (visible.items[i] != use->value &&
            mf_types_equal(visible.items[i]->type, use->value->type) &&
            mf_choose(work->choices, ++seen) == 0)
            chosen = visible.items[i];
    free(visible.items);
    if (chosen)
        mf_set_use(use, chosen);
    return chosen != NULL;
}

static bool replace_op(const mutation *work) {
    mf_op *op = work->op;
    const mf_registry *registry = op->module->registry;
    const mf_op_kind *chosen = NULL;
    int seen = 0;
    MF_EACH (i, registry->kinds) {
        const mf_op_kind *kind = registry->kinds.items[i];
        bool alike = op->kind && kind->dialect == op->kind->dialect && kind->def->generate &&
                     kind->def->infer == op->def->infer &&
                     kind->def->operands == op->operands.count;
        if (alike && kind != op->kind &&
            (kind->def->takes & mf_type_class(mf_operand_type(op, 0))) &&
            mf_choose(work->choices, ++seen) == 0)
            chosen = kind;
    }
    if (!chosen)
        return false;
    op->kind = chosen;
    op->def = chosen->def;
    op->name = chosen->name;
    return !work->options->accepts || work->options->accepts(work->options->context, op);
}

/* A constant becomes an argument, and anything else a constant: compilers treat them differently.
 */
static bool toggle_constant(const mutation *work) {
    mf_use *use = choose_operand(work);
    const mf_tensor *contents = mf_recorded(work->recording, use->value);
    if (!contents || !mf_is_plain(use->value->type))
        return false;
    if (!mf_constant_attr(use->value))
        return mf_replace_by_constant(use->value, contents);
    if (!mf_sees_inputs(work->test, work->op))
        return false;
    mf_set_use(use, mf_add_input(work->test, use->value->type, contents));
    return true;
}

static bool change_data(const mutation *work) {
    mf_value *value = choose_operand(work)->value;
    const mf_tensor *old = mf_recorded(work->recording, value);
    bool input = value->block == mf_entry_block(work->test);
    if (!old || mf_is_tuple(old) || old->count == 0 || (!input && !mf_constant_attr(value)))
        return false;
    mf_recipe recipe = choose_recipe(work->choices);
    mf_tensor *contents;
    if (mf_chance(work->choices, 50)) {
        mf_scalar scalar = mf_choose_scalar(work->choices, old->element, recipe);
        bool splat = mf_chance(work->choices, 50);
        contents = splat ? mf_tensor_filled(old->element, old->shape, scalar) : mf_tensor_copy(old);
        mf_set(contents, mf_choose_between(work->choices, 0, mf_lanes(old) - 1), scalar);
    } else {
        contents = mf_choose_tensor(work->choices, old->element, old->shape, recipe);
    }
    bool changed = !mf_tensors_identical(old, contents);
    if (input)
        mf_replace_input(work->test, 0, value->index, mf_retain(contents));
    else
        mf_replace_by_constant(value, contents);
    mf_release(contents);
    return changed;
}

static mf_op *choose_op(const mf_case *test, mf_choices *choices) {
    int count = 0;
    MF_WALK (op, test->module->root)
        count += op->operands.count > 0;
    count = mf_choose(choices, count);
    MF_WALK (op, test->module->root)
        if (op->operands.count > 0 && count-- == 0)
            return op;
    return NULL;
}

static bool is_acceptable(const mf_case *mutant, const mf_run_options *options, bool must_run) {
    mf_error error;
    mf_tensors results = {0};
    bool acceptable = mf_verify(mutant->module, &error) == MF_OK &&
                      (!must_run || mf_run(options, mutant->entry, &mutant->inputs.items[0],
                                           &results, &error) == MF_OK);
    mf_tensors_free(&results);
    return acceptable;
}

bool mf_mutate(const mf_case *original, const mf_gen_options *options, mf_choices *choices,
               mf_case *mutant) {
    static bool (*const mutations[])(const mutation *) = {
        insert_ops, insert_ops,      insert_ops,  rewire_operand, rewire_operand,
        replace_op, toggle_constant, change_data, change_data};
    mf_limits limits = mf_fuzzing_limits();
    mf_recording recording;
    bool runs = mf_record_run(original, 0, options->latitude, &limits, &recording,
                              &(mf_error){0}) == MF_OK,
         done = false;
    for (int attempt = 0; attempt < ATTEMPTS && !done; attempt++) {
        *mutant = mf_case_clone(original);
        mf_keep_only_inputs(mutant, 0);
        mutation work = {mutant, options, choices, &recording, choose_op(mutant, choices)};
        if (work.op && MF_CHOOSE_FROM(choices, mutations)(&work)) {
            mf_sweep_ops(mutant->module->root, false);
            mf_remove_unused_inputs(mutant);
            done = is_acceptable(
                mutant, &(mf_run_options){.latitude = options->latitude, .limits = &limits}, runs);
        }
        if (!done)
            mf_case_free(mutant);
    }
    mf_recording_free(&recording);
    return done;
}
