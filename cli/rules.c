#include "cli/cli.h"

int cli_load_rules(cli *app, const mf_strings *paths, int first, mf_rules *rules) {
    for (int i = first; i < paths->count; i++) {
        const char *path = paths->items[i];
        if (mf_read_source(path, &app->limits, &app->source, &app->error) != MF_OK ||
            mf_add_rules(rules, path, app->source.text, &app->limits, &app->error) != MF_OK)
            return cli_fail(app);
        mf_source_free(&app->source);
    }
    return EXIT_CLEAN;
}
