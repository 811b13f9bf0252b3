/* What passes between a fork server and misfold. The server prints an ending when it is ready, and
 * again after all that each run has printed. */
#ifndef MF_ORACLES_RUN_FORK_WIRE_H
#define MF_ORACLES_RUN_FORK_WIRE_H

#include <stddef.h>

/* The arguments follow, each ending in a null byte, and then the input. */
typedef struct {
    size_t argument_bytes, input_bytes;
} mf_fork_request;

#define MF_FORK_MARK "\0misfold-ended\0"

typedef struct {
    char mark[sizeof MF_FORK_MARK];
    int wait_status;
} mf_fork_ending;

#endif
