/* Targets that are an MLIR pipeline inside a Python library. The options are a pipeline, which
 * stands in for the target's own. The worker's action "transform" runs it. */
#ifndef MF_ORACLES_RUN_PIPELINE_H
#define MF_ORACLES_RUN_PIPELINE_H

#include "oracles/run/target.h"

/* For `open`, once the worker runs. */
mf_status mf_check_pipeline(mf_target *target, mf_error *error);
mf_status mf_run_in_pipeline(mf_target *target, const mf_case *test, const char *options,
                             mf_outcome *outcome, mf_error *error);
void mf_blame_in_pipeline(mf_target *target, const mf_evidence *evidence, mf_blame *blame);
/* `tool` is upstream's command for the same passes, with flags that make it print as the worker
 * does. */
bool mf_show_pipeline(mf_target *target, const mf_evidence *evidence, const char *tool,
                      const char *text, mf_buffer *command, mf_buffer *output);
const char *mf_reproduce_pipeline(mf_target *target, const mf_evidence *evidence,
                                  const char *engine_source, mf_buffer *script);

#endif
