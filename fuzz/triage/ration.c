#include "fuzz/triage/ration.h"

#include <math.h>

#define SHARE_OF_REPEATS 0.4
/* A pass alone then gets four fifths of that. */
#define CREDIT 4

bool mf_ration_allows(mf_ration *ration, const mf_strings *passes, double elapsed) {
    double left = fmax(SHARE_OF_REPEATS * elapsed - ration->seconds, 0);
    MF_EACH (i, *passes)
        if ((double)mf_count(&ration->milliseconds, passes->items[i], 0)->count <=
            1000 * CREDIT * left)
            return true;
    return !passes->count;
}

void mf_charge_repeat(mf_ration *ration, const mf_strings *passes, double seconds) {
    ration->seconds += passes->count ? seconds : 0;
    MF_EACH (i, *passes)
        mf_count(&ration->milliseconds, passes->items[i], (int64_t)ceil(1000 * seconds));
}

void mf_credit_news(mf_ration *ration, const mf_strings *passes) {
    MF_EACH (i, *passes)
        mf_count(&ration->milliseconds, passes->items[i], 0)->count = 0;
}
