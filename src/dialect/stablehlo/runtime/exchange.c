/* What each collective gives the members of a group, from what they offer. */
#include "compute/convert.h"
#include "compute/reduction.h"
#include "dialect/stablehlo/reduction/combiner.h"
#include "dialect/stablehlo/runtime/collective.h"
#include "tensor/layout.h"

typedef mf_status exchange(mf_frame *frame, const mf_meeting *meeting, const mf_tensors *offers,
                           mf_tensors *shares);

static mf_status yield_zeros(mf_frame *frame, const mf_op *op) {
    mf_tensors zeros = {0};
    MF_EACH (i, op->results)
        mf_push(&zeros,
                mf_tensor_new(mf_result_type(op, i)->element, mf_operand(frame, op, i)->shape));
    return mf_yield_all(frame, op, &zeros);
}

static mf_status attend(mf_frame *frame, const mf_meeting *meeting) {
    mf_tensors values = {0};
    mf_take_operands(frame, meeting->op, 0, meeting->op->operands.count, &values);
    return mf_finish(frame, meeting->op, mf_meet(frame, meeting, &values), &values);
}

static bool is_rooted(const mf_op *op) {
    return mf_find_spec(op->def, mf_span_of("has_dynamic_root"));
}

static mf_status meet_in_group(mf_frame *frame, const mf_op *op, exchange *how) {
    mf_meeting meeting = {op, .exchange = how};
    mf_status status = mf_hlo_find_group(frame, op, &meeting.members);
    if (status == MF_OK)
        status = meeting.members.count ? attend(frame, &meeting)
                 : is_rooted(op)
                     ? yield_zeros(frame, op)
                     : mf_fail_at(frame->error, MF_UNDEFINED, op, "has no group for this device");
    free(meeting.members.items);
    return status;
}

static mf_tensor *part_of(const mf_tensor *whole, int axis, int part, int parts) {
    mf_dims shape = whole->shape, starts = mf_dims_filled(shape.count, 0);
    shape.at[axis] /= parts;
    starts.at[axis] = part * shape.at[axis];
    return mf_slice(whole, starts, mf_dims_filled(shape.count, 1), shape);
}

/* Takes over the pieces. */
static mf_tensor *join(mf_tensors *pieces, int axis) {
    mf_tensor *whole = mf_concatenate(pieces, axis);
    mf_tensors_free(pieces);
    return whole;
}

static mf_status refuse_group_size(mf_frame *frame, const mf_meeting *meeting) {
    return mf_fail_at(frame->error, MF_UNDEFINED, meeting->op,
                      "has shapes that do not suit a group of %d", meeting->members.count);
}

/* Whether a size is a part of another for each member. The op's result gives one of the two. */
static bool suits_group(const mf_meeting *meeting, int64_t part, int64_t whole) {
    int count = meeting->members.count;
    return part == MF_DYNAMIC ? whole % count == 0
                              : whole == MF_DYNAMIC || whole == mf_size_multiply(part, count);
}

static mf_status gather(mf_frame *frame, const mf_meeting *meeting, const mf_tensors *offers,
                        mf_tensors *shares) {
    int axis = (int)mf_int_of(meeting->op, "all_gather_dim");
    MF_EACH (i, *offers) {
        if (!suits_group(meeting, offers->items[i]->shape.at[axis],
                         mf_result_shape(frame, meeting->op, i).at[axis]))
            return refuse_group_size(frame, meeting);
        mf_tensors pieces = {0};
        MF_EACH (member, meeting->members)
            mf_push(&pieces, mf_retain(offers[member].items[i]));
        mf_tensor *whole = join(&pieces, axis);
        MF_EACH (member, meeting->members)
            mf_push(&shares[member], mf_retain(whole));
        mf_release(whole);
    }
    return MF_OK;
}

mf_status mf_hlo_eval_all_gather(mf_frame *frame, const mf_op *op) {
    return meet_in_group(frame, op, gather);
}

/* In mhlo, an op without dimensions sends each operand whole to one member. */
static mf_status scatter_and_gather(mf_frame *frame, const mf_meeting *meeting,
                                    const mf_tensors *offers, mf_tensors *shares) {
    const mf_op *op = meeting->op;
    int count = meeting->members.count;
    bool splits = mf_attr_of(op, "split_count");
    if (count != (splits ? mf_int_of(op, "split_count") : offers->count))
        return refuse_group_size(frame, meeting);
    for (int receiver = 0; receiver < count; receiver++) {
        MF_EACH (i, *offers) {
            mf_tensors pieces = {0};
            for (int sender = 0; splits && sender < count; sender++)
                mf_push(&pieces, part_of(offers[sender].items[i],
                                         (int)mf_int_of(op, "split_dimension"), receiver, count));
            mf_push(&shares[receiver], splits
                                           ? join(&pieces, (int)mf_int_of(op, "concat_dimension"))
                                           : mf_retain(offers[i].items[receiver]));
        }
    }
    return MF_OK;
}

mf_status mf_hlo_eval_all_to_all(mf_frame *frame, const mf_op *op) {
    return meet_in_group(frame, op, scatter_and_gather);
}

/* The member that a result comes from, or goes to. */
static mf_status find_root(mf_frame *frame, const mf_meeting *meeting, const mf_tensors *offers,
                           int result, int *root) {
    *root = 0;
    for (int i = 0; mf_attr_of(meeting->op, "has_dynamic_root") && i < meeting->members.count;
         i++) {
        const mf_tensor *roots = offers[i].items[offers->count - 1];
        MF_TRY(mf_decide(frame, meeting->op, roots, "a root", &(mf_scalar){0}));
        int64_t named = mf_get_index(roots, result);
        if (named < 0 || named >= meeting->members.count || (i && named != *root))
            return mf_fail_at(frame->error, MF_UNDEFINED, meeting->op,
                              "has a root that is not in its group, or not the same for all");
        *root = (int)named;
    }
    return MF_OK;
}

static mf_status broadcast(mf_frame *frame, const mf_meeting *meeting, const mf_tensors *offers,
                           mf_tensors *shares) {
    MF_EACH (i, meeting->op->results) {
        int root;
        MF_TRY(find_root(frame, meeting, offers, i, &root));
        MF_EACH (member, meeting->members)
            mf_push(&shares[member], mf_retain(offers[root].items[i]));
    }
    return MF_OK;
}

mf_status mf_hlo_eval_collective_broadcast(mf_frame *frame, const mf_op *op) {
    return meet_in_group(frame, op, broadcast);
}

static mf_group locate_column(void *first, int64_t result) {
    mf_group group = *(const mf_group *)first;
    group.base = result;
    return group;
}

/* The specification keeps the order of the rows, but an engine's ring or tree need not. */
static void combine_by_kernel(mf_frame *frame, const mf_kernel *kernel, const mf_tensor *rows,
                              mf_tensor *total) {
    int64_t *offsets = mf_offsets(MF_DIMS(rows->shape.at[0]), MF_DIMS(total->count));
    mf_site site = mf_any_order_site(&frame->numerics, kernel, total->element);
    mf_cell identity = mf_given_cell(total->element, kernel->identity(total->element));
    mf_reduce_groups(&site, rows, locate_column, &(mf_group){0, offsets, rows->shape.at[0]},
                     &identity, total);
    free(offsets);
}

/* Two rows make only one tree. */
static mf_status combine_by_body(mf_frame *frame, const mf_op *op, const mf_tensor *rows,
                                 mf_tensor *total) {
    mf_tensors values = {0};
    mf_status status = MF_OK;
    for (int64_t at = 0; at < total->count && status == MF_OK; at++) {
        mf_push(&values, mf_element_at(rows, at));
        for (int64_t row = 1; row < rows->shape.at[0] && status == MF_OK; row++) {
            mf_push(&values, mf_element_at(rows, row * total->count + at));
            status = mf_run_region(frame, op->regions.items[0], &values);
        }
        if (status == MF_OK)
            mf_copy_element(total, at, values.items[0], 0);
        mf_tensors_clear(&values);
    }
    mf_tensors_free(&values);
    mf_bound open =
        mf_open(&frame->numerics, "its body is not known to give one result in every order");
    if (rows->shape.at[0] > 2)
        mf_open_all(&frame->numerics, total, &open);
    return status;
}

/* An op without a body adds. The caller releases `total` in any case. */
static mf_status combine(mf_frame *frame, const mf_meeting *meeting, const mf_tensors *offers,
                         int operand, mf_tensor **total) {
    const mf_op *op = meeting->op;
    const mf_tensor *first = offers->items[operand];
    mf_element element = mf_result_type(op, operand)->element;
    int count = meeting->members.count;
    *total = count == 1 ? mf_convert(&frame->numerics, first, element)
                        : mf_tensor_new(element, first->shape);
    if (count == 1)
        return MF_OK;
    MF_TRY(mf_afford(frame, op, element, MF_DIMS(count, first->count)));
    mf_tensors pieces = {0};
    for (int member = 0; member < count; member++) {
        mf_tensor *row = mf_reshape(offers[member].items[operand], MF_DIMS(1, first->count));
        mf_push(&pieces, mf_convert(&frame->numerics, row, element));
        mf_release(row);
    }
    mf_tensor *rows = join(&pieces, 0);
    const mf_kernel *kernel =
        op->regions.count
            ? mf_hlo_column_kernel(mf_body(op, 0), 0)
            : mf_hlo_kernel(mf_kind_in(op->module->registry, op->kind->dialect, "add")->def,
                            element);
    mf_status status = kernel ? MF_OK : combine_by_body(frame, op, rows, *total);
    if (kernel)
        combine_by_kernel(frame, kernel, rows, *total);
    mf_release(rows);
    return status;
}

/* The total goes to all, or is split among them, or goes to the root alone. */
static mf_status reduce(mf_frame *frame, const mf_meeting *meeting, const mf_tensors *offers,
                        mf_tensors *shares) {
    const mf_op *op = meeting->op;
    int axis = mf_find_spec(op->def, mf_span_of("scatter_dimension"))
                   ? (int)mf_int_of(op, "scatter_dimension")
                   : -1;
    if (axis >= 0 && !suits_group(meeting, mf_result_shape(frame, op, 0).at[axis],
                                  offers->items[0]->shape.at[axis]))
        return refuse_group_size(frame, meeting);
    MF_EACH (i, op->results) {
        int root = -1;
        if (is_rooted(op))
            MF_TRY(find_root(frame, meeting, offers, i, &root));
        mf_tensor *total;
        mf_status status = combine(frame, meeting, offers, i, &total);
        MF_EACH (member, meeting->members)
            mf_push(&shares[member],
                    axis >= 0 ? part_of(total, axis, member, meeting->members.count)
                    : root >= 0 && member != root ? mf_tensor_new(total->element, total->shape)
                                                  : mf_retain(total));
        mf_release(total);
        MF_TRY(status);
    }
    return MF_OK;
}

mf_status mf_hlo_eval_all_reduce(mf_frame *frame, const mf_op *op) {
    return meet_in_group(frame, op, reduce);
}

static int place_in(mf_ids ids, int id) {
    MF_EACH (i, ids)
        if (ids.items[i] == id)
            return i;
    return -1;
}

/* A process that is nobody's target gets zeros. */
static mf_status permute(mf_frame *frame, const mf_meeting *meeting, const mf_tensors *offers,
                         mf_tensors *shares) {
    const mf_ids *pairs = meeting->context;
    for (int i = 0; i < pairs->count; i += 2)
        mf_push(&shares[place_in(meeting->members, pairs->items[i + 1])],
                mf_retain(offers[place_in(meeting->members, pairs->items[i])].items[0]));
    MF_EACH (member, meeting->members)
        if (!shares[member].count)
            mf_push(&shares[member],
                    mf_tensor_new(offers->items[0]->element, offers->items[0]->shape));
    return MF_OK;
}

mf_status mf_hlo_eval_permute(mf_frame *frame, const mf_op *op) {
    mf_ids pairs = {0};
    mf_meeting meeting = {op, .exchange = permute, .context = &pairs};
    mf_status status = mf_hlo_find_pairs(frame, op, &pairs);
    bool named[MF_MOST_DEVICES] = {0};
    for (int i = 0; status == MF_OK && i < pairs.count; i++) {
        if (!named[pairs.items[i]])
            mf_push(&meeting.members, pairs.items[i]);
        named[pairs.items[i]] = true;
    }
    if (status == MF_OK)
        status = named[frame->device ? frame->device->id : 0] ? attend(frame, &meeting)
                                                              : yield_zeros(frame, op);
    free(meeting.members.items);
    free(pairs.items);
    return status;
}
