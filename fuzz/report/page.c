#include "fuzz/report/page.h"

#include "fuzz/report/markup.h"
#include "fuzz/store/shipped.h"
#include "oracles/judge/judge.h"

extern const char mf_page_css[];

enum { MOST_LISTED = 15 };

/* In the unit that suits `longest`. */
static void append_time(mf_buffer *out, double seconds, double longest) {
    double unit = longest < 120 ? 1 : longest < 7200 ? 60 : 3600;
    mf_appendf(out, "%.*f %s", (longest < 1) + (longest < 40 * unit), seconds / unit,
               unit == 1    ? "s"
               : unit == 60 ? "min"
                            : "h");
}

static void append_duration(mf_buffer *out, double seconds) {
    append_time(out, seconds, seconds);
}

/* "xla (jaxlib 0.10.2)" for each target of each hunt, once. */
static void append_targets(mf_buffer *out, json_t *hunts, const char *key, const char *lead) {
    json_t *seen = json_object(), *hunt, *target;
    const char *name;
    size_t i;
    json_object_foreach (hunts, name, hunt) {
        json_array_foreach (json_object_get(json_object_get(hunt, "plan"), key), i, target) {
            char *line =
                mf_format("%s (%s)", mf_text_at(target, "name"), mf_text_at(target, "version"));
            if (!json_object_get(seen, line))
                mf_markup(out, "%s<b>%s</b>", json_object_size(seen) ? ", " : lead, line);
            json_object_set_new(seen, line, json_true());
            free(line);
        }
    }
    json_decref(seen);
}

static void append_header(mf_buffer *out, const mf_results *results) {
    const json_t *tally = results->tally, *cpu = json_object_get(tally, "cpu_seconds");
    int findings = (int)json_object_size(results->findings);
    mf_append(out, "<header><h1>misfold</h1><p>");
    append_targets(out, results->hunts, "targets", "On ");
    append_targets(out, results->hunts, "baselines", ", against ");
    mf_markup(out, "</p></header>\n<div class=\"tiles\"><div class=\"%s\"><b>%d</b>finding%s</div>",
              findings ? "bad" : "good", findings, findings == 1 ? "" : "s");
    json_t *shipped = mf_shipped_hits(tally);
    if (findings)
        mf_markup(out, "<div><b>%d</b>of high severity</div>",
                  mf_count_severity(results->findings, MF_SEVERITY_HIGH));
    if (json_array_size(shipped))
        mf_markup(out, "<div><b>%d</b>known already</div>", (int)json_array_size(shipped));
    json_decref(shipped);
    mf_append(out, "<div><b>");
    mf_append_count(out, mf_count_at(tally, "cases"));
    mf_markup(out, "</b>cases</div><div><b>%.1f%%</b>judged</div>",
              100 * mf_conclusive_share(tally));
    if (mf_changed_share(tally) >= 0)
        mf_markup(out, "<div><b>%.1f%%</b>changed</div>", 100 * mf_changed_share(tally));
    mf_markup(out, "<div><b>%.3f</b>sharpness</div><div><b>",
              mf_ratio_at(tally, "sharpness_sum", "sharpness_cases"));
    append_duration(out, mf_real_at(cpu, "harness") + mf_real_at(cpu, "targets"));
    mf_append(out, "</b>of CPU time</div></div>\n");
}

static void append_verdicts(mf_buffer *out, const json_t *tally) {
    const json_t *verdicts = json_object_get(tally, "verdicts");
    double cases = fmax(mf_real_at(tally, "cases"), 1);
    mf_append(out, "<section id=\"verdicts\"><h2>Verdicts</h2><div class=\"shares\">");
    for (int i = MF_VERDICT_AGREE; i >= 0; i--)
        if (mf_count_at(verdicts, mf_verdict_name(i)))
            mf_markup(out, "<i class=\"%s\" style=\"flex-grow:%lld\"></i>", mf_verdict_name(i),
                      mf_count_at(verdicts, mf_verdict_name(i)));
    mf_append(out, "</div><table>");
    for (int i = MF_VERDICT_AGREE; i >= 0; i--) {
        const char *name = mf_verdict_name(i);
        mf_markup(out, "<tr><td><i class=\"key %s\"></i>%s<td class=\"number\">", name, name);
        mf_append_count(out, mf_count_at(verdicts, name));
        mf_markup(out, "<td class=\"number quiet\">%.2f%%\n",
                  100 * mf_real_at(verdicts, name) / cases);
    }
    mf_append(out, "</table></section>\n");
}

typedef struct {
    double seconds;
    const json_t *finding;
} sighting;

static int by_time(const void *a, const void *b) {
    double gap = ((const sighting *)a)->seconds - ((const sighting *)b)->seconds;
    return (gap > 0) - (gap < 0);
}

/* Hunts are laid side by side, as shards run. Returns the length of the longest. */
static double list_sightings(const mf_results *results, sighting *sightings, int *count) {
    double longest = 0.1;
    const char *id, *name;
    json_t *finding, *hunt;
    json_object_foreach (results->hunts, name, hunt)
        longest = fmax(longest, mf_real_at(json_object_get(hunt, "tally"), "seconds"));
    json_object_foreach (results->findings, id, finding) {
        double first = INFINITY;
        json_object_foreach (results->hunts, name, hunt) {
            const json_t *seen = json_object_get(json_object_get(hunt, "found"), id);
            first = seen ? fmin(first, mf_real_at(seen, "seconds")) : first;
        }
        if (isfinite(first))
            sightings[(*count)++] = (sighting){MF_CLAMP(first, 0, longest), finding};
    }
    qsort(sightings, (size_t)*count, sizeof *sightings, by_time);
    return longest;
}

static void append_timeline(mf_buffer *out, const mf_results *results) {
    const double left = 34, right = 490, top = 14, bottom = 190;
    sighting *sightings = mf_alloc(json_object_size(results->findings) + 1, sizeof *sightings);
    int count = 0;
    double longest = list_sightings(results, sightings, &count);
    int step = MF_MAX((count + 3) / 4, 1);
    double across = (right - left) / longest, up = (bottom - top) / (4 * step);
    mf_append(out,
              "<section id=\"timeline\"><h2>Findings over time</h2><svg viewBox=\"0 0 520 216\" "
              "role=\"img\" aria-label=\"Findings, against time into the hunt\">");
    for (int i = 0; i <= 4; i++) {
        double y = bottom - up * step * i;
        mf_markup(out, "<path class=\"rule\" d=\"M%.1f %.1fH%.1f\"/>", left, y, right);
        mf_markup(out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"end\">%d</text>", left - 8, y + 4,
                  step * i);
        mf_markup(out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"middle\">",
                  left + (right - left) * i / 4, bottom + 20);
        append_time(out, longest * i / 4, longest);
        mf_append(out, "</text>\n");
    }
    mf_markup(out, "<path class=\"curve\" d=\"M%.1f %.1f", left, bottom);
    for (int i = 0; i < count; i++)
        mf_markup(out, "H%.1fV%.1f", left + across * sightings[i].seconds, bottom - up * (i + 1));
    mf_markup(out, "H%.1f\"/>\n", right);
    for (int i = 0; i < count; i++) {
        const char *id = mf_text_at(sightings[i].finding, "id");
        mf_markup(out,
                  "<a href=\"#finding-%s\"><circle class=\"%s\" cx=\"%.1f\" cy=\"%.1f\" r=\"4\">"
                  "<title>%s</title></circle></a>\n",
                  id, mf_verdict_class(sightings[i].finding), left + across * sightings[i].seconds,
                  bottom - up * (i + 1), id);
    }
    mf_append(out, "</svg></section>\n");
    free(sightings);
}

static bool is_counted(const mf_op_kind *kind) {
    return kind->def->eval && !(kind->def->traits & (MF_TERMINATOR | MF_FUNCTION));
}

/* The darker, the more often. */
static void append_dialect(mf_buffer *out, const mf_registry *registry, const mf_dialect *dialect,
                           const json_t *counts, double most) {
    json_t *own = json_object();
    int used = 0;
    MF_EACH (i, registry->kinds) {
        const mf_op_kind *kind = registry->kinds.items[i];
        long long count = mf_count_at(counts, kind->name);
        if (kind->dialect == dialect && (count || is_counted(kind))) {
            mf_add_count(own, kind->def->name, count);
            used += count > 0;
        }
    }
    int all = used ? (int)json_object_size(own) : 0;
    mf_counter *ranked = mf_rank_counts(own);
    if (all)
        mf_markup(out, "<h3>%s <span class=\"quiet\">%d of %d</span></h3><p class=\"ops\">",
                  dialect->name, used, all);
    for (int i = 0; i < all; i++) {
        mf_markup(out, "<span class=\"%s\" style=\"--heat:%.2f\">%s <small>",
                  ranked[i].count ? "used" : "unused", sqrt((double)ranked[i].count / most),
                  ranked[i].name);
        mf_append_count(out, MF_MAX(ranked[i].count, 0));
        mf_append(out, "</small></span>\n");
    }
    free(ranked);
    json_decref(own);
}

static void append_ops(mf_buffer *out, const mf_registry *registry, json_t *counts) {
    mf_counter *ranked = mf_rank_counts(counts);
    mf_append(out, "<section id=\"ops\"><h2>Ops exercised</h2><p class=\"quiet\">How often each "
                   "stood in a case that a target ran, among those that misfold evaluates.</p>\n");
    MF_EACH (i, registry->dialects)
        append_dialect(out, registry, registry->dialects.items[i], counts,
                       fmax((double)ranked[0].count, 1));
    mf_append(out, "</section>\n");
    free(ranked);
}

/* `remark` may be NULL. */
static void append_counts(mf_buffer *out, const char *title, const char *remark, json_t *counts) {
    int count = (int)json_object_size(counts);
    if (!count)
        return;
    mf_counter *ranked = mf_rank_counts(counts);
    mf_markup(out, "<section><h2>%s</h2>", title);
    if (remark)
        mf_markup(out, "<p class=\"quiet\">%s.</p>", remark);
    mf_append(out, "<table>");
    for (int i = 0; i < MF_MIN(count, MOST_LISTED); i++) {
        mf_markup(out, "<tr><td>%s<td class=\"number\">", ranked[i].name);
        mf_append_count(out, ranked[i].count);
    }
    if (count > MOST_LISTED)
        mf_markup(out, "<tr><td class=\"quiet\">and %d more<td>", count - MOST_LISTED);
    mf_append(out, "</table></section>\n");
    free(ranked);
}

static void append_shipped(mf_buffer *out, const json_t *tally) {
    json_t *list = mf_shipped_hits(tally), *record;
    size_t i;
    if (json_array_size(list))
        mf_append(
            out,
            "<section id=\"known\"><h2>Known bugs</h2><p class=\"quiet\">misfold ships these for "
            "this release. <code>misfold bugs NAME</code> prints one, and <code>--no-known</code> "
            "reports them.</p><table>");
    json_array_foreach (list, i, record) {
        const char *report = mf_text_at(record, "report"), *like = mf_text_at(record, "like");
        mf_markup(out, "<tr><td><code>%s</code><br>%s ", mf_text_at(record, "name"),
                  mf_text_at(record, "why"));
        if (*report || *like)
            mf_markup(out, "<a href=\"%s\">%s</a>", *report ? report : like,
                      *report ? "Upstream report" : "A like report");
        mf_append(out, "<td class=\"number\">");
        mf_append_count(out, mf_count_at(record, "hits"));
    }
    mf_append(out, json_array_size(list) ? "</table></section>\n" : "");
    json_decref(list);
}

static void append_names(mf_buffer *out, const char *title, const mf_strings *names) {
    if (names->count)
        mf_markup(out, "<details><summary>%s: <b>%d</b></summary><p class=\"ops\">", title,
                  names->count);
    MF_EACH (i, *names)
        mf_markup(out, "<span class=\"unused\">%s</span>\n", names->items[i]);
    mf_append(out, names->count ? "</p></details>\n" : "");
}

static bool is_exercised(const mf_registry *registry, const mf_dialect *dialect,
                         const json_t *counts) {
    MF_EACH (i, registry->kinds)
        if (registry->kinds.items[i]->dialect == dialect &&
            mf_count_at(counts, registry->kinds.items[i]->name))
            return true;
    return false;
}

static void append_unreached(mf_buffer *out, const mf_registry *registry, const json_t *tally) {
    const json_t *counts = json_object_get(tally, "ops"),
                 *verdicts = json_object_get(tally, "verdicts");
    mf_strings ops = {0}, passes = {0};
    const char *name;
    json_t *count;
    MF_EACH (i, registry->kinds) {
        const mf_op_kind *kind = registry->kinds.items[i];
        if (is_counted(kind) && !mf_count_at(counts, kind->name) &&
            is_exercised(registry, kind->dialect, counts))
            mf_push(&ops, mf_strdup(kind->name));
    }
    json_object_foreach (json_object_get(tally, "fired"), name, count)
        if (!json_integer_value(count))
            mf_push(&passes, mf_strdup(name));
    mf_markup(
        out,
        "<section id=\"unreached\"><h2>Not reached</h2><p class=\"quiet\">The hunt says nothing of "
        "these, nor of other devices, dialects or options. The target refused %lld cases, %lld "
        "could not be "
        "judged, and %lld failures were not triaged.</p>\n",
        mf_count_at(verdicts, "unsupported"), mf_count_at(verdicts, "inconclusive"),
        mf_count_at(tally, "untriaged"));
    append_names(out, "Passes that changed no case", &passes);
    append_names(out, "Ops that stood in no case", &ops);
    mf_append(out, "</section>\n");
    mf_strings_free(&ops);
    mf_strings_free(&passes);
}

static void append_hunts(mf_buffer *out, json_t *hunts) {
    const char *name;
    json_t *hunt;
    mf_append(out,
              "<section id=\"hunts\"><h2>Hunts</h2><table><tr><th>Targets<th class=\"number\">"
              "Seed<th class=\"number\">Shard<th class=\"number\">Cases<th class=\"number\">Time");
    json_object_foreach (hunts, name, hunt) {
        const json_t *plan = json_object_get(hunt, "plan"), *tally = json_object_get(hunt, "tally");
        json_t *alone = json_pack("{sO}", name, hunt);
        long long shard = mf_count_at(plan, "shard"), shards = mf_count_at(plan, "shards");
        mf_append(out, "\n<tr><td>");
        append_targets(out, alone, "targets", "");
        mf_markup(
            out, "<td class=\"number\">%lld<td class=\"number\">%lld/%lld<td class=\"number\">",
            json_integer_value(json_object_get(hunt, "seed")), shard ? shard : shards, shards);
        mf_append_count(out, mf_count_at(tally, "cases"));
        mf_append(out, "<td class=\"number\">");
        append_duration(out, mf_real_at(tally, "seconds"));
        json_decref(alone);
    }
    mf_append(out, "</table></section>\n");
}

void mf_append_page(mf_buffer *out, const mf_registry *registry, const mf_results *results) {
    mf_appendf(out,
               "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
               "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
               "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
               "style-src 'unsafe-inline'\">\n"
               "<title>misfold: %zu finding%s</title>\n<style>\n%s</style>\n<main>\n",
               json_object_size(results->findings),
               json_object_size(results->findings) == 1 ? "" : "s", mf_page_css);
    append_header(out, results);
    mf_append_findings_markup(out, registry, results);
    json_t *old = mf_old_failures(results->tally), *skipped = mf_skipped_cases(results->tally);
    append_shipped(out, results->tally);
    append_counts(out, "Known already", NULL, old);
    append_unreached(out, registry, results->tally);
    bool found = json_object_size(results->findings);
    mf_append(out, found ? "<div class=\"pair\">" : "<div>");
    if (found)
        append_timeline(out, results);
    append_verdicts(out, results->tally);
    mf_append(out, "</div>\n");
    append_ops(out, registry, json_object_get(results->tally, "ops"));
    char *fired = mf_describe_fired(results->tally);
    append_counts(out, "Passes", fired, json_object_get(results->tally, "fired"));
    free(fired);
    append_counts(out, "Skipped", NULL, skipped);
    append_hunts(out, results->hunts);
    mf_append(out, "</main>\n</html>\n");
    json_decref(old);
    json_decref(skipped);
}
