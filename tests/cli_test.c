/* The commands, as a user runs them. None of these needs an engine. */
#include "tests/support.h"

#include <jansson.h>
#include <signal.h>

#define HEADER "// input: dense<[1, 2]> : tensor<2xi32>\n"
#define DOUBLING                                                                                   \
    "func.func @main(%x: tensor<2xi32>) -> tensor<2xi32> {\n"                                      \
    "  %r = stablehlo.add %x, %x : tensor<2xi32>\n"                                                \
    "  return %r : tensor<2xi32>\n"                                                                \
    "}\n"

#define EXPECT(input, status, text, ...)                                                           \
    expect_run(run_misfold_with(MF_WORDS(__VA_ARGS__), input), status, text)

static void every_command_has_help_with_an_example(void **state) {
    const char *commands[] = {"fuzz", "diff",   "judge",   "eval", "opt",
                              "gen",  "reduce", "targets", "ops"};
    for (int i = 0; i < MF_COUNT(commands); i++)
        EXPECT("", 0, "example:\n  misfold ", commands[i], "--help");
}

static void bad_usage_is_explained(void **state) {
    EXPECT("", 2, "there is no command 'fzz'", "fzz");
    EXPECT("", 2, "'--bogus' is not a flag", "eval", "--bogus");
    EXPECT("", 2, "--jobs takes a whole number", "fuzz", "--jobs", "many");
    EXPECT("", 2, "no target is named 'xal'", "fuzz", "--target", "xal");
    EXPECT("", 2, "cannot read /no/such.mlir", "eval", "/no/such.mlir");
    EXPECT(DOUBLING, 2, "no pass is named 'magic'", "opt", "-", "-p", "magic");
    EXPECT("", 0, "\ntf-executor-graph-pruning\n    Removes the nodes", "passes");
}

static void eval_takes_inputs_from_flags_or_the_header(void **state) {
    EXPECT(HEADER DOUBLING, 0, "dense<[2, 4]> : tensor<2xi32>\n", "eval", "-");
    EXPECT(HEADER DOUBLING, 0, "dense<[6, 8]>", "eval", "-", "--input", "[3, 4]");
    EXPECT(DOUBLING, 2, "takes 1 inputs", "eval", "-");
    EXPECT(DOUBLING, 2, "input 0 is tensor<3xi32>", "eval", "-", "--input",
           "dense<1> : tensor<3xi32>");
    EXPECT("// input: dense<[1, x]> : tensor<2xi32>\n" DOUBLING, 2,
           "<stdin>:1:21: error: in input 0", "eval", "-");
}

static void results_go_through_npy_files(void **state) {
    char *folder = scratch_path("results"), *result = scratch_path("results/out0.npy");
    EXPECT(HEADER DOUBLING, 0, "", "eval", "-", "--output-dir", folder);
    EXPECT(DOUBLING, 0, "dense<[4, 8]>", "eval", "-", "--input", result);
    EXPECT(HEADER DOUBLING, 0, "agree", "judge", "-", "--observed", result);
    free(folder);
    free(result);
}

static void judge_shows_the_wrong_element(void **state) {
    EXPECT(HEADER DOUBLING, 1,
           "element    result 0 [1] (1 of 2 are wrong)\n  permitted  4\n  observed   5\n", "judge",
           "-", "--observed", "[2, 5]");
    EXPECT(HEADER DOUBLING, 1, "\"verdict\": \"miscompile\"", "judge", "-", "--json", "--observed",
           "dense<[2, 4]> : tensor<2xi64>");
    EXPECT(HEADER DOUBLING, 2, "0 are observed", "judge", "-");
}

static void an_inconclusive_verdict_names_the_op_and_why(void **state) {
    const char *division = "func.func @main(%x: tensor<i32>) -> tensor<i32> {\n"
                           "  %q = stablehlo.divide %x, %x : tensor<i32>\n"
                           "  %r = stablehlo.negate %q : tensor<i32>\n"
                           "  return %r : tensor<i32>\n}\n";
    EXPECT(division, 3, "'stablehlo.divide' on line 2, because it divides an integer by zero",
           "diff", "-", "--target", "rewrite", "--input", "0");
}

static void errors_point_at_their_place(void **state) {
    EXPECT(
        "func.func @main(%x: tensor<f32>) {\n  %r = stablehlo.not %x : tensor<f32>\n  return\n}\n",
        2, "  %r = stablehlo.not %x : tensor<f32>\n       ^\n", "opt", "-");
    EXPECT("func.func @main() {\n  \"my.op\"() : () -> ()\n  return\n}\n", 3,
           "<stdin>:2:3: error: 'my.op' op is unsupported", "eval", "-");
}

static void every_truncation_gets_a_located_error(void **state) {
    for (int length = 1; length < (int)strlen(DOUBLING) - 1; length++) {
        char *text = mf_format("%.*s", length, DOUBLING);
        mf_case test;
        mf_error error;
        mf_status status =
            mf_parse_case(test_registry(), mf_span_of(text), 1, test_limits(), &test, &error);
        assert_int_equal(status, MF_INVALID);
        assert_true(error.location.line > 0);
        mf_case_free(&test);
        free(text);
    }
}

static void files_are_read_as_users_save_them(void **state) {
    EXPECT("\xef\xbb\xbf// input:\tdense<[1, 2]> : tensor<2xi32> \r\n\r\nfunc.func @main(%x: "
           "tensor<2xi32>) -> tensor<2xi32> {\r\n"
           "\treturn %x : tensor<2xi32>\r\n}",
           0, "dense<[1, 2]>", "eval", "-");
    EXPECT("// note\r// input: 7 : i8\rfunc.func @main(%x: i8) -> i8 {\rreturn %x : i8\r}\r", 0,
           "7 : i8", "eval", "-");
    EXPECT("\x0a\x04main\x12\x04main\x1a\x02", 2, "binary protobuf", "opt", "-");
    EXPECT("\xff\xfe/", 2, "is UTF-16", "opt", "-");
}

static void limits_refuse_by_name(void **state) {
    EXPECT(HEADER DOUBLING, 2, "--limit file-size=N", "eval", "-", "--limit", "file-size=100");
    EXPECT(HEADER DOUBLING, 2, "--limit elements=N", "eval", "-", "--limit", "elements=1");
    EXPECT(HEADER DOUBLING, 2, "--limit memory=N", "eval", "-", "--limit", "memory=9");
    EXPECT(HEADER DOUBLING, 2, "--limit steps=N", "eval", "-", "--limit", "steps=1");
    EXPECT(HEADER DOUBLING, 2, "--limit work=N", "eval", "-", "--limit", "work=1");
    EXPECT(HEADER DOUBLING, 2, "--limit nesting=N", "eval", "-", "--limit", "nesting=1");
    EXPECT(HEADER DOUBLING, 2, "no limit is named 'speed'", "eval", "-", "--limit", "speed=1");
}

static void a_missing_engine_says_how_to_install_it(void **state) {
    char *before = getenv("MISFOLD_XLA_PYTHON") ? mf_strdup(getenv("MISFOLD_XLA_PYTHON")) : NULL;
    const char *pythons[] = {"/no/such/python", "false"};
    for (int i = 0; i < MF_COUNT(pythons); i++) {
        setenv("MISFOLD_XLA_PYTHON", pythons[i], 1);
        setenv("MISFOLD_LAUNCHER", "./run", 1);
        EXPECT(HEADER DOUBLING, 3, "'./run setup xla'", "diff", "-", "--target", "xla");
        unsetenv("MISFOLD_LAUNCHER");
        EXPECT(HEADER DOUBLING, 3, "'" MISFOLD_COMMAND " setup xla'", "diff", "-", "--target",
               "xla");
    }
    setenv("MISFOLD_XLA_PYTHON", before ? before : "", 1);
    free(before);
}

static void a_seed_gives_the_same_cases(void **state) {
    command_result first = run_misfold("gen", "--seed", "5", "--count", "3"),
                   other = run_misfold("gen", "--seed", "6", "--count", "3");
    assert_string_not_equal(first.out, other.out);
    EXPECT("", 0, first.out, "gen", "--seed", "5", "--count", "3");
    EXPECT(first.out, 0, "dense<", "eval", "-", "--split-input-file");
    command_result_free(&first);
    command_result_free(&other);
}

static void fuzz_counts_the_same_with_any_jobs(void **state) {
    char *out = scratch_path("hunt");
    json_t *summaries[2];
    for (int i = 0; i < 2; i++) {
        command_result result = run_misfold("fuzz", "--cases", "295", "--seed", "1", "--jobs",
                                            i ? "3" : "1", "--out", out, "--json");
        assert_int_equal(result.status, 0);
        summaries[i] = json_loads(result.out, 0, NULL);
        assert_int_equal(json_integer_value(json_object_get(summaries[i], "cases")), 295);
        assert_true(json_real_value(json_object_get(summaries[i], "sharpness")) > 0.9);
        command_result_free(&result);
    }
    assert_true(json_equal(json_object_get(summaries[0], "verdicts"),
                           json_object_get(summaries[1], "verdicts")));
    EXPECT("", 0, " fuzz --target xla", "fuzz", "--cases", "5", "--out", out);
    json_decref(summaries[0]);
    json_decref(summaries[1]);
    free(out);
}

static void an_interrupt_ends_a_hunt_with_its_summary(void **state) {
    char *out = scratch_path("interrupted");
    mf_process hunt = {0};
    const char *script = "exec \"$0\" fuzz --time 600 --out \"$1\" 2>&1";
    assert_ok(mf_process_start(
        &hunt, &(mf_command){.arguments = MF_WORDS("sh", "-c", script, MISFOLD_COMMAND, out)},
        &error));
    assert_int_equal(mf_process_receive(&hunt, mf_now() + 60), MF_OK);
    kill(hunt.id, SIGINT);
    while (mf_process_receive(&hunt, mf_now() + 60) == MF_OK)
        continue;
    mf_process_stop(&hunt);
    assert_contains(hunt.received.bytes, "(interrupted)");
    mf_process_free(&hunt);
    free(out);
}

static void reduce_keeps_what_a_test_wants(void **state) {
    command_result big = run_misfold("gen", "--seed", "2", "--ops", "200");
    char *input = scratch_file("big case.mlir", big.out), *output = scratch_path("small.mlir");
    assert_contains(big.out, "stablehlo.pad");
    EXPECT("", 0, "\"ops_after\": 1,", "reduce", input, "--test", "grep -q stablehlo.pad", "-o",
           output, "--json");
    EXPECT("", 0, "stablehlo.pad", "opt", output);
    EXPECT("", 2, "never overwrites", "reduce", input, "--test", "true", "-o", input);
    EXPECT("", 2, "must exit with 0", "reduce", input, "--test", "false");
    EXPECT(HEADER DOUBLING, 2, "nothing to reduce", "reduce", "-", "--target", "rewrite");
    command_result_free(&big);
    free(input);
    free(output);
}

static void expect_page(const char *name) {
    mf_buffer page = {0};
    command_result result = run_misfold(name);
    char *path = mf_format("docs/%s.md", name);
    assert_ok(mf_read_file(path, test_limits(), &page, &error));
    if (!mf_streq(result.out, page.bytes))
        fail_msg("%s is out of date: run './run %s > %s'", path, name, path);
    command_result_free(&result);
    mf_buffer_free(&page);
    free(path);
}

static void the_generated_pages_are_current(void **state) {
    expect_page("ops");
    expect_page("bugs");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_has_help_with_an_example),
        cmocka_unit_test(bad_usage_is_explained),
        cmocka_unit_test(eval_takes_inputs_from_flags_or_the_header),
        cmocka_unit_test(results_go_through_npy_files),
        cmocka_unit_test(judge_shows_the_wrong_element),
        cmocka_unit_test(an_inconclusive_verdict_names_the_op_and_why),
        cmocka_unit_test(errors_point_at_their_place),
        cmocka_unit_test(every_truncation_gets_a_located_error),
        cmocka_unit_test(files_are_read_as_users_save_them),
        cmocka_unit_test(limits_refuse_by_name),
        cmocka_unit_test(a_missing_engine_says_how_to_install_it),
        cmocka_unit_test(a_seed_gives_the_same_cases),
        cmocka_unit_test(fuzz_counts_the_same_with_any_jobs),
        cmocka_unit_test(an_interrupt_ends_a_hunt_with_its_summary),
        cmocka_unit_test(reduce_keeps_what_a_test_wants),
        cmocka_unit_test(the_generated_pages_are_current),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
