#include "base/file.h"
#include "cli/cli.h"
#include "rewrite/pass.h"
#include "text/parser.h"
#include "text/printer.h"

static int transform(cli *app, mf_span text, int first_line, void *context) {
    mf_buffer *out = context;
    mf_pass_run run = {.limits = &app->limits, .error = &app->error};
    mf_status status =
        mf_parse_module(&app->registry, text, first_line, &app->limits, &run.module, &app->error);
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
    mf_buffer out = {0};
    int status = cli_for_each_chunk(app, transform, &out);
    /* A failure must not cost the user a file that was there. */
    bool writes = status == EXIT_CLEAN || !app->flags.output;
    if (writes && mf_write_file(app->flags.output ? app->flags.output : "-", mf_buffer_span(&out),
                                &app->error) != MF_OK)
        status = cli_fail(app);
    mf_buffer_free(&out);
    return status;
}

const command opt_command = {
    "opt",
    "FILE",
    1,
    1,
    "Parse, verify, transform and print a module",
    MF_WORDS("pipeline", "generic", "split-input-file", "output"),
    "misfold opt model.mlir -p inline,fold,cse,dce",
    run_opt,
};
