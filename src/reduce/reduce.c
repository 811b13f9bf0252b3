/* The order in which the steps are taken. */
#include "reduce/reduce.h"

#include "ir/resource.h"
#include "reduce/pipeline.h"
#include "reduce/search.h"

enum { MOST_DETOURS = 4 };

static bool run_step(mf_search *search, mf_reducer_step *step, int width) {
    bool progress = false;
    for (int index = 0; mf_search_next(search, step, width, &index);)
        progress = true;
    return progress;
}

static bool run_each(mf_search *search, mf_reducer_step *const *steps) {
    bool progress = false;
    for (; *steps; steps++)
        progress |= run_step(search, *steps, 1);
    return progress;
}

#define RUN_EACH(search, ...) run_each(search, (mf_reducer_step *const[]){__VA_ARGS__, NULL})

/* Halves first, then quarters, and so on. There are at most `count` things to take. */
static bool run_in_halves(mf_search *search, mf_reducer_step *step, int count) {
    bool progress = false;
    for (int width = count; width > 2;) {
        width = (width + 1) / 2;
        progress |= run_step(search, step, width);
    }
    return run_step(search, step, 1) || progress;
}

static bool drop_passes(mf_search *search) {
    const mf_resource *pipeline = mf_reproducer_pipeline(search->best->module);
    return pipeline &&
           run_in_halves(search, mf_drop_passes, mf_count_passes(pipeline->value->text.start));
}

static bool drop_symbols(mf_search *search) {
    int count = 0;
    MF_WALK (op, search->best->module->root)
        count += mf_symbol_name(op) != NULL;
    return run_in_halves(search, mf_drop_symbols, count);
}

static bool drop_results(mf_search *search) {
    int most = 0;
    MF_WALK (op, search->best->module->root)
        if (mf_has_trait(op, MF_TERMINATOR) && mf_has_trait(mf_parent(op), MF_FUNCTION))
            most = MF_MAX(most, op->operands.count);
    return run_in_halves(search, mf_drop_results, most);
}

/* What takes the most in one test comes first, and comes again whenever anything else succeeds. */
static bool remove_some_ops(mf_search *search) {
    bool progress = drop_symbols(search);
    progress |= drop_results(search);
    progress |= run_in_halves(search, mf_cut_outer_ops, search->ops);
    progress |= drop_passes(search);
    return progress ||
           RUN_EACH(search, mf_inline_region, mf_hoist_region, mf_flatten_blocks, mf_take_branch) ||
           run_step(search, mf_drop_column, 1) ||
           run_in_halves(search, mf_cut_inner_ops, search->ops) ||
           run_in_halves(search, mf_ops_to_constants, search->ops) ||
           RUN_EACH(search, mf_bypass_op, mf_forward_store, mf_constant_to_input,
                    mf_merge_constants, mf_drop_mapped_operand, mf_drop_manual_value,
                    mf_bypass_with_constraint, mf_drop_arguments) ||
           run_step(search, mf_enter_function, 1);
}

/* Dead code may be what fails. It is swept away only once the test has done without it. */
static void remove_ops(mf_search *search) {
    do
        search->tidies =
            search->tidies || run_step(search, mf_tidy, 1) || mf_search_is_tidy(search);
    while (remove_some_ops(search));
}

/* Adds ops, in the hope that more can then go; if they cannot, goes back. */
static bool take_detour(mf_search *search, int *index) {
    mf_case before = mf_case_clone(search->best);
    int ops = search->ops;
    search->may_grow = true;
    bool taken = mf_search_next(search, mf_expand_flow, 1, index);
    search->may_grow = false;
    if (taken)
        remove_ops(search);
    if (taken && search->ops > ops)
        mf_search_return_to(search, &before);
    mf_case_free(&before);
    return taken;
}

/* Sweeping can take with it what the test needs: a function's signature, or an op whose only user
 * has just gone. */
static void remove_ops_in_place(mf_search *search) {
    search->tidies = false;
    while (search->ops > 1 && RUN_EACH(search, mf_cut_outer_ops, mf_cut_inner_ops,
                                       mf_ops_to_constants, mf_drop_symbols))
        continue;
    run_step(search, mf_drop_arguments, 1);
}

static void simplify(mf_search *search) {
    while (RUN_EACH(search, mf_drop_pass_option, mf_fix_shapes, mf_drop_operand,
                    mf_simplify_element, mf_prefer_ordinary_element, mf_simplify_attr,
                    mf_simplify_map, mf_shrink_mesh, mf_simplify_sharding, mf_shrink_size,
                    mf_drop_dimension, mf_straighten_map, mf_simplify_data, mf_zero_elements))
        remove_ops(search);
    /* This comes last, since plain data can be extreme too: 0 / 0 is a NaN. */
    if (run_step(search, mf_tame_values, 1))
        while (run_step(search, mf_simplify_element, 1) || remove_some_ops(search))
            run_step(search, mf_tame_values, 1);
    remove_ops_in_place(search);
    run_step(search, mf_constraint_to_boundary, 1);
}

static void loosen_shardings(mf_search *search) {
    search->may_grow = true;
    mf_search_next(search, mf_shardings_to_constraints, 1, &(int){0});
    search->may_grow = false;
}

int mf_reduce(mf_case *test, const mf_reduce_options *options) {
    /* These would describe another program. */
    for (const char *const *key = MF_WORDS("input", "expect", "observed"); *key; key++)
        mf_set_note(test, *key, NULL);
    mf_search search;
    mf_search_begin(&search, test, options);
    loosen_shardings(&search);
    remove_ops(&search);
    for (int i = 0, index = 0; i < MOST_DETOURS && take_detour(&search, &index); i++)
        continue;
    if (options->depth == MF_FULLY)
        simplify(&search);
    while (options->depth == MF_TO_ESSENCE && search.tidies &&
           RUN_EACH(&search, mf_end_in_plain_op, mf_return_first_result, mf_unshare_constant,
                    mf_begin_with_plain_op, mf_swap_for_kin))
        remove_ops(&search);
    mf_search_end(&search);
    return search.tests;
}
