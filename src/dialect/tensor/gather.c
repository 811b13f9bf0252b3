/* gather and scatter. The last dimension of the indices has a coordinate for each of some
 * dimensions of the whole tensor, and picks a slice that spans the others. The part holds one slice
 * after another, with or without their dimensions of size 1. */
#include "dialect/tensor/tensor.h"

static mf_dims picked_of(const mf_op *op) {
    return mf_dims_of(op, op->def->attrs[0].name);
}

/* The whole tensor is the last operand but one. */
static mf_status infer_part(mf_inference *in, const mf_type *declared, const mf_type **part) {
    int place = in->operands.count - 2;
    const mf_type *whole = mf_in(in, place);
    mf_dims picked = picked_of(in->op), slice = mf_shape_of(whole),
            batch = mf_in_shape(in, place + 1);
    MF_TRY(mf_require_tensor(in, whole, "the operand"));
    MF_TRY(mf_require_class(in, mf_in(in, place + 1), MF_BITS | MF_INDEXES, "the indices"));
    MF_TRY(mf_require_axes(in, "its dimensions", picked, slice.count));
    MF_REQUIRE(in, batch.count && batch.at[--batch.count] == picked.count,
               "its indices must have %d coordinates", picked.count);
    MF_EACH (i, picked)
        slice.at[picked.at[i]] = 1;
    if (declared->rank != batch.count + slice.count)
        slice = mf_dims_select(slice, mf_dims_others(slice.count, picked));
    MF_REQUIRE(in, batch.count + slice.count <= MF_MAX_RANK, "has too many dimensions");
    *part = mf_with_shape(in->arena, whole, mf_dims_join(batch, slice));
    return MF_OK;
}

static mf_status infer_gather(mf_inference *in) {
    const mf_type *part = NULL;
    MF_TRY(infer_part(in, mf_declared(in, 0), &part));
    return mf_give(in, part);
}

static mf_status infer_scatter(mf_inference *in) {
    const mf_type *part = NULL;
    MF_TRY(infer_part(in, mf_in(in, 0), &part));
    MF_REQUIRE(in, mf_types_compatible(part, mf_in(in, 0)), "its source must be %s",
               mf_type_text(part).text);
    return mf_give(in, mf_in(in, 1));
}

/* Where a slice starts in the whole tensor. */
static mf_status locate(mf_frame *frame, const mf_op *op, int64_t slice, int64_t *start) {
    const mf_tensor *indices = mf_operand(frame, op, op->operands.count - 1);
    mf_dims shape = mf_operand(frame, op, op->operands.count - 2)->shape, picked = picked_of(op),
            corner = mf_dims_filled(shape.count, 0), strides = mf_strides(shape);
    MF_EACH (i, picked) {
        int64_t index = corner.at[picked.at[i]] = mf_get_index(indices, slice * picked.count + i);
        if (index < 0 || index >= shape.at[picked.at[i]])
            return mf_fail_at(frame->error, MF_UNDEFINED, op, "has an index that is out of range");
    }
    *start = mf_offset(&corner, &strides);
    return MF_OK;
}

static mf_status move_slices(mf_frame *frame, const mf_op *op, mf_tensor *result, bool *seen) {
    bool gathers = op->operands.count == 2;
    const mf_tensor *source = mf_operand(frame, op, 0);
    mf_dims shape = (gathers ? source : result)->shape, strides = mf_strides(shape),
            picked = picked_of(op);
    MF_EACH (i, picked)
        shape.at[picked.at[i]] = 1;
    for (int64_t slice = 0, next = 0, start = 0; next < (gathers ? result : source)->count;) {
        MF_TRY(locate(frame, op, slice++, &start));
        if (seen[start] && mf_attr_of(op, "unique"))
            return mf_fail_at(frame->error, MF_UNDEFINED, op, "is unique, but repeats an index");
        seen[start] = true;
        MF_EACH_INDEX (index, shape) {
            int64_t place = start + mf_offset(&index, &strides);
            mf_copy_element(result, gathers ? next : place, source, gathers ? place : next);
            next++;
        }
    }
    return MF_OK;
}

static mf_status eval_slices(mf_frame *frame, const mf_op *op) {
    const mf_tensor *whole = mf_operand(frame, op, op->operands.count - 2);
    MF_TRY(mf_decide(frame, op, mf_operand(frame, op, op->operands.count - 1), "an index",
                     &(mf_scalar){0}));
    MF_TRY(mf_spend(frame, op, whole->count + mf_operand(frame, op, 0)->count));
    mf_tensors results = {0};
    mf_push(&results, op->operands.count == 2
                          ? mf_tensor_new(whole->element, mf_result_shape(frame, op, 0))
                          : mf_unshare(mf_retain(whole)));
    bool *seen = mf_alloc((size_t)whole->count + 1, sizeof *seen);
    mf_status status = move_slices(frame, op, results.items[0], seen);
    free(seen);
    return mf_finish(frame, op, status, &results);
}

const mf_op_def mf_tensor_gather_ops[] = {
    {"gather", .operands = 2, .results = 1, .traits = MF_MAY_BE_UNDEFINED,
     .attrs = MF_ATTRS({"gather_dims", MF_AS_DIMS}, {"unique", MF_AS_UNIT, MF_OPTIONAL}),
     .syntax = "% [ % ] gather_dims ( $gather_dims ) [[ unique $unique ]] attrs :function",
     .infer = infer_gather, .eval = eval_slices},
    {"scatter", .operands = 3, .results = 1, .traits = MF_MAY_BE_UNDEFINED,
     .attrs = MF_ATTRS({"scatter_dims", MF_AS_DIMS}, {"unique", MF_AS_UNIT}),
     .syntax = "% into % [ % ] scatter_dims ( $scatter_dims ) [[ unique $unique ]] attrs :function",
     .infer = infer_scatter, .eval = eval_slices},
    {0},
};
