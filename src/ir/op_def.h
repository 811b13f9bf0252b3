/* The row that defines an op, the dialect that lists rows, and the registry that lists dialects.
 * The parser, printer, verifier, interpreter, generator, rewriter and reducer know ops only through
 * their rows. Rows and dialects are constant data. */
#ifndef MF_IR_OP_DEF_H
#define MF_IR_OP_DEF_H

#include "base/map.h"
#include "ir/attr.h"

typedef struct mf_op mf_op;
typedef struct mf_value mf_value;
typedef struct mf_module mf_module;
typedef struct mf_op_kind mf_op_kind;
typedef struct mf_inference mf_inference;
typedef struct mf_printer mf_printer;
typedef struct mf_frame mf_frame;
typedef struct mf_gen mf_gen;
typedef struct mf_step mf_step;

/* What a named attribute must be. This also gives its short spelling in custom syntax. */
typedef enum {
    MF_AS_ANY,
    MF_AS_UNIT,
    MF_AS_INT,     /* 3 */
    MF_AS_I32,     /* 3, stored as an i32 */
    MF_AS_BOOL,    /* true */
    MF_AS_FLOAT,   /* 0.5, stored as an f64 */
    MF_AS_STRING,  /* "text" */
    MF_AS_SYMBOL,  /* @name */
    MF_AS_SYMBOLS, /* [@a, @b] */
    MF_AS_NAME,    /* @name, stored as a string */
    MF_AS_TYPE,
    MF_AS_DIMS,    /* [0, 1]; at most MF_MAX_RANK */
    MF_AS_BOOLS,   /* [true, false]; likewise */
    MF_AS_LITERAL, /* a number or a dense attribute */
    MF_AS_MAP,     /* affine_map<...> */
    MF_AS_SET,     /* affine_set<...> */
    MF_AS_DEFINED, /* of the enumeration or record `def`: CASE, or <field = ...> */
    MF_AS_CASES,   /* an array of the enumeration `def`: [A, B] */
} mf_attr_form;

typedef struct {
    const char *name;
    mf_attr_form form;
    bool optional;
    const mf_attr_def *def; /* for an integer or a bool, words that stand for its values */
    int64_t fallback;       /* the value of an optional integer, bool or case that is absent */
    unsigned
        implied;   /* bit i: case i only repeats what the types say, so it is as good as absent */
    bool as_array; /* a list that is spelled [...], whatever its dialect does with others */
} mf_attr_spec;

#define MF_OPTIONAL true
#define MF_REQUIRED false
#define MF_ATTRS(...) ((const mf_attr_spec[]){__VA_ARGS__, {0}})

enum {
    MF_VARIADIC = 1 << 0,  /* it may have more than `operands` operands */
    MF_ANY_TYPES = 1 << 1, /* it is exempt from its dialect's `tensors_only` */
    MF_EFFECTS = 1 << 2,   /* it may not be removed, merged or folded */
    MF_COMMUTATIVE = 1 << 3,
    MF_ELEMENTWISE = 1 << 4,
    MF_CONSTANT = 1 << 5,       /* it gives its attribute "value" */
    MF_TERMINATOR = 1 << 6,     /* without successors, it hands its operands to the enclosing op */
    MF_ISOLATED = 1 << 7,       /* its regions use no value from outside */
    MF_FUNCTION = 1 << 8,       /* with "sym_name" and "function_type" */
    MF_SYMBOL_TABLE = 1 << 9,   /* its one block holds symbols and needs no terminator */
    MF_MANY_BLOCKS = 1 << 10,   /* otherwise each region has exactly one */
    MF_EMPTY_REGIONS = 1 << 11, /* a region may have no block */
    MF_CLOSED_REGIONS =
        1 << 12, /* real compilers want MF_ISOLATED of it, though verifiers do not */
    MF_MAY_BE_UNDEFINED = 1 << 13, /* some operands give undefined behaviour: do not speculate it */
    MF_MEMORY = 1 << 14,        /* it takes or gives memrefs, as otherwise only control flow does */
    MF_DEADENS = 1 << 27,       /* a result may be dead, and so is then whatever uses that */
    MF_PARALLEL = 1 << 15,      /* the trips through its region have no order */
    MF_OWN_SHAPES = 1 << 16,    /* only its evaluator knows its results' shapes, and checks them */
    MF_NO_TERMINATOR = 1 << 17, /* its blocks need none */
    MF_IMPLIED_REGION =
        1 << 24,             /* its name says what its region holds, so no edit may change that */
    MF_ON_STRINGS = 1 << 26, /* its signature holds for strings too */
    MF_MASKS = 1 << 18,      /* an op in its region does not mean what its twin outside does */
};

/* Among an op's shape operands: the last of any number. */
#define MF_LAST_OPERAND (1U << 31)

/* How values pass through an op that runs other code. */
typedef struct {
    enum {
        MF_FLOW_NONE,
        MF_FLOW_CALL,   /* operands to the function named by the attribute `callee`, and back */
        MF_FLOW_BRANCH, /* the region that `choose` picks yields the results */
        MF_FLOW_LOOP,   /* carried values go round, and become the results */
        /* The first region takes the operands, and yields a condition and then values. While it
         * holds, those go to the second region, which yields to the first; then they are the
         * results. */
        MF_FLOW_RELAY,
        MF_FLOW_ONCE,   /* its one region runs once, and yields the results */
        MF_FLOW_REPEAT, /* its first region runs any number of times; no more is known */
        MF_FLOW_JUMP,   /* to the successor that `choose` picks, or without it to the only one */
    } kind;
    const char *callee;
    int (*choose)(const mf_op *op, mf_scalar selector); /* given the first operand */
    /* For a loop, carried value i is result i and, counted from these places: */
    int first_operand;
    int first_argument; /* of each region */
    int first_yield[2]; /* among each region's yields; -1 if it yields none of them */
    /* For a jump: a successor's arguments are the operands that start here. */
    int (*first_passed)(const mf_op *op, int successor);
} mf_flow;

int mf_choose_if(const mf_op *op, mf_scalar condition); /* the first if it holds */

/* What an op with MF_EFFECTS does to the resources among its operands. */
typedef enum {
    MF_ACCESS_WRITES,
    MF_ACCESS_READS,
    MF_ACCESS_NAMES,     /* it only gives a handle */
    MF_ACCESS_UNORDERED, /* it must run, but at no particular time */
} mf_access;

enum { MF_MANY = -1 };

typedef struct mf_op_def {
    const char *name; /* without the dialect */
    int operands;
    int results, regions; /* or MF_MANY */
    int successors;       /* likewise */
    unsigned traits;
    mf_classes takes;          /* what its first operand may hold; 0 for anything */
    unsigned shape_operands;   /* bit i: the value of operand i decides a result's shape */
    const mf_attr_spec *attrs; /* ends in one without a name; or NULL */
    const char *parent;        /* the full name of the op that it must stand in; or NULL */
    mf_flow flow;
    mf_access access;
    /* The full name of an op, of a dialect registered earlier, whose meaning this one has: the
     * fields from `signature` to `eval`. */
    const char *like;

    /* Custom syntax in the language of text/syntax.h; NULL if it has only the generic form. */
    const char *syntax;
    bool (*parse)(mf_parser *parser, mf_op *op); /* for "@" in the syntax */
    void (*print)(mf_printer *printer, const mf_op *op);
    bool (*fits_syntax)(const mf_op *op); /* NULL if every valid op does */
    /* Brings an op that has just been read, in either form and unverified, to its one spelling. */
    void (*respell)(mf_parser *parser, mf_op *op);

    /* The element types of its operands and results: see ir/signature.h. May be NULL. */
    const char *signature;
    /* Checks the op's constraints and gives its result types: see ir/infer.h. */
    mf_status (*infer)(mf_inference *in);
    /* For mf_eval_composite: gives each result with mf_out, in the words of compute/algebra.h. */
    mf_status (*compute)(mf_step *s);
    mf_classes computes; /* the types T of its signature that misfold evaluates it on; 0 for all */
    /* For functions that several rows share. A formula's `y` is NULL if the op has one operand. */
    const struct mf_kernel *kernel;
    const mf_tensor *(*formula)(mf_step *s, const mf_tensor *x, const mf_tensor *y);
    int variant;
    const void *data;
    /* See eval/interpreter.h. NULL means unsupported, except for a terminator. */
    mf_status (*eval)(mf_frame *frame, const mf_op *op);

    /* See gen/generator.h. `weight` is how often, in steps of 0.01; 10 is ordinary. */
    bool (*generate)(mf_gen *gen, const mf_op_kind *kind);
    double weight;
    const struct mf_recipe *domain; /* for its last operand, on which it is defined and sharp */
} mf_op_def;

/* A family of rows. It ends in one without a name. */
typedef const mf_op_def *mf_op_table;

typedef struct mf_dialect {
    const char *name;
    const mf_op_table *tables; /* or NULL. Ends in NULL; a row hides a later one of its name */
    const mf_attr_def *const *attrs; /* ends in NULL; or NULL */
    const mf_type_def *const *types; /* likewise */
    bool tensors_only;               /* operands and results are tensors */
    bool has_poison;                 /* an operand may be poison */
    bool dense_dims;                 /* it spells MF_AS_DIMS as dense<...>, not array<...> */
    bool array_dims;                 /* or as [...] */
    bool fails_at_run_time; /* shapes that prove not to fit make a run undefined, not the module
                               invalid */
    bool prints_generic;    /* custom syntax is read but never written */
    /* Its ops differ from release to release of LLVM. They are written in generic form without
     * properties, which every release reads, and generated as the module's release has them. */
    bool by_release;
    bool partial; /* it has real ops that misfold has no row for */
    /* The full name of an MF_CONSTANT op that suits `type`, or NULL. May itself be NULL. */
    const char *(*constant_for)(const mf_type *type);
    const struct mf_dialect_gen *gen;    /* NULL if programs are not generated in it */
    const struct mf_pass *const *passes; /* its own, ending in NULL; or NULL */
    const struct mf_dialect *base;       /* whose rows and attributes it has too, after its own */
    /* Rules that all its ops obey, checked once inference has accepted one. May be NULL. */
    mf_status (*verify)(mf_inference *in);
    /* What upstream's printer calls a result; for all of an op's results, or else empty for all.
     * May be NULL. */
    mf_span (*name_result)(const mf_op *op, int index);
    /* The name that an attribute is written under. May be NULL. */
    const char *(*name_attr)(const mf_op *op, const char *name);
    /* Whether its own verifier would pass an op that inference rejects. May be NULL. */
    bool (*tolerates)(const mf_op *op);
    /* For canonicalize: replaces an op in a way that rules cannot say, and returns true. May be
     * NULL. */
    bool (*simplify)(mf_op *op);
    /* Evaluates, in place of its row, an op that takes or gives quantised tensors and runs no
     * other code. If NULL, those are unsupported. */
    mf_status (*eval_quantized)(mf_frame *frame, const mf_op *op);
    const char *type_prefix; /* of its own types, which a signature leaves out: "!tf_type." */
    const char *rules;       /* the text of its NAME.rules, or NULL */
    /* The full names of ops of one operand that optimisers neither drop nor care for, with spaces
     * between. They stand for "any op" in a reduced case. May be NULL. */
    const char *plain_ops;
} mf_dialect;

/* A row as one dialect has it. */
struct mf_op_kind {
    const char *name; /* "stablehlo.add" */
    const mf_op_def *def;
    const mf_dialect *dialect;
    int index; /* in the registry's `kinds` */
};

typedef struct {
    mf_arena arena;
    MF_ARRAY(const mf_dialect *) dialects;
    MF_ARRAY(const mf_op_kind *) kinds;
    mf_map by_name, types; /* of mf_op_kind and of mf_type_def */
    /* What the engines build programs with; whoever fills the registry sets them. */
    const mf_op_kind *module, *function, *call, *function_return;
    const struct mf_pass *const *lowerings; /* the passes between dialects, ending in NULL */
} mf_registry;

void mf_register(mf_registry *registry, const mf_dialect *dialect);
void mf_registry_free(mf_registry *registry);
/* These give NULL for an unknown name. */
const mf_op_kind *mf_find_kind(const mf_registry *registry, mf_span name);
const mf_op_kind *mf_kind_in(const mf_registry *registry, const mf_dialect *dialect,
                             const char *name);
const mf_dialect *mf_find_dialect(const mf_registry *registry, mf_span name);
const mf_attr_spec *mf_find_spec(const mf_op_def *def, mf_span name);

#endif
