/* fft. */
#include "compute/fourier.h"
#include "dialect/stablehlo/stablehlo.h"

typedef enum { FFT, IFFT, RFFT, IRFFT } fft_type;
enum { MOST_DIMENSIONS = 3 };

const mf_attr_def mf_hlo_fft_type = {"fft_type", MF_SPELL_WORD,
                                     MF_WORDS("FFT", "IFFT", "RFFT", "IRFFT")};

static mf_dims trailing(mf_dims shape, int count) {
    return mf_dims_part(shape, shape.count - count, shape.count);
}

static mf_status infer_fft(mf_inference *in) {
    const mf_type *operand = mf_in(in, 0);
    int64_t type = mf_int_of(in->op, "fft_type");
    mf_dims lengths = mf_dims_of(in->op, "fft_length"), shape = mf_shape_of(operand);
    MF_REQUIRE(in, lengths.count >= 1 && lengths.count <= MF_MIN(MOST_DIMENSIONS, shape.count),
               "fft_length must have from 1 to 3 entries, and no more than the rank %d",
               shape.count);
    MF_TRY(mf_require_class(in, operand, type == RFFT ? MF_FLOATS : MF_COMPLEXES, "the operand"));
    MF_REQUIRE(in, operand->element.bits >= 32, "needs f32 or f64, but has %s",
               mf_type_text(operand).text);
    if (type == FFT || type == IFFT)
        return mf_give(in, operand);
    MF_EACH (d, lengths)
        MF_REQUIRE(in, lengths.at[d] >= 0, "fft_length must not be negative");
    mf_dims halved = lengths;
    int64_t *last = &halved.at[halved.count - 1];
    *last = *last ? *last / 2 + 1 : 0;
    mf_dims taken = type == RFFT ? lengths : halved, given = type == RFFT ? halved : lengths;
    MF_REQUIRE(in, mf_shapes_compatible(trailing(shape, taken.count), taken),
               "the operand's shape must end in %s for this fft_length, but is %s",
               mf_dims_text(taken).text, mf_dims_text(shape).text);
    shape.count -= given.count;
    mf_element element =
        mf_as_kind(operand->element, type == RFFT ? MF_KIND_COMPLEX : MF_KIND_FLOAT);
    return mf_give_shaped(in, mf_with_element(in->arena, operand, element),
                          mf_dims_join(shape, given));
}

static mf_status eval_fft(mf_frame *frame, const mf_op *op) {
    const mf_tensor *operand = mf_operand(frame, op, 0);
    int64_t type = mf_int_of(op, "fft_type");
    mf_dims shape = mf_result_shape(frame, op, 0), signal = type == IRFFT ? shape : operand->shape;
    mf_fourier fourier = {trailing(signal, mf_dims_of(op, "fft_length").count),
                          type == IFFT || type == IRFFT, type == RFFT || type == IRFFT};
    if (operand->count) {
        enum { DOUBLES_OF_SCRATCH = 16 };
        MF_TRY(mf_afford(frame, op, MF_F64,
                         mf_dims_join(fourier.lengths, MF_DIMS(DOUBLES_OF_SCRATCH))));
        MF_TRY(mf_spend(frame, op,
                        mf_size_multiply(mf_dims_product(signal), mf_transform_cost(&fourier))));
    }
    return mf_yield(frame, op, mf_transform(&frame->numerics, &fourier, operand, shape));
}

static mf_value *emit_fft(mf_gen *gen, const mf_op_kind *kind, mf_value *operand, fft_type type,
                          mf_dims lengths) {
    mf_op *op = MF_GEN_OP(gen, kind, operand);
    if (!op)
        return NULL;
    mf_set_int(op, "fft_type", type);
    mf_set_dims(op, "fft_length", lengths);
    return mf_gen_emit(gen, op);
}

/* A real signal's spectrum has parts that are zero, which no normwise bound is sharp on. So a
 * spectrum is mostly transformed again, and only what comes of that is judged. */
static bool generate_fft(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *value = mf_gen_pick(gen, MF_INEXACT, 1, 4);
    mf_dims shape = mf_shape_of(value->type);
    int count = MF_GEN_CHANCE(gen, "hlo.fft.one_axis", 55)
                    ? 1
                    : (int)mf_gen_between(gen, 1, MF_MIN(shape.count, 3));
    mf_dims lengths = trailing(shape, count);
    if (mf_dims_product(shape) == 0 || value->type->element.bits < 32)
        return false;
    if (!mf_is_complex(value->type->element)) {
        double least = gen->config.least_sharpness;
        gen->config.least_sharpness = MF_MIN(least, 0.5);
        value = emit_fft(gen, kind, value, RFFT, lengths);
        gen->config.least_sharpness = least;
    } else if (MF_GEN_CHANCE(gen, "hlo.fft.complex", 70)) {
        return emit_fft(gen, kind, value, MF_GEN_CHANCE(gen, "hlo.fft.forward", 50) ? FFT : IFFT,
                        lengths);
    } else {
        int64_t *last = &lengths.at[count - 1];
        *last = 2 * *last - (*last == 1 || MF_GEN_CHANCE(gen, "hlo.fft.odd_length", 50) ? 1 : 2);
        return emit_fft(gen, kind, value, IRFFT, lengths);
    }
    if (value && MF_GEN_CHANCE(gen, "hlo.fft.chained", 50))
        value = emit_fft(gen, kind, value,
                         MF_GEN_CHANCE(gen, "hlo.fft.chained_forward", 50) ? FFT : IFFT,
                         trailing(mf_shape_of(value->type), 1));
    return emit_fft(gen, kind, value, IRFFT, lengths);
}

const mf_op_def mf_hlo_fft_ops[] = {
    {"fft", .operands = 1, .results = 1,
     .attrs = MF_ATTRS({"fft_type", MF_AS_DEFINED, MF_REQUIRED, &mf_hlo_fft_type},
                       {"fft_length", MF_AS_DIMS}),
     .syntax = "% , type = $fft_type , length = $fft_length attrs :function", .infer = infer_fft,
     .eval = eval_fft, .generate = generate_fft, .weight = 3},
    {0},
};
