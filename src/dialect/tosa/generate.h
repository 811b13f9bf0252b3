/* What the generators of tosa's rows share. They make each op as the module's release has it. */
#ifndef MF_DIALECT_TOSA_GENERATE_H
#define MF_DIALECT_TOSA_GENERATE_H

#include "dialect/tosa/tosa.h"
#include "gen/generator.h"

extern const mf_dialect_gen mf_tosa_gen;

/* A generated row's `data`. */
typedef struct {
    const char *types; /* that the specification gives its first operand. MLIR takes more */
    bool only_those;   /* no pass of MLIR's gives any other a meaning */
    int since, until;  /* the releases that have the op; 0 for no end */
} mf_tosa_row;

#define MF_TOSA_MADE_BY(generate_, weight_, ...)                                                   \
    .generate = (generate_), .weight = (weight_), .data = &(const mf_tosa_row) {                   \
        __VA_ARGS__                                                                                \
    }
#define MF_TOSA_FLOAT_TYPES "f32 f16 bf16"
#define MF_TOSA_INT_TYPES "i32 i8 i16"
#define MF_TOSA_NUMBER_TYPES MF_TOSA_FLOAT_TYPES " " MF_TOSA_INT_TYPES
#define MF_TOSA_ALL_TYPES MF_TOSA_NUMBER_TYPES " i1"

static inline bool mf_tosa_has_operands(const mf_gen *gen) {
    return mf_tosa_release(gen->module) >= MF_TOSA_1;
}

static inline bool mf_tosa_keeps_to_specification(const mf_gen *gen) {
    return gen->options->habits & MF_VALIDATES;
}

static inline mf_dims mf_tosa_shape_of(const mf_value *value) {
    return mf_shape_of(value->type);
}

/* A first operand for the row. */
mf_value *mf_tosa_pick(mf_gen *gen, const mf_op_kind *kind, int least_rank, int greatest_rank);
/* A value of this element type and shape: one that there is, or a fresh one. */
mf_value *mf_tosa_typed(mf_gen *gen, mf_element element, mf_dims shape);
mf_value *mf_tosa_fresh(mf_gen *gen, mf_element element, mf_dims shape, mf_recipe recipe);
/* Emits an op whose result has this element type, and the shape that it implies. */
mf_value *mf_tosa_emit_as(mf_gen *gen, mf_op *op, mf_element element);
mf_value *mf_tosa_cast(mf_gen *gen, mf_value *value, mf_element element);
mf_value *mf_tosa_reshape(mf_gen *gen, mf_value *value, mf_dims shape);

/* A string, in the releases that have no enumerations. */
const mf_attr *mf_tosa_case_attr(mf_gen *gen, const mf_attr_def *def, int value);

/* These give a detached op one more parameter. */
void mf_tosa_add_constant(mf_gen *gen, mf_op *op, mf_element element, mf_dims shape,
                          const int64_t *values);
void mf_tosa_add_list(mf_gen *gen, mf_op *op, const char *name, mf_dims list);
void mf_tosa_add_axis(mf_gen *gen, mf_op *op, int axis);
/* Sometimes, if the row has one. */
void mf_tosa_add_nan_mode(mf_gen *gen, mf_op *op);
int64_t mf_tosa_choose_zero_point(mf_gen *gen, mf_element element);
/* The two fields of `record`, for values of these types. */
void mf_tosa_add_zero_points(mf_gen *gen, mf_op *op, const mf_attr_def *record, mf_element first,
                             mf_element second);
/* Padding for a window of this extent, such that the stride divides what it slides over. */
void mf_tosa_choose_padding(mf_gen *gen, int64_t size, int64_t extent, int64_t stride, int64_t most,
                            mf_dims *pad);

#endif
