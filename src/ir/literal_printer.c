#include "ir/attr_printer.h"

#include <inttypes.h>
#include <stdio.h>

enum { LARGEST_SPELLED_OUT = 256 };

static void append_number(mf_buffer *out, mf_element element, uint64_t bits, bool in_module) {
    char text[32];
    mf_scalar value = mf_is_integer(element)
                          ? mf_wrap(element, bits)
                          : (mf_scalar){.f = mf_decode_float(mf_format_of(element), bits)};
    if (in_module && !mf_is_integer(element) && isfinite(value.f) &&
        snprintf(text, sizeof text, "%.6e", value.f) &&
        mf_round_float(mf_format_of(element), strtod(text, NULL)) == value.f)
        mf_append(out, text);
    else if (mf_is_integer(element) || isfinite(value.f))
        mf_append_scalar(out, element, value);
    else
        mf_appendf(out, "0x%0*" PRIX64, (element.bits + 3) / 4, bits);
}

void mf_append_number(mf_buffer *out, mf_element element, uint64_t bits) {
    append_number(out, element, bits, true);
}

static void append_rows(mf_buffer *out, const mf_tensor *values, int dimension, int64_t *lane,
                        bool in_module) {
    bool innermost = dimension == values->shape.count,
         pair = innermost && mf_is_complex(values->element);
    int64_t count = innermost ? mf_parts(values->element) : values->shape.at[dimension];
    mf_append(out, pair ? "(" : innermost ? "" : "[");
    for (int64_t i = 0; i < count; i++) {
        mf_append(out, i ? ", " : "");
        if (innermost)
            append_number(out, values->element, mf_get_bits(values, (*lane)++), in_module);
        else
            append_rows(out, values, dimension + 1, lane, in_module);
    }
    mf_append(out, pair ? ")" : innermost ? "" : "]");
}

void mf_append_hex(mf_buffer *out, const uint8_t *bytes, size_t size) {
    char *digits = mf_buffer_reserve(out, 2 * size);
    for (size_t i = 0; i < size; i++) {
        digits[2 * i] = "0123456789ABCDEF"[bytes[i] >> 4];
        digits[2 * i + 1] = "0123456789ABCDEF"[bytes[i] & 15];
    }
    mf_buffer_commit(out, 2 * size);
}

static void append_hex_string(mf_buffer *out, const mf_tensor *values) {
    mf_append(out, "\"0x");
    mf_append_hex(out, values->data, mf_data_size(values));
    mf_append(out, "\"");
}

void mf_append_dense(mf_buffer *out, const mf_tensor *values, bool in_module) {
    int64_t lane = 0;
    mf_append(out, "dense<");
    /* MLIR's versions differ on how a hex string holds types narrower than a byte. */
    if (mf_is_splat(values))
        append_rows(out, values, values->shape.count, &lane, in_module);
    else if (in_module && values->count > LARGEST_SPELLED_OUT && !mf_is_string(values->element) &&
             values->element.bits == 8 * mf_part_size(values->element))
        append_hex_string(out, values);
    else if (values->count)
        append_rows(out, values, 0, &lane, in_module);
    mf_append(out, ">");
}

void mf_append_literal(mf_buffer *out, const mf_tensor *value, const mf_type *type) {
    if (mf_is_tuple(value)) {
        mf_append(out, "(");
        for (int i = 0; i < value->count; i++) {
            mf_append(out, i ? ", " : "");
            mf_append_literal(out, mf_tuple_item(value, i), type ? type->inputs.items[i] : NULL);
        }
        mf_append(out, ")");
    } else if (type && type->kind == MF_TYPE_SCALAR && !mf_is_complex(value->element)) {
        append_number(out, value->element, mf_get_bits(value, 0), false);
        if (!mf_is_bool(value->element))
            mf_appendf(out, " : %s", mf_type_text(type).text);
    } else {
        mf_append_dense(out, value, false);
        mf_append(out, " : ");
        mf_append_type(out, &(mf_type){.kind = MF_TYPE_TENSOR,
                                       .element = value->element,
                                       .rank = value->shape.count,
                                       .sizes = value->shape.at});
    }
}
