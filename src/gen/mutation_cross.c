/* Crossover: a value of the donor, with some of what goes into it, is grafted into the case. */
#include "gen/mutation.h"
#include "ir/clone.h"

enum { MOST_GRAFTED = 10 };

typedef struct {
    mf_mutation *work;
    mf_mapping mapping;
    int ops_left;
} graft;

/* An op that stands alone: it calls nothing, and misfold knows all of it. */
static bool is_portable(const mf_op *op) {
    return op && !mf_has_effects(op);
}

/* In place of a donor's value: one of the case's own, or else what that value held. */
static mf_value *substitute(graft *state, const mf_value *value) {
    mf_mutation *work = state->work;
    mf_gen *gen = &work->gen;
    const mf_tensor *contents = mf_likely_contents(work, work->donor_recording, value);
    if (!contents || !mf_suits_dialect(work, value->type))
        return NULL;
    const mf_type *type = mf_copy_type(gen->arena, value->type);
    mf_value *own = gen->pool.count && MF_CHANCE(work->choices, "mutate.graft_own", 50)
                        ? mf_adapted(work, gen->pool.items[gen->pool.count - 1], type)
                        : NULL;
    if (own)
        return own;
    return gen->scope.closed ? mf_gen_constant(gen, type, contents)
                             : mf_add_input(work->test, type, contents);
}

/* Maps a value of the donor's entry block, and first all that it needs. */
static bool transplant(graft *state, mf_value *value) {
    if (mf_mapped(&state->mapping, value) != value)
        return true;
    const mf_op *root = value->op;
    if (!is_portable(root) || (root->operands.count && state->ops_left-- <= 0)) {
        mf_value *other = substitute(state, value);
        if (other)
            mf_map_value(&state->mapping, value, other);
        return other != NULL;
    }
    for (const mf_op *op = root; op; op = mf_next_within(op, root))
        MF_EACH (i, op->operands)
            if (mf_defining_block(mf_operand_value(op, i)) == root->block &&
                !transplant(state, mf_operand_value(op, i)))
                return false;
    const mf_scope *scope = &state->work->gen.scope;
    mf_insert(scope->block, scope->before,
              mf_clone_op(state->work->test->module, root, &state->mapping));
    return true;
}

static mf_value *choose_scion(const mf_mutation *work) {
    mf_value *chosen = NULL;
    int seen = 0;
    MF_EACH_OP (op, mf_entry_block(work->donor))
        if (op->results.count && op->operands.count && is_portable(op) &&
            mf_choose(work->choices, ++seen) == 0)
            chosen = mf_result(op, mf_choose(work->choices, op->results.count));
    return chosen;
}

/* The graft feeds the chosen op, or else is returned. */
bool mf_graft(mf_mutation *work) {
    mf_op *exit = MF_CHANCE(work->choices, "mutate.graft_exit", 40) ? mf_only_exit(work) : NULL;
    mf_value *scion = choose_scion(work);
    if (!scion || (!exit && mf_is_in_combiner(work->op)))
        return false;
    mf_use *use = mf_choose_operand(work);
    mf_generate_at(work, exit ? exit : work->op);
    if (!exit)
        mf_build_on(work, use->value);
    graft state = {work, .ops_left = 1 + mf_choose(work->choices, MOST_GRAFTED)};
    mf_value *grafted = transplant(&state, scion) ? mf_mapped(&state.mapping, scion) : NULL;
    mf_mapping_free(&state.mapping);
    if (grafted && !exit)
        grafted = mf_adapted(work, grafted, use->value->type);
    if (grafted && exit)
        mf_add_operand(exit, grafted);
    else if (grafted)
        mf_set_use(use, grafted);
    return grafted != NULL;
}
