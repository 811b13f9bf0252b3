/* `misfold reduce`. Real engines show what works, and shell commands stand for faults. */
#include "oracles/engines/mlir/mlir.h"
#include "tests/support.h"

#include <signal.h>

#define CHAIN                                                                                      \
    "// input: 5 : i32\n"                                                                          \
    "func.func @main(%x: i32) -> i32 {\n"                                                          \
    "  %a = arith.addi %x, %x : i32\n"                                                             \
    "  %b = arith.muli %a, %x : i32\n"                                                             \
    "  %c = arith.subi %b, %a : i32\n"                                                             \
    "  return %c : i32\n"                                                                          \
    "}\n"
#define TOSA_PASSES                                                                                \
    ("--pass-pipeline=builtin.module(cse,func.func(canonicalize,tosa-to-linalg-named,"             \
     "tosa-to-linalg,tosa-to-arith),symbol-dce)")

#define REDUCE(input, ...) run_misfold_with(MF_WORDS("reduce", "-", __VA_ARGS__), input)

/* Frees the result. */
static void expect_reduced(command_result result, const char *ops, const char *const *parts) {
    if (result.status != 0 || !strstr(result.err, ops) || strstr(result.err, "warning"))
        fail_msg("exit status %d, and not '%s':\n%s%s", result.status, ops, result.out, result.err);
    for (; *parts; parts++)
        assert_contains(result.out, *parts);
    command_result_free(&result);
}

static char *contents_of(const char *path) {
    mf_buffer text = {0};
    assert_ok(mf_read_file(path, test_limits(), &text, &error));
    return mf_buffer_take(&text);
}

static void bad_usage_is_explained(void **state) {
    expect_run(REDUCE(CHAIN, "--test", "true", "--crash", "false"), 2, "only one of");
    expect_run(REDUCE(CHAIN, "--test", "true", "--match", "x"), 2, "--match needs --crash");
    expect_run(REDUCE(CHAIN, "--crash", "false", "--match", "("), 2, "regular expression");
    expect_run(REDUCE(CHAIN, "--crash", "cat {}"), 2, "the command succeeds");
    expect_run(REDUCE(CHAIN, "--crash", "false", "--match", "x"), 2, "nothing that --match");
    expect_run(REDUCE(CHAIN, "--crash", "/no/such/opt {}"), 2, "cannot run");
    expect_run(REDUCE(CHAIN, "--test", "/no/such/test"), 2, "not found");
    expect_run(REDUCE(CHAIN, "--crash", "! grep -q %a {}", "-o", "/no/such/out.mlir"), 2,
               "cannot write");
    expect_run(REDUCE(CHAIN "// it\n", "--crash", "! grep -q '// it' {}"), 2, "in the same way");
    expect_run(REDUCE("emitc.yield %0", "--crash", "false"), 3, "--normalize-with");
    expect_run(REDUCE(CHAIN, "--test", "true", "--normalize-with", "false"), 2, "fails on it");
}

/* Without the muli it fails too, but for another reason. */
static void the_first_failure_is_held(void **state) {
    const char *assertions =
        "grep -q muli {} && why='x < 2' || why='x < 3'; "
        "echo \"opt: a.cpp:1: f(): Assertion \\`$why' failed.\" >&2; kill -ABRT $$";
    const char *errors = "grep -q muli {} && op=a.conv2d || op=a.conv3d; "
                         "echo \"{}:$(wc -l <{}):1: error: '$op' op has rank $(wc -c <{})\" >&2; "
                         "exit 1";
    const char *stacks = "grep -q muli {} && f=fold || f=parse; "
                         "echo \" #4 0x$$ mlir::$f(int) (/lib/a.so+0x1)\" >&2; kill -SEGV $$";
    for (const char *const *command = MF_WORDS(assertions, errors, stacks); *command; command++)
        expect_reduced(REDUCE(CHAIN, "--crash", *command), "3 ops to 1 ", MF_WORDS("arith.muli"));
    expect_reduced(REDUCE(CHAIN, "--crash", "cat", "--match", "sub[iu] %"), "3 ops to 1 ",
                   MF_WORDS("arith.subi"));
}

static void a_hang_is_a_failure_too(void **state) {
    expect_reduced(
        REDUCE(CHAIN, "--crash", "grep -q muli {} && sleep 600", "--case-timeout", "1", "-j", "4"),
        "3 ops to 1 ", MF_WORDS("arith.muli"));
    expect_reduced(REDUCE(CHAIN, "--target",
                          "opt:m=$(cat); case $m in *muli*) sleep 600;; esac; echo \"$m\"",
                          "--case-timeout", "1", "-j", "4"),
                   "3 ops to 1 ", MF_WORDS("// verdict: timeout", "arith.muli"));
}

static void the_input_is_out_of_the_commands_reach(void **state) {
    char *input = scratch_file("it's a $case.mlir", CHAIN);
    expect_reduced(run_misfold("reduce", input, "--crash", "! grep -q muli {} || ! : >{}"),
                   "3 ops to 1 ", MF_WORDS("arith.muli"));
    char *after = contents_of(input);
    assert_string_equal(after, CHAIN);
    free(after);
    free(input);
}

/* The test hangs once one op is left, and says so. */
static void an_interrupt_keeps_the_best_so_far(void **state) {
    char *input = scratch_file("chain.mlir", CHAIN), *output = scratch_path("best.mlir");
    const char *script =
                   "exec \"$0\" reduce \"$1\" -o \"$2\" -j 1 --case-timeout 600 --test \"$3\" "
                   "4>&1 2>&1",
               *test = "f() { grep -q addi $1 || return; [ $(grep -c arith $1) = 1 ] || return 0; "
                       "echo hanging >&4; sleep 600; }; f";
    mf_process reduction = {0};
    assert_ok(mf_process_start(
        &reduction,
        &(mf_command){MF_WORDS("sh", "-c", script, MISFOLD_COMMAND, input, output, test)}, &error));
    while (!strstr(mf_buffer_text(&reduction.received), "hanging"))
        assert_int_equal(mf_process_receive(&reduction, mf_now() + 60), MF_OK);
    char *saved = contents_of(output);
    kill(reduction.id, SIGINT);
    while (mf_process_receive(&reduction, mf_now() + 60) == MF_OK)
        continue;
    char *last = contents_of(output);
    assert_contains(reduction.received.bytes, "3 ops to 2 ");
    assert_contains(reduction.received.bytes, "(interrupted)");
    assert_contains(last, "arith.addi");
    assert_string_equal(saved, last);
    mf_process_free(&reduction);
    free(saved);
    free(last);
    free(input);
    free(output);
}

/* The caller frees it. */
static char *find_mlir_opt(void) {
    mf_target target = open_test_target("mlir-opt");
    char *path = mf_strdup(((mf_mlir *)target.state)->opt);
    mf_close_target(&target);
    return path;
}

static void a_reproducer_in_tosa_loses_ops_and_passes(void **state) {
    char *opt = find_mlir_opt(), *reproducer = scratch_path("reproducer.mlir"),
         *flag = mf_format("--mlir-pass-pipeline-crash-reproducer=%s", reproducer),
         *command = mf_format("%s --run-reproducer {}", opt);
    mf_process process = {0};
    assert_ok(mf_process_run(
        &process, &(mf_command){MF_WORDS(opt, "tests/reduce/tosa.mlir", TOSA_PASSES, flag)},
        mf_span_of(""), 120, &error));
    expect_run(run_misfold("reduce", reproducer, "--crash", opt, "--normalize-with", opt), 2,
               "only with --run-reproducer");
    expect_reduced(run_misfold("reduce", reproducer, "--crash", command, "--normalize-with", opt),
                   "14 ops to 1 ",
                   MF_WORDS("\"tosa.abs\"", "\"builtin.module(func.func(tosa-to-linalg))\""));
    mf_process_free(&process);
    free(command);
    free(flag);
    free(reproducer);
    free(opt);
}

static void a_command_and_a_target_lose_passes(void **state) {
    char *opt = find_mlir_opt(), *flags = mf_format("%s --cse --test-pass-crash {} --sccp", opt),
         *pipeline = mf_format("%s {} --pass-pipeline='builtin.module(cse,test-pass-crash)'", opt);
    setenv("LLVM_DISABLE_SYMBOLIZATION", "1", 1);
    expect_reduced(REDUCE(CHAIN, "--crash", flags),
                   " in mlir::", MF_WORDS("mlir-opt --test-pass-crash {}\n"));
    expect_reduced(REDUCE(CHAIN, "--crash", pipeline), "3 ops to 0 ",
                   MF_WORDS("='builtin.module(test-pass-crash)'\n"));
    expect_reduced(REDUCE(CHAIN, "--target", "mlir-opt:cse,func.func(test-pass-crash,sccp)"),
                   "3 ops to 0 ", MF_WORDS("// blame: func.func(test-pass-crash)\n", " in mlir::"));
    free(pipeline);
    free(flags);
    free(opt);
}

/* XLA drops the maximum of a clamp. The two go into a function that a loop in another calls. */
static void a_bug_inside_an_exported_model_comes_down_to_its_ops(void **state) {
    const char *planted =
        "%quiet = stablehlo.constant dense<2143289344> : tensor<4xui32>\n"
        "%bits = stablehlo.or %42, %quiet : tensor<4xui32>\n"
        "%nan = stablehlo.bitcast_convert %bits : (tensor<4xui32>) -> tensor<4xf32>\n"
        "%square = stablehlo.multiply %nan, %nan : tensor<4xf32>\n"
        "%zero = stablehlo.constant dense<0.0> : tensor<4xf32>\n"
        "%holds = stablehlo.compare GE, %square, %zero\n"
        "  : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>\n"
        "%all = stablehlo.convert %holds : (tensor<4xi1>) -> tensor<4xui32>\n"
        "%mixed = stablehlo.xor %all, %48 : tensor<4xui32>\n"
        "return %0, %42, %mixed";
    mf_target target = open_test_target("xla");
    mf_close_target(&target);
    char *path = shared_path("exported/jax/threefry.mlir"), *model = contents_of(path);
    const char *exit = strstr(model, "return %0, %42, %48");
    char *text = mf_format("%.*s%s%s", (int)(exit - model), model, planted,
                           exit + strlen("return %0, %42, %48"));
    expect_reduced(REDUCE(text, "--target", "xla", "-j", "1"), " ops to 3 ",
                   MF_WORDS("// blame: algsimp\n", "stablehlo.compare GE, %0"));
    free(text);
    free(model);
    free(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_usage_is_explained),
        cmocka_unit_test(the_first_failure_is_held),
        cmocka_unit_test(a_hang_is_a_failure_too),
        cmocka_unit_test(the_input_is_out_of_the_commands_reach),
        cmocka_unit_test(an_interrupt_keeps_the_best_so_far),
        cmocka_unit_test(a_reproducer_in_tosa_loses_ops_and_passes),
        cmocka_unit_test(a_command_and_a_target_lose_passes),
        cmocka_unit_test(a_bug_inside_an_exported_model_comes_down_to_its_ops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
