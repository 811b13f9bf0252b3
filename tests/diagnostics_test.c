/* `opt --verify-diagnostics`, and the comments that it reads. */
#include "format/expectation.h"
#include "tests/support.h"

/* The complaints about `text` when one diagnostic, "bad shape", is raised at `line`. */
static int count_complaints(const char *text, mf_severity severity, int line) {
    mf_diagnostics raised = {0}, complaints = {0};
    mf_diagnostic diagnostic = {severity};
    mf_fail(&diagnostic.content, MF_INVALID, (mf_location){line, 1}, "bad shape");
    mf_push(&raised, diagnostic);
    mf_verify_diagnostics(mf_span_of(text), 1, &raised, &complaints);
    free(raised.items);
    free(complaints.items);
    return complaints.count;
}

static void each_way_to_name_a_line_names_only_it(void **state) {
    static const char *const texts[] = {
        "a\nb\nc // expected-error {{shape}}\nd\n",
        "// expected-error @+2 {{shape}}\nb\nc\nd\n",
        "a\nb\nc\n// expected-error@-1 {{shape}}\n",
        "a\nb\nc\n// expected-error @above {{shape}}\n",
        "a\r\n// expected-error @below {{shape}}\r\nc\r\nd",
        "a\nb\nc // expected-error-re {{bad {{s[a-z]+}}}}\nd\n",
    };
    for (int i = 0; i < MF_COUNT(texts); i++)
        for (int line = 1; line <= 4; line++)
            assert_int_equal(count_complaints(texts[i], MF_ERROR, line), line == 3 ? 0 : 2);
}

static void severity_and_text_must_match(void **state) {
    assert_int_equal(count_complaints("// expected-warning {{bad}}", MF_WARNING, 1), 0);
    assert_int_equal(count_complaints("// expected-remark {{bad}}", MF_REMARK, 1), 0);
    assert_int_equal(count_complaints("// expected-note {{bad}}", MF_NOTE, 1), 0);
    assert_true(count_complaints("// expected-remark {{bad}}", MF_ERROR, 1) > 0);
    assert_true(count_complaints("// expected-error {{good}}", MF_ERROR, 1) > 0);
    assert_int_equal(count_complaints("", MF_NOTE, 1), 0);
}

static void the_command_checks_each_part(void **state) {
    static const char *const wanted[] = {"undeclared", "something else"};
    for (int i = 0; i < MF_COUNT(wanted); i++) {
        char *text = mf_format("func.func @fine() { return }\n"
                               "// -----\n"
                               "func.func @wrong() -> i32 {\n"
                               "  // expected-error @+1 {{%s}}\n"
                               "  return %%nothing : i32\n"
                               "}\n",
                               wanted[i]);
        char *path = scratch_file("parts.mlir", text);
        command_result result =
            run_misfold("opt", path, "--split-input-file", "--verify-diagnostics");
        assert_int_equal(result.status, i);
        assert_contains(result.out, "@fine");
        if (result.status)
            assert_contains(result.err, "parts.mlir:5:");
        command_result_free(&result);
        free(path);
        free(text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_way_to_name_a_line_names_only_it),
                                       cmocka_unit_test(severity_and_text_must_match),
                                       cmocka_unit_test(the_command_checks_each_part)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
