/* Quantised ops as quantisers write them. A float op is generated first, and then stands model for
 * the quantised one. */
#include "dialect/onnx/generate.h"
#include "dialect/onnx/runtime/runtime.h"

/* Stored numbers with their parameters. Without a zero point, it is 0. */
typedef struct {
    mf_value *stored, *scale, *zero;
    int64_t axis;
} quantized;

static bool is_single(const mf_value *value) {
    return value && mf_is_plain(value->type) && mf_same_element(value->type->element, MF_F32);
}

static mf_value *any_single(mf_gen *gen) {
    mf_value *x = mf_gen_pick(gen, MF_FLOATS, 0, MF_MAX_RANK);
    return is_single(x) ? x : mf_onnx_cast(gen, x, MF_F32);
}

static mf_element any_byte(mf_gen *gen) {
    return MF_GEN_CHANCE(gen, "onnx.quantized.unsigned", 55) ? MF_UINT(8) : MF_INT(8);
}

static mf_element any_storage(mf_gen *gen) {
    mf_element storage = any_byte(gen);
    if (mf_onnx_gen_opset(gen) >= 21 && MF_GEN_CHANCE(gen, "onnx.quantized.other_width", 25))
        storage.bits = mf_choose(gen->choices, 2) ? 16 : 4;
    return storage;
}

static mf_value *constant_of(mf_gen *gen, mf_tensor *contents) {
    return mf_gen_constant(gen, mf_tensor_type(gen->arena, contents->element, contents->shape),
                           mf_release_with(gen->arena, contents));
}

/* Scales that cover the values, cut them off or are far too coarse; zero points that are fitted, at
 * an end of the range or anywhere. There is one of each for each index of `axis`, unless it is -1.
 */
static quantized choose_parameters(mf_gen *gen, const mf_value *x, mf_element storage, int axis) {
    static const double slack[] = {1, 1, 1, 1, 1.03, 1.3, 0.6, 0.1, 4, 30};
    const mf_tensor *contents = mf_gen_contents(gen, x);
    double low = 0, high = 0, least = (double)mf_lowest(storage).i,
           most = (double)mf_highest(storage).i;
    for (int64_t i = 0; i < contents->count; i++) {
        double value = mf_get(contents, i).f;
        low = value > -1e6 ? fmin(low, value) : low;
        high = value < 1e6 ? fmax(high, value) : high;
    }
    mf_dims shape = axis < 0 ? MF_SCALAR_SHAPE : MF_DIMS(x->type->sizes[axis]);
    mf_tensor *scales = mf_tensor_new(MF_F32, shape), *zeros = mf_tensor_new(storage, shape);
    bool symmetric = MF_GEN_CHANCE(gen, "onnx.quantized.symmetric", 35),
         dyadic = MF_GEN_CHANCE(gen, "onnx.quantized.power_of_two", 25);
    for (int64_t i = 0; i < scales->count; i++) {
        double range = symmetric ? 2 * fmax(high, -low) : high - low,
               scale = fmax(range, 0.01) / (most - least) * MF_CHOOSE_FROM(gen->choices, slack) *
                       (1 + mf_choose_fraction(gen->choices) / 16),
               odd[] = {least, most, least + 1,
                        (double)mf_gen_between(gen, (int64_t)least, (int64_t)most)},
               zero = symmetric ? ceil((least + most) / 2)
                      : MF_GEN_CHANCE(gen, "onnx.quantized.odd_zero_point", 30)
                          ? MF_CHOOSE_FROM(gen->choices, odd)
                          : fmin(least - round(low / scale), most);
        mf_set(scales, i, (mf_scalar){.f = dyadic ? exp2(ceil(log2(scale))) : scale});
        mf_set(zeros, i, (mf_scalar){.i = (int64_t)zero});
    }
    return (quantized){NULL, constant_of(gen, scales), constant_of(gen, zeros), axis};
}

static mf_value *convert(mf_gen *gen, const char *name, mf_value *x, quantized with) {
    mf_op *op = with.zero ? MF_ONNX_BEGIN(gen, name, x, with.scale, with.zero)
                          : MF_ONNX_BEGIN(gen, name, x, with.scale);
    return mf_onnx_emit(gen, with.axis < 0 ? op : mf_onnx_with_int(op, "axis", with.axis));
}

static mf_value *dequantized(mf_gen *gen, quantized x) {
    return convert(gen, "DequantizeLinear", x.stored, x);
}

/* A constant is stored ahead of time, as weights are. */
static quantized quantize(mf_gen *gen, mf_value *x, mf_element storage, int axis) {
    if (!is_single(x))
        return (quantized){0};
    quantized result = choose_parameters(gen, x, storage, axis);
    /* As a quantiser's option reduce_range has it, so that products do not saturate. */
    double narrowing =
        mf_same_element(storage, MF_INT(8)) && MF_GEN_CHANCE(gen, "onnx.quantized.seven_bits", 20)
            ? 2
            : 1;
    result.stored =
        mf_constant_attr(x) && MF_GEN_CHANCE(gen, "onnx.quantized.stored_weights", 85)
            ? constant_of(
                  gen, mf_choose_tensor(gen->choices, storage, mf_onnx_shape(x),
                                        MF_WHOLE((double)mf_lowest(storage).i / narrowing,
                                                 ceil((double)mf_highest(storage).i / narrowing))))
            : convert(gen, "QuantizeLinear", x, result);
    return result;
}

/* In the unit of the sums, as it should be, or in another. */
static quantized integer_bias(mf_gen *gen, const mf_value *bias, quantized input,
                              quantized weights) {
    if (!input.stored || !weights.stored || bias->type->rank != 1 ||
        (weights.axis >= 0 && !mf_types_equal(weights.scale->type, bias->type)))
        return (quantized){0};
    mf_tensor *scales = mf_tensor_copy(mf_gen_contents(gen, weights.scale));
    double factor = mf_get(mf_gen_contents(gen, input.scale), 0).f *
                    (MF_GEN_CHANCE(gen, "onnx.quantized.other_bias_scale", 8) ? 2 : 1);
    for (int64_t i = 0; i < scales->count; i++)
        mf_set(scales, i, (mf_scalar){.f = mf_get(scales, i).f * factor});
    mf_tensor *stored =
        mf_choose_tensor(gen->choices, MF_I32, mf_onnx_shape(bias), MF_WHOLE(-3000, 3000));
    return (quantized){constant_of(gen, stored), constant_of(gen, scales), NULL,
                       weights.axis < 0 ? -1 : 0};
}

/* The axis of an op's second operand that has its output features, at times another; or -1. */
static int choose_weights_axis(mf_gen *gen, const mf_op *op, bool any) {
    int rank = op->operands.count > 1 ? mf_operand_type(op, 1)->rank : 0;
    if (rank < 2 || !MF_GEN_CHANCE(gen, "onnx.quantized.per_axis", 45))
        return -1;
    if (any && MF_GEN_CHANCE(gen, "onnx.quantized.other_axis", 15))
        return mf_choose(gen->choices, rank);
    return mf_is_named(op, "onnx.Conv") || (mf_is_named(op, "onnx.Gemm") && mf_int_of(op, "transB"))
               ? 0
               : rank - 1;
}

static mf_op *with_attributes_of(mf_op *op, const mf_op *model) {
    for (int i = 0; op && i < model->attrs.count; i++)
        mf_set_attr(op, model->attrs.items[i].name, model->attrs.items[i].value);
    return op;
}

/* What the row makes, if that is an op of its name on f32. */
static mf_op *float_model(mf_gen *gen, const char *name) {
    mf_value *y = mf_onnx_then(gen, name, any_single(gen));
    return is_single(y) && y->op->kind == mf_gen_kind(gen, name) ? y->op : NULL;
}

/* Dequantise, op, quantise: what optimisers turn into an integer kernel, or drop the ends of. */
bool mf_generate_quantized_unit(mf_gen *gen, const mf_op_kind *kind) {
    const char *name = mf_onnx_any_word(
        gen, MF_WORDS("Conv", "Conv", "Conv", "MatMul", "MatMul", "Gemm", "Gemm", "Add", "Add",
                      "Mul", "Sigmoid", "LeakyRelu", "Softmax", "AveragePool", "GlobalAveragePool",
                      "MaxPool", "Concat", "Where", "Transpose", "Reshape", "Slice", "Gather",
                      "Resize", "Pad", "Relu", "Clip", "ReduceMax", "Split", "Abs"));
    mf_op *model = float_model(gen, name);
    if (!model)
        return false;
    bool product = mf_has_word("Conv MatMul Gemm", name);
    int data = mf_has_word("Resize Pad Clip", name) ? 1 : model->operands.count;
    mf_element storage = any_storage(gen);
    quantized sides[2] = {0};
    mf_op *op = with_attributes_of(mf_gen_op_of(gen, model->kind, NULL, 0), model);
    MF_EACH (i, model->operands) {
        mf_value *operand = mf_operand_value(model, i);
        if (is_single(operand) && i < data) {
            quantized side = product && i == 2   ? integer_bias(gen, operand, sides[0], sides[1])
                             : product && i == 1 ? quantize(gen, operand, any_byte(gen),
                                                            choose_weights_axis(gen, model, true))
                                                 : quantize(gen, operand, storage, -1);
            sides[MF_MIN(i, 1)] = side;
            operand = dequantized(gen, side);
        }
        if (!operand)
            return false;
        mf_add_operand(op, operand);
    }
    mf_value *y = mf_onnx_emit_many(gen, op, model->results.count);
    if (MF_GEN_CHANCE(gen, "onnx.quantized.activation", 30))
        y = mf_onnx_then(gen, mf_choose(gen->choices, 2) ? "Relu" : "Clip", y);
    if (!product && sides[0].stored && MF_GEN_CHANCE(gen, "onnx.quantized.same_parameters", 45))
        sides[0].stored = convert(gen, "QuantizeLinear", y, sides[0]);
    else
        sides[0] = quantize(gen, y, storage, -1);
    return sides[0].stored &&
           (MF_GEN_CHANCE(gen, "onnx.quantized.left_stored", 40) || dequantized(gen, sides[0]));
}

bool mf_generate_quantized_pair(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = any_single(gen);
    if (x && MF_GEN_CHANCE(gen, "onnx.quantized.activation", 30))
        x = mf_onnx_then(gen, mf_choose(gen->choices, 2) ? "Relu" : "Clip", x);
    int axis = x && x->type->rank && MF_GEN_CHANCE(gen, "onnx.quantized.pair_per_axis", 30)
                   ? mf_choose(gen->choices, x->type->rank)
                   : -1;
    return dequantized(gen, quantize(gen, x, any_storage(gen), axis));
}

/* The whole of a dynamically quantised layer. */
bool mf_generate_dynamic_quantization(mf_gen *gen, const mf_op_kind *kind) {
    mf_op *model = float_model(gen, "MatMul");
    mf_value *stored =
        model ? mf_onnx_emit_many(gen, MF_GEN_OP(gen, kind, mf_operand_value(model, 0)), 3) : NULL;
    if (!stored)
        return false;
    mf_value *matrix = mf_operand_value(model, 1);
    quantized weights =
        quantize(gen, matrix, any_byte(gen),
                 matrix->type->rank == 2 ? choose_weights_axis(gen, model, false) : -1);
    mf_value *sums = MF_ONNX_GEN(gen, "MatMulInteger", stored, weights.stored,
                                 mf_result(stored->op, 2), weights.zero);
    mf_value *unit = MF_ONNX_GEN(gen, "Mul", mf_result(stored->op, 1), weights.scale);
    mf_value *y = MF_ONNX_GEN(gen, "Mul", sums ? mf_onnx_cast(gen, sums, MF_F32) : NULL, unit);
    if (!y || !MF_GEN_CHANCE(gen, "onnx.quantized.bias", 60))
        return y;
    mf_value *bias = mf_onnx_weights(gen, y, mf_onnx_lesser_shape(gen, mf_onnx_shape(y)));
    return MF_ONNX_GEN(gen, "Add", y, bias);
}

bool mf_generate_integer_product(mf_gen *gen, const mf_op_kind *kind) {
    bool convolves = kind->def->variant & MF_CONVOLVES;
    mf_op *model = float_model(gen, convolves ? "Conv" : "MatMul");
    if (!model)
        return false;
    bool per_axis =
        convolves ? kind->def->variant & MF_REQUANTIZES : mf_operand_type(model, 1)->rank == 2;
    int axis = per_axis ? choose_weights_axis(gen, model, false) : -1;
    mf_element storage = any_byte(gen);
    quantized x = quantize(gen, mf_operand_value(model, 0), storage, -1);
    quantized w = quantize(gen, mf_operand_value(model, 1), any_byte(gen), axis);
    mf_op *op = NULL;
    if (kind->def->variant & MF_REQUANTIZES) {
        quantized y = choose_parameters(gen, mf_result(model, 0), storage, -1);
        op = MF_GEN_OP(gen, kind, x.stored, x.scale, x.zero, w.stored, w.scale, w.zero, y.scale,
                       y.zero);
        if (model->operands.count > 2)
            op = mf_onnx_with_input(gen, op, 8,
                                    integer_bias(gen, mf_operand_value(model, 2), x, w).stored);
    } else {
        op = MF_GEN_CHANCE(gen, "onnx.quantized.zero_points", 80)
                 ? MF_GEN_OP(gen, kind, x.stored, w.stored, x.zero, w.zero)
                 : MF_GEN_OP(gen, kind, x.stored, w.stored);
    }
    return mf_onnx_emit(gen, with_attributes_of(op, model));
}
