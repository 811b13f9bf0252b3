#include "cli/summary.h"

#include "oracles/engine.h"

#include "base/process.h"

#include <sys/ioctl.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"
enum { LOG_INTERVAL = 10, MOST_LISTED = 12 };

static double mean(double sum, int64_t count) {
    return count ? sum / (double)count : 0;
}

static const char *text_of(json_t *record, const char *key) {
    const char *text = json_string_value(json_object_get(record, key));
    return text ? text : "";
}

static long long number_of(json_t *record, const char *key) {
    return json_integer_value(json_object_get(record, key));
}

void cli_announce(const mf_campaign *campaign) {
    fputs("hunting on", stderr);
    for (int i = 0; i < campaign->target_count; i++)
        fprintf(stderr, "%s %s (%s)", i ? "," : "", campaign->targets[i].name,
                campaign->targets[i].version);
    fprintf(stderr, " with %d job%s, seed %llu\n", campaign->jobs, campaign->jobs == 1 ? "" : "s",
            (unsigned long long)campaign->seed);
}

void cli_report_progress(const mf_campaign *campaign, json_t *finding, void *context) {
    cli_progress *progress = context;
    const mf_totals *totals = &campaign->totals;
    double elapsed = mf_now() - campaign->started;
    fputs(progress->terminal ? CLEAR_LINE : "", stderr);
    if (finding)
        fprintf(stderr, "found %s (%lld ops): %.200s\n", text_of(finding, "id"),
                number_of(finding, "ops"), text_of(finding, "reason"));
    if (!progress->terminal && elapsed < progress->last_line + LOG_INTERVAL)
        return;
    progress->last_line = elapsed;
    struct winsize window;
    int width =
        progress->terminal && ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col
            ? window.ws_col - 1
            : 200;
    char *line = mf_format("%.0f s: %lld cases (%.0f/s), %zu findings, sharpness %.2f%s", elapsed,
                           (long long)totals->cases, (double)totals->cases / fmax(elapsed, 0.1),
                           json_object_size(campaign->findings),
                           mean(totals->sharpness, totals->sharpness_cases),
                           *campaign->stop                   ? "; stopping"
                           : elapsed > campaign->seconds + 1 ? "; finishing triage"
                                                             : "");
    fprintf(stderr, "%.*s%s", width, line, progress->terminal ? "" : "\n");
    free(line);
}

static int by_count(const void *a, const void *b) {
    const mf_counter *first = *(mf_counter *const *)a, *second = *(mf_counter *const *)b;
    return first->count != second->count ? (first->count < second->count ? 1 : -1)
                                         : strcmp(first->name, second->name);
}

static void print_skips(mf_campaign *campaign) {
    mf_counters *skips = &campaign->skips;
    if (!skips->all.count && !campaign->totals.steered)
        return;
    puts("\nskipped:");
    if (campaign->totals.steered)
        printf("  %8lld  likely to hit a cause that was found already\n",
               (long long)campaign->totals.steered);
    if (skips->all.count)
        qsort(skips->all.items, (size_t)skips->all.count, sizeof *skips->all.items, by_count);
    for (int i = 0; i < MF_MIN(skips->all.count, MOST_LISTED); i++)
        printf("  %8lld  %s\n", (long long)skips->all.items[i]->count, skips->all.items[i]->name);
    if (skips->all.count > MOST_LISTED)
        printf("  and %d more reasons, which --json lists\n", skips->all.count - MOST_LISTED);
}

static void print_coverage(const mf_counters *counters) {
    int unused = 0;
    MF_EACH (i, counters->all)
        unused += counters->all.items[i]->count == 0;
    if (counters->all.count)
        printf("\n%d of %d rules and lowerings were used%s\n", counters->all.count - unused,
               counters->all.count, unused ? "; --json has the count of each" : "");
}

static void print_findings(const mf_campaign *campaign) {
    const char *id;
    json_t *record;
    size_t count = json_object_size(campaign->findings);
    printf(count ? "\n%zu finding%s in %s/findings:\n" : "\nno findings\n", count,
           count == 1 ? "" : "s", campaign->out);
    json_object_foreach (campaign->findings, id, record) {
        printf("  %s: %s, %lld ops, %lld hits\n      %.160s\n", id, text_of(record, "verdict"),
               number_of(record, "ops"), number_of(record, "hits"), text_of(record, "reason"));
        if (*text_of(record, "blame"))
            printf("      it goes away without %s\n", text_of(record, "blame"));
        if (*text_of(record, "options"))
            printf("      the default options do not show it\n");
    }
}

static void print_summary(mf_campaign *campaign) {
    const mf_totals *totals = &campaign->totals;
    printf("%lld cases in %.0f s%s:", (long long)totals->cases, mf_now() - campaign->started,
           *campaign->stop ? " (interrupted)" : "");
    for (int verdict = MF_VERDICT_COUNT - 1; verdict >= 0; verdict--)
        if (totals->verdicts[verdict] || verdict == MF_VERDICT_AGREE)
            printf("%s %lld %s", verdict == MF_VERDICT_AGREE ? "" : ",",
                   (long long)totals->verdicts[verdict], mf_verdict_name(verdict));
    printf("\nsharpness %.3f, and %.3f for floats\nCPU: %.1f s in misfold, %.1f s in engines\n",
           mean(totals->sharpness, totals->sharpness_cases),
           mean(totals->float_sharpness, totals->float_cases), totals->harness_seconds,
           totals->target_seconds);
    print_skips(campaign);
    print_coverage(&campaign->counters);
    print_findings(campaign);
    bool outside = false;
    for (int i = 0; i < campaign->target_count; i++)
        outside |= campaign->targets[i].def->engine || campaign->targets[i].def->runs_command;
    if (!outside)
        printf("\nThat tested misfold's own variants. To hunt on a real compiler:\n"
               "  %s fuzz --target xla --time 120\n",
               mf_launcher());
}

static json_t *summary_as_json(const mf_campaign *campaign) {
    const mf_totals *totals = &campaign->totals;
    json_t *verdicts = json_object(), *findings = json_array(), *record;
    const char *id;
    for (int verdict = 0; verdict < MF_VERDICT_COUNT; verdict++)
        json_object_set_new(verdicts, mf_verdict_name(verdict),
                            json_integer(totals->verdicts[verdict]));
    json_object_foreach (campaign->findings, id, record)
        json_array_append(findings, record);
    json_t *alarms = json_array();
    for (int i = 0; i < MF_TOLERANCE_COUNT; i++)
        json_array_append_new(alarms, json_pack("{sf sI}", "tolerance", mf_tolerances[i], "cases",
                                                (json_int_t)totals->false_alarms[i]));
    return json_pack("{sI sI so sf sf sf s{sf sf} sI so so so so}", "seed",
                     (json_int_t)campaign->seed, "cases", (json_int_t)totals->cases, "verdicts",
                     verdicts, "sharpness", mean(totals->sharpness, totals->sharpness_cases),
                     "float_sharpness", mean(totals->float_sharpness, totals->float_cases),
                     "float_bounded", mean((double)totals->floats.bounded, totals->floats.counted),
                     "cpu_seconds", "harness", totals->harness_seconds, "targets",
                     totals->target_seconds, "steered", (json_int_t)totals->steered, "skipped",
                     mf_counters_as_json(&campaign->skips), "counters",
                     mf_counters_as_json(&campaign->counters), "allclose_false_alarms", alarms,
                     "findings", findings);
}

int cli_summarise(mf_campaign *campaign, const cli_progress *progress, bool json) {
    fputs(progress->terminal ? CLEAR_LINE : "", stderr);
    if (json)
        cli_print_json(summary_as_json(campaign));
    else
        print_summary(campaign);
    const char *id;
    json_t *record;
    json_object_foreach (campaign->findings, id, record)
        if (!json_is_true(json_object_get(record, "flaky")))
            return EXIT_FINDING;
    return EXIT_CLEAN;
}
