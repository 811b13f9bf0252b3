#include "dialect/tf/shapes/shapes.h"

const mf_type *mf_tf_reshaped(mf_arena *arena, const mf_type *type, const mf_type *shape) {
    return shape->rank == MF_UNRANKED ? mf_unranked_type(arena, type)
                                      : mf_with_shape(arena, type, mf_shape_of(shape));
}

const mf_type *mf_tf_holding(mf_arena *arena, const mf_type *handle, const mf_type *held) {
    return mf_tf_reshaped(arena, mf_tf_handle_type(arena, handle->foreign->def, held), handle);
}

static bool is_shaped(const mf_type *type) {
    return mf_is_tensor(type) && !type->vector && !type->encoding;
}

const mf_type *mf_tf_narrow(mf_arena *arena, const mf_type *declared, const mf_type *found) {
    if (!is_shaped(declared) || !is_shaped(found) || mf_types_equal(declared, found))
        return declared;
    const mf_type *type = declared;
    if (found->rank != MF_UNRANKED) {
        mf_dims shape = mf_shape_of(found);
        if (declared->rank != MF_UNRANKED && !mf_shapes_compatible(shape, mf_shape_of(declared)))
            return declared;
        for (int d = 0; d < declared->rank; d++)
            shape.at[d] = MF_MAX(shape.at[d], declared->sizes[d]);
        type = mf_with_shape(arena, declared, shape);
    }
    const mf_type *held = mf_is_handle(declared) && mf_same_element_type(declared, found)
                              ? mf_tf_held_type(found)
                              : NULL;
    const mf_type *own = held ? mf_tf_held_type(declared) : NULL;
    if (!held || (!own && declared->foreign->inputs.count))
        return type;
    return mf_tf_holding(arena, type, own ? mf_tf_narrow(arena, own, held) : held);
}

const mf_type *mf_tf_cover(mf_arena *arena, const mf_type *a, const mf_type *b) {
    if (!is_shaped(a) || !is_shaped(b) || mf_types_equal(a, b))
        return a;
    mf_dims shape = mf_shape_of(a);
    for (int d = 0; d < a->rank && a->rank == b->rank; d++)
        shape.at[d] = shape.at[d] == b->sizes[d] ? shape.at[d] : MF_DYNAMIC;
    const mf_type *type = a->rank == b->rank && a->rank != MF_UNRANKED
                              ? mf_with_shape(arena, a, shape)
                              : mf_unranked_type(arena, a);
    if (!mf_is_handle(a))
        return type;
    const mf_type *ours = mf_tf_held_type(a), *theirs = mf_tf_held_type(b);
    return mf_tf_holding(arena, type,
                         ours && theirs && mf_same_element_type(ours, theirs)
                             ? mf_tf_cover(arena, ours, theirs)
                             : NULL);
}
