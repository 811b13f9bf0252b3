/* The part of the judge that holds one trace against another. */
#ifndef MF_ORACLES_JUDGE_EFFECTS_H
#define MF_ORACLES_JUDGE_EFFECTS_H

#include "oracles/judge/judge.h"

/* Pronounces a miscompile, and returns true, unless `expected` permits `observed`. Traces that
 * cannot be compared are unsupported. */
bool mf_find_wrong_effect(mf_latitude latitude, const mf_trace *expected, const mf_trace *observed,
                          mf_judgement *judgement);
/* "@read(1 : i32) -> 7 : i32". */
void mf_append_event(mf_buffer *out, const mf_event *event);

#endif
