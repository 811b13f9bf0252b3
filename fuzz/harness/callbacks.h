/* What fuzz targets share. One whose inputs are cases defines mf_open_fuzz_target, and callbacks.c
 * does the rest. One that takes raw bytes defines libFuzzer's callback itself. */
#ifndef MF_FUZZ_HARNESS_CALLBACKS_H
#define MF_FUZZ_HARNESS_CALLBACKS_H

#include "dialect/all.h"
#include "fuzz/harness/entry.h"

#include <stdio.h>

mf_status mf_open_fuzz_target(mf_fuzzer *fuzzer, mf_error *error);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

/* The fuzzer owns the process, and calls with nothing but bytes. */
static inline const mf_registry *mf_fuzz_registry(void) {
    static mf_registry registry;
    if (!registry.module)
        mf_register_all(&registry);
    return &registry;
}

/* For a step that may only succeed, or meet a limit. `text` shows what it was given. */
static inline void mf_insist(mf_status status, const mf_error *error, const char *text) {
    if (status == MF_OK || status == MF_LIMIT)
        return;
    fprintf(stderr, "%d: %s, in:\n%s\n", error->location.line, error->message, text);
    abort();
}

#endif
