/* A case's notes however they are written, and each format through each command. */
#include "tests/support.h"

#define OPEN "func.func @main(%x: i32) -> i32 {"
#define REST "\n  return %x : i32\n}\n"
#define BODY OPEN REST
#define OTHER                                                                                      \
    "func.func @other(%x: i32) -> i32 {\n  %0 = arith.addi %x, %x : i32\n  return %0 : i32\n}\n"

static command_result evaluate(const char *text) {
    return run_misfold_with(MF_WORDS("eval", "-"), text);
}

static void an_input_is_found_however_it_is_written(void **state) {
    for (const char *const *text = MF_WORDS(
             "#map = affine_map<(d) -> (d)>\n// input: 7 : i32\n" BODY,
             "#trait = {\n  a = \"// input: 8 : i32\"\n}\n// input: 7\n" BODY,
             "// Input: 7 : i32\n" BODY, "//INPUT :7\n" BODY, "/// input: 7 : i32\n" BODY,
             "// inputs: 7 : i32\n" BODY, "// inptu: 7 : i32\n" BODY, "// input = 7\n" BODY,
             "// input 7 : i32\n" BODY, "//\xC2\xA0input: 7 : i32\n" BODY,
             "module {\n  // input: 7 : i32\n" BODY "}", OPEN " // input: 7 : i32" REST,
             BODY "// input: 7 : i32", OTHER "// input: 7 : i32\n" BODY,
             "// Input: any number\n// input_shape: 2x3\n// input: 7\n// // input: 8\n" OPEN
             "\n// input: the number\n// Entry: block\n// Target: the CPU" REST);
         *text; text++)
        expect_run(evaluate(*text), 0, "7 : i32");
}

static void other_keys_are_found_too(void **state) {
    expect_run(evaluate("// input: 7\n" BODY "// Entry: other\n" OTHER), 0, "14 : i32");
    expect_run(run_misfold_with(MF_WORDS("judge", "-"),
                                "// input: 7\n" BODY "// Observed: 8 : i32\n// Latitude: gpu"),
               1, "gpu)");
    expect_run(run_misfold_with(MF_WORDS("diff", "-"), BODY "// Targets: rewrite"), 0,
               "rewrite: agree");
}

static void a_doubtful_line_is_named(void **state) {
    expect_run(evaluate("// input: 7\n" OPEN "\n// input: 8" REST), 2,
               ":3:11: error: line 1 gives");
    expect_run(evaluate(BODY "// input: 7\n" OTHER), 2, ":4:11: error: this 'input' line stands");
    expect_run(evaluate("// input 0: 7 : i32\n" BODY), 2, ":1:");
    expect_run(evaluate("\n// Inputs: 7 : i32, 8 : i32\n" BODY), 2, ":2:");
    expect_run(evaluate("!t = i32\n// input: seven\n" BODY), 2, ":2:");
    expect_run(evaluate("// entry: main\n// input: 7\n" BODY "// entry: other\n" OTHER), 2,
               ":6:11: error: line 1 gives");
}

static void diff_says_when_it_makes_inputs_up(void **state) {
    const char *const *diff = MF_WORDS("diff", "-", "--target", "rewrite");
    expect_run(run_misfold_with(diff, BODY), 0, "made up");
    command_result given = run_misfold_with(diff, "// input: 7\n" BODY);
    assert_null(strstr(given.out, "made up"));
    expect_run(given, 0, "agree");
}

/* The module negates its input, which a line below its start gives as 2. */
static void check_every_command(const char *folder_name, const char *name, const char *text,
                                const char *op) {
    char *folder = scratch_path(folder_name), *path = mf_format("%s/%s", folder, name),
         *test = mf_format("grep -q %s", op);
    assert_ok(mf_make_directory(folder, &error));
    assert_ok(mf_write_file(path, mf_span_of(text), &error));
    expect_run(run_misfold("opt", path), 0, op);
    expect_run(evaluate(text), 0, "-2.0");
    expect_run(run_misfold("judge", path, "--observed", "dense<2.0> : tensor<f32>"), 1,
               "miscompile");
    expect_run(run_misfold("diff", path, "--against", path), 0, "agree");
    expect_run(run_misfold("reduce", path, "--test", test, "--jobs", "1"), 0, op);
    expect_run(run_misfold("reduce", path, "--test", test, "--jobs", "1", "--normalize-with",
                           (MISFOLD_COMMAND " opt - --generic #")),
               0, op);
    expect_run(run_misfold("regress", folder, "--target", "rewrite"), 0, "1 passed");
    char *out = scratch_path(op);
    command_result hunt = run_misfold("fuzz", "--target", "rewrite", "--corpus", folder, "--cases",
                                      "1", "--jobs", "1", "--out", out);
    assert_true(strstr(hunt.out, "mutating 1 seed") || strstr(hunt.err, "mutating 1 seed"));
    command_result_free(&hunt);
    free(out);
    free(test);
    free(path);
    free(folder);
}

static void every_command_reads_a_graph(void **state) {
    check_every_command(
        "graphs", "negate.pbtxt",
        "node { name: 'x' op: 'Placeholder' attr { key: 'dtype' value { type: DT_FLOAT } }\n"
        "       attr { key: 'shape' value { shape {} } } }\n# input: dense<2.0> : tensor<f32>\n"
        "node { name: 'y' op: 'Neg' input: 'x' attr { key: 'T' value { type: DT_FLOAT } } }\n",
        "tf.Neg");
}

static void every_command_reads_hlo(void **state) {
    mf_target target = open_test_target("xla");
    mf_close_target(&target);
    check_every_command("dump", "module_0001.before_optimizations.txt",
                        "HloModule m\n// input: 2.0\nENTRY e {\n x = f32[] parameter(0)\n"
                        " ROOT y = f32[] negate(x)\n}\n",
                        "stablehlo.negate");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_input_is_found_however_it_is_written),
        cmocka_unit_test(other_keys_are_found_too),
        cmocka_unit_test(a_doubtful_line_is_named),
        cmocka_unit_test(diff_says_when_it_makes_inputs_up),
        cmocka_unit_test(every_command_reads_a_graph),
        cmocka_unit_test(every_command_reads_hlo),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
