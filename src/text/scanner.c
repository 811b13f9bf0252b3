#include "text/scanner.h"

#include "ir/attr_printer.h"

#include <ctype.h>

static bool is_letter(char c) {
    return (unsigned)((c | 0x20) - 'a') < 26 || c == '_';
}

static bool is_digit(char c) {
    return (unsigned)(c - '0') < 10;
}

void mf_parser_start(mf_parser *parser, mf_span text, int first_line) {
    assert(text.start[text.length] == '\0');
    parser->cursor = (mf_cursor){text.start, text.start, first_line};
    parser->end = text.start + text.length;
    mf_advance(parser, 0);
}

static void skip_space(mf_parser *parser) {
    mf_cursor *cursor = &parser->cursor;
    for (const char *at = cursor->at;; at++) {
        if (at[0] == '/' && at[1] == '/')
            at += strcspn(at, "\r\n");
        if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
            cursor->line += cursor->line < INT32_MAX;
            cursor->line_start = at + 1;
        } else if (*at != ' ' && *at != '\t' && *at != '\r') {
            cursor->at = at;
            return;
        }
    }
}

void mf_advance(mf_parser *parser, size_t length) {
    assert(length <= (size_t)(parser->end - parser->cursor.at));
    parser->cursor.at += length;
    parser->word_end = parser->cursor.at;
    skip_space(parser);
}

bool mf_parse_error(mf_parser *parser, mf_location location, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!parser->failed)
        mf_vfail(parser->error, MF_INVALID, location, format, arguments);
    va_end(arguments);
    parser->failed = true;
    return false;
}

bool mf_expected(mf_parser *parser, const char *what) {
    const char *at = parser->cursor.at;
    if (mf_at_end(parser))
        return mf_parse_error(parser, mf_here(parser), "expected %s, but the text ends", what);
    if (!isgraph((unsigned char)*at))
        return mf_parse_error(
            parser, mf_here(parser),
            "expected %s, but found the byte 0x%02X, which is not printable ASCII", what,
            (unsigned char)*at);
    int length = 1;
    while (length < 40 && mf_is_name_character(at[length]))
        length++;
    return mf_parse_error(parser, mf_here(parser), "expected %s, but found '%.*s'", what, length,
                          at);
}

bool mf_parse_exceeded(mf_parser *parser, mf_limit limit, const char *subject) {
    if (!parser->failed)
        mf_exceeded(parser->limits, limit, subject, mf_here(parser), parser->error);
    parser->failed = true;
    return false;
}

bool mf_enter(mf_parser *parser) {
    parser->depth++;
    parser->deepest = MF_MAX(parser->deepest, parser->depth);
    return parser->depth <= parser->limits->of[MF_LIMIT_NESTING] ||
           mf_parse_exceeded(parser, MF_LIMIT_NESTING, "this text");
}

bool mf_accept_span(mf_parser *parser, mf_span word) {
    const char *at = parser->cursor.at;
    for (size_t i = 0; i < word.length; i++)
        if (at[i] != word.start[i])
            return false;
    if (is_letter(word.start[0]) && mf_is_name_character(at[word.length]))
        return false;
    mf_advance(parser, word.length);
    return true;
}

bool mf_expect(mf_parser *parser, const char *word) {
    if (mf_accept(parser, word))
        return true;
    char *quoted = mf_format("'%s'", word);
    mf_expected(parser, quoted);
    free(quoted);
    return false;
}

mf_span mf_peek_name(const mf_parser *parser) {
    mf_span name = {parser->cursor.at, 0};
    while (is_letter(name.start[0]) && mf_is_name_character(name.start[name.length]))
        name.length++;
    return name;
}

bool mf_accept_name(mf_parser *parser, mf_span *name) {
    *name = mf_peek_name(parser);
    if (name->length)
        mf_advance(parser, name->length);
    return name->length > 0;
}

static size_t sigil_name_length(const char *at) {
    size_t length = 1;
    bool numeric = is_digit(at[1]);
    while (numeric
               ? is_digit(at[length])
               : mf_is_name_character(at[length]) || (at[length] == '-' && at[length + 1] != '>'))
        length++;
    return length;
}

bool mf_accept_sigil_name(mf_parser *parser, char sigil, mf_span *name) {
    if (mf_peek(parser) != sigil)
        return false;
    *name = (mf_span){parser->cursor.at, sigil_name_length(parser->cursor.at)};
    if (name->length > 1)
        mf_advance(parser, name->length);
    return name->length > 1;
}

int mf_accept_one_of(mf_parser *parser, const char *const *words) {
    for (int i = 0; words[i]; i++)
        if (mf_accept(parser, words[i]))
            return i;
    return -1;
}

/* With its quotes; 0, and a failure, if it does not end on its line. */
static size_t string_length(mf_parser *parser) {
    const char *start = parser->cursor.at, *at = start + 1;
    while (*(at += strcspn(at, "\"\\\n")) == '\\' && at[1] && at[1] != '\n')
        at += 2;
    if (*at == '"')
        return (size_t)(at + 1 - start);
    return mf_parse_error(parser, mf_here(parser), "this string has no closing '\"'");
}

bool mf_parse_string(mf_parser *parser, mf_span *text) {
    if (mf_peek(parser) != '"')
        return mf_expected(parser, "a string");
    size_t length = string_length(parser), count = 0;
    if (!length)
        return false;
    const char *at = parser->cursor.at + 1, *end = at + length - 2;
    char *bytes = mf_arena_alloc(parser->arena, length);
    while (at < end) {
        if (*at != '\\') {
            bytes[count++] = *at++;
        } else if (strchr("\"\\nt", at[1])) {
            bytes[count++] = (char)(at[1] == 'n' ? '\n' : at[1] == 't' ? '\t' : at[1]);
            at += 2;
        } else if (isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            bytes[count++] = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 3;
        } else {
            return mf_parse_error(parser, mf_here(parser), "unknown escape '\\%c' in this string",
                                  at[1]);
        }
    }
    *text = (mf_span){bytes, count};
    mf_advance(parser, length);
    return true;
}

bool mf_parse_symbol(mf_parser *parser, mf_span *name) {
    if (mf_peek(parser) == '@' && parser->cursor.at[1] == '"') {
        parser->cursor.at++;
        return mf_parse_string(parser, name);
    }
    if (!mf_accept_sigil_name(parser, '@', name))
        return mf_expected(parser, "a symbol such as @name");
    *name = (mf_span){name->start + 1, name->length - 1};
    return true;
}

bool mf_parse_int(mf_parser *parser, int64_t *value) {
    const char *start = parser->cursor.at, *at = start + (*start == '-');
    if (!is_digit(*at))
        return mf_expected(parser, "an integer");
    bool overflow = false;
    for (*value = 0; is_digit(*at); at++)
        overflow |= __builtin_mul_overflow(*value, 10, value) ||
                    __builtin_add_overflow(*value, *start == '-' ? '0' - *at : *at - '0', value);
    if (overflow)
        return mf_parse_error(parser, mf_here(parser), "this integer does not fit in 64 bits");
    mf_advance(parser, (size_t)(at - start));
    return true;
}

bool mf_more(mf_parser *parser, int index, const char *close) {
    if (parser->failed || mf_accept(parser, close))
        return false;
    if (index == 0 || mf_accept(parser, ","))
        return true;
    char *what = mf_format("',' or '%s'", close);
    mf_expected(parser, what);
    free(what);
    return false;
}

bool mf_parse_dims(mf_parser *parser, mf_dims *dims) {
    *dims = (mf_dims){0};
    mf_expect(parser, "[");
    for (int i = 0; mf_more(parser, i, "]"); i++) {
        if (i == MF_MAX_RANK)
            return mf_parse_error(parser, mf_here(parser), "misfold takes at most %d dimensions",
                                  MF_MAX_RANK);
        int64_t value = mf_accept_one_of(parser, MF_WORDS("false", "true"));
        if (value >= 0 || mf_parse_int(parser, &value))
            mf_dims_push(dims, value);
    }
    return !parser->failed;
}

const mf_alias *mf_use_alias(mf_parser *parser, mf_span name) {
    const mf_alias *alias = mf_map_get(&parser->aliases, name);
    if (!alias)
        return NULL;
    parser->expanded += alias->size;
    parser->deepest = MF_MAX(parser->deepest, parser->depth + alias->depth);
    if (parser->expanded > parser->limits->of[MF_LIMIT_FILE_SIZE])
        mf_parse_exceeded(parser, MF_LIMIT_FILE_SIZE, "the text with its aliases expanded");
    if (parser->deepest > parser->limits->of[MF_LIMIT_NESTING])
        mf_parse_exceeded(parser, MF_LIMIT_NESTING, "this text");
    return parser->failed ? NULL : alias;
}

/* Takes one word of a group, and keeps `closers` up to date. */
static bool take_word(mf_parser *parser, mf_buffer *closers, mf_buffer *copy) {
    const char *openers = "<([{", *endings = ">)]}", *at = parser->cursor.at;
    char wanted[] = {closers->length ? closers->bytes[closers->length - 1] : '>', '\0'};
    bool arrow = at[0] == '-' && at[1] == '>',
         at_least = at[0] == '>' && at[1] == '=' && wanted[0] != '>';
    bool at_most = at[0] == '<' && at[1] == '=';
    size_t length = *at == '"'                     ? string_length(parser)
                    : *at == '#' || *at == '!'     ? sigil_name_length(at)
                    : arrow || at_least || at_most ? 2
                                                   : 1;
    if (!*at || (length == 1 && strchr(endings, *at) && *at != wanted[0]))
        return mf_expect(parser, wanted);
    if (length == 1 && strchr(openers, *at))
        mf_append_bytes(closers, &endings[strchr(openers, *at) - openers], 1);
    else if (length == 1 && *at == wanted[0])
        closers->length--;

    const mf_alias *alias = copy && length > 1 && at[length] != '<'
                                ? mf_use_alias(parser, (mf_span){at, length})
                                : NULL;
    if (alias && alias->type)
        mf_append_type(copy, alias->type);
    else if (alias)
        mf_append_attr(copy, alias->attr);
    else if (copy)
        mf_append_bytes(copy, at, length);
    mf_advance(parser, length);
    if (copy && closers->length && parser->cursor.at != parser->word_end)
        mf_append(copy, " ");
    return !parser->failed;
}

bool mf_take_group(mf_parser *parser, mf_buffer *copy) {
    if (!mf_peek(parser) || !strchr("<([{", mf_peek(parser)))
        return mf_expect(parser, "<");
    mf_buffer closers = {0};
    while (take_word(parser, &closers, copy) && closers.length)
        continue;
    mf_buffer_free(&closers);
    return !parser->failed;
}
