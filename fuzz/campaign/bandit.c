#include "fuzz/campaign/bandit.h"

#define KEPT_OF_THE_PAST 0.95
#define WORTH_OF_A_PAIR 0.1
#define LEAST_CHANCE 0.1
/* Each policy is taken to have had this many batches at the mean rate, besides its own. */
#define PRIOR_BATCHES 2

static double rarity(mf_bandit *bandit, uint64_t feature) {
    double count = 1 + atomic_fetch_add(&bandit->seen[feature % MF_FEATURE_SLOTS], 1);
    return 1 / (count * sqrt(count));
}

double mf_note_fired(mf_bandit *bandit, const mf_strings *passes) {
    double earnings = 0;
    MF_EACH (i, *passes) {
        uint64_t pass = mf_hash_text(passes->items[i], 0);
        earnings += rarity(bandit, pass);
        for (int j = 0; j < i; j++)
            earnings += WORTH_OF_A_PAIR * rarity(bandit, pass ^ mf_hash_text(passes->items[j], 0));
    }
    return earnings;
}

/* Two jobs may settle one policy at once, and then one of the batches is forgotten. */
void mf_settle_batch(mf_bandit *bandit, int policy, double earnings, double seconds) {
    bandit->policies[policy].earnings =
        KEPT_OF_THE_PAST * bandit->policies[policy].earnings + earnings;
    bandit->policies[policy].seconds =
        KEPT_OF_THE_PAST * bandit->policies[policy].seconds + seconds;
}

bool mf_is_worth_a_batch(const mf_bandit *bandit, int policy, mf_choices *choices) {
    double earnings = 0, seconds = 0;
    for (int i = 0; i < MF_POLICIES; i++) {
        earnings += bandit->policies[i].earnings;
        seconds += bandit->policies[i].seconds;
    }
    if (earnings <= 0 || seconds <= 0 || bandit->policies[policy].seconds <= 0)
        return true;
    double weight = PRIOR_BATCHES * (1 - KEPT_OF_THE_PAST) / MF_POLICIES,
           rate = (bandit->policies[policy].earnings + weight * earnings) /
                  (bandit->policies[policy].seconds + weight * seconds);
    /* One that earns at twice the mean rate is always run. */
    return mf_choose_fraction(choices) < fmax(rate / (2 * earnings / seconds), LEAST_CHANCE);
}
