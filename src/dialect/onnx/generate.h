/* What the onnx dialect's generators build with. Each function passes a NULL on. */
#ifndef MF_DIALECT_ONNX_GENERATE_H
#define MF_DIALECT_ONNX_GENERATE_H

#include "dialect/onnx/row.h"
#include "gen/generator.h"

extern const mf_dialect_gen mf_onnx_gen;

#define MF_ONNX_BEGIN(gen, name, ...) MF_GEN_OP(gen, mf_gen_kind(gen, name), __VA_ARGS__)
#define MF_ONNX_EMIT(gen, kind, ...) mf_onnx_emit(gen, MF_GEN_OP(gen, kind, __VA_ARGS__))
#define MF_ONNX_GEN(gen, name, ...) MF_ONNX_EMIT(gen, mf_gen_kind(gen, name), __VA_ARGS__)

/* The case's opset, which is drawn when it is first asked for. */
int mf_onnx_gen_opset(mf_gen *gen);
/* As mf_gen_emit, but shapes follow from what shape operands hold now, constant or not. */
mf_value *mf_onnx_emit_many(mf_gen *gen, mf_op *op, int results);

static inline mf_value *mf_onnx_emit(mf_gen *gen, mf_op *op) {
    return mf_onnx_emit_many(gen, op, 1);
}

/* These return the op. */
mf_op *mf_onnx_with_int(mf_op *op, const char *name, int64_t value);
mf_op *mf_onnx_with_ints(mf_op *op, const char *name, mf_dims values);
mf_op *mf_onnx_with_float(mf_op *op, const char *name, double value);
mf_op *mf_onnx_with_text(mf_op *op, const char *name, const char *text);
/* Adds an input at its place, with onnx.NoValue for those that are left out before it. */
mf_op *mf_onnx_with_input(mf_gen *gen, mf_op *op, int place, mf_value *value);
/* With this chance, and if the opset is `since` or later, sets an integer to 1. Says if it did. */
bool mf_onnx_maybe(mf_gen *gen, mf_op *op, const char *flag, int since, int percent);
const char *mf_onnx_any_word(mf_gen *gen, const char *const *words);

/* As mf_gen_pick, but seldom a constant: the ops on one are folded before they can be fused. */
mf_value *mf_onnx_pick_among(mf_gen *gen, mf_classes classes, int least_rank, int greatest_rank);
/* The same, of the classes that the row computes on. */
mf_value *mf_onnx_pick(mf_gen *gen, const mf_op_kind *kind, int least_rank, int greatest_rank);
/* A value with the elements of `like`: any; a fresh one from a recipe; one that is most often a
 * constant, as fusions want; the same from a recipe; and a constant of rank 0. */
mf_value *mf_onnx_shaped(mf_gen *gen, const mf_value *like, mf_dims shape);
mf_value *mf_onnx_fresh(mf_gen *gen, const mf_value *like, mf_dims shape, mf_recipe recipe);
mf_value *mf_onnx_weights(mf_gen *gen, const mf_value *like, mf_dims shape);
mf_value *mf_onnx_weights_from(mf_gen *gen, const mf_value *like, mf_dims shape, mf_recipe recipe);
mf_value *mf_onnx_number(mf_gen *gen, const mf_value *like, double number);
/* A shape that broadcasts to this one; and one that broadcasts with it. */
mf_dims mf_onnx_lesser_shape(mf_gen *gen, mf_dims shape);
mf_dims mf_onnx_partner_shape(mf_gen *gen, mf_dims shape);
/* Axes as users may write them: now and then from the end. */
int64_t mf_onnx_spell_axis(mf_gen *gen, int64_t axis, int rank);
mf_dims mf_onnx_spell_axes(mf_gen *gen, mf_dims axes, int rank);
int64_t mf_onnx_any_axis(mf_gen *gen, int rank);
/* A constant vector of i64. */
mf_value *mf_onnx_ints(mf_gen *gen, mf_dims values);
/* The same, or at times the Shape of a value. */
mf_value *mf_onnx_sizes(mf_gen *gen, mf_dims shape);
/* Places among `size`, which at times count from the end. */
mf_value *mf_onnx_indices(mf_gen *gen, mf_element element, mf_dims shape, int64_t size);
mf_element mf_onnx_index_element(mf_gen *gen);

/* Ops that others are built from, spelled for the case's opset. */
mf_value *mf_onnx_cast(mf_gen *gen, mf_value *x, mf_element element);
mf_value *mf_onnx_reshape(mf_gen *gen, mf_value *x, mf_dims shape);
mf_value *mf_onnx_transpose(mf_gen *gen, mf_value *x, mf_dims order);
mf_value *mf_onnx_reduce(mf_gen *gen, const char *name, mf_value *x, mf_dims axes, bool keeps);
mf_value *mf_onnx_slice(mf_gen *gen, mf_value *x, int64_t axis, int64_t start, int64_t end);
/* Adds what the row of this name makes of `x`, which it most often takes, and gives its result. */
mf_value *mf_onnx_then(mf_gen *gen, const char *name, mf_value *x);

/* Generators that rows share. */
bool mf_onnx_generate_unary(mf_gen *gen, const mf_op_kind *kind);
bool mf_onnx_generate_binary(mf_gen *gen, const mf_op_kind *kind);
bool mf_onnx_generate_if(mf_gen *gen, const mf_op_kind *kind);
bool mf_onnx_generate_loop(mf_gen *gen, const mf_op_kind *kind);
bool mf_onnx_generate_scan(mf_gen *gen, const mf_op_kind *kind);

/* Whether ONNX's checker refuses, in the module's opset, an op that misfold's verifier takes. */
bool mf_onnx_is_refused(const mf_op *op);

static inline mf_dims mf_onnx_shape(const mf_value *value) {
    return mf_shape_of(value->type);
}

#endif
