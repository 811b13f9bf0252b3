#include "dialect/vector/vector.h"

mf_status mf_require_vector(mf_inference *in, const mf_type *type, int least_rank) {
    if (type->def == &mf_vector_type)
        return mf_fail_at(in->error, MF_UNSUPPORTED, in->op,
                          "is unsupported: misfold does not compute on %s",
                          mf_type_text(type).text);
    MF_REQUIRE(in, type->vector && type->rank >= least_rank,
               "needs a vector of rank %d or more, but has %s", least_rank,
               mf_type_text(type).text);
    return MF_OK;
}

mf_status mf_require_lanes(mf_inference *in, const mf_type *type, mf_element element,
                           mf_dims shape) {
    const mf_type *wanted = mf_vector_of(in->arena, element, shape);
    MF_REQUIRE(in, mf_types_compatible(type, wanted), "needs %s, but has %s",
               mf_type_text(wanted).text, mf_type_text(type).text);
    return MF_OK;
}

const mf_type *mf_vector_along(mf_arena *arena, const mf_type *vector, mf_dims dimensions) {
    mf_type *part = (mf_type *)mf_vector_of(arena, vector->element,
                                            mf_dims_select(mf_shape_of(vector), dimensions));
    MF_EACH (d, dimensions)
        part->scalable |= (vector->scalable >> dimensions.at[d] & 1) << d;
    return part;
}

const mf_type *mf_vector_or_scalar(mf_arena *arena, const mf_type *vector, mf_dims dimensions) {
    return dimensions.count ? mf_vector_along(arena, vector, dimensions)
                            : mf_scalar_type(arena, vector->element);
}

mf_tensor *mf_poison_vector(mf_frame *frame, mf_element element, mf_dims shape, const char *why) {
    mf_tensor *vector = mf_tensor_new(element, shape);
    frame->numerics.poisons = true;
    mf_bound poison = mf_undefined(&frame->numerics, why);
    mf_open_all(&frame->numerics, vector, &poison);
    return vector;
}

static const mf_op_table tables[] = {
    mf_vector_element_ops, mf_vector_shape_ops,    mf_vector_mask_ops,   mf_vector_reduction_ops,
    mf_vector_product_ops, mf_vector_transfer_ops, mf_vector_memory_ops, NULL};
static const mf_attr_def *const attrs[] = {&mf_vector_kind, &mf_vector_iterator_type,
                                           &mf_vector_punctuation, NULL};

const mf_dialect mf_vector_dialect = {.name = "vector",
                                      .tables = tables,
                                      .attrs = attrs,
                                      .has_poison = true,
                                      .partial = true,
                                      .constant_for = mf_arith_constant_for,
                                      .gen = &mf_vector_gen};
