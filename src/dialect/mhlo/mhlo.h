/* mhlo, XLA's own dialect. It has StableHLO's rows, and these before them. */
#ifndef MF_DIALECT_MHLO_H
#define MF_DIALECT_MHLO_H

#include "dialect/stablehlo/stablehlo.h"

extern const mf_op_def mf_mhlo_async_ops[];
extern const mf_op_def mf_mhlo_compiler_ops[];
extern const mf_op_def mf_mhlo_math_ops[];

extern const mf_attr_def mf_mhlo_domain_kind, mf_mhlo_fusion_kind, mf_mhlo_ragged_dims;
extern const mf_type_def mf_mhlo_async_bundle;

#endif
