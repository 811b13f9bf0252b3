/* Findings: one plain directory for each cause, OUT/findings/ID. docs/findings.md lists its files.
 */
#ifndef MF_FUZZ_FINDING_H
#define MF_FUZZ_FINDING_H

#include "oracles/target.h"

#include <jansson.h>

/* The version of finding.json. */
enum { MF_FINDING_FORMAT = 1 };

typedef struct {
    const char *id;
    mf_target *target;
    mf_evidence evidence; /* the reduced case */
    const mf_case *original;
    const char *original_options;
    const char *culprits; /* "" if none is known */
    bool flaky;
} mf_finding;

/* {"record": finding.json, "files": {name: contents}}: what a job sends its parent. */
json_t *mf_finding_bundle(const mf_finding *finding);

/* Writes a bundle under a temporary name and renames it, so that a finding is whole or absent. If
 * the folder has this finding already, that one is kept. Gives the record of the one that is there,
 * with "case" set to the path of its reduced case. */
mf_status mf_store_finding(const char *out, json_t *bundle, json_t **record, mf_error *error);
/* Adds to the hits in a stored finding's finding.json. */
mf_status mf_add_hits(const char *out, const char *id, int64_t hits, mf_error *error);

/* Gives a failing case the notes that record its target, verdict and results. */
void mf_note_failure(mf_case *test, const mf_target *target, const char *options,
                     const mf_judgement *judgement);

#endif
