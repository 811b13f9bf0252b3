#include "fuzz/report/severity.h"

#include "fuzz/store/replay.h"
#include "reduce/ordinary.h"

static bool has_extreme_values(const mf_case *test, const mf_limits *limits) {
    mf_recording recording = {0};
    if (test->inputs.count)
        mf_record_run(test, 0, MF_NOMINAL, limits, &recording, &(mf_error){0});
    bool extreme = mf_has_extreme_values(&recording);
    mf_recording_free(&recording);
    return extreme;
}

static bool is_only_the_sign_of_zero(const mf_judgement *judgement) {
    if (judgement->lane < 0 || judgement->result >= judgement->observed.count ||
        judgement->result >= judgement->expected.count)
        return false;
    const mf_tensor *expected = judgement->expected.items[judgement->result],
                    *observed = judgement->observed.items[judgement->result];
    return mf_is_inexact(expected->element) && mf_get(expected, judgement->lane).f == 0 &&
           mf_get(observed, judgement->lane).f == 0 && mf_is_exact(observed);
}

mf_rating mf_rate(const mf_evidence *evidence, bool flaky, const mf_limits *limits) {
    const mf_judgement *judgement = evidence->judgement;
    bool extreme =
        has_extreme_values(evidence->test, limits) || is_only_the_sign_of_zero(judgement);
    unsigned needs = (mf_has_rare_types(evidence->test->module) ? MF_NEEDS_RARE_TYPE : 0) |
                     (extreme ? MF_NEEDS_EXTREME_VALUE : 0) |
                     (*evidence->options ? MF_NEEDS_OPTIONS : 0) | (flaky ? MF_NEEDS_LUCK : 0);
    int steps = __builtin_popcount(needs) + (judgement->verdict != MF_VERDICT_MISCOMPILE);
    return (mf_rating){(mf_severity)MF_MIN(steps, MF_SEVERITY_LOW), needs};
}

mf_rating mf_rate_case(const mf_case *test, const mf_limits *limits) {
    const char *verdict = mf_find_note(test, "verdict"), *options = mf_find_note(test, "options");
    mf_judgement judgement = {mf_verdict_named(mf_span_of(verdict ? verdict : "")), .lane = -1};
    return mf_rate(&(mf_evidence){test, options ? options : "", &judgement},
                   mf_find_note(test, "flaky"), limits);
}

json_t *mf_rating_fields(mf_rating rating) {
    static const char *const words[] = {"a rare type", "extreme values", "other options",
                                        "several runs"};
    json_t *needs = json_array();
    for (int i = 0; i < MF_COUNT(words); i++)
        if (rating.needs >> i & 1)
            json_array_append_new(needs, json_string(words[i]));
    return json_pack("{ss so}", "severity", mf_severity_names[rating.severity], "needs", needs);
}

void mf_rate_old_findings(const mf_registry *registry, json_t *records) {
    mf_limits limits = mf_fuzzing_limits();
    const char *id;
    json_t *record;
    json_object_foreach (records, id, record) {
        if (json_object_get(record, "severity"))
            continue;
        mf_source source;
        mf_case test;
        bool read = mf_read_case(registry, mf_text_at(record, "case"), &limits, &source, &test,
                                 &(mf_error){0}) == MF_OK;
        mf_take_fields(record, mf_rating_fields(read ? mf_rate_case(&test, &limits)
                                                     : (mf_rating){MF_SEVERITY_LOW}));
        mf_case_free(&test);
        mf_source_free(&source);
    }
}
