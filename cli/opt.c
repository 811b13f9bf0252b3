#include "base/file.h"
#include "cli/cli.h"
#include "rewrite/driver.h"
#include "text/parser.h"
#include "text/printer.h"

typedef struct {
    mf_rules rules;
    mf_buffer out;
} opt_job;

static int transform(cli *app, mf_span text, int first_line, void *context) {
    opt_job *job = context;
    mf_buffer *out = &job->out;
    mf_pass_run run = {.limits = &app->limits, .error = &app->error};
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
        mf_print_module(out, run.module, (mf_print_options){.generic = app->flags.generic});
    mf_module_free(run.module);
    return status == MF_OK ? EXIT_CLEAN : cli_fail(app);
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
    MF_WORDS("pipeline", "rules", "generic", "split-input-file", "output"),
    "misfold opt model.mlir -p inline,canonicalize,cse",
    run_opt,
};
