/* How much a finding matters to people who use the compiler. docs/findings.md has the scale. */
#ifndef MF_FUZZ_REPORT_SEVERITY_H
#define MF_FUZZ_REPORT_SEVERITY_H

#include "fuzz/store/folder.h"
#include "oracles/run/target.h"

/* What a failure takes that most programs lack. */
enum {
    MF_NEEDS_RARE_TYPE = 1,
    MF_NEEDS_EXTREME_VALUE = 2,
    MF_NEEDS_OPTIONS = 4,
    MF_NEEDS_LUCK = 8,
};

typedef struct {
    mf_severity severity;
    unsigned needs;
} mf_rating;

mf_rating mf_rate(const mf_evidence *evidence, bool flaky, const mf_limits *limits);
/* The same from a stored case's header. */
mf_rating mf_rate_case(const mf_case *test, const mf_limits *limits);
/* {"severity": "medium", "needs": ["a rare type"]} */
json_t *mf_rating_fields(mf_rating rating);
/* Gives those fields to the records that were stored without them. */
void mf_rate_old_findings(const mf_registry *registry, json_t *records);

#endif
