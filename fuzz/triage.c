#include "fuzz/triage.h"

#include "base/process.h"
#include "eval/edit.h"
#include "ir/sweep.h"
#include "ir/verify.h"
#include "oracles/check.h"
#include "reduce/reduce.h"

/* One stubborn case must not hold up a hunt. */
enum { TRIAGE_SECONDS = 60, CANDIDATE_SECONDS = 8 };

mf_failure mf_failure_of(mf_target *target, const mf_case *test, const char *options,
                         mf_judgement *judgement, const volatile sig_atomic_t *stop) {
    mf_failure failure = {
        target, mf_case_clone(test), mf_strdup(options), *judgement, stop, INFINITY, 0};
    mf_keep_only_inputs(&failure.test, judgement->set);
    *judgement = (mf_judgement){.verdict = failure.judgement.verdict};
    return failure;
}

void mf_failure_free(mf_failure *failure) {
    mf_case_free(&failure->test);
    mf_judgement_free(&failure->judgement);
    free(failure->options);
}

static bool is_same_failure(const mf_judgement *a, const mf_judgement *b) {
    if (a->verdict != b->verdict || a->verdict != MF_VERDICT_CRASH)
        return a->verdict == b->verdict;
    char *first = mf_normalise_message(a->reason), *second = mf_normalise_message(b->reason);
    bool same = mf_streq(first, second);
    free(first);
    free(second);
    return same;
}

/* Otherwise a new bug could be reduced to an old one. */
static bool baseline_agrees(const mf_failure *failure, const mf_case *test, const char *options) {
    mf_verdict verdict = MF_VERDICT_AGREE;
    if (failure->baseline)
        mf_check_baseline(failure->baseline, failure->target, test, options, &verdict,
                          &(mf_error){0});
    return verdict == MF_VERDICT_AGREE;
}

/* If the case fails in the same way, its judgement and options become the failure's. */
static bool fails_alike(mf_failure *failure, const mf_case *test, const char *options) {
    mf_judgement judgement;
    bool alike = mf_check(failure->target, test, options, &judgement, &(mf_error){0}) == MF_OK &&
                 is_same_failure(&failure->judgement, &judgement) &&
                 baseline_agrees(failure, test, options);
    mf_judgement_free(alike ? &failure->judgement : &judgement);
    if (alike) {
        char *kept = mf_strdup(options);
        free(failure->options);
        failure->options = kept;
        failure->judgement = judgement;
    }
    return alike;
}

static bool still_fails(void *context, const mf_case *candidate) {
    mf_failure *failure = context;
    return fails_alike(failure, candidate, failure->options);
}

static bool should_stop(void *context) {
    const mf_failure *failure = context;
    return *failure->stop || mf_now() > failure->deadline;
}

static void shrink(mf_failure *failure, bool only_ops) {
    const mf_target *target = failure->target;
    failure->tests +=
        mf_reduce(&failure->test, &(mf_reduce_options){target->latitude, target->limits, only_ops,
                                                       still_fails, should_stop, failure});
}

/* The options that a target lists are its quick ones. */
static void prefer_listed_options(mf_failure *failure) {
    mf_strings listed = {0};
    if (failure->target->def->list_options)
        failure->target->def->list_options(failure->target, &listed);
    for (int i = 0; i < listed.count && !mf_streq(listed.items[i], failure->options); i++)
        if (fails_alike(failure, &failure->test, listed.items[i]))
            break;
    mf_strings_free(&listed);
}

/* Takes over the candidate, which becomes the failure's case if it fails too. */
static bool try_candidate(mf_failure *failure, mf_case *candidate) {
    bool kept =
        mf_verify(candidate->module, &(mf_error){0}) == MF_OK && still_fails(failure, candidate);
    mf_case_free(kept ? &failure->test : candidate);
    failure->test = kept ? *candidate : failure->test;
    failure->tests++;
    return kept;
}

/* The judge has said which result is wrong, which saves searching for it. */
static void keep_wrong_result(mf_failure *failure) {
    const mf_op *exit = mf_return_of(failure->test.entry);
    if (!exit || failure->judgement.observed.count != exit->operands.count ||
        exit->operands.count < 2)
        return;
    mf_case candidate = mf_case_clone(&failure->test);
    mf_value *wrong = mf_operand_value(mf_return_of(candidate.entry), failure->judgement.result);
    mf_set_results(&candidate, &wrong, 1);
    mf_sweep_ops(candidate.module->root, false);
    try_candidate(failure, &candidate);
}

/* Most failures are of a known cause. Cutting the case down to an op with that cause's pattern
 * shows it in one test, where a reduction takes dozens. */
static bool recognise(mf_failure *failure, const mf_causes *causes) {
    mf_target *target = failure->target;
    mf_recording recording;
    mf_cause *known = NULL;
    bool runs = mf_record_run(&failure->test, 0, target->latitude, target->limits, &recording,
                              &(mf_error){0}) == MF_OK,
         cut = false;
    for (const mf_op *op = mf_entry_block(&failure->test)->first; runs && !cut && op;
         op = cut ? NULL : op->next) {
        for (int i = 0; i < causes->count && !cut; i++) {
            if (causes->items[i].target != target || !mf_has_pattern(&causes->items[i], op))
                continue;
            mf_case candidate = mf_case_clone(&failure->test);
            if (mf_isolate(&candidate, &recording, mf_result(op, 0)->id, mf_is_producer_in,
                           &causes->items[i]))
                cut = try_candidate(failure, &candidate);
            else
                mf_case_free(&candidate);
        }
    }
    if (cut)
        known = mf_find_cause(causes,
                              mf_outline(target, &(mf_evidence){&failure->test, failure->options,
                                                                &failure->judgement}));
    mf_recording_free(&recording);
    return known != NULL;
}

static void remove_ops(mf_failure *failure, const mf_causes *causes) {
    prefer_listed_options(failure);
    keep_wrong_result(failure);
    if (!causes->count || !recognise(failure, causes))
        shrink(failure, true);
}

static void prefer_default_options(mf_failure *failure) {
    if (*failure->options)
        fails_alike(failure, &failure->test, "");
}

void mf_reduce_failure(mf_failure *failure) {
    remove_ops(failure, &(mf_causes){0});
    shrink(failure, false);
    prefer_default_options(failure);
}

static bool is_confirmed(mf_failure *failure) {
    if (failure->target->def->reset)
        failure->target->def->reset(failure->target);
    return still_fails(failure, &failure->test);
}

static mf_evidence evidence_of(const mf_failure *failure) {
    return (mf_evidence){&failure->test, failure->options, &failure->judgement};
}

static mf_status investigate(mf_failure *failure, mf_finding *finding, uint64_t outline,
                             mf_causes *causes, mf_cause **cause, json_t **bundle,
                             mf_error *error) {
    mf_target *target = failure->target;
    mf_buffer culprits = {0};
    mf_status status = MF_OK;
    finding->flaky = !is_confirmed(failure);
    if (!finding->flaky)
        shrink(failure, false);
    finding->evidence = evidence_of(failure);
    if (!finding->flaky && target->def->blame &&
        failure->judgement.verdict == MF_VERDICT_MISCOMPILE && !*failure->stop)
        status = target->def->blame(target, &finding->evidence, &culprits, error);
    finding->culprits = mf_buffer_text(&culprits);
    char *name = mf_name_cause(target, &finding->evidence, finding->culprits),
         *id = mf_format("%s%s", name, finding->flaky ? "-flaky" : "");
    /* A failure that did not repeat must not stand for the next one like it, which may. */
    *cause = mf_learn_cause(causes, id, outline + finding->flaky, target, &failure->test);
    if (status == MF_OK && (*cause)->hits == 0) {
        prefer_default_options(failure);
        finding->evidence = evidence_of(failure);
        finding->id = id;
        *bundle = mf_finding_bundle(finding);
    }
    free(id);
    free(name);
    mf_buffer_free(&culprits);
    return status;
}

mf_status mf_triage(mf_failure *failure, mf_causes *causes, const mf_cause **cause, json_t **bundle,
                    mf_error *error) {
    mf_case original = mf_case_clone(&failure->test);
    char *original_options = mf_strdup(failure->options);
    failure->deadline = mf_now() + TRIAGE_SECONDS;
    /* A candidate that hangs is not the failure in hand, so it is not waited for as long. */
    double timeout = failure->target->timeout;
    if (failure->judgement.verdict != MF_VERDICT_TIMEOUT)
        failure->target->timeout = fmin(timeout, CANDIDATE_SECONDS);
    if (failure->judgement.verdict != MF_VERDICT_CRASH)
        remove_ops(failure, causes);
    mf_evidence evidence = evidence_of(failure);
    uint64_t outline = mf_outline(failure->target, &evidence);
    mf_cause *known = mf_find_cause(causes, outline);
    mf_finding finding = {
        .target = failure->target, .original = &original, .original_options = original_options};
    *bundle = NULL;
    mf_status status =
        known ? MF_OK : investigate(failure, &finding, outline, causes, &known, bundle, error);
    failure->target->timeout = timeout;
    known->hits++;
    *cause = known;
    free(original_options);
    mf_case_free(&original);
    return status;
}
