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

#endif
