/* What is made of findings: `regress` and its JUnit file, report.md, test.mlir and report.html. */
#include "fuzz/report/markup.h"
#include "fuzz/store/replay.h"
#include "tests/hunt_support.h"

#define REVERSAL                                                                                   \
    "// input: dense<[1, 2, 1, 3]> : tensor<4xi32>\n"                                              \
    "func.func @main(%x: tensor<4xi32>) -> tensor<4xi32> {\n"                                      \
    "  %r = stablehlo.reverse %x, dims = [0] : tensor<4xi32>\n"                                    \
    "  return %r : tensor<4xi32>\n"                                                                \
    "}\n"
#define FAILING "// target: rewrite:one.rules\n"

static void write_case(const char *name, const char *text) {
    free(scratch_file(name, text));
}

static void a_version_is_expected_to_be_like_its_neighbours(void **state) {
    static const struct {
        const char *version;
        mf_verdict verdict;
    } rows[] = {
        {"LLVM 15.0.0", MF_VERDICT_UNSUPPORTED}, {"LLVM 16.0.6", MF_VERDICT_UNSUPPORTED},
        {"LLVM 17.0.1", MF_VERDICT_CRASH},       {"LLVM 19.1.7", MF_VERDICT_CRASH},
        {"LLVM 20.1.0", MF_VERDICT_CRASH},       {"LLVM 21.1.3", MF_VERDICT_AGREE},
        {"LLVM 22.1.8", MF_VERDICT_AGREE},       {"LLVM 100.0.0git", MF_VERDICT_AGREE},
        {"jaxlib 0.10.2", MF_VERDICT_CRASH},     {"cat", MF_VERDICT_CRASH},
    };
    mf_case test = load_test_case(
        "// verdict: crash\n// versions: reproduces on LLVM 19.1.7; not on "
        "LLVM 21, LLVM 22.1.8; op absent in LLVM 16.0.6; from LLVM 15.0.0\n" REVERSAL);
    for (int i = 0; i < MF_COUNT(rows); i++)
        if (mf_recorded_verdict(&test, rows[i].version) != rows[i].verdict)
            fail_msg("%s is not expected to give %s", rows[i].version,
                     mf_verdict_name(rows[i].verdict));
    mf_case_free(&test);
}

static void regress_is_red_only_for_what_is_new(void **state) {
    expect_shell(0, "", "mkdir green red");
    write_case("green/known.mlir", FAILING "// verdict: miscompile\n" REVERSAL);
    write_case("green/fixed.mlir", "// target: rewrite\n// verdict: miscompile\n" REVERSAL);
    write_case("green/right.mlir",
               "// target: rewrite\n// expect: dense<[3, 1, 2, 1]> : tensor<4xi32>\n" REVERSAL);
    write_case("red/new.mlir", FAILING "// verdict: allowed\n" REVERSAL);
    write_case("red/other.mlir", FAILING "// verdict: crash\n" REVERSAL);
    write_case("red/back.mlir",
               FAILING "// verdict: miscompile\n// versions: not on misfold 0.0.1\n" REVERSAL);
    write_case("red/expect.mlir",
               "// target: rewrite\n// expect: dense<[1, 2, 1, 3]> : tensor<4xi32>\n" REVERSAL);
    expect_shell(0, "0 new, 1 known, 1 fixed, 1 passed", "misfold regress green");
    expect_shell(0, "fixed    green/fixed.mlir on rewrite (misfold ", "misfold regress green/");
    expect_shell(0, "0 known, 2 fixed", "misfold regress green --target rewrite:right.rules");
    expect_shell(1, "4 new, 1 known", "misfold regress green red --junit out.xml");
    expect_shell(
        0, "<testsuite name=\"misfold " MF_VERSION "\" tests=\"7\" failures=\"4\" errors=\"0\"",
        "cat out.xml");
    expect_shell(0, "<failure type=\"miscompile\" message=\"result 0 at [0] is 1, but must be 3\">",
                 "grep new.mlir out.xml");
    expect_shell(0, "<system-out>fixed: ", "grep fixed.mlir out.xml");
}

static void regress_goes_on_past_what_it_cannot_run(void **state) {
    expect_shell(0, "", "mkdir odd");
    write_case("odd/a.mlir", "func.func @");
    write_case("odd/b.mlir", "// target: opt:touch owned\n" REVERSAL);
    write_case("odd/c.mlir", "// target: xla@./owned\n" REVERSAL);
    write_case("odd/d.mlir", "// verdict: miscomplie\n// target: rewrite\n" REVERSAL);
    write_case("odd/e.mlir", "// target: xla\n" REVERSAL);
    write_case("odd/f.mlir", "// target: rewrite\n" REVERSAL);
    expect_shell(2, "1 passed, 1 skipped, 4 in error",
                 "MISFOLD_XLA_PYTHON=/absent misfold regress odd");
    expect_shell(2, "a file cannot ask for that", "misfold regress odd/c.mlir --target @1");
    expect_shell(3, "setup xla@0.0.1", "misfold regress odd/e.mlir odd/f.mlir --target @0.0.1");
    expect_shell(2, "cannot read absent", "misfold regress absent 2>&1");
    assert_int_not_equal(access("owned", F_OK), 0);
}

static void regress_keeps_a_cases_pipeline_on_another_version(void **state) {
    mf_target target = open_test_target("mlir-opt@19");
    mf_close_target(&target);
    expect_shell(0, "on mlir-opt:arith-expand (LLVM 19.",
                 "misfold regress \"$CHECKOUT\"/corpus/mlir/expanded_ceildivsi_overflows.mlir "
                 "--target mlir-opt@19");
}

static void markup_holds_only_text(void **state) {
    mf_buffer out = {0};
    mf_markup(&out, "<a b=\"%s\">%.*s %s %d %lld %.2f%%</a>", "\"'<&>", 2, "\033x!",
              "\xc3\xa9\xef\xbf\xbf", -1, 5LL, 0.5);
    mf_markup(&out, "%s", "\xc3(");
    assert_string_equal(out.bytes,
                        "<a b=\"&#34;&#39;&#60;&#38;&#62;\">?x \xc3\xa9? -1 5 0.50%</a>?(");
    mf_buffer_free(&out);
}

static void the_page_marks_what_is_wrong(void **state) {
    expect_shell(0, "", "mkdir -p page/findings/one");
    write_case("page/findings/one/case.mlir",
               FAILING "// observed: dense<[3, 1, 7, 1]> : tensor<4xi32>\n" REVERSAL);
    write_case("page/findings/one/finding.json",
               "{\"format\": 1, \"id\": \"one\", \"verdict\": \"miscompile\", \"hits\": 1234}");
    char *page = shell_output(0, "misfold report page >/dev/null && cat page/report.html");
    assert_contains(page, "<span class=\"wrong\">  %r = stablehlo.reverse");
    assert_contains(
        page, "<td class=\"same\" title=\"[1]\">1</td><td class=\"wrong\" title=\"[2]\">7</td>");
    assert_contains(page, "<td class=\"right\" title=\"[2]\">2</td>");
    assert_contains(page, "1,234 hits");
    assert_contains(page, "Findings over time");
    free(page);
    page = shell_output(0, "misfold fuzz --target rewrite --cases 5 --out clean >/dev/null && "
                           "cat clean/report.html");
    assert_null(strstr(page, "Findings over time"));
    free(page);
    write_case("page/findings/one/finding.json", "{\"format\": 1, \"id\": \"../one\"}");
    expect_shell(2, "is no folder's name", "misfold merge page --out escape 2>&1");
    write_case("page/findings/one/finding.json", "{\"format\": 2}");
    expect_shell(2, "page/findings/one/finding.json: its \"format\"", "misfold report page 2>&1");
}

/* The compiler's name and message try each way out of HTML, XML, Markdown, a shell and lit. */
static void hostile_text_stays_text(void **state) {
    write_case("message",
               "error: </pre><script>]]> ``` $(touch owned) `touch owned` '\" \033[2J \xff\n");
    expect_shell(
        1, "",
        "T='opt:cat message >&2; kill -SEGV $$ # <script> ``` %s $(touch owned) '\"'\\\"\xe9\"\n"
        "misfold fuzz --target \"$T\" --cases 1 --ops 2 --json --out hostile --fail-on none\n"
        "misfold regress hostile --target \"$T\" --junit hostile.xml || exit 9\n"
        "sh hostile/findings/*/repro.sh");
    assert_int_not_equal(access("owned", F_OK), 0);
    char *markup = shell_output(0, "cat hostile/report.html hostile.xml"),
         *report = shell_output(0, "cat hostile/findings/*/report.md");
    assert_contains(markup, "&#60;/pre&#62;&#60;script&#62;]]&#62;");
    assert_null(strstr(markup, "<script"));
    assert_null(strpbrk(markup, "\033\xe9\xff"));
    assert_contains(report, "\n````text\nthe command died");
    expect_shell(0, "``` %%s $(touch owned) '\\''\"?' < %s | FileCheck %s\n// END.\n",
                 "cat hostile/findings/*/test.mlir");
    free(markup);
    free(report);
}

/* The pass is a script, so that it can be mended. */
static void the_lit_test_fails_until_the_pass_is_fixed(void **state) {
    if (access("/usr/lib/llvm-22/bin/lit", X_OK) != 0)
        skip_for_lack_of("lit and FileCheck, from llvm-22-tools");
    write_case("lit.cfg",
               "import lit.formats\nconfig.name = 'findings'\nconfig.suffixes = ['.mlir']\n"
               "config.test_format = lit.formats.ShTest()\n");
#define LIT "PATH=/usr/lib/llvm-22/bin:$PATH lit -v lit/findings/*/test.mlir"
    expect_shell(1, "",
                 "echo 'sed s/arith.addi/arith.muli/' >pass\n"
                 "misfold fuzz --target \"opt:sh '$PWD/pass' # 100%s\" --focus arith.addi --ops 2 "
                 "--seed 1 --cases 3 --out lit");
    expect_shell(0, "// CHECK-NEXT:     %0 = arith.muli", "cat lit/findings/*/test.mlir");
    expect_shell(1, "Failed: 1", LIT);
    expect_shell(0, "Passed: 1", "echo cat >pass; " LIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_version_is_expected_to_be_like_its_neighbours),
        cmocka_unit_test(regress_is_red_only_for_what_is_new),
        cmocka_unit_test(regress_goes_on_past_what_it_cannot_run),
        cmocka_unit_test(regress_keeps_a_cases_pipeline_on_another_version),
        cmocka_unit_test(markup_holds_only_text),
        cmocka_unit_test(the_page_marks_what_is_wrong),
        cmocka_unit_test(hostile_text_stays_text),
        cmocka_unit_test(the_lit_test_fails_until_the_pass_is_fixed),
    };
    return cmocka_run_group_tests(tests, enter_scratch, NULL);
}
