#include "cli/cli.h"

static int run_targets(cli *app) {
    json_t *list = json_array();
    for (const mf_target_def *const *each = mf_target_defs; *each; each++) {
        const mf_target_def *def = *each;
        mf_target target = {&app->registry, &app->limits, 60};
        /* A target that needs an argument has found its engine by the time it says so. */
        bool missing = mf_open_target(&target, def->name, &app->error) == MF_MISSING;
        const char *state = missing          ? app->error.message
                            : target.version ? target.version
                                             : "needs its argument";
        if (app->flags.json)
            json_array_append_new(list,
                                  json_pack("{ss ss ss sb ss?}", "name", def->name, "usage",
                                            def->usage, "latitude", mf_latitude_name(def->latitude),
                                            "available", !missing, "version", target.version));
        else
            printf("%-27s %s (%s)\n%-27s %s%s\n", def->usage, def->summary,
                   mf_latitude_name(def->latitude), "", missing ? "missing: " : "", state);
        mf_close_target(&target);
    }
    if (app->flags.json)
        cli_print_json(json_pack("{sO}", "targets", list));
    json_decref(list);
    return EXIT_CLEAN;
}

const command targets_command = {
    "targets",
    "",
    0,
    0,
    "List the targets, their versions, and how to get the missing ones",
    MF_WORDS("json"),
    "misfold targets",
    run_targets};
