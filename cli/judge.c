#include "cli/verdict.h"

/* The header's own latitude, or else that of the target that it names. */
static mf_status choose_latitude(cli *app, const mf_case *test, mf_latitude *latitude) {
    *latitude = mf_latitude_of_target(test, MF_RELAXED);
    return cli_read_latitude(app, test, latitude);
}

static mf_status judge(cli *app, mf_case *test, mf_expectation *expectation, mf_tensors *observed,
                       mf_verdict *verdict) {
    mf_latitude latitude;
    MF_TRY(cli_load_case(app, test));
    MF_TRY(cli_require_inputs(app, test));
    MF_TRY(choose_latitude(app, test, &latitude));
    mf_value_list list = {&app->flags.observed, "observed", app->source.path, &app->limits};
    MF_TRY(mf_read_values(test, &list, mf_signature(test->entry)->results, observed, &app->error));
    MF_TRY(mf_expect_case(test, latitude, &app->limits, expectation, &app->error));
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
    json_t *object = cli_show_verdict(app, &(cli_verdict){.test = test,
                                                          .latitude = latitude,
                                                          .judgement = &judgement,
                                                          .observed = observed});
    if (app->flags.json)
        cli_print_json(json_incref(object));
    json_decref(object);
    *verdict = judgement.verdict;
    mf_judgement_free(&judgement);
    return MF_OK;
}

static int run_judge(cli *app) {
    double least;
    if (cli_read_share(app, 1, &least) != MF_OK)
        return cli_fail(app);
    mf_case test;
    mf_expectation expectation = {0};
    mf_tensors observed = {0};
    mf_verdict verdict = MF_VERDICT_AGREE;
    mf_status status = judge(app, &test, &expectation, &observed, &verdict);
    mf_tensors_free(&observed);
    mf_expectation_free(&expectation);
    mf_case_free(&test);
    return status == MF_OK ? cli_exit_for(verdict, mf_is_judged(verdict), least) : cli_fail(app);
}

const command judge_command = {
    "judge",
    "FILE",
    1,
    1,
    "Judge results that were obtained elsewhere; needs no engine",
    MF_WORDS("entry", "feed", "fetch", "input", "observed", "latitude", "min-conclusive", "jobs",
             "json"),
    "misfold judge model.mlir --input x.npy --observed y.npy",
    run_judge,
};
