#include "base/file.h"
#include "cli/cli.h"
#include "format/expectation.h"
#include "rewrite/driver.h"
#include "text/parser.h"

typedef struct {
    mf_rules rules;
    mf_buffer out;
} opt_job;

static void print_diagnostics(const cli *app, const mf_diagnostics *list) {
    mf_buffer text = {0};
    MF_EACH (i, *list)
        mf_append_diagnostic(&text, &app->source, mf_severity_name(list->items[i].severity),
                             &list->items[i].content);
    fputs(mf_buffer_text(&text), stderr);
    mf_buffer_free(&text);
}

static int verify_diagnostics(const cli *app, mf_span text, int first_line, mf_status status,
                              mf_diagnostics *raised) {
    mf_diagnostics complaints = {0};
    if (status != MF_OK)
        mf_push(raised, (mf_diagnostic){MF_ERROR, app->error});
    mf_verify_diagnostics(text, first_line, raised, &complaints);
    print_diagnostics(app, &complaints);
    free(complaints.items);
    return complaints.count ? EXIT_FINDING : EXIT_CLEAN;
}

static int report(cli *app, mf_status status, const mf_diagnostics *raised) {
    int exit_status = status == MF_OK ? EXIT_CLEAN : cli_fail(app);
    print_diagnostics(app, raised);
    return exit_status;
}

static mf_status print(cli *app, const mf_module *module, mf_buffer *out) {
    const mf_file_format *format =
        app->flags.graphdef ? &mf_graphdef_format : mf_format_to_write(app->flags.output);
    return format->write(module, (mf_writing){app->flags.entry, app->flags.generic}, out,
                         &app->error);
}

static int transform(cli *app, mf_span text, int first_line, void *context) {
    opt_job *job = context;
    mf_buffer *out = &job->out;
    mf_diagnostics raised = {0};
    mf_pass_run run = {.limits = &app->limits, .error = &app->error, .diagnostics = &raised};
    mf_status status =
        mf_parse_module(&app->registry, text, first_line, &app->limits, &run.module, &app->error);
    if (status == MF_OK && app->flags.rules.count) {
        mf_pass_run own = run;
        own.rewriter = &(mf_rewriter){&job->rules};
        status = mf_run_pipeline(&own, mf_apply_rules_pass.name);
    }
    if (status == MF_OK && app->flags.pipeline)
        status = mf_run_pipeline(&run, app->flags.pipeline);
    if (first_line > 1)
        mf_append(out, "\n// -----\n");
    if (status == MF_OK)
        status = print(app, run.module, out);
    mf_module_free(run.module);
    /* A failure with no place in the file, such as an unknown pass, is no diagnostic of it. */
    bool verifies = app->flags.verify_diagnostics && (status == MF_OK || app->error.location.line);
    int exit_status = verifies ? verify_diagnostics(app, text, first_line, status, &raised)
                               : report(app, status, &raised);
    free(raised.items);
    return exit_status;
}

static int run_opt(cli *app) {
    opt_job job = {{&app->registry}};
    int status = cli_load_rules(app, &app->flags.rules, 0, &job.rules);
    if (status == EXIT_CLEAN)
        status = cli_for_each_chunk(app, transform, &job);
    /* A failure must not cost the user a file that was there. */
    bool writes = status == EXIT_CLEAN || !app->flags.output;
    if (writes && mf_write_file(app->flags.output ? app->flags.output : "-",
                                mf_buffer_span(&job.out), &app->error) != MF_OK)
        status = cli_fail(app);
    mf_buffer_free(&job.out);
    mf_rules_free(&job.rules);
    return status;
}

const command opt_command = {
    "opt",
    "FILE",
    1,
    1,
    "Parse, verify, transform and print a module",
    MF_WORDS("pipeline", "rules", "generic", "graphdef", "entry", "feed", "fetch",
             "split-input-file", "verify-diagnostics", "output"),
    "misfold opt model.mlir -p inline,canonicalize,cse",
    run_opt,
};
