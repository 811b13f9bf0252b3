/* Exit status 0 means that something was checked, whatever misfold inherits and a tool does. */
#include "tests/hunt_support.h"

#define HUNT "misfold fuzz --seed 1 --jobs 1 --out \"$(mktemp -d -p .)\" "
#define SWAP "opt:sed s/arith.maxsi/arith.minsi/"
#define REFUSER "opt:sh refuser"

static int prepare(void **state) {
    int status = enter_scratch(state);
    free(scratch_file("max.mlir", "// input: 0 : i32\n// input: 1 : i32\n"
                                  "func.func @main(%x: i32, %y: i32) -> i32 {\n"
                                  "  %0 = arith.maxsi %x, %y : i32\n  return %0 : i32\n}\n"));
    free(scratch_file("open.mlir", "// input: 0 : i32\nfunc.func @main(%x: i32) -> i32 {\n"
                                   "  %0 = arith.divsi %x, %x : i32\n  return %0 : i32\n}\n"));
    free(scratch_file("refuser", "m=$(cat)\ncase $m in *arith.muli*) echo 'error: no muli' >&2; "
                                 "exit 1;; esac\nprintf '%s\\n' \"$m\"\n"));
    return status;
}

static void inconclusive_is_not_green(void **state) {
    for (const char *const *command =
             MF_WORDS("judge open.mlir --observed 5", "diff open.mlir --target opt:cat",
                      "diff open.mlir --against open.mlir --input 0");
         *command; command++) {
        char *plain = mf_format("misfold %s", *command),
             *waived = mf_format("%s --min-conclusive 0", plain);
        expect_shell(3, "inconclusive", plain);
        expect_shell(0, "inconclusive", waived);
        free(plain);
        free(waived);
    }
}

static void each_target_must_judge_half_of_its_cases(void **state) {
    expect_shell(3, "judged on opt:false", HUNT "--target opt:false --cases 5 2>&1");
    expect_shell(3, "judged on run:true", HUNT "--target lower --target run:true --cases 6 2>&1");
    expect_shell(3, "of 0 cases", HUNT "--target lower --cases 0 2>&1");
    expect_shell(0, "8 agree", HUNT "--target lower --target rewrite --cases 8");
    expect_shell(0, "5 unsupported", HUNT "--target opt:false --cases 5 --min-conclusive 0");
}

static void a_named_pass_must_change_something(void **state) {
    for (const char *const *dialect = MF_WORDS("arith", "stablehlo"); *dialect; dialect++) {
        char *script = mf_format(HUNT "--target opt:cat --cases 200 --dialect %s 2>&1", *dialect);
        expect_shell(3, "opt:cat changed none", script);
        free(script);
    }
    expect_shell(3, "changed none",
                 HUNT "--target rewrite:right.rules --dialect stablehlo --cases 10 2>&1");
    json_t *some = shell_json(
               0, HUNT "--target 'opt:\"$MISFOLD\" opt - -p canonicalize' --cases 40 --json"),
           *unknown = shell_json(0, HUNT "--target cc:cc --cases 2 --json");
    assert_in_range(100 * mf_real_at(some, "changed"), 1, 100);
    assert_null(json_object_get(unknown, "changed"));
    json_decref(json_pack("[oo]", some, unknown));
}

static void a_pass_of_mlir_that_never_fires_is_not_green(void **state) {
    mf_target target = open_test_target("mlir-opt");
    mf_close_target(&target);
    expect_shell(3, "changed none", HUNT "--target mlir-opt:strip-debuginfo --cases 100 2>&1");
}

/* Lowering leaves nothing for the last pass, and the first has nothing to begin with. */
static void each_pass_is_credited_with_the_cases_that_it_changed(void **state) {
    mf_target target = open_test_target("mlir-opt");
    mf_close_target(&target);
    json_t *summary = shell_json(0, HUNT "--dialect affine --cases 30 --fail-on timeout --json "
                                         "--target 'mlir-opt:strip-debuginfo,lower-affine,"
                                         "func.func(affine-loop-normalize)'"),
           *fired = json_object_get(summary, "fired");
    assert_int_equal(json_object_size(fired), 3);
    assert_in_range(mf_count_at(fired, "lower-affine"), 10, 30);
    assert_int_equal(
        mf_count_at(fired, "lower-affine"),
        lround(30 * mf_real_at(summary, "changed") * mf_real_at(summary, "conclusive")));
    assert_int_equal(mf_count_at(fired, "strip-debuginfo"), 0);
    assert_int_equal(mf_count_at(fired, "affine-loop-normalize"), 0);
    json_decref(summary);
}

static void nothing_to_check_is_an_error(void **state) {
    expect_shell(2, "there is no case in none", "mkdir none; misfold regress none 2>&1");
    expect_shell(2, "no rule", "echo >no.rules; misfold rules check no.rules 2>&1");
    expect_shell(2, "no rule", HUNT "--target rewrite:no.rules 2>&1");
    expect_shell(2, "is no folder",
                 HUNT "--corpus mistyped 2>&1; s=$?; test ! -e mistyped && exit $s");
    expect_shell(2, "none of the 1 parts",
                 "mkdir junk; echo junk >junk/a.mlir; " HUNT "--corpus junk 2>&1");
}

static void a_baseline_must_work_or_only_lack_the_pass(void **state) {
#define AGAINST HUNT "--target rewrite --dialect arith --cases 10 --baseline "
    expect_shell(3, "the baseline of rewrite got none", AGAINST "opt:false 2>&1");
    expect_shell(3, "the baseline of rewrite got none", AGAINST "'opt:kill -SEGV $$' 2>&1");
    expect_shell(0, "", AGAINST "'opt:echo Unknown command line argument --new >&2; false'");
    expect_shell(0, "", AGAINST "opt:cat");
}

static void a_new_refusal_is_a_finding(void **state) {
#define REFUSING                                                                                   \
    "misfold fuzz --seed 1 --cases 20 --jobs 1 --focus arith.muli --json --target '" REFUSER "' "
    json_t *summary = shell_json(1, REFUSING "--baseline opt:cat --out refused");
    const json_t *finding = json_array_get(json_object_get(summary, "findings"), 0);
    assert_int_equal(length_of(summary, "findings"), 1);
    assert_contains(mf_text_at(finding, "reason"), "no muli");
    assert_int_equal(mf_count_at(finding, "ops"), 1);
    json_decref(summary);
    expect_shell(1, "", "sh refused/findings/*/repro.sh");
    expect_shell(0, "1 known", "misfold regress refused --target '" REFUSER "'");
    expect_shell(0, "1 fixed", "misfold regress refused --target opt:cat");
    expect_shell(0, "\"findings\": []",
                 REFUSING "--baseline opt:cat --known refused --min-conclusive 0 --out again");
    expect_shell(3, "\"findings\": []", REFUSING "--baseline '" REFUSER "' --out old");
}

static void only_a_case_that_is_recorded_to_fail_and_does_excuses_a_cause(void **state) {
#define MAXIMA HUNT "--focus arith.maxsi --ops 1 --cases 10 "
    expect_shell(0, "",
                 "mkdir right wrong mended; cp max.mlir right\n"
                 "{ echo '// verdict: miscompile'; cat max.mlir; } >wrong/max.mlir\n"
                 "misfold fuzz --seed 1 --focus arith.maxsi --ops 1 --cases 10 --types i32 --out "
                 "mended --fail-on none --target '" SWAP "'");
    expect_shell(1, "1 finding", MAXIMA "--types i32 --known right --target '" SWAP "'");
    expect_shell(0, "known already", MAXIMA "--types i32 --known wrong --target '" SWAP "'");
    expect_shell(1, "1 finding",
                 MAXIMA "--types i64 --known mended --target 'opt:sed /i64/s/maxsi/minsi/'");
}

static void regress_passes_only_what_it_showed_to_be_right(void **state) {
    expect_shell(3, "0 passed, 1 skipped", "misfold regress open.mlir --target opt:cat");
    expect_shell(3, "1 passed, 1 skipped", "misfold regress open.mlir max.mlir --target opt:cat");
    expect_shell(0, "1 passed, 1 skipped",
                 "{ echo '// verdict: inconclusive'; cat open.mlir; } >so.mlir\n"
                 "misfold regress so.mlir max.mlir --target opt:cat");
}

static void another_pipeline_fixes_nothing(void **state) {
    mf_target target = open_test_target("mlir-opt");
    mf_close_target(&target);
    expect_shell(
        0, "1 fixed",
        "{ printf '// target: mlir-opt:cse\\n// verdict: crash\\n'; cat max.mlir; } >cse.mlir\n"
        "misfold regress cse.mlir");
    expect_shell(0, "0 fixed, 1 passed", "misfold regress cse.mlir --target mlir-opt:sccp");
}

/* The tool answers once, and then hangs: first on a pack, and then on each half of it. */
static void a_new_hang_fails_wherever_the_deadline_finds_it(void **state) {
    expect_shell(1, "unreduced",
                 "rm -f ran; mkdir -p right; cp max.mlir right\n" HUNT
                 "--known right --cases 100 --deadline 4 --case-timeout 1.5 "
                 "--target 'opt:[ -e ran ] && sleep 300; touch ran; cat'");
}

static void inherited_settings_change_no_verdict(void **state) {
#define DIFF "\"$MISFOLD\" diff max.mlir --case-timeout 20 --target "
    expect_shell(0, "agree", "env --ignore-signal=CHLD " DIFF "opt:cat");
    expect_shell(1, "signal 15",
                 "env --ignore-signal=TERM --block-signal=TERM " DIFF "'opt:kill $$; cat'");
    expect_shell(0, "", DIFF "opt:cat <&- >&- 2>&-");
    expect_shell(1, "", DIFF "'" SWAP "' <&- >&- 2>&-");
    expect_shell(0, "agree",
                 "LC_ALL=POSIX LANGUAGE=de " DIFF "'opt:[ $LC_ALL$LANGUAGE = C.UTF-8 ] && cat'");
}

/* Each script would wait for minutes, and be killed, if the tool were waited for. */
static void sigterm_ends_a_busy_tool_and_leaves_no_folder(void **state) {
    for (const char *const *command =
             MF_WORDS("fuzz --out stopped", "diff max.mlir", "regress max.mlir", "reduce max.mlir");
         *command; command++) {
        char *script = mf_format("rm -rf tmp up; mkdir tmp; mkfifo up\n"
                                 "TMPDIR=$PWD/tmp timeout -s KILL 25 \"$MISFOLD\" %s --target "
                                 "'run:echo >up; sleep 300 #' &\n"
                                 "read -r line <up; kill $!; wait $!; test $? -ne 137 && rmdir tmp",
                                 *command);
        expect_shell(0, "", script);
        free(script);
    }
}

static void output_and_memory_are_bounded(void **state) {
    expect_shell(1, "printed more than the limit of 65536 bytes",
                 DIFF "opt:yes --limit file-size=64K");
    expect_shell(1, "printed more than", DIFF "run:yes --limit file-size=64K");
    mf_process process = {0};
    mf_error error;
    mf_command command = {MF_WORDS("sh", "-c", "sleep 300; true"), .most_memory = 1};
    assert_int_equal(mf_process_run(&process, &command, mf_span_of(""), 300, &error), MF_TIMED_OUT);
    assert_contains(error.message, "of memory");
    mf_process_free(&process);
    /* A sanitizer reserves terabytes, so it cannot start under a limit on the address space. */
    expect_shell(0, "agree",
                 "test \"$(" DIFF
                 "'opt:ulimit -d >limit; cat' >out; cat limit)\" = \"$(ulimit -d)\" && cat out");
    expect_shell(1, "crash",
                 DIFF "'opt:printf \"\\nSUMMARY: AddressSanitizer: leak\\n\" >&2; false'");
}

static void running_out_of_memory_is_an_error(void **state) {
    expect_shell(
        2, "not enough memory",
        "if (ulimit -v 400000; misfold --version) >/dev/null 2>&1; then ulimit -v 400000; fi\n"
        "ASAN_OPTIONS=allocator_may_return_null=1:max_allocation_size_mb=64:detect_leaks=0 " DIFF
        "opt:yes 2>&1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inconclusive_is_not_green),
        cmocka_unit_test(each_target_must_judge_half_of_its_cases),
        cmocka_unit_test(a_named_pass_must_change_something),
        cmocka_unit_test(a_pass_of_mlir_that_never_fires_is_not_green),
        cmocka_unit_test(each_pass_is_credited_with_the_cases_that_it_changed),
        cmocka_unit_test(nothing_to_check_is_an_error),
        cmocka_unit_test(a_baseline_must_work_or_only_lack_the_pass),
        cmocka_unit_test(a_new_refusal_is_a_finding),
        cmocka_unit_test(only_a_case_that_is_recorded_to_fail_and_does_excuses_a_cause),
        cmocka_unit_test(regress_passes_only_what_it_showed_to_be_right),
        cmocka_unit_test(another_pipeline_fixes_nothing),
        cmocka_unit_test(a_new_hang_fails_wherever_the_deadline_finds_it),
        cmocka_unit_test(inherited_settings_change_no_verdict),
        cmocka_unit_test(sigterm_ends_a_busy_tool_and_leaves_no_folder),
        cmocka_unit_test(output_and_memory_are_bounded),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, prepare, NULL);
}
