/* What the ops that work across processes share. misfold runs one process, so they are evaluated
 * only where the module asks for no more. */
#ifndef MF_DIALECT_STABLEHLO_RUNTIME_COLLECTIVE_H
#define MF_DIALECT_STABLEHLO_RUNTIME_COLLECTIVE_H

#include "dialect/stablehlo/stablehlo.h"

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
/* Fails as unsupported unless the op's ids, and the module's counts, say that it runs alone. */
mf_status mf_hlo_require_alone(mf_frame *frame, const mf_op *op);

/* all_to_all, whose row mhlo extends. */
mf_status mf_hlo_infer_all_to_all(mf_inference *in);
/* What any collective does in a single process: it gives its operands, in the results' types. */
mf_status mf_hlo_eval_alone(mf_frame *frame, const mf_op *op);

#endif
