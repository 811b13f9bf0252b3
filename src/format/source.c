#include "format/source.h"

#include "base/file.h"

#include <ctype.h>

static bool begins(mf_span text, const char *magic, size_t length) {
    return text.length >= length && memcmp(text.start, magic, length) == 0;
}

mf_span mf_without_mark(mf_span text) {
    return begins(text, "\xef\xbb\xbf", 3) ? (mf_span){text.start + 3, text.length - 3} : text;
}

bool mf_is_wide_text(mf_span bytes) {
    if (begins(bytes, "\xff\xfe", 2) || begins(bytes, "\xfe\xff", 2))
        return true;
    /* Without a mark, every other byte is zero. */
    enum { SAMPLE = 16 };
    for (size_t i = 1; i < SAMPLE; i++)
        if (i >= bytes.length || !bytes.start[i] == !bytes.start[i - 1])
            return false;
    return true;
}

mf_status mf_find_text(mf_source *source, mf_error *error) {
    mf_span text = mf_buffer_span(&source->bytes);
    if (mf_is_wide_text(text))
        return mf_fail(error, MF_INVALID, MF_NOWHERE,
                       "this file is UTF-16, and MLIR is UTF-8. Convert it with 'iconv -f UTF-16 "
                       "-t UTF-8'");
    for (char *at = source->bytes.bytes; at && (at = strchr(at, '\r')); at++)
        if (at[1] != '\n')
            *at = '\n';
    source->text = mf_without_mark(text);
    return MF_OK;
}

mf_status mf_read_source(const char *path, const mf_limits *limits, mf_source *source,
                         mf_error *error) {
    *source = (mf_source){.path = path};
    MF_TRY(mf_read_file(path, limits, &source->bytes, error));
    return mf_find_text(source, error);
}

mf_status mf_copy_bytes(const char *name, mf_span bytes, const mf_limits *limits, mf_source *source,
                        mf_error *error) {
    *source = (mf_source){.path = name};
    if (bytes.length > (size_t)limits->of[MF_LIMIT_FILE_SIZE])
        return mf_exceeded(limits, MF_LIMIT_FILE_SIZE, "the text", MF_NOWHERE, error);
    mf_append_bytes(&source->bytes, bytes.start, bytes.length);
    return MF_OK;
}

mf_status mf_copy_source(const char *name, mf_span bytes, const mf_limits *limits,
                         mf_source *source, mf_error *error) {
    MF_TRY(mf_copy_bytes(name, bytes, limits, source, error));
    return mf_find_text(source, error);
}

void mf_source_free(mf_source *source) {
    mf_buffer_free(&source->bytes);
    source->text = (mf_span){0};
}

/* As in MLIR's own tools, anything may stand before it on its line. */
static const char *final_marker(mf_span line) {
    mf_span marker = mf_span_of("// -----");
    const char *start = line.start + line.length - MF_MIN(marker.length, line.length);
    return line.length >= marker.length && !memcmp(start, marker.start, marker.length) ? start
                                                                                       : NULL;
}

bool mf_next_chunk(const mf_source *source, mf_chunk *chunk) {
    if (chunk->next_offset > source->text.length) {
        mf_buffer_free(&chunk->text);
        return false;
    }
    mf_span rest = {source->text.start + chunk->next_offset,
                    source->text.length - chunk->next_offset};
    const char *start = rest.start, *end = NULL;
    chunk->number += chunk->next_line > 0;
    chunk->first_line = chunk->next_line = MF_MAX(chunk->next_line, 1);
    while (rest.length && !end) {
        mf_span line = mf_split(&rest, '\n');
        chunk->next_line++;
        end = final_marker(mf_trim(line));
    }
    chunk->text.length = 0;
    mf_append_bytes(&chunk->text, start, (size_t)((end ? end : rest.start) - start));
    chunk->next_offset = source->text.length - rest.length + !end;
    return true;
}

/* A line can be megabytes of weights, so only the part near the caret is shown. */
static void append_excerpt(mf_buffer *out, mf_span line, size_t column) {
    enum { CONTEXT = 100 };
    column = MF_MIN(column, line.length);
    size_t first = column > CONTEXT ? column - CONTEXT : 0,
           end = MF_MIN(line.length, column + CONTEXT);
    for (size_t i = first; i < end; i++) {
        char c = line.start[i];
        if (c != '\r')
            mf_append_bytes(out, iscntrl((unsigned char)c) && c != '\t' ? "?" : &c, 1);
    }
    mf_append(out, end < line.length ? "...\n" : "\n");
    for (size_t i = first; i < column; i++)
        mf_append(out, line.start[i] == '\t' ? "\t" : " ");
    mf_append(out, "^\n");
}

void mf_append_diagnostic(mf_buffer *out, const mf_source *source, const char *severity,
                          const mf_error *error) {
    bool named = source && source->path && (source->bytes.bytes || error->location.line);
    mf_append(out, !named ? "misfold" : mf_streq(source->path, "-") ? "<stdin>" : source->path);
    if (named && error->location.line)
        mf_appendf(out, ":%d:%d", error->location.line, error->location.column);
    mf_appendf(out, ": %s: %s\n", severity, error->message);
    if (!named || !error->location.line || !source->text.start)
        return;
    mf_span rest = source->text, line = rest;
    for (int i = 0; i < error->location.line; i++)
        line = mf_split(&rest, '\n');
    append_excerpt(out, line, (size_t)MF_MAX(error->location.column - 1, 0));
}
