/* The likely band, through `judge`. The observed results are worked out here, as engines would. */
#include "format/npy.h"
#include "oracles/judge/judge.h"
#include "tests/support.h"

#include <jansson.h>
#include <math.h>

static const mf_element bf16 = {MF_KIND_FLOAT, 16, MF_FORMAT_BF16},
                        f16 = {MF_KIND_FLOAT, 16, MF_FORMAT_F16};

/* Near enough to a normal distribution. */
static mf_tensor *normal(mf_element element, mf_dims shape, uint64_t seed) {
    mf_tensor *tensor = mf_tensor_new(element, shape);
    for (int64_t i = 0; i < tensor->count; i++) {
        uint64_t bits = mf_hash_number((uint64_t)i, seed);
        double sum = 0;
        for (int part = 0; part < 3; part++, bits >>= 21)
            sum += (double)(bits & 0x1fffff) * 0x1p-20 - 1;
        mf_set(tensor, i, (mf_scalar){.f = sum});
    }
    return tensor;
}

static char *saved(const char *name, const mf_tensor *tensor) {
    char *path = scratch_path(name);
    mf_buffer bytes = {0};
    assert_ok(mf_append_npy(&bytes, tensor, &error));
    assert_ok(mf_write_file(path, mf_buffer_span(&bytes), &error));
    mf_buffer_free(&bytes);
    return path;
}

/* `other` may be NULL. Releases `observed`, and returns the resolution. */
static double expect_verdict(const char *module, const mf_tensor *input, const mf_tensor *other,
                             mf_tensor *observed, const char *verdict) {
    char *paths[] = {scratch_file("case.mlir", module), saved("y.npy", observed),
                     saved("a.npy", input), other ? saved("b.npy", other) : NULL};
    command_result result = run_misfold("judge", paths[0], "--json", "--observed", paths[1],
                                        "--input", paths[2], other ? "--input" : NULL, paths[3]);
    json_t *object = json_loads(result.out, 0, NULL);
    assert_non_null(object);
    assert_string_equal(json_string_value(json_object_get(object, "verdict")), verdict);
    assert_int_equal(result.status, !mf_streq(verdict, "agree"));
    double resolution = json_number_value(json_object_get(object, "resolution"));
    json_decref(object);
    command_result_free(&result);
    mf_release(observed);
    for (int i = 0; i < MF_COUNT(paths); i++)
        free(paths[i]);
    return resolution;
}

/* Summed in f32 from the right, and scaled. */
static mf_tensor *product(const mf_tensor *a, const mf_tensor *b, double scale) {
    int64_t rows = a->shape.at[0], depth = a->shape.at[1];
    mf_tensor *result = mf_tensor_new(a->element, MF_DIMS(rows, rows));
    for (int64_t i = 0; i < result->count; i++) {
        float sum = 0;
        for (int64_t k = depth; k--;)
            sum += (float)(mf_get(a, i / rows * depth + k).f * mf_get(b, i % rows * depth + k).f);
        mf_set(result, i, (mf_scalar){.f = sum * scale});
    }
    return result;
}

static void expect_matmul(mf_element element, const char *name, int depth, double wrong_scale,
                          double resolution) {
    char *type = mf_format("tensor<6x%dx%s>", depth, name),
         *module = mf_format("func.func @main(%%a: %s, %%b: %s) -> tensor<6x6x%s> {\n"
                             "  %%0 = stablehlo.dot_general %%a, %%b, contracting_dims = [1] x [1] "
                             ": (%s, %s) -> tensor<6x6x%s>\n  return %%0 : tensor<6x6x%s>\n}\n",
                             type, type, name, type, type, name, name);
    mf_tensor *a = normal(element, MF_DIMS(6, depth), 1),
              *b = normal(element, MF_DIMS(6, depth), 2);
    double found = expect_verdict(module, a, b, product(a, b, 1), "agree");
    assert_true(found > 0 && found < resolution);
    expect_verdict(module, a, b, product(a, b, wrong_scale), "suspect");
    mf_release(a);
    mf_release(b);
    free(module);
    free(type);
}

static void errors_inside_a_wide_envelope_are_suspect(void **state) {
    expect_matmul(bf16, "bf16", 100, 0, 0.05);
    expect_matmul(MF_F32, "f32", 4096, 1.001, 1e-4);
}

static mf_tensor *softmax(const mf_tensor *x, double scale) {
    double total = 0;
    mf_tensor *y = mf_tensor_new(x->element, x->shape);
    for (int64_t i = 0; i < x->count; i++)
        total += exp(mf_get(x, i).f);
    for (int64_t i = 0; i < x->count; i++)
        mf_set(y, i, (mf_scalar){.f = scale * exp(mf_get(x, i).f) / total});
    return y;
}

static void a_narrow_softmax_is_held_tightly(void **state) {
    const char *module =
        "func.func @main(%x: tensor<100xf16>) -> tensor<100xf16> {\n"
        "  %e = stablehlo.exponential %x : tensor<100xf16>\n"
        "  %zero = stablehlo.constant dense<0.0> : tensor<f16>\n"
        "  %s = stablehlo.reduce(%e init: %zero) applies stablehlo.add across dimensions = [0] : "
        "(tensor<100xf16>, tensor<f16>) -> tensor<f16>\n"
        "  %b = stablehlo.broadcast_in_dim %s, dims = [] : (tensor<f16>) -> tensor<100xf16>\n"
        "  %y = stablehlo.divide %e, %b : tensor<100xf16>\n  return %y : tensor<100xf16>\n}\n";
    mf_tensor *x = normal(f16, MF_DIMS(100), 3);
    expect_verdict(module, x, NULL, softmax(x, 1), "agree");
    expect_verdict(module, x, NULL, softmax(x, 1.045), "suspect");
    mf_release(x);
}

static void equal_terms_may_be_summed_in_any_order(void **state) {
    enum { TERMS = 1 << 20 };
    const char *modules[] = {
        "func.func @main(%x: tensor<f32>) -> tensor<f32> {\n"
        "  %b = stablehlo.broadcast_in_dim %x, dims = [] : (tensor<f32>) -> tensor<1048576xf32>\n"
        "  %zero = stablehlo.constant dense<0.0> : tensor<f32>\n"
        "  %s = stablehlo.reduce(%b init: %zero) applies stablehlo.add across dimensions = [0] : "
        "(tensor<1048576xf32>, tensor<f32>) -> tensor<f32>\n  return %s : tensor<f32>\n}\n",
        "func.func @main(%x: tensor<f32>) -> tensor<f32> {\n"
        "  %b = stablehlo.broadcast_in_dim %x, dims = [] : (tensor<f32>) -> tensor<1048576xf32>\n"
        "  %one = stablehlo.constant dense<1.0> : tensor<1048576xf32>\n"
        "  %s = stablehlo.dot %b, %one : (tensor<1048576xf32>, tensor<1048576xf32>) -> "
        "tensor<f32>\n"
        "  return %s : tensor<f32>\n}\n"};
    const float term = 0.7047954F;
    mf_tensor *x = mf_tensor_filled(MF_F32, MF_SCALAR_SHAPE, (mf_scalar){.f = term});
    for (int parts = 1; parts <= 64; parts *= parts < 4 ? 2 : 16) {
        float part = 0;
        for (int i = 0; i < TERMS / parts; i++)
            part += term;
        expect_verdict(
            modules[parts == 2 || parts == 64], x, NULL,
            mf_tensor_filled(MF_F32, MF_SCALAR_SHAPE, (mf_scalar){.f = part * (float)parts}),
            "agree");
    }
    mf_release(x);
}

static void expect_judged(const char *text, const char *flag, const char *value, int status,
                          const char *said) {
    expect_run(run_misfold_with(MF_WORDS("judge", "-", flag, value), text), status, said);
}

/* The two sums differ by one rounding, so either may be the larger. */
#define NEAR_TIE(second, observed)                                                                 \
    "// input: dense<[0.1, 0.2, 0.3, 0.7, 1.1, 1.3]> : tensor<6xf32>\n"                            \
    "// observed: dense<[" observed ", 0]> : tensor<2xi32>\n"                                      \
    "func.func @main(%x: tensor<6xf32>) -> tensor<2xi32> {\n"                                      \
    "  %w = stablehlo.constant dense<[[1.1, 1.1, 1.1, 1.1, 1.1, 1.1], [1.1, 1.1, 1.1, 1.1, "       \
    "1.1, " second "]]> : tensor<2x6xf32>\n"                                                       \
    "  %s = stablehlo.dot %w, %x : (tensor<2x6xf32>, tensor<6xf32>) -> tensor<2xf32>\n"            \
    "  %v, %i = chlo.top_k(%s, k = 2) : tensor<2xf32> -> (tensor<2xf32>, tensor<2xi32>)\n"         \
    "  return %i : tensor<2xi32>\n}\n"

static void a_near_tie_may_go_either_way(void **state) {
    expect_judged(NEAR_TIE("1.1000005", "0"), "--min-conclusive", "0", 0, "(sharpness");
    expect_judged(NEAR_TIE("1.1000005", "1"), "--min-conclusive", "0", 0, "(sharpness");
    expect_judged(NEAR_TIE("1.2", "0"), NULL, NULL, 1, "miscompile");
}

static void a_regrouped_sum_is_not_suspect(void **state) {
    expect_judged("// input: dense<1.0> : tensor<f32>\n// input: dense<1.0e-10> : tensor<f32>\n"
                  "// observed: dense<0.0> : tensor<f32>\n"
                  "func.func @main(%x: tensor<f32>, %e: tensor<f32>) -> tensor<f32> {\n"
                  "  %one = stablehlo.constant dense<1.0> : tensor<f32>\n"
                  "  %0 = stablehlo.subtract %one, %x : tensor<f32>\n"
                  "  %1 = stablehlo.add %0, %e : tensor<f32>\n  return %1 : tensor<f32>\n}\n",
                  NULL, NULL, 3, "inconclusive");
}

/* Tensors this large are shaken by other code than small ones. */
static void a_subnormal_operand_may_be_flushed(void **state) {
    expect_judged(
        "// input: dense<1.0e-39> : tensor<4096xf32>\n"
        "// input: dense<100.1> : tensor<4096xf32>\n"
        "// observed: dense<0.0> : tensor<4096xf32>\n"
        "func.func @main(%x: tensor<4096xf32>, %y: tensor<4096xf32>) -> tensor<4096xf32> {\n"
        "  %0 = stablehlo.multiply %x, %y : tensor<4096xf32>\n"
        "  return %0 : tensor<4096xf32>\n}\n",
        NULL, NULL, 3, "inconclusive");
}

static void terms_that_nearly_cancel_may_give_zero(void **state) {
    expect_judged(
        "// input: dense<[5.0, -5.0, 5.0e-309]> : tensor<3xf64>\n"
        "// observed: dense<true> : tensor<i1>\n"
        "func.func @main(%x: tensor<3xf64>) -> tensor<i1> {\n"
        "  %w = stablehlo.constant dense<[3.0, 3.0, 4.0]> : tensor<3xf64>\n"
        "  %s = stablehlo.dot %x, %w : (tensor<3xf64>, tensor<3xf64>) -> tensor<f64>\n"
        "  %zero = stablehlo.constant dense<0.0> : tensor<f64>\n"
        "  %0 = stablehlo.compare EQ, %s, %zero : (tensor<f64>, tensor<f64>) -> tensor<i1>\n"
        "  return %0 : tensor<i1>\n}\n",
        NULL, NULL, 3, "inconclusive");
}

static const char *const half_checked =
    "// input: dense<[1.0, 4.0]> : tensor<2xf32>\n"
    "// observed: dense<[0x7FC00000, 7.0]> : tensor<2xf32>\n"
    "// observed: dense<[-1.0, -4.0]> : tensor<2xf32>\n"
    "func.func @main(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {\n"
    "  %0 = stablehlo.custom_call @mine(%x) : (tensor<2xf32>) -> tensor<2xf32>\n"
    "  %1 = stablehlo.negate %x : tensor<2xf32>\n"
    "  return %0, %1 : tensor<2xf32>, tensor<2xf32>\n}\n";

static void every_result_must_be_checked_or_waived(void **state) {
    expect_judged(half_checked, "--json", NULL, 3, "\"resolution\": null, \"unchecked\": [0]");
    expect_judged(half_checked, "--ignore-result", "0", 0, "agree");
    expect_judged(half_checked, "--ignore-result", "1", 3, "inconclusive");
    expect_judged(half_checked, "--ignore-result", "2", 2, "@main gives 2");
    expect_judged(half_checked, "--ignore-result", "x", 2, "the number of a result");
}

/* In bf16 the envelope of a sum of 512 says nothing, and that of the root is open. */
#define ROOT_OF_SUM(observed, results, types)                                                      \
    "// input: dense<0.574219> : tensor<512xbf16>\n" observed                                      \
    "func.func @main(%x: tensor<512xbf16>) -> (" types ") {\n"                                     \
    "  %s = stablehlo.dot %x, %x : (tensor<512xbf16>, tensor<512xbf16>) -> tensor<bf16>\n"         \
    "  %r = stablehlo.rsqrt %s : tensor<bf16>\n  return " results " : " types "\n}\n"
#define OBSERVED(value) "// observed: dense<" value "> : tensor<bf16>\n"

static void a_nan_where_every_run_gives_a_number_is_suspect(void **state) {
    const char *nan = ROOT_OF_SUM(OBSERVED("0x7FC0"), "%r", "tensor<bf16>");
    expect_judged(ROOT_OF_SUM(OBSERVED("0.0771"), "%r", "tensor<bf16>"), NULL, NULL, 0, "agree");
    expect_judged(nan, NULL, NULL, 1, "suspect");
    expect_judged(nan, "--fail-on", "miscompile", 0, "suspect");
}

static void saved_cuts_locate_the_op_and_the_picture_marks_it(void **state) {
    char *path = scratch_path("a<b.html");
    mf_buffer page = {0};
    expect_judged(
        ROOT_OF_SUM(OBSERVED("0.1") OBSERVED("100.0"), "%r, %s", "tensor<bf16>, tensor<bf16>"),
        "--html", path, 1, "'stablehlo.dot' on line 5 is the first op");
    assert_ok(mf_read_file(path, test_limits(), &page, &error));
    assert_contains(page.bytes, "--tone:var(--red)\"><title>");
    assert_contains(page.bytes, "stablehlo.dot");
    expect_judged(
        ROOT_OF_SUM(OBSERVED("0.1") OBSERVED("169.0"), "%r, %s", "tensor<bf16>, tensor<bf16>"),
        NULL, NULL, 1, "'stablehlo.rsqrt' on line 6 is the first op");
    mf_buffer_free(&page);
    free(path);
}

#define ROUNDED_DOT(header, observed)                                                              \
    header "// input: dense<[0.3, 0.7]> : tensor<2xf32>\n"                                         \
           "// observed: dense<" observed "> : tensor<f32>\n"                                      \
           "func.func @main(%x: tensor<2xf32>) -> tensor<f32> {\n"                                 \
           "  %0 = stablehlo.dot %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<f32>\n"         \
           "  return %0 : tensor<f32>\n}\n"

static bool hints_at_precision(const char *text) {
    command_result result = run_misfold_with(MF_WORDS("judge", "-"), text);
    bool hints = strstr(result.out, "reduced matmul precision") != NULL;
    expect_run(result, 1, "miscompile");
    return hints;
}

static void the_hint_fits_the_numbers_and_the_backend(void **state) {
    assert_true(hints_at_precision(ROUNDED_DOT("", "0.5802")));
    assert_false(hints_at_precision(ROUNDED_DOT("", "0.7")));
    assert_false(hints_at_precision(ROUNDED_DOT("// version: jax 1 on cpu\n", "0.5802")));
    assert_true(hints_at_precision(ROUNDED_DOT("// version: jax 1 on tpu\n", "0.5786")));
    assert_false(hints_at_precision(ROUNDED_DOT("// version: jax 1 on gpu\n", "0.5786")));
}

static void a_quantised_nan_is_not_suspect(void **state) {
    command_result result = run_misfold_with(
        MF_WORDS("judge", "-"),
        "// target: onnxruntime\n"
        "// input: dense<[[[0.0, 0.0], [0.0, 0.0]], [[0.0, 0.0], [8388609.0, 0x7FC00000]]]> : "
        "tensor<2x2x2xf32>\n"
        "// input: dense<1.0> : tensor<f32>\n"
        "// input: dense<128> : tensor<ui8>\n"
        "// observed: dense<[[[-1.28], [-1.28]], [[-1.28], [127.0]]]> : tensor<2x2x1xf32>\n"
        "module attributes {onnx.opset = 18 : i64} {\n"
        "func.func @main(%arg0: tensor<2x2x2xf32>, %arg1: tensor<f32>, %arg2: tensor<ui8>) -> "
        "tensor<2x2x1xf32> {\n"
        "%0 = \"onnx.GlobalMaxPool\"(%arg0) : (tensor<2x2x2xf32>) -> tensor<2x2x1xf32>\n"
        "%1 = \"onnx.QuantizeLinear\"(%0, %arg1) : (tensor<2x2x1xf32>, tensor<f32>) -> "
        "tensor<2x2x1xui8>\n"
        "%2 = \"onnx.DequantizeLinear\"(%1, %arg1, %arg2) : (tensor<2x2x1xui8>, tensor<f32>, "
        "tensor<ui8>) -> tensor<2x2x1xf32>\n"
        "%3 = \"onnx.LeakyRelu\"(%2) : (tensor<2x2x1xf32>) -> tensor<2x2x1xf32>\n"
        "return %3 : tensor<2x2x1xf32>\n"
        "}\n"
        "}\n");
    assert_null(strstr(result.out, "suspect"));
    assert_int_not_equal(result.status, 1);
    assert_int_not_equal(result.status, 2);
    command_result_free(&result);
}

/* Nearly every value that the NaN may become saturates the second time, but zero does not. */
static void nor_is_one_that_is_quantised_again(void **state) {
    command_result result = run_misfold_with(
        MF_WORDS("judge", "-"),
        "// target: onnxruntime\n"
        "// input: dense<[0x7FC00000, 1.0, -2.0, 0.0]> : tensor<4xf32>\n"
        "// input: dense<0.05> : tensor<f32>\n"
        "// input: dense<0.0001> : tensor<f32>\n"
        "// observed: dense<[0, 255, 255, 0]> : tensor<4xui8>\n"
        "func.func @main(%x: tensor<4xf32>, %s: tensor<f32>, %t: tensor<f32>) -> tensor<4xui8> {\n"
        "%a = \"onnx.Abs\"(%x) : (tensor<4xf32>) -> tensor<4xf32>\n"
        "%q = \"onnx.QuantizeLinear\"(%a, %s) : (tensor<4xf32>, tensor<f32>) -> tensor<4xui8>\n"
        "%y = \"onnx.DequantizeLinear\"(%q, %s) : (tensor<4xui8>, tensor<f32>) -> tensor<4xf32>\n"
        "%r = \"onnx.QuantizeLinear\"(%y, %t) : (tensor<4xf32>, tensor<f32>) -> tensor<4xui8>\n"
        "return %r : tensor<4xui8>\n}\n");
    assert_contains(result.out, "agree");
    assert_int_equal(result.status, 0);
    command_result_free(&result);
}

static void a_hunt_does_not_suspect_what_follows_from_a_nan(void **state) {
    mf_case test = load_test_case("// input: dense<[0x7FC00000, 0.0]> : tensor<2xf32>\n"
                                  "func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {\n"
                                  "  %0 = \"onnx.Hardmax\"(%x) : (tensor<2xf32>) -> tensor<2xf32>\n"
                                  "  %1 = \"onnx.Hardmax\"(%0) : (tensor<2xf32>) -> tensor<2xf32>\n"
                                  "  return %1 : tensor<2xf32>\n}\n");
    mf_expectation expectation;
    assert_ok(mf_expect_under(
        &test, (mf_terms){MF_RELAXED, test_limits(), .scrutiny.band = MF_BAND_IN_DOUBT},
        &expectation, &error));
    mf_tensor *second = mf_tensor_new(MF_F32, MF_DIMS(2));
    mf_set(second, 1, (mf_scalar){.f = 1});
    mf_judgement judgement = mf_begin_judgement(&expectation);
    mf_judge_results(&expectation, 0, &(mf_tensors){&second, 1}, &judgement);
    assert_false(mf_is_finding(judgement.verdict));
    mf_release(second);
    mf_judgement_free(&judgement);
    mf_expectation_free(&expectation);
    mf_case_free(&test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_inside_a_wide_envelope_are_suspect),
        cmocka_unit_test(a_narrow_softmax_is_held_tightly),
        cmocka_unit_test(equal_terms_may_be_summed_in_any_order),
        cmocka_unit_test(a_near_tie_may_go_either_way),
        cmocka_unit_test(a_regrouped_sum_is_not_suspect),
        cmocka_unit_test(a_subnormal_operand_may_be_flushed),
        cmocka_unit_test(terms_that_nearly_cancel_may_give_zero),
        cmocka_unit_test(every_result_must_be_checked_or_waived),
        cmocka_unit_test(a_nan_where_every_run_gives_a_number_is_suspect),
        cmocka_unit_test(a_quantised_nan_is_not_suspect),
        cmocka_unit_test(nor_is_one_that_is_quantised_again),
        cmocka_unit_test(a_hunt_does_not_suspect_what_follows_from_a_nan),
        cmocka_unit_test(saved_cuts_locate_the_op_and_the_picture_marks_it),
        cmocka_unit_test(the_hint_fits_the_numbers_and_the_backend),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
