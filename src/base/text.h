/* Text that grows (mf_buffer, which owns its bytes) and text that is borrowed (mf_span). */
#ifndef MF_BASE_TEXT_H
#define MF_BASE_TEXT_H

#include "base/error.h"

#include <stddef.h>
#include <string.h>

typedef struct {
    const char *start;
    size_t length;
} mf_span;

/* The two arguments that "%.*s" wants. */
#define MF_SPAN_ARGS(span) (int)(span).length, (span).start

static inline mf_span mf_span_of(const char *text) {
    return (mf_span){text, strlen(text)};
}

static inline bool mf_span_is(mf_span span, const char *text) {
    return strlen(text) == span.length &&
           (!span.length || memcmp(span.start, text, span.length) == 0);
}

static inline bool mf_streq(const char *a, const char *b) {
    return a == b || (*a == *b && strcmp(a, b) == 0);
}

static inline bool mf_starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool mf_ends_with(const char *text, const char *suffix);
/* Whether it is one of `words`, which are separated by spaces. */
bool mf_has_word(const char *words, const char *word);
mf_span mf_trim(mf_span span);
/* Cuts the front off `*rest` at the first `separator`, which is dropped, or takes all of it. */
mf_span mf_split(mf_span *rest, char separator);

/* A zeroed buffer is empty. Its bytes are followed by a NUL once anything has been appended. */
typedef struct {
    char *bytes;
    size_t length, capacity;
} mf_buffer;

/* Makes room for `extra` more bytes and returns where they go; mf_buffer_commit then counts them.
 */
char *mf_buffer_reserve(mf_buffer *buffer, size_t extra);
void mf_buffer_commit(mf_buffer *buffer, size_t extra);
void mf_append_bytes(mf_buffer *buffer, const void *bytes, size_t length);
void mf_append(mf_buffer *buffer, const char *text);
void mf_append_int(mf_buffer *buffer, long long value);
void mf_appendf(mf_buffer *buffer, const char *format, ...) MF_PRINTF(2, 3);
/* Appends `text` as one word of a POSIX shell command, whatever it holds. */
void mf_append_shell_word(mf_buffer *buffer, const char *text);
const char *mf_buffer_text(const mf_buffer *buffer);
/* Hands the text to the caller, who frees it, and leaves the buffer empty. */
char *mf_buffer_take(mf_buffer *buffer);
void mf_buffer_free(mf_buffer *buffer);

static inline mf_span mf_buffer_span(const mf_buffer *buffer) {
    return (mf_span){mf_buffer_text(buffer), buffer->length};
}

/* Formats into a new string, which the caller frees. */
char *mf_format(const char *format, ...) MF_PRINTF(1, 2);

#endif
