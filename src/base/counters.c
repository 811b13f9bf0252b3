#include "base/counters.h"

mf_counter *mf_count(mf_counters *counters, const char *name, int64_t amount) {
    mf_counter *counter = mf_map_get(&counters->by_name, mf_span_of(name));
    if (!counter) {
        counter = MF_NEW(&counters->arena, mf_counter);
        counter->name = mf_arena_text(&counters->arena, name, strlen(name));
        *mf_map_slot(&counters->arena, &counters->by_name, mf_span_of(counter->name)) = counter;
        mf_push_in(&counters->arena, &counters->all, counter);
    }
    counter->count += amount;
    return counter;
}

void mf_counters_free(mf_counters *counters) {
    mf_arena_free(&counters->arena);
    *counters = (mf_counters){0};
}
