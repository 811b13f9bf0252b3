/* Attributes. Like types, they live in an arena, never change, and are compared by structure. */
#ifndef MF_IR_ATTR_H
#define MF_IR_ATTR_H

#include "ir/affine.h"
#include "ir/type.h"

typedef struct mf_parser mf_parser;
typedef MF_ARRAY(const mf_attr *) mf_attr_list;

typedef struct {
    const char *name;
    const mf_attr *value;
    bool property; /* written in <{...}>; for an op with a row, the row decides instead */
} mf_named_attr;

/* Sorted by name. */
typedef MF_ARRAY(mf_named_attr) mf_named_attrs;

typedef enum {
    MF_SPELL_RECORD,  /* #dialect.name<field = value, ...> */
    MF_SPELL_WORD,    /* #dialect<name CASE> */
    MF_SPELL_CASE,    /* #dialect.name<CASE> */
    MF_SPELL_FLAGS,   /* #dialect.name<a, b>, where word i is bit i, or "none" */
    MF_SPELL_INTEGER, /* an i64; only custom syntax shows the case */
    MF_SPELL_STRING,  /* "CASE" */
} mf_spelling;

/* The row of an attribute that a dialect defines: an enumeration or a record. */
typedef struct mf_attr_def {
    const char *name;
    mf_spelling spelling;
    const char *const *words; /* the cases or the fields, ending in NULL */
    const char *all_flags;    /* a word that stands for every flag, or NULL */
    /* For a record with its own syntax between the angle brackets. Both may be NULL. */
    bool (*parse)(mf_parser *parser, mf_named_attrs *fields);
    void (*print)(mf_buffer *out, const mf_attr *record);
    bool prints_empty;     /* a record's empty lists may not be left out */
    const char *dotted_in; /* a dialect that borrows it, but spells it as MF_SPELL_CASE */
} mf_attr_def;

/* Whether it keeps its angle brackets even in custom syntax. */
static inline bool mf_is_bracketed(const mf_attr_def *def) {
    return def->spelling == MF_SPELL_RECORD || def->spelling == MF_SPELL_FLAGS;
}

/* How many values an enumeration has. Each set of flags is one. */
static inline int64_t mf_count_cases(const mf_attr_def *def) {
    int words = 0;
    while (def->words[words])
        words++;
    return def->spelling == MF_SPELL_FLAGS ? INT64_C(1) << words : words;
}

/* Of a name that needs no quotes. */
static inline bool mf_is_name_character(char c) {
    return (unsigned)((c | 0x20) - 'a') < 26 || (unsigned)(c - '0') < 10 || c == '_' || c == '.' ||
           c == '$';
}

#define MF_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef enum {
    MF_ATTR_UNIT,
    MF_ATTR_NUMBER, /* true, 3 : i32, 1.0 : f32 */
    MF_ATTR_STRING,
    MF_ATTR_SYMBOL, /* @name */
    MF_ATTR_TYPE,
    MF_ATTR_ARRAY,      /* [a, b] */
    MF_ATTR_DICTIONARY, /* {name = a} */
    MF_ATTR_DENSE,      /* dense<...> : tensor<...> */
    MF_ATTR_LIST,       /* array<i64: 1, 2> */
    MF_ATTR_ENUM,
    MF_ATTR_RECORD,
    MF_ATTR_AFFINE, /* a map or a set */
    MF_ATTR_OPAQUE, /* kept as written */
} mf_attr_kind;

struct mf_attr {
    mf_attr_kind kind;
    mf_element element;     /* number, list */
    const mf_type *type;    /* type, dense; opaque, if it is written with one */
    const mf_attr_def *def; /* enum, record; number, if it was written as one of its words */
    const char *dialect;    /* enum, record: a name that outlives every arena */
    const char *resource;   /* dense: the key of the module's blob that it is written as, or NULL */
    union {
        uint64_t bits; /* number: an integer as mf_scalar has it, or a float's encoding; enum */
        mf_span text;  /* string, symbol, opaque; followed by a NUL */
        mf_attr_list items;
        const mf_affine_map *map;
        mf_named_attrs fields; /* dictionary, record */
        mf_tensor *tensor;     /* dense: of rank 0 for a splat. The arena holds a reference */
        struct {
            const uint64_t *entries; /* list: each as `bits` */
            int count;
        };
    };
};

const mf_attr *mf_keep_attr(mf_arena *arena, mf_attr attr);
const mf_attr *mf_number_attr(mf_arena *arena, mf_element element, mf_scalar value);
const mf_attr *mf_int_attr(mf_arena *arena, int64_t value); /* i64 */
const mf_attr *mf_bool_attr(mf_arena *arena, bool value);
/* A string, a symbol or an opaque attribute. */
const mf_attr *mf_text_attr(mf_arena *arena, mf_attr_kind kind, mf_span text);
/* "text : type", or without a type just the text. */
const mf_attr *mf_opaque_attr(mf_arena *arena, mf_span text, const mf_type *type);
const mf_attr *mf_type_attr(mf_arena *arena, const mf_type *type);
const mf_attr *mf_affine_attr(mf_arena *arena, mf_affine_map map);
const mf_attr *mf_list_attr(mf_arena *arena, mf_element element, const int64_t *values, int count);
const mf_attr *mf_dims_attr(mf_arena *arena, mf_dims dims);      /* array<i64> */
const mf_attr *mf_int_array_attr(mf_arena *arena, mf_dims dims); /* [1, 2] */
/* `values` has the type's shape, or rank 0 for a splat. Its envelope is dropped. */
const mf_attr *mf_dense_attr(mf_arena *arena, const mf_type *type, const mf_tensor *values);
/* A number if `type` is a scalar, and otherwise dense. */
const mf_attr *mf_literal_attr(mf_arena *arena, const mf_type *type, const mf_tensor *values);
const mf_attr *mf_enum_attr(mf_arena *arena, const char *dialect, const mf_attr_def *def,
                            int64_t value);
const mf_attr *mf_record_attr(mf_arena *arena, const char *dialect, const mf_attr_def *def,
                              mf_named_attrs fields);
const mf_attr *mf_copy_attr(mf_arena *arena, const mf_attr *attr);
mf_named_attrs mf_copy_fields(mf_arena *arena, mf_named_attrs fields);

/* NULL if absent. */
const mf_attr *mf_find_attr(mf_named_attrs attrs, const char *name);
/* Adds or replaces. `name` must outlive the list. */
mf_named_attr *mf_put_attr(mf_arena *arena, mf_named_attrs *attrs, const char *name,
                           const mf_attr *value);
/* A field of a record or a dictionary, either of which may be NULL. */
const mf_attr *mf_field(const mf_attr *record, const char *name);

mf_scalar mf_attr_scalar(const mf_attr *number);
/* Reads integers however they are spelled: as a list, a dense vector or an array. Returns false
 * for anything else, or for more than MF_MAX_RANK. NULL reads as none. */
bool mf_read_dims(const mf_attr *attr, mf_dims *dims);
/* The same, giving none in place of false. */
mf_dims mf_attr_dims(const mf_attr *attr);
/* The value of a number or a dense attribute, with a splat filled out; the caller has checked its
 * size. NULL for any other attribute. */
mf_tensor *mf_attr_tensor(const mf_attr *attr);

bool mf_attrs_equal(const mf_attr *a, const mf_attr *b);
bool mf_fields_equal(mf_named_attrs a, mf_named_attrs b);
/* Equal lists of attributes have equal hashes. */
uint64_t mf_hash_fields(mf_named_attrs fields, uint64_t seed);

#endif
