#include "oracles/run/observe.h"

mf_status mf_nominal_results(const mf_op *function, const mf_tensors *inputs,
                             const mf_limits *limits, mf_tensors *leaves, mf_error *error) {
    mf_tensors results = {0};
    mf_status status = mf_run(&(mf_run_options){.latitude = MF_NOMINAL, .limits = limits}, function,
                              inputs, &results, error);
    MF_EACH (i, results)
        mf_flatten(results.items[i], leaves);
    mf_tensors_free(&results);
    return status;
}

static mf_status interpret_variant(const mf_target *target, const mf_case *test,
                                   mf_outcome *outcome, mf_error *error) {
    mf_op *function;
    MF_TRY(mf_find_entry(outcome->stages.items[outcome->stages.count - 1].module,
                         mf_symbol_name(test->entry), &function, error));
    MF_EACH (set, test->inputs) {
        mf_push(&outcome->results, (mf_tensors){0});
        MF_TRY(mf_nominal_results(function, &test->inputs.items[set], target->limits,
                                  &outcome->results.items[set], error));
    }
    return MF_OK;
}

mf_status mf_observe(mf_target *target, const mf_case *test, const char *options,
                     mf_outcome *outcome, mf_error *error) {
    *outcome = (mf_outcome){.failure = MF_VERDICT_AGREE};
    MF_TRY(target->def->run(target, test, options, outcome, error));
    if (outcome->failure != MF_VERDICT_AGREE || outcome->results.count == test->inputs.count)
        return MF_OK;
    mf_error problem;
    if (!outcome->stages.count || outcome->results.count)
        mf_outcome_fail(outcome, MF_VERDICT_UNSUPPORTED, "the target gives no results to judge");
    else if (interpret_variant(target, test, outcome, &problem) != MF_OK)
        mf_outcome_fail(outcome, MF_VERDICT_UNSUPPORTED, "in the variant, %s", problem.message);
    return MF_OK;
}
