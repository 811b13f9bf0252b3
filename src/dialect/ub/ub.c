/* The ub dialect: poison, and a place that no defined run reaches. */
#include "dialect/arith/arith.h"

/* There is one kind of poison, so the attribute that names it says nothing. */
static bool parse_poison_kind(mf_parser *parser, mf_op *op) {
    return !mf_accept(parser, "<") || (mf_parse_attr(parser) && mf_expect(parser, ">"));
}

static mf_status eval_poison(mf_frame *frame, const mf_op *op) {
    mf_tensor *result =
        mf_tensor_new(mf_result_type(op, 0)->element, mf_result_shape(frame, op, 0));
    frame->numerics.poisons = true;
    mf_bound poison = mf_undefined(&frame->numerics, "that is what it gives");
    mf_open_all(&frame->numerics, result, &poison);
    return mf_yield(frame, op, result);
}

static bool generate_poison(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *value = mf_gen_pick(gen, MF_ARITH_ANY, 0, MF_MAX_RANK);
    mf_op *op = mf_gen_op_of(gen, kind, NULL, 0);
    mf_add_result(op, value->type);
    return mf_arith_mask(gen, value, mf_arith_emit_poison(gen, op));
}

static mf_status eval_unreachable(mf_frame *frame, const mf_op *op) {
    return mf_fail_at(frame->error, MF_UNDEFINED, op, "is reached");
}

static const mf_op_def ops[] = {
    {"poison", .results = 1, .attrs = MF_ATTRS({"value", MF_AS_ANY, MF_OPTIONAL}),
     .syntax = "attrs @value :results", .parse = parse_poison_kind, .infer = mf_infer_declared,
     .eval = eval_poison, .generate = generate_poison, .weight = 1},
    {"unreachable", .traits = MF_TERMINATOR | MF_EFFECTS, .syntax = "attrs",
     .infer = mf_infer_declared, .eval = eval_unreachable},
    {0},
};

const mf_dialect mf_ub_dialect = {.name = "ub",
                                  .tables = (const mf_op_table[]){ops, NULL},
                                  .constant_for = mf_arith_constant_for};
