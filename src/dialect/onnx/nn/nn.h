/* The parts of layers that several rows are made of, fused ones among them. Images have their
 * channels second. */
#ifndef MF_DIALECT_ONNX_NN_NN_H
#define MF_DIALECT_ONNX_NN_NN_H

#include "compute/image.h"
#include "dialect/onnx/generate.h"

/* Products as in NumPy, where either side may be a vector. */
mf_status mf_onnx_matmul_shape(mf_inference *in, mf_dims left, mf_dims right, mf_dims *shape);
mf_status mf_onnx_matmul(mf_step *s, mf_term left, mf_term right, mf_term *product);
/* For a row with Gemm's operands and attributes. */
#define MF_ONNX_GEMM_ATTRS                                                                         \
    MF_ONNX_FLOAT("alpha"), MF_ONNX_FLOAT("beta"), MF_ONNX_INT("transA", 0),                       \
        MF_ONNX_INT("transB", 0)
mf_status mf_onnx_infer_gemm(mf_inference *in);
mf_status mf_onnx_gemm(mf_step *s, mf_term *result);

/* The attributes that say where a window goes. A pool has "ceil_mode" too. */
#define MF_ONNX_WINDOW_ATTRS                                                                       \
    MF_ONNX_TEXT("auto_pad"), MF_ONNX_INTS("dilations"), MF_ONNX_INTS("kernel_shape"),             \
        MF_ONNX_INTS("pads"), MF_ONNX_INTS("strides")
#define MF_ONNX_CONV_ATTRS MF_ONNX_WINDOW_ATTRS, MF_ONNX_INT("group", 1)
enum { MF_ONNX_NOTSET, MF_ONNX_VALID, MF_ONNX_SAME_UPPER, MF_ONNX_SAME_LOWER };
#define MF_ONNX_AUTO_PADS MF_WORDS("NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER")

/* A list with an entry of `least` or more for each of `count` dimensions; all `least` if absent. */
mf_status mf_onnx_window_list(mf_inference *in, const char *name, int count, int64_t least,
                              mf_dims *list);
/* From the attributes "strides", "dilations" and "pads" alone. */
mf_status mf_onnx_read_sliding(mf_inference *in, mf_dims sizes, mf_sliding *sliding);
/* The same, with all else of the window but its automatic padding and its counts. */
mf_status mf_onnx_begin_window(mf_inference *in, mf_dims image, mf_dims sizes,
                               mf_image_window *window);
/* Sizes may be dynamic. The result's shape is mf_window_result of it. */
mf_status mf_onnx_plan_window(mf_inference *in, mf_dims image, mf_dims sizes,
                              mf_image_window *window);
/* For a row with MF_ONNX_CONV_ATTRS. `bias` may be NULL. */
mf_status mf_onnx_convolution_shape(mf_inference *in, mf_dims image, mf_dims filter,
                                    mf_dims *shape);
mf_status mf_onnx_convolve(mf_step *s, mf_term image, mf_term filter, mf_term bias,
                           mf_term *result);

/* Each may add attributes to an op that has its operands. */
mf_value *mf_onnx_pick_image(mf_gen *gen, mf_classes classes);
mf_dims mf_onnx_window_sizes(mf_gen *gen, mf_dims image);
void mf_onnx_choose_window(mf_gen *gen, mf_op *op, mf_dims sizes, bool dilates);
/* Chooses the attribute "group", and gives a filter's shape. */
mf_dims mf_onnx_choose_filter(mf_gen *gen, mf_op *op, mf_dims image);

typedef struct {
    mf_term normalized, mean, variance, inverse_deviation;
} mf_onnx_moments;

/* (x - mean) / sqrt(variance + epsilon) over these axes. Unless `centred`, the mean is zero. The
 * variance may be taken in one pass, as ONNX's own definitions take it. */
mf_onnx_moments mf_onnx_normalize(mf_step *s, mf_term x, mf_dims axes, double epsilon,
                                  bool centred);
/* The attribute "approximate" picks the formula, if the row has it. */
mf_term mf_onnx_gelu(mf_step *s, mf_term x);
/* A float attribute's default is a decimal in ONNX's text and an f32 in its schema. If the op
 * leaves this one out, an f64 that is in proportion to it is widened to permit both. */
mf_term mf_onnx_near_default(mf_step *s, mf_term x, const char *name);
mf_term mf_onnx_swish(mf_step *s, mf_term x, double alpha);
/* Relu, LeakyRelu, Tanh, Sigmoid, HardSigmoid and the others that a recurrent or a fused op may
 * name. A parameter that is NAN has its usual value. Gives NULL for an unknown name. */
mf_term mf_onnx_activate(mf_step *s, const char *name, mf_term x, double alpha, double beta);
/* How many of those two the activation takes; -1 for an unknown name. */
int mf_onnx_count_parameters(const char *name);
/* The values and the i64 places of the first `k` along an axis. The earlier of two equals wins. */
void mf_onnx_top(mf_step *s, mf_term x, int axis, int64_t k, bool largest, mf_term top[2]);

/* Heads are laid out as [batch, heads, tokens, width]. An operand of rank 3 has them side by side
 * in its last dimension, and one of rank 4 is taken as it is. */
mf_status mf_onnx_heads_shape(mf_inference *in, int operand, int64_t heads, mf_dims *shape);
mf_term mf_onnx_by_head(mf_step *s, mf_term x, int64_t heads);
mf_term mf_onnx_heads_joined(mf_step *s, mf_term x);
/* Repeats each in its place, until there are so many. */
mf_term mf_onnx_heads_repeated(mf_step *s, mf_term x, int64_t heads);

/* Keys' cubic, with the coefficient `a`. */
double mf_onnx_cubic_weight(double distance, double a);
/* Weights in f64, each of which an engine may have off by its error. */
mf_term mf_onnx_rough_weights(mf_step *s, mf_term weights, mf_term errors, mf_element element);

#endif
