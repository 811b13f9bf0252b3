#include "cli/summary.h"

#include "base/activity.h"
#include "base/process.h"
#include "fuzz/store/shipped.h"
#include "oracles/run/engine.h"

#include <sys/ioctl.h>
#include <unistd.h>

enum { LOG_INTERVAL = 10, MOST_LISTED = 12 };

static const char *plural(long long count) {
    return count == 1 ? "" : "s";
}

static double sharpness_of(const json_t *tally) {
    return mf_ratio_at(tally, "sharpness_sum", "sharpness_cases");
}

static double float_sharpness_of(const json_t *tally) {
    return mf_ratio_at(tally, "float_sharpness_sum", "float_cases");
}

static void list_targets(const char *preposition, const mf_target *targets, int count) {
    for (int i = 0; targets && i < count; i++)
        fprintf(stderr, "%s %s (%s)", i ? "," : preposition, targets[i].name, targets[i].version);
}

void cli_announce(const mf_campaign *campaign) {
    list_targets("hunting on", campaign->targets, campaign->target_count);
    list_targets(" against", campaign->baselines, campaign->target_count);
    fprintf(stderr, " with %d job%s, seed %lld", campaign->jobs, plural(campaign->jobs),
            (long long)campaign->seed);
    if (campaign->shards > 1)
        fprintf(stderr, ", as one of %d shards", campaign->shards);
    fputc('\n', stderr);
    const mf_corpus *corpus = campaign->corpus;
    if (corpus)
        fprintf(stderr, "mutating %d seed%s; mutants that reach something new go to %s\n",
                corpus->seeds, plural(corpus->seeds), corpus->folder);
    if (corpus && corpus->left_out)
        fprintf(stderr, "left out %d part%s of the corpus that misfold cannot parse or run\n",
                corpus->left_out, plural(corpus->left_out));
    if (campaign->progress.resumed)
        fprintf(stderr, "resuming the hunt in %s after %lld cases\n", campaign->out,
                mf_count_at(campaign->results.tally, "cases"));
}

void cli_report_progress(const mf_campaign *campaign, json_t *finding, void *context) {
    cli_progress *progress = context;
    const json_t *tally = campaign->results.tally;
    double elapsed = mf_now() - campaign->started;
    fputs(progress->terminal ? MF_CLEAR_LINE : "", stderr);
    if (finding)
        fprintf(stderr, "found %s (%lld op%s): %.200s\n", mf_text_at(finding, "id"),
                mf_count_at(finding, "ops"), plural(mf_count_at(finding, "ops")),
                mf_text_at(finding, "reason"));
    if (!progress->terminal && elapsed < progress->last_line + LOG_INTERVAL)
        return;
    progress->last_line = elapsed;
    struct winsize window;
    int width =
        progress->terminal && ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col
            ? window.ws_col - 1
            : 200;
    char *line = mf_format("%.0f s: %lld cases (%.0f/s), %zu findings, sharpness %.2f%s", elapsed,
                           mf_count_at(tally, "cases"),
                           mf_real_at(campaign->fresh_tally, "cases") / fmax(elapsed, 0.1),
                           json_object_size(campaign->results.findings), sharpness_of(tally),
                           mf_interrupted() || campaign->cut_short ? "; stopping"
                           : elapsed > campaign->seconds + 1       ? "; finishing triage"
                                                                   : "");
    fprintf(stderr, "%.*s%s", width, line, progress->terminal ? "" : "\n");
    free(line);
}

/* `others` is what the counts that are left out are of. */
static void print_counts(const char *title, json_t *counts, const char *others) {
    mf_counter *ranked = mf_rank_counts(counts);
    int count = (int)json_object_size(counts);
    if (count)
        printf("\n%s:\n", title);
    for (int i = 0; i < MF_MIN(count, MOST_LISTED); i++)
        printf("  %8lld  %s\n", (long long)ranked[i].count, ranked[i].name);
    if (count > MOST_LISTED)
        printf("  and %d more %s, which --json lists\n", count - MOST_LISTED, others);
    free(ranked);
}

static void print_unreported(json_t *tally) {
    json_t *skipped = mf_skipped_cases(tally), *old = mf_old_failures(tally);
    print_counts("skipped", skipped, "reasons");
    print_counts("known already", old, "causes");
    json_decref(skipped);
    json_decref(old);
}

static void print_shipped(const json_t *tally) {
    json_t *list = mf_shipped_hits(tally), *record;
    size_t i;
    if (json_array_size(list))
        printf("\n%zu known bug%s of this release ('%s bugs NAME' prints one; --no-known reports "
               "them):\n",
               json_array_size(list), plural((long long)json_array_size(list)), mf_launcher());
    json_array_foreach (list, i, record) {
        char *link = mf_describe_link(record);
        printf("  %s: known, %lld hit%s; %s\n      %s\n", mf_text_at(record, "name"),
               mf_count_at(record, "hits"), plural(mf_count_at(record, "hits")), link,
               mf_text_at(record, "why"));
        free(link);
    }
    json_decref(list);
}

static void print_changes(json_t *tally) {
    const char *name;
    json_t *targets = json_object_get(tally, "targets"), *counts;
    json_object_foreach (targets, name, counts)
        if (mf_count_at(counts, "compared"))
            printf("%s changed %lld of the %lld cases that were judged\n", name,
                   mf_count_at(counts, "changed"), mf_count_at(counts, "compared"));
    char *fired = mf_describe_fired(tally);
    if (fired)
        puts(fired);
    free(fired);
    long long communicating = mf_count_at(mf_part_of(tally, "fired"), "collectives");
    if (communicating)
        printf("%lld of the judged cases held a collective after partitioning\n", communicating);
}

static void print_coverage(json_t *counters) {
    const char *name;
    json_t *count;
    size_t used = 0, all = json_object_size(counters);
    json_object_foreach (counters, name, count)
        used += json_integer_value(count) > 0;
    if (all)
        printf("\n%zu of %zu rules and lowerings were used%s\n", used, all,
               used < all ? "; --json has the count of each" : "");
}

static void print_records(json_t *records) {
    json_t *list = mf_in_order(records), *record;
    size_t i;
    json_array_foreach (list, i, record) {
        long long ops = mf_count_at(record, "ops"), hits = mf_count_at(record, "hits");
        printf("  %s: %s, %lld op%s, %lld hit%s, %s severity\n      %.160s\n",
               mf_text_at(record, "id"), mf_text_at(record, "verdict"), ops, plural(ops), hits,
               plural(hits), mf_text_at(record, "severity"), mf_text_at(record, "reason"));
        if (*mf_text_at(record, "blame"))
            printf("      it goes away without %s%s\n",
                   json_is_true(json_object_get(record, "any_one")) ? "any one of " : "",
                   mf_text_at(record, "blame"));
        if (*mf_text_at(record, "options") &&
            !mf_streq(mf_text_at(record, "options"), mf_text_at(record, "blame")))
            printf("      the default options do not show it\n");
        size_t forms = json_array_size(json_object_get(record, "forms"));
        if (forms)
            printf("      %zu other form%s of it %s in its folder\n", forms,
                   plural((long long)forms), forms == 1 ? "is" : "are");
    }
    json_decref(list);
}

static void print_results(const mf_results *results, const char *out, const char *remark) {
    json_t *tally = results->tally, *cpu = json_object_get(tally, "cpu_seconds");
    printf("%lld case%s in %.0f s%s:", mf_count_at(tally, "cases"),
           plural(mf_count_at(tally, "cases")), mf_real_at(tally, "seconds"), remark);
    for (int verdict = MF_VERDICT_AGREE; verdict >= 0; verdict--) {
        long long count = mf_count_at(json_object_get(tally, "verdicts"), mf_verdict_name(verdict));
        if (count || verdict == MF_VERDICT_AGREE)
            printf("%s %lld %s", verdict == MF_VERDICT_AGREE ? "" : ",", count,
                   mf_verdict_name(verdict));
    }
    printf("\nsharpness %.3f", sharpness_of(tally));
    if (mf_count_at(tally, "float_cases"))
        printf(", and %.3f for floats", float_sharpness_of(tally));
    printf("\nCPU: %.1f s in misfold, %.1f s in engines\n", mf_real_at(cpu, "harness"),
           mf_real_at(cpu, "targets"));
    print_changes(tally);
    print_unreported(tally);
    print_coverage(json_object_get(tally, "counters"));
    print_shipped(tally);
    long long unsettled = (long long)json_object_size(results->unsettled),
              findings = (long long)json_object_size(results->findings);
    if (unsettled)
        printf("\n%lld failure%s in %s/" MF_UNSETTLED
               " may be old (triage was cut short, or the baseline cannot run it):\n",
               unsettled, plural(unsettled), out);
    print_records(results->unsettled);
    if (findings)
        printf("\n%lld finding%s in %s/" MF_FINDINGS ", and in %s/report.html:\n", findings,
               plural(findings), out, out);
    else
        puts(json_object_size(json_object_get(tally, "known")) ? "\nno findings but the known ones"
                                                               : "\nno findings");
    print_records(results->findings);
}

static json_t *records_as_json(json_t *records) {
    json_t *list = mf_in_order(records), *record;
    size_t i;
    json_array_foreach (list, i, record)
        json_object_set_new(record, "case", mf_json_text(mf_text_at(record, "case")));
    return list;
}

static json_t *results_as_json(const mf_results *results) {
    json_t *tally = results->tally, *cpu = json_object_get(tally, "cpu_seconds"),
           *verdicts = json_object(), *alarms = json_array();
    for (int verdict = 0; verdict < MF_VERDICT_COUNT; verdict++)
        mf_add_count(verdicts, mf_verdict_name(verdict),
                     mf_count_at(json_object_get(tally, "verdicts"), mf_verdict_name(verdict)));
    for (int i = 0; i < MF_TOLERANCE_COUNT; i++)
        json_array_append_new(alarms, json_pack("{sf sI}", "tolerance", mf_tolerances[i], "cases",
                                                mf_count_at(json_object_get(tally, "false_alarms"),
                                                            (char[]){(char)('0' + i), '\0'})));
    double changed = mf_changed_share(tally);
    return json_pack(
        "{so* sO sO sI so sf sf sf sf s{sf sf} sI sI sO sO sO so sO so sI so so}", "changed",
        changed < 0 ? NULL : json_real(changed), "fired", mf_part_of(tally, "fired"), "targets",
        mf_part_of(tally, "targets"), "cases", mf_count_at(tally, "cases"), "verdicts", verdicts,
        "conclusive", mf_conclusive_share(tally), "sharpness", sharpness_of(tally),
        "float_sharpness", float_sharpness_of(tally), "float_bounded",
        mf_ratio_at(tally, "bounded_floats", "floats"), "cpu_seconds", "harness",
        mf_real_at(cpu, "harness"), "targets", mf_real_at(cpu, "targets"), "steered",
        mf_count_at(tally, "steered"), "untriaged", mf_count_at(tally, "untriaged"), "skipped",
        mf_part_of(tally, "skipped"), "counters", mf_part_of(tally, "counters"), "ops",
        mf_part_of(tally, "ops"), "allclose_false_alarms", alarms, "known",
        mf_part_of(tally, "known"), "known_bugs", mf_shipped_hits(tally), "baseline_fails",
        mf_count_at(tally, "old"), "unsettled", records_as_json(results->unsettled), "findings",
        records_as_json(results->findings));
}

void cli_summarise_hunt(const mf_campaign *campaign, const cli_progress *progress, bool json) {
    fputs(progress->terminal ? MF_CLEAR_LINE : "", stderr);
    if (json) {
        json_t *summary =
            json_pack("{sI sI sb}", "seed", (json_int_t)campaign->seed, "earlier_cases",
                      mf_count_at(campaign->results.tally, "cases") -
                          mf_count_at(campaign->fresh_tally, "cases"),
                      "cut_short", campaign->cut_short || mf_interrupted());
        mf_take_fields(summary, results_as_json(&campaign->results));
        cli_print_json(summary);
        return;
    }
    print_results(&campaign->results, campaign->out,
                  mf_interrupted()             ? " (interrupted)"
                  : campaign->cut_short        ? isfinite(campaign->deadline)
                                                     ? " (stopped for the deadline)"
                                                     : " (stopped, long past its time)"
                  : campaign->progress.resumed ? " (with those before it was resumed)"
                                               : "");
    bool outside = false;
    for (int i = 0; i < campaign->target_count; i++)
        outside |= !mf_is_built_in(campaign->targets[i].def);
    if (!outside)
        printf("\nThat tested misfold's own variants. To hunt on a real compiler:\n"
               "  %s fuzz --target xla --time 120\n",
               mf_launcher());
}

void cli_summarise_folder(const mf_results *results, const char *out, bool json) {
    long long hunts = (long long)json_object_size(results->hunts);
    char *remark = mf_format(" of %lld hunt%s", hunts, plural(hunts));
    if (json) {
        json_t *summary = json_pack("{sI}", "hunts", hunts);
        mf_take_fields(summary, results_as_json(results));
        cli_print_json(summary);
    } else {
        print_results(results, out, remark);
    }
    free(remark);
}

mf_status cli_read_gate(cli *app, const char *usual, double usual_share, mf_gate *gate) {
    *gate = (mf_gate){0};
    MF_TRY(cli_read_share(app, usual_share, &gate->least_conclusive));
    return mf_read_fail_on(app->flags.fail_on ? app->flags.fail_on : usual, gate, &app->error);
}

int cli_pass_gate(const mf_gate *gate, const mf_results *results, const mf_campaign *hunt) {
    if (mf_fails_gate(gate, results, hunt))
        return EXIT_FINDING;
    mf_strings gaps = {0};
    mf_find_gaps(gate, results, hunt, &gaps);
    fflush(stdout);
    MF_EACH (i, gaps)
        fprintf(stderr, "misfold: error: %s\n", gaps.items[i]);
    int status = gaps.count ? EXIT_UNSUPPORTED : EXIT_CLEAN;
    mf_strings_free(&gaps);
    return status;
}
