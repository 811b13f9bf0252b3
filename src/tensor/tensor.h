/* Tensors: the values that programs compute on. A scalar is a tensor of rank 0.
 *
 * Data is row-major in the type's own bits, as in a .npy file. A "lane" is one scalar of it: an
 * element, or half of a complex one. Tensors are counted. Whoever is given a new one releases it,
 * and parameters are borrowed unless a comment says otherwise. A shared tensor never changes. */
#ifndef MF_TENSOR_TENSOR_H
#define MF_TENSOR_TENSOR_H

#include "base/memory.h"
#include "number/block.h"
#include "number/strings.h"
#include "tensor/dims.h"

typedef struct mf_tensor {
    int references;
    mf_element element;
    bool mapped; /* `data` is a file, and cannot be written */
    int64_t count;
    void *data;                       /* the nominal values */
    struct mf_planes *planes;         /* the bounds; NULL while every lane is given */
    struct mf_candidates *candidates; /* see candidates.h; most often NULL */
    struct mf_tensor *base;         /* owns `data` and `planes`, if this is another view of them */
    struct mf_string_root *strings; /* if it has strings of its own */
    mf_dims shape;
} mf_tensor;

/* Owns a reference to each item. */
typedef MF_ARRAY(mf_tensor *) mf_tensors;

/* A tensor with more lanes is large: it is worked on in pieces of this many, by several threads. */
enum { MF_PIECE = 1 << 15 };

/* All zeros. The caller has checked the size against its limits. */
mf_tensor *mf_tensor_new(mf_element element, mf_dims shape);
/* The same, for a caller that writes every element. */
mf_tensor *mf_tensor_unset(mf_element element, mf_dims shape);
/* The bytes of a file, as a tensor of ui8 to take views of. A large file is mapped, not copied, and
 * must not be overwritten in place while the tensor lives. */
mf_status mf_tensor_of_file(const char *path, const mf_limits *limits, mf_tensor **bytes,
                            mf_error *error);
/* The same, but NULL unless it is mapped. */
mf_tensor *mf_mapped_tensor(const char *path, const mf_limits *limits);
/* The elements that start at `offset` in a tensor of bytes: a view, if they are aligned. */
mf_tensor *mf_elements_in(const mf_tensor *bytes, size_t offset, mf_element element, mf_dims shape);
/* Every element is `value`, or has it as its real part. */
mf_tensor *mf_tensor_filled(mf_element element, mf_dims shape, mf_scalar value);
mf_tensor *mf_tensor_of_dims(mf_element element, mf_dims values);
/* Takes over the items, and empties the list. With no items, this is a token. */
mf_tensor *mf_tensor_tuple(mf_tensors *items);
mf_tensor *mf_tensor_copy(const mf_tensor *tensor);
/* The same elements in another shape of the same size, without copying. */
mf_tensor *mf_reshape(const mf_tensor *tensor, mf_dims shape);
/* The nominal values alone, as if they were given. */
mf_tensor *mf_nominal(const mf_tensor *tensor);
/* Takes over the reference and returns a tensor that may be changed: the same one, if unshared. */
mf_tensor *mf_unshare(mf_tensor *tensor);

mf_tensor *mf_retain(const mf_tensor *tensor);
void mf_release(mf_tensor *tensor); /* takes NULL too */
/* Hands the reference to an arena, and returns the tensor. */
mf_tensor *mf_release_with(mf_arena *arena, mf_tensor *tensor);
/* Releases the items and keeps the list's storage. */
void mf_tensors_clear(mf_tensors *tensors);
void mf_tensors_free(mf_tensors *tensors);
mf_tensors mf_tensors_copy(const mf_tensors *tensors);

static inline int64_t mf_lanes(const mf_tensor *tensor) {
    return tensor->count * mf_parts(tensor->element);
}

static inline bool mf_is_tuple(const mf_tensor *tensor) {
    return tensor->element.kind == MF_KIND_NESTED;
}

static inline mf_tensor *mf_tuple_item(const mf_tensor *tuple, int64_t index) {
    return ((mf_tensor **)tuple->data)[index];
}

static inline size_t mf_data_size(const mf_tensor *tensor) {
    return (size_t)tensor->count * mf_element_size(tensor->element);
}

/* Appends the tensor, or if it is a tuple the tensors in it, depth first. */
void mf_flatten(const mf_tensor *tensor, mf_tensors *leaves);

/* Lanes from `first` on or, with `offsets`, at `first` plus each. */
typedef struct {
    int64_t first;
    const int64_t *offsets;
    int count;
} mf_lane_run;

void mf_load_run(const mf_tensor *tensor, mf_lane_run lanes, mf_scalar *values);
/* For floats of up to 32 bits. */
void mf_load_singles(const mf_tensor *tensor, mf_lane_run lanes, float *values);
void mf_load(const mf_tensor *tensor, int64_t lane, int count, mf_scalar *values);
/* Wraps integers and rounds floats to the type. */
void mf_store(mf_tensor *tensor, int64_t lane, int count, const mf_scalar *values);
mf_scalar mf_get(const mf_tensor *tensor, int64_t lane);
void mf_set(mf_tensor *tensor, int64_t lane, mf_scalar value);
/* A lane's own bits, for what must keep a NaN's payload. */
uint64_t mf_get_bits(const mf_tensor *tensor, int64_t lane);
void mf_set_bits(mf_tensor *tensor, int64_t lane, uint64_t bits);
/* Borrowed from a tensor of strings. */
static inline mf_span mf_get_string(const mf_tensor *tensor, int64_t lane) {
    assert(mf_is_string(tensor->element) && lane >= 0 && lane < tensor->count);
    return mf_string_text((const uint64_t *)tensor->data + lane);
}

/* An integer lane as an index or a size, saturating at MF_HUGE. */
int64_t mf_get_index(const mf_tensor *tensor, int64_t lane);
/* The same for each of at most MF_MAX_RANK lanes. */
mf_dims mf_tensor_dims(const mf_tensor *tensor);

/* If not, every lane is given. */
static inline bool mf_has_bounds(const mf_tensor *tensor) {
    return tensor->planes != NULL;
}

/* `values` are those of the same lanes if the caller has them, or NULL. */
void mf_load_bounds(const mf_tensor *tensor, int64_t lane, int count, const mf_scalar *values,
                    mf_bound *bounds);

static inline mf_bound mf_bound_at(const mf_tensor *tensor, int64_t lane) {
    mf_bound bound;
    mf_load_bounds(tensor, lane, 1, NULL, &bound);
    return bound;
}

mf_state mf_state_at(const mf_tensor *tensor, int64_t lane);
/* A lane that is given, as all are at first, stays so whatever value is stored in it. */
void mf_set_bound(mf_tensor *tensor, int64_t lane, const mf_bound *bound);
/* For floats. `values` are those of the same lanes. */
void mf_load_bound_block(const mf_tensor *tensor, mf_lane_run lanes, const mf_scalar *values,
                         mf_bound_block *block);
/* Between the two calls below. Returns false if some lanes are hard, which the caller then sets. */
bool mf_store_bound_block(mf_tensor *tensor, int64_t lane, int count, const mf_bound_block *block);
/* Between these, threads may set the bounds of different lanes of a new tensor. Afterwards it keeps
 * only what they needed and, if every lane is open, the reason of the first alone. */
void mf_begin_bounds(mf_tensor *tensor);
void mf_settle_bounds(mf_tensor *tensor);
/* Gives a new tensor of real elements one open bound for all its lanes, which takes no room.
 * Kernels hand that on at no cost, so the depths of a model cost no more than its nominal values
 * do. */
void mf_open_as_one(mf_tensor *tensor, const mf_bound *bound);
bool mf_is_open_as_one(const mf_tensor *tensor);
/* Whether one of them is, and the other has no poison. If so, `bound` is that one's. */
bool mf_either_is_open_as_one(const mf_tensor *a, const mf_tensor *b, mf_bound *bound);
int64_t mf_bounds_size(const mf_tensor *tensor);
/* Gives every lane `bound`, which is open or poison, unless it is less known already. */
void mf_open_all(const mf_numerics *numerics, mf_tensor *tensor, const mf_bound *bound);
/* Lets each zero have either sign. Takes over the reference. */
mf_tensor *mf_forget_signs_of_zeros(const mf_numerics *numerics, mf_tensor *tensor);
/* The bound of the least known lane. If all are exact, it says no more than that. */
mf_bound mf_least_known(const mf_tensor *tensor);

static inline bool mf_is_exact(const mf_tensor *tensor) {
    return mf_least_known(tensor).state == MF_EXACT;
}

void mf_read_cell(const mf_tensor *tensor, int64_t index, mf_cell *cell);
void mf_write_cell(mf_tensor *tensor, int64_t index, const mf_cell *cell);

/* The same type, shape and nominal bits. */
bool mf_tensors_identical(const mf_tensor *a, const mf_tensor *b);
/* Whether there is an element and all have the same bits. */
bool mf_is_splat(const mf_tensor *tensor);

#endif
