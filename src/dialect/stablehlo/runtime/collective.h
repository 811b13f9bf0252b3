/* What the ops that work across processes share. A process is a device of eval/grid.h. Outside any
 * grid, they are evaluated only where the module asks for no more than one. */
#ifndef MF_DIALECT_STABLEHLO_RUNTIME_COLLECTIVE_H
#define MF_DIALECT_STABLEHLO_RUNTIME_COLLECTIVE_H

#include "dialect/stablehlo/stablehlo.h"
#include "eval/grid.h"

#define MF_HLO_CHANNEL(optional)                                                                   \
    { "channel_handle", MF_AS_DEFINED, optional, &mf_hlo_channel_handle }
#define MF_HLO_REPLICA_GROUPS                                                                      \
    { "replica_groups", MF_AS_ANY }

/* "handle" or "type" of the op's channel; 0 without one. */
int64_t mf_hlo_channel_field(const mf_op *op, const char *name);
/* Checks "replica_groups". Unless `uniform`, a group may be padded with -1. `size` is what each
 * must have, or MF_DYNAMIC. */
mf_status mf_hlo_check_groups(mf_inference *in, bool uniform, int64_t size);
/* The same for groups that need not hold every process. */
mf_status mf_hlo_check_partial_groups(mf_inference *in);
mf_status mf_hlo_check_pairs(mf_inference *in);

/* The frame's own, or else that of a grid of one. */
mf_status mf_hlo_find_device(mf_frame *frame, const mf_op *op, const mf_device **device);
/* These append devices to a list on the heap, which the caller frees in any case. The first gives
 * the "replica_groups" group of this device, which may have none. The second gives each source and
 * then its target, for the "source_target_pairs" among this device and its like. */
mf_status mf_hlo_find_group(mf_frame *frame, const mf_op *op, mf_ids *group);
mf_status mf_hlo_find_pairs(mf_frame *frame, const mf_op *op, mf_ids *pairs);

/* all_to_all, whose row mhlo extends. */
mf_status mf_hlo_infer_all_to_all(mf_inference *in);

/* exchange.c: the evaluators. */
typedef mf_status mf_hlo_evaluator(mf_frame *frame, const mf_op *op);
mf_hlo_evaluator mf_hlo_eval_all_gather, mf_hlo_eval_all_reduce, mf_hlo_eval_all_to_all,
    mf_hlo_eval_collective_broadcast, mf_hlo_eval_permute;

#endif
