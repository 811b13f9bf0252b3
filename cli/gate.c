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

mf_status cli_read_gate(cli *app, const char *usual, cli_gate *gate) {
    const char *fraction = app->flags.min_conclusive ? app->flags.min_conclusive : "0";
    char *end;
    *gate = (cli_gate){.least_conclusive = strtod(fraction, &end)};
    if (end == fraction || *end || !(gate->least_conclusive >= 0 && gate->least_conclusive <= 1))
        return mf_fail(&app->error, MF_INVALID, MF_NOWHERE,
                       "--min-conclusive takes a fraction from 0 to 1, such as 0.8, not '%s'",
                       fraction);
    return read_fail_on(app, app->flags.fail_on ? app->flags.fail_on : usual, gate);
}

static bool any_fails(const cli_gate *gate, json_t *records) {
    const char *id;
    json_t *record;
    json_object_foreach (records, id, record) {
        mf_verdict verdict = mf_verdict_named(mf_span_of(mf_text_at(record, "verdict")));
        if (mf_is_finding(verdict) && gate->verdicts[verdict] &&
            (gate->flaky || !json_is_true(json_object_get(record, "flaky"))))
            return true;
    }
    return false;
}

int cli_pass_gate(const cli_gate *gate, const mf_results *results, const json_t *tally) {
    bool fails = any_fails(gate, results->findings) ||
                 (gate->unsettled && any_fails(gate, results->unsettled));
    for (int i = MF_VERDICT_UNSUPPORTED; i < MF_VERDICT_AGREE; i++)
        fails |= gate->verdicts[i] &&
                 mf_count_at(json_object_get(tally, "verdicts"), mf_verdict_name(i)) > 0;
    double share = mf_conclusive_share(tally);
    if (share >= gate->least_conclusive)
        return fails ? EXIT_FINDING : EXIT_CLEAN;
    fflush(stdout);
    fprintf(
        stderr,
        "misfold: error: %.1f%% of %lld cases were judged, and --min-conclusive asks for %g%%\n",
        100 * share, mf_count_at(tally, "cases"), 100 * gate->least_conclusive);
    return fails ? EXIT_FINDING : EXIT_UNSUPPORTED;
}
