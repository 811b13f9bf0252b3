#include "oracles/rules/trial.h"

#include "ir/clone.h"
#include "ir/sweep.h"
#include "ir/verify.h"
#include "oracles/judge/judge.h"
#include "text/printer.h"

/* The op that stands in a copy of its module where `op` does. */
static mf_op *counterpart(const mf_op *op, const mf_module *copy) {
    mf_op *twin = copy->root;
    for (const mf_op *at = op->module->root; at != op; at = mf_next_within(at, op->module->root))
        twin = mf_next_within(twin, copy->root);
    return twin;
}

bool mf_rewrite_sides(mf_trial *trial, mf_sides *sides, mf_op *root) {
    mf_datum names[MF_MOST_NAMES];
    if (!mf_match(trial->rule, root, names))
        return false;
    if (sides->after)
        mf_module_free(sides->after->module);
    mf_module *copy = mf_clone_module(root->module);
    sides->after = counterpart(sides->before, copy);
    root = counterpart(root, copy);
    if (!mf_match(trial->rule, root, names) ||
        mf_replace(trial->rule, root, names, &trial->declined) != MF_OK)
        return false;
    mf_sweep_ops(sides->after, false);
    trial->fired = true;
    return true;
}

void mf_sides_free(mf_sides *sides) {
    mf_module_free(sides->before ? sides->before->module : NULL);
    mf_module_free(sides->after ? sides->after->module : NULL);
    *sides = (mf_sides){0};
}

static void append_side(mf_buffer *out, const char *title, const mf_op *function) {
    mf_appendf(out, "// %s\n", title);
    mf_print_module(out, function->module, (mf_print_options){0});
}

static void refute(mf_trial *trial, const mf_sides *sides, const mf_tensors *inputs,
                   const char *reason) {
    mf_buffer text = {0};
    MF_EACH (i, *inputs) {
        mf_append(&text, "// input: ");
        if (!mf_is_exact(inputs->items[i]))
            mf_append(&text, "poison");
        else
            mf_append_literal(&text, inputs->items[i],
                              mf_signature(sides->before)->inputs.items[i]);
        mf_append(&text, "\n");
    }
    append_side(&text, "before", sides->before);
    append_side(&text, "after", sides->after);
    mf_rule_report *report = trial->report;
    if (!report->counterexample || text.length < strlen(report->counterexample)) {
        free(report->counterexample);
        free(report->reason);
        report->counterexample = mf_buffer_take(&text);
        report->reason = mf_strdup(reason);
    }
    mf_buffer_free(&text);
}

bool mf_verify_sides(mf_trial *trial, const mf_sides *sides) {
    mf_error error;
    if (mf_verify(sides->after->module, &error) == MF_OK)
        return true;
    mf_fail(&error, MF_INVALID, MF_NOWHERE, "the result is invalid: %s", error.message);
    refute(trial, sides, &(mf_tensors){0}, error.message);
    return false;
}

static mf_status run(const mf_op *function, const mf_limits *limits, const mf_tensors *inputs,
                     mf_tensors *leaves, mf_error *error) {
    mf_tensors results = {0};
    mf_status status = mf_run(&(mf_run_options){.latitude = MF_STRICT, .limits = limits}, function,
                              inputs, &results, error);
    MF_EACH (i, results)
        mf_flatten(results.items[i], leaves);
    mf_tensors_free(&results);
    return status;
}

/* An open result may be anything, so it is wrong even where its nominal value happens to be right.
 */
static void judge_openness(const mf_tensors *expected, const mf_tensors *observed,
                           mf_judgement *judgement) {
    MF_EACH (i, *observed) {
        const mf_tensor *found = observed->items[i];
        for (int64_t lane = 0; mf_has_bounds(found) && lane < mf_lanes(found); lane++) {
            if (mf_state_at(found, lane) == MF_OPEN &&
                mf_state_at(expected->items[i], lane) == MF_EXACT) {
                mf_pronounce(judgement, MF_VERDICT_MISCOMPILE,
                             "result %d was exact, but may now be any value, because %s", i,
                             mf_bound_at(found, lane).why);
                return;
            }
        }
    }
}

static void judge_after(const mf_trial *trial, const mf_sides *sides, const mf_tensors *inputs,
                        mf_tensors *expected, mf_judgement *judgement) {
    mf_limits limits = trial->limits;
    limits.of[MF_LIMIT_STEPS] *= 16;
    mf_tensors observed = {0};
    mf_error error;
    mf_status status = run(sides->after, &limits, inputs, &observed, &error);
    if (status == MF_UNDEFINED || status == MF_OUT_OF_FUEL || status == MF_INVALID)
        mf_pronounce(judgement, MF_VERDICT_MISCOMPILE, "the original is defined, but now %s",
                     error.message);
    if (status == MF_OK) {
        mf_expectation expectation = {MF_STRICT, .results = {expected, 1}, .sets = {&(int){0}, 1}};
        mf_judge_results(&expectation, 0, &observed, judgement);
    }
    if (status == MF_OK && judgement->verdict == MF_VERDICT_AGREE)
        judge_openness(expected, &observed, judgement);
    mf_tensors_free(&observed);
}

mf_comparison mf_compare_sides(mf_trial *trial, const mf_sides *sides, const mf_tensors *inputs) {
    mf_tensors expected = {0};
    mf_error error;
    if (run(sides->before, &trial->limits, inputs, &expected, &error) != MF_OK) {
        trial->sampled |= error.status != MF_UNDEFINED;
        mf_tensors_free(&expected);
        return MF_SIDES_UNDEFINED;
    }
    mf_judgement judgement = {.verdict = MF_VERDICT_AGREE, .lane = -1};
    judge_after(trial, sides, inputs, &expected, &judgement);
    bool differ = judgement.verdict != MF_VERDICT_AGREE;
    if (differ)
        refute(trial, sides, inputs, judgement.reason);
    mf_judgement_free(&judgement);
    mf_tensors_free(&expected);
    return differ ? MF_SIDES_DIFFER : MF_SIDES_AGREE;
}
