/* The part of verdict.h that reads the flags of `diff` and `judge`, and gives their exit status. */
#include "base/file.h"
#include "cli/summary.h"
#include "cli/verdict.h"
#include "fuzz/report/picture.h"

#include <limits.h>

mf_status cli_begin_trial(cli *app, cli_trial *trial) {
    *trial = (cli_trial){0};
    const char *path = app->flags.operands.items[0];
    MF_TRY(cli_read_gate(app, "miscompile,crash,timeout,suspect", 1, &trial->gate));
    MF_EACH (i, app->flags.ignored) {
        const char *text = app->flags.ignored.items[i];
        char *end;
        long number = strtol(text, &end, 10);
        if (end == text || *end || number < 0 || number > INT_MAX)
            return mf_fail(&app->error, MF_INVALID, MF_NOWHERE,
                           "--ignore-result takes the number of a result, from 0 up, not '%s'",
                           text);
        mf_push(&trial->ignored, (int)number);
    }
    if (app->flags.html && mf_same_file(app->flags.html, path))
        return mf_fail(&app->error, MF_INVALID, MF_NOWHERE,
                       "--html names the module, which misfold never overwrites");
    if (app->flags.html)
        mf_begin_picture(&trial->picture, strrchr(path, '/') ? strrchr(path, '/') + 1 : path);
    return MF_OK;
}

mf_status cli_read_scrutiny(cli *app, const cli_trial *trial, const mf_case *test,
                            mf_scrutiny *scrutiny) {
    int results = mf_count_leaves(mf_signature(test->entry)->results);
    *scrutiny = (mf_scrutiny){MF_BAND_ALWAYS, trial->ignored.items, trial->ignored.count};
    MF_EACH (i, trial->ignored)
        if (trial->ignored.items[i] >= results)
            return mf_fail(&app->error, MF_INVALID, MF_NOWHERE,
                           "--ignore-result names result %d, but @%s gives %d, counted from 0",
                           trial->ignored.items[i], mf_symbol_name(test->entry), results);
    return MF_OK;
}

int cli_exit_for_verdicts(const mf_gate *gate, const int *verdicts) {
    int all = 0;
    for (int verdict = 0; verdict < MF_VERDICT_COUNT; verdict++) {
        if (verdicts[verdict] && gate->verdicts[verdict])
            return EXIT_FINDING;
        all += verdicts[verdict];
    }
    bool too_few = all - verdicts[MF_VERDICT_INCONCLUSIVE] < gate->least_conclusive * all;
    return !all || verdicts[MF_VERDICT_UNSUPPORTED] || too_few ? EXIT_UNSUPPORTED : EXIT_CLEAN;
}

int cli_end_trial(cli *app, cli_trial *trial, mf_status status) {
    if (status == MF_OK && app->flags.html) {
        mf_end_picture(&trial->picture);
        status = mf_write_file(app->flags.html, mf_buffer_span(&trial->picture), &app->error);
    }
    free(trial->ignored.items);
    mf_buffer_free(&trial->picture);
    return status == MF_OK ? cli_exit_for_verdicts(&trial->gate, trial->verdicts) : cli_fail(app);
}
