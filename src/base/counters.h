/* Counts by name, in the order that the names first came. Zeroed counters are empty. */
#ifndef MF_BASE_COUNTERS_H
#define MF_BASE_COUNTERS_H

#include "base/map.h"

typedef struct {
    const char *name;
    int64_t count;
} mf_counter;

typedef struct {
    mf_arena arena;
    mf_map by_name;
    MF_ARRAY(mf_counter *) all;
} mf_counters;

/* Adds to a counter, which begins at 0, and returns it. The name is copied. */
mf_counter *mf_count(mf_counters *counters, const char *name, int64_t amount);
void mf_counters_free(mf_counters *counters);

#endif
