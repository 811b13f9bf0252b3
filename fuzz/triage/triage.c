#include "fuzz/triage/triage.h"

#include "base/interrupt.h"
#include "base/process.h"
#include "eval/edit.h"
#include "format/case_file.h"
#include "fuzz/report/severity.h"
#include "ir/sweep.h"
#include "ir/verify.h"
#include "oracles/run/batch.h"
#include "oracles/run/check.h"
#include "reduce/ordinary.h"
#include "reduce/reduce.h"
#include "text/printer.h"

#include <signal.h>

/* One stubborn case must not hold up a hunt. */
enum { TRIAGE_SECONDS = 60 };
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

static bool hangs(const mf_failure *failure) {
    return failure->judgement.verdict == MF_VERDICT_TIMEOUT;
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
static bool candidate_fails(void *context, const mf_case *candidate) {
    mf_failure *failure = context;
    mf_target *target = failure->target;
    double timeout = target->timeout;
    if (!hangs(failure))
        target->timeout =
            mf_patience(target, failure->run_seconds ? failure->run_seconds : target->slowest);
    else if (!failure->wary)
        target->timeout = mf_patience(target, 0);
    bool fails = fails_alike(failure, candidate, failure->options);
    for (int i = 1; fails && failure->wary && !hangs(failure) && i < REPEATS; i++)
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
           !hangs(failure) && failure->judgement.symptom != MF_REFUSAL;
}

/* A pass never sees the inputs, so it crashes on any. */
static bool crashes_already(const mf_failure *failure, const mf_case *candidate) {
    if (failure->judgement.verdict != MF_VERDICT_CRASH)
        return false;
    char *best = mf_module_text(failure->test.module), *text = mf_module_text(candidate->module);
    bool same = mf_streq(best, text);
    free(best);
    free(text);
    return same;
}

/* A pack that fails as a whole is halved, once its first, the likeliest, has been tried. */
static int first_candidate_to_fail(void *context, const mf_case *candidates, int count) {
    mf_failure *failure = context;
    if (!count || should_stop(failure))
        return -1;
    if (crashes_already(failure, candidates))
        return 0;
    if (count == 1)
        return candidate_fails(failure, candidates) ? 0 : -1;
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

/* With jobs, the judgement is left as it was. */
static void shrink(mf_failure *failure, bool only_ops) {
    mf_target *target = failure->target;
    if (failure->jobs)
        mf_reset_target(target, true);
    int tests = mf_reduce(
        &failure->test,
        &(mf_reduce_options){target->latitude, target->limits, only_ops, candidate_fails,
                             should_stop, failure, accepts, report, failure->jobs,
                             .first_interesting =
                                 packs_candidates(failure) ? first_candidate_to_fail : NULL});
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
    for (int wanted = hangs(failure) || !outside ? 1 : REPEATS; fails && runs < wanted;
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
    for (int low = 0, high = hangs(failure) ? 1 : failure->history.count; low < high;) {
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

/* Takes over the candidate, which becomes the failure's case if it fails too. */
static bool try_candidate(mf_failure *failure, mf_case *candidate) {
    bool kept = mf_verify(candidate->module, &(mf_error){0}) == MF_OK &&
                candidate_fails(failure, candidate);
    if (kept)
        remember(failure, candidate);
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

static mf_evidence evidence_of(const mf_failure *failure, const mf_blame *blame) {
    return (mf_evidence){&failure->test, failure->options, &failure->judgement, *blame};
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
static void find_culprits(mf_failure *failure, mf_blame *blame) {
    mf_target *target = failure->target;
    mf_evidence evidence = evidence_of(failure, blame);
    double timeout = target->timeout;
    target->timeout = mf_patience(target, hangs(failure) ? 0 : target->slowest);
    bool late = hangs(failure) && should_stop(failure) && !mf_is_quick_pass(target->def);
    if (target->def->blame && !mf_interrupted() && !late)
        target->def->blame(target, &evidence, blame);
    target->timeout = timeout;
}

/* What costs a test or two, and saves many. */
static void prepare(mf_failure *failure) {
    if (hangs(failure))
        return;
    prefer_listed_options(failure);
    keep_wrong_result(failure);
}

static mf_steadiness shrink_steadily(mf_failure *failure) {
    for (;;) {
        bool was_wary = failure->wary;
        shrink(failure, false);
        mf_steadiness steadiness = settle(failure);
        if (steadiness != MF_ALWAYS || !failure->wary || was_wary || should_stop(failure))
            return steadiness;
    }
}

/* A failure that was met under the default options, and reduced under quicker ones, may have lost
 * what the defaults need to show it. */
static bool return_to_defaults(mf_failure *failure) {
    if (*failure->first_options || !*failure->options || hangs(failure) || should_stop(failure) ||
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
    bool repeats = hangs(failure) || fails_afresh(failure, &failure->test, failure->options);
    mf_steadiness steadiness = repeats ? MF_ALWAYS : settle(failure);
    if (steadiness == MF_ALWAYS) {
        prepare(failure);
        steadiness = shrink_steadily(failure);
    }
    if (steadiness == MF_ALWAYS && return_to_defaults(failure))
        steadiness = shrink_steadily(failure);
    if (steadiness == MF_ALWAYS)
        find_culprits(failure, blame);
    if (steadiness == MF_ALWAYS && !hangs(failure)) {
        if (*failure->options && blame->pipeline && !mf_streq(blame->pipeline, failure->options))
            fails_alike(failure, &failure->test, blame->pipeline);
        prefer_default_options(failure);
    }
    return steadiness;
}

/* Goes as far as it takes to tell whether the cause is known, and gives its outline. */
static uint64_t take_first_look(mf_failure *failure, const mf_causes *causes) {
    const mf_judgement *judgement = &failure->judgement;
    /* A crash that does not repeat at once is most often the work of an earlier case. */
    if (!mf_is_named_by_message(judgement) &&
        (judgement->verdict != MF_VERDICT_CRASH || candidate_fails(failure, &failure->test))) {
        prepare(failure);
        if (causes->count && !hangs(failure))
            cut_to_known_pattern(failure, causes);
        shrink(failure, true);
    }
    mf_blame blame = {0};
    if (failure->target->def->name_fault && mf_is_wrong_result(judgement->verdict))
        find_culprits(failure, &blame);
    mf_evidence evidence = evidence_of(failure, &blame);
    uint64_t outline = mf_outline(failure->target, &evidence);
    mf_blame_free(&blame);
    return outline;
}

static char *name_blamed(mf_failure *failure, mf_steadiness steadiness) {
    mf_evidence evidence = evidence_of(failure, &failure->blame);
    if (steadiness == MF_ALWAYS && mf_is_wrong_result(failure->judgement.verdict) &&
        !mf_interrupted())
        failure->change = mf_find_change(failure->target, &evidence);
    mf_list_aliases(failure->target, &evidence, &failure->aliases);
    return mf_name_cause(failure->target, &evidence, &failure->change, steadiness);
}

/* Of crashes, only a pass's may be named by their blame. */
char *mf_name_as_it_stands(mf_failure *failure) {
    if (!mf_is_named_by_message(&failure->judgement) || failure->target->def->gives == MF_MODULES)
        find_culprits(failure, &failure->blame);
    return name_blamed(failure, MF_ALWAYS);
}

/* That of a cause which the same pass cures, unless its own has been met. */
static const char *id_among(const mf_causes *causes, const mf_failure *failure, const char *id) {
    const char *found = id;
    MF_EACH (i, *causes) {
        const mf_cause *cause = &causes->items[i];
        if (cause->target != failure->target ||
            !mf_share_a_name(id, &failure->aliases, cause->id, &cause->aliases))
            continue;
        if (found == id || mf_streq(cause->id, id))
            found = cause->id;
    }
    return found;
}

static mf_cause *investigate(mf_failure *failure, uint64_t outline, mf_causes *causes) {
    mf_target *target = failure->target;
    char *options = mf_strdup(failure->options);
    mf_steadiness steadiness = mf_reduce_failure(failure, &failure->blame);
    bool flaky = failure->flaky = steadiness != MF_ALWAYS;
    mf_evidence evidence = evidence_of(failure, &failure->blame);
    char *id = name_blamed(failure, steadiness);
    /* An outline that was reached through a flaky case must not stand for the next one like it. */
    mf_cause *cause =
        mf_learn_cause(causes, id_among(causes, failure, id), outline + (flaky || failure->wary),
                       target, flaky ? NULL : &evidence);
    mf_learn_culprits(cause, options, &failure->blame);
    if (!cause->hits)
        mf_list_aliases(target, &evidence, &cause->aliases);
    /* Simpler types and data can let more ops go, and the next failure may come down that far. */
    if (!flaky)
        mf_push(&cause->outlines, mf_outline(target, &evidence));
    cause->exotic = (!cause->hits || cause->exotic) && mf_is_exotic(failure);
    failure->investigated = true;
    free(id);
    free(options);
    return cause;
}

bool mf_is_exotic(const mf_failure *failure) {
    mf_evidence evidence = evidence_of(failure, &failure->blame);
    const mf_limits *limits = failure->target->limits;
    mf_recording recording;
    mf_record_run(&failure->test, 0, MF_NOMINAL, limits, &recording, &(mf_error){0});
    bool exotic =
        mf_has_least_integer(&recording) ||
        (mf_rate(&evidence, false, limits).needs & (MF_NEEDS_RARE_TYPE | MF_NEEDS_EXTREME_VALUE));
    mf_recording_free(&recording);
    return exotic;
}

mf_finding mf_finding_of(const mf_failure *failure, const char *id) {
    return (mf_finding){id,
                        failure->target,
                        evidence_of(failure, &failure->blame),
                        &failure->history.items[0],
                        failure->first_options,
                        failure->flaky,
                        failure->baseline,
                        .change = &failure->change};
}

/* A failure that does without what all of a cause's have needed is another fault, or a graver form.
 */
const mf_cause *mf_triage(mf_failure *failure, mf_causes *causes) {
    double seconds = hangs(failure) ? 2 * failure->target->timeout : TRIAGE_SECONDS;
    failure->deadline = fmin(failure->deadline, mf_now() + fmin(seconds, TRIAGE_SECONDS));
    uint64_t outline = take_first_look(failure, causes);
    mf_cause *cause = mf_find_cause(causes, failure->target, failure->options, outline);
    if (cause && cause->exotic && mf_is_wrong_result(failure->judgement.verdict) &&
        !mf_is_exotic(failure)) {
        cause->exotic = false;
        cause = NULL;
    }
    cause = cause ? cause : investigate(failure, outline, causes);
    cause->hits++;
    return cause;
}
