/* The targets that run in TensorFlow, against the real one. */
#include "tests/hunt_support.h"

static void require_engine(void) {
    mf_target target = open_test_target("tf");
    mf_close_target(&target);
}

/* Each is kept as a failure on this version, so `regress` calls it known while it still fails. */
static void the_corpus_still_fails(void **state) {
    require_engine();
    json_t *summary = shell_json(0, "misfold regress \"$CHECKOUT/corpus/tensorflow\" --json");
    assert_true(length_of(summary, "results") > 0);
    assert_int_equal(
        json_integer_value(json_object_get(json_object_get(summary, "outcomes"), "known")),
        length_of(summary, "results"));
    json_decref(summary);
}

static void generated_cases_run_on_each_target(void **state) {
    require_engine();
    for (const char *const *name =
             MF_WORDS("tf", "tflite:converter", "tf-passes:tf-shape-inference");
         *name; name++) {
        char *script = mf_format("misfold fuzz --target %s --cases 96 --ops 6 --seed 1 --jobs 1 "
                                 "--out 'out-%s' --json || [ $? = 1 ]",
                                 *name, *name);
        json_t *summary = shell_json(0, script);
        assert_in_range(
            json_integer_value(json_object_get(json_object_get(summary, "verdicts"), "agree")), 88,
            96);
        json_decref(summary);
        free(script);
    }
}

static void a_finding_is_blamed_and_its_script_stands_alone(void **state) {
    require_engine();
    expect_shell(0, "constant_folding",
                 "misfold reduce \"$CHECKOUT/corpus/tensorflow/bias_add_to_zeros_in_nchw.mlir\" -o "
                 "small.mlir --json");
    expect_shell(
        1, "The bug is there.",
        "mkdir seeds && cp \"$CHECKOUT/corpus/tensorflow/round_of_integers.mlir\" seeds\n"
        "misfold fuzz --target tf --corpus seeds --cases 1 --jobs 1 --out round >/dev/null\n"
        "test -s round/findings/*/graph.pbtxt || exit 2\n"
        "\"${MISFOLD_TF_PYTHON:-${XDG_CACHE_HOME:-$HOME/.cache}/misfold/engines/tensorflow/bin/"
        "python3}\" round/findings/*/repro.py");
}

static void tflite_is_not_held_to_infinities(void **state) {
    require_engine();
    expect_shell(3, "promises nothing",
                 "cat >log.mlir <<'END'\n"
                 "// input: dense<0.0> : tensor<f32>\n"
                 "func.func @main(%x: tensor<f32>) -> tensor<f32> {\n"
                 "  %y = \"tf.Log\"(%x) : (tensor<f32>) -> tensor<f32>\n"
                 "  return %y : tensor<f32>\n}\nEND\n"
                 "misfold diff log.mlir --target tflite");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_corpus_still_fails),
        cmocka_unit_test(tflite_is_not_held_to_infinities),
        cmocka_unit_test(generated_cases_run_on_each_target),
        cmocka_unit_test(a_finding_is_blamed_and_its_script_stands_alone)};
    return cmocka_run_group_tests(tests, enter_scratch, NULL);
}
