/* Features: what a case puts in front of a compiler, as numbers that can be counted. They guide a
 * search where no coverage can be had, and add to coverage where it can: a table of rules takes the
 * same path through its matcher for every op. */
#ifndef MF_FUZZ_FEATURES_H
#define MF_FUZZ_FEATURES_H

#include "ir/ir.h"

/* Hashes, on the heap. One may be listed more than once. */
typedef MF_ARRAY(uint64_t) mf_features;

/* Appends one for each op with its element type, its class of shape, the op round it and each class
 * of attribute; and for each operand, with its producer or its class of constant. */
void mf_list_features(const mf_module *module, mf_features *features);
/* That of one of a target's counters: a rule, a lowering or a pass that fired. */
uint64_t mf_counter_feature(const char *name);

#endif
