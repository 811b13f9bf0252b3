/* What the targets run:COMMAND and worker:COMMAND share: a compiler that the user brings. */
#ifndef MF_ORACLES_ENGINES_COMMAND_COMMAND_H
#define MF_ORACLES_ENGINES_COMMAND_COMMAND_H

#include "base/process.h"
#include "oracles/run/target.h"

/* With no bound on memory, since nothing is known of what the compiler needs. */
mf_command mf_user_command(const mf_target *target, const char *const *arguments);

/* Decides what a failure means, given all that the compiler `said`. Without a profile, nothing is
 * known of what it takes, so only its death is a crash. With one, so is any error that the profile
 * does not call unsupported. */
void mf_weigh_failure(const mf_target *target, const char *said, mf_outcome *outcome);

/* A repro.py that calls `function` of oracles/engines/command/command_engine.py. */
const char *mf_reproduce_with_command(const mf_target *target, const mf_evidence *evidence,
                                      const char *function, mf_buffer *script);

#endif
