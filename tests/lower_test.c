/* The targets lower, native and cc. */
#include "gen/generator.h"
#include "oracles/engines/builtin/lowered.h"
#include "tests/support.h"
#include "text/printer.h"

#include <unistd.h>

static bool target_accepts(const void *context, const mf_op *op) {
    const mf_target *target = context;
    return target->def->accepts(target, op);
}

static mf_case generate_for(const mf_target *target, const char *dialect, int number) {
    mf_choices choices = mf_choices_from_seed(1, (uint64_t)number);
    mf_gen_options options = {.dialect = mf_find_dialect(test_registry(), mf_span_of(dialect)),
                              .latitude = MF_STRICT,
                              .ops = 20,
                              .input_sets = 2,
                              .accepts = target_accepts,
                              .context = target};
    return mf_generate(test_registry(), &options, &choices);
}

/* `reason` is part of what must be said of any verdict but agree. */
static void assert_verdict(mf_target *target, const mf_case *test, mf_verdict verdict,
                           const char *reason) {
    mf_judgement judgement;
    assert_ok(mf_check(target, test, "", &judgement, &error));
    if (judgement.verdict != verdict)
        fail_msg("%s: %s\n%s", mf_verdict_name(judgement.verdict), judgement.reason,
                 mf_module_text(test->module));
    if (reason)
        assert_contains(judgement.reason, reason);
    mf_judgement_free(&judgement);
}

static void assert_verdict_on(const char *name, const char *text, mf_verdict verdict,
                              const char *reason) {
    mf_target target = open_test_target(name);
    mf_case test = load_test_case(text);
    assert_verdict(&target, &test, verdict, reason);
    mf_case_free(&test);
    mf_close_target(&target);
}

static void agree_on_generated(mf_target *target, int first, int count) {
    for (int i = first; i < first + count; i++) {
        mf_case test = generate_for(target, MF_WORDS("stablehlo", "arith", "tf")[i % 3], i);
        assert_verdict(target, &test, MF_VERDICT_AGREE, NULL);
        mf_case_free(&test);
    }
}

static void each_step_agrees(void **state) {
    mf_target target = open_test_target("lower");
    agree_on_generated(&target, 0, 300);
    mf_close_target(&target);
}

static const char *unused_lowering(const mf_target *target) {
    MF_EACH (i, target->counters.all)
        if (!target->counters.all.items[i]->count)
            return target->counters.all.items[i]->name;
    return NULL;
}

static void native_code_agrees_and_uses_every_lowering(void **state) {
    enum { ROUND = 500, MOST = 9000 };
    mf_target target = open_test_target("native");
    assert_non_null(unused_lowering(&target));
    for (int first = 0; first < MOST && unused_lowering(&target); first += ROUND)
        agree_on_generated(&target, first, ROUND);
    if (unused_lowering(&target))
        fail_msg("%s is never used", unused_lowering(&target));
    mf_close_target(&target);
}

static void a_real_compiler_agrees(void **state) {
    mf_target target = open_test_target("cc:cc -O1");
    agree_on_generated(&target, 0, 6);
    mf_close_target(&target);
}

static void upstream_accepts_lowered_modules(void **state) {
    const char *tool = "/usr/lib/llvm-22/bin/mlir-opt";
    if (access(tool, X_OK) != 0)
        skip_for_lack_of(tool);
    mf_target target = open_test_target("native");
    mf_buffer text = {0};
    for (int i = 0; i < 100; i++) {
        mf_case test = generate_for(&target, "stablehlo", i);
        for (int step = 1; mf_lowering_passes[step]; step++) {
            assert_ok(mf_lowering_passes[step]->run(&(mf_pass_run){test.module, .error = &error}));
            mf_append(&text, text.length ? "// -----\n" : "");
            mf_print_module(&text, test.module, (mf_print_options){.generic = i % 2});
        }
        mf_case_free(&test);
    }
    mf_process process = {0};
    assert_ok(mf_process_run(&process, &(mf_command){MF_WORDS(tool, "--split-input-file")},
                             mf_buffer_span(&text), 300, &error));
    if (!mf_process_succeeded(&process))
        fail_msg("%s", mf_buffer_text(&process.log));
    mf_process_free(&process);
    mf_buffer_free(&text);
    mf_close_target(&target);
}

/* The loop swaps two arrays, and the original of one must outlive the insertions. */
static void arrays_are_reused_only_when_dead(void **state) {
    assert_verdict_on(
        "native",
        "// input: dense<[1, 2, 3]> : tensor<3xindex>\n"
        "!t = tensor<3xindex>\n"
        "func.func @main(%t: !t) -> (!t, !t, !t) {\n"
        "  %c0 = index.constant 0\n  %c1 = index.constant 1\n  %c3 = index.constant 3\n"
        "  %r:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %t, %b = %t) -> (!t, !t) {\n"
        "    %new = tensor.insert %i into %a[%i] : !t\n"
        "    %old = tensor.extract %a[%i] : !t\n"
        "    %other = tensor.insert %old into %b[%c0] : !t\n"
        "    scf.yield %other, %new : !t, !t\n"
        "  }\n"
        "  return %t, %r#0, %r#1 : !t, !t, !t\n}\n",
        MF_VERDICT_AGREE, NULL);
}

static void an_endless_loop_runs_out_of_fuel(void **state) {
    mf_target target = open_test_target("native");
    mf_case test =
        load_test_case("func.func @main() {\n  cf.br ^again\n^again:\n  cf.br ^again\n}");
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    target.timeout = 0.001;
    assert_ok(target.def->run(&target, &test, "", &outcome, &error));
    assert_int_equal(outcome.failure, MF_VERDICT_TIMEOUT);
    mf_outcome_free(&outcome);
    mf_case_free(&test);
    mf_close_target(&target);
}

static void what_has_no_lowering_is_unsupported(void **state) {
    assert_verdict_on("lower",
                      "// input: dense<(1.0, 2.0)> : tensor<complex<f32>>\n"
                      "func.func @main(%x: tensor<complex<f32>>) -> tensor<complex<f32>> {\n"
                      "  %y = stablehlo.negate %x : tensor<complex<f32>>\n"
                      "  return %y : tensor<complex<f32>>\n}\n",
                      MF_VERDICT_UNSUPPORTED, "has no lowering for tensor<complex<f32>>");
    assert_verdict_on("native",
                      "// input: true\n"
                      "func.func @main(%go: i1) -> i1 {\n  %no = arith.constant false\n"
                      "  scf.if %go {\n    %r = func.call @main(%no) : (i1) -> i1\n  }\n"
                      "  return %go : i1\n}\n",
                      MF_VERDICT_UNSUPPORTED, "it is recursive");
}

static const char *const rounding_case = "// input: dense<[-2.0, -1.5]> : tensor<2xf32>\n"
                                         "func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {\n"
                                         "  %y = stablehlo.ceil %x : tensor<2xf32>\n"
                                         "  return %y : tensor<2xf32>\n}\n";

static bool script_succeeds(mf_target *target, const mf_evidence *evidence) {
    mf_buffer script = {0};
    mf_process process = {0};
    assert_string_equal(target->def->reproduce(target, evidence, &script), "repro.sh");
    char *path = scratch_file("repro.sh", script.bytes);
    assert_ok(
        mf_process_run(&process, &(mf_command){MF_WORDS("sh", path)}, mf_span_of(""), 300, &error));
    assert_contains(mf_buffer_text(&process.received), "element 1 of result 0 has the bits");
    bool succeeded = mf_process_succeeded(&process);
    mf_process_free(&process);
    mf_buffer_free(&script);
    free(path);
    return succeeded;
}

static void a_wrong_compiler_is_caught_and_reproduced(void **state) {
    mf_target wrong = open_test_target("cc:cc -Dceil='floor'"), right = open_test_target("cc:cc");
    mf_case test = load_test_case(rounding_case);
    mf_judgement judgement;
    assert_ok(mf_check(&wrong, &test, "", &judgement, &error));
    assert_int_equal(judgement.verdict, MF_VERDICT_MISCOMPILE);
    assert_false(script_succeeds(&wrong, &(mf_evidence){&test, "", &judgement}));
    assert_true(script_succeeds(&right, &(mf_evidence){&test, "", &judgement}));
    mf_judgement_free(&judgement);
    mf_case_free(&test);
    mf_close_target(&wrong);
    mf_close_target(&right);
}

static void a_compiler_that_fails_is_a_crash(void **state) {
    assert_verdict_on("cc:cc -Dmisfold_run=1", rounding_case, MF_VERDICT_CRASH,
                      "the compiler ended with exit status 1");
    mf_target target = {test_registry(), test_limits(), 60};
    mf_error error;
    assert_int_equal(mf_open_target(&target, "cc:false", &error), MF_MISSING);
    mf_close_target(&target);
}

static void results_get_the_shapes_that_lowering_infers(void **state) {
    for (const char *const *name = MF_WORDS("native", "cc:cc"); *name; name++)
        assert_verdict_on(*name,
                          "// input: dense<7> : tensor<300xi32>\n"
                          "func.func @main(%x: tensor<300xi32>) -> tensor<*xi32> {\n"
                          "  %y = \"tf.Neg\"(%x) : (tensor<300xi32>) -> tensor<*xi32>\n"
                          "  return %y : tensor<*xi32>\n}\n",
                          MF_VERDICT_AGREE, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_step_agrees),
        cmocka_unit_test(native_code_agrees_and_uses_every_lowering),
        cmocka_unit_test(a_real_compiler_agrees),
        cmocka_unit_test(results_get_the_shapes_that_lowering_infers),
        cmocka_unit_test(upstream_accepts_lowered_modules),
        cmocka_unit_test(arrays_are_reused_only_when_dead),
        cmocka_unit_test(an_endless_loop_runs_out_of_fuel),
        cmocka_unit_test(what_has_no_lowering_is_unsupported),
        cmocka_unit_test(a_wrong_compiler_is_caught_and_reproduced),
        cmocka_unit_test(a_compiler_that_fails_is_a_crash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
