#include "oracles/run/change.h"

#include "ir/clone.h"
#include "oracles/run/blame.h"
#include "reduce/pipeline.h"
#include "text/printer.h"

static mf_module *take_stage(mf_outcome *outcome, int index) {
    mf_module *module = index >= 0 ? outcome->stages.items[index].module : NULL;
    if (module)
        outcome->stages.items[index].module = NULL;
    return module;
}

/* Of a target with several stages, the one that the judge named. */
static int wrong_stage(const mf_outcome *outcome, const char *step) {
    for (int i = 0; step && i < outcome->stages.count; i++)
        if (outcome->stages.items[i].step && mf_streq(outcome->stages.items[i].step, step))
            return i;
    return outcome->stages.count - 1;
}

mf_module *mf_run_earlier_passes(mf_target *target, const mf_case *test, const char *pipeline) {
    if (!target->def->engine || !pipeline || mf_count_passes(pipeline) < 2)
        return NULL;
    char *earlier = mf_without_last_pass(pipeline);
    mf_outcome outcome;
    mf_run_case(target, test, earlier, &outcome, &(mf_error){0});
    mf_module *module = take_stage(&outcome, outcome.stages.count - 1);
    mf_outcome_free(&outcome);
    free(earlier);
    return module;
}

static void run_passes(mf_target *target, const mf_evidence *evidence, mf_change *change) {
    const char *pipeline = target->def->engine ? evidence->blame.pipeline : NULL;
    mf_outcome outcome;
    mf_run_case(target, evidence->test, pipeline ? pipeline : evidence->options, &outcome,
                &(mf_error){0});
    int stage = wrong_stage(&outcome, evidence->judgement->step);
    change->after = take_stage(&outcome, stage);
    change->before = take_stage(&outcome, stage - 1);
    mf_outcome_free(&outcome);
    if (!change->before)
        change->before = mf_run_earlier_passes(target, evidence->test, pipeline);
    if (!change->before)
        change->before = mf_clone_module(evidence->test->module);
}

mf_change mf_find_change(mf_target *target, const mf_evidence *evidence) {
    mf_change change = {0};
    if (target->def->show_change)
        target->def->show_change(target, evidence, &change);
    else if (target->def->gives == MF_MODULES)
        run_passes(target, evidence, &change);
    if (change.after) {
        change.language = "mlir";
        mf_print_module(&change.before_text, change.before, (mf_print_options){0});
        mf_print_module(&change.after_text, change.after, (mf_print_options){0});
    }
    return change;
}

void mf_change_free(mf_change *change) {
    mf_module_free(change->before);
    mf_module_free(change->after);
    mf_buffer_free(&change->before_text);
    mf_buffer_free(&change->after_text);
    *change = (mf_change){0};
}
