#include "text/type_parser.h"

#include "text/attr_parser.h"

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

/* For a name that is no element type. */
static const mf_type_def *find_row(const mf_parser *parser, mf_span name) {
    size_t prefix =
        name.length > 2 && name.start[1] == 'i' && (name.start[0] == 's' || name.start[0] == 'u')
            ? 2
            : name.start[0] == 'i';
    bool integer = prefix && name.length > prefix &&
                   strspn(name.start + prefix, "0123456789") == name.length - prefix;
    return integer ? &mf_wide_integer : mf_map_get(&parser->registry->types, name);
}

bool mf_at_type(const mf_parser *parser) {
    mf_span name = mf_peek_name(parser);
    mf_element element;
    return mf_peek(parser) == '(' || mf_peek(parser) == '!' || mf_span_is(name, "tensor") ||
           mf_span_is(name, "tuple") || mf_span_is(name, "complex") ||
           mf_element_named(name, &element) || find_row(parser, name);
}

bool mf_parse_size(mf_parser *parser, mf_dims *shape) {
    int64_t size = MF_DYNAMIC;
    if (shape->count == MF_MAX_RANK)
        return mf_parse_error(parser, mf_here(parser), "misfold takes at most %d dimensions",
                              MF_MAX_RANK);
    if (mf_peek(parser) == '-')
        return mf_expected(parser, "a size");
    if (!mf_accept(parser, "?") && !mf_parse_int(parser, &size))
        return false;
    mf_dims_push(shape, size);
    return size < MF_HUGE || mf_parse_exceeded(parser, MF_LIMIT_ELEMENTS, "this size");
}

bool mf_parse_cross(mf_parser *parser) {
    if (mf_peek(parser) != 'x')
        return mf_expected(parser, "'x' after a size");
    mf_advance(parser, 1);
    return true;
}

mf_type *mf_parse_shaped(mf_parser *parser, mf_dims shape) {
    bool unranked = !shape.count && mf_accept(parser, "*") && mf_parse_cross(parser);
    while (!unranked && (mf_peek(parser) == '?' || isdigit((unsigned char)mf_peek(parser))))
        if (!mf_parse_size(parser, &shape) || !mf_parse_cross(parser))
            return NULL;
    mf_location where = mf_here(parser);
    const mf_type *element = parser->failed ? NULL : mf_parse_type(parser);
    if (!element)
        return NULL;
    mf_type *type = (mf_type *)mf_tensor_type(parser->arena, element->element, shape);
    type->rank = unranked ? MF_UNRANKED : shape.count;
    if (element->def || element->vector) {
        type->element = (mf_element){0};
        type->foreign = element;
    } else if (element->kind != MF_TYPE_SCALAR) {
        mf_parse_error(parser, where, "a tensor cannot hold %s", mf_type_text(element).text);
    }
    return parser->failed ? NULL : type;
}

static const mf_type *parse_tensor(mf_parser *parser) {
    mf_type *type = mf_expect(parser, "<") ? mf_parse_shaped(parser, MF_SCALAR_SHAPE) : NULL;
    if (type && mf_accept(parser, ","))
        type->encoding = mf_parse_attr(parser);
    return !parser->failed && mf_expect(parser, ">") ? type : NULL;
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
    mf_types parts = {0};
    mf_push_in(parser->arena, &parts, part);
    return mf_named_type(parser->arena, &mf_foreign_complex, parts);
}

static bool parse_list(mf_parser *parser, const char *open, const char *close, mf_types *types) {
    mf_expect(parser, open);
    for (int i = 0; mf_more(parser, i, close); i++)
        mf_push_in(parser->arena, types, mf_parse_type(parser));
    return !parser->failed;
}

/* What follows the name. */
static const mf_type *parse_named(mf_parser *parser, const mf_type_def *def, mf_span name) {
    if (def->traits & MF_VERBATIM) {
        const char *text = mf_finish_opaque(parser, name);
        return text ? mf_verbatim_type(parser->arena, def, mf_span_of(text)) : NULL;
    }
    mf_type *type = (mf_type *)mf_bare_type(parser->arena, def);
    if (def->parameters)
        type->parameters = mf_parse_defined(parser, NULL, def->parameters);
    else if ((def->traits & MF_HAS_MEMBERS) && mf_peek(parser) == '<')
        parse_list(parser, "<", ">", &type->inputs);
    if (parser->failed)
        return NULL;
    return def->settle ? def->settle(parser->arena, type) : type;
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
    bool sigil = mf_accept_sigil_name(parser, '!', &name);
    const mf_type_def *def = find_row(parser, name);
    if (!sigil && !(def && mf_accept_name(parser, &name))) {
        mf_expected(parser, "a type");
        return NULL;
    }
    if (def || memchr(name.start, '.', name.length) || *parser->word_end == '<')
        return parse_named(parser, def ? def : &mf_opaque, name);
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
