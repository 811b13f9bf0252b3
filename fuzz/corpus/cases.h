/* The cases of a hunt. Case N depends only on misfold's version, the seed, the target, the options
 * and N, so that any job can make it and `gen` can make it again. */
#ifndef MF_FUZZ_CORPUS_CASES_H
#define MF_FUZZ_CORPUS_CASES_H

#include "gen/generator.h"
#include "oracles/run/target.h"

/* Fails if no case can be found that meets the options' demands. `target` may be NULL. */
mf_status mf_check_demands(const mf_registry *registry, const mf_target *target,
                           const mf_gen_options *options, mf_error *error);
/* Fails if the options name a dialect that the target does not take. */
mf_status mf_check_dialect(const mf_target *target, const mf_gen_options *options, mf_error *error);

/* The options as the target wants them. Without a dialect, case `number` takes its turn among the
 * target's. Without a target, they stay as they are, for StableHLO if they name no dialect. */
mf_gen_options mf_options_for(const mf_registry *registry, const mf_target *target,
                              const mf_gen_options *options, int64_t number);
mf_case mf_generate_numbered(const mf_registry *registry, const mf_target *target,
                             const mf_gen_options *options, uint64_t seed, int64_t number);

/* Each batch of a target's numbered cases has one of so many policies, which the seed decides. A
 * user's profile that sets weights overrides them. */
enum { MF_POLICIES = 64, MF_LEAST_BATCH = 10 };
int mf_policy_of_case(const mf_target *target, int64_t number);

/* Fails unless each of the user's patterns in the set can be planted. The target may be NULL. */
mf_status mf_check_patterns(const mf_registry *registry, const mf_target *target,
                            const struct mf_patterns *patterns, const mf_gen_options *options,
                            mf_error *error);

#endif
