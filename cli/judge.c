#include "cli/verdict.h"
#include "oracles/judge/likelihood.h"

static mf_status judge(cli *app, cli_trial *trial, mf_case *test, mf_expectation *expectation,
                       mf_tensors *observed) {
    mf_terms terms = {.limits = &app->limits};
    MF_TRY(cli_load_case(app, test));
    MF_TRY(cli_require_inputs(app, test));
    terms.latitude = mf_latitude_of_target(test, MF_RELAXED);
    MF_TRY(cli_read_latitude(app, test, &terms.latitude));
    MF_TRY(cli_read_scrutiny(app, trial, test, &terms.scrutiny));
    mf_value_list list = {&app->flags.observed, "observed", app->source.path, &app->limits};
    MF_TRY(mf_read_values(test, &list, mf_signature(test->entry)->results, observed, &app->error));
    MF_TRY(mf_expect_under(test, terms, expectation, &app->error));
    int results =
        expectation->results.count ? expectation->results.items[0].count : observed->count;
    if (observed->count != results)
        return mf_fail(&app->error, MF_INVALID, test->entry->location,
                       "@%s gives %d results, but %d are observed: give each with --observed, or "
                       "on an '// observed:' line",
                       mf_symbol_name(test->entry), results, observed->count);

    mf_judgement judgement = mf_begin_judgement(expectation);
    if (expectation->results.count)
        mf_judge_results(expectation, 0, observed, &judgement);
    mf_conclude(expectation, &judgement);
    mf_steps steps = {0};
    mf_status status = MF_OK;
    bool typed = judgement.verdict != MF_VERDICT_MISCOMPILE || judgement.lane >= 0;
    if (typed &&
        (mf_calls_for_steps(&judgement) || mf_is_finding(judgement.verdict) || app->flags.html))
        status =
            mf_judge_stepwise(&(mf_backend){terms.latitude, terms.limits, terms.scrutiny, observed},
                              test, false, &judgement, &steps, &app->error);
    json_t *object = status != MF_OK
                         ? NULL
                         : cli_show_verdict(app, trial,
                                            &(cli_verdict){test, terms.latitude, &judgement,
                                                           .observed = observed,
                                                           .steps = steps.taken ? &steps : NULL});
    if (object && app->flags.json)
        cli_print_json(json_incref(object));
    json_decref(object);
    mf_steps_free(&steps);
    mf_judgement_free(&judgement);
    return status;
}

static int run_judge(cli *app) {
    cli_trial trial;
    mf_case test = {0};
    mf_expectation expectation = {0};
    mf_tensors observed = {0};
    mf_status status = cli_begin_trial(app, &trial);
    status = status == MF_OK ? judge(app, &trial, &test, &expectation, &observed) : status;
    mf_tensors_free(&observed);
    mf_expectation_free(&expectation);
    mf_case_free(&test);
    return cli_end_trial(app, &trial, status);
}

const command judge_command = {
    "judge",
    "FILE",
    1,
    1,
    "Judge results that were obtained elsewhere; needs no engine",
    MF_WORDS("entry", "feed", "fetch", "input", "observed", "latitude", "min-conclusive", "jobs",
             "fail-on", "ignore-result", "html", "json"),
    "misfold judge model.mlir --input x.npy --observed y.npy",
    run_judge,
};
