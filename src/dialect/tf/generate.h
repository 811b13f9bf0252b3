/* What the tf dialect's generators build with. Each function passes a NULL on. */
#ifndef MF_DIALECT_TF_GENERATE_H
#define MF_DIALECT_TF_GENERATE_H

#include "dialect/tf/tf.h"

extern const mf_dialect_gen mf_tf_gen;

#define MF_TF_BEGIN(gen, name, ...) MF_GEN_OP(gen, mf_gen_kind(gen, name), __VA_ARGS__)
#define MF_TF_EMIT(gen, kind, ...) mf_tf_emit(gen, MF_GEN_OP(gen, kind, __VA_ARGS__))
#define MF_TF_GEN(gen, name, ...) MF_TF_EMIT(gen, mf_gen_kind(gen, name), __VA_ARGS__)

/* As mf_gen_emit, but shapes follow from what shape operands hold now, constant or not. */
mf_value *mf_tf_emit(mf_gen *gen, mf_op *op);
/* The same for an op whose operands do not say how many results it has, or of what elements. */
mf_value *mf_tf_emit_as(mf_gen *gen, mf_op *op, int results, mf_element element);

/* An operand that the row computes on. */
mf_value *mf_tf_pick(mf_gen *gen, const mf_op_kind *kind, int least_rank, int greatest_rank);
/* A value with the elements of `like`. */
mf_value *mf_tf_shaped(mf_gen *gen, const mf_value *like, mf_dims shape);
/* The same, fresh and from a recipe. */
mf_value *mf_tf_fresh(mf_gen *gen, const mf_value *like, mf_dims shape, mf_recipe recipe);
/* A shape that broadcasts with this one, and is most often the same. */
mf_dims mf_tf_partner_shape(mf_gen *gen, mf_dims shape);

mf_element mf_tf_index_element(mf_gen *gen);
mf_value *mf_tf_pairs(mf_gen *gen, mf_element element, mf_dims flat); /* of the shape [n, 2] */
/* An axis as users may write it: now and then from the end. */
int64_t mf_tf_spell_axis(mf_gen *gen, int64_t axis, int rank);
/* A vector of i32 or i64 that holds this shape: a constant, or at times the Shape of a value. */
mf_value *mf_tf_sizes(mf_gen *gen, mf_element element, mf_dims shape);
/* Whole numbers from 0 to `last`. */
mf_value *mf_tf_indices(mf_gen *gen, mf_dims shape, int64_t last);
/* Sets a flag to true with this chance. */
bool mf_tf_maybe(mf_gen *gen, mf_op *op, const char *flag, int percent);

/* Gives a variable or an iterator a name that no other has. */
void mf_tf_name_resource(mf_gen *gen, mf_op *op);

mf_value *mf_tf_adapt(mf_gen *gen, mf_value *value, const mf_type *type);
void mf_tf_loosen_shapes(mf_gen *gen);

/* For mf_gen_find. */
bool mf_tf_is_variable(mf_gen *gen, const mf_value *value);
bool mf_tf_is_list(mf_gen *gen, const mf_value *value);

/* Generators that rows share. */
bool mf_tf_generate_unary(mf_gen *gen, const mf_op_kind *kind);
bool mf_tf_generate_binary(mf_gen *gen, const mf_op_kind *kind); /* with broadcasting */
bool mf_tf_generate_pair(mf_gen *gen, const mf_op_kind *kind);   /* of one shape */

static inline mf_dims mf_value_shape(const mf_value *value) {
    return mf_shape_of(value->type);
}

#endif
