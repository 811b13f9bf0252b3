/* Judging in steps, and the f64 reference. The target is misfold's own machine code, made to go
 * wrong on chosen lines. */
#include "eval/edit.h"
#include "oracles/judge/reference.h"
#include "oracles/judge/stepwise.h"
#include "oracles/run/observe.h"
#include "tests/support.h"

enum { CALL_LINE = 5, DOT_LINE = 13, SINE_LINE = 14, FINAL_LINE = 19 };

/* Twelve layers in a loop, whose body calls a function. */
static const char *const deep_loop =
    "// input: dense<[0.3, -1.1, 0.7, 1.9]> : tensor<4xf32>\n"
    "func.func @main(%seed: tensor<4xf32>) -> tensor<64xf32> {\n"
    "  %rows = stablehlo.broadcast_in_dim %seed, dims = [1] : (tensor<4xf32>) -> tensor<16x4xf32>\n"
    "  %x = stablehlo.reshape %rows : (tensor<16x4xf32>) -> tensor<64xf32>\n"
    "  %r = call @layers(%x) : (tensor<64xf32>) -> tensor<64xf32>\n"
    "  return %r : tensor<64xf32>\n"
    "}\n"
    "func.func private @layers(%x: tensor<64xf32>) -> tensor<64xf32> {\n"
    "  %w = call @weights() : () -> tensor<64x64xf32> %zero = stablehlo.constant dense<0> : "
    "tensor<i32>\n"
    "  %r:2 = stablehlo.while(%i = %zero, %h = %x) : tensor<i32>, tensor<64xf32> cond {\n"
    "    %n = stablehlo.constant dense<12> : tensor<i32> %go = stablehlo.compare LT, %i, %n : "
    "(tensor<i32>, tensor<i32>) -> tensor<i1>\n"
    "    stablehlo.return %go : tensor<i1> } do {\n"
    "    %d = stablehlo.dot_general %h, %w, contracting_dims = [0] x [0] : (tensor<64xf32>, "
    "tensor<64x64xf32>) -> tensor<64xf32>\n"
    "    %s = stablehlo.sine %d : tensor<64xf32>\n"
    "    %one = stablehlo.constant dense<1> : tensor<i32>\n"
    "    %j = stablehlo.add %i, %one : tensor<i32>\n"
    "    stablehlo.return %j, %s : tensor<i32>, tensor<64xf32>\n"
    "  }\n"
    "  %y = stablehlo.negate %r#1 : tensor<64xf32>\n"
    "  return %y : tensor<64xf32>\n"
    "}\n"
    "func.func private @weights() -> tensor<64x64xf32> {\n"
    "  %k = stablehlo.iota dim = 0 : tensor<4096xf32>\n"
    "  %square = stablehlo.multiply %k, %k : tensor<4096xf32>\n"
    "  %prime = stablehlo.constant dense<1021.0> : tensor<4096xf32>\n"
    "  %half = stablehlo.constant dense<510.0> : tensor<4096xf32>\n"
    "  %scale = stablehlo.constant dense<0.00048828125> : tensor<4096xf32>\n"
    "  %rest = stablehlo.remainder %square, %prime : tensor<4096xf32>\n"
    "  %centred = stablehlo.subtract %rest, %half : tensor<4096xf32>\n"
    "  %flat = stablehlo.multiply %centred, %scale : tensor<4096xf32>\n"
    "  %w = stablehlo.reshape %flat : (tensor<4096xf32>) -> tensor<64x64xf32>\n"
    "  return %w : tensor<64x64xf32>\n"
    "}\n";

typedef struct {
    mf_target_def def;
    const mf_target_def *inner;
    int line;        /* whose results are 1% too large */
    bool only_uncut; /* as with a fusion that further results prevent */
} faulty;

static void scale_result(mf_op *op) {
    mf_value *right = mf_result(op, 0);
    mf_tensor *factor = mf_tensor_filled(MF_F32, mf_shape_of(right->type), (mf_scalar){.f = 1.01});
    mf_op *constant = mf_constant_new(op->module, op->kind->dialect, right->type, factor),
          *product = mf_op_named(op->module, mf_span_of("stablehlo.multiply"));
    mf_replace_uses(right, mf_add_result(product, right->type));
    mf_add_operand(product, right);
    mf_add_operand(product, mf_result(constant, 0));
    mf_insert(op->block, op->next, product);
    mf_insert(op->block, product, constant);
    mf_release(factor);
}

static mf_status run_faulty(mf_target *target, const mf_case *test, const char *options,
                            mf_outcome *outcome, mf_error *error) {
    const faulty *fault = (const faulty *)target->def;
    mf_case wrong = mf_case_clone(test);
    bool shows = !fault->only_uncut || mf_signature(test->entry)->results.count == 1;
    MF_WALK (op, wrong.module->root)
        if (shows && fault->line && op->location.line == fault->line)
            scale_result(op);
    mf_status status = fault->inner->run(target, &wrong, options, outcome, error);
    mf_case_free(&wrong);
    return status;
}

static void expect_steps(int line, bool only_uncut, mf_verdict verdict, int wrong_line) {
    mf_target target = open_test_target("native");
    faulty fault = {*target.def, target.def, line, only_uncut};
    fault.def.run = run_faulty;
    target.def = &fault.def;
    target.latitude = MF_RELAXED;
    mf_case test = load_test_case(deep_loop);
    mf_judgement judgement;
    mf_steps steps;
    char *options;
    target.scrutiny.band = MF_BAND_ALWAYS;
    assert_ok(mf_check_in_depth(&target, &test, false, &judgement, &options, &steps, &error));
    free(options);
    assert_true(steps.hidden_by_cuts == only_uncut);
    assert_true((steps.segment.module != NULL) == (line != 0));
    if (line && !only_uncut) {
        mf_judgement alone;
        assert_ok(mf_check(&target, &steps.segment, "", &alone, &error));
        assert_int_equal(alone.verdict, verdict);
        assert_in_range(mf_count_ops(steps.segment.module->root), 1, 16);
        mf_judgement_free(&alone);
    }
    assert_int_equal(judgement.verdict, verdict);
    assert_int_equal(steps.wrong_line, wrong_line);
    assert_true(steps.cuts >= 12);
    mf_steps_free(&steps);
    mf_judgement_free(&judgement);
    mf_case_free(&test);
    mf_close_target(&target);
}

static void a_right_model_agrees(void **state) {
    mf_case test = load_test_case(deep_loop);
    mf_expectation whole;
    assert_ok(mf_expect_case(&test, MF_RELAXED, test_limits(), &whole, &error));
    assert_int_equal(whole.all.meaningful, 0);
    mf_expectation_free(&whole);
    mf_case_free(&test);
    expect_steps(0, false, MF_VERDICT_AGREE, 0);
}

static void a_fault_is_put_on_its_line(void **state) {
    expect_steps(DOT_LINE, false, MF_VERDICT_MISCOMPILE, DOT_LINE);
    expect_steps(SINE_LINE, false, MF_VERDICT_MISCOMPILE, SINE_LINE);
    expect_steps(FINAL_LINE, false, MF_VERDICT_MISCOMPILE, FINAL_LINE);
}

static void a_fault_that_the_cuts_hide_is_found_without_them(void **state) {
    expect_steps(DOT_LINE, true, MF_VERDICT_SUSPECT, CALL_LINE);
}

/* Runs each custom call as the identity. */
static mf_status run_knowing_all(mf_target *target, const mf_case *test, const char *options,
                                 mf_outcome *outcome, mf_error *error) {
    mf_case known = mf_case_clone(test);
    mf_op *call = mf_entry_block(&known)->first;
    while (!mf_streq(call->name, "stablehlo.custom_call"))
        call = call->next;
    mf_replace_uses(mf_result(call, 0), mf_operand_value(call, 0));
    mf_erase(call);
    mf_status status =
        ((const faulty *)target->def)->inner->run(target, &known, options, outcome, error);
    mf_case_free(&known);
    return status;
}

/* The branch leaves the uncut model with no envelope at all. */
static void steps_do_not_clear_an_unknown_result(void **state) {
    mf_target target = open_test_target("native");
    faulty knowing = {*target.def, target.def};
    knowing.def.run = run_knowing_all;
    target.def = &knowing.def;
    mf_case test =
        load_test_case("// input: dense<1> : tensor<i32>\n"
                       "func.func @main(%x: tensor<i32>) -> (tensor<i32>, tensor<i32>) {\n"
                       "  %u = stablehlo.custom_call @mine(%x) : (tensor<i32>) -> tensor<i32>\n"
                       "  %c = \"stablehlo.case\"(%u) ({ stablehlo.return %x : tensor<i32> }, {\n"
                       "    %n = stablehlo.negate %x : tensor<i32>\n"
                       "    stablehlo.return %n : tensor<i32> }) : (tensor<i32>) -> tensor<i32>\n"
                       "  %s = stablehlo.add %c, %c : tensor<i32>\n"
                       "  return %u, %s : tensor<i32>, tensor<i32>\n}\n");
    for (int waived = 0; waived < 2; waived++) {
        mf_judgement judgement;
        mf_steps steps;
        char *options;
        target.scrutiny = (mf_scrutiny){MF_BAND_ALWAYS, (int[]){0}, waived};
        assert_ok(mf_check_in_depth(&target, &test, true, &judgement, &options, &steps, &error));
        assert_int_equal(judgement.verdict, waived ? MF_VERDICT_AGREE : MF_VERDICT_INCONCLUSIVE);
        free(options);
        mf_steps_free(&steps);
        mf_judgement_free(&judgement);
    }
    mf_case_free(&test);
    mf_close_target(&target);
}

/* 0x3F800000 is 1 in f32, where 2^24 + 1 rounds to 2^24. */
static void the_reference_is_wide_but_for_bitcasts(void **state) {
    mf_case test =
        load_test_case("// input: dense<0x3F800000> : tensor<ui32>\n"
                       "func.func @main(%bits: tensor<ui32>) -> tensor<f32> {\n"
                       "  %one = stablehlo.bitcast_convert %bits : (tensor<ui32>) -> tensor<f32>\n"
                       "  %large = stablehlo.constant dense<16777216.0> : tensor<f32>\n"
                       "  %sum = stablehlo.add %large, %one : tensor<f32>\n"
                       "  return %sum : tensor<f32>\n"
                       "}\n");
    mf_tensors wide = {0}, narrow = {0};
    assert_ok(mf_results_in_f64(&test, test_limits(), &wide, &error));
    assert_ok(mf_run_flat(&(mf_run_options){MF_NOMINAL, test_limits()}, test.entry,
                          test.inputs.items, &narrow, &error));
    assert_true(mf_get(wide.items[0], 0).f == 16777217);
    assert_true(mf_relative_error(narrow.items[0], wide.items[0]) == 1 / 16777217.0);
    mf_tensors_free(&wide);
    mf_tensors_free(&narrow);
    mf_case_free(&test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_right_model_agrees),
        cmocka_unit_test(a_fault_is_put_on_its_line),
        cmocka_unit_test(a_fault_that_the_cuts_hide_is_found_without_them),
        cmocka_unit_test(steps_do_not_clear_an_unknown_result),
        cmocka_unit_test(the_reference_is_wide_but_for_bitcasts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
