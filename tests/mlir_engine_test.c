/* The targets that run upstream MLIR, on each version that Debian's packages have installed. */
#include "fuzz/corpus/cases.h"
#include "ir/verify.h"
#include "oracles/run/blame.h"
#include "tests/support.h"
#include "text/printer.h"

#include <sys/wait.h>
#include <unistd.h>

static const int versions[] = {16, 19, 22};

static const char *const round_trip = "// input: 65540 : index\n"
                                      "func.func @main(%x: index) -> index {\n"
                                      "  %a = arith.index_cast %x : index to i16\n"
                                      "  %r = arith.index_cast %a : i16 to index\n"
                                      "  return %r : index\n"
                                      "}\n";
static const char *const sum = "// input: 3 : i32\n"
                               "func.func @main(%x: i32) -> i32 {\n"
                               "  %r = arith.addi %x, %x : i32\n"
                               "  return %r : i32\n"
                               "}\n";

/* Returns whether it is installed. */
static bool use_version(int version) {
    char *folder = mf_format("/usr/lib/llvm-%d/bin", version),
         *opt = mf_format("%s/mlir-opt", folder);
    bool installed = access(opt, X_OK) == 0;
    setenv("MISFOLD_MLIR_BIN", folder, 1);
    free(opt);
    free(folder);
    return installed;
}

static mf_target open_newest(const char *name) {
    use_version(versions[MF_COUNT(versions) - 1]);
    return open_test_target(name);
}

static mf_judgement check_text(mf_target *target, const char *text, const char *options) {
    mf_case test = load_test_case(text);
    mf_judgement judgement;
    assert_ok(mf_check(target, &test, options, &judgement, &error));
    mf_case_free(&test);
    return judgement;
}

static void assert_verdict(const char *name, const char *text, mf_verdict verdict,
                           const char *reason) {
    mf_target target = open_newest(name);
    mf_judgement judgement = check_text(&target, text, "");
    assert_string_equal(mf_verdict_name(judgement.verdict), mf_verdict_name(verdict));
    if (reason)
        assert_contains(judgement.reason, reason);
    mf_judgement_free(&judgement);
    mf_close_target(&target);
}

/* "reproduces on LLVM 19.1.7; not on LLVM 22.1.8; op, flag or pass absent in LLVM 16.0.6". */
static const char *recorded_verdict(const mf_case *test, int version) {
    char *name = mf_format("LLVM %d.", version);
    const char *verdict = NULL;
    for (mf_span rest = mf_span_of(mf_find_note(test, "versions")); rest.length;) {
        mf_span clause = mf_trim(mf_split(&rest, ';'));
        if (memmem(clause.start, clause.length, name, strlen(name)))
            verdict = mf_starts_with(clause.start, "reproduces") ? mf_find_note(test, "verdict")
                      : mf_starts_with(clause.start, "not on")   ? "agree"
                      : mf_starts_with(clause.start, "crash on") ? "crash"
                                                                 : "unsupported";
    }
    free(name);
    return verdict;
}

static int check_on_each_version(const char *path, const mf_case *test) {
    int checked = 0;
    for (int i = 0; i < MF_COUNT(versions); i++) {
        const char *wanted = recorded_verdict(test, versions[i]);
        if (!wanted || !use_version(versions[i]))
            continue;
        mf_target target = open_test_target(mf_find_note(test, "target"));
        mf_judgement judgement;
        assert_ok(mf_check(&target, test, "", &judgement, &error));
        bool lucky = mf_find_note(test, "flaky") && judgement.verdict == MF_VERDICT_AGREE;
        if (mf_streq(wanted, "allowed")
                ? judgement.verdict < MF_VERDICT_INCONCLUSIVE
                : !lucky && !mf_streq(wanted, mf_verdict_name(judgement.verdict)))
            fail_msg("%s on LLVM %d: %s, not %s", path, versions[i],
                     mf_verdict_name(judgement.verdict), wanted);
        mf_judgement_free(&judgement);
        mf_close_target(&target);
        checked++;
    }
    return checked;
}

static void check_folder(const char *folder, int least) {
    mf_target any = open_newest("mlir-opt");
    mf_close_target(&any);
    mf_strings files = {0};
    int checked = 0;
    assert_ok(mf_list_files(folder, ".mlir", &files, &error));
    MF_EACH (i, files) {
        mf_buffer text = {0};
        assert_ok(mf_read_file(files.items[i], test_limits(), &text, &error));
        if (mf_starts_with(mf_buffer_text(&text), "// target: mlir-")) {
            mf_case test = load_test_case(text.bytes);
            checked += check_on_each_version(files.items[i], &test);
            mf_case_free(&test);
        }
        mf_buffer_free(&text);
    }
    mf_strings_free(&files);
    assert_at_least(checked, least);
}

static void known_cases_get_their_verdicts(void **state) {
    char *folder = shared_path("known-cases");
    check_folder(folder, 1);
    free(folder);
}

static void the_corpus_gets_its_verdicts(void **state) {
    check_folder("corpus/mlir", 1);
}

/* This case has a masked transfer in a loop, and then one like it after the loop. */
static void a_loops_index_is_not_used_after_it(void **state) {
    mf_target target = open_test_target("mlir-opt");
    mf_case test =
        mf_generate_numbered(test_registry(), &target, &(mf_gen_options){.ops = 20}, 2004, 1199);
    assert_ok(mf_verify(test.module, &error));
    mf_case_free(&test);
    mf_close_target(&target);
}

static void check_generated(const char *name, const char *options, int count) {
    mf_target target = open_test_target(name);
    mf_case *cases = mf_alloc((size_t)count, sizeof *cases);
    mf_failed_pack pack;
    mf_judgement *judgements = mf_alloc((size_t)count, sizeof *judgements);
    for (int i = 0; i < count; i++)
        cases[i] =
            mf_generate_numbered(test_registry(), &target, &(mf_gen_options){.ops = 20}, 1, i);
    assert_ok(mf_check_batch(&target, cases, count, options, judgements, &pack, &error));
    for (int i = 0; i < count; i++) {
        if (judgements[i].verdict < MF_VERDICT_INCONCLUSIVE)
            fail_msg("case %d on %s: %s", i, target.version, judgements[i].reason);
        mf_judgement_free(&judgements[i]);
        mf_case_free(&cases[i]);
    }
    assert_null(pack.test.module);
    free(judgements);
    free(cases);
    mf_close_target(&target);
}

/* The oldest refuses much, and the newest nothing. */
static void generated_cases_survive_a_round_trip(void **state) {
    if (use_version(versions[0]))
        check_generated("mlir-opt", "symbol-dce", 20);
    use_version(versions[MF_COUNT(versions) - 1]);
    check_generated("mlir-opt", "symbol-dce", 200);
}

static void the_jit_agrees_with_the_interpreter(void **state) {
    assert_verdict(
        "mlir-jit",
        "// input: dense<[[1.5, -0.0], [2.0, 7.0]]> : tensor<2x2xf32>\n"
        "// input: -3 : i7\n"
        "func.func @main(%x: tensor<?x2xf32>, %n: i7) -> (tensor<?x2xf32>, index, i7) {\n"
        "  %y = arith.negf %x : tensor<?x2xf32>\n"
        "  %i = arith.index_castui %n : i7 to index\n"
        "  %m = arith.muli %n, %n : i7\n"
        "  return %y, %i, %m : tensor<?x2xf32>, index, i7\n"
        "}\n",
        MF_VERDICT_AGREE, NULL);
}

static void refusals_are_unsupported(void **state) {
    assert_verdict("mlir-opt:no-such-pass", sum, MF_VERDICT_UNSUPPORTED, "no-such-pass");
    assert_verdict("mlir-opt:convert-arith-to-llvm", sum, MF_VERDICT_UNSUPPORTED, "llvm.add");
    assert_verdict("mlir-opt",
                   "func.func @main() -> tensor<i32> {\n"
                   "  %r = stablehlo.constant dense<1> : tensor<i32>\n"
                   "  return %r : tensor<i32>\n"
                   "}\n",
                   MF_VERDICT_UNSUPPORTED, "stablehlo");
    assert_verdict("opt:echo no >&2; exit 1", sum, MF_VERDICT_UNSUPPORTED, "reports: no");
    assert_verdict("opt:echo nonsense", sum, MF_VERDICT_UNSUPPORTED, "cannot read");
}

static void a_command_is_judged_by_refinement(void **state) {
    assert_verdict("opt:cat", sum, MF_VERDICT_AGREE, NULL);
    assert_verdict("opt:sed s/addi/muli/", sum, MF_VERDICT_MISCOMPILE, "is 9, but must be 6");
    assert_verdict("opt:sed 's/addi.*:/subi %arg0, %arg0 :/'", sum, MF_VERDICT_MISCOMPILE, "is 0");
    assert_verdict("opt:sed 's/arith.addi.*:/ub.poison :/'", sum, MF_VERDICT_MISCOMPILE, "poison");
    assert_verdict("opt:kill -SEGV $$", sum, MF_VERDICT_CRASH, "signal 11");
}

static void check_pack(const char *name, const char *bad, mf_verdict verdict) {
    enum { COUNT = 5, BAD = 3 };
    mf_target target = open_newest(name);
    mf_case cases[COUNT];
    mf_failed_pack pack;
    mf_judgement judgements[COUNT];
    for (int i = 0; i < COUNT; i++)
        cases[i] = load_test_case(i == BAD ? bad : sum);
    assert_ok(mf_check_batch(&target, cases, COUNT, "", judgements, &pack, &error));
    for (int i = 0; i < COUNT; i++) {
        assert_int_equal(judgements[i].verdict, i == BAD ? verdict : MF_VERDICT_AGREE);
        mf_judgement_free(&judgements[i]);
        mf_case_free(&cases[i]);
    }
    assert_null(pack.test.module);
    mf_close_target(&target);
}

static void one_bad_case_leaves_its_pack_alone(void **state) {
    check_pack("mlir-opt:canonicalize", round_trip, MF_VERDICT_MISCOMPILE);
    check_pack("opt:sed s/index_cast/nonsense/", round_trip, MF_VERDICT_UNSUPPORTED);
    check_pack("mlir-opt:canonicalize",
               "// input: 0 : index\n"
               "func.func @main(%x: index) -> index {\n"
               "  %one = arith.constant 1 : index\n"
               "  %r:2 = arith.mulsi_extended %x, %one : index\n"
               "  return %r#1 : index\n"
               "}\n",
               MF_VERDICT_CRASH);
}

static void a_failure_that_needs_the_pack_is_the_pack(void **state) {
    mf_target target = open_test_target("opt:sed '/@case1_main/,$s/addi/muli/'");
    mf_case cases[] = {load_test_case(sum), load_test_case(sum)};
    mf_failed_pack pack;
    mf_judgement judgements[2], whole;
    assert_ok(mf_check_batch(&target, cases, 2, "", judgements, &pack, &error));
    assert_int_equal(judgements[1].verdict, MF_VERDICT_AGREE);
    assert_ok(mf_check(&target, &pack.test, "", &whole, &error));
    assert_int_equal(whole.verdict, MF_VERDICT_MISCOMPILE);
    mf_judgement_free(&whole);
    mf_failed_pack_free(&pack);
    for (int i = 0; i < 2; i++) {
        mf_judgement_free(&judgements[i]);
        mf_case_free(&cases[i]);
    }
    mf_close_target(&target);
}

static int run_script(const char *script) {
    mf_process process = {0};
    assert_ok(mf_process_run(&process, &(mf_command){MF_WORDS("sh", "-c", script)}, mf_span_of(""),
                             120, &error));
    int status = WEXITSTATUS(process.wait_status);
    mf_process_free(&process);
    return status;
}

/* Without a target, nothing holds the generator to what a version has been seen to take. */
static void the_newest_takes_all_that_is_generated_or_lowered(void **state) {
    mf_target target = open_newest("mlir-opt");
    mf_close_target(&target);
    static const char *const sources[] = {
        "--dialect arith --count 500",
        "--dialect stablehlo --target lower --count 100 | \"$misfold\" opt - --split-input-file "
        "-p stablehlo-to-loops,scalarize"};
    for (int i = 0; i < MF_COUNT(sources); i++) {
        char *script = mf_format("misfold='%s'; \"$misfold\" gen --seed 1 %s | "
                                 "\"$MISFOLD_MLIR_BIN/mlir-opt\" | grep -c func.func",
                                 MISFOLD_COMMAND, sources[i]);
        assert_int_equal(run_script(script), 0);
        free(script);
    }
}

static void a_finding_is_blamed_and_reproduced(void **state) {
    mf_target target = open_newest("mlir-opt:builtin.module(cse,func.func(canonicalize,cse),sccp)");
    mf_case test = load_test_case(round_trip);
    mf_judgement judgement = check_text(&target, round_trip, "");
    mf_evidence evidence = {&test, "", &judgement};
    mf_buffer script = {0};
    target.def->blame(&target, &evidence, &evidence.blame);
    assert_string_equal(evidence.blame.pipeline, "func.func(canonicalize)");
    assert_int_equal(evidence.blame.names.count, 1);
    assert_string_equal(evidence.blame.names.items[0], "canonicalize");
    assert_string_equal(target.def->reproduce(&target, &evidence, &script), "repro.sh");
    assert_int_equal(run_script(script.bytes), 1);
    /* As if the pass had been fixed, and then as if MLIR were gone. */
    strstr(strstr(script.bytes, "recorded="), "return")[0] = 'R';
    assert_int_equal(run_script(script.bytes), 0);
    setenv("MISFOLD_MLIR_BIN", "/nonexistent", 1);
    assert_int_equal(run_script(script.bytes), 2);
    mf_buffer_free(&script);
    mf_blame_free(&evidence.blame);
    mf_judgement_free(&judgement);
    mf_case_free(&test);
    mf_close_target(&target);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_cases_get_their_verdicts),
        cmocka_unit_test(the_corpus_gets_its_verdicts),
        cmocka_unit_test(a_loops_index_is_not_used_after_it),
        cmocka_unit_test(generated_cases_survive_a_round_trip),
        cmocka_unit_test(the_jit_agrees_with_the_interpreter),
        cmocka_unit_test(refusals_are_unsupported),
        cmocka_unit_test(a_command_is_judged_by_refinement),
        cmocka_unit_test(one_bad_case_leaves_its_pack_alone),
        cmocka_unit_test(a_failure_that_needs_the_pack_is_the_pack),
        cmocka_unit_test(the_newest_takes_all_that_is_generated_or_lowered),
        cmocka_unit_test(a_finding_is_blamed_and_reproduced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
