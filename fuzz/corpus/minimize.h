/* Finds few files of a corpus that between them have all of its features. */
#ifndef MF_FUZZ_CORPUS_MINIMIZE_H
#define MF_FUZZ_CORPUS_MINIMIZE_H

#include "oracles/run/target.h"

/* The caller frees both lists. */
typedef struct {
    mf_strings kept, redundant; /* paths */
    int64_t features;
} mf_minimized;

/* Only a file that a hunt or a fuzzer saved can be redundant, and only if it is a case on which no
 * target fails. Features include what fires in the targets. */
mf_status mf_minimize_corpus(const char *folder, mf_target *targets, int target_count,
                             mf_minimized *result, mf_error *error);

#endif
