/* How `diff` and `judge` show a judgement. */
#ifndef MF_CLI_VERDICT_H
#define MF_CLI_VERDICT_H

#include "cli/cli.h"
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

/* Prints it, unless --json is given, and returns it as an object. */
json_t *cli_show_verdict(cli *app, const cli_verdict *verdict);

#endif
