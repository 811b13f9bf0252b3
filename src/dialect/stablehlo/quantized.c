/* Ops on quantised tensors. The specification dequantises the operands, computes in the expressed
 * type, and quantises the results; that covers a hybrid dot or convolution too. */
#include "dialect/quant/evaluate.h"
#include "dialect/quant/generate.h"
#include "dialect/stablehlo/types.h"

static const mf_quant_reading reading = {MF_TIES_EVEN_SUM};

static mf_element expressed_by(const mf_op *op) {
    const mf_type *type = NULL;
    for (int i = -op->operands.count; i < op->results.count && !type; i++) {
        const mf_type *each = i < 0 ? mf_operand_type(op, -1 - i) : mf_result_type(op, i);
        type = mf_is_quantized(each) ? each : NULL;
    }
    assert(type);
    return mf_field(type->foreign->parameters, "expressed")->type->element;
}

/* An engine may put an integer kernel in the place of arithmetic, and round its result twice. */
static float slack_of(const mf_step *s) {
    mf_latitude latitude = s->numerics->latitude;
    const mf_op *op = s->op;
    bool converts = mf_streq(op->def->name, "uniform_quantize");
    if (converts)
        return mf_is_quantized(mf_operand_type(op, 0)) ? mf_figure(latitude, MF_CONVERT_STEPS) : 0;
    if (mf_has_word("add subtract", op->def->name))
        return mf_figure(latitude, MF_SUM_STEPS);
    if (mf_has_word("multiply dot dot_general convolution", op->def->name))
        return mf_may(latitude, MF_RESCALES_TWICE) ? 0.25F : 0;
    return mf_has_trait(op, MF_ELEMENTWISE) && !mf_has_word("maximum minimum", op->def->name)
               ? mf_figure(latitude, MF_FUNCTION_STEPS)
               : 0;
}

static mf_status compute_bits(mf_step *s) {
    const mf_type *type = mf_result_type(s->op, 0);
    mf_element to = mf_stored_element(type);
    if (!mf_is_static(type) || !mf_is_static(mf_operand_type(s->op, 0)) ||
        mf_dims_product(mf_shape_of(type)) * to.bits * mf_parts(to) !=
            mf_lanes(mf_arg(s, 0)) * mf_arg(s, 0)->element.bits)
        return mf_unsupported(s, "these quantised types");
    return mf_out_new(s, mf_bitcast(s->numerics, mf_arg(s, 0), to, mf_shape_of(type)));
}

static mf_status compute(mf_step *s) {
    const mf_op *op = s->op;
    mf_term value;
    if (mf_has_trait(op, MF_CONSTANT))
        return mf_compute_stored(s);
    if (mf_streq(op->def->name, "bitcast_convert"))
        return compute_bits(s);
    if (mf_has_word("uniform_quantize uniform_dequantize", op->def->name)) {
        MF_TRY(mf_real_operand(s, 0, reading, expressed_by(op), &value));
        return mf_out_real(s, value, reading, slack_of(s));
    }
    /* What only moves elements must lose nothing, whatever the expressed type can hold. */
    bool computes =
        mf_has_trait(op, MF_ELEMENTWISE) || (op->def->takes & MF_QUANTIZED) || op->def->compute;
    return mf_compute_on_reals(s, reading, computes ? expressed_by(op) : MF_F64, slack_of(s));
}

mf_status mf_hlo_eval_quantized(mf_frame *frame, const mf_op *op) {
    return mf_has_word("tuple get_tuple_element optimization_barrier", op->def->name)
               ? op->def->eval(frame, op)
               : mf_eval_by(frame, op, compute);
}

static const mf_quant_ops conversions = {"uniform_quantize", "uniform_dequantize"};

/* The right operand of a product is weights. If they have a scale for each index of a dimension,
 * that is one of the result's. */
static mf_value *choose_weights(mf_gen *gen, const mf_op *op) {
    mf_value *real = mf_operand_value(op, 1);
    const mf_attr *dot = mf_attr_of(op, "dot_dimension_numbers");
    int64_t axis = real->type->rank - 1;
    if (!dot)
        axis = (int64_t)mf_field(mf_attr_of(op, "dimension_numbers"),
                                 "kernel_output_feature_dimension")
                   ->bits;
    else if (mf_dims_find(mf_attr_dims(mf_field(dot, "rhs_contracting_dimensions")), axis) >= 0)
        axis = -1;
    mf_quant_scheme scheme = {MF_INT(8), true, true,
                              MF_GEN_CHANCE(gen, "hlo.quant.per_axis", 40) ? (int)axis : -1};
    return mf_gen_quantized(gen, conversions, real, mf_gen_calibrated(gen, real, scheme));
}

bool mf_hlo_generate_quantized(mf_gen *gen, const mf_op_kind *unused) {
    static const char *const names[] = {
        "add",         "add",         "multiply",    "subtract", "maximum",   "minimum",
        "dot_general", "dot_general", "convolution", "reshape",  "transpose", "slice",
        "concatenate", "pad",         "abs",         "negate",   "tanh",      "broadcast_in_dim"};
    const mf_op_kind *kind = mf_gen_kind(gen, MF_CHOOSE_FROM(gen->choices, names));
    if (gen->scope.depth || !mf_gen_pick(gen, MF_FLOATS, 1, 4) || !kind->def->generate(gen, kind))
        return false;
    mf_op *op = gen->pool.items[gen->pool.count - 1]->op;
    mf_value *operands[4];
    if (!op || op->kind != kind || op->operands.count > MF_COUNT(operands) ||
        !mf_same_element(mf_operand_type(op, 0)->element, MF_F32) ||
        !mf_gen_contents(gen, mf_result(op, 0))->count)
        return false;
    mf_quant_scheme scheme = {MF_GEN_CHANCE(gen, "hlo.quant.unsigned", 10) ? MF_UINT(8) : MF_INT(8),
                              .axis = -1};
    bool product = kind->def->compute && !mf_has_trait(op, MF_ELEMENTWISE),
         hybrid = product && MF_GEN_CHANCE(gen, "hlo.quant.hybrid", 25),
         moves = !product && !mf_has_trait(op, MF_ELEMENTWISE);
    scheme.storage = product ? MF_INT(8) : scheme.storage;
    MF_EACH (i, op->operands) {
        mf_value *real = mf_operand_value(op, i);
        operands[i] = product && i ? choose_weights(gen, op)
                      : hybrid     ? real
                      : moves && i ? mf_gen_quantized(gen, conversions, real, operands[0]->type)
                                   : mf_gen_activation(gen, conversions, real, scheme);
        if (!operands[i])
            return false;
    }
    return mf_gen_requantized(gen, conversions, op, kind, operands,
                              hybrid  ? NULL
                              : moves ? operands[0]->type
                                      : mf_gen_calibrated(gen, mf_result(op, 0), scheme));
}
