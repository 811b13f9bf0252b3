#include "cli/survey.h"

#include "fuzz/store/record.h"
#include "oracles/judge/likelihood.h"

#include "cli/verdict.h"
#include "text/literal.h"

enum { MOST_ELEMENTS_SHOWN = 256 };

/* Names and messages are the user's bytes, which need not be UTF-8 as JSON must. */
static json_t *as_json(const char *text) {
    char *plain = text ? mf_strdup(text) : NULL;
    json_t *string = json_string(plain);
    for (char *at = plain; !string && at && *at; at++)
        *at = (char)((unsigned char)*at > '~' ? '?' : *at);
    string = string ? string : json_string(plain);
    free(plain);
    return string;
}

static json_t *begin_entry(cli_report *report, cli_subject subject, json_t **list) {
    const char *target = subject.target ? subject.target->name : NULL;
    json_t *entry = json_pack("{so* si so*}", "name", as_json(subject.name), "line", subject.line,
                              "target", as_json(target));
    *list = *list ? *list : json_array();
    json_array_append_new(*list, entry);
    if (report->app->flags.json)
        return entry;
    const char *path = report->app->source.path;
    printf("%s:%d: ", mf_streq(path, "-") ? "<stdin>" : path, subject.line);
    if (subject.name)
        printf("@%s: ", subject.name);
    if (target && report->app->targets.count > 1)
        printf("%s: ", target);
    return entry;
}

void cli_report_skip(cli_report *report, cli_subject subject, const char *format, ...) {
    mf_error why;
    va_list arguments;
    va_start(arguments, format);
    mf_vfail(&why, MF_OK, MF_NOWHERE, format, arguments);
    va_end(arguments);
    json_object_set_new(begin_entry(report, subject, &report->skipped), "reason",
                        as_json(why.message));
    if (!report->app->flags.json)
        printf("skipped: %s\n", why.message);
}

/* A key that `repeats` has a list. */
static void show(const cli_report *report, json_t *entry, const char *key, bool repeats,
                 const char *text) {
    if (!report->app->flags.json)
        printf("  %-10s %s\n", key, text);
    if (repeats && !json_object_get(entry, key))
        json_object_set_new(entry, key, json_array());
    if (repeats)
        json_array_append_new(json_object_get(entry, key), as_json(text));
    else
        json_object_set_new(entry, key, as_json(text));
}

static void show_counterexample(const cli_report *report, json_t *entry, const mf_op *function,
                                const mf_answer *answer) {
    MF_EACH (i, answer->inputs) {
        const mf_tensor *input = answer->inputs.items[i];
        mf_buffer text = {0};
        if (input->count <= MOST_ELEMENTS_SHOWN || report->app->flags.json)
            mf_append_literal(&text, input, mf_signature(function)->inputs.items[i]);
        else
            mf_appendf(&text, "a generated %s; --json has it", mf_value_type_text(input).text);
        show(report, entry, "input", true, text.bytes);
        mf_buffer_free(&text);
    }
    MF_EACH (i, answer->effects)
        show(report, entry, "effect", true, answer->effects.items[i]);
}

static void print_verdict(const mf_answer *answer, mf_latitude latitude, double sharpness) {
    mf_verdict verdict = answer->judgement.verdict;
    fputs(mf_verdict_name(verdict), stdout);
    if (verdict == MF_VERDICT_AGREE) {
        printf(" on %s%lld input%s", answer->exhaustive && answer->judged > 1 ? "all " : "",
               (long long)answer->judged, answer->judged == 1 ? "" : "s");
        if (answer->judged < answer->tried)
            printf(" with a defined result, of %lld", (long long)answer->tried);
    }
    printf(" (sharpness %.2f, %s)\n", sharpness, mf_latitude_name(latitude));
}

void cli_report_answer(cli_report *report, cli_subject subject, const mf_op *function,
                       mf_latitude latitude, const mf_answer *answer, const char *note) {
    const mf_judgement *judgement = &answer->judgement;
    if (judgement->verdict == MF_VERDICT_UNSUPPORTED) {
        cli_report_skip(report, subject, "%s", judgement->reason);
        return;
    }
    double sharpness = mf_judged_sharpness(judgement);
    report->verdicts[judgement->verdict]++;
    report->exhaustive += judgement->verdict == MF_VERDICT_AGREE && answer->exhaustive;
    report->sharpness += sharpness;
    json_t *entry = begin_entry(report, subject, &report->functions);
    mf_take_fields(entry,
                   json_pack("{ss sf ss sI sI sb}", "verdict", mf_verdict_name(judgement->verdict),
                             "sharpness", sharpness, "latitude", mf_latitude_name(latitude),
                             "tried", (json_int_t)answer->tried, "judged",
                             (json_int_t)answer->judged, "exhaustive", answer->exhaustive));
    if (!report->app->flags.json)
        print_verdict(answer, latitude, sharpness);
    if (judgement->reason)
        show(report, entry, "reason", false, judgement->reason);
    if (answer->first_op)
        show(report, entry, "first_op", false, answer->first_op);
    if (judgement->verdict == MF_VERDICT_AGREE && judgement->results.count) {
        double resolution = mf_loosest_resolution(judgement);
        json_object_set_new(entry, "resolution", json_real(resolution));
        if (!report->app->flags.json)
            printf("  %-10s a relative error of %.1e would have shown\n", "resolution", resolution);
    }
    show_counterexample(report, entry, function, answer);
    if (note)
        show(report, entry, "note", false, note);
    fflush(stdout); /* so that a long file shows its progress even through a pipe */
}

static void print_totals(const cli_report *report) {
    for (int verdict = 0; verdict < MF_VERDICT_COUNT; verdict++)
        if (report->verdicts[verdict])
            printf("%d %s%s", report->verdicts[verdict], mf_verdict_name(verdict),
                   verdict == MF_VERDICT_AGREE ? " " : ", ");
    if (report->verdicts[MF_VERDICT_AGREE])
        printf("(%d on every input), ", report->exhaustive);
    printf("%zu skipped\n", json_array_size(report->skipped));
}

int cli_end_report(cli_report *report, bool totals, const mf_gate *gate) {
    int judged = (int)json_array_size(report->functions);
    mf_verdict worst = judged ? MF_VERDICT_MISCOMPILE : MF_VERDICT_UNSUPPORTED;
    while (judged && !report->verdicts[worst])
        worst++;
    if (report->app->flags.json)
        cli_print_json(json_pack("{ss sf so so}", "verdict", mf_verdict_name(worst), "sharpness",
                                 report->sharpness / MF_MAX(judged, 1), "functions",
                                 judged ? json_incref(report->functions) : json_array(), "skipped",
                                 report->skipped ? json_incref(report->skipped) : json_array()));
    else if (totals)
        print_totals(report);
    json_decref(report->functions);
    json_decref(report->skipped);
    return !judged && report->unreadable ? EXIT_BAD_INPUT
                                         : cli_exit_for_verdicts(gate, report->verdicts);
}
