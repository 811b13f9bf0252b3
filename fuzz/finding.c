#include "fuzz/finding.h"

#include "base/file.h"
#include "format/case_file.h"
#include "text/printer.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

void mf_note_failure(mf_case *test, const mf_target *target, const char *options,
                     const mf_judgement *judgement) {
    mf_types types = mf_signature(test->entry)->results;
    mf_set_note(test, "target", target->name);
    mf_set_note(test, "options", *options ? options : NULL);
    mf_set_note(test, "latitude",
                target->latitude != target->def->latitude ? mf_latitude_name(target->latitude)
                                                          : NULL);
    mf_set_note(test, "version", target->version);
    mf_set_note(test, "verdict", mf_verdict_name(judgement->verdict));
    mf_set_note(test, "reason", judgement->reason);
    mf_set_value_notes(test, "expect", &judgement->expected, types);
    mf_set_value_notes(test, "observed", &judgement->observed, types);
}

static void append_values(mf_buffer *out, const mf_case *test, const char *key, const char *title) {
    enum { LONGEST_SHOWN = 2000 };
    bool any = false;
    MF_EACH (i, test->notes) {
        const char *value = test->notes.items[i].value;
        if (!mf_streq(test->notes.items[i].key, key))
            continue;
        if (!any)
            mf_appendf(out, "\n%s\n\n", title);
        mf_appendf(out, "    %.*s%s\n", LONGEST_SHOWN, value,
                   strlen(value) > LONGEST_SHOWN ? " ... (the rest is in case.mlir)" : "");
        any = true;
    }
}

/* Whatever comes from a module or a compiler is in an indented block, where Markdown leaves it be.
 */
static void append_block(mf_buffer *out, const char *title, const char *text) {
    mf_appendf(out, "\n%s\n\n", title);
    for (mf_span rest = mf_span_of(text); rest.length;) {
        mf_span line = mf_split(&rest, '\n');
        mf_appendf(out, "    %.*s\n", MF_SPAN_ARGS(line));
    }
}

static char *make_report(const mf_finding *finding, const mf_case *noted, const char *script) {
    const mf_evidence *evidence = &finding->evidence;
    mf_buffer out = {0};
    char *module = mf_module_text(noted->module),
         *engine = mf_format("%s\n%s", finding->target->version, finding->target->name);
    mf_appendf(&out, "# A %s%s: %s\n", finding->flaky ? "flaky " : "",
               mf_verdict_name(evidence->judgement->verdict), finding->id);
    append_block(&out, "What goes wrong:", evidence->judgement->reason);
    append_block(&out, "Engine and target:", engine);
    if (*evidence->options)
        append_block(&out, "The default options do not show it. These do:", evidence->options);
    else if (finding->target->def->choose_options)
        mf_append(&out, "\nThe default options show it.\n");
    if (*finding->culprits)
        append_block(&out, "It goes away without:", finding->culprits);
    append_block(&out, "Module:", module);
    append_values(&out, noted, "input", "Inputs:");
    append_values(&out, noted, "expect", "Expected (one permitted result):");
    append_values(&out, noted, "observed", "Observed:");
    if (script)
        mf_appendf(&out, "\n`%s` shows it, and exits with 1 while the bug is there.\n", script);
    free(engine);
    free(module);
    return mf_buffer_take(&out);
}

static void add_file(json_t *files, const char *name, char *contents) {
    json_object_set_new(files, name, json_string_nocheck(contents));
    free(contents);
}

static char *case_text(const mf_case *test) {
    mf_buffer text = {0};
    mf_append_case(&text, test);
    return mf_buffer_take(&text);
}

json_t *mf_finding_bundle(const mf_finding *finding) {
    mf_target *target = finding->target;
    const mf_evidence *evidence = &finding->evidence;
    json_t *files = json_object();
    mf_buffer script = {0};
    const char *script_name =
        target->def->reproduce ? target->def->reproduce(target, evidence, &script) : NULL;
    if (script_name)
        add_file(files, script_name, mf_buffer_take(&script));

    mf_case reduced = mf_case_clone(evidence->test), original = mf_case_clone(finding->original);
    mf_note_failure(&reduced, target, evidence->options, evidence->judgement);
    mf_note_failure(&original, target, finding->original_options,
                    &(mf_judgement){.verdict = evidence->judgement->verdict});
    add_file(files, "case.mlir", case_text(&reduced));
    add_file(files, "original.mlir", case_text(&original));
    mf_set_value_notes(&reduced, "input", &reduced.inputs.items[0],
                       mf_signature(reduced.entry)->inputs);
    add_file(files, "report.md", make_report(finding, &reduced, script_name));
    json_t *record = json_pack(
        "{si ss ss ss ss ss sb ss ss si si sb}", "format", MF_FINDING_FORMAT, "id", finding->id,
        "verdict", mf_verdict_name(evidence->judgement->verdict), "target", target->name, "version",
        target->version, "options", evidence->options, "defaults", !*evidence->options, "reason",
        evidence->judgement->reason, "blame", finding->culprits, "ops",
        mf_count_ops(reduced.module->root), "hits", 0, "flaky", finding->flaky);
    mf_case_free(&reduced);
    mf_case_free(&original);
    return json_pack("{so so}", "record", record, "files", files);
}

static mf_status write_record(const char *folder, json_t *record, mf_error *error) {
    char *json = json_dumps(record, JSON_INDENT(2)), *text = mf_format("%s\n", json);
    mf_status status = mf_write_file_in(folder, "finding.json", mf_span_of(text), error);
    free(text);
    free(json);
    return status;
}

static mf_status read_record(const char *folder, json_t **record, mf_error *error) {
    char *path = mf_format("%s/finding.json", folder);
    json_error_t problem;
    *record = json_load_file(path, 0, &problem);
    mf_status status = json_is_object(*record)
                           ? MF_OK
                           : mf_fail(error, MF_INVALID, MF_NOWHERE, "cannot read %s: %s", path,
                                     *record ? "it is no object" : problem.text);
    free(path);
    return status;
}

static mf_status fill_folder(const char *folder, json_t *bundle, mf_error *error) {
    const char *name;
    json_t *contents;
    json_object_foreach (json_object_get(bundle, "files"), name, contents) {
        char *path = mf_format("%s/%s", folder, name);
        mf_status status = mf_write_file(path, mf_span_of(json_string_value(contents)), error);
        if (mf_starts_with(name, "repro."))
            chmod(path, 0755);
        free(path);
        MF_TRY(status);
    }
    return write_record(folder, json_object_get(bundle, "record"), error);
}

static mf_status create_folder(const char *out, const char *folder, json_t *bundle,
                               mf_error *error) {
    char *draft;
    MF_TRY(mf_make_temporary_directory(out, &draft, error));
    mf_status status = fill_folder(draft, bundle, error);
    if (status == MF_OK && (chmod(draft, 0755) != 0 || rename(draft, folder) != 0) &&
        errno != ENOTEMPTY)
        status = mf_fail_errno(error, "create", folder);
    mf_remove_tree(draft);
    free(draft);
    return status;
}

mf_status mf_store_finding(const char *out, json_t *bundle, json_t **record, mf_error *error) {
    char *folder =
        mf_format("%s/findings/%s", out,
                  json_string_value(json_object_get(json_object_get(bundle, "record"), "id")));
    *record = NULL;
    mf_status status = mf_is_directory(folder) ? MF_OK : create_folder(out, folder, bundle, error);
    if (status == MF_OK && (status = read_record(folder, record, error)) == MF_OK)
        json_object_set_new(*record, "case", json_sprintf("%s/case.mlir", folder));
    free(folder);
    return status;
}

mf_status mf_add_hits(const char *out, const char *id, int64_t hits, mf_error *error) {
    char *folder = mf_format("%s/findings/%s", out, id);
    json_t *record;
    mf_status status = read_record(folder, &record, error);
    if (status == MF_OK) {
        json_object_set_new(
            record, "hits",
            json_integer(json_integer_value(json_object_get(record, "hits")) + hits));
        status = write_record(folder, record, error);
    }
    json_decref(record);
    free(folder);
    return status;
}
