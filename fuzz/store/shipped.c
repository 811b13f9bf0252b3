#include "fuzz/store/shipped.h"

#include "format/case_file.h"

/* cmake/ship.cmake: for each file, a form feed, its path, a newline and its text. */
extern const char mf_shipped_cases[];

static mf_shipped shipped_at(const char *at) {
    mf_span rest = {at, strcspn(at, "\f")}, path = mf_split(&rest, '\n'),
            name = mf_split(&path, '.');
    return (mf_shipped){name, rest, !mf_span_is(path, "mlir")};
}

bool mf_next_shipped(mf_shipped *shipped) {
    const char *at =
        shipped->name.start ? shipped->text.start + shipped->text.length : mf_shipped_cases;
    if (*at)
        *shipped = shipped_at(at + 1);
    return *at;
}

mf_shipped mf_find_shipped(const char *name) {
    for (mf_shipped each = {0}; mf_next_shipped(&each);)
        if (!each.is_form && mf_span_is(each.name, name))
            return each;
    return (mf_shipped){mf_span_of(name), mf_span_of("")};
}

bool mf_load_shipped(const mf_registry *registry, mf_shipped shipped, const mf_limits *limits,
                     mf_case *test) {
    char *text = mf_format("%.*s", MF_SPAN_ARGS(shipped.text));
    bool loaded = mf_load_case(registry, mf_span_of(text), limits, test, &(mf_error){0}) == MF_OK;
    free(text);
    return loaded && test->inputs.count;
}

mf_span mf_shipped_note(mf_shipped shipped, const char *key) {
    while (mf_starts_with(shipped.text.start, "//") && shipped.text.length) {
        mf_span value = mf_split(&shipped.text, '\n'), name = mf_split(&value, ':');
        if (mf_span_is(mf_trim((mf_span){name.start + 2, name.length - 2}), key))
            return mf_trim(value);
    }
    return mf_span_of("");
}

static bool lists(mf_span clause, const char *version) {
    const char *end = clause.start + clause.length;
    for (const char *at = clause.start;
         (at = memmem(at, (size_t)(end - at), version, strlen(version))); at++)
        if (at[-1] == ' ' && (at + strlen(version) == end || at[strlen(version)] == ','))
            return true;
    return false;
}

mf_verdict mf_shipped_verdict(mf_shipped shipped, const char *version) {
    for (mf_span rest = mf_shipped_note(shipped, "versions"); rest.length && *version;) {
        mf_span clause = mf_trim(mf_split(&rest, ';'));
        if (mf_starts_with(clause.start, "reproduces on ") && lists(clause, version))
            return mf_verdict_named(mf_shipped_note(shipped, "verdict"));
        if (mf_starts_with(clause.start, "crash on ") && lists(clause, version))
            return MF_VERDICT_CRASH;
    }
    return MF_VERDICT_AGREE;
}

mf_span mf_shipped_link(mf_shipped shipped, bool *like) {
    mf_span report = mf_shipped_note(shipped, "report"), similar = mf_shipped_note(shipped, "like");
    bool reported = mf_starts_with(report.start, "https://");
    *like = !reported && similar.length;
    return reported ? report : similar;
}

json_t *mf_shipped_record(const char *name) {
    mf_shipped shipped = mf_find_shipped(name);
    bool like;
    mf_span link = mf_shipped_link(shipped, &like), why = mf_shipped_note(shipped, "why"),
            verdict = mf_shipped_note(shipped, "verdict");
    json_t *record = json_pack("{ss ss% ss%}", "name", name, "verdict", verdict.start,
                               verdict.length, "why", why.start, why.length);
    if (link.length)
        json_object_set_new(record, like ? "like" : "report",
                            json_stringn(link.start, link.length));
    return record;
}

char *mf_describe_link(const json_t *record) {
    const char *report = mf_text_at(record, "report"), *like = mf_text_at(record, "like");
    return *like ? mf_format("like %s", like)
                 : mf_strdup(*report ? report : "no upstream report is known");
}
