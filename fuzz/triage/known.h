/* Causes that are no news: the findings and case files under --known, and those that misfold ships.
 *
 * A known case excuses a cause only if it is recorded to fail on the engine in hand, and still
 * does. A finding is then recognised by its stored id. Failing that, known cases that look related
 * are named as the hunt would name them: first as they stand, which takes a few runs, and then by a
 * full triage. So a plain case file serves too, and so does a finding whose id came from another
 * target, version or release of misfold. */
#ifndef MF_FUZZ_TRIAGE_KNOWN_H
#define MF_FUZZ_TRIAGE_KNOWN_H

#include "fuzz/store/shipped.h"
#include "fuzz/triage/triage.h"

/* What a known case came to on one target. */
typedef struct {
    const mf_target *target;
    char *id;    /* NULL if it does not fail there */
    bool exotic; /* see mf_is_exotic */
    mf_strings aliases;
    bool triaged;
    uint64_t kinds; /* of the ops that its essence needs */
} mf_naming;

typedef struct {
    mf_case test;
    char *id; /* NULL unless it is a finding */
    mf_shipped shipped;
    char *name; /* NULL unless it is shipped */
    MF_ARRAY(mf_naming) namings;
} mf_known_case;

/* A zeroed one knows nothing. */
typedef struct {
    MF_ARRAY(mf_known_case) cases;
    double deadline; /* if not 0, no case is reduced past this value of mf_now() */
} mf_known;

/* These add to it. Free it whatever the outcome. */
mf_status mf_read_known(mf_known *known, const mf_registry *registry, const char *path,
                        const mf_limits *limits, mf_error *error);
/* The shipped causes of the releases that the targets run. */
void mf_add_shipped(mf_known *known, const mf_target *targets, int count);

/* A known case of the cause `id`, of which `failure` is the reduced case; or NULL. No shipped one
 * excuses a failure that has a baseline. */
const mf_known_case *mf_find_known(mf_known *known, const char *id, const mf_failure *failure);
/* Whether a known case is recorded to fail as this does, and could lie within it. It runs nothing.
 */
bool mf_may_be_known(const mf_known *known, const mf_failure *failure);
/* The same for a failure that has not been triaged, which takes until its deadline at most. */
const mf_known_case *mf_recognise(mf_known *known, mf_failure *failure);
void mf_known_free(mf_known *known);

#endif
