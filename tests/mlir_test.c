/* Runs the files in tests/mlir. Each part between "// -----" lines is a case whose header states
 * what must come of it:
 *
 *   // error: TEXT       it is rejected, or its run fails, with TEXT in the message
 *   // expect: VALUE     its nominal results, to the bit (any NaN is as good as another)
 *   // observed: VALUE   with "// verdict: NAME", what the judge makes of these results
 *   // sharpness: N      its sharpness, to two places
 *   // latitude: NAME    for the two above; relaxed if absent
 *   // pipeline: PASSES  it is transformed first, and then
 *   // has: TEXT         it prints with TEXT in it
 *   // lacks: TEXT       or without
 *
 * Every part that parses must also print, in both forms, to text that parses back to itself. */
#include "format/source.h"
#include "rewrite/pass.h"
#include "tests/support.h"
#include "text/literal.h"
#include "text/parser.h"
#include "text/printer.h"

#define REQUIRE(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition))                                                                          \
            return mf_fail(error, MF_CHECK_FAILED, MF_NOWHERE, __VA_ARGS__);                       \
    } while (0)

static mf_status check_round_trip(const mf_module *module, bool generic, mf_error *error) {
    mf_buffer first = {0}, second = {0};
    mf_module *again;
    mf_print_module(&first, module, (mf_print_options){.generic = generic});
    if (mf_parse_module(test_registry(), mf_buffer_span(&first), 1, test_limits(), &again, error) ==
        MF_OK)
        mf_print_module(&second, again, (mf_print_options){.generic = generic});
    bool same = mf_streq(first.bytes, mf_buffer_text(&second));
    if (!same)
        print_error("printed:\n%s\nthen:\n%s\n", first.bytes,
                    again ? second.bytes : error->message);
    mf_module_free(again);
    mf_buffer_free(&first);
    mf_buffer_free(&second);
    REQUIRE(same, "printing is not a fixed point");
    return MF_OK;
}

static mf_status check_text(const mf_case *test, mf_error *error) {
    char *text = mf_module_text(test->module);
    const mf_note *broken = NULL;
    MF_EACH (i, test->notes) {
        const mf_note *note = &test->notes.items[i];
        if (mf_streq(note->key, strstr(text, note->value) ? "lacks" : "has"))
            broken = note;
    }
    if (broken)
        print_error("%s", text);
    free(text);
    REQUIRE(!broken, "it does not hold that the text %s '%s'", broken->key, broken->value);
    return MF_OK;
}

static mf_status read_noted(const mf_case *test, const char *key, mf_tensors *values,
                            mf_error *error) {
    return mf_read_values(test, &(mf_value_list){.key = key, .limits = test_limits()},
                          mf_signature(test->entry)->results, values, error);
}

/* `wanted` is held as the envelope, and the nominal results as what was observed. */
static mf_status check_nominal(const mf_case *test, mf_tensors *wanted, mf_expectation *nominal,
                               mf_judgement *judgement, mf_error *error) {
    MF_TRY(read_noted(test, "expect", wanted, error));
    MF_TRY(mf_expect_case(test, MF_NOMINAL, test_limits(), nominal, error));
    if (!nominal->results.count) {
        *error = nominal->obstacle;
        return error->status;
    }
    mf_expectation stated = {.latitude = MF_STRICT, .results = {wanted, 1}, .sets = nominal->sets};
    mf_tensors *results = &nominal->results.items[0];
    MF_EACH (i, *results) {
        mf_tensor *bare = mf_nominal(results->items[i]);
        mf_release(results->items[i]);
        results->items[i] = bare;
    }
    *judgement = mf_begin_judgement(&stated);
    if (wanted->count)
        mf_judge_results(&stated, 0, results, judgement);
    REQUIRE(judgement->verdict == MF_VERDICT_AGREE, "%s", judgement->reason);
    return MF_OK;
}

static mf_status check_envelope(const mf_case *test, mf_tensors *observed,
                                mf_expectation *expectation, mf_judgement *judgement,
                                mf_error *error) {
    const char *verdict = mf_find_note(test, "verdict"),
               *sharpness = mf_find_note(test, "sharpness"), *name = mf_find_note(test, "latitude");
    mf_latitude latitude = MF_RELAXED;
    REQUIRE(!name || mf_latitude_named(name, &latitude), "unknown latitude");
    MF_TRY(read_noted(test, "observed", observed, error));
    MF_TRY(mf_expect_case(test, latitude, test_limits(), expectation, error));
    *judgement = mf_begin_judgement(expectation);
    if (observed->count && expectation->results.count)
        mf_judge_results(expectation, 0, observed, judgement);
    REQUIRE(!verdict || mf_streq(verdict, mf_verdict_name(judgement->verdict)),
            "the verdict is %s: %s", mf_verdict_name(judgement->verdict),
            judgement->reason ? judgement->reason : "");
    REQUIRE(!sharpness || fabs(strtod(sharpness, NULL) - mf_judged_sharpness(judgement)) < 0.0051,
            "the sharpness is %.2f", mf_judged_sharpness(judgement));
    return MF_OK;
}

typedef mf_status run_check(const mf_case *, mf_tensors *, mf_expectation *, mf_judgement *,
                            mf_error *);

static mf_status with_scratch(run_check *check, const mf_case *test, mf_error *error) {
    mf_tensors values = {0};
    mf_expectation expectation = {0};
    mf_judgement judgement = {0};
    mf_status status = check(test, &values, &expectation, &judgement, error);
    mf_judgement_free(&judgement);
    mf_expectation_free(&expectation);
    mf_tensors_free(&values);
    return status;
}

static mf_status check_case(const mf_chunk *chunk, mf_case *test, mf_error *error) {
    MF_TRY(mf_parse_case(test_registry(), mf_buffer_span(&chunk->text), chunk->first_line,
                         test_limits(), test, error));
    const char *pipeline = mf_find_note(test, "pipeline");
    if (pipeline)
        MF_TRY(mf_run_pipeline(
            &(mf_pass_run){.module = test->module, .limits = test_limits(), .error = error},
            pipeline));
    MF_TRY(check_round_trip(test->module, false, error));
    MF_TRY(check_round_trip(test->module, true, error));
    MF_TRY(check_text(test, error));
    bool nominal = mf_find_note(test, "expect") || mf_find_note(test, "error"),
         judged = mf_find_note(test, "verdict") || mf_find_note(test, "sharpness");
    if (!nominal && !judged)
        return MF_OK;
    MF_TRY(mf_prepare_case(test, NULL, &(mf_value_list){.key = "input", .limits = test_limits()},
                           error));
    REQUIRE(test->inputs.count, "the case has no inputs");
    if (nominal)
        MF_TRY(with_scratch(check_nominal, test, error));
    return judged ? with_scratch(check_envelope, test, error) : MF_OK;
}

static void run_file(void **state) {
    mf_source source;
    int failures = 0;
    assert_ok(mf_read_source(*state, test_limits(), &source, &error));
    for (mf_chunk chunk = {0}; mf_next_chunk(&source, &chunk);) {
        mf_case test;
        mf_error error = {.message = "nothing went wrong"};
        mf_status status = check_case(&chunk, &test, &error);
        const char *wanted = mf_find_note(&test, "error");
        if (wanted ? status == MF_OK || !strstr(error.message, wanted) : status != MF_OK) {
            print_error("%s:%d: %s\n", source.path,
                        error.location.line ? error.location.line : chunk.first_line,
                        error.message);
            failures++;
        }
        mf_case_free(&test);
    }
    mf_source_free(&source);
    assert_int_equal(failures, 0);
}

/* An argument keeps it to the files with that in their path. */
int main(int count, char **arguments) {
    mf_strings files = {0};
    MF_ARRAY(struct CMUnitTest) tests = {0};
    mf_list_files("tests/mlir", ".mlir", &files, &(mf_error){0});
    MF_EACH (i, files)
        if (count < 2 || strstr(files.items[i], arguments[1]))
            mf_push(&tests, (struct CMUnitTest){.name = files.items[i],
                                                .test_func = run_file,
                                                .initial_state = files.items[i]});
    int failed = tests.count
                     ? _cmocka_run_group_tests("mlir", tests.items, (size_t)tests.count, NULL, NULL)
                     : 1;
    free(tests.items);
    mf_strings_free(&files);
    return failed != 0;
}
