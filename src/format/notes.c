#include "format/notes.h"

#include <ctype.h>
#include <strings.h>

#define LOWER "abcdefghijklmnopqrstuvwxyz"
#define LETTERS LOWER "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define DIGITS "0123456789"

/* Passes over no-break spaces and their like too. */
static const char *past_space(const char *at) {
    while (isspace((unsigned char)*at) || (unsigned char)*at > 127)
        at++;
    return at;
}

/* Numbers, in any brackets, and then perhaps a type. */
static bool is_literal(const char *text) {
    const char *first = text + strspn(text, "+-.([ \t");
    size_t length = mf_starts_with(first, "0x") ? strspn(text, DIGITS "xabcdefABCDEF,[] ")
                                                : strspn(text, DIGITS "+-.,()[] \teE");
    return (isdigit((unsigned char)*first) && (!text[length] || text[length] == ':')) ||
           ((mf_starts_with(first, "true") || mf_starts_with(first, "false")) &&
            strchr(",]:", *past_space(first + strspn(first, LOWER))));
}

static bool is_file(const char *text) {
    return mf_ends_with(text, ".npy") || mf_ends_with(text, ".npz") || strstr(text, ".npz:") ||
           mf_ends_with(text, ".safetensors") || strstr(text, ".safetensors:");
}

static bool is_value(const char *text) {
    return mf_starts_with(text, "dense<") || is_file(text) || is_literal(text);
}

/* Without a type, numbers may be a shape or a count. */
static bool is_typed_value(const char *text) {
    return is_value(text) && (strpbrk(text, ":<") || is_file(text));
}

static bool is_word(const char *text) {
    return *text && !strpbrk(text, " \t");
}

static bool is_target(const char *text) {
    return islower((unsigned char)*text) && strchr(":@", text[strspn(text, LOWER "-")]);
}

static bool is_setting(const char *text) {
    return is_word(text) && strpbrk(text, "=,-");
}

static bool is_latitude(const char *text) {
    return mf_latitude_named(text, &(mf_latitude){0});
}

static bool is_verdict(const char *text) {
    return mf_has_word("agree allowed miscompile crash timeout unsupported inconclusive", text);
}

static bool is_history(const char *text) {
    return mf_starts_with(text, "reproduces on ") || mf_starts_with(text, "not on ");
}

static bool is_answer(const char *text) {
    return mf_has_word("yes no", text);
}

static const struct known_key {
    const char *name;
    bool (*takes)(const char *value);
    const char *synonym;
} known_keys[] = {
    {"input", is_value},       {"expect", is_value, "expected"},
    {"observed", is_value},    {"entry", is_word, "entrypoint"},
    {"target", is_target},     {"options", is_setting},
    {"latitude", is_latitude}, {"verdict", is_verdict},
    {"versions", is_history},  {"flaky", is_answer},
};

/* In any case, and but for one letter that is added, missing, wrong or swapped with the next. */
static bool resembles(const char *word, const char *key) {
    while (*key && tolower((unsigned char)*word) == *key)
        word++, key++;
    if (!*word || !*key)
        return strlen(word) + strlen(key) <= 1;
    bool swapped = word[0] == key[1] && word[1] == key[0] && !strcasecmp(word + 2, key + 2);
    return swapped || !strcasecmp(word + 1, key) || !strcasecmp(word, key + 1) ||
           !strcasecmp(word + 1, key + 1);
}

static const struct known_key *key_like(const char *word) {
    for (const struct known_key *key = known_keys; key < known_keys + MF_COUNT(known_keys); key++)
        if (resembles(word, key->name) || (key->synonym && resembles(word, key->synonym)))
            return key;
    return NULL;
}

/* The value of a comment that was meant to have a known key, or NULL. What has a label or no colon,
 * as "input 0: VALUE" does, is kept whole, so that it is either read right or refused. */
static const char *find_meant_value(const char *comment, const char **name) {
    const char *at = past_space(comment + (*comment == '/' || *comment == '!'));
    at = past_space(at + (*at == '-' || *at == '*'));
    size_t length = strspn(at, LETTERS);
    char *word = mf_format("%.*s", (int)length, at);
    const struct known_key *key = key_like(word);
    free(word);
    if (!key)
        return NULL;
    *name = key->name;
    at = past_space(at + length);
    if (*at == ':' || *at == '=')
        return key->takes(past_space(at + 1)) ? past_space(at + 1) : NULL;
    const char *label_end = at + strcspn(at, ":= \t"), *colon = past_space(label_end);
    bool labelled =
        (*colon == ':' || *colon == '=') &&
        (isdigit((unsigned char)label_end[-1]) ? is_value : is_typed_value)(past_space(colon + 1));
    return key->takes == is_value && (labelled || is_typed_value(at)) ? at : NULL;
}

typedef enum { IN_HEADER, AMONG_ALIASES, AMONG_OPS } place;

/* `where` is the place of the comment's first character after its marker. */
static void read_comment(const char *comment, mf_location where, place at, mf_case *test) {
    const char *start = comment + strspn(comment, " \t"), *name = NULL,
               *value = find_meant_value(comment, &name);
    size_t length = strspn(start, LETTERS DIGITS "-_");
    const char *colon = start + length + strspn(start + length, " \t");
    char *key = value ? mf_strdup(name) : mf_format("%.*s", (int)length, start);
    bool known = name && mf_streq(key, name);
    if (!value && length && *colon == ':' && (at == IN_HEADER || (at == AMONG_ALIASES && known)))
        value = colon + 1 + strspn(colon + 1, " \t");
    if (!value) {
        free(key);
        return;
    }
    where.column += (int)(value - comment);
    mf_push(&test->notes, (mf_note){key, mf_strdup(value), where});
}

/* Outside strings. NULL if the line has none. */
static const char *find_comment(mf_span line, const char *marker) {
    if (!memchr(line.start, *marker, line.length))
        return NULL;
    bool quoted = false;
    for (const char *at = line.start; at < line.start + line.length; at++) {
        if (!quoted && *at == *marker && mf_starts_with(at, marker))
            return at;
        quoted ^= *at == '"';
        at += quoted && *at == '\\';
    }
    return NULL;
}

/* "// entry: the first block" is prose, and so is a word that names no symbol. */
static bool names_no_function(const mf_note *note, mf_span text) {
    char *symbol = mf_format("@%s", note->value + (note->value[0] == '@'));
    bool absent = mf_streq(note->key, "entry") && !strstr(text.start, symbol);
    free(symbol);
    return absent;
}

void mf_read_notes(mf_span text, int first_line, const char *marker, mf_case *test) {
    place at = IN_HEADER;
    bool entry_sought = false;
    mf_span rest = text;
    for (int number = first_line; rest.length; number += number < INT32_MAX) {
        mf_span line = mf_split(&rest, '\n'), content = mf_trim(line);
        const char *found = find_comment(line, marker);
        if (content.length && found != content.start)
            at = at != AMONG_OPS && strchr("#!", *content.start) ? AMONG_ALIASES : AMONG_OPS;
        if (!found)
            continue;
        found += strlen(marker);
        char *comment = mf_format("%.*s", (int)(content.start + content.length - found), found);
        int count = test->notes.count;
        read_comment(comment, (mf_location){number, (int)(found - line.start) + 1}, at, test);
        mf_note *note = test->notes.count > count ? &test->notes.items[count] : NULL;
        /* Only one search, so that the time stays linear. */
        if (note && mf_streq(note->key, "entry") && !entry_sought &&
            (at == AMONG_OPS || !strstr(comment, "entry:"))) {
            entry_sought = true;
            if (names_no_function(note, text)) {
                free(note->key);
                free(note->value);
                test->notes.count--;
            }
        }
        free(comment);
    }
}

/* The function that a line is in or just above; after the last function, that one. */
static const mf_op *function_at(const mf_module *module, int line) {
    const mf_op *found = NULL;
    MF_EACH_OP (op, mf_body(module->root, 0)) {
        if (!mf_has_trait(op, MF_FUNCTION) || !mf_has_body(op))
            continue;
        found = op;
        const mf_region *body = op->regions.items[0];
        if (body->blocks.items[body->blocks.count - 1]->last->location.line >= line)
            break;
    }
    return found;
}

mf_status mf_check_note(const mf_case *test, const mf_note *note, mf_error *error) {
    const mf_op *first_op = mf_body(test->module->root, 0)->first;
    const struct known_key *key = key_like(note->key);
    if (!key || !first_op || note->location.line < first_op->location.line)
        return MF_OK;
    const mf_note *first = test->notes.items;
    while (!mf_streq(first->key, note->key))
        first++;
    if (key->takes == is_value ? first->location.line < first_op->location.line
                               : !mf_streq(first->value, note->value))
        return mf_fail(error, MF_INVALID, note->location,
                       "line %d gives '%s' too: keep the lines that you mean at the top of the "
                       "file, and remove the others",
                       first->location.line, note->key);
    const mf_op *owner = function_at(test->module, note->location.line);
    if (key->takes == is_value && owner && owner != test->entry)
        return mf_fail(error, MF_INVALID, note->location,
                       "this '%s' line stands by @%s, but the entry is @%s: move it to the top "
                       "of the file, or remove it",
                       note->key, mf_symbol_name(owner), mf_symbol_name(test->entry));
    return MF_OK;
}

void mf_append_note(mf_buffer *out, const char *key, const char *value) {
    mf_appendf(out, "// %s: ", key);
    size_t start = out->length;
    mf_append(out, value);
    for (char *at = out->bytes + start; (at = strpbrk(at, "\r\n\f\v"));)
        *at = ' ';
    mf_append(out, "\n");
}
