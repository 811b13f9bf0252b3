#include "text/location.h"

#include <ctype.h>

static mf_origin *origin_of_alias(mf_parser *parser, mf_span alias) {
    void **slot = mf_map_slot(&parser->scratch, &parser->origins, alias);
    if (!*slot)
        *slot = MF_NEW(parser->arena, mf_origin);
    return *slot;
}

static mf_origin read_origin(mf_parser *in);

/* "file":line:column, perhaps with "to" and an end; or "name", perhaps with a location. */
static mf_origin read_named(mf_parser *in) {
    mf_span text;
    int64_t number = 0, line = 0;
    if (!mf_parse_string(in, &text) || !text.length)
        return (mf_origin){0};
    if (mf_accept(in, ":")) {
        mf_parse_int(in, &line);
        while (mf_accept(in, ":") || mf_accept(in, "to"))
            if (isdigit((unsigned char)mf_peek(in)))
                mf_parse_int(in, &number);
        return (mf_origin){NULL, line > 0 ? text.start : NULL, (int)MF_CLAMP(line, 0, INT32_MAX)};
    }
    mf_origin origin = {0};
    if (mf_accept(in, "(")) {
        origin = read_origin(in);
        mf_accept(in, ")");
    }
    /* JAX and TensorFlow give the op's type as a name that ends in a colon. */
    if (text.start[text.length - 1] != ':')
        origin.name = text.start;
    return origin;
}

/* A frame of a traceback is named after its function, which is no layer. */
static mf_origin read_frame(mf_parser *in) {
    mf_origin frame = read_origin(in);
    frame.name = frame.name && strchr(frame.name, '/') ? frame.name : NULL;
    return frame;
}

static mf_origin read_call_site(mf_parser *in) {
    mf_origin callee = read_frame(in), caller = mf_accept(in, "at") ? read_frame(in) : callee;
    mf_accept(in, ")");
    return mf_origin_under(in->arena, callee, caller);
}

/* The first name and the first line. */
static mf_origin read_fused(mf_parser *in) {
    mf_origin origin = {0};
    if ((mf_peek(in) == '<' && !mf_take_group(in, NULL)) || !mf_accept(in, "["))
        return origin;
    for (int i = 0; mf_more(in, i, "]"); i++) {
        mf_origin part = read_origin(in), line = origin.file ? origin : part;
        origin = (mf_origin){origin.name ? origin.name : part.name, line.file, line.line};
    }
    return origin;
}

static mf_origin read_origin(mf_parser *in) {
    mf_origin origin = {0};
    mf_span alias;
    if (in->failed || !mf_enter(in))
        return origin;
    if (mf_accept_sigil_name(in, '#', &alias)) {
        const mf_origin *known = mf_map_get(&in->origins, alias);
        origin = known ? *known : origin;
    } else if (mf_peek(in) == '"') {
        origin = read_named(in);
    } else if (mf_accept(in, "callsite") && mf_accept(in, "(")) {
        origin = read_call_site(in);
    } else if (mf_accept(in, "fused")) {
        origin = read_fused(in);
    } else {
        mf_accept(in, "unknown");
    }
    mf_leave(in, true);
    return origin;
}

/* Of the location that stands next. A copy of the parser reads it, so that errors are dropped. */
static mf_origin peek_origin(const mf_parser *parser) {
    mf_parser in = *parser;
    in.error = &(mf_error){0};
    return mf_accept(&in, "loc") && mf_accept(&in, "(") ? read_origin(&in) : (mf_origin){0};
}

static bool at_location(const mf_parser *parser) {
    return mf_peek(parser) == 'l' && mf_span_is(mf_peek_name(parser), "loc");
}

bool mf_skip_location(mf_parser *parser) {
    return !mf_accept(parser, "loc") || mf_take_group(parser, NULL);
}

bool mf_parse_location(mf_parser *parser, const mf_origin **origin) {
    if (!at_location(parser))
        return true;
    mf_cursor start = parser->cursor;
    mf_span alias;
    if (mf_accept(parser, "loc") && mf_accept(parser, "(") &&
        mf_accept_sigil_name(parser, '#', &alias) && mf_accept(parser, ")")) {
        *origin = origin_of_alias(parser, alias);
        return true;
    }
    parser->cursor = start;
    mf_origin found = peek_origin(parser);
    if (found.name || found.file)
        *origin = mf_arena_copy(parser->arena, &found, sizeof found);
    return mf_skip_location(parser);
}

void mf_define_location(mf_parser *parser, mf_span alias) {
    if (!at_location(parser))
        return;
    mf_origin found = peek_origin(parser);
    *origin_of_alias(parser, alias) = found;
}
