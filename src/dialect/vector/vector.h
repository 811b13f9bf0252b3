/* The vector dialect. A vector's value is a tensor, whose scalable sizes are those of MF_VSCALE.
 * Where releases of MLIR spell an op differently, each spelling is kept as it was read. */
#ifndef MF_DIALECT_VECTOR_VECTOR_H
#define MF_DIALECT_VECTOR_VECTOR_H

#include "dialect/arith/arith.h"
#include "dialect/builtin/builtin.h"
#include "dialect/tensor/tensor.h"

extern const mf_op_def mf_vector_element_ops[], mf_vector_shape_ops[], mf_vector_mask_ops[],
    mf_vector_reduction_ops[], mf_vector_product_ops[], mf_vector_transfer_ops[],
    mf_vector_memory_ops[];
extern const mf_attr_def mf_vector_kind, mf_vector_iterator_type, mf_vector_punctuation;
extern const mf_dialect_gen mf_vector_gen;

/* dialect.c. The operand, or the result, is a vector of at least this rank. */
mf_status mf_require_vector(mf_inference *in, const mf_type *type, int least_rank);
/* `type` is a vector of this shape with the elements of `like`. */
mf_status mf_require_lanes(mf_inference *in, const mf_type *type, mf_element element,
                           mf_dims shape);
/* A vector of some of its dimensions. The second gives a scalar in place of rank 0. */
const mf_type *mf_vector_along(mf_arena *arena, const mf_type *vector, mf_dims dimensions);
const mf_type *mf_vector_or_scalar(mf_arena *arena, const mf_type *vector, mf_dims dimensions);
/* Every lane is poison. */
mf_tensor *mf_poison_vector(mf_frame *frame, mf_element element, mf_dims shape, const char *why);

/* mask.c. Gives the operand `index`, unless that is negative, or else the mask of the vector.mask
 * round the op, or else NULL. It has been found exact. */
mf_status mf_read_mask(mf_frame *frame, const mf_op *op, int index, const mf_tensor **mask);

static inline bool mf_is_lane_on(const mf_tensor *mask, int64_t lane) {
    return !mask || mf_get_bits(mask, lane) & 1;
}

/* Checks the mask of the vector.mask round the op, if there is one. */
mf_status mf_require_outer_mask(mf_inference *in, mf_dims shape);
mf_value *mf_gen_mask(mf_gen *gen, mf_dims shape);
/* As mf_gen_emit_first with all its results, but now and then inside a vector.mask. */
bool mf_gen_maskable(mf_gen *gen, mf_op *op, mf_dims mask_shape);

/* reduction.c */
#define MF_KIND_ATTR(presence)                                                                     \
    { "kind", MF_AS_DEFINED, presence, &mf_vector_kind }
mf_status mf_require_kind(mf_inference *in, mf_element element);
/* What an op that may combine floats in any order, and fuse its products, computes with. */
mf_numerics mf_regrouping_numerics(const mf_frame *frame);
/* Combines the terms by the op's kind, along the dimensions that are not `kept`. `start` and `mask`
 * may be NULL; the first has the result's shape, and the second that of the terms. */
mf_tensor *mf_combine_lanes(mf_frame *frame, const mf_op *op, const mf_tensor *terms, mf_dims kept,
                            const mf_tensor *start, const mf_tensor *mask);
/* Gives a detached op, which has its results, a kind that suits them and the target. */
void mf_gen_combining_kind(mf_gen *gen, mf_op *op);

/* memory.c. Where each lane of a vector lies in a tensor or a memref: a row-major offset. */
enum { MF_NO_LANE = -1 };
/* The operand is a ranked tensor or memref, and an index for each dimension follows it. */
mf_status mf_require_base(mf_inference *in, int operand, const mf_type *vector);
mf_dims mf_base_shape(const mf_frame *frame, const mf_op *op, int operand);
mf_status mf_read_starts(mf_frame *frame, const mf_op *op, int operand, const mf_type *vector,
                         mf_dims *starts);
/* MF_NO_LANE if the index is outside the shape. */
int64_t mf_place_of(const mf_dims *index, const mf_dims *shape);
/* Takes over `vector`, and yields it once the lanes that have a place are read into it. */
mf_status mf_yield_read(mf_frame *frame, const mf_op *op, int operand, const int64_t *places,
                        mf_tensor *vector);
/* Writes to the memref, or yields the changed tensor. */
mf_status mf_write_lanes(mf_frame *frame, const mf_op *op, int operand, const int64_t *places,
                         const mf_tensor *vector);

/* transfer.c. Puts a transfer of all of `base` in front of `before`. It writes `vector` or, if that
 * is a scalar, reads with it as the padding. */
mf_op *mf_whole_transfer(mf_op *before, mf_value *vector, mf_value *base, mf_value *zero);

/* generate.c. A vector of i1 is not laid out in memory as a tensor or a memref of them is. */
#define MF_STORED (MF_SIGNED_INTS | MF_INDEXES | MF_FLOATS)

static inline mf_value *mf_gen_vector(mf_gen *gen, int least_rank, int greatest_rank) {
    return mf_gen_pick(gen, MF_ARITH_ANY, least_rank, greatest_rank);
}

static inline mf_value *mf_gen_lanes(mf_gen *gen, mf_element element, mf_dims shape) {
    return mf_gen_typed(gen, mf_vector_of(gen->arena, element, shape));
}

/* A size that is often one of these, so that shapes come to fit by accident. */
int64_t mf_gen_size_like(mf_gen *gen, mf_dims shape);
/* A constant, or now and then an argument from 0 to `most`. */
mf_value *mf_gen_start_index(mf_gen *gen, int64_t usual, int64_t most);
/* A tensor or a memref to transfer from or to: one that there is, or a new one with room for about
 * `shape`. `element` may be of MF_KIND_NONE, for any. */
mf_value *mf_gen_base(mf_gen *gen, mf_element element, mf_dims shape, bool buffer);

/* element.c and shape.c. These take NULL for a value, and may give it. */
mf_value *mf_gen_extract(mf_gen *gen, mf_value *vector, int depth);
mf_value *mf_gen_shape_cast(mf_gen *gen, mf_value *vector, mf_dims shape);
mf_value *mf_gen_shuffle(mf_gen *gen, mf_value *first, mf_value *second, int count);

#endif
