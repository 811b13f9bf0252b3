/* Which of a hunt's policies are worth their time (fuzz/corpus/cases.h). Jobs share one of these,
 * in shared memory, and a zeroed one knows nothing.
 *
 * A policy earns by making a pass, or a pair of passes, fire that seldom has, and by finding a
 * cause. One that earns little for its time is drawn less, and never not at all. */
#ifndef MF_FUZZ_CAMPAIGN_BANDIT_H
#define MF_FUZZ_CAMPAIGN_BANDIT_H

#include "fuzz/corpus/cases.h"

#include <stdatomic.h>

enum { MF_FEATURE_SLOTS = 1 << 16 };

typedef struct {
    struct {
        _Atomic double earnings, seconds; /* the older ones count for less */
    } policies[MF_POLICIES];
    atomic_uint seen[MF_FEATURE_SLOTS]; /* by the hash of a pass or a pair */
} mf_bandit;

/* What a new cause earns. A pass that fires for the first time earns 1. */
#define MF_WORTH_OF_A_CAUSE 4.0

/* Counts the passes that fired on one case, and gives what they earn. */
double mf_note_fired(mf_bandit *bandit, const mf_strings *passes);
void mf_settle_batch(mf_bandit *bandit, int policy, double earnings, double seconds);
/* Whether a batch with this policy is to be run. */
bool mf_is_worth_a_batch(const mf_bandit *bandit, int policy, mf_choices *choices);

#endif
