/* Causes that the user has already: the findings and case files under --known.
 *
 * A known case excuses a cause only if it is recorded to fail on the engine in hand, and still
 * does. A finding is then recognised by its stored id. Failing that, known cases that look related
 * are triaged, which names them as the hunt would. So a plain case file serves too, and so does a
 * finding whose id came from another target or version. */
#ifndef MF_FUZZ_TRIAGE_KNOWN_H
#define MF_FUZZ_TRIAGE_KNOWN_H

#include "fuzz/triage/triage.h"

typedef struct {
    mf_case test;
    char *id; /* NULL unless it is a finding */
    MF_ARRAY(const mf_target *) tried_on;
} mf_known_case;

/* A zeroed one knows nothing. */
typedef struct {
    MF_ARRAY(mf_known_case) cases;
} mf_known;

/* Free it whatever the outcome. */
mf_status mf_read_known(mf_known *known, const mf_registry *registry, const char *path,
                        const mf_limits *limits, mf_error *error);
/* Whether the cause `id`, of which `failure` is the reduced case, is known. The causes of the cases
 * that are triaged on the way are added to `causes`, and are known too. */
bool mf_is_known(mf_known *known, const char *id, const mf_failure *failure, mf_causes *causes);
/* Whether any known case is recorded to fail as this does. It runs nothing. */
bool mf_may_be_known(const mf_known *known, const mf_failure *failure);
void mf_known_free(mf_known *known);

#endif
