/* The user's command, from --test or --crash, as the judge of a reduction's candidates. */
#ifndef MF_CLI_TESTER_H
#define MF_CLI_TESTER_H

#include "cli/cli.h"
#include "text/printer.h"

#include <regex.h>

/* A zeroed tester may be closed. */
typedef struct {
    cli *app;
    char *command, *folder;
    double timeout;
    mf_print_options style; /* in which the command is given candidates */
    /* For --crash: how the first run failed, and what every other is held to. */
    char *symptom, *signature;
    regex_t pattern;
    bool has_pattern;
} cli_tester;

mf_status cli_open_tester(cli_tester *tester, cli *app);
void cli_close_tester(cli_tester *tester);

/* For --crash: runs the command on the file as the user gave it. */
mf_status cli_hold_crash(cli_tester *tester, mf_span file);
/* Finds a style in which the whole case is interesting, and from that run, a timeout. */
mf_status cli_try_whole_case(cli_tester *tester, const mf_case *test);
/* Any process may call this, at the same time as others. */
bool cli_is_interesting(const cli_tester *tester, const mf_case *candidate);
/* For --crash: the command with only the passes and flags that the failure needs, or NULL if it can
 * lose none. The caller frees it. */
char *cli_shrink_command(const cli_tester *tester, const mf_case *test);

#endif
