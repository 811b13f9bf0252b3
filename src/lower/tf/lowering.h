/* The step from tf to StableHLO: what its rows are given, and what they build with. Every type is
 * static, and every shape operand a constant. New ops go in front of the one that is lowered. */
#ifndef MF_LOWER_TF_LOWERING_H
#define MF_LOWER_TF_LOWERING_H

#include "dialect/tf/passes/passes.h"

typedef struct mf_tf_lowering mf_tf_lowering;

typedef struct {
    const char *names; /* of ops, separated by spaces */
    /* Gives each result, with mf_hlo_give. Without it, the formula does. */
    void (*lower)(mf_tf_lowering *at);
    const char *formula;     /* see formula.c; or for `lower`, the name of an op */
    const char *on_integers; /* another formula, or NULL */
} mf_tf_lowering_row;

struct mf_tf_lowering {
    mf_op *op;
    mf_arena *arena;
    const mf_tf_lowering_row *row;
    mf_values results;
};

/* Each ends in one without names. */
extern const mf_tf_lowering_row mf_tf_formula_rows[], mf_tf_layout_rows[], mf_tf_contraction_rows[];

void mf_hlo_lower_formula(mf_tf_lowering *at);

static inline mf_value *mf_hlo_in(const mf_tf_lowering *at, int operand) {
    return mf_operand_value(at->op, operand);
}

static inline mf_dims mf_hlo_shape(const mf_value *value) {
    return mf_shape_of(value->type);
}

/* That of the next result. */
static inline mf_dims mf_hlo_wanted(const mf_tf_lowering *at) {
    return mf_shape_of(mf_result_type(at->op, at->results.count));
}

/* Reshapes it, if need be. */
void mf_hlo_give(mf_tf_lowering *at, mf_value *result);
/* For what the op's `infer` works out on its way. */
mf_inference mf_hlo_inference(mf_tf_lowering *at);
mf_dims mf_hlo_ints(const mf_tf_lowering *at, int operand);
/* An operand that holds axes of operand `of`, counted from the start. */
mf_dims mf_hlo_axes(const mf_tf_lowering *at, int operand, int of);

/* An op of StableHLO whose result has these elements and this shape. */
mf_op *mf_hlo_build(mf_tf_lowering *at, const char *name, mf_element element, mf_dims shape,
                    mf_value *const *operands, int count);
#define MF_HLO(at, name, like, shape, ...)                                                         \
    mf_hlo_build(at, name, (like)->type->element, shape, (mf_value *[]){__VA_ARGS__},              \
                 (int)(sizeof((mf_value *[]){__VA_ARGS__}) / sizeof(mf_value *)))
mf_value *mf_hlo_binary(mf_tf_lowering *at, const char *name, mf_value *x, mf_value *y);
/* `direction` is "LT" or the like. */
mf_value *mf_hlo_compared(mf_tf_lowering *at, const char *direction, mf_value *x, mf_value *y);
mf_value *mf_hlo_selected(mf_tf_lowering *at, mf_value *condition, mf_value *yes, mf_value *no);
/* Takes over `contents`, which has this shape or is a scalar. */
mf_value *mf_hlo_constant(mf_tf_lowering *at, mf_dims shape, mf_tensor *contents);
mf_value *mf_hlo_filled(mf_tf_lowering *at, mf_element element, mf_dims shape, mf_scalar value);
mf_value *mf_hlo_converted(mf_tf_lowering *at, mf_value *x, mf_element element);
mf_value *mf_hlo_reshaped(mf_tf_lowering *at, mf_value *x, mf_dims shape);
mf_value *mf_hlo_placed(mf_tf_lowering *at, mf_value *x, mf_dims dimensions, mf_dims shape);
/* As NumPy broadcasts. */
mf_value *mf_hlo_spread(mf_tf_lowering *at, mf_value *x, mf_dims shape);
mf_value *mf_hlo_counting(mf_tf_lowering *at, mf_element element, mf_dims shape, int dimension);
/* Gives the op a region that combines two scalars by the op `combiner`, or without one keeps the
 * second. */
void mf_hlo_combine_with(mf_tf_lowering *at, mf_op *op, const char *combiner);
mf_value *mf_hlo_identity(mf_tf_lowering *at, const char *combiner, mf_element element);
mf_value *mf_hlo_reduced(mf_tf_lowering *at, const char *combiner, mf_value *x, mf_dims axes);

#endif
