/* Hunts that are shared out, cut off, resumed, and held against what is known. */
#include "tests/hunt_support.h"

#include <signal.h>

#define HUNT "misfold fuzz --target rewrite:two.rules --seed 1 --cases 295 --json "

static const char *of_first(const json_t *summary, const char *key) {
    return mf_text_at(json_array_get(json_object_get(summary, "findings"), 0), key);
}

/* The count of each op stands for the cases themselves. Takes over `summary`. */
static void assert_is_whole_hunt(json_t *summary, const json_t *whole) {
    for (const char *const *key = MF_WORDS("cases", "verdicts", "ops"); *key; key++)
        if (!json_equal(json_object_get(summary, *key), json_object_get(whole, *key)))
            fail_msg("the hunts differ in \"%s\"", *key);
    assert_int_equal(length_of(summary, "findings"), 2);
    for (size_t i = 0; i < 2; i++) {
        const json_t *own = json_array_get(json_object_get(summary, "findings"), i),
                     *wanted = json_array_get(json_object_get(whole, "findings"), i);
        assert_string_equal(mf_text_at(own, "id"), mf_text_at(wanted, "id"));
        assert_int_equal(mf_count_at(own, "hits"), mf_count_at(wanted, "hits"));
    }
    json_decref(summary);
}

static int hunt_once(void **state) {
    int status = enter_scratch(state);
    *state = shell_json(1, HUNT "--jobs 1 --out whole");
    return status;
}

static int forget_hunt(void **state) {
    json_decref(*state);
    return 0;
}

static void jobs_do_not_change_the_cases(void **state) {
    assert_int_equal(mf_count_at(*state, "cases"), 295);
    assert_is_whole_hunt(shell_json(1, HUNT "--jobs 2 --out two-jobs"), *state);
}

static void shards_add_up_to_the_whole_however_often_merged(void **state) {
    expect_shell(0, "",
                 "for i in 1 2 3; do " HUNT
                 "--shard $i/3 --out shard$i --fail-on none || exit; done");
    assert_is_whole_hunt(shell_json(0, "misfold merge shard1 shard2 shard3 --out all --json"),
                         *state);
    assert_is_whole_hunt(
        shell_json(1, "misfold merge shard2 all shard1 --out all --json --fail-on miscompile"),
        *state);
    expect_shell(
        0, "",
        "for f in all/findings/*; do test -x $f/repro.sh && test -s $f/case.mlir || exit; done");
    expect_shell(2, "is not the --out of a hunt", "misfold merge shard1 . --out none 2>&1");
    expect_shell(2, "--shard takes I/N", HUNT "--shard 4/3 2>&1");
}

static void shards_may_share_a_folder_and_count_from_zero(void **state) {
    assert_is_whole_hunt(shell_json(0, "for i in 0 1; do " HUNT
                                       "--shard $i/2 --out shared >/dev/null & done; wait\n"
                                       "misfold report shared --json"),
                         *state);
}

static void a_killed_hunt_resumes(void **state) {
    const char *script = "exec \"$MISFOLD\" fuzz --target rewrite:two.rules --seed 1 --cases 295 "
                         "--jobs 2 --out killed 2>&1";
    mf_process hunt = {0};
    assert_ok(mf_process_start(&hunt, &(mf_command){MF_WORDS("sh", "-c", script)}, &error));
    while (!strstr(mf_buffer_text(&hunt.received), "found "))
        assert_int_equal(mf_process_receive(&hunt, mf_now() + 60), MF_OK);
    mf_process_free(&hunt);
    expect_shell(0, "0 new", "misfold regress killed/findings/*/case.mlir");
    assert_is_whole_hunt(shell_json(1, HUNT "--out killed"), *state);
}

static void a_hunt_that_cannot_write_says_so_and_resumes(void **state) {
    expect_shell(2, "cannot write", "trap '' XFSZ; ulimit -f 2; " HUNT "--out full 2>&1");
    expect_shell(0, "", "test -z \"$(find full -name '*.tmp' -o -name '.misfold-*')\"");
    assert_is_whole_hunt(shell_json(1, HUNT "--out full"), *state);
}

static void a_resumed_hunt_keeps_its_seed_and_drops_what_is_fixed(void **state) {
#define CHANGING "misfold fuzz --target rewrite:changing.rules --out changing --json "
    json_t *first = shell_json(1, "cp one.rules changing.rules; " CHANGING
                                  "--seed 1 --focus stablehlo.reverse --time 0.2"),
           *same = shell_json(1, CHANGING "--focus stablehlo.reverse --time 0"),
           *fixed = shell_json(0, "cp right.rules changing.rules; " CHANGING
                                  "--focus stablehlo.reverse --time 0.2 --min-conclusive 0"),
           *other = shell_json(3, CHANGING "--time 0");
    assert_string_equal(of_first(same, "id"), of_first(first, "id"));
    assert_int_equal(mf_count_at(fixed, "seed"), 1);
    assert_int_equal(mf_count_at(fixed, "earlier_cases"), mf_count_at(first, "cases"));
    assert_true(mf_count_at(fixed, "cases") > mf_count_at(first, "cases"));
    assert_int_equal(length_of(fixed, "findings"), 0);
    assert_int_equal(mf_count_at(other, "earlier_cases"), 0);
    json_decref(json_pack("[oooo]", first, same, fixed, other));
}

static void known_causes_are_counted_and_not_reported(void **state) {
    json_t *both = shell_json(0, HUNT "--known whole --out both-known");
    assert_int_equal(length_of(both, "findings"), 0);
    assert_int_equal(json_object_size(json_object_get(both, "known")), 2);
    /* A plain case file, of another target's, has no id to go by. */
    json_t *one =
        shell_json(1, "mkdir plain; sed 's/two.rules/one.rules/' "
                      "$(grep -l reverse whole/findings/*/case.mlir) >plain/bug.mlir\n" HUNT
                      "--known plain --out one-known");
    assert_int_equal(length_of(one, "findings"), 1);
    assert_contains(of_first(one, "title"), "arith.xori");
    assert_int_equal(json_object_size(json_object_get(one, "known")), 1);
    expect_shell(2, "cannot read absent", HUNT "--known absent 2>&1");
    expect_shell(
        2, "plain/bad.mlir:1:", "echo 'func.func @' >plain/bad.mlir; " HUNT "--known plain 2>&1");
    json_decref(json_pack("[oo]", both, one));
}

static void only_what_the_baseline_gets_right_is_reported(void **state) {
    json_t *summary = shell_json(1, HUNT "--baseline rewrite:one.rules --out newer");
    assert_int_equal(length_of(summary, "findings"), 1);
    assert_contains(of_first(summary, "title"), "arith.xori");
    assert_at_least(mf_count_at(summary, "baseline_fails"), 1);
    json_decref(summary);
    expect_shell(2, "'@' must stand between", HUNT "--baseline @19 2>&1");
}

static void what_the_baseline_cannot_run_is_unsettled(void **state) {
#define UNABLE                                                                                     \
    "misfold fuzz --target rewrite:one.rules --baseline opt:false --focus stablehlo.reverse "      \
    "--seed 1 --cases 10 --json "
    json_t *summary = shell_json(3, UNABLE "--out unable");
    assert_int_equal(length_of(summary, "findings"), 0);
    assert_int_equal(length_of(summary, "unsettled"), 1);
    json_decref(summary);
    expect_shell(1, "", UNABLE "--out unable --fail-on unsettled");
    expect_shell(2, "no case", "misfold regress unable 2>&1");
}

/* LLVM 19 expands a division wrongly, and 22 does not. */
static void a_baseline_may_be_another_version(void **state) {
    for (const char *const *name = MF_WORDS("mlir-opt@19", "mlir-opt@22"); *name; name++) {
        mf_target target = open_test_target(*name);
        mf_close_target(&target);
    }
#define EXPANSION                                                                                  \
    "misfold fuzz --target mlir-opt@19:arith-expand --focus arith.ceildivsi --types i8 --ops 2 "   \
    "--seed 1 --cases 100 --json --out llvm "
    json_t *fresh = shell_json(1, EXPANSION "--baseline @22"),
           *old = shell_json(0, EXPANSION "--baseline @19");
    assert_contains(of_first(fresh, "baseline"), "LLVM 22.");
    assert_at_least(mf_count_at(old, "baseline_fails"), 1);
    expect_shell(0, "fixed    llvm/findings/", "misfold regress llvm --target @22");
    json_decref(json_pack("[oo]", fresh, old));
}

static void the_exit_status_can_be_chosen(void **state) {
#define REFUSED "misfold fuzz --target opt:false --cases 2 --out refused "
    expect_shell(0, "", "misfold merge whole --out whole --fail-on crash,timeout");
    expect_shell(1, "", "misfold merge whole --out whole --fail-on 'crash, miscompile'");
    expect_shell(1, "", REFUSED "--fail-on unsupported");
    expect_shell(2, "not 'crashes'", REFUSED "--fail-on crashes 2>&1");
    expect_shell(2, "not '80%'", REFUSED "--min-conclusive 80% 2>&1");
}

/* Each of these would take minutes if the deadline did not end it. */
static void the_deadline_ends_a_hunt_wherever_it_hangs(void **state) {
    expect_shell(3, "stopped for the deadline",
                 "timeout 20 \"$MISFOLD\" fuzz --target 'opt:sleep 300' --deadline 1 --out late "
                 "--min-conclusive 0.1");
    expect_shell(3, "before the engines had started",
                 "printf '#!/bin/sh\\nsleep 300\\n' >slow; chmod +x slow\n"
                 "timeout 20 \"$MISFOLD\" fuzz --target xla@./slow --deadline 0.3 --out late 2>&1");
    /* This one crashes on the case, and hangs once triage begins. */
#define STUCK                                                                                      \
    "rm -f ran; timeout 20 \"$MISFOLD\" fuzz --cases 1 --deadline 2.5 --json "                     \
    "--target 'opt:[ -e ran ] && sleep 300; touch ran; kill -SEGV $$' "
    json_t *kept = shell_json(1, STUCK "--out stuck"),
           *doubted = shell_json(0, STUCK "--out doubted --known stuck --min-conclusive 0");
    assert_contains(of_first(kept, "id"), "unreduced");
    assert_int_equal(length_of(doubted, "unsettled"), 1);
    json_decref(json_pack("[oo]", kept, doubted));
}

static void a_slow_pack_is_no_timeout(void **state) {
    expect_shell(0, "2 agree",
                 "misfold fuzz --cases 2 --case-timeout 1 --min-conclusive 0 --out slow-pack "
                 "--target 'opt:tee pack; ! grep -q @case1_ pack || sleep 300'");
}

static void only_the_first_hang_of_a_pack_is_tracked_down(void **state) {
    enum { COUNT = 8 };
    mf_target target = open_test_target("opt:sleep 300");
    mf_case cases[COUNT];
    mf_failed_pack pack;
    mf_judgement judgements[COUNT];
    target.timeout = 0.05;
    for (int i = 0; i < COUNT; i++)
        cases[i] = load_test_case("func.func @main() -> i1 {\n"
                                  "  %r = arith.constant true\n  return %r : i1\n}\n");
    assert_ok(mf_check_batch(&target, cases, COUNT, "", judgements, &pack, &error));
    assert_int_equal(judgements[0].verdict, MF_VERDICT_TIMEOUT);
    assert_int_equal(judgements[COUNT - 1].verdict, MF_VERDICT_INCONCLUSIVE);
    assert_null(pack.test.module);
    for (int i = 0; i < COUNT; i++) {
        mf_judgement_free(&judgements[i]);
        mf_case_free(&cases[i]);
    }
    mf_close_target(&target);
}

/* `cat` returns once the last process that holds the pipe is gone. */
static void nothing_that_a_target_started_outlives_the_hunt(void **state) {
    expect_shell(0, "",
                 "mkfifo held\n"
                 "\"$MISFOLD\" fuzz --cases 1 --out orphans "
                 "--target 'opt:{ echo up; sleep 300; } >held | cat' &\n"
                 "{ read -r up; kill -9 $!; timeout 20 cat; } <held");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jobs_do_not_change_the_cases),
        cmocka_unit_test(shards_add_up_to_the_whole_however_often_merged),
        cmocka_unit_test(shards_may_share_a_folder_and_count_from_zero),
        cmocka_unit_test(a_killed_hunt_resumes),
        cmocka_unit_test(a_hunt_that_cannot_write_says_so_and_resumes),
        cmocka_unit_test(a_resumed_hunt_keeps_its_seed_and_drops_what_is_fixed),
        cmocka_unit_test(known_causes_are_counted_and_not_reported),
        cmocka_unit_test(only_what_the_baseline_gets_right_is_reported),
        cmocka_unit_test(what_the_baseline_cannot_run_is_unsettled),
        cmocka_unit_test(a_baseline_may_be_another_version),
        cmocka_unit_test(the_exit_status_can_be_chosen),
        cmocka_unit_test(the_deadline_ends_a_hunt_wherever_it_hangs),
        cmocka_unit_test(a_slow_pack_is_no_timeout),
        cmocka_unit_test(only_the_first_hang_of_a_pack_is_tracked_down),
        cmocka_unit_test(nothing_that_a_target_started_outlives_the_hunt),
    };
    return cmocka_run_group_tests(tests, hunt_once, forget_hunt);
}
