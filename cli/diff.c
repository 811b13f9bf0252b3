#include "cli/survey.h"
#include "cli/verdict.h"
#include "fuzz/store/record.h"

static mf_status diff_on(cli *app, const mf_case *test, mf_target *target, bool made_up_inputs,
                         json_t *shown, mf_verdict *worst, double *sharpness) {
    mf_judgement judgement;
    char *options = NULL;
    mf_steps steps = {0};
    bool stepwise = app->flags.stepwise;
    mf_status status = stepwise
                           ? mf_check_stepwise(target, test, &judgement, &steps, &app->error)
                           : mf_check_thoroughly(target, test, &judgement, &options, &app->error);
    if (status == MF_OK) {
        json_array_append_new(
            shown, cli_show_verdict(app, &(cli_verdict){test, target->latitude, &judgement, target,
                                                        options, made_up_inputs,
                                                        .steps = stepwise ? &steps : NULL}));
        *worst = MF_MIN(*worst, judgement.verdict);
        *sharpness = fmin(*sharpness, mf_judged_sharpness(&judgement));
    }
    mf_judgement_free(&judgement);
    mf_steps_free(&steps);
    free(options);
    return status;
}

static mf_status diff(cli *app, mf_case *test, json_t *shown, mf_verdict *worst) {
    MF_TRY(cli_load_case(app, test));
    MF_TRY(cli_open_targets(app, test));
    bool made_up_inputs = test->inputs.count == 0;
    MF_TRY(cli_supply_inputs(app, test, app->targets.items[0].latitude));
    double sharpness = 1;
    MF_EACH (i, app->targets)
        MF_TRY(
            diff_on(app, test, &app->targets.items[i], made_up_inputs, shown, worst, &sharpness));
    if (app->flags.json)
        cli_print_json(json_pack("{ss sf sO}", "verdict", mf_verdict_name(*worst), "sharpness",
                                 sharpness, "targets", shown));
    return MF_OK;
}

static int run_diff(cli *app) {
    double least, conclusive = 0;
    if (cli_read_share(app, 1, &least) != MF_OK)
        return cli_fail(app);
    if (app->flags.against || app->flags.all_functions || app->flags.split)
        return cli_survey(app, least);
    mf_case test;
    mf_verdict worst = MF_VERDICT_AGREE;
    json_t *shown = json_array();
    mf_status status = diff(app, &test, shown, &worst);
    size_t i;
    json_t *one;
    json_array_foreach (shown, i, one)
        conclusive +=
            !mf_streq(mf_text_at(one, "verdict"), mf_verdict_name(MF_VERDICT_INCONCLUSIVE));
    json_decref(shown);
    mf_case_free(&test);
    return status == MF_OK ? cli_exit_for(worst, conclusive / app->targets.count, least)
                           : cli_fail(app);
}

const command diff_command = {
    "diff",
    "FILE",
    1,
    1,
    "Judge what targets make of a module, or whether another is a correct transformation of it",
    MF_WORDS("target", "entry", "feed", "fetch", "input", "latitude", "profile", "stepwise",
             "against", "all-functions", "split-input-file", "seed", "case-timeout",
             "min-conclusive", "jobs", "json"),
    "misfold diff model.mlir --target xla --input x.npy",
    run_diff,
};
