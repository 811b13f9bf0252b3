#include "fuzz/report/markup.h"

#include "fuzz/store/record.h"

#include <assert.h>

/* XML has no way to write most control characters, nor U+FFFE and U+FFFF. */
static void append_escaped(mf_buffer *out, const char *bytes, int length) {
    char *raw = mf_format("%.*s", length, bytes);
    json_t *valid = mf_json_text(raw);
    for (const char *at = json_string_value(valid); *at; at++) {
        bool unwritable = mf_starts_with(at, "\xef\xbf\xbe") || mf_starts_with(at, "\xef\xbf\xbf");
        if (strchr("<>&\"'", *at))
            mf_appendf(out, "&#%d;", *at);
        else if (unwritable || ((unsigned char)*at < ' ' && !strchr("\t\n", *at)))
            mf_append(out, "?");
        else
            mf_append_bytes(out, at, 1);
        at += unwritable ? 2 : 0;
    }
    json_decref(valid);
    free(raw);
}

void mf_markup(mf_buffer *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    for (const char *at = format; *at; at++) {
        if (*at != '%' || *++at == '%') {
            mf_append_bytes(out, at, 1);
            continue;
        }
        const char *conversion = strpbrk(at, "sdf");
        assert(conversion);
        if (*conversion == 's') {
            int length = at == conversion ? -1 : va_arg(arguments, int);
            append_escaped(out, va_arg(arguments, const char *), length);
        } else if (*conversion == 'd') {
            mf_append_int(out, *at == 'l' ? va_arg(arguments, long long) : va_arg(arguments, int));
        } else {
            mf_appendf(out, "%.*f", at[1] - '0', va_arg(arguments, double));
        }
        at = conversion;
    }
    va_end(arguments);
}
