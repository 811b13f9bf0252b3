/* Shrinking of pass pipelines in MLIR's textual form: "builtin.module(a,func.func(b{x=1 y=2}))". */
#ifndef MF_REDUCE_PIPELINE_H
#define MF_REDUCE_PIPELINE_H

#include "base/text.h"

int mf_count_passes(const char *pipeline);
/* Its name alone. Empty if there is none. */
mf_span mf_last_pass(const char *pipeline);
/* Drops every pass and pass option that `fails` holds without, but never the last pass. Any text is
 * taken. The caller frees the result. */
char *mf_shrink_pipeline(const char *pipeline, bool (*fails)(void *context, const char *pipeline),
                         void *context);

#endif
