#include "base/process.h"
#include "cli/survey.h"
#include "cli/verdict.h"
#include "fuzz/triage/known.h"
#include "oracles/judge/likelihood.h"

/* The worst over the targets. */
typedef struct {
    mf_verdict verdict;
    double sharpness, resolution;
} summary;

/* Telling takes a reduction, which a whole model is not worth unasked. */
static void show_if_known(cli *app, const cli_verdict *verdict, json_t *object) {
    enum { MOST_OPS = 100, SECONDS = 20 };
    mf_target *target = verdict->target;
    if (app->flags.no_known || verdict->judgement->verdict > MF_VERDICT_CRASH ||
        mf_count_ops(verdict->test->module->root) > MOST_OPS)
        return;
    mf_known known = {0};
    mf_judgement judgement = mf_judgement_copy(verdict->judgement);
    mf_failure failure = mf_failure_of(target, verdict->test, verdict->options, &judgement);
    failure.deadline = known.deadline = mf_now() + SECONDS;
    target->scrutiny = (mf_scrutiny){0};
    target->timeout = fmin(target->timeout, SECONDS / 2.0);
    mf_add_shipped(&known, target, 1);
    const mf_known_case *found = mf_recognise(&known, &failure);
    if (found) {
        json_t *record = mf_shipped_record(found->name);
        char *link = mf_describe_link(record);
        if (!app->flags.json)
            printf("  %-10s %s: %s\n  %-10s %s\n", "known", found->name, mf_text_at(record, "why"),
                   "upstream", link);
        json_object_set_new(object, "known", record);
        free(link);
    }
    mf_failure_free(&failure);
    mf_known_free(&known);
}

static mf_status diff_on(cli *app, cli_trial *trial, cli_verdict verdict, json_t *shown,
                         summary *worst) {
    mf_judgement judgement;
    char *options;
    mf_steps steps;
    mf_status status = mf_check_in_depth(verdict.target, verdict.test, app->flags.stepwise,
                                         &judgement, &options, &steps, &app->error);
    verdict.judgement = &judgement;
    verdict.options = options;
    verdict.steps = steps.taken || app->flags.stepwise ? &steps : NULL;
    if (status == MF_OK) {
        json_t *object = cli_show_verdict(app, trial, &verdict);
        show_if_known(app, &verdict, object);
        json_array_append_new(shown, object);
        *worst = (summary){MF_MIN(worst->verdict, judgement.verdict),
                           fmin(worst->sharpness, mf_judged_sharpness(&judgement)),
                           fmax(worst->resolution, mf_loosest_resolution(&judgement))};
    }
    mf_judgement_free(&judgement);
    mf_steps_free(&steps);
    free(options);
    return status;
}

static mf_status diff(cli *app, cli_trial *trial, mf_case *test, json_t *shown) {
    MF_TRY(cli_load_case(app, test));
    MF_TRY(cli_open_targets(app, test));
    bool made_up_inputs = test->inputs.count == 0;
    MF_TRY(cli_supply_inputs(app, test, app->targets.items[0].latitude));
    summary worst = {MF_VERDICT_AGREE, 1, 0};
    MF_EACH (i, app->targets) {
        mf_target *target = &app->targets.items[i];
        MF_TRY(cli_read_scrutiny(app, trial, test, &target->scrutiny));
        MF_TRY(diff_on(app, trial,
                       (cli_verdict){test, target->latitude, .target = target,
                                     .made_up_inputs = made_up_inputs},
                       shown, &worst));
    }
    if (app->flags.json)
        cli_print_json(json_pack("{ss sf so sO}", "verdict", mf_verdict_name(worst.verdict),
                                 "sharpness", worst.sharpness, "resolution",
                                 cli_json_error(worst.resolution), "targets", shown));
    return MF_OK;
}

static int run_diff(cli *app) {
    cli_trial trial;
    mf_status status = cli_begin_trial(app, &trial);
    if (status == MF_OK && (app->flags.against || app->flags.all_functions || app->flags.split)) {
        int exit_status = cli_survey(app, &trial.gate);
        free(trial.ignored.items);
        mf_buffer_free(&trial.picture);
        return exit_status;
    }
    mf_case test = {0};
    json_t *shown = json_array();
    status = status == MF_OK ? diff(app, &trial, &test, shown) : status;
    json_decref(shown);
    mf_case_free(&test);
    return cli_end_trial(app, &trial, status);
}

const command diff_command = {
    "diff",
    "FILE",
    1,
    1,
    "Judge what targets make of a module, or whether another is a correct transformation of it",
    MF_WORDS("target", "entry", "feed", "fetch", "input", "latitude", "profile", "stepwise",
             "against", "lower-with", "normalize-with", "all-functions", "split-input-file", "seed",
             "case-timeout", "min-conclusive", "jobs", "fail-on", "ignore-result", "no-known",
             "html", "json"),
    "misfold diff model.mlir --target xla --input x.npy",
    run_diff,
};
