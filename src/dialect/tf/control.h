/* Loops and branches come in two forms: one has regions, and the other names functions. */
#ifndef MF_DIALECT_TF_CONTROL_H
#define MF_DIALECT_TF_CONTROL_H

#include "dialect/tf/tf.h"

typedef enum { MF_TF_NO_CONTROL, MF_TF_WHILE, MF_TF_IF, MF_TF_CASE, MF_TF_CALL } mf_tf_control;

/* Of an op of tf or tfl, in either form. */
mf_tf_control mf_tf_control_of(const mf_op *op);
/* A loop has its condition and then its body. */
int mf_tf_arm_count(const mf_op *op);
/* NULL if the module lacks the function. */
mf_op *mf_tf_arm_function(const mf_op *op, int arm);
/* Its region's block, or its function's first; NULL if there is none. */
mf_block *mf_tf_arm(const mf_op *op, int arm);
/* For the form that names functions. Set the arms in order. */
void mf_tf_set_arm(mf_op *op, int arm, const mf_op *function);
/* Whether it, or anything that it runs, has effects that other ops can see. */
bool mf_tf_is_stateful(const mf_op *op);

bool mf_tf_generate_while(mf_gen *gen, const mf_op_kind *kind);
bool mf_tf_generate_branches(mf_gen *gen, const mf_op_kind *kind);
bool mf_tf_generate_call(mf_gen *gen, const mf_op_kind *kind);

int mf_tf_choose_case(const mf_op *op, mf_scalar index);
/* The first operand that goes to its arms. */
int mf_tf_first_passed(const mf_op *op);

/* The function of a dataset that maps, and NULL for any other op. */
mf_op *mf_tf_map_function(const mf_op *op);
/* How many operands after its dataset such an op passes to that function. */
int mf_tf_count_captured(const mf_op *op);

#endif
