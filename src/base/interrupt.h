/* Signals: the settings that misfold inherits, being told to stop, and leaving nothing behind.
 * Signals go to a whole process, so this module holds the library's only mutable globals. */
#ifndef MF_BASE_INTERRUPT_H
#define MF_BASE_INTERRUPT_H

#include "base/error.h"

/* For the start of a program. Unblocks every signal, lets children be waited for, and opens
 * /dev/null on each standard stream that is closed, so that no file takes its number. */
void mf_normalise_process(void);

/* From here on SIGINT and SIGTERM only make mf_interrupted() true and end each wait for a child
 * process, so that the caller can wind up. A second SIGINT ends the process. */
void mf_catch_interrupts(void);
bool mf_interrupted(void);
/* After an interrupt, lets child processes run for two more seconds. Only the first call counts. */
void mf_allow_grace(void);
bool mf_must_stop_waiting(void);

/* A folder for temporary files. It is made at the first call, is shared with the processes that are
 * forked after that, and is removed when this one exits or SIGINT, SIGTERM or SIGHUP ends it. */
mf_status mf_scratch_directory(const char **path, mf_error *error);
/* For a signal handler that is about to call _exit. */
void mf_remove_scratch(void);

#endif
