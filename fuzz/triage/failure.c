#include "fuzz/triage/failure.h"

#include "base/interrupt.h"
#include "base/process.h"
#include "eval/edit.h"
#include "format/case_file.h"
#include "fuzz/report/finding.h"
#include "ir/sweep.h"
#include "ir/verify.h"
#include "oracles/run/batch.h"
#include "oracles/run/check.h"
#include "reduce/pipeline.h"
#include "text/printer.h"

#include <signal.h>

/* A failure is steady once it has repeated this often. One that looks as if it came from stray
 * memory gets more runs. */
enum { REPEATS = 3, SUSPICIOUS_REPEATS = 12, LONGEST_HISTORY = 32 };

mf_failure mf_failure_of(mf_target *target, const mf_case *test, const char *options,
                         mf_judgement *judgement) {
    mf_failure failure = {target,
                          mf_case_clone(test),
                          mf_strdup(options),
                          *judgement,
                          INFINITY,
                          .first_options = mf_strdup(options),
                          .first_judgement = mf_judgement_copy(judgement)};
    mf_keep_only_inputs(&failure.test, judgement->set);
    if (target->def->spell_out)
        target->def->spell_out(target, &failure.test, options);
    mf_push(&failure.history, mf_case_clone(&failure.test));
    *judgement = (mf_judgement){.verdict = failure.judgement.verdict};
    return failure;
}

static void forget_from(mf_failure *failure, int count) {
    while (failure->history.count > count)
        mf_case_free(&failure->history.items[--failure->history.count]);
}

void mf_failure_free(mf_failure *failure) {
    forget_from(failure, 0);
    free(failure->history.items);
    mf_case_free(&failure->test);
    mf_judgement_free(&failure->judgement);
    mf_judgement_free(&failure->first_judgement);
    free(failure->options);
    free(failure->first_options);
    mf_blame_free(&failure->blame);
    mf_change_free(&failure->change);
    mf_strings_free(&failure->aliases);
    mf_failure_delete(failure->essence);
}

void mf_failure_delete(mf_failure *failure) {
    if (failure)
        mf_failure_free(failure);
    free(failure);
}

static void remember(mf_failure *failure, const mf_case *better) {
    if (failure->history.count == LONGEST_HISTORY) {
        for (int i = LONGEST_HISTORY - 3; i > 0; i -= 2) {
            mf_case_free(&failure->history.items[i]);
            mf_remove(&failure->history, i);
        }
    }
    mf_push(&failure->history, mf_case_clone(better));
}

static void set_options(mf_failure *failure, const char *options) {
    if (options == failure->options)
        return;
    free(failure->options);
    failure->options = mf_strdup(options);
}

/* Otherwise a new bug could be reduced to an old one. */
static bool baseline_agrees(const mf_failure *failure, const mf_case *test, const char *options) {
    mf_judgement judgement = {0};
    bool agrees =
        !failure->baseline || (mf_check_baseline(failure->baseline, failure->target, test, options,
                                                 &judgement, &(mf_error){0}) == MF_OK &&
                               judgement.verdict == MF_VERDICT_AGREE);
    mf_judgement_free(&judgement);
    return agrees;
}

/* A value of the wrong shape makes later ops wrong, or makes them raise an error. A cast that is
 * missing can only do the second. */
static bool could_lead_to(const mf_judgement *cause, const mf_judgement *effect) {
    if (effect->verdict == MF_VERDICT_MISCOMPILE)
        return mf_has_wrong_type(cause);
    return effect->verdict == MF_VERDICT_CRASH && !effect->signal &&
           (mf_has_wrong_type(cause) || mf_breaks_return(cause));
}

/* If the case fails in the same way, its judgement and options become the failure's. */
static bool fails_alike(mf_failure *failure, const mf_case *test, const char *options) {
    mf_judgement judgement;
    double start = mf_now();
    bool alike = mf_check(failure->target, test, options, &judgement, &(mf_error){0}) == MF_OK &&
                 (mf_is_same_failure(&failure->judgement, &judgement) ||
                  (failure->loose && could_lead_to(&judgement, &failure->judgement)));
    if (judgement.verdict == MF_VERDICT_CRASH || judgement.verdict == MF_VERDICT_TIMEOUT)
        failure->run_seconds = 0;
    else if (alike || !failure->run_seconds)
        failure->run_seconds = mf_now() - start;
    alike = alike && baseline_agrees(failure, test, options);
    mf_judgement_free(alike ? &failure->judgement : &judgement);
    if (alike) {
        set_options(failure, options);
        failure->judgement = judgement;
    }
    return alike;
}

/* An earlier case may have damaged the engine's process. */
static bool fails_afresh(mf_failure *failure, const mf_case *test, const char *options) {
    mf_reset_target(failure->target, false);
    return !mf_interrupted() && fails_alike(failure, test, options);
}

/* A miscompiled loop has many neighbours that never end, and each candidate that is kept for a hang
 * costs the whole wait. The short wait may leave a case that is merely slow, but not a wary one. */
bool mf_candidate_fails(void *context, const mf_case *candidate) {
    mf_failure *failure = context;
    mf_target *target = failure->target;
    double timeout = target->timeout;
    if (!mf_hangs(failure))
        target->timeout =
            mf_patience(target, failure->run_seconds ? failure->run_seconds : target->slowest);
    else if (!failure->wary)
        target->timeout = mf_patience(target, 0);
    bool fails = fails_alike(failure, candidate, failure->options);
    for (int i = 1; fails && failure->wary && !mf_hangs(failure) && i < REPEATS; i++)
        fails = fails_afresh(failure, candidate, failure->options);
    target->timeout = timeout;
    return fails;
}

static bool should_stop(void *context) {
    const mf_failure *failure = context;
    return mf_interrupted() || mf_now() > failure->deadline;
}

/* Starting a pass's process costs more than dozens of small candidates do. What is wrong only in a
 * pack is found out when the result is confirmed, and the failure is then wary. */
static bool packs_candidates(const mf_failure *failure) {
    return mf_is_quick_pass(failure->target->def) && !failure->wary && !failure->baseline &&
           !mf_hangs(failure) && failure->judgement.symptom != MF_REFUSAL;
}

/* A pass never sees the inputs, so it crashes on any. */
static bool crashes_already(const mf_failure *failure, const mf_case *candidate) {
    return failure->judgement.verdict == MF_VERDICT_CRASH &&
           mf_same_module_text(failure->test.module, candidate->module);
}

/* A pack that fails as a whole is halved, once its first, the likeliest, has been tried. */
static int first_candidate_to_fail(void *context, const mf_case *candidates, int count) {
    mf_failure *failure = context;
    if (!count || should_stop(failure))
        return -1;
    if (crashes_already(failure, candidates))
        return 0;
    if (count == 1)
        return mf_candidate_fails(failure, candidates) ? 0 : -1;
    mf_target *target = failure->target;
    mf_judgement judgement;
    double timeout = target->timeout;
    int first, ends[] = {0, 1, 1 + (count - 1) / 2, count};
    target->timeout = mf_patience(target, target->slowest);
    bool told = mf_find_failure_in_pack(target, candidates, count, failure->options,
                                        &failure->judgement, &first, &judgement);
    target->timeout = timeout;
    if (first >= 0) {
        mf_judgement_free(&failure->judgement);
        failure->judgement = judgement;
    }
    for (int i = 1; !told && first < 0 && i < MF_COUNT(ends); i++) {
        first = first_candidate_to_fail(failure, candidates + ends[i - 1], ends[i] - ends[i - 1]);
        first += first >= 0 ? ends[i - 1] : 0;
    }
    return first;
}

static bool accepts(void *context, const mf_op *op) {
    return mf_target_accepts(((const mf_failure *)context)->target, op);
}

static void report(void *context, const mf_case *better, int tests) {
    mf_failure *failure = context;
    if (better)
        remember(failure, better);
    if (failure->report)
        failure->report(failure->context, better, failure->tests + tests);
}

void mf_shrink_failure(mf_failure *failure, mf_depth depth) {
    mf_target *target = failure->target;
    if (failure->jobs)
        mf_reset_target(target, true);
    int tests = mf_reduce(
        &failure->test,
        &(mf_reduce_options){target->latitude, target->limits, depth, mf_candidate_fails,
                             should_stop, failure, accepts, report, failure->jobs,
                             .first_interesting =
                                 packs_candidates(failure) ? first_candidate_to_fail : NULL,
                             .kin = target->def->kin});
    failure->tests += tests;
}

static bool have_same_values(const mf_tensors *a, const mf_tensors *b) {
    bool same = a->count == b->count;
    for (int i = 0; same && i < a->count; i++)
        same = mf_tensors_identical(a->items[i], b->items[i]);
    return same;
}

/* It is the case as it would be stored and read back that must fail. Forked workers share their
 * parent's addresses, so a suspicious case also meets some that are wholly new. */
static mf_steadiness confirm(mf_failure *failure, const mf_case *test, const char *options) {
    mf_target *target = failure->target;
    mf_case stored = mf_case_clone(test), read;
    mf_buffer text = {0};
    mf_note_entry(&stored);
    mf_append_case(&text, &stored);
    mf_limits limits = *target->limits;
    limits.of[MF_LIMIT_FILE_SIZE] = MF_HUGE;
    bool fails = mf_load_case(target->registry, mf_buffer_span(&text), &limits, &read,
                              &(mf_error){0}) == MF_OK,
         outside = !mf_is_built_in(target->def);
    int runs = 0;
    for (int wanted = mf_hangs(failure) || !outside ? 1 : REPEATS; fails && runs < wanted;
         runs += fails) {
        mf_tensors before = mf_tensors_copy(&failure->judgement.observed);
        if (runs && runs % (REPEATS + 2) == 0)
            mf_reset_target(target, true);
        fails = fails_afresh(failure, &read, options);
        bool segfaults = failure->judgement.signal == SIGSEGV;
        if (outside &&
            (segfaults || (runs && !have_same_values(&before, &failure->judgement.observed))))
            wanted = SUSPICIOUS_REPEATS;
        mf_tensors_free(&before);
    }
    failure->tests += runs;
    mf_case_free(&read);
    mf_case_free(&stored);
    mf_buffer_free(&text);
    return fails ? MF_ALWAYS : runs ? MF_SOMETIMES : MF_NEVER;
}

static void go_back_to(mf_failure *failure, int index) {
    mf_case_free(&failure->test);
    failure->test = mf_case_clone(&failure->history.items[index]);
    forget_from(failure, index + 1);
}

/* Makes the case the last one in its history that is steady, which it finds by halves. */
static mf_steadiness settle(mf_failure *failure) {
    mf_steadiness best = confirm(failure, &failure->test, failure->options);
    if (best == MF_ALWAYS || mf_interrupted())
        return best;
    mf_judgement judgement = mf_judgement_copy(&failure->judgement);
    int kept = -1;
    failure->wary = true;
    for (int low = 0, high = mf_hangs(failure) ? 1 : failure->history.count; low < high;) {
        int middle = (low + high) / 2;
        mf_steadiness found = confirm(failure, &failure->history.items[middle], failure->options);
        if (found > best || found == MF_ALWAYS) {
            best = found;
            kept = middle;
            mf_judgement_free(&judgement);
            judgement = mf_judgement_copy(&failure->judgement);
        }
        *(found == MF_ALWAYS ? &low : &high) = middle + (found == MF_ALWAYS);
    }
    if (best == MF_NEVER) {
        kept = 0;
        set_options(failure, failure->first_options);
        mf_judgement_free(&judgement);
        judgement = mf_judgement_copy(&failure->first_judgement);
    }
    if (kept >= 0)
        go_back_to(failure, kept);
    mf_judgement_free(&failure->judgement);
    failure->judgement = judgement;
    return best;
}

/* The options that a target lists are its quick ones, though a pass's are no quicker than its
 * start. A damaged process would fail under any. */
static void prefer_listed_options(mf_failure *failure) {
    mf_strings listed = {0};
    if (failure->target->def->list_options && !mf_is_quick_pass(failure->target->def))
        failure->target->def->list_options(failure->target, &listed);
    for (int i = 0; i < listed.count && !mf_streq(listed.items[i], failure->options); i++)
        if (fails_afresh(failure, &failure->test, listed.items[i]))
            break;
    mf_strings_free(&listed);
}

bool mf_try_candidate(mf_failure *failure, mf_case *candidate) {
    bool kept = mf_verify(candidate->module, &(mf_error){0}) == MF_OK &&
                mf_candidate_fails(failure, candidate);
    if (kept)
        remember(failure, candidate);
    mf_case_free(kept ? &failure->test : candidate);
    failure->test = kept ? *candidate : failure->test;
    failure->tests++;
    return kept;
}

void mf_skip_earlier_passes(mf_failure *failure, const mf_blame *blame) {
    mf_target *target = failure->target;
    mf_module *given = mf_run_earlier_passes(target, &failure->test, blame->pipeline);
    if (!given)
        return;
    mf_buffer text = {0};
    mf_case later;
    char *last = mf_last_pass(blame->pipeline);
    mf_append_header(&text, &failure->test);
    mf_print_module(&text, given, (mf_print_options){0});
    bool loads = mf_load_case(target->registry, mf_buffer_span(&text), target->limits, &later,
                              &(mf_error){0}) == MF_OK;
    if (loads && fails_alike(failure, &later, last)) {
        remember(failure, &later);
        go_back_to(failure, failure->history.count - 1);
    }
    if (loads)
        mf_case_free(&later);
    free(last);
    mf_buffer_free(&text);
    mf_module_free(given);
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
    mf_try_candidate(failure, &candidate);
}

static void prefer_default_options(mf_failure *failure) {
    char *options = mf_strdup(failure->options);
    mf_judgement judgement = mf_judgement_copy(&failure->judgement);
    if (*options && confirm(failure, &failure->test, "") != MF_ALWAYS) {
        set_options(failure, options);
        mf_judgement_free(&failure->judgement);
        failure->judgement = mf_judgement_copy(&judgement);
    }
    mf_judgement_free(&judgement);
    free(options);
}

/* A run that hangs here is not the failure in hand, or would be waited for once for each pass. */
void mf_find_culprits(mf_failure *failure, mf_blame *blame) {
    mf_target *target = failure->target;
    mf_evidence evidence = mf_evidence_of(failure, blame);
    double timeout = target->timeout;
    target->timeout = mf_patience(target, mf_hangs(failure) ? 0 : target->slowest);
    bool late = mf_hangs(failure) && should_stop(failure) && !mf_is_quick_pass(target->def);
    if (target->def->blame && !mf_interrupted() && !late)
        target->def->blame(target, &evidence, blame);
    target->timeout = timeout;
}

void mf_prepare_failure(mf_failure *failure) {
    if (mf_hangs(failure))
        return;
    prefer_listed_options(failure);
    keep_wrong_result(failure);
}

static mf_steadiness shrink_steadily(mf_failure *failure) {
    for (;;) {
        bool was_wary = failure->wary;
        mf_shrink_failure(failure, MF_FULLY);
        mf_steadiness steadiness = settle(failure);
        if (steadiness != MF_ALWAYS || !failure->wary || was_wary || should_stop(failure))
            return steadiness;
    }
}

/* A failure that was met under the default options, and reduced under quicker ones, may have lost
 * what the defaults need to show it. */
static bool return_to_defaults(mf_failure *failure) {
    if (*failure->first_options || !*failure->options || mf_hangs(failure) ||
        should_stop(failure) ||
        mf_fails_under(failure->target,
                       &(mf_evidence){&failure->test, .judgement = &failure->judgement}, ""))
        return false;
    for (int i = failure->history.count - 1; i >= 0; i = i ? i / 2 : -1) {
        if (fails_alike(failure, &failure->history.items[i], "")) {
            go_back_to(failure, i);
            return true;
        }
    }
    return false;
}

mf_steadiness mf_reduce_failure(mf_failure *failure, mf_blame *blame) {
    bool repeats = mf_hangs(failure) || fails_afresh(failure, &failure->test, failure->options);
    mf_steadiness steadiness = repeats ? MF_ALWAYS : settle(failure);
    if (steadiness == MF_ALWAYS) {
        mf_prepare_failure(failure);
        steadiness = shrink_steadily(failure);
    }
    if (steadiness == MF_ALWAYS && return_to_defaults(failure))
        steadiness = shrink_steadily(failure);
    if (steadiness == MF_ALWAYS)
        mf_find_culprits(failure, blame);
    if (steadiness == MF_ALWAYS && !mf_hangs(failure)) {
        if (*failure->options && blame->pipeline && !mf_streq(blame->pipeline, failure->options))
            fails_alike(failure, &failure->test, blame->pipeline);
        prefer_default_options(failure);
    }
    return steadiness;
}
