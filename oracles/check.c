#include "oracles/check.h"

#include "oracles/pack.h"
#include "oracles/trials.h"

static void count_kinds(const mf_op *function, int amount, int *counts) {
    MF_WALK (op, function)
        if (op->kind)
            counts[__builtin_ctzll(mf_kind_bit(op))] += amount;
}

static uint64_t rewritten_kinds(const mf_op *entry, const mf_module *variant) {
    const mf_op *after = mf_find_symbol(variant->root, mf_symbol_name(entry));
    int counts[64] = {0};
    count_kinds(entry, 1, counts);
    count_kinds(after ? after : entry, -1, counts);
    uint64_t bits = 0;
    for (int i = 0; i < MF_COUNT(counts); i++)
        bits |= (uint64_t)(counts[i] != 0) << i;
    return bits;
}

static int count_blocks(const mf_module *module) {
    int count = 0;
    MF_WALK (op, module->root)
        MF_EACH (i, op->regions)
            count += op->regions.items[i]->blocks.count;
    return count;
}

/* A module that has been lowered to loops takes many steps for each of the original's. Any other
 * that does has most likely been left with a loop that never ends. */
static mf_limits limits_for(const mf_target *target, const mf_module *original,
                            const mf_module *variant) {
    int factor = count_blocks(variant) > count_blocks(original) ? 256 : 4;
    mf_limits limits = *target->limits;
    limits.of[MF_LIMIT_STEPS] = mf_size_multiply(limits.of[MF_LIMIT_STEPS], factor);
    limits.of[MF_LIMIT_WORK] = mf_size_multiply(limits.of[MF_LIMIT_WORK], factor);
    return limits;
}

static void judge_stages(const mf_target *target, const mf_case *test,
                         const mf_expectation *expectation, const mf_outcome *outcome,
                         mf_judgement *judgement) {
    for (int i = 0; i < outcome->stages.count && !mf_is_finding(judgement->verdict); i++) {
        const mf_stage *stage = &outcome->stages.items[i];
        mf_limits limits = limits_for(target, test->entry->module, stage->module);
        mf_judge_module(expectation, test->entry, stage->module, &limits, judgement);
        judgement->rewritten |= rewritten_kinds(test->entry, stage->module);
        if (mf_is_finding(judgement->verdict) && stage->step)
            mf_pronounce(judgement, judgement->verdict, "after %s, %s", stage->step,
                         judgement->reason);
    }
}

static mf_status run_and_judge(mf_target *target, const mf_case *test,
                               const mf_expectation *expectation, const char *options,
                               mf_judgement *judgement, mf_error *error) {
    *judgement = mf_begin_judgement(expectation);
    if (expectation->sets.count == 0)
        return MF_OK;
    mf_case conclusive = *test;
    conclusive.inputs = expectation->inputs;
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    mf_status status = target->def->run(target, &conclusive, options, &outcome, error);
    if (status == MF_OK && outcome.failure != MF_VERDICT_AGREE) {
        mf_pronounce(judgement, outcome.failure, "%s", outcome.message);
        judgement->set = expectation->sets.items[0];
    } else if (status == MF_OK) {
        judge_stages(target, test, expectation, &outcome, judgement);
        MF_EACH (i, outcome.results)
            mf_judge_results(expectation, i, &outcome.results.items[i], judgement);
    }
    mf_outcome_free(&outcome);
    return status;
}

/* Only a variant that is interpreted has a trace to hold against the original's. */
static mf_status expect_on(const mf_target *target, const mf_case *test,
                           mf_expectation *expectation, mf_error *error) {
    mf_world world = mf_trial_world(NULL, 0);
    return mf_expect_in_world(test, target->def->transforms ? &world : NULL, target->latitude,
                              target->limits, expectation, error);
}

mf_status mf_check(mf_target *target, const mf_case *test, const char *options,
                   mf_judgement *judgement, mf_error *error) {
    mf_expectation expectation;
    *judgement = (mf_judgement){0};
    mf_status status = expect_on(target, test, &expectation, error);
    if (status == MF_OK)
        status = run_and_judge(target, test, &expectation, options, judgement, error);
    mf_expectation_free(&expectation);
    return status;
}

mf_status mf_check_thoroughly(mf_target *target, const mf_case *test, mf_judgement *judgement,
                              char **options, mf_error *error) {
    const char *made_for = mf_find_note(test, "target"), *recorded = mf_find_note(test, "options");
    mf_strings tried = {0};
    mf_push(&tried, mf_strdup(""));
    bool as_recorded = made_for && recorded && mf_takes_options_of(target, made_for);
    if (as_recorded)
        mf_push(&tried, mf_strdup(recorded));
    if (target->def->list_options)
        target->def->list_options(target, &tried);
    *judgement = (mf_judgement){.verdict = MF_VERDICT_AGREE};
    mf_expectation expectation;
    mf_status status = expect_on(target, test, &expectation, error);
    int worst = 0;
    for (int i = 0;
         i < tried.count && status == MF_OK && judgement->verdict != MF_VERDICT_MISCOMPILE; i++) {
        mf_judgement next;
        status = run_and_judge(target, test, &expectation, tried.items[i], &next, error);
        /* That other options decline the case says nothing against the defaults, unless they are
         * the ones that it records. */
        bool counts = mf_is_finding(next.verdict) || (as_recorded && i == 1);
        bool worse = i == 0 || (counts && next.verdict < judgement->verdict);
        mf_judgement_free(worse ? judgement : &next);
        *judgement = worse ? next : *judgement;
        worst = worse ? i : worst;
    }
    *options = mf_strdup(tried.items[worst]);
    mf_expectation_free(&expectation);
    mf_strings_free(&tried);
    return status;
}

mf_status mf_check_baseline(mf_target *baseline, const mf_target *target, const mf_case *test,
                            const char *options, mf_verdict *verdict, mf_error *error) {
    mf_judgement judgement;
    mf_status status =
        mf_check(baseline, test, mf_takes_options_of(baseline, target->name) ? options : "",
                 &judgement, error);
    *verdict = status == MF_OK ? judgement.verdict : MF_VERDICT_UNSUPPORTED;
    mf_judgement_free(&judgement);
    return status;
}

/* Whether one member's share of the pack's results is right. Its share begins at `first`. */
static bool passes_in_pack(const mf_expectation *expectation, const mf_outcome *outcome, int first,
                           mf_judgement *judgement) {
    *judgement = mf_begin_judgement(expectation);
    MF_EACH (i, expectation->results) {
        int count = expectation->results.items[i].count;
        if (i >= outcome->results.count || first + count > outcome->results.items[i].count)
            return false;
        mf_judge_results(expectation, i,
                         &(mf_tensors){outcome->results.items[i].items + first, count}, judgement);
    }
    return !mf_is_finding(judgement->verdict);
}

static mf_status check_packed(mf_target *target, const mf_case *cases,
                              const mf_expectation *expectations, int count, const char *options,
                              mf_judgement *judgements, mf_case *pack, mf_error *error) {
    *pack = mf_pack(cases, expectations, count);
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    mf_status status =
        pack->inputs.count ? target->def->run(target, pack, options, &outcome, error) : MF_OK;
    bool pack_fails = mf_is_finding(outcome.failure), explained = false;
    for (int i = 0, first = 0; i < count && status == MF_OK; i++) {
        const mf_expectation *expectation = &expectations[i];
        if (!passes_in_pack(expectation, &outcome, first, &judgements[i])) {
            pack_fails |= mf_is_finding(judgements[i].verdict);
            mf_judgement_free(&judgements[i]);
            status = run_and_judge(target, &cases[i], expectation, options, &judgements[i], error);
            explained |= mf_is_finding(judgements[i].verdict);
        }
        first += expectation->results.count ? expectation->results.items[0].count : 0;
    }
    mf_outcome_free(&outcome);
    if (!pack_fails || explained)
        mf_case_free(pack);
    return status;
}

/* A part of a batch, for a target that transforms. */
typedef struct {
    mf_target *target;
    const char *options;
    const mf_case *cases;
    const mf_expectation *expectations;
    mf_judgement *judgements;
    int count;
    bool *hung; /* a case of the batch has timed out by itself */
} group;

static mf_status check_apart(group members, mf_case *pack, mf_error *error);

static mf_status check_halves(group members, mf_case *pack, mf_error *error) {
    int half = members.count / 2;
    group first = members, second = members;
    first.count = half;
    second.cases += half;
    second.expectations += half;
    second.judgements += half;
    second.count -= half;
    MF_TRY(check_apart(first, pack, error));
    return check_apart(second, pack, error);
}

static bool has_function(const mf_outcome *outcome, const mf_op *entry) {
    MF_EACH (i, outcome->stages)
        if (!mf_find_symbol(outcome->stages.items[i].module->root, mf_symbol_name(entry)))
            return false;
    return true;
}

/* Judges each member by its own function, and again alone if that is wrong or gone. `suspect`
 * becomes one that is wrong only in the pack. */
static mf_status judge_members(group members, mf_op *const *entries, const mf_outcome *outcome,
                               int *suspect, mf_error *error) {
    for (int i = 0; i < members.count; i++) {
        mf_judgement *judgement = &members.judgements[i];
        *judgement = mf_begin_judgement(&members.expectations[i]);
        if (entries[i])
            judge_stages(members.target, &(mf_case){.entry = entries[i]}, &members.expectations[i],
                         outcome, judgement);
        bool wrong = mf_is_finding(judgement->verdict);
        if (!wrong && (!entries[i] || has_function(outcome, entries[i])))
            continue;
        mf_judgement_free(judgement);
        MF_TRY(run_and_judge(members.target, &members.cases[i], &members.expectations[i],
                             members.options, judgement, error));
        *suspect = wrong && !mf_is_finding(judgement->verdict) ? i : *suspect;
    }
    return MF_OK;
}

static mf_status check_alone(group member, mf_error *error) {
    mf_status status = run_and_judge(member.target, member.cases, member.expectations,
                                     member.options, member.judgements, error);
    *member.hung |= member.judgements->verdict == MF_VERDICT_TIMEOUT;
    return status;
}

static void give_up_on(group members) {
    for (int i = 0; i < members.count; i++)
        mf_pronounce(&members.judgements[i], MF_VERDICT_INCONCLUSIVE,
                     "its part of a batch hung, and one hang was found in that batch already");
}

/* A pack that fails as a whole is halved, so that one bad case costs few further runs. Finding
 * every case that hangs would still cost up to two timeouts for each, so only the first is found.
 */
static mf_status check_apart(group members, mf_case *pack, mf_error *error) {
    if (members.count == 1)
        return check_alone(members, error);
    mf_op **entries = mf_alloc((size_t)members.count, sizeof(mf_op *));
    mf_case joined = {
        .module = mf_pack_apart(members.cases, members.expectations, members.count, entries)};
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    int suspect = -1;
    mf_status status =
        members.target->def->run(members.target, &joined, members.options, &outcome, error);
    bool hangs_again = outcome.failure == MF_VERDICT_TIMEOUT && *members.hung;
    if (hangs_again)
        give_up_on(members);
    else if (status == MF_OK)
        status = outcome.failure == MF_VERDICT_AGREE
                     ? judge_members(members, entries, &outcome, &suspect, error)
                     : check_halves(members, pack, error);
    bool explained = hangs_again || !mf_is_finding(outcome.failure);
    for (int i = 0; i < members.count; i++)
        explained |= mf_is_finding(members.judgements[i].verdict);
    for (int i = 0; i < members.count && !explained && suspect < 0; i++)
        suspect = entries[i] ? i : -1;
    if (status == MF_OK && suspect >= 0 && !pack->module) {
        joined.entry = entries[suspect];
        MF_EACH (set, members.expectations[suspect].inputs)
            mf_push(&joined.inputs,
                    mf_tensors_copy(&members.expectations[suspect].inputs.items[set]));
        *pack = joined;
    } else {
        mf_case_free(&joined);
    }
    mf_outcome_free(&outcome);
    free(entries);
    return status;
}

mf_status mf_check_batch(mf_target *target, const mf_case *cases, int count, const char *options,
                         mf_judgement *judgements, mf_case *pack, mf_error *error) {
    mf_expectation *expectations = mf_alloc((size_t)count, sizeof *expectations);
    mf_status status = MF_OK;
    bool packs = target->def->pack > 1 && count > 1;
    *pack = (mf_case){0};
    memset(judgements, 0, (size_t)count * sizeof *judgements);
    for (int i = 0; i < count && status == MF_OK; i++) {
        status =
            mf_expect_case(&cases[i], target->latitude, target->limits, &expectations[i], error);
        if (status == MF_OK && !packs)
            status =
                run_and_judge(target, &cases[i], &expectations[i], options, &judgements[i], error);
    }
    if (status == MF_OK && packs && target->def->transforms)
        status = check_apart(
            (group){target, options, cases, expectations, judgements, count, &(bool){false}}, pack,
            error);
    else if (status == MF_OK && packs)
        status = check_packed(target, cases, expectations, count, options, judgements, pack, error);
    for (int i = 0; i < count; i++)
        mf_expectation_free(&expectations[i]);
    free(expectations);
    return status;
}
