/* The module after misfold's own rules and passes, or after the rules of a file alone. Its options
 * are a pipeline. */
#include "format/source.h"
#include "ir/clone.h"
#include "oracles/engines/builtin/script.h"
#include "oracles/run/blame.h"
#include "rewrite/driver.h"
#include "text/parser.h"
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
    if (status == MF_OK && !rules->written.count)
        status = mf_fail(error, MF_INVALID, MF_NOWHERE, "%s has no rule", target->argument);
    mf_source_free(&source);
    return status;
}

static mf_status open_rewrite(mf_target *target, mf_error *error) {
    rewrite_state *state = target->state = mf_alloc(1, sizeof *state);
    mf_rules *rules = &state->rules;
    rules->registry = target->registry;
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
    rewrite_state *state = target->state;
    state->rewriter.onlooker = target->onlooker;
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

static void choose_pipeline(const mf_target *target, mf_batch batch, mf_choices *choices,
                            mf_buffer *options) {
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

/* Turns off, for good, each run of rules that the failure can do without. */
static void disable_bystanders(mf_target *target, const mf_evidence *evidence, const char *passes,
                               bool *disabled, int first, int count) {
    memset(disabled + first, true, (size_t)count);
    if (mf_fails_under(target, evidence, passes))
        return;
    memset(disabled + first, false, (size_t)count);
    if (count < 2)
        return;
    disable_bystanders(target, evidence, passes, disabled, first, count / 2);
    disable_bystanders(target, evidence, passes, disabled, first + count / 2, count - count / 2);
}

/* A right rule may be needed only to make what a wrong one matches. The wrong one fails by itself
 * on what the others leave. */
static bool fails_last(mf_target *target, const mf_evidence *evidence, const char *passes,
                       bool *disabled, int rule) {
    rewrite_state *state = target->state;
    int count = state->rules.written.count;
    mf_case prepared = mf_case_clone(evidence->test);
    bool *others = mf_alloc((size_t)count, sizeof *others);
    MF_EACH (i, state->rules.written)
        others[i] = i != rule;
    disabled[rule] = true;
    bool ready = mf_run_pipeline(&(mf_pass_run){.module = prepared.module,
                                                .limits = target->limits,
                                                .error = &(mf_error){0},
                                                .rewriter = &state->rewriter},
                                 passes) == MF_OK;
    disabled[rule] = false;
    state->rewriter = (mf_rewriter){&state->rules, others};
    bool fails = ready && prepared.entry->block &&
                 mf_fails_under(target, &(mf_evidence){&prepared, "", evidence->judgement}, passes);
    state->rewriter = (mf_rewriter){&state->rules, disabled};
    free(others);
    mf_case_free(&prepared);
    return fails;
}

/* If the failure needs any rule, that is to blame and not the pass that applied it. */
static void blame_rewrite(mf_target *target, const mf_evidence *evidence, mf_blame *blame) {
    rewrite_state *state = target->state;
    int count = state->rules.written.count, wrong = -1;
    bool *disabled = mf_alloc((size_t)count, sizeof *disabled);
    mf_rewriter usual = state->rewriter;
    state->rewriter = (mf_rewriter){&state->rules, disabled};
    mf_blame least = {0};
    mf_blame_pipeline(target, evidence, pipeline_for(target, evidence->options), &least);
    const char *passes = least.pipeline;
    disable_bystanders(target, evidence, passes, disabled, 0, count);
    for (int i = 0; i < count && wrong < 0; i++)
        wrong = !disabled[i] && fails_last(target, evidence, passes, disabled, i) ? i : -1;
    for (int i = 0; i < count; i++)
        if (wrong < 0 ? !disabled[i] : i == wrong)
            mf_add_culprit(blame, state->rules.written.items[i].label);
    if (blame->names.count)
        mf_blame_free(&least);
    else
        *blame = least;
    state->rewriter = usual;
    free(disabled);
}

static const char *name_rule(const mf_target *target, const char *culprit) {
    const rewrite_state *state = target->state;
    MF_EACH (i, state->rules.written)
        if (mf_streq(state->rules.written.items[i].label, culprit))
            return state->rules.written.items[i].text;
    return NULL;
}

static bool show_rewrite(mf_target *target, const mf_evidence *evidence, const char *text,
                         mf_buffer *command, mf_buffer *output) {
    const char *path = target->argument;
    mf_append(command, path ? "misfold opt - --rules " : "misfold opt - -p ");
    mf_append_shell_word(command, path ? path : pipeline_for(target, evidence->options));
    mf_case read = {0};
    mf_error error;
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    bool succeeded = text &&
                     mf_parse_module(target->registry, mf_span_of(text), 1, target->limits,
                                     &read.module, &error) == MF_OK &&
                     run_rewrite(target, &read, evidence->options, &outcome, &error) == MF_OK &&
                     outcome.failure == MF_VERDICT_AGREE;
    if (succeeded)
        mf_print_module(output, outcome.stages.items[0].module, (mf_print_options){0});
    mf_outcome_free(&outcome);
    mf_case_free(&read);
    return succeeded;
}

const mf_target_def mf_rewrite_target = {
    .name = "rewrite",
    .usage = "rewrite[:RULES_FILE]",
    .summary = "misfold's own rewrite rules and passes, or the rules in a file",
    .argument = MF_SETTING,
    .latitude = MF_STRICT,
    .profile = "dialect: stablehlo, arith, tf\n"
               "habits: small-tensors",
    .gives = MF_MODULES,
    .open = open_rewrite,
    .run = run_rewrite,
    .close = close_rewrite,
    .choose_options = choose_pipeline,
    .blame = blame_rewrite,
    .name_fault = name_rule,
    .reproduce = mf_reproduce_with_diff,
    .show_pass = show_rewrite,
};
