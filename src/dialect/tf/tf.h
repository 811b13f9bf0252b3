/* What the rows of the tf dialect share, and those of tfl with them. Each has a signature,
 * and a `compute` that mf_tf_eval calls.
 *
 * Where TensorFlow raises an error at run time, the run is undefined: its compilers drop many of
 * those checks. Where its documentation is silent, the result is open. docs/tensorflow.md lists
 * each such choice. */
#ifndef MF_DIALECT_TF_TF_H
#define MF_DIALECT_TF_TF_H

#include "eval/composite.h"
#include "gen/generator.h"
#include "ir/framework.h"

bool mf_tf_tolerates(const mf_op *op);
mf_status mf_tf_eval(mf_frame *frame, const mf_op *op);

/* A row's name and counts, and then its fields from `signature` on. */
#define MF_TF_OP(name, operands_, results_, ...)                                                   \
    name, .operands = (operands_), .results = (results_), .eval = mf_tf_eval,                      \
          .signature = __VA_ARGS__
#define MF_TF_MADE_BY(function, weight_) .generate = (function), .weight = (weight_)
#define MF_TF_FLAG(name, fallback)                                                                 \
    { name, MF_AS_BOOL, MF_OPTIONAL, NULL, fallback }
#define MF_TF_NUMBER(name, fallback)                                                               \
    { name, MF_AS_INT, MF_OPTIONAL, NULL, fallback }

/* An op that is ordered against no other, and yet is never pruned. */
#define MF_TF_MUST_EXECUTE "_InternalTestMustExecuteTrait_"

/* For `infer`. */
mf_status mf_tf_infer_like_first(mf_inference *in);
mf_status mf_tf_infer_lines(mf_inference *in); /* the same, of a rank of 1 or more */
mf_status mf_tf_infer_alike(mf_inference *in); /* the one shape of all the operands */
mf_status mf_tf_infer_sized(mf_inference *in); /* the shape that operand 0 holds */
mf_status mf_tf_infer_scalar(mf_inference *in);
mf_status mf_tf_infer_broadcast(mf_inference *in); /* of all the operands */
/* The lower and the upper ends in a shape operand that has a pair for each of `count` dimensions.
 */
mf_status mf_tf_read_pairs(mf_inference *in, int operand, int count, mf_dims *ends);
/* Gives every result a rank, and no more. */
mf_status mf_tf_give_rank(mf_inference *in, int rank);

/* An attribute that the op's row may lack, as a tfl row may. */
int64_t mf_tf_int(const mf_op *op, const char *name);
/* The layout and the padding of images. */
extern const mf_attr_def mf_tf_data_format, mf_tf_padding;
enum { MF_TF_NHWC, MF_TF_NCHW, MF_TF_NDHWC, MF_TF_NCDHW };
enum { MF_TF_SAME, MF_TF_VALID, MF_TF_EXPLICIT };
#define MF_TF_DATA_FORMAT                                                                          \
    { "data_format", MF_AS_DEFINED, MF_OPTIONAL, &mf_tf_data_format }

static inline int mf_tf_channel_axis(const mf_op *op, int rank) {
    int64_t format = mf_tf_int(op, "data_format");
    return (format == MF_TF_NCHW || format == MF_TF_NCDHW) && rank > 2 ? 1 : rank - 1;
}

/* tfl's fused activations. */
extern const mf_attr_def mf_tfl_activation;
enum { MF_TFL_NONE, MF_TFL_RELU, MF_TFL_RELU_N1_TO_1, MF_TFL_RELU6, MF_TFL_TANH };

extern const mf_op_def mf_tf_elementwise_ops[], mf_tf_conversion_ops[], mf_tf_activation_ops[],
    mf_tf_normalization_ops[], mf_tf_reduction_ops[], mf_tf_matmul_ops[], mf_tf_convolution_ops[],
    mf_tf_pooling_ops[], mf_tf_source_ops[], mf_tf_shape_ops[], mf_tf_join_ops[], mf_tf_slice_ops[],
    mf_tf_pad_ops[], mf_tf_image_ops[], mf_tf_gather_ops[], mf_tf_scatter_ops[],
    mf_tf_variable_ops[], mf_tf_list_ops[], mf_tf_dataset_ops[], mf_tf_control_ops[],
    mf_tf_string_ops[], mf_tf_example_ops[], mf_tf_marker_ops[];

#endif
