/* Generating quantised ops, as a quantiser makes them. A row's function has just made an op on
 * floats, whose values then calibrate the types of the op that takes its place. Its results are
 * dequantised for the next row, whose quantised op goes back to what was stored. */
#ifndef MF_DIALECT_QUANT_GENERATE_H
#define MF_DIALECT_QUANT_GENERATE_H

#include "dialect/quant/quant.h"
#include "gen/generator.h"

/* A dialect's ops, by their names within it. */
typedef struct {
    const char *quantize, *dequantize;
} mf_quant_ops;

typedef struct {
    mf_element storage;
    bool symmetric; /* its zero point is 0, and as `weights` it leaves out the least value */
    bool weights;
    int axis; /* or -1 */
} mf_quant_scheme;

/* A type for a float value. Most often it fits the contents, and at times it is one that optimisers
 * mishandle: it saturates, wastes its range, or has a power of two or an extreme zero point. */
const mf_type *mf_gen_calibrated(mf_gen *gen, const mf_value *real, mf_quant_scheme scheme);
/* What a float value was dequantised from, if that has this storage and one scale; or NULL. */
mf_value *mf_quantized_source(const mf_value *real, mf_element storage);
/* The value in a quantised type: its source, a constant, an argument or a conversion. May be NULL.
 */
mf_value *mf_gen_quantized(mf_gen *gen, mf_quant_ops ops, mf_value *real, const mf_type *like);
/* Its source, or else the value in a calibrated type. */
mf_value *mf_gen_activation(mf_gen *gen, mf_quant_ops ops, mf_value *real, mf_quant_scheme scheme);
/* Puts an op of this kind with these operands in the place of `op`, which has just been emitted.
 * Its float results have the elements of `like`, unless that is NULL. */
bool mf_gen_requantized(mf_gen *gen, mf_quant_ops ops, mf_op *op, const mf_op_kind *kind,
                        mf_value *const *operands, const mf_type *like);

#endif
