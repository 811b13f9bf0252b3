/* Holds a target to a profile. Whoever asks the target what it accepts, or runs it, then obeys the
 * profile without knowing of it. */
#ifndef MF_ORACLES_RUN_PROFILED_H
#define MF_ORACLES_RUN_PROFILED_H

#include "gen/profile.h"
#include "oracles/run/target.h"

/* For an open target, which the profile must outlive. A NULL profile changes nothing. */
void mf_hold_to_profile(mf_target *target, const mf_profile *profile);
/* The one that it is held to, or NULL. */
const mf_profile *mf_profile_of(const mf_target *target);

#endif
