/* The target that MISFOLD_TARGET names, `rewrite` or `lower`, with the wrong rules of this folder
 * planted before or after it, or else those of the file PLANTED_SET before it. They are all there
 * at once. A rule is found when it alone makes a case a miscompile; its label is then appended to
 * the file PLANTED_LOG, and it is taken out. The search is told nothing: it sees the target's own
 * counters and verdicts, and what the matcher tells of any rule that it tries. */
#include "base/file.h"
#include "fuzz/harness/callbacks.h"
#include "ir/clone.h"
#include "oracles/run/check.h"
#include "rewrite/driver.h"

#include <stdio.h>

enum { BEFORE, AFTER, PLACES, MOST_RULES = 64 };

typedef struct {
    mf_rules rules;
    bool found[MOST_RULES], disabled[MOST_RULES];
    mf_counter counts[MOST_RULES], *fired[MOST_RULES];
} bed;

static bed beds[PLACES];
static const mf_target_def *sound;

static void apply(bed *planted, mf_module *module, const mf_target *target) {
    mf_rewriter rewriter = {&planted->rules, planted->disabled, planted->fired, target->onlooker};
    if (planted->rules.written.count)
        mf_apply_rules_pass.run(
            &(mf_pass_run){module, target->limits, &(mf_error){0}, "", .rewriter = &rewriter});
}

static mf_status run_with_rules(mf_target *target, const mf_case *test, const char *options,
                                mf_outcome *outcome, mf_error *error) {
    mf_case changed = mf_case_clone(test);
    apply(&beds[BEFORE], changed.module, target);
    mf_status status = sound->run(target, &changed, options, outcome, error);
    if (outcome->stages.count && outcome->failure == MF_VERDICT_AGREE)
        apply(&beds[AFTER], outcome->stages.items[outcome->stages.count - 1].module, target);
    mf_case_free(&changed);
    return status;
}

static bool miscompiles(mf_target *target, const mf_case *test, const char *options) {
    const mf_target_def *usual = target->def;
    mf_target_def faulty = *sound;
    faulty.run = run_with_rules;
    target->def = &faulty;
    mf_judgement judgement;
    bool wrong = mf_check(target, test, options, &judgement, &(mf_error){0}) == MF_OK &&
                 judgement.verdict == MF_VERDICT_MISCOMPILE;
    mf_judgement_free(&judgement);
    target->def = usual;
    return wrong;
}

/* With `only`, that rule alone; without, all that are not yet found. */
static void enable(const bool *only) {
    for (bed *planted = beds; planted < beds + PLACES; planted++)
        MF_EACH (i, planted->rules.written)
            planted->disabled[i] = only ? &planted->found[i] != only : planted->found[i];
}

static void record(const mf_written_rule *rule) {
    const char *path = getenv("PLANTED_LOG");
    FILE *log = path ? fopen(path, "a") : NULL;
    if (!log)
        abort();
    fprintf(log, "%s\n", rule->label);
    fclose(log);
}

/* Returns whether any rule had fired. */
static bool try_each_that_fired(mf_target *target, const mf_case *test, const char *options) {
    bool any = false;
    for (bed *planted = beds; planted < beds + PLACES; planted++) {
        MF_EACH (i, planted->rules.written) {
            if (!planted->counts[i].count)
                continue;
            any = true;
            enable(&planted->found[i]);
            planted->found[i] = miscompiles(target, test, options);
            if (planted->found[i])
                record(&planted->rules.written.items[i]);
            planted->counts[i].count = 0;
        }
    }
    enable(NULL);
    return any;
}

static mf_status run_planted(mf_target *target, const mf_case *test, const char *options,
                             mf_outcome *outcome, mf_error *error) {
    mf_status status = run_with_rules(target, test, options, outcome, error);
    if (!try_each_that_fired(target, test, options))
        return status;
    mf_outcome_free(outcome);
    return sound->run(target, test, options, outcome, error);
}

static mf_status plant(mf_fuzzer *fuzzer, int place, mf_error *error) {
    bed *planted = &beds[place];
    const char *set = getenv("PLANTED_SET");
    char *path = set && place == BEFORE ? mf_format("tests/planted/%s.rules", set)
                 : set                  ? mf_strdup("")
                                        : mf_format("tests/planted/%s-%s.rules",
                                   place == BEFORE ? "before" : "after", fuzzer->target.def->name);
    mf_buffer text = {0};
    planted->rules.registry = &fuzzer->registry;
    /* Only some places have rules. */
    mf_status status = mf_read_file(path, &fuzzer->limits, &text, error) != MF_OK
                           ? MF_OK
                           : mf_add_rules(&planted->rules, strrchr(path, '/') + 1,
                                          mf_buffer_span(&text), &fuzzer->limits, error);
    for (int i = 0; i < MOST_RULES; i++)
        planted->fired[i] = &planted->counts[i];
    mf_buffer_free(&text);
    free(path);
    return status;
}

mf_status mf_open_fuzz_target(mf_fuzzer *fuzzer, mf_error *error) {
    static mf_target_def planted;
    MF_TRY(mf_fuzzer_open(fuzzer, NULL, error));
    for (int place = 0; place < PLACES; place++)
        MF_TRY(plant(fuzzer, place, error));
    int count = beds[BEFORE].rules.written.count + beds[AFTER].rules.written.count;
    if (count == 0 || count > MOST_RULES)
        return mf_fail(error, MF_INVALID, MF_NOWHERE, "expected 1 to %d planted rules, not %d",
                       MOST_RULES, count);
    sound = fuzzer->target.def;
    planted = *sound;
    planted.run = run_planted;
    fuzzer->target.def = &planted;
    return MF_OK;
}
