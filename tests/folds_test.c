/* diff --against, --all-functions and --split-input-file. */
#include "tests/support.h"

#include <jansson.h>
#include <unistd.h>

#define BEFORE "tests/folds/before.mlir"
#define AFTER "tests/folds/after.mlir"
#define FUNCTION(type, body) "func.func @f(%x: " type ") -> " type " {\n" body "\n}\n"
#define IDENTITY(type) FUNCTION(type, "return %x : " type)

static command_result against(const char *before, const char *after, const char *flag) {
    char *path = scratch_file("after.mlir", after);
    command_result result =
        run_misfold_with(MF_WORDS("diff", "-", "--against", path, flag), before);
    free(path);
    return result;
}

static const char *text_at(json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static json_t *entry_named(json_t *report, const char *name) {
    json_t *list =
        json_object_get(report, mf_starts_with(name, "skipped") ? "skipped" : "functions");
    for (size_t i = 0; i < json_array_size(list); i++)
        if (mf_streq(text_at(json_array_get(list, i), "name"), name))
            return json_array_get(list, i);
    fail_msg("@%s is not reported as its name says", name);
    return NULL;
}

static void each_function_gets_the_verdict_in_its_name(void **state) {
    command_result result = run_misfold("diff", BEFORE, "--against", AFTER, "--all-functions",
                                        "--split-input-file", "--json");
    assert_int_equal(result.status, 1);
    json_t *report = json_loads(result.out, 0, NULL),
           *judged = json_object_get(report, "functions");
    assert_string_equal(text_at(report, "verdict"), "miscompile");
    assert_int_equal(json_array_size(judged), 14);
    assert_int_equal(json_array_size(json_object_get(report, "skipped")), 5);
    for (size_t i = 0; i < json_array_size(judged); i++)
        assert_contains(text_at(json_array_get(judged, i), "name"),
                        text_at(json_array_get(judged, i), "verdict"));
    static const char *const reasons[][2] = {
        {"skipped_syntax", "on line 23, custom op 'spirv.Dot'"},
        {"skipped_caller", "skipped_syntax"},
        {"skipped_registered", "'spirv.CompositeConstruct' op is unsupported"},
        {"skipped_private", "judged through its callers"},
        {"skipped_removed", "the transformation removes it"},
        {"miscompile_order", "effect 0 is @other("},
        {"miscompile_dropped", "effect 0 is nothing, but must be test.use("},
        {"miscompile_operand", "in effect 1, operand 0 of @use is"},
        {"miscompile_store", "on return, argument 0 at [0] is"},
    };
    for (int i = 0; i < MF_COUNT(reasons); i++)
        assert_contains(text_at(entry_named(report, reasons[i][0]), "reason"), reasons[i][1]);
    json_t *doubling = entry_named(report, "agree_doubling");
    assert_true(json_is_true(json_object_get(doubling, "exhaustive")));
    assert_int_equal(json_integer_value(json_object_get(doubling, "judged")), 256);
    assert_true(json_is_false(json_object_get(entry_named(report, "agree_operand"), "exhaustive")));
    json_decref(report);
    command_result_free(&result);
}

static void poison_may_be_refined_but_not_introduced(void **state) {
    const char *plain = FUNCTION("i8", "%r = arith.addi %x, %x : i8\nreturn %r : i8"),
               *flagged =
                   FUNCTION("i8", "%r = arith.addi %x, %x overflow<nsw> : i8\nreturn %r : i8");
    expect_run(against(flagged, plain, NULL), 0, "on all 128 inputs with a defined result, of 256");
    expect_run(against(plain, flagged, NULL), 1,
               "is poison, but must be -128\n  input      64 : i8");
    expect_run(against(plain, flagged, "--input=3"), 0, "agree on 1 input ");
}

static void the_default_latitude_does_not_hide_a_strict_objection(void **state) {
    const char *sum = FUNCTION("f32", "%z = arith.constant 0.0 : f32\n"
                                      "%r = arith.addf %x, %z : f32\nreturn %r : f32");
    expect_run(against(sum, IDENTITY("f32"), NULL), 0, "under --latitude strict");
    expect_run(against(sum, IDENTITY("f32"), "--latitude=strict"), 1, "input      -0.0 : f32");
}

static void a_variant_that_never_ends_does_not_agree(void **state) {
    expect_run(against(IDENTITY("i1"),
                       FUNCTION("i1", "cf.br ^a\n^a:\ncf.cond_br %x, ^a, ^b\n^b:\nreturn %x : i1"),
                       NULL),
               3, "inconclusive");
}

static void a_huge_function_does_not_hold_up_the_rest(void **state) {
    const char *text = IDENTITY("tensor<375682x256xf16>") "// -----\n" IDENTITY("i2");
    expect_run(against(text, text, "--split-input-file"), 0, "--limit elements");
}

static void bad_input_is_explained(void **state) {
    expect_run(against(IDENTITY("i8"), FUNCTION("i8", "return %y : i8"), NULL), 2,
               "after.mlir:2:8: error:");
    expect_run(against(FUNCTION("i8", "return %y : i8"), IDENTITY("i8"), NULL), 2, "<stdin>:2:8:");
    expect_run(against(IDENTITY("i8") "// -----\n", IDENTITY("i8"), "--split-input-file"), 2,
               "has 2 parts");
    expect_run(against(IDENTITY("i8"), IDENTITY("i8"), "--target=rewrite"), 2, "not both");
    expect_run(against("", "", "--all-functions"), 2, "there is no function");
    command_result changed = against(IDENTITY("i8"), IDENTITY("i16"), NULL);
    assert_int_equal(changed.status, 3);
    assert_contains(changed.out, "skipped: the transformation changes its signature");
    command_result_free(&changed);
}

static void a_pass_that_dies_on_one_function_is_judged_on_the_rest(void **state) {
    const char *text = IDENTITY("i4") "func.func @fatal() {\nreturn\n}\n";
    command_result result = run_misfold_with(
        MF_WORDS("diff", "-", "--all-functions", "--target",
                 "opt:m=$(cat); case $m in *fatal*) kill -SEGV $$;; esac; echo \"$m\""),
        text);
    assert_contains(result.out, "<stdin>:1: @f: agree on all 16 inputs");
    expect_run(result, 1, "<stdin>:4: @fatal: crash");
}

static void a_wrong_rule_shows_in_an_effect(void **state) {
    char *rules = scratch_file("half.rules", "(arith.divsi <t> x (const [2])) => "
                                             "(arith.shrsi x (const <t> [1]))\n"),
         *target = mf_format("rewrite:%s", rules);
    command_result result =
        run_misfold("diff", BEFORE, "--all-functions", "--split-input-file", "--target", target);
    assert_contains(result.out, "\n1 miscompile, ");
    expect_run(result, 1, "@miscompile_operand: miscompile");
    free(target);
    free(rules);
}

static void upstream_passes_keep_effects_and_memory(void **state) {
    const char *name = "mlir-opt:func.func(mem2reg),inline,sccp,canonicalize,cse";
    mf_target target = open_test_target(name);
    mf_close_target(&target);
    expect_run(
        run_misfold("diff", BEFORE, "--all-functions", "--split-input-file", "--target", name), 3,
        "\n2 inconclusive, 13 agree (");
}

/* Has the version that a known case names transform it, and gives misfold the two texts alone. */
static void refute_known_case(const char *path) {
    mf_buffer text = {0};
    assert_ok(mf_read_file(path, test_limits(), &text, &error));
    const char *pipeline = strstr(text.bytes, "mlir-opt:") + strlen("mlir-opt:"),
               *version = strstr(text.bytes, "reproduces on LLVM ") + strlen("reproduces on LLVM "),
               *before = strstr(text.bytes, "\nmodule");
    char *opt = mf_format("/usr/lib/llvm-%.2s/bin/mlir-opt", version),
         *flag = mf_format("--pass-pipeline=%.*s", (int)strcspn(pipeline, "\n"), pipeline);
    if (access(opt, X_OK) != 0)
        skip_for_lack_of(opt);
    mf_process process = {0};
    assert_ok(mf_process_run(&process, &(mf_command){MF_WORDS(opt, flag)}, mf_span_of(before), 60,
                             &error));
    assert_true(mf_process_succeeded(&process));
    expect_run(against(before, process.received.bytes, NULL), 1, "@main: miscompile");
    mf_process_free(&process);
    mf_buffer_free(&text);
    free(flag);
    free(opt);
}

static void known_bugs_are_refuted_from_their_text_alone(void **state) {
    char *folder = shared_path("known-cases");
    mf_strings paths = {0};
    assert_ok(mf_list_files(folder, ".mlir", &paths, &error));
    int refuted = 0;
    MF_EACH (i, paths) {
        if (strstr(paths.items[i], "/mlir_")) {
            refute_known_case(paths.items[i]);
            refuted++;
        }
    }
    assert_true(refuted >= 11);
    mf_strings_free(&paths);
    free(folder);
}

static void a_normalised_layout_is_no_wrong_effect(void **state) {
#define SHOWS(type)                                                                                \
    "func.func @f() {\n  %b = memref.alloc() : " type "\n  \"my.use\"(%b) : (" type                \
    ") -> ()\n  return\n}\n"
    expect_run(against(SHOWS("memref<8xi32, affine_map<(i) -> (i floordiv 4, i mod 4)>>"),
                       SHOWS("memref<2x4xi32>"), NULL),
               3, "in another layout");
    expect_run(against(SHOWS("memref<8xi32>"), SHOWS("memref<2x4xi32>"), NULL), 1, "miscompile");
}

static void a_foreign_symbol_spoils_no_function_beside_it(void **state) {
    const char *text =
        "gpu.module @kernels {\n  gpu.func @k() {\n    gpu.return\n  }\n}\n" IDENTITY("i8");
    command_result result = against(text, text, "--all-functions");
    assert_contains(result.out, "@kernels: skipped");
    expect_run(result, 0, "1 agree");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_foreign_symbol_spoils_no_function_beside_it),
        cmocka_unit_test(each_function_gets_the_verdict_in_its_name),
        cmocka_unit_test(poison_may_be_refined_but_not_introduced),
        cmocka_unit_test(the_default_latitude_does_not_hide_a_strict_objection),
        cmocka_unit_test(a_variant_that_never_ends_does_not_agree),
        cmocka_unit_test(a_huge_function_does_not_hold_up_the_rest),
        cmocka_unit_test(bad_input_is_explained),
        cmocka_unit_test(a_pass_that_dies_on_one_function_is_judged_on_the_rest),
        cmocka_unit_test(a_wrong_rule_shows_in_an_effect),
        cmocka_unit_test(upstream_passes_keep_effects_and_memory),
        cmocka_unit_test(known_bugs_are_refuted_from_their_text_alone),
        cmocka_unit_test(a_normalised_layout_is_no_wrong_effect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
