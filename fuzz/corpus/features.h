/* Features: what a case puts in front of a compiler, as numbers that can be counted. They guide a
 * search where no coverage can be had, and add to coverage where it can: a table of rules takes the
 * same path through its matcher for every op. */
#ifndef MF_FUZZ_CORPUS_FEATURES_H
#define MF_FUZZ_CORPUS_FEATURES_H

#include "oracles/run/target.h"

/* Hashes, on the heap. One may be listed more than once. */
typedef MF_ARRAY(uint64_t) mf_features;

/* Appends one for each op with its element type, its class of shape, the op round it and each class
 * of attribute; and for each operand, with its producer or its class of constant. */
void mf_list_features(const mf_module *module, mf_features *features);
/* Appends one for each rule and lowering that the target has counted, and for each kind of op in
 * the module that it has just rewritten, with the pass if `options` are just one. */
void mf_list_fired(const mf_target *target, const mf_module *module, const char *options,
                   const mf_judgement *judgement, mf_features *features);

/* A zeroed set is empty. */
typedef struct {
    mf_arena arena;
    mf_map members;
} mf_feature_set;

/* Returns whether any was new. */
bool mf_add_features(mf_feature_set *set, const mf_features *features);
void mf_feature_set_free(mf_feature_set *set);

#endif
