/* Checks many cases in few runs of a target, by packing them (oracles/run/pack.h). */
#ifndef MF_ORACLES_RUN_BATCH_H
#define MF_ORACLES_RUN_BATCH_H

#include "oracles/run/target.h"

/* A pack that failed although none of its cases was seen to fail alone. A zeroed one is none. */
typedef struct {
    mf_case test;
    mf_judgement judgement;
    bool doubtful; /* it timed out early, and nothing is known of how long the target takes */
} mf_failed_pack;

/* Like mf_check for each case. One that fails in a pack is run again alone. If it is interrupted,
 * the cases that were not reached have the verdict MF_VERDICT_COUNT, and `failed` is the smallest
 * pack in which a failure was being tracked down. The caller frees all whatever the outcome. */
mf_status mf_check_batch(mf_target *target, const mf_case *cases, int count, const char *options,
                         mf_judgement *judgements, mf_failed_pack *failed, mf_error *error);
void mf_failed_pack_free(mf_failed_pack *failed);

/* For a target that gives modules: runs the cases as one pack, and finds the first that fails as
 * `like` does, or -1. It gives that one's judgement, which the caller frees. Returns false if the
 * pack cannot tell, as when it crashes. */
bool mf_find_failure_in_pack(mf_target *target, const mf_case *cases, int count,
                             const char *options, const mf_judgement *like, int *first,
                             mf_judgement *judgement);

#endif
