/* repro.py: a script that shows a failure with the engine alone. */
#ifndef MF_ORACLES_RUN_REPRO_SCRIPT_H
#define MF_ORACLES_RUN_REPRO_SCRIPT_H

#include "oracles/run/target.h"

#include <jansson.h>

typedef struct {
    const char *engine_source; /* a Python module of the engine's folder */
    const char *function;      /* in it, with the signature of a worker's action */
    json_t *options;           /* taken over */
    const char *output;        /* for an action that gives text: the wrong text. Otherwise NULL */
    const char *text; /* what the engine reads, unless that is the case with its entry as @main */
} mf_repro;

/* Appends the script, and returns its file's name, as a target's `reproduce` does. */
const char *mf_write_repro(const mf_target *target, const mf_evidence *evidence, mf_repro repro,
                           mf_buffer *out);

void mf_append_python_bytes(mf_buffer *out, mf_span bytes);

#endif
