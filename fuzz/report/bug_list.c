#include "fuzz/report/bug_list.h"

#include "fuzz/report/severity.h"
#include "fuzz/store/shipped.h"

typedef struct {
    mf_shipped shipped;
    mf_severity severity; /* of its most severe form */
    bool current, wrong;
} bug;

typedef MF_ARRAY(bug) bugs;

static mf_span folder_of(mf_shipped shipped) {
    return mf_split(&shipped.name, '/');
}

static bool same_text(mf_span a, mf_span b) {
    return a.length == b.length && !memcmp(a.start, b.start, a.length);
}

/* The last release of the first library that a "reproduces on" clause names. The caller frees it.
 */
static char *last_failing(mf_shipped shipped) {
    mf_span rest = mf_shipped_note(shipped, "versions"), clause = mf_split(&rest, ';');
    mf_split(&clause, ' ');
    mf_split(&clause, ' ');
    mf_span last = mf_split(&clause, ',');
    while (clause.length) {
        mf_span next = mf_trim(mf_split(&clause, ','));
        last = strncmp(next.start, last.start, strcspn(last.start, " ")) ? last : next;
    }
    return mf_format("%.*s", MF_SPAN_ARGS(last));
}

/* The newest release that any case of the folder fails on. The caller frees it. */
static char *newest_release(mf_span folder) {
    char *newest = mf_strdup("");
    for (mf_shipped each = {0}; mf_next_shipped(&each);) {
        char *own = same_text(folder_of(each), folder) ? last_failing(each) : NULL;
        bool newer = own && strverscmp(own, newest) > 0;
        free(newer ? newest : own);
        newest = newer ? own : newest;
    }
    return newest;
}

static mf_severity severity_of(const mf_registry *registry, mf_shipped shipped) {
    mf_limits limits = mf_default_limits();
    mf_case test;
    bool read = mf_load_shipped(registry, shipped, &limits, &test);
    mf_severity severity = read ? mf_rate_case(&test, &limits).severity : MF_SEVERITY_LOW;
    mf_case_free(&test);
    return severity;
}

static bugs bugs_of(const mf_registry *registry, mf_span folder, const char *release) {
    bugs list = {0};
    for (mf_shipped each = {0}; mf_next_shipped(&each);)
        if (!each.is_form && same_text(folder_of(each), folder))
            mf_push(&list, (bug){each, severity_of(registry, each),
                                 mf_is_finding(mf_shipped_verdict(each, release)),
                                 mf_span_is(mf_shipped_note(each, "verdict"), "miscompile")});
    return list;
}

static void append_counts(mf_buffer *out, mf_span folder, const char *release, bugs list) {
    int wrong = 0, high = 0, others = 0, reported = 0, fixed = 0;
    MF_EACH (i, list) {
        const bug *each = &list.items[i];
        bool like;
        fixed += !each->current;
        wrong += each->current && each->wrong;
        others += each->current && !each->wrong;
        high += each->current && each->severity == MF_SEVERITY_HIGH;
        reported += each->current && mf_shipped_link(each->shipped, &like).length && !like;
    }
    mf_appendf(out, "| [%.*s](../corpus/%.*s) | %s | %d | %d | %d | %d | %d |\n",
               MF_SPAN_ARGS(folder), MF_SPAN_ARGS(folder), release, wrong, high, others, reported,
               fixed);
}

static int by_size(const void *a, const void *b) {
    const mf_shipped *first = &((const bug *)a)->shipped, *second = &((const bug *)b)->shipped;
    size_t ours = first->text.length, theirs = second->text.length;
    return ours != theirs                           ? (ours < theirs ? -1 : 1)
           : first->name.start < second->name.start ? -1
                                                    : 1;
}

static void append_severe(mf_buffer *out, mf_span folder, const char *release, bugs list) {
    enum { MOST_DESCRIBED = 6 };
    mf_buffer others = {0}, reports = {0};
    qsort(list.items, (size_t)list.count, sizeof *list.items, by_size);
    mf_appendf(out, "\n## %.*s\n\n", MF_SPAN_ARGS(folder));
    for (int i = 0, severe = 0; i < list.count; i++) {
        mf_shipped shipped = list.items[i].shipped;
        bool like, high = list.items[i].current && list.items[i].severity == MF_SEVERITY_HIGH;
        mf_span link = mf_shipped_link(shipped, &like), why = mf_shipped_note(shipped, "why"),
                name = shipped.name;
        mf_split(&name, '/');
        if (high && severe++ < MOST_DESCRIBED)
            mf_appendf(out, "- [%.*s](../corpus/%.*s.mlir): %.*s\n", MF_SPAN_ARGS(name),
                       MF_SPAN_ARGS(shipped.name), MF_SPAN_ARGS(why));
        else if (high)
            mf_appendf(&others, "%s%.*s", others.length ? ", " : "", MF_SPAN_ARGS(name));
        if (list.items[i].current && link.length && !like)
            mf_appendf(&reports, "%s[%.*s](%.*s)", reports.length ? ", " : "", MF_SPAN_ARGS(name),
                       MF_SPAN_ARGS(link));
    }
    if (others.length)
        mf_appendf(out, "\nAlso of high severity: %s.\n", others.bytes);
    if (reports.length)
        mf_appendf(out, "\nReported upstream, of any severity: %s.\n", reports.bytes);
    mf_buffer_free(&others);
    mf_buffer_free(&reports);
}

static void for_each_folder(mf_buffer *out, const mf_registry *registry,
                            void (*append)(mf_buffer *out, mf_span folder, const char *release,
                                           bugs list)) {
    mf_span last = mf_span_of("");
    for (mf_shipped each = {0}; mf_next_shipped(&each); last = folder_of(each)) {
        if (same_text(folder_of(each), last))
            continue;
        char *release = newest_release(folder_of(each));
        bugs list = bugs_of(registry, folder_of(each), release);
        append(out, folder_of(each), release, list);
        free(list.items);
        free(release);
    }
}

void mf_append_bug_list(mf_buffer *out, const mf_registry *registry) {
    mf_append(
        out,
        "# Bugs that misfold has found\n\n"
        "`misfold bugs` prints this page from the cases in `corpus/`, which hunts treat as\n"
        "[known](findings.md#known-bugs). `misfold bugs xla/while_counting_down_ui32` prints one\n"
        "case. Each came from a hunt unless its `origin` line says otherwise, and its `versions`\n"
        "line lists the releases that have it. The verdicts and the readings of the faults are\n"
        "model-labelled, against each dialect's specification. The two cases\n"
        "`abs_of_overflowing_square` are disputed: misfold\n"
        "[pins integer overflow](envelope.md#pinned-and-open-choices) as wrapping, and a\n"
        "maintainer of XLA calls it undefined.\n\n"
        "Upstream reports come from a short search of some of the trackers, so a bug without one\n"
        "may not be new. The counts are of bugs in the newest release that was tried.\n\n"
        "| Engine | Newest release | Wrong results | Of high severity | Crashes "
        "| With an upstream report | Only in older releases |\n|---|---|---|---|---|---|---|\n");
    for_each_folder(out, registry, append_counts);
    mf_append(out,
              "\nThose of high [severity](findings.md#severity) follow, the smallest first.\n");
    for_each_folder(out, registry, append_severe);
}
