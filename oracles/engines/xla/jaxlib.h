/* What the targets that run in jaxlib share. */
#ifndef MF_ORACLES_ENGINES_XLA_JAXLIB_H
#define MF_ORACLES_ENGINES_XLA_JAXLIB_H

#include "oracles/run/python.h"
#include "oracles/run/repro_script.h"

extern const mf_engine mf_jaxlib_engine;
extern const mf_python_library mf_jaxlib;
extern const char mf_xla_engine_py[], mf_stablehlo_engine_py[];

mf_status mf_jaxlib_open(mf_target *target, mf_error *error);

/* Asks the worker, and frees `options`. It is sent the entry function as @main, and the inputs
 * unless the action gives `text` and their shapes are static. */
mf_status mf_jaxlib_ask(mf_target *target, const char *action, json_t *options, const mf_case *test,
                        mf_outcome *outcome, mf_buffer *text, mf_error *error);

#endif
