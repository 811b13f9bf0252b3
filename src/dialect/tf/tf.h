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
#include "ir/signature.h"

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

enum { MF_REALS = MF_INTS | MF_FLOATS };

/* For `infer`. */
mf_status mf_tf_infer_like_first(mf_inference *in);
mf_status mf_tf_infer_lines(mf_inference *in); /* the same, of a rank of 1 or more */
mf_status mf_tf_infer_alike(mf_inference *in); /* the one shape of all the operands */
mf_status mf_tf_infer_sized(mf_inference *in); /* the shape that operand 0 holds */
mf_status mf_tf_infer_scalar(mf_inference *in);
mf_status mf_tf_infer_broadcast(mf_inference *in); /* of all the operands */
mf_status mf_tf_broadcast_shapes(mf_inference *in, mf_dims a, mf_dims b, mf_dims *shape);
/* The integers in a shape operand of rank `most_rank` or less; MF_DYNAMIC where unknown. If not
 * even their number is known, gives a count of -1. */
mf_status mf_tf_read_ints(mf_inference *in, int operand, int most_rank, mf_dims *values);
/* A shape operand with one integer, or MF_DYNAMIC. */
mf_status mf_tf_read_int(mf_inference *in, int operand, int64_t *value);
/* The lower and the upper ends in a shape operand that has a pair for each of `count` dimensions.
 */
mf_status mf_tf_read_pairs(mf_inference *in, int operand, int count, mf_dims *ends);
/* Checks an axis that may count from the end, and makes it count from the start. */
mf_status mf_tf_check_axis(mf_inference *in, int64_t *axis, int rank);
bool mf_tf_are_known(mf_dims values);
/* Gives every result a rank, and no more. */
mf_status mf_tf_give_rank(mf_inference *in, int rank);

#define MF_TF_REQUIRE_RANK(in, operand, least, most)                                               \
    MF_REQUIRE(in, mf_in(in, operand)->rank >= (least) && mf_in(in, operand)->rank <= (most),      \
               "operand %d cannot have the rank %d", operand, mf_in(in, operand)->rank)
#define MF_TF_REQUIRE_ROOM(in, rank)                                                               \
    MF_REQUIRE(in, (rank) <= MF_MAX_RANK, "would have more than %d dimensions", MF_MAX_RANK)

/* Arithmetic on sizes that may be dynamic. */
static inline int64_t mf_tf_plus(int64_t a, int64_t b) {
    return a == MF_DYNAMIC || b == MF_DYNAMIC ? MF_DYNAMIC : mf_size_add(a, b);
}

static inline int64_t mf_tf_times(int64_t a, int64_t b) {
    return a == MF_DYNAMIC || b == MF_DYNAMIC ? MF_DYNAMIC : mf_size_multiply(a, b);
}

int64_t mf_tf_count(mf_dims shape);

/* An attribute that the op's row may lack, as a tfl row may. */
int64_t mf_tf_int(const mf_op *op, const char *name);
double mf_tf_float(const mf_op *op, const char *name, double fallback);
void mf_tf_set_float(mf_op *op, const char *name, double value);
void mf_tf_set_text(mf_op *op, const char *name, const char *text);
/* "" if the op has no such string. */
const char *mf_tf_text(const mf_op *op, const char *name);

/* For `compute`. */
/* Fails unless an operand holds integers that are all exact. */
mf_status mf_tf_require_indices(mf_step *s, int operand);
/* Gives the result whose element at each index is that of operand 0 at the `source` of the index.
 */
mf_status mf_tf_give_mapped(mf_step *s,
                            int64_t (*source)(const mf_step *s, int axis, int64_t index));
/* Gives operand 0 in the shape of the result. */
mf_status mf_tf_compute_reshape(mf_step *s);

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
    mf_tf_marker_ops[];

#endif
