/* Quantised element types. The parameters of !quant.uniform are:
 *
 *   storage          an integer type, whose u8 is ui8 and whose si8 is i8; or a float type
 *   least, greatest  of the storage, if that is an integer or they are written
 *   expressed        a float type
 *   axis             if there is a scale for each index of one dimension
 *   blocks           or else dimensions and block sizes in turn, if there is one for each block
 *   scales           a float, or nested arrays of them
 *   zero_points      integers, laid out as the scales are */
#ifndef MF_DIALECT_QUANT_QUANT_H
#define MF_DIALECT_QUANT_QUANT_H

#include "ir/type.h"

extern const mf_type_def mf_quant_uniform;

/* A type with integer storage, and one scale or one for each index of a dimension. */
typedef struct {
    mf_element storage, expressed;
    int64_t least, greatest;
    int axis, count; /* -1 and 1 for one scale */
    double *scales;  /* these two lie in an arena */
    int64_t *zero_points;
} mf_quant_parameters;

/* Of f32, over the whole range of the storage. The scales are yet to be set. */
mf_quant_parameters mf_quant_parameters_in(mf_arena *arena, mf_element storage, int axis,
                                           int count);
/* False unless it is a tensor of such a type. */
bool mf_read_quantized(mf_arena *arena, const mf_type *type, mf_quant_parameters *parameters);
const mf_type *mf_quantized_type(mf_arena *arena, const mf_quant_parameters *parameters,
                                 mf_dims shape);

#endif
