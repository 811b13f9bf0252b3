/* What the slicing ops share with gather, scatter and their dynamic forms. "The operand" is
 * operand 0. */
#ifndef MF_DIALECT_STABLEHLO_MOVEMENT_SLICE_H
#define MF_DIALECT_STABLEHLO_MOVEMENT_SLICE_H

#include "dialect/stablehlo/stablehlo.h"

mf_status mf_hlo_require_rank(mf_inference *in, const char *what, mf_dims dims, int rank);
/* The sizes fit within the operand. */
mf_status mf_hlo_require_window(mf_inference *in, const char *what, mf_dims sizes);
/* Check the arguments of a slice or a pad of the operand, and give its result. */
mf_status mf_hlo_give_slice(mf_inference *in, mf_dims starts, mf_dims limits, mf_dims strides);
mf_status mf_hlo_give_padded(mf_inference *in, mf_dims low, mf_dims high, mf_dims interior);
mf_status mf_hlo_check_broadcast(mf_inference *in, mf_dims to);
mf_status mf_hlo_eval_broadcast(mf_frame *frame, const mf_op *op);
mf_status mf_hlo_eval_iota(mf_frame *frame, const mf_op *op);

/* A start index, clamped to [0, last]. If it could be another, `doubt` becomes open. */
int64_t mf_hlo_clamped_start(const mf_numerics *numerics, const mf_tensor *indices, int64_t lane,
                             int64_t last, mf_bound *doubt);

/* Sizes that fit within `shape`. */
mf_dims mf_hlo_choose_window(mf_gen *gen, mf_dims shape);

#endif
