#include "base/file.h"
#include "format/case_file.h"
#include "fuzz/report/markup.h"
#include "fuzz/report/page.h"
#include "fuzz/store/replay.h"
#include "oracles/engines/all.h"
#include "tensor/candidates.h"

enum { MOST_LINES = 120, LONGEST_LINE = 600, MOST_COLUMNS = 12, MOST_ROWS = 8 };

/* Judges the case's recorded results again, and gives the latitude that it did so in. */
static mf_latitude judge_again(const mf_case *test, const mf_limits *limits,
                               mf_judgement *judgement) {
    const char *named = mf_find_note(test, "latitude");
    mf_latitude latitude = mf_latitude_of_target(test, MF_RELAXED);
    if (named)
        mf_latitude_named(named, &latitude);
    mf_expectation expectation = {0};
    mf_tensors observed = {0};
    mf_error error;
    if (mf_read_values(test, &(mf_value_list){.key = "observed", .limits = limits},
                       mf_signature(test->entry)->results, &observed, &error) == MF_OK &&
        observed.count && test->inputs.count &&
        mf_expect_case(test, latitude, limits, &expectation, &error) == MF_OK &&
        expectation.sets.count)
        mf_judge_results(&expectation, 0, &observed, judgement);
    mf_expectation_free(&expectation);
    mf_tensors_free(&observed);
    return latitude;
}

/* The line of the op that gives the wrong result, or 0. */
static int wrong_line(const mf_case *test, const mf_judgement *judgement) {
    const mf_op *exit = mf_return_of(test->entry);
    if (!exit || exit->operands.count != judgement->expected.count ||
        !mf_is_wrong_result(judgement->verdict) || judgement->symptom == MF_WRONG_COUNT)
        return 0;
    const mf_op *op = mf_operand_value(exit, judgement->result)->op;
    return (op ? op : exit)->location.line;
}

static void append_line(mf_buffer *out, mf_span line, const char *style) {
    mf_markup(out, "<span class=\"%s\">%.*s%s\n</span>", style,
              (int)MF_MIN(line.length, LONGEST_LINE), line.start,
              line.length > LONGEST_LINE ? " ..." : "");
}

/* Of the header, only the inputs are not shown elsewhere. */
static void append_listing(mf_buffer *out, mf_span text, int marked) {
    mf_append(out, "<pre class=\"listing\">");
    for (int number = 1, shown = 0; text.length; number++) {
        mf_span line = mf_split(&text, '\n');
        bool note = mf_starts_with(line.start, "//");
        if (note && !mf_starts_with(line.start, "// input:"))
            continue;
        if (++shown > MOST_LINES) {
            append_line(out, mf_span_of("// ... case.mlir has the rest"), "note");
            break;
        }
        append_line(out, line, note ? "note" : number == marked ? "wrong" : "code");
    }
    mf_append(out, "</pre>\n");
}

static bool read_text(const char *path, mf_buffer *text) {
    mf_limits limits = mf_fuzzing_limits();
    return mf_read_file(path, &limits, text, &(mf_error){0}) == MF_OK;
}

void mf_append_file_markup(mf_buffer *out, const char *path) {
    mf_buffer text = {0};
    if (read_text(path, &text))
        append_listing(out, mf_buffer_span(&text), 0);
    mf_buffer_free(&text);
}

/* Passes renumber values, so a line goes by what else it has. */
static uint64_t hash_line(mf_span line) {
    uint64_t hash = 0;
    bool naming = false;
    for (size_t i = 0; i < line.length; i++) {
        naming = line.start[i] == '%' ||
                 (naming && (mf_is_name_character(line.start[i]) || line.start[i] == '-'));
        hash = naming || line.start[i] == ' ' ? hash : mf_hash(line.start + i, 1, hash);
    }
    return hash;
}

/* Each line of the other side stands for one that is like it. */
static void append_side(mf_buffer *out, const char *title, mf_span text, mf_span other,
                        const char *style) {
    uint64_t theirs[MOST_LINES];
    int count = 0;
    while (other.length && count < MOST_LINES)
        theirs[count++] = hash_line(mf_split(&other, '\n'));
    mf_markup(out, "<div><p class=\"quiet\">%s</p><pre class=\"listing\">", title);
    for (int shown = 0; text.length && shown < MOST_LINES; shown++) {
        mf_span line = mf_split(&text, '\n');
        uint64_t own = hash_line(line);
        int twin = 0;
        while (twin < count && theirs[twin] != own)
            twin++;
        append_line(out, line, twin < count || !line.length ? "code" : style);
        if (twin < count)
            theirs[twin] = theirs[--count];
    }
    if (text.length)
        append_line(out, mf_span_of("..."), "note");
    mf_append(out, "</pre></div>");
}

void mf_append_change_markup(mf_buffer *out, const char *before_path, const char *after_path) {
    mf_buffer before = {0}, after = {0};
    if (read_text(before_path, &before) && read_text(after_path, &after)) {
        mf_span first = mf_trim(mf_buffer_span(&before)), second = mf_trim(mf_buffer_span(&after));
        mf_append(out, "<div class=\"sides\">");
        append_side(out, "Before the guilty pass", first, second, "removed");
        append_side(out, "After it", second, first, "added");
        mf_append(out, "</div>\n");
    }
    mf_buffer_free(&before);
    mf_buffer_free(&after);
}

/* The rows and columns of a result that are shown: those about its first wrong lane. */
typedef struct {
    int64_t width; /* lanes in a row of the whole result */
    int64_t row, rows, column, columns;
} window;

static window window_about(const mf_tensor *tensor, int64_t lane) {
    int64_t width = (tensor->shape.count ? tensor->shape.at[tensor->shape.count - 1] : 1) *
                    mf_parts(tensor->element),
            height = mf_lanes(tensor) / width;
    window view = {width, .rows = MF_MIN(height, MOST_ROWS),
                   .columns = MF_MIN(width, MOST_COLUMNS)};
    view.row = MF_CLAMP(lane / width - 1, 0, height - view.rows);
    view.column = MF_CLAMP(lane % width - 2, 0, width - view.columns);
    return view;
}

static void append_cell(mf_buffer *out, mf_latitude latitude, const mf_tensor *expected,
                        const mf_tensor *observed, int64_t lane, bool permitted) {
    mf_buffer index = {0}, value = {0};
    mf_append_lane_index(&index, expected, lane);
    if (permitted)
        mf_append_permitted(&value, expected, lane);
    else
        mf_append_scalar(&value, observed->element, mf_get(observed, lane));
    mf_markup(out, "<td class=\"%s\" title=\"%s\">%s</td>",
              !mf_is_wrong_lane(latitude, expected, observed, lane) ? "same"
              : permitted                                           ? "right"
                                                                    : "wrong",
              mf_buffer_text(&index), mf_buffer_text(&value));
    mf_buffer_free(&index);
    mf_buffer_free(&value);
}

static void append_elements(mf_buffer *out, mf_latitude latitude, const mf_judgement *judgement) {
    const mf_tensor *expected = judgement->expected.items[judgement->result],
                    *observed = judgement->observed.items[judgement->result];
    window view = window_about(expected, judgement->lane);
    mf_markup(out, "<p class=\"quiet\">Result %d, %s: %lld of %lld wrong%s</p>\n",
              judgement->result, mf_value_type_text(expected).text,
              (long long)judgement->wrong_lanes, (long long)mf_lanes(expected),
              view.rows * view.columns < mf_lanes(expected) ? ". These lie about the first" : "");
    mf_append(out, "<div class=\"grids\">");
    for (int permitted = 1; permitted >= 0; permitted--) {
        mf_markup(out, "<table class=\"grid\"><caption>%s</caption>",
                  permitted ? "Permitted" : "Observed");
        for (int64_t row = view.row; row < view.row + view.rows; row++) {
            mf_append(out, "<tr>");
            for (int64_t column = view.column; column < view.column + view.columns; column++)
                append_cell(out, latitude, expected, observed, row * view.width + column,
                            permitted);
            mf_append(out, "</tr>\n");
        }
        mf_append(out, "</table>");
    }
    mf_append(out, "</div>\n");
}

void mf_append_case_markup(mf_buffer *out, const mf_registry *registry, const char *path) {
    mf_limits limits = mf_fuzzing_limits();
    mf_source source;
    mf_case test;
    mf_error error;
    mf_judgement judgement = {.verdict = MF_VERDICT_AGREE, .lane = -1};
    mf_latitude latitude = MF_RELAXED;
    bool read = mf_read_case(registry, path, &limits, &source, &test, &error) == MF_OK;
    if (read)
        latitude = judge_again(&test, &limits, &judgement);
    else
        mf_markup(out, "<p class=\"quiet\">%s</p>\n", error.message);
    if (source.text.length)
        append_listing(out, source.text, read ? wrong_line(&test, &judgement) : 0);
    if (judgement.lane >= 0)
        append_elements(out, latitude, &judgement);
    mf_judgement_free(&judgement);
    mf_case_free(&test);
    mf_source_free(&source);
}
