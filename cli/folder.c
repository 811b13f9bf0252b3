/* The commands on the folders that hunts leave: report and merge. */
#include "base/file.h"
#include "cli/summary.h"
#include "fuzz/report/page.h"
#include "fuzz/report/severity.h"

#include <limits.h>

static mf_status write_page(cli *app, const char *out, const mf_results *results) {
    mf_buffer page = {0};
    mf_append_page(&page, &app->registry, results);
    mf_status status = mf_write_file_in(out, "report.html", mf_buffer_span(&page), &app->error);
    mf_buffer_free(&page);
    return status;
}

/* A finding that cannot be written to must not cost the others their page. */
mf_status cli_refresh_folder(cli *app, const char *out, mf_results *results) {
    MF_TRY(mf_read_results(out, results, &app->error));
    mf_rate_old_findings(&app->registry, results->findings);
    mf_rate_old_findings(&app->registry, results->unsettled);
    MF_TRY(write_page(app, out, results));
    return mf_store_hits(results, &app->error);
}

bool cli_report_damage(json_t *damaged, const char *severity) {
    size_t i;
    json_t *why;
    fflush(stdout);
    json_array_foreach (damaged, i, why)
        fprintf(stderr, "misfold: %s: %s; it is left out\n", severity, json_string_value(why));
    return json_array_size(damaged) > 0;
}

static int run_report(cli *app) {
    const char *out = app->flags.operands.items[0];
    mf_results results;
    mf_status status = cli_refresh_folder(app, out, &results);
    if (status == MF_OK && app->flags.json)
        cli_summarise_folder(&results, out, true);
    else if (status == MF_OK)
        printf("%s/report.html\n", out);
    bool damaged = cli_report_damage(results.damaged, "error");
    mf_results_free(&results);
    return status != MF_OK ? cli_fail(app) : damaged ? EXIT_BAD_INPUT : EXIT_CLEAN;
}

const command report_command = {
    "report",
    "DIR",
    1,
    1,
    "Write DIR/report.html, one page on the hunts in that folder",
    MF_WORDS("json"),
    "misfold report misfold-out",
    run_report,
};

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
