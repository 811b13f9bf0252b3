/* Generated and mutated onnx. tests/mlir/onnx has the meaning of each op. */
#include "dialect/onnx/generate.h"
#include "gen/mutator.h"
#include "ir/verify.h"
#include "tests/support.h"

static mf_gen_options onnx_options(void) {
    return (mf_gen_options){.dialect = mf_find_dialect(test_registry(), mf_span_of("onnx")),
                            .latitude = MF_RELAXED,
                            .ops = 20,
                            .input_sets = 1};
}

static void check_case(const mf_case *test, int opset, mf_tally *tally) {
    assert_ok(mf_verify(test->module, &error));
    assert_non_null(mf_attr_of(test->module->root, "onnx.opset"));
    assert_int_equal(mf_onnx_opset(test->module), opset);
    MF_WALK (op, test->module->root)
        if (mf_onnx_is_refused(op))
            fail_msg("%s is not of opset %d", op->name, opset);
    assert_int_equal(mf_tally_run(test, &test->inputs.items[0],
                                  &(mf_run_options){MF_RELAXED, test_limits()}, tally),
                     MF_OK);
}

static void cases_are_sharp_and_have_every_opset(void **state) {
    mf_gen_options options = onnx_options();
    mf_tally tally = {0};
    unsigned opsets = 0;
    for (uint64_t i = 0; i < 500; i++) {
        mf_choices choices = mf_choices_from_seed(3, i);
        mf_case test = mf_generate(test_registry(), &options, &choices);
        check_case(&test, mf_onnx_opset(test.module), &tally);
        opsets |= 1U << mf_onnx_opset(test.module);
        mf_case_free(&test);
    }
    assert_int_equal(opsets, (1U << 24) - (1U << 13));
    assert_true(mf_sharpness(&tally) >= 0.95);
}

static void each_row_with_a_weight_is_made(void **state) {
    const mf_registry *registry = test_registry();
    mf_gen_options options = onnx_options();
    MF_EACH (i, registry->kinds) {
        options.focus = registry->kinds.items[i];
        if (options.focus->dialect != options.dialect || !options.focus->def->weight)
            continue;
        mf_choices choices = mf_choices_from_seed(4, (uint64_t)i);
        mf_case test = mf_generate(registry, &options, &choices);
        if (!mf_meets_demands(&options, &test))
            fail_msg("no case has %s", options.focus->name);
        mf_case_free(&test);
    }
}

static void mutants_keep_to_their_opset(void **state) {
    enum { CHAINS = 100, GENERATIONS = 10 };
    mf_gen_options options = onnx_options();
    int made = 0;
    for (uint64_t i = 0; i < CHAINS; i++) {
        mf_choices choices = mf_choices_from_seed(5, i);
        mf_case test = mf_generate(test_registry(), &options, &choices), next;
        int opset = mf_onnx_opset(test.module);
        for (int k = 0; k < GENERATIONS; k++) {
            if (!mf_mutate(&test, &options, &choices, &next))
                continue;
            mf_case_free(&test);
            test = next;
            check_case(&test, opset, &(mf_tally){0});
            made++;
        }
        mf_case_free(&test);
    }
    assert_at_least(made, CHAINS * GENERATIONS * 9 / 10);
}

static void a_reduced_case_keeps_its_opset(void **state) {
    char *path =
        scratch_file("relu.mlir", "// input: dense<[1.0, 2.0]> : tensor<2xf32>\n"
                                  "module attributes {onnx.opset = 14} {\n"
                                  "  func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {\n"
                                  "    %0 = \"onnx.Neg\"(%x) : (tensor<2xf32>) -> tensor<2xf32>\n"
                                  "    %1 = \"onnx.Relu\"(%0) : (tensor<2xf32>) -> tensor<2xf32>\n"
                                  "    return %1 : tensor<2xf32>\n"
                                  "  }\n"
                                  "}\n");
    expect_run(run_misfold("reduce", path, "--test", "grep -q Relu"), 0, "onnx.opset = 14");
    free(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(cases_are_sharp_and_have_every_opset),
                                       cmocka_unit_test(each_row_with_a_weight_is_made),
                                       cmocka_unit_test(mutants_keep_to_their_opset),
                                       cmocka_unit_test(a_reduced_case_keeps_its_opset)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
