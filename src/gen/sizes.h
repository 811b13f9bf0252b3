/* Choosing dynamic sizes that pass the constants in the code, such as the size of a tile. */
#ifndef MF_GEN_SIZES_H
#define MF_GEN_SIZES_H

#include "eval/case.h"

enum { MF_MOST_THRESHOLDS = 32, MF_MOST_SIZINGS = 512 };

/* Numbers at which code may behave otherwise, with the likeliest first. It starts zeroed. */
typedef struct {
    int count;
    int64_t at[MF_MOST_THRESHOLDS];
} mf_thresholds;

/* Adds the whole numbers in the attributes and types of a function and those that it calls, or in
 * a text such as a pipeline. */
void mf_note_function_thresholds(mf_thresholds *thresholds, const mf_op *function);
void mf_note_text_thresholds(mf_thresholds *thresholds, mf_span text);

/* The dynamic dimensions of a function's arguments, which are numbered in order, each have the
 * size `usual` or, if their bit is set in `stretched`, `size`. Those past 63 share its bit. */
typedef struct {
    int64_t usual, size;
    uint64_t stretched;
} mf_sizing;

typedef struct {
    int count;
    mf_sizing at[MF_MOST_SIZINGS];
} mf_sizings;

/* Sizes below, at and above each threshold, the usual tile sizes and their multiples, with the most
 * telling first. Dimensions that must agree, as runs on small inputs show, are stretched together.
 * There are none if the function has no dynamic dimension. */
void mf_plan_sizings(const mf_op *function, mf_thresholds thresholds, const mf_limits *limits,
                     mf_sizings *sizings);

#endif
