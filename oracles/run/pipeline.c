#include "oracles/run/pipeline.h"

#include "oracles/run/blame.h"
#include "oracles/run/python.h"
#include "oracles/run/repro_script.h"
#include "text/printer.h"

static const char *pipeline_for(const mf_target *target, const char *options) {
    return *options ? options : target->argument;
}

static json_t *options_of(const mf_target *target, const char *options) {
    const char *pipeline = pipeline_for(target, options);
    bool anchored = mf_starts_with(pipeline, "builtin.module(");
    return json_pack("{so}", "pipeline",
                     json_sprintf(anchored ? "%s" : "builtin.module(%s)", pipeline));
}

mf_status mf_run_in_pipeline(mf_target *target, const mf_case *test, const char *options,
                             mf_outcome *outcome, mf_error *error) {
    mf_buffer text = {0};
    mf_status status =
        mf_python_ask(target, &(mf_request){"transform", options_of(target, options), test->module},
                      outcome, &text, error);
    if (status == MF_OK && outcome->failure == MF_VERDICT_AGREE)
        mf_outcome_read(outcome, target, "the passes", mf_buffer_span(&text));
    mf_buffer_free(&text);
    return status;
}

mf_status mf_check_pipeline(mf_target *target, mf_error *error) {
    if (!target->argument || !*target->argument)
        return mf_fail(error, MF_INVALID, MF_NOWHERE,
                       "this target needs a pipeline, as in %s:canonicalize", target->def->name);
    mf_case empty = {.module = mf_module_new(target->registry)};
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    mf_status status = mf_run_in_pipeline(target, &empty, "", &outcome, error);
    if (status == MF_OK && outcome.message && strstr(outcome.message, "pipeline"))
        status = mf_fail(error, MF_UNSUPPORTED, MF_NOWHERE, "%s does not take the pipeline: %s",
                         target->version, outcome.message);
    mf_outcome_free(&outcome);
    mf_case_free(&empty);
    return status;
}

void mf_blame_in_pipeline(mf_target *target, const mf_evidence *evidence, mf_blame *blame) {
    mf_blame_pipeline(target, evidence, pipeline_for(target, evidence->options), blame);
}

static json_t *guilty_options(const mf_target *target, const mf_evidence *evidence) {
    return options_of(target, mf_guilty_pipeline(evidence, evidence->options));
}

static bool transform(mf_target *target, const mf_evidence *evidence, const char *text,
                      mf_buffer *output) {
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    bool succeeded =
        mf_python_ask(target,
                      &(mf_request){"transform", guilty_options(target, evidence), .text = text},
                      &outcome, output, &(mf_error){0}) == MF_OK &&
        outcome.failure == MF_VERDICT_AGREE;
    mf_outcome_free(&outcome);
    return succeeded;
}

bool mf_show_pipeline(mf_target *target, const mf_evidence *evidence, const char *tool,
                      const char *text, mf_buffer *command, mf_buffer *output) {
    json_t *options = guilty_options(target, evidence);
    mf_appendf(command, "%s --pass-pipeline=", tool);
    mf_append_shell_word(command, json_string_value(json_object_get(options, "pipeline")));
    json_decref(options);
    return text && transform(target, evidence, text, output);
}

const char *mf_reproduce_pipeline(mf_target *target, const mf_evidence *evidence,
                                  const char *engine_source, mf_buffer *script) {
    mf_buffer output = {0};
    char *text = mf_module_text(evidence->test->module);
    json_t *options = guilty_options(target, evidence);
    bool recorded = !mf_is_wrong_result(evidence->judgement->verdict) ||
                    transform(target, evidence, text, &output);
    const char *name = mf_write_repro(
        target, evidence,
        (mf_repro){engine_source, "transform", options, mf_buffer_text(&output), text}, script);
    mf_buffer_free(&output);
    free(text);
    return recorded ? name : NULL;
}
