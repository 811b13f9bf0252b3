/* The targets run:COMMAND and worker:COMMAND. Real engines show what works, and shell scripts what
 * goes wrong. */
#include "oracles/engines/xla/jaxlib.h"
#include "tests/support.h"

#include <signal.h>

#define DOUBLING                                                                                   \
    "// input: dense<[1, 2]> : tensor<2xi32>\n"                                                    \
    "func.func @doubling(%x: tensor<2xi32>) -> tensor<2xi32> {\n"                                  \
    "  %r = stablehlo.add %x, %x : tensor<2xi32>\n"                                                \
    "  return %r : tensor<2xi32>\n"                                                                \
    "}\n"
#define GREETING "echo '{\"protocol\": 1, \"engine\": \"mock\"}'; read -r request; "

/* `script` gets the folder as $1. */
static command_result diff_on(const char *kind, const char *script, const char *flag) {
    char *path = scratch_file("compiler.sh", script), *target = mf_format("%s:sh %s", kind, path);
    command_result result =
        run_misfold_with(MF_WORDS("diff", "-", "--target", target, flag), DOUBLING);
    free(target);
    free(path);
    return result;
}

static void expect_unsupported(command_result result, const char *reason) {
    assert_int_equal(result.status, 3);
    assert_contains(result.out, reason);
    command_result_free(&result);
}

static void a_command_gets_a_folder_and_leaves_results_there(void **state) {
    expect_run(diff_on("run",
                       MISFOLD_COMMAND " eval $1/module.mlir --entry main --input $1/in0.npy "
                                       "--output-dir $1",
                       NULL),
               0, "agree");
    expect_run(diff_on("run", "cp $1/in0.npy $1/out0.npy", NULL), 1, "at [0] is 1, but must be 2");
}

static void a_commands_failures_are_told_apart(void **state) {
    expect_unsupported(diff_on("run", "echo \"$1/module.mlir:2: error: no add\" >&2; exit 1", NULL),
                       "the command reports: FOLDER/module.mlir:2: error: no add");
    expect_unsupported(diff_on("run",
                               "printf 'Traceback (most recent call last):\\n  File\\n"
                               "KeyError: add\\nmore\\n' >&2; exit 1",
                               NULL),
                       "reports: KeyError: add\n");
    expect_unsupported(diff_on("run", "true", NULL), "wrote no out0.npy");
    expect_unsupported(diff_on("run", "echo 2 4 > $1/out0.npy", NULL),
                       "cannot use FOLDER/out0.npy");
    expect_run(diff_on("run", "kill -SEGV $$", NULL), 1, "died of signal 11");
    expect_run(diff_on("run", "printf '=\\nSUMMARY: AddressSanitizer: x\\n' >&2; exit 1", NULL), 1,
               "reason     AddressSanitizer: x");
    expect_run(diff_on("run", "sleep 60", "--case-timeout=0.1"), 1, "timeout");
    expect_run(diff_on("run", "no-such-compiler", NULL), 2, "cannot run");
    expect_run(run_misfold("fuzz", "--target", "run"), 2, "needs a command");
}

static void a_profile_says_which_failures_are_refusals(void **state) {
    char *path = scratch_file("own.profile", "profile: 1\nunsupported: no * yet\n"),
         *flag = mf_format("--profile=%s", path);
    expect_run(diff_on("run", "echo 'bad schedule' >&2; exit 1", flag), 1, "crash");
    expect_unsupported(diff_on("run", "printf 'No add yet\\nbye\\n' >&2; kill -ABRT $$", flag),
                       "unsupported");
    expect_run(diff_on("worker", GREETING "echo '{\"error\": \"bad schedule\"}'; cat >&2", flag), 1,
               "crash");
    expect_unsupported(
        diff_on("worker", GREETING "echo '{\"error\": \"no add yet\"}'; cat >&2", flag),
        "no add yet");
    free(flag);
    free(path);
}

static void a_workers_faults_are_explained(void **state) {
    expect_run(diff_on("worker", "echo Loading...; cat", NULL), 2, "with the line 'Loading...'");
    expect_run(diff_on("worker", "echo '{\"protocol\": 2, \"engine\": \"x\"}'; cat", NULL), 2,
               "must greet with {\"protocol\": 1");
    expect_run(diff_on("worker", GREETING "echo oops >&2; exit 4", NULL), 1, "exit status 4: oops");
    expect_run(diff_on("worker", GREETING "sleep 60", "--case-timeout=0.1"), 1, "timeout");
    expect_run(diff_on("worker", GREETING "echo '{\"results\": []}'; cat >&2", NULL), 1,
               "broke the protocol");
}

static char *python_with_jaxlib(void) {
    char *python;
    if (mf_find_engine(&mf_jaxlib_engine, &python, &(mf_error){0}) != MF_OK)
        skip_for_lack_of("xla");
    mf_target target = open_test_target("xla");
    mf_close_target(&target);
    return python;
}

static int exit_status_of(const char *python, const char *script) {
    mf_process process = {0};
    assert_ok(mf_process_run(&process, &(mf_command){MF_WORDS(python, "-c", script)},
                             mf_span_of(""), 120, &error));
    int status = process.wait_status >> 8;
    assert_contains(mf_buffer_text(&process.received), "The bug is");
    mf_process_free(&process);
    return status;
}

/* The reproducer must fail on the results that it was made to fail on, and no others. */
static void check_example(const char *kind, const char *example) {
    char *python = python_with_jaxlib(), *name = mf_format("%s:%s %s", kind, python, example);
    mf_target target = open_test_target(name);
    mf_case test = load_test_case(DOUBLING);
    mf_judgement judgement;
    assert_ok(mf_check(&target, &test, "", &judgement, &error));
    assert_int_equal(judgement.verdict, MF_VERDICT_AGREE);

    mf_pronounce(&judgement, MF_VERDICT_MISCOMPILE, "made up");
    mf_push(&judgement.expected, mf_tensor_filled(MF_I32, MF_DIMS(2), (mf_scalar){.i = 2}));
    for (int fixed = 0; fixed < 2; fixed++) {
        mf_buffer script = {0};
        mf_set(judgement.expected.items[0], 1, (mf_scalar){.i = fixed ? 4 : 5});
        target.def->reproduce(&target, &(mf_evidence){&test, "", &judgement}, &script);
        assert_int_equal(exit_status_of(python, script.bytes), !fixed);
        mf_buffer_free(&script);
    }
    mf_judgement_free(&judgement);
    mf_case_free(&test);
    mf_close_target(&target);
    free(name);
    free(python);
}

static void the_example_command_runs_xla(void **state) {
    check_example("run", "examples/run_xla.py");
}

static void the_example_worker_runs_xla(void **state) {
    check_example("worker", "examples/worker_xla.py");
}

/* As a process does whose heap an earlier case has damaged. */
static void a_death_between_requests_shifts_no_answer(void **state) {
    char *python = python_with_jaxlib(),
         *script =
             scratch_file("forking.py", "import os, sys\n"
                                        "sys.dont_write_bytecode = True\n"
                                        "sys.path.insert(0, 'oracles/run')\n"
                                        "import protocol\n"
                                        "def run(text, options, inputs):\n"
                                        "    if inputs[0][0][0] == 1:\n"
                                        "        protocol.json.loads = lambda line: os.abort()\n"
                                        "    return [[s[0] * 2] for s in inputs]\n"
                                        "protocol.serve('forking', {'run': run})\n"),
         *name = mf_format("worker:exec %s %s", python, script);
    mf_target target = open_test_target(name);
    mf_case test = load_test_case(DOUBLING);
    for (int i = 1; i <= 4; i++) {
        mf_judgement judgement;
        mf_set_bits(test.inputs.items[0].items[0], 0, (uint64_t)i);
        assert_ok(mf_check(&target, &test, "", &judgement, &error));
        assert_int_equal(judgement.verdict, i == 2 ? MF_VERDICT_CRASH : MF_VERDICT_AGREE);
        assert_int_equal(judgement.signal, i == 2 ? SIGABRT : 0);
        mf_judgement_free(&judgement);
    }
    mf_case_free(&test);
    mf_close_target(&target);
    free(name);
    free(script);
    free(python);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_command_gets_a_folder_and_leaves_results_there),
        cmocka_unit_test(a_commands_failures_are_told_apart),
        cmocka_unit_test(a_profile_says_which_failures_are_refusals),
        cmocka_unit_test(a_workers_faults_are_explained),
        cmocka_unit_test(the_example_command_runs_xla),
        cmocka_unit_test(the_example_worker_runs_xla),
        cmocka_unit_test(a_death_between_requests_shifts_no_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
