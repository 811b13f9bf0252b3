/* The module after each of misfold's passes for TensorFlow's graphs. Its options, or else its
 * argument, are a pipeline. Unless the user named it, a pass that declines the module is skipped.
 */
#include "ir/clone.h"
#include "oracles/engines/builtin/script.h"
#include "oracles/judge/convention.h"
#include "oracles/run/blame.h"
#include "rewrite/driver.h"

#define TO_ISLANDS "tf-functional-to-executor-conversion,tf-executor-break-up-islands"

/* Each with those that it needs first to find anything to do. */
static const char *const steps[] = {
    "tf-shape-inference",
    "tf-guarantee-all-funcs-one-use",
    "tf-guarantee-all-funcs-one-use,tf-shape-inference",
    "tf-drop-while-shape-invariant",
    "tf-drop-while-shape-invariant-in-device-cluster",
    "tf-functional-control-flow-to-regions",
    "tf-functional-control-flow-to-regions{allow-passthrough-args},inline",
    "tf-region-control-flow-to-functional",
    "convert-tf-control-flow-to-scf",
    "tf-fold-constant-conditions",
    "tf-remove-unused-while-results",
    "tf-lower-to-switch-merge",
    "tf-guarantee-all-funcs-one-use,tf-promote-resources-to-args",
    TO_ISLANDS,
    (TO_ISLANDS ",tf-replicate-to-island"),
    (TO_ISLANDS ",tf-executor-graph-pruning"),
    "tf-executor-island-coarsening",
    "tf-executor-to-functional-conversion",
    "canonicalize",
    "tfl-legalize-tf",
    "cluster-tf-ops-by-host",
    "tf-region-control-flow-to-functional,cluster-tf-ops-by-host",
    "tf-to-tfrt",
};

static const char *pipeline_for(const mf_target *target, const char *options) {
    return *options           ? options
           : target->argument ? target->argument
                              : "tf-guarantee-all-funcs-one-use,tf-shape-inference,tf-lower-to-"
                                "switch-merge,tf-shuffle";
}

static void choose_pipeline(const mf_target *target, mf_batch batch, mf_choices *choices,
                            mf_buffer *options) {
    for (int count = target->argument ? 0 : 1 + mf_choose(choices, 4); count > 0; count--) {
        mf_appendf(options, "%s%s", options->length ? "," : "", MF_CHOOSE_FROM(choices, steps));
        if (mf_chance(choices, 40))
            mf_appendf(options, ",tf-shuffle{seed=%d}", mf_choose(choices, 1000));
    }
}

static mf_status open_passes(mf_target *target, mf_error *error) {
    mf_rules *rules = target->state = mf_alloc(1, sizeof *rules);
    rules->registry = target->registry;
    for (const mf_pass *const *pass = mf_find_dialect(target->registry, mf_span_of("tf"))->passes;
         *pass && !target->argument; pass++)
        if (!mf_starts_with((*pass)->name, "tf-test-"))
            mf_count(&target->counters, (*pass)->name, 0);
    if (!target->argument)
        mf_count(&target->counters, "tf-to-tfrt", 0);
    mf_pass_run trial = {mf_module_new(target->registry), target->limits, error};
    mf_status status = mf_run_pipeline(&trial, pipeline_for(target, ""));
    mf_module_free(trial.module);
    return status == MF_OK ? mf_add_builtin_rules(rules, error) : status;
}

static void close_passes(mf_target *target) {
    mf_rules_free(target->state);
    free(target->state);
}

/* The last values of variables come after the results that the case has. Returns false if it has
 * gained arguments. */
static bool restore_signature(const mf_op *original, mf_module *module) {
    mf_op *entry = mf_find_symbol(module->root, mf_symbol_name(original)),
          *exit = entry ? mf_return_of(entry) : NULL;
    int results = mf_signature(original)->results.count;
    if (entry && mf_is_chained_form(mf_signature(original), mf_signature(entry)))
        return true;
    if (!exit || exit->operands.count <= results)
        return !entry || mf_signature(entry)->inputs.count == mf_signature(original)->inputs.count;
    while (exit->operands.count > results)
        mf_remove_operand(exit, results);
    mf_update_signature(entry);
    return mf_signature(entry)->inputs.count == mf_signature(original)->inputs.count;
}

static void run_step(mf_target *target, const mf_case *test, mf_span step, mf_outcome *outcome) {
    mf_error error;
    mf_module *before = outcome->stages.count
                            ? outcome->stages.items[outcome->stages.count - 1].module
                            : test->module;
    mf_pass_run run = {mf_clone_module(before), target->limits, &error,
                       .rewriter = &(mf_rewriter){target->state}};
    char *text = mf_format("%.*s", MF_SPAN_ARGS(step));
    mf_status status = mf_run_pipeline(&run, text);
    text[strcspn(text, "{=")] = '\0';
    if (status == MF_OK && run.changed && !restore_signature(test->entry, run.module))
        status = mf_fail(&error, MF_UNSUPPORTED, MF_NOWHERE, "it adds arguments to the function");
    if (status == MF_OK && run.changed) {
        mf_push(&outcome->stages,
                (mf_stage){mf_count(&target->counters, text, 1)->name, run.module});
        free(text);
        return;
    }
    if (status != MF_OK && status != MF_UNSUPPORTED)
        mf_outcome_fail(outcome, MF_VERDICT_CRASH, "%s", error.message);
    else if (status == MF_UNSUPPORTED && target->argument)
        mf_outcome_fail(outcome, MF_VERDICT_UNSUPPORTED, "%s declines it: %s", text, error.message);
    mf_module_free(run.module);
    free(text);
}

static mf_status run_passes(mf_target *target, const mf_case *test, const char *options,
                            mf_outcome *outcome, mf_error *error) {
    for (const char *at = pipeline_for(target, options);
         *(at += strspn(at, ",() ")) && outcome->failure == MF_VERDICT_AGREE;) {
        mf_span step = {at, strcspn(at, ",(){")};
        step.length += at[step.length] == '{' ? strcspn(at + step.length, "}") + 1 : 0;
        step.length = MF_MIN(step.length, strlen(at));
        at += step.length;
        if (*at != '(')
            run_step(target, test, step, outcome);
    }
    if (!outcome->stages.count && outcome->failure == MF_VERDICT_AGREE)
        mf_push(&outcome->stages, (mf_stage){NULL, mf_clone_module(test->module)});
    return MF_OK;
}

static void find_culprits(mf_target *target, const mf_evidence *evidence, mf_blame *blame) {
    mf_blame_pipeline(target, evidence, pipeline_for(target, evidence->options), blame);
}

const mf_target_def mf_graph_passes_target = {
    .name = "graph-passes",
    .usage = "graph-passes[:PIPELINE]",
    .summary = "misfold's own passes for TensorFlow's graphs",
    .argument = MF_SETTING,
    .latitude = MF_STRICT,
    .profile = "dialect: tf\n"
               "habits: small-tensors, inferred-shapes, strings, hosts",
    .gives = MF_MODULES,
    .open = open_passes,
    .run = run_passes,
    .close = close_passes,
    .choose_options = choose_pipeline,
    .blame = find_culprits,
    .reproduce = mf_reproduce_with_diff,
};
