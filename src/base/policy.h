/* A policy: the value of every probability in the generator and the mutator.
 *
 * A weight is declared where it is used, with its name and its usual percentage, so a dialect's
 * weights stay in its folder. The linker gathers them into one table. A name may be used in several
 * places, with one percentage. */
#ifndef MF_BASE_POLICY_H
#define MF_BASE_POLICY_H

#include "base/memory.h"
#include "base/text.h"

typedef struct {
    const char *name;
    int64_t usual;
} mf_weight;

/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
extern const mf_weight __start_mf_weights[], __stop_mf_weights[];
#define MF_EACH_WEIGHT(weight)                                                                     \
    for (const mf_weight *(weight) = __start_mf_weights; (weight) < __stop_mf_weights; (weight)++)

/* A zeroed policy is the usual one. */
typedef struct {
    uint8_t *percents; /* by place in the table */
    /* If not 0, a seed for the ops and patterns that are left out, as in swarm testing. */
    uint64_t swarm;
} mf_policy;

/* NULL is a weight that is always 0. */
static inline int mf_percent_of(mf_policy policy, const mf_weight *weight) {
    return !weight           ? 0
           : policy.percents ? policy.percents[weight - __start_mf_weights]
                             : (int)weight->usual;
}

#define MF_DEFINE_WEIGHT(variable, name, usual)                                                    \
    static const mf_weight variable                                                                \
        __attribute__((section("mf_weights"), used, aligned(8))) = {name, usual}
/* Declares a weight, and gives the percentage that `choices` has for it. */
#define MF_WEIGHT(choices, name, usual)                                                            \
    __extension__({                                                                                \
        MF_DEFINE_WEIGHT(mf_own, name, usual);                                                     \
        mf_percent_of((choices)->policy, &mf_own);                                                 \
    })

/* Sets the weights of this name or, if it ends in '*', of every name that begins so. Returns false
 * if there is none. The policy then lives in the arena. */
bool mf_set_weight(mf_arena *arena, mf_policy *policy, mf_span name, int percent);

/* Halves or doubles some weights, and sets `swarm`, by a seed that is not 0. The policy then lives
 * in the arena. */
mf_policy mf_vary_policy(mf_arena *arena, mf_policy policy, uint64_t seed);
/* Whether the op or pattern with this number is among those that the policy keeps. */
bool mf_is_in_swarm(mf_policy policy, int number, int percent);

#endif
