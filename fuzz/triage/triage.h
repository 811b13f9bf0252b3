/* From a failure to a finding: whether its cause has been met, and what it is called. */
#ifndef MF_FUZZ_TRIAGE_TRIAGE_H
#define MF_FUZZ_TRIAGE_TRIAGE_H

#include "fuzz/report/finding.h"
#include "fuzz/triage/failure.h"

/* Gives the failure's cause, with a hit added. After an interrupt it cannot be relied on. */
const mf_cause *mf_triage(mf_failure *failure, mf_causes *causes);
/* The id that the failure would have if it were reduced already. The caller frees it. */
char *mf_name_as_it_stands(mf_failure *failure);
/* A failure that was investigated, to be written up. It borrows from both arguments. */
mf_finding mf_finding_of(const mf_failure *failure, const char *id);
/* Whether it has a rare type or an extreme value. */
bool mf_is_exotic(const mf_failure *failure);

#endif
