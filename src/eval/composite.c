#include "eval/composite.h"

mf_status mf_eval_by(mf_frame *frame, const mf_op *op, mf_status (*compute)(mf_step *s)) {
    mf_step s = {&frame->numerics, frame, op, mf_afford, mf_spend};
    mf_status status = compute(&s);
    mf_tensors_free(&s.temporaries);
    mf_arena_free(&s.arena);
    return mf_finish(frame, op, status, &s.results);
}

mf_status mf_eval_composite(mf_frame *frame, const mf_op *op) {
    return mf_eval_by(frame, op, op->def->compute);
}

mf_status mf_compute_formula(mf_step *s) {
    const mf_op_def *def = s->op->def;
    mf_term x = mf_arg(s, 0), y = s->op->operands.count > 1 ? mf_arg(s, 1) : NULL;
    x = def->formula ? def->formula(s, x, y) : mf_applied(s, def->kernel, x, y);
    /* An optimiser may turn a sum into a product, which spreads a NaN to both parts. */
    return mf_out(s, mf_is_complex(x->element) ? mf_open_nan(s, x) : x);
}

mf_status mf_unsupported(mf_step *s, const char *what) {
    return mf_fail_at(s->frame->error, MF_UNSUPPORTED, s->op, "is unsupported with %s", what);
}

mf_status mf_require_exact_ints(mf_step *s, int operand) {
    MF_CHECK(s, mf_class_of(mf_arg(s, operand)->element) & MF_INTS, "needs integers as operand %d",
             operand);
    return mf_decide(s->frame, s->op, mf_arg(s, operand), "an index", &(mf_scalar){0});
}

mf_status mf_compute_reshape(mf_step *s) {
    return mf_out_new(s, mf_reshape(mf_arg(s, 0), mf_out_shape(s, 0)));
}

mf_status mf_give_mapped(mf_step *s, int64_t (*source)(const mf_step *s, int axis, int64_t index)) {
    mf_term x = mf_arg(s, 0);
    mf_dims shape = mf_out_shape(s, 0), strides = mf_strides(x->shape);
    mf_tensor *places;
    MF_TRY(mf_new_places(s, shape, &places));
    int64_t *next = places_of(places);
    MF_EACH_INDEX (index, shape) {
        MF_EACH (d, shape)
            *next += source(s, d, index.at[d]) * strides.at[d];
        next++;
    }
    return mf_out(s, mf_taken(s, x, places));
}
