/* The builtin types that have rows. */
#ifndef MF_DIALECT_BUILTIN_BUILTIN_H
#define MF_DIALECT_BUILTIN_BUILTIN_H

#include "ir/strided.h"
#include "ir/type.h"

/* A vector of elements that misfold computes on is a tensor that goes by this row. Any other has
 * the parameter "tensor". */
extern const mf_type_def mf_vector_type;
const mf_type *mf_vector_of(mf_arena *arena, mf_element element, mf_dims shape);

extern const mf_type_def *const mf_builtin_types[];

/* With the shape and elements of `tensor`. `layout` is NULL for the row-major one. */
const mf_type *mf_memref_type(mf_arena *arena, const mf_type *tensor, const mf_view *layout);

#endif
