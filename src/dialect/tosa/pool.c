/* Pools. Padding takes no part in a maximum or an average. */
#include "dialect/tosa/window.h"

static mf_status plan(mf_inference *in, mf_image_window *window) {
    mf_dims sizes;
    MF_TRY(mf_tosa_list(in, "kernel", 0, 2, &sizes));
    MF_TRY(mf_tosa_plan_window(in, sizes, window));
    MF_EACH (d, sizes)
        MF_REQUIRE(in, MF_MAX(window->sliding.low.at[d], window->sliding.high.at[d]) < sizes.at[d],
                   "its padding must be smaller than its kernel");
    return MF_OK;
}

static mf_status infer_pool(mf_inference *in) {
    mf_image_window window;
    MF_TRY(plan(in, &window));
    return mf_give_shaped(in, mf_in(in, 0), mf_window_result(&window, mf_channels(&window)));
}

static mf_status begin_pool(mf_step *s, mf_pool_plan *pool) {
    mf_inference in = mf_recheck(s);
    MF_TRY(plan(&in, &pool->window));
    return mf_plan_pool(s, mf_arg(s, 0)->element, pool);
}

static mf_status compute_maximum(mf_step *s) {
    mf_pool_plan pool;
    MF_TRY(begin_pool(s, &pool));
    mf_term windows = mf_taken(s, mf_arg(s, 0), pool.places);
    return mf_tosa_out(s,
                       reshaped(s, mf_tosa_extreme(s, &mf_kernel_maximum, windows, pool.present, 1),
                                mf_out_shape(s, 0)));
}

/* By the specification's reciprocal_scale: a multiplier of 31 bits, and a shift. */
static mf_term integer_mean(mf_step *s, mf_term sums, mf_term counts) {
    mf_term bits = minus(s, mf_tosa_integer(s, 64),
                         apply(s, &mf_kernel_leading_zeros, shifted(s, counts, -1)));
    mf_term numerator =
        mf_applied(s, &mf_kernel_shift_left, mf_tosa_integer(s, (1 << 30) + 1), bits);
    return mf_tosa_scaled(s, sums, over(s, numerator, counts), shifted(s, bits, 30),
                          MF_TOSA_SINGLE_ROUND);
}

static mf_status compute_average(mf_step *s) {
    mf_term x = mf_arg(s, 0), mean;
    mf_pool_plan pool;
    int64_t from, to;
    MF_TRY(begin_pool(s, &pool));
    MF_TRY(mf_tosa_zero_point(s, "input_zp", 1, x->element, &from));
    MF_TRY(mf_tosa_zero_point(s, "output_zp", 2, x->element, &to));
    if (mf_is_inexact(x->element)) {
        mean = mf_pooled(s, &pool, &mf_kernel_add, mf_converted(s, x, mf_tosa_accumulator(s)));
        mean = mf_converted(s, mean, x->element);
    } else {
        mf_term windows = mf_taken(s, mf_tosa_centred(s, x, from), pool.places),
                sums = mf_reduced(s, &mf_kernel_add, windows, MF_DIMS(1));
        MF_TRY(mf_tosa_require_fit(s, sums, MF_I32));
        mean = integer_mean(s, sums, mf_count_in_windows(s, pool.present, MF_I64));
        mean = mf_tosa_clipped(s, plus(s, mean, mf_tosa_integer(s, to)), x->element);
    }
    return mf_tosa_out(s, reshaped(s, mean, mf_out_shape(s, 0)));
}

static bool generate_pool(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tosa_pick(gen, kind, 4, 4);
    mf_element element = x->type->element;
    mf_dims image = mf_spatial(mf_tosa_shape_of(x)), sizes = image, stride = image, pad = {0};
    MF_EACH (d, image) {
        sizes.at[d] = mf_gen_between(gen, 1, 4);
        stride.at[d] = mf_gen_between(gen, 1, MF_MIN(sizes.at[d] + 1, 3));
        mf_tosa_choose_padding(gen, image.at[d], sizes.at[d], stride.at[d], sizes.at[d] - 1, &pad);
    }
    mf_op *op = MF_GEN_OP(gen, kind, x);
    mf_set_dims(op, "kernel", sizes);
    mf_set_dims(op, "stride", stride);
    mf_set_dims(op, "pad", pad);
    mf_tosa_add_nan_mode(gen, op);
    if (kind->def->compute == compute_average) {
        /* LLVM 16 averages no float but f32. */
        if (mf_tosa_release(gen->module) == 16 && mf_is_inexact(element) && element.bits < 32)
            return false;
        mf_tosa_add_zero_points(gen, op, &mf_tosa_unary_quant, element, element);
        if (mf_tosa_release(gen->module) > 16)
            mf_tosa_add_accumulator(gen, op, mf_is_integer(element) ? MF_I32 : element);
    }
    return mf_gen_emit(gen, op);
}

#define WINDOW                                                                                     \
    {"kernel", MF_AS_DIMS}, {"stride", MF_AS_DIMS}, {                                              \
        "pad", MF_AS_DIMS                                                                          \
    }
#define POOL(name, compute)                                                                        \
    MF_TOSA_OP(name, 1, MF_TOSA_NUMBERS, infer_pool, compute),                                     \
        MF_TOSA_MADE_BY(generate_pool, 6, MF_TOSA_FLOAT_TYPES " i8 i16", true)

const mf_op_def mf_tosa_pool_ops[] = {
    {POOL("max_pool2d", compute_maximum), .attrs = MF_ATTRS(WINDOW, MF_TOSA_NAN_MODE)},
    {POOL("avg_pool2d", compute_average), .traits = MF_VARIADIC,
     .attrs = MF_ATTRS(WINDOW, {"acc_type", MF_AS_TYPE, MF_OPTIONAL}, MF_TOSA_QUANTIZATION)},
    {0},
};
