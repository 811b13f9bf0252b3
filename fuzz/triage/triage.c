#include "fuzz/triage/triage.h"

#include "base/interrupt.h"
#include "base/process.h"
#include "eval/edit.h"
#include "fuzz/report/severity.h"
#include "reduce/ordinary.h"
#include "text/printer.h"

/* One stubborn case must not hold up a hunt. */
enum { TRIAGE_SECONDS = 60 };

static bool isolate(mf_failure *failure, const mf_recording *recording, const mf_op *op,
                    const mf_cause *cause) {
    mf_case candidate = mf_case_clone(&failure->test);
    if (mf_isolate(&candidate, recording, mf_result(op, 0)->id, mf_is_producer_in, cause))
        return mf_try_candidate(failure, &candidate);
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

/* Goes as far as it takes to tell whether the cause is known, and gives its outline. */
static uint64_t take_first_look(mf_failure *failure, const mf_causes *causes) {
    const mf_judgement *judgement = &failure->judgement;
    /* A crash that does not repeat at once is most often the work of an earlier case. */
    if (!mf_is_named_by_message(judgement) &&
        (judgement->verdict != MF_VERDICT_CRASH || mf_candidate_fails(failure, &failure->test))) {
        mf_prepare_failure(failure);
        if (causes->count && !mf_hangs(failure))
            cut_to_known_pattern(failure, causes);
        mf_shrink_failure(failure, MF_ONLY_OPS);
    }
    mf_blame blame = {0};
    if (failure->target->def->name_fault && mf_is_wrong_result(judgement->verdict))
        mf_find_culprits(failure, &blame);
    mf_evidence evidence = mf_evidence_of(failure, &blame);
    uint64_t outline = mf_outline(failure->target, &evidence);
    mf_blame_free(&blame);
    return outline;
}

static char *name_blamed(mf_failure *failure, mf_steadiness steadiness) {
    mf_evidence evidence = mf_evidence_of(failure, &failure->blame);
    if (steadiness == MF_ALWAYS && mf_is_wrong_result(failure->judgement.verdict) &&
        !mf_interrupted())
        failure->change = mf_find_change(failure->target, &evidence);
    mf_list_aliases(failure->target, &evidence, &failure->aliases);
    return mf_name_cause(failure->target, &evidence, &failure->change, steadiness);
}

static bool is_cured_alike(const mf_failure *failure, const mf_failure *essence) {
    const mf_strings *ours = &failure->blame.names, *theirs = &essence->blame.names;
    MF_EACH (i, *ours)
        MF_EACH (j, *theirs)
            if (mf_streq(ours->items[i], theirs->items[j]))
                return true;
    return !ours->count && !theirs->count;
}

static mf_failure *begin_again(const mf_failure *failure) {
    mf_judgement judgement = mf_judgement_copy(&failure->judgement);
    mf_failure *copy = mf_alloc(1, sizeof *copy);
    *copy = mf_failure_of(failure->target, &failure->test, failure->options, &judgement);
    copy->deadline = failure->deadline;
    copy->baseline = failure->baseline;
    copy->wary = failure->wary;
    return copy;
}

/* A reduced case still has ops that only carry the fault to a result, or that any other would do
 * for. Without this, each such op would make a cause of its own. */
static mf_failure *essence_of(const mf_failure *failure) {
    if (mf_hangs(failure) || failure->blame.fault || mf_is_built_in(failure->target->def))
        return NULL;
    mf_failure *rough = begin_again(failure);
    mf_skip_earlier_passes(rough, &failure->blame);
    rough->loose = true;
    mf_shrink_failure(rough, MF_TO_ESSENCE);
    bool changed = !mf_same_module_text(rough->test.module, failure->test.module);
    mf_failure *fine = changed ? begin_again(rough) : NULL;
    bool steady = fine && mf_reduce_failure(fine, &fine->blame) == MF_ALWAYS;
    if (steady && is_cured_alike(failure, fine)) {
        mf_failure_delete(rough);
        return fine;
    }
    mf_failure_delete(fine);
    /* Plainer types and data may have led off to another fault. */
    if (steady)
        mf_find_culprits(rough, &rough->blame);
    if (steady && is_cured_alike(failure, rough))
        return rough;
    mf_failure_delete(rough);
    return NULL;
}

/* It also answers to the name that it would have by itself. */
static char *name_by_essence(mf_failure *failure, mf_steadiness steadiness) {
    char *own = name_blamed(failure, steadiness);
    if (!failure->essence)
        return own;
    char *id = name_blamed(failure->essence, MF_ALWAYS);
    mf_push(&failure->aliases, own);
    MF_EACH (i, failure->essence->aliases)
        mf_push(&failure->aliases, mf_strdup(failure->essence->aliases.items[i]));
    return id;
}

/* Of crashes, only a pass's may be named by their blame. */
char *mf_name_as_it_stands(mf_failure *failure) {
    bool by_message = mf_is_named_by_message(&failure->judgement);
    if (!by_message || failure->target->def->gives == MF_MODULES)
        mf_find_culprits(failure, &failure->blame);
    if (!by_message)
        failure->essence = essence_of(failure);
    return name_by_essence(failure, MF_ALWAYS);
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
    mf_evidence evidence = mf_evidence_of(failure, &failure->blame);
    if (!flaky)
        failure->essence = essence_of(failure);
    char *id = name_by_essence(failure, steadiness);
    /* An outline that was reached through a flaky case must not stand for the next one like it. */
    mf_cause *cause =
        mf_learn_cause(causes, id_among(causes, failure, id), outline + (flaky || failure->wary),
                       target, flaky ? NULL : &evidence);
    /* A known case may answer only to the name that this failure has by itself. */
    if (!mf_streq(cause->id, id))
        mf_push(&failure->aliases, mf_strdup(id));
    mf_learn_culprits(cause, options, &failure->blame);
    for (int i = 0; !cause->hits && i < failure->aliases.count; i++)
        mf_push(&cause->aliases, mf_strdup(failure->aliases.items[i]));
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
    mf_evidence evidence = mf_evidence_of(failure, &failure->blame);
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
                        mf_evidence_of(failure, &failure->blame),
                        &failure->history.items[0],
                        failure->first_options,
                        failure->flaky,
                        failure->baseline,
                        .change = &failure->change};
}

/* Two faults may have one outline, so its 4th, 16th, 64th... wrong result is looked into afresh. */
static bool is_due_for_a_look(int64_t ordinal) {
    while (ordinal % 4 == 0)
        ordinal /= 4;
    return ordinal == 1;
}

/* A failure that does without what all of a cause's have needed is another fault, or a graver form.
 */
const mf_cause *mf_triage(mf_failure *failure, mf_causes *causes) {
    double seconds = mf_hangs(failure) ? 2 * failure->target->timeout : TRIAGE_SECONDS;
    failure->deadline = fmin(failure->deadline, mf_now() + fmin(seconds, TRIAGE_SECONDS));
    uint64_t outline = take_first_look(failure, causes);
    mf_cause *cause = mf_find_cause(causes, failure->target, failure->options, outline);
    bool wrong = cause && mf_is_wrong_result(failure->judgement.verdict),
         plainer = wrong && cause->exotic && !mf_is_exotic(failure);
    if (wrong)
        cause->lookalikes++;
    bool due = wrong && is_due_for_a_look(1 + cause->lookalikes);
    if (plainer)
        cause->exotic = false;
    if (!cause || plainer || due)
        cause = investigate(failure, outline, causes);
    cause->hits++;
    return cause;
}
