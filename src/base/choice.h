/* The source of every random choice: a seeded generator. It is a plain value, so a copy repeats the
 * same choices.
 *
 * C leaves the order of a call's arguments open. Make at most one choice in them, or the same seed
 * will give different cases under gcc and clang. */
#ifndef MF_BASE_CHOICE_H
#define MF_BASE_CHOICE_H

#include "base/memory.h"

#include <stdbool.h>

typedef struct {
    uint64_t state;
} mf_choices;

/* Each `stream` of a seed is independent of the others. */
mf_choices mf_choices_from_seed(uint64_t seed, uint64_t stream);

uint64_t mf_choose_bits(mf_choices *choices);
/* From 0 to count - 1. */
int mf_choose(mf_choices *choices, int count);
/* From low to high, both included. */
int64_t mf_choose_between(mf_choices *choices, int64_t low, int64_t high);
bool mf_chance(mf_choices *choices, int percent);
/* In [0, 1). */
double mf_choose_fraction(mf_choices *choices);
/* Fills `items` with 0 to count - 1 in a random order. */
void mf_choose_order(mf_choices *choices, int64_t *items, int count);

#define MF_CHOOSE_FROM(choices, array) ((array)[mf_choose(choices, MF_COUNT(array))])

#endif
