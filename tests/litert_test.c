/* The target litert, against the real engine. */
#include "tests/hunt_support.h"

#define PYTHON                                                                                     \
    "\"${MISFOLD_LITERT_PYTHON:-${XDG_CACHE_HOME:-$HOME/.cache}/misfold/engines/litert/bin/"       \
    "python3}\""

static void require_engine(void) {
    mf_target target = open_test_target("litert");
    mf_close_target(&target);
}

static void the_corpus_is_as_recorded(void **state) {
    require_engine();
    json_t *summary = shell_json(0, "misfold regress \"$CHECKOUT/corpus/litert\" --json"),
           *outcomes = json_object_get(summary, "outcomes");
    assert_at_least(mf_count_at(outcomes, "known"), 8);
    assert_int_equal(mf_count_at(outcomes, "fixed"), 0);
    json_decref(summary);
}

/* Convolutions in int8, so many that no bounds reach the end. */
static void write_deep_model(void) {
    enum { LAYERS = 10, WEIGHTS = 8 * 3 * 3 * 8 };
    const char *image = "tensor<1x8x8x8x!quant.uniform<i8:f32, 0.031:-3>>",
               *filter = "tensor<8x3x3x8x!quant.uniform<i8:f32, 0.0017>>",
               *bias = "tensor<8x!quant.uniform<i32:f32, 5.27e-5>>";
    mf_buffer text = {0};
    mf_appendf(&text,
               "func.func @main(%%x0: %s) -> %s {\n"
               "%%b = \"tfl.pseudo_qconst\"() {value = dense<900> : tensor<8xi32>} : () -> %s\n",
               image, image, bias);
    for (int i = 0; i < LAYERS; i++) {
        mf_appendf(&text, "%%w%d = \"tfl.pseudo_qconst\"() {value = dense<\"0x", i);
        for (uint64_t k = 0; k < WEIGHTS; k++)
            mf_appendf(&text, "%02X", (uint8_t)(mf_hash_number(k, (uint64_t)i) % 255 - 127));
        mf_appendf(
            &text,
            "\"> : tensor<8x3x3x8xi8>} : () -> %s\n"
            "%%x%d = \"tfl.conv_2d\"(%%x%d, %%w%d, %%b) {fused_activation_function = \"NONE\", "
            "padding = \"SAME\", stride_h = 1 : i32, stride_w = 1 : i32} : (%s, %s, %s) -> %s "
            "loc(\"net/layer%d/conv_2d\")\n",
            filter, i + 1, i, i, image, filter, bias, image, i);
    }
    mf_appendf(&text, "return %%x%d : %s\n}\n", LAYERS, image);
    free(scratch_file("deep.mlir", text.bytes));
    mf_buffer_free(&text);
    free(shell_output(0, "misfold opt deep.mlir -o deep.tflite"));
}

static void a_deep_model_agrees_and_a_wrong_zero_point_is_located(void **state) {
    require_engine();
    write_deep_model();
    expect_shell(0, "agree", "misfold diff deep.tflite --target litert");
    expect_shell(1, "(net/layer6), result 0",
                 "export REAL_PYTHON=" PYTHON " PLANT=layer6\n"
                 "export MISFOLD_LITERT_PYTHON=\"$CHECKOUT/tests/litert/python\"\n"
                 "misfold diff deep.tflite --target litert");
}

static void a_finding_has_its_model_and_its_script_stands_alone(void **state) {
    require_engine();
    expect_shell(1, "The bug is there.",
                 "mkdir seeds && cp \"$CHECKOUT/corpus/litert/quantize_wraps_round.mlir\" seeds\n"
                 "misfold fuzz --target litert:builtin --no-known --corpus seeds --cases 1 --jobs "
                 "1 --out one "
                 ">/dev/null\n"
                 "grep -q 'reference kernels' one/findings/*/finding.json || exit 2\n"
                 "misfold opt one/findings/*/model.tflite | grep -q tfl.quantize || exit 2\n" PYTHON
                 " one/findings/*/repro.py");
}

static void generated_cases_run_in_both_dialects(void **state) {
    require_engine();
    json_t *summary = shell_json(0, "misfold fuzz --target litert --cases 64 --ops 3 --seed 1 "
                                    "--jobs 1 --out all --json || [ $? = 1 ]");
    assert_at_least(mf_count_at(json_object_get(summary, "verdicts"), "agree"), 50);
    json_decref(summary);
}

static void the_tail_of_the_logistic_may_be_an_exponential(void **state) {
    require_engine();
    expect_shell(0, "agree",
                 "cat >tail.mlir <<'END'\n"
                 "// input: dense<[-8.99, -9.01, -11.0, -14.0]> : tensor<4xf32>\n"
                 "func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {\n"
                 "  %0 = stablehlo.logistic %x : tensor<4xf32>\n"
                 "  return %0 : tensor<4xf32>\n}\nEND\n"
                 "misfold diff tail.mlir --target litert:reference");
}

static void large_exponentials_and_whole_powers_may_lose_digits(void **state) {
    require_engine();
    expect_shell(
        0, "agree",
        "cat >power.mlir <<'END'\n"
        "// input: dense<45.0> : tensor<8xf32>\n"
        "// input: dense<0.71613157> : tensor<8xf32>\n"
        "// input: dense<16.0> : tensor<f32>\n"
        "!v = tensor<8xf32>\n"
        "func.func @main(%x: !v, %b: !v, %n: tensor<f32>) -> !v {\n"
        "  %0 = tfl.pow(%b, %n) : (!v, tensor<f32>) -> !v\n"
        "  return %0 : !v\n}\nEND\n"
        "sed 's/tfl.pow.*/stablehlo.exponential_minus_one %x : !v/' power.mlir >exp.mlir\n"
        "misfold diff power.mlir --target litert && misfold diff exp.mlir --target litert");
}

static void hard_swish_may_lose_steps_of_a_fine_result(void **state) {
    require_engine();
    expect_shell(0, "agree",
                 "cat >swish.mlir <<'END'\n"
                 "// input: dense<[-117, -126, -112]> : tensor<3xi8>\n"
                 "!x = tensor<3x!quant.uniform<i8:f32, 0.12751685082912445:-110>>\n"
                 "!y = tensor<3x!quant.uniform<i8:f32, 0.001620240742340684:103>>\n"
                 "func.func @main(%x: !x) -> !y {\n"
                 "  %0 = \"tfl.hard_swish\"(%x) : (!x) -> !y\n"
                 "  return %0 : !y\n}\nEND\n"
                 "misfold diff swish.mlir --target litert");
}

/* Whether hunts take the op that gives the function's result. */
static void expect_hunted(mf_target *target, bool hunted, const char *function) {
    char *text = mf_format("// input: dense<1> : tensor<1x1xi8>\n"
                           "!a = tensor<1x1x!quant.uniform<i8:f32, 0.5>>\n"
                           "!b = tensor<1x1x!quant.uniform<i8:f32, 0.25>>\n%s",
                           function);
    mf_case test = load_test_case(text);
    assert_int_equal(mf_target_accepts(target, mf_operand_value(mf_return_of(test.entry), 0)->op),
                     hunted);
    mf_case_free(&test);
    free(text);
}

#define RELU_OF_PRODUCT(type)                                                                      \
    "func.func @main(%x: !a) -> " type " {\n"                                                      \
    "%p = \"tfl.batch_matmul\"(%x, %x) : (!a, !a) -> !a\n"                                         \
    "%r = \"tfl.relu\"(%p) : (!a) -> " type "\nreturn %r : " type "\n}"

#define RESCALED_POWER(exponent)                                                                   \
    "!f = tensor<1x1xf32>\nfunc.func @main(%x: !a) -> !b {\n"                                      \
    "%d = \"tfl.dequantize\"(%x) : (!a) -> !f\n"                                                   \
    "%e = \"tfl.pseudo_const\"() <{value = dense<" exponent "> : !f}> : () -> !f\n"                \
    "%p = tfl.pow %d, %e : !f\n"                                                                   \
    "%r = \"tfl.quantize\"(%p) <{qtype = !b}> : (!f) -> !b\nreturn %r : !b\n}"

static void roundings_that_the_converter_drops_are_not_hunted(void **state) {
    mf_target target = open_test_target("litert");
    expect_hunted(&target, true, RESCALED_POWER("2.0"));
    expect_hunted(&target, false, RESCALED_POWER("1.0"));
    expect_hunted(&target, false,
                  "!f = tensor<1x1xf32>\nfunc.func @main(%x: !a) -> !b {\n"
                  "%d = stablehlo.uniform_dequantize %x : (!a) -> !f\n"
                  "%z = stablehlo.constant dense<0.0> : tensor<f32>\n"
                  "%s = stablehlo.reduce(%d init: %z) applies stablehlo.add across dimensions = [] "
                  ": (!f, tensor<f32>) -> !f\n"
                  "%r = stablehlo.uniform_quantize %s : (!f) -> !b\nreturn %r : !b\n}");
    expect_hunted(&target, true, RELU_OF_PRODUCT("!a"));
    expect_hunted(&target, false, RELU_OF_PRODUCT("!b"));
    expect_hunted(
        &target, false,
        "func.func @main(%x: !a) -> !b {\n"
        "%i = \"tfl.pseudo_const\"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>\n"
        "%r = \"tfl.sum\"(%x, %i) <{keep_dims = true}> : (!a, tensor<i32>) -> !b\n"
        "return %r : !b\n}");
    mf_close_target(&target);
}

/* Each input is at a tie when the kernel quantises it, and all of them go the same way. */
static void equal_inputs_round_alike(void **state) {
    require_engine();
    free(scratch_file(
        "ties.mlir",
        "// input: dense<[[[[1.0007828, -1.0007828, -1.0007828, -1.0007828], [1.0007828, "
        "-1.0007828, 1.0007828, 1.0007828]]]]> : tensor<1x1x2x4xf32>\n"
        "// input: dense<[1, 1, 2, 1]> : tensor<4xi32>\n"
        "// input: dense<0.0> : tensor<1xf32>\n"
        "// input: dense<1> : tensor<1x1x2x4xi8>\n"
        "!w = tensor<1x1x2x4x!quant.uniform<i8<-127:127>:f32, 0.06179555>>\n"
        "func.func @main(%x: tensor<1x1x2x4xf32>, %n: tensor<4xi32>, %b: tensor<1xf32>, %w: !w)\n"
        "    -> tensor<1x1x2x1xf32> {\n"
        "%r = \"tfl.transpose_conv\"(%n, %w, %x, %b) <{fused_activation_function = \"NONE\",\n"
        "    padding = \"SAME\", stride_h = 1 : i32, stride_w = 1 : i32}>\n"
        "    : (tensor<4xi32>, !w, tensor<1x1x2x4xf32>, tensor<1xf32>) -> tensor<1x1x2x1xf32>\n"
        "return %r : tensor<1x1x2x1xf32>\n"
        "}\n"));
    expect_shell(0, "agree", "misfold diff ties.mlir --target litert");
}

static void the_wheels_optimisations_are_a_target(void **state) {
    require_engine();
    expect_shell(0, "agree",
                 "cat >sum.mlir <<'END'\n"
                 "func.func @main(%x: tensor<2xi32>) -> tensor<2xi32> {\n"
                 "  %0 = stablehlo.subtract %x, %x : tensor<2xi32>\n"
                 "  return %0 : tensor<2xi32>\n}\nEND\n"
                 "misfold diff sum.mlir "
                 "--target 'stablehlo-passes:func.func(stablehlo-aggressive-simplification)'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_corpus_is_as_recorded),
        cmocka_unit_test(a_deep_model_agrees_and_a_wrong_zero_point_is_located),
        cmocka_unit_test(a_finding_has_its_model_and_its_script_stands_alone),
        cmocka_unit_test(generated_cases_run_in_both_dialects),
        cmocka_unit_test(the_tail_of_the_logistic_may_be_an_exponential),
        cmocka_unit_test(large_exponentials_and_whole_powers_may_lose_digits),
        cmocka_unit_test(hard_swish_may_lose_steps_of_a_fine_result),
        cmocka_unit_test(roundings_that_the_converter_drops_are_not_hunted),
        cmocka_unit_test(equal_inputs_round_alike),
        cmocka_unit_test(the_wheels_optimisations_are_a_target)};
    return cmocka_run_group_tests(tests, enter_scratch, NULL);
}
