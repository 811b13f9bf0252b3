/* Runs StableHLO's own self-checking programs. docs/conformance.md records the outcome. */
#include "format/source.h"
#include "tests/support.h"

typedef struct {
    int run, passed;
} tally;

static mf_status run_program(mf_span text, int first_line, mf_error *error) {
    mf_case test;
    mf_tensors results = {0};
    mf_value_list inputs = {.key = "input", .limits = test_limits()};
    mf_status status =
        mf_parse_case(test_registry(), text, first_line, test_limits(), &test, error);
    if (status == MF_OK)
        status = mf_prepare_case(&test, NULL, &inputs, error);
    if (status == MF_OK)
        status = mf_run(&(mf_run_options){MF_NOMINAL, test_limits()}, test.entry, &(mf_tensors){0},
                        &results, error);
    mf_tensors_free(&results);
    mf_case_free(&test);
    return status;
}

/* It checks something, or at least runs a grid. */
static bool is_in_scope(const char *text) {
    return strstr(text, "func.func") && (strstr(text, "check.") || strstr(text, "run_parallel"));
}

/* Counts the programs that upstream runs, or else the ones that it has disabled. */
static tally run_suite(const char *name, bool disabled, bool (*is_wanted)(const char *text)) {
    char *directory = shared_path(name);
    mf_strings files = {0};
    tally count = {0};
    assert_ok(mf_list_files(directory, ".mlir", &files, &error));
    MF_EACH (i, files) {
        mf_source source;
        assert_ok(mf_read_source(files.items[i], test_limits(), &source, &error));
        bool chosen = (strstr(source.text.start, "RUN-DISABLED") != NULL) == disabled;
        for (mf_chunk chunk = {0}; chosen && mf_next_chunk(&source, &chunk);) {
            mf_error error;
            if (is_wanted && !is_wanted(mf_buffer_text(&chunk.text)))
                continue;
            count.run++;
            if (run_program(mf_buffer_span(&chunk.text), chunk.first_line, &error) == MF_OK)
                count.passed++;
            else
                print_message("%s:%d: %s\n", files.items[i] + strlen(directory) + 1,
                              error.location.line, error.message);
        }
        mf_source_free(&source);
    }
    print_message("%s: %d of %d pass\n", name, count.passed, count.run);
    mf_strings_free(&files);
    free(directory);
    return count;
}

static void testdata_passes(void **state) {
    tally count = run_suite("suites/stablehlo-testdata", false, NULL);
    assert_at_least(count.passed, 1806);
}

/* Upstream lacks some of these ops, and misses the others' tolerances. */
static void some_disabled_testdata_passes(void **state) {
    assert_at_least(run_suite("suites/stablehlo-testdata", true, NULL).passed, 11);
}

static void interpreter_tests_pass(void **state) {
    tally count = run_suite("suites/stablehlo-interpret", false, is_in_scope);
    assert_at_least(count.passed, MF_MAX(count.run, 410));
}

static void math_tests_pass(void **state) {
    tally count = run_suite("suites/stablehlo-math", false, NULL);
    assert_at_least(count.passed, 39);
}

/* The first digit of the values that @expected returns, if they are spelled in decimal. */
static char *first_expected_digit(char *text) {
    char *function = strstr(text, "private @expected"),
         *values = function ? strstr(function, "dense<") : NULL;
    if (!values)
        return NULL;
    values += strlen("dense<");
    values += strspn(values, "[(-");
    return *values >= '1' && *values <= '9' ? values : NULL;
}

static void corrupted_expectations_fail(void **state) {
    enum { STRIDE = 7 };
    char *directory = shared_path("suites/stablehlo-testdata");
    mf_strings files = {0};
    int corrupted = 0;
    assert_ok(mf_list_files(directory, ".mlir", &files, &error));
    for (int i = 0; i < files.count; i += STRIDE) {
        mf_buffer text = {0};
        mf_error failure;
        assert_ok(mf_read_file(files.items[i], test_limits(), &text, &error));
        char *digit = first_expected_digit(text.bytes);
        /* A tolerance of 0.001 cannot see a change to a small number. */
        if (digit && !strstr(text.bytes, "expect_almost_eq") &&
            run_program(mf_buffer_span(&text), 1, &failure) == MF_OK) {
            *digit = *digit == '1' ? '0' : '1';
            if (run_program(mf_buffer_span(&text), 1, &failure) != MF_CHECK_FAILED)
                fail_msg("%s still passes with a wrong expectation", files.items[i]);
            corrupted++;
        }
        mf_buffer_free(&text);
    }
    assert_at_least(corrupted, 107);
    mf_strings_free(&files);
    free(directory);
}

static void eval_reports_each_failed_part(void **state) {
    char *path =
        scratch_file("checks.mlir", "// RUN: nothing\n"
                                    "// -----\n"
                                    "func.func @wrong() {\n"
                                    "  %0 = stablehlo.iota dim = 0 : tensor<2xi32>\n"
                                    "  check.expect_eq_const %0, dense<0> : tensor<2xi32>\n"
                                    "  return\n"
                                    "}\n"
                                    "// -----\n"
                                    "func.func @right() -> tensor<i8> {\n"
                                    "  %0 = stablehlo.constant dense<7> : tensor<i8>\n"
                                    "  check.expect_eq %0, %0 : tensor<i8>\n"
                                    "  return %0 : tensor<i8>\n"
                                    "}\n");
    command_result result = run_misfold("eval", path, "--split-input-file");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "checks.mlir:5:");
    assert_contains(result.err, "element [1] is 1, but should be 0");
    assert_string_equal(result.out, "dense<7> : tensor<i8>\n");
    command_result_free(&result);
    free(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(testdata_passes),
        cmocka_unit_test(some_disabled_testdata_passes),
        cmocka_unit_test(interpreter_tests_pass),
        cmocka_unit_test(math_tests_pass),
        cmocka_unit_test(corrupted_expectations_fail),
        cmocka_unit_test(eval_reports_each_failed_part),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
