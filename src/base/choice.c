#include "base/choice.h"

#include "base/map.h"

mf_choices mf_choices_from_seed(uint64_t seed, uint64_t stream) {
    return (mf_choices){.state = mf_hash_number(stream, seed)};
}

/* SplitMix64 (Steele, Lea and Flood, 2014). */
uint64_t mf_choose_bits(mf_choices *choices) {
    uint64_t mixed = choices->state += UINT64_C(0x9e3779b97f4a7c15);
    mixed = (mixed ^ (mixed >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    mixed = (mixed ^ (mixed >> 27)) * UINT64_C(0x94d049bb133111eb);
    return mixed ^ (mixed >> 31);
}

int mf_choose(mf_choices *choices, int count) {
    if (count <= 1)
        return 0;
    return (int)((mf_choose_bits(choices) >> 32) * (uint64_t)count >> 32);
}

int64_t mf_choose_between(mf_choices *choices, int64_t low, int64_t high) {
    if (high <= low)
        return low;
    uint64_t span = (uint64_t)high - (uint64_t)low;
    if (span < INT32_MAX)
        return low + mf_choose(choices, (int)span + 1);
    uint64_t bits = mf_choose_bits(choices);
    return (int64_t)((uint64_t)low + (span == UINT64_MAX ? bits : bits % (span + 1)));
}

bool mf_chance(mf_choices *choices, int percent) {
    return mf_choose(choices, 100) < percent;
}

static int weight_at(const int *first, size_t stride, int index) {
    return first[(size_t)index * (stride / sizeof *first)];
}

int mf_choose_weighted(mf_choices *choices, const int *first, size_t stride, int count) {
    int total = 0;
    for (int i = 0; i < count; i++)
        total += weight_at(first, stride, i);
    return mf_choose_of_total(choices, first, stride, total);
}

int mf_choose_of_total(mf_choices *choices, const int *first, size_t stride, int total) {
    int chosen = 0;
    for (int left = mf_choose(choices, total); total && left >= weight_at(first, stride, chosen);
         chosen++)
        left -= weight_at(first, stride, chosen);
    return total ? chosen : -1;
}

double mf_choose_fraction(mf_choices *choices) {
    return (double)(mf_choose_bits(choices) >> 11) * 0x1p-53;
}

void mf_choose_order(mf_choices *choices, int64_t *items, int count) {
    for (int i = 0; i < count; i++) {
        int other = mf_choose(choices, i + 1);
        items[i] = other == i ? i : items[other];
        items[other] = i;
    }
}
