/* libFuzzer: mutates cases, and checks each on the target `rewrite`. */
#include "fuzz/entry.h"

#include <stdio.h>

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);

/* libFuzzer's callbacks take no context. */
static mf_fuzzer fuzzer;

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    mf_error error;
    if (mf_fuzzer_open(&fuzzer, "rewrite", &error) != MF_OK) {
        fprintf(stderr, "misfold: error: %s\n", error.message);
        exit(2);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    mf_buffer report = {0};
    if (mf_fuzzer_check(&fuzzer, (mf_span){(const char *)bytes, size}, &report)) {
        fputs(report.bytes, stderr);
        abort();
    }
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    return mf_fuzzer_mutate(&fuzzer, bytes, size, room, seed);
}
