#include "base/activity.h"
#include "base/process.h"
#include "cli/cli.h"
#include "dialect/all.h"
#include "rewrite/pattern.h"

#include <malloc.h>

/* Each X(NAME) is a NAME_command, in the order that the overview has them. */
// clang-format off
#define COMMANDS(X) \
    X(fuzz) X(reduce) X(bisect) X(regress) X(report) X(merge) X(diff) X(judge) X(eval) X(opt) X(gen) \
    X(probe) X(corpus) X(rules) X(bugs) X(targets) X(ops) X(passes) X(weights) X(setup)
// clang-format on

#define DECLARE(name) extern const command name##_command;
#define LIST(name) &name##_command,
COMMANDS(DECLARE)
static const command *const commands[] = {COMMANDS(LIST)};

static void print_overview(FILE *stream) {
    fputs("usage: misfold COMMAND [flags]\n\nmisfold finds miscompiles in tensor compilers.\n\n",
          stream);
    for (int i = 0; i < MF_COUNT(commands); i++)
        fprintf(stream, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\n'misfold COMMAND --help' shows a command's flags and an example.\n"
          "Exit status: 0 checked and clean, 1 a finding, 2 bad input, 3 not checked.\n",
          stream);
}

/* The commands that take whole models use threads, and say how far they are. The others' jobs are
 * processes, with one thread each. */
static void prepare_for_models(const cli *app, const command *chosen) {
    enum { QUIET_SECONDS = 3, LARGEST_IN_HEAP = 32 << 20, KEPT_IN_HEAP = 256 << 20 };
    bool models = chosen == &eval_command || chosen == &diff_command || chosen == &judge_command;
    int64_t jobs = app->flags.jobs > 0 ? app->flags.jobs : mf_core_count();
    mf_use_threads(models ? (int)MF_MIN(jobs, INT32_MAX) : 1);
    if (models)
        mf_show_activity(QUIET_SECONDS);
    /* Each op frees about what the next one needs, and fresh pages cost more than most kernels. */
    mallopt(M_MMAP_THRESHOLD, LARGEST_IN_HEAP);
    mallopt(M_TRIM_THRESHOLD, KEPT_IN_HEAP);
}

static int run_command(cli *app, const command *chosen, int count, char **arguments) {
    bool wants_help = false;
    if (cli_parse_flags(chosen, count, arguments, &app->flags, &wants_help, &app->error) != MF_OK)
        return cli_fail(app);
    if (wants_help) {
        cli_print_help(chosen);
        return EXIT_CLEAN;
    }
    MF_EACH (i, app->flags.limits)
        if (mf_set_limit(&app->limits, app->flags.limits.items[i], &app->error) != MF_OK)
            return cli_fail(app);
    prepare_for_models(app, chosen);
    mf_register_all(&app->registry);
    int status = cli_load_profile(app);
    if (status == EXIT_CLEAN)
        status = chosen->run(app);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        mf_fail_errno(&app->error, "write", "standard output");
        return cli_fail(app);
    }
    return status;
}

static void clean_up(cli *app) {
    MF_EACH (i, app->targets)
        mf_close_target(&app->targets.items[i]);
    free(app->targets.items);
    mf_profile_free(app->profile);
    mf_patterns_free(app->patterns);
    mf_source_free(&app->source);
    mf_registry_free(&app->registry);
    cli_flags_free(&app->flags);
}

static void *allocate(size_t size) {
    return mf_resize(NULL, size);
}

int main(int count, char **arguments) {
    mf_normalise_process();
    json_set_alloc_funcs(allocate, free);
    const char *name = count > 1 ? arguments[1] : "";
    for (int i = 0; i < MF_COUNT(commands); i++) {
        if (mf_streq(name, commands[i]->name)) {
            cli app = {.limits = mf_default_limits()};
            int status = run_command(&app, commands[i], count - 1, arguments + 1);
            clean_up(&app);
            return status;
        }
    }
    if (mf_streq(name, "--version")) {
        puts("misfold " MF_VERSION);
        return EXIT_CLEAN;
    }
    bool asked = mf_streq(name, "--help") || mf_streq(name, "-h") || mf_streq(name, "help");
    if (*name && !asked)
        fprintf(stderr, "misfold: error: there is no command '%s'\n\n", name);
    print_overview(asked ? stdout : stderr);
    return asked ? EXIT_CLEAN : EXIT_BAD_INPUT;
}
