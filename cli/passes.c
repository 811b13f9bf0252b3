#include "cli/cli.h"
#include "rewrite/pass.h"

static int run_passes(cli *app) {
    mf_passes passes = mf_all_passes(&app->registry);
    MF_EACH (i, passes)
        printf("%s\n    %s\n", passes.items[i]->name, passes.items[i]->summary);
    free(passes.items);
    return EXIT_CLEAN;
}

const command passes_command = {
    "passes",
    "",
    0,
    0,
    "List the passes that 'opt -p' takes",
    (const char *const[]){NULL},
    "misfold passes",
    run_passes,
};
