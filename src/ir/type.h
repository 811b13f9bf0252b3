/* Types. They live in an arena, never change, and are compared by structure. */
#ifndef MF_IR_TYPE_H
#define MF_IR_TYPE_H

#include "tensor/tensor.h"

typedef struct mf_type mf_type;
typedef struct mf_attr mf_attr;
typedef MF_ARRAY(const mf_type *) mf_types;

typedef enum {
    MF_TYPE_SCALAR,
    MF_TYPE_TENSOR,
    MF_TYPE_TUPLE,
    MF_TYPE_FUNCTION,
    MF_TYPE_NAMED, /* any other: its row says what it is */
} mf_type_kind;

enum { MF_UNRANKED = -1 };
/* A scalable size, which is written [n], is this many times n in every run. */
enum { MF_VSCALE = 2 };

enum {
    MF_TOKEN = 1 << 0,  /* its one value says nothing */
    MF_HANDLE = 1 << 1, /* a tensor of these has as its value a tuple that only the dialect reads */
    MF_SHAPED = 1 << 2, /* its parameter "tensor" is the tensor type of its shape and elements */
    MF_MEMREF = 1 << 3,
    MF_FOREIGN_NUMBER = 1 << 4, /* arithmetic takes it, but misfold does not compute on it */
    MF_HAS_MEMBERS = 1 << 5,    /* <type, ...> may follow its name */
    MF_VERBATIM = 1 << 6,       /* whatever follows its name is kept as text */
    MF_INDEX_LIST = 1 << 7,     /* name<3> is a tensor of three indices that goes by this name */
    MF_ANY_VALUE = 1 << 8,      /* its value is any tensor or handle */
};

/* The row that defines a type. A dialect lists its own, and the parser finds them by name. */
typedef struct mf_type_def {
    const char *name; /* as it is written: "memref", "!stablehlo.token" */
    unsigned traits;
    const struct mf_attr_def *parameters; /* the record that follows its name; or NULL */
    mf_classes classes;                   /* among what ops take */
    /* Completes a type that has just been read, or gives the one that it stands for. May be NULL.
     */
    const mf_type *(*settle)(mf_arena *arena, mf_type *type);
} mf_type_def;

/* The rows that have no one name: of what no dialect lists; of i128 and its like; and of complex
 * numbers whose parts are not floats. */
extern const mf_type_def mf_opaque, mf_wide_integer, mf_foreign_complex;

struct mf_type {
    mf_type_kind kind;
    mf_element element; /* of a scalar or a tensor; MF_KIND_NONE if `foreign` is the element type */
    int rank;           /* 0 unless this is a tensor */
    unsigned scalable;  /* of a vector: a bit for each size that MF_VSCALE has multiplied */
    const mf_type_def *def;    /* NULL unless this is a named type */
    const mf_type_def *vector; /* this tensor is a vector, and goes by that name */
    const mf_type *foreign;    /* a tensor's element type, if misfold does not compute on it */
    const mf_type *contents;   /* of a memref that can be run: the tensor that it holds */
    const mf_attr *parameters; /* a named type's record, or its text if it is kept verbatim */
    union {
        struct {
            const int64_t *sizes;
            const mf_attr *encoding; /* or NULL */
        };
        struct {
            mf_types inputs; /* also the members of a tuple or a named type */
            mf_types results;
        };
    };
};

const mf_type *mf_scalar_type(mf_arena *arena, mf_element element);
const mf_type *mf_tensor_type(mf_arena *arena, mf_element element, mf_dims shape);
/* A tensor with the element type of `like`, even a foreign one. */
const mf_type *mf_with_shape(mf_arena *arena, const mf_type *like, mf_dims shape);
const mf_type *mf_unranked_type(mf_arena *arena, const mf_type *like);
/* A scalar or tensor with the shape of `like`. */
const mf_type *mf_with_element(mf_arena *arena, const mf_type *like, mf_element element);
/* These three keep the lists, which must live in the arena. */
const mf_type *mf_tuple_type(mf_arena *arena, mf_types members);
const mf_type *mf_function_type(mf_arena *arena, mf_types inputs, mf_types results);
const mf_type *mf_named_type(mf_arena *arena, const mf_type_def *def, mf_types members);
const mf_type *mf_bare_type(mf_arena *arena, const mf_type_def *def);
/* `text` has the name too. */
const mf_type *mf_verbatim_type(mf_arena *arena, const mf_type_def *def, mf_span text);
const mf_type *mf_copy_type(mf_arena *arena, const mf_type *type);
/* The static type of a value that conforms to `declared`. */
const mf_type *mf_type_of(mf_arena *arena, const mf_type *declared, const mf_tensor *value);

static inline bool mf_is_tensor(const mf_type *type) {
    return type->kind == MF_TYPE_TENSOR;
}

static inline bool mf_is_index(const mf_type *type) {
    return type->kind == MF_TYPE_SCALAR && type->element.kind == MF_KIND_INDEX;
}

/* A named type itself, or else what a tensor holds if that is foreign; or NULL. */
static inline const mf_type *mf_foreign_part(const mf_type *type) {
    return type->def ? type : type->foreign;
}

/* The row of that, or NULL. */
static inline const mf_type_def *mf_row_of(const mf_type *type) {
    return type->foreign ? type->foreign->def : type->def;
}

/* A tensor itself, or the tensor type that a vector or a memref is like. NULL for any other. */
const mf_type *mf_as_tensor(const mf_type *type);
/* What one of those three holds. Any other type stands for itself. */
const mf_type *mf_element_type(mf_arena *arena, const mf_type *shaped);
/* Whether `shaped` is a tensor, a vector or a memref of these. */
bool mf_is_element_type(const mf_type *element, const mf_type *shaped);

/* Rank 0 for anything but a ranked tensor. */
mf_dims mf_shape_of(const mf_type *type);
/* Whether it holds no dynamic size and no unranked tensor. */
bool mf_is_static(const mf_type *type);
/* Whether it is a scalar or a static tensor of an element type that misfold computes on. */
static inline bool mf_is_plain(const mf_type *type) {
    return type->element.kind != MF_KIND_NONE && (!type->rank || mf_is_static(type));
}

/* How many tensors they hold: a tuple counts for its members, and a token for none. */
int mf_count_leaves(mf_types types);
/* These ask after the traits above. A handle is a tensor. */
bool mf_is_token(const mf_type *type);
bool mf_is_handle(const mf_type *type);
bool mf_holds_any_value(const mf_type *type);
bool mf_is_memref(const mf_type *type);
mf_classes mf_type_class(const mf_type *type);
/* Whether it is a tensor of quantised numbers whose values are the integers that are stored. */
bool mf_is_quantized(const mf_type *type);
/* The elements of its values: its own, or that storage. */
mf_element mf_stored_element(const mf_type *type);

bool mf_types_equal(const mf_type *a, const mf_type *b);
/* Any two quantised types count as the same here, and so do two handles of one row. */
bool mf_same_element_type(const mf_type *a, const mf_type *b);

static inline bool mf_sizes_compatible(int64_t a, int64_t b) {
    return a == b || a == MF_DYNAMIC || b == MF_DYNAMIC;
}

bool mf_shapes_compatible(mf_dims a, mf_dims b);
/* Whether one value could have both types. */
bool mf_types_compatible(const mf_type *a, const mf_type *b);
bool mf_conforms(const mf_tensor *value, const mf_type *type);

/* "4x?", or "*". */
void mf_append_sizes(mf_buffer *out, const mf_type *tensor);
/* "4x?xf32". */
void mf_append_shaped(mf_buffer *out, const mf_type *tensor);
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
