/* Runs a stock tool many times for the price of loading it once, as AFL does. Two thirds of a run
 * of mlir-opt on a small module go to the dynamic loader and to static constructors. So one copy is
 * stopped before its `main`, and forks for each run. The tool must print text. */
#ifndef MF_ORACLES_RUN_FORK_SERVER_H
#define MF_ORACLES_RUN_FORK_SERVER_H

#include "base/process.h"

/* The caller sets `program` and zeroes the rest. Its commands have one environment and limits. */
typedef struct mf_fork_server {
    const char *program; /* borrowed; a command of any other is run as usual */
    mf_process process;
    int runs;
    bool unfit;  /* the tool takes no preloaded library, as when it is static or has a sanitizer */
    bool afresh; /* the next run is to be a process of its own, as a user's would be */
} mf_fork_server;

/* As mf_process_run. */
mf_status mf_run_forked(mf_fork_server *server, mf_process *process, const mf_command *command,
                        mf_span input, double seconds, mf_error *error);
/* It starts again when it is next needed. */
void mf_stop_fork_server(mf_fork_server *server);

#endif
