#include "fuzz/triage/known.h"

#include "base/interrupt.h"
#include "dialect/stablehlo/runtime/custom_call.h"
#include "eval/edit.h"
#include "fuzz/store/record.h"
#include "fuzz/store/replay.h"
#include "reduce/ordinary.h"
#include "text/printer.h"

#include <unistd.h>

static mf_status read_id(mf_known_case *known, const char *case_path, mf_error *error) {
    const char *slash = strrchr(case_path, '/');
    char *path = mf_format("%.*sfinding.json", slash ? (int)(slash + 1 - case_path) : 0, case_path);
    json_t *record = NULL;
    mf_status status = access(path, F_OK) == 0 ? mf_read_record(path, &record, error) : MF_OK;
    if (record)
        known->id = mf_strdup(mf_text_at(record, "id"));
    json_decref(record);
    free(path);
    return status;
}

static mf_status read_known_case(mf_known *known, const mf_registry *registry, const char *path,
                                 const mf_limits *limits, mf_error *error) {
    mf_source source;
    mf_case test;
    mf_status status = mf_read_case(registry, path, limits, &source, &test, error);
    mf_source_free(&source);
    if (status == MF_OK && test.inputs.count) {
        mf_push(&known->cases, (mf_known_case){test});
        return read_id(&known->cases.items[known->cases.count - 1], path, error);
    }
    mf_case_free(&test);
    /* What misfold cannot run, or could not generate, it cannot hit either. */
    if (status == MF_OK || status == MF_UNSUPPORTED || status == MF_LIMIT)
        return MF_OK;
    if (!error->location.line)
        return mf_fail(error, status, MF_NOWHERE, "%s: %s", path, error->message);
    return mf_fail(error, status, MF_NOWHERE, "%s:%d:%d: %s", path, error->location.line,
                   error->location.column, error->message);
}

mf_status mf_read_known(mf_known *known, const mf_registry *registry, const char *path,
                        const mf_limits *limits, mf_error *error) {
    mf_strings paths = {0};
    mf_status status = mf_list_cases(path, &paths, error);
    for (int i = 0; i < paths.count && status == MF_OK; i++)
        status = read_known_case(known, registry, paths.items[i], limits, error);
    mf_strings_free(&paths);
    return status;
}

static void add_shipped(mf_known *known, const mf_target *target, mf_shipped shipped) {
    mf_case test;
    if (mf_load_shipped(target->registry, shipped, target->limits, &test))
        mf_push(&known->cases,
                (mf_known_case){test, .shipped = shipped,
                                .name = mf_format("%.*s", MF_SPAN_ARGS(shipped.name))});
    else
        mf_case_free(&test);
}

static mf_verdict shipped_verdict(mf_shipped shipped, const mf_target *target) {
    return target->released ? mf_shipped_verdict(shipped, target->version) : MF_VERDICT_AGREE;
}

void mf_add_shipped(mf_known *known, const mf_target *targets, int count) {
    for (mf_shipped each = {0}; mf_next_shipped(&each);) {
        int i = 0;
        while (i < count && !mf_is_finding(shipped_verdict(each, &targets[i])))
            i++;
        if (i < count)
            add_shipped(known, &targets[i], each);
    }
}

/* A shipped case is tried on any target of its engine, since several may share a fault. */
static bool is_recorded_alike(const mf_known_case *known, const mf_failure *failure) {
    mf_verdict verdict = failure->judgement.verdict;
    if (known->name)
        return !failure->baseline && shipped_verdict(known->shipped, failure->target) == verdict;
    return mf_is_case_for(&known->test, failure->target) &&
           mf_recorded_verdict(&known->test, failure->target->version) == verdict &&
           (verdict != MF_VERDICT_UNSUPPORTED || mf_is_recorded_refusal(&known->test));
}

/* The share of the known case's ops that the failure has too. */
static double likeness(const mf_known_case *known, const mf_failure *failure) {
    int ops = 0, shared = 0;
    MF_WALK (op, known->test.module->root) {
        bool found = false;
        MF_WALK (other, failure->test.module->root)
            found |= other->kind == op->kind;
        ops += mf_is_telling(op);
        shared += mf_is_telling(op) && found;
    }
    return ops ? (double)shared / ops : 1;
}

static bool has_relative(const mf_known *known, const mf_failure *failure, double least_likeness) {
    MF_EACH (i, known->cases) {
        const mf_known_case *next = &known->cases.items[i];
        if (is_recorded_alike(next, failure) &&
            (!next->name || likeness(next, failure) >= least_likeness))
            return true;
    }
    return false;
}

bool mf_may_be_known(const mf_known *known, const mf_failure *failure) {
    return has_relative(known, failure, 1);
}

/* Unless the case still fails, `failure` is left without a target. */
static void replay(const mf_known_case *known, mf_target *target, mf_failure *failure) {
    mf_judgement judgement;
    char *options;
    *failure = (mf_failure){0};
    if (mf_replay(target, &known->test, &judgement, &options, &(mf_error){0}) == MF_OK &&
        (mf_is_finding(judgement.verdict) || judgement.symptom == MF_REFUSAL))
        *failure = mf_failure_of(target, &known->test, options, &judgement);
    mf_judgement_free(&judgement);
    free(options);
}

/* A set of the kinds of op in the entry's own block, but for those that any other would do for. */
static uint64_t outer_kinds(const mf_case *test) {
    uint64_t kinds = 0;
    MF_EACH_OP (op, mf_entry_block(test))
        if (mf_is_telling(op) && !mf_is_plain_op(op) && !mf_hlo_is_annotation(op))
            kinds |= UINT64_C(1) << mf_hash_text(op->name, 0) % 64;
    return kinds;
}

static void name(const mf_known_case *known, mf_naming *naming, mf_target *target,
                 double deadline) {
    mf_failure failure;
    mf_causes causes = {0};
    replay(known, target, &failure);
    failure.deadline = deadline;
    naming->id = !failure.target   ? NULL
                 : naming->triaged ? mf_strdup(mf_triage(&failure, &causes)->id)
                                   : mf_name_as_it_stands(&failure);
    naming->exotic = failure.target && mf_is_exotic(&failure);
    naming->kinds = outer_kinds(failure.essence ? &failure.essence->test : &known->test);
    naming->aliases = failure.aliases;
    failure.aliases = (mf_strings){0};
    mf_causes_free(&causes);
    mf_failure_free(&failure);
}

static const mf_naming *naming_on(mf_known_case *known, mf_target *target, bool triaged,
                                  double deadline) {
    const mf_naming *quick = triaged ? naming_on(known, target, false, deadline) : NULL;
    if (quick && !quick->id)
        return quick;
    MF_EACH (i, known->namings)
        if (known->namings.items[i].target == target && known->namings.items[i].triaged == triaged)
            return &known->namings.items[i];
    mf_push(&known->namings, (mf_naming){target, .triaged = triaged});
    name(known, &known->namings.items[known->namings.count - 1], target, deadline);
    return &known->namings.items[known->namings.count - 1];
}

/* What comes from stray memory has no blame, or one that is luck, and may not show when replayed.
 * A steady failure is taken for such a case only if both have rare types. */
static bool has_flaky_name(const mf_known_case *known, const char *id, const mf_failure *failure) {
    bool rare = mf_find_note(&known->test, "flaky") && mf_has_rare_types(known->test.module) &&
                mf_has_rare_types(failure->test.module);
    if (!mf_is_wrong_result(failure->judgement.verdict) || (!mf_ends_with(id, MF_FLAKY) && !rare))
        return false;
    mf_evidence ours = {&known->test, "", &(mf_judgement){failure->judgement.verdict}},
                theirs = {&failure->test, "", &failure->judgement};
    char *own = mf_name_cause(failure->target, &ours, NULL, MF_SOMETIMES),
         *other = mf_name_cause(failure->target, &theirs, NULL, MF_SOMETIMES);
    bool same = mf_streq(own, other);
    free(own);
    free(other);
    return same;
}

static bool are_nested(uint64_t a, uint64_t b) {
    return (a & b) == a || (a & b) == b;
}

/* Where an engine does not show what it did, an id may say little more than the last op. Two
 * chains that each need an op which the other lacks are then two faults. */
static bool is_another_chain(const mf_known_case *known, const mf_naming *naming,
                             const mf_failure *failure) {
    if (failure->target->def->gives != MF_RESULTS || failure->blame.fault ||
        mf_is_named_by_message(&failure->judgement))
        return false;
    uint64_t kinds = outer_kinds(&failure->test);
    return !are_nested(kinds, naming->kinds) && !are_nested(kinds, outer_kinds(&known->test));
}

/* A shipped cause that needs a NaN, say, does not stand for a failure that does not. */
static bool has_cause(mf_known_case *known, const char *id, const mf_failure *failure, bool triaged,
                      double deadline) {
    bool named = known->id && mf_is_same_cause(known->id, id);
    if ((named && mf_find_note(&known->test, "flaky")) || has_flaky_name(known, id, failure))
        return true;
    const mf_naming *naming = naming_on(known, failure->target, triaged, deadline);
    return naming->id &&
           (named || mf_share_a_name(naming->id, &naming->aliases, id, &failure->aliases)) &&
           !(known->name && is_another_chain(known, naming, failure)) &&
           !(known->name && !mf_is_named_by_message(&failure->judgement) && naming->exotic &&
             !mf_is_exotic(failure));
}

typedef struct {
    mf_known_case *known;
    double likeness;
} candidate;

static int by_likeness(const void *a, const void *b) {
    const candidate *first = a, *second = b;
    return first->likeness != second->likeness ? (first->likeness < second->likeness ? 1 : -1)
                                               : (first->known > second->known ? 1 : -1);
}

/* An earlier pass may have made the ops that the guilty one met. */
static bool runs_culprit(const mf_known_case *known, const char *culprit) {
    const char *target = culprit ? mf_find_note(&known->test, "target") : NULL;
    return target && strstr(target, culprit);
}

/* A crash is named from its message alone, and some faults by a trial, so for those no case is
 * ruled out. Shipped cases are reduced already, so only one whose ops are all there is worth a
 * triage; or any crash, if it took a trial to name this one. */
static const mf_known_case *find_among_like(mf_known *known, const char *id,
                                            const mf_failure *failure) {
    MF_ARRAY(candidate) candidates = {0};
    char *culprit = failure->blame.how == MF_IN_PIPELINE ? mf_chief_culprit(&failure->blame) : NULL;
    MF_EACH (i, known->cases) {
        mf_known_case *next = &known->cases.items[i];
        double share = next->id && mf_is_same_cause(next->id, id) ? 2 : likeness(next, failure);
        if (is_recorded_alike(next, failure) &&
            (share > 0 || failure->blame.fault || runs_culprit(next, culprit) ||
             !mf_is_wrong_result(failure->judgement.verdict)))
            mf_push(&candidates, (candidate){next, share});
    }
    free(culprit);
    if (candidates.count)
        qsort(candidates.items, (size_t)candidates.count, sizeof(candidate), by_likeness);
    const mf_known_case *found = NULL;
    for (int triaged = 0; triaged < 2; triaged++) {
        for (int i = 0; i < candidates.count && !found && !mf_interrupted(); i++) {
            candidate next = candidates.items[i];
            bool near = mf_is_named_by_message(&failure->judgement) ? failure->blame.fault != NULL
                                                                    : next.likeness >= 1;
            if ((!triaged || !next.known->name || near) &&
                has_cause(next.known, id, failure, triaged,
                          known->deadline ? known->deadline : INFINITY))
                found = next.known;
        }
    }
    free(candidates.items);
    return found;
}

const mf_known_case *mf_find_known(mf_known *known, const char *id, const mf_failure *failure) {
    const mf_known_case *found =
        failure->essence ? find_among_like(known, id, failure->essence) : NULL;
    return found ? found : find_among_like(known, id, failure);
}

static bool is_the_very_case(const mf_known_case *known, const mf_failure *failure) {
    bool same = mf_same_module_text(known->test.module, failure->test.module);
    for (int i = 0; same && i < known->test.inputs.items[0].count; i++)
        same = mf_tensors_identical(known->test.inputs.items[0].items[i],
                                    failure->test.inputs.items[0].items[i]);
    return same;
}

const mf_known_case *mf_recognise(mf_known *known, mf_failure *failure) {
    MF_EACH (i, known->cases) {
        const mf_known_case *next = &known->cases.items[i];
        if (is_recorded_alike(next, failure) && is_the_very_case(next, failure))
            return next;
    }
    if (known->cases.count && mf_is_named_by_message(&failure->judgement)) {
        char *id = mf_name_as_it_stands(failure);
        const mf_known_case *found = mf_find_known(known, id, failure);
        free(id);
        return found;
    }
    if (!has_relative(known, failure, 0.5))
        return NULL;
    mf_causes causes = {0};
    const char *id = mf_triage(failure, &causes)->id;
    const mf_known_case *found = mf_find_known(known, id, failure);
    mf_causes_free(&causes);
    return found;
}

void mf_known_free(mf_known *known) {
    MF_EACH (i, known->cases) {
        mf_known_case *next = &known->cases.items[i];
        MF_EACH (j, next->namings) {
            free(next->namings.items[j].id);
            mf_strings_free(&next->namings.items[j].aliases);
        }
        mf_case_free(&next->test);
        free(next->namings.items);
        free(next->name);
        free(next->id);
    }
    free(known->cases.items);
}
