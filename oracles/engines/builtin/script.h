/* The reproducer of a target whose engine is misfold: a script that judges the finding's case on
 * it. */
#ifndef MF_ORACLES_ENGINES_BUILTIN_SCRIPT_H
#define MF_ORACLES_ENGINES_BUILTIN_SCRIPT_H

#include "oracles/run/target.h"

const char *mf_reproduce_with_diff(mf_target *target, const mf_evidence *evidence,
                                   mf_buffer *script);

#endif
