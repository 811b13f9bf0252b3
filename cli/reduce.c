#include "reduce/reduce.h"
#include "base/activity.h"
#include "base/file.h"
#include "base/process.h"
#include "cli/tester.h"
#include "format/notes.h"
#include "fuzz/triage/triage.h"
#include "gen/data.h"
#include "oracles/run/observe.h"

#include <sys/stat.h>
#include <unistd.h>

enum { MOST_JOBS = 1024, LOG_INTERVAL = 10 };
/* Inputs that misfold makes up are written into each candidate, so they must be small. They are
 * not worth a long wait either. */
enum { MOST_MADE_UP_ELEMENTS = 1 << 20, MOST_MADE_UP_STEPS = 1 << 22 };

typedef struct {
    cli *app;
    cli_tester tester;
    int jobs;
    bool terminal, saves; /* each better case is written at once */
    int ops_before, ops, tests;
    double started, last_line;
    mf_status saving;
} session;

static mf_status write_case(const session *work, const mf_case *test) {
    const char *output = work->app->flags.output;
    mf_buffer text = {0};
    mf_append_header(&text, test);
    mf_print_module(&text, test->module, work->tester.style);
    mf_status status =
        mf_write_file(output ? output : "-", mf_buffer_span(&text), &work->app->error);
    mf_buffer_free(&text);
    return status;
}

static void report(void *context, const mf_case *better, int tests) {
    session *work = context;
    if (better)
        work->ops = mf_count_ops(better->module->root);
    if (better && work->saves && work->saving == MF_OK)
        work->saving = write_case(work, better);
    double elapsed = mf_now() - work->started;
    if (elapsed < work->last_line + (work->terminal ? 0.2 : LOG_INTERVAL))
        return;
    work->last_line = elapsed;
    fprintf(stderr, "%s%.0f s: %d of %d ops left after %d tests%s",
            work->terminal ? MF_CLEAR_LINE : "", elapsed, work->ops, work->ops_before, tests,
            work->terminal ? "" : "\n");
}

static bool should_stop(void *context) {
    const session *work = context;
    return mf_interrupted() || work->saving != MF_OK;
}

static bool is_interesting(void *context, const mf_case *candidate) {
    return cli_is_interesting(&((session *)context)->tester, candidate);
}

static bool accepts(void *context, const mf_op *op) {
    const mf_profile *profile = ((session *)context)->app->profile;
    return mf_profile_takes(profile, op);
}

static void warn_of_flakiness(const session *work, const char *advice) {
    fprintf(stderr, "%swarning: the result did not fail again when it was checked%s\n",
            work->terminal ? MF_CLEAR_LINE : "", advice);
}

static mf_status read_source(session *work) {
    cli *app = work->app;
    const char *path = app->flags.operands.items[0];
    mf_buffer file = {0};
    mf_status status = app->flags.normalize_with ? cli_read_normalised(app, path, &file)
                                                 : cli_read_module_file(app, path);
    /* No tool reads a byte-order mark, so a file that has one is held to what misfold made of it.
     */
    bool as_given = file.length && !mf_starts_with(file.bytes, "\xEF\xBB\xBF");
    if (status == MF_OK && app->flags.crash)
        status = cli_hold_crash(&work->tester, as_given ? mf_buffer_span(&file) : app->source.text);
    mf_buffer_free(&file);
    return status;
}

static bool has_small_arguments(const mf_op *function) {
    int64_t elements = 0;
    MF_EACH (i, mf_signature(function)->inputs) {
        const mf_type *type = mf_signature(function)->inputs.items[i];
        elements =
            mf_size_add(elements, mf_is_static(type) ? mf_dims_product(mf_shape_of(type)) : 1);
    }
    return elements <= MOST_MADE_UP_ELEMENTS;
}

/* Returns whether the case then runs. */
static bool make_up_inputs(const cli *app, mf_case *test, mf_latitude latitude) {
    mf_limits limits = app->limits;
    limits.of[MF_LIMIT_STEPS] = MF_MIN(limits.of[MF_LIMIT_STEPS], MOST_MADE_UP_STEPS);
    mf_run_options options = {latitude, &limits};
    mf_choices choices = mf_choices_from_seed((uint64_t)MF_MAX(app->flags.seed, 0), 0);
    if (!test->inputs.count && app->flags.test && has_small_arguments(test->entry))
        mf_choose_inputs(test, 1, &options, &choices, &(mf_error){0});
    mf_tensors results = {0};
    bool runs = test->inputs.count && mf_run(&options, test->entry, &test->inputs.items[0],
                                             &results, &(mf_error){0}) == MF_OK;
    mf_tensors_free(&results);
    return runs;
}

/* A command may want a module that has no entry or cannot be run. But a test may well run it, so if
 * misfold can too, it is given inputs that keep every candidate defined. */
static mf_status prepare_for_command(cli *app, mf_case *test, mf_latitude *latitude) {
    const cli_flags *flags = &app->flags;
    mf_value_list inputs = {&flags->inputs, "input", app->source.path, &app->limits};
    MF_TRY(cli_read_latitude(app, test, latitude));
    bool has_inputs = flags->inputs.count || mf_find_note(test, "input"),
         has_entry = has_inputs || flags->entry || mf_find_note(test, "entry");
    mf_status status = mf_prepare_case(test, flags->entry, &inputs, &app->error);
    if (has_inputs || (status != MF_OK && has_entry))
        return status;
    if (status == MF_OK && make_up_inputs(app, test, *latitude))
        return MF_OK;
    mf_tensor_sets_free(&test->inputs);
    test->entry = has_entry ? test->entry : NULL;
    return MF_OK;
}

static mf_status load(session *work, mf_case *test, mf_latitude *latitude) {
    cli *app = work->app;
    MF_TRY(read_source(work));
    mf_status status = work->tester.command ? mf_parse_case(&app->registry, app->source.text, 1,
                                                            &app->limits, test, &app->error)
                                            : cli_parse_case(app, app->source.text, 1, test);
    if (status == MF_UNSUPPORTED && strstr(app->error.message, "--mlir-print-op-generic"))
        mf_fail(&app->error, status, app->error.location, "%s, or add --normalize-with mlir-opt",
                app->error.message);
    MF_TRY(status);
    work->ops_before = work->ops = mf_count_ops(test->module->root);
    return work->tester.command ? prepare_for_command(app, test, latitude) : MF_OK;
}

static mf_status reduce_by_command(session *work, mf_case *test, mf_latitude latitude) {
    cli *app = work->app;
    cli_tester *tester = &work->tester;
    MF_TRY(cli_try_whole_case(tester, test));
    if (tester->symptom) {
        fprintf(stderr, "holding on to: %s\n",
                app->flags.match ? app->flags.match : tester->symptom);
        mf_set_note(test, "command", NULL);
    }
    mf_catch_interrupts();
    work->tests =
        1 + mf_reduce(test, &(mf_reduce_options){latitude, &app->limits, MF_FULLY, is_interesting,
                                                 should_stop, work, accepts, report, work->jobs,
                                                 app->flags.crash || app->flags.normalize_with});
    if (should_stop(work))
        return work->saving;
    work->tests++;
    if (!cli_is_interesting(tester, test)) {
        warn_of_flakiness(work, "; if two runs of the command disturb each other, use --jobs 1");
    } else if (app->flags.crash) {
        char *shrunk = cli_shrink_command(tester, test);
        mf_set_note(test, "command", shrunk);
        free(shrunk);
    }
    return MF_OK;
}

static void reduce_failure(session *work, mf_failure *failure, mf_case *test) {
    mf_blame blame = {0};
    failure->jobs = work->jobs;
    failure->report = report;
    failure->context = work;
    /* What is saved on the way must say how to see it fail. */
    mf_note_failure(&failure->test, failure->target, failure->options,
                    &(mf_judgement){.verdict = failure->judgement.verdict});
    mf_set_note(&failure->test, "blame", NULL);
    bool confirmed = mf_reduce_failure(failure, &blame) == MF_ALWAYS;
    char *culprits = mf_blame_text(&blame);
    mf_case_free(test);
    *test = mf_case_clone(&failure->test);
    mf_note_failure(test, failure->target, failure->options,
                    confirmed ? &failure->judgement
                              : &(mf_judgement){.verdict = failure->judgement.verdict});
    mf_set_note(test, "blame", *culprits ? culprits : NULL);
    mf_set_note(test, "flaky", confirmed || mf_interrupted() ? NULL : "yes");
    if (!confirmed && !mf_interrupted())
        warn_of_flakiness(work, "");
    work->tests = 1 + failure->tests;
    mf_blame_free(&blame);
    free(culprits);
}

/* If a step is wrong, and its ops fail alone too, the case becomes just those. */
static mf_status find_failure(cli *app, mf_target *target, mf_case *test, mf_judgement *judgement,
                              char **options) {
    mf_scrutiny usual = target->scrutiny;
    mf_steps steps;
    mf_judgement alone = {.verdict = MF_VERDICT_AGREE};
    target->scrutiny.band = MF_BAND_ALWAYS;
    mf_status status =
        mf_check_in_depth(target, test, false, judgement, options, &steps, &app->error);
    if (status == MF_OK && steps.segment.module)
        status = mf_check(target, &steps.segment, *options, &alone, &app->error);
    if (status == MF_OK && mf_is_finding(alone.verdict)) {
        mf_case_free(test);
        *test = mf_case_clone(&steps.segment);
        mf_judgement_free(judgement);
        *judgement = mf_judgement_copy(&alone);
    } else if (status == MF_OK && steps.taken && mf_is_finding(judgement->verdict)) {
        mf_judgement_free(judgement);
        status = mf_check(target, test, *options, judgement, &app->error);
        if (status == MF_OK && !mf_is_finding(judgement->verdict))
            status =
                mf_fail(&app->error, MF_UNSUPPORTED, MF_NOWHERE,
                        "on %s the case fails only while it returns the values at all its "
                        "cuts, and the failing step %s when it is run alone",
                        target->name,
                        alone.verdict == MF_VERDICT_INCONCLUSIVE ? "cannot be judged" : "is right");
    }
    target->scrutiny = judgement->verdict == MF_VERDICT_SUSPECT ? target->scrutiny : usual;
    mf_judgement_free(&alone);
    mf_steps_free(&steps);
    return status;
}

static mf_status reduce_on_target(session *work, mf_case *test) {
    cli *app = work->app;
    MF_TRY(cli_open_targets(app, test));
    MF_TRY(cli_supply_inputs(app, test, app->targets.items[0].latitude));
    MF_EACH (i, app->targets) {
        mf_target *target = &app->targets.items[i];
        mf_judgement judgement;
        char *options = NULL;
        double start = mf_now();
        mf_status status = find_failure(app, target, test, &judgement, &options);
        bool fails = status == MF_OK && mf_is_finding(judgement.verdict);
        if (fails) {
            mf_catch_interrupts();
            mf_failure failure = mf_failure_of(target, test, options, &judgement);
            target->slowest =
                failure.judgement.verdict == MF_VERDICT_TIMEOUT ? 0 : mf_now() - start;
            reduce_failure(work, &failure, test);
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

static const char *usage_problem(const cli_flags *flags) {
    const char *input = flags->operands.items[0];
    if ((flags->test != NULL) + (flags->crash != NULL) + (flags->targets.count > 0) > 1)
        return "give only one of --target, --test and --crash";
    if (flags->match && !flags->crash)
        return "--match needs --crash";
    if (flags->jobs == 0 || flags->jobs > MOST_JOBS)
        return "--jobs takes a number from 1 to 1024";
    if (flags->json && (!flags->output || mf_streq(flags->output, "-")))
        return "--json needs -o, since the case would go to standard output too";
    if (flags->output && mf_same_file(flags->output, mf_streq(input, "-") ? "/dev/stdin" : input))
        return "-o names the input, which 'misfold reduce' never overwrites";
    return NULL;
}

/* A pipe would be sent every case on the way. */
static bool can_be_rewritten(const char *path) {
    struct stat info;
    return path && !mf_streq(path, "-") && (lstat(path, &info) != 0 || S_ISREG(info.st_mode));
}

static void summarise(const session *work, const mf_case *test) {
    int ops = mf_count_ops(test->module->root);
    const char *blame = work->tester.command ? NULL : mf_find_note(test, "blame"),
               *shrunk = work->app->flags.crash ? mf_find_note(test, "command") : NULL;
    if (work->app->flags.json) {
        cli_print_json(json_pack("{si si si sb ss* ss*}", "ops_before", work->ops_before,
                                 "ops_after", ops, "tests", work->tests, "interrupted",
                                 mf_interrupted(), "blame", blame, "command", shrunk));
        return;
    }
    fprintf(stderr, "reduced %d ops to %d in %d tests%s\n", work->ops_before, ops, work->tests,
            mf_interrupted() ? " (interrupted)" : "");
    if (blame || shrunk)
        fprintf(stderr, "%s: %s\n", blame ? "to blame" : "this is enough", blame ? blame : shrunk);
}

static mf_status reduce(session *work, mf_case *test) {
    cli *app = work->app;
    const cli_flags *flags = &app->flags;
    mf_latitude latitude = MF_STRICT;
    if (usage_problem(flags))
        return mf_fail(&app->error, MF_INVALID, MF_NOWHERE, "%s", usage_problem(flags));
    if (flags->test || flags->crash)
        MF_TRY(cli_open_tester(&work->tester, app));
    MF_TRY(load(work, test, &latitude));
    mf_status status = work->tester.command ? reduce_by_command(work, test, latitude)
                                            : reduce_on_target(work, test);
    fputs(work->terminal ? MF_CLEAR_LINE : "", stderr);
    MF_TRY(status);
    MF_TRY(write_case(work, test));
    summarise(work, test);
    return MF_OK;
}

static int run_reduce(cli *app) {
    session work = {app, .jobs = app->flags.jobs > 0 ? (int)app->flags.jobs : mf_core_count(),
                    .terminal = isatty(STDERR_FILENO), .saves = can_be_rewritten(app->flags.output),
                    .started = mf_now()};
    mf_case test = {0};
    mf_status status = reduce(&work, &test);
    mf_case_free(&test);
    cli_close_tester(&work.tester);
    return status == MF_OK ? EXIT_CLEAN : cli_fail(app);
}

const command reduce_command = {
    "reduce",
    "FILE",
    1,
    1,
    "Shrink a case while it still fails on a target, crashes a command or passes a test",
    MF_WORDS("target", "test", "crash", "match", "normalize-with", "lower-with", "entry", "feed",
             "fetch", "input", "latitude", "profile", "seed", "jobs", "case-timeout", "output",
             "json"),
    "misfold reduce failing.mlir --target xla -o small.mlir",
    run_reduce,
};
