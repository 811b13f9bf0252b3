/* Drawn pipelines, transform scripts, out-of-tree dialects and stacks, on the newest mlir-opt. */
#include "fuzz/corpus/cases.h"
#include "oracles/engines/mlir/mlir.h"
#include "oracles/engines/mlir/passes.h"
#include "oracles/run/fork_server.h"
#include "reduce/pipeline.h"
#include "tests/support.h"
#include "text/printer.h"

#define TILE "transform-interpreter{entry-point=misfold.tile.2.0.3}"

static const char *const product =
    "// input: dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 1, 2, 3]]> : tensor<3x4xi32>\n"
    "func.func @main(%a: tensor<3x4xi32>) -> tensor<3x2xi32> {\n"
    "  %b = arith.constant dense<[[1, 2], [3, 4], [5, 6], [7, 8]]> : tensor<4x2xi32>\n"
    "  %c = arith.constant dense<1> : tensor<3x2xi32>\n"
    "  %r = linalg.matmul ins(%a, %b : tensor<3x4xi32>, tensor<4x2xi32>) outs(%c : "
    "tensor<3x2xi32>) -> tensor<3x2xi32>\n  return %r : tensor<3x2xi32>\n}\n";

static void a_script_transforms_the_module_and_leaves_no_trace(void **state) {
    const char *jit = "mlir-jit:" TILE;
    mf_target target = open_test_target("mlir-opt");
    mf_case test = load_test_case(product);
    mf_outcome outcome;
    assert_ok(mf_run_case(&target, &test, TILE, &outcome, &error));
    assert_int_equal(outcome.stages.count, 1);
    char *text = mf_module_text(outcome.stages.items[0].module);
    assert_contains(text, "scf.for");
    assert_null(strstr(text, "transform"));
    free(text);
    mf_outcome_free(&outcome);
    mf_case_free(&test);
    mf_close_target(&target);
    expect_run(run_misfold_with(MF_WORDS("diff", "-", "--target", jit), product), 0, "agree");
}

static void fusion_leaves_a_reduction_untiled(void **state) {
    static const char *const pipelines[] = {
        "transform-interpreter{entry-point=misfold.tile_and_fuse.2.0.2}",
        "transform-interpreter{entry-point=misfold.tile_and_fuse.0.2}"};
    mf_target target = open_test_target("mlir-opt");
    mf_case test = load_test_case(product);
    for (int tiled = 0; tiled < 2; tiled++) {
        mf_outcome outcome;
        assert_ok(mf_run_case(&target, &test, pipelines[tiled], &outcome, &error));
        assert_int_equal(outcome.stages.count, 1);
        char *text = mf_module_text(outcome.stages.items[0].module);
        assert_int_equal(strstr(text, "scf.for") != NULL, tiled);
        free(text);
        mf_outcome_free(&outcome);
    }
    mf_case_free(&test);
    mf_close_target(&target);
}

static void masked_vectors_must_be_as_long_as_a_dynamic_size(void **state) {
    static const char target[] =
        "mlir-opt:transform-interpreter{entry-point=misfold.vectorize_masked.8}";
    mf_target installed = open_test_target("mlir-opt");
    mf_close_target(&installed);
    for (int size = 8; size <= 9; size++) {
        char *text = mf_format("// input: dense<0> : tensor<%dxi32>\n// input: 1 : i32\n"
                               "func.func @main(%%t: tensor<?xi32>, %%x: i32) -> tensor<?xi32> {\n"
                               "%%r = linalg.fill ins(%%x : i32) outs(%%t : tensor<?xi32>) -> "
                               "tensor<?xi32>\nreturn %%r : tensor<?xi32>\n}",
                               size);
        expect_run(run_misfold_with(MF_WORDS("diff", "-", "--target", target), text),
                   size == 8 ? 0 : 3, size == 8 ? "agree" : "larger than the script's vectors");
        free(text);
    }
}

static void a_pipeline_starts_on_what_there_is_and_reaches_what_it_makes(void **state) {
    mf_target target = open_test_target("mlir-opt");
    bool reaches_linalg = false;
    for (uint64_t seed = 0; seed < 12; seed++) {
        mf_choices choices = mf_choices_from_seed(seed, 0);
        mf_buffer pipeline = {0};
        mf_draw_pipeline(&target, MF_HAS_TOSA, (int64_t)seed, &choices, &pipeline);
        const char *linalg = strstr(pipeline.bytes, "linalg-f"),
                   *lowering = strstr(pipeline.bytes, "tosa-to-linalg");
        assert_true(!linalg || (lowering && lowering < linalg));
        assert_null(strstr(pipeline.bytes, "affine-loop-fusion"));
        reaches_linalg |= lowering != NULL;
        mf_buffer_free(&pipeline);
    }
    assert_true(reaches_linalg);
    mf_close_target(&target);
}

static void a_named_pipeline_gets_its_dialect_and_latitude(void **state) {
    mf_target target = open_test_target("mlir-opt:func.func(affine-loop-tile{tile-size=2})");
    for (int number = 0; number < 3; number++)
        assert_string_equal(
            mf_options_for(target.registry, &target, &(mf_gen_options){0}, number).dialect->name,
            "affine");
    assert_ptr_equal(target.latitude, MF_STRICT);
    mf_close_target(&target);
    for (const char *const *name =
             MF_WORDS("mlir-opt:func.func(affine-parallelize{parallel-reductions})",
                      "mlir-opt:arith-emulate-unsupported-floats{source-types=bf16},canonicalize");
         *name; name++) {
        target = open_test_target(*name);
        assert_ptr_equal(target.latitude, MF_RELAXED);
        mf_close_target(&target);
    }
}

static void a_lit_test_is_judged_beside_its_script(void **state) {
    char *text =
        mf_format("%smodule attributes {transform.with_named_sequence} {\n"
                  "  transform.named_sequence @__transform_main(%%root: !transform.any_op) {\n"
                  "    transform.yield\n  }\n}\n",
                  product);
    expect_run(
        run_misfold_with(MF_WORDS("diff", "-", "--all-functions", "--target", "rewrite"), text), 0,
        "1 agree (0 on every input), 0 skipped");
    free(text);
}

static const char *const own_dialect = "func.func @main(%x: i32, %y: i32) -> i32 {\n"
                                       "  %0 = \"mine.less\"(%x, %y) : (i32, i32) -> i32\n"
                                       "  return %0 : i32\n}\n";
#define LOWERING "sed 's/mine.less/arith.subi/; s/mine.minus/arith.subi/; s/mine.plus/arith.addi/'"

static void expect_lowered(const char *target, const char *lowering, const char *flag, int status,
                           const char *said) {
    expect_run(
        run_misfold_with(MF_WORDS("diff", "-", "--target", target, "--lower-with", lowering, flag),
                         own_dialect),
        status, said);
}

static void a_lowering_gives_unknown_ops_their_meaning(void **state) {
    for (int all = 0; all < 2; all++) {
        const char *flag = all ? "--all-functions" : NULL;
        expect_lowered("opt:sed s/mine.less/mine.minus/", LOWERING, flag, 0, "agree");
        expect_lowered("opt:sed s/mine.less/mine.plus/", LOWERING, flag, 1, "miscompile");
        expect_lowered("opt:sed s/mine.less/mine.other/", LOWERING, flag, 3, "leaves 'mine.other'");
        expect_lowered("opt:cat", "cat", flag, 3, "leaves 'mine.less'");
        expect_lowered("opt:cat", "no-such-command", flag, 2, "the lowering");
    }
}

static void a_hunt_takes_seeds_in_an_unknown_dialect(void **state) {
    char *folder = scratch_path("seeds"), *out = scratch_path("own");
    assert_ok(mf_make_directory(folder, &error));
    assert_ok(mf_write_file_in(folder, "less.mlir", mf_span_of(own_dialect), &error));
    expect_run(run_misfold("fuzz", "--target", "opt:sed s/mine.less/mine.plus/", "--lower-with",
                           LOWERING, "--corpus", folder, "--cases", "8", "--seed", "1", "--jobs",
                           "1", "--out", out),
               1, "miscompile");
    free(folder);
    free(out);
}

static void a_crash_has_its_symbolised_stack(void **state) {
    mf_target target = open_test_target("mlir-opt:test-pass-crash");
    mf_case test = load_test_case(product);
    mf_outcome first, second;
    assert_ok(mf_run_case(&target, &test, "", &first, &error));
    assert_ok(mf_run_case(&target, &test, "", &second, &error));
    assert_int_equal(first.failure, MF_VERDICT_CRASH);
    assert_contains(first.stack, "OpToOpPassAdaptor::run");
    assert_ptr_equal(first.stack, second.stack);
    mf_outcome_free(&first);
    mf_outcome_free(&second);
    mf_case_free(&test);
    mf_close_target(&target);
}

static void a_script_is_blamed_by_its_own_name(void **state) {
    mf_strings names = {0};
    mf_list_passes("cse," TILE, &names);
    mf_name_scripts("cse," TILE, &names);
    assert_string_equal(names.items[0], "cse");
    assert_string_equal(names.items[1], "misfold.tile");
    mf_strings_free(&names);
}

static void dumps_say_which_pass_changed_which_function(void **state) {
    mf_process process = {0};
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    mf_append(&process.log,
              "// -----// IR Dump Before (anonymous namespace)::Old (test-old) //----- //\n"
              "func.func @f() {\n  one\n}\n"
              "// -----// IR Dump Before NewPass: new{map=(d0)} //----- //\n"
              "module {\n  func.func @f() {\n    two\n  }\n  func.func @g() {\n    one\n  }\n}\n");
    mf_append(&process.received, "func.func @f() {\n  two\n}\nfunc.func @g() {\n  two\n}\n");
    mf_read_fired_passes(&process, &outcome);
    assert_int_equal(outcome.fired.count, 2);
    assert_string_equal(outcome.fired.items[0], "test-old @f");
    assert_string_equal(outcome.fired.items[1], "new @g");
    mf_outcome_free(&outcome);
    mf_process_free(&process);
}

static void expect_forked(mf_fork_server *server, const char *script, const char *input,
                          mf_status status, int shell_status, const char *output) {
    mf_process process = {0};
    assert_int_equal(mf_run_forked(server, &process, &(mf_command){MF_WORDS("bash", "-c", script)},
                                   mf_span_of(input), status == MF_OK ? 60 : 0.1, &(mf_error){0}),
                     status);
    assert_int_equal(mf_shell_status(&process), shell_status);
    assert_string_equal(mf_buffer_text(&process.received), output);
    assert_string_equal(mf_buffer_text(&process.log), strstr(script, ">&2") ? "oops\n" : "");
    mf_process_free(&process);
}

static void a_fork_server_runs_a_tool_as_a_process_would(void **state) {
    mf_fork_server server = {"bash"};
    expect_forked(&server, "cat; echo oops >&2; exit 3", "one", MF_OK, 3, "one");
    pid_t first = server.process.id;
    expect_forked(&server, "printf %s \"$LD_PRELOAD\"; kill -ABRT $$", "unread", MF_OK, 134, "");
    expect_forked(&server, "cat", "two", MF_OK, 0, "two");
    assert_true(first && server.process.id == first && server.runs == 3);
    expect_forked(&server, "sleep 60", "", MF_TIMED_OUT, 0, "");
    expect_forked(&server, "cat", "three", MF_OK, 0, "three");
    mf_stop_fork_server(&server);
    setenv("LD_PRELOAD", "", 1); /* a user's own setting stands, so there is no server */
    expect_forked(&server, "cat", "four", MF_OK, 0, "four");
    unsetenv("LD_PRELOAD");
    assert_true(server.unfit);
    mf_stop_fork_server(&server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_script_transforms_the_module_and_leaves_no_trace),
        cmocka_unit_test(fusion_leaves_a_reduction_untiled),
        cmocka_unit_test(masked_vectors_must_be_as_long_as_a_dynamic_size),
        cmocka_unit_test(a_pipeline_starts_on_what_there_is_and_reaches_what_it_makes),
        cmocka_unit_test(a_named_pipeline_gets_its_dialect_and_latitude),
        cmocka_unit_test(a_lit_test_is_judged_beside_its_script),
        cmocka_unit_test(a_lowering_gives_unknown_ops_their_meaning),
        cmocka_unit_test(a_hunt_takes_seeds_in_an_unknown_dialect),
        cmocka_unit_test(a_fork_server_runs_a_tool_as_a_process_would),
        cmocka_unit_test(dumps_say_which_pass_changed_which_function),
        cmocka_unit_test(a_crash_has_its_symbolised_stack),
        cmocka_unit_test(a_script_is_blamed_by_its_own_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
