/* What `fuzz` says as it goes, on standard error, and what it and `merge` say at the end. */
#ifndef MF_CLI_SUMMARY_H
#define MF_CLI_SUMMARY_H

#include "cli/cli.h"
#include "fuzz/campaign/gate.h"

/* A terminal gets one line that is redrawn, and a log a new line now and then. */
typedef struct {
    bool terminal;
    double last_line; /* seconds into the hunt */
} cli_progress;

void cli_announce(const mf_campaign *campaign);
/* A campaign's `report`, whose context is a cli_progress. */
void cli_report_progress(const mf_campaign *campaign, json_t *finding, void *context);
void cli_summarise_hunt(const mf_campaign *campaign, const cli_progress *progress, bool json);
void cli_summarise_folder(const mf_results *results, const char *out, bool json);

/* `usual` and `usual_share` stand in for a --fail-on and a --min-conclusive that were not given. */
mf_status cli_read_gate(cli *app, const char *usual, double usual_share, mf_gate *gate);
/* Gives the exit status. `hunt` is the one that has just given the results, or NULL. */
int cli_pass_gate(const mf_gate *gate, const mf_results *results, const mf_campaign *hunt);

/* folder.c */
/* Reads a hunt's folder, and brings its hits and its report.html up to date. */
mf_status cli_refresh_folder(cli *app, const char *out, mf_results *results);
/* Prints why each record was left out, and returns whether any was. */
bool cli_report_damage(json_t *damaged, const char *severity);

#endif
