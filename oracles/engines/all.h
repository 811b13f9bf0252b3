/* The list of engines, and of their targets. */
#ifndef MF_ORACLES_ENGINES_ALL_H
#define MF_ORACLES_ENGINES_ALL_H

#include "oracles/run/target.h"

/* Ends in NULL. */
extern const mf_target_def *const mf_target_defs[];

/* For a name such as "xla:default" or "xla@0.7.2"; NULL if there is none. */
const mf_target_def *mf_find_target(const char *name);
/* Close the target whatever the outcome. */
mf_status mf_open_target(mf_target *target, const char *name, mf_error *error);
/* That of the target which the case names, or else `usual`. */
mf_latitude mf_latitude_of_target(const mf_case *test, mf_latitude usual);

#endif
