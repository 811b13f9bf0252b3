/* The rule language, its driver, `rules check` and the rewrite target. */
#include "oracles/rules/check.h"
#include "oracles/run/blame.h"
#include "rewrite/driver.h"
#include "tests/support.h"
#include "text/printer.h"

#include <jansson.h>

static mf_rules load(const char *text) {
    mf_rules rules = {test_registry()};
    assert_ok(mf_add_rules(&rules, "test", mf_span_of(text), test_limits(), &error));
    return rules;
}

static void reports_errors_where_they_are(void **state) {
    static const struct {
        const char *text, *message;
        int line, column;
    } cases[] = {
        {"(arith.addx x y) => x", "unknown op 'arith.addx'", 1, 2},
        {"\n(arith.addi x) => x", "takes 2 operands, but has 1", 2, 1},
        {"(arith.addi x y) => (arith.subi x y y)", "takes 2 operands, but has 3", 1, 21},
        {"(scf.if c yes) => (inline yes)", "takes 1 operand and 2 regions", 1, 1},
        {"(arith.addi x y) => z", "unbound name 'z'", 1, 21},
        {"(arith.addi x y) && c == 0 => x", "unbound name 'c'", 1, 21},
        {"(arith.addi x (const [c])) => c", "expected a value, but this is a number", 1, 31},
        {"(arith.addi x y) && is_even(x) => x", "unknown function 'is_even'", 1, 21},
        {"(arith.addi x y) && x + 1 => x", "'+' cannot take a value and a number", 1, 23},
        {"(arith.addi {nsw = 1} x y) => x", "has no attribute 'nsw'", 1, 14},
        {"(arith.subi x y) => (arith.cmpi x y)", "needs the attribute 'predicate'", 1, 21},
        {"(arith.(addi|ori) x y) => (arith.(ori|addi|xori) x y)", "has 3 alternatives", 1, 28},
        {"(scf.if c yes no) => (scf.if c yes yes)", "handed, once", 1, 32},
        {"(arith.addi x y) => x y", "expected the end of the line", 1, 23},
        {"(arith.addi x y", "the text ends", 1, 16},
        {"(const [0]) => (const [1])", "must start with an op", 1, 1},
        {"(arith.addi x y) => x\n(arith.addi x (const [0])) => x", "line 1 always matches", 2, 1},
        {"(arith.ori x (const [0])) => x\n(arith.ori (const [0]) y) => y", "unreachable", 2, 1},
        {"(arith.ori <t> x x) && is_int(t) => x\n(arith.ori <u> y y) && width(u) > 1 && is_int(u) "
         "=> y",
         "unreachable", 2, 1},
    };
    for (int i = 0; i < MF_COUNT(cases); i++) {
        mf_rules rules = {test_registry()};
        mf_error error;
        assert_int_equal(
            mf_add_rules(&rules, "test", mf_span_of(cases[i].text), test_limits(), &error),
            MF_INVALID);
        assert_contains(error.message, cases[i].message);
        assert_int_equal(error.location.line, cases[i].line);
        assert_int_equal(error.location.column, cases[i].column);
        mf_rules_free(&rules);
    }
}

static void keeps_rules_that_can_be_reached(void **state) {
    mf_rules rules = load("(arith.subi x x) => x\n"
                          "(arith.subi x (const [c])) && c > 0 => x\n"
                          "(arith.subi x (const [0])) => x\n"
                          "(arith.subi x y) => x\n"
                          "(arith.subi {overflowFlags = nsw} x y) => x");
    assert_int_equal(rules.cases.count, 5);
    mf_rules_free(&rules);
}

/* `body` has %x and %y of type i8 and %p of type i1, and defines the i8 %r. */
static char *rewrite(const char *rule, const char *body) {
    char *text = mf_format(
        "func.func @main(%%x: i8, %%y: i8, %%p: i1) -> i8 {\n%s\nreturn %%r : i8\n}", body);
    mf_case test = load_test_case(text);
    mf_rules rules = load(rule);
    mf_error error;
    mf_pass_run run = {test.module, test_limits(), &error, .rewriter = &(mf_rewriter){&rules}};
    char *after = mf_run_pipeline(&run, "apply-rules") == MF_OK ? mf_module_text(test.module)
                                                                : mf_strdup(error.message);
    mf_rules_free(&rules);
    mf_case_free(&test);
    free(text);
    return after;
}

static void rewrites_as_the_rules_say(void **state) {
    static const struct {
        const char *rule, *body, *has, *lacks;
    } cases[] = {
        {"(arith.(addi|ori|xori) x (const [0])) => x",
         "%z = arith.constant 0 : i8\n%r = arith.xori %z, %y : i8", "return %arg1", "constant"},
        {"(arith.addi x (const [0])) => x",
         "%z = arith.constant 0 : i8\n%r = arith.addi %x, %z overflow<nsw> : i8", "nsw",
         "return %arg"},
        {"(arith.addi {overflowFlags = _} x y) && x != y => (arith.subi x y)",
         "%r = arith.addi %x, %y overflow<nsw> : i8", "arith.subi %arg0, %arg1", "nsw"},
        {"(arith.addi <t> (arith.addi x (const [c])) (const [d])) => (arith.addi x (const <t> [c + "
         "d]))",
         "%c = arith.constant 100 : i8\n%a = arith.addi %c, %x : i8\n%r = arith.addi %c, %a : i8",
         "arith.constant -56 : i8", "100"},
        {"(arith.subi (arith.addi x y) x) => y",
         "%a = arith.addi %x, %y : i8\n%r = arith.subi %a, %y : i8", "return %arg0", "arith"},
        {"(arith.muli x y) => x\n(arith.muli {overflowFlags = _} x y) => y",
         "%dead = arith.ori %x, %y : i8\n%r = arith.muli %x, %y : i8", "ori", "return %arg1"},
        {"(arith.extui x) => x", "%r = arith.extui %p : i1 to i8", "extui", "return %arg"},
        {"(arith.muli x (const [c])) => (arith.divui x (const [1 / c]))",
         "%z = arith.constant 0 : i8\n%r = arith.muli %x, %z : i8", "muli", "divui"},
        {"(arith.ori _ (const [c])) => (const [c < 0 ? (unsigned(c) >> 4) + 2 * 3 | 0x40 : 0])",
         "%c = arith.constant -128 : i8\n%r = arith.ori %x, %c : i8", "arith.constant 78", "ori"},
        {"(scf.if (arith.xori p (const [1])) yes no) => (scf.if p no yes)",
         "%t = arith.constant true\n%n = arith.xori %p, %t : i1\n"
         "%r = scf.if %n -> (i8) { scf.yield %x : i8 } else { scf.yield %y : i8 }",
         "scf.yield %arg0 : i8\n    }\n", "xori"},
        {"(cf.cond_br (const [0]) yes no) => (cf.br no)",
         "%f = arith.constant false\ncf.cond_br %f, ^next(%x : i8), ^next(%y : i8)\n^next(%r: i8):",
         "cf.br ^bb1(%arg1 : i8)", "cond_br"},
        {"(arith.addi x y) => (arith.addi y x)", "%r = arith.addi %x, %y : i8",
         "rewrite cycle: this op is rewritten without end by test:1", "func"},
        {"(arith.ori x x) => x\n(arith.addi x y) => (arith.subi x y)\n"
         "(arith.subi x y) => (arith.addi (arith.addi x y) y)",
         "%r = arith.addi %x, %y : i8", "by test:2, test:3", "test:1"},
    };
    for (int i = 0; i < MF_COUNT(cases); i++) {
        char *after = rewrite(cases[i].rule, cases[i].body);
        assert_contains(after, cases[i].has);
        if (strstr(after, cases[i].lacks))
            fail_msg("%s left '%s' in\n%s", cases[i].rule, cases[i].lacks, after);
        free(after);
    }
}

static void gives_each_kind_of_result(void **state) {
    static const struct {
        const char *rule, *shows;
        mf_rule_result result;
    } cases[] = {
        {"(arith.addi <i4> x y) => (arith.addi y x)", "", MF_RULE_PROVED},
        {"(arith.addf x y) => (arith.addf y x)", "", MF_RULE_HELD},
        {"(arith.addi <t> x _) && is_float(t) => x", "no program", MF_RULE_NEVER_FIRED},
        {"(arith.extsi x) => x", "never fits", MF_RULE_NEVER_FIRED},
        {"(arith.addi x x) => x", "// input: true", MF_RULE_REFUTED},
        {"(arith.ori <t> x _) && width(t) == 47 => x", ": i47", MF_RULE_REFUTED},
        {"(arith.ori <i8> x (const [c])) && c == 77 => (arith.addi x (const [c]))",
         "// input: 1 : i8", MF_RULE_REFUTED},
        {"(arith.select <i1> p (const [1]) x) => (arith.ori p x)", "// input: poison",
         MF_RULE_REFUTED},
    };
    for (int i = 0; i < MF_COUNT(cases); i++) {
        mf_rules rules = load(cases[i].rule);
        mf_rule_report report = mf_check_rule(&rules, &rules.written.items[0]);
        assert_string_equal(mf_rule_result_name(report.result),
                            mf_rule_result_name(cases[i].result));
        assert_contains(report.counterexample ? report.counterexample
                        : report.reason       ? report.reason
                                              : "",
                        cases[i].shows);
        mf_rule_report_free(&report);
        mf_rules_free(&rules);
    }
}

/* Every rule of the file must have one of the results in `allowed`. */
static void check_file(const char *path, int least, int status, const char *allowed) {
    command_result run = run_misfold("rules", "check", "--json", path);
    json_t *object = json_loads(run.out, 0, NULL), *list = json_object_get(object, "rules");
    assert_true(json_array_size(list) >= (size_t)least);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *rule = json_array_get(list, i);
        const char *result = json_string_value(json_object_get(rule, "result"));
        if (!strstr(allowed, result))
            fail_msg("line %d is %s", (int)json_integer_value(json_object_get(rule, "line")),
                     result);
    }
    assert_int_equal(run.status, status);
    json_decref(object);
    command_result_free(&run);
}

static void refutes_every_wrong_rule(void **state) {
    check_file("tests/rules/wrong.rules", 30, 1, "refuted");
}

static void refutes_no_right_rule(void **state) {
    check_file("tests/rules/right.rules", 15, 0, "proved held");
}

static void refutes_no_builtin_rule(void **state) {
    check_file(NULL, 100, 0, "proved held");
}

static const char *const division = "// input: -7 : i8\n"
                                    "func.func @main(%x: i8) -> i8 {\n"
                                    "  %c = arith.constant 4 : i8\n"
                                    "  %o = arith.ori %x, %x : i8\n"
                                    "  %r = arith.divsi %o, %c : i8\n"
                                    "  return %r : i8\n"
                                    "}\n";

static void reads_files_as_users_save_them(void **state) {
    char *first = scratch_file("first.rules", "\xef\xbb\xbf// One.\r\n(arith.ori\tx x)\r\n\t=> x"),
         *second = scratch_file("second.rules", "(arith.divsi x y) => (arith.divui x y)\n"),
         *broken = scratch_file("broken.rules", "// One.\r\n(arith.ori x x) => y\r\n");
    command_result run =
        run_misfold_with(MF_WORDS("opt", "-", "--rules", first, "--rules", second), division);
    assert_contains(run.out, "arith.divui %arg0");
    command_result_free(&run);
    run = run_misfold_with(MF_WORDS("opt", "-", "--rules", broken), division);
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "broken.rules:2:20: error: unbound name 'y'");
    command_result_free(&run);
    free(first);
    free(second);
    free(broken);
}

static void blames_only_the_wrong_rule(void **state) {
    char *path = scratch_file("blamed.rules",
                              "(arith.ori x x) => x\n"
                              "(arith.divsi x (const [c])) => (arith.shrsi x (const [log2(c)]))\n");
    char *name = mf_format("rewrite:%s", path), *label = mf_format("%s:2", path);
    mf_target target = open_test_target(name);
    mf_case test = load_test_case(division);
    mf_judgement judgement;
    mf_blame culprits = {0};
    assert_ok(mf_check(&target, &test, "", &judgement, &error));
    assert_string_equal(judgement.reason, "result 0 is -2, but must be -1");
    target.def->blame(&target, &(mf_evidence){&test, "", &judgement}, &culprits);
    assert_int_equal(culprits.names.count, 1);
    assert_string_equal(culprits.names.items[0], label);
    assert_int_equal(mf_count(&target.counters, label, 0)->count, 1);
    mf_blame_free(&culprits);
    mf_judgement_free(&judgement);
    mf_case_free(&test);
    mf_close_target(&target);
    free(label);
    free(name);
    free(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reports_errors_where_they_are),
        cmocka_unit_test(keeps_rules_that_can_be_reached),
        cmocka_unit_test(rewrites_as_the_rules_say),
        cmocka_unit_test(gives_each_kind_of_result),
        cmocka_unit_test(refutes_every_wrong_rule),
        cmocka_unit_test(refutes_no_right_rule),
        cmocka_unit_test(refutes_no_builtin_rule),
        cmocka_unit_test(reads_files_as_users_save_them),
        cmocka_unit_test(blames_only_the_wrong_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
