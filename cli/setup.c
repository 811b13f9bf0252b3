#include "cli/cli.h"
#include "oracles/run/engine.h"

#include <sys/wait.h>
#include <unistd.h>

extern const char mf_setup_sh[];

/* Returns only if it fails. The script keeps the terminal, so that sudo can ask on it. */
static void become_setup(const char *engine, const char *version) {
    char *script = mf_format("%s\nsetup \"$@\"\nsay \"$1 is ready\"\n", mf_setup_sh);
    execlp("bash", "bash", "-c", script, mf_launcher(), engine, version, (char *)NULL);
    free(script);
}

bool cli_install(const char *release) {
    int status = 0;
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        dup2(STDERR_FILENO, STDOUT_FILENO);
        become_setup(release, "");
        _exit(EXIT_UNSUPPORTED);
    }
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

static int run_setup(cli *app) {
    const mf_strings *operands = &app->flags.operands;
    become_setup(operands->items[0], operands->count > 1 ? operands->items[1] : "");
    mf_fail_errno(&app->error, "run", "bash");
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
