/* Ops that the specification has dropped but real modules still hold: einsum, unary_einsum and
 * torch_index_select. Upstream verifies nothing of them, so their evaluators check what they need.
 */
#include "compute/convert.h"
#include "dialect/stablehlo/linear/dot.h"

#include <ctype.h>

/* The labels of an einsum fall into four sets, as the loops of a contraction do. */
enum { LEFT, RIGHT, BATCH, SUMMED, SETS };

typedef struct {
    mf_dims labels[SETS], sizes[SETS];
    mf_dims strides[2][SETS]; /* in each operand; 0 for a label that it lacks */
} einsum_plan;

/* "ab,bc->ac", as the labels of the two operands and of the result. */
static bool read_config(mf_span config, mf_dims labels[3]) {
    int part = 0;
    for (size_t i = 0; i < config.length; i++) {
        char c = config.start[i];
        if (isalpha((unsigned char)c) && labels[part].count < MF_MAX_RANK)
            mf_dims_push(&labels[part], c);
        else if (c == ',' && part == 0)
            part = 1;
        else if (c == '-' && part < 2 && config.start[++i] == '>')
            part = 2;
        else if (c != ' ')
            return false;
    }
    return part == 2;
}

static int set_of(const mf_dims labels[3], int64_t label) {
    bool left = mf_dims_find(labels[0], label) >= 0, right = mf_dims_find(labels[1], label) >= 0;
    return mf_dims_find(labels[2], label) < 0 ? SUMMED : !right ? LEFT : !left ? RIGHT : BATCH;
}

/* A label that an operand repeats walks its diagonal, so the strides add up. */
static bool plan_operand(einsum_plan *plan, const mf_dims labels[3], int side, mf_dims shape) {
    mf_dims strides = mf_strides(shape);
    for (int d = 0; d < shape.count && shape.count == labels[side].count; d++) {
        int set = set_of(labels, labels[side].at[d]);
        if (mf_dims_find(plan->labels[set], labels[side].at[d]) < 0) {
            mf_dims_push(&plan->labels[set], labels[side].at[d]);
            mf_dims_push(&plan->sizes[set], shape.at[d]);
            mf_dims_push(&plan->strides[0][set], 0);
            mf_dims_push(&plan->strides[1][set], 0);
        }
        int at = mf_dims_find(plan->labels[set], labels[side].at[d]);
        if (at < 0 || plan->sizes[set].at[at] != shape.at[d])
            return false;
        plan->strides[side][set].at[at] =
            mf_size_add(plan->strides[side][set].at[at], strides.at[d]);
    }
    return shape.count == labels[side].count;
}

static void locate_line(const void *opaque, int side, int64_t batch, int64_t line,
                        int64_t *offsets) {
    const einsum_plan *plan = opaque;
    const mf_dims *strides = plan->strides[side];
    mf_dims batch_index = mf_index_at(plan->sizes[BATCH], batch),
            line_index = mf_index_at(plan->sizes[side], line);
    int64_t base =
        mf_offset(&batch_index, &strides[BATCH]) + mf_offset(&line_index, &strides[side]);
    MF_EACH_INDEX (index, plan->sizes[SUMMED])
        *offsets++ = base + mf_offset(&index, &strides[SUMMED]);
}

static mf_dims in_contraction_order(const mf_dims sets[SETS]) {
    return mf_dims_join(sets[BATCH], mf_dims_join(sets[LEFT], sets[RIGHT]));
}

/* Where each of the result's dimensions lies in the contraction's. */
static bool plan_result(const einsum_plan *plan, mf_dims labels, mf_dims shape, mf_dims *order) {
    mf_dims made = in_contraction_order(plan->labels);
    MF_EACH (d, labels)
        mf_dims_push(order, mf_dims_find(made, labels.at[d]));
    return mf_are_axes(*order, made.count) &&
           mf_dims_equal(shape, mf_dims_select(in_contraction_order(plan->sizes), *order));
}

static mf_status yield_einsum(mf_frame *frame, const mf_op *op, const mf_tensor *left,
                              const mf_tensor *right) {
    einsum_plan plan = {0};
    mf_dims labels[3] = {0}, order = {0}, shape = mf_result_shape(frame, op, 0);
    if (!read_config(mf_attr_of(op, "einsum_config")->text, labels))
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                          "is unsupported: misfold reads configs like \"ab,bc->ac\" only");
    if (!plan_operand(&plan, labels, LEFT, left->shape) ||
        !plan_operand(&plan, labels, RIGHT, right->shape) ||
        !plan_result(&plan, labels[2], shape, &order))
        return mf_fail_at(frame->error, MF_INVALID, op, "has a config that its shapes do not fit");
    mf_contraction contraction = {
        mf_dims_product(plan.sizes[BATCH]),
        {mf_dims_product(plan.sizes[LEFT]), mf_dims_product(plan.sizes[RIGHT])},
        mf_dims_product(plan.sizes[SUMMED]),
        locate_line,
        &plan};
    mf_element element = mf_result_type(op, 0)->element;
    if (mf_dims_product(shape) == 0)
        return mf_yield(frame, op, mf_tensor_new(element, shape));
    for (int side = 0; side < 2; side++)
        MF_TRY(mf_afford(frame, op, left->element,
                         MF_DIMS(contraction.lines[side], contraction.depth)));
    MF_TRY(mf_spend(frame, op, mf_size_multiply(mf_dims_product(shape), contraction.depth)));
    mf_tensor *flat = mf_contract(&frame->numerics, &contraction, left, right),
              *unordered = mf_reshape(flat, in_contraction_order(plan.sizes)),
              *ordered = mf_transpose(unordered, order),
              *result = mf_convert(&frame->numerics, ordered, element);
    mf_release(flat);
    mf_release(unordered);
    mf_release(ordered);
    return mf_yield(frame, op, result);
}

/* The unary form is the binary one with a scalar 1 on the right. */
static mf_status eval_einsum(mf_frame *frame, const mf_op *op) {
    bool unary = op->operands.count == 1;
    const mf_tensor *first = mf_operand(frame, op, 0);
    mf_tensor *one = mf_tensor_filled(MF_I32, MF_SCALAR_SHAPE, (mf_scalar){.i = 1}),
              *left = unary ? mf_retain(first) : mf_hlo_factor(frame, op, 0, first),
              *right = unary ? mf_convert(&frame->numerics, one, first->element)
                             : mf_hlo_factor(frame, op, 1, mf_operand(frame, op, 1));
    mf_status status = yield_einsum(frame, op, left, right);
    mf_release(one);
    mf_release(left);
    mf_release(right);
    return status;
}

static mf_dims dims_between(mf_dims dims, int64_t first, int64_t end) {
    mf_dims part = {0};
    for (int64_t d = first; d < end; d++)
        mf_dims_push(&part, dims.at[d]);
    return part;
}

static void select_rows(const mf_numerics *numerics, const mf_tensor *operand,
                        const mf_tensor *indices, int axis, int batch_rank, mf_tensor *result) {
    mf_dims shape = operand->shape;
    int64_t inner = mf_dims_product(dims_between(shape, axis + 1, shape.count)),
            rows = mf_dims_product(dims_between(shape, batch_rank, axis)),
            picks = mf_dims_product(dims_between(indices->shape, batch_rank, indices->shape.count));
    mf_bound open = mf_open(numerics, "an index is out of range or not exact");
    for (int64_t i = 0; i < result->count; i++) {
        int64_t row = i / inner / picks, lane = row / rows * picks + i / inner % picks,
                index = mf_get_index(indices, lane),
                clamped = MF_CLAMP(index, 0, shape.at[axis] - 1);
        mf_cell cell;
        mf_read_cell(operand, (row * shape.at[axis] + clamped) * inner + i % inner, &cell);
        if (index != clamped || mf_bound_at(indices, lane).state != MF_EXACT)
            mf_open_cell(numerics, &cell, &open);
        mf_write_cell(result, i, &cell);
    }
}

static mf_status eval_index_select(mf_frame *frame, const mf_op *op) {
    const mf_tensor *operand = mf_operand(frame, op, 0), *indices = mf_operand(frame, op, 1);
    mf_dims shape = operand->shape, wanted = mf_result_shape(frame, op, 0);
    int64_t axis = mf_int_of(op, "dim"), batch = mf_int_of(op, "batch_dims");
    axis += axis < 0 ? shape.count : 0;
    batch += batch < 0 ? indices->shape.count : 0;
    bool fits =
        mf_is_integer(indices->element) && 0 <= batch && batch <= axis && axis < shape.count &&
        batch <= indices->shape.count && shape.at[axis] > 0 &&
        wanted.count == shape.count - 1 + indices->shape.count - batch &&
        mf_dims_equal(dims_between(shape, 0, batch), dims_between(indices->shape, 0, batch));
    if (!fits ||
        !mf_dims_equal(wanted, mf_dims_join(mf_dims_join(dims_between(shape, 0, axis),
                                                         dims_between(indices->shape, batch,
                                                                      indices->shape.count)),
                                            dims_between(shape, axis + 1, shape.count))))
        return mf_fail_at(frame->error, MF_INVALID, op,
                          "has a dim or batch_dims that its operands and result do not fit");
    mf_tensor *result = mf_tensor_new(operand->element, wanted);
    select_rows(&frame->numerics, operand, indices, (int)axis, (int)batch, result);
    return mf_yield(frame, op, result);
}

const mf_op_def mf_hlo_einsum_ops[] = {
    {"einsum", .operands = 2, .results = 1, .attrs = MF_ATTRS({"einsum_config", MF_AS_STRING}),
     .syntax = "% , % , config = $einsum_config attrs :function", .eval = eval_einsum},
    {"unary_einsum", .operands = 1, .results = 1,
     .attrs = MF_ATTRS({"einsum_config", MF_AS_STRING}),
     .syntax = "% , config = $einsum_config attrs :function", .eval = eval_einsum},
    {"torch_index_select", .operands = 2, .results = 1,
     .attrs = MF_ATTRS({"dim", MF_AS_INT}, {"batch_dims", MF_AS_INT}), .eval = eval_index_select},
    {0},
};
