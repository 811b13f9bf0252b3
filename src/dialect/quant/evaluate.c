#include "dialect/quant/evaluate.h"

mf_status mf_quantization_of(mf_step *s, const mf_type *type, mf_dims shape,
                             mf_quant_reading reading, mf_quantization *quantization) {
    mf_quant_parameters given;
    if (!mf_read_quantized(&s->arena, type, &given))
        return mf_unsupported(s, mf_type_text(type).text);
    MF_CHECK(s, given.axis < shape.count && (given.axis < 0 || shape.at[given.axis] == given.count),
             "needs one scale for each index of the quantised dimension in %s",
             mf_type_text(type).text);
    mf_tensor *scales = mf_keep(s, mf_tensor_new(MF_F64, MF_DIMS(given.count))),
              *points = mf_keep(s, mf_tensor_new(MF_I64, scales->shape));
    for (int i = 0; i < given.count; i++) {
        double scale = reading.single_scales ? (float)given.scales[i] : given.scales[i];
        MF_CHECK(s, scale > 0 && isfinite(scale), "needs positive scales in %s",
                 mf_type_text(type).text);
        MF_CHECK(s,
                 given.zero_points[i] >= mf_lowest(given.storage).i &&
                     given.zero_points[i] <= mf_highest(given.storage).i,
                 "needs zero points that the storage can hold in %s", mf_type_text(type).text);
        mf_set(scales, i, (mf_scalar){.f = scale});
        mf_set(points, i, (mf_scalar){.i = given.zero_points[i]});
    }
    mf_dims along = given.axis < 0 ? MF_SCALAR_SHAPE : mf_dims_filled(shape.count - given.axis, 1);
    along.at[0] = given.count;
    *quantization = (mf_quantization){given.storage,
                                      given.least,
                                      given.greatest,
                                      reshaped(s, scales, along),
                                      reshaped(s, points, along),
                                      reading.ties};
    return MF_OK;
}

mf_status mf_real_operand(mf_step *s, int operand, mf_quant_reading reading, mf_element real,
                          mf_term *value) {
    mf_quantization from;
    *value = mf_arg(s, operand);
    if (!mf_is_quantized(mf_operand_type(s->op, operand)))
        return MF_OK;
    MF_TRY(mf_afford(s->frame, s->op, real, (*value)->shape));
    MF_TRY(mf_quantization_of(s, mf_operand_type(s->op, operand), (*value)->shape, reading, &from));
    *value = mf_dequantize(s, *value, &from, real);
    return MF_OK;
}

mf_status mf_out_real(mf_step *s, mf_term value, mf_quant_reading reading, float slack) {
    const mf_type *type = mf_result_type(s->op, s->results.count);
    mf_quantization to;
    if (!mf_is_quantized(type))
        return mf_out(s, value);
    if (value->element.kind != MF_KIND_FLOAT)
        return mf_unsupported(s, "a quantised result of such operands");
    MF_TRY(mf_quantization_of(s, type, value->shape, reading, &to));
    /* An engine has the scale in f32, or in the narrower type that it divides. */
    to.scale = mf_converted(s, to.scale, value->element.bits < 32 ? value->element : MF_F32);
    to.slack = slack;
    return mf_out(s, mf_quantize(s, value, &to));
}

/* MLIR writes unsigned storage as signless too. */
mf_status mf_compute_stored(mf_step *s) {
    const mf_attr *value = mf_attr_of(s->op, "value");
    mf_element storage = mf_stored_element(mf_result_type(s->op, 0));
    if (value->kind != MF_ATTR_DENSE || !mf_is_integer(value->type->element))
        return mf_unsupported(s, "a value that misfold cannot read");
    MF_TRY(mf_afford(s->frame, s->op, storage, mf_shape_of(value->type)));
    return mf_out(s, mf_converted(s, mf_keep(s, mf_attr_tensor(value)), storage));
}

/* It keeps the number of the value, and so its place in the frame. */
static mf_value *retyped(mf_step *s, const mf_value *value, const mf_type *type) {
    mf_value *copy = mf_arena_copy(&s->arena, value, sizeof *value);
    copy->type = type;
    return copy;
}

static const mf_type *type_for(mf_step *s, mf_term value) {
    const mf_type_def *none = mf_map_get(&s->op->module->registry->types, mf_span_of("none"));
    return mf_is_tuple(value) ? mf_bare_type(&s->arena, none)
                              : mf_tensor_type(&s->arena, value->element, value->shape);
}

/* One value may be two operands that differ now, so each gets a place that no value has. */
static mf_use *twin_operand(mf_step *s, int index, mf_term contents) {
    mf_use *use = MF_NEW(&s->arena, mf_use);
    use->value = retyped(s, mf_operand_value(s->op, index), type_for(s, contents));
    use->value->op = mf_is_quantized(mf_operand_type(s->op, index)) ? NULL : use->value->op;
    use->value->id = s->op->module->value_count + index;
    return use;
}

mf_status mf_eval_twin(mf_step *s, mf_twin twin, mf_term *results) {
    const mf_op *op = s->op;
    mf_op copy = *op;
    mf_tensors operands = {0}, found = {0};
    memset(&copy.operands, 0, sizeof copy.operands);
    copy.results = (mf_values){0};
    copy.misfit = true; /* so that it is verified */
    MF_EACH (i, op->operands) {
        mf_push_in(&s->arena, &copy.operands, twin_operand(s, i, twin.operands[i]));
        mf_push_in(&s->arena, &operands, (mf_tensor *)twin.operands[i]);
    }
    MF_EACH (i, op->results) {
        const mf_type *type = mf_result_type(op, i);
        type = mf_is_quantized(type) ? mf_with_element(&s->arena, type, twin.real) : type;
        mf_push_in(&s->arena, &copy.results, retyped(s, mf_result(op, i), type));
    }
    if (twin.reset && mf_attr_of(op, twin.reset)) {
        mf_attr first = *mf_attr_of(op, twin.reset);
        first.bits = 0;
        copy.attrs = mf_copy_fields(&s->arena, op->attrs);
        mf_put_attr(&s->arena, &copy.attrs, twin.reset, mf_keep_attr(&s->arena, first));
    }
    mf_frame *frame = s->frame;
    mf_latitude latitude = frame->options.latitude;
    frame->options.latitude = s->numerics->latitude;
    mf_status status = mf_eval_lanes(frame, &copy, &operands, &found);
    frame->options.latitude = latitude;
    MF_EACH (i, found)
        results[i] = mf_keep(s, found.items[i]);
    free(found.items);
    return status == MF_INVALID ? frame->error->status = MF_UNSUPPORTED : status;
}

mf_status mf_compute_on_reals(mf_step *s, mf_quant_reading reading, mf_element real, float slack) {
    const mf_op *op = s->op;
    if (op->regions.count || !op->def->eval || mf_has_trait(op, MF_EFFECTS))
        return mf_unsupported(s, "quantised types");
    size_t count = (size_t)op->operands.count + (size_t)op->results.count;
    mf_term *operands = mf_arena_alloc(&s->arena, count * sizeof(mf_term)),
            *results = operands + op->operands.count;
    MF_EACH (i, op->operands)
        MF_TRY(mf_real_operand(s, i, reading, real, &operands[i]));
    MF_TRY(mf_eval_twin(s, (mf_twin){operands, real}, results));
    MF_EACH (i, op->results)
        MF_TRY(mf_out_real(s, results[i], reading, slack));
    return MF_OK;
}
