/* How `diff` and `judge` show a judgement. */
#ifndef MF_CLI_VERDICT_H
#define MF_CLI_VERDICT_H

#include "cli/cli.h"
#include "fuzz/campaign/gate.h"
#include "oracles/run/observe.h"

/* A judgement, and what it was about. */
typedef struct {
    const mf_case *test;
    mf_latitude latitude;
    const mf_judgement *judgement;
    mf_target *target;          /* NULL for results that were obtained elsewhere */
    const char *options;        /* the target's */
    bool made_up_inputs;        /* the user has not seen them */
    const mf_tensors *observed; /* the results that were obtained elsewhere */
    const mf_steps *steps;      /* NULL unless it was judged stepwise */
} cli_verdict;

/* What the flags that `diff` and `judge` share ask for, and what has come of it. */
typedef struct {
    mf_gate gate;
    MF_ARRAY(int) ignored;
    mf_buffer picture;
    int verdicts[MF_VERDICT_COUNT];
} cli_trial;

/* The trial is to be ended whatever the outcome. */
mf_status cli_begin_trial(cli *app, cli_trial *trial);
/* Fails if --ignore-result names a result that the case does not have. */
mf_status cli_read_scrutiny(cli *app, const cli_trial *trial, const mf_case *test,
                            mf_scrutiny *scrutiny);
/* Prints it, unless --json is given, and returns it as an object. */
json_t *cli_show_verdict(cli *app, cli_trial *trial, const cli_verdict *verdict);
/* Writes the picture, and gives the exit status. */
int cli_end_trial(cli *app, cli_trial *trial, mf_status status);
/* trial.c: the exit status that --fail-on and --min-conclusive make of so many of each verdict. */
int cli_exit_for_verdicts(const mf_gate *gate, const int *verdicts);
/* JSON has no infinity. */
static inline json_t *cli_json_error(double error) {
    return isfinite(error) ? json_real(error) : json_null();
}

#endif
