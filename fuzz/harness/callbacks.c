/* libFuzzer's callbacks. AFL++'s driver calls only the first, and LLVMFuzzerTestOneInput. */
#include "fuzz/harness/callbacks.h"

#include <stdio.h>

int LLVMFuzzerInitialize(int *count, char ***arguments);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t room, unsigned seed);

/* The callbacks take no context. */
static mf_fuzzer fuzzer;
/* libFuzzer clears these before each input, and counts them as coverage after it. */
__attribute__((used, section("__libfuzzer_extra_counters"))) static uint8_t features[1 << 16];

static void close_fuzzer(void) {
    mf_fuzzer_close(&fuzzer);
}

static void require(mf_status status, const mf_error *error) {
    if (status != MF_OK) {
        fprintf(stderr, "misfold: error: %s\n", error->message);
        exit(status == MF_MISSING ? 3 : 2);
    }
}

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    mf_error error;
    require(mf_open_fuzz_target(&fuzzer, &error), &error);
    atexit(close_fuzzer);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    mf_buffer report = {0};
    mf_error error;
    require(mf_fuzzer_check(&fuzzer, (mf_span){(const char *)bytes, length}, &report, &error),
            &error);
    if (report.length) {
        fputs(report.bytes, stderr);
        abort();
    }
    MF_EACH (i, fuzzer.features)
        features[fuzzer.features.items[i] % sizeof features] = 1;
    return 0;
}

/* Returns the size of what it wrote to `out`. */
static size_t breed(mf_span parent, mf_span donor, uint8_t *out, size_t room, unsigned seed) {
    mf_buffer child = {0};
    mf_fuzzer_mutate(&fuzzer, parent, donor, room, seed, &child);
    size_t size = child.length;
    memcpy(out, mf_buffer_text(&child), size);
    mf_buffer_free(&child);
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    return breed((mf_span){(const char *)bytes, size}, (mf_span){0}, bytes, room, seed);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t room, unsigned seed) {
    /* libFuzzer crosses as often as it mutates, which is too often. */
    enum { ONE_IN = 4 };
    mf_span donor = {(const char *)second, seed % ONE_IN ? 0 : second_size};
    return breed((mf_span){(const char *)first, first_size}, donor, out, room, seed);
}
