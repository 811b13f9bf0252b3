/* The generator: mf_generate for everyone, and the rest for rows' `generate` functions.
 *
 * Every op is evaluated as it is made, and kept only if its results are defined and sharp. So a
 * row's function need only try something plausible and return whether that worked: when it did not,
 * all that it added is taken back. */
#ifndef MF_GEN_GENERATOR_H
#define MF_GEN_GENERATOR_H

#include "gen/data.h"
#include "gen/profile.h"

typedef enum {
    MF_VALUES_MIXED,
    MF_VALUES_ROUNDED, /* floats that make arithmetic round, to try the envelope's bounds */
    MF_VALUES_EXTREME, /* floats of every size, however little stays sharp */
} mf_value_mix;

/* Adds runs of ops that a compiler matches: see rewrite/pattern.h. */
typedef struct mf_planter {
    /* Adds one, or a near miss of it. Returns false if it made nothing. */
    bool (*plant)(const struct mf_planter *planter, mf_gen *gen);
} mf_planter;

/* Spreads generated cases over several devices. */
typedef struct mf_placer {
    int devices;
    /* Adds code that each device runs on its own data, as a row's function adds an op. */
    bool (*add_manual)(mf_gen *gen, const mf_op_kind *unused);
    /* Says where the values of a finished case lie. */
    void (*place)(const struct mf_placer *placer, mf_case *test, mf_choices *choices);
} mf_placer;

typedef struct {
    const mf_dialect *dialect; /* one with a `gen` */
    mf_latitude latitude;
    int ops;              /* about this many */
    int input_sets;       /* at most this many */
    mf_elements elements; /* the types to compute in; empty for all of the dialect's */
    mf_value_mix values;
    unsigned habits;  /* of the compiler, as in a profile */
    bool only_values; /* the target gives results alone, so no memref goes in or comes out */
    int llvm;         /* likewise */
    /* Whether the target takes an op, which has its operands, attributes and results; or NULL. */
    bool (*accepts)(const void *context, const mf_op *op);
    const void *context;
    const mf_planter *planter; /* or NULL */
    /* Demands on every case. Either may be NULL. */
    const mf_profile *profile;
    const mf_op_kind *focus; /* an op that it has */
    enum {
        MF_NO_PEEPHOLES,
        MF_FEW_PEEPHOLES,
        MF_SOME_PEEPHOLES,
        MF_MANY_PEEPHOLES
    } peepholes;             /* how many cases are all of those: gen/peephole.h */
    const mf_placer *placer; /* or NULL */
} mf_gen_options;

bool mf_meets_demands(const mf_gen_options *options, const mf_case *test);
/* Whether programs that are generated in `dialect` have ops of `other`. */
bool mf_draws_on(const mf_dialect *dialect, const mf_dialect *other);

/* The case verifies, and has an envelope on each of its sets of inputs. It meets the demands,
 * unless many tries found no case that does. */
mf_case mf_generate(const mf_registry *registry, const mf_gen_options *options,
                    mf_choices *choices);

/* The same with one try at the demands. */
mf_case mf_generate_once(const mf_registry *registry, const mf_gen_options *options,
                         mf_choices *choices);

/* Makes several ops that belong together, as a row's function makes one. It is given no kind. */
typedef struct {
    bool (*generate)(mf_gen *gen, const mf_op_kind *unused);
    int weight;
} mf_idiom;

/* What the generator needs of a dialect that programs are made in. */
typedef struct mf_dialect_gen {
    const char *const *dialects; /* whose rows it draws on */
    const mf_element *elements;  /* the commoner ones repeated; ends in one of MF_KIND_NONE */
    const mf_weight *scalars;    /* how many of its new values are scalars, not tensors */
    const mf_weight *flow; /* how many of its cases favour ops with regions, calls or effects */
    /* Derives a value of `type` from one of any other plain type, or returns NULL. */
    mf_value *(*adapt)(mf_gen *gen, mf_value *value, const mf_type *type);
    /* Spreads a value of rank 0 over `type`, as frameworks spell a splat. May itself be NULL. */
    mf_value *(*spread)(mf_gen *gen, mf_value *value, const mf_type *type);
    /* Makes the types in a finished case say less. May itself be NULL. */
    void (*loosen)(mf_gen *gen);
    const mf_idiom *idioms;    /* ends in one with no function; or NULL */
    const mf_type_def *vector; /* if not NULL, its rows pick vectors of this row, and no tensors */
    /* How many times its row's weight a kind has here. May itself be NULL. */
    double (*favour)(const mf_op_kind *kind);
    /* For a dialect whose programs work by their effects: what a function is made of, in place of
     * rows. Ends as `idioms` does; or NULL. */
    const mf_idiom *statements;
    /* Whether real compilers refuse an op that misfold's verifier takes. May itself be NULL. */
    bool (*refuses)(const mf_op *op);
    /* Has the last word on every case, whose function is complete. May itself be NULL. */
    void (*finish)(mf_gen *gen);
    /* Whether an op that verifies is one for this case and its release. May itself be NULL. */
    bool (*admits)(mf_gen *gen, const mf_op *op);
    /* In place of mf_gen_emit, for an op that has no results yet. May itself be NULL. */
    mf_value *(*emit)(mf_gen *gen, mf_op *op);
    /* Which operands of an elementwise op are broadcast. */
    enum { MF_SAME_SHAPES, MF_UNIT_SIZES, MF_AS_NUMPY } broadcasts;
    const char
        *patterns; /* the text of its NAME.patterns: what frameworks emit together; or NULL */
} mf_dialect_gen;

/* What one case is like. Cases that each lean one way reach more than a uniform blend does. */
typedef struct {
    mf_element palette[3];
    int constant_percent;
    int idiom_percent, pattern_percent; /* of its steps */
    bool huge;                          /* a few ops on very large tensors */
    int largest_size;                   /* of a dimension */
    int64_t most_elements;
    bool empties;  /* tensors may have no elements */
    bool specials; /* results may be largely NaN or infinite */
    mf_data_style integers, floats;
    double least_sharpness;
    uint64_t theme; /* a seed for what its statements, or its ops, have in common */
} mf_case_config;

/* What a frame's resources and buffers held at some time. */
typedef struct {
    const mf_tensor *resources;
    const struct mf_memory *memory;
} mf_snapshot;

/* Where ops are being put, and what they may use. */
typedef struct {
    mf_block *block;
    mf_op *before;     /* NULL at the end */
    int first_visible; /* in the pool */
    int first_own;     /* the pool's values from here on belong to this block */
    bool closed;       /* the entry function's arguments are out of reach */
    int depth;
    mf_snapshot state; /* when the block was entered */
    bool on_scalars;   /* only elementwise ops go here, on scalars: set it after entering */
} mf_scope;

typedef struct {
    const mf_op_kind *kind;
    int weight;
} mf_weighted_kind;

struct mf_gen {
    mf_choices *choices;
    mf_arena *arena;
    mf_module *module;
    mf_case_config config;
    int attempt; /* how often this row has just failed: a reason to be more careful */
    mf_scope scope;
    mf_value *offered;  /* the next mf_gen_pick that it suits takes it */
    mf_values escaping; /* in the arena: values that are returned even if they are used */

    /* The rest is the generator's own. */
    const mf_gen_options *options;
    mf_case *test;
    mf_limits limits;
    mf_error error;
    mf_frame frame;
    mf_values pool;
    mf_ops begun; /* by the current row: any that it abandons must give up their operands */
    MF_ARRAY(mf_recipe) recipes; /* by argument */
    MF_ARRAY(mf_weighted_kind) kinds;
    int kinds_weight;     /* their total */
    mf_elements elements; /* that it computes in, the commoner ones repeated */
    const mf_op_kind *previous;
    int made;
};

/* For the mutator, which sets the scope and the pool itself. The case has a set of inputs. */
void mf_gen_start(mf_gen *gen, mf_case *test, const mf_gen_options *options, mf_choices *choices);
void mf_gen_end(mf_gen *gen);

/* gen/config.c */
void mf_gen_choose_config(mf_gen *gen);
void mf_gen_grow_huge(mf_gen *gen);
/* A kind with a `generate` function, by the weights of this case; NULL if there is none. */
const mf_op_kind *mf_gen_any_kind(mf_gen *gen);
const mf_idiom *mf_gen_any_idiom(mf_gen *gen, const mf_idiom *idioms);

/* Adds about `ops` ops to the current block. */
void mf_gen_steps(mf_gen *gen, int ops);
/* Adds what a row with a `generate` function makes. Returns false if it made nothing. */
bool mf_gen_row(mf_gen *gen, const mf_op_kind *kind);

/* Calls a function that makes ops, and takes back whatever it added if it returns false. */
bool mf_gen_try(mf_gen *gen, bool (*make)(mf_gen *gen, void *context), void *context);
/* As mf_gen_row, with `x` offered. Returns the op of that kind that it made last, or NULL. */
mf_op *mf_gen_row_on(mf_gen *gen, const mf_op_kind *kind, mf_value *x);
/* Erases an op that nothing uses. */
void mf_gen_retract(mf_gen *gen, mf_op *op);

/* By its full name, or its name within the dialect that is being generated. */
const mf_op_kind *mf_gen_kind(const mf_gen *gen, const char *name);
/* A detached op. If an operand is NULL, so is the op. */
mf_op *mf_gen_op_of(mf_gen *gen, const mf_op_kind *kind, mf_value *const *operands, int count);
#define MF_GEN_OP(gen, kind, ...)                                                                  \
    mf_gen_op_of(gen, kind, (mf_value *[]){__VA_ARGS__},                                           \
                 (int)(sizeof((mf_value *[]){__VA_ARGS__}) / sizeof(mf_value *)))

/* Whether the target takes a detached op, which has its results: for choosing between the
 * spellings of different releases. */
bool mf_gen_takes(const mf_gen *gen, const mf_op *op);
/* Infers the op's results unless it has them, inserts it and evaluates it. Returns its first
 * result, or NULL if the op is NULL or was turned down. */
mf_value *mf_gen_emit(mf_gen *gen, mf_op *op);
/* The same for an op that has all its results, if any, of which only the first `used` are meant for
 * use. Returns whether it was kept. */
bool mf_gen_emit_first(mf_gen *gen, mf_op *op, int used);
/* The same for an op whose one result has a type that inference cannot give. */
mf_value *mf_gen_emit_as(mf_gen *gen, mf_op *op, const mf_type *type);
#define MF_GEN(gen, name, ...) mf_gen_emit(gen, MF_GEN_OP(gen, mf_gen_kind(gen, name), __VA_ARGS__))

/* Moves into a new region of a detached op, or into the body of a new function. Its arguments
 * take the types, and for now the contents, of `like`. Returns the scope to go back to. */
mf_scope mf_gen_enter(mf_gen *gen, mf_op *op, mf_value *const *like, int count);
/* Ends the block with a detached terminator, and goes back. Returns false if that is NULL. */
bool mf_gen_leave(mf_gen *gen, mf_scope outer, mf_op *terminator);

static inline const mf_tensor *mf_gen_contents(const mf_gen *gen, const mf_value *value) {
    return mf_contents(&gen->frame, value);
}

static inline bool mf_gen_chance(mf_gen *gen, int percent) {
    return mf_chance(gen->choices, percent);
}

#define MF_GEN_CHANCE(gen, name, usual) MF_CHANCE((gen)->choices, name, usual)

static inline int64_t mf_gen_between(mf_gen *gen, int64_t low, int64_t high) {
    return mf_choose_between(gen->choices, low, high);
}

/* gen/operands.c. None of these returns NULL. */
mf_element mf_gen_element(mf_gen *gen, mf_classes classes);
int64_t mf_gen_size(mf_gen *gen);
mf_dims mf_gen_shape(mf_gen *gen, int rank);
/* `count` distinct dimensions below `rank`, in a random order. */
mf_dims mf_gen_axes(mf_gen *gen, int rank, int count);
/* The case's usual data for a type. */
mf_recipe mf_gen_recipe(mf_gen *gen, mf_element element);
/* A new argument, which may be a memref, with contents of this shape. */
mf_value *mf_gen_input(mf_gen *gen, const mf_type *type, mf_dims shape, mf_recipe recipe);
/* A new argument or constant. */
mf_value *mf_gen_fresh(mf_gen *gen, const mf_type *type, mf_recipe recipe);
mf_value *mf_gen_constant(mf_gen *gen, const mf_type *type, const mf_tensor *contents);
mf_value *mf_gen_splat(mf_gen *gen, const mf_type *type, mf_scalar value);
/* Constants: a vector, and a tensor of rank 0. */
mf_value *mf_gen_ints(mf_gen *gen, mf_element element, mf_dims values);
mf_value *mf_gen_number(mf_gen *gen, mf_element element, double number);
/* A scalar or tensor of these classes and ranks: most often the latest, so that ops form chains. */
mf_value *mf_gen_pick(mf_gen *gen, mf_classes classes, int least_rank, int greatest_rank);
/* A visible value that is wanted, most often the latest. Alone among these, it may return NULL. */
mf_value *mf_gen_find(mf_gen *gen, bool (*is_wanted)(mf_gen *gen, const mf_value *value));
/* A value of exactly this type: one that there is, one adapted to it, or a fresh one. */
mf_value *mf_gen_typed(mf_gen *gen, const mf_type *type);
/* The same, but drawing on what the current block has made and not yet used: for yielding. */
mf_value *mf_gen_outcome(mf_gen *gen, const mf_type *type);

#endif
