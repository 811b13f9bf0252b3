/* Seeds: the cases in a file, be it a case file or a lit test with many parts and functions. */
#ifndef MF_FUZZ_CORPUS_SEEDS_H
#define MF_FUZZ_CORPUS_SEEDS_H

#include "eval/case.h"
#include "format/source.h"

typedef struct {
    mf_case *items;
    int count, capacity;
    bool lowers; /* set by the caller: a case may have ops that misfold lacks */
} mf_seeds;

/* Appends a case for each part of the file that names its inputs or its entry, and for each
 * function of any other part. Each has inputs on which it gives something to judge. Returns how
 * many parts and functions were left out, being invalid or beyond the interpreter. */
int mf_read_seeds(const mf_registry *registry, const mf_source *source, const mf_limits *limits,
                  mf_seeds *seeds);
/* The limits to read a file of seeds with, which may hold a real model (fuzz/corpus/harvest.h). */
mf_limits mf_limits_for_seeds(const mf_limits *limits);
void mf_seeds_free(mf_seeds *seeds);

#endif
