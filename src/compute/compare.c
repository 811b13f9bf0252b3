#include "compute/compare.h"

#include "number/interval.h"
#include "tensor/layout.h"

enum { ORDERED = MF_LESS | MF_EQUAL | MF_GREATER };

/* An integer that sorts as the float does in the total order. */
static mf_scalar total_order_key(const mf_tensor *tensor, int64_t lane) {
    mf_scalar key = mf_wrap(MF_INT(tensor->element.bits), mf_get_bits(tensor, lane));
    return key.i < 0 ? (mf_scalar){.u = key.u ^ mf_bit_mask(tensor->element) >> 1} : key;
}

static mf_relations relation(mf_element element, mf_scalar a, mf_scalar b) {
    if (mf_is_inexact(element) && isunordered(a.f, b.f))
        return MF_UNORDERED;
    return mf_scalar_less(element, a, b)   ? MF_LESS
           : mf_scalar_less(element, b, a) ? MF_GREATER
                                           : MF_EQUAL;
}

static mf_relations between_intervals(mf_element element, const mf_bound *a, const mf_bound *b) {
    bool below = mf_scalar_less(element, a->high, b->low),
         above = mf_scalar_less(element, b->high, a->low);
    return (mf_scalar_less(element, a->low, b->high) ? MF_LESS : 0) |
           (below || above ? 0 : MF_EQUAL) |
           (mf_scalar_less(element, b->low, a->high) ? MF_GREATER : 0);
}

/* The relations in which two lanes may stand, where `nominal` is the one they do stand in. */
static mf_relations possible_relations(const mf_site *site, mf_predicate predicate,
                                       const mf_bound *a, const mf_bound *b, mf_relations nominal) {
    if (predicate.reflexive)
        return nominal;
    if (mf_is_integer(site->element))
        return between_intervals(site->element, a, b);
    if (mf_is_nan(a) || mf_is_nan(b)) {
        /* A computed NaN has either sign, which the total order sees. Under strict it looks like a
         * given one, because exact results keep no bounds. A format's only NaN has no sign. */
        bool bits_known = site->relaxed &&
                          site->format->specials != MF_SPECIALS_NAN_FOR_NEGATIVE_ZERO &&
                          (a->given || !mf_is_nan(a)) && (b->given || !mf_is_nan(b));
        return predicate.total_order && !bits_known ? ORDERED : nominal;
    }
    mf_bound x = mf_as_operand(site, a), y = mf_as_operand(site, b);
    if (predicate.total_order && mf_may_be(&x, 0) && mf_may_be(&y, 0))
        return a->given && b->given && x.state == MF_EXACT && y.state == MF_EXACT ? nominal
                                                                                  : ORDERED;
    return between_intervals(site->element, &x, &y);
}

static void compare_element(const mf_site *site, mf_predicate predicate, const mf_tensor *a,
                            const mf_tensor *b, int64_t index, mf_tensor *result) {
    mf_cell x, y;
    mf_read_cell(a, index, &x);
    mf_read_cell(b, index, &y);
    mf_relations nominal = MF_EQUAL, possible = MF_EQUAL;
    mf_bound bound = {0};
    for (int part = 0; part < mf_parts(a->element); part++) {
        mf_relations here =
            predicate.total_order
                ? relation(MF_I64, total_order_key(a, index), total_order_key(b, index))
                : relation(a->element, x.value[part], y.value[part]);
        nominal = nominal == MF_EQUAL ? here : nominal;
        bound = *mf_less_known(&bound, mf_less_known(&x.bound[part], &y.bound[part]));
        if (!mf_is_open(&bound) && (possible & MF_EQUAL))
            possible = (possible & ~(mf_relations)MF_EQUAL) |
                       possible_relations(site, predicate, &x.bound[part], &y.bound[part], here);
    }
    mf_scalar holds = {.u = (nominal & predicate.holds) != 0};
    if (!mf_is_open(&bound)) {
        bool decided = site->numerics.latitude == MF_NOMINAL || !(possible & predicate.holds) ||
                       !(possible & ~predicate.holds);
        bound = decided ? mf_given(MF_I1, holds)
                        : mf_open(&site->numerics, "its operands are too close to be ordered");
    }
    mf_set(result, index, holds);
    mf_set_bound(result, index, &bound);
}

static bool may_be_flushed(const mf_site *site, mf_scalar value) {
    return site->relaxed && mf_is_inexact(site->element) && value.f != 0 &&
           fabs(value.f) < site->format->tiny;
}

mf_tensor *mf_compare(const mf_numerics *numerics, mf_predicate predicate, const mf_tensor *a,
                      const mf_tensor *b) {
    mf_site site = mf_site_of(numerics, NULL, a->element);
    mf_tensor *result = mf_tensor_new(MF_I1, a->shape);
    predicate.total_order &= a->element.kind == MF_KIND_FLOAT;
    bool plain = !mf_has_bounds(a) && !mf_has_bounds(b) && !predicate.total_order &&
                 !mf_is_complex(a->element);
    for (int64_t first = 0; first < result->count; first += MF_BLOCK) {
        int count = (int)MF_MIN(MF_BLOCK, result->count - first);
        mf_scalar x[MF_BLOCK], y[MF_BLOCK];
        if (plain) {
            mf_load(a, first, count, x);
            mf_load(b, first, count, y);
        }
        for (int i = 0; i < count; i++)
            if (plain && !may_be_flushed(&site, x[i]) && !may_be_flushed(&site, y[i]))
                ((uint8_t *)result->data)[first + i] =
                    (relation(a->element, x[i], y[i]) & predicate.holds) != 0;
            else
                compare_element(&site, predicate, a, b, first + i, result);
    }
    return result;
}

static void widen_element(const mf_numerics *numerics, mf_tensor *tensor, const mf_tensor *other,
                          int64_t index) {
    mf_cell cell, alternative;
    mf_read_cell(tensor, index, &cell);
    mf_read_cell(other, index, &alternative);
    mf_widen_cell(numerics, tensor->element, &cell, &alternative);
    mf_write_cell(tensor, index, &cell);
}

mf_tensor *mf_select(const mf_numerics *numerics, const mf_tensor *condition, const mf_tensor *yes,
                     const mf_tensor *no) {
    if (condition->count == 1 && mf_is_exact(condition))
        return mf_retain(mf_get_bits(condition, 0) ? yes : no);
    mf_tensor *result = mf_tensor_copy(no);
    int parts = mf_parts(result->element);
    for (int64_t i = 0; i < result->count; i++) {
        int64_t at = condition->count == 1 ? 0 : i;
        bool picked = mf_get_bits(condition, at);
        mf_state state = mf_state_at(condition, at);
        if (picked)
            mf_copy_element(result, i, yes, i);
        for (int part = 0; state == MF_POISON && part < parts; part++) {
            mf_bound poison = mf_bound_at(condition, at);
            mf_set_bound(result, i * parts + part, &poison);
        }
        if (state != MF_EXACT)
            widen_element(numerics, result, picked ? no : yes, i);
    }
    return result;
}

mf_tensor *mf_widen(const mf_numerics *numerics, mf_tensor *tensor, const mf_tensor *other) {
    tensor = mf_unshare(tensor);
    for (int64_t i = 0; i < tensor->count; i++) {
        mf_tensor **items = tensor->data;
        if (mf_is_tuple(tensor))
            items[i] = mf_widen(numerics, items[i], mf_tuple_item(other, i));
        else
            widen_element(numerics, tensor, other, i);
    }
    return tensor;
}
