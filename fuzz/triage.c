#include "fuzz/triage.h"

#include "base/process.h"
#include "eval/edit.h"
#include "ir/sweep.h"
#include "ir/verify.h"
#include "oracles/blame.h"
#include "oracles/check.h"
#include "reduce/reduce.h"

/* One stubborn case must not hold up a hunt. */
enum { TRIAGE_SECONDS = 60, CANDIDATE_SECONDS = 8, SLOWDOWN = 20 };
/* While a hang is reduced, a tenth of the timeout stands for all of it, but no less than this. */
enum { LEAST_HANG_SECONDS = 2 };

mf_failure mf_failure_of(mf_target *target, const mf_case *test, const char *options,
                         mf_judgement *judgement, const volatile sig_atomic_t *stop) {
    mf_failure failure = {
        target,   mf_case_clone(test),          mf_strdup(options), *judgement, stop,
        INFINITY, .patience = CANDIDATE_SECONDS};
    mf_keep_only_inputs(&failure.test, judgement->set);
    *judgement = (mf_judgement){.verdict = failure.judgement.verdict};
    return failure;
}

void mf_failure_free(mf_failure *failure) {
    mf_case_free(&failure->test);
    mf_judgement_free(&failure->judgement);
    free(failure->options);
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
    double start = mf_now();
    bool alike = mf_check(failure->target, test, options, &judgement, &(mf_error){0}) == MF_OK &&
                 mf_is_same_failure(&failure->judgement, &judgement);
    if (judgement.verdict == MF_VERDICT_CRASH || judgement.verdict == MF_VERDICT_TIMEOUT)
        failure->run_seconds = 0;
    else if (alike || !failure->run_seconds)
        failure->run_seconds = mf_now() - start;
    alike = alike && baseline_agrees(failure, test, options);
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

/* A miscompiled loop has many neighbours that never end, and each would cost all the patience. */
static bool candidate_fails(void *context, const mf_case *candidate) {
    mf_failure *failure = context;
    double timeout = failure->target->timeout;
    if (failure->run_seconds && !failure->jobs && failure->judgement.verdict != MF_VERDICT_TIMEOUT)
        failure->target->timeout = fmin(timeout, fmax(1, SLOWDOWN * failure->run_seconds));
    bool fails = still_fails(failure, candidate);
    failure->target->timeout = timeout;
    return fails;
}

static bool should_stop(void *context) {
    const mf_failure *failure = context;
    return *failure->stop || mf_now() > failure->deadline;
}

static bool accepts(void *context, const mf_op *op) {
    const mf_target *target = ((const mf_failure *)context)->target;
    return !target->def->accepts || target->def->accepts(target, op);
}

static void report(void *context, const mf_case *better, int tests) {
    const mf_failure *failure = context;
    if (failure->report)
        failure->report(failure->context, better, failure->tests + tests);
}

static void reset(mf_target *target, bool wholly) {
    if (target->def->reset)
        target->def->reset(target, wholly);
}

/* With jobs, the judgement is left as it was. */
static void shrink(mf_failure *failure, bool only_ops) {
    mf_target *target = failure->target;
    if (failure->jobs)
        reset(target, true);
    int tests =
        mf_reduce(&failure->test,
                  &(mf_reduce_options){target->latitude, target->limits, only_ops, candidate_fails,
                                       should_stop, failure, accepts, report, failure->jobs});
    failure->tests += tests;
}

static bool is_confirmed(mf_failure *failure) {
    reset(failure->target, false);
    return still_fails(failure, &failure->test);
}

/* Each candidate that is kept costs a whole timeout, so a short one is tried first. That may leave
 * a case that is merely slow. Returns whether the result is confirmed. */
static bool shrink_hang(mf_failure *failure) {
    mf_target *target = failure->target;
    mf_case original = mf_case_clone(&failure->test);
    double timeout = target->timeout;
    target->timeout = fmin(timeout, fmax(timeout / 10, LEAST_HANG_SECONDS));
    shrink(failure, false);
    bool hasty = target->timeout < timeout;
    target->timeout = timeout;
    bool confirmed = !*failure->stop && is_confirmed(failure);
    if (!confirmed && hasty && !*failure->stop) {
        mf_case_free(&failure->test);
        failure->test = mf_case_clone(&original);
        shrink(failure, false);
        confirmed = !*failure->stop && is_confirmed(failure);
    }
    mf_case_free(&original);
    return confirmed;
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

static mf_evidence evidence_of(const mf_failure *failure) {
    return (mf_evidence){&failure->test, failure->options, &failure->judgement};
}

static bool isolate(mf_failure *failure, const mf_recording *recording, const mf_op *op,
                    const mf_cause *cause) {
    mf_case candidate = mf_case_clone(&failure->test);
    if (mf_isolate(&candidate, recording, mf_result(op, 0)->id, mf_is_producer_in, cause))
        return try_candidate(failure, &candidate);
    mf_case_free(&candidate);
    return false;
}

/* Most failures are of a known cause. Cutting the case down to an op with that cause's pattern
 * shows it in one test, where a reduction takes dozens. */
static void cut_to_known_pattern(mf_failure *failure, const mf_causes *causes) {
    mf_target *target = failure->target;
    mf_recording recording;
    bool runs = mf_record_run(&failure->test, 0, target->latitude, target->limits, &recording,
                              &(mf_error){0}) == MF_OK,
         cut = false;
    for (const mf_op *op = mf_entry_block(&failure->test)->first; runs && !cut && op;
         op = cut ? NULL : op->next)
        for (int i = 0; i < causes->count && !cut; i++)
            cut = causes->items[i].target == target && mf_has_pattern(&causes->items[i], op) &&
                  isolate(failure, &recording, op, &causes->items[i]);
    mf_recording_free(&recording);
}

static void prefer_default_options(mf_failure *failure) {
    if (*failure->options)
        fails_alike(failure, &failure->test, "");
}

static mf_status blame(mf_failure *failure, mf_buffer *culprits, mf_error *error) {
    mf_target *target = failure->target;
    mf_evidence evidence = evidence_of(failure);
    return target->def->blame && !*failure->stop
               ? target->def->blame(target, &evidence, culprits, error)
               : MF_OK;
}

/* A candidate that hangs is not the failure in hand, so it is not waited for as long. Returns the
 * timeout to go back to. */
static double limit_patience(mf_failure *failure) {
    double timeout = failure->target->timeout;
    if (failure->judgement.verdict != MF_VERDICT_TIMEOUT)
        failure->target->timeout = fmin(timeout, failure->patience);
    return timeout;
}

bool mf_reduce_failure(mf_failure *failure, mf_buffer *culprits) {
    bool hangs = failure->judgement.verdict == MF_VERDICT_TIMEOUT;
    double timeout = limit_patience(failure);
    if (!hangs) {
        prefer_listed_options(failure);
        keep_wrong_result(failure);
        shrink(failure, false);
    }
    bool confirmed = hangs ? shrink_hang(failure) : is_confirmed(failure);
    if (confirmed && !*failure->stop) {
        blame(failure, culprits, &(mf_error){0});
        prefer_default_options(failure);
    }
    failure->target->timeout = timeout;
    return confirmed;
}

/* As far as it takes to tell whether the cause is known. Returns false if that shows it to be
 * flaky.
 */
static bool take_first_look(mf_failure *failure, const mf_causes *causes) {
    const mf_judgement *judgement = &failure->judgement;
    if (judgement->verdict == MF_VERDICT_TIMEOUT)
        return shrink_hang(failure);
    if (mf_is_named_by_message(judgement))
        return true;
    /* Often an earlier case has damaged the process. */
    if (judgement->verdict == MF_VERDICT_CRASH && !still_fails(failure, &failure->test))
        return false;
    prefer_listed_options(failure);
    keep_wrong_result(failure);
    if (causes->count)
        cut_to_known_pattern(failure, causes);
    shrink(failure, true);
    return true;
}

static mf_status outline_failure(mf_failure *failure, uint64_t *outline, mf_error *error) {
    mf_buffer culprits = {0};
    bool blames =
        failure->target->def->name_fault && failure->judgement.verdict == MF_VERDICT_MISCOMPILE;
    mf_status status = blames ? blame(failure, &culprits, error) : MF_OK;
    mf_evidence evidence = evidence_of(failure);
    *outline = mf_outline(failure->target, &evidence, mf_buffer_text(&culprits));
    mf_buffer_free(&culprits);
    return status;
}

static mf_status investigate(mf_failure *failure, mf_finding *finding, uint64_t outline,
                             mf_causes *causes, mf_cause **cause, json_t **bundle,
                             mf_error *error) {
    mf_target *target = failure->target;
    mf_buffer culprits = {0};
    mf_status status = MF_OK;
    /* A hang is confirmed and reduced already, and each pass would cost a timeout to blame. */
    bool hangs = failure->judgement.verdict == MF_VERDICT_TIMEOUT;
    finding->flaky = finding->flaky || (!hangs && !is_confirmed(failure));
    if (!finding->flaky && !hangs) {
        prefer_listed_options(failure);
        shrink(failure, false);
        status = blame(failure, &culprits, error);
    }
    finding->evidence = evidence_of(failure);
    finding->culprits = mf_buffer_text(&culprits);
    char *id = mf_name_cause(target, &finding->evidence, finding->culprits, finding->flaky);
    /* A failure that did not repeat must not stand for the next one like it, which may. */
    *cause = mf_learn_cause(causes, id, outline + finding->flaky, target,
                            finding->flaky ? NULL : &finding->evidence);
    mf_learn_culprits(*cause, failure->options, finding->culprits);
    /* Simpler types and data can let more ops go, and the next failure may come down that far. */
    if (!finding->flaky)
        mf_push(&(*cause)->outlines, mf_outline(target, &finding->evidence, finding->culprits));
    if (status == MF_OK && (*cause)->hits == 0) {
        prefer_default_options(failure);
        finding->evidence = evidence_of(failure);
        finding->id = id;
        *bundle = mf_finding_bundle(finding);
    }
    free(id);
    mf_buffer_free(&culprits);
    return status;
}

mf_status mf_triage(mf_failure *failure, mf_causes *causes, const mf_cause **cause, json_t **bundle,
                    mf_error *error) {
    mf_case original = mf_case_clone(&failure->test);
    char *original_options = mf_strdup(failure->options);
    failure->deadline = mf_now() + TRIAGE_SECONDS;
    double timeout = limit_patience(failure);
    mf_finding finding = {.target = failure->target,
                          .original = &original,
                          .original_options = original_options,
                          .baseline = failure->baseline,
                          .flaky = !take_first_look(failure, causes)};
    uint64_t outline;
    mf_status status = outline_failure(failure, &outline, error);
    mf_cause *known =
        finding.flaky ? NULL : mf_find_cause(causes, failure->target, failure->options, outline);
    *bundle = NULL;
    if (status == MF_OK && !known)
        status = investigate(failure, &finding, outline, causes, &known, bundle, error);
    failure->target->timeout = timeout;
    if (status == MF_OK)
        known->hits++;
    *cause = known;
    free(original_options);
    mf_case_free(&original);
    return status;
}
