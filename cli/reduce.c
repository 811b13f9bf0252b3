#include "reduce/reduce.h"
#include "base/file.h"
#include "base/process.h"
#include "cli/cli.h"
#include "fuzz/triage.h"

enum { USUAL_TEST_TIMEOUT = 300 };

/* The user's own test, run on a file. */
typedef struct {
    cli *app;
    char *path, *script;
    const volatile sig_atomic_t *stop;
} user_test;

static bool passes_user_test(void *context, const mf_case *candidate) {
    user_test *test = context;
    cli *app = test->app;
    mf_process process = {0};
    mf_command shell = {.arguments = MF_WORDS("sh", "-c", test->script, "sh", test->path)};
    double seconds = app->flags.case_timeout > 0 ? app->flags.case_timeout : USUAL_TEST_TIMEOUT;
    bool interesting =
        mf_write_case(test->path, candidate, &app->error) == MF_OK &&
        mf_process_run(&process, &shell, mf_span_of(""), seconds, &app->error) == MF_OK &&
        mf_process_succeeded(&process);
    mf_process_free(&process);
    return interesting;
}

static bool is_interrupted(void *context) {
    return *((user_test *)context)->stop;
}

static mf_status reduce_by_test(cli *app, mf_case *test, int *tests) {
    char *folder;
    mf_latitude latitude = MF_STRICT;
    MF_TRY(cli_read_latitude(app, test, &latitude));
    MF_TRY(cli_supply_inputs(app, test, latitude));
    MF_TRY(mf_make_temporary_directory(NULL, &folder, &app->error));
    mf_keep_only_inputs(test, 0);
    /* These would describe another program. */
    mf_set_note(test, "expect", NULL);
    mf_set_note(test, "observed", NULL);
    user_test own = {app, mf_format("%s/candidate.mlir", folder),
                     mf_format("%s \"$1\"", app->flags.test), cli_catch_interrupts()};
    mf_status status = MF_OK;
    if (passes_user_test(&own, test))
        *tests = 1 + mf_reduce(test, &(mf_reduce_options){latitude, &app->limits, false,
                                                          passes_user_test, is_interrupted, &own});
    else
        status =
            mf_fail(&app->error, MF_INVALID, MF_NOWHERE,
                    "the test must exit with 0 on the case as misfold prints it, and it does not");
    mf_remove_tree(folder);
    free(own.path);
    free(own.script);
    free(folder);
    return status;
}

static mf_status reduce_on_target(cli *app, mf_case *test, int *tests) {
    MF_TRY(cli_open_targets(app, test));
    MF_TRY(cli_supply_inputs(app, test, app->targets.items[0].latitude));
    MF_EACH (i, app->targets) {
        mf_target *target = &app->targets.items[i];
        mf_judgement judgement;
        char *options = NULL;
        mf_status status = mf_check_thoroughly(target, test, &judgement, &options, &app->error);
        bool fails = status == MF_OK && mf_is_finding(judgement.verdict);
        if (fails) {
            mf_failure failure =
                mf_failure_of(target, test, options, &judgement, cli_catch_interrupts());
            mf_reduce_failure(&failure);
            mf_case_free(test);
            *test = mf_case_clone(&failure.test);
            mf_note_failure(test, target, failure.options, &failure.judgement);
            *tests = 1 + failure.tests;
            mf_failure_free(&failure);
        } else if (status == MF_OK) {
            mf_fail(&app->error,
                    judgement.verdict == MF_VERDICT_UNSUPPORTED ? MF_UNSUPPORTED : MF_INVALID,
                    MF_NOWHERE, "there is nothing to reduce: on %s the verdict is %s%s%s",
                    target->name, mf_verdict_name(judgement.verdict),
                    judgement.reason ? ", as " : "", judgement.reason ? judgement.reason : "");
        }
        mf_judgement_free(&judgement);
        free(options);
        if (fails || status != MF_OK)
            return status;
    }
    return app->error.status;
}

static mf_status reduce(cli *app, mf_case *test) {
    const cli_flags *flags = &app->flags;
    if (flags->test && flags->targets.count)
        return mf_fail(&app->error, MF_INVALID, MF_NOWHERE, "give --target or --test, not both");
    if (flags->json && !flags->output)
        return mf_fail(&app->error, MF_INVALID, MF_NOWHERE,
                       "--json needs -o, since the case would go to standard output too");
    if (flags->output && mf_same_file(flags->output, flags->operands.items[0]))
        return mf_fail(&app->error, MF_INVALID, MF_NOWHERE,
                       "-o names the input, which 'misfold reduce' never overwrites");
    MF_TRY(cli_load_case(app, test));
    int before = mf_count_ops(test->module->root), tests = 0;
    MF_TRY(flags->test ? reduce_by_test(app, test, &tests) : reduce_on_target(app, test, &tests));
    int after = mf_count_ops(test->module->root);
    MF_TRY(mf_write_case(flags->output ? flags->output : "-", test, &app->error));
    if (flags->json)
        cli_print_json(
            json_pack("{si si si}", "ops_before", before, "ops_after", after, "tests", tests));
    else
        fprintf(stderr, "reduced %d ops to %d in %d tests\n", before, after, tests);
    return MF_OK;
}

static int run_reduce(cli *app) {
    mf_case test = {0};
    mf_status status = reduce(app, &test);
    mf_case_free(&test);
    return status == MF_OK ? EXIT_CLEAN : cli_fail(app);
}

const command reduce_command = {
    "reduce",
    "FILE",
    1,
    1,
    "Shrink a case while it still fails on a target, or still passes a test",
    MF_WORDS("target", "test", "entry", "input", "latitude", "profile", "seed", "case-timeout",
             "output", "json"),
    "misfold reduce failing.mlir --target xla -o small.mlir",
    run_reduce,
};
