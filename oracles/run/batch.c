#include "oracles/run/batch.h"

#include "base/process.h"
#include "oracles/run/blame.h"
#include "oracles/run/check.h"
#include "oracles/run/pack.h"

typedef struct {
    mf_target *target;
    const char *options;
    const mf_case *cases;
    mf_expectation *expectations;
    mf_judgement *judgements;
    mf_failed_pack *failed;
    mf_error *error;
    bool hung;    /* a case has timed out by itself */
    int setbacks; /* cases that crashed or were refused by themselves */
} batch;

/* Some of a batch's cases, by their numbers. */
typedef struct {
    const int *at;
    int count;
} group;

void mf_failed_pack_free(mf_failed_pack *failed) {
    mf_case_free(&failed->test);
    mf_judgement_free(&failed->judgement);
    *failed = (mf_failed_pack){0};
}

static void note_duration(mf_target *target, mf_verdict verdict, double start) {
    if (verdict != MF_VERDICT_TIMEOUT)
        target->slowest = fmax(target->slowest, mf_now() - start);
}

/* The next pack may well be larger, or have slower options, than any so far. */
static double patience(const mf_target *target) {
    return fmax(mf_patience(target, 0), mf_patience(target, target->slowest));
}

/* Finding every case that hangs would cost a timeout for each, so only the first is found. */
#define HUNG "its part of a batch hung, and one hang was found in that batch or pass already"
#define FAILED "its part of a batch crashed or was refused, as several cases of that batch had"

static void give_up_on(batch *work, group members, bool hung) {
    for (int i = 0; i < members.count; i++)
        mf_pronounce(&work->judgements[members.at[i]],
                     hung ? MF_VERDICT_INCONCLUSIVE : MF_VERDICT_UNSUPPORTED, "%s",
                     hung ? HUNG : FAILED);
}

/* Options that were drawn for one batch may fail on most of it, and the next batch has others. */
static bool has_had_enough(const batch *work) {
    enum { ENOUGH = 3 };
    return *work->options && mf_is_quick_pass(work->target->def) && work->setbacks >= ENOUGH;
}

/* A pass that hangs may be drawn again and again. */
static bool hangs_again(const batch *work, const mf_outcome *outcome) {
    return work->hung || (*work->options && outcome->fired.count == 1 &&
                          mf_count(&work->target->hung_in, outcome->fired.items[0], 0)->count);
}

static mf_status check_alone(batch *work, int number) {
    mf_target *target = work->target;
    mf_judgement judgement;
    double timeout = target->timeout, start = mf_now();
    target->timeout = work->hung ? patience(target) : timeout;
    mf_status status = mf_check_expected(target, &work->cases[number], &work->expectations[number],
                                         work->options, &judgement, work->error);
    target->timeout = timeout;
    bool hangs = judgement.verdict == MF_VERDICT_TIMEOUT;
    for (int i = 0; hangs && i < judgement.fired.count; i++)
        mf_count(&target->hung_in, judgement.fired.items[i], 1);
    if (status == MF_OK && !(hangs && work->hung)) {
        if (work->expectations[number].sets.count)
            note_duration(target, judgement.verdict, start);
        work->judgements[number] = judgement;
    } else {
        mf_judgement_free(&judgement);
        give_up_on(work, (group){&number, status == MF_OK}, true);
    }
    work->hung |= hangs;
    work->setbacks += work->judgements[number].verdict == MF_VERDICT_CRASH ||
                      work->judgements[number].symptom == MF_REFUSAL;
    return status;
}

/* Each member that its share of the outcome does not show to be right is run alone. `*suspect`
 * becomes one that is wrong only in the pack. */
static mf_status judge_members(batch *work, group members, const mf_pack *pack,
                               const mf_outcome *outcome, int *suspect, mf_judgement *wrong) {
    for (int i = 0; i < members.count; i++) {
        int number = members.at[i];
        mf_judgement judgement;
        bool answered = mf_judge_member(work->target, pack, i, outcome, &judgement),
             fails = mf_is_finding(judgement.verdict);
        if (answered && !fails) {
            work->judgements[number] = judgement;
            continue;
        }
        if (!answered && has_had_enough(work)) {
            mf_judgement_free(&judgement);
            give_up_on(work, (group){&number, 1}, false);
            continue;
        }
        mf_status status = check_alone(work, number);
        bool unexplained = fails && !mf_is_finding(work->judgements[number].verdict);
        mf_judgement_free(unexplained ? wrong : &judgement);
        if (unexplained) {
            *wrong = judgement;
            *suspect = i;
        }
        MF_TRY(status);
    }
    return MF_OK;
}

static bool any_fails(const batch *work, group members) {
    for (int i = 0; i < members.count; i++)
        if (mf_is_finding(work->judgements[members.at[i]].verdict))
            return true;
    return false;
}

/* A pack that fails as a whole is halved, so that one bad case costs few further runs. It is not
 * waited for as long as a case is, and it is no fault if it is merely slow. */
static mf_status check_group(batch *work, group members) {
    if (members.count < 2)
        return members.count ? check_alone(work, members.at[0]) : MF_OK;
    mf_target *target = work->target;
    mf_pack pack = mf_pack_begin(target->registry, target->def->gives == MF_MODULES);
    for (int i = 0; i < members.count; i++)
        mf_pack_add(&pack, &work->cases[members.at[i]], &work->expectations[members.at[i]]);
    mf_pack_finish(&pack);
    mf_outcome outcome;
    double timeout = target->timeout, start = mf_now();
    target->timeout = patience(target);
    bool doubtful = !target->slowest && target->timeout < timeout;
    mf_status status = mf_run_case(target, &pack.test, work->options, &outcome, work->error);
    target->timeout = timeout;
    if (status == MF_OK)
        note_duration(target, outcome.failure, start);

    mf_judgement whole = {.verdict = MF_VERDICT_AGREE, .lane = -1};
    bool slow = outcome.failure == MF_VERDICT_TIMEOUT;
    int suspect = 0, half = members.count / 2;
    if (status == MF_OK && slow && hangs_again(work, &outcome)) {
        give_up_on(work, members, true);
    } else if (status == MF_OK && outcome.failure == MF_VERDICT_CRASH && has_had_enough(work)) {
        give_up_on(work, members, false);
    } else if (status == MF_OK && outcome.failure == MF_VERDICT_AGREE) {
        status = judge_members(work, members, &pack, &outcome, &suspect, &whole);
    } else if (status == MF_OK) {
        status = check_group(work, (group){members.at, half});
        if (status == MF_OK)
            status = check_group(work, (group){members.at + half, members.count - half});
        if (!any_fails(work, members) && (!slow || status == MF_INTERRUPTED))
            mf_pronounce(&whole, outcome.failure, "%s", outcome.message);
    }
    if (mf_is_finding(whole.verdict) && !work->failed->test.module)
        *work->failed = (mf_failed_pack){mf_pack_take(&pack, suspect), whole, slow && doubtful};
    else
        mf_judgement_free(&whole);
    mf_outcome_free(&outcome);
    mf_pack_free(&pack);
    return status;
}

mf_status mf_check_batch(mf_target *target, const mf_case *cases, int count, const char *options,
                         mf_judgement *judgements, mf_failed_pack *failed, mf_error *error) {
    batch work = {target,     options, cases, mf_alloc((size_t)count, sizeof(mf_expectation)),
                  judgements, failed,  error};
    MF_ARRAY(int) packed = {0};
    mf_status status = MF_OK;
    *failed = (mf_failed_pack){0};
    /* A sharded case has a mesh of its own. */
    int most = target->placer ? 1 : target->def->pack;
    target->counts_changes = true;
    for (int i = 0; i < count; i++)
        judgements[i] = (mf_judgement){.verdict = MF_VERDICT_COUNT};
    for (int i = 0; i < count && status == MF_OK; i++) {
        status = mf_expect_on(target, &cases[i], &work.expectations[i], error);
        if (status == MF_OK && mf_can_be_packed(&work.expectations[i]))
            mf_push(&packed, i);
        else if (status == MF_OK)
            status = check_alone(&work, i);
        if (status == MF_OK && (packed.count >= most || i + 1 == count)) {
            status = check_group(&work, (group){packed.items, packed.count});
            MF_EACH (j, packed)
                mf_expectation_free(&work.expectations[packed.items[j]]);
            packed.count = 0;
        }
    }
    for (int i = 0; i < count; i++)
        mf_expectation_free(&work.expectations[i]);
    target->counts_changes = false;
    free(work.expectations);
    free(packed.items);
    return status;
}

bool mf_find_failure_in_pack(mf_target *target, const mf_case *cases, int count,
                             const char *options, const mf_judgement *like, int *first,
                             mf_judgement *judgement) {
    mf_expectation *expectations = mf_alloc((size_t)count, sizeof *expectations);
    mf_pack pack = mf_pack_begin(target->registry, true);
    bool tells = true;
    for (int i = 0; tells && i < count; i++) {
        tells = mf_expect_on(target, &cases[i], &expectations[i], &(mf_error){0}) == MF_OK &&
                (!expectations[i].sets.count || mf_can_be_packed(&expectations[i]));
        if (tells && expectations[i].sets.count)
            mf_pack_add(&pack, &cases[i], &expectations[i]);
    }
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    if (tells && pack.members.count)
        tells = mf_run_case(target, &pack.test, options, &outcome, &(mf_error){0}) == MF_OK &&
                outcome.failure == MF_VERDICT_AGREE;
    *first = -1;
    for (int i = 0;
         tells && mf_is_wrong_result(like->verdict) && *first < 0 && i < pack.members.count; i++) {
        if (mf_judge_member(target, &pack, i, &outcome, judgement) &&
            mf_is_same_failure(like, judgement))
            *first = (int)(pack.members.items[i].expectation - expectations);
        else
            mf_judgement_free(judgement);
    }
    mf_outcome_free(&outcome);
    mf_pack_free(&pack);
    for (int i = 0; i < count; i++)
        mf_expectation_free(&expectations[i]);
    free(expectations);
    return tells;
}
