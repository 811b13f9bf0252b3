#include "oracles/rules/trial.h"

/* An elementwise rule needs generated programs only for what shapes can do to it. */
enum { FEW_ATTEMPTS = 16, FEW_PROGRAMS = 6, MANY_ATTEMPTS = 4000, MANY_PROGRAMS = 250 };
enum { FUEL = 4096 };

const char *mf_rule_result_name(mf_rule_result result) {
    static const char *const names[] = {"proved", "held", "refuted", "never-fired"};
    return names[result];
}

static void try_case(mf_trial *trial) {
    if (mf_is_elementwise_rule(trial->rule))
        mf_try_elementwise(trial);
    if (trial->report->counterexample)
        return;
    bool covered = trial->fired;
    trial->sampled |= !covered;
    mf_try_generated(trial, covered ? FEW_ATTEMPTS : MANY_ATTEMPTS,
                     covered ? FEW_PROGRAMS : MANY_PROGRAMS);
}

static char *explain_silence(const mf_trial *trial, int alternative, int alternatives) {
    mf_buffer line = {0};
    if (alternatives > 1)
        mf_appendf(&line, "for alternative %d, ", alternative + 1);
    if (trial->declined.status != MF_OK)
        mf_appendf(&line, "its result never fits: %s", trial->declined.message);
    else
        mf_append(&line, "no program that was tried meets its match and its condition");
    return mf_buffer_take(&line);
}

mf_rule_report mf_check_rule(const mf_rules *rules, const mf_written_rule *rule) {
    mf_rule_report report = {MF_RULE_NEVER_FIRED};
    bool fired = false, sampled = false;
    for (int i = 0; i < rule->cases && !report.counterexample; i++) {
        mf_trial trial = {rules->registry, rules->cases.items[rule->first_case + i], &report,
                          mf_choices_from_seed(0, (uint64_t)i), mf_fuzzing_limits()};
        trial.limits.of[MF_LIMIT_STEPS] = FUEL;
        try_case(&trial);
        fired |= trial.fired;
        sampled |= trial.sampled;
        if (!trial.fired && !report.reason)
            report.reason = explain_silence(&trial, i, rule->cases);
    }
    if (fired)
        report.result = report.counterexample ? MF_RULE_REFUTED
                        : sampled             ? MF_RULE_HELD
                                              : MF_RULE_PROVED;
    return report;
}

void mf_rule_report_free(mf_rule_report *report) {
    free(report->reason);
    free(report->counterexample);
    *report = (mf_rule_report){0};
}
