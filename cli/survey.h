/* `diff --against`, `--all-functions` and `--split-input-file`: a verdict for each function. */
#ifndef MF_CLI_SURVEY_H
#define MF_CLI_SURVEY_H

#include "cli/cli.h"
#include "fuzz/campaign/gate.h"
#include "oracles/run/refinement.h"

/* survey.c. Gives the exit status. */
int cli_survey(cli *app, const mf_gate *gate);

/* survey_report.c. What has been said so far; zero all but `app` to begin. */
typedef struct {
    cli *app;
    json_t *functions, *skipped;
    int verdicts[MF_VERDICT_COUNT], exhaustive;
    double sharpness; /* summed */
    bool unreadable;  /* something was skipped because it is not valid */
} cli_report;

/* A function, or with no name a part of the file; and the target, or NULL. */
typedef struct {
    const char *name;
    int line;
    const mf_target *target;
} cli_subject;

void cli_report_skip(cli_report *report, cli_subject subject, const char *format, ...)
    MF_PRINTF(3, 4);
/* `function` gives the types of the answer's inputs. `note` may be NULL. */
void cli_report_answer(cli_report *report, cli_subject subject, const mf_op *function,
                       mf_latitude latitude, const mf_answer *answer, const char *note);
/* Prints the totals if `totals`, or the JSON object. Frees the report, and gives the exit status.
 */
int cli_end_report(cli_report *report, bool totals, const mf_gate *gate);

#endif
