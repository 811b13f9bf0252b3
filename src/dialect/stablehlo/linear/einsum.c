/* Ops that the specification has dropped but real modules still hold: einsum, unary_einsum and
 * torch_index_select. Upstream verifies nothing of them, so their evaluators check what they need.
 */
#include "compute/product.h"
#include "dialect/stablehlo/linear/dot.h"

/* The unary form is the binary one with a scalar 1 on the right. */
static mf_status compute_einsum(mf_step *s) {
    bool unary = s->op->operands.count == 1;
    mf_term left = unary ? mf_arg(s, 0) : mf_hlo_factor(s, 0, mf_arg(s, 0)),
            right = unary ? number(s, left, 1) : mf_hlo_factor(s, 1, mf_arg(s, 1)), sums;
    mf_span config = mf_attr_of(s->op, "einsum_config")->text;
    mf_equation equation;
    if (!memchr(config.start, '>', config.length))
        return mf_unsupported(s, "a config that has no \"->\"");
    if (!mf_read_equation(config, (mf_dims[]){left->shape, right->shape}, &equation) ||
        !mf_dims_equal(equation.sizes[2], mf_out_shape(s, 0)))
        return mf_fail_at(s->frame->error, MF_INVALID, s->op,
                          "has a config that its shapes do not fit");
    MF_TRY(mf_einsum(s, &equation, left, right, &sums));
    return sums ? mf_hlo_give_sums(s, sums) : mf_unsupported(s, "this config");
}

static void select_rows(const mf_numerics *numerics, const mf_tensor *operand,
                        const mf_tensor *indices, int axis, int batch_rank, mf_tensor *result) {
    mf_dims shape = operand->shape;
    int64_t inner = mf_dims_product(mf_dims_part(shape, axis + 1, shape.count)),
            rows = mf_dims_product(mf_dims_part(shape, batch_rank, axis)),
            picks = mf_dims_product(mf_dims_part(indices->shape, batch_rank, indices->shape.count));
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
    int axis = mf_wrap_axis(MF_CLAMP(mf_int_of(op, "dim"), -INT8_MAX, INT8_MAX), shape.count),
        batch = mf_wrap_axis(MF_CLAMP(mf_int_of(op, "batch_dims"), -INT8_MAX, INT8_MAX),
                             indices->shape.count);
    bool fits =
        mf_is_integer(indices->element) && 0 <= batch && batch <= axis && axis < shape.count &&
        batch <= indices->shape.count && shape.at[axis] > 0 &&
        wanted.count == shape.count - 1 + indices->shape.count - batch &&
        mf_dims_equal(mf_dims_part(shape, 0, batch), mf_dims_part(indices->shape, 0, batch));
    if (!fits || !mf_dims_equal(wanted, mf_dims_splice(shape, axis, 1,
                                                       mf_dims_part(indices->shape, batch,
                                                                    indices->shape.count))))
        return mf_fail_at(frame->error, MF_INVALID, op,
                          "has a dim or batch_dims that its operands and result do not fit");
    mf_tensor *result = mf_tensor_new(operand->element, wanted);
    select_rows(&frame->numerics, operand, indices, axis, batch, result);
    return mf_yield(frame, op, result);
}

const mf_op_def mf_hlo_einsum_ops[] = {
    {"einsum", .operands = 2, .results = 1, .attrs = MF_ATTRS({"einsum_config", MF_AS_STRING}),
     .syntax = "% , % , config = $einsum_config attrs :function", MF_COMPOSITE(compute_einsum)},
    {"unary_einsum", .operands = 1, .results = 1,
     .attrs = MF_ATTRS({"einsum_config", MF_AS_STRING}),
     .syntax = "% , config = $einsum_config attrs :function", MF_COMPOSITE(compute_einsum)},
    {"torch_index_select", .operands = 2, .results = 1,
     .attrs = MF_ATTRS({"dim", MF_AS_INT}, {"batch_dims", MF_AS_INT}), .eval = eval_index_select},
    {0},
};
