/* Generating graphs of blocks, each inside a scf.execute_region or a function of its own. */
#include "dialect/scf/generate.h"
#include "dialect/cf/cf.h"

enum { MOST_CASES = 3 };

/* Adds a successor that takes values like these, and passes them to it. */
static mf_block *lead_to_new(mf_gen *gen, mf_op *jump, mf_value *const *values, int count) {
    mf_block *block = mf_add_block(gen->scope.block->region);
    for (int i = 0; i < count; i++)
        mf_bind(&gen->frame, mf_add_argument(block, values[i]->type),
                mf_retain(mf_gen_contents(gen, values[i])));
    mf_cf_add_successor(jump, block, values, count);
    return block;
}

/* The first `visible` values of the pool are those that dominate the block. */
static void go_on_in(mf_gen *gen, mf_block *block, int visible) {
    gen->pool.count = gen->scope.first_own = visible;
    gen->scope.block = block;
    MF_EACH (i, block->arguments)
        mf_push(&gen->pool, block->arguments.items[i]);
}

static mf_op *end_block(mf_gen *gen, const char *name, mf_value *selector) {
    mf_op *jump = mf_gen_op_of(gen, mf_gen_kind(gen, name), &selector, selector != NULL);
    mf_insert(gen->scope.block, NULL, jump);
    return jump;
}

/* Arms that meet again. Some are only an edge, and some only pass their argument on. */
static void fan_out(mf_gen *gen, const char *name, mf_value *selector, int arms,
                    const mf_scalar *cases) {
    mf_value *seeds[1 + MOST_CASES] = {mf_scf_gen_any(gen)};
    for (int i = 1; i < arms; i++)
        seeds[i] = mf_gen_typed(gen, seeds[0]->type);
    mf_op *jump = end_block(gen, name, selector);
    int visible = gen->pool.count;
    mf_block *join = NULL;
    for (int i = 0; i < arms; i++) {
        mf_op *last = jump;
        mf_value *value = seeds[i];
        if (MF_GEN_CHANCE(gen, "cf.new_block", 70)) {
            go_on_in(gen,
                     lead_to_new(gen, jump, &value, MF_GEN_CHANCE(gen, "cf.block_argument", 50)),
                     visible);
            mf_gen_steps(gen, (int)mf_gen_between(gen, 0, 2));
            value = mf_gen_outcome(gen, value->type);
            last = end_block(gen, "cf.br", NULL);
        }
        if (join)
            mf_cf_add_successor(last, join, &value, 1);
        else
            join = lead_to_new(gen, last, &value, 1);
    }
    if (cases)
        mf_cf_set_cases(jump, cases);
    go_on_in(gen, join, visible);
}

static bool add_diamond(mf_gen *gen) {
    mf_value *condition = mf_scf_gen_condition(gen);
    for (int times = MF_GEN_CHANCE(gen, "cf.two_diamonds", 25) ? 2 : 1; times > 0; times--)
        fan_out(gen, "cf.cond_br", condition, 2, NULL);
    return true;
}

static bool add_switch(mf_gen *gen) {
    int64_t cases[MOST_CASES];
    mf_scalar values[MOST_CASES];
    mf_element element = mf_gen_element(gen, MF_SIGNED_INTS);
    int count = (int)mf_gen_between(gen, 0, MOST_CASES);
    mf_value *selector = mf_scf_gen_selector(gen, element, cases, count);
    for (int i = 0; i < count; i++)
        values[i].i = cases[i];
    fan_out(gen, "cf.switch", selector, count + 1, values);
    return true;
}

/* A loop that tests at its top, or one block that tests at its bottom. */
static bool add_loop(mf_gen *gen) {
    mf_value *values[2] = {NULL, mf_scf_gen_any(gen)};
    mf_scf_bounds bounds = mf_scf_gen_bounds(gen, mf_scf_gen_counter(gen));
    values[0] = bounds.lower;
    mf_block *header = lead_to_new(gen, end_block(gen, "cf.br", NULL), values, 2);
    mf_value **arguments = header->arguments.items;
    go_on_in(gen, header, gen->pool.count);
    int visible = gen->pool.count;
    mf_op *test = NULL;
    if (MF_GEN_CHANCE(gen, "cf.test_first", 60)) {
        mf_value *holds = mf_scf_gen_test(gen, arguments[0], bounds.upper);
        if (!holds)
            return false;
        test = end_block(gen, "cf.cond_br", holds);
        go_on_in(gen, lead_to_new(gen, test, NULL, 0), visible);
    }
    mf_push(&gen->pool, arguments[0]);
    mf_gen_steps(gen, (int)mf_gen_between(gen, 0, 3));
    values[1] = mf_scf_gen_next(gen, arguments[1]);
    values[0] = MF_GEN(gen, "arith.addi", arguments[0], bounds.step);
    mf_value *again = test ? NULL : mf_scf_gen_test(gen, values[0], bounds.upper);
    if (!values[0] || !(test || again))
        return false;
    mf_op *back = end_block(gen, test ? "cf.br" : "cf.cond_br", again);
    mf_cf_add_successor(back, header, values, 2);
    go_on_in(gen, lead_to_new(gen, test ? test : back, test ? &arguments[1] : &values[1], 1),
             visible);
    return true;
}

static bool target_takes_jumps(const mf_gen *gen, const mf_region *region) {
    MF_EACH (i, region->blocks) {
        const mf_op *last = region->blocks.items[i]->last;
        if (gen->options->accepts && last->successors.count &&
            !gen->options->accepts(gen->options->context, last))
            return false;
    }
    return true;
}

bool mf_cf_generate(mf_gen *gen, const mf_op_kind *kind) {
    bool called = MF_GEN_CHANCE(gen, "cf.called", 50);
    mf_value *operands[2] = {0};
    for (int i = 0; called && i < MF_COUNT(operands); i++)
        operands[i] = mf_gen_pick(gen, i ? MF_ARITH_INTEGERS : MF_ARITH_ANY, 0, 0);
    mf_op *op = called ? mf_function_new(gen->module, "graph", false)
                       : mf_gen_op_of(gen, mf_gen_kind(gen, "scf.execute_region"), NULL, 0);
    mf_scope outer = mf_gen_enter(gen, op, operands, called ? MF_COUNT(operands) : 0);
    int visible = gen->scope.first_own;
    int ways = kind->def->successors;
    if (!(ways == 1 ? add_loop(gen) : ways == 2 ? add_diamond(gen) : add_switch(gen)))
        return false;
    mf_value *result = gen->scope.block->arguments.items[0];
    mf_gen_leave(gen, outer,
                 MF_GEN_OP(gen, mf_gen_kind(gen, called ? "func.return" : "scf.yield"), result));
    gen->pool.count = visible;
    if (!target_takes_jumps(gen, op->regions.items[0]))
        return false;
    if (!called)
        return mf_gen_emit_as(gen, op, result->type);
    mf_update_signature(op);
    mf_op *call = mf_call_new(op);
    mf_add_operands(call, operands, MF_COUNT(operands));
    return mf_gen_emit(gen, call);
}
