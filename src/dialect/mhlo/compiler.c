/* Ops that XLA makes for its own scheduling, layout and communication. */
#include "dialect/chlo/chlo.h"
#include "dialect/mhlo/mhlo.h"
#include "dialect/stablehlo/runtime/collective.h"

const mf_attr_def mf_mhlo_domain_kind = {"kind", MF_SPELL_WORD, MF_WORDS("sharding")};
const mf_attr_def mf_mhlo_fusion_kind = {"fusion_kind", MF_SPELL_WORD,
                                         MF_WORDS("kLoop", "kInput", "kOutput", "kCustom")};

static mf_status infer_add_dependency(mf_inference *in) {
    MF_REQUIRE(in, mf_is_token(mf_in(in, 1)), "operand 1 must be a token");
    return mf_give(in, mf_in(in, 0));
}

static mf_status eval_add_dependency(mf_frame *frame, const mf_op *op) {
    return mf_yield(frame, op, mf_take_operand(frame, op, 0));
}

/* Upstream does not compare the body with the op, so a mismatch shows only when it runs. */
static mf_status eval_fusion(mf_frame *frame, const mf_op *op) {
    mf_tensors values = {0};
    mf_take_operands(frame, op, 0, op->operands.count, &values);
    return mf_finish(frame, op, mf_run_region(frame, op->regions.items[0], &values), &values);
}

/* It reads its operand's memory anew, so with layouts other than row-major only XLA can say how. */
static mf_status eval_bitcast(mf_frame *frame, const mf_op *op) {
    const mf_tensor *operand = mf_operand(frame, op, 0);
    mf_dims shape = mf_result_shape(frame, op, 0);
    if (op->attrs.count || !mf_same_element(operand->element, mf_result_type(op, 0)->element) ||
        mf_dims_product(shape) != operand->count)
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                          "is unsupported unless it has no layouts and only changes the shape");
    return mf_yield(frame, op, mf_reshape(operand, shape));
}

/* Without its dimensions, each operand goes whole to one process. */
static mf_status infer_all_to_all(mf_inference *in) {
    int given = !!mf_attr_of(in->op, "split_dimension") + !!mf_attr_of(in->op, "concat_dimension") +
                !!mf_attr_of(in->op, "split_count");
    MF_REQUIRE(in, given == 0 || (given == 3 && in->operands.count == 1),
               "takes split_dimension, concat_dimension and split_count together, and then one "
               "operand");
    return given ? mf_hlo_infer_all_to_all(in) : mf_infer_operands(in);
}

static bool parse_state_type(mf_parser *parser, mf_op *op) {
    return mf_add_result(op, mf_tensor_type(parser->arena, MF_UINT(64), MF_DIMS(2)));
}

static mf_status infer_rng_state(mf_inference *in) {
    return mf_give(in, mf_tensor_type(in->arena, MF_UINT(64), MF_DIMS(2)));
}

static mf_status infer_minimum_shapes(mf_inference *in) {
    MF_REQUIRE(in, in->operands.count == in->op->results.count,
               "number of operand shapes (%d) does not match number of result shapes (%d)",
               in->operands.count, in->op->results.count);
    return mf_infer_declared(in);
}

/* The dialect prints in generic form, so no row needs a `print`. */
const mf_op_def mf_mhlo_compiler_ops[] = {
    {"copy", .operands = 1, .results = 1, .traits = MF_ANY_TYPES,
     .attrs = MF_ATTRS({"cross_program_prefetch_index", MF_AS_I32, MF_OPTIONAL}),
     .syntax = "% attrs :same", .infer = mf_infer_operands, .eval = mf_eval_identity},
    {"domain", .operands = 1, .results = 1, .traits = MF_ANY_TYPES | MF_EFFECTS,
     .attrs = MF_ATTRS({"kind", MF_AS_DEFINED, MF_REQUIRED, &mf_mhlo_domain_kind},
                       {"entry_metadata", MF_AS_STRING}, {"exit_metadata", MF_AS_STRING}),
     .infer = mf_infer_operands, .eval = mf_eval_identity},
    {"add_dependency", .operands = 2, .results = 1, .traits = MF_ANY_TYPES,
     .syntax = "% , % attrs :function", .infer = infer_add_dependency, .eval = eval_add_dependency},
    {"fusion", .results = MF_MANY, .regions = 1,
     .traits = MF_VARIADIC | MF_ANY_TYPES | MF_CLOSED_REGIONS,
     .attrs = MF_ATTRS({"fusion_kind", MF_AS_DEFINED, MF_OPTIONAL, &mf_mhlo_fusion_kind},
                       {"output_operand_aliases", MF_AS_ANY, MF_OPTIONAL}),
     .eval = eval_fusion},
    {"bitcast", .operands = 1, .results = 1, .syntax = "% attrs :function", .eval = eval_bitcast},
    {"trace", .operands = 1, .traits = MF_EFFECTS, .attrs = MF_ATTRS({"tag", MF_AS_STRING}),
     .syntax = "% , $tag attrs :operands"},
    {"all_to_all", .results = MF_MANY, .traits = MF_VARIADIC | MF_EFFECTS,
     .attrs = MF_ATTRS({"split_dimension", MF_AS_INT, MF_OPTIONAL},
                       {"concat_dimension", MF_AS_INT, MF_OPTIONAL},
                       {"split_count", MF_AS_INT, MF_OPTIONAL}, MF_HLO_REPLICA_GROUPS,
                       MF_HLO_CHANNEL(MF_OPTIONAL)),
     .infer = infer_all_to_all, .eval = mf_hlo_eval_all_to_all},
    {"xla.rng_get_and_update_state", .results = 1, .traits = MF_EFFECTS,
     .attrs = MF_ATTRS({"delta", MF_AS_INT}), .syntax = "attrs @", .parse = parse_state_type,
     .infer = infer_rng_state},
    {"minimum_broadcast_shapes", .operands = 2, .results = MF_MANY, .traits = MF_VARIADIC,
     .takes = MF_INDEXES, .syntax = "%* attrs : @", .parse = mf_chlo_parse_types,
     .infer = infer_minimum_shapes},
    {0},
};
