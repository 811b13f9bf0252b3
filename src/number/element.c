#include "number/element.h"

#include "base/memory.h"
#include "number/strings.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static const char *const integer_prefixes[] = {
    [MF_KIND_SIGNLESS] = "i", [MF_KIND_SIGNED] = "si", [MF_KIND_UNSIGNED] = "ui"};

mf_element mf_float_element(mf_float_kind format) {
    return (mf_element){MF_KIND_FLOAT, (uint8_t)mf_float_formats[format].bits, (uint8_t)format};
}

mf_classes mf_class_of(mf_element element) {
    static const mf_classes classes[] = {
        [MF_KIND_SIGNLESS] = MF_SIGNED_INTS,
        [MF_KIND_SIGNED] = MF_SIGNED_INTS,
        [MF_KIND_UNSIGNED] = MF_UNSIGNED_INTS,
        [MF_KIND_INDEX] = MF_INDEXES,
        [MF_KIND_FLOAT] = MF_FLOATS,
        [MF_KIND_COMPLEX] = MF_COMPLEXES,
        [MF_KIND_NESTED] = 0,
        [MF_KIND_STRING] = MF_STRINGS,
    };
    return mf_is_bool(element) ? MF_BOOLS : classes[element.kind];
}

mf_scalar mf_lowest(mf_element element) {
    if (mf_is_inexact(element))
        return (mf_scalar){.f = -mf_format_of(element)->largest};
    return mf_wrap(element, mf_highest(element).u + 1);
}

mf_scalar mf_highest(mf_element element) {
    if (mf_is_inexact(element))
        return (mf_scalar){.f = mf_format_of(element)->largest};
    return (mf_scalar){.u = mf_bit_mask(element) >> (mf_is_unsigned(element) ? 0 : 1)};
}

mf_scalar mf_scalar_of(mf_element element, double number) {
    if (mf_is_inexact(element))
        return (mf_scalar){.f = mf_round_float(mf_format_of(element), number)};
    return mf_wrap(element, (uint64_t)(int64_t)number);
}

double mf_scalar_number(mf_element element, mf_scalar value) {
    return mf_is_inexact(element)    ? value.f
           : mf_is_unsigned(element) ? (double)value.u
                                     : (double)value.i;
}

void mf_append_element(mf_buffer *out, mf_element element) {
    switch (element.kind) {
    case MF_KIND_INDEX: mf_append(out, "index"); break;
    case MF_KIND_FLOAT: mf_append(out, mf_format_of(element)->name); break;
    case MF_KIND_COMPLEX: mf_appendf(out, "complex<%s>", mf_format_of(element)->name); break;
    case MF_KIND_NESTED: mf_append(out, "tuple"); break;
    case MF_KIND_STRING: mf_append(out, MF_STRING_NAME); break;
    case MF_KIND_NONE: mf_append(out, "none"); break;
    default: mf_append(out, integer_prefixes[element.kind]); mf_append_int(out, element.bits);
    }
}

static bool integer_named(mf_span name, mf_element *element) {
    for (int kind = MF_KIND_SIGNLESS; kind <= MF_KIND_UNSIGNED; kind++) {
        size_t at = strlen(integer_prefixes[kind]);
        if (name.length <= at || name.length > at + 2 ||
            memcmp(name.start, integer_prefixes[kind], at) != 0)
            continue;
        int bits = 0;
        for (; at < name.length && isdigit((unsigned char)name.start[at]); at++)
            bits = 10 * bits + name.start[at] - '0';
        *element = (mf_element){(uint8_t)kind, (uint8_t)bits, 0};
        return at == name.length && bits >= 1 && bits <= 64;
    }
    return false;
}

bool mf_element_named(mf_span name, mf_element *element) {
    if (integer_named(name, element))
        return true;
    bool complex_number = name.length > 9 && memcmp(name.start, "complex<", 8) == 0 &&
                          name.start[name.length - 1] == '>';
    mf_span part = complex_number ? (mf_span){name.start + 8, name.length - 9} : name;
    for (int format = 0; format < MF_FORMAT_COUNT; format++) {
        if (mf_span_is(part, mf_float_formats[format].name)) {
            *element = mf_as_kind(mf_float_element(format),
                                  complex_number ? MF_KIND_COMPLEX : MF_KIND_FLOAT);
            return true;
        }
    }
    *element = mf_span_is(name, MF_STRING_NAME) ? MF_STRING : MF_INDEX;
    return mf_is_string(*element) || mf_span_is(name, "index");
}

/* The fewest digits that give `value` back, with the point that MLIR requires of a float. */
static void append_float(mf_buffer *out, const mf_float_format *format, double value) {
    if (value != 0 && fabs(value) < 1e6 && value == trunc(value)) {
        mf_append_int(out, (long long)value);
        mf_append(out, ".0");
        return;
    }
    char text[40];
    /* Every decimal of this many digits survives the format, so fewer would print the same. */
    for (int digits = MF_MAX(1, (format->precision - 1) * 3 / 10); digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (mf_round_float(format, strtod(text, NULL)) == value)
            break;
    }
    size_t whole = strcspn(text, ".e");
    mf_append_bytes(out, text, whole);
    if (text[whole] != '.')
        mf_append(out, ".0");
    mf_append(out, text + whole);
}

void mf_append_scalar(mf_buffer *out, mf_element element, mf_scalar value) {
    if (mf_is_bool(element))
        mf_append(out, value.u ? "true" : "false");
    else if (mf_is_string(element))
        mf_append_quoted(out, mf_string_text(&value.u));
    else if (mf_is_unsigned(element) && value.i < 0)
        mf_appendf(out, "%" PRIu64, value.u);
    else if (mf_is_integer(element))
        mf_append_int(out, value.i);
    else if (isfinite(value.f))
        append_float(out, mf_format_of(element), value.f);
    else
        mf_append(out, isnan(value.f) ? "nan" : value.f < 0 ? "-inf" : "inf");
}
