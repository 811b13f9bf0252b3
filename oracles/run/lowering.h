/* A user's command that lowers the ops of their own dialect to ones that misfold knows. It gives
 * those ops their meaning, both in a case and in what a target makes of it. */
#ifndef MF_ORACLES_RUN_LOWERING_H
#define MF_ORACLES_RUN_LOWERING_H

#include "oracles/run/target.h"

bool mf_has_unknown_ops(const mf_module *module);
/* Runs the target's `lowering` on the text. The caller frees the module. It is MF_UNSUPPORTED if
 * the command refuses the text, or leaves an op of no known dialect. */
mf_status mf_lower_text(const mf_target *target, mf_span text, mf_module **lowered,
                        mf_error *error);
/* The same for a module. Gives NULL if it needs no lowering, or the target has none. */
mf_status mf_lower_module(const mf_target *target, const mf_module *module, mf_module **lowered,
                          mf_error *error);

#endif
