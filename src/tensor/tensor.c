#include "tensor/tensor.h"

#include "base/file.h"
#include "tensor/candidates.h"
#include "tensor/layout.h"
#include "tensor/planes.h"

static mf_tensor *allocate(mf_element element, const mf_dims *shape, bool with_data) {
    int64_t count = mf_dims_product(*shape);
    size_t bytes = with_data ? (size_t)count * mf_element_size(element) : 0;
    mf_tensor *tensor = mf_resize(NULL, sizeof *tensor + bytes);
    tensor->references = 1;
    tensor->element = element;
    tensor->mapped = false;
    tensor->count = count;
    tensor->data = tensor + 1;
    tensor->planes = NULL;
    tensor->candidates = NULL;
    tensor->base = NULL;
    tensor->strings = bytes && mf_is_string(element)
                          ? mf_hold_strings(memset(tensor->data, 0, bytes), count)
                          : NULL;
    tensor->shape = *shape;
    return tensor;
}

mf_tensor *mf_tensor_new(mf_element element, mf_dims shape) {
    mf_tensor *tensor = allocate(element, &shape, true);
    memset(tensor->data, 0, mf_data_size(tensor));
    return tensor;
}

mf_tensor *mf_tensor_unset(mf_element element, mf_dims shape) {
    return allocate(element, &shape, true);
}

mf_tensor *mf_mapped_tensor(const char *path, const mf_limits *limits) {
    mf_span mapping;
    if (!mf_map_file(path, limits, &mapping))
        return NULL;
    mf_tensor *bytes = allocate(MF_UINT(8), &MF_DIMS((int64_t)mapping.length), false);
    bytes->data = (char *)mapping.start;
    bytes->mapped = true;
    return bytes;
}

mf_status mf_tensor_of_file(const char *path, const mf_limits *limits, mf_tensor **bytes,
                            mf_error *error) {
    if ((*bytes = mf_mapped_tensor(path, limits)))
        return MF_OK;
    mf_buffer contents = {0};
    mf_status status = mf_read_file(path, limits, &contents, error);
    if (status == MF_OK) {
        *bytes = mf_tensor_unset(MF_UINT(8), MF_DIMS((int64_t)contents.length));
        memcpy((*bytes)->data, mf_buffer_text(&contents), contents.length);
    }
    mf_buffer_free(&contents);
    return status;
}

mf_tensor *mf_elements_in(const mf_tensor *bytes, size_t offset, mf_element element,
                          mf_dims shape) {
    char *start = (char *)bytes->data + offset;
    bool aligned = (uintptr_t)start % mf_part_size(element) == 0;
    mf_tensor *elements = allocate(element, &shape, !aligned);
    assert(offset + mf_data_size(elements) <= mf_data_size(bytes));
    if (aligned) {
        elements->data = start;
        elements->base = mf_retain(bytes->base ? bytes->base : bytes);
    } else {
        memcpy(elements->data, start, mf_data_size(elements));
    }
    return elements;
}

mf_tensor *mf_tensor_filled(mf_element element, mf_dims shape, mf_scalar value) {
    mf_tensor *tensor = mf_tensor_new(element, shape);
    if (tensor->count)
        mf_set(tensor, 0, value);
    size_t total = mf_data_size(tensor);
    for (size_t done = mf_element_size(element); done < total; done *= 2)
        memcpy((char *)tensor->data + done, tensor->data, MF_MIN(done, total - done));
    return tensor;
}

mf_tensor *mf_tensor_of_dims(mf_element element, mf_dims values) {
    mf_tensor *tensor = mf_tensor_new(element, MF_DIMS(values.count));
    MF_EACH (i, values)
        mf_set(tensor, i, (mf_scalar){.i = values.at[i]});
    return tensor;
}

mf_tensor *mf_tensor_tuple(mf_tensors *items) {
    mf_tensor *tuple = mf_tensor_new((mf_element){MF_KIND_NESTED, 64, 0}, MF_DIMS(items->count));
    MF_EACH (i, *items)
        ((mf_tensor **)tuple->data)[i] = items->items[i];
    free(items->items);
    *items = (mf_tensors){0};
    return tuple;
}

mf_tensor *mf_tensor_copy(const mf_tensor *tensor) {
    mf_tensor *copy = allocate(tensor->element, &tensor->shape, true);
    mf_copy_row(copy, (mf_row){0, 1}, tensor, (mf_row){0, 1}, tensor->count);
    for (int64_t i = 0; mf_is_tuple(tensor) && i < tensor->count; i++)
        mf_retain(mf_tuple_item(tensor, i));
    return copy;
}

mf_tensor *mf_reshape(const mf_tensor *tensor, mf_dims shape) {
    mf_tensor *view = allocate(tensor->element, &shape, false);
    /* A tensor of plain bytes may be viewed as fewer elements, whose type the caller then sets. */
    assert(view->count == tensor->count || (view->count < tensor->count && !tensor->planes &&
                                            mf_element_size(tensor->element) == 1));
    view->data = tensor->data;
    view->planes = tensor->planes;
    view->base = mf_retain(tensor->base ? tensor->base : tensor);
    return view;
}

mf_tensor *mf_nominal(const mf_tensor *tensor) {
    if (mf_is_tuple(tensor)) {
        mf_tensors items = {0};
        for (int64_t i = 0; i < tensor->count; i++)
            mf_push(&items, mf_nominal(mf_tuple_item(tensor, i)));
        return mf_tensor_tuple(&items);
    }
    if (!tensor->planes)
        return mf_retain(tensor);
    mf_tensor bare = *tensor;
    bare.planes = NULL;
    return mf_tensor_copy(&bare);
}

mf_tensor *mf_unshare(mf_tensor *tensor) {
    if (tensor->references == 1 && !tensor->base && !tensor->mapped) {
        mf_forget_candidates(tensor);
        return tensor;
    }
    mf_tensor *copy = mf_tensor_copy(tensor);
    mf_release(tensor);
    return copy;
}

mf_tensor *mf_retain(const mf_tensor *tensor) {
    mf_tensor *shared = (mf_tensor *)tensor;
    assert(shared->references > 0);
    shared->references++;
    return shared;
}

void mf_release(mf_tensor *tensor) {
    if (!tensor || --tensor->references > 0)
        return;
    if (tensor->base) {
        mf_release(tensor->base);
    } else {
        for (int64_t i = 0; mf_is_tuple(tensor) && i < tensor->count; i++)
            mf_release(mf_tuple_item(tensor, i));
        if (tensor->planes)
            mf_free_planes(tensor);
        if (tensor->strings)
            mf_drop_strings(tensor->strings);
        if (tensor->mapped)
            mf_unmap_file((mf_span){tensor->data, mf_data_size(tensor)});
        mf_forget_candidates(tensor);
    }
    free(tensor);
}

static void release_opaque(void *tensor) {
    mf_release(tensor);
}

mf_tensor *mf_release_with(mf_arena *arena, mf_tensor *tensor) {
    mf_arena_defer(arena, release_opaque, tensor);
    return tensor;
}

void mf_tensors_clear(mf_tensors *tensors) {
    MF_EACH (i, *tensors)
        mf_release(tensors->items[i]);
    tensors->count = 0;
}

void mf_tensors_free(mf_tensors *tensors) {
    mf_tensors_clear(tensors);
    free(tensors->items);
    *tensors = (mf_tensors){0};
}

mf_tensors mf_tensors_copy(const mf_tensors *tensors) {
    mf_tensors copy = {0};
    MF_EACH (i, *tensors)
        mf_push(&copy, mf_retain(tensors->items[i]));
    return copy;
}

void mf_flatten(const mf_tensor *tensor, mf_tensors *leaves) {
    if (!mf_is_tuple(tensor))
        mf_push(leaves, mf_retain(tensor));
    for (int64_t i = 0; mf_is_tuple(tensor) && i < tensor->count; i++)
        mf_flatten(mf_tuple_item(tensor, i), leaves);
}

#define AS(type) ((type *)tensor->data + lane)
#define EACH_LANE for (int i = 0; i < count; i++)

MF_INLINE void load_bits(const mf_tensor *tensor, int64_t lane, int count, mf_scalar *values) {
    switch (mf_part_size(tensor->element)) {
    case 1: EACH_LANE values[i].u = AS(uint8_t)[i]; break;
    case 2: EACH_LANE values[i].u = AS(uint16_t)[i]; break;
    case 4: EACH_LANE values[i].u = AS(uint32_t)[i]; break;
    default: EACH_LANE values[i].u = AS(uint64_t)[i];
    }
}

MF_INLINE void store_bits(mf_tensor *tensor, int64_t lane, int count, const mf_scalar *values) {
    uint64_t mask = mf_bit_mask(tensor->element);
    switch (mf_part_size(tensor->element)) {
    case 1: EACH_LANE AS(uint8_t)[i] = (uint8_t)(values[i].u & mask); break;
    case 2: EACH_LANE AS(uint16_t)[i] = (uint16_t)(values[i].u & mask); break;
    case 4: EACH_LANE AS(uint32_t)[i] = (uint32_t)(values[i].u & mask); break;
    default: EACH_LANE AS(uint64_t)[i] = values[i].u & mask;
    }
}

MF_INLINE void load(const mf_tensor *tensor, int64_t lane, int count, mf_scalar *values) {
    assert(lane >= 0 && lane + count <= mf_lanes(tensor));
    mf_element element = tensor->element;
    if (mf_is_inexact(element) && element.bits == 32) {
        EACH_LANE values[i].f = AS(float)[i];
        return;
    }
    if (mf_is_inexact(element) && element.bits == 16) {
        mf_decode_halves(mf_format_of(element), count, AS(uint16_t), &values->f);
        return;
    }
    load_bits(tensor, lane, count, values);
    if (element.bits == 64)
        return;
    if (mf_is_inexact(element)) {
        EACH_LANE values[i].f = mf_decode_float(mf_format_of(element), values[i].u);
    } else {
        EACH_LANE values[i] = mf_wrap(element, values[i].u);
    }
}

MF_INLINE void store(mf_tensor *tensor, int64_t lane, int count, const mf_scalar *values) {
    assert(lane >= 0 && lane + count <= mf_lanes(tensor));
    mf_element element = tensor->element;
    if (!mf_is_inexact(element) || element.bits == 64) {
        store_bits(tensor, lane, count, values);
    } else if (element.bits == 32) {
        EACH_LANE AS(float)[i] = (float)values[i].f;
    } else if (element.bits == 16) {
        mf_encode_halves(mf_format_of(element), count, &values->f, AS(uint16_t));
    } else {
        EACH_LANE mf_set_bits(tensor, lane + i,
                              mf_encode_float(mf_format_of(element), values[i].f));
    }
}

MF_VECTORISED static void load_in_vectors(const mf_tensor *tensor, int64_t lane, int count,
                                          mf_scalar *restrict values) {
    load(tensor, lane, count, values);
}

MF_VECTORISED static void store_in_vectors(mf_tensor *restrict tensor, int64_t lane, int count,
                                           const mf_scalar *restrict values) {
    store(tensor, lane, count, values);
}

/* A single lane, as of a loop's counter, is not worth the start of a vector loop. */
void mf_load(const mf_tensor *tensor, int64_t lane, int count, mf_scalar *restrict values) {
    if (count == 1)
        load(tensor, lane, 1, values);
    else
        load_in_vectors(tensor, lane, count, values);
}

void mf_store(mf_tensor *restrict tensor, int64_t lane, int count,
              const mf_scalar *restrict values) {
    if (count == 1)
        store(tensor, lane, 1, values);
    else
        store_in_vectors(tensor, lane, count, values);
}

void mf_load_run(const mf_tensor *tensor, mf_lane_run lanes, mf_scalar *restrict values) {
    int64_t lane = lanes.first;
    const int64_t *offsets = lanes.offsets;
    int count = lanes.count, float_bits = mf_is_inexact(tensor->element) ? tensor->element.bits : 0;
    if (!offsets) {
        mf_load(tensor, lane, count, values);
    } else if (float_bits == 64) {
        EACH_LANE values[i].u = AS(uint64_t)[offsets[i]];
    } else if (float_bits == 32) {
        EACH_LANE values[i].f = AS(float)[offsets[i]];
    } else if (float_bits == 16) {
        uint16_t halves[MF_BLOCK];
        for (int done = 0; done < lanes.count; done += MF_BLOCK) {
            count = MF_MIN(MF_BLOCK, lanes.count - done);
            EACH_LANE halves[i] = AS(uint16_t)[offsets[done + i]];
            mf_decode_halves(mf_format_of(tensor->element), count, halves, &values[done].f);
        }
    } else {
        EACH_LANE values[i] = mf_get(tensor, lane + offsets[i]);
    }
}

MF_VECTORISED void mf_load_singles(const mf_tensor *tensor, mf_lane_run lanes,
                                   float *restrict values) {
    int64_t lane = lanes.first;
    int count = lanes.count;
    if (tensor->element.format == MF_FORMAT_F32 && lanes.offsets) {
        EACH_LANE values[i] = AS(float)[lanes.offsets[i]];
    } else if (tensor->element.format == MF_FORMAT_BF16 && !lanes.offsets) {
        EACH_LANE memcpy(&values[i], &(uint32_t){(uint32_t)AS(uint16_t)[i] << 16}, sizeof *values);
    } else {
        for (int done = 0; done < lanes.count; done += MF_BLOCK) {
            mf_scalar wide[MF_BLOCK];
            count = MF_MIN(MF_BLOCK, lanes.count - done);
            mf_load_run(tensor,
                        lanes.offsets ? (mf_lane_run){lane, lanes.offsets + done, count}
                                      : (mf_lane_run){lane + done, NULL, count},
                        wide);
            EACH_LANE values[done + i] = (float)wide[i].f;
        }
    }
}

mf_scalar mf_get(const mf_tensor *tensor, int64_t lane) {
    mf_scalar value;
    load(tensor, lane, 1, &value);
    return value;
}

void mf_set(mf_tensor *tensor, int64_t lane, mf_scalar value) {
    /* Mutation and reduction make up numbers. One that is no string's value stands for its own
     * eight bytes, and must equal any other string of those. */
    if (mf_is_string(tensor->element) && value.u >> 56) {
        mf_span text = mf_string_text(&value.u);
        value = text.start == (const char *)&value.u ? mf_string_value(text) : value;
    }
    store(tensor, lane, 1, &value);
}

uint64_t mf_get_bits(const mf_tensor *tensor, int64_t lane) {
    mf_scalar bits;
    load_bits(tensor, lane, 1, &bits);
    return bits.u;
}

void mf_set_bits(mf_tensor *tensor, int64_t lane, uint64_t bits) {
    store_bits(tensor, lane, 1, &(mf_scalar){.u = bits});
}

int64_t mf_get_index(const mf_tensor *tensor, int64_t lane) {
    mf_scalar value = mf_get(tensor, lane);
    return mf_is_unsigned(tensor->element) && value.i < 0 ? MF_HUGE : mf_saturate(value.i);
}

mf_dims mf_tensor_dims(const mf_tensor *tensor) {
    mf_dims dims = {0};
    for (int64_t lane = 0; lane < tensor->count; lane++)
        mf_dims_push(&dims, mf_get_index(tensor, lane));
    return dims;
}

void mf_read_cell(const mf_tensor *tensor, int64_t index, mf_cell *cell) {
    int parts = mf_parts(tensor->element);
    for (int part = 0; part < parts; part++)
        load(tensor, index * parts + part, 1, &cell->value[part]);
    mf_load_bounds(tensor, index * parts, parts, cell->value, cell->bound);
}

void mf_write_cell(mf_tensor *tensor, int64_t index, const mf_cell *cell) {
    int parts = mf_parts(tensor->element);
    for (int part = 0; part < parts; part++) {
        store(tensor, index * parts + part, 1, &cell->value[part]);
        mf_set_bound(tensor, index * parts + part, &cell->bound[part]);
    }
}

bool mf_tensors_identical(const mf_tensor *a, const mf_tensor *b) {
    return mf_same_element(a->element, b->element) && mf_dims_equal(a->shape, b->shape) &&
           memcmp(a->data, b->data, mf_data_size(a)) == 0;
}

bool mf_is_splat(const mf_tensor *tensor) {
    size_t size = mf_element_size(tensor->element);
    return tensor->count && memcmp(tensor->data, (const char *)tensor->data + size,
                                   mf_data_size(tensor) - size) == 0;
}
