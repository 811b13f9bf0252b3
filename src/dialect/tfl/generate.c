/* Programs in tfl. Each op is made on floats or integers, most often by the function of its row in
 * tf. In a quantised case, the op is then replaced as a quantiser would replace it. */
#include "dialect/quant/generate.h"
#include "dialect/tf/nn/window.h"
#include "dialect/tfl/tfl.h"

static const mf_quant_ops conversions = {"quantize", "dequantize"};

/* What most tensors of the case are stored in. None in a case on floats. */
static mf_element storage_of_case(mf_gen *gen) {
    mf_choices theme = mf_choices_from_seed(gen->config.theme, 0);
    mf_follow_profile(&theme, gen->options->profile);
    return !MF_CHANCE(&theme, "tfl.quantized_case", 65) ? (mf_element){0}
           : MF_CHANCE(&theme, "tfl.sixteen_bits", 15)  ? MF_INT(16)
           : MF_CHANCE(&theme, "tfl.unsigned", 15)      ? MF_UINT(8)
                                                        : MF_INT(8);
}

/* In the scale of the accumulators. */
static mf_value *quantize_bias(mf_gen *gen, mf_value *real, const mf_type *input,
                               const mf_type *weights, bool narrows) {
    mf_quant_parameters x, w;
    mf_read_quantized(gen->arena, input, &x);
    mf_read_quantized(gen->arena, weights, &w);
    mf_quant_parameters bias =
        mf_quant_parameters_in(gen->arena, MF_I32, w.axis < 0 ? -1 : 0, w.count);
    for (int i = 0; i < w.count; i++)
        bias.scales[i] = (float)(x.scales[0] * w.scales[i]);
    const mf_type *type = mf_quantized_type(gen->arena, &bias, mf_shape_of(real->type));
    mf_value *stored = mf_gen_quantized(gen, conversions, real, type);
    if (x.storage.bits == 8 || (narrows && MF_GEN_CHANCE(gen, "tfl.narrow_bias", 30)))
        return stored;
    const mf_tensor *wide = mf_release_with(
        gen->arena, mf_convert(&(mf_numerics){0}, mf_gen_contents(gen, stored), MF_I64));
    return mf_gen_constant(gen, mf_tensor_type(gen->arena, MF_I64, wide->shape), wide);
}

static bool quantize_contraction(mf_gen *gen, mf_op *op, mf_quant_scheme scheme) {
    int input = op->operands.count == 4 ? 2 : 0, bias = op->operands.count - 1;
    mf_value *operands[4];
    MF_EACH (i, op->operands)
        operands[i] = mf_operand_value(op, i);
    bool legacy = mf_is_unsigned(scheme.storage),
         hybrid = !legacy && MF_GEN_CHANCE(gen, "tfl.dynamic_range", 6),
         narrow = !legacy && bias == 2 && MF_GEN_CHANCE(gen, "tfl.four_bits", 12),
         per_axis = !legacy && bias > 1 && MF_GEN_CHANCE(gen, "tfl.per_axis", 60);
    mf_quant_scheme weights = {legacy ? scheme.storage : MF_INT(narrow ? 4 : 8), !legacy, true,
                               per_axis ? mf_tfl_weights_axis(op) : -1};
    operands[1] = bias > 1 || hybrid
                      ? mf_gen_quantized(gen, conversions, operands[1],
                                         mf_gen_calibrated(gen, operands[1], weights))
                      : mf_gen_activation(gen, conversions, operands[1], scheme);
    if (hybrid) {
        /* Its result may be any of three, and so is seldom sharp. */
        double least = gen->config.least_sharpness;
        gen->config.least_sharpness = 0;
        bool made = mf_gen_requantized(gen, conversions, op, op->kind, operands, NULL);
        gen->config.least_sharpness = least;
        return made;
    }
    operands[input] = mf_gen_activation(gen, conversions, operands[input], scheme);
    if (!operands[input] || !operands[1])
        return false;
    if (bias > 1 && mf_is_tensor(operands[bias]->type))
        operands[bias] = quantize_bias(gen, operands[bias], operands[input]->type,
                                       operands[1]->type, !mf_tfl_weights_axis(op));
    return mf_gen_requantized(gen, conversions, op, op->kind, operands,
                              mf_gen_calibrated(gen, mf_result(op, 0), scheme));
}

static const mf_type *choose_result(mf_gen *gen, const mf_op *op, const mf_type *operand,
                                    mf_quant_scheme scheme) {
    mf_quant_parameters fixed = mf_quant_parameters_in(gen->arena, scheme.storage, -1, 1);
    if (mf_tfl_fixed_output(op->def, scheme.storage, fixed.scales, fixed.zero_points))
        return mf_quantized_type(gen->arena, &fixed, MF_SCALAR_SHAPE);
    bool keeps = mf_tfl_arithmetic_of(op->def) <= MF_TFL_READS ||
                 MF_GEN_CHANCE(gen, "tfl.operands_scale", 15);
    return keeps ? operand : mf_gen_calibrated(gen, mf_result(op, 0), scheme);
}

static bool quantize(mf_gen *gen, mf_op *op) {
    mf_tfl_arithmetic kind = mf_tfl_arithmetic_of(op->def);
    mf_quant_scheme scheme = {storage_of_case(gen), .axis = -1};
    mf_value *operands[4];
    const mf_type *first = NULL;
    bool floats = false;
    MF_EACH (i, op->operands)
        floats |= mf_same_element(mf_operand_type(op, i)->element, MF_F32);
    if (!kind || !floats || !scheme.storage.kind || op->operands.count > MF_COUNT(operands) ||
        !mf_gen_contents(gen, mf_result(op, 0))->count || MF_GEN_CHANCE(gen, "tfl.left_float", 8))
        return true;
    scheme.symmetric = scheme.storage.bits == 16;
    if (kind == MF_TFL_CONTRACTS)
        return quantize_contraction(gen, op, scheme);
    MF_EACH (i, op->operands) {
        operands[i] = mf_operand_value(op, i);
        if (operands[i]->type->element.kind != MF_KIND_FLOAT)
            continue;
        bool alike = first && (kind == MF_TFL_COPIES || MF_GEN_CHANCE(gen, "tfl.equal_scales", 15));
        operands[i] = alike ? mf_gen_quantized(gen, conversions, operands[i], first)
                            : mf_gen_activation(gen, conversions, operands[i], scheme);
        if (!operands[i])
            return false;
        first = first ? first : operands[i]->type;
    }
    return mf_gen_requantized(gen, conversions, op, op->kind, operands,
                              choose_result(gen, op, first, scheme));
}

static bool finish(mf_gen *gen, mf_op *op) {
    if (op && mf_find_spec(op->def, mf_span_of("fused_activation_function"))) {
        bool activates = !mf_has_word("concatenation l2_normalization", op->def->name) &&
                         MF_GEN_CHANCE(gen, "tfl.fused_activation", 40);
        mf_set_int(op, "fused_activation_function",
                   activates ? mf_gen_between(gen, MF_TFL_RELU, MF_TFL_RELU6) : MF_TFL_NONE);
    }
    return mf_tf_emit_as(gen, op, 1, MF_F32) && quantize(gen, op);
}

bool mf_tfl_generate_as_tf(mf_gen *gen, const mf_op_kind *kind) {
    const mf_op_kind *model = mf_gen_kind(gen, kind->def->like);
    if (!model->def->generate(gen, kind))
        return false;
    mf_op *op = gen->pool.items[gen->pool.count - 1]->op;
    return !op || op->kind != kind || quantize(gen, op);
}

bool mf_tfl_generate_unary(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, !(kind->def->traits & MF_ELEMENTWISE), 4);
    if (gen->attempt)
        x = mf_gen_fresh(gen, x->type, MF_BETWEEN(0.25, 3));
    mf_op *op = MF_GEN_OP(gen, kind, x);
    static const double factors[] = {1, 1, 0.5, 0.1, 0.2, 2};
    for (const mf_attr_spec *spec = kind->def->attrs; spec && spec->name; spec++) {
        if (spec->form == MF_AS_FLOAT)
            mf_set_float(op, spec->name, MF_CHOOSE_FROM(gen->choices, factors));
        else if (spec->form == MF_AS_BOOL || spec->form == MF_AS_I32)
            mf_set_int(op, spec->name, mf_choose(gen->choices, spec->form == MF_AS_BOOL ? 2 : 4));
    }
    return finish(gen, op);
}

bool mf_tfl_generate_binary(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, 0, 4);
    mf_dims shape = mf_tf_partner_shape(gen, mf_value_shape(x));
    mf_value *y =
        gen->attempt ? mf_tf_fresh(gen, x, shape, MF_BETWEEN(1, 4)) : mf_tf_shaped(gen, x, shape);
    return finish(gen, gen->attempt || MF_GEN_CHANCE(gen, "tfl.in_order", 70)
                           ? MF_GEN_OP(gen, kind, x, y)
                           : MF_GEN_OP(gen, kind, y, x));
}

bool mf_tfl_generate_concatenation(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *first = mf_tf_pick(gen, kind, 1, 4);
    mf_dims shape = mf_value_shape(first);
    int axis = mf_choose(gen->choices, shape.count);
    mf_op *op = MF_GEN_OP(gen, kind, first);
    for (int more = (int)mf_gen_between(gen, 1, 3); more > 0; more--) {
        shape.at[axis] = mf_gen_between(gen, 1, 4);
        mf_add_operand(op, mf_tf_shaped(gen, first, shape));
    }
    mf_set_int(op, "axis", mf_tf_spell_axis(gen, axis, shape.count));
    return finish(gen, op);
}

static mf_value *constant_weights(mf_gen *gen, mf_dims shape) {
    const mf_tensor *contents = mf_release_with(
        gen->arena, mf_choose_tensor(gen->choices, MF_F32, shape, mf_gen_recipe(gen, MF_F32)));
    return mf_gen_constant(gen, mf_tensor_type(gen->arena, MF_F32, shape), contents);
}

/* Kernels work on tiles of 4, 8 or 16 channels. */
static int64_t choose_channels(mf_gen *gen) {
    return MF_GEN_CHANCE(gen, "tfl.many_channels", 20) ? mf_gen_between(gen, 7, 18)
                                                       : mf_gen_between(gen, 1, 4);
}

static mf_value *choose_image(mf_gen *gen) {
    if (MF_GEN_CHANCE(gen, "tfl.chained_image", 60))
        return mf_gen_pick(gen, MF_FLOATS, 4, 4);
    mf_dims shape = MF_DIMS(mf_gen_between(gen, 1, 2), 0, 0, choose_channels(gen));
    shape.at[1] = mf_gen_between(gen, 1, 5);
    shape.at[2] = mf_gen_between(gen, 1, 5);
    return mf_gen_outcome(gen, mf_tensor_type(gen->arena, MF_F32, shape));
}

static void choose_window(mf_gen *gen, mf_op *op) {
    bool dilates = mf_find_spec(op->def, mf_span_of("dilation_h_factor")) != NULL;
    mf_set_int(op, "padding", MF_GEN_CHANCE(gen, "tfl.valid_padding", 40));
    for (int d = 0; d < 2; d++) {
        mf_set_int(op, d ? "stride_w" : "stride_h",
                   MF_GEN_CHANCE(gen, "tfl.strides", 30) ? mf_gen_between(gen, 2, 3) : 1);
        if (dilates)
            mf_set_int(op, d ? "dilation_w_factor" : "dilation_h_factor",
                       1 + MF_GEN_CHANCE(gen, "tfl.dilations", 15));
    }
}

bool mf_tfl_generate_pool(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = choose_image(gen);
    mf_dims sizes = mf_tf_window_sizes(gen, mf_value_shape(x));
    mf_op *op = MF_GEN_OP(gen, kind, x);
    mf_set_int(op, "filter_height", sizes.at[0]);
    mf_set_int(op, "filter_width", sizes.at[1]);
    choose_window(gen, op);
    return finish(gen, op);
}

static mf_value *choose_bias(mf_gen *gen, int64_t channels, bool optional) {
    const mf_type_def *none = mf_map_get(&gen->module->registry->types, mf_span_of("none"));
    if (!optional || MF_GEN_CHANCE(gen, "tfl.biased", 75))
        return constant_weights(gen, MF_DIMS(channels));
    mf_op *op = mf_gen_op_of(gen, mf_gen_kind(gen, "no_value"), NULL, 0);
    mf_set_attr(op, "value", mf_keep_attr(gen->arena, (mf_attr){MF_ATTR_UNIT}));
    mf_add_result(op, mf_bare_type(gen->arena, none));
    return mf_gen_emit_first(gen, op, 0) ? mf_result(op, 0) : NULL;
}

bool mf_tfl_generate_convolution(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = choose_image(gen);
    mf_dims image = mf_value_shape(x), sizes = mf_tf_window_sizes(gen, image);
    bool depthwise = mf_streq(kind->def->name, "depthwise_conv_2d");
    int64_t read = image.at[3], multiplier = mf_gen_between(gen, 1, 2),
            written = depthwise ? read * multiplier : choose_channels(gen);
    if (!depthwise && (read | written) % 2 == 0 && MF_GEN_CHANCE(gen, "tfl.groups", 25))
        read /= 2;
    mf_value *weights = constant_weights(gen, MF_DIMS(depthwise ? 1 : written, sizes.at[0],
                                                      sizes.at[1], depthwise ? written : read));
    mf_op *op = MF_GEN_OP(gen, kind, x, weights, choose_bias(gen, written, false));
    choose_window(gen, op);
    if (depthwise)
        mf_set_int(op, "depth_multiplier", multiplier);
    return finish(gen, op);
}

bool mf_tfl_generate_transposed(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = choose_image(gen);
    mf_dims shape = mf_value_shape(x), filter = MF_DIMS(choose_channels(gen), 0, 0, shape.at[3]);
    mf_op *op = mf_gen_op_of(gen, kind, NULL, 0);
    choose_window(gen, op);
    shape.at[3] = filter.at[0];
    for (int d = 1; d < 3; d++) {
        int64_t stride = mf_int_of(op, d == 1 ? "stride_h" : "stride_w");
        filter.at[d] = mf_gen_between(gen, 1, 3);
        shape.at[d] = (shape.at[d] - 1) * stride + mf_gen_between(gen, 0, stride - 1) +
                      (mf_int_of(op, "padding") == MF_TF_SAME ? 1 : filter.at[d]);
    }
    mf_value *sizes = mf_gen_ints(gen, MF_I32, shape), *weights = constant_weights(gen, filter),
             *bias = choose_bias(gen, filter.at[0], true);
    if (!bias)
        return false;
    mf_add_operands(op, (mf_value *[]){sizes, weights, x, bias}, 4);
    return finish(gen, op);
}

bool mf_tfl_generate_dense(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_gen_pick(gen, MF_FLOATS, 1, 4);
    mf_dims shape = MF_DIMS(choose_channels(gen), x->type->sizes[x->type->rank - 1]);
    mf_value *weights = MF_GEN_CHANCE(gen, "tfl.constant_weights", 85)
                            ? constant_weights(gen, shape)
                            : mf_tf_shaped(gen, x, shape);
    mf_op *op = MF_GEN_OP(gen, kind, x, weights, choose_bias(gen, shape.at[0], true));
    if (!op)
        return false;
    mf_set_int(op, "keep_num_dims", MF_GEN_CHANCE(gen, "tfl.keep_num_dims", 50));
    mf_set_text(op, "weights_format", "DEFAULT");
    return finish(gen, op);
}

/* It gives each case a theme. */
static double favour(const mf_op_kind *kind) {
    return 1;
}

#define F32                                                                                        \
    { MF_KIND_FLOAT, 32, MF_FORMAT_F32 }

static const mf_element elements[] = {F32,
                                      F32,
                                      F32,
                                      F32,
                                      F32,
                                      F32,
                                      F32,
                                      F32,
                                      F32,
                                      F32,
                                      F32,
                                      F32,
                                      F32,
                                      F32,
                                      {MF_KIND_SIGNLESS, 32},
                                      {MF_KIND_SIGNLESS, 32},
                                      {MF_KIND_SIGNLESS, 64},
                                      {MF_KIND_SIGNLESS, 1},
                                      {MF_KIND_NONE}};

const mf_dialect_gen mf_tfl_gen = {.dialects = MF_WORDS("tfl"),
                                   .elements = elements,
                                   .adapt = mf_tf_adapt,
                                   .favour = favour,
                                   .emit = mf_tf_emit,
                                   .broadcasts = MF_AS_NUMPY};
