#include "fuzz/probe/probe.h"
#include "base/activity.h"
#include "base/file.h"
#include "cli/cli.h"
#include "format/profile_file.h"
#include "fuzz/corpus/cases.h"

#include <unistd.h>

enum { PROBING_CASE_TIMEOUT = 30 };

static void show_stage(const char *stage) {
    fprintf(stderr, MF_CLEAR_LINE "trying %s", stage);
}

static void append_comment(mf_buffer *out, const char *text) {
    for (mf_span rest = mf_span_of(text); rest.length;) {
        mf_span line = mf_split(&rest, '\n');
        mf_appendf(out, "# %.*s\n", MF_SPAN_ARGS(line));
    }
}

static mf_status write_profile(cli *app, const mf_probe *probe) {
    mf_buffer text = {0};
    append_comment(&text, "Written by 'misfold probe' for");
    append_comment(&text, probe->target->version);
    mf_append_profile(&text, &app->registry, probe->profile);
    mf_append(&text, probe->remarks.count ? "\n# Left out:\n" : "");
    MF_EACH (i, probe->remarks)
        append_comment(&text, probe->remarks.items[i]);
    mf_status status = mf_write_file(app->flags.output ? app->flags.output : "-",
                                     mf_buffer_span(&text), &app->error);
    mf_buffer_free(&text);
    return status;
}

static void summarise(const cli *app, const mf_probe *probe) {
    int ops = 0;
    MF_EACH (i, app->registry.kinds)
        ops += probe->profile->ops[i].listed;
    fprintf(stderr,
            "the target takes %d ops on %d types (%d runs), and refuses %d of %d cases that keep "
            "to them\n",
            ops, probe->profile->types.count, probe->runs, probe->refused, probe->sampled);
}

static mf_status probe_target(cli *app, mf_gen_options *options, mf_probe *probe) {
    if (app->flags.targets.count != 1)
        return mf_fail(&app->error, MF_INVALID, MF_NOWHERE, "'misfold probe' takes one --target");
    if (app->flags.case_timeout <= 0)
        app->flags.case_timeout = PROBING_CASE_TIMEOUT;
    MF_TRY(cli_read_gen_options(app, options));
    MF_TRY(cli_open_targets(app, NULL));
    mf_target *target = &app->targets.items[0];
    MF_TRY(mf_check_dialect(target, options, &app->error));
    mf_catch_interrupts();
    *probe = (mf_probe){target, mf_options_for(&app->registry, target, options, 0).dialect,
                        isatty(STDERR_FILENO) ? show_stage : NULL};
    mf_status status = mf_run_probe(probe, &app->error);
    fputs(probe->report ? MF_CLEAR_LINE : "", stderr);
    MF_TRY(status);
    MF_TRY(write_profile(app, probe));
    summarise(app, probe);
    return MF_OK;
}

static int run_probe(cli *app) {
    mf_gen_options options = {0};
    mf_probe probe = {0};
    mf_status status = probe_target(app, &options, &probe);
    mf_probe_free(&probe);
    free(options.elements.items);
    return status == MF_OK ? EXIT_CLEAN : cli_fail(app);
}

const command probe_command = {
    "probe",
    "",
    0,
    0,
    "Try each op and type on a target, and write its profile",
    MF_WORDS("target", "dialect", "latitude", "case-timeout", "output"),
    "misfold probe --target 'run:python3 my_compiler.py' -o my.profile",
    run_probe,
};
