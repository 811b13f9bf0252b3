#include "oracles/run/check.h"

#include "oracles/judge/likelihood.h"
#include "oracles/run/lowering.h"
#include "oracles/run/trials.h"
#include "text/printer.h"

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

/* It is the text that is compared, since a default attribute does not survive being printed. */
static bool has_copies(const mf_module *variant, const mf_op *first, const mf_op *last) {
    bool same = true;
    for (const mf_op *op = first; same && op != last->next; op = op->next) {
        if (!mf_symbol_name(op) || op->results.count)
            continue;
        const mf_op *twin = mf_find_symbol(variant->root, mf_symbol_name(op));
        mf_buffer before = {0}, after = {0};
        mf_print_isolated_op(&before, op, (mf_print_options){0});
        if (twin && !twin->results.count)
            mf_print_isolated_op(&after, twin, (mf_print_options){0});
        same = mf_streq(before.bytes, mf_buffer_text(&after));
        mf_buffer_free(&before);
        mf_buffer_free(&after);
    }
    return same;
}

void mf_judge_stages(const mf_target *target, const mf_op *entry, const mf_op *first,
                     const mf_op *last, const mf_expectation *expectation,
                     const mf_outcome *outcome, mf_judgement *judgement) {
    judgement->compared = target->def->gives == MF_MODULES;
    for (int i = 0; i < outcome->stages.count && !mf_is_finding(judgement->verdict); i++) {
        const mf_stage *stage = &outcome->stages.items[i];
        mf_limits limits = limits_for(target, entry->module, stage->module);
        mf_judge_module(expectation, entry, stage->module, &limits, judgement);
        judgement->rewritten |= rewritten_kinds(entry, stage->module);
        judgement->changed = judgement->changed || judgement->rewritten ||
                             (outcome->names_changes ? judgement->fired.count > 0
                                                     : !has_copies(stage->module, first, last));
        judgement->step = stage->step;
        if (mf_is_finding(judgement->verdict) && stage->step)
            mf_pronounce(judgement, judgement->verdict, "after %s, %s", stage->step,
                         judgement->reason);
    }
}

mf_status mf_check_expected(mf_target *target, const mf_case *test,
                            const mf_expectation *expectation, const char *options,
                            mf_judgement *judgement, mf_error *error) {
    *judgement = mf_begin_judgement(expectation);
    if (expectation->sets.count == 0)
        return MF_OK;
    mf_case conclusive = *test;
    conclusive.inputs = expectation->inputs;
    mf_outcome outcome;
    mf_status status = mf_run_case(target, &conclusive, options, &outcome, error);
    if (status == MF_OK && outcome.failure != MF_VERDICT_AGREE) {
        mf_pronounce(judgement, outcome.failure, "%s", outcome.message);
        bool refuses = outcome.failure == MF_VERDICT_UNSUPPORTED && !outcome.excused;
        judgement->symptom = refuses ? MF_REFUSAL : MF_PLAIN;
        judgement->signal = outcome.signal;
        mf_credit_passes(&outcome, NULL, NULL, true, judgement);
        judgement->step =
            outcome.stages.count ? outcome.stages.items[outcome.stages.count - 1].step : NULL;
        judgement->set = expectation->sets.items[0];
    } else if (status == MF_OK) {
        const mf_op *entry = expectation->lowered ? mf_find_symbol(expectation->lowered->root,
                                                                   mf_symbol_name(test->entry))
                                                  : test->entry;
        mf_credit_passes(&outcome, entry->block->first, entry->block->last, true, judgement);
        mf_judge_stages(target, entry, entry->block->first, entry->block->last, expectation,
                        &outcome, judgement);
        MF_EACH (i, outcome.results)
            mf_judge_results(expectation, i, &outcome.results.items[i], judgement);
        mf_conclude(expectation, judgement);
    }
    mf_outcome_free(&outcome);
    return status;
}

mf_status mf_expect_on(const mf_target *target, const mf_case *test, mf_expectation *expectation,
                       mf_error *error) {
    mf_world world = mf_trial_world(NULL, 0);
    mf_case known = *test;
    mf_module *lowered;
    *expectation = (mf_expectation){0};
    mf_status status = mf_lower_module(target, test->module, &lowered, error);
    if (lowered) {
        known.module = lowered;
        status = mf_find_entry(lowered, mf_symbol_name(test->entry), &known.entry, error);
    }
    if (status == MF_UNSUPPORTED) {
        expectation->obstacle = *error;
        return MF_OK;
    }
    if (status == MF_OK)
        status = mf_expect_under(&known,
                                 (mf_terms){target->latitude, target->limits,
                                            target->def->gives == MF_MODULES ? &world : NULL,
                                            target->profile->habits & MF_FINITE_FLOATS,
                                            target->scrutiny},
                                 expectation, error);
    expectation->lowered = lowered;
    return status;
}

mf_status mf_check(mf_target *target, const mf_case *test, const char *options,
                   mf_judgement *judgement, mf_error *error) {
    mf_expectation expectation;
    *judgement = (mf_judgement){0};
    mf_status status = mf_expect_on(target, test, &expectation, error);
    if (status == MF_OK)
        status = mf_check_expected(target, test, &expectation, options, judgement, error);
    mf_expectation_free(&expectation);
    return status;
}

mf_status mf_check_thoroughly(mf_target *target, const mf_case *test, mf_judgement *judgement,
                              char **options, mf_error *error) {
    const char *made_for = mf_find_note(test, "target"), *recorded = mf_find_note(test, "options");
    mf_strings tried = {0};
    mf_push(&tried, mf_strdup(""));
    bool has_own = made_for && recorded && mf_takes_options_of(target, made_for);
    if (has_own)
        mf_push(&tried, mf_strdup(recorded));
    if (target->def->list_options)
        target->def->list_options(target, &tried);
    *judgement = (mf_judgement){.verdict = MF_VERDICT_AGREE};
    mf_expectation expectation;
    mf_status status = mf_expect_on(target, test, &expectation, error);
    int worst = 0;
    for (int i = 0; i < tried.count && status == MF_OK && !mf_is_wrong_result(judgement->verdict);
         i++) {
        mf_judgement next;
        status = mf_check_expected(target, test, &expectation, tried.items[i], &next, error);
        /* That other options decline the case says nothing against the defaults, or its own. */
        bool counts = mf_is_finding(next.verdict) || (i == 1 && has_own),
             worse = i == 0 || (counts && next.verdict < judgement->verdict);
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
                            const char *options, mf_judgement *judgement, mf_error *error) {
    return mf_check(baseline, test, mf_takes_options_of(baseline, target->name) ? options : "",
                    judgement, error);
}

double mf_patience(const mf_target *target, double usual) {
    enum { SLOWDOWN = 10, LEAST_SECONDS = 2 };
    return fmin(target->timeout,
                fmax(LEAST_SECONDS, usual ? SLOWDOWN * usual : target->timeout / SLOWDOWN));
}
