/* What coverage-guided fuzzers call. Their inputs are case files, so whatever they save opens in an
 * editor and goes straight to `misfold diff` and `misfold reduce`. */
#ifndef MF_FUZZ_HARNESS_ENTRY_H
#define MF_FUZZ_HARNESS_ENTRY_H

#include "fuzz/corpus/dictionary.h"
#include "oracles/run/target.h"

/* It points into itself, so it stays where it was opened. */
typedef struct {
    mf_registry registry;
    mf_limits limits;
    mf_target target;
    mf_features features; /* of the case that was last checked, and of what it made fire */
    mf_dictionary dictionary;
} mf_fuzzer;

/* A fuzzer that checks cases in one process and mutates them in another opens the second first, and
 * passes on its dictionary's `file` in this variable. */
#define MF_DICTIONARY_VARIABLE "MISFOLD_DICTIONARY_FD"

/* `target` may be NULL, for the one that MISFOLD_TARGET names. Close it whatever the outcome. */
mf_status mf_fuzzer_open(mf_fuzzer *fuzzer, const char *target, mf_error *error);
void mf_fuzzer_close(mf_fuzzer *fuzzer);

/* Checks the case in `bytes`, under the options in its header. If that is a finding, describes it
 * in `report`. Anything that is not a case with inputs is no finding. Fails only if the target can
 * run no case. */
mf_status mf_fuzzer_check(mf_fuzzer *fuzzer, mf_span bytes, mf_buffer *report, mf_error *error);

/* Writes a case of at most `room` bytes to `child`, which is empty, or else leaves it so. It is a
 * mutant of `parent`, crossed with `donor` if that is a case, or a generated case if `parent` is
 * none. Now and then it comes from the dictionary instead. */
void mf_fuzzer_mutate(mf_fuzzer *fuzzer, mf_span parent, mf_span donor, size_t room, uint64_t seed,
                      mf_buffer *child);
/* Likewise a case that has fewer ops and bytes than `parent`. */
void mf_fuzzer_trim(mf_fuzzer *fuzzer, mf_span parent, uint64_t seed, mf_buffer *child);

#endif
