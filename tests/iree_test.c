/* The targets that run in IREE, against the real one. */
#include "tests/hunt_support.h"

#define PYTHON                                                                                     \
    "\"${MISFOLD_IREE_PYTHON:-${XDG_CACHE_HOME:-$HOME/.cache}/misfold/engines/iree/bin/python3}\""

static void require_engine(void) {
    mf_target target = open_test_target("iree");
    mf_close_target(&target);
}

/* Its `versions` lines say what this release does with each case. */
static void the_corpus_is_as_recorded(void **state) {
    require_engine();
    json_t *summary = shell_json(0, "misfold regress \"$CHECKOUT/corpus/iree\" --json"),
           *outcomes = json_object_get(summary, "outcomes");
    assert_at_least(mf_count_at(outcomes, "known"), 3);
    assert_int_equal(mf_count_at(outcomes, "fixed"), 0);
    json_decref(summary);
}

static void every_kind_of_value_comes_back(void **state) {
    require_engine();
    expect_shell(
        0, "agree",
        "cat >kinds.mlir <<'END'\n"
        "// input: 3 : index\n"
        "// input: dense<[1.5, -2.0, 8.0]> : tensor<3xbf16>\n"
        "// input: dense<[true, false]> : tensor<2xi1>\n"
        "// input: dense<1.0000000001> : tensor<f64>\n"
        "func.func @f(%s: index, %b: tensor<?xbf16>, %p: tensor<2xi1>, %d: tensor<f64>)\n"
        "    -> (index, tensor<?xbf16>, tensor<2xi1>, tensor<f64>) {\n"
        "  %t = arith.muli %s, %s : index\n"
        "  %c = arith.negf %b : tensor<?xbf16>\n"
        "  %e = arith.addf %d, %d : tensor<f64>\n"
        "  return %t, %c, %p, %e : index, tensor<?xbf16>, tensor<2xi1>, tensor<f64>\n}\nEND\n"
        "misfold diff kinds.mlir --target iree:default");
}

static void bad_flags_are_refused_at_once(void **state) {
    require_engine();
    expect_shell(2, "no-such-flag", "misfold fuzz --target iree:no-such-flag --out none 2>&1");
    expect_shell(2, "names a file or a program",
                 "misfold fuzz --target iree:llvmcpu-embedded-linker-path=true --out none 2>&1");
}

static void a_finding_is_blamed_and_its_script_stands_alone(void **state) {
    require_engine();
    expect_shell(
        1, "The bug is there.",
        "mkdir seeds && cp \"$CHECKOUT/corpus/iree/add_of_booleans.mlir\" seeds\n"
        "misfold fuzz --target iree:default --no-known --corpus seeds --cases 1 --jobs 1 --out add "
        ">/dev/null\n"
        "grep -q 'phase input' add/findings/*/finding.json || exit 2\n" PYTHON
        " add/findings/*/repro.py");
}

static void generated_cases_run_in_each_dialect(void **state) {
    require_engine();
    json_t *summary =
        shell_json(0, "misfold fuzz --target iree --cases 15 --ops 3 --seed 1 --jobs 1 "
                      "--case-timeout 300 --out all --json || [ $? = 1 ]");
    assert_at_least(mf_count_at(json_object_get(summary, "verdicts"), "agree"), 11);
    json_decref(summary);
}

static void the_wheels_passes_are_a_target(void **state) {
    require_engine();
    json_t *summary = shell_json(0, "misfold fuzz --target iree-opt:cse --dialect tosa --cases 100 "
                                    "--seed 1 --jobs 1 --out passes --json");
    assert_at_least(mf_count_at(json_object_get(summary, "verdicts"), "agree"), 95);
    json_decref(summary);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_corpus_is_as_recorded),
        cmocka_unit_test(every_kind_of_value_comes_back),
        cmocka_unit_test(bad_flags_are_refused_at_once),
        cmocka_unit_test(a_finding_is_blamed_and_its_script_stands_alone),
        cmocka_unit_test(generated_cases_run_in_each_dialect),
        cmocka_unit_test(the_wheels_passes_are_a_target)};
    return cmocka_run_group_tests(tests, enter_scratch, NULL);
}
