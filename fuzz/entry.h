/* What coverage-guided fuzzers call. Their inputs are case files, so whatever they save opens in an
 * editor and goes straight to `misfold diff` and `misfold reduce`. */
#ifndef MF_FUZZ_ENTRY_H
#define MF_FUZZ_ENTRY_H

#include "oracles/target.h"

typedef struct {
    mf_registry registry;
    mf_limits limits;
    mf_target target;
} mf_fuzzer;

mf_status mf_fuzzer_open(mf_fuzzer *fuzzer, const char *target, mf_error *error);
void mf_fuzzer_close(mf_fuzzer *fuzzer);

/* Checks the case in `bytes`. If that is a finding, describes it in `report` and returns true.
 * Anything that is not a case with inputs is no finding. */
bool mf_fuzzer_check(mf_fuzzer *fuzzer, mf_span bytes, mf_buffer *report);

/* Replaces the case in `bytes` by a mutant, or by a generated case if it is none. Returns the new
 * size, which is at most `room`. */
size_t mf_fuzzer_mutate(mf_fuzzer *fuzzer, uint8_t *bytes, size_t size, size_t room, uint64_t seed);

#endif
