#include "base/file.h"
#include "cli/cli.h"
#include "fuzz/corpus/minimize.h"

#include <unistd.h>

/* To the same place under --out as it has under `folder`. */
static mf_status copy_out(cli *app, const char *folder, const char *path) {
    char *copy = mf_format("%s%s", app->flags.out, path + strlen(folder)),
         *parent = mf_format("%.*s", (int)(strrchr(copy, '/') - copy), copy);
    mf_buffer contents = {0};
    mf_limits limits = mf_default_limits();
    mf_status status = mf_read_file(path, &limits, &contents, &app->error);
    if (status == MF_OK)
        status = mf_make_directory(parent, &app->error);
    if (status == MF_OK)
        status = mf_write_file(copy, mf_buffer_span(&contents), &app->error);
    mf_buffer_free(&contents);
    free(parent);
    free(copy);
    return status;
}

static mf_status minimize(cli *app, const char *folder, mf_minimized *result) {
    bool copies = app->flags.out && !mf_same_file(app->flags.out, folder);
    if (!app->flags.limits.count)
        app->limits = mf_fuzzing_limits();
    MF_TRY(cli_open_targets(app, NULL));
    MF_TRY(mf_minimize_corpus(folder, app->targets.items, app->targets.count, result, &app->error));
    for (int i = 0; copies && i < result->kept.count; i++)
        MF_TRY(copy_out(app, folder, result->kept.items[i]));
    for (int i = 0; !copies && i < result->redundant.count; i++)
        if (unlink(result->redundant.items[i]) != 0)
            return mf_fail_errno(&app->error, "remove", result->redundant.items[i]);
    return MF_OK;
}

static int run_corpus(cli *app) {
    const mf_strings *operands = &app->flags.operands;
    mf_minimized result = {0};
    mf_status status =
        mf_streq(operands->items[0], "minimize")
            ? minimize(app, operands->items[1], &result)
            : mf_fail(&app->error, MF_INVALID, MF_NOWHERE,
                      "'misfold corpus' takes minimize DIR; see 'misfold corpus --help'");
    int kept = result.kept.count, before = kept + result.redundant.count;
    if (status == MF_OK && app->flags.json)
        cli_print_json(json_pack("{si si sI}", "files_before", before, "files_after", kept,
                                 "features", (json_int_t)result.features));
    else if (status == MF_OK)
        printf("kept %d of %d files, with all %lld features\n", kept, before,
               (long long)result.features);
    mf_strings_free(&result.kept);
    mf_strings_free(&result.redundant);
    return status == MF_OK ? EXIT_CLEAN : cli_fail(app);
}

const command corpus_command = {
    "corpus",
    "minimize DIR",
    2,
    2,
    "Remove the saved cases that add no feature, or with --out copy the rest",
    MF_WORDS("target", "out", "json"),
    "misfold corpus minimize my-corpus",
    run_corpus,
};
