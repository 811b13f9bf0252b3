#include "fuzz/triage/known.h"

#include "base/interrupt.h"
#include "fuzz/store/record.h"
#include "fuzz/store/replay.h"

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
    *known = (mf_known){0};
    mf_strings paths = {0};
    mf_status status = mf_list_cases(path, &paths, error);
    for (int i = 0; i < paths.count && status == MF_OK; i++)
        status = read_known_case(known, registry, paths.items[i], limits, error);
    mf_strings_free(&paths);
    return status;
}

static bool is_recorded_alike(const mf_known_case *known, const mf_failure *failure) {
    mf_verdict verdict = failure->judgement.verdict;
    return mf_is_case_for(&known->test, failure->target) &&
           mf_recorded_verdict(&known->test, failure->target->version) == verdict &&
           (verdict != MF_VERDICT_UNSUPPORTED || mf_is_recorded_refusal(&known->test));
}

bool mf_may_be_known(const mf_known *known, const mf_failure *failure) {
    MF_EACH (i, known->cases)
        if (is_recorded_alike(&known->cases.items[i], failure))
            return true;
    return false;
}

/* The share of the known case's ops that the failure has too. A crash is named from its message
 * alone, so for one of those no case is ruled out. */
static double likeness(const mf_known_case *known, const mf_failure *failure) {
    MF_EACH (i, known->tried_on)
        if (known->tried_on.items[i] == failure->target)
            return 0;
    int ops = 1, shared = !mf_is_wrong_result(failure->judgement.verdict);
    MF_WALK (op, known->test.module->root) {
        bool found = false;
        MF_WALK (other, failure->test.module->root)
            found |= other->kind == op->kind;
        ops += mf_is_telling(op);
        shared += mf_is_telling(op) && found;
    }
    return (double)shared / ops;
}

/* Whether the known case still fails, and by the cause `id`. Unless it has that id, it is triaged.
 */
static bool has_cause(mf_known_case *known, const char *id, const mf_failure *like,
                      mf_causes *causes) {
    bool named = known->id && mf_is_same_cause(known->id, id);
    if (named && mf_find_note(&known->test, "flaky"))
        return true;
    mf_judgement judgement;
    char *options;
    bool same =
        mf_replay(like->target, &known->test, &judgement, &options, &(mf_error){0}) == MF_OK &&
        judgement.verdict == like->judgement.verdict;
    if (!same || !named)
        mf_push(&known->tried_on, like->target);
    if (same && !named) {
        mf_failure failure = mf_failure_of(like->target, &known->test, options, &judgement);
        json_t *bundle;
        same = mf_is_same_cause(mf_triage(&failure, causes, &bundle)->id, id);
        json_decref(bundle);
        mf_failure_free(&failure);
    }
    mf_judgement_free(&judgement);
    free(options);
    return same;
}

bool mf_is_known(mf_known *known, const char *id, const mf_failure *failure, mf_causes *causes) {
    double *scores = mf_alloc((size_t)known->cases.count + 1, sizeof *scores);
    MF_EACH (i, known->cases) {
        const mf_known_case *next = &known->cases.items[i];
        scores[i] = !is_recorded_alike(next, failure)            ? 0
                    : next->id && mf_is_same_cause(next->id, id) ? INFINITY
                                                                 : likeness(next, failure);
    }
    bool found = false;
    while (!found && !mf_interrupted()) {
        int best = 0;
        MF_EACH (i, known->cases)
            best = scores[i] > scores[best] ? i : best;
        if (scores[best] == 0)
            break;
        scores[best] = 0;
        found = has_cause(&known->cases.items[best], id, failure, causes);
    }
    free(scores);
    return found;
}

void mf_known_free(mf_known *known) {
    MF_EACH (i, known->cases) {
        mf_case_free(&known->cases.items[i].test);
        free(known->cases.items[i].tried_on.items);
        free(known->cases.items[i].id);
    }
    free(known->cases.items);
}
