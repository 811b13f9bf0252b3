#include "base/process.h"
#include "cli/summary.h"
#include "fuzz/batch.h"

#include <sched.h>
#include <time.h>
#include <unistd.h>

enum { USUAL_SECONDS = 60, HUNTING_CASE_TIMEOUT = 30, MOST_JOBS = 1024 };

static int core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

/* A default target that does not take the dialect is left out; one that was named is an error. */
static mf_status choose_targets(cli *app, const mf_gen_options *options) {
    MF_TRY(cli_open_targets(app, NULL));
    for (int i = app->targets.count - 1; i >= 0; i--) {
        if (mf_check_dialect(&app->targets.items[i], options, &app->error) == MF_OK)
            continue;
        if (app->flags.targets.count || app->targets.count == 1)
            return MF_INVALID;
        mf_close_target(&app->targets.items[i]);
        mf_remove(&app->targets, i);
    }
    return MF_OK;
}

static mf_status plan(cli *app, mf_campaign *campaign) {
    cli_flags *flags = &app->flags;
    MF_TRY(cli_read_gen_options(app, &campaign->gen));
    if (flags->jobs == 0 || flags->jobs > MOST_JOBS)
        return mf_fail(&app->error, MF_INVALID, MF_NOWHERE, "--jobs takes a number from 1 to %d",
                       MOST_JOBS);
    if (flags->case_timeout <= 0)
        flags->case_timeout = HUNTING_CASE_TIMEOUT;
    /* The reducer's candidates may loop for ever, and must be found out quickly. */
    if (!flags->limits.count && campaign->gen.ops <= 1000)
        app->limits = mf_fuzzing_limits();
    MF_TRY(choose_targets(app, &campaign->gen));
    campaign->targets = app->targets.items;
    campaign->target_count = app->targets.count;
    campaign->seed = flags->seed >= 0
                         ? (uint64_t)flags->seed
                         : mf_hash_number((uint64_t)time(NULL), (uint64_t)getpid()) % 1000000000;
    campaign->cases = flags->cases >= 0 ? mf_saturate(flags->cases) : MF_HUGE;
    campaign->seconds = flags->time >= 0    ? flags->time
                        : flags->cases >= 0 ? INFINITY
                                            : USUAL_SECONDS;
    campaign->jobs = flags->jobs > 0 ? (int)flags->jobs : core_count();
    campaign->out = flags->out ? flags->out : "misfold-out";
    return MF_OK;
}

static int run_fuzz(cli *app) {
    cli_progress progress = {.terminal = isatty(STDERR_FILENO)};
    mf_campaign campaign = {.report = cli_report_progress, .context = &progress};
    mf_status status = plan(app, &campaign);
    int exit_status = EXIT_CLEAN;
    if (status == MF_OK) {
        campaign.stop = cli_catch_interrupts();
        cli_announce(&campaign);
        status = mf_run_campaign(&campaign, &app->error);
        if (campaign.started)
            exit_status = cli_summarise(&campaign, &progress, app->flags.json);
    }
    mf_campaign_free(&campaign);
    free(campaign.gen.elements.items);
    return status == MF_OK ? exit_status : cli_fail(app);
}

const command fuzz_command = {
    "fuzz",
    "",
    0,
    0,
    "Hunt for miscompiles, and reduce each one found",
    MF_WORDS("target", "dialect", "time", "cases", "seed", "jobs", "out", "ops", "types", "values",
             "profile", "focus", "latitude", "case-timeout", "json"),
    "misfold fuzz --target xla --time 120",
    run_fuzz,
};
