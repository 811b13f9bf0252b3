#include "fuzz/store/folder.h"

#include "base/file.h"
#include "oracles/judge/judge.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#define RECORD "finding.json"

static mf_status write_file(const char *folder, const char *name, mf_span contents,
                            mf_error *error) {
    char *path = mf_format("%s/%s", folder, name);
    mf_status status = mf_write_file_synced(path, contents, error);
    if (mf_starts_with(name, "repro."))
        chmod(path, 0755);
    free(path);
    return status;
}

static mf_status write_record_in(const char *folder, const char *name, const json_t *record,
                                 mf_error *error) {
    char *path = mf_format("%s/%s", folder, name);
    mf_status status = mf_write_record(path, record, error);
    free(path);
    return status;
}

/* The folder of a stored finding, which the caller frees. */
static char *folder_of(const json_t *record) {
    const char *path = mf_text_at(record, "case");
    return mf_format("%.*s", (int)(strrchr(path, '/') - path), path);
}

/* `contents` is a string, or a list of bytes. */
static mf_status write_bundled(const char *draft, const char *name, json_t *contents,
                               mf_error *error) {
    mf_buffer bytes = {0};
    mf_append(&bytes, json_is_string(contents) ? json_string_value(contents) : "");
    for (size_t i = 0; i < json_array_size(contents); i++)
        mf_append_bytes(&bytes, &(char){(char)json_integer_value(json_array_get(contents, i))}, 1);
    mf_status status = write_file(draft, name, mf_buffer_span(&bytes), error);
    mf_buffer_free(&bytes);
    return status;
}

static mf_status fill_from_bundle(const char *draft, json_t *bundle, mf_error *error) {
    const char *name;
    json_t *contents;
    json_object_foreach (json_object_get(bundle, "files"), name, contents)
        MF_TRY(write_bundled(draft, name, contents, error));
    return write_record_in(draft, RECORD, json_object_get(bundle, "record"), error);
}

static mf_status fill_from_stored(const char *draft, json_t *record, mf_error *error) {
    mf_limits limits = mf_default_limits();
    mf_strings paths = {0};
    char *folder = folder_of(record);
    mf_status status = mf_list_files(folder, "", &paths, error);
    for (int i = 0; i < paths.count && status == MF_OK; i++) {
        const char *name = paths.items[i] + strlen(folder) + 1, *slash = strrchr(name, '/');
        char *parent = mf_format("%s/%.*s", draft, slash ? (int)(slash - name) : 0, name);
        mf_buffer contents = {0};
        if ((status = mf_make_directory(parent, error)) == MF_OK &&
            (status = mf_read_file(paths.items[i], &limits, &contents, error)) == MF_OK)
            status = write_file(draft, name, mf_buffer_span(&contents), error);
        mf_buffer_free(&contents);
        free(parent);
    }
    mf_strings_free(&paths);
    free(folder);
    return status;
}

typedef mf_status filler(const char *draft, json_t *source, mf_error *error);

static mf_status create(const char *out, const char *shelf, const char *id, filler *fill,
                        json_t *source, mf_error *error) {
    char *parent = mf_format("%s/%s", out, shelf), *folder = mf_format("%s/%s", parent, id),
         *draft = NULL;
    mf_status status = mf_make_directory(parent, error);
    if (status == MF_OK && !mf_is_directory(folder))
        status = mf_make_temporary_directory(out, &draft, error);
    if (draft) {
        status = fill(draft, source, error);
        if (status == MF_OK)
            status = mf_sync_directory(draft, error);
        if (status == MF_OK && (chmod(draft, 0755) != 0 || rename(draft, folder) != 0) &&
            errno != ENOTEMPTY)
            status = mf_fail_errno(error, "create", folder);
        if (status == MF_OK && (status = mf_sync_directory(parent, error)) == MF_OK)
            status = mf_sync_directory(out, error);
        mf_remove_tree(draft);
    }
    free(draft);
    free(folder);
    free(parent);
    return status;
}

/* `path` is that of a finding.json. */
static mf_status read_finding(const char *path, json_t **record, mf_error *error) {
    MF_TRY(mf_read_record(path, record, error));
    char *case_path = mf_format("%.*s/case.mlir", (int)(strrchr(path, '/') - path), path);
    json_object_set_new(*record, "case", json_string_nocheck(case_path));
    free(case_path);
    return MF_OK;
}

mf_status mf_shelve(const char *out, const char *shelf, const char *id, json_t *bundle,
                    json_t **record, mf_error *error) {
    *record = NULL;
    if (bundle)
        MF_TRY(create(out, shelf, id, fill_from_bundle, bundle, error));
    char *path = mf_format("%s/%s/%s/" RECORD, out, shelf, id);
    mf_status status = read_finding(path, record, error);
    free(path);
    return status;
}

bool mf_is_shelved(const char *out, const char *shelf, const char *id) {
    char *folder = mf_format("%s/%s/%s", out, shelf, id);
    bool there = mf_is_directory(folder);
    free(folder);
    return there;
}

/* An id becomes the name of a folder. */
static bool is_id(const char *id) {
    return *id && *id != '.' && !strchr(id, '/');
}

/* It goes whole: a folder whose name begins with a dot is not read. */
void mf_unshelve(const char *out, const char *shelf, const char *id) {
    char *folder = mf_format("%s/%s/%s", out, shelf, id),
         *hidden = mf_format("%s/%s/.%s", out, shelf, id);
    if (is_id(id) && rename(folder, hidden) == 0)
        mf_remove_tree(hidden);
    free(hidden);
    free(folder);
}

mf_results mf_no_results(void) {
    return (mf_results){json_object(), json_object(), json_object(), json_object(), json_array()};
}

void mf_results_free(mf_results *results) {
    json_decref(results->findings);
    json_decref(results->unsettled);
    json_decref(results->hunts);
    json_decref(results->tally);
    json_decref(results->damaged);
    *results = (mf_results){0};
}

static mf_status add_finding(json_t *records, const char *path, mf_error *error) {
    json_t *record;
    MF_TRY(read_finding(path, &record, error));
    const char *id = mf_text_at(record, "id");
    json_t *rival = json_object_get(records, id);
    mf_status status = is_id(id) ? MF_OK
                                 : mf_fail(error, MF_INVALID, MF_NOWHERE,
                                           "cannot use %s: its \"id\" is no folder's name", path);
    if (status == MF_OK && (!rival || mf_count_at(record, "ops") < mf_count_at(rival, "ops")))
        json_object_set(records, id, record);
    json_decref(record);
    return status;
}

static mf_status add_hunt(json_t *hunts, const char *path, mf_error *error) {
    const char *name = strrchr(path, '/') + 1;
    json_t *record, *rival = json_object_get(hunts, name);
    MF_TRY(mf_read_record(path, &record, error));
    if (!rival || mf_real_at(record, "updated") > mf_real_at(rival, "updated"))
        json_object_set(hunts, name, record);
    json_decref(record);
    return MF_OK;
}

/* A shelf may be absent, since archives tend to drop empty folders. */
static mf_status read_shelf(const char *out, const char *shelf, json_t *records, json_t *damaged,
                            bool *present, mf_error *error) {
    bool hunts = mf_streq(shelf, MF_HUNTS);
    char *folder = mf_format("%s/%s", out, shelf);
    mf_strings paths = {0};
    mf_status status = MF_OK;
    if (mf_is_directory(folder)) {
        *present = true;
        status = mf_list_files(folder, hunts ? ".json" : RECORD, &paths, error);
    }
    for (int i = 0; i < paths.count && status == MF_OK; i++)
        if ((hunts ? add_hunt : add_finding)(records, paths.items[i], error) != MF_OK)
            json_array_append_new(damaged, mf_json_text(error->message));
    mf_strings_free(&paths);
    free(folder);
    return status;
}

static mf_status add_folder(mf_results *results, const char *out, mf_error *error) {
    bool present = false;
    MF_TRY(read_shelf(out, MF_FINDINGS, results->findings, results->damaged, &present, error));
    MF_TRY(read_shelf(out, MF_UNSETTLED, results->unsettled, results->damaged, &present, error));
    MF_TRY(read_shelf(out, MF_HUNTS, results->hunts, results->damaged, &present, error));
    return present ? MF_OK
                   : mf_fail(error, MF_INVALID, MF_NOWHERE,
                             "%s is not the --out of a hunt: it has no '" MF_FINDINGS
                             "' or '" MF_HUNTS "' folder",
                             out);
}

/* A finding that was copied here by hand has hits that no hunt here accounts for. */
static void count_hits(json_t *records, const json_t *hits) {
    const char *id;
    json_t *record;
    json_object_foreach (records, id, record)
        json_object_set_new(
            record, "hits",
            json_integer(MF_MAX(mf_count_at(record, "hits"), mf_count_at(hits, id))));
}

void mf_count_hits(mf_results *results) {
    count_hits(results->findings, json_object_get(results->tally, "hits"));
    count_hits(results->unsettled, json_object_get(results->tally, "hits"));
}

mf_status mf_read_results(const char *out, mf_results *results, mf_error *error) {
    *results = mf_no_results();
    MF_TRY(add_folder(results, out, error));
    const char *name;
    json_t *record;
    json_object_foreach (results->hunts, name, record)
        mf_add_record(results->tally, json_object_get(record, "tally"));
    json_object_foreach (results->findings, name, record)
        json_object_del(results->unsettled, name);
    mf_count_hits(results);
    return MF_OK;
}

const char *const mf_severity_names[] = {"high", "medium", "low"};

mf_severity mf_severity_of(const json_t *record) {
    mf_severity severity = MF_SEVERITY_HIGH;
    while (severity < MF_SEVERITY_LOW &&
           !mf_streq(mf_text_at(record, "severity"), mf_severity_names[severity]))
        severity++;
    return severity;
}

static int by_urgency(const void *a, const void *b) {
    const json_t *first = *(json_t *const *)a, *second = *(json_t *const *)b;
    int worse = (int)mf_verdict_named(mf_span_of(mf_text_at(first, "verdict"))) -
                (int)mf_verdict_named(mf_span_of(mf_text_at(second, "verdict")));
    long long more = mf_count_at(second, "hits") - mf_count_at(first, "hits");
    int severer = (int)mf_severity_of(first) - (int)mf_severity_of(second);
    return severer ? severer
           : worse ? worse
           : more  ? (more > 0 ? 1 : -1)
                   : strcmp(mf_text_at(first, "id"), mf_text_at(second, "id"));
}

json_t *mf_in_order(json_t *records) {
    json_t **all = mf_alloc(json_object_size(records) + 1, sizeof *all), *record,
           *list = json_array();
    const char *id;
    size_t count = 0;
    json_object_foreach (records, id, record)
        all[count++] = record;
    qsort(all, count, sizeof *all, by_urgency);
    for (size_t i = 0; i < count; i++)
        json_array_append(list, all[i]);
    free(all);
    return list;
}

double mf_conclusive_share(const json_t *tally) {
    const json_t *verdicts = json_object_get(tally, "verdicts");
    double cases = mf_real_at(tally, "cases");
    return cases > 0 ? (mf_real_at(verdicts, mf_verdict_name(MF_VERDICT_AGREE)) +
                        mf_real_at(verdicts, mf_verdict_name(MF_VERDICT_MISCOMPILE))) /
                           cases
                     : 0;
}

double mf_changed_share(const json_t *tally) {
    json_t *all = json_object(), *counts;
    const char *name;
    json_object_foreach (json_object_get(tally, "targets"), name, counts)
        mf_add_record(all, counts);
    double share = mf_count_at(all, "compared") ? mf_ratio_at(all, "changed", "compared") : -1;
    json_decref(all);
    return share;
}

char *mf_describe_fired(const json_t *tally) {
    json_t *fired = json_object_get(tally, "fired"), *count;
    const char *name;
    mf_buffer idle = {0};
    size_t busy = 0, all = json_object_size(fired);
    json_object_foreach (fired, name, count) {
        if (json_integer_value(count))
            busy++;
        else
            mf_appendf(&idle, "%s%s", idle.length ? ", " : ". These changed none: ", name);
    }
    char *line = all ? mf_format("%zu of %zu pass%s changed a case%s", busy, all,
                                 all == 1 ? "" : "es", mf_buffer_text(&idle))
                     : NULL;
    mf_buffer_free(&idle);
    return line;
}

static json_t *counts_and(const json_t *tally, const char *key, const char *extra,
                          const char *line) {
    json_t *counts = json_object();
    mf_add_record(counts, json_object_get(tally, key));
    if (mf_count_at(tally, extra))
        mf_add_count(counts, line, mf_count_at(tally, extra));
    return counts;
}

json_t *mf_skipped_cases(const json_t *tally) {
    json_t *counts =
        counts_and(tally, "skipped", "steered", "likely to hit a cause that was found already");
    if (mf_count_at(tally, "untriaged"))
        mf_add_count(counts, "failed, and not triaged: its passes keep repeating earlier findings",
                     mf_count_at(tally, "untriaged"));
    return counts;
}

json_t *mf_old_failures(const json_t *tally) {
    return counts_and(tally, "known", "old", "failures that the baseline has too");
}

mf_status mf_store_hits(const mf_results *results, mf_error *error) {
    const char *id;
    json_t *record;
    json_object_foreach (results->findings, id, record) {
        char *folder = folder_of(record);
        json_t *stored = json_copy(record);
        json_object_del(stored, "case");
        mf_status status = write_record_in(folder, RECORD, stored, error);
        json_decref(stored);
        free(folder);
        MF_TRY(status);
    }
    return MF_OK;
}

static mf_status copy_results(const mf_results *results, const char *out, const char *hunts,
                              mf_error *error) {
    const char *name;
    json_t *record;
    json_object_foreach (results->findings, name, record)
        MF_TRY(create(out, MF_FINDINGS, name, fill_from_stored, record, error));
    json_object_foreach (results->unsettled, name, record)
        MF_TRY(create(out, MF_UNSETTLED, name, fill_from_stored, record, error));
    json_object_foreach (results->hunts, name, record)
        MF_TRY(write_record_in(hunts, name, record, error));
    return MF_OK;
}

mf_status mf_merge_folders(const mf_strings *sources, const char *out, json_t *damaged,
                           mf_error *error) {
    mf_results all = mf_no_results();
    char *hunts = mf_format("%s/" MF_HUNTS, out), *findings = mf_format("%s/" MF_FINDINGS, out);
    mf_status status = MF_OK;
    for (int i = 0; i < sources->count && status == MF_OK; i++)
        status = add_folder(&all, sources->items[i], error);
    json_array_extend(damaged, all.damaged);
    if (status == MF_OK && (status = mf_make_directory(findings, error)) == MF_OK &&
        (status = mf_make_directory(hunts, error)) == MF_OK &&
        (status = add_folder(&all, out, error)) == MF_OK)
        status = copy_results(&all, out, hunts, error);
    mf_results_free(&all);
    free(findings);
    free(hunts);
    return status;
}
