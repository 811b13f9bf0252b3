/* Judges a deep model's transformation in steps. The values that both graphs have under one name
 * (ir/node_name.h) are the cuts, and misfold's own run of the second stands for a target's. */
#ifndef MF_ORACLES_JUDGE_COUNTERPARTS_H
#define MF_ORACLES_JUDGE_COUNTERPARTS_H

#include "oracles/judge/stepwise.h"

/* Whether the functions have such a value. */
bool mf_has_counterparts(const mf_op *before, const mf_op *after);
/* On the first set of the case's inputs. Overwrites the judgement and the steps, which the caller
 * frees whatever the outcome. */
mf_status mf_judge_counterparts(const mf_case *before, const mf_op *after, mf_latitude latitude,
                                const mf_limits *limits, mf_judgement *judgement, mf_steps *steps,
                                mf_error *error);

#endif
