/* A hunt. Jobs are forked processes that generate, check and triage; the parent alone writes. */
#ifndef MF_FUZZ_CAMPAIGN_CAMPAIGN_H
#define MF_FUZZ_CAMPAIGN_CAMPAIGN_H

#include "fuzz/corpus/corpus.h"
#include "fuzz/store/folder.h"
#include "fuzz/store/progress.h"
#include "fuzz/triage/known.h"
#include "gen/generator.h"

typedef struct mf_campaign {
    /* The caller sets these. */
    mf_target *targets;
    mf_target *baselines; /* one for each target, or NULL */
    int target_count;
    mf_gen_options gen;
    json_t *flags;     /* whatever else the cases depend on, as the user gave it */
    mf_known *known;   /* or NULL */
    mf_corpus *corpus; /* likewise */
    int64_t seed;      /* negative for any, until the campaign is prepared */
    int64_t cases;     /* of all the shards together; MF_HUGE for no end */
    int shard, shards; /* from 0 */
    double seconds;    /* to search for */
    double deadline;   /* the value of mf_now() by which all must be over, or INFINITY */
    int jobs;
    const char *out;
    /* Called several times a second, and with the record of each new finding once it is stored. */
    void (*report)(const struct mf_campaign *campaign, json_t *finding, void *context);
    void *context;

    /* The campaign keeps these up to date. */
    int batch_size;
    mf_progress progress;
    double started;
    bool cut_short;      /* by the deadline, or because triage outlasted the time by far */
    mf_results results;  /* of this hunt, with what it did before it was resumed */
    json_t *fresh_tally; /* without that */
} mf_campaign;

/* Finds the hunt to resume, or begins one, and so settles the seed. */
mf_status mf_prepare_campaign(mf_campaign *campaign, mf_error *error);
/* The caller has called mf_catch_interrupts. */
mf_status mf_run_campaign(mf_campaign *campaign, mf_error *error);
void mf_campaign_free(mf_campaign *campaign);

static inline mf_target *mf_baseline_of(const mf_campaign *campaign, const mf_target *target) {
    return campaign->baselines ? &campaign->baselines[target - campaign->targets] : NULL;
}

/* Where a hunt's record lists the findings, or the unreduced cases in MF_UNSETTLED, that it stored.
 */
static inline const char *mf_sightings_key(const char *shelf) {
    return mf_streq(shelf, MF_FINDINGS) ? "found" : "suspected";
}

/* The number of the batch that is the shard's turn `turn`. Shards take whole rounds of the targets,
 * so that each has the same share of each. */
static inline int64_t mf_batch_of_turn(const mf_campaign *campaign, int64_t turn) {
    int64_t round = mf_size_multiply(turn / campaign->target_count, campaign->shards);
    return mf_size_multiply(round + campaign->shard, campaign->target_count) +
           turn % campaign->target_count;
}

#endif
