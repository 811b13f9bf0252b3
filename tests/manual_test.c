/* The commands in the manual. The tutorial's `console` blocks are run, and each line under a
 * command must be part of what it prints. Of every other command, the name and the flags must
 * exist. */
#include "base/file.h"
#include "tests/hunt_support.h"

static char *read_page(const char *path) {
    mf_buffer text = {0};
    assert_ok(mf_read_file(path, test_limits(), &text, &error));
    return mf_buffer_take(&text);
}

static void the_tutorial_leads_to_a_report(void **state) {
    mf_target xla = open_test_target("xla");
    mf_close_target(&xla);
    char *path = mf_format("%s/docs/tutorial.md", getenv("CHECKOUT")), *page = read_page(path),
         *output = NULL;
    bool inside = false;
    int checked = 0;
    for (mf_span rest = mf_span_of(page); rest.length;) {
        mf_span span = mf_split(&rest, '\n');
        char *line = mf_format("%.*s", MF_SPAN_ARGS(span)),
             *script = mf_format("%s || [ $? = 1 ]", line + strspn(line, "$ "));
        if (mf_starts_with(line, "```")) {
            inside = mf_streq(line, "```console");
        } else if (inside && *line == '$') {
            free(output);
            output = shell_output(0, script);
        } else if (inside) {
            assert_contains(output, line);
            checked++;
        }
        free(script);
        free(line);
    }
    assert_at_least(checked, 4);
    free(output);
    free(page);
    free(path);
}

/* By command. */
static const char *help_of(json_t *helps, const char *name) {
    if (!json_object_get(helps, name)) {
        command_result result = run_misfold(name, "--help");
        json_object_set_new(helps, name, json_string(result.status ? "" : result.out));
        command_result_free(&result);
    }
    return mf_text_at(helps, name);
}

/* What is quoted is another program's. */
static void check_flags(const char *path, const char *help, mf_span rest) {
    for (bool quoted = false; rest.length;) {
        mf_span word = mf_split(&rest, ' ');
        if (!quoted && word.length && strchr("#|>&;", *word.start))
            return;
        char *flag = mf_format("%.*s ", (int)strcspn(word.start, "= \n"), word.start);
        if (!quoted && mf_starts_with(flag, "--") && !mf_streq(flag, "--help ") &&
            !strstr(help, flag))
            fail_msg("%s has the flag %s, which this lacks:\n%s", path, flag, help);
        free(flag);
        for (size_t i = 0; i < word.length; i++)
            quoted ^= word.start[i] == '\'' || word.start[i] == '"';
    }
}

/* ./run has commands of its own. */
static int check_page(const char *path, json_t *helps) {
    char *page = read_page(path);
    int commands = 0;
    bool inside = false;
    for (mf_span rest = mf_span_of(page); rest.length;) {
        mf_span line = mf_split(&rest, '\n');
        inside ^= mf_starts_with(line.start, "```");
        if (mf_starts_with(line.start, "$ "))
            mf_split(&line, ' ');
        mf_span program = mf_split(&line, ' '), word = mf_split(&line, ' ');
        if (!inside || (!mf_span_is(program, "misfold") && !mf_span_is(program, "./run")))
            continue;
        char *name = mf_format("%.*s", MF_SPAN_ARGS(word));
        const char *help = help_of(helps, name);
        if (!*help && mf_span_is(program, "misfold"))
            fail_msg("%s has the command '%s', which misfold lacks", path, name);
        if (*help)
            check_flags(path, help, line);
        commands++;
        free(name);
    }
    free(page);
    return commands;
}

static void every_command_and_flag_exists(void **state) {
    char *docs = mf_format("%s/docs", getenv("CHECKOUT"));
    mf_strings paths = {0};
    json_t *helps = json_object();
    int commands = 0;
    assert_ok(mf_list_files(docs, ".md", &paths, &error));
    mf_push(&paths, mf_format("%s/README.md", getenv("CHECKOUT")));
    MF_EACH (i, paths)
        commands += check_page(paths.items[i], helps);
    assert_at_least(commands, 40);
    json_decref(helps);
    mf_strings_free(&paths);
    free(docs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tutorial_leads_to_a_report),
        cmocka_unit_test(every_command_and_flag_exists),
    };
    return cmocka_run_group_tests(tests, enter_scratch, NULL);
}
