#include "base/process.h"
#include "cli/summary.h"
#include "fuzz/corpus/cases.h"
#include "fuzz/report/severity.h"

#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

enum {
    USUAL_SECONDS = 60,
    HUNTING_CASE_TIMEOUT = 30,
    PASS_CASE_TIMEOUT = 10,
    MOST_JOBS = 1024,
    MOST_SHARDS = 1000000
};

/* A default target that does not take the dialect is left out; one that was named is an error. */
static mf_status choose_targets(cli *app, mf_gen_options *options) {
    MF_TRY(cli_open_targets(app, NULL));
    for (int i = app->targets.count - 1; i >= 0; i--) {
        if (mf_check_dialect(&app->targets.items[i], options, &app->error) == MF_OK &&
            mf_check_demands(&app->registry, &app->targets.items[i], options, &app->error) == MF_OK)
            continue;
        if (app->flags.targets.count || app->targets.count == 1)
            return MF_INVALID;
        mf_close_target(&app->targets.items[i]);
        mf_remove(&app->targets, i);
    }
    MF_TRY(cli_load_patterns(app, options));
    return MF_OK;
}

/* The baselines follow the targets in the list. "@BUILD" is each target on that build. */
static mf_status open_baselines(cli *app, const mf_gen_options *options) {
    const char *given = app->flags.baseline;
    for (int i = 0, count = app->targets.count; given && i < count; i++) {
        char *name =
            *given == '@' ? cli_name_on_build(app->targets.items[i].name, given) : mf_strdup(given);
        mf_status status = cli_open_target(app, NULL, name);
        free(name);
        /* Every failure is then unsettled, as with a command that lacks the pass. */
        if (status != MF_UNSUPPORTED || !mf_says_pass_is_unknown(app->error.message))
            MF_TRY(status);
        MF_TRY(mf_check_dialect(&app->targets.items[count + i], options, &app->error));
    }
    return MF_OK;
}

/* Schedulers count from 0 or from 1, so shard N of N is shard 0. */
static mf_status read_shard(cli *app, mf_campaign *campaign) {
    const char *text = app->flags.shard ? app->flags.shard : "0/1";
    char *slash, *end = NULL;
    long index = strtol(text, &slash, 10), count = *slash == '/' ? strtol(slash + 1, &end, 10) : 0;
    if (slash == text || count < 1 || *end || count > MOST_SHARDS || index < 0 || index > count)
        return mf_fail(&app->error, MF_INVALID, MF_NOWHERE,
                       "--shard takes I/N, where I runs from 1 to N or from 0 to N-1, not '%s'",
                       text);
    campaign->shard = (int)(index % count);
    campaign->shards = (int)count;
    return MF_OK;
}

/* A hunt is resumed only with the flags that its cases were made with. */
static json_t *shaping_flags(const cli_flags *flags, const mf_gen_options *options) {
    const char *const given[][2] = {{"dialect", flags->dialect}, {"types", flags->types},
                                    {"values", flags->values},   {"latitude", flags->latitude},
                                    {"profile", flags->profile}, {"focus", flags->focus},
                                    {"corpus", flags->corpus},   {"patterns", flags->patterns}};
    json_t *object = json_pack("{si}", "ops", options->ops);
    for (int i = 0; i < MF_COUNT(given); i++)
        if (given[i][1])
            json_object_set_new(object, given[i][0], mf_json_text(given[i][1]));
    return object;
}

static mf_status open_corpus(cli *app, mf_campaign *campaign) {
    char *spare = mf_format("%s/corpus", campaign->out);
    campaign->corpus = mf_alloc(1, sizeof *campaign->corpus);
    campaign->corpus->lowers = app->flags.lower_with != NULL;
    mf_status status = mf_open_corpus(campaign->corpus, &app->registry, app->flags.corpus, spare,
                                      &app->limits, &app->error);
    free(spare);
    return status;
}

static mf_status plan(cli *app, mf_campaign *campaign, mf_known *known) {
    cli_flags *flags = &app->flags;
    MF_TRY(cli_read_gen_options(app, &campaign->gen));
    MF_TRY(read_shard(app, campaign));
    if (flags->jobs == 0 || flags->jobs > MOST_JOBS)
        return mf_fail(&app->error, MF_INVALID, MF_NOWHERE, "--jobs takes a number from 1 to %d",
                       MOST_JOBS);
    bool usual_timeout = flags->case_timeout <= 0;
    if (usual_timeout)
        flags->case_timeout = HUNTING_CASE_TIMEOUT;
    /* The reducer's candidates may loop for ever, and must be found out quickly. */
    if (!flags->limits.count && campaign->gen.ops <= 1000)
        app->limits = mf_fuzzing_limits();
    if (flags->known)
        MF_TRY(mf_read_known(known, &app->registry, flags->known, &app->limits, &app->error));
    MF_TRY(choose_targets(app, &campaign->gen));
    campaign->target_count = app->targets.count;
    if (!flags->no_known)
        mf_add_shipped(known, app->targets.items, app->targets.count);
    campaign->known = known;
    MF_TRY(open_baselines(app, &campaign->gen));
    for (int i = 0; usual_timeout && i < app->targets.count; i++)
        if (mf_is_quick_pass(app->targets.items[i].def))
            app->targets.items[i].timeout = PASS_CASE_TIMEOUT;
    campaign->targets = app->targets.items;
    campaign->baselines = flags->baseline ? app->targets.items + campaign->target_count : NULL;
    campaign->flags = shaping_flags(flags, &campaign->gen);
    campaign->seed = flags->seed;
    campaign->cases = flags->cases >= 0 ? mf_saturate(flags->cases) : MF_HUGE;
    campaign->seconds = flags->time >= 0    ? flags->time
                        : flags->cases >= 0 ? INFINITY
                                            : USUAL_SECONDS;
    campaign->jobs = flags->jobs > 0 ? (int)flags->jobs : mf_core_count();
    campaign->out = flags->out ? flags->out : "misfold-out";
    if (flags->corpus)
        MF_TRY(open_corpus(app, campaign));
    return mf_prepare_campaign(campaign, &app->error);
}

static void give_up(int signal_number) {
    static const char message[] =
        "misfold: error: --deadline passed before the engines had started\n";
    ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
    (void)written;
    mf_remove_scratch(); /* NOLINT(bugprone-signal-handler): it is written for handlers */
    _exit(EXIT_UNSUPPORTED);
}

/* An engine may hang as it starts, before there is a campaign to watch the clock. */
static mf_status plan_in_time(cli *app, mf_campaign *campaign, mf_known *known) {
    double seconds = app->flags.deadline;
    campaign->deadline = seconds >= 0 ? mf_now() + seconds : INFINITY;
    if (seconds == 0)
        return mf_fail(&app->error, MF_INVALID, MF_NOWHERE, "--deadline must be more than 0");
    signal(SIGALRM, give_up);
    int64_t microseconds = seconds > 0 ? 1 + (int64_t)(fmin(seconds, 1e6) * 1e6) : 0;
    setitimer(ITIMER_REAL,
              &(struct itimerval){.it_value = {microseconds / 1000000, microseconds % 1000000}},
              NULL);
    mf_status status = plan(app, campaign, known);
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    return status;
}

static mf_status hunt(cli *app, mf_campaign *campaign) {
    mf_catch_interrupts();
    cli_announce(campaign);
    mf_status status = mf_run_campaign(campaign, &app->error);
    mf_rate_old_findings(&app->registry, campaign->results.findings);
    mf_rate_old_findings(&app->registry, campaign->results.unsettled);
    cli_summarise_hunt(campaign, campaign->context, app->flags.json);
    fflush(stdout);
    mf_results folder = {0};
    mf_error first = app->error;
    mf_status refreshed = cli_refresh_folder(app, campaign->out, &folder);
    cli_report_damage(folder.damaged, "warning");
    mf_results_free(&folder);
    app->error = status == MF_OK ? app->error : first;
    status = status == MF_OK ? refreshed : status;
    if (campaign->cut_short && !mf_count_at(campaign->fresh_tally, "cases"))
        fputs("misfold: warning: time ran out before any batch of cases was done\n", stderr);
    return status;
}

static int run_fuzz(cli *app) {
    cli_progress progress = {.terminal = isatty(STDERR_FILENO)};
    mf_campaign campaign = {.report = cli_report_progress, .context = &progress};
    mf_known known = {0};
    mf_gate gate;
    bool ran = cli_read_gate(app, "miscompile,crash,timeout", 0.5, &gate) == MF_OK &&
               plan_in_time(app, &campaign, &known) == MF_OK && hunt(app, &campaign) == MF_OK;
    int status = ran ? cli_pass_gate(&gate, &campaign.results, &campaign) : cli_fail(app);
    mf_campaign_free(&campaign);
    mf_known_free(&known);
    if (campaign.corpus)
        mf_corpus_free(campaign.corpus);
    free(campaign.corpus);
    json_decref(campaign.flags);
    free(campaign.gen.elements.items);
    return status;
}

const command fuzz_command = {
    "fuzz",
    "",
    0,
    0,
    "Hunt for miscompiles, and reduce each one found",
    MF_WORDS("target", "dialect", "time", "cases", "seed", "jobs", "out", "ops", "types", "values",
             "corpus", "lower-with", "profile", "focus", "patterns", "latitude", "shard", "known",
             "no-known", "baseline", "deadline", "case-timeout", "min-conclusive", "fail-on",
             "json"),
    "misfold fuzz --target xla --time 120",
    run_fuzz,
};
