/* Targets that are a command: it reads a module on standard input and prints another. */
#ifndef MF_ORACLES_RUN_FILTER_H
#define MF_ORACLES_RUN_FILTER_H

#include "base/process.h"
#include "oracles/run/target.h"

/* For a target's `open`: this program, whose name must outlive the target, is to be run in a fork
 * server (oracles/run/fork_server.h). */
void mf_keep_tool_loaded(mf_target *target, const char *program);
/* As mf_process_run, within the target's limits. */
mf_status mf_run_tool(const mf_target *target, const char *const *arguments, mf_span text,
                      mf_process *process, mf_error *error);

/* Runs `arguments` on `text`, and fails only if the command cannot start. If it does not succeed,
 * sets the outcome: a timeout, a crash if it died, and otherwise unsupported. `name` is what
 * messages call it. The caller frees the process. */
mf_status mf_run_filter(const mf_target *target, const char *name, const char *const *arguments,
                        mf_span text, mf_process *process, mf_outcome *outcome, mf_error *error);

/* For a target's `show_pass`. */
bool mf_append_filtered(mf_buffer *output, const mf_target *target, const char *text,
                        const char *const *arguments);

/* Writes a shell script that feeds `text` to `command`, which is shell source, and exits 1 while
 * the command ends and prints as it does now, when it is run as `arguments`. Returns its name,
 * or NULL if what the command does now cannot be recorded. */
const char *mf_write_filter_script(const mf_target *target, const mf_evidence *evidence,
                                   const char *command, const char *const *arguments,
                                   const char *text, mf_buffer *script);

#endif
