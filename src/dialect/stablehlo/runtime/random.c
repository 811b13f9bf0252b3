/* rng and rng_bit_generator. The spec leaves their numbers to the implementation, so every result
 * is open, and the nominal values are merely plausible. For that reason neither is generated. */
#include "dialect/stablehlo/stablehlo.h"

enum { UNIFORM, NORMAL };

const mf_attr_def mf_hlo_rng_distribution = {"rng_distribution", MF_SPELL_WORD,
                                             MF_WORDS("UNIFORM", "NORMAL"), .dotted_in = "mhlo"};
const mf_attr_def mf_hlo_rng_algorithm = {"rng_algorithm", MF_SPELL_WORD,
                                          MF_WORDS("DEFAULT", "THREE_FRY", "PHILOX"),
                                          .dotted_in = "mhlo"};

static mf_tensor *opened(const mf_frame *frame, mf_tensor *numbers) {
    mf_bound open = mf_open(&frame->numerics, "its random numbers are the implementation's own");
    if (frame->numerics.latitude != MF_NOMINAL)
        mf_open_all(&frame->numerics, numbers, &open);
    return numbers;
}

static mf_status infer_rng(mf_inference *in) {
    mf_dims shape;
    MF_REQUIRE(in, mf_in(in, 0)->rank == 0 && mf_in(in, 1)->rank == 0,
               "operands 0 and 1 must have rank 0");
    MF_TRY(mf_require_same_element(in, 0, 1));
    if (mf_int_of(in->op, "rng_distribution") == NORMAL)
        MF_TRY(mf_require_class(in, mf_in(in, 0), MF_FLOATS, "the mean"));
    MF_TRY(mf_shape_operand(in, 2, &shape));
    MF_EACH (d, shape)
        MF_REQUIRE(in, shape.at[d] >= 0 || shape.at[d] == MF_DYNAMIC, "has a negative size");
    return mf_give_shaped(in, mf_in(in, 0), shape);
}

/* Strictly between 0 and 1. */
static double draw_fraction(mf_choices *choices) {
    return (mf_choose(choices, 1 << 24) + 0.5) * 0x1p-24;
}

static mf_scalar draw_uniform(mf_choices *choices, mf_element element, mf_scalar a, mf_scalar b) {
    double fraction = draw_fraction(choices);
    if (mf_is_integer(element))
        return mf_wrap(element, a.u + (uint64_t)(fraction * (double)(b.u - a.u)));
    mf_scalar drawn = mf_scalar_of(element, a.f + fraction * (b.f - a.f));
    return drawn.f < b.f ? drawn : a;
}

static mf_scalar draw_normal(mf_choices *choices, mf_scalar mean, mf_scalar deviation) {
    double radius = sqrt(-2 * log(draw_fraction(choices)));
    return (mf_scalar){.f = mean.f + deviation.f * radius * cos(2 * M_PI * draw_fraction(choices))};
}

static mf_status eval_rng(mf_frame *frame, const mf_op *op) {
    mf_element element = mf_operand(frame, op, 0)->element;
    mf_scalar a = mf_get(mf_operand(frame, op, 0), 0), b = mf_get(mf_operand(frame, op, 1), 0);
    bool normal = mf_int_of(op, "rng_distribution") == NORMAL;
    if (normal ? b.f < 0 : !mf_scalar_less(element, a, b))
        return mf_fail_at(frame->error, MF_UNDEFINED, op, "has %s",
                          normal ? "a negative deviation" : "an empty interval");
    mf_choices choices = mf_choices_from_seed((uint64_t)frame->steps, 0);
    mf_tensor *result = mf_tensor_new(element, mf_result_shape(frame, op, 0));
    for (int64_t i = 0; i < result->count; i++)
        mf_set(result, i,
               normal ? draw_normal(&choices, a, b) : draw_uniform(&choices, element, a, b));
    return mf_yield(frame, op, opened(frame, result));
}

static mf_status infer_bit_generator(mf_inference *in) {
    MF_TRY(mf_require_class(in, mf_declared(in, 1), MF_INTS | MF_FLOATS, "result 1"));
    MF_REQUIRE(in, mf_is_static(mf_declared(in, 1)), "result 1 must have a static shape");
    mf_give(in, mf_in(in, 0));
    return mf_give(in, mf_declared(in, 1));
}

static mf_status eval_bit_generator(mf_frame *frame, const mf_op *op) {
    const mf_tensor *state = mf_operand(frame, op, 0);
    uint64_t seed = 0;
    for (int64_t i = 0; i < state->count; i++)
        seed = seed * UINT64_C(0x9e3779b97f4a7c15) + mf_get_bits(state, i);
    mf_choices choices = mf_choices_from_seed(seed, 0);
    mf_tensors results = {0};
    MF_EACH (i, op->results) {
        mf_element element = mf_result_type(op, i)->element;
        mf_tensor *bits = mf_tensor_new(element, mf_result_shape(frame, op, i));
        for (int64_t j = 0; j < bits->count; j++)
            mf_set_bits(bits, j, mf_choose_bits(&choices) & mf_bit_mask(element));
        mf_push(&results, opened(frame, bits));
    }
    return mf_yield_all(frame, op, &results);
}

const mf_op_def mf_hlo_random_ops[] = {
    {"rng", .operands = 3, .results = 1, .traits = MF_EFFECTS, .takes = MF_BITS | MF_FLOATS,
     .shape_operands = 1 << 2,
     .attrs = MF_ATTRS({"rng_distribution", MF_AS_DEFINED, MF_REQUIRED, &mf_hlo_rng_distribution}),
     .syntax = "% , % , % , distribution = $rng_distribution attrs :function", .infer = infer_rng,
     .eval = eval_rng},
    {"rng_bit_generator", .operands = 1, .results = 2, .takes = MF_INTS | MF_FLOATS,
     .attrs = MF_ATTRS({"rng_algorithm", MF_AS_DEFINED, MF_REQUIRED, &mf_hlo_rng_algorithm}),
     .syntax = "% , algorithm = $rng_algorithm attrs :function", .infer = infer_bit_generator,
     .eval = eval_bit_generator},
    {0},
};
