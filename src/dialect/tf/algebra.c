#include "dialect/tf/algebra.h"

#include "compute/elementwise.h"
#include "compute/factor.h"
#include "compute/reduction.h"
#include "number/interval.h"
#include "tensor/candidates.h"

static mf_dims joint_shape(mf_dims a, mf_dims b) {
    mf_dims shape = a.count > b.count ? a : b;
    for (int d = 1; d <= MF_MIN(a.count, b.count); d++)
        shape.at[shape.count - d] = a.at[a.count - d] == 1 ? b.at[b.count - d] : a.at[a.count - d];
    return shape;
}

mf_term mf_tf_spread(mf_tf_step *s, mf_term x, mf_dims shape) {
    return mf_dims_equal(x->shape, shape) ? x : mf_tf_keep(s, mf_broadcast_trailing(x, shape));
}

mf_term mf_tf_apply(mf_tf_step *s, const mf_kernel *kernel, mf_term x, mf_term y) {
    if (y && x->shape.count && y->shape.count) {
        mf_dims shape = joint_shape(x->shape, y->shape);
        x = mf_tf_spread(s, x, shape);
        y = mf_tf_spread(s, y, shape);
    }
    return mf_tf_keep(s, mf_elementwise(s->numerics, kernel, x, y));
}

mf_term mf_tf_compare(mf_tf_step *s, mf_relations holds, mf_term x, mf_term y) {
    mf_dims shape = joint_shape(x->shape, y->shape);
    return mf_tf_keep(s, mf_compare(s->numerics, (mf_predicate){holds}, mf_tf_spread(s, x, shape),
                                    mf_tf_spread(s, y, shape)));
}

mf_term mf_tf_select(mf_tf_step *s, mf_term condition, mf_term yes, mf_term no) {
    mf_dims shape = joint_shape(condition->shape, joint_shape(yes->shape, no->shape));
    return mf_tf_keep(s, mf_select(s->numerics, mf_tf_spread(s, condition, shape),
                                   mf_tf_spread(s, yes, shape), mf_tf_spread(s, no, shape)));
}

mf_term mf_tf_convert(mf_tf_step *s, mf_term x, mf_element element) {
    return mf_same_element(x->element, element)
               ? x
               : mf_tf_keep(s, mf_convert(s->numerics, x, element));
}

mf_term mf_tf_open_where(mf_tf_step *s, mf_term condition, mf_term x, const char *why) {
    mf_tensor *result = NULL;
    mf_bound open = mf_open(s->numerics, why);
    condition = mf_tf_spread(s, condition, x->shape);
    for (int64_t i = 0; i < x->count && s->numerics->latitude != MF_NOMINAL; i++) {
        if (!mf_get_bits(condition, i) && mf_bound_at(condition, i).state == MF_EXACT)
            continue;
        mf_cell cell;
        mf_read_cell(x, i, &cell);
        if (mf_is_open(&cell.bound[0]))
            continue;
        result = result ? result : mf_tf_keep(s, mf_tensor_copy(x));
        mf_open_cell(s->numerics, &cell, &open);
        mf_write_cell(result, i, &cell);
    }
    return result ? result : x;
}

mf_term mf_tf_open_all(mf_tf_step *s, mf_term x, const char *why) {
    return mf_tf_open_where(
        s, mf_tf_keep(s, mf_tensor_filled(MF_I1, MF_SCALAR_SHAPE, (mf_scalar){.u = 1})), x, why);
}

mf_term mf_tf_open_nan(mf_tf_step *s, mf_term x) {
    if (!mf_is_inexact(x->element))
        return x;
    mf_tensor *nan = mf_tf_keep(s, mf_tensor_new(MF_I1, x->shape));
    for (int64_t i = 0; i < x->count; i++)
        mf_set_bits(nan, i,
                    mf_is_complex(x->element)
                        ? !isfinite(mf_get(x, 2 * i).f) || !isfinite(mf_get(x, 2 * i + 1).f)
                        : isnan(mf_get(x, i).f) != 0);
    return mf_tf_open_where(s, nan, x, MF_TF_SILENT_ON_NAN);
}

mf_term mf_tf_reduce(mf_tf_step *s, const mf_kernel *kernel, mf_term x, mf_dims axes) {
    mf_dims shape = x->shape, strides = mf_strides(x->shape), sizes = mf_dims_select(shape, axes);
    MF_EACH (d, axes)
        shape.at[axes.at[d]] = 1;
    mf_tensor *result = mf_tf_keep(s, mf_tensor_new(x->element, shape));
    if (!result->count)
        return result;
    int64_t *offsets = mf_offsets(sizes, mf_dims_select(strides, axes)), next = 0;
    mf_site site = mf_any_order_site(s->numerics, kernel, x->element);
    mf_cell identity = mf_given_cell(x->element, kernel->identity(x->element));
    MF_EACH_INDEX (index, shape) {
        mf_group group = {mf_offset(&index, &strides), offsets, mf_dims_product(sizes)};
        mf_cell total = mf_reduce_group(&site, x, group, &identity);
        mf_write_cell(result, next++, &total);
    }
    free(offsets);
    return result;
}

mf_term mf_tf_mean(mf_tf_step *s, mf_term x, mf_dims axes) {
    double terms = (double)mf_dims_product(mf_dims_select(x->shape, axes));
    return over(s, mf_tf_reduce(s, &mf_kernel_add, x, axes), number(s, x, terms));
}

mf_term mf_tf_along(mf_tf_step *s, mf_term vector, int axis, int rank) {
    mf_dims shape = mf_dims_filled(rank, 1);
    shape.at[axis] = vector->count;
    return reshaped(s, vector, shape);
}

mf_status mf_tf_new_places(mf_tf_step *s, mf_dims shape, mf_tensor **places) {
    MF_TRY(mf_afford(s->frame, s->op, MF_I64, shape));
    *places = mf_tf_keep(s, mf_tensor_new(MF_I64, shape));
    return MF_OK;
}

mf_term mf_tf_take(mf_tf_step *s, mf_term source, mf_term places) {
    mf_tensor *result = mf_tf_keep(s, mf_tensor_new(source->element, places->shape));
    for (int64_t i = 0; i < places->count; i++)
        if (places_of(places)[i] != MF_PADDING)
            mf_copy_element(result, i, source, places_of(places)[i]);
    return result;
}

mf_status mf_tf_give_mapped(mf_tf_step *s,
                            int64_t (*source)(const mf_tf_step *s, int axis, int64_t index)) {
    mf_term x = mf_tf_arg(s, 0);
    mf_dims shape = mf_tf_shape(s, 0), strides = mf_strides(x->shape);
    mf_tensor *places;
    MF_TRY(mf_tf_new_places(s, shape, &places));
    int64_t *next = places_of(places);
    MF_EACH_INDEX (index, shape) {
        MF_EACH (d, shape)
            *next += source(s, d, index.at[d]) * strides.at[d];
        next++;
    }
    return mf_tf_out(s, mf_tf_take(s, x, places));
}

mf_term mf_tf_put(mf_tf_step *s, const mf_kernel *kernel, mf_term base, mf_term places,
                  mf_term updates) {
    mf_tensor *result = mf_tf_keep(s, mf_tensor_copy(base));
    mf_site site = mf_any_order_site(s->numerics, kernel, base->element);
    for (int64_t i = 0; i < places->count; i++) {
        int64_t place = places_of(places)[i];
        if (place == MF_PADDING)
            continue;
        mf_cell old, update;
        mf_read_cell(result, place, &old);
        mf_read_cell(updates, i, &update);
        mf_apply(&site, &old, &update, &update);
        mf_write_cell(result, place, &update);
    }
    return result;
}

mf_term mf_tf_overwrite(mf_tf_step *s, mf_term base, mf_term places, mf_term updates,
                        bool in_order) {
    enum { UNWRITTEN, ONCE, CONTESTED, LISTED };
    mf_tensor *result = mf_tf_keep(s, mf_tensor_copy(base));
    uint8_t *states = mf_arena_alloc(&s->arena, (size_t)base->count);
    for (int64_t i = 0; i < places->count && !in_order; i++)
        if (places_of(places)[i] != MF_PADDING)
            states[places_of(places)[i]] = states[places_of(places)[i]] ? CONTESTED : ONCE;
    for (int64_t i = 0; i < places->count; i++) {
        int64_t place = places_of(places)[i];
        if (place != MF_PADDING && states[place] < CONTESTED) {
            mf_copy_element(result, place, updates, i);
        } else if (place != MF_PADDING) {
            mf_cell update;
            mf_read_cell(updates, i, &update);
            mf_write_candidate(s->numerics, result, place, &update, states[place] == CONTESTED);
            states[place] = LISTED;
        }
    }
    mf_settle_candidates(result);
    return result;
}

mf_term mf_tf_factor(mf_tf_step *s, mf_term x) {
    mf_narrowing narrowing =
        mf_narrowing_at(s->numerics->latitude, MF_PRECISION_DEFAULT, x->element);
    return mf_tf_keep(s, mf_narrow_factor(s->numerics, x, narrowing));
}

mf_term mf_tf_loosen(mf_tf_step *s, mf_term x, float ulps) {
    if (!ulps || !mf_is_relaxed(s->numerics->latitude) || x->element.kind != MF_KIND_FLOAT)
        return x;
    mf_tensor *result = mf_tf_keep(s, mf_tensor_copy(x));
    mf_site site = mf_site_of(s->numerics, NULL, x->element);
    for (int64_t i = 0; i < x->count; i++) {
        mf_bound bound = mf_bound_at(x, i);
        if (mf_is_open(&bound) || !mf_is_finite(&bound) || mf_reach(&bound) == 0)
            continue;
        bound = mf_charge(&site, bound, ulps * mf_ulp(site.format, mf_reach(&bound)));
        mf_set_bound(result, i, &bound);
    }
    return result;
}

mf_term mf_tf_cut_off(mf_tf_step *s, mf_term sums) {
    return mf_tf_loosen(s, sums,
                        sums->element.format == MF_FORMAT_BF16
                            ? mf_figure(s->numerics->latitude, MF_BF16_SUM_ULPS)
                            : 0);
}

mf_term mf_tf_either(mf_tf_step *s, mf_term x, mf_term other) {
    return mf_is_relaxed(s->numerics->latitude)
               ? mf_tf_keep(s, mf_widen(s->numerics, mf_retain(x), other))
               : x;
}

mf_status mf_tf_compute_elementwise(mf_tf_step *s) {
    mf_term x = mf_tf_loosen(s, mf_tf_arg(s, 0), s->row->slack[0]),
            y = s->op->operands.count > 1 ? mf_tf_arg(s, 1) : NULL;
    x = s->row->formula ? s->row->formula(s, x, y) : mf_tf_apply(s, s->row->kernel, x, y);
    /* Grappler turns sums into products, which spread a NaN to both parts. */
    x = mf_is_complex(x->element) ? mf_tf_open_nan(s, x) : x;
    return mf_tf_out(s, mf_tf_loosen(s, x, s->row->slack[1]));
}
