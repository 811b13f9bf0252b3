/* The module after each step of misfold's own lowering, interpreted. */
#include "ir/clone.h"
#include "ir/verify.h"
#include "oracles/engines/builtin/lowered.h"
#include "oracles/engines/builtin/script.h"
#include "oracles/run/blame.h"

/* A lowered op is interpreted one scalar at a time, and nothing in the lowering depends on size, so
 * hunts leave large ops to the targets that compile. */
enum { MOST_TRIPS = 256 };

static mf_status open_lower(mf_target *target, mf_error *error) {
    mf_log_hlo_rows(&target->counters);
    mf_log_loop_rows(&target->counters);
    return MF_OK;
}

static mf_status run_lower(mf_target *target, const mf_case *test, const char *options,
                           mf_outcome *outcome, mf_error *error) {
    const mf_module *previous = test->module;
    for (int i = 0; mf_lowering_passes[i] && outcome->failure == MF_VERDICT_AGREE; i++) {
        const mf_pass *step = mf_lowering_passes[i];
        mf_module *module = mf_clone_module(previous);
        mf_error fault;
        mf_pass_run run = {module, target->limits, &fault, .counters = &target->counters};
        if (step->run(&run) != MF_OK)
            mf_outcome_fail(outcome, MF_VERDICT_UNSUPPORTED, "%s", fault.message);
        else if (run.changed && mf_verify(module, &fault) != MF_OK)
            mf_outcome_fail(outcome, MF_VERDICT_CRASH, "after %s, the module is invalid: %s",
                            step->name, fault.message);
        if (run.changed) {
            mf_push(&outcome->stages, (mf_stage){step->name, module});
            previous = module;
        } else {
            mf_module_free(module);
        }
    }
    return MF_OK;
}

static bool accepts(const mf_target *target, const mf_op *op) {
    return mf_lowers_to_hlo(op) && mf_lowers_to_loops(op) && mf_lowered_trips(op) <= MOST_TRIPS;
}

static void find_culprits(mf_target *target, const mf_evidence *evidence, mf_blame *blame) {
    if (evidence->judgement->step)
        mf_add_culprit(blame, evidence->judgement->step);
}

const mf_target_def mf_lower_target = {
    .name = "lower",
    .usage = "lower",
    .summary = "misfold's own lowering to loops, judged after each step",
    .latitude = MF_STRICT,
    .profile = "dialect: stablehlo, arith, tf",
    .gives = MF_MODULES,
    .open = open_lower,
    .run = run_lower,
    .accepts = accepts,
    .blame = find_culprits,
    .reproduce = mf_reproduce_with_diff,
};
