#include "format/onnx/tensor.h"

#include "dialect/onnx/onnx.h"

#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdio.h>
#include <sys/stat.h>

#define REFUSE(storage, stored, status, format, ...)                                               \
    mf_fail((storage)->error, status, MF_NOWHERE, "the tensor '%.200s' " format, (stored)->name,   \
            __VA_ARGS__)

/* Elements narrower than a byte follow each other from the low bit up. A bool takes a byte. */
static bool is_packed(mf_element element) {
    return element.bits < 8 && !mf_is_bool(element);
}

static size_t stored_size(const mf_tensor *tensor) {
    return is_packed(tensor->element) ? ((size_t)tensor->count * tensor->element.bits + 7) / 8
                                      : mf_data_size(tensor);
}

/* The stored bytes lie at the start of the tensor's own. */
static void unpack_in_place(mf_tensor *tensor) {
    uint8_t *bytes = tensor->data;
    int bits = tensor->element.bits;
    for (int64_t i = tensor->count - 1; i >= 0 && bits < 8; i--) {
        int64_t first = i * bits / 8, last = (i * bits + bits - 1) / 8;
        unsigned both = bytes[first] | (unsigned)bytes[last] << 8;
        mf_set_bits(tensor, i,
                    bits == 1 ? bytes[i] != 0
                              : (both >> i * bits % 8) & mf_bit_mask(tensor->element));
    }
}

static mf_status allocate(mf_onnx_storage *storage, const Onnx__Tensor *stored,
                          const int64_t *sizes, size_t rank, mf_tensor **tensor) {
    mf_element element;
    mf_dims shape = {0};
    if (!mf_onnx_element(stored->data_type, &element))
        return REFUSE(storage, stored, MF_UNSUPPORTED,
                      "has the data type %d, which is no number that misfold knows",
                      stored->data_type);
    if (rank > MF_MAX_RANK)
        return REFUSE(storage, stored, MF_LIMIT, "has more than %d dimensions", MF_MAX_RANK);
    for (size_t d = 0; d < rank; d++) {
        if (sizes[d] < 0 || sizes[d] > MF_HUGE)
            return REFUSE(storage, stored, MF_INVALID, "has the size %" PRId64, sizes[d]);
        mf_dims_push(&shape, sizes[d]);
    }
    int64_t count = mf_dims_product(shape);
    storage->bytes =
        mf_size_add(storage->bytes, mf_size_multiply(count, (int64_t)mf_element_size(element)));
    if (count > storage->limits->of[MF_LIMIT_ELEMENTS])
        return mf_exceeded(storage->limits, MF_LIMIT_ELEMENTS, "a constant", MF_NOWHERE,
                           storage->error);
    if (storage->bytes > storage->limits->of[MF_LIMIT_MEMORY])
        return mf_exceeded(storage->limits, MF_LIMIT_MEMORY, "the model", MF_NOWHERE,
                           storage->error);
    *tensor = mf_tensor_new(element, shape);
    return MF_OK;
}

static mf_status require_size(mf_onnx_storage *storage, const Onnx__Tensor *stored, size_t have,
                              size_t want, const char *units) {
    return have == want ? MF_OK
                        : REFUSE(storage, stored, MF_INVALID,
                                 "has %zu %s, but its shape and type take %zu", have, units, want);
}

static const char *entry_of(const Onnx__Tensor *stored, const char *key, const char *fallback) {
    for (size_t i = 0; i < stored->n_external; i++)
        if (mf_streq(stored->external[i]->key, key))
            return stored->external[i]->value;
    return fallback;
}

/* -1 unless it is a count. */
static int64_t count_in(const char *text) {
    char *end;
    long long count = strtoll(text, &end, 10);
    return *text && !*end && count >= 0 && count <= MF_HUGE ? count : -1;
}

/* Frees `folder`. */
static bool lies_in(const char *path, char *folder) {
    size_t length = folder ? strlen(folder) : 0;
    bool inside = folder && mf_starts_with(path, folder) && (length == 1 || path[length] == '/');
    free(folder);
    return inside;
}

/* A model hub's cache links both the model and its data into one other folder. */
static bool lies_beside(const char *data, const char *model, const char *folder) {
    char *real_model = realpath(model, NULL);
    bool beside = lies_in(data, realpath(folder, NULL)) ||
                  (real_model && lies_in(data, mf_strdup(dirname(real_model))));
    free(real_model);
    return beside;
}

/* Sets `*path`, which the caller frees whatever the outcome. */
static mf_status find_data(mf_onnx_storage *storage, const Onnx__Tensor *stored, char **path) {
    const char *location = entry_of(stored, "location", "");
    char *model = mf_strdup(storage->path), *folder = dirname(model),
         *joined = mf_format("%s/%s", folder, location);
    *path = realpath(joined, NULL);
    int cause = errno;
    bool outside = *location == '/' || (*path ? !lies_beside(*path, storage->path, folder)
                                              : mf_starts_with(location, "../"));
    free(joined);
    free(model);
    if (outside)
        return REFUSE(storage, stored, MF_INVALID,
                      "has its data in '%.200s', which lies outside the model's folder", location);
    return *path ? MF_OK
                 : REFUSE(storage, stored, MF_INVALID,
                          "has its data in '%.200s', which must lie beside the model: %s", location,
                          strerror(cause));
}

static mf_status read_data(mf_onnx_storage *storage, const Onnx__Tensor *stored, const char *path,
                           mf_tensor *tensor) {
    struct stat info;
    size_t size = stored_size(tensor);
    int64_t offset = count_in(entry_of(stored, "offset", "0"));
    const char *length = entry_of(stored, "length", NULL);
    if (offset < 0 || (length && count_in(length) < 0))
        return REFUSE(storage, stored, MF_INVALID, "has an %s that is no count",
                      "offset or length");
    if (length)
        MF_TRY(require_size(storage, stored, (size_t)count_in(length), size, "external bytes"));
    if (stat(path, &info) != 0 || !S_ISREG(info.st_mode))
        return REFUSE(storage, stored, MF_INVALID, "has its data in '%.200s', which is no file",
                      path);
    FILE *file = fopen(path, "rbe");
    if (!file)
        return mf_fail_errno(storage->error, "read", path);
    bool whole = fseeko(file, offset, SEEK_SET) == 0 && fread(tensor->data, 1, size, file) == size;
    fclose(file);
    return whole ? MF_OK
                 : REFUSE(storage, stored, MF_INVALID,
                          "ends past the end of '%.200s', which may have been cut short", path);
}

static mf_status read_external(mf_onnx_storage *storage, const Onnx__Tensor *stored,
                               mf_tensor *tensor) {
    char *path;
    mf_status status = find_data(storage, stored, &path);
    if (status == MF_OK)
        status = read_data(storage, stored, path, tensor);
    free(path);
    unpack_in_place(tensor);
    return status;
}

/* Each type has its list. An entry holds one lane, or a whole byte of 2-bit or 4-bit ones. */
static mf_status read_listed(mf_onnx_storage *storage, const Onnx__Tensor *stored,
                             mf_tensor *tensor) {
    mf_element element = tensor->element;
    bool wide = element.bits == 64, bytes = element.bits == 2 || element.bits == 4;
    const void *list = stored->narrow;
    size_t count = stored->n_narrow, width = sizeof(int32_t);
    if (mf_is_inexact(element) && element.bits == 32) {
        list = stored->floats, count = stored->n_floats;
    } else if (mf_is_inexact(element) && wide) {
        list = stored->doubles, count = stored->n_doubles, width = sizeof(double);
    } else if (element.kind == MF_KIND_UNSIGNED && element.bits >= 32) {
        list = stored->unsigned_wide, count = stored->n_unsigned_wide, width = sizeof(uint64_t);
    } else if (wide) {
        list = stored->signed_wide, count = stored->n_signed_wide, width = sizeof(int64_t);
    }
    MF_TRY(require_size(storage, stored, count,
                        bytes ? stored_size(tensor) : (size_t)mf_lanes(tensor), "values"));
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, (const char *)list + i * width, width);
        if (bytes)
            ((uint8_t *)tensor->data)[i] = (uint8_t)bits;
        else
            mf_set_bits(tensor, (int64_t)i,
                        mf_is_bool(element) ? bits != 0 : bits & mf_bit_mask(element));
    }
    if (bytes)
        unpack_in_place(tensor);
    return MF_OK;
}

mf_status mf_read_onnx_tensor(mf_onnx_storage *storage, const Onnx__Tensor *stored,
                              mf_tensor **tensor) {
    *tensor = NULL;
    MF_TRY(allocate(storage, stored, stored->sizes, stored->n_sizes, tensor));
    if (stored->is_external)
        return read_external(storage, stored, *tensor);
    if (!stored->raw.len)
        return read_listed(storage, stored, *tensor);
    MF_TRY(require_size(storage, stored, stored->raw.len, stored_size(*tensor), "bytes"));
    memcpy((*tensor)->data, stored->raw.data, stored->raw.len);
    unpack_in_place(*tensor);
    return MF_OK;
}

/* An index is an offset, or a row of coordinates. */
static mf_status scatter(mf_onnx_storage *storage, const Onnx__Tensor *stored,
                         const mf_tensor *values, const mf_tensor *indices, mf_tensor *tensor) {
    mf_dims shape = indices->shape.count == 2 ? tensor->shape : MF_DIMS(tensor->count);
    size_t size = mf_element_size(values->element);
    if (!mf_is_integer(indices->element))
        return REFUSE(storage, stored, MF_INVALID, "has %s that are no integers", "indices");
    MF_TRY(require_size(storage, stored, (size_t)indices->count,
                        (size_t)(values->count * shape.count), "indices"));
    for (int64_t i = 0; i < values->count; i++) {
        int64_t offset = 0;
        MF_EACH (d, shape) {
            int64_t index = mf_get_index(indices, i * shape.count + d);
            if (index < 0 || index >= shape.at[d] || !tensor->count)
                return REFUSE(storage, stored, MF_INVALID, "has the index %" PRId64, index);
            offset = offset * shape.at[d] + index;
        }
        memcpy((char *)tensor->data + offset * size, (char *)values->data + i * size, size);
    }
    return MF_OK;
}

mf_status mf_read_sparse_onnx_tensor(mf_onnx_storage *storage, const Onnx__SparseTensor *stored,
                                     mf_tensor **tensor) {
    mf_tensor *values = NULL, *indices = NULL;
    *tensor = NULL;
    if (!stored->values || !stored->indices)
        return mf_fail(storage->error, MF_INVALID, MF_NOWHERE,
                       "a sparse tensor lacks its values or its indices");
    mf_status status;
    if ((status = allocate(storage, stored->values, stored->sizes, stored->n_sizes, tensor)) ==
            MF_OK &&
        (status = mf_read_onnx_tensor(storage, stored->values, &values)) == MF_OK &&
        (status = mf_read_onnx_tensor(storage, stored->indices, &indices)) == MF_OK)
        status = scatter(storage, stored->values, values, indices, *tensor);
    mf_release(values);
    mf_release(indices);
    return status;
}

static uint8_t *packed(mf_arena *arena, const mf_tensor *tensor) {
    uint8_t *bytes = mf_arena_alloc(arena, stored_size(tensor) + 1);
    for (int64_t i = 0, bit = 0; i < tensor->count; i++, bit += tensor->element.bits) {
        uint64_t both = (mf_get_bits(tensor, i) & mf_bit_mask(tensor->element)) << bit % 8;
        bytes[bit / 8] |= (uint8_t)both;
        bytes[bit / 8 + 1] |= (uint8_t)(both >> 8);
    }
    return bytes;
}

Onnx__Tensor *mf_store_onnx_tensor(mf_arena *arena, const mf_tensor *tensor) {
    Onnx__Tensor *stored = MF_NEW(arena, Onnx__Tensor);
    onnx__tensor__init(stored);
    stored->n_sizes = (size_t)tensor->shape.count;
    stored->sizes = (int64_t *)tensor->shape.at;
    stored->has_data_type = stored->has_raw = true;
    stored->data_type = (int32_t)mf_onnx_data_type(tensor->element);
    stored->raw = (ProtobufCBinaryData){
        stored_size(tensor), is_packed(tensor->element) ? packed(arena, tensor) : tensor->data};
    return stored;
}
