/* repro.py: a script that shows a failure with the engine alone. */
#ifndef MF_ORACLES_RUN_REPRO_SCRIPT_H
#define MF_ORACLES_RUN_REPRO_SCRIPT_H

#include "oracles/run/target.h"

#include <jansson.h>

typedef struct {
    const char *engine_source; /* a Python module of the engine's folder */
    const char *function;      /* in it, with the signature of a worker's action */
    const mf_module *module;
    json_t *options;
    const char *output; /* for an action that gives text: the wrong text. Otherwise NULL */
    const char *text;   /* in place of the module, if that is NULL */
} mf_repro;

void mf_append_repro_script(mf_buffer *out, const mf_target *target, const mf_evidence *evidence,
                            const mf_repro *repro);

#endif
