/* The parser's state, and the words of MLIR. There is no token stream, because what a word is
 * depends on where it stands (`2x3xf32`): the parser asks for what it expects.
 *
 * `at` always rests on the start of a word. mf_accept_* functions take a word if it is there.
 * mf_expect and mf_parse_* fail, by returning false or NULL, with the first error recorded. */
#ifndef MF_TEXT_SCANNER_H
#define MF_TEXT_SCANNER_H

#include "ir/ir.h"

/* A copy of it is a place to go back to. */
typedef struct {
    const char *at, *line_start;
    int line;
} mf_cursor;

struct mf_parser {
    mf_cursor cursor;
    const char *end;      /* a NUL */
    const char *word_end; /* of the last word taken */
    const mf_registry *registry;
    const mf_limits *limits;
    mf_module *module; /* NULL when parsing a lone attribute */
    mf_arena *arena;   /* for what is parsed */
    mf_arena scratch;  /* for what only the parser needs */
    mf_error *error;
    bool failed;
    bool names_results; /* the last op that was begun has "%name =" before it */
    int depth, deepest;
    int64_t expanded; /* bytes that aliases have stood for */
    mf_map aliases, origins, known_types;
    struct mf_names *names;
};

/* `text` is followed by a NUL. */
void mf_parser_start(mf_parser *parser, mf_span text, int first_line);
/* Takes `length` characters and the space after them. */
void mf_advance(mf_parser *parser, size_t length);

static inline char mf_peek(const mf_parser *parser) {
    return *parser->cursor.at;
}

static inline bool mf_at_end(const mf_parser *parser) {
    return parser->cursor.at == parser->end;
}

static inline mf_location mf_here(const mf_parser *parser) {
    return (mf_location){parser->cursor.line,
                         (int)MF_MIN(parser->cursor.at - parser->cursor.line_start + 1, INT32_MAX)};
}

/* All three return false. */
bool mf_parse_error(mf_parser *parser, mf_location location, const char *format, ...)
    MF_PRINTF(3, 4);
/* "expected WHAT, but found ...". */
bool mf_expected(mf_parser *parser, const char *what);
bool mf_parse_exceeded(mf_parser *parser, mf_limit limit, const char *subject);

/* Round anything that nests. */
bool mf_enter(mf_parser *parser);

static inline bool mf_leave(mf_parser *parser, bool success) {
    assert(parser->depth > 0);
    parser->depth--;
    return success;
}

/* Punctuation, or a whole keyword. */
bool mf_accept_span(mf_parser *parser, mf_span word);

static inline bool mf_accept(mf_parser *parser, const char *word) {
    return mf_peek(parser) == word[0] && mf_accept_span(parser, mf_span_of(word));
}

bool mf_expect(mf_parser *parser, const char *word);
/* The bare identifier that stands next, without taking it; empty if there is none. */
mf_span mf_peek_name(const mf_parser *parser);
bool mf_accept_name(mf_parser *parser, mf_span *name);
/* %value, ^block, #alias or !alias, with its sigil. */
bool mf_accept_sigil_name(mf_parser *parser, char sigil, mf_span *name);
/* The position of the next word among `words`, or -1. */
int mf_accept_one_of(mf_parser *parser, const char *const *words);
/* A quoted string, unescaped into the arena. */
bool mf_parse_string(mf_parser *parser, mf_span *text);
/* @name or @"name". */
bool mf_parse_symbol(mf_parser *parser, mf_span *name);
bool mf_parse_int(mf_parser *parser, int64_t *value);
/* [1, 2, 3], or [true, false]. */
bool mf_parse_dims(mf_parser *parser, mf_dims *dims);

/* For a list between `open` and `close`, whose opening has been taken:
 *     for (int i = 0; mf_more(parser, i, "]"); i++) parse an item;
 * It also ends on an error, so check `failed` afterwards. */
bool mf_more(mf_parser *parser, int index, const char *close);

/* Takes a bracketed group of any content. If `copy` is not NULL, appends the group to it on one
 * line and with aliases expanded. */
bool mf_take_group(mf_parser *parser, mf_buffer *copy);

/* What "#name = ..." or "!name = ..." defined. */
typedef struct {
    const mf_attr *attr;
    const mf_type *type;
    int64_t size; /* of its text, expanded */
    int depth;
} mf_alias;

/* Finds an alias and counts its use against the limits. NULL if there is none, or on failure. */
const mf_alias *mf_use_alias(mf_parser *parser, mf_span name);

#endif
