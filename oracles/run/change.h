/* What the guilty pass did to a failing case. */
#ifndef MF_ORACLES_RUN_CHANGE_H
#define MF_ORACLES_RUN_CHANGE_H

#include "oracles/run/target.h"

/* The program on either side of the pass. A zeroed one says nothing, and may be freed. */
typedef struct mf_change {
    mf_module *before, *after; /* for a target that gives modules */
    mf_buffer before_text, after_text;
    const char *language; /* of the texts, as a file's extension */
} mf_change;

/* For a wrong result that has been blamed. It runs the target once or twice. */
mf_change mf_find_change(mf_target *target, const mf_evidence *evidence);
void mf_change_free(mf_change *change);

/* What an engine's last pass is given, which the caller frees. NULL if the pipeline is NULL or has
 * one pass, or if the others fail. */
mf_module *mf_run_earlier_passes(mf_target *target, const mf_case *test, const char *pipeline);

#endif
