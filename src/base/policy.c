#include "base/policy.h"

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
