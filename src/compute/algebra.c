#include "compute/algebra.h"

#include "number/interval.h"
#include "tensor/candidates.h"

mf_tensor *mf_keep(mf_step *s, mf_tensor *tensor) {
    mf_push(&s->temporaries, tensor);
    return tensor;
}

mf_status mf_out_new(mf_step *s, mf_tensor *result) {
    mf_push(&s->results, result);
    return MF_OK;
}

mf_status mf_out(mf_step *s, const mf_tensor *result) {
    return mf_out_new(s, mf_retain(result));
}

mf_dims mf_joint_shape(mf_dims a, mf_dims b) {
    mf_dims shape = a.count > b.count ? a : b;
    for (int d = 1; d <= MF_MIN(a.count, b.count); d++)
        shape.at[shape.count - d] = a.at[a.count - d] == 1 ? b.at[b.count - d] : a.at[a.count - d];
    return shape;
}

mf_term mf_spread(mf_step *s, mf_term x, mf_dims shape) {
    assert(mf_dims_equal(mf_joint_shape(x->shape, shape), shape));
    return mf_dims_equal(x->shape, shape) ? x : mf_keep(s, mf_broadcast_trailing(x, shape));
}

mf_term mf_applied(mf_step *s, const mf_kernel *kernel, mf_term x, mf_term y) {
    assert(mf_kernel_takes(kernel, x->element) &&
           (y ? mf_same_element(x->element, y->element) : kernel->arity == 1));
    if (y && x->shape.count && y->shape.count) {
        mf_dims shape = mf_joint_shape(x->shape, y->shape);
        x = mf_spread(s, x, shape);
        y = mf_spread(s, y, shape);
    }
    return mf_keep(s, mf_elementwise(s->numerics, kernel, x, y));
}

mf_term mf_compared(mf_step *s, mf_relations holds, mf_term x, mf_term y) {
    assert(mf_same_element(x->element, y->element));
    mf_dims shape = mf_joint_shape(x->shape, y->shape);
    return mf_keep(s, mf_compare(s->numerics, (mf_predicate){holds}, mf_spread(s, x, shape),
                                 mf_spread(s, y, shape)));
}

mf_term mf_selected(mf_step *s, mf_term condition, mf_term yes, mf_term no) {
    assert(mf_is_bool(condition->element) && mf_same_element(yes->element, no->element));
    mf_dims shape = mf_joint_shape(condition->shape, mf_joint_shape(yes->shape, no->shape));
    return mf_keep(s, mf_select(s->numerics, mf_spread(s, condition, shape),
                                mf_spread(s, yes, shape), mf_spread(s, no, shape)));
}

mf_term mf_converted(mf_step *s, mf_term x, mf_element element) {
    return mf_same_element(x->element, element) ? x
                                                : mf_keep(s, mf_convert(s->numerics, x, element));
}

mf_term mf_open_where(mf_step *s, mf_term condition, mf_term x, const char *why) {
    mf_tensor *result = NULL;
    mf_bound open = mf_open(s->numerics, why);
    condition = mf_spread(s, condition, x->shape);
    for (int64_t i = 0; i < x->count && s->numerics->latitude != MF_NOMINAL; i++) {
        if (!mf_get_bits(condition, i) && mf_bound_at(condition, i).state == MF_EXACT)
            continue;
        mf_cell cell;
        mf_read_cell(x, i, &cell);
        if (mf_is_open(&cell.bound[0]))
            continue;
        result = result ? result : mf_keep(s, mf_tensor_copy(x));
        mf_open_cell(s->numerics, &cell, &open);
        mf_write_cell(result, i, &cell);
    }
    return result ? result : x;
}

mf_term mf_opened(mf_step *s, mf_term x, const char *why) {
    return mf_open_where(
        s, mf_keep(s, mf_tensor_filled(MF_I1, MF_SCALAR_SHAPE, (mf_scalar){.u = 1})), x, why);
}

mf_term mf_open_nan(mf_step *s, mf_term x) {
    if (!s->silent_on_nan || !mf_is_inexact(x->element))
        return x;
    mf_tensor *nan = mf_keep(s, mf_tensor_new(MF_I1, x->shape));
    for (int64_t i = 0; i < x->count; i++)
        mf_set_bits(nan, i,
                    mf_is_complex(x->element)
                        ? !isfinite(mf_get(x, 2 * i).f) || !isfinite(mf_get(x, 2 * i + 1).f)
                        : isnan(mf_get(x, i).f) != 0);
    return mf_open_where(s, nan, x, s->silent_on_nan);
}

mf_term mf_reduced(mf_step *s, const mf_kernel *kernel, mf_term x, mf_dims axes) {
    assert(kernel->identity && mf_are_axes(axes, x->shape.count));
    mf_dims shape = x->shape, strides = mf_strides(x->shape), sizes = mf_dims_select(shape, axes);
    MF_EACH (d, axes)
        shape.at[axes.at[d]] = 1;
    mf_tensor *result = mf_keep(s, mf_tensor_new(x->element, shape));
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

mf_term mf_mean(mf_step *s, mf_term x, mf_dims axes) {
    double terms = (double)mf_dims_product(mf_dims_select(x->shape, axes));
    return over(s, mf_reduced(s, &mf_kernel_add, x, axes), number(s, x, terms));
}

mf_term mf_scanned(mf_step *s, const mf_kernel *kernel, mf_term x, int axis, bool exclusive,
                   bool backwards) {
    mf_site site = mf_any_order_site(s->numerics, kernel, x->element);
    mf_tensor *result = mf_keep(s, mf_tensor_new(x->element, x->shape));
    mf_dims lines = x->shape, strides = mf_strides(x->shape);
    int64_t size = lines.at[axis];
    lines.at[axis] = x->count > 0;
    MF_EACH_INDEX (line, lines) {
        mf_cell total = mf_given_cell(x->element, kernel->identity(x->element)), item;
        for (int64_t i = 0; i < size; i++) {
            int64_t at =
                mf_offset(&line, &strides) + (backwards ? size - 1 - i : i) * strides.at[axis];
            mf_read_cell(x, at, &item);
            mf_apply(&site, &total, &item, &item);
            mf_write_cell(result, at, exclusive ? &total : &item);
            total = item;
        }
    }
    return result;
}

mf_term mf_along(mf_step *s, mf_term vector, int axis, int rank) {
    mf_dims shape = mf_dims_filled(rank, 1);
    shape.at[axis] = vector->count;
    return reshaped(s, vector, shape);
}

mf_status mf_new_places(mf_step *s, mf_dims shape, mf_tensor **places) {
    MF_TRY(s->afford(s->frame, s->op, MF_I64, shape));
    *places = mf_keep(s, mf_tensor_new(MF_I64, shape));
    return MF_OK;
}

mf_term mf_taken(mf_step *s, mf_term source, mf_term places) {
    mf_tensor *result = mf_keep(s, mf_tensor_new(source->element, places->shape));
    for (int64_t i = 0; i < places->count; i++)
        if (places_of(places)[i] != MF_PADDING)
            mf_copy_element(result, i, source, places_of(places)[i]);
    return result;
}

mf_term mf_put(mf_step *s, const mf_kernel *kernel, mf_term base, mf_term places, mf_term updates) {
    assert(places->count == updates->count);
    mf_tensor *result = mf_keep(s, mf_tensor_copy(base));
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

mf_term mf_overwritten(mf_step *s, mf_term base, mf_term places, mf_term updates, bool in_order) {
    assert(places->count == updates->count);
    enum { UNWRITTEN, ONCE, CONTESTED, LISTED };
    mf_tensor *result = mf_keep(s, mf_tensor_copy(base));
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

mf_term mf_loosened(mf_step *s, mf_term x, float ulps) {
    if (!ulps || !mf_is_relaxed(s->numerics->latitude) || x->element.kind != MF_KIND_FLOAT)
        return x;
    mf_tensor *result = mf_keep(s, mf_tensor_copy(x));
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

mf_term mf_either(mf_step *s, mf_term x, mf_term other) {
    return mf_is_relaxed(s->numerics->latitude)
               ? mf_keep(s, mf_widen(s->numerics, mf_retain(x), other))
               : x;
}

mf_term mf_conjugate(mf_step *s, mf_term x, mf_term unused) {
    if (!mf_is_complex(x->element))
        return x;
    mf_term imaginary = apply(s, &mf_kernel_negate, mf_keep(s, mf_complex_part(x, 1)));
    return mf_keep(s, mf_join_parts(mf_keep(s, mf_complex_part(x, 0)), imaginary));
}
