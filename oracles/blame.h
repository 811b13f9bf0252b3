/* What the targets share in finding the passes to blame. */
#ifndef MF_ORACLES_BLAME_H
#define MF_ORACLES_BLAME_H

#include "oracles/target.h"

/* They have one verdict and, if that is a crash, one normalised message. If `a` has a wrong value
 * to show, so has `b`. */
bool mf_is_same_failure(const mf_judgement *a, const mf_judgement *b);
/* Whether the evidence's case fails in the same way under other options. */
bool mf_fails_under(mf_target *target, const mf_evidence *evidence, const char *options);
/* For a target whose options are a pipeline: appends as little of this one as still fails, without
 * the "builtin.module(...)" round it. */
void mf_blame_pipeline(mf_target *target, const mf_evidence *evidence, const char *pipeline,
                       mf_buffer *culprits);
/* For a built-in target, whose engine is misfold: a script that judges the finding's case on it. */
void mf_append_diff_script(mf_buffer *script, const char *target);

#endif
