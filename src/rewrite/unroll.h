/* Unrolling of loops whose first region yields a condition. */
#ifndef MF_REWRITE_UNROLL_H
#define MF_REWRITE_UNROLL_H

#include "rewrite/constants.h"

/* How many trips such a loop makes, if constants decide it and there are at most `most`; otherwise,
 * or for any other op, -1. */
int mf_count_trips(mf_constants *constants, const mf_op *loop, int most);
/* Replaces the loop by copies of its regions, given that count. */
void mf_unroll_trips(mf_op *loop, int trips);
/* Whether each value that a loop carries keeps exactly one type, as unrolling needs. */
bool mf_carries_static_types(const mf_op *loop);

#endif
