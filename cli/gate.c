#include "cli/summary.h"

static mf_status read_fail_on(cli *app, const char *list, cli_gate *gate) {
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
            return mf_fail(&app->error, MF_INVALID, MF_NOWHERE,
                           "--fail-on takes none, or some of miscompile, crash, timeout, "
                           "unsupported, inconclusive, flaky and unsettled; not '%.*s'",
                           MF_SPAN_ARGS(word));
    } while (rest.length);
    for (int i = 0; mf_is_finding(i) && !any; i++)
        gate->verdicts[i] = gate->flaky || gate->unsettled;
    return MF_OK;
}

mf_status cli_read_share(cli *app, double usual, double *share) {
    const char *fraction = app->flags.min_conclusive;
    char *end;
    *share = fraction ? strtod(fraction, &end) : usual;
    if (fraction && (end == fraction || *end || !(*share >= 0 && *share <= 1)))
        return mf_fail(&app->error, MF_INVALID, MF_NOWHERE,
                       "--min-conclusive takes a fraction from 0 to 1, such as 0.8, not '%s'",
                       fraction);
    return MF_OK;
}

int cli_exit_for(mf_verdict worst, double conclusive, double least_conclusive) {
    return mf_is_finding(worst)                                               ? EXIT_FINDING
           : worst == MF_VERDICT_UNSUPPORTED || conclusive < least_conclusive ? EXIT_UNSUPPORTED
                                                                              : EXIT_CLEAN;
}

mf_status cli_read_gate(cli *app, const char *usual, double usual_share, cli_gate *gate) {
    *gate = (cli_gate){0};
    MF_TRY(cli_read_share(app, usual_share, &gate->least_conclusive));
    return read_fail_on(app, app->flags.fail_on ? app->flags.fail_on : usual, gate);
}

static bool any_fails(const cli_gate *gate, json_t *records) {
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

/* Returns false. */
MF_PRINTF(1, 2) static bool complain(const char *format, ...) {
    mf_error line;
    va_list arguments;
    va_start(arguments, format);
    mf_vfail(&line, MF_OK, MF_NOWHERE, format, arguments);
    va_end(arguments);
    fflush(stdout);
    fprintf(stderr, "misfold: error: %s\n", line.message);
    return false;
}

static bool judged_enough(const cli_gate *gate, double share, long long cases, const char *target) {
    return share >= gate->least_conclusive ||
           complain("%.1f%% of %lld cases were judged%s%s, and --min-conclusive asks for %g%%",
                    100 * share, cases, *target ? " on " : "", target,
                    100 * gate->least_conclusive);
}

/* `counts` are the target's, and `whole` the same with those from before the hunt was resumed. */
static bool is_checked(const cli_gate *gate, const char *name, const json_t *counts,
                       const json_t *whole) {
    const mf_target_def *def = mf_find_target(name);
    counts = mf_count_at(counts, "cases") ? counts : whole;
    if (!judged_enough(gate, mf_ratio_at(counts, "judged", "cases"), mf_count_at(counts, "cases"),
                       name))
        return false;
    if (def && def->transforms && strchr(name, ':') && !mf_count_at(whole, "changed"))
        return complain(
            "%s changed none of the %lld cases that were judged, so it was not tested; --focus, "
            "--dialect or --corpus may give it some that it matches",
            name, mf_count_at(whole, "judged"));
    return true;
}

static bool is_all_checked(const cli_gate *gate, const json_t *whole, const mf_campaign *hunt) {
    const json_t *tally = hunt ? hunt->fresh_tally : whole;
    json_t *own = json_object_get(tally, "targets"), *all = json_object_get(whole, "targets"),
           *counts;
    const char *name;
    bool checked = true;
    for (int i = 0; hunt && i < hunt->target_count; i++) {
        name = hunt->targets[i].name;
        checked &= is_checked(gate, name, json_object_get(own, name), json_object_get(all, name));
    }
    json_object_foreach (hunt ? NULL : all, name, counts)
        checked &= is_checked(gate, name, counts, counts);
    return checked &&
           judged_enough(gate, mf_conclusive_share(tally), mf_count_at(tally, "cases"), "");
}

static bool baselines_work(const json_t *tally) {
    const char *name;
    json_t *counts;
    json_object_foreach (json_object_get(tally, "targets"), name, counts)
        if (mf_count_at(counts, "baseline_cases") && !mf_count_at(counts, "baseline_works"))
            return complain("the baseline of %s got none of %lld cases right, so it can tell no "
                            "new bug from an old one",
                            name, mf_count_at(counts, "baseline_cases"));
    return true;
}

int cli_pass_gate(const cli_gate *gate, const mf_results *results, const mf_campaign *hunt) {
    const json_t *tally = hunt ? hunt->fresh_tally : results->tally;
    bool fails = any_fails(gate, results->findings) ||
                 (gate->unsettled && any_fails(gate, results->unsettled));
    for (int i = MF_VERDICT_UNSUPPORTED; i < MF_VERDICT_AGREE; i++)
        fails |= gate->verdicts[i] &&
                 mf_count_at(json_object_get(tally, "verdicts"), mf_verdict_name(i)) > 0;
    if (fails)
        return EXIT_FINDING;
    bool checked = !gate->least_conclusive || is_all_checked(gate, results->tally, hunt);
    return (!hunt || baselines_work(tally)) && checked ? EXIT_CLEAN : EXIT_UNSUPPORTED;
}
