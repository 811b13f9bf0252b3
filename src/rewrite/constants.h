/* What a pass knows of which values are constant, and the evaluation of ops on them. */
#ifndef MF_REWRITE_CONSTANTS_H
#define MF_REWRITE_CONSTANTS_H

#include "eval/interpreter.h"

/* It must not move between its start and its end. */
typedef struct {
    mf_limits limits;
    mf_error error;
    mf_frame frame;
    MF_ARRAY(bool) known; /* by value id */
} mf_constants;

void mf_constants_start(mf_constants *constants);
void mf_constants_end(mf_constants *constants);

/* Borrowed, and NULL if it is not known. The result of a constant op always is, if it is small. */
const mf_tensor *mf_known(mf_constants *constants, const mf_value *value);
/* With NULL, or with contents that do not suit it, the value is forgotten. */
void mf_know(mf_constants *constants, const mf_value *value, const mf_tensor *contents);
/* Learns the results of an op without regions or effects, if its operands are known and they are
 * small and defined. Otherwise it forgets them. */
void mf_learn_results(mf_constants *constants, const mf_op *op);

/* Whether it is plain, and small enough to work out while compiling. */
bool mf_is_foldable_type(const mf_type *type);

#endif
