/* What the targets that run in jaxlib share: one worker each, which is the target's `state`. */
#ifndef MF_ORACLES_TARGETS_JAXLIB_H
#define MF_ORACLES_TARGETS_JAXLIB_H

#include "oracles/engine.h"
#include "oracles/repro_script.h"
#include "oracles/worker.h"

extern const mf_engine mf_jaxlib_engine;
extern const char mf_xla_engine_py[], mf_stablehlo_engine_py[];

mf_status mf_jaxlib_open(mf_target *target, mf_error *error);
void mf_jaxlib_close(mf_target *target);
void mf_jaxlib_reset(mf_target *target);

/* Asks the worker, and frees `options`. An action that gives `text` is sent the module as it is;
 * one that gives results is sent the inputs, and the entry function as @main. An internal error is
 * a crash, and any other is unsupported. */
mf_status mf_jaxlib_ask(mf_target *target, const char *action, json_t *options, const mf_case *test,
                        mf_outcome *outcome, mf_buffer *text, mf_error *error);

/* Writes repro.py for an action that gives results, frees `options`, and returns the file's name.
 */
const char *mf_jaxlib_reproduce(const mf_target *target, const mf_evidence *evidence,
                                const char *engine_source, const char *function, json_t *options,
                                mf_buffer *script);

#endif
