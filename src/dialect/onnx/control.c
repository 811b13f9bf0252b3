/* Branches and loops. */
#include "dialect/onnx/row.h"

/* The most that can be said of a value that has either type. */
static const mf_type *either_type(mf_arena *arena, const mf_type *a, const mf_type *b) {
    if (a->rank != b->rank || a->rank == MF_UNRANKED)
        return mf_unranked_type(arena, a);
    mf_dims shape = mf_shape_of(a);
    MF_EACH (d, shape)
        shape.at[d] = shape.at[d] == b->sizes[d] ? shape.at[d] : MF_DYNAMIC;
    return mf_with_shape(arena, a, shape);
}

static mf_status require_flag(mf_inference *in, const mf_type *type, const char *what) {
    MF_REQUIRE(in,
               mf_is_tensor(type) && mf_is_bool(type->element) &&
                   mf_sizes_compatible(mf_element_count(mf_shape_of(type)), 1),
               "%s must hold one boolean, but is %s", what, mf_type_text(type).text);
    return MF_OK;
}

static mf_status infer_if(mf_inference *in) {
    MF_TRY(require_flag(in, mf_in(in, 0), "its condition"));
    mf_types arms[2];
    for (int i = 0; i < 2; i++) {
        MF_TRY(mf_require_arguments(in, mf_body(in->op, i), (mf_types){0}, "a branch"));
        arms[i] = mf_yield_types(in, mf_body(in->op, i));
    }
    MF_REQUIRE(in, arms[0].count == arms[1].count, "needs as many values from each branch");
    MF_EACH (i, arms[0]) {
        const mf_type *a = arms[0].items[i], *b = arms[1].items[i];
        MF_REQUIRE(in, mf_is_tensor(a) && mf_is_tensor(b) && mf_same_element_type(a, b),
                   "gets %s from one branch and %s from the other", mf_type_text(a).text,
                   mf_type_text(b).text);
        mf_give(in, either_type(in->arena, a, b));
    }
    return MF_OK;
}

static mf_status eval_if(mf_frame *frame, const mf_op *op) {
    if (mf_operand(frame, op, 0)->count != 1)
        return mf_fail_at(frame->error, MF_UNDEFINED, op, "needs one boolean as its condition");
    return mf_eval_branch(frame, op);
}

const mf_op_def mf_onnx_control_ops[] = {
    {"If", .operands = 1, .results = MF_MANY, .regions = 2, .traits = MF_OWN_SHAPES,
     .flow = {MF_FLOW_BRANCH, .choose = mf_choose_if}, .infer = infer_if, .eval = eval_if},
    {"Yield", .traits = MF_VARIADIC | MF_TERMINATOR},
    {0},
};
