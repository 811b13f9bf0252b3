#include "text/attr_parser.h"

#include "ir/strided.h"
#include "text/affine_syntax.h"
#include "text/literal.h"
#include "text/location.h"

#include <ctype.h>

/* Completes `text` with any ": type" that follows. */
static const mf_attr *opaque_attr(mf_parser *parser, mf_span text) {
    const mf_type *type = !parser->failed && mf_accept(parser, ":") ? mf_parse_type(parser) : NULL;
    return parser->failed ? NULL : mf_opaque_attr(parser->arena, text, type);
}

static const mf_attr *parse_opaque(mf_parser *parser, mf_span name) {
    const char *text = mf_finish_opaque(parser, name);
    return text ? opaque_attr(parser, mf_span_of(text)) : NULL;
}

static const mf_attr *parse_typed_number(mf_parser *parser) {
    mf_cursor start = parser->cursor;
    bool is_float;
    if (!mf_skip_number(parser, &is_float))
        return NULL;
    mf_span digits = {start.at, (size_t)(parser->word_end - start.at)};
    mf_cursor after_digits = parser->cursor;
    const mf_type *type = mf_accept(parser, ":") ? mf_parse_type(parser) : NULL;
    if (type && (type->kind != MF_TYPE_SCALAR || mf_is_complex(type->element))) {
        parser->cursor = after_digits;
        return opaque_attr(parser, digits);
    }
    mf_attr number = {.kind = MF_ATTR_NUMBER,
                      .element = type       ? type->element
                                 : is_float ? MF_F64
                                            : MF_I64};
    mf_cursor end = parser->cursor;
    parser->cursor = start;
    bool parsed = !parser->failed && mf_parse_number(parser, number.element, &number.bits);
    parser->cursor = end;
    return parsed ? mf_keep_attr(parser->arena, number) : NULL;
}

/* After "array". */
static const mf_attr *parse_list(mf_parser *parser) {
    mf_location where = mf_here(parser);
    const mf_type *type = mf_expect(parser, "<") ? mf_parse_type(parser) : NULL;
    if (type && (type->kind != MF_TYPE_SCALAR || mf_is_complex(type->element)))
        mf_parse_error(parser, where, "an array holds integers or floats");
    if (!type || (mf_peek(parser) != '>' && !mf_expect(parser, ":")))
        return NULL;
    MF_ARRAY(uint64_t) entries = {0};
    uint64_t bits;
    while (mf_more(parser, entries.count, ">") && mf_parse_number(parser, type->element, &bits))
        mf_push_in(parser->arena, &entries, bits);
    return mf_list_attr(parser->arena, type->element, (const int64_t *)entries.items,
                        entries.count);
}

static const mf_attr *parse_array(mf_parser *parser) {
    mf_attr array = {.kind = MF_ATTR_ARRAY, .items = {0}};
    while (mf_more(parser, array.items.count, "]"))
        mf_push_in(parser->arena, &array.items, mf_parse_attr(parser));
    return mf_keep_attr(parser->arena, array);
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const mf_named_attr *)a)->name, ((const mf_named_attr *)b)->name);
}

bool mf_parse_entries(mf_parser *parser, const char *open, const char *close,
                      mf_named_attrs *attrs) {
    static const mf_attr unit = {.kind = MF_ATTR_UNIT};
    mf_location where = mf_here(parser);
    mf_expect(parser, open);
    while (mf_more(parser, attrs->count, close)) {
        mf_span name;
        if (mf_peek(parser) == '"' ? !mf_parse_string(parser, &name)
                                   : !mf_accept_name(parser, &name))
            return mf_expected(parser, "an attribute name");
        const mf_attr *value = mf_accept(parser, "=") ? mf_parse_attr(parser) : &unit;
        mf_push_in(
            parser->arena, attrs,
            (mf_named_attr){mf_arena_text(parser->arena, name.start, name.length), value, false});
    }
    if (attrs->count > 1)
        qsort(attrs->items, (size_t)attrs->count, sizeof *attrs->items, by_name);
    for (int i = 1; i < attrs->count; i++)
        if (mf_streq(attrs->items[i - 1].name, attrs->items[i].name))
            return mf_parse_error(parser, where, "duplicate key '%s' in this dictionary",
                                  attrs->items[i].name);
    return !parser->failed;
}

bool mf_parse_dictionary(mf_parser *parser, mf_named_attrs *attrs) {
    return mf_parse_entries(parser, "{", "}", attrs);
}

static int parse_word(mf_parser *parser, const mf_attr_def *def) {
    bool quoted = mf_accept(parser, "\"");
    int word = mf_accept_one_of(parser, def->words);
    if (word >= 0)
        return !quoted || mf_expect(parser, "\"") ? word : -1;
    mf_buffer choices = {0};
    for (int i = 0; def->words[i]; i++)
        mf_appendf(&choices, "%s%s", !i ? "" : def->words[i + 1] ? ", " : " or ", def->words[i]);
    mf_expected(parser, mf_buffer_text(&choices));
    mf_buffer_free(&choices);
    return -1;
}

const mf_attr *mf_parse_named(mf_parser *parser, const mf_attr_def *def, mf_element element) {
    mf_attr number = {MF_ATTR_NUMBER, element, .def = def};
    int word = parse_word(parser, def);
    number.bits = mf_wrap(element, (uint64_t)MF_MAX(word, 0)).u;
    return mf_keep_attr(parser->arena, number);
}

/* In a record, brackets hold dimensions. */
static const mf_attr *parse_field_value(mf_parser *parser) {
    mf_dims dims;
    if (mf_peek(parser) != '[')
        return mf_parse_attr(parser);
    return mf_parse_dims(parser, &dims) ? mf_dims_attr(parser->arena, dims) : NULL;
}

bool mf_parse_fields(mf_parser *parser, const mf_attr_def *def, mf_named_attrs *fields) {
    while (!parser->failed && mf_peek(parser) != '>') {
        mf_location where = mf_here(parser);
        int field = parse_word(parser, def);
        if (field < 0 || !mf_expect(parser, "="))
            return false;
        if (mf_find_attr(*fields, def->words[field]))
            return mf_parse_error(parser, where, "duplicated field '%s'", def->words[field]);
        mf_put_attr(parser->arena, fields, def->words[field], parse_field_value(parser));
        if (!mf_accept(parser, ","))
            break;
    }
    return !parser->failed;
}

static int64_t parse_flags(mf_parser *parser, const mf_attr_def *def) {
    int64_t flags = 0;
    do {
        if (def->all_flags && mf_accept(parser, def->all_flags))
            flags |= mf_count_cases(def) - 1;
        else if (!mf_accept(parser, "none"))
            flags |= INT64_C(1) << (parse_word(parser, def) & 31);
    } while (!parser->failed && mf_accept(parser, ","));
    return flags;
}

const mf_attr *mf_parse_defined(mf_parser *parser, const char *dialect, const mf_attr_def *def) {
    bool bracketed = mf_accept(parser, "<");
    if (!bracketed && mf_is_bracketed(def) && !mf_expect(parser, "<"))
        return NULL;
    const mf_attr *attr;
    if (def->spelling == MF_SPELL_RECORD) {
        mf_named_attrs fields = {0};
        if (def->parse ? !def->parse(parser, &fields) : !mf_parse_fields(parser, def, &fields))
            return NULL;
        attr = mf_record_attr(parser->arena, dialect, def, fields);
    } else {
        attr = mf_enum_attr(parser->arena, dialect, def,
                            def->spelling == MF_SPELL_FLAGS ? parse_flags(parser, def)
                                                            : parse_word(parser, def));
    }
    return !parser->failed && (!bracketed || mf_expect(parser, ">")) ? attr : NULL;
}

static const mf_attr_def *find_def(const mf_dialect *dialect, mf_span name) {
    for (; dialect; dialect = dialect->base)
        for (const mf_attr_def *const *def = dialect->attrs; def && *def; def++)
            if (mf_span_is(name, (*def)->name))
                return *def;
    return NULL;
}

/* #alias, #dialect.name<...> or #dialect<name ...>. */
static const mf_attr *parse_hashed(mf_parser *parser, mf_span name, mf_location where) {
    mf_span rest = {name.start + 1, name.length - 1}, prefix = mf_split(&rest, '.');
    const mf_dialect *dialect = mf_find_dialect(parser->registry, prefix);
    bool has_body = *parser->word_end == '<';
    if (!rest.length && !has_body) {
        const mf_alias *alias = mf_use_alias(parser, name);
        if (!alias)
            mf_parse_error(parser, where, "undefined attribute alias '%.*s'", MF_SPAN_ARGS(name));
        return alias ? alias->attr : NULL;
    }
    const mf_attr_def *def = find_def(dialect, rest);
    if (def)
        return mf_parse_defined(parser, dialect->name, def);
    mf_cursor before = parser->cursor;
    if (!rest.length && mf_accept(parser, "<") && mf_accept_name(parser, &rest) &&
        (def = find_def(dialect, rest))) {
        const mf_attr *attr = mf_parse_defined(parser, dialect->name, def);
        return attr && mf_expect(parser, ">") ? attr : NULL;
    }
    parser->cursor = before;
    parser->word_end = name.start + name.length;
    return parse_opaque(parser, name);
}

static const mf_attr *parse_symbol_reference(mf_parser *parser) {
    const char *start = parser->cursor.at;
    mf_span name;
    bool nested = false;
    while (mf_parse_symbol(parser, &name) && mf_accept(parser, "::"))
        nested = true;
    if (parser->failed)
        return NULL;
    return nested ? mf_text_attr(parser->arena, MF_ATTR_OPAQUE,
                                 (mf_span){start, (size_t)(parser->word_end - start)})
                  : mf_text_attr(parser->arena, MF_ATTR_SYMBOL, name);
}

static const mf_attr *parse_string_attr(mf_parser *parser) {
    const char *start = parser->cursor.at;
    mf_attr string = {.kind = MF_ATTR_STRING};
    if (!mf_parse_string(parser, &string.text))
        return NULL;
    if (mf_peek(parser) == ':')
        return opaque_attr(parser, (mf_span){start, (size_t)(parser->word_end - start)});
    return mf_keep_attr(parser->arena, string);
}

/* After "distinct": [3]<attribute>. */
static const mf_attr *parse_distinct(mf_parser *parser) {
    mf_buffer text = {0};
    mf_append(&text, "distinct");
    if (mf_take_group(parser, &text))
        mf_take_group(parser, &text);
    const mf_attr *attr = mf_text_attr(parser->arena, MF_ATTR_OPAQUE, mf_buffer_span(&text));
    mf_buffer_free(&text);
    return attr;
}

static int64_t parse_stride(mf_parser *parser) {
    int64_t stride = MF_DYNAMIC;
    if (!mf_accept(parser, "?"))
        mf_parse_int(parser, &stride);
    return stride;
}

/* After "strided". */
static const mf_attr *parse_strided(mf_parser *parser) {
    MF_ARRAY(int64_t) strides = {0};
    if (!mf_expect(parser, "<") || !mf_expect(parser, "["))
        return NULL;
    while (mf_more(parser, strides.count, "]"))
        mf_push_in(&parser->scratch, &strides, parse_stride(parser));
    bool shifts = mf_accept(parser, ",") && mf_expect(parser, "offset") && mf_expect(parser, ":");
    int64_t offset = shifts ? parse_stride(parser) : 0;
    mf_expect(parser, ">");
    return mf_strided_attr(parser->arena, strides.items, strides.count, offset);
}

static const mf_attr *parse_keyword_attr(mf_parser *parser) {
    mf_span name = mf_peek_name(parser);
    int truth = mf_accept_one_of(parser, MF_WORDS("false", "true"));
    if (truth >= 0)
        return mf_bool_attr(parser->arena, truth);
    if (mf_accept(parser, "dense"))
        return mf_parse_dense(parser, NULL);
    if (mf_accept(parser, "array"))
        return parse_list(parser);
    if (mf_accept(parser, "unit"))
        return mf_keep_attr(parser->arena, (mf_attr){.kind = MF_ATTR_UNIT});
    int is_set = mf_accept_one_of(parser, MF_WORDS("affine_map", "affine_set"));
    if (is_set >= 0) {
        const mf_attr *map = mf_expect(parser, "<") ? mf_parse_affine(parser, is_set) : NULL;
        return map && mf_expect(parser, ">") ? map : NULL;
    }
    if (mf_accept(parser, "strided"))
        return parse_strided(parser);
    if (mf_accept_one_of(parser, MF_WORDS("dense_resource", "sparse", "opaque")) >= 0)
        return parse_opaque(parser, name);
    if (mf_accept(parser, "distinct"))
        return parse_distinct(parser);
    if (mf_span_is(name, "loc"))
        return mf_skip_location(parser)
                   ? mf_text_attr(parser->arena, MF_ATTR_OPAQUE, mf_span_of("loc(unknown)"))
                   : NULL;
    if (!mf_at_type(parser)) {
        mf_expected(parser, "an attribute");
        return NULL;
    }
    return mf_type_attr(parser->arena, mf_parse_type(parser));
}

static const mf_attr *parse_any_attr(mf_parser *parser) {
    mf_location where = mf_here(parser);
    mf_attr dictionary = {.kind = MF_ATTR_DICTIONARY, .fields = {0}};
    mf_span name;
    char first = mf_peek(parser);
    if (first == '-' || isdigit((unsigned char)first))
        return parse_typed_number(parser);
    if (first == '"')
        return parse_string_attr(parser);
    if (first == '@')
        return parse_symbol_reference(parser);
    if (first == '{')
        return mf_parse_dictionary(parser, &dictionary.fields)
                   ? mf_keep_attr(parser->arena, dictionary)
                   : NULL;
    if (mf_accept(parser, "["))
        return parse_array(parser);
    return mf_accept_sigil_name(parser, '#', &name) ? parse_hashed(parser, name, where)
                                                    : parse_keyword_attr(parser);
}

const mf_attr *mf_parse_attr(mf_parser *parser) {
    const mf_attr *attr = mf_enter(parser) ? parse_any_attr(parser) : NULL;
    return mf_leave(parser, !parser->failed) ? attr : NULL;
}

mf_status mf_parse_lone_attr(const mf_registry *registry, const char *text, const mf_limits *limits,
                             mf_arena *arena, const mf_attr **attr, mf_error *error) {
    mf_parser parser = {.registry = registry, .limits = limits, .arena = arena, .error = error};
    mf_parser_start(&parser, mf_span_of(text), 1);
    *attr = mf_parse_attr(&parser);
    if (*attr && !mf_at_end(&parser))
        mf_expected(&parser, "the end of the value");
    mf_arena_free(&parser.scratch);
    return parser.failed ? error->status : MF_OK;
}

const mf_attr *mf_parse_typed_attr(mf_parser *parser) {
    mf_location where = mf_here(parser);
    const mf_attr *value = mf_parse_attr(parser);
    if (!value || (value->type && value->kind != MF_ATTR_TYPE))
        return value;
    mf_parse_error(parser, where, "expected dense elements");
    return NULL;
}
