/* Whether a failure is news: not one that the baseline has too, nor of a known cause. */
#include "base/interrupt.h"
#include "base/process.h"
#include "fuzz/campaign/job.h"
#include "fuzz/report/severity.h"
#include "fuzz/store/replay.h"
#include "oracles/run/check.h"
#include "text/printer.h"

#define KNOWN "known"
#define OLD "old"

/* Once the search is over, a hang is not reduced for long: confirming it takes a whole timeout. */
enum { LAST_HANG_SECONDS = 10 };

mf_status mf_ask_baseline(mf_job *job, const mf_target *target, const mf_case *test,
                          const char *options, mf_verdict *verdict) {
    mf_target *baseline = mf_baseline_of(job->campaign, target);
    *verdict = MF_VERDICT_AGREE;
    if (!baseline)
        return MF_OK;
    mf_judgement judgement;
    mf_status status = mf_check_baseline(baseline, target, test, options, &judgement, &job->error);
    *verdict = status == MF_OK ? judgement.verdict : MF_VERDICT_UNSUPPORTED;
    if (status == MF_OK) {
        json_t *counts = mf_part_of(mf_part_of(job->tally, "targets"), target->name);
        bool works = *verdict == MF_VERDICT_AGREE ||
                     (judgement.symptom == MF_REFUSAL && mf_says_pass_is_unknown(judgement.reason));
        mf_add_count(counts, "baseline_cases", 1);
        mf_add_count(counts, "baseline_works", works);
        job->baseline_works[target - job->campaign->targets] |= works;
    }
    mf_judgement_free(&judgement);
    return status;
}

static mf_status ask_baseline(mf_job *job, const mf_failure *failure, mf_verdict *verdict) {
    return mf_ask_baseline(job, failure->target, &failure->test, failure->options, verdict);
}

/* The case goes as it came, since a smaller one that is not confirmed may have lost the bug. */
static void send_suspect(mf_job *job, const mf_failure *failure, bool sure, bool hurried) {
    const mf_case *test = &failure->history.items[0];
    char *text = mf_module_text(test->module),
         *id = mf_format(
             "%s-unreduced-%06x", failure->target->def->name,
             (unsigned)(mf_hash_text(text, mf_hash_text(failure->target->name, 0)) & 0xffffff));
    mf_finding finding = {.id = id,
                          .target = failure->target,
                          .evidence = {test, failure->first_options, &failure->first_judgement},
                          .original = test,
                          .original_options = failure->first_options,
                          .baseline = failure->baseline,
                          .unreduced = true,
                          .hurried = hurried};
    mf_allow_grace();
    mf_job_send(job, json_pack("{so sb}", "suspect", mf_finding_bundle(&finding), "sure", sure));
    free(id);
    free(text);
}

static const mf_known_case *find_known(mf_job *job, const char *id, const mf_failure *failure) {
    mf_known *known = job->campaign->known;
    return known ? mf_find_known(known, id, failure) : NULL;
}

static bool may_be_known(const mf_job *job, const mf_failure *failure) {
    return job->campaign->known && mf_may_be_known(job->campaign->known, failure);
}

/* A case that ran out of time while it was still large has a name that says little. */
static bool may_be_misnamed(const mf_job *job, const mf_failure *failure) {
    enum { FEW_OPS = 10 };
    return may_be_known(job, failure) && mf_is_wrong_result(failure->judgement.verdict) &&
           mf_now() > failure->deadline && mf_count_ops(failure->test.module->root) > FEW_OPS;
}

/* For a cause's first, reduced, failure. What the baseline could not run, it often can by now. */
static mf_status choose_shelf(mf_job *job, const mf_cause_table *table, const char *id,
                              const mf_failure *failure, const char **shelf,
                              const mf_known_case **known) {
    mf_verdict before = MF_VERDICT_AGREE;
    if (table == &job->doubtful)
        MF_TRY(ask_baseline(job, failure, &before));
    bool doubtful = before != MF_VERDICT_AGREE || may_be_misnamed(job, failure);
    *known = mf_is_finding(before) ? NULL : find_known(job, id, failure);
    *shelf = mf_is_finding(before) ? OLD : *known ? KNOWN : doubtful ? MF_UNSETTLED : MF_FINDINGS;
    return MF_OK;
}

/* Reads a stored finding and runs it. Unless it still fails, `failure` is left without a target. */
static void replay_stored(mf_target *target, const json_t *record, mf_failure *failure) {
    mf_source source;
    mf_case test;
    mf_judgement judgement = {0};
    mf_error error;
    char *options = NULL;
    *failure = (mf_failure){0};
    if (mf_read_case(target->registry, mf_text_at(record, "case"), target->limits, &source, &test,
                     &error) == MF_OK &&
        test.inputs.count && mf_replay(target, &test, &judgement, &options, &error) == MF_OK &&
        mf_streq(mf_verdict_name(judgement.verdict), mf_text_at(record, "verdict")))
        *failure = mf_failure_of(target, &test, options, &judgement);
    free(options);
    mf_judgement_free(&judgement);
    mf_case_free(&test);
    mf_source_free(&source);
}

/* One version of an engine has one finding for a cause, by whichever target it is reached. */
static bool is_of_target(const json_t *record, const mf_target *target) {
    json_t *own = json_pack("{so so}", "target", mf_json_text(target->name), "version",
                            mf_json_text(target->version));
    bool same = (target->def->engine ||
                 json_equal(json_object_get(record, "target"), json_object_get(own, "target"))) &&
                json_equal(json_object_get(record, "version"), json_object_get(own, "version"));
    json_decref(own);
    return same;
}

/* Whether the hunt may announce what the shelf has under this id, or else store its own there. */
static bool may_take_id(mf_job *job, mf_target *target, const char *shelf, const char *id) {
    json_t *record;
    if (!mf_is_shelved(job->campaign->out, shelf, id))
        return true;
    bool own = mf_shelve(job->campaign->out, shelf, id, NULL, &record, &(mf_error){0}) == MF_OK &&
               is_of_target(record, target);
    if (own && !json_is_true(json_object_get(record, "flaky"))) {
        mf_failure failure;
        replay_stored(target, record, &failure);
        own = failure.target != NULL;
        mf_failure_free(&failure);
    }
    json_decref(record);
    return own;
}

static const mf_target *first_on_build(const mf_campaign *campaign, const mf_target *target) {
    for (const mf_target *other = campaign->targets; target->def->engine && other < target; other++)
        if (other->def == target->def && mf_streq(other->version, target->version) &&
            mf_streq(other->build ? other->build : "", target->build ? target->build : ""))
            return other;
    return target;
}

/* A finding belongs to the command that showed it. Commands or builds of one kind in one hunt take
 * turns among the numbers, so that two jobs never choose the same for two of them. The caller frees
 * it. */
static char *choose_id(mf_job *job, mf_target *target, const char *shelf, const char *cause) {
    const mf_campaign *campaign = job->campaign;
    int number = 1, alike = 0;
    for (int i = 0; i < campaign->target_count; i++) {
        const mf_target *other = &campaign->targets[i];
        if (!mf_streq(other->def->name, target->def->name) ||
            first_on_build(campaign, other) != other)
            continue;
        alike++;
        number = other == first_on_build(campaign, target) ? alike : number;
    }
    for (;; number += alike) {
        char *id = number > 1 ? mf_format("%s.%d", cause, number) : mf_strdup(cause);
        if (may_take_id(job, target, shelf, id) || mf_interrupted())
            return id;
        free(id);
    }
}

/* It is empty until the cause is filed. A target's name need not be UTF-8, as a key must. */
static json_t *filed_as(const mf_cause_table *table, const mf_target *target, const char *cause) {
    char *key = mf_format("%p %s", (const void *)target, cause);
    json_t *filed = mf_part_of(table->shelves, key);
    free(key);
    return filed;
}

static bool is_on(const json_t *filed, const char *shelf) {
    return mf_streq(mf_text_at(filed, "shelf"), shelf);
}

/* Only the best form so far is written up in full. */
static void send_form(mf_job *job, json_t *filed, const mf_failure *failure,
                      const mf_failure *as_met) {
    mf_finding finding = mf_finding_of(failure, mf_text_at(filed, "id"));
    finding.original = &as_met->history.items[0];
    finding.original_options = as_met->first_options;
    json_t *rank =
        mf_rating_fields(mf_rate(&finding.evidence, finding.flaky, failure->target->limits));
    char *form = mf_name_form(failure->target, &finding.evidence);
    mf_add_count(rank, "ops", mf_count_ops(failure->test.module->root));
    finding.form = form;
    finding.hurried = json_object_get(filed, "ops") && !mf_outranks(rank, filed);
    if (!finding.hurried)
        json_object_update(filed, rank);
    json_decref(rank);
    json_t *message = json_pack("{ss ss so}", "cause", finding.id, "shelf",
                                mf_text_at(filed, "shelf"), "bundle", mf_finding_bundle(&finding));
    if (mf_interrupted())
        json_decref(message);
    else
        mf_job_send(job, message);
    free(form);
}

/* Decides what becomes of a new cause. */
static mf_status file_cause(mf_job *job, mf_cause_table *table, const char *cause,
                            const mf_failure *failure) {
    const char *shelf;
    const mf_known_case *known;
    MF_TRY(choose_shelf(job, table, cause, failure, &shelf, &known));
    bool stores = mf_streq(shelf, MF_FINDINGS) || mf_streq(shelf, MF_UNSETTLED);
    char *id = stores ? choose_id(job, failure->target, shelf, cause)
                      : mf_strdup(known && known->name ? known->name : cause);
    mf_take_fields(
        filed_as(table, failure->target, cause),
        json_pack("{ss ss sb}", "shelf", shelf, "id", id, "shipped", known && known->name));
    free(id);
    return MF_OK;
}

static void count_hit(mf_job *job, const json_t *filed) {
    if (is_on(filed, OLD))
        mf_add_count(job->tally, OLD, 1);
    else
        mf_add_count(mf_part_of(job->tally, is_on(filed, KNOWN) ? KNOWN : "hits"),
                     mf_text_at(filed, "id"), 1);
}

/* Only the repeats of a finding or of a shipped cause are rationed. */
static void charge(mf_job *job, const json_t *filed, const mf_failure *failure, bool news,
                   double seconds) {
    bool shipped = json_is_true(json_object_get(filed, "shipped"));
    job->earnings += (news && !shipped) * MF_WORTH_OF_A_CAUSE;
    job->triage_seconds += news * seconds;
    if (news)
        mf_credit_news(&job->ration, &failure->first_judgement.fired);
    else if (shipped || is_on(filed, MF_FINDINGS))
        mf_charge_repeat(&job->ration, &failure->first_judgement.fired, seconds);
}

/* A shipped cause is asked about each new form, since it may not excuse them all. */
static mf_status settle(mf_job *job, mf_cause_table *table, mf_failure *failure, bool counts) {
    if (failure->judgement.verdict == MF_VERDICT_TIMEOUT)
        failure->deadline = job->campaign->started + job->campaign->seconds + LAST_HANG_SECONDS;
    double start = mf_now();
    const char *cause = mf_triage(failure, &table->causes)->id;
    json_t *filed = filed_as(table, failure->target, cause);
    bool news = !json_object_size(filed);
    if (!mf_interrupted() &&
        (news || (failure->investigated && json_is_true(json_object_get(filed, "shipped")))))
        MF_TRY(file_cause(job, table, cause, failure));
    if (failure->investigated && !mf_interrupted() &&
        (is_on(filed, MF_FINDINGS) || is_on(filed, MF_UNSETTLED))) {
        if (failure->essence)
            send_form(job, filed, failure->essence, failure);
        send_form(job, filed, failure, failure);
    }
    if (mf_interrupted())
        return MF_INTERRUPTED;
    if (counts)
        count_hit(job, filed);
    charge(job, filed, failure, news, mf_now() - start);
    return MF_OK;
}

static mf_status classify(mf_job *job, mf_failure *failure, bool doubtful, bool counts) {
    mf_verdict before;
    mf_allow_grace();
    mf_status status = ask_baseline(job, failure, &before);
    bool regression = before == MF_VERDICT_AGREE;
    if (mf_is_finding(before)) {
        mf_add_count(job->tally, OLD, counts);
        return MF_OK;
    }
    if (failure->judgement.symptom == MF_REFUSAL && !regression)
        return status;
    bool sure = regression && !doubtful && !may_be_known(job, failure);
    failure->baseline = regression ? mf_baseline_of(job->campaign, failure->target) : NULL;
    /* A job that is killed in the middle of triage must not take the failure with it. */
    bool may_be_killed = isfinite(job->campaign->deadline);
    if (may_be_killed)
        send_suspect(job, failure, sure, true);
    if (status == MF_OK)
        status = mf_interrupted()
                     ? MF_INTERRUPTED
                     : settle(job, regression ? &job->usual : &job->doubtful, failure, counts);
    if (status == MF_INTERRUPTED)
        send_suspect(job, failure, sure, false);
    else if (may_be_killed)
        mf_job_send(job, json_pack("{sn ss}", "suspect", "verdict",
                                   mf_verdict_name(failure->judgement.verdict)));
    return status;
}

mf_status mf_classify(mf_job *job, mf_failure *failure, bool doubtful) {
    return classify(job, failure, doubtful, true);
}

/* The compiler may have been mended in between, or the finding added to --known. An unreduced one
 * gives way to what triage makes of it; its batch is run again, and counts the hit. */
static void recall(mf_job *job, mf_target *target, const char *shelf, const json_t *record) {
    const char *id = mf_text_at(record, "id");
    mf_failure failure;
    mf_verdict before;
    replay_stored(target, record, &failure);
    failure.baseline = mf_baseline_of(job->campaign, target);
    bool unreduced = json_is_false(json_object_get(record, "reduced"));
    if (failure.target && unreduced && classify(job, &failure, false, false) == MF_OK)
        mf_job_send(job, json_pack("{ss ss}", "replaced", id, "shelf", shelf));
    else if (failure.target && !unreduced && ask_baseline(job, &failure, &before) == MF_OK &&
             before == MF_VERDICT_AGREE && !find_known(job, id, &failure) && !mf_interrupted())
        mf_job_send(job, json_pack("{ss ss}", "cause", id, "shelf", shelf));
    mf_failure_free(&failure);
}

void mf_recall_findings(mf_job *job) {
    const mf_campaign *campaign = job->campaign;
    for (const char *const *shelf = MF_WORDS(MF_FINDINGS, MF_UNSETTLED); *shelf; shelf++) {
        const char *id;
        json_t *sighting, *record;
        json_object_foreach (json_object_get(campaign->progress.record, mf_sightings_key(*shelf)),
                             id, sighting) {
            if (mf_shelve(campaign->out, *shelf, id, NULL, &record, &(mf_error){0}) == MF_OK)
                recall(job,
                       &campaign->targets[mf_count_at(sighting, "target") % campaign->target_count],
                       *shelf, record);
            json_decref(record);
        }
    }
}
