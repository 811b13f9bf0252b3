#include "dialect/all.h"
#include "dialect/chlo/chlo.h"
#include "dialect/mhlo/mhlo.h"
#include "dialect/stablehlo/types.h"

static const mf_op_table tables[] = {mf_mhlo_async_ops, mf_mhlo_compiler_ops, mf_mhlo_math_ops,
                                     mf_chlo_scan_ops, NULL};

static const mf_attr_def *const attrs[] = {&mf_mhlo_domain_kind, &mf_mhlo_fusion_kind,
                                           &mf_mhlo_ragged_dims, NULL};

static const mf_type_def *const types[] = {&(const mf_type_def){"!mhlo.token", MF_TOKEN},
                                           &mf_mhlo_async_bundle, NULL};

static const char *constant_for(const mf_type *type) {
    return mf_stablehlo_dialect.constant_for(type) ? "mhlo.constant" : NULL;
}

/* Its custom syntax differs from StableHLO's op by op and version by version, while every version
 * reads the generic form. */
const mf_dialect mf_mhlo_dialect = {.name = "mhlo",
                                    .tables = tables,
                                    .attrs = attrs,
                                    .types = types,
                                    .tensors_only = true,
                                    .dense_dims = true,
                                    .prints_generic = true,
                                    .constant_for = constant_for,
                                    .base = &mf_stablehlo_dialect,
                                    .verify = mf_hlo_verify_types};
