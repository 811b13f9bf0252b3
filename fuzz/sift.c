/* Whether a failure is news: not one that the baseline has too, nor of a known cause. */
#include "base/process.h"
#include "fuzz/job.h"
#include "fuzz/replay.h"
#include "oracles/check.h"
#include "text/printer.h"

#define KNOWN "known"
#define OLD "old"

static mf_target *baseline_of(const mf_campaign *campaign, const mf_target *target) {
    return campaign->baselines ? &campaign->baselines[target - campaign->targets] : NULL;
}

/* Without a baseline, every failure is as good as one that it gets right. */
static mf_status ask_baseline(mf_job *job, const mf_failure *failure, mf_verdict *verdict) {
    mf_target *baseline = baseline_of(job->campaign, failure->target);
    *verdict = MF_VERDICT_AGREE;
    return baseline ? mf_check_baseline(baseline, failure->target, &failure->test, failure->options,
                                        verdict, &job->error)
                    : MF_OK;
}

/* `original` is the failure as it came. */
static void send_suspect(mf_job *job, const mf_failure *failure, const mf_failure *original,
                         bool sure, bool hurried) {
    char *text = mf_module_text(original->test.module),
         *id = mf_format("%s-unreduced-%06x", failure->target->def->name,
                         (unsigned)(mf_hash_text(text, 0) & 0xffffff));
    mf_finding finding = {.id = id,
                          .target = failure->target,
                          .evidence = {&failure->test, failure->options, &failure->judgement},
                          .original = &original->test,
                          .original_options = original->options,
                          .culprits = "",
                          .baseline = failure->baseline,
                          .unreduced = true,
                          .hurried = hurried};
    mf_job_send(job, json_pack("{so sb}", "suspect", mf_finding_bundle(&finding), "sure", sure));
    free(id);
    free(text);
}

static bool is_known(mf_job *job, const char *id, const mf_failure *failure) {
    mf_known *known = job->campaign->known;
    return known && mf_is_known(known, id, failure, &job->usual.causes);
}

/* A case that ran out of time while it was still large has a name that says little. */
static bool may_be_misnamed(const mf_job *job, const mf_failure *failure) {
    enum { FEW_OPS = 10 };
    return job->campaign->known && failure->judgement.verdict == MF_VERDICT_MISCOMPILE &&
           mf_now() > failure->deadline && mf_count_ops(failure->test.module->root) > FEW_OPS;
}

/* For a cause's first, reduced, failure. What the baseline could not run, it often can by now. */
static mf_status choose_shelf(mf_job *job, const mf_casebook *book, const char *id,
                              const mf_failure *failure, const char **shelf) {
    mf_verdict before = MF_VERDICT_AGREE;
    if (book == &job->doubtful)
        MF_TRY(ask_baseline(job, failure, &before));
    bool doubtful = before != MF_VERDICT_AGREE || may_be_misnamed(job, failure);
    *shelf = mf_is_finding(before)        ? OLD
             : is_known(job, id, failure) ? KNOWN
             : doubtful                   ? MF_UNSETTLED
                                          : MF_FINDINGS;
    return MF_OK;
}

static void count_hit(mf_job *job, const mf_casebook *book, const char *id) {
    /* A cause that has no shelf was learnt from a known case. */
    const char *shelf = mf_text_at(book->shelves, id);
    if (mf_streq(shelf, OLD))
        mf_add_count(job->tally, OLD, 1);
    else
        mf_add_count(mf_part_of(job->tally, !*shelf || mf_streq(shelf, KNOWN) ? KNOWN : "hits"), id,
                     1);
}

/* Gives MF_OK with `settled` false if the job was told to stop before the cause was certain. */
static mf_status settle(mf_job *job, mf_casebook *book, mf_failure *failure, bool *settled) {
    const mf_cause *cause;
    json_t *bundle = NULL;
    const char *shelf = "";
    mf_status status = mf_triage(failure, &book->causes, &cause, &bundle, &job->error);
    char *id = mf_strdup(status == MF_OK ? cause->id : "");
    if (status == MF_OK && bundle)
        status = choose_shelf(job, book, id, failure, &shelf);
    *settled = status == MF_OK && !(bundle && *failure->stop);
    if (*settled && bundle)
        json_object_set_new(book->shelves, id, json_string(shelf));
    if (*settled && (mf_streq(shelf, MF_FINDINGS) || mf_streq(shelf, MF_UNSETTLED)))
        mf_job_send(job, json_pack("{ss ss sO}", "cause", id, "shelf", shelf, "bundle", bundle));
    if (*settled)
        count_hit(job, book, id);
    json_decref(bundle);
    free(id);
    return status;
}

mf_status mf_sift(mf_job *job, mf_failure *failure) {
    const mf_campaign *campaign = job->campaign;
    mf_verdict before;
    MF_TRY(ask_baseline(job, failure, &before));
    if (mf_is_finding(before)) {
        mf_add_count(job->tally, OLD, 1);
        return MF_OK;
    }
    bool regression = before == MF_VERDICT_AGREE, sure = regression && !campaign->known,
         may_be_killed = isfinite(campaign->deadline), settled = false;
    failure->baseline = regression ? baseline_of(campaign, failure->target) : NULL;
    mf_failure original = {.test = mf_case_clone(&failure->test),
                           .options = mf_strdup(failure->options)};
    if (may_be_killed)
        send_suspect(job, failure, &original, sure, true);
    mf_status status =
        *failure->stop ? MF_OK
                       : settle(job, regression ? &job->usual : &job->doubtful, failure, &settled);
    if (status == MF_OK && !settled)
        send_suspect(job, failure, &original, sure, false);
    else if (may_be_killed)
        mf_job_send(job, json_pack("{sn}", "suspect"));
    mf_failure_free(&original);
    return status;
}

static bool is_still_news(mf_job *job, mf_target *target, const char *id, const mf_case *test) {
    mf_judgement judgement;
    char *options;
    bool news = mf_replay(target, test, &judgement, &options, &(mf_error){0}) == MF_OK &&
                mf_is_finding(judgement.verdict);
    if (news) {
        mf_failure failure = mf_failure_of(target, test, options, &judgement, job->campaign->stop);
        mf_verdict before;
        news = ask_baseline(job, &failure, &before) == MF_OK && before == MF_VERDICT_AGREE &&
               !is_known(job, id, &failure) && !*failure.stop;
        mf_failure_free(&failure);
    }
    mf_judgement_free(&judgement);
    free(options);
    return news;
}

/* The compiler may have been mended in between, or the finding added to --known. */
void mf_recall_findings(mf_job *job) {
    const mf_campaign *campaign = job->campaign;
    const char *id;
    json_t *sighting;
    json_object_foreach (json_object_get(campaign->progress.record, "found"), id, sighting) {
        mf_target *target =
            &campaign->targets[mf_count_at(sighting, "target") % campaign->target_count];
        char *path = mf_format("%s/" MF_FINDINGS "/%s/case.mlir", campaign->out, id);
        mf_source source;
        mf_case test;
        if (mf_read_case(target->registry, path, target->limits, &source, &test, &(mf_error){0}) ==
                MF_OK &&
            test.inputs.count && is_still_news(job, target, id, &test))
            mf_job_send(job, json_pack("{ss ss}", "cause", id, "shelf", MF_FINDINGS));
        mf_case_free(&test);
        mf_source_free(&source);
        free(path);
    }
}
