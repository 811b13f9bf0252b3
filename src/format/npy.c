#include "format/npy.h"

#include "tensor/layout.h"

#include <ctype.h>

#define MAGIC "\x93NUMPY"
enum { MAGIC_SIZE = sizeof MAGIC - 1, ALIGNMENT = 64 };

/* The letter of NumPy's own type for an element, or 'V' if it has none. */
static char kind_letter(mf_element element) {
    if (mf_is_bool(element))
        return 'b';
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
    mf_element element;
    mf_dims shape;
    if (strlen(descriptor) < 3 || !parse_shape(value_of(header, "shape"), &shape))
        return mf_fail(error, MF_INVALID, MF_NOWHERE,
                       "its header has no type, or no shape of up to %d dimensions", MF_MAX_RANK);
    if (!strchr("<>|=", descriptor[0]) ||
        !element_of(descriptor[1], strtoul(descriptor + 2, NULL, 10), expected, &element))
        return mf_fail(error, MF_INVALID, MF_NOWHERE,
                       "its type '%.*s' is not a number type that fits here",
                       (int)strcspn(descriptor, "'\""), descriptor);
    int64_t count = mf_dims_product(shape),
            size = mf_size_multiply(count, (int64_t)mf_element_size(element));
    if (count > limits->of[MF_LIMIT_ELEMENTS])
        return mf_exceeded(limits, MF_LIMIT_ELEMENTS, "its array", MF_NOWHERE, error);
    if (size != (int64_t)length)
        return mf_fail(error, MF_INVALID, MF_NOWHERE,
                       "it has %zu bytes of data where its shape needs %lld", length,
                       (long long)size);
    mf_tensor *stored =
        normalised(mf_elements_in(file, offset, element, fortran ? reversed(shape) : shape),
                   descriptor[0] == '>');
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

void mf_append_npy(mf_buffer *out, const mf_tensor *tensor) {
    size_t size = mf_element_size(tensor->element);
    char letter = kind_letter(tensor->element);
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
    mf_append_bytes(out, tensor->data, mf_data_size(tensor));
    mf_buffer_free(&header);
}
