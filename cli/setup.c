#include "cli/cli.h"
#include "oracles/run/engine.h"

#include <unistd.h>

extern const char mf_setup_sh[];

/* The script takes this process's place, so that sudo has the terminal to ask on. */
static int run_setup(cli *app) {
    const mf_strings *operands = &app->flags.operands;
    char *script = mf_format("%s\nsetup \"$@\"\n", mf_setup_sh);
    execlp("bash", "bash", "-c", script, mf_launcher(), operands->items[0],
           operands->count > 1 ? operands->items[1] : "", (char *)NULL);
    mf_fail_errno(&app->error, "run", "bash");
    free(script);
    return cli_fail(app);
}

const command setup_command = {
    "setup",
    "ENGINE [VERSION|latest]",
    1,
    2,
    "Install an engine and use it from now on or, as NAME@VERSION, beside the one in use",
    (const char *const[]){NULL},
    "misfold setup mlir 19",
    run_setup,
};
