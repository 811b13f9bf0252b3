/* Comparison and selection. */
#ifndef MF_COMPUTE_COMPARE_H
#define MF_COMPUTE_COMPARE_H

#include "tensor/tensor.h"

/* How two values stand to each other. A predicate is the set of relations for which it holds. */
typedef unsigned mf_relations;
enum { MF_LESS = 1, MF_EQUAL = 2, MF_GREATER = 4, MF_UNORDERED = 8 };

typedef struct {
    mf_relations holds;
    bool total_order; /* of floats: -NaN, -inf, ..., -0, +0, ..., inf, NaN */
    bool reflexive;   /* the operands are one value of the program, not just two equal ones */
} mf_predicate;

/* The operands have one type and shape. Complex numbers are ordered as (real, imaginary) pairs. */
mf_tensor *mf_compare(const mf_numerics *numerics, mf_predicate predicate, const mf_tensor *a,
                      const mf_tensor *b);
/* `condition` has the shape of the others, or rank 0. */
mf_tensor *mf_select(const mf_numerics *numerics, const mf_tensor *condition, const mf_tensor *yes,
                     const mf_tensor *no);
/* Widens `tensor`, whose reference it takes, to permit what `other` does. */
mf_tensor *mf_widen(const mf_numerics *numerics, mf_tensor *tensor, const mf_tensor *other);

#endif
