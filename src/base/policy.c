#include "base/policy.h"

#include "base/map.h"

bool mf_set_weight(mf_arena *arena, mf_policy *policy, mf_span name, int percent) {
    bool fresh = !policy->percents, prefix = name.length && name.start[name.length - 1] == '*',
         found = false;
    if (fresh)
        policy->percents = mf_arena_alloc(arena, (size_t)(__stop_mf_weights - __start_mf_weights));
    MF_EACH_WEIGHT (weight) {
        bool named = prefix ? strncmp(weight->name, name.start, name.length - 1) == 0
                            : mf_span_is(name, weight->name);
        if (named || fresh)
            policy->percents[weight - __start_mf_weights] =
                (uint8_t)(named ? percent : weight->usual);
        found |= named;
    }
    return found;
}

/* By name, since the table's order is the linker's. A rare or a certain choice stays as it is. */
mf_policy mf_vary_policy(mf_arena *arena, mf_policy policy, uint64_t seed) {
    enum { ONE_IN = 8, RARE = 2, CERTAIN = 95 };
    mf_policy varied = {mf_arena_alloc(arena, (size_t)(__stop_mf_weights - __start_mf_weights)),
                        seed};
    MF_EACH_WEIGHT (weight) {
        int percent = mf_percent_of(policy, weight);
        uint64_t draw = percent == weight->usual && percent >= RARE && percent <= CERTAIN
                            ? mf_hash_text(weight->name, seed) % ONE_IN
                            : ONE_IN;
        varied.percents[weight - __start_mf_weights] =
            (uint8_t)(draw == 0   ? percent / 2
                      : draw == 1 ? MF_MIN(2 * percent, (percent + 100) / 2)
                                  : percent);
    }
    return varied;
}

bool mf_is_in_swarm(mf_policy policy, int number, int percent) {
    return !policy.swarm || (int)(mf_hash_number((uint64_t)number, policy.swarm) % 100) < percent;
}
