/* Reduces by a body, in whichever way gives the sharpest envelope that holds for every order. */
#include "dialect/stablehlo/reduction/reduce.h"

typedef struct {
    mf_frame *frame;
    const mf_region *body;
    mf_dims shape;
    mf_tensors inputs, inits, results;
    bool selects;
    mf_tensors total, item, outcome; /* scalars, one for each column */
} reducing;

static void load_item(reducing *work, mf_group group, int64_t i) {
    bool padding = i == group.count || group.offsets[i] == MF_PADDING;
    mf_hlo_elements_at(padding ? &work->inits : &work->inputs,
                       padding ? 0 : group.base + group.offsets[i], &work->item);
}

/* Whether two tuples of scalars are sure to be equal, being the same ones or both exact. */
static bool same_tuple(const mf_tensors *a, const mf_tensors *b) {
    MF_EACH (i, *a) {
        mf_element element = a->items[i]->element;
        mf_bound x = mf_bound_at(a->items[i], 0), y = mf_bound_at(b->items[i], 0);
        bool same = x.state == MF_EXACT ? mf_permits(MF_RELAXED, element, &x, y.low) &&
                                              mf_permits(MF_RELAXED, element, &y, x.low)
                                        : x.low.u == y.low.u && x.high.u == y.high.u;
        if (x.state != y.state || mf_is_open(&x) || !same)
            return false;
    }
    return true;
}

/* Under a body that selects, an element that beats every other one from either side, and the init
 * too, wins in every tree. */
static mf_status wins_in_any_order(reducing *work, mf_group group, bool *wins) {
    bool member = false;
    *wins = true;
    for (int64_t i = 0; i <= group.count && *wins; i++) {
        load_item(work, group, i);
        bool itself = same_tuple(&work->total, &work->item);
        member |= itself && i < group.count;
        for (int side = 0; side < 2 && !itself && *wins; side++) {
            MF_TRY(mf_hlo_combine_scalars(work->frame, work->body,
                                          side ? &work->item : &work->total,
                                          side ? &work->total : &work->item, &work->outcome));
            *wins = same_tuple(&work->total, &work->outcome);
        }
    }
    *wins &= member || group.count == 0;
    return MF_OK;
}

static mf_status reduce_by_body(reducing *work, mf_group group, int64_t result) {
    const mf_numerics *numerics = &work->frame->numerics;
    mf_hlo_elements_at(&work->inits, 0, &work->total);
    for (int64_t i = 0; i < group.count; i++) {
        load_item(work, group, i);
        MF_TRY(mf_hlo_combine_scalars(work->frame, work->body, &work->total, &work->item,
                                      &work->total));
    }
    bool settled = false;
    if (work->selects)
        MF_TRY(wins_in_any_order(work, group, &settled));
    mf_bound open = mf_open(
        numerics, work->selects ? "its elements tie, or are within rounding of each other"
                                : "its body is not known to give one result in every order");
    MF_EACH (i, work->results) {
        mf_cell cell;
        mf_read_cell(work->total.items[i], 0, &cell);
        if (!settled)
            mf_open_cell(numerics, &cell, &open);
        mf_write_cell(work->results.items[i], result, &cell);
    }
    return MF_OK;
}

static void reduce_by_kernel(reducing *work, int column, mf_group (*locate)(void *, int64_t),
                             void *plan) {
    mf_tensor *result = work->results.items[column];
    mf_site site = mf_any_order_site(&work->frame->numerics,
                                     mf_hlo_column_kernel(work->body->blocks.items[0], column),
                                     result->element);
    mf_cell init;
    mf_read_cell(work->inits.items[column], 0, &init);
    mf_reduce_groups(&site, work->inputs.items[column], locate, plan, &init, result);
}

static mf_status reduce(reducing *work, const mf_op *op, mf_group (*locate)(void *, int64_t),
                        void *plan) {
    mf_frame *frame = work->frame;
    const mf_block *body = work->body->blocks.items[0];
    int count = op->results.count, first = op->operands.count - 2 * count;
    bool lawful = true;
    MF_TRY(mf_hlo_take_promoted(frame, op, body, first, count, &work->inputs));
    MF_TRY(mf_hlo_take_promoted(frame, op, body, first + count, count, &work->inits));
    for (int i = 0; i < count; i++) {
        mf_push(&work->results, mf_tensor_new(work->inputs.items[i]->element, work->shape));
        lawful &= mf_hlo_column_kernel(body, i) != NULL;
    }
    for (int i = 0; i < count && lawful; i++)
        reduce_by_kernel(work, i, locate, plan);
    if (!lawful && frame->numerics.latitude != MF_NOMINAL)
        MF_TRY(mf_hlo_is_selection(frame, work->body, &work->selects));
    for (int64_t i = 0; i < work->results.items[0]->count && !lawful; i++)
        MF_TRY(reduce_by_body(work, locate(plan, i), i));
    return MF_OK;
}

mf_status mf_hlo_reduce_into(mf_frame *frame, const mf_op *op, mf_dims shape,
                             mf_group (*locate)(void *plan, int64_t result), void *plan,
                             mf_tensors *results) {
    reducing work = {frame, op->regions.items[op->regions.count - 1], shape};
    mf_status status = reduce(&work, op, locate, plan);
    mf_tensors *lists[] = {&work.inputs, &work.inits, &work.total, &work.item, &work.outcome};
    for (int i = 0; i < MF_COUNT(lists); i++)
        mf_tensors_free(lists[i]);
    *results = work.results;
    return status;
}

mf_status mf_hlo_reduce_groups(mf_frame *frame, const mf_op *op,
                               mf_group (*locate)(void *plan, int64_t result), void *plan) {
    mf_tensors results;
    mf_status status =
        mf_hlo_reduce_into(frame, op, mf_result_shape(frame, op, 0), locate, plan, &results);
    return mf_finish(frame, op, status, &results);
}
