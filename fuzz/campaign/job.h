/* A job of a hunt. It writes one JSON object a line to its parent:
 *
 *     {"tally": COUNTS, "done": TURNS}   without "done", the counts are of a turn left unfinished
 *     {"cause": ID, "shelf": SHELF, "bundle": BUNDLE}   a cause to report, or another form of it
 *     {"suspect": BUNDLE, "sure": BOOL}  a failure in triage, to keep if the job gets no further;
 *                                        if "sure", it can be no old bug
 *     {"suspect": null, "verdict": NAME} withdraws it
 *     {"replaced": ID, "shelf": SHELF}   an unreduced finding whose triage has now been finished
 *     {"error": MESSAGE, "status": STATUS}
 */
#ifndef MF_FUZZ_CAMPAIGN_JOB_H
#define MF_FUZZ_CAMPAIGN_JOB_H

#include "fuzz/campaign/bandit.h"
#include "fuzz/campaign/campaign.h"
#include "fuzz/triage/ration.h"

#include <stdatomic.h>

/* Memory that the jobs share with each other and their parent. */
typedef struct {
    atomic_llong turns_taken;
    mf_bandit bandit;
    int64_t current_case[]; /* for each job, the first of the batch in hand */
} mf_board;

/* Causes, and for each id whether it is to be reported. */
typedef struct {
    mf_causes causes;
    /* By target and cause: the "id" of its finding, and a "shelf", which is MF_FINDINGS,
     * MF_UNSETTLED, "known" or "old". The "id" of a shipped cause is its name. */
    json_t *shelves;
} mf_cause_table;

typedef struct {
    const mf_campaign *campaign;
    int channel;
    json_t *tally, *done; /* not yet sent */
    json_t *reasons;      /* for which cases have been skipped */
    double sent_at, harness_seconds, target_seconds;
    /* Failures that the baseline cannot run are kept apart, so that none stands for a new bug. */
    mf_cause_table usual, doubtful;
    mf_ration ration;
    mf_bandit *bandit;
    double earnings, triage_seconds; /* of the batch in hand; the latter for new causes */
    bool *baseline_works;            /* for each target */
    mf_error error;
} mf_job;

/* job.c */
void mf_run_job(const mf_campaign *campaign, int number, mf_board *board, int channel);
/* Takes over the message. */
void mf_job_send(const mf_job *job, json_t *message);

/* classify.c */
/* What the target's baseline makes of a case. Without one, it is as if that got every case right.
 */
mf_status mf_ask_baseline(mf_job *job, const mf_target *target, const mf_case *test,
                          const char *options, mf_verdict *verdict);
/* Triages a failure, counts it, and tells the parent if its cause is new. If the job is told to
 * stop meanwhile, the failure is left with the parent as a suspect, and this gives MF_INTERRUPTED.
 * A suspect that is `doubtful` is never a finding. */
mf_status mf_classify(mf_job *job, mf_failure *failure, bool doubtful);
/* Tells the parent which findings of a resumed hunt are still there. */
void mf_recall_findings(mf_job *job);

#endif
