/* The evaluators of eval/interpreter.h that need nothing but a row's own fields. */
#include "eval/interpreter.h"

#include "compute/compare.h"
#include "compute/elementwise.h"
#include "tensor/layout.h"

mf_status mf_eval_kernel(mf_frame *frame, const mf_op *op) {
    const mf_kernel *kernel = op->def->kernel;
    const mf_tensor *first = mf_operand(frame, op, 0),
                    *second = kernel->arity == 2 ? mf_operand(frame, op, 1) : NULL;
    if (!mf_kernel_takes(kernel, first->element))
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op, "is unsupported on %s",
                          mf_value_type_text(first).text);
    return mf_yield(frame, op, mf_elementwise(&frame->numerics, kernel, first, second));
}

mf_status mf_eval_constant(mf_frame *frame, const mf_op *op) {
    const mf_attr *attr = mf_attr_of(op, "value");
    mf_tensor *value = mf_attr_tensor(attr);
    if (attr->kind == MF_ATTR_OPAQUE && mf_starts_with(attr->text.start, "dense_resource"))
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                          "has no values: its resource was elided, or the file has no blob of the "
                          "size of its type");
    if (!value)
        return mf_fail_at(
            frame->error, MF_UNSUPPORTED, op,
            "is unsupported: misfold cannot read the values of this kind of attribute");
    return mf_yield(frame, op, value);
}

mf_status mf_eval_identity(mf_frame *frame, const mf_op *op) {
    mf_tensors values = {0};
    mf_take_operands(frame, op, 0, op->operands.count, &values);
    return mf_yield_all(frame, op, &values);
}

mf_status mf_finish(mf_frame *frame, const mf_op *op, mf_status status, mf_tensors *results) {
    if (status == MF_OK)
        return mf_yield_all(frame, op, results);
    mf_tensors_free(results);
    return status;
}

mf_status mf_eval_call(mf_frame *frame, const mf_op *op) {
    mf_tensors values = {0};
    mf_take_operands(frame, op, 0, op->operands.count, &values);
    return mf_finish(frame, op, mf_call(frame, mf_callee(op), &values), &values);
}

/* A region with no block yields nothing. */
static mf_status run_arm(mf_frame *frame, const mf_op *op, int index, mf_tensors *results) {
    const mf_region *region = op->regions.items[index];
    for (int i = 1;
         region->blocks.count && mf_body(op, index)->arguments.count && i < op->operands.count; i++)
        mf_push(results, mf_retain(mf_operand(frame, op, i)));
    return region->blocks.count ? mf_run_region(frame, region, results) : MF_OK;
}

static bool same_shapes(const mf_tensor *a, const mf_tensor *b) {
    for (int64_t i = 0; mf_is_tuple(a) && i < a->count; i++)
        if (!same_shapes(mf_tuple_item(a, i), mf_tuple_item(b, i)))
            return false;
    return mf_dims_equal(a->shape, b->shape);
}

static mf_status widen_by_arm(mf_frame *frame, const mf_op *op, int index, mf_tensors *results) {
    mf_tensors other = {0};
    mf_status status = run_arm(frame, op, index, &other);
    for (int i = 0; status == MF_OK && i < other.count; i++) {
        if (same_shapes(results->items[i], other.items[i]))
            results->items[i] = mf_widen(&frame->numerics, results->items[i], other.items[i]);
        else
            status = mf_fail_at(frame->error, MF_UNDECIDED, op,
                                "may take either of two branches that give different shapes");
    }
    mf_tensors_free(&other);
    return status;
}

mf_status mf_eval_branch(mf_frame *frame, const mf_op *op) {
    mf_scalar selector;
    mf_status decided = mf_decide(frame, op, mf_operand(frame, op, 0), "a condition", &selector);
    if (decided == MF_UNDEFINED)
        return decided;
    int chosen = op->def->flow.choose(op, selector);
    int64_t effects = frame->effects;
    MF_EACH (i, op->results)
        if (decided == MF_UNDECIDED &&
            (mf_result_type(op, i)->contents || mf_is_handle(mf_result_type(op, i))))
            return decided;
    mf_tensors results = {0};
    mf_status status = run_arm(frame, op, chosen, &results);
    for (int i = 0; decided == MF_UNDECIDED && status == MF_OK && i < op->regions.count; i++)
        status = i == chosen ? MF_OK : widen_by_arm(frame, op, i, &results);
    if (decided == MF_UNDECIDED && status == MF_OK && frame->effects != effects)
        status = mf_fail_at(frame->error, MF_UNDECIDED, op,
                            "may take either of two branches, and one has effects");
    return mf_finish(frame, op, status, &results);
}

static mf_status test_condition(mf_frame *frame, const mf_op *op, const mf_tensors *carried,
                                mf_scalar *holds) {
    mf_tensors values = mf_tensors_copy(carried);
    mf_status status = mf_run_region(frame, op->regions.items[0], &values);
    if (status == MF_OK)
        status = mf_decide(frame, op, values.items[0], "a condition", holds);
    mf_tensors_free(&values);
    return status;
}

static mf_status iterate(mf_frame *frame, const mf_op *op, mf_tensors *carried) {
    for (;;) {
        mf_scalar holds;
        MF_TRY(test_condition(frame, op, carried, &holds));
        if (!holds.u)
            return MF_OK;
        MF_TRY(mf_run_region(frame, op->regions.items[1], carried));
    }
}

mf_status mf_eval_while(mf_frame *frame, const mf_op *op) {
    mf_tensors carried = {0};
    mf_take_operands(frame, op, 0, op->operands.count, &carried);
    return mf_finish(frame, op, iterate(frame, op, &carried), &carried);
}

mf_status mf_eval_reshape(mf_frame *frame, const mf_op *op) {
    return mf_yield(frame, op, mf_reshape(mf_operand(frame, op, 0), mf_result_shape(frame, op, 0)));
}

mf_status mf_eval_concatenate(mf_frame *frame, const mf_op *op) {
    mf_tensors pieces = {0};
    mf_take_operands(frame, op, 0, op->operands.count, &pieces);
    mf_tensor *result = mf_concatenate(&pieces, (int)mf_int_of(op, op->def->attrs->name));
    mf_tensors_free(&pieces);
    return mf_yield(frame, op, result);
}

mf_status mf_eval_tuple(mf_frame *frame, const mf_op *op) {
    mf_tensors members = {0};
    mf_take_operands(frame, op, 0, op->operands.count, &members);
    mf_tensor *tuple = mf_tensor_tuple(&members);
    mf_tensors_free(&members);
    return mf_yield(frame, op, tuple);
}
