/* The tensor dialect: what its files share, and what lowerings need to read and build its ops.
 * An index, a slice or a cast that does not fit the tensor is undefined behaviour. */
#ifndef MF_DIALECT_TENSOR_TENSOR_H
#define MF_DIALECT_TENSOR_TENSOR_H

#include "eval/interpreter.h"
#include "gen/generator.h"
#include "ir/segments.h"
#include "tensor/layout.h"
#include "text/syntax.h"

extern const mf_op_def mf_tensor_element_ops[], mf_tensor_shape_ops[], mf_tensor_slice_ops[],
    mf_tensor_gather_ops[];
/* pack and unpack, which moved from this dialect to linalg in MLIR 21. */
extern const mf_op_def mf_tensor_pack_ops[], mf_linalg_pack_ops[];

extern const mf_attr_spec mf_slice_attrs[];
#define MF_SLICE_SYNTAX "[ %static_offsets ] _ [ %static_sizes ] _ [ %static_strides ]"

/* Records how the operands divide: `leading` single ones, then those of each named mixed list. */
void mf_set_segments(mf_op *op, int leading, const char *const *lists);
/* Sets the attributes of an extract_slice or an insert_slice. */
void mf_set_slice(mf_op *op, mf_dims offsets, mf_dims sizes, mf_dims strides);

/* These fill in the dynamic entries from the operands that start at `*operand`, and advance it.
 * Inference leaves those that it does not know. */
mf_dims mf_known_entries(const mf_inference *in, mf_dims list, int *operand);
mf_status mf_read_entries(mf_frame *frame, const mf_op *op, mf_dims *list, int *operand);

/* The operands from `first` on are `count` indices. */
mf_status mf_require_indices(mf_inference *in, int first, int count);
mf_status mf_require_tensor(mf_inference *in, const mf_type *type, const char *what);
/* `type` is the scalar type of the elements of `tensor`. */
mf_status mf_require_element_of(mf_inference *in, const mf_type *type, const mf_type *tensor);
/* The one region takes an index for each dimension of `tensor`, and yields an element of it. */
mf_status mf_require_element_body(mf_inference *in, const mf_type *tensor);
/* Gives the declared result, with the sizes that `shape` knows. A negative one counts as 0, so that
 * the evaluator gets to call it undefined. */
mf_status mf_give_sizes(mf_inference *in, mf_dims shape);
mf_status mf_check_sizes(mf_frame *frame, const mf_op *op, mf_dims shape);
/* Takes over `result`, and yields it once the op's one region has given each element outside the
 * kept window, which may be NULL. */
mf_status mf_yield_generated(mf_frame *frame, const mf_op *op, mf_tensor *result,
                             const mf_dims *kept_starts, const mf_dims *kept_sizes);

mf_status mf_eval_from_elements(mf_frame *frame, const mf_op *op);
/* Of a tensor or a memref. */
mf_status mf_eval_dim(mf_frame *frame, const mf_op *op);
mf_status mf_eval_shape_cast(mf_frame *frame, const mf_op *op);
/* For an op whose operand at `place` is followed by an index for each of its dimensions. */
mf_status mf_locate_element(mf_frame *frame, const mf_op *op, int place, int64_t *offset);

mf_value *mf_gen_any_tensor(mf_gen *gen, int least_rank);
/* A tensor.empty, which no other op will pick; and an output that is overwritten, which is often
 * one of those. Either may be NULL. */
mf_value *mf_gen_empty(mf_gen *gen, const mf_type *type);
mf_value *mf_gen_destination(mf_gen *gen, const mf_type *type);
/* A new argument or constant from `low` to `high`. */
mf_value *mf_gen_index(mf_gen *gen, int64_t low, int64_t high);
/* Adds the region that mf_require_element_body asks for. */
bool mf_gen_element_body(mf_gen *gen, mf_op *op, const mf_type *tensor, int ops);

#endif
