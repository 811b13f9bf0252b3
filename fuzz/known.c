#include "fuzz/known.h"

#include "fuzz/record.h"
#include "fuzz/replay.h"

#include <unistd.h>

static mf_status read_id(mf_known *known, const char *case_path, mf_error *error) {
    const char *slash = strrchr(case_path, '/');
    char *path = mf_format("%.*sfinding.json", slash ? (int)(slash + 1 - case_path) : 0, case_path);
    json_t *record = NULL;
    mf_status status = access(path, F_OK) == 0 ? mf_read_record(path, &record, error) : MF_OK;
    if (record)
        json_object_set_new(known->ids, mf_text_at(record, "id"), json_true());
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
    if (status == MF_OK && test.inputs.count)
        mf_push(&known->cases, (mf_known_case){test});
    else
        mf_case_free(&test);
    /* What misfold cannot run, or could not generate, it cannot hit either. */
    if (status == MF_OK || status == MF_UNSUPPORTED || status == MF_LIMIT)
        return read_id(known, path, error);
    if (!error->location.line)
        return mf_fail(error, status, MF_NOWHERE, "%s: %s", path, error->message);
    return mf_fail(error, status, MF_NOWHERE, "%s:%d:%d: %s", path, error->location.line,
                   error->location.column, error->message);
}

mf_status mf_read_known(mf_known *known, const mf_registry *registry, const char *path,
                        const mf_limits *limits, mf_error *error) {
    *known = (mf_known){json_object()};
    mf_strings paths = {0};
    mf_status status = mf_list_cases(path, &paths, error);
    for (int i = 0; i < paths.count && status == MF_OK; i++)
        status = read_known_case(known, registry, paths.items[i], limits, error);
    mf_strings_free(&paths);
    return status;
}

/* The share of the known case's ops that the failure has too. A crash is named from its message
 * alone, so for one of those no case is ruled out. */
static double likeness(const mf_known_case *known, const mf_failure *failure) {
    MF_EACH (i, known->named_on)
        if (known->named_on.items[i] == failure->target)
            return 0;
    if (!mf_is_case_for(&known->test, failure->target))
        return 0;
    int ops = 1, shared = failure->judgement.verdict != MF_VERDICT_MISCOMPILE;
    MF_WALK (op, known->test.module->root) {
        bool found = false;
        MF_WALK (other, failure->test.module->root)
            found |= other->kind == op->kind;
        ops += mf_is_telling(op);
        shared += mf_is_telling(op) && found;
    }
    return (double)shared / ops;
}

static void name_case(mf_known *known, mf_known_case *chosen, const mf_failure *like,
                      mf_causes *causes) {
    mf_judgement judgement;
    char *options;
    mf_status status = mf_replay(like->target, &chosen->test, &judgement, &options, &(mf_error){0});
    bool fails = status == MF_OK && mf_is_finding(judgement.verdict),
         alike = fails && judgement.verdict == like->judgement.verdict;
    if (alike || !fails)
        mf_push(&chosen->named_on, like->target);
    if (alike) {
        mf_failure failure =
            mf_failure_of(like->target, &chosen->test, options, &judgement, like->stop);
        const mf_cause *cause;
        json_t *bundle;
        if (mf_triage(&failure, causes, &cause, &bundle, &(mf_error){0}) == MF_OK)
            json_object_set_new(known->ids, cause->id, json_true());
        json_decref(bundle);
        mf_failure_free(&failure);
    }
    mf_judgement_free(&judgement);
    free(options);
}

bool mf_is_known(mf_known *known, const char *id, const mf_failure *failure, mf_causes *causes) {
    double *scores = mf_alloc((size_t)known->cases.count + 1, sizeof *scores);
    MF_EACH (i, known->cases)
        scores[i] = likeness(&known->cases.items[i], failure);
    while (!json_object_get(known->ids, id) && !*failure->stop) {
        int best = 0;
        MF_EACH (i, known->cases)
            best = scores[i] > scores[best] ? i : best;
        if (scores[best] == 0)
            break;
        scores[best] = 0;
        name_case(known, &known->cases.items[best], failure, causes);
    }
    free(scores);
    return json_object_get(known->ids, id) != NULL;
}

void mf_known_free(mf_known *known) {
    MF_EACH (i, known->cases) {
        mf_case_free(&known->cases.items[i].test);
        free(known->cases.items[i].named_on.items);
    }
    free(known->cases.items);
    json_decref(known->ids);
}
