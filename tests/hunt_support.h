/* What the tests of hunts and their folders share. They run in a scratch directory. */
#ifndef MF_TESTS_HUNT_SUPPORT_H
#define MF_TESTS_HUNT_SUPPORT_H

#include "fuzz/store/record.h"
#include "tests/support.h"

#include <sys/wait.h>
#include <unistd.h>

#define WRONG_REVERSE "(stablehlo.reverse x) => x\n"
#define WRONG_XOR "(arith.xori x y) => (arith.ori x y)\n"

/* A group's setup. $MISFOLD is the command, and $CHECKOUT the directory that was left. */
static inline int enter_scratch(void **state) {
    char *checkout = getcwd(NULL, 0), *scratch = scratch_path("");
    setenv("CHECKOUT", checkout, 1);
    setenv("MISFOLD", MISFOLD_COMMAND, 1);
    int status = chdir(scratch);
    free(scratch_file("one.rules", WRONG_REVERSE));
    free(scratch_file("two.rules", WRONG_REVERSE WRONG_XOR));
    free(scratch_file("right.rules", "(arith.addi x (const [0])) => x\n"));
    free(checkout);
    free(scratch);
    return status;
}

/* Runs a shell script, in which `misfold` is the command, and gives what it printed. */
static inline char *shell_output(int status, const char *script) {
    char *whole = mf_format("misfold() { \"$MISFOLD\" \"$@\"; }\n%s", script);
    mf_process process = {0};
    mf_command command = {MF_WORDS("sh", "-c", whole),
                          MF_WORDS("ASAN_OPTIONS=exitcode=99", "UBSAN_OPTIONS=exitcode=99")};
    assert_ok(mf_process_run(&process, &command, mf_span_of(""), 600, &error));
    if (!WIFEXITED(process.wait_status) || WEXITSTATUS(process.wait_status) != status)
        fail_msg("%s\nended with wait status %#x, not with %d:\n%s%s", script, process.wait_status,
                 status, mf_buffer_text(&process.received), mf_buffer_text(&process.log));
    char *output = mf_buffer_take(&process.received);
    mf_process_free(&process);
    free(whole);
    return output;
}

static inline void expect_shell(int status, const char *text, const char *script) {
    char *output = shell_output(status, script);
    assert_contains(output, text);
    free(output);
}

static inline json_t *shell_json(int status, const char *script) {
    char *output = shell_output(status, script);
    json_t *json = json_loads(output, 0, NULL);
    if (!json)
        fail_msg("%s\nprinted no JSON:\n%s", script, output);
    free(output);
    return json;
}

static inline size_t length_of(const json_t *summary, const char *key) {
    return json_array_size(json_object_get(summary, key));
}

#endif
