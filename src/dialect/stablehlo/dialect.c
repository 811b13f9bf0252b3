#include "dialect/all.h"
#include "dialect/stablehlo/refine.h"
#include "dialect/stablehlo/types.h"

static const mf_op_table tables[] = {
    mf_hlo_elementwise_ops,
    mf_hlo_decision_ops,
    mf_hlo_representation_ops,
    mf_hlo_random_ops,
    mf_hlo_custom_call_ops,
    mf_hlo_shape_ops,
    mf_hlo_slice_ops,
    mf_hlo_gather_ops,
    mf_hlo_scatter_ops,
    mf_hlo_reduce_ops,
    mf_hlo_dot_ops,
    mf_hlo_convolution_ops,
    mf_hlo_sort_ops,
    mf_hlo_select_and_scatter_ops,
    mf_hlo_map_ops,
    mf_hlo_batch_norm_ops,
    mf_hlo_fft_ops,
    mf_hlo_triangular_ops,
    mf_hlo_control_ops,
    mf_hlo_tuple_ops,
    mf_hlo_dynamic_ops,
    mf_hlo_collective_ops,
    mf_hlo_transfer_ops,
    mf_hlo_quantization_ops,
    mf_hlo_einsum_ops,
    NULL,
};

static const mf_attr_def *const attrs[] = {
    &mf_hlo_comparison_direction,
    &mf_hlo_comparison_type,
    &mf_hlo_rng_distribution,
    &mf_hlo_rng_algorithm,
    &mf_hlo_output_operand_alias,
    &mf_hlo_gather_dims,
    &mf_hlo_scatter_dims,
    &mf_hlo_dot_dims,
    &mf_hlo_dot_algorithm,
    &mf_hlo_precision,
    &mf_hlo_conv_dims,
    &mf_hlo_transpose,
    &mf_hlo_fft_type,
    &mf_hlo_channel_handle,
    &mf_hlo_result_accuracy,
    &mf_hlo_accuracy_mode,
    &mf_hlo_bounds,
    &mf_hlo_type_extensions,
    NULL,
};

static const mf_type_def *const types[] = {&mf_hlo_token, &mf_hlo_future, NULL};

static const mf_pass *const passes[] = {&mf_hlo_refine_arguments_pass, &mf_hlo_refine_shapes_pass,
                                        NULL};

static const char *constant_for(const mf_type *type) {
    return mf_is_tensor(type) && (mf_type_class(type) & (MF_ANY_ELEMENT | MF_QUANTIZED))
               ? "stablehlo.constant"
               : NULL;
}

extern const char mf_stablehlo_rules[];

const mf_dialect mf_stablehlo_dialect = {.name = "stablehlo",
                                         .rules = mf_stablehlo_rules,
                                         .tables = tables,
                                         .attrs = attrs,
                                         .types = types,
                                         .tensors_only = true,
                                         .constant_for = constant_for,
                                         .plain_ops = "stablehlo.abs stablehlo.not",
                                         .gen = &mf_hlo_gen,
                                         .passes = passes,
                                         .verify = mf_hlo_verify_types,
                                         .eval_quantized = mf_hlo_eval_quantized};
