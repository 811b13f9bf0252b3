#include "dialect/quant/generate.h"

#include "eval/edit.h"

static int64_t run_of(const mf_tensor *contents, int axis) {
    return axis < 0 ? 1 : MF_MAX(mf_strides(contents->shape).at[axis], 1);
}

/* The range of the elements that one scale is for. It holds zero, and more. */
static void find_range(const mf_tensor *contents, const mf_quant_parameters *type, int index,
                       double range[2]) {
    int64_t run = run_of(contents, type->axis);
    range[0] = range[1] = 0;
    for (int64_t i = 0; i < contents->count; i++) {
        double value = mf_get(contents, i).f;
        if (i / run % type->count == index && fabs(value) < 1e9) {
            range[0] = fmin(range[0], value);
            range[1] = fmax(range[1], value);
        }
    }
    range[1] = range[1] - range[0] > 1e-6 ? range[1] : 1;
}

/* A little more than is needed, or whole numbers would often meet ties. */
static double choose_stretch(mf_gen *gen) {
    double fraction = mf_choose_fraction(gen->choices);
    return MF_GEN_CHANCE(gen, "quant.saturates", 12) ? 0.2 + 0.7 * fraction
           : MF_GEN_CHANCE(gen, "quant.coarse", 10)  ? 2 + 30 * fraction
                                                     : 1 + fraction / 8;
}

const mf_type *mf_gen_calibrated(mf_gen *gen, const mf_value *real, mf_quant_scheme scheme) {
    const mf_tensor *contents = mf_gen_contents(gen, real);
    mf_quant_parameters type =
        mf_quant_parameters_in(gen->arena, scheme.storage, scheme.axis,
                               scheme.axis < 0 ? 1 : (int)contents->shape.at[scheme.axis]);
    type.expressed = contents->element;
    type.least += scheme.symmetric && scheme.weights;
    double stretch = choose_stretch(gen), least = (double)type.least,
           greatest = (double)type.greatest;
    bool binary = MF_GEN_CHANCE(gen, "quant.power_of_two", 12),
         extreme = MF_GEN_CHANCE(gen, "quant.extreme_zero_point", 12);
    for (int i = 0; i < type.count; i++) {
        double range[2];
        find_range(contents, &type, i, range);
        double scale = stretch * (scheme.symmetric ? fmax(-range[0], range[1]) / greatest
                                                   : (range[1] - range[0]) / (greatest - least));
        type.scales[i] = (float)(binary ? exp2(ceil(log2(scale))) : scale);
        double points[] = {least, greatest, 0, least + 1, ceil((least + greatest) / 2)},
               point = scheme.symmetric ? 0
                       : extreme        ? MF_CHOOSE_FROM(gen->choices, points)
                                        : round(least - range[0] / type.scales[i]);
        type.zero_points[i] = (int64_t)MF_CLAMP(point, least, greatest);
    }
    return mf_quantized_type(gen->arena, &type, contents->shape);
}

mf_value *mf_quantized_source(const mf_value *real, mf_element storage) {
    mf_value *source = real->op && mf_ends_with(real->op->name, "dequantize")
                           ? mf_operand_value(real->op, 0)
                           : NULL;
    return source && mf_is_quantized(source->type) &&
                   mf_same_element(mf_stored_element(source->type), storage) &&
                   !mf_field(source->type->foreign->parameters, "axis")
               ? source
               : NULL;
}

static const mf_tensor *stored_for(mf_gen *gen, const mf_tensor *real,
                                   const mf_quant_parameters *type) {
    mf_tensor *stored = mf_release_with(gen->arena, mf_tensor_new(type->storage, real->shape));
    int64_t run = run_of(real, type->axis);
    for (int64_t i = 0; i < real->count; i++) {
        int64_t at = i / run % type->count;
        double steps = round(mf_get(real, i).f / type->scales[at]) + (double)type->zero_points[at];
        steps = fmin(fmax(steps, (double)type->least), (double)type->greatest);
        mf_set(stored, i, (mf_scalar){.i = (int64_t)steps});
    }
    return stored;
}

static mf_value *convert(mf_gen *gen, const char *name, mf_value *value, const mf_type *type) {
    mf_op *op = MF_GEN_OP(gen, mf_gen_kind(gen, name), value);
    if (op && mf_is_quantized(type))
        mf_repeat_type(op, type);
    return mf_gen_emit_as(gen, op, type);
}

mf_value *mf_gen_quantized(mf_gen *gen, mf_quant_ops ops, mf_value *real, const mf_type *like) {
    const mf_type *type = mf_with_shape(gen->arena, like, mf_shape_of(real->type));
    mf_value *source = mf_quantized_source(real, mf_stored_element(type));
    if (source && !mf_gen_contents(gen, source))
        source = NULL;
    if (source && mf_types_equal(source->type, type))
        return source;
    mf_quant_parameters parameters;
    mf_read_quantized(gen->arena, type, &parameters);
    bool constant = mf_constant_attr(real) || parameters.axis >= 0 ||
                    parameters.storage.bits > 16 || parameters.storage.bits < 8,
         argument = !real->op && !gen->scope.closed && MF_GEN_CHANCE(gen, "quant.argument", 70);
    if (!constant && !argument)
        return convert(gen, ops.quantize,
                       source && MF_GEN_CHANCE(gen, "quant.requantizes", 70) ? source : real, type);
    const mf_tensor *stored = stored_for(gen, mf_gen_contents(gen, real), &parameters);
    if (constant)
        return mf_gen_constant(gen, type, stored);
    mf_value *input = mf_add_input(gen->test, type, stored);
    mf_push(&gen->recipes, MF_WHOLE(parameters.least, parameters.greatest));
    mf_bind(&gen->frame, input, mf_retain(stored));
    return input;
}

mf_value *mf_gen_activation(mf_gen *gen, mf_quant_ops ops, mf_value *real, mf_quant_scheme scheme) {
    mf_value *source = mf_quantized_source(real, scheme.storage);
    return source && mf_gen_contents(gen, source) && MF_GEN_CHANCE(gen, "quant.keeps_type", 90)
               ? source
               : mf_gen_quantized(gen, ops, real, mf_gen_calibrated(gen, real, scheme));
}

bool mf_gen_requantized(mf_gen *gen, mf_quant_ops ops, mf_op *op, const mf_op_kind *kind,
                        mf_value *const *operands, const mf_type *like) {
    mf_op *twin = mf_gen_op_of(gen, kind, operands, op->operands.count);
    if (!twin)
        return false;
    twin->attrs = mf_copy_fields(gen->arena, op->attrs);
    MF_EACH (i, op->results) {
        const mf_type *type = mf_result_type(op, i);
        bool real = like && type->element.kind == MF_KIND_FLOAT;
        mf_add_result(twin, real ? mf_with_shape(gen->arena, like, mf_shape_of(type)) : type);
    }
    for (int i = gen->pool.count - 1; i >= gen->scope.first_own; i--)
        if (gen->pool.items[i]->op == op)
            mf_remove(&gen->pool, i);
    mf_erase(op);
    if (!mf_gen_emit(gen, twin))
        return false;
    /* A result that is only known within a step is too blurred as a float. It is returned. */
    int made = gen->made;
    MF_EACH (i, twin->results)
        if (mf_is_quantized(mf_result_type(twin, i)) && MF_GEN_CHANCE(gen, "quant.goes_on", 85))
            convert(gen, ops.dequantize, mf_result(twin, i), mf_result_type(op, i));
    gen->made = made - 1;
    return true;
}
