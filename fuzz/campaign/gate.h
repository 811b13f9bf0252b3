/* What --fail-on and --min-conclusive make of some results. `hunt` is the one that has just given
 * them, or NULL. */
#ifndef MF_FUZZ_CAMPAIGN_GATE_H
#define MF_FUZZ_CAMPAIGN_GATE_H

#include "fuzz/campaign/campaign.h"

typedef struct {
    bool verdicts[MF_VERDICT_COUNT], flaky, unsettled;
    double least_conclusive;
} mf_gate;

mf_status mf_read_fail_on(const char *list, mf_gate *gate, mf_error *error);
bool mf_fails_gate(const mf_gate *gate, const mf_results *results, const mf_campaign *hunt);
/* Appends a line for each way in which too little was checked. */
void mf_find_gaps(const mf_gate *gate, const mf_results *results, const mf_campaign *hunt,
                  mf_strings *gaps);

#endif
