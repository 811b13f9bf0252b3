#include "base/file.h"
#include "cli/cli.h"
#include "fuzz/corpus/cases.h"

static mf_status emit_case(cli *app, mf_case *test, int64_t number) {
    if (app->flags.targets.count)
        mf_set_note(test, "target", app->targets.items[0].name);
    if (!app->flags.out) {
        fputs(number ? "\n// -----\n" : "", stdout);
        return mf_write_case("-", test, &app->error);
    }
    char *path = mf_format("%s/case-%06lld.mlir", app->flags.out, (long long)number);
    mf_status status = mf_write_case(path, test, &app->error);
    free(path);
    return status;
}

static mf_status generate(cli *app, mf_gen_options *options) {
    MF_TRY(cli_read_gen_options(app, options));
    if (app->flags.targets.count > 1)
        return mf_fail(&app->error, MF_INVALID, MF_NOWHERE, "'misfold gen' takes one --target");
    if (app->flags.targets.count) {
        MF_TRY(cli_open_targets(app, NULL));
        MF_TRY(mf_check_dialect(&app->targets.items[0], options, &app->error));
    }
    const mf_target *target = app->targets.count ? &app->targets.items[0] : NULL;
    MF_TRY(cli_load_patterns(app, options));
    MF_TRY(mf_check_demands(&app->registry, target, options, &app->error));
    if (app->flags.out)
        MF_TRY(mf_make_directory(app->flags.out, &app->error));
    for (int64_t number = 0; number < (app->flags.count < 0 ? 1 : app->flags.count); number++) {
        mf_case test = mf_generate_numbered(&app->registry, target, options,
                                            (uint64_t)MF_MAX(app->flags.seed, 0), number);
        mf_status status = emit_case(app, &test, number);
        mf_case_free(&test);
        MF_TRY(status);
    }
    return MF_OK;
}

static int run_gen(cli *app) {
    mf_gen_options options;
    mf_status status = generate(app, &options);
    free(options.elements.items);
    return status == MF_OK ? EXIT_CLEAN : cli_fail(app);
}

const command gen_command = {
    "gen",
    "",
    0,
    0,
    "Write generated cases, one .mlir file each",
    MF_WORDS("dialect", "target", "seed", "count", "ops", "types", "values", "profile", "focus",
             "patterns", "out"),
    "misfold gen --seed 7 --count 100 --out cases",
    run_gen,
};
