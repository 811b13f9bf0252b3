/* Ops of tfl on quantised tensors, as LiteRT's quantisation specification and kernels have them.
 * A model that breaks one of the specification's restrictions is undefined. */
#include "dialect/quant/evaluate.h"
#include "dialect/tfl/tfl.h"

static const mf_quant_reading reading = {MF_TIES_AWAY, .single_scales = true};

mf_tfl_arithmetic mf_tfl_arithmetic_of(const mf_op_def *def) {
    static const char *const names[] = {
        [MF_TFL_COPIES] =
            "average_pool_2d batch_to_space_nd broadcast_to concatenation depth_to_space "
            "dynamic_update_slice expand_dims fill gather gather_nd max_pool_2d maximum minimum "
            "mirror_pad pack pad padv2 reduce_max reduce_min reshape resize_bilinear "
            "resize_nearest_neighbor reverse_v2 select select_v2 slice space_to_batch_nd "
            "space_to_depth split split_v squeeze strided_slice tile topk_v2 transpose unpack",
        [MF_TFL_READS] = "arg_max arg_min embedding_lookup equal greater greater_equal less "
                         "less_equal not_equal rank shape",
        [MF_TFL_CONTRACTS] =
            "batch_matmul conv_2d depthwise_conv_2d fully_connected transpose_conv",
        [MF_TFL_MULTIPLIES] = "mul",
        [MF_TFL_ADDS] = "add sub",
        [MF_TFL_RESCALES] = "abs leaky_relu prelu relu relu6 relu_0_to_1 relu_n1_to_1",
        [MF_TFL_AVERAGES] = "mean sum",
        [MF_TFL_APPROXIMATES] = "div elu exp gelu hard_swish l2_normalization log log_softmax "
                                "logistic rsqrt softmax sqrt squared_difference tanh",
    };
    mf_tfl_arithmetic kind = MF_COUNT(names) - 1;
    while (kind && !mf_has_word(names[kind], def->name))
        kind--;
    return kind;
}

bool mf_tfl_fixed_output(const mf_op_def *def, mf_element storage, double *scale,
                         int64_t *zero_point) {
    bool unit = mf_has_word("logistic softmax", def->name),
         logarithm = mf_streq(def->name, "log_softmax");
    double steps = mf_power_of_two(storage.bits);
    *scale = logarithm ? 16 / steps : unit && storage.bits == 8 ? 1 / steps : 2 / steps;
    *zero_point = logarithm                   ? mf_highest(storage).i
                  : unit && storage.bits == 8 ? mf_lowest(storage).i
                                              : mf_lowest(storage).i + (int64_t)steps / 2;
    return unit || logarithm || mf_has_word("tanh l2_normalization", def->name);
}

int mf_tfl_weights_axis(const mf_op *op) {
    int rank = mf_operand_type(op, 1)->rank;
    return mf_streq(op->def->name, "batch_matmul")        ? rank - 1 - (int)mf_int_of(op, "adj_y")
           : mf_streq(op->def->name, "depthwise_conv_2d") ? 3
                                                          : 0;
}

static mf_status operand_quantization(mf_step *s, int operand, mf_quantization *quantization) {
    return mf_quantization_of(s, mf_operand_type(s->op, operand), mf_arg(s, operand)->shape,
                              reading, quantization);
}

static bool is_zero(mf_term integers) {
    return !integers->count || (mf_is_splat(integers) && !mf_get_bits(integers, 0));
}

/* Of a tensor that is not weights. */
static mf_status read_activation(mf_step *s, const mf_type *type, mf_quantization *quantization) {
    MF_CHECK(s, mf_is_quantized(type) && !mf_field(type->foreign->parameters, "axis"),
             "needs a quantised type with one scale, not %s", mf_type_text(type).text);
    MF_TRY(mf_quantization_of(s, type, MF_SCALAR_SHAPE, reading, quantization));
    MF_CHECK(s, quantization->storage.bits != 16 || is_zero(quantization->zero_point),
             "needs a zero point of 0 in 16 bits");
    return MF_OK;
}

static bool are_alike(const mf_quantization *a, const mf_quantization *b) {
    return mf_same_element(a->storage, b->storage) && mf_tensors_identical(a->scale, b->scale) &&
           mf_tensors_identical(a->zero_point, b->zero_point);
}

/* `rescales` is whether its operands and results differ in their scales or zero points. */
static mf_status check_types(mf_step *s, bool *rescales) {
    const mf_op *op = s->op;
    mf_quantization first = {0}, each;
    *rescales = false;
    for (int i = -op->operands.count; i < op->results.count; i++) {
        const mf_type *type = i < 0 ? mf_operand_type(op, -1 - i) : mf_result_type(op, i);
        MF_CHECK(s, type->element.kind != MF_KIND_FLOAT, "mixes floats with quantised numbers");
        if (!mf_is_quantized(type))
            continue;
        MF_TRY(read_activation(s, type, &each));
        first = first.scale ? first : each;
        *rescales |= !are_alike(&first, &each);
    }
    double scale;
    int64_t zero_point;
    if (mf_tfl_fixed_output(op->def, each.storage, &scale, &zero_point))
        MF_CHECK(s,
                 fabs(mf_get(each.scale, 0).f / scale - 1) < 1e-3 &&
                     mf_get(each.zero_point, 0).i == zero_point,
                 "needs a result with the scale %g and the zero point %lld", scale,
                 (long long)zero_point);
    return MF_OK;
}

/* Fills in the ends of the fused activation, and gives the result. */
static mf_status give_layer(mf_step *s, mf_quantized_layer layer) {
    static const double ends[][2] = {[MF_TFL_NONE] = {-INFINITY, INFINITY},
                                     [MF_TFL_RELU] = {0, INFINITY},
                                     [MF_TFL_RELU_N1_TO_1] = {-1, 1},
                                     [MF_TFL_RELU6] = {0, 6}};
    int64_t activation = mf_tf_int(s->op, "fused_activation_function");
    mf_quantization to;
    mf_term result;
    if (activation > MF_TFL_RELU6)
        return mf_unsupported(s, "this fused activation");
    layer.least = ends[activation][0];
    layer.most = ends[activation][1];
    MF_TRY(read_activation(s, mf_result_type(s->op, 0), &to));
    MF_TRY(mf_compute_layer(s, &layer, &to, &result));
    return mf_out(s, result);
}

static int input_of(const mf_op *op) {
    return op->operands.count == 4 ? 2 : 0;
}

/* -1 if the op has no such operand. */
static int bias_of(const mf_op *op) {
    return op->operands.count > 2 ? op->operands.count - 1 : -1;
}

static mf_status contract(mf_step *s, const void *unused, mf_term x, mf_term weights,
                          mf_term *sums) {
    mf_term operands[4] = {mf_arg(s, 0), weights};
    operands[input_of(s->op)] = x;
    if (bias_of(s->op) >= 0)
        operands[bias_of(s->op)] = mf_keep(s, mf_tensor_tuple(&(mf_tensors){0}));
    return mf_eval_twin(s, (mf_twin){operands, MF_F64, "fused_activation_function"}, sums);
}

static mf_status read_weights(mf_step *s, mf_quantization *weights) {
    MF_TRY(operand_quantization(s, 1, weights));
    const mf_attr *axis = mf_field(mf_operand_type(s->op, 1)->foreign->parameters, "axis");
    MF_CHECK(s, weights->scale->count == 1 || (int64_t)axis->bits == mf_tfl_weights_axis(s->op),
             "needs the scales of its weights along dimension %d", mf_tfl_weights_axis(s->op));
    MF_CHECK(s,
             mf_is_unsigned(weights->storage) || is_zero(weights->zero_point) || bias_of(s->op) < 0,
             "needs weights with a zero point of 0");
    return MF_OK;
}

/* A bias has the scale of the accumulators, whatever its type says. */
static mf_status compute_contraction(mf_step *s) {
    int input = input_of(s->op);
    mf_quantization from, weights;
    mf_term bias = bias_of(s->op) < 0 ? NULL : mf_arg(s, bias_of(s->op));
    MF_TRY(read_activation(s, mf_operand_type(s->op, input), &from));
    MF_TRY(read_weights(s, &weights));
    if (!mf_is_quantized(mf_result_type(s->op, 0)))
        return mf_unsupported(s, "a quantised input and a result that is not");
    bias = bias && !mf_is_tuple(bias) ? flat(s, bias) : NULL;
    mf_dims shape = mf_arg(s, 1)->shape;
    int axis = mf_tfl_weights_axis(s->op);
    MF_CHECK(s,
             !bias || (mf_is_integer(bias->element) && axis < shape.count &&
                       bias->count == shape.at[axis]),
             "needs one integer of bias for each channel");
    return give_layer(s, (mf_quantized_layer){contract,
                                              NULL,
                                              {mf_arg(s, input), mf_arg(s, 1)},
                                              {from.zero_point, weights.zero_point},
                                              bias,
                                              times(s, from.scale, flat(s, weights.scale))});
}

/* The input as it is after a kernel has quantised each of its rows, or each image, by its range. */
static mf_term dynamically_quantized(mf_step *s, mf_term x, bool symmetric, bool by_pixel) {
    int rank = x->shape.count;
    mf_term rows = x;
    mf_dims axes = by_pixel ? MF_DIMS(rank - 1) : mf_dims_others(rank, MF_DIMS(0));
    if (bias_of(s->op) < 0) {
        axes = MF_DIMS(rank - 1 - mf_int_of(s->op, "adj_x"));
    } else if (mf_streq(s->op->def->name, "fully_connected")) {
        int64_t depth = mf_arg(s, 1)->shape.at[1];
        rows = reshaped(s, x, MF_DIMS(x->count / depth, depth));
        axes = MF_DIMS(1);
    }
    mf_quantization by = mf_quantization_in(MF_INT(8), NULL, NULL, MF_TIES_EITHER);
    mf_fit_range(s, rows, axes, symmetric, &by);
    return reshaped(s, mf_dequantize(s, mf_quantize(s, rows, &by), &by, x->element), x->shape);
}

/* A float input and quantised weights. The kernels either dequantise the weights, or quantise the
 * input, with or without a zero point. */
static mf_status compute_hybrid(mf_step *s) {
    int input = input_of(s->op);
    mf_term operands[4], x = mf_arg(s, input), result, other;
    mf_quantization weights;
    MF_TRY(read_weights(s, &weights));
    MF_CHECK(s, !mf_is_quantized(mf_result_type(s->op, 0)), "mixes floats with quantised numbers");
    MF_EACH (i, s->op->operands)
        MF_TRY(mf_real_operand(s, i, reading, x->element, &operands[i]));
    /* XNNPACK takes a convolution of single pixels for a product of matrices. */
    mf_dims filter = operands[1]->shape;
    int ways = mf_streq(s->op->def->name, "conv_2d") && filter.at[1] * filter.at[2] == 1 ? 3 : 2;
    /* A shaken run takes one way, as an engine does, and so has a whole engine's noise. */
    if (mf_is_shaken(s->numerics->latitude) && x->count) {
        int way = (int)(mf_hash_number((uint64_t)mf_result(s->op, 0)->id,
                                       s->numerics->latitude->shake.seed) %
                        (uint64_t)ways);
        operands[input] = dynamically_quantized(s, x, way == 1, way == 2);
        ways = 0;
    }
    MF_TRY(mf_eval_twin(s, (mf_twin){operands}, &result));
    for (int way = 0; way < ways && mf_is_relaxed(s->numerics->latitude) && x->count &&
                      !mf_is_open_as_one(result);
         way++) {
        operands[input] = dynamically_quantized(s, x, way == 1, way == 2);
        MF_TRY(mf_eval_twin(s, (mf_twin){operands}, &other));
        result = mf_either(s, result, other);
    }
    return mf_out(s, result);
}

static mf_status multiply(mf_step *s, const void *unused, mf_term x, mf_term y, mf_term *product) {
    return mf_eval_twin(s, (mf_twin){(mf_term[]){x, y}, MF_F64, "fused_activation_function"},
                        product);
}

static mf_status compute_product(mf_step *s) {
    mf_quantization from[2];
    for (int i = 0; i < 2; i++)
        MF_TRY(read_activation(s, mf_operand_type(s->op, i), &from[i]));
    return give_layer(s, (mf_quantized_layer){multiply,
                                              NULL,
                                              {mf_arg(s, 0), mf_arg(s, 1)},
                                              {from[0].zero_point, from[1].zero_point},
                                              .unit = times(s, from[0].scale, from[1].scale)});
}

static mf_status compute_conversion(mf_step *s) {
    const mf_type *type = mf_result_type(s->op, 0);
    bool requantizes = mf_is_quantized(type) && mf_is_quantized(mf_operand_type(s->op, 0));
    mf_term x;
    MF_TRY(mf_real_operand(s, 0, reading, type->element.kind ? type->element : MF_F32, &x));
    return mf_out_real(s, x, reading,
                       requantizes ? mf_figure(s->numerics->latitude, MF_CONVERT_STEPS) : 0);
}

/* Operands of two types are rescaled first, and may then be off by a part of a step. */
static mf_status compute_comparison(mf_step *s) {
    mf_quantization from[2];
    mf_term sides[2], result;
    for (int i = 0; i < 2; i++) {
        MF_TRY(read_activation(s, mf_operand_type(s->op, i), &from[i]));
        MF_TRY(mf_real_operand(s, i, reading, MF_F64, &sides[i]));
    }
    float slack = mf_figure(s->numerics->latitude, MF_CONVERT_STEPS);
    for (int i = 0; i < 2 && slack > 0 && !are_alike(&from[0], &from[1]); i++) {
        mf_term error = scaled(s, from[i].scale, slack);
        sides[i] = mf_either(s, mf_either(s, sides[i], plus(s, sides[i], error)),
                             minus(s, sides[i], error));
    }
    MF_TRY(mf_eval_twin(s, (mf_twin){sides, MF_F64}, &result));
    return mf_out(s, result);
}

static mf_liberty slack_for(const mf_op *op, mf_tfl_arithmetic kind, bool rescales) {
    switch (kind) {
    case MF_TFL_ADDS: return MF_SUM_STEPS;
    case MF_TFL_RESCALES: return MF_CONVERT_STEPS;
    case MF_TFL_AVERAGES: return MF_MEAN_STEPS;
    case MF_TFL_APPROXIMATES:
        return mf_stored_element(mf_result_type(op, 0)).bits > 8 ? MF_FUNCTION_STEPS_16
                                                                 : MF_FUNCTION_STEPS;
    default:
        return mf_streq(op->def->name, "resize_bilinear") ? MF_MEAN_STEPS
               : rescales                                 ? MF_SUM_STEPS
                                                          : MF_QUANTIZED_STEPS;
    }
}

/* The kernel of hard_swish rounds four times, in units of up to 1 / 64 of its operand's step. */
static mf_status compute_hard_swish(mf_step *s, float slack) {
    mf_quantization from, to;
    MF_TRY(read_activation(s, mf_operand_type(s->op, 0), &from));
    MF_TRY(read_activation(s, mf_result_type(s->op, 0), &to));
    double roundings = mf_get(from.scale, 0).f / mf_get(to.scale, 0).f * 4 / 64;
    return mf_compute_on_reals(s, reading, MF_F64, fmaxf(slack, (float)fmin(roundings, 256)));
}

static mf_status compute(mf_step *s) {
    const mf_op *op = s->op;
    mf_tfl_arithmetic kind = mf_tfl_arithmetic_of(op->def);
    if (mf_has_trait(op, MF_CONSTANT))
        return mf_compute_stored(s);
    if (mf_has_word("quantize dequantize", op->def->name))
        return mf_is_quantized(mf_result_type(op, 0)) == mf_streq(op->def->name, "quantize")
                   ? compute_conversion(s)
                   : mf_unsupported(s, "these types");
    if (kind == MF_TFL_UNQUANTIZED || (kind == MF_TFL_CONTRACTS && op->results.count != 1))
        return mf_unsupported(s, "quantised types");
    if (kind == MF_TFL_CONTRACTS && !mf_is_quantized(mf_operand_type(op, 1)))
        return mf_unsupported(s, "weights that are not quantised");
    if (kind == MF_TFL_CONTRACTS)
        return mf_arg(s, input_of(op))->element.kind == MF_KIND_FLOAT ? compute_hybrid(s)
                                                                      : compute_contraction(s);
    if (kind == MF_TFL_MULTIPLIES)
        return compute_product(s);
    if (kind == MF_TFL_READS && mf_has_trait(op, MF_ELEMENTWISE))
        return compute_comparison(s);
    if (kind == MF_TFL_READS) {
        bool floats = mf_result_type(op, 0)->element.kind == MF_KIND_FLOAT;
        return mf_compute_on_reals(s, reading, floats ? MF_F32 : MF_F64, 0);
    }
    bool rescales;
    MF_TRY(check_types(s, &rescales));
    /* In unsigned storage, a concatenation takes any scales. */
    MF_CHECK(s,
             kind != MF_TFL_COPIES || !rescales ||
                 (mf_streq(op->def->name, "concatenation") &&
                  mf_is_unsigned(mf_stored_element(mf_result_type(op, 0)))),
             "needs one scale and zero point for its operands and results");
    float slack = mf_figure(s->numerics->latitude, slack_for(op, kind, rescales));
    return slack > 0 && mf_streq(op->def->name, "hard_swish")
               ? compute_hard_swish(s, slack)
               : mf_compute_on_reals(s, reading, MF_F64, slack);
}

mf_status mf_tfl_eval_quantized(mf_frame *frame, const mf_op *op) {
    return mf_eval_by(frame, op, compute);
}

/* On floats, dequantize widens weights that are kept in 16 bits. */
static mf_status compute_widening(mf_step *s) {
    mf_element to = mf_result_type(s->op, 0)->element;
    return to.kind == MF_KIND_FLOAT && mf_streq(s->op->def->name, "dequantize")
               ? mf_out(s, mf_converted(s, mf_arg(s, 0), to))
               : mf_unsupported(s, "these types");
}

static mf_status infer_stored(mf_inference *in) {
    const mf_attr *value = mf_attr_of(in->op, "value");
    return value->kind == MF_ATTR_DENSE && mf_is_tensor(mf_declared(in, 0))
               ? mf_give_shaped(in, mf_declared(in, 0), mf_shape_of(value->type))
               : mf_infer_declared(in);
}

#define QTYPE                                                                                      \
    { "qtype", MF_AS_TYPE, MF_OPTIONAL }

const mf_op_def mf_tfl_quantization_ops[] = {
    {MF_TF_OP("quantize", 1, 1, "T > :U", mf_tf_infer_like_first, compute_widening, MF_FLOATS),
     .attrs = MF_ATTRS(QTYPE)},
    {MF_TF_OP("dequantize", 1, 1, "T > :U", mf_tf_infer_like_first, compute_widening, MF_FLOATS)},
    {"pseudo_qconst", .results = 1, .traits = MF_CONSTANT,
     .attrs = MF_ATTRS({"value", MF_AS_ANY}, QTYPE), .infer = infer_stored},
    {0},
};
