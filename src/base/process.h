/* Clocks, and the one way to start a child process. A child gets a process group of its own, so
 * that Ctrl-C reaches misfold alone and stopping it stops whatever it started. The whole group dies
 * with its parent. It starts with default signal settings and in the locale C.UTF-8, whatever
 * misfold has. Deadlines are values of mf_now(). */
#ifndef MF_BASE_PROCESS_H
#define MF_BASE_PROCESS_H

#include "base/limit.h"
#include "base/text.h"

#include <stdint.h>
#include <sys/types.h>

/* Seconds on a clock that never goes back. */
double mf_now(void);
/* CPU seconds used by this process; by the children that it has stopped. */
double mf_cpu_seconds(void);
double mf_children_cpu_seconds(void);
/* That this process may run on. */
int mf_core_count(void);

typedef struct {
    const char *const *arguments;   /* ends in NULL; the first is looked up on PATH */
    const char *const *environment; /* "NAME=VALUE" is a default, "NAME" unsets; ends in NULL */
    /* A child that passes one of these is treated as one that hangs. 0 is for no bound. */
    int64_t most_output; /* bytes on standard output that have not been consumed */
    int64_t most_memory; /* resident bytes, with all that it has started */
    bool whole_log;      /* up to `most_output` of standard error is kept, and not only its end */
} mf_command;

/* A command that is bounded by the limits on file size and memory. */
mf_command mf_limited_command(const char *const *arguments, const char *const *environment,
                              const mf_limits *limits);

/* A zeroed mf_process is not running. */
typedef struct {
    pid_t id;
    int input, output, errors, lifeline;
    mf_buffer received; /* standard output that the caller has not consumed */
    mf_buffer log;      /* the end of standard error */
    int wait_status;    /* once stopped */
    int64_t most_output, most_memory, most_log;
    bool outgrew_memory;
    double memory_checked_at;
} mf_process;

mf_status mf_process_start(mf_process *process, const mf_command *command, mf_error *error);

/* These give MF_TIMED_OUT, MF_DIED or MF_INTERRUPTED, and leave it to the caller to stop the
 * process. */
mf_status mf_process_send(mf_process *process, mf_span bytes, double deadline);
/* Waits until `received` has grown. */
mf_status mf_process_receive(mf_process *process, double deadline);

/* Sends SIGTERM, and gives it a moment to collect its own children. */
void mf_process_dismiss(mf_process *process);
/* Takes in all of standard error that has come so far. */
void mf_process_read_log(mf_process *process);
/* Kills the process if need be and collects it. Its `log` and `wait_status` stay readable. */
void mf_process_stop(mf_process *process);
/* "exit status 3" or "signal 11 (Segmentation fault)", for a stopped process. */
void mf_describe_ending(const mf_process *process, mf_buffer *out);
/* "gave no answer in 30 s" or the like, for a process that gave MF_TIMED_OUT. */
void mf_describe_overrun(const mf_process *process, double seconds, mf_buffer *out);
/* As `$?` has it in a shell. */
int mf_shell_status(const mf_process *process);
/* The signal that it died of, or that a shell says its command died of; or 0. */
int mf_fatal_signal(const mf_process *process);
/* Whether it is a shell that could not find or execute its command. */
bool mf_command_was_missing(const mf_process *process);
/* The line of its log that most likely says why it ended. */
mf_span mf_last_words(const mf_process *process);
void mf_process_free(mf_process *process);

/* Runs a command to its end on `input`, leaving its output and ending in `process`, which the
 * caller frees. Gives MF_OK however the command ended, unless it could not start, timed out or
 * was interrupted. A timeout's message is as from mf_describe_overrun. */
mf_status mf_process_run(mf_process *process, const mf_command *command, mf_span input,
                         double seconds, mf_error *error);
bool mf_process_succeeded(const mf_process *process);

#endif
