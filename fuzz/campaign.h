/* A hunt. Jobs are forked processes that generate, check and triage; the parent alone writes. */
#ifndef MF_FUZZ_CAMPAIGN_H
#define MF_FUZZ_CAMPAIGN_H

#include "gen/generator.h"
#include "oracles/target.h"

#include <jansson.h>
#include <signal.h>

/* Totals, which jobs add to in memory that they share with the parent: each to a copy of its own.
 */
typedef struct {
    int64_t cases, steered;
    int64_t verdicts[MF_VERDICT_COUNT];
    double sharpness, float_sharpness; /* sums over the cases that count for each */
    int64_t sharpness_cases, float_cases;
    mf_tally floats;
    int64_t false_alarms[MF_TOLERANCE_COUNT]; /* that each fixed tolerance would have raised */
    double harness_seconds, target_seconds;
    int64_t current_case; /* the first of the batch in hand */
} mf_totals;

typedef struct mf_campaign {
    /* The caller sets these. */
    mf_target *targets;
    int target_count;
    mf_gen_options gen;
    uint64_t seed;
    int64_t cases;  /* to stop after */
    double seconds; /* likewise */
    int jobs;
    const char *out;
    const volatile sig_atomic_t *stop; /* set by the caller's handler of SIGINT and SIGTERM */
    /* Called several times a second, and with the record of each new finding. */
    void (*report)(const struct mf_campaign *campaign, json_t *finding, void *context);
    void *context;

    /* The campaign keeps these up to date. */
    double started;
    mf_totals totals;
    json_t *findings;     /* records by id, with this run's "hits" */
    mf_counters skips;    /* why cases were unsupported or inconclusive */
    mf_counters counters; /* the targets' own */
} mf_campaign;

mf_status mf_run_campaign(mf_campaign *campaign, mf_error *error);
void mf_campaign_free(mf_campaign *campaign);

/* job.c: the life of job `number`. It writes one JSON object a line to `channel`. */
void mf_run_job(const mf_campaign *campaign, int number, mf_totals *totals, int channel);
json_t *mf_counters_as_json(const mf_counters *counters);

#endif
