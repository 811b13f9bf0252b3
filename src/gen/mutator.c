#include "gen/mutator.h"

#include "gen/mutation.h"
#include "ir/sweep.h"
#include "ir/verify.h"

enum { ATTEMPTS = 24, FEW_STEPS = 2048 };
/* A mutant may be blunter than its original, but not blunter than this too. */
#define LEAST_SHARPNESS 0.75

typedef struct {
    mf_change *change;
    int weight; /* high for one that seldom finds a place to apply */
} weighted_change;

// clang-format off
static const weighted_change any_change[] = {
    {mf_insert_ops, 10},    {mf_insert_peephole, 3},     {mf_append_ops, 6},     {mf_append_peepholes, 9},
    {mf_regenerate_op, 6},  {mf_replace_kind, 8},    {mf_rewire_operand, 8}, {mf_swap_operands, 6},
    {mf_delete_op, 4},      {mf_cut_operand, 3},     {mf_drop_result, 3},    {mf_toggle_constant, 5},
    {mf_change_data, 10},   {mf_change_attr, 16},    {mf_change_element, 6}, {mf_change_size, 6},
    {mf_wrap_op, 4},        {mf_unwrap_op, 4},       {mf_peel_trip, 4},      {mf_outline_ops, 2},
    {mf_inline_call, 2},    {mf_change_inputs, 4},   {0},
};
static const weighted_change statement_change[] = {
    {mf_insert_statement, 8}, {mf_erase_statement, 3}, {mf_move_statement, 6}, {mf_change_map, 20},
    {mf_insert_ops, 3},       {mf_replace_kind, 2},    {mf_rewire_operand, 14}, {mf_swap_operands, 3},
    {mf_delete_op, 2},        {mf_toggle_constant, 3}, {mf_change_data, 4},     {mf_change_attr, 3},
    {mf_unwrap_op, 1},        {mf_inline_call, 1},     {0},
};
static const weighted_change shrinking_statements[] = {{mf_erase_statement, 4}, {mf_drop_result, 1}, {0}};
static const weighted_change shrinking_change[] = {
    {mf_drop_result, 4}, {mf_cut_operand, 3}, {mf_delete_op, 2}, {mf_unwrap_op, 1}, {0},
};
static const weighted_change crossing_change[] = {{mf_graft, 1}, {0}};
// clang-format on

const mf_dialect *mf_dialect_of(const mf_module *module) {
    const mf_dialect *best = NULL;
    int most = -1;
    MF_EACH (i, module->registry->dialects) {
        const mf_dialect *dialect = module->registry->dialects.items[i];
        if (!dialect->gen)
            continue;
        int count = 0;
        MF_WALK (op, module->root) {
            const mf_dialect *own = op->kind && mf_is_counted(op) ? op->kind->dialect : NULL;
            count += own && mf_draws_on(dialect, own->base ? own->base : own);
        }
        best = count > most ? dialect : best;
        most = MF_MAX(most, count);
    }
    return best;
}

/* As in the generator, constants are not asked about. */
int mf_count_refused(const mf_gen_options *options, const mf_module *module) {
    int count = 0;
    bool (*refuses)(const mf_op *) = options->dialect ? options->dialect->gen->refuses : NULL;
    MF_WALK (op, module->root)
        count += op->kind && mf_is_counted(op) && !mf_has_trait(op, MF_CONSTANT) &&
                 (mf_belies_name(op) || (refuses && refuses(op)) ||
                  (options->accepts && !options->accepts(options->context, op)));
    return count;
}

/* A hash of the ops without a row, in order and with their types; 0 if there is none. */
static uint64_t hash_unknown(const mf_module *module) {
    uint64_t hash = 0;
    MF_WALK (op, module->root) {
        if (op->kind)
            continue;
        hash = mf_hash_text(op->name, hash);
        MF_EACH (i, op->operands)
            hash = mf_hash_text(mf_type_text(mf_operand_type(op, i)).text, hash);
        MF_EACH (i, op->results)
            hash = mf_hash_text(mf_type_text(mf_result_type(op, i)).text, hash);
    }
    return hash;
}

/* What a mutant is held to. */
typedef struct {
    const mf_gen_options *options;
    mf_limits limits;
    uint64_t unknown;
    int refused, most_ops;
    bool meets_demands, runs;
    double least_sharpness;
} standard;

static standard standard_of(const mf_case *original, const mf_gen_options *options,
                            mf_recording *recording) {
    standard wanted = {options,
                       mf_fuzzing_limits(),
                       hash_unknown(original->module),
                       mf_count_refused(options, original->module),
                       INT32_MAX,
                       mf_meets_demands(options, original)};
    /* A change often makes a loop endless. Where the original is short, that is seen early. */
    wanted.limits.of[MF_LIMIT_STEPS] = FEW_STEPS;
    mf_status status =
        mf_record_run(original, 0, options->latitude, &wanted.limits, recording, &(mf_error){0});
    if (status == MF_OUT_OF_FUEL) {
        mf_recording_free(recording);
        wanted.limits = mf_fuzzing_limits();
        status = mf_record_run(original, 0, options->latitude, &wanted.limits, recording,
                               &(mf_error){0});
    }
    wanted.runs = status == MF_OK;
    const mf_op *exit = mf_return_of(original->entry);
    mf_tally tally = {0};
    for (int i = 0; exit && i < exit->operands.count; i++)
        if (mf_recorded(recording, mf_operand_value(exit, i)) &&
            !mf_operand_type(exit, i)->contents)
            mf_tally_tensor(mf_recorded(recording, mf_operand_value(exit, i)), &tally);
    wanted.least_sharpness = MF_MIN(mf_sharpness(&tally), LEAST_SHARPNESS);
    return wanted;
}

static bool is_telling(const standard *wanted, const mf_case *mutant) {
    mf_run_options options = {.latitude = wanted->options->latitude, .limits = &wanted->limits};
    mf_tally tally = {0};
    return mf_tally_run(mutant, &mutant->inputs.items[0], &options, &tally) == MF_OK &&
           mf_sharpness(&tally) >= wanted->least_sharpness;
}

/* A case without ops tests nothing, and no longer says which dialect it is in. */
static bool is_acceptable(const standard *wanted, const mf_case *mutant) {
    const mf_module *module = mutant->module;
    int ops = mf_count_ops(module->root);
    return ops > 0 && ops <= wanted->most_ops && hash_unknown(module) == wanted->unknown &&
           mf_verify(module, &(mf_error){0}) == MF_OK &&
           mf_count_refused(wanted->options, module) <= wanted->refused &&
           (!wanted->meets_demands || mf_meets_demands(wanted->options, mutant)) &&
           (!wanted->runs || is_telling(wanted, mutant));
}

/* A function that nothing calls may hold ops without a row. */
static void sweep(const standard *wanted, mf_case *mutant) {
    mf_sweep_ops(mutant->module->root, false);
    if (!wanted->unknown)
        mf_sweep_functions(mutant->module, mf_is_public(mutant->entry) ? NULL : mutant->entry);
    mf_remove_unused_inputs(mutant);
}

static mf_op *choose_op(const mf_case *test, mf_choices *choices) {
    int count = 0;
    MF_WALK (op, test->module->root)
        count += op->kind && op->operands.count && !mf_is_implied(op);
    count = count ? mf_choose(choices, count) : 0;
    MF_WALK (op, test->module->root)
        if (op->kind && op->operands.count && !mf_is_implied(op) && count-- == 0)
            return op;
    return NULL;
}

static mf_change *choose_change(const weighted_change *changes, mf_choices *choices) {
    int count = 0;
    while (changes[count].change)
        count++;
    return changes[MF_CHOOSE_WEIGHTED(choices, changes, count, weight)].change;
}

static bool try_change(mf_mutation work, const standard *wanted, const weighted_change *changes) {
    work.op = choose_op(work.test, work.choices);
    mf_gen_start(&work.gen, work.test, wanted->options, work.choices);
    /* A case without a place to change can still grow. */
    bool changed = work.op || work.aim ? choose_change(changes, work.choices)(&work)
                                       : changes == any_change && mf_append_ops(&work);
    mf_gen_end(&work.gen);
    if (changed)
        sweep(wanted, work.test);
    return changed && is_acceptable(wanted, work.test);
}

/* `work` has the mutant, the choices and any donor. */
static bool search(const mf_case *original, const mf_gen_options *options,
                   const weighted_change *changes, mf_mutation work) {
    mf_gen_options own = *options;
    own.dialect = own.dialect ? own.dialect : mf_dialect_of(original->module);
    mf_recording recording;
    standard wanted = standard_of(original, &own, &recording);
    if (changes == shrinking_change)
        wanted.most_ops = mf_count_ops(original->module->root) - 1;
    if (own.dialect->gen->statements && changes != crossing_change && !work.aim)
        changes = changes == any_change ? statement_change : shrinking_statements;
    work.recording = &recording;
    bool done = false;
    for (int attempt = 0; attempt < ATTEMPTS && !done; attempt++) {
        *work.test = mf_case_clone(original);
        mf_keep_only_inputs(work.test, 0);
        done = try_change(work, &wanted, changes);
        if (!done)
            mf_case_free(work.test);
    }
    mf_recording_free(&recording);
    return done;
}

bool mf_mutate(const mf_case *original, const mf_gen_options *options, mf_choices *choices,
               mf_case *mutant) {
    return search(original, options, any_change, (mf_mutation){mutant, choices});
}

bool mf_mutate_by(const mf_case *original, mf_change *change, const void *aim,
                  const mf_gen_options *options, mf_choices *choices, mf_case *mutant) {
    return search(original, options, (weighted_change[]){{change, 1}, {0}},
                  (mf_mutation){mutant, choices, .aim = aim});
}

bool mf_shrink(const mf_case *original, const mf_gen_options *options, mf_choices *choices,
               mf_case *mutant) {
    return search(original, options, shrinking_change, (mf_mutation){mutant, choices});
}

bool mf_cross_over(const mf_case *original, const mf_case *donor, const mf_gen_options *options,
                   mf_choices *choices, mf_case *mutant) {
    *mutant = (mf_case){0};
    if (mf_dialect_of(donor->module) != mf_dialect_of(original->module))
        return false;
    mf_limits limits = mf_fuzzing_limits();
    mf_recording recording;
    mf_record_run(donor, 0, options->latitude, &limits, &recording, &(mf_error){0});
    bool done =
        search(original, options, crossing_change,
               (mf_mutation){mutant, choices, .donor = donor, .donor_recording = &recording});
    mf_recording_free(&recording);
    return done;
}

bool mf_derive(const mf_case *original, const mf_case *donor, const mf_gen_options *options,
               mf_choices *choices, mf_case *mutant) {
    enum { GROWTH = 3 };
    mf_follow_profile(choices, options->profile);
    if (mf_count_ops(original->module->root) > GROWTH * options->ops &&
        MF_CHANCE(choices, "mutate.shrink", 70) && mf_shrink(original, options, choices, mutant))
        return true;
    return (donor && mf_cross_over(original, donor, options, choices, mutant)) ||
           mf_mutate(original, options, choices, mutant);
}
