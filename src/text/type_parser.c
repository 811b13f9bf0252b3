#include "text/type_parser.h"

#include "text/attr_parser.h"
#include "text/attr_printer.h"

#include <ctype.h>

const char *mf_finish_opaque(mf_parser *parser, mf_span name) {
    mf_buffer text = {0};
    mf_append_bytes(&text, name.start, name.length);
    bool sigil = !isalpha((unsigned char)name.start[0]);
    if (mf_peek(parser) == '<' && (parser->cursor.at == parser->word_end || !sigil))
        mf_take_group(parser, &text);
    const char *kept =
        parser->failed ? NULL : mf_arena_text(parser->arena, text.bytes, text.length);
    mf_buffer_free(&text);
    return kept;
}

static bool is_opaque_builtin(mf_span name) {
    size_t prefix =
        name.length > 2 && name.start[1] == 'i' && (name.start[0] == 's' || name.start[0] == 'u')
            ? 2
            : name.start[0] == 'i';
    bool wide_integer = prefix && name.length > prefix &&
                        strspn(name.start + prefix, "0123456789") == name.length - prefix;
    return wide_integer || mf_span_is(name, "memref") || mf_span_is(name, "vector") ||
           mf_span_is(name, "none") || mf_span_is(name, "f80") || mf_span_is(name, "f128");
}

bool mf_at_type(const mf_parser *parser) {
    mf_span name = mf_peek_name(parser);
    mf_element element;
    return mf_peek(parser) == '(' || mf_peek(parser) == '!' || mf_span_is(name, "tensor") ||
           mf_span_is(name, "tuple") || mf_span_is(name, "complex") ||
           mf_element_named(name, &element) || is_opaque_builtin(name);
}

static bool parse_sizes(mf_parser *parser, mf_dims *shape) {
    while (mf_peek(parser) == '?' || isdigit((unsigned char)mf_peek(parser))) {
        if (shape->count == MF_MAX_RANK)
            return mf_parse_error(parser, mf_here(parser), "misfold takes at most %d dimensions",
                                  MF_MAX_RANK);
        int64_t size = MF_DYNAMIC;
        if (!mf_accept(parser, "?") && !mf_parse_int(parser, &size))
            return false;
        if (size >= MF_HUGE)
            return mf_parse_exceeded(parser, MF_LIMIT_ELEMENTS, "this size");
        if (mf_peek(parser) != 'x')
            return mf_expected(parser, "'x' after a size");
        mf_advance(parser, 1);
        mf_dims_push(shape, size);
    }
    return true;
}

static const mf_type *parse_tensor(mf_parser *parser) {
    mf_dims shape = {0};
    bool unranked = mf_expect(parser, "<") && mf_accept(parser, "*");
    if (unranked && (mf_peek(parser) == 'x' || mf_expected(parser, "'x' after '*'")))
        mf_advance(parser, 1);
    if (parser->failed || (!unranked && !parse_sizes(parser, &shape)))
        return NULL;
    mf_location where = mf_here(parser);
    const mf_type *element = mf_parse_type(parser);
    if (element && element->vector) {
        mf_buffer text = {0};
        mf_append_type(&text, element);
        element = mf_opaque_type(parser->arena, text.bytes);
        mf_buffer_free(&text);
    }
    if (element && element->kind != MF_TYPE_SCALAR && element->kind != MF_TYPE_OPAQUE)
        mf_parse_error(parser, where, "a tensor cannot hold %s", mf_type_text(element).text);
    const mf_attr *encoding =
        !parser->failed && mf_accept(parser, ",") ? mf_parse_attr(parser) : NULL;
    if (parser->failed || !mf_expect(parser, ">"))
        return NULL;
    mf_type *type = (mf_type *)mf_with_shape(parser->arena, element, shape);
    type->rank = unranked ? MF_UNRANKED : shape.count;
    if (encoding) {
        mf_buffer text = {0};
        mf_append_attr(&text, encoding);
        type->encoding = mf_arena_text(parser->arena, text.bytes, text.length);
        mf_buffer_free(&text);
    }
    return type;
}

/* Most of a module's text is the same few tensor types, so each spelling is parsed once. */
static const mf_type *parse_tensor_once(mf_parser *parser) {
    mf_span spelling = {parser->cursor.at, 1};
    if (spelling.start[0] != '<')
        return parse_tensor(parser);
    while (mf_is_name_character(spelling.start[spelling.length]) ||
           spelling.start[spelling.length] == '?')
        spelling.length++;
    if (spelling.start[spelling.length++] != '>')
        return parse_tensor(parser);
    const mf_type *type = mf_map_get(&parser->known_types, spelling);
    if (type) {
        mf_advance(parser, spelling.length);
        return type;
    }
    type = parse_tensor(parser);
    *mf_map_slot(&parser->scratch, &parser->known_types, spelling) = (void *)type;
    return type;
}

static const mf_type *parse_complex(mf_parser *parser) {
    const mf_type *part = mf_expect(parser, "<") ? mf_parse_type(parser) : NULL;
    if (!part || !mf_expect(parser, ">"))
        return NULL;
    if (part->kind == MF_TYPE_SCALAR && part->element.kind == MF_KIND_FLOAT)
        return mf_scalar_type(parser->arena, mf_as_kind(part->element, MF_KIND_COMPLEX));
    char *text = mf_format("complex<%s>", mf_type_text(part).text);
    const mf_type *type = mf_opaque_type(parser->arena, text);
    free(text);
    return type;
}

static bool parse_list(mf_parser *parser, const char *open, const char *close, mf_types *types) {
    mf_expect(parser, open);
    for (int i = 0; mf_more(parser, i, close); i++)
        mf_push_in(parser->arena, types, mf_parse_type(parser));
    return !parser->failed;
}

/* The tensor type in "<4x?xf32>", after which a memref may name a memory space by its number.
 * NULL for anything more, such as a layout or a scalable size. */
static mf_type *read_plain_shape(mf_arena *arena, const char *text) {
    mf_dims shape = {0};
    const char *at = text + (*text == '<');
    while (*(at += strspn(at, " ")) == '?' || isdigit((unsigned char)*at)) {
        size_t length = *at == '?' ? 1 : strspn(at, "0123456789");
        int64_t size = *at == '?' ? MF_DYNAMIC : strtoll(at, NULL, 10);
        at += length + strspn(at + length, " ");
        if (*at++ != 'x' || size >= MF_HUGE || shape.count == MF_MAX_RANK)
            return NULL;
        mf_dims_push(&shape, size);
    }
    mf_span space = {at, MF_MAX(strlen(at), 1) - 1}, name = mf_trim(mf_split(&space, ','));
    mf_element element;
    if (strspn(space.start, " 0123456789") < space.length || !mf_element_named(name, &element))
        return NULL;
    return (mf_type *)mf_tensor_type(arena, element, shape);
}

static const mf_type *parse_opaque(mf_parser *parser, mf_span name) {
    const char *text = mf_finish_opaque(parser, name);
    if (!text)
        return NULL;
    bool vector = mf_span_is(name, "vector");
    mf_type *plain = vector || mf_span_is(name, "memref")
                         ? read_plain_shape(parser->arena, text + name.length)
                         : NULL;
    if (vector && plain && mf_is_static(plain) && !strchr(text, ',')) {
        plain->vector = true;
        return plain;
    }
    mf_type *type = (mf_type *)mf_opaque_type(parser->arena, text);
    type->contents = vector ? NULL : plain;
    return type;
}

static const mf_type *parse_any_type(mf_parser *parser) {
    mf_location where = mf_here(parser);
    mf_types inputs = {0}, results = {0};
    mf_element element;
    mf_span name = mf_peek_name(parser);
    if (mf_peek(parser) == '(') {
        bool parsed = mf_parse_type_tuple(parser, &inputs) && mf_expect(parser, "->") &&
                      mf_parse_result_types(parser, &results);
        return parsed ? mf_function_type(parser->arena, inputs, results) : NULL;
    }
    if (mf_accept(parser, "tensor"))
        return parse_tensor_once(parser);
    if (mf_accept(parser, "complex"))
        return parse_complex(parser);
    if (mf_accept(parser, "tuple"))
        return parse_list(parser, "<", ">", &inputs) ? mf_tuple_type(parser->arena, inputs) : NULL;
    if (mf_element_named(name, &element) && mf_accept_name(parser, &name))
        return mf_scalar_type(parser->arena, element);
    if (is_opaque_builtin(name) && mf_accept_name(parser, &name))
        return parse_opaque(parser, name);
    if (!mf_accept_sigil_name(parser, '!', &name)) {
        mf_expected(parser, "a type");
        return NULL;
    }
    if (memchr(name.start, '.', name.length) || *parser->word_end == '<')
        return parse_opaque(parser, name);
    const mf_alias *alias = mf_use_alias(parser, name);
    if (!alias)
        mf_parse_error(parser, where, "undefined type alias '%.*s'", MF_SPAN_ARGS(name));
    return alias ? alias->type : NULL;
}

const mf_type *mf_parse_type(mf_parser *parser) {
    const mf_type *type = mf_enter(parser) ? parse_any_type(parser) : NULL;
    return mf_leave(parser, type) ? type : NULL;
}

bool mf_parse_types(mf_parser *parser, mf_types *types) {
    do
        mf_push_in(parser->arena, types, mf_parse_type(parser));
    while (!parser->failed && mf_accept(parser, ","));
    return !parser->failed;
}

bool mf_parse_type_tuple(mf_parser *parser, mf_types *types) {
    return parse_list(parser, "(", ")", types);
}

bool mf_parse_result_types(mf_parser *parser, mf_types *types) {
    if (mf_peek(parser) == '(')
        return mf_parse_type_tuple(parser, types);
    mf_push_in(parser->arena, types, mf_parse_type(parser));
    return !parser->failed;
}

const mf_type *mf_element_type(mf_parser *parser, const mf_type *shaped) {
    shaped = shaped->contents ? shaped->contents : shaped;
    if (mf_is_tensor(shaped) && !shaped->text)
        return mf_scalar_type(parser->arena, shaped->element);
    const mf_attr *type = NULL;
    if (mf_is_tensor(shaped))
        type = mf_parse_attr_from(parser, shaped->text);
    else if (mf_is_memref(shaped) || (shaped->text && mf_starts_with(shaped->text, "vector")))
        type = mf_parse_attr_from(parser,
                                  mf_written_sizes(shaped).start + mf_written_sizes(shaped).length);
    if (type && type->kind == MF_ATTR_TYPE)
        return type->type;
    mf_parse_error(parser, mf_here(parser), "expected a tensor or a memref, but found %s",
                   mf_type_text(shaped).text);
    return NULL;
}
