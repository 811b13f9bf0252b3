/* What the dialects share in evaluating an op on quantised tensors, whose values are the integers
 * that are stored. Most often the op's own row runs on the real numbers that those stand for. */
#ifndef MF_DIALECT_QUANT_EVALUATE_H
#define MF_DIALECT_QUANT_EVALUATE_H

#include "compute/quantize.h"
#include "dialect/quant/quant.h"
#include "eval/composite.h"

/* How a dialect reads a quantised type. */
typedef struct {
    mf_ties ties;
    bool single_scales; /* they are f32, whatever digits the text has */
} mf_quant_reading;

/* For a tensor of this type and shape. Its scale is an f64. */
mf_status mf_quantization_of(mf_step *s, const mf_type *type, mf_dims shape,
                             mf_quant_reading reading, mf_quantization *quantization);
/* An operand as the numbers that it stands for, if it is quantised; and otherwise as it is. */
mf_status mf_real_operand(mf_step *s, int operand, mf_quant_reading reading, mf_element real,
                          mf_term *value);
/* Gives the next result, and quantises it if its type says so. */
mf_status mf_out_real(mf_step *s, mf_term value, mf_quant_reading reading, float slack);
/* The `compute` of a constant whose value is written as its stored integers. */
mf_status mf_compute_stored(mf_step *s);

/* The step's op with other types. */
typedef struct {
    const mf_term *operands; /* an empty tuple is `none` */
    mf_element real;         /* of the results that are quantised */
    const char *reset;       /* an enumeration that takes its first case; or NULL */
} mf_twin;

/* Verifies and runs it under the step's numerics, and gives each of its results. */
mf_status mf_eval_twin(mf_step *s, mf_twin twin, mf_term *results);
/* Dequantises the operands, runs the op, and quantises its results. */
mf_status mf_compute_on_reals(mf_step *s, mf_quant_reading reading, mf_element real, float slack);

#endif
