/* The generators of scf, and the parts of them that cf shares. Their bodies are made of arith. */
#ifndef MF_DIALECT_SCF_GENERATE_H
#define MF_DIALECT_SCF_GENERATE_H

#include "dialect/arith/arith.h"

bool mf_scf_generate_if(mf_gen *gen, const mf_op_kind *kind);
bool mf_scf_generate_switch(mf_gen *gen, const mf_op_kind *kind);
bool mf_scf_generate_execute(mf_gen *gen, const mf_op_kind *kind);
bool mf_scf_generate_for(mf_gen *gen, const mf_op_kind *kind);
bool mf_scf_generate_while(mf_gen *gen, const mf_op_kind *kind);
bool mf_scf_generate_parallel(mf_gen *gen, const mf_op_kind *kind);

/* A counter that reaches its bound in a few trips, or none. */
typedef struct {
    mf_value *lower, *upper, *step;
} mf_scf_bounds;

mf_scf_bounds mf_scf_gen_bounds(mf_gen *gen, mf_element element);
mf_element mf_scf_gen_counter(mf_gen *gen);
/* Whether a counter has yet to reach `upper`, asked in one of several ways. */
mf_value *mf_scf_gen_test(mf_gen *gen, mf_value *counter, mf_value *upper);
mf_value *mf_scf_gen_condition(mf_gen *gen);
/* A scalar that is often one of the `count` distinct values put in `cases`. */
mf_value *mf_scf_gen_selector(mf_gen *gen, mf_element element, int64_t *cases, int count);
/* Something for a loop to carry, or for a branch to give. */
mf_value *mf_scf_gen_any(mf_gen *gen);
/* What a carried value becomes on the next trip. */
mf_value *mf_scf_gen_next(mf_gen *gen, mf_value *carried);

#endif
