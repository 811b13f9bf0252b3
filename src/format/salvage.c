#include "format/salvage.h"

#include "format/case_file.h"
#include "text/parser.h"

#define SCRIPT "transform.named_sequence "

/* A function, a transform script or another symbol in custom syntax, from the start of its first
 * line to the end of its last. */
typedef struct {
    char *start, *end;
    int first_line, last_line;
} extent;

static bool opens_with(mf_span line, const char *word) {
    return line.length >= strlen(word) && mf_starts_with(line.start, word);
}

/* As `gpu.module @kernels` does. A builtin module is read for the functions in it. */
static bool opens_symbol(mf_span line) {
    mf_span name = mf_split(&line, ' ');
    return memchr(name.start, '.', name.length) && !mf_span_is(name, "builtin.module") &&
           opens_with(line, "@");
}

/* How many more brackets the line opens than it closes, outside strings and comments. */
static int nesting_of(mf_span line) {
    int depth = 0;
    bool quoted = false;
    for (const char *at = line.start, *end = at + line.length; at < end; at++) {
        if (quoted && *at == '\\')
            at++;
        else if (*at == '"')
            quoted = !quoted;
        else if (!quoted && at[0] == '/' && at[1] == '/')
            break;
        else if (!quoted)
            depth += (*at == '(' || *at == '{') - (*at == ')' || *at == '}');
    }
    return depth;
}

typedef MF_ARRAY(extent) extents;

static extents find_functions(mf_buffer *text, int first_line) {
    extents found = {0};
    bool inside = false;
    int64_t depth = 0;
    mf_span rest = mf_buffer_span(text);
    for (int number = first_line; rest.length; number++) {
        mf_span whole = mf_split(&rest, '\n'), line = mf_trim(whole);
        if (!line.length || opens_with(line, "//"))
            continue;
        inside &= depth > 0 || opens_with(line, "->") || opens_with(line, "attributes") ||
                  strchr("({", line.start[0]);
        if (!inside &&
            (opens_with(line, "func.func ") || opens_with(line, SCRIPT) || opens_symbol(line))) {
            mf_push(&found, (extent){text->bytes + (whole.start - text->bytes), NULL, number});
            inside = true;
            depth = 0;
        }
        if (inside) {
            depth += nesting_of(line);
            found.items[found.count - 1].end =
                text->bytes + (whole.start - text->bytes) + whole.length;
            found.items[found.count - 1].last_line = number;
        }
    }
    return found;
}

/* Lines are kept, so that later errors have their true places. Nobody misses a script. */
static void omit(extent *function, const mf_error *why, mf_omissions *omissions) {
    const char *name = memchr(function->start, '@', (size_t)(function->end - function->start));
    name = name ? name + 1 : "";
    name += *name == '"';
    if (!mf_starts_with(function->start + strspn(function->start, " \t"), SCRIPT))
        mf_push(omissions, (mf_omission){mf_format("%.*s", (int)strcspn(name, "\"( \t\r\n"), name),
                                         function->first_line, *why});
    for (char *at = function->start; at < function->end; at++)
        *at = *at == '\n' ? '\n' : ' ';
    function->last_line = 0;
}

/* Finds in one pass over the text the functions that have unknown syntax, which are most of those
 * that must go. Any other error here may come only of a function's being alone. */
static void omit_unknown_syntax(const mf_registry *registry, extents functions,
                                const mf_limits *limits, mf_omissions *omissions) {
    MF_EACH (i, functions) {
        extent *function = &functions.items[i];
        char *text = mf_format("%.*s", (int)(function->end - function->start), function->start);
        mf_module *module = NULL;
        mf_error error;
        if (mf_parse_module(registry, mf_span_of(text), function->first_line, limits, &module,
                            &error) == MF_UNSUPPORTED)
            omit(function, &error, omissions);
        mf_module_free(module);
        free(text);
    }
}

static extent *function_at(extents functions, int line) {
    MF_EACH (i, functions)
        if (line >= functions.items[i].first_line && line <= functions.items[i].last_line)
            return &functions.items[i];
    return NULL;
}

mf_status mf_salvage_case(const mf_registry *registry, mf_span text, int first_line,
                          const mf_limits *limits, mf_case *test, mf_omissions *omissions,
                          mf_error *error) {
    mf_status status = mf_parse_case(registry, text, first_line, limits, test, error);
    if (status == MF_OK)
        return MF_OK;
    mf_buffer copy = {0};
    mf_append_bytes(&copy, text.start, text.length);
    extents functions = find_functions(&copy, first_line);
    omit_unknown_syntax(registry, functions, limits, omissions);
    for (extent *culprit = NULL;; omit(culprit, error, omissions)) {
        mf_case_free(test);
        status = mf_parse_case(registry, mf_buffer_span(&copy), first_line, limits, test, error);
        culprit = status == MF_OK ? NULL : function_at(functions, error->location.line);
        if (!culprit)
            break;
    }
    free(functions.items);
    mf_buffer_free(&copy);
    return status;
}

void mf_omissions_free(mf_omissions *omissions) {
    MF_EACH (i, *omissions)
        free(omissions->items[i].name);
    free(omissions->items);
    *omissions = (mf_omissions){0};
}
