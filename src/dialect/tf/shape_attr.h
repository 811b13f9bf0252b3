/* TensorFlow's types and attributes. Those that misfold does not look into, such as
 * !tf_type.qint8, have no row. */
#ifndef MF_DIALECT_TF_SHAPE_ATTR_H
#define MF_DIALECT_TF_SHAPE_ATTR_H

#include "ir/ir.h"

/* Their members are the tensor types that they hold. */
extern const mf_type_def mf_tf_resource, mf_tf_variant;
/* #tf_type.shape<2x?>, whose field "sizes" is absent if its rank is unknown. */
extern const mf_attr_def mf_tf_shape_def;
/* #tf_type.attr_value<"...">: the text of an AttrValue that MLIR has no attribute for. */
extern const mf_attr_def mf_tf_attr_value;

const mf_attr *mf_tf_shape_attr(mf_arena *arena, const mf_type *tensor);
/* Returns false, with a count of -1, unless it is a shape of known rank. Takes NULL. */
bool mf_tf_read_shape(const mf_attr *attr, mf_dims *shape);

/* A tensor of one resource or variant, where `held` may be NULL. */
const mf_type *mf_tf_handle_type(mf_arena *arena, const mf_type_def *kind, const mf_type *held);
/* The one tensor type that a handle's type names, or NULL. */
const mf_type *mf_tf_held_type(const mf_type *handle);

static inline bool mf_tf_is_resource(const mf_type *type) {
    return mf_is_handle(type) && type->foreign->def == &mf_tf_resource;
}

#endif
