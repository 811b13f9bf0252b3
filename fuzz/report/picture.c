#include "fuzz/report/picture.h"

#include "fuzz/report/markup.h"

extern const char mf_page_css[];

enum { WIDTH = 960, HEIGHT = 360, LEFT = 52, EDGE = 14, LEAST_DECADES = 3 };

/* The vertical axis, in powers of ten. What lies beyond it is drawn at its edge. */
typedef struct {
    int lowest, highest, count;
} axes;

static axes axes_for(const mf_points *points) {
    double least = 1, most = 0;
    MF_EACH (i, *points) {
        const mf_point *point = &points->items[i];
        const double values[] = {point->error, point->likely, point->permitted};
        for (int j = 0; j < MF_COUNT(values); j++) {
            least = values[j] > 0 ? fmin(least, values[j]) : least;
            most = isfinite(values[j]) ? fmax(most, values[j]) : fmax(most, 1);
        }
    }
    int lowest = (int)fmax(floor(log10(least)), -20);
    return (axes){
        lowest, (int)MF_CLAMP(ceil(log10(fmax(most, least))), lowest + LEAST_DECADES, lowest + 24),
        points->count};
}

static double x_of(axes frame, int index) {
    return LEFT + (WIDTH - LEFT - EDGE) * (index + 0.5) / frame.count;
}

static double y_of(axes frame, double value) {
    double power = value > 0 ? log10(value) : frame.lowest;
    return HEIGHT - EDGE -
           (HEIGHT - 2 * EDGE) * (MF_CLAMP(power, frame.lowest, frame.highest) - frame.lowest) /
               (frame.highest - frame.lowest);
}

static void append_bars(mf_buffer *out, axes frame, const mf_points *points, bool likely) {
    double half = (WIDTH - LEFT - EDGE) / 2.0 / frame.count;
    mf_appendf(out, "<path fill=\"var(--accent)\" opacity=\"%s\" d=\"M%d %d",
               likely ? ".35" : ".15", LEFT, HEIGHT - EDGE);
    MF_EACH (i, *points)
        mf_appendf(out, "V%.1fH%.2f",
                   y_of(frame, likely ? points->items[i].likely : points->items[i].permitted),
                   x_of(frame, i) + half);
    mf_appendf(out, "V%dZ\"/>\n", HEIGHT - EDGE);
}

static void append_plot(mf_buffer *out, const mf_points *points) {
    axes frame = axes_for(points);
    mf_appendf(out,
               "<svg viewBox=\"0 0 %d %d\" width=\"100%%\" role=\"img\" font-size=\"13\" "
               "aria-label=\"Error against permitted error\">\n",
               WIDTH, HEIGHT);
    for (int power = frame.lowest; power <= frame.highest; power++) {
        double y = y_of(frame, pow(10, power));
        mf_appendf(out,
                   "<path stroke=\"var(--line)\" d=\"M%d %.1fH%d\"/><text x=\"%d\" y=\"%.1f\" "
                   "text-anchor=\"end\" fill=\"var(--quiet)\">1e%d</text>\n",
                   LEFT, y, WIDTH - EDGE, LEFT - 6, y + 4, power);
    }
    append_bars(out, frame, points, false);
    append_bars(out, frame, points, true);
    MF_EACH (i, *points) {
        const mf_point *point = &points->items[i];
        if (point->wrong)
            mf_appendf(out,
                       "<path stroke=\"var(--red)\" stroke-dasharray=\"4\" d=\"M%.1f %dV%d\"/>",
                       x_of(frame, i), EDGE, HEIGHT - EDGE);
        mf_appendf(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%d\" style=\"--tone:var(--%s)\">",
                   x_of(frame, i), y_of(frame, point->error), point->wrong ? 6 : 3,
                   point->wrong ? "red" : "ink");
        mf_markup(out, "<title>%s</title></circle>\n", point->label);
    }
    mf_append(out, "</svg>\n");
}

static void append_table(mf_buffer *out, const mf_points *points) {
    mf_append(out, "<details><summary>As a table</summary><table><tr><th>Where</th><th>Error</th>"
                   "<th>Likely</th><th>Permitted</th></tr>\n");
    MF_EACH (i, *points) {
        const mf_point *point = &points->items[i];
        mf_markup(out, "<tr><td>%s%s</td>", point->label, point->wrong ? " (wrong)" : "");
        mf_appendf(out, "<td>%.1e</td><td>%.1e</td><td>%.1e</td></tr>\n", point->error,
                   point->likely, point->permitted);
    }
    mf_append(out, "</table></details>\n");
}

void mf_begin_picture(mf_buffer *out, const char *title) {
    mf_markup(out,
              "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n<meta "
              "name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
              "<title>misfold: %s</title>\n",
              title);
    mf_appendf(out, "<style>\n%s</style></head>\n", mf_page_css);
    mf_markup(out, "<body><main><h1>%s</h1>\n", title);
}

void mf_append_picture(mf_buffer *out, const char *name, const mf_judgement *judgement,
                       const mf_points *points) {
    const char *verdict = mf_verdict_name(judgement->verdict);
    mf_markup(out,
              "<h2 class=\"%s\">%s%s<span style=\"color:var(--tone)\">%s</span></h2><p>%s</p>\n",
              verdict, name ? name : "", name ? ": " : "", verdict,
              judgement->reason ? judgement->reason : "");
    MF_EACH (i, *points)
        if (points->items[i].wrong)
            mf_markup(out, "<p>The first that is wrong, in red: <b>%s</b></p>\n",
                      points->items[i].label);
    if (!points->count)
        return;
    append_plot(out, points);
    mf_append(out, "<p>From left to right, in the order of the program. A dot is the mean error of "
                   "a value against its mean size. The dark area is what rounding is likely to "
                   "give, and the light one what it could give at worst.</p>\n");
    append_table(out, points);
}

void mf_end_picture(mf_buffer *out) {
    mf_append(out, "</main></body></html>\n");
}
