/* What the summary and the page make of a folder's results. */
#include "fuzz/store/folder.h"
#include "fuzz/store/shipped.h"

const char *const mf_severity_names[] = {"high", "medium", "low"};

mf_severity mf_severity_of(const json_t *record) {
    mf_severity severity = MF_SEVERITY_HIGH;
    while (severity < MF_SEVERITY_LOW &&
           !mf_streq(mf_text_at(record, "severity"), mf_severity_names[severity]))
        severity++;
    return severity;
}

bool mf_outranks(const json_t *record, const json_t *rival) {
    return mf_severity_of(record) != mf_severity_of(rival)
               ? mf_severity_of(record) < mf_severity_of(rival)
               : mf_count_at(record, "ops") < mf_count_at(rival, "ops");
}

static int by_urgency(const void *a, const void *b) {
    const json_t *first = *(json_t *const *)a, *second = *(json_t *const *)b;
    int worse = (int)mf_verdict_named(mf_span_of(mf_text_at(first, "verdict"))) -
                (int)mf_verdict_named(mf_span_of(mf_text_at(second, "verdict")));
    long long more = mf_count_at(second, "hits") - mf_count_at(first, "hits");
    int severer = (int)mf_severity_of(first) - (int)mf_severity_of(second);
    return severer ? severer
           : worse ? worse
           : more  ? (more > 0 ? 1 : -1)
                   : strcmp(mf_text_at(first, "id"), mf_text_at(second, "id"));
}

json_t *mf_in_order(json_t *records) {
    json_t **all = mf_alloc(json_object_size(records) + 1, sizeof *all), *record,
           *list = json_array();
    const char *id;
    size_t count = 0;
    json_object_foreach (records, id, record)
        all[count++] = record;
    qsort(all, count, sizeof *all, by_urgency);
    for (size_t i = 0; i < count; i++)
        json_array_append(list, all[i]);
    free(all);
    return list;
}

double mf_conclusive_share(const json_t *tally) {
    const json_t *verdicts = json_object_get(tally, "verdicts");
    double cases = mf_real_at(tally, "cases");
    return cases > 0 ? (mf_real_at(verdicts, mf_verdict_name(MF_VERDICT_AGREE)) +
                        mf_real_at(verdicts, mf_verdict_name(MF_VERDICT_MISCOMPILE))) /
                           cases
                     : 0;
}

double mf_changed_share(const json_t *tally) {
    json_t *all = json_object(), *counts;
    const char *name;
    json_object_foreach (json_object_get(tally, "targets"), name, counts)
        mf_add_record(all, counts);
    double share = mf_count_at(all, "compared") ? mf_ratio_at(all, "changed", "compared") : -1;
    json_decref(all);
    return share;
}

char *mf_describe_fired(const json_t *tally) {
    json_t *fired = json_object_get(tally, "fired"), *count;
    const char *name;
    mf_buffer idle = {0};
    size_t busy = 0, all = json_object_size(fired);
    json_object_foreach (fired, name, count) {
        if (mf_starts_with(name, "collectives"))
            all--;
        else if (json_integer_value(count))
            busy++;
        else
            mf_appendf(&idle, "%s%s", idle.length ? ", " : ". These changed none: ", name);
    }
    char *line = all ? mf_format("%zu of %zu pass%s changed a case%s", busy, all,
                                 all == 1 ? "" : "es", mf_buffer_text(&idle))
                     : NULL;
    mf_buffer_free(&idle);
    return line;
}

static json_t *counts_and(const json_t *tally, const char *key, const char *extra,
                          const char *line) {
    json_t *counts = json_object();
    mf_add_record(counts, json_object_get(tally, key));
    if (mf_count_at(tally, extra))
        mf_add_count(counts, line, mf_count_at(tally, extra));
    return counts;
}

json_t *mf_skipped_cases(const json_t *tally) {
    json_t *counts =
        counts_and(tally, "skipped", "steered", "likely to hit a cause that was found already");
    if (mf_count_at(tally, "untriaged"))
        mf_add_count(counts, "failed, and not triaged: its passes keep repeating earlier findings",
                     mf_count_at(tally, "untriaged"));
    return counts;
}

json_t *mf_old_failures(const json_t *tally) {
    json_t *counts = counts_and(tally, "known", "old", "failures that the baseline has too"),
           *count;
    const char *name;
    json_object_foreach (json_object_get(tally, "known"), name, count)
        if (strchr(name, '/'))
            json_object_del(counts, name);
    return counts;
}

json_t *mf_shipped_hits(const json_t *tally) {
    json_t *known = json_object_get(tally, "known"), *list = json_array();
    mf_counter *ranked = mf_rank_counts(known);
    for (size_t i = 0; i < json_object_size(known); i++) {
        if (!strchr(ranked[i].name, '/'))
            continue;
        json_t *entry = mf_shipped_record(ranked[i].name);
        mf_add_count(entry, "hits", ranked[i].count);
        json_array_append_new(list, entry);
    }
    free(ranked);
    return list;
}
