#include "tests/support.h"

#include "dialect/all.h"

#include <sys/wait.h>
#include <unistd.h>

const mf_registry *test_registry(void) {
    static mf_registry registry;
    if (!registry.module)
        mf_register_all(&registry);
    return &registry;
}

const mf_limits *test_limits(void) {
    static mf_limits limits;
    limits = mf_default_limits();
    return &limits;
}

void assert_contains(const char *text, const char *part) {
    if (!text || !strstr(text, part))
        fail_msg("expected to find \"%s\" in:\n%s", part, text ? text : "(nothing)");
}

void skip_for_lack_of(const char *what) {
    if (getenv("CI"))
        fail_msg("CI may not skip a test, but it lacks %s", what);
    print_message("skipped for lack of %s\n", what);
    skip();
}

char *shared_path(const char *relative) {
    const char *root = getenv("MISFOLD_SHARED") ? getenv("MISFOLD_SHARED") : "../shared";
    if (!mf_is_directory(root))
        skip_for_lack_of("the upstream suites and models in ../shared");
    return mf_format("%s/%s", root, relative);
}

mf_target open_test_target(const char *name) {
    mf_target target = {test_registry(), test_limits(), 120};
    mf_error error;
    mf_status status = mf_open_target(&target, name, &error);
    if (status != MF_OK)
        mf_close_target(&target);
    if (status == MF_MISSING)
        skip_for_lack_of(name);
    if (status != MF_OK)
        fail_msg("%s", error.message);
    return target;
}

mf_case load_test_case(const char *text) {
    mf_case test;
    assert_ok(mf_load_case(test_registry(), mf_span_of(text), test_limits(), &test, &error));
    return test;
}

static char *scratch_directory;
static pid_t scratch_owner;

static void remove_scratch(void) {
    if (getpid() == scratch_owner)
        mf_remove_tree(scratch_directory);
}

char *scratch_path(const char *name) {
    if (!scratch_directory) {
        assert_ok(mf_make_temporary_directory(NULL, &scratch_directory, &error));
        scratch_owner = getpid();
        atexit(remove_scratch);
    }
    return mf_format("%s/%s", scratch_directory, name);
}

char *scratch_file(const char *name, const char *contents) {
    char *path = scratch_path(name);
    assert_ok(mf_write_file(path, mf_span_of(contents), &error));
    return path;
}

command_result run_misfold_with(const char *const *arguments, const char *input) {
    MF_ARRAY(const char *) words = {0};
    mf_push(&words, MISFOLD_COMMAND);
    do
        mf_push(&words, *arguments);
    while (*arguments++);
    mf_process process = {0};
    /* A sanitizer's report must not pass for a finding, which exits with 1. */
    mf_command command = {words.items,
                          MF_WORDS("ASAN_OPTIONS=exitcode=99", "UBSAN_OPTIONS=exitcode=99"), 0};
    assert_ok(mf_process_run(&process, &command, mf_span_of(input), 900, &error));
    free(words.items);
    return (command_result){WIFEXITED(process.wait_status) ? WEXITSTATUS(process.wait_status) : -1,
                            mf_buffer_take(&process.received), mf_buffer_take(&process.log)};
}

void command_result_free(command_result *result) {
    free(result->out);
    free(result->err);
}

void expect_run(command_result result, int status, const char *text) {
    if (result.status != status)
        fail_msg("exit status %d, not %d:\n%s%s", result.status, status, result.out, result.err);
    assert_contains(status <= 1 || !*result.err ? result.out : result.err, text);
    command_result_free(&result);
}
