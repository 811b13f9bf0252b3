#include "cli/summary.h"

#include <limits.h>

static mf_status merge(cli *app, mf_gate *gate, mf_results *results, json_t *damaged) {
    if (!app->flags.out)
        return mf_fail(&app->error, MF_INVALID, MF_NOWHERE,
                       "'misfold merge' needs --out, the folder to merge into");
    MF_TRY(cli_read_gate(app, "none", 0, gate));
    MF_TRY(mf_merge_folders(&app->flags.operands, app->flags.out, damaged, &app->error));
    return cli_refresh_folder(app, app->flags.out, results);
}

static int run_merge(cli *app) {
    mf_gate gate;
    mf_results results = {0};
    json_t *damaged = json_array();
    bool merged = merge(app, &gate, &results, damaged) == MF_OK;
    if (merged)
        cli_summarise_folder(&results, app->flags.out, app->flags.json);
    int status = merged ? cli_pass_gate(&gate, &results, NULL) : cli_fail(app);
    if (cli_report_damage(damaged, "error"))
        status = EXIT_BAD_INPUT;
    json_decref(damaged);
    mf_results_free(&results);
    return status;
}

const command merge_command = {
    "merge",
    "DIR...",
    1,
    INT_MAX,
    "Join the folders of several hunts, such as shards",
    MF_WORDS("out", "fail-on", "min-conclusive", "json"),
    "misfold merge shard-1 shard-2 --out nightly",
    run_merge,
};
