/* The tfl dialect. Most of its ops have the rows of tf's, under other names. */
#ifndef MF_DIALECT_TFL_TFL_H
#define MF_DIALECT_TFL_TFL_H

#include "dialect/tf/generate.h"

#define MF_TFL_LIKE(name, operands_, results_, tf_name)                                            \
    name, .operands = (operands_), .results = (results_), .like = "tf." tf_name
#define MF_TFL_FUSED                                                                               \
    { "fused_activation_function", MF_AS_DEFINED, MF_REQUIRED, &mf_tfl_activation }
#define MF_TFL_NUMBER(name, fallback)                                                              \
    { name, MF_AS_I32, MF_OPTIONAL, NULL, fallback }

extern const mf_op_def mf_tfl_layer_ops[], mf_tfl_quantization_ops[];

/* quantized.c. What an op's kernel does with quantised numbers. */
typedef enum {
    MF_TFL_UNQUANTIZED, /* it has none that misfold knows */
    MF_TFL_COPIES,      /* its operands and results have one scale and zero point */
    MF_TFL_READS,       /* its results are not quantised */
    MF_TFL_CONTRACTS,   /* an input, weights as operand 1, and perhaps a bias as the last */
    MF_TFL_MULTIPLIES,
    MF_TFL_ADDS,
    MF_TFL_RESCALES,
    MF_TFL_AVERAGES,
    MF_TFL_APPROXIMATES,
} mf_tfl_arithmetic;

mf_tfl_arithmetic mf_tfl_arithmetic_of(const mf_op_def *def);
/* Whether the result must have a certain scale and zero point, and which. */
bool mf_tfl_fixed_output(const mf_op_def *def, mf_element storage, double *scale,
                         int64_t *zero_point);
/* The dimension of the weights that may have a scale for each index. */
int mf_tfl_weights_axis(const mf_op *op);
mf_status mf_tfl_eval_quantized(mf_frame *frame, const mf_op *op);

/* generate.c. The first is for a row whose model in tf has a function that suits it. */
extern const mf_dialect_gen mf_tfl_gen;
typedef bool mf_tfl_generator(mf_gen *gen, const mf_op_kind *kind);
mf_tfl_generator mf_tfl_generate_as_tf, mf_tfl_generate_unary, mf_tfl_generate_binary,
    mf_tfl_generate_concatenation, mf_tfl_generate_pool, mf_tfl_generate_convolution,
    mf_tfl_generate_transposed, mf_tfl_generate_dense;
#define MF_TFL_MADE(how, weight) MF_TF_MADE_BY(mf_tfl_generate_##how, weight)

#endif
