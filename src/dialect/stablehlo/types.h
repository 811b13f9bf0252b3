/* The types that StableHLO defines, and the rules for those that its ops may use. */
#ifndef MF_DIALECT_STABLEHLO_TYPES_H
#define MF_DIALECT_STABLEHLO_TYPES_H

#include "dialect/stablehlo/stablehlo.h"

extern const mf_type_def mf_hlo_token, mf_hlo_future;
extern const mf_attr_def mf_hlo_bounds, mf_hlo_type_extensions;

/* The dialect's `verify`. */
mf_status mf_hlo_verify_types(mf_inference *in);
/* Appends the members of `type`, which must have the row `def`. */
mf_status mf_hlo_read_members(mf_inference *in, const mf_type *type, const mf_type_def *def,
                              mf_types *members);

/* quantized.c. The second makes an op of any kind on quantised operands. */
mf_status mf_hlo_eval_quantized(mf_frame *frame, const mf_op *op);
bool mf_hlo_generate_quantized(mf_gen *gen, const mf_op_kind *unused);

#endif
