/* Changes to the types of a whole case, which the mutator and the reducer share. Those that return
 * false leave the case good only for freeing. */
#ifndef MF_EVAL_RETYPE_H
#define MF_EVAL_RETYPE_H

#include "eval/case.h"

/* As a new size: the dimension goes. */
enum { MF_NO_DIMENSION = -1 };

/* A change to every plain type, and to the data that has it. */
typedef struct {
    int64_t old_size, new_size;
    int dimension; /* or -1 for any */
    mf_element old_element, new_element;
} mf_retyping;

/* The case has one set of inputs, or none. It may no longer verify afterwards. */
bool mf_retype_case(mf_case *test, const mf_retyping *change);
/* Infers every result type again, after operands or attributes have changed. */
bool mf_infer_again(mf_op *function);
/* The nominal values converted to another type, and cut or repeated to another shape. */
mf_tensor *mf_refit(const mf_tensor *old, mf_element element, mf_dims shape);
/* What a change sees of a type: of a row-major memref of scalars, the tensor that it holds. */
const mf_type *mf_as_retyped(const mf_type *type);

#endif
