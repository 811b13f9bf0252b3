#include "format/npy.h"

#include "tensor/layout.h"

#include <ctype.h>

#define MAGIC "\x93NUMPY"
enum { MAGIC_SIZE = sizeof MAGIC - 1, ALIGNMENT = 64 };

/* The letter of NumPy's own type for an element, or 'V' if it has none. */
static char kind_letter(mf_element element) {
    if (mf_is_bool(element) || mf_is_string(element))
        return mf_is_bool(element) ? 'b' : 'S';
    if (element.bits != 8 * mf_part_size(element))
        return 'V';
    if (mf_is_integer(element))
        return mf_is_unsigned(element) ? 'u' : 'i';
    if (element.format > MF_FORMAT_F16 || (mf_is_complex(element) && element.bits == 16))
        return 'V';
    return mf_is_complex(element) ? 'c' : 'f';
}

static bool element_of(char letter, size_t size, mf_element expected, mf_element *element) {
    bool untyped = letter == 'V' || (letter == 'f' && size == 1);
    const mf_element candidates[] = {
        expected,
        MF_I1,
        MF_INT(8 * size),
        MF_UINT(8 * size),
        MF_F32,
        MF_F64,
        mf_float_element(MF_FORMAT_F16),
        mf_as_kind(MF_F32, MF_KIND_COMPLEX),
        mf_as_kind(MF_F64, MF_KIND_COMPLEX),
    };
    for (int i = expected.kind == MF_KIND_NONE; i < (untyped ? 1 : MF_COUNT(candidates)); i++) {
        *element = candidates[i];
        if (size <= 16 && mf_element_size(*element) == size &&
            kind_letter(*element) == (untyped ? 'V' : letter))
            return true;
    }
    return false;
}

/* What follows 'key': in the header, which is a Python dictionary. */
static const char *value_of(const char *header, const char *key) {
    const char *at = strstr(header, key);
    at = at ? strchr(at, ':') : NULL;
    return at ? at + 1 + strspn(at + 1, " '\"") : "";
}

static bool parse_shape(const char *text, mf_dims *shape) {
    *shape = (mf_dims){0};
    if (*text++ != '(')
        return false;
    while (isdigit((unsigned char)*(text += strspn(text, " ,L"))) && shape->count < MF_MAX_RANK) {
        char *end;
        mf_dims_push(shape, mf_saturate(strtoll(text, &end, 10)));
        text = end;
    }
    return *text == ')';
}

/* Puts the bytes right way round, and clears what lies above a narrow type's bits. */
static mf_tensor *normalised(mf_tensor *tensor, bool big_endian) {
    size_t size = mf_part_size(tensor->element);
    if (!big_endian && tensor->element.bits == 8 * size)
        return tensor;
    tensor = mf_unshare(tensor);
    for (int64_t lane = 0; lane < mf_lanes(tensor); lane++) {
        uint64_t bits = mf_get_bits(tensor, lane);
        bits = big_endian ? __builtin_bswap64(bits) >> (64 - 8 * size) : bits;
        mf_set_bits(tensor, lane, mf_is_bool(tensor->element) ? bits != 0 : bits);
    }
    return tensor;
}

static void append_utf8(mf_buffer *out, uint32_t code) {
    int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    mf_append_bytes(out, &(uint8_t){(uint8_t)((more ? 0xFF80 >> more : 0) | code >> 6 * more)}, 1);
    while (more--)
        mf_append_bytes(out, &(uint8_t){(uint8_t)(0x80 | (code >> 6 * more & 0x3F))}, 1);
}

/* Each takes `size` bytes, of which those of 'U' are code points, and is padded with zeros. */
static mf_tensor *read_strings(const char *data, const char *descriptor, size_t size,
                               mf_dims shape) {
    mf_tensor *strings = mf_tensor_new(MF_STRING, shape);
    mf_buffer text = {0};
    for (int64_t i = 0; i < strings->count; i++, data += size) {
        text.length = 0;
        if (descriptor[1] == 'S')
            mf_append_bytes(&text, data, size);
        for (uint32_t at = 0, code; descriptor[1] == 'U' && at < size; at += sizeof code) {
            memcpy(&code, data + at, sizeof code);
            append_utf8(&text, descriptor[0] == '>' ? __builtin_bswap32(code) : code);
        }
        while (text.length && !text.bytes[text.length - 1])
            text.length--;
        mf_set(strings, i, mf_string_value(mf_buffer_span(&text)));
    }
    mf_buffer_free(&text);
    return strings;
}

static mf_dims reversed(mf_dims dims) {
    mf_dims result = dims;
    MF_EACH (d, dims)
        result.at[d] = dims.at[dims.count - 1 - d];
    return result;
}

static mf_status parse_array(const char *header, const mf_tensor *file, size_t offset,
                             mf_element expected, const mf_limits *limits, mf_tensor **tensor,
                             mf_error *error) {
    size_t length = mf_data_size(file) - offset;
    const char *descriptor = value_of(header, "descr");
    bool fortran = value_of(header, "fortran_order")[0] == 'T';
    mf_element element = MF_STRING;
    mf_dims shape;
    if (strlen(descriptor) < 3 || !parse_shape(value_of(header, "shape"), &shape))
        return mf_fail(error, MF_INVALID, MF_NOWHERE,
                       "its header has no type, or no shape of up to %d dimensions", MF_MAX_RANK);
    bool strings = mf_is_string(expected) && strchr("SU", descriptor[1]);
    size_t each = strtoul(descriptor + 2, NULL, 10);
    if (!strchr("<>|=", descriptor[0]) ||
        (strings ? each > INT32_MAX / 4 : !element_of(descriptor[1], each, expected, &element)))
        return mf_fail(error, MF_INVALID, MF_NOWHERE,
                       "its type '%.*s' is not a number type that fits here",
                       (int)strcspn(descriptor, "'\""), descriptor);
    each *= descriptor[1] == 'U' ? sizeof(uint32_t) : 1;
    int64_t count = mf_dims_product(shape), size = mf_size_multiply(count, (int64_t)each);
    if (count > limits->of[MF_LIMIT_ELEMENTS])
        return mf_exceeded(limits, MF_LIMIT_ELEMENTS, "its array", MF_NOWHERE, error);
    if (size != (int64_t)length)
        return mf_fail(error, MF_INVALID, MF_NOWHERE,
                       "it has %zu bytes of data where its shape needs %lld", length,
                       (long long)size);
    shape = fortran ? reversed(shape) : shape;
    mf_tensor *stored =
        strings ? read_strings((const char *)file->data + offset, descriptor, each, shape)
                : normalised(mf_elements_in(file, offset, element, shape), descriptor[0] == '>');
    *tensor =
        fortran ? mf_transpose(stored, reversed(mf_dims_range(shape.count))) : mf_retain(stored);
    mf_release(stored);
    return MF_OK;
}

mf_status mf_parse_npy(const mf_tensor *file, mf_element expected, const mf_limits *limits,
                       mf_tensor **tensor, mf_error *error) {
    mf_span bytes = {file->data, mf_data_size(file)};
    const uint8_t *start = (const uint8_t *)bytes.start;
    if (bytes.length < MAGIC_SIZE + 6 || memcmp(start, MAGIC, MAGIC_SIZE) != 0)
        return mf_fail(error, MF_INVALID, MF_NOWHERE, "it is not a .npy file");
    size_t length_size = start[MAGIC_SIZE] == 1 ? 2 : 4, length = 0,
           offset = MAGIC_SIZE + 2 + length_size;
    for (size_t i = 0; i < length_size; i++)
        length |= (size_t)start[MAGIC_SIZE + 2 + i] << 8 * i;
    if (length > bytes.length - offset)
        return mf_fail(error, MF_INVALID, MF_NOWHERE, "its header is cut short");
    char *header = mf_format("%.*s", (int)MF_MIN(length, 1 << 16), bytes.start + offset);
    mf_status status = parse_array(header, file, offset + length, expected, limits, tensor, error);
    free(header);
    return status;
}

mf_status mf_append_npy(mf_buffer *out, const mf_tensor *tensor, mf_error *error) {
    char letter = kind_letter(tensor->element);
    size_t size = letter == 'S' ? 1 : mf_element_size(tensor->element);
    for (int64_t i = 0; letter == 'S' && i < tensor->count; i++) {
        mf_span text = mf_get_string(tensor, i);
        if (text.length && !text.start[text.length - 1])
            return mf_fail(error, MF_UNSUPPORTED, MF_NOWHERE,
                           "a .npy file cannot hold a string that ends in a zero byte");
        size = MF_MAX(size, text.length);
    }
    mf_buffer header = {0};
    mf_appendf(&header, "{'descr': '%c%c%zu', 'fortran_order': False, 'shape': (",
               size == 1 && letter != 'V' ? '|' : '<', letter, size);
    MF_EACH (d, tensor->shape)
        mf_appendf(&header, "%s%lld", d ? ", " : "", (long long)tensor->shape.at[d]);
    mf_append(&header, tensor->shape.count == 1 ? ",), }" : "), }");
    while ((MAGIC_SIZE + 4 + header.length + 1) % ALIGNMENT)
        mf_append(&header, " ");
    mf_append(&header, "\n");
    mf_append(out, MAGIC);
    mf_append_bytes(out, (uint8_t[]){1, 0, (uint8_t)header.length, (uint8_t)(header.length >> 8)},
                    4);
    mf_append_bytes(out, header.bytes, header.length);
    mf_append_bytes(out, tensor->data, letter == 'S' ? 0 : mf_data_size(tensor));
    for (int64_t i = 0; letter == 'S' && i < tensor->count; i++) {
        mf_span text = mf_get_string(tensor, i);
        memcpy(memset(mf_buffer_reserve(out, size), 0, size), text.start, text.length);
        mf_buffer_commit(out, size);
    }
    mf_buffer_free(&header);
    return MF_OK;
}
