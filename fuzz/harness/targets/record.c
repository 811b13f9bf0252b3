/* What is read back from a hunt's folder or a case's header: a "versions" note, and JSON records of
 * any shape. The page that is made of them must have no tag from their text. */
#include "fuzz/harness/callbacks.h"
#include "fuzz/report/page.h"
#include "fuzz/store/replay.h"

static void read_as_versions(const char *text) {
    mf_case test = {0};
    mf_add_note(&test, "verdict", "crash");
    mf_add_note(&test, "versions", text);
    if (mf_recorded_verdict(&test, "LLVM 19.1.7") == MF_VERDICT_COUNT ||
        mf_recorded_verdict(&test, text) == MF_VERDICT_COUNT)
        abort();
    mf_case_free(&test);
}

/* The one record serves as a hunt's and as a finding's. */
static void read_as_record(const mf_registry *registry, const char *text) {
    json_t *record = json_loads(text, 0, NULL);
    if (!json_is_object(record)) {
        json_decref(record);
        record = json_pack("{so so}", "id", mf_json_text(text), "reason", mf_json_text(text));
    }
    mf_results results = mf_no_results();
    mf_buffer page = {0};
    json_object_set_new(record, "case", json_string("/dev/null"));
    json_object_set(results.findings, "id", record);
    json_object_set_new(results.hunts, "name", record);
    for (int twice = 0; twice < 2; twice++)
        mf_add_record(results.tally, json_object_get(record, "tally"));
    mf_append_page(&page, registry, &results);
    if (strstr(page.bytes, "<script"))
        abort();
    mf_buffer_free(&page);
    mf_results_free(&results);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    const mf_registry *registry = mf_fuzz_registry();
    mf_buffer text = {0};
    mf_append_bytes(&text, bytes, length);
    read_as_versions(mf_buffer_text(&text));
    read_as_record(registry, mf_buffer_text(&text));
    mf_buffer_free(&text);
    return 0;
}
