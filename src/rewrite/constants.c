#include "rewrite/constants.h"

enum { MOST_ELEMENTS = 1 << 14 };

void mf_constants_start(mf_constants *constants) {
    *constants = (mf_constants){.limits = mf_fuzzing_limits()};
    mf_frame_start(&constants->frame,
                   &(mf_run_options){.latitude = MF_STRICT, .limits = &constants->limits},
                   &constants->error);
    constants->frame.keeps_values = true;
}

void mf_constants_end(mf_constants *constants) {
    mf_frame_end(&constants->frame);
    free(constants->known.items);
}

bool mf_is_foldable_type(const mf_type *type) {
    return mf_is_plain(type) && mf_dims_product(mf_shape_of(type)) <= MOST_ELEMENTS;
}

void mf_know(mf_constants *constants, const mf_value *value, const mf_tensor *contents) {
    while (constants->known.count <= value->id)
        mf_push(&constants->known, false);
    constants->known.items[value->id] =
        contents && mf_is_foldable_type(value->type) && mf_least_known(contents).state < MF_OPEN &&
        mf_bind(&constants->frame, value, mf_nominal(contents)) == MF_OK;
}

static bool is_known(const mf_constants *constants, const mf_value *value) {
    return value->id < constants->known.count && constants->known.items[value->id];
}

const mf_tensor *mf_known(mf_constants *constants, const mf_value *value) {
    if (!is_known(constants, value) && mf_constant_attr(value))
        mf_learn_results(constants, value->op);
    return is_known(constants, value) ? mf_contents(&constants->frame, value) : NULL;
}

void mf_learn_results(mf_constants *constants, const mf_op *op) {
    bool known = op->results.count && !op->regions.count && !mf_has_effects(op);
    MF_EACH (i, op->results)
        known = known && mf_is_foldable_type(mf_result_type(op, i));
    MF_EACH (i, op->operands)
        known = known && mf_known(constants, mf_operand_value(op, i));
    constants->frame.steps = constants->frame.work = 0;
    known = known && mf_eval_op(&constants->frame, op) == MF_OK;
    MF_EACH (i, op->results)
        mf_know(constants, mf_result(op, i),
                known ? mf_contents(&constants->frame, mf_result(op, i)) : NULL);
}
