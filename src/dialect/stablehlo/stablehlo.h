/* StableHLO, as https://openxla.org/stablehlo/spec defines it. Each file here is a family of ops,
 * with their syntax, inference, evaluation and generation. This is what they share. */
#ifndef MF_DIALECT_STABLEHLO_H
#define MF_DIALECT_STABLEHLO_H

#include "eval/composite.h"
#include "gen/generator.h"
#include "text/syntax.h"

extern const mf_op_def mf_hlo_elementwise_ops[];
extern const mf_op_def mf_hlo_decision_ops[];
extern const mf_op_def mf_hlo_representation_ops[];
extern const mf_op_def mf_hlo_random_ops[];
extern const mf_op_def mf_hlo_custom_call_ops[];
extern const mf_op_def mf_hlo_shape_ops[];
extern const mf_op_def mf_hlo_slice_ops[];
extern const mf_op_def mf_hlo_gather_ops[];
extern const mf_op_def mf_hlo_scatter_ops[];
extern const mf_op_def mf_hlo_reduce_ops[];
extern const mf_op_def mf_hlo_dot_ops[];
extern const mf_op_def mf_hlo_sort_ops[];
extern const mf_op_def mf_hlo_select_and_scatter_ops[];
extern const mf_op_def mf_hlo_map_ops[];
extern const mf_op_def mf_hlo_batch_norm_ops[];
extern const mf_op_def mf_hlo_fft_ops[];
extern const mf_op_def mf_hlo_triangular_ops[];
extern const mf_op_def mf_hlo_convolution_ops[];
extern const mf_op_def mf_hlo_control_ops[];
extern const mf_op_def mf_hlo_tuple_ops[];
extern const mf_op_def mf_hlo_dynamic_ops[];
extern const mf_op_def mf_hlo_collective_ops[];
extern const mf_op_def mf_hlo_transfer_ops[];
extern const mf_op_def mf_hlo_quantization_ops[];
extern const mf_op_def mf_hlo_einsum_ops[];

extern const mf_attr_def mf_hlo_comparison_direction, mf_hlo_comparison_type;
extern const mf_attr_def mf_hlo_rng_distribution, mf_hlo_rng_algorithm, mf_hlo_output_operand_alias;
extern const mf_attr_def mf_hlo_gather_dims, mf_hlo_scatter_dims;
extern const mf_attr_def mf_hlo_dot_dims, mf_hlo_dot_algorithm, mf_hlo_precision, mf_hlo_transpose,
    mf_hlo_fft_type, mf_hlo_conv_dims;
extern const mf_attr_def mf_hlo_channel_handle, mf_hlo_result_accuracy, mf_hlo_accuracy_mode;

/* The cases of mf_hlo_comparison_direction. */
typedef enum { MF_HLO_EQ, MF_HLO_NE, MF_HLO_GE, MF_HLO_GT, MF_HLO_LE, MF_HLO_LT } mf_hlo_direction;

/* The row's kernel for an element type: on i1, add is or. */
const mf_kernel *mf_hlo_kernel(const mf_op_def *def, mf_element element);
bool mf_hlo_is_total_order(const mf_op *compare);
void mf_hlo_set_total_order(mf_op *compare);
mf_predicate mf_hlo_predicate(const mf_op *op);

/* The `generate` of any elementwise row with a kernel. */
bool mf_hlo_generate_unary(mf_gen *gen, const mf_op_kind *kind);
bool mf_hlo_generate_binary(mf_gen *gen, const mf_op_kind *kind);

bool mf_hlo_generate_while(mf_gen *gen, const mf_op_kind *kind);

/* build.c: ops that generators build with. Each takes NULL and may give it, as mf_gen_emit does. */
extern const mf_dialect_gen mf_hlo_gen;
mf_value *mf_hlo_convert(mf_gen *gen, mf_value *value, mf_element element);
mf_value *mf_hlo_reshape(mf_gen *gen, mf_value *value, mf_dims shape);
mf_value *mf_hlo_broadcast(mf_gen *gen, mf_value *value, mf_dims dimensions, mf_dims shape);
mf_value *mf_hlo_slice(mf_gen *gen, mf_value *value, mf_dims starts, mf_dims limits,
                       mf_dims strides);
mf_value *mf_hlo_pad(mf_gen *gen, mf_value *value, mf_value *filler, mf_dims low, mf_dims high,
                     mf_dims interior);
/* Reads the window of these sizes at `starts`, or if there is an `update` overwrites it. */
mf_value *mf_hlo_dynamic_window(mf_gen *gen, mf_value *value, mf_value *update,
                                mf_value *const *starts, mf_dims sizes);
mf_value *mf_hlo_iota(mf_gen *gen, const mf_type *type, int64_t dimension);
mf_value *mf_hlo_compare(mf_gen *gen, mf_hlo_direction direction, mf_value *left, mf_value *right);
/* Sets a record from the values of its first fields. One of -1 dimensions is the integer at[0]. */
void mf_hlo_set_record(mf_op *op, const char *name, const mf_dims *fields, int count);
/* A tensor type of rank 0. */
const mf_type *mf_hlo_scalar_type(mf_gen *gen, mf_element element);
/* An integer type for indices, and indices of it for a dimension in which 0 to `last` are in range.
 * Now and then some are out of range. */
mf_element mf_hlo_index_element(mf_gen *gen);
mf_value *mf_hlo_indices(mf_gen *gen, mf_element element, mf_dims shape, int64_t last);
/* Ends the current region by returning the values, and goes back to `outer`. */
bool mf_hlo_leave(mf_gen *gen, mf_scope outer, mf_value *const *values, int count);

#endif
