/* Generating programs of loops over buffers. A program is a list of statements: loop nests, views,
 * copies and single accesses. Every index carries its range, so that a subscript is in bounds by
 * construction. Only a whole statement is evaluated, and it is dropped if it races or is not exact.
 */
#ifndef MF_DIALECT_AFFINE_GENERATE_H
#define MF_DIALECT_AFFINE_GENERATE_H

#include "dialect/memref/memref.h"
#include "gen/generator.h"

enum { MF_DEEPEST_NEST = 4 };

/* An expression, whose dimension i is the builder's index i. */
typedef struct {
    const mf_affine *tree;
    int64_t low, high;
    bool foreign; /* it has a value that affine ops may not take */
} mf_index;

typedef struct {
    mf_value *value;
    bool is_symbol;
} mf_index_input;

/* A memref, or a tensor to read. */
typedef struct {
    mf_value *value;
    mf_dims shape;
    int allocation;
} mf_array;

typedef struct {
    mf_array array;
    mf_index subscripts[MF_DEEPEST_NEST];
} mf_place;

/* What the statements of one case have in common. Those that end in _percent are chances. */
typedef struct {
    int64_t size; /* of most loops */
    int rank;
    int scf_percent, shift_percent, odd_bound_percent, odd_subscript_percent, branch_percent,
        carry_percent, imperfect_percent, alias_percent, dynamic_percent, local_percent,
        layout_percent;
} mf_theme;

/* Where one statement is being built. A copy of it is an inner scope. */
typedef struct {
    mf_gen *gen;
    mf_theme theme;
    const mf_type *scalar, *index;
    bool *failed;
    mf_block *block; /* NULL for the function's own */
    bool uses_scf;
    bool is_dead; /* the block never runs */
    MF_ARRAY(mf_index_input) *inputs;
    MF_ARRAY(mf_array) arrays;
    const mf_array *from, *into; /* what it mostly reads, and all that it writes; or NULL */
    mf_values scalars, carried;  /* of which the latter are the enclosing loops' */
    int depth;
    mf_index counters[MF_DEEPEST_NEST];
    int64_t step;  /* of the innermost loop */
    mf_index rest; /* from its counter to its upper bound */
    bool is_parallel;
    const mf_place *own; /* in a parallel loop: all that an iteration may write; or NULL */
} mf_nest;

/* generate.c */
extern const mf_dialect_gen mf_affine_gen;
/* A detached op, with a result unless `type` is NULL. */
mf_op *mf_nest_op(mf_nest *nest, const char *name, const mf_type *type, mf_value *const *operands,
                  int count);
/* Appends the op, and gives its first result if it has one. */
mf_value *mf_nest_put(mf_nest *nest, mf_op *op);
#define MF_NEST_OP(nest, name, type, ...)                                                          \
    mf_nest_op(nest, name, type, (mf_value *[]){__VA_ARGS__},                                      \
               (int)(sizeof((mf_value *[]){__VA_ARGS__}) / sizeof(mf_value *)))
#define MF_PUT(nest, name, type, ...) mf_nest_put(nest, MF_NEST_OP(nest, name, type, __VA_ARGS__))
/* The scope of a new region of `op`. */
mf_nest mf_nest_enter(const mf_nest *outer, mf_op *op);
mf_value *mf_nest_number(mf_nest *nest, const mf_type *type, int64_t number);
mf_recipe mf_nest_recipe(const mf_nest *nest);
#define MF_THEMED(nest, name) mf_gen_chance((nest)->gen, (nest)->theme.name##_percent)

/* generate_index.c */
mf_index mf_index_number(mf_nest *nest, int64_t number);
mf_index mf_index_input_of(mf_nest *nest, mf_value *value, int64_t low, int64_t high);
/* An argument of the function, or a size of one, that is at most `high` and most often near it. */
mf_index mf_index_symbol(mf_nest *nest, int64_t low, int64_t high);
mf_index mf_index_sum(mf_nest *nest, mf_index a, mf_index b);
/* `kind` is any but a sum; a divisor is positive. */
mf_index mf_index_by(mf_nest *nest, mf_affine_kind kind, mf_index a, int64_t number);
mf_index mf_index_plus(mf_nest *nest, mf_index a, int64_t number);
mf_index mf_any_counter(mf_nest *nest);
/* Any expression of the counters. */
mf_index mf_any_index(mf_nest *nest);
/* One from 0 to below `size`, that most often follows the counter `level`. */
mf_index mf_any_subscript(mf_nest *nest, int level, int64_t size);
/* Gives the op the map, and its inputs as operands. Returns how many those are. */
int mf_use_indices(mf_nest *nest, mf_op *op, const char *name, const mf_index *indices, int count,
                   const bool *equalities);
mf_value *mf_index_value(mf_nest *nest, mf_index index);
/* Whether MLIR would refuse an operand of the op as a dimension or a symbol. */
bool mf_has_invalid_index(const mf_op *op);

/* generate_buffer.c. A new array is the last of the nest's. */
mf_array mf_add_argument_array(mf_nest *nest, bool is_tensor);
void mf_add_buffer(mf_nest *nest);
bool mf_add_view(mf_nest *nest);
bool mf_add_copy(mf_nest *nest);
/* Something that reaches the buffer other than by a plain access. */
void mf_add_hidden_access(mf_nest *nest, mf_array array);
bool mf_add_call(mf_nest *nest);
void mf_add_scratch(mf_nest *nest);
/* Most often one of the latest. */
mf_array mf_any_array(mf_nest *nest, bool to_write);
/* Makes what a buffer holds at the end of the function show in its results. */
void mf_observe_buffer(mf_nest *nest, mf_array array, mf_op *exit);

/* generate_body.c */
mf_place mf_any_place(mf_nest *nest, mf_array array);
mf_value *mf_load_place(mf_nest *nest, const mf_place *place);
/* For a tensor, gives the new one. */
mf_value *mf_store_place(mf_nest *nest, const mf_place *place, mf_value *value);
mf_value *mf_any_value(mf_nest *nest);
/* What a scalar or a tensor that a loop carries becomes. */
mf_value *mf_next_value(mf_nest *nest, mf_value *carried);
/* Mixes two scalars, so that their order shows. */
mf_value *mf_mix(mf_nest *nest, mf_value *total, mf_value *item);
void mf_add_statement(mf_nest *nest);

/* generate_loop.c */
/* Replaces each carried value by its result. */
void mf_add_loops(mf_nest *nest, int levels, mf_values carried);
/* Visits each element: to write it, or with a `total` to mix it into that. */
void mf_add_sweep(mf_nest *nest, mf_array array, mf_value **total);
void mf_add_parallel(mf_nest *nest, const char *name);
bool mf_add_tiled_forall(mf_nest *nest);
/* The rows' generators. */
bool mf_affine_generate_loop(mf_gen *gen, const mf_op_kind *kind);

#endif
