/* Regions that answer yes or no about scalars: a sort's comparator, select_and_scatter's select. */
#ifndef MF_DIALECT_STABLEHLO_PREDICATE_H
#define MF_DIALECT_STABLEHLO_PREDICATE_H

#include "dialect/stablehlo/stablehlo.h"

typedef struct {
    bool yes;     /* nominally */
    bool certain; /* no permitted evaluation answers otherwise */
} mf_hlo_answer;

mf_status mf_hlo_require_predicate(mf_inference *in, const mf_block *body, mf_types arguments,
                                   const char *what);
/* Runs the region on `scalars`, whose contents it replaces. */
mf_status mf_hlo_ask(mf_frame *frame, const mf_region *region, mf_tensors *scalars,
                     mf_hlo_answer *answer);

#endif
