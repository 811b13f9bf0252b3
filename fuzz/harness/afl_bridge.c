/* Lets AFL++ run code that is instrumented for libFuzzer, so that one build serves both and AFL++
 * sees the feature counters too. Each counter gets a guard from AFL++'s runtime, and after each
 * input its count moves to the place in AFL++'s map that the guard names. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* The compiler, the linker and AFL++ choose these names. */
// NOLINTBEGIN(bugprone-reserved-identifier)
extern uint8_t *__afl_area_ptr;
extern uint8_t __start___libfuzzer_extra_counters[] __attribute__((weak));
extern uint8_t __stop___libfuzzer_extra_counters[] __attribute__((weak));
void __sanitizer_cov_trace_pc_guard_init(uint32_t *start, uint32_t *stop);
void __sanitizer_cov_8bit_counters_init(uint8_t *start, uint8_t *stop);
void __sanitizer_cov_pcs_init(const uintptr_t *start, const uintptr_t *stop);
void __sanitizer_cov_trace_pc_indir(uintptr_t callee);
int __real_LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
int __wrap_LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
/* A sanitizer's runtime has one too. */
__attribute__((weak)) _Thread_local uintptr_t __sancov_lowest_stack;
// NOLINTEND(bugprone-reserved-identifier)

typedef struct {
    uint8_t *counters;
    uint32_t *guards;
    size_t count;
} counter_range;

static counter_range edges, features;

static counter_range guard(uint8_t *start, const uint8_t *stop) {
    size_t count = (size_t)(stop - start);
    counter_range range = {start, calloc(count + 1, sizeof(uint32_t)), count};
    if (count)
        __sanitizer_cov_trace_pc_guard_init(range.guards, range.guards + count);
    return range;
}

void __sanitizer_cov_8bit_counters_init(uint8_t *start, uint8_t *stop) {
    if (edges.counters)
        return;
    edges = guard(start, stop);
    features = guard(__start___libfuzzer_extra_counters, __stop___libfuzzer_extra_counters);
}

void __sanitizer_cov_pcs_init(const uintptr_t *start, const uintptr_t *stop) {}
void __sanitizer_cov_trace_pc_indir(uintptr_t callee) {}

/* Most counters are zero, so they are skipped a word at a time. Where inputs are cases, and so have
 * features, how often an edge is taken tells only of their size. */
static void report(const counter_range *range) {
    for (size_t i = 0; i < range->count; i++) {
        uint64_t word = 1;
        if (i % sizeof word == 0 && i + sizeof word <= range->count)
            memcpy(&word, range->counters + i, sizeof word);
        if (!word)
            i += sizeof word - 1;
        else if (range->counters[i])
            __afl_area_ptr[range->guards[i]] = features.count ? 1 : range->counters[i];
    }
}

int __wrap_LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    memset(edges.counters, 0, edges.count);
    if (features.count)
        memset(features.counters, 0, features.count);
    int result = __real_LLVMFuzzerTestOneInput(bytes, size);
    report(&edges);
    report(&features);
    return result;
}
