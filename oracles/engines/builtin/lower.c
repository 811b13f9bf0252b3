/* The module after each step of misfold's own lowering, interpreted. */
#include "format/case_file.h"
#include "ir/clone.h"
#include "ir/verify.h"
#include "oracles/engines/builtin/lowered.h"

/* A lowered op is interpreted one scalar at a time, and nothing in the lowering depends on size, so
 * hunts leave large ops to the targets that compile. */
enum { MOST_TRIPS = 256 };

static mf_status open_lower(mf_target *target, mf_error *error) {
    mf_lowering_log log = mf_target_lowering_log(target);
    mf_log_hlo_rows(&log);
    mf_log_loop_rows(&log);
    return mf_open_built_in(target, error);
}

static mf_status run_lower(mf_target *target, const mf_case *test, const char *options,
                           mf_outcome *outcome, mf_error *error) {
    mf_lowering_log log = mf_target_lowering_log(target);
    const mf_module *previous = test->module;
    for (int i = 0; i < MF_LOWERING_STEPS; i++) {
        const mf_lowering_step *step = &mf_lowering_steps[i];
        mf_module *module = mf_clone_module(previous);
        bool changed = false;
        mf_error fault;
        if (step->run(module, &log, &changed, &fault) != MF_OK)
            mf_outcome_fail(outcome, MF_VERDICT_UNSUPPORTED, "%s", fault.message);
        else if (changed && mf_verify(module, &fault) != MF_OK)
            mf_outcome_fail(outcome, MF_VERDICT_CRASH, "after %s, the module is invalid: %s",
                            step->name, fault.message);
        if (changed) {
            mf_push(&outcome->stages, (mf_stage){mf_strdup(step->name), module});
            previous = module;
        } else {
            mf_module_free(module);
        }
        if (outcome->failure != MF_VERDICT_AGREE)
            break;
    }
    return MF_OK;
}

static bool accepts(const mf_target *target, const mf_op *op) {
    return mf_lowers_to_hlo(op) && mf_lowers_to_loops(op) && mf_lowered_trips(op) <= MOST_TRIPS;
}

static mf_status blame(mf_target *target, const mf_evidence *evidence, mf_buffer *culprits,
                       mf_error *error) {
    const char *reason = evidence->judgement->reason;
    for (int i = 0; i < MF_LOWERING_STEPS && reason && mf_starts_with(reason, "after "); i++)
        if (mf_starts_with(reason + strlen("after "), mf_lowering_steps[i].name))
            mf_append(culprits, mf_lowering_steps[i].name);
    return MF_OK;
}

/* Here misfold is the engine too. */
static const char *reproduce(mf_target *target, const mf_evidence *evidence, mf_buffer *script) {
    mf_buffer text = {0};
    mf_append_case(&text, evidence->test);
    mf_append(script, "#!/bin/sh\n# Exits with 1 while the failure is there.\nprintf %s ");
    mf_append_shell_word(script, mf_buffer_text(&text));
    mf_append(script, " | \"${MISFOLD:-misfold}\" diff - --target lower\n");
    mf_buffer_free(&text);
    return "repro.sh";
}

const mf_target_def mf_lower_target = {
    .name = "lower",
    .usage = "lower",
    .summary = "misfold's own lowering to loops, judged after each step",
    .latitude = MF_STRICT,
    .dialects = MF_WORDS("stablehlo", "arith", "tf"),
    .by_default = true,
    .transforms = true,
    .open = open_lower,
    .run = run_lower,
    .accepts = accepts,
    .blame = blame,
    .reproduce = reproduce,
};
