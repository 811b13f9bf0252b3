/* Reading a file through the engine whose format it is in. */
#ifndef MF_ORACLES_RUN_CONVERTER_H
#define MF_ORACLES_RUN_CONVERTER_H

#include "format/format.h"
#include "oracles/run/engine.h"

extern const char mf_bootstrap_py[];

/* The engine's program reads the file on standard input, and prints text. */
typedef struct {
    const char *what; /* "MLIR bytecode" */
    const mf_engine *engine;
    const char *const *arguments; /* ends in NULL */
    /* If it fails, it prints why on standard output, perhaps as "LINE:COLUMN: error: WHY", and any
     * other failure is the engine's. Otherwise the first line of standard error says why. */
    bool explains;
} mf_converter;

mf_status mf_run_converter(const mf_converter *converter, mf_span file, mf_buffer *out,
                           mf_error *error);
/* For one that prints MLIR. That is laid out as `misfold opt` would print it, so that users can see
 * the lines that messages speak of. */
mf_status mf_convert_to_mlir(const mf_converter *converter, const mf_reading *reading, mf_span file,
                             mf_buffer *out, mf_error *error);

#endif
