#include "text/literal.h"

#include "text/type_parser.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>

typedef struct {
    const char *digits, *end;
    bool negative, hex, is_float;
} number;

static bool scan_number(mf_parser *parser, number *out) {
    const char *at = parser->cursor.at;
    *out = (number){.negative = *at == '-'};
    at += out->negative;
    out->digits = at;
    if (!isdigit((unsigned char)*at))
        return mf_expected(parser, "a number");
    out->hex = at[0] == '0' && at[1] == 'x' && isxdigit((unsigned char)at[2]);
    for (at += out->hex ? 2 : 0;
         out->hex ? isxdigit((unsigned char)*at) : isdigit((unsigned char)*at);)
        at++;
    if (!out->hex && *at == '.') {
        out->is_float = true;
        for (at++; isdigit((unsigned char)*at);)
            at++;
    }
    if (!out->hex && (*at | 0x20) == 'e' &&
        isdigit((unsigned char)at[1 + (at[1] == '+' || at[1] == '-')])) {
        out->is_float = true;
        for (at += 2; isdigit((unsigned char)*at);)
            at++;
    }
    out->end = at;
    return true;
}

bool mf_skip_number(mf_parser *parser, bool *is_float) {
    number text;
    if (!scan_number(parser, &text))
        return false;
    *is_float = text.is_float;
    mf_advance(parser, (size_t)(text.end - parser->cursor.at));
    return true;
}

/* A signless integer may be written as either signed or unsigned. */
static bool in_range(mf_element element, uint64_t size, bool negative) {
    uint64_t mask = mf_bit_mask(element);
    if (negative && size)
        return mf_is_integer(element) && element.kind != MF_KIND_UNSIGNED && size - 1 <= mask >> 1;
    return size <= (element.kind == MF_KIND_SIGNED ? mask >> 1 : mask);
}

bool mf_parse_number(mf_parser *parser, mf_element element, uint64_t *bits) {
    mf_location where = mf_here(parser);
    int truth = element.bits == 1 ? mf_accept_one_of(parser, MF_WORDS("false", "true")) : -1;
    if (truth >= 0) {
        *bits = mf_wrap(element, (uint64_t)truth).u;
        return true;
    }
    number text;
    if (mf_is_string(element))
        return mf_expected(parser, "a tensor of strings");
    if (!scan_number(parser, &text))
        return false;
    if (mf_is_inexact(element) && !text.hex) {
        *bits = mf_encode_float(mf_format_of(element), strtod(parser->cursor.at, NULL));
    } else {
        if (text.is_float)
            return mf_parse_error(parser, where, "expected an integer, but found a float");
        errno = 0;
        uint64_t size = strtoull(text.digits, NULL, text.hex ? 16 : 10);
        if (errno || !in_range(element, size, text.negative))
            return mf_parse_error(parser, where, "this number does not fit in %d%s bits",
                                  element.bits,
                                  element.kind == MF_KIND_UNSIGNED ? " unsigned" : "");
        *bits = mf_is_inexact(element) ? size : mf_wrap(element, text.negative ? 0 - size : size).u;
    }
    mf_advance(parser, (size_t)(text.end - parser->cursor.at));
    return true;
}

static bool parse_element(mf_parser *parser, mf_tensor *values, int64_t index) {
    int parts = mf_parts(values->element);
    mf_span text;
    if (mf_is_string(values->element) && mf_parse_string(parser, &text))
        mf_set(values, index, mf_string_value(text));
    if (mf_is_string(values->element))
        return !parser->failed;
    for (int part = 0; part < parts; part++) {
        uint64_t bits;
        if ((parts == 2 && !mf_expect(parser, part ? "," : "(")) ||
            !mf_parse_number(parser, values->element, &bits))
            return false;
        mf_set_bits(values, index * parts + part, bits);
    }
    return parts == 1 || mf_expect(parser, ")");
}

static bool parse_rows(mf_parser *parser, mf_tensor *values, int dimension, int64_t *next) {
    mf_location where = mf_here(parser);
    bool innermost = dimension == values->shape.count;
    if (innermost != (mf_peek(parser) != '['))
        return mf_parse_error(parser, where, "this literal does not have the shape %s of its type",
                              mf_dims_text(values->shape).text);
    if (innermost)
        return parse_element(parser, values, (*next)++);
    mf_advance(parser, 1);
    int64_t count = 0, size = values->shape.at[dimension];
    while (mf_more(parser, count > 0, "]") && count++ < size)
        parse_rows(parser, values, dimension + 1, next);
    if (count != size)
        return mf_parse_error(parser, where,
                              "this list must have %" PRId64 " items for the shape %s of its type",
                              size, mf_dims_text(values->shape).text);
    return !parser->failed;
}

bool mf_decode_hex(const char *digits, size_t bytes, uint8_t *out) {
    bool valid = true;
    for (size_t i = 0; i < 2 * bytes; i++) {
        unsigned c = (unsigned char)digits[i], letter = (c | 0x20) - 'a';
        valid &= c - '0' < 10 || letter < 6;
        out[i / 2] = (uint8_t)(out[i / 2] << 4 | ((c & 15) + (c >> 6) * 9));
    }
    return valid;
}

/* The elements' own bytes, or one element's for a splat. i1 has a byte or a bit for each. */
static mf_tensor *parse_hex(mf_parser *parser, mf_element element, mf_dims shape) {
    const char *text = parser->cursor.at + 1;
    size_t length = strcspn(text, "\""), bytes = length / 2 - 1, size = mf_element_size(element);
    /* A number takes as few bytes as hold it, which may be fewer than it has in memory. MLIR 19
     * gives tf32 four. */
    size_t room = mf_part_size(element), parts = (size_t)mf_parts(element),
           part = (element.bits + 7U) / 8;
    int64_t count = mf_dims_product(shape);
    if (mf_is_inexact(element) &&
        (bytes == size || (int64_t)bytes == mf_size_multiply(count, (int64_t)size)))
        part = room;
    size = part * parts;
    bool whole = (int64_t)bytes == mf_size_multiply(count, (int64_t)size);
    bool packed = !whole && element.bits == 1 && (int64_t)bytes == (count + 7) / 8;
    mf_tensor *values = NULL;
    if (mf_starts_with(text, "0x") && length % 2 == 0 && (whole || packed || bytes == size))
        values = mf_tensor_new(element, whole || packed ? shape : MF_SCALAR_SHAPE);
    if (!values || !mf_decode_hex(text + 2, bytes, values->data)) {
        mf_release(values);
        mf_parse_error(parser, mf_here(parser),
                       "this string is not \"0x\" and the %" PRId64
                       " elements of its type in hexadecimal",
                       count);
        return NULL;
    }
    uint8_t *data = values->data;
    for (int64_t i = mf_lanes(values) - 1; part < room && i >= 0; i--) {
        memmove(data + (size_t)i * room, data + (size_t)i * part, part);
        memset(data + (size_t)i * room + part, 0, room - part);
    }
    for (int64_t lane = mf_lanes(values) - 1; element.bits % 8 && lane >= 0; lane--)
        mf_set_bits(values, lane,
                    packed ? (uint64_t)data[lane / 8] >> lane % 8 : mf_get_bits(values, lane));
    mf_advance(parser, length + 2);
    return values;
}

static mf_tensor *parse_values(mf_parser *parser, const mf_type *type, size_t text_length) {
    mf_dims shape = mf_shape_of(type);
    int64_t count = mf_dims_product(shape), next = 0;
    if (mf_peek(parser) == '"' && !mf_is_string(type->element))
        return parse_hex(parser, type->element, shape);
    if (mf_peek(parser) == '>' && count == 0)
        return mf_tensor_new(type->element, shape);
    bool splat = mf_peek(parser) != '[';
    /* Each element takes some text, so a short literal cannot ask for much memory. */
    if (!splat && count > (int64_t)text_length) {
        mf_parse_error(parser, mf_here(parser),
                       "this literal does not have the shape %s of its type",
                       mf_dims_text(shape).text);
        return NULL;
    }
    mf_tensor *values = mf_tensor_new(type->element, splat ? MF_SCALAR_SHAPE : shape);
    parse_rows(parser, values, 0, &next);
    return values;
}

/* Steps over <...> quickly. Numbers hold no '>', and whatever else may takes the slow way. */
static bool skip_values(mf_parser *parser) {
    const char *start = parser->cursor.at;
    size_t length = start[0] == '<' ? 1 + strcspn(start + 1, "\"<>/\r\n") : 0;
    if (!length || start[length] != '>' || start[length - 1] == '-' || start[length + 1] == '=')
        return mf_take_group(parser, NULL);
    mf_advance(parser, length + 1);
    return true;
}

/* The type comes last but says how to read the values, so they are passed over first. */
const mf_attr *mf_parse_dense(mf_parser *parser, const mf_type *type) {
    mf_cursor start = parser->cursor;
    if (!skip_values(parser) || (!type && !mf_expect(parser, ":")))
        return NULL;
    mf_location where = mf_here(parser);
    type = type ? type : mf_parse_type(parser);
    if (type && (mf_is_tensor(type) ? !mf_is_static(type) : type->kind != MF_TYPE_NAMED))
        mf_parse_error(parser, where, "a dense literal needs a tensor type of static shape");
    if (parser->failed)
        return NULL;
    mf_cursor end = parser->cursor;
    parser->cursor = start;
    const mf_attr *attr = NULL;
    if (mf_is_plain(type)) {
        mf_tensor *values =
            mf_expect(parser, "<") ? parse_values(parser, type, (size_t)(end.at - start.at)) : NULL;
        if (!parser->failed && mf_expect(parser, ">"))
            attr = mf_dense_attr(parser->arena, type, values);
        mf_release(values);
    } else {
        const char *text = mf_finish_opaque(parser, mf_span_of("dense"));
        attr = text ? mf_opaque_attr(parser->arena, mf_span_of(text), type) : NULL;
    }
    parser->cursor = end;
    return parser->failed ? NULL : attr;
}
