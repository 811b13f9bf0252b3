/* Building scf, arith, math and tensor ops. Here a tensor of rank 0 is held as a scalar, and
 * arithmetic works alike on scalars and on whole tensors. */
#ifndef MF_LOWER_BUILDER_H
#define MF_LOWER_BUILDER_H

#include "dialect/arith/arith.h"
#include "ir/ir.h"

typedef struct {
    mf_module *module;
    mf_arena *arena;
    mf_op *anchor;         /* the op that is being replaced; all goes before it */
    mf_block *block;       /* the anchor's, or one that is being built */
    mf_op *first;          /* constants go before this, outside every loop */
    mf_value *indices[16]; /* index constants that may serve again */
} mf_builder;

/* One value for each dimension. */
typedef struct {
    int count;
    mf_value *at[MF_MAX_RANK];
} mf_index;

/* Upstream's numbers for the predicates of arith.cmpf. */
enum { MF_CMP_OEQ = 1, MF_CMP_OGT, MF_CMP_OGE, MF_CMP_OLT, MF_CMP_OLE, MF_CMP_UNE = 13 };

mf_builder mf_builder_at(mf_op *anchor);
const mf_type *mf_built_type(mf_builder *b, mf_element element, mf_dims shape);
mf_values mf_values_of(mf_builder *b, mf_value *const *values, int count);

/* An op that is in place, and has no result if `type` is NULL. */
mf_op *mf_build_op(mf_builder *b, const char *name, const mf_type *type, mf_value *const *operands,
                   int count);
mf_value *mf_build_unary(mf_builder *b, const char *name, mf_value *x);
mf_value *mf_build_binary(mf_builder *b, const char *name, mf_value *x, mf_value *y);
mf_value *mf_build_cast(mf_builder *b, const char *name, mf_value *x, mf_element element);
mf_value *mf_build_compare(mf_builder *b, int predicate, mf_value *x, mf_value *y);
mf_value *mf_build_select(mf_builder *b, mf_value *condition, mf_value *x, mf_value *y);

/* `contents` has the type's shape, or rank 0 for a splat. */
mf_value *mf_build_constant(mf_builder *b, const mf_type *type, const mf_tensor *contents);
mf_value *mf_build_filled(mf_builder *b, const mf_type *type, mf_scalar value);
/* A constant of the type of `like`. */
mf_value *mf_build_number(mf_builder *b, const mf_value *like, double number);
mf_value *mf_build_index(mf_builder *b, int64_t value);
/* x * scale + offset, on indices. `offset` may be NULL. */
mf_value *mf_build_scaled(mf_builder *b, mf_value *x, int64_t scale, mf_value *offset);
/* A binary op whose second operand is a constant. */
mf_value *mf_build_with(mf_builder *b, const char *name, mf_value *x, int64_t constant);

mf_value *mf_build_empty(mf_builder *b, const mf_type *type);
mf_value *mf_build_splat(mf_builder *b, mf_value *scalar, mf_dims shape);
mf_value *mf_build_extract(mf_builder *b, mf_value *tensor, const mf_index *index);
mf_value *mf_build_insert(mf_builder *b, mf_value *scalar, mf_value *tensor, const mf_index *index);
/* `starts` is NULL, or has a value for each MF_DYNAMIC among the offsets. */
mf_value *mf_build_slice(mf_builder *b, mf_value *tensor, mf_dims offsets, const mf_index *starts,
                         mf_dims sizes, mf_dims strides);
mf_value *mf_build_insert_slice(mf_builder *b, mf_value *part, mf_value *tensor, mf_dims offsets,
                                const mf_index *starts, mf_dims strides);

/* Moves into a new region of `op`, whose block takes values like these. */
mf_values mf_enter_region(mf_builder *b, mf_op *op, mf_values like);
/* Ends the block with this terminator, and moves back out. */
void mf_leave_region(mf_builder *b, const char *terminator, mf_values operands);

/* Loops over the indices of a shape. Between the two calls, build the body and update `carried`,
 * which afterwards holds the results. */
typedef struct {
    mf_index index;
    mf_values carried;
    int depth;
} mf_nest;

mf_nest mf_begin_nest(mf_builder *b, mf_dims shape, mf_values carried);
void mf_end_nest(mf_builder *b, mf_nest *nest);

/* Makes tensors of one shape, element by element. Between the two calls, build the elements at
 * `index`; the second call turns them into the tensors. */
mf_nest mf_begin_fill(mf_builder *b, mf_types types);
mf_values mf_end_fill(mf_builder *b, mf_nest *fill, mf_values elements);
/* The same for one tensor. */
mf_index mf_begin_generate(mf_builder *b, const mf_type *type);
mf_value *mf_end_generate(mf_builder *b, const mf_index *index, mf_value *element);

/* index.at[which[0]], index.at[which[1]], ... */
mf_index mf_index_select(const mf_index *index, mf_dims which);
/* The inverse: entry i of `part` goes to index.at[which[i]]. */
void mf_index_place(mf_index *index, mf_dims which, const mf_index *part);

#endif
