#include "cli/cli.h"
#include "fuzz/store/record.h"

static int run_weights(cli *app) {
    json_t *weights = json_object();
    MF_EACH_WEIGHT (weight) {
        int percent = mf_percent_of(app->profile ? app->profile->policy : (mf_policy){0}, weight);
        if (!app->flags.json && !json_object_get(weights, weight->name))
            printf("weights: %s=%d\n", weight->name, percent);
        json_object_set_new(weights, weight->name, json_integer(percent));
    }
    if (app->flags.json)
        cli_print_json(json_pack("{sO}", "weights", weights));
    json_decref(weights);
    return EXIT_CLEAN;
}

const command weights_command = {"weights",
                                 "",
                                 0,
                                 0,
                                 "List the generator's probabilities, as a profile sets them",
                                 MF_WORDS("profile", "json"),
                                 "misfold weights | grep hlo.slice",
                                 run_weights};
