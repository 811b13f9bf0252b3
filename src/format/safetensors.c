/* Eight bytes of length, a JSON header of that length, and then the elements, little-endian. */
#include "format/archive.h"

#include <jansson.h>

enum { LENGTH_SIZE = 8, LONGEST_HEADER = 100000000 }; /* as in the format's own library */

static const char *const element_names[][2] = {
    {"BOOL", "i1"},
    {"U8", "ui8"},
    {"I8", "i8"},
    {"U16", "ui16"},
    {"I16", "i16"},
    {"U32", "ui32"},
    {"I32", "i32"},
    {"U64", "ui64"},
    {"I64", "i64"},
    {"F16", "f16"},
    {"BF16", "bf16"},
    {"F32", "f32"},
    {"F64", "f64"},
    {"C64", "f32"},
    {"F8_E5M2", "f8E5M2"},
    {"F8_E4M3", "f8E4M3FN"},
    {"F8_E8M0", "f8E8M0FNU"},
    {"F8_E5M2FNUZ", "f8E5M2FNUZ"},
    {"F8_E4M3FNUZ", "f8E4M3FNUZ"},
};

typedef struct {
    const char *dtype;
    json_t *shape;
    json_int_t begin, end; /* in the data, which follows the header */
} entry;

static bool find_element(const char *dtype, mf_element *element) {
    for (int i = 0; i < MF_COUNT(element_names); i++)
        if (mf_streq(dtype, element_names[i][0]) &&
            mf_element_named(mf_span_of(element_names[i][1]), element)) {
            *element = *dtype == 'C' ? mf_as_kind(*element, MF_KIND_COMPLEX) : *element;
            return true;
        }
    return false;
}

static bool read_shape(const json_t *sizes, mf_dims *shape) {
    *shape = (mf_dims){0};
    for (size_t i = 0; i < json_array_size(sizes); i++) {
        const json_t *size = json_array_get(sizes, i);
        if (!json_is_integer(size) || json_integer_value(size) < 0 ||
            json_integer_value(size) >= MF_HUGE)
            return false;
        mf_dims_push(shape, json_integer_value(size));
    }
    return json_is_array(sizes) && json_array_size(sizes) <= MF_MAX_RANK;
}

static mf_status read_entry(const mf_tensor *file, size_t data, entry found,
                            const mf_limits *limits, mf_tensor **value, mf_error *error) {
    mf_element element;
    mf_dims shape;
    if (!find_element(found.dtype, &element))
        return mf_fail(error, MF_UNSUPPORTED, MF_NOWHERE, "misfold does not read the dtype %s",
                       found.dtype);
    if (!read_shape(found.shape, &shape))
        return mf_fail(error, MF_INVALID, MF_NOWHERE, "the shape is no list of up to %d sizes",
                       MF_MAX_RANK);
    int64_t count = mf_dims_product(shape),
            size = mf_size_multiply(count, (int64_t)mf_element_size(element));
    if (count > limits->of[MF_LIMIT_ELEMENTS])
        return mf_exceeded(limits, MF_LIMIT_ELEMENTS, "the array", MF_NOWHERE, error);
    if (size != found.end - found.begin)
        return mf_fail(error, MF_INVALID, MF_NOWHERE,
                       "there are %lld bytes of data where the shape needs %lld",
                       (long long)(found.end - found.begin), (long long)size);
    *value = mf_elements_in(file, data + (size_t)found.begin, element, shape);
    for (int64_t i = 0; mf_is_bool(element) && i < count; i++)
        if (((const uint8_t *)(*value)->data)[i] > 1)
            return mf_fail(error, MF_INVALID, MF_NOWHERE, "a BOOL is neither 0 nor 1");
    return MF_OK;
}

static mf_status read_member(const mf_tensor *file, size_t data, json_t *description,
                             const mf_limits *limits, mf_member *member, mf_error *error) {
    entry found;
    if (json_unpack(description, "{ss so s[II!]}", "dtype", &found.dtype, "shape", &found.shape,
                    "data_offsets", &found.begin, &found.end) != 0 ||
        found.begin < 0 || found.end < found.begin)
        return mf_fail(error, MF_INVALID, MF_NOWHERE,
                       "the header lacks a dtype, a shape or two data_offsets in order");
    if ((uint64_t)found.end > mf_data_size(file) - data)
        return mf_fail(error, MF_INVALID, MF_NOWHERE, "the file is cut short");
    return member->wanted ? read_entry(file, data, found, limits, &member->value, error) : MF_OK;
}

static mf_status parse_header(const mf_tensor *file, json_t **header, size_t *data,
                              mf_error *error) {
    const char *bytes = file->data;
    size_t size = mf_data_size(file);
    uint64_t length;
    if (size <= LENGTH_SIZE || bytes[LENGTH_SIZE] != '{')
        return mf_fail(error, MF_INVALID, MF_NOWHERE, "it is not a safetensors file%s",
                       size > LENGTH_SIZE && !memcmp(bytes, "version ", LENGTH_SIZE)
                           ? ", but a pointer to one: run 'git lfs pull'"
                           : "");
    memcpy(&length, bytes, sizeof length);
    if (length > size - LENGTH_SIZE || length > LONGEST_HEADER)
        return mf_fail(error, MF_INVALID, MF_NOWHERE, "its header is cut short, or is too long");
    json_error_t fault;
    *header = json_loadb(bytes + LENGTH_SIZE, length, JSON_REJECT_DUPLICATES, &fault);
    *data = LENGTH_SIZE + length;
    return *header
               ? MF_OK
               : mf_fail(error, MF_INVALID, MF_NOWHERE, "its header is damaged: %s", fault.text);
}

mf_status mf_parse_safetensors(const mf_tensor *file, const mf_limits *limits, mf_members *members,
                               mf_error *error) {
    json_t *header = NULL, *description;
    size_t data = 0;
    MF_TRY(parse_header(file, &header, &data, error));
    json_object_del(header, "__metadata__");
    const char *name;
    int index = 0;
    mf_status status = MF_OK;
    json_object_foreach (header, name, description) {
        mf_member *member = mf_member_at(members, index++, name);
        if ((status = read_member(file, data, description, limits, member, error)) != MF_OK) {
            mf_fail(error, status, MF_NOWHERE, "at '%s', %s", name, error->message);
            break;
        }
    }
    json_decref(header);
    return status;
}

mf_status mf_read_safetensors(const char *path, const mf_limits *limits, mf_members *members,
                              mf_error *error) {
    mf_tensor *file = NULL;
    mf_status status = mf_tensor_of_file(path, limits, &file, error);
    if (status == MF_OK && (status = mf_parse_safetensors(file, limits, members, error)) != MF_OK)
        mf_fail(error, status, MF_NOWHERE, "cannot use %s: %s", path, error->message);
    mf_release(file);
    return status;
}
