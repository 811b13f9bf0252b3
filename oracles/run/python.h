/* Targets whose engine is a Python library: one worker each, which begins the target's `state`. */
#ifndef MF_ORACLES_RUN_PYTHON_H
#define MF_ORACLES_RUN_PYTHON_H

#include "oracles/run/engine.h"
#include "oracles/run/worker.h"

typedef struct {
    const mf_engine *engine;
    const char *library;        /* what messages call it */
    const char *const *modules; /* each name and then its source, the main one first; then NULL */
} mf_python_library;

typedef struct {
    mf_worker worker;
    char *python;
    mf_strings environment;
    MF_ARRAY(const char *) arguments;
    mf_arena arena; /* for the rest of the target's state */
} mf_python_state;

/* `size` is that of the whole state. */
mf_status mf_python_open(mf_target *target, const mf_python_library *library, size_t size,
                         mf_error *error);
void mf_python_close(mf_target *target);
void mf_python_reset(mf_target *target, bool wholly);

/* Asks the worker, and frees the request's options. An internal error is a crash, and any other is
 * unsupported. */
mf_status mf_python_ask(mf_target *target, const mf_request *request, mf_outcome *outcome,
                        mf_buffer *text, mf_error *error);

#endif
