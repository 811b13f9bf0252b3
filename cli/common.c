#include "cli/cli.h"

enum { USUAL_OPS = 20, MOST_OPS = 1000000, USUAL_CASE_TIMEOUT = 120, SUPPLIED_INPUT_SETS = 12 };
enum { SIZED_INPUT_SETS = 64 };
/* Past this, a module's text is let go once it is parsed, and errors show no excerpt of it. */
enum { LARGEST_TEXT_KEPT = 16 << 20 };

int cli_fail(cli *app) {
    mf_buffer text = {0};
    mf_status status = app->error.status;
    bool about_file = app->error.location.line ||
                      ((status == MF_INVALID || status == MF_UNSUPPORTED) && !app->targets.count);
    mf_append_diagnostic(&text, about_file ? &app->source : NULL, "error", &app->error);
    fflush(stdout);
    fputs(text.bytes, stderr);
    mf_buffer_free(&text);
    return status == MF_CHECK_FAILED                          ? EXIT_FINDING
           : status == MF_UNSUPPORTED || status == MF_MISSING ? EXIT_UNSUPPORTED
                                                              : EXIT_BAD_INPUT;
}

mf_status cli_read_share(cli *app, double usual, double *share) {
    const char *fraction = app->flags.min_conclusive;
    char *end;
    *share = fraction ? strtod(fraction, &end) : usual;
    if (fraction && (end == fraction || *end || !(*share >= 0 && *share <= 1)))
        return mf_fail(&app->error, MF_INVALID, MF_NOWHERE,
                       "--min-conclusive takes a fraction from 0 to 1, such as 0.8, not '%s'",
                       fraction);
    return MF_OK;
}

int cli_worse_exit(int a, int b) {
    static const int rank[] = {
        [EXIT_CLEAN] = 0, [EXIT_UNSUPPORTED] = 1, [EXIT_FINDING] = 2, [EXIT_BAD_INPUT] = 3};
    return rank[b] > rank[a] ? b : a;
}

void cli_print_json(json_t *object) {
    json_dumpf(object, stdout, JSON_REAL_PRECISION(6));
    putchar('\n');
    json_decref(object);
}

mf_reading cli_reading(const cli *app) {
    return (mf_reading){&app->registry, &app->limits, {app->flags.feed, app->flags.fetch}};
}

mf_status cli_read_module_file(cli *app, const char *path) {
    mf_reading reading = cli_reading(app);
    mf_buffer file = {0};
    mf_status status = app->flags.normalize_with
                           ? cli_read_normalised(app, path, &file)
                           : mf_read_module_source(&reading, path, &app->source, &app->error);
    mf_buffer_free(&file);
    return status;
}

int cli_for_each_chunk(cli *app, int (*each)(cli *app, mf_span text, int first_line, void *context),
                       void *context) {
    if (cli_read_module_file(app, app->flags.operands.items[0]) != MF_OK)
        return cli_fail(app);
    if (!app->flags.split)
        return each(app, app->source.text, 1, context);
    int status = EXIT_CLEAN;
    for (mf_chunk chunk = {0}; mf_next_chunk(&app->source, &chunk);)
        status = cli_worse_exit(status,
                                each(app, mf_buffer_span(&chunk.text), chunk.first_line, context));
    return status;
}

mf_status cli_parse_case(cli *app, mf_span text, int first_line, mf_case *test) {
    MF_TRY(mf_parse_case(&app->registry, text, first_line, &app->limits, test, &app->error));
    if (!app->flags.split && text.length > LARGEST_TEXT_KEPT)
        mf_source_free(&app->source);
    mf_value_list inputs = {&app->flags.inputs, "input", app->source.path, &app->limits};
    return mf_prepare_case(test, app->flags.entry, &inputs, &app->error);
}

mf_status cli_load_case(cli *app, mf_case *test) {
    *test = (mf_case){0};
    MF_TRY(cli_read_module_file(app, app->flags.operands.items[0]));
    return cli_parse_case(app, app->source.text, 1, test);
}

mf_status cli_require_inputs(cli *app, const mf_case *test) {
    if (test->inputs.count)
        return MF_OK;
    return mf_fail(&app->error, MF_INVALID, test->entry->location,
                   "@%s takes %d inputs: give each with --input, or on a '// input:' line at the "
                   "top of the file",
                   mf_symbol_name(test->entry), mf_signature(test->entry)->inputs.count);
}

mf_status cli_supply_inputs(cli *app, mf_case *test, mf_latitude latitude) {
    if (test->inputs.count)
        return MF_OK;
    mf_choices choices = mf_choices_from_seed((uint64_t)MF_MAX(app->flags.seed, 0), 0);
    mf_run_options options = {.latitude = latitude, .limits = &app->limits};
    MF_TRY(mf_choose_inputs(test, SUPPLIED_INPUT_SETS, &options, &choices, &app->error));
    mf_thresholds thresholds = {0};
    MF_EACH (i, app->targets)
        if (app->targets.items[i].argument)
            mf_note_text_thresholds(&thresholds, mf_span_of(app->targets.items[i].argument));
    mf_choose_sized_inputs(test, SIZED_INPUT_SETS, thresholds, &options, &choices);
    return MF_OK;
}

mf_status cli_read_latitude(cli *app, const mf_case *test, mf_latitude *latitude) {
    const char *name = app->flags.latitude ? app->flags.latitude
                       : test              ? mf_find_note(test, "latitude")
                                           : NULL;
    /* An engine's own table is written under the name of a wider one. */
    if (name && !app->flags.latitude && *latitude && mf_streq(name, mf_latitude_name(*latitude)))
        return MF_OK;
    if (name && !mf_latitude_named(name, latitude))
        return mf_fail(&app->error, MF_INVALID, MF_NOWHERE,
                       "the latitude must be strict, relaxed, gpu or tpu, not '%s'", name);
    return MF_OK;
}

mf_status cli_open_target(cli *app, const mf_case *test, const char *name) {
    mf_push(&app->targets, (mf_target){&app->registry, &app->limits,
                                       app->flags.case_timeout > 0 ? app->flags.case_timeout
                                                                   : USUAL_CASE_TIMEOUT});
    mf_target *target = &app->targets.items[app->targets.count - 1];
    MF_TRY(mf_open_target(target, name, &app->error));
    target->lowering = app->flags.lower_with;
    mf_hold_to_profile(target, app->profile);
    return cli_read_latitude(app, test, &target->latitude);
}

mf_status cli_trust_target(cli *app, const mf_note *note) {
    const mf_target_def *def = mf_find_target(note->value);
    if (def && (def->argument == MF_COMMAND || note->value[strlen(def->name)] == '@'))
        return mf_fail(&app->error, MF_INVALID, note->location,
                       "this target runs a command, and a file cannot ask for that: if you "
                       "trust it, give it with --target");
    return MF_OK;
}

char *cli_name_on_build(const char *name, const char *build) {
    return mf_format("%.*s%s%s", (int)strcspn(name, "@:"), name, build, name + strcspn(name, ":"));
}

mf_status cli_open_targets(cli *app, const mf_case *test) {
    MF_EACH (i, app->flags.targets)
        MF_TRY(cli_open_target(app, NULL, app->flags.targets.items[i]));
    for (int i = 0; test && !app->flags.targets.count && i < test->notes.count; i++) {
        const mf_note *note = &test->notes.items[i];
        if (!mf_streq(note->key, "target"))
            continue;
        MF_TRY(cli_trust_target(app, note));
        MF_TRY(cli_open_target(app, test, note->value));
    }
    bool named = app->targets.count > 0;
    for (const mf_target_def *const *def = mf_target_defs; !named && *def; def++)
        if (mf_is_built_in(*def))
            MF_TRY(cli_open_target(app, test, (*def)->name));
    return MF_OK;
}

static mf_status read_types(cli *app, mf_elements *elements) {
    for (mf_span rest = mf_span_of(app->flags.types ? app->flags.types : ""); rest.length;) {
        mf_span name = mf_trim(mf_split(&rest, ','));
        mf_element element;
        if (!mf_element_named(name, &element))
            return mf_fail(&app->error, MF_INVALID, MF_NOWHERE,
                           "--types lists '%.*s', which is no element type", MF_SPAN_ARGS(name));
        mf_push(elements, element);
    }
    return MF_OK;
}

mf_status cli_read_gen_options(cli *app, mf_gen_options *options) {
    static const char *const mixes[] = {[MF_VALUES_MIXED] = "mixed",
                                        [MF_VALUES_ROUNDED] = "rounded",
                                        [MF_VALUES_EXTREME] = "extreme"};
    const cli_flags *flags = &app->flags;
    *options =
        (mf_gen_options){.latitude = MF_RELAXED,
                         .ops = flags->ops < 0 ? USUAL_OPS : (int)MF_MIN(flags->ops, MOST_OPS),
                         .input_sets = 1};
    if (flags->ops == 0 || flags->ops > MOST_OPS)
        return mf_fail(&app->error, MF_INVALID, MF_NOWHERE, "--ops takes a number from 1 to %d",
                       MOST_OPS);
    options->dialect =
        flags->dialect ? mf_find_dialect(&app->registry, mf_span_of(flags->dialect)) : NULL;
    if (flags->dialect && !(options->dialect && options->dialect->gen))
        return mf_fail(&app->error, MF_INVALID, MF_NOWHERE,
                       "misfold does not generate programs in a dialect named '%s'",
                       flags->dialect);
    while (flags->values && !mf_streq(flags->values, mixes[options->values]))
        if (++options->values == MF_COUNT(mixes))
            return mf_fail(&app->error, MF_INVALID, MF_NOWHERE,
                           "--values must be mixed, rounded or extreme, not '%s'", flags->values);
    MF_TRY(read_types(app, &options->elements));
    return cli_read_demands(app, options);
}
