/* Finds the release in which a case began to fail. */
#include "cli/cli.h"
#include "fuzz/store/record.h"
#include "fuzz/store/replay.h"

#include <ctype.h>

typedef enum { UNTRIED, GOOD, BAD, SKIPPED } standing;

typedef struct {
    char *build;
    standing standing;
} release;

typedef struct {
    cli *app;
    mf_case test;
    const char *target;
    MF_ARRAY(release) releases;
    json_t *tried;
} bisection;

static bool is_version(const char *build) {
    return isdigit((unsigned char)*build) &&
           !build[strspn(build, "0123456789abcdefghijklmnopqrstuvwxyz.")];
}

static int by_version(const void *a, const void *b) {
    return strverscmp(((const release *)a)->build, ((const release *)b)->build);
}

/* Versions have an order of their own. Paths are taken in the user's. */
static mf_status read_releases(bisection *work) {
    const char *list = work->app->flags.versions;
    bool versions = true;
    for (mf_span rest = mf_span_of(list ? list : ""); rest.length;) {
        mf_span word = mf_trim(mf_split(&rest, ','));
        char *build = mf_format("%.*s", MF_SPAN_ARGS(word));
        mf_push(&work->releases, (release){build});
        versions &= is_version(build);
        if (!is_version(build) && (!strchr(build, '/') || strchr(build, ':')))
            return mf_fail(&work->app->error, MF_INVALID, MF_NOWHERE,
                           "--versions lists '%s', which is neither a version nor a path", build);
    }
    if (!work->releases.count)
        return mf_fail(&work->app->error, MF_INVALID, MF_NOWHERE,
                       "'misfold bisect' needs --versions, such as --versions 0.9.2,0.10.2,0.12.2");
    if (versions)
        qsort(work->releases.items, (size_t)work->releases.count, sizeof(release), by_version);
    return MF_OK;
}

static mf_status choose_target(bisection *work) {
    cli *app = work->app;
    work->target = app->flags.targets.count == 1 ? app->flags.targets.items[0]
                   : app->flags.targets.count    ? NULL
                                                 : mf_find_note(&work->test, "target");
    const mf_target_def *def = work->target ? mf_find_target(work->target) : NULL;
    return def && def->engine
               ? MF_OK
               : mf_fail(
                     &app->error, MF_INVALID, MF_NOWHERE,
                     "'misfold bisect' needs one --target whose engine has releases, such as xla");
}

static mf_status open_release(bisection *work, const char *build) {
    cli *app = work->app;
    char *suffix = mf_format("@%s", build), *name = cli_name_on_build(work->target, suffix),
         *wanted = mf_format("%s@%s", mf_find_target(work->target)->engine, build);
    mf_status status = cli_open_target(app, &work->test, name);
    if (status == MF_MISSING && is_version(build) && cli_install(wanted))
        status = cli_open_target(app, &work->test, name);
    free(suffix);
    free(name);
    free(wanted);
    return status;
}

/* A release that cannot be had, or cannot run the case, says nothing. */
static mf_status try_release(bisection *work, release *next) {
    cli *app = work->app;
    mf_judgement judgement = {MF_VERDICT_UNSUPPORTED};
    char *options = NULL;
    mf_status status = open_release(work, next->build);
    mf_target *target = &app->targets.items[app->targets.count - 1];
    if (status == MF_OK &&
        (status = cli_supply_inputs(app, &work->test, target->latitude)) == MF_OK)
        status = mf_replay(target, &work->test, &judgement, &options, &app->error);
    bool absent = status == MF_MISSING || status == MF_UNSUPPORTED;
    if (absent)
        mf_pronounce(&judgement, MF_VERDICT_UNSUPPORTED, "%s", app->error.message);
    if (status == MF_OK || absent) {
        const char *verdict = mf_verdict_name(judgement.verdict),
                   *reason = judgement.reason ? judgement.reason : "";
        next->standing = mf_is_finding(judgement.verdict)        ? BAD
                         : judgement.verdict == MF_VERDICT_AGREE ? GOOD
                                                                 : SKIPPED;
        json_array_append_new(work->tried,
                              json_pack("{so ss so}", "version", mf_json_text(next->build),
                                        "verdict", verdict, "reason", mf_json_text(reason)));
        if (!app->flags.json)
            printf("%-12s %s%s%.200s\n", next->build, verdict, *reason ? ": " : "", reason);
        fflush(stdout);
    }
    while (app->targets.count)
        mf_close_target(&app->targets.items[--app->targets.count]);
    mf_judgement_free(&judgement);
    free(options);
    return absent ? MF_OK : status;
}

/* The untried release between the two that is nearest their middle, or -1. */
static int middle_of(const bisection *work, int good, int bad) {
    int best = -1;
    for (int i = good + 1; i < bad; i++)
        if (work->releases.items[i].standing == UNTRIED &&
            (best < 0 || abs(2 * i - good - bad) < abs(2 * best - good - bad)))
            best = i;
    return best;
}

/* The bug may have been fixed since, so a bad release is looked for from the newest back. */
static mf_status search(bisection *work, int *good, int *bad) {
    release *all = work->releases.items;
    for (*bad = work->releases.count - 1; *bad >= 0; --*bad) {
        MF_TRY(try_release(work, &all[*bad]));
        if (all[*bad].standing == BAD)
            break;
        *good = *good < 0 && all[*bad].standing == GOOD ? *bad : *good;
    }
    *good = *bad >= 0 ? -1 : *good;
    for (int next; (next = middle_of(work, *good, *bad)) >= 0;) {
        MF_TRY(try_release(work, &all[next]));
        if (all[next].standing != SKIPPED)
            *(all[next].standing == BAD ? bad : good) = next;
    }
    return MF_OK;
}

static json_t *build_at(const bisection *work, int index) {
    return index >= 0 && index < work->releases.count
               ? mf_json_text(work->releases.items[index].build)
               : json_null();
}

static void conclude(const bisection *work, int good, int bad) {
    const release *all = work->releases.items;
    int fixed = bad >= 0 ? bad : work->releases.count;
    for (int i = fixed; i < work->releases.count; i++)
        fixed = all[i].standing == BAD ? i : fixed;
    while (fixed < work->releases.count && all[fixed].standing != GOOD)
        fixed++;
    if (work->app->flags.json) {
        cli_print_json(json_pack("{so so so sO}", "first_bad", build_at(work, bad), "last_good",
                                 build_at(work, good), "fixed_in", build_at(work, fixed), "tried",
                                 work->tried));
        return;
    }
    if (bad < 0)
        puts(good < 0 ? "\nno release could be checked" : "\nno release fails");
    else if (good < 0)
        printf("\nfirst bad: %s or earlier, since no older release was shown to be good\n",
               all[bad].build);
    else
        printf("\nfirst bad: %s; last good: %s\n", all[bad].build, all[good].build);
    if (bad > good + 1)
        printf("%d before it could not be checked, and may fail too\n", bad - good - 1);
    if (fixed < work->releases.count)
        printf("fixed in: %s\n", all[fixed].build);
    else if (all[work->releases.count - 1].standing == BAD)
        printf("not fixed in: %s\n", all[work->releases.count - 1].build);
}

static int run_bisect(cli *app) {
    bisection work = {app, .tried = json_array()};
    int good = -1, bad = -1;
    bool done = read_releases(&work) == MF_OK && cli_load_case(app, &work.test) == MF_OK &&
                choose_target(&work) == MF_OK && search(&work, &good, &bad) == MF_OK;
    if (done)
        conclude(&work, good, bad);
    MF_EACH (i, work.releases)
        free(work.releases.items[i].build);
    free(work.releases.items);
    json_decref(work.tried);
    mf_case_free(&work.test);
    return !done       ? cli_fail(app)
           : bad >= 0  ? EXIT_FINDING
           : good >= 0 ? EXIT_CLEAN
                       : EXIT_UNSUPPORTED;
}

const command bisect_command = {
    "bisect",
    "FILE",
    1,
    1,
    "Find the first release that gets a case wrong, installing releases as it needs them",
    MF_WORDS("target", "versions", "entry", "feed", "fetch", "input", "latitude", "seed",
             "case-timeout", "json"),
    "misfold bisect case.mlir --target xla --versions 0.9.2,0.10.2,0.12.0.1",
    run_bisect,
};
