#include "fuzz/report/spec.h"

#include <stdlib.h>

extern const char mf_spec_txt[];

/* With no `op`, the dialect's own line. */
static mf_span look_up(mf_span dialect, const char *op) {
    for (mf_span rest = mf_span_of(mf_spec_txt); rest.length;) {
        mf_span value = mf_split(&rest, '\n'), ops = mf_split(&value, ':'),
                own = mf_split(&ops, '.');
        char *words = mf_format("%.*s", MF_SPAN_ARGS(ops));
        bool found = own.length == dialect.length &&
                     !memcmp(own.start, dialect.start, own.length) &&
                     (op ? mf_has_word(words, op) : !ops.length);
        free(words);
        if (found)
            return mf_trim(value);
    }
    return mf_span_of("");
}

void mf_append_spec_rule(mf_buffer *out, const char *op) {
    mf_span name = mf_span_of(op), dialect = mf_split(&name, '.'), tail = look_up(dialect, NULL),
            rule = look_up(dialect, name.start);
    if (!tail.length)
        return;
    bool named = memchr(tail.start, '*', tail.length);
    mf_span head = mf_split(&tail, '*');
    mf_appendf(out, "- [`%s`](%.*s%s%.*s)%s%.*s\n", op, MF_SPAN_ARGS(head), named ? name.start : "",
               MF_SPAN_ARGS(tail), rule.length ? ": " : "", MF_SPAN_ARGS(rule));
}
