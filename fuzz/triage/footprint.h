/* What a pass did to a case, in terms that do not depend on the ops that it left alone. */
#ifndef MF_FUZZ_TRIAGE_FOOTPRINT_H
#define MF_FUZZ_TRIAGE_FOOTPRINT_H

#include "oracles/run/change.h"

typedef struct {
    const mf_op
        *site;      /* the last op of a kind that became fewer, or else the first of a new kind */
    bool removes;   /* which of those it is */
    uint64_t kinds; /* a hash of all such kinds */
} mf_footprint;

/* It has no site if the pass only moved, copied or edited ops. */
mf_footprint mf_footprint_of(const mf_change *change);

#endif
