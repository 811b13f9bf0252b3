/* The source of every random choice: a seeded generator. It is a plain value, so a copy repeats the
 * same choices.
 *
 * C leaves the order of a call's arguments open. Make at most one choice in them, or the same seed
 * will give different cases under gcc and clang. */
#ifndef MF_BASE_CHOICE_H
#define MF_BASE_CHOICE_H

#include "base/policy.h"

#include <stdbool.h>

typedef struct {
    uint64_t state;
    mf_policy policy;
} mf_choices;

/* Each `stream` of a seed is independent of the others. */
mf_choices mf_choices_from_seed(uint64_t seed, uint64_t stream);

uint64_t mf_choose_bits(mf_choices *choices);
/* From 0 to count - 1. */
int mf_choose(mf_choices *choices, int count);
/* From low to high, both included. */
int64_t mf_choose_between(mf_choices *choices, int64_t low, int64_t high);
bool mf_chance(mf_choices *choices, int percent);
/* With the percentage that the policy has for this weight. */
#define MF_CHANCE(choices, name, usual) mf_chance(choices, MF_WEIGHT(choices, name, usual))
/* One of the first `count` items, each as often as its member `field` says; -1 if all are 0. */
#define MF_CHOOSE_WEIGHTED(choices, items, count, field)                                           \
    mf_choose_weighted(choices, &(items)->field, sizeof *(items), count)
int mf_choose_weighted(mf_choices *choices, const int *first, size_t stride, int count);
/* The same for a caller that knows the total of the weights. */
int mf_choose_of_total(mf_choices *choices, const int *first, size_t stride, int total);
/* In [0, 1). */
double mf_choose_fraction(mf_choices *choices);
/* Fills `items` with 0 to count - 1 in a random order. */
void mf_choose_order(mf_choices *choices, int64_t *items, int count);

#define MF_CHOOSE_FROM(choices, array) ((array)[mf_choose(choices, MF_COUNT(array))])

#endif
