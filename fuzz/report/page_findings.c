/* The page's list of findings. Its filters are radio buttons that the style sheet obeys. */
#include "fuzz/report/markup.h"
#include "fuzz/report/page.h"
#include "oracles/judge/judge.h"

#include <ctype.h>
#include <unistd.h>

const char *mf_verdict_class(const json_t *record) {
    mf_verdict verdict = mf_verdict_named(mf_span_of(mf_text_at(record, "verdict")));
    return mf_verdict_name(MF_MIN(verdict, MF_VERDICT_INCONCLUSIVE));
}

void mf_append_count(mf_buffer *out, long long count) {
    if (count < 1000) {
        mf_append_int(out, count);
        return;
    }
    mf_append_count(out, count / 1000);
    mf_appendf(out, ",%03lld", count % 1000);
}

int mf_count_severity(json_t *records, mf_severity severity) {
    const char *id;
    json_t *record;
    int count = 0;
    json_object_foreach (records, id, record)
        count += mf_severity_of(record) == severity;
    return count;
}

static void append_fact(mf_buffer *out, const char *name, const char *text) {
    if (*text)
        mf_markup(out, "<dt>%s<dd>%s\n", name, text);
}

/* The caller frees it. */
static char *path_in(const json_t *record, const char *name) {
    const char *path = mf_text_at(record, "case");
    return mf_format("%.*s/%s", (int)(strrchr(path, '/') - path), path, name);
}

/* Every byte of a path but the plainest is encoded, so that a link can only lead into the folder.
 */
static void append_links(mf_buffer *out, const char *shelf, const json_t *record) {
    mf_append(out, "<dt>Files<dd>");
    for (const char *const *name =
             MF_WORDS("report.md", "case.mlir", "test.mlir", "repro_jax.py", "repro_tf.py",
                      "repro_onnx.py", "repro.py", "repro.sh", "module.hlo", "original.mlir");
         *name; name++) {
        char *path = path_in(record, *name);
        if (access(path, F_OK) == 0) {
            mf_markup(out, "<a href=\"%s/", shelf);
            for (const char *at = mf_text_at(record, "id"); *at; at++)
                mf_appendf(out, isalnum((unsigned char)*at) || strchr("-_", *at) ? "%c" : "%%%02X",
                           (unsigned char)*at);
            mf_markup(out, "/%s\">%s</a> ", *name, *name);
        }
        free(path);
    }
}

static void append_change(mf_buffer *out, const json_t *record, const char *before,
                          const char *after) {
    char *first = path_in(record, before), *second = path_in(record, after);
    mf_append_change_markup(out, first, second);
    free(first);
    free(second);
}

static void append_reproducer(mf_buffer *out, const json_t *record) {
    const char *name = mf_text_at(record, "reproducer");
    if (!*name || strchr(name, '/'))
        return;
    char *path = path_in(record, name);
    mf_markup(out, "<details><summary>As a user would meet it: <code>%s</code></summary>", name);
    mf_append_file_markup(out, path);
    mf_append(out, "</details>\n");
    free(path);
}

static void append_forms(mf_buffer *out, const json_t *record) {
    json_t *forms = json_object_get(record, "forms"), *form;
    size_t i;
    json_array_foreach (forms, i, form) {
        char *name = mf_format(MF_FORMS "/%s.mlir", json_string_value(form)),
             *path = path_in(record, name);
        mf_markup(out, "<details><summary>Another form: <code>%s</code></summary>", name);
        mf_append_file_markup(out, path);
        mf_append(out, "</details>\n");
        free(name);
        free(path);
    }
}

static void append_needs(mf_buffer *out, const json_t *record) {
    json_t *needs = json_object_get(record, "needs"), *need;
    size_t i;
    json_array_foreach (needs, i, need) {
        mf_append(out, i ? ", " : "<dt>Needs<dd>");
        mf_markup(out, "%s", json_is_string(need) ? json_string_value(need) : "");
    }
}

/* A finding's engine, or else the kind of its target. The caller frees it. */
static char *engine_of(const json_t *record) {
    const char *name =
        *mf_text_at(record, "engine") ? mf_text_at(record, "engine") : mf_text_at(record, "target");
    return mf_format("%.*s", (int)strspn(name, "abcdefghijklmnopqrstuvwxyz-"), name);
}

static void append_finding(mf_buffer *out, const mf_registry *registry, const char *shelf,
                           const json_t *record, bool open) {
    const char *id = mf_text_at(record, "id"),
               *severity = mf_severity_names[mf_severity_of(record)];
    char *engine = engine_of(record);
    long long ops = mf_count_at(record, "ops"), hits = mf_count_at(record, "hits");
    mf_markup(out,
              "<details class=\"finding %s on-%s\"%s><summary><span class=\"severity\">%s</span>"
              "<span class=\"badge %s\">%s</span><span class=\"title\">%s <code>%s</code></span>"
              "<span class=\"quiet\">%lld op%s, ",
              severity, engine, open ? " open" : "", severity, mf_verdict_class(record),
              mf_verdict_class(record), mf_text_at(record, "title"), id, ops, ops == 1 ? "" : "s");
    mf_append_count(out, hits);
    mf_markup(out, " hit%s</span></summary>\n<div id=\"finding-%s\"><p class=\"reason\">%s</p>\n",
              hits == 1 ? "" : "s", id, mf_text_at(record, "reason"));
    mf_append_case_markup(out, registry, mf_text_at(record, "case"));
    append_change(out, record, "before.mlir", "after.mlir");
    append_change(out, record, "before.hlo", "after.hlo");
    append_reproducer(out, record);
    append_forms(out, record);
    mf_append(out, "<dl>");
    append_fact(out,
                json_is_true(json_object_get(record, "any_one")) ? "Goes away without any one of"
                                                                 : "Goes away without",
                mf_text_at(record, "blame"));
    append_needs(out, record);
    append_fact(out, "Target", mf_text_at(record, "target"));
    append_fact(out, "Options", mf_text_at(record, "options"));
    append_fact(out, "Fails on", mf_text_at(record, "version"));
    append_fact(out, "Passes on", mf_text_at(record, "baseline"));
    append_links(out, shelf, record);
    mf_append(out, "</dl></div></details>\n");
    free(engine);
}

/* A few are shown in full, and many as a list to open them from. */
static void append_shelf(mf_buffer *out, const mf_registry *registry, const char *shelf,
                         json_t *records) {
    enum { FEW = 3 };
    json_t *list = mf_in_order(records), *record;
    size_t i;
    json_array_foreach (list, i, record)
        append_finding(out, registry, shelf, record,
                       mf_streq(shelf, MF_FINDINGS) && (i == 0 || json_array_size(list) <= FEW));
    json_decref(list);
}

static void append_choice(mf_buffer *out, const char *group, const char *name, long long count) {
    mf_markup(
        out,
        "<label><input type=\"radio\" name=\"%s\" id=\"%s-%s\"%s>%s <small>%lld</small></label>",
        group, group, name, mf_streq(name, "all") ? " checked" : "", name, count);
}

static void append_filters(mf_buffer *out, json_t *records) {
    json_t *engines = json_object(), *record, *count;
    long long all = (long long)json_object_size(records);
    const char *name;
    mf_append(out, "<p class=\"filters\"><span>Severity</span>");
    append_choice(out, "only", "all", all);
    for (mf_severity severity = MF_SEVERITY_HIGH; severity <= MF_SEVERITY_LOW; severity++)
        append_choice(out, "only", mf_severity_names[severity],
                      mf_count_severity(records, severity));
    json_object_foreach (records, name, record) {
        char *engine = engine_of(record);
        mf_add_count(engines, engine, 1);
        free(engine);
    }
    mf_append(out, "</p>\n<p class=\"filters\"><span>Engine</span>");
    append_choice(out, "engine", "all", all);
    json_object_foreach (engines, name, count)
        append_choice(out, "engine", name, json_integer_value(count));
    mf_append(out, "</p>\n<style>\n");
    json_object_foreach (engines, name, count)
        mf_appendf(out,
                   "#findings:has(#engine-%s:checked) .finding:not(.on-%s) { display: none; }\n",
                   name, name);
    mf_append(out, "</style>\n");
    json_decref(engines);
}

void mf_append_findings_markup(mf_buffer *out, const mf_registry *registry,
                               const mf_results *results) {
    mf_append(out, "<section id=\"findings\"><h2>New findings</h2>\n");
    if (!json_object_size(results->findings))
        mf_append(out, "<p class=\"quiet\">None.</p>\n");
    if (json_object_size(results->findings) > 1)
        append_filters(out, results->findings);
    append_shelf(out, registry, MF_FINDINGS, results->findings);
    size_t i;
    json_t *why;
    json_array_foreach (results->damaged, i, why)
        mf_markup(out, "<p class=\"quiet\">Left out: %s</p>\n", json_string_value(why));
    mf_append(out, "</section>\n");
    if (!json_object_size(results->unsettled))
        return;
    mf_append(out, "<section id=\"unsettled\"><h2>Unsettled</h2><p class=\"quiet\">These may be "
                   "old bugs: triage was cut short, or the baseline cannot run them.</p>\n");
    append_shelf(out, registry, MF_UNSETTLED, results->unsettled);
    mf_append(out, "</section>\n");
}
