/* The helper functions of the specification's pseudocode, on whole tensors. */
#include "dialect/tosa/tosa.h"

mf_term mf_tosa_integer(mf_step *s, int64_t value) {
    return mf_keep(s, mf_tensor_filled(MF_I64, MF_SCALAR_SHAPE, (mf_scalar){.i = value}));
}

mf_term mf_tosa_centred(mf_step *s, mf_term x, int64_t zero_point) {
    if (!mf_is_integer(x->element))
        return x;
    x = mf_converted(s, x, MF_I64);
    return zero_point ? minus(s, x, mf_tosa_integer(s, zero_point)) : x;
}

mf_status mf_tosa_forbid(mf_step *s, mf_term broken, const char *what) {
    mf_status status = MF_OK;
    for (int64_t i = 0; i < broken->count && status != MF_UNDEFINED; i++) {
        mf_state state = mf_state_at(broken, i);
        if (state == MF_EXACT ? mf_get_bits(broken, i) != 0 : state == MF_POISON)
            status = MF_UNDEFINED;
        else if (state != MF_EXACT)
            status = MF_UNDECIDED;
    }
    return status == MF_OK ? MF_OK
                           : mf_fail_at(s->frame->error, status, s->op, "%s %s",
                                        status == MF_UNDEFINED ? "has" : "may have", what);
}

mf_status mf_tosa_require_within(mf_step *s, mf_term x, int64_t low, int64_t high,
                                 const char *what) {
    x = mf_converted(s, x, MF_I64);
    MF_TRY(mf_tosa_forbid(s, mf_compared(s, MF_LESS, x, mf_tosa_integer(s, low)), what));
    return mf_tosa_forbid(s, mf_compared(s, MF_GREATER, x, mf_tosa_integer(s, high)), what);
}

mf_status mf_tosa_require_fit(mf_step *s, mf_term x, mf_element element) {
    return element.bits == 64 ? MF_OK
                              : mf_tosa_require_within(s, x, mf_lowest(element).i,
                                                       mf_highest(element).i, "an overflow");
}

mf_term mf_tosa_clipped(mf_step *s, mf_term x, mf_element element) {
    if (element.bits < 64)
        x = smaller(s, larger(s, x, mf_tosa_integer(s, mf_lowest(element).i)),
                    mf_tosa_integer(s, mf_highest(element).i));
    return mf_converted(s, x, element);
}

static mf_term shifted_right(mf_step *s, mf_term x, mf_term places) {
    return mf_applied(s, &mf_kernel_shift_right_arithmetic, x, places);
}

mf_term mf_tosa_scaled(mf_step *s, mf_term x, mf_term multiplier, mf_term shift,
                       mf_tosa_rounding rounding) {
    mf_term one = mf_tosa_integer(s, 1), product = times(s, x, multiplier);
    mf_term half = mf_applied(s, &mf_kernel_shift_right_logical,
                              mf_applied(s, &mf_kernel_shift_left, one, shift), one);
    mf_term sum = plus(s, product, half);
    if (rounding == MF_TOSA_DOUBLE_ROUND) {
        mf_term away = mf_selected(s, stands(s, x, MF_LESS, 0), mf_tosa_integer(s, -(1 << 30)),
                                   mf_tosa_integer(s, 1 << 30));
        sum = mf_selected(s, stands(s, shift, MF_GREATER, 31), plus(s, sum, away), sum);
    }
    mf_term result = shifted_right(s, sum, shift);
    if (rounding != MF_TOSA_INEXACT_ROUND || s->numerics->latitude == MF_NOMINAL)
        return result;
    /* It may be worked out in f32, with a few roundings, and a tie may go either way. */
    mf_term slack = shifted_right(s, apply(s, &mf_kernel_abs, product), mf_tosa_integer(s, 21));
    mf_term low = shifted_right(s, minus(s, sum, plus(s, slack, one)), shift),
            high = shifted_right(s, plus(s, sum, slack), shift);
    return mf_keep(s, mf_widen(s->numerics, mf_widen(s->numerics, mf_retain(result), low), high));
}

mf_term mf_tosa_is_nan(mf_step *s, mf_term x) {
    return stands(s, x, MF_UNORDERED, 0);
}

mf_term mf_tosa_extreme(mf_step *s, const mf_kernel *kernel, mf_term x, mf_term present, int axis) {
    mf_term identity =
        mf_keep(s, mf_tensor_filled(x->element, MF_SCALAR_SHAPE, kernel->identity(x->element)));
    bool ignores = mf_is_inexact(x->element) && mf_tosa_ignores_nan(s->op);
    if (ignores) {
        mf_term ordered = apply(s, &mf_kernel_not, mf_tosa_is_nan(s, x));
        present = present ? mf_applied(s, &mf_kernel_and, present, ordered) : ordered;
    }
    mf_term extreme =
        mf_reduced(s, kernel, present ? mf_selected(s, present, x, identity) : x, MF_DIMS(axis));
    return ignores ? mf_selected(s, mf_reduced(s, &mf_kernel_or, present, MF_DIMS(axis)), extreme,
                                 number(s, x, NAN))
                   : extreme;
}

mf_status mf_tosa_out(mf_step *s, mf_term x) {
    return mf_is_inexact(x->element)
               ? mf_out_new(s, mf_forget_signs_of_zeros(s->numerics, mf_retain(x)))
               : mf_out(s, x);
}
