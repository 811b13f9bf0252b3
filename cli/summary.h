/* What `fuzz` says as it goes, on standard error, and at the end, on standard output. */
#ifndef MF_CLI_SUMMARY_H
#define MF_CLI_SUMMARY_H

#include "cli/cli.h"
#include "fuzz/campaign.h"

/* A terminal gets one line that is redrawn, and a log a new line now and then. */
typedef struct {
    bool terminal;
    double last_line; /* seconds into the hunt */
} cli_progress;

void cli_announce(const mf_campaign *campaign);
/* A campaign's `report`, whose context is a cli_progress. */
void cli_report_progress(const mf_campaign *campaign, json_t *finding, void *context);
/* Returns the exit status. */
int cli_summarise(mf_campaign *campaign, const cli_progress *progress, bool json);

#endif
