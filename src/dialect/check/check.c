/* The dialects of StableHLO's test programs: check, and interpreter. */
#include "dialect/all.h"
#include "dialect/check/expect.h"
#include "dialect/check/parallel.h"
#include "text/literal.h"
#include "text/syntax.h"

static bool parse_value(mf_parser *parser, mf_op *op) {
    const mf_attr *value = mf_parse_typed_attr(parser);
    if (!value)
        return false;
    mf_set_attr(op, "value", value);
    return mf_type_operand(parser, op, 0, value->type);
}

static bool parse_ulps(mf_parser *parser, mf_op *op, const char *name) {
    mf_scalar ulps;
    if (!mf_expect(parser, name) || !mf_expect(parser, "=") ||
        !mf_parse_number(parser, MF_UINT(64), &ulps.u))
        return false;
    mf_set_attr(op, name, mf_number_attr(parser->arena, MF_UINT(64), ulps));
    return true;
}

static bool parse_ulp_range(mf_parser *parser, mf_op *op) {
    return parse_ulps(parser, op, "max_ulp_difference") &&
           (!mf_accept(parser, ",") || parse_ulps(parser, op, "min_ulp_difference"));
}

static void print_ulp_range(mf_printer *printer, const mf_op *op) {
    mf_print(printer, " max_ulp_difference = ");
    mf_append_number(printer->out, MF_UINT(64), (uint64_t)mf_int_of(op, "max_ulp_difference"));
    if (!mf_attr_of(op, "min_ulp_difference"))
        return;
    mf_print(printer, ", min_ulp_difference = ");
    mf_append_number(printer->out, MF_UINT(64), (uint64_t)mf_int_of(op, "min_ulp_difference"));
}

static mf_status infer_check(mf_inference *in) {
    const mf_type *expected =
        in->operands.count == 2 ? mf_in(in, 1) : mf_attr_of(in->op, "value")->type;
    MF_REQUIRE(in, expected && mf_types_compatible(mf_in(in, 0), expected),
               "requires the actual and the expected value to have one type");
    return MF_OK;
}

static mf_closeness closeness_of(const mf_op *op) {
    mf_closeness closeness = *(const mf_closeness *)op->def->data;
    const mf_attr *tolerance = mf_attr_of(op, "tolerance");
    if (closeness.kind == MF_EXPECT_ALMOST && tolerance)
        closeness.tolerance = mf_attr_scalar(tolerance).f;
    if (closeness.kind == MF_EXPECT_CLOSE) {
        closeness.least_ulps = (uint64_t)mf_int_of(op, "min_ulp_difference");
        closeness.most_ulps = (uint64_t)mf_int_of(op, "max_ulp_difference");
    }
    return closeness;
}

static mf_status eval_check(mf_frame *frame, const mf_op *op) {
    const mf_tensor *actual = mf_operand(frame, op, 0);
    mf_tensor *expected = op->operands.count == 2 ? mf_retain(mf_operand(frame, op, 1))
                                                  : mf_attr_tensor(mf_attr_of(op, "value"));
    if (!expected)
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                          "is unsupported: misfold cannot read its expected value");
    mf_status status = mf_expect_values(frame, op, closeness_of(op), actual, expected);
    mf_release(expected);
    return status;
}

static mf_status eval_probe(mf_frame *frame, const mf_op *op) {
    mf_keep_value(frame, op, mf_operand(frame, op, 0));
    return mf_eval_identity(frame, op);
}

/* The reference interpreter passes probed values through files. Here they last for one run. */
static mf_status eval_probed(mf_frame *frame, const mf_op *op) {
    const mf_attr *id = mf_attr_of(op, "probe_id");
    int64_t skip = mf_int_of(op, "iteration");
    MF_TRY(mf_spend(frame, op, frame->kept.count));
    MF_EACH (i, frame->kept) {
        const mf_kept_value *probe = &frame->kept.items[i];
        if (probe->op->def->eval == eval_probe &&
            mf_attrs_equal(mf_attr_of(probe->op, "probe_id"), id) && skip-- == 0)
            return mf_expect_values(frame, op, (mf_closeness){MF_EXPECT_EQUAL}, probe->contents,
                                    mf_operand(frame, op, 0));
    }
    return mf_fail_at(frame->error, MF_CHECK_FAILED, op, "failed: this run has made no such probe");
}

static const mf_closeness equal = {MF_EXPECT_EQUAL}, almost = {MF_EXPECT_ALMOST, 1e-4},
                          nearby = {MF_EXPECT_CLOSE};

#define CHECK .traits = MF_EFFECTS, .infer = infer_check, .eval = eval_check
#define VALUE                                                                                      \
    { "value", MF_AS_LITERAL }
#define TOLERANCE                                                                                  \
    { "tolerance", MF_AS_FLOAT, MF_OPTIONAL }

static const mf_op_def ops[] = {
    {"expect_eq", .operands = 2, CHECK, .syntax = "% , % attrs :same", .data = &equal},
    {"expect_eq_const", .operands = 1, CHECK, .attrs = MF_ATTRS(VALUE),
     .syntax = "% , @value attrs", .parse = parse_value, .print = mf_print_value_attr,
     .data = &equal},
    {"expect_almost_eq", .operands = 2, CHECK, .takes = MF_INEXACT, .attrs = MF_ATTRS(TOLERANCE),
     .syntax = "% , % [[ , tolerance = $tolerance ]] attrs :same", .data = &almost},
    {"expect_almost_eq_const", .operands = 1, CHECK, .takes = MF_INEXACT,
     .attrs = MF_ATTRS(VALUE, TOLERANCE),
     .syntax = "% , @value [[ , tolerance = $tolerance ]] attrs", .parse = parse_value,
     .print = mf_print_value_attr, .data = &almost},
    {"expect_close", .operands = 2, CHECK, .takes = MF_INEXACT,
     .attrs = MF_ATTRS({"max_ulp_difference", MF_AS_INT, MF_OPTIONAL, .fallback = 1},
                       {"min_ulp_difference", MF_AS_INT, MF_OPTIONAL}),
     .syntax = "% , % , @max_ulp_difference,min_ulp_difference attrs :operands",
     .parse = parse_ulp_range, .print = print_ulp_range, .data = &nearby},
    {"expect_serialized_eq", .operands = 1, .traits = MF_EFFECTS,
     .attrs = MF_ATTRS({"probe_id", MF_AS_STRING}, {"iteration", MF_AS_I32, MF_OPTIONAL}),
     .syntax = "% , probe_id = $probe_id [[ , iter = $iteration ]] attrs :operands",
     .infer = mf_infer_declared, .eval = eval_probed},
    {0},
};

const mf_dialect mf_self_check_dialect = {
    .name = "check", .tables = (const mf_op_table[]){ops, NULL}, .tensors_only = true};

static const mf_op_def interpreter_ops[] = {
    {"probe", .operands = 1, .results = 1, .traits = MF_EFFECTS,
     .attrs = MF_ATTRS({"probe_id", MF_AS_STRING}),
     .syntax = "% , probe_id = $probe_id attrs :same", .infer = mf_infer_same, .eval = eval_probe},
    {"run_parallel", .results = MF_MANY, .traits = MF_VARIADIC | MF_ANY_TYPES | MF_EFFECTS,
     .attrs = MF_ATTRS({"programs", MF_AS_ANY}, {"infeed", MF_AS_SYMBOLS, MF_OPTIONAL}),
     .eval = mf_eval_run_parallel},
    {0},
};

const mf_dialect mf_interpreter_dialect = {.name = "interpreter",
                                           .tables = (const mf_op_table[]){interpreter_ops, NULL},
                                           .tensors_only = true};
