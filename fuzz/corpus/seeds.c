#include "fuzz/corpus/seeds.h"

#include "eval/edit.h"
#include "format/case_file.h"
#include "format/salvage.h"
#include "fuzz/corpus/harvest.h"
#include "gen/data.h"
#include "ir/clone.h"
#include "ir/verify.h"
#include "oracles/run/lowering.h"

static mf_op *append_copy(mf_module *module, const mf_op *op) {
    mf_mapping mapping = {0};
    mf_op *copy = mf_clone_op(module, op, &mapping);
    mf_insert(mf_body(module->root, 0), NULL, copy);
    mf_mapping_free(&mapping);
    return copy;
}

/* A function with all that it calls, and the symbols that are no functions, such as meshes. */
static mf_case extract(const mf_op *function, mf_ops symbols) {
    mf_case test = {.module = mf_module_new(function->module->registry)};
    MF_EACH (i, symbols)
        append_copy(test.module, symbols.items[i]);
    test.entry = append_copy(test.module, function);
    for (const mf_op *op = test.entry; op; op = mf_next_within(op, test.module->root)) {
        const mf_attr *name =
            op->def->flow.kind == MF_FLOW_CALL ? mf_attr_of(op, op->def->flow.callee) : NULL;
        const mf_op *callee = name && name->kind == MF_ATTR_SYMBOL && !mf_callee(op)
                                  ? mf_find_symbol(function, name->text.start)
                                  : NULL;
        if (callee)
            append_copy(test.module, callee);
    }
    return test;
}

/* A mutant would fail a test's assertions, so what they look at is returned in their place. */
static void return_what_is_checked(mf_case *test) {
    mf_block *body = mf_entry_block(test);
    mf_op *exit = mf_return_of(test->entry);
    for (mf_op *op = body->first, *next; op != body->last && exit == body->last; op = next) {
        next = op->next;
        const mf_attr *callee = mf_attr_of(op, "call_target_name");
        const char *name = callee && callee->kind == MF_ATTR_STRING ? callee->text.start : op->name;
        if (mf_starts_with(name, "check.") && op->operands.count && !op->results.count) {
            mf_add_operand(exit, mf_operand_value(op, 0));
            mf_erase(op);
            mf_update_signature(test->entry);
        }
    }
}

/* Packing copies the entry's one block, and an entry that is private may be optimised away. */
static void make_entry_plain(mf_case *test) {
    bool plain = test->entry->regions.items[0]->blocks.count == 1 && mf_is_public(test->entry);
    MF_WALK (op, test->module->root)
        plain &= op->def->flow.kind != MF_FLOW_CALL || mf_callee(op) != test->entry;
    if (!plain)
        mf_make_entry_main(test);
    mf_set_note(test, "entry", plain ? mf_symbol_name(test->entry) : NULL);
}

static bool can_be_judged(mf_case *test, const mf_limits *limits, bool lowers) {
    mf_error error;
    mf_choices choices = mf_choices_from_seed(0, 0);
    mf_expectation expectation = {0};
    bool judged =
        mf_verify(test->module, &error) == MF_OK &&
        mf_choose_inputs(test, 1, &(mf_run_options){MF_STRICT, limits}, &choices, &error) ==
            MF_OK &&
        ((lowers && mf_has_unknown_ops(test->module)) ||
         (mf_expect_case(test, MF_STRICT, limits, &expectation, &error) == MF_OK &&
          expectation.sets.count && expectation.all.counted + expectation.all.special > 0));
    mf_expectation_free(&expectation);
    return judged;
}

/* Takes over the case, and returns whether it is kept. */
static bool add_seed(mf_case test, const mf_limits *limits, mf_seeds *seeds) {
    return_what_is_checked(&test);
    make_entry_plain(&test);
    bool kept = can_be_judged(&test, limits, seeds->lowers);
    if (kept)
        mf_push(seeds, test);
    else
        mf_case_free(&test);
    return kept;
}

/* A model is read and run within a command's usual limits, and only its cuttings within a hunt's.
 */
mf_limits mf_limits_for_seeds(const mf_limits *limits) {
    mf_limits roomy = mf_default_limits();
    for (int i = 0; i < MF_COUNT(roomy.of); i++)
        roomy.of[i] = MF_MAX(roomy.of[i], limits->of[i]);
    roomy.of[MF_LIMIT_NESTING] = limits->of[MF_LIMIT_NESTING];
    return roomy;
}

/* Returns whether it gave any seed. A function that is merely long is one as it is, too. */
static bool add_function(const mf_op *function, mf_ops symbols, const mf_limits *limits,
                         mf_seeds *seeds) {
    int before = seeds->count;
    if (mf_is_model(function, limits)) {
        mf_limits roomy = mf_limits_for_seeds(limits);
        mf_case model = extract(function, symbols);
        mf_cuttings cuttings = {0};
        if (mf_verify(model.module, &(mf_error){0}) == MF_OK)
            mf_harvest(&model, &roomy, &cuttings);
        MF_EACH (i, cuttings)
            add_seed(cuttings.items[i], limits, seeds);
        free(cuttings.items);
        mf_case_free(&model);
    }
    add_seed(extract(function, symbols), limits, seeds);
    return seeds->count > before;
}

static int add_functions(const mf_module *module, const mf_limits *limits, mf_seeds *seeds) {
    mf_ops symbols = {0};
    bool any_public = false;
    MF_WALK (op, module->root) {
        if (mf_has_trait(op, MF_FUNCTION))
            any_public |= mf_has_body(op) && mf_is_public(op);
        else if (mf_symbol_name(op) && op->kind && !op->regions.count && !op->operands.count)
            mf_push(&symbols, op);
    }
    int left_out = 0;
    MF_WALK (op, module->root)
        if (mf_has_trait(op, MF_FUNCTION) && mf_has_body(op) && (mf_is_public(op) || !any_public))
            left_out += !add_function(op, symbols, limits, seeds);
    free(symbols.items);
    return left_out;
}

static int add_part(const mf_registry *registry, const char *path, const mf_chunk *part,
                    const mf_limits *limits, mf_seeds *seeds) {
    mf_error error;
    mf_case test;
    mf_omissions omissions = {0};
    mf_limits roomy = mf_limits_for_seeds(limits);
    mf_status status = mf_salvage_case(registry, mf_buffer_span(&part->text), 1, &roomy, &test,
                                       &omissions, &error);
    int left_out = omissions.count;
    mf_omissions_free(&omissions);
    bool is_case = mf_find_note(&test, "input") || mf_find_note(&test, "entry") ||
                   mf_find_note(&test, "target");
    if (status == MF_OK && is_case)
        status =
            mf_prepare_case(&test, NULL, &(mf_value_list){NULL, "input", path, limits}, &error);
    if (status == MF_OK && is_case)
        return left_out + !add_seed(test, limits, seeds);
    left_out += status == MF_OK ? add_functions(test.module, limits, seeds) : 1;
    mf_case_free(&test);
    return left_out;
}

int mf_read_seeds(const mf_registry *registry, const mf_source *source, const mf_limits *limits,
                  mf_seeds *seeds) {
    int left_out = 0;
    for (mf_chunk part = {0}; mf_next_chunk(source, &part);)
        left_out += add_part(registry, source->path, &part, limits, seeds);
    return left_out;
}

void mf_seeds_free(mf_seeds *seeds) {
    MF_EACH (i, *seeds)
        mf_case_free(&seeds->items[i]);
    free(seeds->items);
    *seeds = (mf_seeds){0};
}
