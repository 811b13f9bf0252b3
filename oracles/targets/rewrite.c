/* The module after misfold's own rules and passes, or after the rules of a file alone. Its options
 * are a pipeline. */
#include "format/source.h"
#include "ir/clone.h"
#include "oracles/check.h"
#include "rewrite/driver.h"
#include "text/printer.h"

typedef struct {
    mf_rules rules;
    mf_rewriter rewriter;
    mf_counter **counters; /* by written rule */

} rewrite_state;

static mf_status add_file(mf_target *target, mf_rules *rules, mf_error *error) {
    mf_source source;
    mf_status status = mf_read_source(target->argument, target->limits, &source, error);
    if (status == MF_OK)
        status = mf_add_rules(rules, target->argument, source.text, target->limits, error);
    if (status != MF_OK && error->location.line)
        mf_fail(error, status, MF_NOWHERE, "%s:%d:%d: %s", target->argument, error->location.line,
                error->location.column, error->message);
    mf_source_free(&source);
    return status;
}

static mf_status open_rewrite(mf_target *target, mf_error *error) {
    rewrite_state *state = target->state = mf_alloc(1, sizeof *state);
    mf_rules *rules = &state->rules;
    rules->registry = target->registry;
    target->version = mf_strdup("misfold " MF_VERSION);
    MF_TRY(target->argument ? add_file(target, rules, error) : mf_add_builtin_rules(rules, error));

    state->counters = mf_alloc((size_t)rules->written.count, sizeof(mf_counter *));
    MF_EACH (i, rules->written)
        state->counters[i] = mf_count(&target->counters, rules->written.items[i].label, 0);
    state->rewriter = (mf_rewriter){rules, NULL, state->counters};
    return MF_OK;
}

static void close_rewrite(mf_target *target) {
    rewrite_state *state = target->state;
    mf_rules_free(&state->rules);
    free(state->counters);

    free(state);
}

static const char *pipeline_for(const mf_target *target, const char *options) {
    return *options ? options : target->argument ? "apply-rules" : "inline,canonicalize,cse";
}

static mf_status run_rewrite(mf_target *target, const mf_case *test, const char *options,
                             mf_outcome *outcome, mf_error *error) {
    const rewrite_state *state = target->state;
    mf_pass_run run = {.module = mf_clone_module(test->module),
                       .limits = target->limits,
                       .error = error,
                       .rewriter = &state->rewriter};
    mf_push(&outcome->stages, (mf_stage){NULL, run.module});
    mf_status status = mf_run_pipeline(&run, pipeline_for(target, options));
    if (status != MF_OK)
        mf_outcome_fail(outcome,
                        status == MF_UNSUPPORTED ? MF_VERDICT_UNSUPPORTED : MF_VERDICT_CRASH, "%s",
                        error->message);
    return MF_OK;
}

static void choose_pipeline(const mf_target *target, mf_choices *choices, mf_buffer *options) {
    static const char *const passes[] = {"canonicalize",
                                         "apply-rules",
                                         "fold",
                                         "cse",
                                         "dce",
                                         "symbol-dce",
                                         "inline",
                                         "sccp",
                                         "loop-invariant-code-motion",
                                         "loop-unroll",
                                         "loop-unroll{unroll-factor=3}"};
    if (target->argument || mf_chance(choices, 50))
        return;
    for (int count = 1 + mf_choose(choices, 3); count > 0; count--)
        mf_appendf(options, "%s,", MF_CHOOSE_FROM(choices, passes));
    mf_append(options, mf_chance(choices, 50) ? "apply-rules" : "canonicalize");
}

static bool still_fails(mf_target *target, const mf_evidence *evidence, const char *pipeline) {
    mf_judgement judgement;
    mf_error ignored;
    bool fails = mf_check(target, evidence->test, pipeline, &judgement, &ignored) == MF_OK &&
                 judgement.verdict == evidence->judgement->verdict;
    mf_judgement_free(&judgement);
    return fails;
}

/* Drops each pass that the failure can do without. The caller frees what is left. */
static char *needed_passes(mf_target *target, const mf_evidence *evidence) {
    mf_buffer kept = {0};
    for (mf_span rest = mf_span_of(pipeline_for(target, evidence->options)); rest.length;) {
        mf_span pass = mf_split(&rest, ',');
        char *without = mf_format("%s,%.*s", mf_buffer_text(&kept), MF_SPAN_ARGS(rest));
        if (!still_fails(target, evidence, without))
            mf_appendf(&kept, "%s%.*s", kept.length ? "," : "", MF_SPAN_ARGS(pass));
        free(without);
    }
    return mf_buffer_take(&kept);
}

/* Turns off, for good, each rule that the failure can do without. If any is left, it is to blame
 * and not the pass that applied it. */
static mf_status blame_rewrite(mf_target *target, const mf_evidence *evidence, mf_buffer *culprits,
                               mf_error *error) {
    rewrite_state *state = target->state;
    bool *disabled = mf_alloc((size_t)state->rules.written.count, sizeof *disabled);
    mf_rewriter usual = state->rewriter;
    state->rewriter = (mf_rewriter){&state->rules, disabled};
    char *passes = needed_passes(target, evidence);
    int blamed = 0;
    MF_EACH (i, state->rules.written) {
        disabled[i] = true;
        disabled[i] = still_fails(target, evidence, passes);
        if (!disabled[i])
            mf_appendf(culprits, "%s%s", blamed++ ? ", " : "", state->rules.written.items[i].label);
    }
    if (!blamed)
        mf_append(culprits, passes);
    state->rewriter = usual;
    free(passes);
    free(disabled);
    return MF_OK;
}

/* Here the engine is misfold. A file's rules are read again, so that mending them ends the failure.
 */
static const char *reproduce_rewrite(mf_target *target, const mf_evidence *evidence,
                                     mf_buffer *script) {
    char *path = target->argument ? realpath(target->argument, NULL) : NULL;
    char *name = path ? mf_format("rewrite:%s", path) : mf_strdup(target->name);
    mf_append(script,
              "#!/bin/sh\n# Exits 1 while the rewrite is wrong.\n"
              "exec \"${MISFOLD:-misfold}\" diff \"$(dirname \"$0\")/case.mlir\" --target ");
    mf_append_shell_word(script, name);
    mf_append(script, "\n");
    free(name);
    free(path);
    return "repro.sh";
}

static void show_rewrite(mf_target *target, const mf_evidence *evidence, mf_buffer *command,
                         mf_buffer *output) {
    char *path = target->argument ? realpath(target->argument, NULL) : NULL;
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    mf_append(command, path ? "misfold opt - --rules " : "misfold opt - -p ");
    mf_append_shell_word(command, path ? path : pipeline_for(target, evidence->options));
    run_rewrite(target, evidence->test, evidence->options, &outcome, &(mf_error){0});
    if (outcome.failure == MF_VERDICT_AGREE)
        mf_print_module(output, outcome.stages.items[0].module, (mf_print_options){0});
    mf_outcome_free(&outcome);
    free(path);
}

const mf_target_def mf_rewrite_target = {
    .name = "rewrite",
    .usage = "rewrite[:RULES_FILE]",
    .summary = "misfold's own rewrite rules and passes, or the rules in a file",
    .latitude = MF_STRICT,
    .dialects = MF_WORDS("stablehlo", "arith"),
    .small_tensors = true,
    .by_default = true,
    .open = open_rewrite,
    .run = run_rewrite,
    .close = close_rewrite,
    .choose_options = choose_pipeline,
    .blame = blame_rewrite,
    .reproduce = reproduce_rewrite,
    .show_pass = show_rewrite,
};
