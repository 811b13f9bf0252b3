#include "base/file.h"
#include "base/process.h"
#include "fuzz/batch.h"
#include "fuzz/campaign.h"
#include "fuzz/triage.h"
#include "oracles/check.h"

enum { LEAST_BATCH = 10 };

typedef struct {
    const mf_campaign *campaign;
    mf_totals *totals;
    int channel;
    mf_causes causes;
    mf_counters skips;
    mf_error error;
} job;

static void send(const job *work, json_t *message) {
    char *line = json_dumps(message, JSON_COMPACT);
    if (line && mf_write_all(work->channel, mf_span_of(line)))
        mf_write_all(work->channel, mf_span_of("\n"));
    free(line);
    json_decref(message);
}

static void count_case(job *work, const mf_target *target, const mf_judgement *judgement) {
    mf_totals *totals = work->totals;
    bool blind = judgement->verdict == MF_VERDICT_INCONCLUSIVE;
    totals->cases++;
    totals->verdicts[judgement->verdict]++;
    for (int i = 0; i < MF_TOLERANCE_COUNT && !mf_is_finding(judgement->verdict); i++)
        totals->false_alarms[i] += judgement->beyond_tolerance[i];
    if (blind || judgement->all.counted) {
        totals->sharpness += mf_judged_sharpness(judgement);
        totals->sharpness_cases++;
    }
    if (judgement->floats.counted) {
        totals->float_sharpness += blind ? 0 : mf_sharpness(&judgement->floats);
        totals->float_cases++;
        mf_tally_add(&totals->floats, &judgement->floats);
    }
    if (blind || judgement->verdict == MF_VERDICT_UNSUPPORTED) {
        char *cause = mf_normalise_message(judgement->reason),
             *line = mf_format("%s on %s: %s", mf_verdict_name(judgement->verdict),
                               target->def->name, cause);
        mf_count(&work->skips, line, 1);
        free(line);
        free(cause);
    }
}

static mf_status triage(job *work, mf_target *target, const mf_case *test, const char *options,
                        mf_judgement *judgement) {
    mf_failure failure = mf_failure_of(target, test, options, judgement, work->campaign->stop);
    const mf_cause *cause;
    json_t *bundle;
    mf_status status = mf_triage(&failure, &work->causes, &cause, &bundle, &work->error);
    if (status == MF_OK)
        send(work, json_pack("{ss so*}", "hit", cause->id, "bundle", bundle));
    mf_failure_free(&failure);
    return status;
}

/* The pack is no case of the hunt's, so it is not counted. */
static mf_status triage_pack(job *work, mf_target *target, const mf_case *pack,
                             const char *options) {
    mf_judgement judgement;
    mf_status status = mf_check(target, pack, options, &judgement, &work->error);
    if (status == MF_OK && mf_is_finding(judgement.verdict))
        status = triage(work, target, pack, options, &judgement);
    else if (status == MF_OK)
        mf_count(&work->skips, "a batch failed once, and passed when it was run again", 1);
    mf_judgement_free(&judgement);
    return status;
}

static mf_status check_cases(job *work, mf_target *target, const mf_case *cases, int count,
                             const char *options) {
    mf_judgement *judgements = mf_alloc((size_t)count, sizeof *judgements);
    mf_case pack;
    mf_status status =
        mf_check_batch(target, cases, count, options, judgements, &pack, &work->error);
    for (int i = 0; i < count; i++) {
        if (status == MF_OK)
            count_case(work, target, &judgements[i]);
        if (status == MF_OK && mf_is_finding(judgements[i].verdict))
            status = triage(work, target, &cases[i], options, &judgements[i]);
        mf_judgement_free(&judgements[i]);
    }
    if (status == MF_OK && pack.module)
        status = triage_pack(work, target, &pack, options);
    mf_case_free(&pack);
    free(judgements);
    return status;
}

static mf_status run_batch(job *work, int64_t batch, int size) {
    const mf_campaign *campaign = work->campaign;
    mf_target *target = &campaign->targets[batch % campaign->target_count];
    mf_choices choices = mf_choices_from_seed(~campaign->seed, (uint64_t)batch);
    mf_buffer options = {0};
    if (target->def->choose_options)
        target->def->choose_options(target, &choices, &options);
    MF_ARRAY(mf_case) cases = {0};
    work->totals->current_case = batch * size;
    for (int64_t number = batch * size; number < MF_MIN((batch + 1) * size, campaign->cases);
         number++) {
        mf_case test =
            mf_generate_numbered(target->registry, target, &campaign->gen, campaign->seed, number);
        /* Whoever asks for a number of cases gets each of them. */
        if (campaign->cases < MF_HUGE || !mf_should_skip(&work->causes, target, &test, &choices)) {
            mf_push(&cases, test);
        } else {
            work->totals->steered++;
            mf_case_free(&test);
        }
    }
    mf_status status =
        check_cases(work, target, cases.items, cases.count, mf_buffer_text(&options));
    MF_EACH (i, cases)
        mf_case_free(&cases.items[i]);
    free(cases.items);
    mf_buffer_free(&options);
    return status;
}

json_t *mf_counters_as_json(const mf_counters *counters) {
    json_t *object = json_object();
    MF_EACH (i, counters->all)
        json_object_set_new(object, counters->all.items[i]->name,
                            json_integer(counters->all.items[i]->count));
    return object;
}

void mf_run_job(const mf_campaign *campaign, int number, mf_totals *totals, int channel) {
    job work = {.campaign = campaign, .totals = totals, .channel = channel};
    int size = LEAST_BATCH;
    for (int i = 0; i < campaign->target_count; i++)
        size = MF_MAX(size, campaign->targets[i].def->pack);
    /* Each job takes a whole round of the targets at a time, so that all have the same share. */
    mf_status status = MF_OK;
    for (int64_t turn = 0;
         status == MF_OK && !*campaign->stop && mf_now() < campaign->started + campaign->seconds;
         turn++) {
        int64_t batch =
            (turn / campaign->target_count * campaign->jobs + number) * campaign->target_count +
            turn % campaign->target_count;
        if (batch * size >= campaign->cases)
            break;
        status = run_batch(&work, batch, size);
    }
    if (status != MF_OK)
        send(&work, json_pack("{so si}", "error", json_string_nocheck(work.error.message), "status",
                              status));
    send(&work, json_pack("{so}", "skips", mf_counters_as_json(&work.skips)));
    for (int i = 0; i < campaign->target_count; i++) {
        send(&work,
             json_pack("{so}", "counters", mf_counters_as_json(&campaign->targets[i].counters)));
        mf_close_target(&campaign->targets[i]);
    }
    totals->harness_seconds = mf_cpu_seconds();
    totals->target_seconds = mf_children_cpu_seconds();
    mf_causes_free(&work.causes);
    mf_counters_free(&work.skips);
}
