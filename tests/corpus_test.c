/* The seeds in corpus/seeds, hunts from a corpus, and minimizing one. */
#include "fuzz/corpus/corpus.h"
#include "fuzz/corpus/seeds.h"
#include "tests/support.h"

#include <jansson.h>

static void replay(const char *path, mf_target *targets, int target_count, bool *has_dialect) {
    mf_buffer text = {0};
    assert_ok(mf_read_file(path, test_limits(), &text, &error));
    mf_case test = load_test_case(text.bytes);
    mf_tensors expected = {0};
    mf_expectation expectation;
    assert_ok(mf_read_values(&test, &(mf_value_list){.key = "expect", .limits = test_limits()},
                             mf_signature(test.entry)->results, &expected, &error));
    assert_ok(mf_expect_case(&test, MF_STRICT, test_limits(), &expectation, &error));
    assert_int_equal(expectation.sets.count, 1);
    mf_judgement judgement = mf_begin_judgement(&expectation);
    mf_judge_results(&expectation, 0, &expected, &judgement);
    if (judgement.verdict != MF_VERDICT_AGREE || mf_judged_sharpness(&judgement) < 1)
        fail_msg("%s does not give just what it expects: %s", path, judgement.reason);
    for (int i = 0; i < target_count; i++) {
        mf_judgement_free(&judgement);
        assert_ok(mf_check(&targets[i], &test, "", &judgement, &error));
        if (mf_is_finding(judgement.verdict))
            fail_msg("%s on %s: %s", path, targets[i].name, judgement.reason);
    }
    MF_WALK (op, test.module->root)
        MF_EACH (i, test_registry()->dialects)
            has_dialect[i] |= op->kind->dialect == test_registry()->dialects.items[i];
    mf_judgement_free(&judgement);
    mf_expectation_free(&expectation);
    mf_tensors_free(&expected);
    mf_case_free(&test);
    mf_buffer_free(&text);
}

static bool has_ops(const mf_dialect *dialect) {
    MF_EACH (i, test_registry()->kinds)
        if (test_registry()->kinds.items[i]->dialect == dialect)
            return true;
    return false;
}

static void seeds_give_what_they_expect_and_cover_every_dialect(void **state) {
    const mf_registry *registry = test_registry();
    mf_target targets[] = {open_test_target("rewrite"), open_test_target("lower"),
                           open_test_target(mf_find_target("native")->run ? "native" : "cc:cc")};
    bool *has_dialect = mf_alloc((size_t)registry->dialects.count, sizeof *has_dialect);
    mf_strings paths = {0};
    assert_ok(mf_list_files("corpus/seeds", ".mlir", &paths, &error));
    MF_EACH (i, paths)
        replay(paths.items[i], targets, MF_COUNT(targets), has_dialect);
    MF_EACH (i, registry->dialects)
        if (!has_dialect[i] && has_ops(registry->dialects.items[i]) &&
            registry->dialects.items[i] != registry->module->dialect)
            fail_msg("no seed is in the dialect %s", registry->dialects.items[i]->name);
    for (int i = 0; i < MF_COUNT(targets); i++)
        mf_close_target(&targets[i]);
    mf_strings_free(&paths);
    free(has_dialect);
}

static const char lit_test[] =
    "// RUN: my-opt %s -split-input-file | FileCheck %s\n"
    "func.func @first(%x: i8, %y: i8) -> i8 {\n"
    "  %0 = func.call @helper(%x) : (i8) -> i8\n"
    "  %1 = arith.maxui %0, %y : i8\n"
    "  return %1 : i8\n}\n"
    "func.func private @helper(%x: i8) -> i8 {\n"
    "  %0 = arith.muli %x, %x : i8\n"
    "  return %0 : i8\n}\n"
    "func.func @checks_itself() {\n"
    "  %0 = stablehlo.iota dim = 0 : tensor<2xi32>\n"
    "  check.expect_eq_const %0, dense<[0, 1]> : tensor<2xi32>\n"
    "  return\n}\n"
    "// -----\n"
    "func.func @invalid(%x: i8) -> i16 {\n  return %x : i8\n}\n"
    "// -----\n"
    "func.func @unknown(%x: i8) -> i8 {\n  %0 = \"my.op\"(%x) : (i8) -> i8\n  return %0 : i8\n}\n";

static void a_lit_test_gives_a_seed_for_each_function(void **state) {
    mf_source source;
    mf_seeds seeds = {0};
    assert_ok(mf_copy_source("lit.mlir", mf_span_of(lit_test), test_limits(), &source, &error));
    assert_int_equal(mf_read_seeds(test_registry(), &source, test_limits(), &seeds), 2);
    assert_int_equal(seeds.count, 2);
    assert_int_equal(mf_count_ops(seeds.items[0].module->root), 3);
    assert_int_equal(seeds.items[0].inputs.items[0].count, 2);
    assert_int_equal(mf_count_ops(seeds.items[1].module->root), 1);
    assert_int_equal(mf_signature(seeds.items[1].entry)->results.count, 1);
    mf_seeds_free(&seeds);
    mf_source_free(&source);
}

static mf_strings files_in(const char *folder) {
    mf_strings paths = {0};
    assert_ok(mf_list_files(folder, ".mlir", &paths, &error));
    return paths;
}

/* Returns the exit status. */
static int hunt(const char *name, const char *target, const char *cases) {
    char *folder = scratch_path(name), *out = mf_format("%s-out", folder);
    assert_ok(mf_make_directory(folder, &error));
    assert_ok(mf_write_file_in(folder, "lit.mlir", mf_span_of(lit_test), &error));
    command_result result = run_misfold("fuzz", "--corpus", folder, "--target", target, "--cases",
                                        cases, "--seed", "3", "--jobs", "1", "--out", out);
    assert_contains(result.err, "mutating 2 seeds");
    assert_contains(result.err, "left out 2 parts");
    int status = result.status;
    command_result_free(&result);
    free(out);
    free(folder);
    return status;
}

static void a_hunt_keeps_new_cases_and_repeats_with_one_job(void **state) {
    assert_int_equal(hunt("a", "rewrite", "120"), 0);
    assert_int_equal(hunt("b", "rewrite", "120"), 0);
    char *a = scratch_path("a/misfold-cases"), *b = scratch_path("b/misfold-cases");
    mf_strings first = files_in(a), second = files_in(b);
    assert_in_range(first.count, 20, 119);
    assert_int_equal(first.count, second.count);
    MF_EACH (i, first)
        assert_string_equal(first.items[i] + strlen(a), second.items[i] + strlen(b));
    mf_strings_free(&first);
    mf_strings_free(&second);
    free(a);
    free(b);
}

/* Generation would take long to meet this shape. */
static void a_hunt_finds_a_bug_in_a_seed(void **state) {
    char *rules = scratch_file("wrong.rules", "(arith.muli <i8> x x) => x\n"),
         *target = mf_format("rewrite:%s", rules);
    assert_int_equal(hunt("c", target, "4"), 1);
    free(target);
    free(rules);
}

/* Gives the files before, the files after and the features. */
static void minimize(const char *folder, const char *out, int *counts) {
    command_result result = run_misfold("corpus", "minimize", folder, "--out", out, "--json");
    json_t *report = json_loads(result.out, 0, NULL);
    assert_int_equal(json_unpack(report, "{si si si}", "files_before", &counts[0], "files_after",
                                 &counts[1], "features", &counts[2]),
                     0);
    json_decref(report);
    command_result_free(&result);
}

static void minimizing_keeps_every_feature_and_the_users_own_files(void **state) {
    assert_int_equal(hunt("d", "rewrite", "120"), 0);
    char *folder = scratch_path("d"), *out = scratch_path("d-small");
    assert_ok(mf_write_file_in(folder, "copy.mlir", mf_span_of(lit_test), &error));
    assert_ok(mf_write_file_in(folder, "0123456789abcdef.mlir", mf_span_of("garbage"), &error));
    int copied[3], in_place[3], again[3];
    minimize(folder, out, copied);
    minimize(folder, folder, in_place);
    minimize(out, out, again);
    assert_in_range(copied[1], 4, copied[0] - 1);
    assert_memory_equal(copied, in_place, sizeof copied);
    assert_int_equal(again[0], copied[1]);
    assert_int_equal(again[2], copied[2]);
    mf_strings left = files_in(folder);
    assert_int_equal(left.count, copied[1]);
    int own = 0;
    MF_EACH (i, left)
        own += !mf_is_saved_case(left.items[i]) || strstr(left.items[i], "0123456789abcdef");
    assert_int_equal(own, 3);
    mf_strings_free(&left);
    free(out);
    free(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeds_give_what_they_expect_and_cover_every_dialect),
        cmocka_unit_test(a_lit_test_gives_a_seed_for_each_function),
        cmocka_unit_test(a_hunt_keeps_new_cases_and_repeats_with_one_job),
        cmocka_unit_test(a_hunt_finds_a_bug_in_a_seed),
        cmocka_unit_test(minimizing_keeps_every_feature_and_the_users_own_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
