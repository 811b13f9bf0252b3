/* The bugs that misfold ships, bisecting over releases, and reproducers in users' terms. */
#include "fuzz/store/shipped.h"
#include "oracles/run/check.h"
#include "tests/hunt_support.h"

static void require(const char *name) {
    mf_target target = open_test_target(name);
    mf_close_target(&target);
}

static void a_shipped_cause_is_of_the_very_releases_that_it_lists(void **state) {
    mf_shipped shipped = {
        .text = mf_span_of("// versions: reproduces on LLVM 19.1.7, LLVM 21.1.0; crash on "
                           "LLVM 16.0.6; not on LLVM 22.1.8\n// verdict: miscompile\n")};
    assert_int_equal(mf_shipped_verdict(shipped, "LLVM 19.1.7"), MF_VERDICT_MISCOMPILE);
    assert_int_equal(mf_shipped_verdict(shipped, "LLVM 21.1.0"), MF_VERDICT_MISCOMPILE);
    assert_int_equal(mf_shipped_verdict(shipped, "LLVM 16.0.6"), MF_VERDICT_CRASH);
    for (const char *const *other =
             MF_WORDS("LLVM 22.1.8", "LLVM 20.1.0", "LLVM 19.1", "LLVM 19.1.7git");
         *other; other++)
        assert_int_equal(mf_shipped_verdict(shipped, *other), MF_VERDICT_AGREE);
}

static void every_shipped_case_can_be_read_and_says_what_is_wrong(void **state) {
    int count = 0;
    for (mf_shipped each = {0}; mf_next_shipped(&each); count++) {
        mf_case test;
        char *name = mf_format("%.*s", MF_SPAN_ARGS(each.name));
        if (!mf_load_shipped(test_registry(), each, test_limits(), &test) ||
            !mf_shipped_note(mf_find_shipped(name), "why").length ||
            !mf_starts_with(mf_shipped_note(each, "versions").start, "reproduces on "))
            fail_msg("corpus/%s needs inputs, a why and the releases that it reproduces on", name);
        mf_case_free(&test);
        free(name);
    }
    assert_at_least(count, 300);
    expect_shell(0, "stablehlo.while", "misfold bugs xla/while_counting_down_ui32");
    expect_shell(2, "no known bug is named", "misfold bugs ../README 2>&1");
}

/* LLVM 19 expands this op wrongly, and 22 does not. */
#define HUNT(build)                                                                                \
    "misfold fuzz --target mlir-opt@" build                                                        \
    ":arith-expand --focus arith.ceildivsi --types i8 --ops 2 "                                    \
    "--seed 1 --cases 100 --jobs 1 --out \"$(mktemp -d -p .)\" "
#define LINK "https://github.com/llvm/llvm-project/pull/133774"

static void a_hunt_counts_a_shipped_cause_only_on_its_release(void **state) {
    require("mlir-opt@19");
    require("mlir-opt@22");
    expect_shell(0, LINK, HUNT("19"));
    expect_shell(1, "mlir-opt-ceildivsi-", HUNT("19") "--no-known");
    expect_shell(1, "mlir-opt-ceildivsi-", HUNT("19") "--baseline @22");
    expect_shell(1, "mlir-opt-ceildivsi-",
                 "mkdir own && printf '#!/bin/sh\\nexec /usr/lib/llvm-19/bin/mlir-opt \"$@\"' "
                 ">own/mlir-opt\n"
                 "chmod +x own/mlir-opt\n" HUNT("./own"));
}

#define CEILDIVSI "\"$CHECKOUT/corpus/mlir/expanded_ceildivsi_overflows.mlir\""

static void diff_fails_on_one_and_gives_its_link(void **state) {
    require("mlir-opt@19");
    free(scratch_file(
        "mine.mlir",
        "// input: -128 : i8\n// input: 7 : i8\nfunc.func @main(%x: i8, %y: i8) -> i8 {\n"
        "%q = arith.ceildivsi %x, %y : i8\n%r = arith.addi %q, %y : i8\nreturn %r : i8\n}"));
    expect_shell(1, LINK, "misfold diff " CEILDIVSI " --target mlir-opt@19:arith-expand");
    expect_shell(1, "\"report\": \"" LINK,
                 "misfold diff mine.mlir --target mlir-opt@19:arith-expand --json");
}

static void bisect_finds_the_first_bad_release(void **state) {
    require("mlir-opt@16");
    require("mlir-opt@19");
    require("mlir-opt@22");
    expect_shell(1, "\"first_bad\": \"19\", \"last_good\": \"16\", \"fixed_in\": null",
                 "misfold bisect \"$CHECKOUT/corpus/mlir/affine_floordiv_of_remainder.mlir\" "
                 "--versions 22,16,19 --json");
    expect_shell(1, "\"first_bad\": \"16\", \"last_good\": null, \"fixed_in\": \"22\"",
                 "misfold bisect " CEILDIVSI " --versions 16,19,22 --json");
    expect_shell(0, "\"first_bad\": null, \"last_good\": \"22\"",
                 "misfold bisect " CEILDIVSI " --versions 22 --json");
    expect_shell(1, "1 before it could not be checked",
                 "misfold bisect " CEILDIVSI " --versions 22,./absent,/usr/lib/llvm-19/bin");
    expect_shell(3, "no release could be checked",
                 "misfold bisect " CEILDIVSI " --versions ./absent");
    expect_shell(2, "neither a version nor a path",
                 "misfold bisect " CEILDIVSI " --versions '19;x' 2>&1");
    expect_shell(2, "whose engine has releases",
                 "misfold bisect " CEILDIVSI " --versions 19 --target opt:cat 2>&1");
}

/* jaxlib 0.12.2 gets the first result wrong. JAX cannot reverse a window, so its script would
 * fail the assertion on any release. */
static void a_script_that_computes_something_else_is_not_kept(void **state) {
    mf_target xla = open_test_target("xla");
    mf_case test = load_test_case(
        "// input: dense<0x7FC00000> : tensor<f32>\n"
        "// input: dense<[[[1.0, 2.0]]]> : tensor<1x1x2xf32>\n"
        "func.func @main(%x: tensor<f32>, %w: tensor<1x1x2xf32>)\n"
        "    -> (tensor<i1>, tensor<1x1x1xf32>) {\n"
        "  %a = stablehlo.multiply %x, %x : tensor<f32>\n"
        "  %z = stablehlo.constant dense<0.0> : tensor<f32>\n"
        "  %b = stablehlo.compare GE, %a, %z : (tensor<f32>, tensor<f32>) -> tensor<i1>\n"
        "  %c = stablehlo.convolution(%w, %w) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0],\n"
        "    window = {reverse = [true]} {batch_group_count = 1, feature_group_count = 1}\n"
        "    : (tensor<1x1x2xf32>, tensor<1x1x2xf32>) -> tensor<1x1x1xf32>\n"
        "  return %b, %c : tensor<i1>, tensor<1x1x1xf32>\n}\n");
    mf_judgement judgement;
    mf_buffer script = {0};
    assert_ok(mf_check(&xla, &test, "", &judgement, &error));
    assert_int_equal(judgement.verdict, MF_VERDICT_MISCOMPILE);
    assert_null(xla.def->restate(&xla, &(mf_evidence){&test, "", &judgement}, &script));
    mf_judgement_free(&judgement);
    mf_case_free(&test);
    mf_close_target(&xla);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shipped_cause_is_of_the_very_releases_that_it_lists),
        cmocka_unit_test(every_shipped_case_can_be_read_and_says_what_is_wrong),
        cmocka_unit_test(a_hunt_counts_a_shipped_cause_only_on_its_release),
        cmocka_unit_test(diff_fails_on_one_and_gives_its_link),
        cmocka_unit_test(bisect_finds_the_first_bad_release),
        cmocka_unit_test(a_script_that_computes_something_else_is_not_kept),
    };
    return cmocka_run_group_tests(tests, enter_scratch, NULL);
}
