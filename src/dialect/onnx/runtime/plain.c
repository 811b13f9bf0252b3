/* Infers and evaluates a plain op that no module holds. */
#include "dialect/onnx/runtime/runtime.h"

/* The first in which Cast takes every type. */
enum { OPSET = 25 };

/* It is alone in a new module, and has no operands yet. */
static mf_op *plain_op(const mf_op *fused, const char *name, mf_named_attrs attrs) {
    mf_module *module = mf_module_new(fused->module->registry);
    mf_onnx_set_opset(module, OPSET);
    mf_op *op = mf_op_new(module, mf_kind_in(module->registry, fused->kind->dialect, name));
    op->location = fused->location;
    MF_EACH (i, attrs)
        if (mf_find_spec(op->def, mf_span_of(attrs.items[i].name)))
            mf_set_attr(op, attrs.items[i].name, attrs.items[i].value);
    return op;
}

static void add_operand(mf_op *op, mf_element element, mf_dims shape) {
    mf_add_operand(op, mf_add_argument(mf_body(op->module->root, 0),
                                       mf_tensor_type(&op->module->arena, element, shape)));
}

mf_status mf_plain_shape(mf_inference *in, const char *name, const mf_dims *operands, int count,
                         mf_dims *shape) {
    mf_op *op = plain_op(in->op, name, in->op->attrs);
    for (int i = 0; i < count && operands[i].count >= 0; i++)
        add_operand(op, !i && mf_streq(name, "Where") ? MF_I1 : MF_F32, operands[i]);
    mf_status status = mf_onnx_add_results(op, 1, in->error);
    *shape = mf_shape_of(mf_result_type(op, 0));
    shape->count = mf_result_type(op, 0)->rank;
    mf_module_free(op->module);
    return status;
}

/* The fused op stays the origin of whatever is open. */
static mf_status evaluate(mf_step *s, mf_frame *frame, mf_op *op, const mf_term *operands,
                          int count, mf_term *result) {
    for (int i = 0; i < count && operands[i]; i++) {
        add_operand(op, operands[i]->element, operands[i]->shape);
        MF_TRY(mf_bind(frame, mf_operand_value(op, i), mf_retain(operands[i])));
    }
    MF_TRY(mf_onnx_add_results(op, 1, frame->error));
    MF_TRY(s->afford(s->frame, s->op, mf_result_type(op, 0)->element,
                     mf_shape_of(mf_result_type(op, 0))));
    frame->work = s->frame->work;
    MF_TRY(op->def->eval(frame, op));
    s->frame->work = frame->work;
    *result = mf_keep(s, mf_retain(mf_contents(frame, mf_result(op, 0))));
    return MF_OK;
}

mf_status mf_plain_with(mf_step *s, const char *name, mf_named_attrs attrs, const mf_term *operands,
                        int count, mf_term *result) {
    mf_op *op = plain_op(s->op, name, attrs);
    mf_frame frame;
    mf_frame_start(&frame, &(mf_run_options){s->numerics->latitude, s->frame->options.limits},
                   s->frame->error);
    frame.numerics = *s->numerics;
    frame.keeps_values = true;
    mf_status status = evaluate(s, &frame, op, operands, count, result);
    mf_frame_end(&frame);
    mf_module_free(op->module);
    return status;
}

mf_status mf_plain(mf_step *s, const char *name, const mf_term *operands, int count,
                   mf_term *result) {
    return mf_plain_with(s, name, s->op->attrs, operands, count, result);
}

mf_dims mf_optional_shape(const mf_inference *in, int operand) {
    return mf_onnx_has(in->op, operand) ? mf_in_shape(in, operand) : MF_ONNX_UNRANKED;
}

mf_dims mf_channels_first(const mf_op *op, int rank, bool back) {
    mf_dims order = mf_dims_range(rank);
    if (rank > 2 && mf_attr_of(op, "channels_last") && mf_int_of(op, "channels_last"))
        order = mf_dims_splice(mf_dims_range(rank - 1), 1, 0, MF_DIMS(rank - 1));
    return back ? mf_dims_inverse(order) : order;
}
