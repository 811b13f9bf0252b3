#include "fuzz/corpus/cases.h"

#include "rewrite/pattern.h"

static bool takes_dialect(const mf_target *target, const mf_dialect *dialect) {
    MF_EACH (i, target->profile->dialects)
        if (target->profile->dialects.items[i] == dialect)
            return true;
    return target->profile->habits & MF_ANY_DIALECT;
}

mf_status mf_check_dialect(const mf_target *target, const mf_gen_options *options,
                           mf_error *error) {
    int count = options->dialect ? 1 : options->profile ? options->profile->dialects.count : 0;
    for (int i = 0; i < count; i++) {
        const mf_dialect *dialect =
            options->dialect ? options->dialect : options->profile->dialects.items[i];
        if (!takes_dialect(target, dialect))
            return mf_fail(error, MF_INVALID, MF_NOWHERE,
                           "the target '%s' does not take the dialect '%s'", target->name,
                           dialect->name);
    }
    return MF_OK;
}

mf_status mf_check_demands(const mf_registry *registry, const mf_target *target,
                           const mf_gen_options *options, mf_error *error) {
    enum { SAMPLES = 4, MOST_OPS = 20 };
    mf_gen_options small = *options;
    small.ops = MF_MIN(options->ops, MOST_OPS);
    bool met = true, computes = !options->profile;
    for (int number = 0; (options->profile || options->focus) && met && number < SAMPLES;
         number++) {
        mf_case test = mf_generate_numbered(registry, target, &small, 0, number);
        met = mf_meets_demands(options, &test);
        MF_WALK (op, test.module->root)
            computes |= mf_needs_listing(op->kind);
        mf_case_free(&test);
    }
    if (met && computes)
        return MF_OK;
    if (!options->focus)
        return mf_fail(error, MF_INVALID, MF_NOWHERE,
                       "misfold cannot generate a case that keeps to the profile");
    return mf_fail(error, MF_INVALID, MF_NOWHERE, "misfold cannot generate '%s'%s%s%s",
                   options->focus->name, options->profile ? " within the profile" : "",
                   options->elements.count ? " in these types" : "",
                   target ? " for this target" : "");
}

static bool target_accepts(const void *context, const mf_op *op) {
    return mf_target_accepts(context, op);
}

mf_gen_options mf_options_for(const mf_registry *registry, const mf_target *target,
                              const mf_gen_options *options, int64_t number) {
    mf_gen_options own = *options;
    const mf_profile *profile = own.profile && own.profile->dialects.count ? own.profile
                                : target                                   ? target->profile
                                                                           : NULL;
    /* Options that are drawn for a pack suit it best if it has one dialect. */
    bool by_packs = target && ((target->def->choose_options && !target->argument) ||
                               (target->profile->habits & MF_UNMIXED_DIALECTS));
    int64_t turn = by_packs ? number / MF_MAX(target->def->pack, 1) : number;
    if (!own.dialect && target && profile == target->profile && target->aimed_dialects.count)
        own.dialect = target->aimed_dialects.items[turn % target->aimed_dialects.count];
    if (!own.dialect)
        own.dialect = profile ? profile->dialects.items[turn % profile->dialects.count]
                              : mf_find_dialect(registry, mf_span_of("stablehlo"));
    own.planter =
        mf_planter_for(target ? target->patterns : (const mf_patterns *)own.planter, own.dialect);
    if (target) {
        own.latitude = target->latitude;
        own.input_sets = MF_MAX(target->def->input_sets, 1);
        own.accepts = target_accepts;
        own.context = target;
        own.placer = target->placer;
        own.only_values = target->def->gives != MF_MODULES;
        own.habits |= target->profile->habits;
        own.llvm = target->profile->llvm;
        /* Peepholes are for simplifiers: a target that is little else gets most. Their data is not
         * finite. */
        own.peepholes = own.habits & MF_SMALL_TENSORS      ? MF_MANY_PEEPHOLES
                        : target->def->gives == MF_MODULES ? MF_SOME_PEEPHOLES
                        : own.habits & MF_FINITE_FLOATS    ? MF_NO_PEEPHOLES
                                                           : MF_FEW_PEEPHOLES;
    }
    return own;
}

/* By a hash, so that a policy does not go with one of the dialects or targets that take turns. */
int mf_policy_of_case(const mf_target *target, int64_t number) {
    int64_t batch = number / MF_MAX(target ? target->def->pack : 0, MF_LEAST_BATCH);
    return (int)(mf_hash_number((uint64_t)batch, 0) % MF_POLICIES);
}

mf_case mf_generate_numbered(const mf_registry *registry, const mf_target *target,
                             const mf_gen_options *options, uint64_t seed, int64_t number) {
    enum { USUAL_POLICIES = MF_POLICIES / 4 };
    mf_gen_options own = mf_options_for(registry, target, options, number);
    mf_choices choices = mf_choices_from_seed(seed, (uint64_t)number);
    mf_arena arena = {0};
    int policy = mf_policy_of_case(target, number);
    mf_follow_profile(&choices, target ? target->profile : NULL);
    if (target && policy >= USUAL_POLICIES)
        choices.policy =
            mf_vary_policy(&arena, choices.policy, mf_hash_number((uint64_t)policy, seed) | 1);
    mf_case test = mf_generate(registry, &own, &choices);
    mf_arena_free(&arena);
    return test;
}

mf_status mf_check_patterns(const mf_registry *registry, const mf_target *target,
                            const mf_patterns *patterns, const mf_gen_options *options,
                            mf_error *error) {
    const mf_rules *rules = &patterns->rules;
    bool *wanted = mf_alloc((size_t)rules->written.count + 1, sizeof *wanted),
         *planted = mf_alloc((size_t)rules->written.count + 1, sizeof *planted);
    MF_EACH (i, patterns->lists) {
        const mf_pattern_list *list = &patterns->lists.items[i];
        mf_gen_options own = *options;
        own.dialect = list->dialect;
        bool drawn = options->dialect ? options->dialect == list->dialect
                     : target         ? takes_dialect(target, list->dialect)
                                      : true;
        own = mf_options_for(registry, target, &own, 0);
        MF_EACH (j, list->users) {
            int written = list->users.items[j]->rule->written;
            wanted[written] = true;
            planted[written] =
                planted[written] || (drawn && mf_can_plant(list->users.items[j], registry, &own));
        }
    }
    mf_status status = MF_OK;
    for (int i = 0; i < rules->written.count && status == MF_OK; i++)
        if (wanted[i] && !planted[i])
            status = mf_fail(error, MF_INVALID, rules->written.items[i].location,
                             "misfold cannot plant this pattern%s%s: its ops, types or "
                             "condition are never those of a valid, defined case",
                             target ? " for " : "", target ? target->name : "");
    free(wanted);
    free(planted);
    return status;
}
