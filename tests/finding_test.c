/* Triage keeps the bug, and what it stores can be read back, run and filed. */
#include "tests/hunt_support.h"

#include "fuzz/triage/triage.h"
#include "text/printer.h"

#define HUNT "misfold fuzz --seed 1 --jobs 1 --focus arith.maxsi --ops 3 --types i32 --cases 6 "

static const char sums[] = "// input: 3 : i32\n// input: 4 : i32\n"
                           "func.func @main(%x: i32, %y: i32) -> i32 {\n"
                           "  %0 = arith.muli %x, %y : i32\n  %1 = arith.addi %0, %y : i32\n"
                           "  %2 = arith.xori %1, %x : i32\n  return %2 : i32\n}\n";

static int prepare(void **state) {
    int status = enter_scratch(state);
    free(scratch_file("sums.mlir", sums));
    free(scratch_file("swap", "sed s/arith.maxsi/arith.minsi/\n"));
    return status;
}

static void a_wrong_value_is_not_traded_for_a_wrong_count(void **state) {
    free(scratch_file("two-bugs",
                      "m=$(cat)\ncase $m in\n*addi*) printf %s \"$m\" | sed s/addi/subi/ ;;\n"
                      "*) printf %s \"$m\" | sed -E 's/-> i32/-> (i32, i32)/; s/return (%.*) : "
                      "i32/return \\1, \\1 : i32, i32/' ;;\nesac\n"));
    expect_shell(0, "arith.addi", "misfold reduce sums.mlir --target 'opt:sh two-bugs' --jobs 1");
}

/* An engine that an addi damages, so that it gets everything wrong until it is reset. */
typedef struct {
    bool damaged;
    int resets, healthy_in; /* after every so many resets, an addi does no harm */
} fragile_engine;

static mf_status run_fragile(mf_target *target, const mf_case *test, const char *options,
                             mf_outcome *outcome, mf_error *error) {
    fragile_engine *engine = target->state;
    MF_WALK (op, test->module->root)
        engine->damaged |= mf_streq(op->name, "arith.addi") &&
                           (!engine->healthy_in || (engine->resets + 1) % engine->healthy_in);
    mf_tensors results = {0}, flipped = {0};
    MF_TRY(mf_run(&(mf_run_options){MF_NOMINAL, target->limits}, test->entry,
                  &test->inputs.items[0], &results, error));
    MF_EACH (i, results) {
        mf_push(&flipped, mf_tensor_new(results.items[i]->element, MF_SCALAR_SHAPE));
        mf_set(flipped.items[i], 0,
               (mf_scalar){.i = mf_get(results.items[i], 0).i ^ engine->damaged});
    }
    mf_tensors_free(&results);
    mf_push(&outcome->results, flipped);
    return MF_OK;
}

static void reset_fragile(mf_target *target, bool wholly) {
    fragile_engine *engine = target->state;
    engine->damaged = false;
    engine->resets++;
}

/* Gives the reduced module, and the id in `*id`. */
static char *triage_on(fragile_engine engine, const char *text, char **id) {
    const mf_target_def def = {
        .name = "fragile", .engine = "fragile", .run = run_fragile, .reset = reset_fragile};
    mf_target target = {test_registry(),
                        test_limits(),
                        10,
                        &def,
                        "fragile",
                        .latitude = MF_STRICT,
                        .version = "1",
                        .profile =
                            &(mf_profile){.ranks = {0, 9}, .sizes = {0, 9}, .elements = {0, 9}},
                        .state = &engine};
    mf_case test = load_test_case(text);
    mf_judgement judgement;
    assert_ok(mf_check(&target, &test, "", &judgement, &error));
    assert_int_equal(judgement.verdict, MF_VERDICT_MISCOMPILE);
    mf_failure failure = mf_failure_of(&target, &test, "", &judgement);
    mf_causes causes = {0};
    *id = mf_strdup(mf_triage(&failure, &causes)->id);
    char *reduced = mf_module_text(failure.test.module);
    mf_causes_free(&causes);
    mf_failure_free(&failure);
    mf_case_free(&test);
    return reduced;
}

static void a_damaged_process_does_not_cost_the_bug(void **state) {
    char *id, *reduced = triage_on((fragile_engine){0}, sums, &id);
    assert_contains(reduced, "arith.addi");
    assert_null(strstr(reduced, "arith.muli"));
    assert_null(strstr(reduced, "arith.xori"));
    assert_null(strstr(id, "flaky"));
    free(reduced);
    free(id);
}

static void what_does_not_always_repeat_is_flaky(void **state) {
    char *id, *reduced = triage_on((fragile_engine){.healthy_in = 3}, sums, &id);
    assert_contains(reduced, "arith.addi");
    assert_contains(id, "flaky");
    free(reduced);
    free(id);
    reduced = triage_on((fragile_engine){.damaged = true, .healthy_in = 1}, sums, &id);
    assert_contains(reduced, "arith.muli");
    assert_contains(id, "flaky");
    free(reduced);
    free(id);
}

static void a_finding_that_needs_two_functions_is_read_back(void **state) {
    free(scratch_file("one-only", "m=$(cat)\n[ \"$(echo \"$m\" | grep -c 'func.func @')\" -lt 2 ] "
                                  "|| kill -ABRT $$\necho \"$m\"\n"));
    expect_shell(
        0, "1 known",
        HUNT
        "--target 'opt:sh one-only' --out two; misfold regress two --target 'opt:sh one-only'");
}

static void a_bad_finding_costs_no_summary_and_no_page(void **state) {
    expect_shell(1, "1 finding",
                 "mkdir -p bad/findings/torn bad/findings/empty; echo '{\"form' "
                 ">bad/findings/torn/finding.json\n"
                 "echo '{\"format\": 1, \"id\": \"empty\", \"verdict\": \"miscompile\"}' "
                 ">bad/findings/empty/finding.json\n"
                 "printf '// observed: 1 : i32\\nfunc.func @main() {\\n return\\n}\\n' "
                 ">bad/findings/empty/case.mlir\n" HUNT "--target 'opt:sh swap' --out bad");
    expect_shell(0, "",
                 "grep -q finding-empty bad/report.html && grep -q finding-opt-maxsi "
                 "bad/report.html && grep -q torn bad/report.html");
    expect_shell(2, "torn/finding.json", "misfold report bad 2>&1");
}

static void a_finding_holds_no_path_that_the_user_did_not_give(void **state) {
    expect_shell(
        1, "",
        "misfold fuzz --seed 1 --cases 10 --focus arith.xori --target rewrite:two.rules --out "
        "paths\n" HUNT
        "--out paths --target 'opt:echo \"Assertion in $PWD/a.cc\" >&2; kill -ABRT $$'\n"
        "test \"$(ls paths/findings | wc -l)\" -ge 2 || exit 9\ngrep -rF \"$PWD\" paths/findings");
    expect_shell(1, "miscompile", "cd paths/findings/rewrite-* && sh repro.sh");
}

static void nor_does_one_on_mlir_and_its_lit_test_fails(void **state) {
    mf_target target = open_test_target("mlir-opt@19");
    mf_close_target(&target);
    expect_shell(
        1, "",
        "misfold fuzz --target mlir-opt@19:arith-expand --focus arith.ceildivsi --types i8 --ops 2 "
        "--seed 1 --cases 100 --no-known --out llvm\n"
        "for each in llvm/findings/*; do test -s $each/test.mlir || exit 9; done\n"
        "grep -rE '/usr/|/misfold/engines' llvm/findings");
    expect_shell(1, "", "unset MISFOLD_MLIR_BIN; set -- llvm/findings/*; sh $1/repro.sh");
}

/* This tool is right when it is given comments, as it is under lit. */
static void a_lit_test_that_passes_is_not_stored(void **state) {
    free(scratch_file("shy", "m=$(cat)\ncase $m in *RUN*) echo \"$m\" | grep -v '^//' ;; *) echo "
                             "\"$m\" | sh swap ;; esac\n"));
    expect_shell(0, "",
                 HUNT "--target 'opt:sh shy' --out shy-hunt; cd shy-hunt/findings/* && test -s "
                      "repro.sh && test ! -e test.mlir");
}

static void a_reproducer_whose_tool_did_not_run_says_so(void **state) {
    expect_shell(1, "",
                 "cp swap tool; " HUNT
                 "--target 'opt:sh tool' --out gone; sh gone/findings/*/repro.sh");
    expect_shell(2, "", "echo false >tool; sh gone/findings/*/repro.sh");
    expect_shell(2, "", "echo true >tool; sh gone/findings/*/repro.sh");
    expect_shell(0, "", "echo cat >tool; sh gone/findings/*/repro.sh");
    expect_shell(1, "",
                 "echo 'kill -SEGV $$' >tool; " HUNT
                 "--target 'opt:sh tool' --out dies; sh dies/findings/*/repro.sh");
    expect_shell(2, "", "echo false >tool; sh dies/findings/*/repro.sh");
    expect_shell(0, "", "echo cat >tool; sh dies/findings/*/repro.sh");
}

static void a_finding_belongs_to_the_command_that_showed_it(void **state) {
    expect_shell(0, "",
                 "cp swap other; for tool in swap other other; do " HUNT
                 "--target \"opt:sh $tool\" --out both; done\n"
                 "test \"$(ls both/findings | wc -l)\" = 2 && grep -q 'sh other' "
                 "both/findings/*.2/repro.sh");
    expect_shell(1, "2 findings",
                 HUNT "--target 'opt:sh swap' --target 'opt:sh other' --jobs 2 --out together");
}

static void a_resumed_hunt_keeps_no_unreduced_twin(void **state) {
    free(scratch_file("stopper", "echo >>calls\nif [ -f pid ] && [ \"$(wc -l <calls)\" = 9 ]; then "
                                 "kill \"$(cat pid)\"; sleep 300; fi\nsh swap\n"));
    expect_shell(1, "unreduced",
                 "sh -c 'echo $$ >pid; exec \"$MISFOLD\" \"$@\"' sh fuzz --seed 1 --jobs 1 --focus "
                 "arith.maxsi --ops 3 --types i32 --cases 6 --target 'opt:sh stopper' --out twin");
    expect_shell(0, "opt-maxsi",
                 "rm pid; " HUNT "--target 'opt:sh stopper' --out twin >/dev/null; ls "
                 "twin/findings; ! ls twin/findings | grep unreduced");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_value_is_not_traded_for_a_wrong_count),
        cmocka_unit_test(a_damaged_process_does_not_cost_the_bug),
        cmocka_unit_test(what_does_not_always_repeat_is_flaky),
        cmocka_unit_test(a_finding_that_needs_two_functions_is_read_back),
        cmocka_unit_test(a_bad_finding_costs_no_summary_and_no_page),
        cmocka_unit_test(a_finding_holds_no_path_that_the_user_did_not_give),
        cmocka_unit_test(nor_does_one_on_mlir_and_its_lit_test_fails),
        cmocka_unit_test(a_lit_test_that_passes_is_not_stored),
        cmocka_unit_test(a_reproducer_whose_tool_did_not_run_says_so),
        cmocka_unit_test(a_finding_belongs_to_the_command_that_showed_it),
        cmocka_unit_test(a_resumed_hunt_keeps_no_unreduced_twin),
    };
    return cmocka_run_group_tests(tests, prepare, NULL);
}
