#include "fuzz/report/junit.h"

#include "fuzz/report/markup.h"
#include "fuzz/store/record.h"

static void append_counts(mf_buffer *out, json_t *results) {
    json_t *counts = json_object(), *result;
    size_t i;
    json_array_foreach (results, i, result) {
        mf_add_count(counts, mf_text_at(result, "outcome"), 1);
        mf_add_real(counts, "seconds", mf_real_at(result, "seconds"));
    }
    mf_markup(
        out, " tests=\"%d\" failures=\"%lld\" errors=\"%lld\" skipped=\"%lld\" time=\"%.3f\">\n",
        (int)json_array_size(results), mf_count_at(counts, "new"), mf_count_at(counts, "error"),
        mf_count_at(counts, "skipped"), mf_real_at(counts, "seconds"));
    json_decref(counts);
}

/* A bug that is known, or fixed, is a test that passes and says so in its output. */
static void append_test(mf_buffer *out, const json_t *result) {
    const char *outcome = mf_text_at(result, "outcome"), *reason = mf_text_at(result, "reason"),
               *verdict = mf_text_at(result, "verdict");
    mf_markup(out, "    <testcase name=\"%s\" classname=\"%s\" time=\"%.3f\">",
              mf_text_at(result, "case"), mf_text_at(result, "target"),
              mf_real_at(result, "seconds"));
    if (mf_streq(outcome, "new"))
        mf_markup(out, "<failure type=\"%s\" message=\"%s\">%s: %s</failure>", verdict, reason,
                  verdict, reason);
    else if (mf_streq(outcome, "error") || mf_streq(outcome, "skipped"))
        mf_markup(out, "<%s message=\"%s\"/>", outcome, reason);
    else if (!mf_streq(outcome, "passed"))
        mf_markup(out, "<system-out>%s: %s</system-out>", outcome, reason);
    mf_append(out, "</testcase>\n");
}

void mf_append_junit(mf_buffer *out, json_t *results) {
    json_t *suites = json_object(), *result, *suite;
    const char *name;
    size_t i;
    json_array_foreach (results, i, result) {
        name = *mf_text_at(result, "version") ? mf_text_at(result, "version") : "not run";
        if (!json_object_get(suites, name))
            json_object_set_new(suites, name, json_array());
        json_array_append(json_object_get(suites, name), result);
    }
    mf_append(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"misfold\"");
    append_counts(out, results);
    json_object_foreach (suites, name, suite) {
        mf_markup(out, "  <testsuite name=\"%s\"", name);
        append_counts(out, suite);
        json_array_foreach (suite, i, result)
            append_test(out, result);
        mf_append(out, "  </testsuite>\n");
    }
    mf_append(out, "</testsuites>\n");
    json_decref(suites);
}
