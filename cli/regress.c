#include "base/file.h"
#include "base/process.h"
#include "cli/cli.h"
#include "fuzz/report/junit.h"
#include "fuzz/store/record.h"
#include "fuzz/store/replay.h"

#include <limits.h>

static const char *const outcome_names[] = {"passed", "known", "fixed", "new", "skipped", "error"};

/* A target is opened once, or fails to open once. */
typedef struct {
    char *name;
    int index; /* among the command's targets */
    mf_error failure;
} opened_target;

typedef struct {
    cli *app;
    MF_ARRAY(opened_target) opened;
    json_t *results;
    int counts[MF_STANDING_COUNT];
    int exit_status;
    const char *path; /* of the case in hand */
    double began;
} regression;

/* Returns the result, for more to be added. */
static json_t *record(regression *run, mf_standing kind, const char *target, const char *version,
                      const char *reason) {
    json_t *result = json_pack("{so so so ss so sf}", "case", mf_json_text(run->path), "target",
                               mf_json_text(target), "version", mf_json_text(version), "outcome",
                               outcome_names[kind], "reason", mf_json_text(reason), "seconds",
                               mf_now() - run->began);
    json_array_append_new(run->results, result);
    run->counts[kind]++;
    run->began = mf_now();
    if (kind == MF_CASE_NEW)
        run->exit_status = cli_worse_exit(run->exit_status, EXIT_FINDING);
    if (kind != MF_CASE_PASSED && !run->app->flags.json)
        printf("%-8s %s%s%s%s%s%s\n         %s\n", outcome_names[kind], run->path,
               *target ? " on " : "", target, *version ? " (" : "", version, *version ? ")" : "",
               reason);
    return result;
}

/* For `app->error`. One case that cannot run does not keep the rest from running. */
static void record_error(regression *run, const char *target) {
    cli *app = run->app;
    bool lacking = app->error.status == MF_MISSING || app->error.status == MF_UNSUPPORTED;
    record(run, lacking ? MF_CASE_SKIPPED : MF_CASE_ERROR, target, "", app->error.message);
    run->exit_status = cli_worse_exit(run->exit_status, lacking ? EXIT_UNSUPPORTED : cli_fail(app));
}

static mf_status find_target(regression *run, const char *name, mf_target **target) {
    cli *app = run->app;
    int at = 0;
    while (at < run->opened.count && !mf_streq(run->opened.items[at].name, name))
        at++;
    if (at == run->opened.count) {
        opened_target fresh = {mf_strdup(name), app->targets.count};
        if (cli_open_target(app, NULL, name) != MF_OK)
            fresh.failure = app->error;
        /* A case may come from a version of misfold that has more targets. */
        if (!mf_find_target(name) && !app->flags.targets.count)
            fresh.failure.status = MF_UNSUPPORTED;
        mf_push(&run->opened, fresh);
    }
    app->error = run->opened.items[at].failure;
    *target = &app->targets.items[run->opened.items[at].index];
    return app->error.status;
}

/* A --target that names just an engine, or a build of one, keeps the case's own argument. */
static char *name_for(const char *given, const char *own) {
    const mf_target_def *def = own ? mf_find_target(own) : NULL;
    bool bare = def && def->engine && !strchr(given, ':') &&
                (*given == '@' || mf_find_target(given) == def);
    return bare                   ? cli_name_on_build(own, given + strcspn(given, "@"))
           : *given == '@' && own ? mf_strdup(own)
                                  : mf_strdup(given);
}

static mf_status name_targets(cli *app, const mf_case *test, mf_strings *names) {
    const mf_strings *given = &app->flags.targets;
    bool from_header = !given->count;
    MF_EACH (i, *given) {
        const char *own = mf_find_note(test, "target");
        from_header |= given->items[i][0] == '@';
        if (own || given->items[i][0] != '@')
            mf_push(names, name_for(given->items[i], own));
    }
    MF_EACH (i, test->notes) {
        const mf_note *note = &test->notes.items[i];
        if (from_header && mf_streq(note->key, "target"))
            MF_TRY(cli_trust_target(app, note));
        if (!given->count && mf_streq(note->key, "target"))
            mf_push(names, mf_strdup(note->value));
    }
    bool named = names->count > 0;
    for (const mf_target_def *const *def = mf_target_defs; !named && *def; def++)
        if (mf_is_built_in(*def))
            mf_push(names, mf_strdup((*def)->name));
    return MF_OK;
}

/* If misfold rules out the result that the case calls right, its verdict cannot be trusted. */
static mf_status judge_expected(cli *app, const mf_case *test, mf_latitude latitude,
                                mf_judgement *judgement) {
    mf_tensors values = {0};
    mf_expectation expectation = {0};
    mf_status status =
        mf_read_values(test, &(mf_value_list){NULL, "expect", app->source.path, &app->limits},
                       mf_signature(test->entry)->results, &values, &app->error);
    if (status == MF_OK && values.count)
        status = mf_expect_case(test, latitude, &app->limits, &expectation, &app->error);
    if (status == MF_OK && expectation.sets.count)
        mf_judge_results(&expectation, 0, &values, judgement);
    if (judgement->verdict == MF_VERDICT_MISCOMPILE)
        mf_pronounce(judgement, MF_VERDICT_MISCOMPILE, "'// expect:' is not permitted: %s",
                     judgement->reason);
    mf_expectation_free(&expectation);
    mf_tensors_free(&values);
    return status;
}

static void record_verdict(regression *run, const mf_case *test, const mf_target *target,
                           mf_verdict recorded, const mf_judgement *now) {
    mf_standing kind = mf_standing_of(test, target, recorded, now);
    char *reason = kind == MF_CASE_FIXED ? mf_format("the %s is gone", mf_verdict_name(recorded))
                   : kind == MF_CASE_KNOWN && now->verdict == MF_VERDICT_AGREE
                       ? mf_strdup("it is flaky, and passed this time")
                       : mf_strdup(now->reason ? now->reason : "");
    json_t *result = record(run, kind, target->name, target->version, reason);
    json_object_set_new(result, "verdict", json_string(mf_verdict_name(now->verdict)));
    json_object_set_new(result, "recorded", json_string(mf_verdict_name(recorded)));
    if (kind == MF_CASE_SKIPPED && recorded != now->verdict && recorded != MF_VERDICT_UNSUPPORTED &&
        (now->verdict == MF_VERDICT_INCONCLUSIVE || mf_is_case_for(test, target)))
        run->exit_status = cli_worse_exit(run->exit_status, EXIT_UNSUPPORTED);
    free(reason);
}

static mf_status replay_on(regression *run, mf_case *test, mf_target *target) {
    cli *app = run->app;
    mf_verdict recorded = mf_is_case_for(test, target) ? mf_recorded_verdict(test, target->version)
                                                       : MF_VERDICT_AGREE;
    if (recorded == MF_VERDICT_COUNT)
        return mf_fail(&app->error, MF_INVALID, MF_NOWHERE,
                       "%s has '// verdict: %s', which is no verdict", run->path,
                       mf_find_note(test, "verdict"));
    const char *first_seen = mf_find_note(test, "verdict");
    if (first_seen && mf_streq(first_seen, mf_verdict_name(MF_VERDICT_SUSPECT)))
        target->scrutiny.band = MF_BAND_ALWAYS;
    MF_TRY(cli_read_latitude(app, test, &target->latitude));
    MF_TRY(cli_supply_inputs(app, test, target->latitude));
    mf_judgement judgement = {.verdict = MF_VERDICT_AGREE};
    char *options = NULL;
    mf_status status = judge_expected(app, test, target->latitude, &judgement);
    if (status == MF_OK && judgement.verdict == MF_VERDICT_AGREE)
        status = mf_replay(target, test, &judgement, &options, &app->error);
    else
        recorded = MF_VERDICT_AGREE;
    /* An earlier case's bug may have damaged the engine's process. */
    if (status == MF_OK && judgement.verdict == MF_VERDICT_CRASH && mf_is_wrong_result(recorded)) {
        mf_judgement_free(&judgement);
        free(options);
        mf_reset_target(target, false);
        status = mf_replay(target, test, &judgement, &options, &app->error);
    }
    if (status == MF_OK)
        record_verdict(run, test, target, recorded, &judgement);
    mf_judgement_free(&judgement);
    free(options);
    return status;
}

static mf_status replay_on_named(regression *run, mf_case *test, const char *name) {
    mf_target *target;
    MF_TRY(find_target(run, name, &target));
    mf_latitude usual = target->latitude;
    mf_scrutiny scrutiny = target->scrutiny;
    mf_status status = replay_on(run, test, target);
    target->scrutiny = scrutiny;
    target->latitude = usual;
    return status;
}

static void replay_file(regression *run, const char *path) {
    cli *app = run->app;
    mf_case test;
    mf_strings names = {0};
    run->path = path;
    run->began = mf_now();
    bool ready = mf_read_case(&app->registry, path, &app->limits, &app->source, &test,
                              &app->error) == MF_OK &&
                 name_targets(app, &test, &names) == MF_OK;
    if (!ready)
        record_error(run, "");
    for (int i = 0; ready && i < names.count; i++)
        if (replay_on_named(run, &test, names.items[i]) != MF_OK)
            record_error(run, names.items[i]);
    mf_strings_free(&names);
    mf_case_free(&test);
    mf_source_free(&app->source);
    app->source.path = NULL;
}

static void summarise(const regression *run) {
    json_t *counts = json_object();
    for (int i = 0; i < MF_STANDING_COUNT; i++)
        mf_add_count(counts, outcome_names[i], run->counts[i]);
    if (run->app->flags.json)
        cli_print_json(json_pack("{sO sO}", "outcomes", counts, "results", run->results));
    else
        printf("%d new, %d known, %d fixed, %d passed, %d skipped, %d in error\n",
               run->counts[MF_CASE_NEW], run->counts[MF_CASE_KNOWN], run->counts[MF_CASE_FIXED],
               run->counts[MF_CASE_PASSED], run->counts[MF_CASE_SKIPPED],
               run->counts[MF_CASE_ERROR]);
    json_decref(counts);
}

static mf_status regress(regression *run, mf_strings *paths) {
    cli *app = run->app;
    MF_EACH (i, app->flags.operands)
        MF_TRY(mf_list_cases(app->flags.operands.items[i], paths, &app->error));
    if (!paths->count)
        return mf_fail(&app->error, MF_INVALID, MF_NOWHERE, "there is no case in %s",
                       app->flags.operands.items[0]);
    MF_EACH (i, app->flags.targets) {
        const char *name = app->flags.targets.items[i];
        if (*name != '@' && !mf_find_target(name))
            return cli_open_target(app, NULL, name);
    }
    MF_EACH (i, *paths)
        replay_file(run, paths->items[i]);
    summarise(run);
    if (run->counts[MF_CASE_SKIPPED] == (int)json_array_size(run->results))
        run->exit_status = EXIT_UNSUPPORTED;
    if (!app->flags.junit)
        return MF_OK;
    mf_buffer xml = {0};
    mf_append_junit(&xml, run->results);
    mf_status status = mf_write_file(app->flags.junit, mf_buffer_span(&xml), &app->error);
    mf_buffer_free(&xml);
    return status;
}

static int run_regress(cli *app) {
    regression run = {app, .results = json_array()};
    mf_strings paths = {0};
    int status = regress(&run, &paths) == MF_OK ? run.exit_status : cli_fail(app);
    MF_EACH (i, run.opened)
        free(run.opened.items[i].name);
    free(run.opened.items);
    json_decref(run.results);
    mf_strings_free(&paths);
    return status;
}

const command regress_command = {
    "regress",
    "PATH...",
    1,
    INT_MAX,
    "Replay cases and findings, and fail only if something newly does",
    MF_WORDS("target", "lower-with", "junit", "latitude", "case-timeout", "json"),
    "misfold regress corpus/mlir --target @19 --junit results.xml",
    run_regress,
};
