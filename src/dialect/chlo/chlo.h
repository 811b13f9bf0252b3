/* CHLO: the higher-level ops that frameworks emit beside StableHLO. Each is evaluated directly, not
 * through its decomposition. */
#ifndef MF_DIALECT_CHLO_H
#define MF_DIALECT_CHLO_H

#include "dialect/stablehlo/stablehlo.h"

extern const mf_op_def mf_chlo_elementwise_ops[];
extern const mf_op_def mf_chlo_broadcast_ops[];
extern const mf_op_def mf_chlo_top_k_ops[];
extern const mf_op_def mf_chlo_ragged_dot_ops[];
extern const mf_op_def mf_chlo_scan_ops[];

extern const mf_attr_def mf_chlo_ragged_dims;

/* "operand types -> result types", for "@" in a row's syntax. */
bool mf_chlo_parse_types(mf_parser *parser, mf_op *op);
void mf_chlo_print_types(mf_printer *printer, const mf_op *op);

/* For mhlo, which has this op too. */
mf_status mf_chlo_infer_top_k(mf_inference *in);
mf_status mf_chlo_yield_top_k(mf_frame *frame, const mf_op *op, bool stable);

#endif
