/* Fourier transforms of [batch, height, width], with real and imaginary parts apart. */
#include "compute/fourier.h"
#include "dialect/tosa/generate.h"

static mf_status infer_transform(mf_inference *in) {
    mf_dims shape;
    MF_TRY(mf_tosa_require_rank(in, 0, 3));
    MF_TRY(mf_common_shape(in, 0, in->operands.count, &shape));
    MF_TRY(mf_require_same_element(in, 0, in->operands.count - 1));
    for (int d = 1; d < 3; d++)
        MF_REQUIRE(in,
                   shape.at[d] == MF_DYNAMIC ||
                       (shape.at[d] > 0 && !(shape.at[d] & (shape.at[d] - 1))),
                   "its height and width must be powers of two");
    if (in->operands.count == 1 && shape.at[2] != MF_DYNAMIC)
        shape.at[2] = shape.at[2] / 2 + 1;
    MF_TRY(mf_give_shaped(in, mf_in(in, 0), shape));
    return mf_give_shaped(in, mf_in(in, 0), shape);
}

/* An inverse is not scaled. It is the forward transform with the parts exchanged. */
static mf_status compute_transform(mf_step *s) {
    enum { DOUBLES_OF_SCRATCH = 16 };
    mf_term x = mf_arg(s, 0);
    mf_fourier fourier = {mf_dims_part(x->shape, 1, 3), .real = s->op->operands.count == 1};
    bool inverse = !fourier.real && mf_int_of(s->op, "inverse");
    if (x->element.bits < 32)
        return mf_unsupported(s, "floats narrower than f32");
    MF_TRY(mf_afford(s->frame, s->op, MF_F64,
                     mf_dims_join(fourier.lengths, MF_DIMS(DOUBLES_OF_SCRATCH))));
    MF_TRY(mf_spend(s->frame, s->op, mf_size_multiply(x->count, mf_transform_cost(&fourier))));
    if (!fourier.real)
        x = mf_keep(s, mf_join_parts(mf_arg(s, inverse), mf_arg(s, !inverse)));
    x = mf_keep(s, mf_transform(s->numerics, &fourier, x, mf_out_shape(s, 0)));
    MF_TRY(mf_tosa_out(s, mf_keep(s, mf_complex_part(x, inverse))));
    return mf_tosa_out(s, mf_keep(s, mf_complex_part(x, !inverse)));
}

/* Some imaginary parts of a real signal's spectrum are zero, which no bound on a whole transform is
 * sharp on. So only the real parts are offered for use. */
static bool generate_transform(mf_gen *gen, const mf_op_kind *kind) {
    mf_dims shape = MF_DIMS(mf_gen_between(gen, 1, 2), 1 << mf_choose(gen->choices, 3),
                            1 << mf_choose(gen->choices, 4));
    mf_op *op = mf_gen_op_of(gen, kind, NULL, 0);
    for (int i = 0; i < kind->def->operands; i++)
        mf_add_operand(op, gen->attempt ? mf_tosa_fresh(gen, MF_F32, shape, MF_STYLE(ORDINARY))
                                        : mf_tosa_typed(gen, MF_F32, shape));
    if (kind->def->operands == 2)
        mf_set_int(op, "inverse", mf_choose(gen->choices, 2));
    return mf_add_inferred_results(op, &gen->error) == MF_OK &&
           mf_gen_emit_first(gen, op, kind->def->operands);
}

#define TRANSFORM(name, operands_, since_)                                                         \
    name, .operands = (operands_), .results = 2, .takes = MF_FLOATS, MF_TOSA_SYNTAX,               \
          .infer = infer_transform, MF_COMPOSITE(compute_transform),                               \
          MF_TOSA_MADE_BY(generate_transform, 1, "f32", true, .since = (since_))
#define LOCAL_BOUND                                                                                \
    { "local_bound", MF_AS_BOOL, MF_OPTIONAL }

const mf_op_def mf_tosa_fft_ops[] = {
    {TRANSFORM("rfft2d", 1, 16), .attrs = MF_ATTRS(LOCAL_BOUND)},
    {TRANSFORM("fft2d", 2, 17), .attrs = MF_ATTRS({"inverse", MF_AS_BOOL}, LOCAL_BOUND)},
    {0},
};
