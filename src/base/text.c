#include "base/text.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdio.h>

bool mf_ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && strcmp(text + length - tail, suffix) == 0;
}

bool mf_has_word(const char *words, const char *word) {
    size_t length = strlen(word);
    for (const char *at = words; length && (at = strstr(at, word)); at++)
        if ((at == words || at[-1] == ' ') && (!at[length] || at[length] == ' '))
            return true;
    return false;
}

mf_span mf_trim(mf_span span) {
    while (span.length && isspace((unsigned char)span.start[0]))
        span = (mf_span){span.start + 1, span.length - 1};
    while (span.length && isspace((unsigned char)span.start[span.length - 1]))
        span.length--;
    return span;
}

mf_span mf_split(mf_span *rest, char separator) {
    const char *found = memchr(rest->start, separator, rest->length);
    mf_span front = {rest->start, found ? (size_t)(found - rest->start) : rest->length};
    size_t taken = front.length + (found != NULL);
    *rest = (mf_span){rest->start + taken, rest->length - taken};
    return front;
}

char *mf_buffer_reserve(mf_buffer *buffer, size_t extra) {
    size_t needed = buffer->length + extra + 1;
    if (needed > buffer->capacity) {
        buffer->capacity = MF_MAX(needed, 2 * buffer->capacity + 64);
        buffer->bytes = mf_resize(buffer->bytes, buffer->capacity);
        buffer->bytes[buffer->length] = '\0';
    }
    return buffer->bytes + buffer->length;
}

void mf_buffer_commit(mf_buffer *buffer, size_t extra) {
    buffer->length += extra;
    buffer->bytes[buffer->length] = '\0';
}

void mf_append_bytes(mf_buffer *buffer, const void *bytes, size_t length) {
    char *room = mf_buffer_reserve(buffer, length);
    if (length)
        memcpy(room, bytes, length);
    mf_buffer_commit(buffer, length);
}

void mf_append(mf_buffer *buffer, const char *text) {
    mf_append_bytes(buffer, text, strlen(text));
}

/* The printer's hottest call, so it does without printf. */
void mf_append_int(mf_buffer *buffer, long long value) {
    char digits[24], *first = digits + sizeof digits;
    unsigned long long rest = value < 0 ? 0 - (unsigned long long)value : (unsigned long long)value;
    do
        *--first = (char)('0' + rest % 10);
    while (rest /= 10);
    if (value < 0)
        *--first = '-';
    mf_append_bytes(buffer, first, (size_t)(digits + sizeof digits - first));
}

MF_PRINTF(2, 0)
static void append_formatted(mf_buffer *buffer, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    char *room = mf_buffer_reserve(buffer, 64);
    size_t length = (size_t)vsnprintf(room, 65, format, arguments);
    if (length > 64)
        vsnprintf(mf_buffer_reserve(buffer, length), length + 1, format, again);
    va_end(again);
    mf_buffer_commit(buffer, length);
}

void mf_appendf(mf_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_formatted(buffer, format, arguments);
    va_end(arguments);
}

void mf_append_shell_word(mf_buffer *buffer, const char *text) {
    const char *plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@";
    if (*text && !text[strspn(text, plain)]) {
        mf_append(buffer, text);
        return;
    }
    mf_append(buffer, "'");
    for (; *text; text++) {
        if (*text == '\'')
            mf_append(buffer, "'\\''");
        else
            mf_append_bytes(buffer, text, 1);
    }
    mf_append(buffer, "'");
}

const char *mf_buffer_text(const mf_buffer *buffer) {
    return buffer->length ? buffer->bytes : "";
}

char *mf_buffer_take(mf_buffer *buffer) {
    mf_append(buffer, "");
    char *text = buffer->bytes;
    *buffer = (mf_buffer){0};
    return text;
}

void mf_buffer_free(mf_buffer *buffer) {
    free(buffer->bytes);
    *buffer = (mf_buffer){0};
}

char *mf_format(const char *format, ...) {
    mf_buffer buffer = {0};
    va_list arguments;
    va_start(arguments, format);
    append_formatted(&buffer, format, arguments);
    va_end(arguments);
    return buffer.bytes;
}
