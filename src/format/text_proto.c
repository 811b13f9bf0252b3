#include "format/text_proto.h"

#include <ctype.h>

typedef struct {
    const char *at, *end, *line_start;
    int line;
    const mf_limits *limits;
    mf_arena *arena;
    mf_error *error;
    mf_buffer bytes;
} reader;

static mf_location here(const reader *in) {
    return (mf_location){in->line, (int)MF_MIN(in->at - in->line_start + 1, INT32_MAX)};
}

static char peek(reader *in) {
    for (; isspace((unsigned char)*in->at) || *in->at == '#'; in->at += *in->at != '\0') {
        in->at += *in->at == '#' ? strcspn(in->at, "\n") : 0;
        if (*in->at == '\n') {
            in->line++;
            in->line_start = in->at + 1;
        }
    }
    return *in->at;
}

static bool accept(reader *in, char wanted) {
    bool found = peek(in) == wanted;
    in->at += found;
    return found;
}

static mf_status expected(reader *in, const char *what) {
    return mf_fail(in->error, MF_INVALID, here(in), "expected %s%s", what,
                   in->at == in->end ? ", but the file ends" : "");
}

static mf_span read_word(reader *in) {
    peek(in);
    const char *start = in->at;
    while (isalnum((unsigned char)*in->at) || (*in->at && strchr("_.+-/", *in->at)))
        in->at++;
    size_t length = (size_t)(in->at - start);
    return (mf_span){mf_arena_text(in->arena, start, length), length};
}

static mf_status read_escape(reader *in, char *byte) {
    static const char letters[] = "abfnrtv\\'\"?", meanings[] = "\a\b\f\n\r\t\v\\'\"?";
    const char *letter = *in->at ? strchr(letters, *in->at) : NULL;
    if (letter) {
        *byte = meanings[letter - letters];
        in->at++;
        return MF_OK;
    }
    bool hex = *in->at == 'x';
    char digits[4] = {0};
    in->at += hex;
    for (int i = 0;
         i < 3 - hex && *in->at && strchr(hex ? "0123456789abcdefABCDEF" : "01234567", *in->at);
         i++)
        digits[i] = *in->at++;
    *byte = (char)strtol(digits, NULL, hex ? 16 : 8);
    return *digits ? MF_OK : expected(in, "an escape such as \\n or \\000");
}

/* Strings that stand side by side are one. */
static mf_status read_string(reader *in, mf_span *text) {
    in->bytes.length = 0;
    for (char quote; (quote = peek(in)) == '"' || quote == '\''; in->at++) {
        for (in->at++; *in->at != quote;) {
            char byte = *in->at;
            if (byte == '\n' || in->at == in->end)
                return expected(in, "the end of the string");
            in->at++;
            if (byte == '\\')
                MF_TRY(read_escape(in, &byte));
            mf_append_bytes(&in->bytes, &byte, 1);
        }
    }
    *text = (mf_span){mf_arena_text(in->arena, mf_buffer_text(&in->bytes), in->bytes.length),
                      in->bytes.length};
    return MF_OK;
}

static mf_status read_fields(reader *in, mf_proto *message, char closer, int depth);

static mf_status read_value(reader *in, mf_proto *field, int depth) {
    char first = peek(in);
    field->location = here(in);
    field->text = mf_span_of("");
    field->is_message = first == '{' || first == '<';
    field->quoted = first == '"' || first == '\'';
    if (field->is_message) {
        in->at++;
        return read_fields(in, field, first == '{' ? '}' : '>', depth + 1);
    }
    if (field->quoted)
        return read_string(in, &field->text);
    field->text = read_word(in);
    return field->text.length ? MF_OK : expected(in, "a value");
}

static mf_status read_fields(reader *in, mf_proto *message, char closer, int depth) {
    if (depth > in->limits->of[MF_LIMIT_NESTING])
        return mf_exceeded(in->limits, MF_LIMIT_NESTING, "this message", here(in), in->error);
    mf_proto **link = &message->first;
    while (closer ? !accept(in, closer) : peek(in) || in->at != in->end) {
        bool extension = accept(in, '[');
        mf_span name = read_word(in);
        if (!name.length || (extension && !accept(in, ']')))
            return expected(in, closer ? "a field, or the end of the message" : "a field");
        if (!accept(in, ':') && peek(in) != '{' && peek(in) != '<' && peek(in) != '[')
            return expected(in, "':' or '{' after the name of a field");
        bool list = accept(in, '[');
        for (int i = 0; list ? !accept(in, ']') : i == 0; i++) {
            if (i && !accept(in, ','))
                return expected(in, "',' or ']'");
            *link = MF_NEW(in->arena, mf_proto);
            (*link)->name = name.start;
            MF_TRY(read_value(in, *link, depth));
            link = &(*link)->next;
        }
        if (!accept(in, ','))
            accept(in, ';');
    }
    return MF_OK;
}

mf_status mf_parse_proto(mf_span text, const mf_limits *limits, mf_arena *arena,
                         const mf_proto **message, mf_error *error) {
    reader in = {text.start, text.start + text.length, text.start, 1, limits, arena, error};
    mf_proto *root = MF_NEW(arena, mf_proto);
    mf_status status = read_fields(&in, root, '\0', 0);
    mf_buffer_free(&in.bytes);
    *message = root;
    return status;
}

const mf_proto *mf_proto_from(const mf_proto *field, const char *name) {
    while (field && !mf_streq(field->name, name))
        field = field->next;
    return field;
}

bool mf_proto_is_true(const char *word) {
    return mf_streq(word, "true") || mf_streq(word, "True") || mf_streq(word, "t") ||
           mf_streq(word, "1");
}

void mf_append_proto_string(mf_buffer *out, mf_span bytes) {
    mf_append(out, "\"");
    for (size_t i = 0; i < bytes.length; i++) {
        unsigned char c = (unsigned char)bytes.start[i];
        char octal[] = {'\\', (char)('0' + (c >> 6)), (char)('0' + (c >> 3 & 7)),
                        (char)('0' + (c & 7))};
        bool plain = c >= ' ' && c <= '~' && c != '"' && c != '\\';
        mf_append_bytes(out, plain ? bytes.start + i : octal, plain ? 1 : sizeof octal);
    }
    mf_append(out, "\"");
}

void mf_append_proto(mf_buffer *out, const mf_proto *message) {
    for (const mf_proto *field = message->first; field; field = field->next) {
        mf_appendf(out, field->is_message ? "%s { " : "%s: ", field->name);
        if (field->is_message)
            mf_append_proto(out, field);
        else if (field->quoted)
            mf_append_proto_string(out, field->text);
        else
            mf_append(out, field->text.start);
        mf_append(out, field->is_message ? "} " : " ");
    }
}
