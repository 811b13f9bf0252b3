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

typedef struct {
    mf_site site;
    mf_predicate predicate;
    const mf_tensor *a, *b;
    mf_tensor *result;
    bool plain; /* the values alone decide, unless they may be flushed */
} comparison;

static void compare_blocks(void *opaque, int64_t first, int64_t end) {
    const comparison *work = opaque;
    const mf_site *site = &work->site;
    for (; first < end; first += MF_BLOCK) {
        int count = (int)MF_MIN(MF_BLOCK, end - first);
        mf_scalar x[MF_BLOCK], y[MF_BLOCK];
        bool plain = work->plain;
        if (plain) {
            mf_load(work->a, first, count, x);
            mf_load(work->b, first, count, y);
        }
        for (int i = 0; i < count; i++)
            if (plain && !may_be_flushed(site, x[i]) && !may_be_flushed(site, y[i]))
                ((uint8_t *)work->result->data)[first + i] =
                    (relation(site->element, x[i], y[i]) & work->predicate.holds) != 0;
            else
                compare_element(site, work->predicate, work->a, work->b, first + i, work->result);
    }
}

mf_tensor *mf_compare(const mf_numerics *numerics, mf_predicate predicate, const mf_tensor *a,
                      const mf_tensor *b) {
    predicate.total_order &= a->element.kind == MF_KIND_FLOAT;
    mf_bound open;
    bool opens = !predicate.total_order && mf_either_is_open_as_one(a, b, &open);
    comparison work = {mf_site_of(opens ? &(mf_numerics){MF_NOMINAL} : numerics, NULL, a->element),
                       predicate,
                       a,
                       b,
                       mf_tensor_unset(MF_I1, a->shape),
                       opens || (!mf_has_bounds(a) && !mf_has_bounds(b) && !predicate.total_order &&
                                 !mf_is_complex(a->element))};
    bool shared =
        a->count > MF_PIECE && (!work.plain || (work.site.relaxed && mf_is_inexact(a->element)));
    if (shared)
        mf_begin_bounds(work.result);
    mf_parallel_for(a->count, MF_PIECE, compare_blocks, &work);
    if (shared)
        mf_settle_bounds(work.result);
    if (opens)
        mf_open_as_one(work.result, &open);
    return work.result;
}

static void widen_element(const mf_numerics *numerics, mf_tensor *tensor, const mf_tensor *other,
                          int64_t index) {
    mf_cell cell, alternative;
    mf_read_cell(tensor, index, &cell);
    mf_read_cell(other, index, &alternative);
    mf_widen_cell(numerics, tensor->element, &cell, &alternative);
    mf_write_cell(tensor, index, &cell);
}

typedef struct {
    const mf_numerics *numerics;
    const mf_tensor *condition, *yes, *no;
    mf_tensor *result;
} selection;

#define BLEND(type)                                                                                \
    for (int64_t i = first; i < end; i++) {                                                        \
        type picked = ((const type *)yes)[i], other = ((const type *)no)[i];                       \
        ((type *)result)[i] = picks[i] ? picked : other;                                           \
    }

MF_VECTORISED static void select_values(void *opaque, int64_t first, int64_t end) {
    const selection *work = opaque;
    const uint8_t *picks = work->condition->data;
    const void *yes = work->yes->data, *no = work->no->data;
    void *result = work->result->data;
    switch (mf_element_size(work->result->element)) {
    case 1: BLEND(uint8_t) break;
    case 2: BLEND(uint16_t) break;
    case 4: BLEND(uint32_t) break;
    default: BLEND(uint64_t)
    }
}

/* The result starts as a copy of `no`. */
static void select_elements(void *opaque, int64_t first, int64_t end) {
    const selection *work = opaque;
    int parts = mf_parts(work->result->element);
    for (int64_t i = first; i < end; i++) {
        int64_t at = work->condition->count == 1 ? 0 : i;
        bool picked = mf_get_bits(work->condition, at);
        mf_state state = mf_state_at(work->condition, at);
        if (picked)
            mf_copy_element(work->result, i, work->yes, i);
        for (int part = 0; state == MF_POISON && part < parts; part++) {
            mf_bound poison = mf_bound_at(work->condition, at);
            mf_set_bound(work->result, i * parts + part, &poison);
        }
        if (state != MF_EXACT)
            widen_element(work->numerics, work->result, picked ? work->no : work->yes, i);
    }
}

/* Whether every element is open, whichever is picked. */
static bool selects_open(const selection *work, mf_bound *open) {
    bool both = mf_is_open_as_one(work->yes) && mf_is_open_as_one(work->no);
    return (both || mf_is_open_as_one(work->condition)) &&
           mf_either_is_open_as_one(work->yes, work->no, open) &&
           mf_least_known(work->condition).state != MF_POISON;
}

mf_tensor *mf_select(const mf_numerics *numerics, const mf_tensor *condition, const mf_tensor *yes,
                     const mf_tensor *no) {
    if (condition->count == 1 && mf_is_exact(condition))
        return mf_retain(mf_get_bits(condition, 0) ? yes : no);
    selection work = {numerics, condition, yes, no};
    mf_bound open;
    bool opens = selects_open(&work, &open),
         given = !mf_has_bounds(condition) && !mf_has_bounds(yes) && !mf_has_bounds(no);
    if ((opens || given) && condition->count == no->count && !mf_is_complex(no->element)) {
        work.result = mf_tensor_unset(no->element, no->shape);
        mf_parallel_for(no->count, 4 * (int64_t)MF_PIECE, select_values, &work);
        if (opens)
            mf_open_as_one(work.result, &open);
        return work.result;
    }
    work.result = mf_tensor_copy(no);
    if (no->count > MF_PIECE)
        mf_begin_bounds(work.result);
    mf_parallel_for(no->count, MF_PIECE, select_elements, &work);
    if (no->count > MF_PIECE)
        mf_settle_bounds(work.result);
    return work.result;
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
