#include "fuzz/report/finding.h"

#include "format/case_file.h"
#include "fuzz/report/severity.h"
#include "oracles/run/blame.h"
#include "text/printer.h"

void mf_note_entry(mf_case *test) {
    mf_op *usual;
    bool plain =
        mf_find_entry(test->module, NULL, &usual, &(mf_error){0}) == MF_OK && usual == test->entry;
    mf_set_note(test, "entry", plain ? NULL : mf_symbol_name(test->entry));
}

void mf_note_failure(mf_case *test, const mf_target *target, const char *options,
                     const mf_judgement *judgement) {
    mf_types types = mf_signature(test->entry)->results;
    mf_note_entry(test);
    mf_set_note(test, "target", target->name);
    mf_set_note(test, "options", *options ? options : NULL);
    mf_set_note(test, "latitude",
                target->latitude != target->def->latitude ? mf_latitude_name(target->latitude)
                                                          : NULL);
    mf_set_note(test, "version", target->version);
    mf_set_note(test, "versions", NULL);
    mf_set_note(test, "verdict", mf_verdict_name(judgement->verdict));
    mf_set_note(test, "reason", judgement->reason);
    mf_set_value_notes(test, "expect", &judgement->expected, types);
    mf_set_value_notes(test, "observed", &judgement->observed, types);
}

/* Takes over `contents`, which may be NULL. */
static void add_file(json_t *files, const char *name, char *contents) {
    if (contents)
        json_object_set_new(files, name, mf_json_text(contents));
    free(contents);
}

/* For a file that may be no text. */
static json_t *listed_bytes(mf_span contents) {
    json_t *bytes = json_array();
    for (size_t i = 0; i < contents.length; i++)
        json_array_append_new(bytes, json_integer((unsigned char)contents.start[i]));
    return bytes;
}

static char *case_text(const mf_case *test) {
    mf_buffer text = {0};
    mf_append_case(&text, test);
    return mf_buffer_take(&text);
}

static json_t *make_record(const mf_finding *finding) {
    const mf_evidence *evidence = &finding->evidence;
    char *title = mf_finding_title(finding), *culprits = mf_blame_text(&evidence->blame);
    json_t *record = json_pack(
        "{si ss ss ss so so so sb ss so si si sb sb}", "format", MF_RECORD_FORMAT, "id",
        finding->id, "title", title, "verdict", mf_verdict_name(evidence->judgement->verdict),
        "target", mf_json_text(finding->target->name), "version",
        mf_json_text(finding->target->version), "options", mf_json_text(evidence->options),
        "defaults", !*evidence->options, "reason", evidence->judgement->reason, "blame",
        mf_json_text(culprits), "ops", mf_count_ops(evidence->test->module->root), "hits", 1,
        "flaky", finding->flaky, "reduced", !finding->unreduced);
    mf_take_fields(record,
                   mf_rating_fields(mf_rate(evidence, finding->flaky, finding->target->limits)));
    if (mf_has_several_cures(&evidence->blame))
        json_object_set_new(record, "any_one", json_true());
    if (finding->form)
        json_object_set_new(record, "form", json_string(finding->form));
    if (finding->target->def->engine)
        json_object_set_new(record, "engine", json_string(finding->target->def->engine));
    if (finding->baseline)
        json_object_set_new(record, "baseline", mf_json_text(finding->baseline->version));
    free(culprits);
    free(title);
    return record;
}

typedef const char *script_writer(mf_target *target, const mf_evidence *evidence, mf_buffer *text);

static void add_script(json_t *files, const mf_finding *finding, script_writer *write,
                       mf_script *script) {
    script->name = write ? write(finding->target, &finding->evidence, &script->text) : NULL;
    if (script->name)
        add_file(files, script->name, mf_strdup(mf_buffer_text(&script->text)));
}

static void add_translation(json_t *files, const mf_finding *finding) {
    mf_buffer text = {0};
    const char *name = finding->target->def->translate(finding->target, &finding->evidence, &text);
    if (name)
        json_object_set_new(files, name, listed_bytes(mf_buffer_span(&text)));
    mf_buffer_free(&text);
}

static void add_change(json_t *files, const mf_change *change) {
    char *before = mf_format("before.%s", change->language),
         *after = mf_format("after.%s", change->language);
    add_file(files, before, mf_strdup(mf_buffer_text(&change->before_text)));
    add_file(files, after, mf_strdup(change->after_text.bytes));
    free(before);
    free(after);
}

/* Those that it takes runs of the engine to make. */
static void add_engines_files(json_t *files, mf_write_up *parts) {
    const mf_finding *finding = parts->finding;
    const mf_evidence *evidence = &finding->evidence;
    mf_target *target = finding->target;
    add_script(files, finding, target->def->reproduce, &parts->script);
    if (!finding->flaky && !finding->unreduced)
        add_script(files, finding, target->def->restate, &parts->restated);
    if (target->def->translate)
        add_translation(files, finding);
    if (target->def->show_pass) {
        bool wrong = mf_is_wrong_result(evidence->judgement->verdict);
        char *text = wrong ? mf_module_text(evidence->test->module) : NULL;
        target->def->show_pass(target, evidence, text, &parts->pass.command, &parts->pass.output);
        add_file(files, "test.mlir", mf_finding_lit_test(finding, &parts->pass));
        free(text);
    }
    if (evidence->judgement->verdict == MF_VERDICT_CRASH && target->stacks->by_addresses.count) {
        mf_outcome again;
        mf_run_case(target, evidence->test, mf_guilty_pipeline(evidence, evidence->options), &again,
                    &(mf_error){0});
        parts->pass.stack = again.stack;
        mf_outcome_free(&again);
        if (parts->pass.stack)
            add_file(files, "stack.txt", mf_strdup(parts->pass.stack));
    }
}

json_t *mf_finding_bundle(const mf_finding *finding) {
    mf_target *target = finding->target;
    const mf_evidence *evidence = &finding->evidence;
    mf_case reduced = mf_case_clone(evidence->test), original = mf_case_clone(finding->original);
    json_t *files = json_object(), *record = make_record(finding);
    mf_write_up parts = {finding, &reduced};
    if (!finding->hurried)
        add_engines_files(files, &parts);
    if (finding->change && finding->change->after_text.length)
        add_change(files, finding->change);
    if (parts.restated.name)
        json_object_set_new(record, "reproducer", json_string(parts.restated.name));
    mf_note_failure(&reduced, target, evidence->options, evidence->judgement);
    mf_set_note(&reduced, "flaky", finding->flaky ? "yes" : NULL);
    mf_set_note(&reduced, "baseline", finding->baseline ? finding->baseline->version : NULL);
    mf_note_failure(&original, target, finding->original_options,
                    &(mf_judgement){.verdict = evidence->judgement->verdict});
    add_file(files, "case.mlir", case_text(&reduced));
    add_file(files, "original.mlir", case_text(&original));
    mf_set_value_notes(&reduced, "input", &reduced.inputs.items[0],
                       mf_signature(reduced.entry)->inputs);
    add_file(files, "report.md", mf_finding_report(&parts));
    mf_case_free(&reduced);
    mf_case_free(&original);
    mf_buffer_free(&parts.script.text);
    mf_buffer_free(&parts.restated.text);
    mf_buffer_free(&parts.pass.command);
    mf_buffer_free(&parts.pass.output);
    return json_pack("{so so}", "record", record, "files", files);
}
