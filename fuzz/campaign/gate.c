#include "fuzz/campaign/gate.h"

#include "oracles/engines/all.h"

mf_status mf_read_fail_on(const char *list, mf_gate *gate, mf_error *error) {
    bool any = false;
    mf_span rest = mf_span_of(list);
    do {
        mf_span word = mf_trim(mf_split(&rest, ','));
        mf_verdict verdict = mf_verdict_named(word);
        if (verdict < MF_VERDICT_AGREE)
            gate->verdicts[verdict] = any = true;
        else if (mf_span_is(word, "flaky"))
            gate->flaky = true;
        else if (mf_span_is(word, "unsettled"))
            gate->unsettled = true;
        else if (!mf_span_is(word, "none"))
            return mf_fail(error, MF_INVALID, MF_NOWHERE,
                           "--fail-on takes none, or some of miscompile, crash, timeout, suspect, "
                           "unsupported, inconclusive, flaky and unsettled; not '%.*s'",
                           MF_SPAN_ARGS(word));
    } while (rest.length);
    for (int i = 0; i <= MF_VERDICT_TIMEOUT && !any; i++)
        gate->verdicts[i] = gate->flaky || gate->unsettled;
    return MF_OK;
}

static bool any_fails(const mf_gate *gate, json_t *records) {
    const char *id;
    json_t *record;
    json_object_foreach (records, id, record) {
        mf_verdict verdict = mf_verdict_named(mf_span_of(mf_text_at(record, "verdict")));
        /* A new refusal, like a crash, is a failure to compile. */
        verdict = verdict == MF_VERDICT_UNSUPPORTED ? MF_VERDICT_CRASH : verdict;
        if (mf_is_finding(verdict) && gate->verdicts[verdict] &&
            (gate->flaky || !json_is_true(json_object_get(record, "flaky"))))
            return true;
    }
    return false;
}

static void check_share(const mf_gate *gate, double share, long long cases, const char *target,
                        mf_strings *gaps) {
    if (share < gate->least_conclusive)
        mf_push(
            gaps,
            mf_format("%.1f%% of %lld cases were judged%s%s, and --min-conclusive asks for %g%%",
                      100 * share, cases, *target ? " on " : "", target,
                      100 * gate->least_conclusive));
}

/* `counts` are the target's, and `whole` the same with those from before the hunt was resumed. */
static void check_target(const mf_gate *gate, const char *name, const json_t *counts,
                         const json_t *whole, mf_strings *gaps) {
    const mf_target_def *def = mf_find_target(name);
    counts = mf_count_at(counts, "cases") ? counts : whole;
    check_share(gate, mf_ratio_at(counts, "judged", "cases"), mf_count_at(counts, "cases"), name,
                gaps);
    if (gate->least_conclusive && def && def->gives == MF_MODULES && strchr(name, ':') &&
        mf_count_at(whole, "judged") && !mf_count_at(whole, "changed"))
        mf_push(gaps, mf_format("%s changed none of the %lld cases that were judged, so it was not "
                                "tested; --focus, "
                                "--dialect or --corpus may give it some that it matches",
                                name, mf_count_at(whole, "judged")));
}

void mf_find_gaps(const mf_gate *gate, const mf_results *results, const mf_campaign *hunt,
                  mf_strings *gaps) {
    const json_t *tally = hunt ? hunt->fresh_tally : results->tally;
    json_t *all = json_object_get(results->tally, "targets"), *counts;
    const char *name;
    for (int i = 0; hunt && i < hunt->target_count; i++) {
        name = hunt->targets[i].name;
        counts = json_object_get(json_object_get(tally, "targets"), name);
        check_target(gate, name, counts, json_object_get(all, name), gaps);
        if (mf_count_at(counts, "baseline_cases") && !mf_count_at(counts, "baseline_works"))
            mf_push(gaps, mf_format("the baseline of %s got none of %lld cases right, so it can "
                                    "tell no new bug from an old one",
                                    name, mf_count_at(counts, "baseline_cases")));
    }
    json_object_foreach (hunt ? NULL : all, name, counts)
        check_target(gate, name, counts, counts, gaps);
    if (!gaps->count)
        check_share(gate, mf_conclusive_share(tally), mf_count_at(tally, "cases"), "", gaps);
}

bool mf_fails_gate(const mf_gate *gate, const mf_results *results, const mf_campaign *hunt) {
    const json_t *verdicts = json_object_get(hunt ? hunt->fresh_tally : results->tally, "verdicts");
    bool fails = any_fails(gate, results->findings) ||
                 (gate->unsettled && any_fails(gate, results->unsettled));
    for (int i = MF_VERDICT_UNSUPPORTED; i < MF_VERDICT_AGREE; i++)
        fails |= gate->verdicts[i] && mf_count_at(verdicts, mf_verdict_name(i)) > 0;
    return fails;
}
