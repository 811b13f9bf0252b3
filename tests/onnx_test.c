/* .onnx files, and the targets that take them, against the real engines. */
#include "tests/hunt_support.h"

#define PYTHON                                                                                     \
    "\"${MISFOLD_ONNXRUNTIME_PYTHON:-${XDG_CACHE_HOME:-$HOME/.cache}/misfold/engines/"             \
    "onnxruntime/bin/python3}\""
#define PLANTED(fault)                                                                             \
    "export REAL_PYTHON=" PYTHON " PLANT=" fault "\n"                                              \
    "export MISFOLD_ONNXRUNTIME_PYTHON=\"$CHECKOUT/tests/onnx/python\"\n"
#define RUNTIME " --input x=x.npy --target onnxruntime:session.x64quantprecision=1"

static void require_engine(const char *name) {
    mf_target target = open_test_target(name);
    mf_close_target(&target);
}

static void require_models(void) {
    require_engine("onnxruntime");
    free(shell_output(0, "[ -e line.onnx ] || " PYTHON " \"$CHECKOUT/tests/onnx/models.py\""));
}

static void a_model_means_the_same_however_it_was_saved(void **state) {
    require_models();
    expect_shell(0, "dense<5.0> : tensor<7x4x32xf32>",
                 "set -e; input='x=dense<2.0> : tensor<7x4x32xf32>'\n"
                 "misfold opt apart/line.onnx -o written.onnx\n"
                 "misfold eval line.onnx --input \"$input\" | tee first\n"
                 "for file in unsorted function apart/line written; do\n"
                 "  misfold eval $file.onnx --input \"$input\" | cmp - first\n"
                 "done");
    expect_shell(0, "batch", "misfold opt written.onnx");
}

static void damage_and_absent_data_are_named(void **state) {
    require_models();
    expect_shell(2, "outside the model's folder", "misfold opt outside/line.onnx 2>&1");
    expect_shell(2, "'data', which must lie beside the model",
                 "cp apart/line.onnx alone.onnx; misfold opt alone.onnx 2>&1");
    expect_shell(2, "the tensor 'three'",
                 "cp -r apart short; truncate -s 9 short/data; misfold opt short/line.onnx 2>&1");
    expect_shell(0, "damaged",
                 "for size in 3 40 150 $(($(wc -c <line.onnx) - 6)); do\n"
                 "  head -c $size line.onnx >cut.onnx; misfold opt cut.onnx 2>&1\n"
                 "  [ $? = 2 ] || exit 1\n"
                 "done");
}

static void deep_models_agree_and_so_do_their_fused_forms(void **state) {
    require_models();
    expect_shell(0, "com.microsoft.SkipLayerNormalization", "misfold opt float_optimised.onnx");
    free(shell_output(0,
                      "set -e; for kind in float dynamic static; do\n"
                      "  misfold diff $kind.onnx" RUNTIME "\n"
                      "  misfold diff ${kind}_optimised.onnx" RUNTIME "\n"
                      "  misfold diff $kind.onnx --input x=x.npy --against ${kind}_optimised.onnx\n"
                      "done"));
}

static void a_fault_in_the_runtime_is_located(void **state) {
    require_models();
    expect_shell(1, "layer5/MatMul",
                 PLANTED("layer5/MatMul:1:1.01:0") "misfold diff float.onnx" RUNTIME);
    expect_shell(1, "layer5/MatMul",
                 PLANTED("layer5/MatMul_quant:3:1:2") "misfold diff dynamic.onnx" RUNTIME);
}

static void a_fault_in_an_optimiser_is_located(void **state) {
    require_models();
    expect_shell(1, "layer6/MatMul",
                 PYTHON " \"$CHECKOUT/tests/onnx/plant.py\" float_optimised.onnx wrong.onnx "
                        "layer6/MatMul:1:1.01:0\n"
                        "misfold diff float.onnx --input x=x.npy --against wrong.onnx");
}

static void the_corpora_are_as_recorded(void **state) {
    for (const char *const *name = MF_WORDS("onnxruntime", "openvino", "tvm"); *name; name++) {
        require_engine(*name);
        char *script = mf_format("misfold regress \"$CHECKOUT/corpus/%s\" --json", *name);
        json_t *summary = shell_json(0, script), *outcomes = json_object_get(summary, "outcomes");
        assert_at_least(mf_count_at(outcomes, "known"), 6);
        json_decref(summary);
        free(script);
    }
}

static void what_openvino_may_round_is_permitted(void **state) {
    require_engine("openvino");
    expect_shell(0, "",
                 "for case in \"$CHECKOUT\"/tests/onnx/permitted/*.mlir; do\n"
                 "    misfold diff \"$case\" || exit 1\n"
                 "done");
}

static void a_finding_names_its_optimiser_and_its_script_stands_alone(void **state) {
    require_engine("onnxruntime");
    expect_shell(
        1, "The bug is there.",
        "mkdir seeds && cp \"$CHECKOUT\"/corpus/onnxruntime/transposed_matrix_by* seeds\n"
        "misfold fuzz --target onnxruntime:default --no-known --corpus seeds --cases 1 --jobs 1 "
        "--out one >/dev/null\n"
        "grep -q MatmulTransposeFusion one/findings/*/finding.json || exit 2\n"
        "grep -q \"make_node('MatMul'\" one/findings/*/repro_onnx.py || exit 2\n"
        "grep -q 'onnx__MatMul.html): It is' one/findings/*/report.md || exit 2\n"
        "misfold opt one/findings/*/model.onnx | grep -q onnx.MatMul || exit 2\n" PYTHON
        " one/findings/*/repro.py");
}

static json_t *hunt(const char *name, int cases, int ops) {
    require_engine(name);
    char *script = mf_format("misfold fuzz --target %s --cases %d --ops %d --seed 1 --jobs 1 "
                             "--out %s --json || [ $? = 1 ]",
                             name, cases, ops, name);
    json_t *summary = shell_json(0, script);
    assert_at_least(mf_count_at(json_object_get(summary, "verdicts"), "agree"), cases * 7 / 10);
    free(script);
    return summary;
}

static void generated_cases_run_on_each_engine(void **state) {
    json_t *summary = hunt("onnxruntime", 60, 12), *fired = json_object_get(summary, "fired");
    assert_at_least(mf_count_at(fired, "ConstantFolding"), 5);
    assert_int_equal(json_integer_value(json_object_get(fired, "MemcpyTransformer")), 0);
    assert_non_null(json_object_get(fired, "MemcpyTransformer"));
    json_decref(summary);
    json_decref(hunt("openvino", 20, 2));
    json_decref(hunt("tvm", 10, 2));
}

static void a_wrong_option_is_named(void **state) {
    require_engine("onnxruntime");
    expect_shell(2, "takes one of none basic", "misfold fuzz --target onnxruntime:level=3 2>&1");
    expect_shell(2, "has no option 'levle'", "misfold fuzz --target onnxruntime:levle=all 2>&1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_means_the_same_however_it_was_saved),
        cmocka_unit_test(damage_and_absent_data_are_named),
        cmocka_unit_test(deep_models_agree_and_so_do_their_fused_forms),
        cmocka_unit_test(a_fault_in_the_runtime_is_located),
        cmocka_unit_test(a_fault_in_an_optimiser_is_located),
        cmocka_unit_test(the_corpora_are_as_recorded),
        cmocka_unit_test(what_openvino_may_round_is_permitted),
        cmocka_unit_test(a_finding_names_its_optimiser_and_its_script_stands_alone),
        cmocka_unit_test(generated_cases_run_on_each_engine),
        cmocka_unit_test(a_wrong_option_is_named)};
    return cmocka_run_group_tests(tests, enter_scratch, NULL);
}
