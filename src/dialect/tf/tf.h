/* What the rows of the tf dialect share, and those of tfl with them. Every such row has an
 * mf_tf_row as its data, and mf_tf_infer and mf_tf_eval do what is common to all.
 *
 * Where TensorFlow raises an error at run time, the run is undefined: its compilers drop many of
 * those checks. Where its documentation is silent, the result is open. docs/tensorflow.md lists
 * each such choice. */
#ifndef MF_DIALECT_TF_TF_H
#define MF_DIALECT_TF_TF_H

#include "compute/elementwise.h"
#include "dialect/tf/signature.h"
#include "gen/generator.h"

/* One evaluation of one op. */
typedef struct {
    mf_frame *frame;
    const mf_op *op;
    const mf_numerics *numerics;
    const struct mf_tf_row *row;
    mf_tensors temporaries, results;
    mf_arena arena;
} mf_tf_step;

typedef enum {
    MF_TF_WRITES,
    MF_TF_READS,
    MF_TF_NAMES,     /* it only gives a handle */
    MF_TF_UNORDERED, /* it must run, but at no particular time */
} mf_tf_access;

typedef struct mf_tf_row {
    const char *signature;
    /* Gives each result's shape with mf_tf_give. It sees only tensors of numbers, unless the op has
     * MF_OWN_SHAPES. Without one, results are as declared. */
    mf_status (*infer)(mf_inference *in);
    /* Gives each result with mf_tf_out. */
    mf_status (*compute)(mf_tf_step *s);
    mf_classes computes; /* the types T that misfold evaluates it on; 0 for all */

    /* For functions that several rows share. */
    const mf_kernel *kernel;
    const mf_tensor *(*formula)(mf_tf_step *s, const mf_tensor *x, const mf_tensor *y);
    int variant;
    /* ULP that TensorFlow's kernels may be out by, in the operand and in the result, beyond what
     * the kernel's own envelope allows. */
    float slack[2];
    const mf_recipe *domain; /* of the operand, for the generator */

    mf_tf_access access; /* to its resource operands, if it has effects */

    const char *like; /* a tfl row is just this: the name of the tf op whose row it has */
} mf_tf_row;

/* NULL for an op of another dialect, or one without a row. */
const mf_tf_row *mf_tf_row_of_op(const mf_op *op);
/* That of its first operand of the type T, or else of its first; NULL if it has none. */
const mf_type *mf_tf_main_type(const mf_op *op);
mf_status mf_tf_infer(mf_inference *in);
bool mf_tf_tolerates(const mf_op *op);
mf_status mf_tf_eval(mf_frame *frame, const mf_op *op);

/* The fields of an op's row: its name and its counts, and those of its mf_tf_row. */
#define MF_TF_OP(name, operands_, results_, ...)                                                   \
    name, .operands = (operands_), .results = (results_), .infer = mf_tf_infer,                    \
          .eval = mf_tf_eval, .data = &(const mf_tf_row) {                                         \
        __VA_ARGS__                                                                                \
    }
#define MF_TF_MADE_BY(function, weight_) .generate = (function), .weight = (weight_)
#define MF_TF_FLAG(name, fallback)                                                                 \
    { name, MF_AS_BOOL, MF_OPTIONAL, NULL, fallback }
#define MF_TF_NUMBER(name, fallback)                                                               \
    { name, MF_AS_INT, MF_OPTIONAL, NULL, fallback }

/* An op that is ordered against no other, and yet is never pruned. */
#define MF_TF_MUST_EXECUTE "_InternalTestMustExecuteTrait_"

enum { MF_REALS = MF_INTS | MF_FLOATS };

/* For `infer`. */
mf_status mf_tf_give(mf_inference *in, mf_dims shape);
mf_status mf_tf_infer_like_first(mf_inference *in);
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
/* dims[first], ..., dims[end - 1]. */
mf_dims mf_tf_part(mf_dims dims, int first, int end);
/* With `removed` entries from `at` replaced by `inserted`. */
mf_dims mf_tf_splice(mf_dims dims, int at, int removed, mf_dims inserted);
mf_dims mf_tf_inverse(mf_dims permutation);

static inline int mf_tf_wrap_axis(int64_t axis, int rank) {
    return (int)(axis < 0 ? axis + rank : axis);
}

/* An attribute that the op's row may lack, as a tfl row may. */
int64_t mf_tf_int(const mf_op *op, const char *name);
double mf_tf_float(const mf_op *op, const char *name, double fallback);
void mf_tf_set_float(mf_op *op, const char *name, double value);
void mf_tf_set_text(mf_op *op, const char *name, const char *text);
/* "" if the op has no such string. */
const char *mf_tf_text(const mf_op *op, const char *name);

static inline bool mf_is_named(const mf_op *op, const char *name) {
    return op && mf_streq(op->name, name);
}

/* For `compute`. Tensors that it makes last until the op is done. */
static inline const mf_tensor *mf_tf_arg(const mf_tf_step *s, int index) {
    return mf_operand(s->frame, s->op, index);
}

static inline mf_dims mf_tf_shape(const mf_tf_step *s, int result) {
    return mf_result_shape(s->frame, s->op, result);
}

/* For working out again, from the operands' values, what `infer` worked out on its way. */
mf_inference mf_tf_recheck(mf_tf_step *s);
/* Takes over the reference. */
mf_tensor *mf_tf_keep(mf_tf_step *s, mf_tensor *tensor);
mf_status mf_tf_out(mf_tf_step *s, const mf_tensor *result);
/* The same for a new tensor, whose reference it takes. */
mf_status mf_tf_out_new(mf_tf_step *s, mf_tensor *result);
/* Ends the run as TensorFlow would, with an error. */
#define MF_TF_CHECK(s, condition, ...)                                                             \
    do {                                                                                           \
        if (!(condition))                                                                          \
            return mf_fail_at((s)->frame->error, MF_UNDEFINED, (s)->op, __VA_ARGS__);              \
    } while (0)
mf_status mf_tf_unsupported(mf_tf_step *s, const char *what);
/* Fails unless an operand holds integers that are all exact. */
mf_status mf_tf_require_indices(mf_tf_step *s, int operand);
/* Gives operand 0 in the shape of the result. */
mf_status mf_tf_compute_reshape(mf_tf_step *s);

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
