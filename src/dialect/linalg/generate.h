/* The generators of linalg's rows, and what they share. */
#ifndef MF_DIALECT_LINALG_GENERATE_H
#define MF_DIALECT_LINALG_GENERATE_H

#include "dialect/arith/arith.h"
#include "dialect/linalg/linalg.h"
#include "dialect/tensor/tensor.h"

extern const mf_dialect_gen mf_linalg_gen;

#define MF_LINALG_NUMBERS (MF_SIGNED_INTS | MF_FLOATS)

/* generate_named.c */
bool mf_linalg_generate_named(mf_gen *gen, const mf_op_kind *kind);
bool mf_linalg_generate_softmax(mf_gen *gen, const mf_op_kind *kind);
/* A generic op that says what a named one does, or nearly. */
bool mf_linalg_generate_lookalike(mf_gen *gen, const mf_op_kind *unused);
mf_value *mf_linalg_gen_fill(mf_gen *gen, mf_value *scalar, const mf_type *type);

/* generate_generic.c */
bool mf_linalg_generate_generic(mf_gen *gen, const mf_op_kind *kind);
bool mf_linalg_generate_map(mf_gen *gen, const mf_op_kind *kind);
bool mf_linalg_generate_reduce(mf_gen *gen, const mf_op_kind *kind);
/* An elementwise generic op on tensors of one shape, of which the last is the output. With `reads`,
 * its region uses that too; and with one input and without, it only converts. */
mf_value *mf_linalg_gen_pointwise(mf_gen *gen, mf_value *const *operands, int count, bool reads);
/* The name of an op on two of these. One that `combines` may do so in any order. */
const char *mf_linalg_gen_binary(mf_gen *gen, mf_element element, bool combines);

/* generate.c. A tensor, most often the latest. */
mf_value *mf_linalg_gen_tensor(mf_gen *gen, mf_classes classes, int least_rank, int greatest_rank);
/* An output that is accumulated into. */
mf_value *mf_linalg_gen_accumulator(mf_gen *gen, const mf_type *type);
/* A detached op, with its results and no region; or NULL, if an operand is. */
mf_op *mf_linalg_gen_op(mf_gen *gen, const mf_op_kind *kind, mf_value *const *operands, int inputs,
                        int outputs);
/* Emits such an op, which now has its region. In some cases it works on buffers in place of its
 * tensors. */
bool mf_linalg_gen_emit(mf_gen *gen, mf_op *op);
/* A loop of a few trips, or none, that carries a tensor through what `body` makes of it. */
bool mf_linalg_gen_loop(mf_gen *gen, mf_value *tensor,
                        bool (*body)(mf_gen *gen, mf_value *carried));
/* The counter of such a loop, if ops are being put in one; or NULL. */
mf_value *mf_linalg_gen_counter(const mf_gen *gen);

/* generate_sizes.c. The dialect's `finish`. */
void mf_linalg_loosen_sizes(mf_gen *gen);

#endif
