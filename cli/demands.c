/* The part of cli.h that reads --profile, --focus and --patterns. */
#include "cli/cli.h"
#include "format/profile_file.h"
#include "fuzz/corpus/cases.h"
#include "rewrite/pattern.h"

int cli_load_profile(cli *app) {
    if (!app->flags.profile)
        return EXIT_CLEAN;
    int status = EXIT_CLEAN;
    if (mf_read_source(app->flags.profile, &app->limits, &app->source, &app->error) != MF_OK ||
        mf_parse_profile(&app->registry, app->source.text, &app->profile, &app->error) != MF_OK)
        status = cli_fail(app);
    mf_source_free(&app->source);
    return status;
}

/* One that `dialect` draws on, and that `other`, which may be NULL, does not. */
static bool lists_an_op_of(const mf_registry *registry, const mf_profile *profile,
                           const mf_dialect *dialect, const mf_dialect *other) {
    MF_EACH (i, registry->kinds) {
        const mf_op_kind *kind = registry->kinds.items[i];
        if (kind != registry->call && kind->def->generate && mf_draws_on(dialect, kind->dialect) &&
            !(other && mf_draws_on(other, kind->dialect)) && mf_profile_lists(profile, kind))
            return true;
    }
    return false;
}

/* NULL unless the demands leave just one. A dialect that is built on another, as linalg is on
 * arith, counts only where they need it. */
static const mf_dialect *implied_dialect(const mf_registry *registry,
                                         const mf_gen_options *options) {
    const mf_dialect *found = NULL;
    int count = 0;
    MF_EACH (i, registry->dialects) {
        const mf_dialect *dialect = registry->dialects.items[i];
        if (!dialect->gen || !lists_an_op_of(registry, options->profile, dialect, NULL) ||
            (options->focus && !mf_draws_on(dialect, options->focus->dialect)))
            continue;
        bool builds_on = found && mf_draws_on(dialect, found);
        if (builds_on &&
            (options->focus || !lists_an_op_of(registry, options->profile, dialect, found)))
            continue;
        found = dialect;
        count += !builds_on;
    }
    return count == 1 ? found : NULL;
}

mf_status cli_read_demands(cli *app, mf_gen_options *options) {
    const char *focus = app->flags.focus;
    options->profile = app->profile;
    options->focus = focus ? mf_find_kind(&app->registry, mf_span_of(focus)) : NULL;
    if (focus && !options->focus)
        return mf_fail(&app->error, MF_INVALID, MF_NOWHERE,
                       "--focus takes an op's full name, such as stablehlo.gather, and misfold has "
                       "no '%s'; 'misfold ops' lists them",
                       focus);
    if (focus && !mf_profile_lists(app->profile, options->focus))
        return mf_fail(&app->error, MF_INVALID, MF_NOWHERE,
                       "--focus names '%s', which the profile does not list", focus);
    options->habits = app->profile ? app->profile->habits : 0;
    if (!options->dialect)
        options->dialect = mf_sole_dialect(app->profile);
    if (!options->dialect && (focus || (app->profile && !app->profile->dialects.count)))
        options->dialect = implied_dialect(&app->registry, options);
    if (app->profile && app->profile->latitude != MF_NOMINAL)
        options->latitude = app->profile->latitude;
    return MF_OK;
}

static mf_status add_patterns(cli *app, const mf_target *target, mf_patterns *patterns,
                              const mf_gen_options *options) {
    int before = patterns->rules.written.count;
    MF_TRY(mf_add_patterns(patterns, app->flags.patterns, app->source.text, true, &app->limits,
                           &app->error));
    if (patterns->rules.written.count == before)
        return mf_fail(&app->error, MF_INVALID, MF_NOWHERE, "the file has no pattern");
    return mf_check_patterns(&app->registry, target, patterns, options, &app->error);
}

mf_status cli_load_patterns(cli *app, mf_gen_options *options) {
    if (!app->targets.count) {
        app->patterns = mf_patterns_new(&app->registry, NULL);
        options->planter = &app->patterns->planter;
    }
    if (!app->flags.patterns)
        return MF_OK;
    MF_TRY(mf_read_source(app->flags.patterns, &app->limits, &app->source, &app->error));
    if (!app->targets.count)
        MF_TRY(add_patterns(app, NULL, app->patterns, options));
    /* Of several targets, one that can plant them all is enough. */
    mf_status status = app->targets.count ? MF_INVALID : MF_OK;
    MF_EACH (i, app->targets) {
        mf_target *target = &app->targets.items[i];
        status = add_patterns(app, target, target->patterns, options) == MF_OK ? MF_OK : status;
    }
    if (status == MF_OK)
        mf_source_free(&app->source);
    return status;
}
