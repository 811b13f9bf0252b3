/* What is common to the inference and the evaluation of every row. */
#include "dialect/onnx/row.h"

#include "ir/verify.h"

int mf_onnx_choice(const mf_op *op, const char *name, const char *const *words) {
    if (!mf_attr_of(op, name))
        return 0;
    for (int i = 0; words[i]; i++)
        if (mf_streq(words[i], mf_text_of(op, name)))
            return i;
    return -1;
}

/* One of the types that a signature gives a result. */
static bool element_named(const mf_op *op, mf_span name, mf_element *element) {
    if (name.start[0] == '=')
        return mf_element_named((mf_span){name.start + 1, name.length - 1}, element);
    mf_ports ports = mf_ports_of(op->def->signature, MF_INPUT_PORTS, op->operands.count);
    int twin = mf_operand_typed(&ports, name);
    if (twin >= 0 && mf_onnx_has(op, twin)) {
        *element = mf_operand_type(op, twin)->element;
        return true;
    }
    const mf_attr_spec *spec = twin < 0 ? mf_find_spec(op->def, name) : NULL;
    const mf_attr *attr = spec ? mf_attr_of(op, spec->name) : NULL;
    if (attr && attr->kind == MF_ATTR_DENSE) {
        *element = attr->type->element;
        return true;
    }
    return attr && attr->kind == MF_ATTR_NUMBER && mf_onnx_element((int64_t)attr->bits, element);
}

static mf_status result_element(const mf_op *op, int result, mf_element *element, mf_error *error) {
    mf_ports ports = mf_ports_of(op->def->signature, MF_OUTPUT_PORTS, op->results.count);
    const mf_port *port = mf_port_at(&ports, result);
    if (!port)
        return mf_fail_at(error, MF_INVALID, op, "cannot have %d results", op->results.count);
    mf_span names = {port->type.start - port->fixed, port->type.length + port->fixed};
    while (names.length)
        if (element_named(op, mf_split(&names, '|'), element))
            return MF_OK;
    return mf_fail_at(error, MF_UNSUPPORTED, op,
                      "is unsupported: misfold does not compute on the data type of result %d",
                      result);
}

/* An op that has no results yet is to have its row's. */
static bool lacks_results(const mf_inference *in) {
    return in->results.count < MF_MAX(in->op->results.count, in->op->def->results);
}

mf_status mf_onnx_give(mf_inference *in, mf_dims shape) {
    int result = in->results.count;
    if (!lacks_results(in))
        return MF_OK;
    mf_type like = {0};
    MF_TRY(result_element(in->op, result, &like.element, in->error));
    if (shape.count >= 0)
        return mf_give_shaped(in, &like, shape);
    const mf_type *declared = result < in->op->results.count ? mf_declared(in, result) : &like;
    return mf_give(in, mf_is_tensor(declared) && mf_same_element(declared->element, like.element)
                           ? declared
                           : mf_unranked_type(in->arena, &like));
}

mf_status mf_onnx_give_rank(mf_inference *in, int rank) {
    MF_REQUIRE_ROOM(in, rank);
    while (lacks_results(in))
        MF_TRY(mf_onnx_give(in, rank < 0 ? MF_ONNX_UNRANKED : mf_dims_filled(rank, MF_DYNAMIC)));
    return MF_OK;
}

mf_status mf_onnx_add_results(mf_op *op, int count, mf_error *error) {
    mf_arena *arena = &op->module->arena;
    const mf_type *unknown = mf_unranked_type(arena, &(mf_type){.element = MF_F32});
    for (int i = 0; i < count; i++)
        mf_add_result(op, unknown);
    MF_TRY(mf_verify_structure(op, error));
    mf_inference in = mf_inference_of(op, arena, error);
    if (!op->def->infer)
        return mf_compare_results(op, in.results, error);
    bool ranked = true;
    MF_EACH (i, in.operands)
        ranked &= mf_in(&in, i)->rank != MF_UNRANKED;
    if (op->def->signature)
        MF_TRY(mf_check_signature(&in));
    for (int i = 0; op->def->signature && i < count; i++) {
        mf_type like = {0};
        MF_TRY(result_element(op, i, &like.element, error));
        mf_result(op, i)->type = mf_unranked_type(arena, &like);
    }
    if (!ranked && op->def->signature)
        return mf_onnx_verify(&in);
    mf_read_constants(&in);
    MF_TRY(op->def->infer(&in));
    for (int i = 0; i < MF_MIN(count, in.results.count); i++)
        mf_result(op, i)->type = in.results.items[i];
    MF_TRY(mf_compare_results(op, in.results, error));
    return mf_onnx_verify(&in);
}

bool mf_onnx_excuse(mf_op *op) {
    mf_inference in = mf_inference_of(op, &op->module->arena, &(mf_error){0});
    op->misfit = op->def->signature && mf_verify_structure(op, in.error) == MF_OK &&
                 mf_check_signature(&in) == MF_OK && mf_onnx_verify(&in) == MF_OK;
    for (int i = 0; op->misfit && i < op->results.count; i++)
        op->misfit = result_element(op, i, &(mf_element){0}, in.error) == MF_OK;
    return op->misfit;
}

mf_status mf_onnx_verify(mf_inference *in) {
    const mf_op *op = in->op;
    MF_REQUIRE(in, mf_onnx_opset(op->module) >= mf_onnx_history_of(op->def).since,
               "needs opset %d, but the module has %d", mf_onnx_history_of(op->def).since,
               mf_onnx_opset(op->module));
    if (!op->def->signature)
        return MF_OK;
    MF_REQUIRE(in, op->results.count, "must have a result");
    mf_ports ports = mf_ports_of(op->def->signature, MF_INPUT_PORTS, op->operands.count);
    MF_EACH (i, op->operands) {
        const mf_port *port = mf_port_at(&ports, i);
        const mf_type *type = mf_operand_type(op, i);
        MF_REQUIRE(in, port, "cannot take %d operands", op->operands.count);
        MF_REQUIRE(in, mf_is_tensor(type) || (i >= op->def->operands && !port->count.length),
                   "operand %d must be a tensor", i);
        mf_element fixed;
        if (port->fixed && mf_is_tensor(type) && mf_element_named(port->type, &fixed))
            MF_REQUIRE(in, mf_same_element(fixed, type->element),
                       "operand %d must hold %.*s, but is %s", i, MF_SPAN_ARGS(port->type),
                       mf_type_text(type).text);
    }
    return op->def->computes
               ? mf_require_class(in, mf_main_type(op), op->def->computes, "its input")
               : MF_OK;
}

mf_status mf_onnx_infer_like_first(mf_inference *in) {
    while (lacks_results(in))
        MF_TRY(mf_onnx_give(in, mf_in_shape(in, 0)));
    return MF_OK;
}

mf_status mf_onnx_infer_broadcast(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0);
    for (int i = 1; i < in->operands.count; i++)
        MF_TRY(mf_broadcast_shapes(in, shape, mf_in_shape(in, i), &shape));
    return mf_onnx_give(in, shape);
}

mf_status mf_onnx_read_ints(mf_inference *in, const char *name, int operand, mf_dims *values) {
    *values = name ? mf_dims_of(in->op, name) : (mf_dims){0};
    if (!mf_onnx_has(in->op, operand))
        return MF_OK;
    MF_REQUIRE(in, !name || !mf_attr_of(in->op, name), "has '%s' as an attribute and as an operand",
               name);
    return mf_read_ints(in, operand, 1, values);
}

mf_status mf_onnx_check_axes(mf_inference *in, mf_dims *axes, int rank) {
    MF_EACH (d, *axes)
        MF_TRY(mf_check_axis(in, &axes->at[d], rank));
    return mf_require_axes(in, "its axes", *axes, rank);
}

mf_status mf_onnx_read_axis(mf_inference *in, int *axis) {
    int64_t written = mf_int_of(in->op, "axis");
    MF_TRY(mf_check_axis(in, &written, mf_in(in, 0)->rank));
    *axis = (int)written;
    return MF_OK;
}

mf_status mf_onnx_require_shape(mf_inference *in, int operand, mf_dims shape) {
    MF_REQUIRE(
        in, !mf_onnx_has(in->op, operand) || mf_shapes_compatible(mf_in_shape(in, operand), shape),
        "operand %d must have the shape %s, but is %s", operand, mf_dims_text(shape).text,
        mf_type_text(mf_in(in, operand)).text);
    return MF_OK;
}

mf_status mf_onnx_require_spreads(mf_inference *in, int operand, mf_dims shape) {
    mf_dims own = mf_onnx_has(in->op, operand) ? mf_in_shape(in, operand) : MF_SCALAR_SHAPE;
    bool fits = own.count <= shape.count;
    for (int d = 1; fits && d <= own.count; d++)
        fits = own.at[own.count - d] == 1 ||
               mf_sizes_compatible(own.at[own.count - d], shape.at[shape.count - d]);
    MF_REQUIRE(in, fits, "operand %d must broadcast to %s, but is %s", operand,
               mf_dims_text(shape).text, mf_type_text(mf_in(in, operand)).text);
    return MF_OK;
}

mf_status mf_onnx_require_single(mf_inference *in, int operand) {
    MF_REQUIRE(in,
               !mf_onnx_has(in->op, operand) ||
                   mf_sizes_compatible(mf_element_count(mf_in_shape(in, operand)), 1),
               "operand %d must hold one element, but is %s", operand,
               mf_type_text(mf_in(in, operand)).text);
    return MF_OK;
}

static mf_status compute(mf_step *s) {
    const mf_op *op = s->op;
    s->silent_on_nan = "ONNX does not say what it makes of a NaN";
    const mf_type *strange = mf_strange_type(op);
    if (strange)
        return mf_unsupported(s, mf_type_text(strange).text);
    /* One that a later opset has added may change what the op means. */
    MF_EACH (i, op->attrs)
        if (!mf_find_spec(op->def, mf_span_of(op->attrs.items[i].name)) &&
            !strchr(op->attrs.items[i].name, '.'))
            return mf_fail_at(s->frame->error, MF_UNSUPPORTED, op,
                              "is unsupported with the attribute '%s'", op->attrs.items[i].name);
    MF_TRY(op->def->compute(s));
    while (s->results.count > op->results.count)
        mf_release(s->results.items[--s->results.count]);
    return MF_OK;
}

mf_status mf_onnx_eval(mf_frame *frame, const mf_op *op) {
    return mf_eval_by(frame, op, compute);
}
