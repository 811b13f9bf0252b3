/* The terms that a rule's names stand for, and the C-like expressions over them. Terms borrow from
 * the module that was matched, and expressions live in the arena of their rules. */
#ifndef MF_REWRITE_EXPRESSION_H
#define MF_REWRITE_EXPRESSION_H

#include "ir/ir.h"

/* Holds every signed and unsigned 64-bit value, so that the two compare as numbers do. */
__extension__ typedef __int128 mf_whole __attribute__((aligned(8)));
__extension__ typedef unsigned __int128 mf_whole_bits;

/* What a term is. The parser knows it of every expression, and uses these as a set too. */
typedef enum {
    MF_SORT_NUMBER = 1 << 0, /* also a truth value, or a case of an enumeration */
    MF_SORT_LIST = 1 << 1,
    MF_SORT_TYPE = 1 << 2,
    MF_SORT_VALUE = 1 << 3,
    MF_SORT_ATTR = 1 << 4, /* an attribute that is neither a number nor a list */
    MF_SORT_VALUES = 1 << 5,
    MF_SORT_REGION = 1 << 6,
    MF_SORT_SUCCESSOR = 1 << 7,
} mf_sort;

typedef struct {
    mf_sort sort;
    mf_element element; /* of a number, a type or a value; MF_KIND_NONE for a literal number */
    bool is_real;       /* of a number */
    union {
        mf_whole integer;
        double real;
        mf_dims list;
        const mf_type *type; /* NULL if it is just an element type, of any shape */
        mf_value *value;
        const mf_attr *attr; /* NULL if absent */
        struct {
            mf_op *op;
            int first; /* the operand that values start at, or which region or successor it is */
            int count; /* of values */
        };
    };
} mf_datum;

enum { MF_MOST_ARGUMENTS = 3 };

typedef struct {
    const char *name;
    unsigned takes[MF_MOST_ARGUMENTS]; /* a set of sorts for each argument */
    mf_sort gives;
    /* Returns false if it has no value for these arguments. */
    bool (*apply)(const mf_datum *arguments, mf_datum *result);
} mf_function_def;

/* clang-format off */
typedef enum {
    MF_EXPR_LITERAL, MF_EXPR_NAME, MF_EXPR_CALL, MF_EXPR_LIST, MF_EXPR_CHOICE,
    MF_EXPR_OR, MF_EXPR_AND,
    MF_EXPR_EQUAL, MF_EXPR_UNEQUAL,
    MF_EXPR_LESS, MF_EXPR_AT_MOST, MF_EXPR_GREATER, MF_EXPR_AT_LEAST,
    MF_EXPR_ADD, MF_EXPR_SUBTRACT, MF_EXPR_MULTIPLY, MF_EXPR_DIVIDE, MF_EXPR_REMAINDER,
    MF_EXPR_BIT_OR, MF_EXPR_BIT_XOR, MF_EXPR_BIT_AND, MF_EXPR_SHIFT_LEFT, MF_EXPR_SHIFT_RIGHT,
} mf_expr_form;
/* clang-format on */

typedef struct mf_expr {
    mf_expr_form form;
    mf_sort sort;
    mf_datum literal;
    int name; /* its number in the rule */
    const mf_function_def *function;
    MF_ARRAY(const struct mf_expr *) operands;
} mf_expr;

/* NULL if there is none. The prefix operators and "[]" are functions too. */
const mf_function_def *mf_find_function(mf_span name);

/* Returns false if it has no value, as after a division by zero. `names` has each name's term. */
bool mf_evaluate(const mf_expr *expr, const mf_datum *names, mf_datum *result);
bool mf_is_true(const mf_datum *number);
/* Like ==, except that a zero must have the same sign and NaN is NaN. */
bool mf_terms_match(const mf_datum *found, const mf_datum *wanted);

/* Each wraps or rounds to `element`, unless that is MF_KIND_NONE. */
mf_datum mf_integer_term(mf_element element, mf_whole value);
mf_datum mf_real_term(mf_element element, double value);
mf_datum mf_scalar_term(mf_element element, mf_scalar value);
/* Returns false if the type has nothing like the number, as an integer type has no 0.5. */
bool mf_term_scalar(const mf_datum *number, mf_element element, mf_scalar *value);

static inline mf_datum mf_plain_term(mf_whole value) {
    return (mf_datum){MF_SORT_NUMBER, .integer = value};
}

static inline mf_datum mf_type_term(const mf_type *type) {
    return (mf_datum){MF_SORT_TYPE, type->element, .type = type};
}

static inline mf_datum mf_value_term(mf_value *value) {
    return (mf_datum){MF_SORT_VALUE, value->type->element, .value = value};
}

static inline double mf_term_real(const mf_datum *number) {
    return number->is_real ? number->real : (double)number->integer;
}

#endif
