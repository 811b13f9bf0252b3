#include "dialect/all.h"
#include "dialect/tf/generate.h"
#include "dialect/tf/passes/passes.h"

static const mf_op_table tables[] = {
    mf_tf_elementwise_ops, mf_tf_conversion_ops, mf_tf_activation_ops,  mf_tf_normalization_ops,
    mf_tf_reduction_ops,   mf_tf_matmul_ops,     mf_tf_convolution_ops, mf_tf_pooling_ops,
    mf_tf_source_ops,      mf_tf_shape_ops,      mf_tf_join_ops,        mf_tf_slice_ops,
    mf_tf_pad_ops,         mf_tf_image_ops,      mf_tf_gather_ops,      mf_tf_scatter_ops,
    mf_tf_variable_ops,    mf_tf_list_ops,       mf_tf_dataset_ops,     mf_tf_control_ops,
    mf_tf_string_ops,      mf_tf_example_ops,    mf_tf_marker_ops,      NULL,
};

static const mf_pass *const passes[] = {
    &mf_tf_shape_inference_pass,
    &mf_tf_one_use_pass,
    &mf_tf_drop_invariant_pass,
    &mf_tf_drop_invariant_in_cluster_pass,
    &mf_tf_to_regions_pass,
    &mf_tf_to_functional_pass,
    &mf_tf_to_scf_pass,
    &mf_tf_fold_conditions_pass,
    &mf_tf_unused_results_pass,
    &mf_tf_to_switch_merge_pass,
    &mf_tf_show_effects_pass,
    &mf_tf_shuffle_pass,
    &mf_tf_promote_pass,
    &mf_tf_replicate_pass,
    &mf_tf_break_up_pass,
    &mf_tf_coarsening_pass,
    &mf_tf_to_executor_pass,
    &mf_tf_from_executor_pass,
    &mf_tf_graph_pruning_pass,
    &mf_tf_by_host_pass,
    NULL,
};

static const char *constant_for(const mf_type *type) {
    return mf_is_tensor(type) && (mf_type_class(type) & (MF_ANY_ELEMENT | MF_STRINGS)) ? "tf.Const"
                                                                                       : NULL;
}

static mf_span name_result(const mf_op *op, int index) {
    bool named = op->results.count > 1 && op->def->results != MF_MANY && op->def->signature;
    mf_ports ports =
        mf_ports_of(named ? op->def->signature : "", MF_OUTPUT_PORTS, op->results.count);
    return ports.count == op->results.count ? ports.at[index].name : (mf_span){0};
}

extern const char mf_tf_rules[];

const mf_dialect mf_tf_dialect = {.name = "tf",
                                  .tables = tables,
                                  .rules = mf_tf_rules,
                                  .tensors_only = true,
                                  .array_dims = true,
                                  .fails_at_run_time = true,
                                  .partial = true,
                                  .name_result = name_result,
                                  .simplify = mf_tf_fold_condition,
                                  .tolerates = mf_tf_tolerates,
                                  .type_prefix = "!tf_type.",
                                  .constant_for = constant_for,
                                  .plain_ops = "tf.Abs tf.LogicalNot",
                                  .passes = passes,
                                  .gen = &mf_tf_gen};
