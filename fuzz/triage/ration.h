/* Which failures a timed hunt triages. One broken pass can fail more cases than there is time to
 * reduce, and would keep the hunt from all the others. So each pass is charged with the time that
 * went into failures which it changed and which proved to be findings already. A zeroed ration has
 * no charges. */
#ifndef MF_FUZZ_TRIAGE_RATION_H
#define MF_FUZZ_TRIAGE_RATION_H

#include "base/counters.h"

typedef struct {
    mf_counters milliseconds; /* by pass, since it last had a part in a new cause */
    double seconds;           /* of all repeats */
} mf_ration;

/* Whether to triage a failure that these passes changed, `elapsed` seconds into the hunt. One of
 * them must have been charged no more than a few times what is left of the repeats' share of that
 * time. */
bool mf_ration_allows(mf_ration *ration, const mf_strings *passes, double elapsed);
void mf_charge_repeat(mf_ration *ration, const mf_strings *passes, double seconds);
void mf_credit_news(mf_ration *ration, const mf_strings *passes);

#endif
