#include "fuzz/store/folder.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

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

/* With an `aside`, its files go into that folder of the draft, but for its record and its forms. */
static mf_status copy_files(const char *draft, const json_t *record, const char *aside,
                            mf_error *error) {
    mf_limits limits = mf_default_limits();
    mf_strings paths = {0};
    char *folder = folder_of(record);
    mf_status status = mf_list_files(folder, "", &paths, error);
    for (int i = 0; i < paths.count && status == MF_OK; i++) {
        const char *own = paths.items[i] + strlen(folder) + 1;
        if (aside && mf_streq(own, RECORD))
            continue;
        char *name = aside && !mf_starts_with(own, MF_FORMS "/") ? mf_format("%s/%s", aside, own)
                                                                 : mf_strdup(own);
        const char *slash = strrchr(name, '/');
        char *parent = mf_format("%s/%.*s", draft, slash ? (int)(slash - name) : 0, name);
        mf_buffer contents = {0};
        if ((status = mf_make_directory(parent, error)) == MF_OK &&
            (status = mf_read_file(paths.items[i], &limits, &contents, error)) == MF_OK)
            status = write_file(draft, name, mf_buffer_span(&contents), error);
        mf_buffer_free(&contents);
        free(parent);
        free(name);
    }
    mf_strings_free(&paths);
    free(folder);
    return status;
}

static mf_status fill_from_stored(const char *draft, json_t *record, mf_error *error) {
    return copy_files(draft, record, NULL, error);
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

/* The files say which there are, so that hunts which share a folder lose none. */
static void list_forms(json_t *record) {
    char *folder = folder_of(record), *forms = mf_format("%s/" MF_FORMS, folder);
    json_t *names = json_array();
    mf_strings paths = {0};
    if (mf_is_directory(forms))
        mf_list_files(forms, ".mlir", &paths, &(mf_error){0});
    MF_EACH (i, paths) {
        char *name = paths.items[i] + strlen(forms) + 1;
        name[strlen(name) - strlen(".mlir")] = '\0';
        if (!strchr(name, '/'))
            json_array_append_new(names, json_string(name));
    }
    json_object_set_new(record, "forms", names);
    mf_strings_free(&paths);
    free(forms);
    free(folder);
}

/* `path` is that of a finding.json. */
static mf_status read_finding(const char *path, json_t **record, mf_error *error) {
    MF_TRY(mf_read_record(path, record, error));
    char *case_path = mf_format("%.*s/case.mlir", (int)(strrchr(path, '/') - path), path);
    json_object_set_new(*record, "case", json_string_nocheck(case_path));
    free(case_path);
    list_forms(*record);
    return MF_OK;
}

/* A name becomes that of a file or a folder. */
static bool is_id(const char *id) {
    return *id && *id != '.' && !strchr(id, '/');
}

/* A finding that was stored without a form's name has one all the same. */
static const char *form_of(const json_t *record) {
    return is_id(mf_text_at(record, "form")) ? mf_text_at(record, "form") : "earlier";
}

static mf_status write_form(const char *folder, const char *form, mf_span text, mf_error *error) {
    char *forms = mf_format("%s/" MF_FORMS, folder), *path = mf_format("%s/%s.mlir", forms, form);
    mf_status status = mf_make_directory(forms, error);
    if (status == MF_OK && access(path, F_OK) != 0)
        status = mf_write_file_synced(path, text, error);
    free(forms);
    free(path);
    return status;
}

/* Copies a stored finding's case and forms to be forms of the one in `folder`, all but its `own`.
 */
static mf_status copy_as_forms(const json_t *record, const char *folder, const char *own,
                               mf_error *error) {
    mf_limits limits = mf_default_limits();
    const json_t *forms = json_object_get(record, "forms");
    char *source = folder_of(record);
    mf_status status = MF_OK;
    for (size_t i = 0; i <= json_array_size(forms) && status == MF_OK; i++) {
        const char *form = i ? json_string_value(json_array_get(forms, i - 1)) : form_of(record);
        char *path = i ? mf_format("%s/" MF_FORMS "/%s.mlir", source, form)
                       : mf_strdup(mf_text_at(record, "case"));
        mf_buffer text = {0};
        if (!mf_streq(form, own) && (status = mf_read_file(path, &limits, &text, error)) == MF_OK)
            status = write_form(folder, form, mf_buffer_span(&text), error);
        mf_buffer_free(&text);
        free(path);
    }
    free(source);
    return status;
}

/* The bundle takes the finding's place in one step, where the file system can do that. The
 * finding's files are kept, since someone may have added to them. */
static mf_status promote(const char *out, const json_t *record, json_t *bundle, bool *done,
                         mf_error *error) {
    char *folder = folder_of(record), *draft = NULL,
         *aside = mf_format(MF_FORMS "/%s", form_of(record));
    mf_status status = mf_make_temporary_directory(out, &draft, error);
    *done = status == MF_OK && (status = fill_from_bundle(draft, bundle, error)) == MF_OK &&
            (status = copy_files(draft, record, aside, error)) == MF_OK &&
            (status = copy_as_forms(record, draft, form_of(json_object_get(bundle, "record")),
                                    error)) == MF_OK &&
            (status = mf_sync_directory(draft, error)) == MF_OK && chmod(draft, 0755) == 0 &&
            renameat2(AT_FDCWD, draft, AT_FDCWD, folder, RENAME_EXCHANGE) == 0;
    if (draft)
        mf_remove_tree(draft);
    free(aside);
    free(draft);
    free(folder);
    return status;
}

static mf_status add_form(const char *out, const json_t *record, json_t *bundle, mf_error *error) {
    enum { MOST_FORMS = 20 };
    const json_t *other = json_object_get(bundle, "record");
    bool promoted = false;
    if (mf_outranks(other, record) && json_object_get(record, "severity"))
        MF_TRY(promote(out, record, bundle, &promoted, error));
    if (promoted || mf_streq(form_of(other), form_of(record)) ||
        json_array_size(json_object_get(record, "forms")) >= MOST_FORMS)
        return MF_OK;
    char *folder = folder_of(record);
    mf_status status =
        write_form(folder, form_of(other),
                   mf_span_of(mf_text_at(json_object_get(bundle, "files"), "case.mlir")), error);
    free(folder);
    return status;
}

mf_status mf_shelve(const char *out, const char *shelf, const char *id, json_t *bundle,
                    json_t **record, mf_error *error) {
    *record = NULL;
    bool is_form =
        json_object_get(json_object_get(bundle, "record"), "form") && mf_is_shelved(out, shelf, id);
    if (bundle)
        MF_TRY(create(out, shelf, id, fill_from_bundle, bundle, error));
    char *path = mf_format("%s/%s/%s/" RECORD, out, shelf, id);
    mf_status status = read_finding(path, record, error);
    if (status == MF_OK && is_form) {
        status = add_form(out, *record, bundle, error);
        json_decref(*record);
        *record = NULL;
        status = status == MF_OK ? read_finding(path, record, error) : status;
    }
    free(path);
    return status;
}

bool mf_is_shelved(const char *out, const char *shelf, const char *id) {
    char *folder = mf_format("%s/%s/%s", out, shelf, id);
    bool there = mf_is_directory(folder);
    free(folder);
    return there;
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
    if (status == MF_OK && (!rival || mf_outranks(record, rival)))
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

static mf_status gather_forms(const char *source, const char *out, mf_error *error) {
    mf_results from;
    mf_status status = mf_read_results(source, &from, error);
    const char *id;
    json_t *record, *kept;
    json_object_foreach (from.findings, id, record) {
        if (status != MF_OK ||
            mf_shelve(out, MF_FINDINGS, id, NULL, &kept, &(mf_error){0}) != MF_OK)
            continue;
        char *folder = folder_of(kept);
        status = copy_as_forms(record, folder, form_of(kept), error);
        json_decref(kept);
        free(folder);
    }
    mf_results_free(&from);
    return status;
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
    for (int i = 0; i < sources->count && status == MF_OK; i++)
        status = gather_forms(sources->items[i], out, error);
    mf_results_free(&all);
    free(findings);
    free(hunts);
    return status;
}
