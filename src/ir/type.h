/* Types. They live in an arena, never change, and are compared by structure. */
#ifndef MF_IR_TYPE_H
#define MF_IR_TYPE_H

#include "tensor/tensor.h"

typedef struct mf_type mf_type;
typedef MF_ARRAY(const mf_type *) mf_types;

typedef enum {
    MF_TYPE_SCALAR,
    MF_TYPE_TENSOR,
    MF_TYPE_TUPLE,
    MF_TYPE_FUNCTION,
    MF_TYPE_OPAQUE, /* kept as written */
} mf_type_kind;

enum { MF_UNRANKED = -1 };

struct mf_type {
    mf_type_kind kind;
    mf_element element; /* of a scalar or a tensor; MF_KIND_NONE if `text` spells it */
    bool vector;        /* this tensor is spelled vector<...>, and only elementwise ops take it */
    int rank;           /* 0 unless this is a tensor */
    const char *text;   /* an opaque type, or a tensor's opaque element type */
    /* A memref is opaque. If it has no layout, this is the type of the tensor that it holds. */
    const mf_type *contents;
    union {
        struct {
            const int64_t *sizes;
            const char *encoding; /* as written, or NULL */
        };
        struct {
            mf_types inputs; /* also a tuple's members */
            mf_types results;
        };
    };
};

const mf_type *mf_scalar_type(mf_arena *arena, mf_element element);
const mf_type *mf_tensor_type(mf_arena *arena, mf_element element, mf_dims shape);
/* A tensor with the element type of `like`, even an opaque one. */
const mf_type *mf_with_shape(mf_arena *arena, const mf_type *like, mf_dims shape);
const mf_type *mf_unranked_type(mf_arena *arena, const mf_type *like);
/* A scalar or tensor with the shape of `like`. */
const mf_type *mf_with_element(mf_arena *arena, const mf_type *like, mf_element element);
/* These two keep the lists, which must live in the arena. */
const mf_type *mf_tuple_type(mf_arena *arena, mf_types members);
const mf_type *mf_function_type(mf_arena *arena, mf_types inputs, mf_types results);
const mf_type *mf_opaque_type(mf_arena *arena, const char *text);
const mf_type *mf_copy_type(mf_arena *arena, const mf_type *type);
/* The static type of a value that conforms to `declared`. */
const mf_type *mf_type_of(mf_arena *arena, const mf_type *declared, const mf_tensor *value);

static inline bool mf_is_tensor(const mf_type *type) {
    return type->kind == MF_TYPE_TENSOR;
}

static inline bool mf_is_index(const mf_type *type) {
    return type->kind == MF_TYPE_SCALAR && type->element.kind == MF_KIND_INDEX;
}

/* Of an opaque memref or vector: the "4x?x" that its text has, and how many sizes that is. */
mf_span mf_written_sizes(const mf_type *type);
int mf_written_rank(const mf_type *type);
/* Whether `shaped` is a tensor, a vector or a memref of these. */
bool mf_is_element_type(const mf_type *element, const mf_type *shaped);

/* Rank 0 for anything but a ranked tensor. */
mf_dims mf_shape_of(const mf_type *type);
/* Whether it holds no dynamic size and no unranked tensor. */
bool mf_is_static(const mf_type *type);
/* Whether it is a scalar or a static tensor of an element type that misfold computes on. */
bool mf_is_plain(const mf_type *type);
/* Its one value says nothing. */
bool mf_is_token(const mf_type *type);
/* A tensor of resources or variants. Its value is a tuple that only its dialect reads. */
bool mf_is_handle(const mf_type *type);
bool mf_is_memref(const mf_type *type);
mf_classes mf_type_class(const mf_type *type);

bool mf_types_equal(const mf_type *a, const mf_type *b);
/* Any two quantised types count as the same here, and so do any two resources or variants. */
bool mf_same_element_type(const mf_type *a, const mf_type *b);

static inline bool mf_sizes_compatible(int64_t a, int64_t b) {
    return a == b || a == MF_DYNAMIC || b == MF_DYNAMIC;
}

bool mf_shapes_compatible(mf_dims a, mf_dims b);
/* Whether one value could have both types. */
bool mf_types_compatible(const mf_type *a, const mf_type *b);
bool mf_conforms(const mf_tensor *value, const mf_type *type);

void mf_append_type(mf_buffer *out, const mf_type *type);
/* Separated by commas. */
void mf_append_types(mf_buffer *out, mf_types types);

/* The text of a type or a shape, cut to fit a message. Being returned by value, it can be used as
 * mf_type_text(type).text among a call's arguments. */
typedef struct {
    char text[120];
} mf_short_text;

mf_short_text mf_type_text(const mf_type *type);
mf_short_text mf_value_type_text(const mf_tensor *value);
mf_short_text mf_dims_text(mf_dims dims);

#endif
