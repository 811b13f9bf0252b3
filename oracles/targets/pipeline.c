#include "oracles/targets/pipeline.h"

#include "oracles/blame.h"
#include "oracles/repro_script.h"
#include "oracles/targets/python.h"
#include "text/parser.h"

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
    mf_module *module;
    mf_status status =
        mf_python_ask(target, &(mf_request){"transform", options_of(target, options), test->module},
                      outcome, &text, error);
    if (status == MF_OK && outcome->failure == MF_VERDICT_AGREE) {
        /* The engine has verified it, so whatever we make of it is our own shortcoming. */
        if (mf_parse_module(target->registry, mf_buffer_span(&text), 1, target->limits, &module,
                            error) == MF_OK)
            mf_push(&outcome->stages, (mf_stage){NULL, module});
        else
            mf_outcome_fail(outcome, MF_VERDICT_UNSUPPORTED,
                            "misfold cannot read the passes' output: %s", error->message);
    }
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

mf_status mf_blame_in_pipeline(mf_target *target, const mf_evidence *evidence, mf_buffer *culprits,
                               mf_error *error) {
    mf_blame_pipeline(target, evidence, pipeline_for(target, evidence->options), culprits);
    return MF_OK;
}

/* Appends what the passes that the failure takes print, and returns them as a worker's options. */
static json_t *transform(mf_target *target, const mf_evidence *evidence, mf_buffer *text) {
    mf_buffer culprits = {0};
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    mf_blame_in_pipeline(target, evidence, &culprits, &(mf_error){0});
    json_t *options = options_of(target, mf_buffer_text(&culprits));
    mf_python_ask(target, &(mf_request){"transform", json_incref(options), evidence->test->module},
                  &outcome, text, &(mf_error){0});
    mf_outcome_free(&outcome);
    mf_buffer_free(&culprits);
    return options;
}

void mf_show_pipeline(mf_target *target, const mf_evidence *evidence, const char *tool,
                      mf_buffer *command, mf_buffer *output) {
    json_t *options = transform(target, evidence, output);
    mf_appendf(command, "%s --pass-pipeline=", tool);
    mf_append_shell_word(command, json_string_value(json_object_get(options, "pipeline")));
    json_decref(options);
}

const char *mf_reproduce_pipeline(mf_target *target, const mf_evidence *evidence,
                                  const char *engine_source, mf_buffer *script) {
    mf_buffer text = {0};
    json_t *options = transform(target, evidence, &text);
    mf_append_repro_script(script, target, evidence,
                           &(mf_repro){engine_source, "transform", evidence->test->module, options,
                                       mf_buffer_text(&text)});
    json_decref(options);
    mf_buffer_free(&text);
    return "repro.py";
}
