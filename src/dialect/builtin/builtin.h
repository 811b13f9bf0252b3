/* The builtin types that have rows. */
#ifndef MF_DIALECT_BUILTIN_BUILTIN_H
#define MF_DIALECT_BUILTIN_BUILTIN_H

#include "ir/type.h"

/* A vector of fixed size, of elements that misfold computes on, is a tensor that goes by this row.
 * Any other has the parameters "tensor" and "scalable", which lists dimensions. */
extern const mf_type_def mf_vector_type;
extern const mf_type_def *const mf_builtin_types[];

#endif
