/* #tf_type.shape<2x?>, which the IR keeps as text, and what a handle's type says that it holds. */
#ifndef MF_DIALECT_TF_SHAPE_ATTR_H
#define MF_DIALECT_TF_SHAPE_ATTR_H

#include "ir/ir.h"

const mf_attr *mf_tf_shape_attr(mf_arena *arena, const mf_type *tensor);
/* Returns false, with a count of -1, unless it is a shape of known rank. Takes NULL. */
bool mf_tf_read_shape(const mf_attr *attr, mf_dims *shape);

/* tensor<!tf_type.KIND<held>>, where `held` may be NULL. */
const mf_type *mf_tf_handle_type(mf_arena *arena, const char *kind, const mf_type *held);
/* The one tensor type that a handle's type names, or NULL. */
const mf_type *mf_tf_held_type(mf_arena *arena, const mf_type *handle);

static inline bool mf_tf_is_resource(const mf_type *type) {
    return mf_is_handle(type) && mf_starts_with(type->text, "!tf_type.resource");
}

#endif
