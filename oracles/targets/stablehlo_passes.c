/* The MLIR passes that jaxlib has: StableHLO's, mhlo's and the general ones. The options are a
 * pipeline, which stands in for the target's own. */
#include "oracles/blame.h"
#include "oracles/targets/jaxlib.h"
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

static mf_status run_passes(mf_target *target, const mf_case *test, const char *options,
                            mf_outcome *outcome, mf_error *error) {
    mf_buffer text = {0};
    mf_module *module;
    mf_status status = mf_jaxlib_ask(target, "transform", options_of(target, options), test,
                                     outcome, &text, error);
    if (status == MF_OK && outcome->failure == MF_VERDICT_AGREE) {
        /* jaxlib has verified it, so whatever we make of it is our own shortcoming. */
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

static mf_status open_passes(mf_target *target, mf_error *error) {
    MF_TRY(mf_jaxlib_open(target, error));
    if (!target->argument || !*target->argument)
        return mf_fail(error, MF_INVALID, MF_NOWHERE,
                       "this target needs a pipeline, as in stablehlo-passes:canonicalize");
    mf_case empty = {.module = mf_module_new(target->registry)};
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    mf_status status = run_passes(target, &empty, "", &outcome, error);
    if (status == MF_OK && outcome.message && strstr(outcome.message, "pipeline"))
        status = mf_fail(error, MF_UNSUPPORTED, MF_NOWHERE, "%s does not take the pipeline: %s",
                         target->version, outcome.message);
    mf_outcome_free(&outcome);
    mf_case_free(&empty);
    return status;
}

static mf_status blame(mf_target *target, const mf_evidence *evidence, mf_buffer *culprits,
                       mf_error *error) {
    mf_blame_pipeline(target, evidence, pipeline_for(target, evidence->options), culprits);
    return MF_OK;
}

/* Appends what the passes that the failure takes print, and returns them as a worker's options. */
static json_t *transform(mf_target *target, const mf_evidence *evidence, mf_buffer *text) {
    mf_buffer culprits = {0};
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    blame(target, evidence, &culprits, &(mf_error){0});
    json_t *options = options_of(target, mf_buffer_text(&culprits));
    mf_jaxlib_ask(target, "transform", json_incref(options), evidence->test, &outcome, text,
                  &(mf_error){0});
    mf_outcome_free(&outcome);
    mf_buffer_free(&culprits);
    return options;
}

static void show_pass(mf_target *target, const mf_evidence *evidence, mf_buffer *command,
                      mf_buffer *output) {
    json_t *options = transform(target, evidence, output);
    mf_append(command, "stablehlo-opt --pass-pipeline=");
    mf_append_shell_word(command, json_string_value(json_object_get(options, "pipeline")));
    json_decref(options);
}

static const char *reproduce(mf_target *target, const mf_evidence *evidence, mf_buffer *script) {
    mf_buffer text = {0};
    json_t *options = transform(target, evidence, &text);
    mf_append_repro_script(script, target, evidence,
                           &(mf_repro){mf_stablehlo_engine_py, "transform", evidence->test->module,
                                       options, mf_buffer_text(&text)});
    json_decref(options);
    mf_buffer_free(&text);
    return "repro.py";
}

const mf_target_def mf_stablehlo_passes_target = {
    .name = "stablehlo-passes",
    .usage = "stablehlo-passes:PIPELINE",
    .summary = "StableHLO's and mhlo's passes",
    .engine = "xla",
    .latitude = MF_STRICT,
    .dialects = MF_WORDS("stablehlo"),
    .input_sets = 2,
    .transforms = true,
    .open = open_passes,
    .run = run_passes,
    .close = mf_jaxlib_close,
    .reset = mf_jaxlib_reset,
    .blame = blame,
    .reproduce = reproduce,
    .show_pass = show_pass,
};
