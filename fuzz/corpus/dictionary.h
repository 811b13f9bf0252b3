/* A fuzzer's dictionary. For each rule that the target has tried, it has a lead: the case in which
 * the rule got farthest, with what the rule compared there (rewrite/approach.h).
 *
 * The leads lie in shared memory, since AFL++ runs cases in one process and mutates them in
 * another. The two take turns, so there is no lock. */
#ifndef MF_FUZZ_CORPUS_DICTIONARY_H
#define MF_FUZZ_CORPUS_DICTIONARY_H

#include "fuzz/corpus/features.h"
#include "rewrite/approach.h"

typedef struct {
    mf_onlooker onlooker; /* for the target */
    int file;             /* a descriptor, which child processes inherit */
    struct mf_leads *leads;
    /* Of the run in hand. */
    MF_ARRAY(mf_approach) advances;
    mf_features reached;
} mf_dictionary;

/* `file` is that of a dictionary to share, or -1. Close it whatever the outcome. */
mf_status mf_open_dictionary(mf_dictionary *dictionary, int file, mf_error *error);
void mf_close_dictionary(mf_dictionary *dictionary);

/* Ends a run of the case in `text`, and appends a feature for how far each rule got. With an empty
 * text it forgets the run. */
void mf_learn_from_run(mf_dictionary *dictionary, mf_span text, mf_features *features);
/* The lead to pursue next, or NULL if there is none. It is good until the next run. */
const mf_approach *mf_choose_lead(mf_dictionary *dictionary, mf_choices *choices, mf_span *text);

#endif
