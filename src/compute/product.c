#include "compute/product.h"

#include "compute/factor.h"

mf_term mf_factor(mf_step *s, mf_term x) {
    mf_narrowing narrowing =
        mf_narrowing_at(s->numerics->latitude, MF_PRECISION_DEFAULT, x->element);
    return mf_keep(s, mf_narrow_factor(s->numerics, x, narrowing));
}

mf_term mf_cut_off(mf_step *s, mf_term sums) {
    return mf_loosened(s, sums,
                       sums->element.format == MF_FORMAT_BF16
                           ? mf_figure(s->numerics->latitude, MF_BF16_SUM_ULPS)
                           : 0);
}

mf_status mf_summed_products(mf_step *s, const mf_dot_dims *dims, mf_term left, mf_term right,
                             mf_term *product) {
    mf_dims lines = mf_dims_select(
        right->shape,
        mf_dims_others(right->shape.count, mf_dims_join(dims->batching[1], dims->contracting[1])));
    MF_TRY(s->spend(s->frame, s->op, mf_size_multiply(left->count, mf_dims_product(lines))));
    *product = mf_cut_off(
        s, mf_keep(s, mf_dot(s->numerics, dims, mf_factor(s, left), mf_factor(s, right))));
    return MF_OK;
}

mf_status mf_matmul(mf_step *s, const mf_term sides[2], const bool flipped[2], mf_term *product) {
    mf_dims batch = MF_SCALAR_SHAPE;
    mf_dot_dims dims;
    mf_term spread[2];
    for (int i = 0; i < 2; i++)
        batch = mf_joint_shape(batch, mf_dims_part(sides[i]->shape, 0, sides[i]->shape.count - 2));
    for (int i = 0; i < 2; i++) {
        mf_dims shape = mf_dims_splice(sides[i]->shape, 0, sides[i]->shape.count - 2, batch);
        MF_TRY(s->afford(s->frame, s->op, sides[i]->element, shape));
        spread[i] = mf_spread(s, sides[i], shape);
        dims.batching[i] = mf_dims_range(batch.count);
        dims.contracting[i] = MF_DIMS(batch.count + (i == flipped[i]));
    }
    return mf_summed_products(s, &dims, spread[0], spread[1], product);
}
