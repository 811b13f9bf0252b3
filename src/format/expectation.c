#include "format/expectation.h"

#include <ctype.h>
#include <regex.h>

enum { UNKNOWN_LINE = 0, NEXT_PLAIN_LINE = -1, NO_LINE = -2 };

typedef struct {
    mf_severity severity;
    bool is_regex;
    mf_span text;
    mf_location where; /* of the comment */
    int64_t line;      /* that it speaks of */
} expectation;

typedef MF_ARRAY(expectation) expectations;

static const char *find(mf_span text, const char *part) {
    return memmem(text.start, text.length, part, strlen(part));
}

static mf_span from(mf_span text, const char *start) {
    return (mf_span){start, text.length - (size_t)(start - text.start)};
}

static bool take(mf_span *rest, const char *word) {
    size_t length = strlen(word);
    if (rest->length < length || memcmp(rest->start, word, length) != 0)
        return false;
    *rest = from(*rest, rest->start + length);
    return true;
}

/* What follows the '@'. */
static bool take_line(mf_span *rest, int own, int last_plain, int64_t *line) {
    if (take(rest, "above")) {
        *line = last_plain;
    } else if (take(rest, "below")) {
        *line = NEXT_PLAIN_LINE;
    } else if (take(rest, "unknown")) {
        *line = UNKNOWN_LINE;
    } else {
        int sign = take(rest, "+") ? 1 : take(rest, "-") ? -1 : 0;
        int64_t distance = 0;
        if (!sign || !rest->length || !isdigit((unsigned char)rest->start[0]))
            return false;
        for (; rest->length && isdigit((unsigned char)rest->start[0]);
             *rest = from(*rest, rest->start + 1))
            distance = MF_MIN(distance * 10 + (rest->start[0] - '0'), INT32_MAX);
        *line = own + sign * distance > 0 ? own + sign * distance : NO_LINE;
    }
    return true;
}

/* As in MLIR, a line that only resembles an expectation is an ordinary comment. */
static bool read_expectation(mf_span line, int number, int last_plain, expectation *out) {
    const char *start = find(line, "expected-");
    if (!start)
        return false;
    *out = (expectation){.where = {number, (int)(start - line.start) + 1}, .line = number};
    mf_span rest = from(line, start + strlen("expected-"));
    while (out->severity < MF_SEVERITY_COUNT && !take(&rest, mf_severity_name(out->severity)))
        out->severity++;
    out->is_regex = take(&rest, "-re");
    rest = mf_trim(rest);
    if (out->severity == MF_SEVERITY_COUNT ||
        (take(&rest, "@") && !take_line(&rest, number, last_plain, &out->line)))
        return false;
    rest = mf_trim(rest);
    if (!take(&rest, "{{") || rest.length < 2 || memcmp(rest.start + rest.length - 2, "}}", 2) != 0)
        return false;
    out->text = (mf_span){rest.start, rest.length - 2};
    return true;
}

static expectations read_expectations(mf_span text, int first_line) {
    expectations found = {0};
    int last_plain = NO_LINE, settled = 0;
    for (int number = first_line; text.length; number++) {
        expectation next;
        if (read_expectation(mf_split(&text, '\n'), number, last_plain, &next)) {
            mf_push(&found, next);
            continue;
        }
        last_plain = number;
        for (; settled < found.count; settled++)
            if (found.items[settled].line == NEXT_PLAIN_LINE)
                found.items[settled].line = number;
    }
    return found;
}

/* Text outside inner braces stands for itself. */
static bool compile_pattern(mf_span text, regex_t *regex) {
    mf_buffer pattern = {0};
    const char *close = text.start;
    while (text.length && close) {
        if (!take(&text, "{{")) {
            mf_appendf(&pattern, "%s%c", strchr("\\^$.|?*+()[{", text.start[0]) ? "\\" : "",
                       text.start[0]);
            text = from(text, text.start + 1);
        } else if ((close = find(text, "}}"))) {
            mf_appendf(&pattern, "(%.*s)", (int)(close - text.start), text.start);
            text = from(text, close + 2);
        }
    }
    bool compiled =
        close && regcomp(regex, mf_buffer_text(&pattern), REG_EXTENDED | REG_NOSUB) == 0;
    mf_buffer_free(&pattern);
    return compiled;
}

/* Marks each diagnostic that meets the expectation. */
static void check_expectation(const expectation *wanted, const mf_diagnostics *raised,
                              bool *accounted, mf_diagnostics *complaints) {
    regex_t regex;
    if (wanted->is_regex && !compile_pattern(wanted->text, &regex)) {
        mf_emit(complaints, MF_ERROR, wanted->where, "invalid regular expression in \"%.*s\"",
                MF_SPAN_ARGS(wanted->text));
        return;
    }
    bool met = false;
    MF_EACH (i, *raised) {
        const mf_error *content = &raised->items[i].content;
        if (raised->items[i].severity != wanted->severity || content->location.line != wanted->line)
            continue;
        if (wanted->is_regex ? regexec(&regex, content->message, 0, NULL, 0) == 0
                             : memmem(content->message, strlen(content->message),
                                      wanted->text.start, wanted->text.length) != NULL)
            met = accounted[i] = true;
    }
    if (wanted->is_regex)
        regfree(&regex);
    if (!met)
        mf_emit(complaints, MF_ERROR, wanted->where, "expected %s \"%.*s\" was not produced",
                mf_severity_name(wanted->severity), MF_SPAN_ARGS(wanted->text));
}

void mf_verify_diagnostics(mf_span text, int first_line, const mf_diagnostics *raised,
                           mf_diagnostics *complaints) {
    expectations wanted = read_expectations(text, first_line);
    bool *accounted = mf_alloc((size_t)raised->count, sizeof *accounted);
    MF_EACH (i, wanted)
        check_expectation(&wanted.items[i], raised, accounted, complaints);
    MF_EACH (i, *raised) {
        const mf_diagnostic *stray = &raised->items[i];
        if (!accounted[i] && stray->severity != MF_NOTE)
            mf_emit(complaints, MF_ERROR, stray->content.location, "unexpected %s: %s",
                    mf_severity_name(stray->severity), stray->content.message);
    }
    free(accounted);
    free(wanted.items);
}
