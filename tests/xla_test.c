/* The targets that run in jaxlib, against the real one. */
#include "base/map.h"
#include "fuzz/corpus/cases.h"
#include "fuzz/store/folder.h"
#include "fuzz/triage/triage.h"
#include "oracles/engines/xla/jaxlib.h"
#include "oracles/run/observe.h"
#include "tests/support.h"

#include <signal.h>

/* jaxlib 0.12.2 drops the comparison, as if no square were NaN. */
static const char *const wrong_square =
    "// input: dense<[2.0, 0x7FC00000]> : tensor<2xf32>\n"
    "func.func @squared(%x: tensor<2xf32>) -> tensor<2xi1> {\n"
    "  %y = stablehlo.floor %x : tensor<2xf32>\n"
    "  %a = stablehlo.multiply %y, %y : tensor<2xf32>\n"
    "  %z = stablehlo.constant dense<0.0> : tensor<2xf32>\n"
    "  %b = stablehlo.compare GE, %a, %z : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>\n"
    "  %r = stablehlo.reverse %b, dims = [0] : tensor<2xi1>\n"
    "  return %r : tensor<2xi1>\n"
    "}\n";

static const char *const right_sum = "// input: dense<[0.1, 2.5]> : tensor<2xbf16>\n"
                                     "func.func @main(%x: tensor<2xbf16>) -> tensor<2xbf16> {\n"
                                     "  %r = stablehlo.add %x, %x : tensor<2xbf16>\n"
                                     "  return %r : tensor<2xbf16>\n"
                                     "}\n";

static mf_verdict verdict_of(mf_target *target, const char *text) {
    mf_case test = load_test_case(text);
    mf_judgement judgement;
    assert_ok(mf_check(target, &test, "", &judgement, &error));
    mf_verdict verdict = judgement.verdict;
    mf_judgement_free(&judgement);
    mf_case_free(&test);
    return verdict;
}

static void run_script(const char *script, bool fails, const char *text) {
    char *python, *path = scratch_file("repro.py", script);
    mf_process process = {0};
    assert_ok(mf_find_engine(&mf_jaxlib_engine, &python, &error));
    assert_ok(mf_process_run(&process, &(mf_command){.arguments = MF_WORDS(python, path)},
                             mf_span_of(""), 120, &error));
    assert_contains(process.received.length ? process.received.bytes : process.log.bytes, text);
    assert_int_equal(mf_process_succeeded(&process), !fails);
    mf_process_free(&process);
    free(python);
    free(path);
}

static void assert_restated_with(const char *path, const char *call) {
    mf_target target = open_test_target("xla");
    mf_buffer text = {0}, script = {0};
    mf_judgement judgement;
    assert_ok(mf_read_file(path, test_limits(), &text, &error));
    mf_case test = load_test_case(text.bytes);
    assert_ok(mf_check(&target, &test, "", &judgement, &error));
    assert_non_null(target.def->restate(&target, &(mf_evidence){&test, "", &judgement}, &script));
    assert_contains(script.bytes, call);
    mf_judgement_free(&judgement);
    mf_case_free(&test);
    mf_buffer_free(&text);
    mf_buffer_free(&script);
    mf_close_target(&target);
}

static void what_jax_would_rewrite_is_said_with_its_primitive(void **state) {
    assert_restated_with("corpus/xla/select_and_scatter_breaks_ties_late.mlir",
                         "lax.select_and_scatter_p.bind(");
    assert_restated_with("corpus/xla/scatter_partly_out_of_range.xor.mlir", "lax.scatter_p.bind(");
    assert_restated_with("corpus/xla/folded_total_order_of_nan.mlir", "lax.le_to_p.bind(");
}

static void a_miscompile_becomes_a_finding(void **state) {
    mf_target target = open_test_target("xla");
    mf_case test = load_test_case(wrong_square);
    mf_judgement judgement;
    assert_ok(mf_check(&target, &test, "", &judgement, &error));
    assert_int_equal(judgement.verdict, MF_VERDICT_MISCOMPILE);
    assert_int_equal(mf_first_wrong_op(&target, &test, 0, "")->location.line, 6);

    mf_causes causes = {0};
    mf_failure failure = mf_failure_of(&target, &test, "", &judgement);
    mf_finding finding = mf_finding_of(&failure, mf_triage(&failure, &causes)->id);
    json_t *bundle = mf_finding_bundle(&finding), *record;
    char *out = scratch_path("out"), *findings = scratch_path("out/findings");
    assert_ok(mf_make_directory(findings, &error));
    assert_ok(mf_shelve(out, MF_FINDINGS, "squared", bundle, &record, &error));
    assert_int_equal(json_integer_value(json_object_get(record, "ops")), 3);
    assert_string_equal(json_string_value(json_object_get(record, "blame")), "algsimp");
    assert_true(json_is_true(json_object_get(record, "defaults")));
    const json_t *files = json_object_get(bundle, "files");
    assert_contains(json_string_value(json_object_get(files, "repro_jax.py")), "lax.ge(");
    assert_contains(json_string_value(json_object_get(files, "before.hlo")), " compare(");
    assert_null(strstr(json_string_value(json_object_get(files, "after.hlo")), " compare("));
    command_result again = run_misfold("diff", json_string_value(json_object_get(record, "case")));
    assert_int_equal(again.status, 1);
    char *path = scratch_path("out/findings/squared/module.hlo");
    mf_buffer hlo = {0};
    assert_ok(mf_read_file(path, test_limits(), &hlo, &error));
    assert_contains(hlo.bytes, " multiply(");
    mf_buffer_free(&hlo);
    free(path);

    /* Without the pass that is to blame, the script must see that the bug is gone. */
    const char *script =
        json_string_value(json_object_get(json_object_get(bundle, "files"), "repro.py"));
    run_script(script, true, "The bug is there.");
    const char *options = strstr(script, "'options': {") + strlen("'options': {");
    char *cured = mf_format("%.*s'xla_disable_hlo_passes': 'algsimp'%s", (int)(options - script),
                            script, options);
    run_script(cured, false, "The bug is gone.");

    free(cured);
    free(findings);
    free(out);
    command_result_free(&again);
    json_decref(record);
    json_decref(bundle);
    mf_failure_free(&failure);
    mf_causes_free(&causes);
    mf_case_free(&test);
    mf_close_target(&target);
}

/* Scripts for a sum that is right, whose engine is then made to fail in each way. */
static void a_script_outlives_its_engine(void **state) {
    static const struct {
        mf_verdict verdict;
        const char *fault, *text;
    } faults[] = {
        {MF_VERDICT_CRASH, "__import__('os').abort()", "signal 6.\nThe bug is there."},
        {MF_VERDICT_CRASH, "1 // 0", "The bug is there."},
        {MF_VERDICT_TIMEOUT, "__import__('signal').pause()", "0.1 s.\nThe bug is there."},
        {MF_VERDICT_MISCOMPILE, "1 // 0", "cannot run the case."},
    };
    mf_target target = open_test_target("xla");
    mf_case test = load_test_case(right_sum);
    target.timeout = 0.1;
    for (int i = 0; i < MF_COUNT(faults); i++) {
        mf_judgement judgement = {.verdict = faults[i].verdict, .reason = "a fault"};
        mf_buffer script = {0};
        char *function = mf_format("lambda *_: %s", faults[i].fault);
        mf_write_repro(&target, &(mf_evidence){&test, "", &judgement},
                       (mf_repro){"", function, json_object()}, &script);
        run_script(script.bytes, true, faults[i].text);
        mf_buffer_free(&script);
        free(function);
    }
    mf_case_free(&test);
    mf_close_target(&target);
}

static void options_reach_the_compiler(void **state) {
    mf_target target = open_test_target("xla:xla_disable_hlo_passes=algsimp+fusion");
    assert_int_equal(verdict_of(&target, wrong_square), MF_VERDICT_AGREE);
    mf_close_target(&target);
    assert_int_equal(mf_open_target(&target, "xla:no_such_option=1", &(mf_error){0}), MF_INVALID);
    mf_close_target(&target);
}

static void a_hunt_draws_only_options_that_exist(void **state) {
    mf_target target = open_test_target("xla");
    mf_case test = load_test_case(right_sum);
    mf_arena arena = {0};
    mf_map seen = {0};
    for (int i = 0; i < 1000; i++) {
        mf_choices choices = mf_choices_from_seed(1, (uint64_t)i);
        mf_buffer options = {0};
        target.def->choose_options(&target, (mf_batch){0}, &choices, &options);
        const char *text = mf_arena_text(&arena, mf_buffer_text(&options), options.length);
        void **slot = mf_map_slot(&arena, &seen, mf_span_of(text));
        mf_buffer_free(&options);
        if (*slot)
            continue;
        *slot = &seen;
        mf_judgement judgement;
        assert_ok(mf_check(&target, &test, text, &judgement, &error));
        if (judgement.verdict != MF_VERDICT_AGREE)
            fail_msg("under '%s': %s", text, judgement.reason);
        mf_judgement_free(&judgement);
    }
    assert_true(seen.count >= 5);
    mf_arena_free(&arena);
    mf_case_free(&test);
    mf_close_target(&target);
}

static void a_case_whose_options_are_refused_is_not_fixed(void **state) {
    static const char *const refused[][2] = {
        {"xla_no_such_option=1", "xla_no_such_option"},
        {"xla_disable_hlo_passes=algsimp+no-such-pass", "runs no pass named 'no-such-pass'"},
        {"fast", "are not NAME=VALUE"}};
    mf_target target = open_test_target("xla:xla_disable_hlo_passes=shardy-xla+simplification");
    mf_close_target(&target);
    for (int i = 0; i < MF_COUNT(refused); i++) {
        char *text = mf_format("// target: xla\n// verdict: miscompile\n// options: %s\n%s",
                               refused[i][0], right_sum),
             *name = mf_format("xla:%s", refused[i][0]);
        command_result result = run_misfold_with(MF_WORDS("regress", "-"), text);
        assert_contains(result.out, " 0 fixed, 0 passed");
        assert_contains(result.out, refused[i][1]);
        assert_int_equal(result.status, 3);
        assert_int_equal(mf_open_target(&target, name, &(mf_error){0}), MF_INVALID);
        mf_close_target(&target);
        command_result_free(&result);
        free(name);
        free(text);
    }
}

/* XLA aborts on a flag that it does not know, so this one shows wherever it gets through. */
static void xla_flags_reach_neither_worker_nor_script(void **state) {
    mf_target target = open_test_target("xla");
    mf_close_target(&target);
    setenv("XLA_FLAGS", "--xla_no_such_flag", 1);
    setenv("XLA_PYTHON_CLIENT_MEM_FRACTION", "0.1", 1);
    target = open_test_target("xla");
    assert_int_equal(verdict_of(&target, right_sum), MF_VERDICT_AGREE);

    mf_case test = load_test_case(right_sum);
    mf_judgement judgement = {.verdict = MF_VERDICT_CRASH, .reason = "a fault"};
    mf_buffer script = {0};
    mf_write_repro(&target, &(mf_evidence){&test, "", &judgement},
                   (mf_repro){mf_xla_engine_py,
                              "lambda *a: run(*a) and os.environ['XLA_PYTHON_CLIENT_MEM_FRACTION']",
                              json_object()},
                   &script);
    run_script(script.bytes, false, "0.1\nThe bug is gone.");
    unsetenv("XLA_FLAGS");
    unsetenv("XLA_PYTHON_CLIENT_MEM_FRACTION");
    mf_buffer_free(&script);
    mf_case_free(&test);
    mf_close_target(&target);
}

/* Its `versions` lines say what this release does with each case. */
static void the_corpus_is_as_recorded(void **state) {
    mf_target target = open_test_target("xla");
    mf_close_target(&target);
    command_result result = run_misfold("regress", "corpus/xla");
    assert_contains(result.out, "\n0 new, ");
    assert_contains(result.out, " known, 0 fixed, ");
    assert_int_equal(result.status, 0);
    command_result_free(&result);
}

static void a_worker_that_dies_or_hangs_costs_one_case(void **state) {
    mf_target target = open_test_target("xla");
    const mf_worker *worker = target.state;
    kill(-worker->process.id, SIGKILL);
    assert_int_equal(verdict_of(&target, right_sum), MF_VERDICT_CRASH);
    assert_int_equal(verdict_of(&target, right_sum), MF_VERDICT_AGREE);
    kill(-worker->process.id, SIGSTOP);
    target.timeout = 0.2;
    assert_int_equal(verdict_of(&target, right_sum), MF_VERDICT_TIMEOUT);
    target.timeout = 120;
    assert_int_equal(verdict_of(&target, right_sum), MF_VERDICT_AGREE);
    mf_close_target(&target);
}

static void a_batch_singles_out_its_wrong_case(void **state) {
    mf_target target = open_test_target("xla");
    mf_case cases[] = {load_test_case(right_sum), load_test_case(wrong_square),
                       load_test_case(right_sum)};
    mf_failed_pack pack;
    mf_judgement judgements[MF_COUNT(cases)];
    assert_ok(mf_check_batch(&target, cases, MF_COUNT(cases), "", judgements, &pack, &error));
    assert_null(pack.test.module);
    for (int i = 0; i < MF_COUNT(cases); i++) {
        assert_int_equal(judgements[i].verdict, i == 1 ? MF_VERDICT_MISCOMPILE : MF_VERDICT_AGREE);
        mf_judgement_free(&judgements[i]);
        mf_case_free(&cases[i]);
    }
    mf_close_target(&target);
}

static void the_reference_interpreter_is_a_second_opinion(void **state) {
    mf_target target = open_test_target("stablehlo-ref");
    assert_int_equal(verdict_of(&target, wrong_square), MF_VERDICT_AGREE);
    assert_int_equal(verdict_of(&target, right_sum), MF_VERDICT_AGREE);
    mf_close_target(&target);
}

/* A pipeline that changes nothing shows that jaxlib takes what we print, and we what it prints. */
static void jaxlib_verifies_generated_modules(void **state) {
    mf_target target = open_test_target("stablehlo-passes:symbol-dce");
    for (int number = 0; number < 400; number++) {
        mf_case test =
            mf_generate_numbered(test_registry(), &target, &(mf_gen_options){.ops = 20}, 1, number);
        mf_judgement judgement;
        assert_ok(mf_check(&target, &test, "", &judgement, &error));
        if (judgement.verdict < MF_VERDICT_INCONCLUSIVE)
            fail_msg("case %d: %s", number, judgement.reason);
        mf_judgement_free(&judgement);
        mf_case_free(&test);
    }
    mf_close_target(&target);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_miscompile_becomes_a_finding),
        cmocka_unit_test(what_jax_would_rewrite_is_said_with_its_primitive),
        cmocka_unit_test(a_script_outlives_its_engine),
        cmocka_unit_test(options_reach_the_compiler),
        cmocka_unit_test(a_hunt_draws_only_options_that_exist),
        cmocka_unit_test(a_case_whose_options_are_refused_is_not_fixed),
        cmocka_unit_test(xla_flags_reach_neither_worker_nor_script),
        cmocka_unit_test(the_corpus_is_as_recorded),
        cmocka_unit_test(a_worker_that_dies_or_hangs_costs_one_case),
        cmocka_unit_test(a_batch_singles_out_its_wrong_case),
        cmocka_unit_test(the_reference_interpreter_is_a_second_opinion),
        cmocka_unit_test(jaxlib_verifies_generated_modules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
