/* What the tests share. */
#ifndef MF_TESTS_SUPPORT_H
#define MF_TESTS_SUPPORT_H

#include "base/file.h"
#include "base/process.h"
#include "format/case_file.h"
#include "oracles/engines/all.h"
#include "oracles/run/batch.h"
#include "oracles/run/check.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

/* These two last for the whole program. */
const mf_registry *test_registry(void);
const mf_limits *test_limits(void);

/* Fails the test with the error's message unless `call` gives MF_OK. It may use `error`. */
#define assert_ok(call)                                                                            \
    do {                                                                                           \
        mf_error error = {0};                                                                      \
        if ((call) != MF_OK)                                                                       \
            fail_msg("%d:%d: %s", error.location.line, error.location.column, error.message);      \
    } while (0)

/* For a count that may rise, but whose fall must be seen. */
#define assert_at_least(count, least) assert_in_range(count, least, INT32_MAX)

void assert_contains(const char *text, const char *part);

/* Skips the test and says why. In CI, where nothing may be missing, it fails. */
void skip_for_lack_of(const char *what);
/* The path of something in the upstream suites and models that lie beside the checkout, in
 * ../shared or in $MISFOLD_SHARED. Skips the test if they are absent. The caller frees it. */
char *shared_path(const char *relative);
/* Opens a target, and skips the test if its engine is missing. */
mf_target open_test_target(const char *name);

/* The case in `text`, with its inputs. */
mf_case load_test_case(const char *text);

/* A directory that is removed when the program ends. Returns a path in it, which the caller frees.
 */
char *scratch_path(const char *name);
/* The same, with this written to it. */
char *scratch_file(const char *name, const char *contents);

typedef struct {
    int status; /* -1 if it was killed */
    char *out, *err;
} command_result;

/* Runs the misfold command that was built with the tests. */
command_result run_misfold_with(const char *const *arguments, const char *input);
#define run_misfold(...) run_misfold_with(MF_WORDS(__VA_ARGS__), "")
void command_result_free(command_result *result);
/* Frees the result. `text` is looked for on standard output if the status is 0 or 1 or nothing else
 * was printed, and otherwise on standard error. */
void expect_run(command_result result, int status, const char *text);

#endif
